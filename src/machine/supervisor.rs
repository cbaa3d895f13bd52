//! Lets a debugger hold the guest before any instruction, and at a fault.
//!
//! The guest is held by not returning from the hook. The CPU is not stopped and no instruction is
//! replaced, so memory, the instruction count and the schedule are those of a run without it.

use std::ops::Range;

use super::coroutine::Request;
use super::cpu::Cpu;
use super::layout::{IMAGES, STUBS, SYSTEM_CODE};
use super::stop::Access;
use super::{Fault, Machine, Result, Role, Stop, ThreadId};

pub trait Supervisor {
    /// Gives `None` to run the instruction, or an address at which to start the CPU again.
    fn before_instruction(&mut self, m: &mut Machine, pc: u64) -> Result<Option<u64>>;

    /// Called again for each host function that the fault leaves. An address forgets the fault,
    /// and carries on there.
    fn on_fault(&mut self, m: &mut Machine, fault: &Fault, pc: u64) -> Option<u64>;

    /// Every thread waits, and the run is about to end.
    fn on_deadlock(&mut self, m: &mut Machine, message: &str);
}

/// Where a thread is that does not have the CPU.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Parked {
    /// Before the instruction at this address.
    Preempted(u64),
    /// Inside the host function with this stub, or zero for none.
    Waiting(u64),
}

impl Machine {
    pub fn supervise(&mut self, supervisor: Box<dyn Supervisor>) -> Result<()> {
        self.cpu.hook_instructions()?;
        self.mem.pages.forget_code_in(IMAGES.start..SYSTEM_CODE.end);
        self.supervisor = Some(supervisor);
        Ok(())
    }

    fn with_supervisor<T>(
        &mut self,
        body: impl FnOnce(&mut dyn Supervisor, &mut Self) -> T,
    ) -> Option<T> {
        let mut supervisor = self.supervisor.take()?;
        let result = body(supervisor.as_mut(), self);
        self.supervisor = Some(supervisor);
        Some(result)
    }

    /// The code hook of a supervised machine. Gives whether the CPU may carry on.
    pub(super) fn on_instruction(&mut self, pc: u64) -> bool {
        let verdict = self.with_supervisor(|supervisor, m| supervisor.before_instruction(m, pc));
        self.scheduler.deferred = Some(match verdict {
            None | Some(Ok(None)) => return !STUBS.contains(&pc) || self.on_stub(pc),
            Some(Ok(Some(pc))) => Request::Run(pc),
            Some(Err(stop)) => Request::Finished(Err(stop)),
        });
        false
    }

    /// Completes a stop that is about to leave guest code. Only a supervisor gives an address.
    #[cold]
    pub(super) fn leave_guest(&mut self, stop: Stop) -> Result<u64> {
        let stop = self.with_backtrace(stop, self.thread.host_function);
        let Stop::Fault(fault) = &stop else {
            return Err(stop);
        };
        let pc = fault.backtraces.first().map_or(0, |backtrace| backtrace.pc);
        let next = self.with_supervisor(|supervisor, m| supervisor.on_fault(m, fault, pc));
        let pc = next.flatten().ok_or(stop)?;
        // Makes the CPU stop and start again, since a jump through a stub would change x16.
        self.mem.pages.tlb_is_stale = true;
        Ok(pc)
    }

    pub(super) fn show_deadlock(&mut self, message: &str) {
        self.with_supervisor(|supervisor, m| supervisor.on_deadlock(m, message));
    }

    /// Whether the CPU must start again before it sees what has been done to memory.
    pub fn cpu_is_behind(&self) -> bool {
        self.mem.pages.tlb_is_stale || !self.mem.pages.stale_code.is_empty()
    }

    /// Readable bytes, unseen by anything that watches the guest's accesses.
    pub fn peek(&self, address: u64, len: u64) -> Option<&[u8]> {
        let range = self
            .mem
            .pages
            .locate_unchecked(address, len, Access::Read)
            .ok()?;
        Some(self.mem.pages.slice(range))
    }

    /// The stub of the current thread's innermost host function, or zero.
    pub fn running_host_function(&self) -> u64 {
        self.thread.host_function
    }

    /// The threads that have begun, apart from the current one.
    pub fn parked_threads(&self) -> impl Iterator<Item = (ThreadId, Parked)> {
        let threads = self.scheduler.parked.values();
        threads
            .filter(|thread| thread.registers.is_some())
            .map(|thread| {
                let waiting = Parked::Waiting(thread.host_function);
                let place = thread.preempted_at.map_or(waiting, Parked::Preempted);
                (thread.id, place)
            })
    }

    /// Makes a preempted thread carry on at `pc`.
    pub fn move_preempted_thread(&mut self, id: ThreadId, pc: u64) {
        if let Some(thread) = self.scheduler.parked.get_mut(&id) {
            thread.preempted_at = thread.preempted_at.and(Some(pc));
        }
    }

    /// Lends the CPU with a thread's registers in it, and keeps the changes.
    pub fn with_registers_of<T>(
        &mut self,
        id: ThreadId,
        body: impl FnOnce(&mut Cpu) -> T,
    ) -> Result<T> {
        if id == self.thread.id {
            return Ok(body(&mut self.cpu));
        }
        let thread = self.scheduler.parked.get_mut(&id);
        let theirs = thread
            .and_then(|thread| thread.registers.as_mut())
            .ok_or_else(|| Stop::usage(format!("there is no thread {}", id.0)))?;
        let ours = self.cpu.save()?;
        self.cpu.restore(theirs)?;
        let result = body(&mut self.cpu);
        let saved = self.cpu.save_into(theirs);
        self.cpu.restore(&ours)?;
        saved.map(|()| result)
    }

    /// The addresses of the stubs made so far, and of the code assembled so far.
    pub fn system_code(&self) -> [Range<u64>; 2] {
        [
            STUBS.start..STUBS.start + 4 * self.stubs.len() as u64,
            SYSTEM_CODE.start..self.next_code_address(),
        ]
    }

    pub fn is_probe(&self, address: u64) -> bool {
        self.stub_at(address)
            .is_some_and(|stub| stub.role == Role::Probe)
    }
}
