//! Tells how deeply a trace event nests, and whether it is internal.
//!
//! A method's return is never intercepted, since unwinding and the ARC handshake read the link
//! register. Instead a send counts as open while its return address is still on the stack.

use super::Machine;
use super::cpu::{FP, LR};
use super::follow::Finish;
use super::layout::{SYSTEM_CODE, is_user_code, strip_signature};
use super::returns::Awaited;
use super::stubs::Role;
use super::threads::ThreadId;

/// Past this many frames without a send, the send beyond them is taken to be open.
const MAX_FRAMES_BETWEEN_SENDS: usize = 256;
/// A loop of tail calls uses no stack, so it could go on for ever. Only so many of them are kept.
pub(super) const MAX_TAIL_CALLS: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(super) struct CallSite {
    pub stack_pointer: u64,
    pub return_address: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Open {
    Send(CallSite),
    /// Of a traced function, whose return is seen.
    Call {
        site: CallSite,
        function: u64,
        /// How many calls are open, with this one.
        count: u32,
    },
    /// A step of the runtime's, which host code closes.
    Step,
}

impl Open {
    fn site(self) -> Option<CallSite> {
        match self {
            Self::Send(site) | Self::Call { site, .. } => Some(site),
            Self::Step => None,
        }
    }
}

/// How deep in the trace a thread stands.
#[derive(Debug, Clone, Copy, Default)]
pub struct Nesting {
    pub depth: u32,
    /// Only the link register keeps the innermost send open, so it has returned if that is stale.
    pub rests_on_link: bool,
}

#[derive(Default)]
pub(super) struct Scope {
    open: Vec<Open>,
    /// The sends and calls whose results are to be traced, outermost first.
    pub awaited: Vec<Awaited>,
    /// Where the running host function was called from.
    site: CallSite,
    is_internal: bool,
    /// Whether the host function that last called the guest is internal.
    caller_is_internal: bool,
    /// Kept only while blocks are followed.
    pub previous_block: u64,
    /// The depth of the traced instruction that is running, and what gives its event.
    pub instruction: Option<(u32, Finish)>,
}

#[derive(Clone, Copy)]
pub(super) struct Mark(usize, usize, CallSite, bool, bool);

impl Scope {
    #[inline]
    fn mark(&self) -> Mark {
        Mark(
            self.open.len(),
            self.awaited.len(),
            self.site,
            self.is_internal,
            self.caller_is_internal,
        )
    }

    /// Like [`Self::mark`], when the running host function is about to call the guest.
    #[inline]
    pub fn mark_call(&mut self) -> Mark {
        let mark = self.mark();
        self.caller_is_internal = self.is_internal;
        mark
    }

    #[inline]
    pub fn rewind(&mut self, Mark(depth, awaited, site, is_internal, caller_is_internal): Mark) {
        self.open.truncate(depth);
        if awaited < self.awaited.len() {
            self.awaited.truncate(awaited);
        }
        self.site = site;
        self.is_internal = is_internal;
        self.caller_is_internal = caller_is_internal;
    }

    /// Whether an event is still to be completed, by code that can run only once.
    pub fn awaits_result(&self) -> bool {
        !self.awaited.is_empty() || self.instruction.is_some()
    }

    /// For a thread that awaits no result.
    pub fn duplicate(&self) -> Self {
        Self {
            open: self.open.clone(),
            awaited: Vec::new(),
            instruction: None,
            ..*self
        }
    }

    pub fn depth(&self) -> u32 {
        self.open.len() as u32
    }

    fn open_calls(&self) -> u32 {
        let innermost = self.open.iter().rev().find_map(|open| match open {
            Open::Call { count, .. } => Some(*count),
            _ => None,
        });
        innermost.unwrap_or(0)
    }

    /// Closes all that was called with this stack pointer or a lower one.
    pub fn close_calls_from(&mut self, stack_pointer: u64) {
        let is_over = |open: &mut Open| {
            open.site()
                .is_some_and(|it| it.stack_pointer <= stack_pointer)
        };
        while self.open.pop_if(is_over).is_some() {}
    }
}

impl Machine {
    /// At a function's first instruction, where it will return to.
    #[inline(always)]
    pub(super) fn own_call_site(&self) -> CallSite {
        CallSite {
            stack_pointer: self.cpu.sp(),
            return_address: strip_signature(self.cpu.x(LR)),
        }
    }

    /// Where the running function was called from, and its caller's frame if that had to be read.
    #[inline(always)]
    fn call_site(&self) -> (CallSite, Option<u64>) {
        // Read only if needed, which it is not for a loop of sends.
        let mut frame = None;
        let mut site = self.own_call_site();
        if SYSTEM_CODE.contains(&site.return_address)
            && let own_frame = self.cpu.x(FP)
            && let Ok([outer, return_address]) = self.mem.read::<[u64; 2]>(own_frame)
        {
            // Our assembled code calls on its caller's behalf.
            site = CallSite {
                stack_pointer: own_frame + 16,
                return_address: strip_signature(return_address),
            };
            frame = Some(outer);
        }
        (site, frame)
    }

    /// Of the thread whose registers the CPU holds.
    pub(super) fn nesting(&self, id: ThreadId) -> Nesting {
        let parked = self.scheduler.parked.get(&id);
        let open = parked.map_or(&self.thread.scope.open, |thread| &thread.scope.open);
        if open.is_empty() {
            return Nesting::default();
        }
        let (site, frame) = self.call_site();
        let innermost = open.iter().rposition(|open| match open {
            Open::Send(send) => self.is_inside(*send, site, frame),
            Open::Call { .. } | Open::Step => true,
        });
        innermost.map_or_else(Nesting::default, |index| Nesting {
            depth: index as u32 + 1,
            rests_on_link: open[index] == Open::Send(site),
        })
    }

    /// At a function's first instruction, closes what has ended unseen. Gives where it was called from.
    #[inline(always)]
    fn close_ended(&mut self) -> CallSite {
        let (site, frame) = self.call_site();
        while let Some(&open) = self.thread.scope.open.last() {
            let is_open = match open {
                Open::Send(send) => self.is_inside(send, site, frame),
                Open::Call { site: call, .. } => {
                    site.stack_pointer < call.stack_pointer || site == call
                }
                Open::Step => true,
            };
            if is_open {
                break;
            }
            self.thread.scope.open.pop();
        }
        site
    }

    /// Closes the sends that have returned since the last host function.
    pub(super) fn enter_trace_scope(&mut self, role: Role) {
        let site = self.close_ended();
        let scope = &mut self.thread.scope;
        let is_inherited = scope.caller_is_internal && !is_user_code(site.return_address);
        scope.site = site;
        scope.is_internal = role == Role::Internal || is_inherited;
    }

    fn is_inside(&self, send: CallSite, site: CallSite, frame: Option<u64>) -> bool {
        if site.stack_pointer >= send.stack_pointer {
            return site == send;
        }
        let mut frame = frame.unwrap_or_else(|| self.cpu.x(FP));
        let mut outermost_return = site.return_address;
        for _ in 0..MAX_FRAMES_BETWEEN_SENDS {
            match self.mem.read::<[u64; 2]>(frame) {
                Ok([outer, return_address]) if frame < send.stack_pointer => {
                    (frame, outermost_return) = (outer, strip_signature(return_address));
                }
                _ => return outermost_return == send.return_address,
            }
        }
        true
    }

    /// The depth of an event that is traced now.
    pub fn trace_depth(&self) -> u32 {
        self.thread.scope.depth()
    }

    /// Call before tracing a send. An open send from the very same place is a loop's previous one.
    pub fn close_previous_send(&mut self) {
        let scope = &mut self.thread.scope;
        scope.open.pop_if(|open| *open == Open::Send(scope.site));
    }

    /// Nests events under the send being made, until its method returns.
    pub fn open_send(&mut self) {
        let scope = &mut self.thread.scope;
        scope.open.push(Open::Send(scope.site));
    }

    /// At the first instruction of `function`, nests events under it. Gives the depth of its call.
    pub(super) fn open_call(&mut self, function: u64) -> u32 {
        self.close_ended();
        let (site, open) = (self.own_call_site(), &mut self.thread.scope.open);
        if let Some(oldest) = open.len().checked_sub(MAX_TAIL_CALLS)
            && open[oldest].site() == Some(site)
        {
            open.truncate(oldest + MAX_TAIL_CALLS - 1);
        }
        let (depth, scope) = (self.function_depth(), &mut self.thread.scope);
        let count = scope.open_calls() + 1;
        scope.open.push(Open::Call {
            site,
            function,
            count,
        });
        depth
    }

    /// The depth of an instruction of `function`, which shows that its sends have returned.
    pub fn depth_within(&mut self, function: u64) -> u32 {
        let open = &mut self.thread.scope.open;
        if let Some(innermost) = open.iter().rposition(|it| !matches!(it, Open::Send(_)))
            && matches!(open[innermost], Open::Call { function: called, .. } if called == function)
        {
            open.truncate(innermost + 1);
        }
        self.function_depth()
    }

    /// In a trace of functions alone, sends would indent lines under nothing.
    fn function_depth(&self) -> u32 {
        match (self.tracer.as_ref()).is_some_and(|it| it.filter().shows_only_functions()) {
            true => self.thread.scope.open_calls(),
            false => self.trace_depth(),
        }
    }

    /// Nests the events of `body` under the event just traced, if that is shown.
    pub fn nested<T>(&mut self, is_shown: bool, body: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.thread.scope.mark();
        if is_shown {
            self.thread.scope.open.push(Open::Step);
        }
        let result = body(self);
        self.thread.scope.rewind(mark);
        result
    }

    /// Makes the events of `body` internal, until it reaches the user's code.
    pub fn internally<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        self.with_visibility(true, body)
    }

    /// Undoes [`Self::internally`] for what `body` does on the user's behalf.
    pub fn visibly<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        self.with_visibility(false, body)
    }

    fn with_visibility<T>(&mut self, is_internal: bool, body: impl FnOnce(&mut Self) -> T) -> T {
        let was_internal = std::mem::replace(&mut self.thread.scope.is_internal, is_internal);
        let result = body(self);
        self.thread.scope.is_internal = was_internal;
        result
    }

    /// Whether the running host code works for an internal function rather than for the user.
    pub fn is_internal(&self) -> bool {
        self.thread.scope.is_internal
    }
}
