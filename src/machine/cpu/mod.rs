//! The emulated CPU. This is the only folder that names Unicorn.

mod context;
mod feedback;
mod internals;
mod registers;
mod rewrite;
mod step;
mod tlb_growth;
mod tracing;
mod untranslatable;
mod watch;

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::ops::Range;

use unicorn_engine::{
    Arch, Arm64CpuModel, ControlType, HookType, MemType, Mode, Prot, RegisterARM64,
    RegisterARM64CP, TlbEntry, TlbType, Unicorn, uc_engine, uc_error,
};

use super::host::memory::HostLimits;
use super::layout::{BACKED, PAGE_SIZE, STUBS, untagged};
use super::pages::Pages;
use super::stop::{Access, Result, Stop};
use super::{Machine, Protection};
use internals::Internals;
use rewrite::Rewriter;
use tlb_growth::TlbGrowth;

pub use context::Context;
pub use registers::{FP, LR};
pub(in crate::machine) use rewrite::Tally;

/// Unicorn's default is 1 GB, which it takes long to set up.
const TRANSLATION_BUFFER_SIZE: u64 = 64 << 20;
/// Under a limit on data, each worker's buffer gets this share of it. A full buffer starts afresh.
const TRANSLATION_SHARE: u64 = 128;
const LEAST_TRANSLATION_BUFFER_SIZE: u64 = 4 << 20;

/// A system register as (op1, CRn, CRm, op2); op0 is 3.
type SystemRegister = (u32, u32, u32, u32);
const SCTLR_EL1: SystemRegister = (0, 1, 0, 0);
const TCR_EL1: SystemRegister = (0, 2, 0, 2);
const HCR_EL2: SystemRegister = (4, 1, 1, 0);
const SCR_EL3: SystemRegister = (6, 1, 1, 0);

/// Why the CPU stopped by itself.
#[derive(Debug, Clone, Copy)]
pub(in crate::machine) enum Trap {
    Access(Access, u64),
    /// A load or store may have touched what the sanitizer has poisoned.
    Poison,
    /// A QEMU exception number.
    Exception(u32),
    /// The block at the program counter holds an instruction that Unicorn cannot translate.
    Untranslatable,
}

/// What the hooks share with [`Cpu`].
struct Link {
    machine: Cell<*mut Machine>,
    trap: Cell<Option<Trap>>,
    /// Unicorn can only forget code at addresses that it may execute.
    forgetting_code: Cell<bool>,
    /// x16 as it was when a stub's hook stopped the CPU.
    x16_at_stop: Cell<Option<u64>>,
    tlb_growth: TlbGrowth,
}

pub struct Cpu {
    unicorn: Unicorn<'static, ()>,
    engine: *mut uc_engine,
    link: std::rc::Rc<Link>,
    stub_hook: usize,
    internals: Option<Internals>,
    rewriter: Option<std::rc::Rc<Rewriter>>,
}

fn failed(error: uc_error) -> Stop {
    Stop::internal(format!("Unicorn failed with {error:?}"))
}

impl Cpu {
    pub(in crate::machine) fn new(pages: &mut Pages) -> Result<Self> {
        // SAFETY: null asks for the packed version only.
        let version =
            unsafe { unicorn_engine::uc_version(std::ptr::null_mut(), std::ptr::null_mut()) };
        if version >> 16 < 0x0201 {
            return Err(Stop::internal(
                "objemu was linked with a system Unicorn older than 2.1; build it again with UNICORN_NO_PKG_CONFIG=1",
            ));
        }
        let limits = HostLimits::now();
        let share = (limits.data).map_or(u64::MAX, |bytes| bytes / TRANSLATION_SHARE);
        let buffer_size =
            share.clamp(LEAST_TRANSLATION_BUFFER_SIZE, TRANSLATION_BUFFER_SIZE) & !0xfffff;
        let _claim = limits.claim(buffer_size as usize)?;
        let unicorn = Unicorn::new(Arch::ARM64, Mode::LITTLE_ENDIAN).map_err(failed)?;
        let mut cpu = Self {
            engine: unicorn.get_handle(),
            unicorn,
            stub_hook: 0,
            internals: None,
            rewriter: None,
            link: std::rc::Rc::new(Link {
                machine: Cell::new(std::ptr::null_mut()),
                trap: Cell::new(None),
                forgetting_code: Cell::new(false),
                x16_at_stop: Cell::new(None),
                tlb_growth: TlbGrowth::default(),
            }),
        };
        cpu.configure(pages, buffer_size as u32).map_err(failed)?;
        // SAFETY: the engine has just been set up.
        cpu.internals = unsafe { Internals::find(cpu.engine, version) };
        if let Some(internals) = &cpu.internals {
            let link = std::rc::Rc::as_ptr(&cpu.link).cast_mut().cast();
            // SAFETY: no code has run, and the rewriter is dropped after the engine.
            cpu.rewriter = unsafe { Rewriter::install(cpu.engine, internals, link) };
        }
        // Without the rewriter, each translation takes time in proportion to the TLB's size.
        cpu.link.tlb_growth.allow(cpu.rewriter.is_some());
        cpu.set_prompt_stops(false);
        Ok(cpu)
    }

    /// Memory hooks, the default TLB and an `until` address each cost several times a send.
    fn configure(
        &mut self,
        pages: &mut Pages,
        buffer_size: u32,
    ) -> std::result::Result<(), uc_error> {
        self.unicorn.ctl_set_cpu_model(Arm64CpuModel::MAX as i32)?;
        self.unicorn.ctl_set_page_size(PAGE_SIZE as u32)?;
        let write_one_value = ControlType::IO_WRITE.0 | 1 << 26;
        let control = ControlType(ControlType::TCG_BUFFER_SIZE.0 | write_one_value);
        // SAFETY: this control takes one `uint32_t`.
        unsafe { unicorn_engine::uc_ctl(self.engine, control, buffer_size) }.and(Ok(()))?;
        self.unicorn.ctl_set_tlb_type(TlbType::VIRTUAL)?;
        self.unicorn.ctl_exits_enable()?;
        let (size, host) = (BACKED.end - BACKED.start, pages.host_address().cast());
        // SAFETY: the backing has this size, and `Machine` drops it after the CPU.
        unsafe {
            self.unicorn
                .mem_map_ptr(BACKED.start, size, Prot::ALL, host)
        }?;

        self.hook(HookType::TLB_FILL, on_tlb_fill as *mut c_void, None)?;
        self.stub_hook = self.add_hook(HookType::CODE, on_stub as *mut c_void, Some(STUBS))?;
        self.hook(HookType::INTR, on_exception as *mut c_void, None)?;

        // Run at EL0, as a process does, with floating point and cache maintenance allowed there.
        self.unicorn.reg_write(RegisterARM64::CPACR_EL1, 3 << 20)?;
        self.unicorn.reg_write(RegisterARM64::PSTATE, 0)?;
        // No higher level traps pointer authentication, or `pacga` would be illegal while it is off.
        self.set_system_bits(SCR_EL3, &[0, 10, 16, 17])?;
        self.set_system_bits(HCR_EL2, &[31, 40, 41])?;
        self.set_system_bits(SCTLR_EL1, &[14, 15, 26])
    }

    /// Whether, in code translated from now on, a hook that stops the CPU stops it at once. Otherwise
    /// it runs to the end of the block, and loads and stores cost about half as much.
    fn set_prompt_stops(&mut self, is_prompt: bool) {
        if let Some(internals) = &self.internals {
            // SAFETY: the flag lives as long as the engine, which reads it only while translating.
            unsafe { internals.no_exit_request.write((!is_prompt).into()) };
        }
    }

    /// Makes the pointer-authentication instructions sign and check; they start as no-ops.
    pub fn enable_pointer_authentication(&mut self) -> Result<()> {
        // Addresses have 47 bits, and only data pointers have a top byte that is ignored.
        self.set_system_bits(TCR_EL1, &[0, 4, 16, 20, 37, 38, 51, 52])
            .and_then(|()| self.set_system_bits(SCTLR_EL1, &[13, 27, 30, 31]))
            .map_err(failed)
    }

    /// IA, IB, DA, DB and GA.
    pub(in crate::machine) fn set_pointer_keys(&mut self, keys: [u128; 5]) -> Result<()> {
        let halves = keys
            .into_iter()
            .flat_map(|key| [key as u64, (key >> 64) as u64]);
        for (index, val) in (0..).zip(halves) {
            let register = RegisterARM64CP {
                op0: 3,
                op1: 0,
                crn: 2,
                crm: 1 + index / 4,
                op2: index % 4,
                val,
            };
            self.unicorn
                .reg_write_arm64_coproc(&register)
                .map_err(failed)?;
        }
        Ok(())
    }

    fn set_system_bits(
        &mut self,
        (op1, crn, crm, op2): SystemRegister,
        bits: &[u32],
    ) -> std::result::Result<(), uc_error> {
        let mut register = RegisterARM64CP {
            op0: 3,
            op1,
            crn,
            crm,
            op2,
            val: 0,
        };
        self.unicorn.reg_read_arm64_coproc(&mut register)?;
        register.val = bits
            .iter()
            .fold(register.val, |value, bit| value | 1 << bit);
        self.unicorn.reg_write_arm64_coproc(&register)
    }

    fn hook(
        &mut self,
        kind: HookType,
        callback: *mut c_void,
        range: Option<Range<u64>>,
    ) -> std::result::Result<(), uc_error> {
        if let Some(rewriter) = &self.rewriter
            && (kind, &range) == (HookType::BLOCK, &None)
            // SAFETY: as in `add_hook`; the rewriter's hook has the link for its data too.
            && unsafe { rewriter.hook_blocks(callback) }
        {
            return Ok(());
        }
        self.add_hook(kind, callback, range).map(drop)
    }

    /// Gives the hook's id.
    fn add_hook(
        &mut self,
        kind: HookType,
        callback: *mut c_void,
        range: Option<Range<u64>>,
    ) -> std::result::Result<usize, uc_error> {
        let (first, last) = range.map_or((1, 0), |range| (range.start, range.end - 1));
        let link = std::rc::Rc::as_ptr(&self.link).cast_mut().cast();
        let mut id = 0;
        // SAFETY: each caller passes the signature that its kind needs; `link` outlives the engine.
        unsafe {
            unicorn_engine::uc_hook_add(
                self.engine,
                &mut id,
                kind.0 as c_int,
                callback,
                link,
                first,
                last,
            )
        }
        .and(Ok(id))
    }

    /// Reports each block to [`Machine::on_block`]. Code translated earlier must be forgotten.
    pub(in crate::machine) fn hook_blocks(&mut self) -> Result<()> {
        self.hook(HookType::BLOCK, on_block as *mut c_void, None)
            .map_err(failed)
    }

    /// Spares some blocks the call to [`Machine::on_block`]. The count must be a field of the machine.
    pub(in crate::machine) fn tally_blocks(&mut self, tally: Tally) {
        if let Some(rewriter) = &self.rewriter {
            // SAFETY: the machine stays in its box, and outlives its CPU.
            unsafe { rewriter.tally_in_line(on_block as *mut c_void, tally) };
        }
    }

    /// Drops what the CPU remembers of mappings and code that have changed.
    #[inline]
    pub(in crate::machine) fn catch_up(&mut self, pages: &mut Pages) -> Result<()> {
        if pages.stale_code.is_empty() && !pages.tlb_is_stale {
            return Ok(());
        }
        self.link.forgetting_code.set(true);
        for range in pages.stale_code.drain(..) {
            pages.tlb_is_stale = true;
            self.unicorn
                .ctl_remove_cache(range.start, range.end)
                .map_err(failed)?;
        }
        self.link.forgetting_code.set(false);
        if std::mem::take(&mut pages.tlb_is_stale) {
            self.unicorn.ctl_flush_tlb().map_err(failed)?;
            self.link.tlb_growth.note_flush();
        }
        Ok(())
    }

    /// Makes the CPU stop before these addresses, in the code that it translates from now on.
    pub(in crate::machine) fn stop_at(&mut self, addresses: &[u64]) -> Result<()> {
        self.unicorn.ctl_set_exits(addresses).map_err(failed)
    }

    /// Runs from `pc` until a hook stops the CPU or it traps. Never call this inside a hook.
    #[inline(always)]
    pub(in crate::machine) fn run(machine: &mut Machine, pc: u64) -> Option<Trap> {
        let (engine, link) = (machine.cpu.engine, machine.cpu.link.clone());
        link.trap.set(None);
        let guard = untranslatable::Guard::begin(&machine.cpu);
        link.machine.set(machine);
        // SAFETY: the hooks reach the machine only through the pointer just taken from its borrow.
        let status = unsafe { unicorn_engine::uc_emu_start(engine, pc, 0, 0, 0) };
        if guard.end() {
            return Some(Trap::Untranslatable);
        }
        if let Some(x16) = link.x16_at_stop.take() {
            machine.cpu.set_x(16, x16);
        }
        match status {
            uc_error::INSN_INVALID => Some(Trap::Exception(super::traps::UNDEFINED_INSTRUCTION)),
            uc_error::OK => link
                .trap
                .get()
                .filter(|trap| !matches!(trap, Trap::Access(..))),
            _ => Some(link.trap.get().unwrap_or(Trap::Exception(0))),
        }
    }

    /// Makes a run that is under way stop at its next block. A signal handler may call this.
    pub(in crate::machine) fn interrupt(&self) {
        // SAFETY: it only sets flags, as Unicorn's own timer does from another thread.
        unsafe { unicorn_engine::uc_emu_stop(self.engine) };
    }
}

impl Link {
    /// Runs a hook's body, and stops the CPU unless it returns true.
    #[inline]
    fn continue_if(&self, engine: *mut uc_engine, body: impl FnOnce(&mut Machine) -> bool) {
        // SAFETY: hooks run inside `Cpu::run`, which lent out its exclusive borrow.
        if !body(unsafe { &mut *self.machine.get() }) {
            // SAFETY: Unicorn passed this engine to the hook.
            unsafe { unicorn_engine::uc_emu_stop(engine) };
        }
    }
}

extern "C" fn on_stub(engine: *mut uc_engine, address: u64, _size: u32, link: &Link) {
    // Entered between two stubs, a block holds no branch, and so runs on into more hooks after a stop.
    if link.x16_at_stop.get().is_some() {
        return;
    }
    link.continue_if(engine, |machine| {
        let goes_on = machine.on_stub(address);
        if !goes_on {
            // The stub's `br x16` may still run. A jump to where no block starts ends the run soonest.
            link.x16_at_stop.set(Some(machine.cpu.x(16)));
            machine.cpu.set_x(16, address + 2);
        }
        goes_on
    });
}

/// Calls nothing for most blocks, and so saves no registers.
extern "C" fn on_block(engine: *mut uc_engine, address: u64, size: u32, link: &Link) {
    // SAFETY: as in `continue_if`.
    if !unsafe { &mut *link.machine.get() }.count_plain_block(address, size) {
        on_any_block(engine, address, size, link);
    }
}

#[inline(never)]
extern "C" fn on_any_block(engine: *mut uc_engine, address: u64, size: u32, link: &Link) {
    link.continue_if(engine, |machine| {
        machine.on_block(address, size) && machine.watch_block(address, size)
    });
}

extern "C" fn on_exception(engine: *mut uc_engine, number: u32, link: &Link) {
    link.trap.set(Some(Trap::Exception(number)));
    link.continue_if(engine, |_| false);
}

extern "C" fn on_tlb_fill(
    engine: *mut uc_engine,
    page: u64,
    kind: MemType,
    entry: *mut TlbEntry,
    link: &Link,
) -> bool {
    let access = match kind {
        MemType::WRITE => Access::Write,
        MemType::FETCH => Access::Execute,
        _ => Access::Read,
    };
    let untagged = untagged(page);
    let mut paddr = untagged;
    let granted = if link.forgetting_code.get() {
        Some(Protection::READ_EXECUTE)
    } else if access == Access::Execute && untagged != page {
        None
    } else {
        // SAFETY: apart from forgetting code, Unicorn fills its TLB only inside `Cpu::run`.
        let pages = &mut unsafe { &mut *link.machine.get() }.mem.pages;
        if pages.is_checked(page) {
            paddr += watch::DEVICE_OFFSET;
        }
        pages.grant(page, access)
    };
    let Some(mut granted) = granted else {
        link.trap.set(Some(Trap::Access(access, page)));
        return false;
    };
    if untagged != page {
        granted -= Protection::EXECUTE;
    }
    if access != Access::Execute {
        link.tlb_growth.note_miss(engine);
    }
    let perms = Prot(granted.bits().into());
    // SAFETY: Unicorn passes room for one entry.
    unsafe { entry.write(TlbEntry { paddr, perms }) };
    true
}
