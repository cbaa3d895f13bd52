//! A halted guest's threads, registers and memory, as the debugger sees them.

use gdbstub_arch::aarch64::reg::AArch64CoreRegs;
use rustc_hash::FxHashSet;

use super::libraries::{Libraries, PREEMPTED, waiting_address};
use super::unwind_tables;
use crate::machine::layout::PAGE_SIZE;
use crate::machine::{FP, LR, Machine, Parked, ThreadId};

pub struct Halted<'a> {
    pub m: &'a mut Machine,
    /// Of the current thread.
    pub place: Parked,
    pub breakpoints: &'a mut FxHashSet<u64>,
    pub libraries: &'a Libraries,
}

impl Halted<'_> {
    fn places(&self) -> impl Iterator<Item = (ThreadId, Parked)> {
        std::iter::once((self.m.thread_id(), self.place)).chain(self.m.parked_threads())
    }

    pub fn threads(&self) -> Vec<ThreadId> {
        let mut threads: Vec<_> = self.places().map(|(thread, _)| thread).collect();
        threads.sort();
        threads
    }

    pub fn place_of(&self, thread: ThreadId) -> Option<Parked> {
        let mut places = self.places();
        places.find(|place| place.0 == thread).map(|place| place.1)
    }

    /// lldb takes any thread at a breakpoint to have hit it, and steps it off. So a thread that has
    /// been preempted there is shown in a function that returns there.
    fn is_short_of_breakpoint(&self, thread: ThreadId, pc: u64) -> bool {
        thread != self.m.thread_id() && self.breakpoints.contains(&pc)
    }

    pub fn registers(&mut self, thread: ThreadId) -> Option<AArch64CoreRegs> {
        let place = self.place_of(thread)?;
        let registers = self.m.with_registers_of(thread, |cpu| {
            let [cpsr, fpcr, fpsr] = cpu.status_registers();
            AArch64CoreRegs {
                x: std::array::from_fn(|index| cpu.x(index)),
                sp: cpu.sp(),
                pc: 0,
                cpsr,
                v: std::array::from_fn(|index| cpu.q(index)),
                fpcr,
                fpsr,
            }
        });
        let mut registers = registers.ok()?;
        registers.pc = match place {
            Parked::Waiting(stub) => {
                if let Some(caller) = self.m.named_frame_of(thread, registers.sp) {
                    (registers.x[FP], registers.x[LR]) = (caller.frame_pointer, caller.pc);
                }
                waiting_address(stub)
            }
            Parked::Preempted(pc) if self.is_short_of_breakpoint(thread, pc) => {
                registers.x[LR] = pc;
                PREEMPTED
            }
            Parked::Preempted(pc) => pc,
        };
        Some(registers)
    }

    /// Refused for a thread that is not shown where it is.
    pub fn set_registers(&mut self, thread: ThreadId, registers: &AArch64CoreRegs) -> Option<()> {
        if matches!(self.place_of(thread)?, Parked::Waiting(_))
            || self.registers(thread)?.pc == PREEMPTED
        {
            return None;
        }
        if thread == self.m.thread_id() {
            self.place = Parked::Preempted(registers.pc);
        } else {
            self.m.move_preempted_thread(thread, registers.pc);
        }
        let written = self.m.with_registers_of(thread, |cpu| {
            for (index, &value) in registers.x.iter().enumerate() {
                cpu.set_x(index, value);
            }
            for (index, &value) in registers.v.iter().enumerate() {
                cpu.set_q(index, value);
            }
            cpu.set_sp(registers.sp);
            cpu.set_status_registers([registers.cpsr, registers.fpcr, registers.fpsr]);
        });
        written.ok()
    }

    /// The bytes before the first page that the guest cannot read.
    pub fn read(&self, address: u64, len: usize) -> Vec<u8> {
        if let Some(bytes) = unwind_tables::read_caller(self.m, address, len) {
            return bytes;
        }
        let mut bytes = Vec::new();
        while bytes.len() < len {
            let next = address.wrapping_add(bytes.len() as u64);
            let step = (PAGE_SIZE - next % PAGE_SIZE).min((len - bytes.len()) as u64);
            match self.m.peek(next, step) {
                Some(part) => bytes.extend_from_slice(part),
                None => break,
            }
        }
        bytes
    }

    /// Code and constants may be written too.
    pub fn write(&mut self, address: u64, bytes: &[u8]) -> Option<()> {
        self.m.peek(address, bytes.len() as u64)?;
        self.m.mem.patch_bytes(address, bytes).ok()
    }
}
