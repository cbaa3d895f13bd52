//! Lets a debugger hold the guest before any instruction, and at a fault.
//!
//! The guest is held by not returning from the hook. The CPU is not stopped and no instruction is
//! replaced, so memory, the instruction count and the schedule are those of a run without it.

use std::ops::Range;

use super::coroutine::{Request, Wakeup};
use super::cpu::Cpu;
use super::layout::{IMAGES, STUBS, SYSTEM_CODE};
use super::named_frames::{Caller, MADE_UP_CODE};
use super::stop::Access;
use super::{FP, Fault, LR, Machine, RETURN_TO_HOST, Registers, Result, Role, Stop, ThreadId};

/// Leaves host frames on the way to a [`Landing`], and is seen only if none is left.
const STACK_IS_CUT: &str = "the debugger has emptied the stack";

pub trait Supervisor {
    /// Gives `None` to run the instruction, or an address at which to start the CPU again.
    fn before_instruction(&mut self, m: &mut Machine, pc: u64) -> Result<Option<u64>>;

    /// Called again for each host function that the fault leaves. An address forgets the fault,
    /// and carries on there.
    fn on_fault(&mut self, m: &mut Machine, fault: &Fault, pc: u64) -> Option<u64>;

    /// Every thread waits, and the run is about to end.
    fn on_deadlock(&mut self, m: &mut Machine, message: &str);

    /// Whether the guest has been held yet.
    fn has_started(&self) -> bool;
}

/// The registers with which the debugger wants the thread to carry on, while host code is in the way.
#[derive(Clone, Default)]
struct Landing(Option<Registers>);

/// The signal of which the guest is dying.
#[derive(Clone, Default)]
struct FatalSignal(Option<u8>);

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

    #[inline(always)]
    pub fn is_supervised(&self) -> bool {
        self.supervisor.is_some()
    }

    pub fn set_fatal_signal(&mut self, signal: Option<u8>) {
        self.state_mut::<FatalSignal>().0 = signal;
    }

    pub fn fatal_signal(&self) -> Option<u8> {
        self.state::<FatalSignal>()?.0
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

    fn ask_supervisor(&mut self, pc: u64) -> Result<Option<u64>> {
        let verdict = self.with_supervisor(|supervisor, m| supervisor.before_instruction(m, pc));
        verdict.unwrap_or(Ok(None))
    }

    /// The code hook of a supervised machine. Gives whether the CPU may carry on.
    pub(super) fn on_instruction(&mut self, pc: u64) -> bool {
        let verdict = match pc {
            RETURN_TO_HOST => self.ask_about_return(),
            _ => self.ask_supervisor(pc),
        };
        let request = match verdict {
            // An express path has no named frames.
            Ok(None) if self.stub_at(pc).is_some_and(|it| it.express.is_some()) => {
                self.resume(Wakeup::Stub(pc))
            }
            Ok(None) => return !STUBS.contains(&pc) || self.on_stub(pc),
            Ok(Some(pc)) => match self.carry_on_at(pc) {
                Ok(pc) => Request::Run(pc),
                Err(stop) => self.resume(Wakeup::Failed(stop)),
            },
            Err(stop) => Request::Finished(Err(stop)),
        };
        self.scheduler.deferred = Some(request);
        false
    }

    /// A return to the host takes a second step, in the caller, so that `finish` can stop there.
    fn ask_about_return(&mut self) -> Result<Option<u64>> {
        match self.take_landing() {
            Some(pc) if MADE_UP_CODE.contains(&pc) => return self.ask_supervisor(pc),
            Some(pc) => return Ok(Some(pc)),
            None => {}
        }
        let verdict = self.ask_supervisor(RETURN_TO_HOST)?;
        match self.caller_at(self.thread.host_frame) {
            Some(caller) if verdict.is_none() => {
                self.cpu.set_x(FP, caller.frame_pointer);
                self.ask_supervisor(caller.pc)
            }
            _ => Ok(verdict),
        }
    }

    /// Completes a stop that is about to leave guest code. Only a supervisor gives an address.
    #[cold]
    pub(super) fn leave_guest(&mut self, stop: Stop) -> Result<u64> {
        if let Some(pc) = self.take_landing() {
            return self.carry_on_at(pc);
        }
        let stop = self.with_backtrace(stop, self.thread.host_function);
        let Stop::Fault(fault) = &stop else {
            return Err(stop);
        };
        let pc = fault.backtraces.first().map_or(0, |backtrace| backtrace.pc);
        let next = self.with_supervisor(|supervisor, m| supervisor.on_fault(m, fault, pc));
        self.carry_on_at(next.flatten().ok_or(stop)?)
    }

    /// Gives where to start the CPU, now that the debugger has moved the thread to `pc`. If it has
    /// cut the stack back as well, as after an expression, an error first leaves the host frames.
    fn carry_on_at(&mut self, pc: u64) -> Result<u64> {
        let stack_pointer = self.cpu.sp();
        let has_left =
            (self.thread.host_frame + 1..=self.thread.stack.end).contains(&stack_pointer);
        let needs_host = has_left || MADE_UP_CODE.contains(&pc);
        if needs_host {
            self.thread_state_mut::<Landing>().0 = Some(self.general_registers(pc));
        }
        if has_left {
            return Err(Stop::usage(STACK_IS_CUT));
        }
        Ok(self.keeping_x16(if needs_host { RETURN_TO_HOST } else { pc }))
    }

    /// Puts the registers in the CPU, and gives the program counter.
    fn take_landing(&mut self) -> Option<u64> {
        let registers = self.thread_state::<Landing>()?.0?;
        self.thread_state_mut::<Landing>().0 = None;
        self.set_general_registers(&registers);
        Some(registers.pc)
    }

    fn general_registers(&self, pc: u64) -> Registers {
        Registers {
            x: std::array::from_fn(|index| self.cpu.x(index)),
            sp: self.cpu.sp(),
            pc,
        }
    }

    fn set_general_registers(&mut self, registers: &Registers) {
        for (index, &value) in registers.x.iter().enumerate() {
            self.cpu.set_x(index, value);
        }
        self.cpu.set_sp(registers.sp);
    }

    /// Shows host code to the debugger as one instruction of a made-up function.
    pub(super) fn pause(&mut self, place: Caller, link: u64, arguments: &[u64]) -> Result<()> {
        let real = self.general_registers(place.pc);
        let mut shown = real;
        shown.x[..arguments.len()].copy_from_slice(arguments);
        (shown.x[FP], shown.x[LR]) = (place.frame_pointer, link);
        let outcome = self.hold_with(&shown);
        self.set_general_registers(&real);
        outcome
    }

    fn hold_with(&mut self, shown: &Registers) -> Result<()> {
        loop {
            self.set_general_registers(shown);
            match self.ask_supervisor(shown.pc) {
                Ok(None) => return Ok(()),
                // An expression, which runs until the debugger puts the stack pointer back.
                Ok(Some(pc)) if pc != shown.pc && self.cpu.sp() < shown.sp => {
                    self.thread_state_mut::<Landing>().0 = Some(self.general_registers(pc));
                    self.set_general_registers(shown);
                    let outcome = self.call_with_words(RETURN_TO_HOST, &[]);
                    if self.take_landing().is_none() {
                        outcome?;
                    }
                }
                // The debugger gives up the expression that has led here.
                Ok(Some(pc)) if self.cpu.sp() > shown.sp + self.thread.lent_bytes => {
                    self.thread_state_mut::<Landing>().0 = Some(self.general_registers(pc));
                    return Err(Stop::usage(STACK_IS_CUT));
                }
                // Host code can be neither jumped over nor returned from.
                Ok(Some(_)) => {}
                Err(stop) => {
                    self.suspend(Request::Finished(Err(stop)));
                    return Err(Stop::internal("a thread ran on after its end"));
                }
            }
        }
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
