//! Walks frame records, through guest and host functions alike.

use super::calls::HostFrame;
use super::cpu::{FP, LR};
use super::layout::strip_signature;
use super::scope::Nesting;
use super::stubs::RETURN_TO_HOST;
use super::threads::ThreadId;
use super::{FaultKind, Machine, Stop};

/// More records than the largest stack that a program is likely to ask for can hold.
const MAX_FRAMES: usize = 1 << 22;

#[derive(Debug, Clone)]
pub struct Backtrace {
    pub thread: ThreadId,
    pub pc: u64,
    /// The link register, unless the first frame record repeats it. It is the caller of a function
    /// that has no frame yet, and stale when it points into the function at `pc`.
    pub link: Option<u64>,
    /// Return addresses, innermost first. A host function appears as its stub.
    pub callers: Vec<u64>,
    pub nesting: Nesting,
}

impl Backtrace {
    /// Of the thread whose registers the CPU holds.
    pub(super) fn capture(m: &Machine, thread: ThreadId, pc: u64) -> Self {
        let mut frame = m.cpu.x(FP);
        let link = code_address(m, m.cpu.x(LR), frame);
        let mut callers = Vec::new();
        while let Ok([outer, return_address]) = m.mem.read::<[u64; 2]>(frame) {
            callers.extend(code_address(m, return_address, outer));
            if outer <= frame || callers.len() >= MAX_FRAMES {
                break;
            }
            frame = outer;
        }
        let is_in_host = m.stub_at(pc).is_some();
        let link = link.filter(|link| is_in_host || callers.first() != Some(link));
        Self {
            thread,
            pc: strip_signature(pc),
            link,
            callers,
            nesting: m.nesting(thread),
        }
    }
}

/// `frame` is the frame pointer of the function returned to.
fn code_address(m: &Machine, return_address: u64, frame: u64) -> Option<u64> {
    let address = match strip_signature(return_address) {
        RETURN_TO_HOST => m.mem.read::<HostFrame>(frame).ok()?.function,
        address => address,
    };
    (address != 0).then_some(address)
}

/// Turns a backtrace into a line for each frame. Only the layers above know the names.
pub type Symbolicator = fn(&mut Machine, &Backtrace) -> Vec<String>;

impl Machine {
    pub fn set_symbolicator(&mut self, symbolicator: Symbolicator) {
        *self.state_mut() = Some(symbolicator);
    }

    pub fn describe_backtrace(&mut self, backtrace: &Backtrace) -> Vec<String> {
        let symbolicator = self.state::<Option<Symbolicator>>().copied().flatten();
        symbolicator
            .map(|describe| describe(self, backtrace))
            .unwrap_or_default()
    }

    /// The current thread's stack, from inside a host function.
    pub fn backtrace(&self) -> Backtrace {
        Backtrace::capture(self, self.thread.id, self.thread.host_function)
    }

    /// The addresses of [`Self::backtrace`], read only as far as they are taken.
    #[inline]
    pub(super) fn innermost_frames(&self) -> impl Iterator<Item = u64> {
        let records =
            std::iter::successors(Some([self.cpu.x(FP), self.cpu.x(LR)]), |&[frame, _]| {
                self.mem.read(frame).ok()
            });
        let callers = records.map_while(|[frame, address]| code_address(self, address, frame));
        let function = Some(self.thread.host_function).filter(|&function| function != 0);
        function.into_iter().chain(callers)
    }

    /// Completes a fault that has just arisen at `pc`.
    #[cold]
    pub(super) fn with_backtrace(&self, stop: Stop, pc: u64) -> Stop {
        let mut stop = match stop {
            Stop::Fault(fault) if fault.backtraces.is_empty() => {
                let ran_off_stack = fault
                    .address
                    .is_some_and(|address| self.is_past_stack(address));
                if ran_off_stack && fault.kind == FaultKind::BadAccess {
                    self.stack_overflow()
                } else {
                    Stop::Fault(fault)
                }
            }
            complete => return complete,
        };
        if let Stop::Fault(fault) = &mut stop {
            self.explain_defect(fault, pc);
            fault
                .backtraces
                .push(Backtrace::capture(self, self.thread.id, pc));
        }
        stop
    }
}
