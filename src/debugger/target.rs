//! The guest as gdbstub's target. It offers no way to the host's files or processes.

use std::fmt::Write;
use std::sync::mpsc::{Sender, channel};

use gdbstub::common::{Signal, Tid};
use gdbstub::target::ext::base::BaseOps;
use gdbstub::target::ext::base::multithread::{
    MultiThreadBase, MultiThreadResume, MultiThreadResumeOps, MultiThreadSchedulerLocking,
    MultiThreadSchedulerLockingOps, MultiThreadSingleStep, MultiThreadSingleStepOps,
};
use gdbstub::target::ext::breakpoints::{
    Breakpoints, BreakpointsOps, SwBreakpoint, SwBreakpointOps,
};
use gdbstub::target::ext::libraries::{Libraries, LibrariesOps};
use gdbstub::target::ext::target_description_xml_override::{
    TargetDescriptionXmlOverride, TargetDescriptionXmlOverrideOps,
};
use gdbstub::target::{Target, TargetError, TargetResult};
use gdbstub_arch::aarch64::AArch64;
use gdbstub_arch::aarch64::reg::AArch64CoreRegs;

use super::control::{Order, Plan};
use super::halted::Halted;
use crate::machine::ThreadId;

#[derive(Debug, thiserror::Error)]
#[error("the guest has ended")]
pub struct Ended;

pub struct Guest {
    pub orders: Sender<Order>,
    /// How the debugger last asked for the guest to run.
    pub plan: Plan,
    /// Since the guest last ran.
    pub has_new_registers: bool,
    resumed: Vec<ThreadId>,
}

/// The protocol counts threads from 1.
pub fn tid_of(thread: ThreadId) -> Tid {
    Tid::MIN.saturating_add(thread.0 as usize)
}

fn thread_of(tid: Tid) -> ThreadId {
    ThreadId(u32::try_from(tid.get() - 1).unwrap_or(u32::MAX))
}

impl Guest {
    pub fn new(orders: Sender<Order>) -> Self {
        Self {
            orders,
            plan: Plan::default(),
            has_new_registers: false,
            resumed: Vec::new(),
        }
    }

    /// Has the halted guest's thread do `work`.
    pub fn ask<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Halted) -> T + Send + 'static,
    ) -> Result<T, Ended> {
        let (reply, answer) = channel();
        let order = Order::Do(Box::new(move |halted| drop(reply.send(work(halted)))));
        self.orders.send(order).map_err(|_| Ended)?;
        answer.recv().map_err(|_| Ended)
    }

    /// As [`Self::ask`], where `None` is an error for the debugger to show.
    fn attempt<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Halted) -> Option<T> + Send + 'static,
    ) -> TargetResult<T, Self> {
        let answer = self.ask(work).map_err(TargetError::Fatal)?;
        answer.ok_or(TargetError::NonFatal)
    }
}

impl Target for Guest {
    type Arch = AArch64;
    type Error = Ended;

    fn base_ops(&mut self) -> BaseOps<'_, AArch64, Ended> {
        BaseOps::MultiThread(self)
    }

    fn support_breakpoints(&mut self) -> Option<BreakpointsOps<'_, Self>> {
        Some(self)
    }

    fn support_libraries(&mut self) -> Option<LibrariesOps<'_, Self>> {
        Some(self)
    }

    fn support_target_description_xml_override(
        &mut self,
    ) -> Option<TargetDescriptionXmlOverrideOps<'_, Self>> {
        Some(self)
    }
}

impl MultiThreadBase for Guest {
    fn read_registers(&mut self, out: &mut AArch64CoreRegs, tid: Tid) -> TargetResult<(), Self> {
        *out = self.attempt(move |halted| halted.registers(thread_of(tid)))?;
        Ok(())
    }

    fn write_registers(&mut self, registers: &AArch64CoreRegs, tid: Tid) -> TargetResult<(), Self> {
        let registers = registers.clone();
        self.has_new_registers = true;
        self.attempt(move |halted| halted.set_registers(thread_of(tid), &registers))
    }

    fn read_addrs(&mut self, address: u64, out: &mut [u8], _: Tid) -> TargetResult<usize, Self> {
        let len = out.len();
        let bytes = self
            .attempt(move |halted| Some(halted.read(address, len)).filter(|it| !it.is_empty()))?;
        Ok(copy_part(&bytes, 0, len, out))
    }

    fn write_addrs(&mut self, address: u64, bytes: &[u8], _: Tid) -> TargetResult<(), Self> {
        let bytes = bytes.to_vec();
        self.attempt(move |halted| halted.write(address, &bytes))
    }

    fn list_active_threads(&mut self, found: &mut dyn FnMut(Tid)) -> Result<(), Ended> {
        let threads = self.ask(|halted| halted.threads())?;
        threads.into_iter().map(tid_of).for_each(found);
        Ok(())
    }

    fn support_resume(&mut self) -> Option<MultiThreadResumeOps<'_, Self>> {
        Some(self)
    }
}

/// These only fill in the plan, which the server sends. No signal is passed on to the guest.
impl MultiThreadResume for Guest {
    fn resume(&mut self) -> Result<(), Ended> {
        Ok(())
    }

    fn clear_resume_actions(&mut self) -> Result<(), Ended> {
        self.plan = Plan::default();
        self.resumed.clear();
        Ok(())
    }

    fn set_resume_action_continue(&mut self, tid: Tid, _: Option<Signal>) -> Result<(), Ended> {
        self.resumed.push(thread_of(tid));
        Ok(())
    }

    fn support_single_step(&mut self) -> Option<MultiThreadSingleStepOps<'_, Self>> {
        Some(self)
    }

    fn support_scheduler_locking(&mut self) -> Option<MultiThreadSchedulerLockingOps<'_, Self>> {
        Some(self)
    }
}

impl MultiThreadSingleStep for Guest {
    fn set_resume_action_step(&mut self, tid: Tid, signal: Option<Signal>) -> Result<(), Ended> {
        self.plan.step = Some(thread_of(tid));
        self.set_resume_action_continue(tid, signal)
    }
}

impl MultiThreadSchedulerLocking for Guest {
    /// The threads that the debugger has not heard of yet are not locked out.
    fn set_resume_action_scheduler_lock(&mut self) -> Result<(), Ended> {
        let mut held = self.ask(|halted| halted.threads())?;
        held.retain(|thread| !self.resumed.contains(thread));
        self.plan.held = self.resumed.first().map(|&running| (held, running));
        Ok(())
    }
}

impl Breakpoints for Guest {
    fn support_sw_breakpoint(&mut self) -> Option<SwBreakpointOps<'_, Self>> {
        Some(self)
    }
}

impl SwBreakpoint for Guest {
    fn add_sw_breakpoint(&mut self, address: u64, _: usize) -> TargetResult<bool, Self> {
        self.attempt(move |halted| Some(halted.breakpoints.insert(address)))
            .map(|_| true)
    }

    fn remove_sw_breakpoint(&mut self, address: u64, _: usize) -> TargetResult<bool, Self> {
        self.attempt(move |halted| Some(halted.breakpoints.remove(&address)))
            .map(|_| true)
    }
}

impl Libraries for Guest {
    fn get_libraries(&self, offset: u64, len: usize, out: &mut [u8]) -> TargetResult<usize, Self> {
        let libraries = self.attempt(|halted| Some(halted.libraries.all()))?;
        let mut xml = "<library-list>".to_owned();
        // Finding the program in this list would make lldb forget where everything is loaded.
        for library in libraries.iter().skip(1) {
            let path = library.path.to_string_lossy();
            let name = (path.replace('&', "&amp;").replace('<', "&lt;")).replace('"', "&quot;");
            let _ = write!(
                xml,
                r#"<library name="{name}"><section address="{:#x}"/></library>"#,
                library.base
            );
        }
        xml += "</library-list>";
        Ok(copy_part(xml.as_bytes(), offset, len, out))
    }
}

impl TargetDescriptionXmlOverride for Guest {
    /// gdbstub's own description lists every system register, which a process cannot read.
    fn target_description_xml(
        &self,
        _annex: &[u8],
        offset: u64,
        len: usize,
        out: &mut [u8],
    ) -> TargetResult<usize, Self> {
        Ok(copy_part(describe_registers().as_bytes(), offset, len, out))
    }
}

/// In the order of [`AArch64CoreRegs`].
fn describe_registers() -> String {
    const DWARF_V0: usize = 64;
    let register = |name: &str, bits: u32, number: usize, rest: &str| {
        let numbers = format!(r#"dwarf_regnum="{number}" ehframe_regnum="{number}""#);
        format!(r#"<reg name="{name}" bitsize="{bits}" {numbers} {rest}/>"#)
    };
    let general: String = (0..31)
        .map(|index| register(&format!("x{index}"), 64, index, r#"group="general""#))
        .chain([
            register("sp", 64, 31, r#"group="general" type="data_ptr""#),
            register("pc", 64, 32, r#"group="general" type="code_ptr""#),
            register("cpsr", 32, 33, r#"group="general""#),
        ])
        .collect();
    let vector = r#"group="float" type="uint128" encoding="vector" format="vector-uint8""#;
    let vectors: String = (0..32)
        .map(|index| register(&format!("v{index}"), 128, DWARF_V0 + index, vector))
        .collect();
    format!(
        r#"<target version="1.0"><architecture>aarch64</architecture>
<feature name="org.gnu.gdb.aarch64.core">{general}</feature>
<feature name="org.gnu.gdb.aarch64.fpu">{vectors}
<reg name="fpcr" bitsize="32" group="float"/><reg name="fpsr" bitsize="32" group="float"/>
</feature></target>"#
    )
}

/// Copies at most `len` bytes from `offset` on, and gives how many.
fn copy_part(whole: &[u8], offset: u64, len: usize, out: &mut [u8]) -> usize {
    let rest = whole.get(offset as usize..).unwrap_or_default();
    let count = rest.len().min(len).min(out.len());
    out[..count].copy_from_slice(&rest[..count]);
    count
}
