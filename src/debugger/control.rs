//! Decides where the guest halts, and takes the server's orders while it is halted.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use gdbstub::common::Signal;
use rustc_hash::FxHashSet;

use super::expressions;
use super::halted::Halted;
use super::libraries::Libraries;
use super::server::Event;
use crate::Error;
use crate::machine::layout::STUBS;
use crate::machine::{
    Fault, FaultKind, MADE_UP_CODE, Machine, Parked, Result, Stop, Supervisor, ThreadId,
    check_interrupt,
};
use crate::trace::printable;

/// What a shell reports for a process that was killed.
const KILLED_STATUS: i32 = 137;
/// How often a halted guest looks for a signal.
const POLL: Duration = Duration::from_millis(50);

pub enum Order {
    Do(Box<dyn FnOnce(&mut Halted) + Send>),
    Resume(Plan),
    Kill,
}

#[derive(Clone, Default)]
pub struct Plan {
    pub step: Option<ThreadId>,
    /// The threads that the debugger believes to stand still, and one that it lets run. All do
    /// run, or the schedule would change.
    pub held: Option<(Vec<ThreadId>, ThreadId)>,
}

pub enum Reason {
    Start,
    Breakpoint,
    Step,
    Interrupt,
    /// Only so that the debugger learns of new code before it runs.
    NewCode,
    Described(Signal, String),
}

pub struct Halt {
    pub thread: ThreadId,
    pub reason: Reason,
    pub libraries_changed: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    /// The thread has yet to run its instruction.
    Pending,
    /// The thread is inside a host function, and the step ends when it comes out.
    InHost,
    Done,
}

pub struct Control {
    events: Sender<Event>,
    orders: Receiver<Order>,
    interrupt: Arc<AtomicBool>,
    libraries: Libraries,
    breakpoints: FxHashSet<u64>,
    plan: Plan,
    progress: Progress,
    has_started: bool,
    is_attached: bool,
    has_shown_fault: bool,
    /// The thread of the last instruction, unless that was the host's. Only host code loads images.
    last_thread: Option<ThreadId>,
}

impl Control {
    pub fn new(
        events: Sender<Event>,
        orders: Receiver<Order>,
        interrupt: Arc<AtomicBool>,
        libraries: Libraries,
    ) -> Self {
        Self {
            events,
            orders,
            interrupt,
            libraries,
            breakpoints: FxHashSet::default(),
            plan: Plan::default(),
            progress: Progress::Pending,
            has_started: false,
            is_attached: true,
            has_shown_fault: false,
            last_thread: None,
        }
    }

    fn reason_to_halt(&mut self, m: &Machine, pc: u64) -> Option<(ThreadId, Reason)> {
        let current = m.thread_id();
        if !self.has_started {
            self.has_started = true;
            return Some((current, Reason::Start));
        }
        if let Some(thread) = self.plan.step {
            match self.progress {
                Progress::InHost if thread == current => return Some((thread, Reason::Step)),
                Progress::Done => return Some((living_or_current(m, thread), Reason::Step)),
                _ => {}
            }
        }
        if self.breakpoints.contains(&pc) {
            return Some(match self.stand_in(m) {
                None => (current, Reason::Breakpoint),
                Some(thread) => {
                    let text = format!("another thread has reached the breakpoint at {pc:#x}");
                    (thread, Reason::Described(Signal::SIGTRAP, text))
                }
            });
        }
        if self.interrupt.load(Ordering::Relaxed) {
            return Some((self.stand_in(m).unwrap_or(current), Reason::Interrupt));
        }
        let host_has_run = self.last_thread != Some(current);
        let is_new = self.libraries.lacks_system_code(m, pc)
            || host_has_run && self.libraries.images_have_changed(m);
        is_new.then_some((current, Reason::NewCode))
    }

    /// lldb ignores the stop of a thread that it holds to be suspended, so another reports it.
    fn stand_in(&self, m: &Machine) -> Option<ThreadId> {
        let (held, running) = self.plan.held.as_ref()?;
        (held.contains(&m.thread_id()) && m.stack_of(*running).is_some()).then_some(*running)
    }

    /// Holds the guest until it is resumed, and gives the address at which it is to carry on.
    fn halt(
        &mut self,
        m: &mut Machine,
        place: Parked,
        (thread, reason): (ThreadId, Reason),
    ) -> Result<Parked> {
        m.flush_output()?;
        if !matches!(reason, Reason::NewCode) {
            self.interrupt.store(false, Ordering::Relaxed);
        }
        let libraries_changed = self.libraries.update(m)?;
        // If the server has gone, so has the sender of the orders.
        let _ = self.events.send(Event::Halted(Halt {
            thread,
            reason,
            libraries_changed,
        }));
        let mut halted = Halted {
            m,
            place,
            breakpoints: &mut self.breakpoints,
            libraries: &self.libraries,
        };
        loop {
            check_interrupt().inspect_err(|_| self.is_attached = false)?;
            match self.orders.recv_timeout(POLL) {
                Ok(Order::Do(work)) => work(&mut halted),
                Ok(Order::Resume(plan)) => {
                    self.progress = match plan.step.and_then(|thread| halted.place_of(thread)) {
                        Some(Parked::Waiting(_)) => Progress::InHost,
                        _ => Progress::Pending,
                    };
                    self.plan = plan;
                    break;
                }
                Ok(Order::Kill) => {
                    self.is_attached = false;
                    return Err(Stop::Exit(KILLED_STATUS));
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    self.is_attached = false;
                    break;
                }
            }
        }
        Ok(halted.place)
    }

    fn halt_for_fault(&mut self, m: &mut Machine, place: Parked, fault: Stop) -> Option<Parked> {
        if !self.is_attached || std::mem::replace(&mut self.has_shown_fault, true) {
            return None;
        }
        let error = Error::new(m, fault);
        let signal = match error.kind() {
            FaultKind::BadAccess | FaultKind::StackOverflow => Signal::SIGSEGV,
            FaultKind::Budget | FaultKind::Timeout | FaultKind::Deadlock => Signal::SIGXCPU,
            FaultKind::Unimplemented => Signal::SIGSYS,
            _ => Signal::SIGABRT,
        };
        let text = format!("{}: {}", error.kind().name(), printable(error.message()));
        let thread = self.stand_in(m).unwrap_or(m.thread_id());
        self.has_started = true;
        self.halt(m, place, (thread, Reason::Described(signal, text)))
            .ok()
    }
}

/// A limit or a gap of objemu's is no signal, and ends the guest with a status.
pub fn fatal_signal(kind: FaultKind) -> Option<u8> {
    match kind {
        FaultKind::Abort => Some(Signal::SIGABRT.0),
        FaultKind::BadAccess | FaultKind::StackOverflow => Some(Signal::SIGSEGV.0),
        FaultKind::Interrupted(signal) => Some(signal),
        _ => None,
    }
}

fn living_or_current(m: &Machine, thread: ThreadId) -> ThreadId {
    m.stack_of(thread).map_or(m.thread_id(), |_| thread)
}

impl Supervisor for Control {
    fn before_instruction(&mut self, m: &mut Machine, pc: u64) -> Result<Option<u64>> {
        while self.is_attached
            && let Some(why) = self.reason_to_halt(m, pc)
        {
            if let Parked::Preempted(next) = self.halt(m, Parked::Preempted(pc), why)?
                && (next != pc || m.cpu_is_behind())
            {
                return Ok(Some(next));
            }
        }
        let current = m.thread_id();
        if self.plan.step == Some(current) {
            self.progress = Progress::Done;
        }
        let is_host = STUBS.contains(&pc) || MADE_UP_CODE.contains(&pc);
        self.last_thread = (!is_host).then_some(current);
        self.has_shown_fault = false;
        expressions::pass_gate(m, pc)
    }

    /// The fault stands unless the debugger moves the program counter, as it does for a call.
    fn on_fault(&mut self, m: &mut Machine, fault: &Fault, pc: u64) -> Option<u64> {
        let mut copy = Stop::fault(fault.kind, &fault.message);
        if let Stop::Fault(copy) = &mut copy {
            copy.address = fault.address;
        }
        match self.halt_for_fault(m, Parked::Preempted(pc), copy) {
            Some(Parked::Preempted(next)) if next != pc => {
                self.has_shown_fault = false;
                Some(next)
            }
            _ => {
                m.set_fatal_signal(fatal_signal(fault.kind));
                None
            }
        }
    }

    fn on_deadlock(&mut self, m: &mut Machine, message: &str) {
        let place = Parked::Waiting(m.running_host_function());
        self.halt_for_fault(m, place, Stop::fault(FaultKind::Deadlock, message));
    }

    fn has_started(&self) -> bool {
        self.has_started
    }
}
