//! Sees a method or function return, without touching the link register.
//!
//! A call has returned when a block begins at its return address with its stack pointer. A tail call
//! has the same two, so the methods in a chain of them all return at once.

use super::Machine;
use super::scope::{CallSite, MAX_TAIL_CALLS};
use crate::trace::Event;

/// Builds the event, if there is anything to tell, from the registers as the callee left them. It
/// runs inside a hook, so it may neither call the guest nor panic.
type Describe = Box<dyn FnOnce(&mut Machine) -> Option<Event>>;

pub(super) struct Awaited {
    site: CallSite,
    /// `None` for a send.
    function: Option<u64>,
    depth: u32,
    is_internal: bool,
    describe: Describe,
}

impl Machine {
    /// With the registers as they are at a method's first instruction, arranges for an event under
    /// the send when the method returns. [`super::cpu::Cpu::hook_returns`] must have been called.
    pub fn await_return(&mut self, is_internal: bool, describe: Describe) {
        self.push_awaited(Awaited {
            site: self.own_call_site(),
            function: None,
            depth: self.trace_depth() + 1,
            is_internal,
            describe,
        });
    }

    /// At the first instruction of `function`, traces `call`, and nests events under it until it
    /// returns. The blocks must be followed.
    pub fn trace_call(
        &mut self,
        function: u64,
        call: Event,
        is_internal: bool,
        describe: Describe,
    ) -> super::Result<()> {
        let depth = self.open_call(function);
        self.push_awaited(Awaited {
            site: self.own_call_site(),
            function: Some(function),
            depth: depth + 1,
            is_internal,
            describe,
        });
        self.write_record(call, depth, is_internal)
    }

    /// At the first instruction of `function`, whether a loop of its own has come back there.
    pub fn is_looping_in(&self, function: u64) -> bool {
        let innermost = self.thread.scope.awaited.last();
        innermost.is_some_and(|it| it.function == Some(function) && it.site == self.own_call_site())
    }

    fn push_awaited(&mut self, call: Awaited) {
        let (site, awaited) = (call.site, &mut self.thread.scope.awaited);
        let is_gone =
            |call: &mut Awaited| call.site.stack_pointer <= site.stack_pointer && call.site != site;
        while awaited.pop_if(is_gone).is_some() {}
        if let Some(oldest) = awaited.len().checked_sub(MAX_TAIL_CALLS)
            && awaited[oldest].site == site
        {
            awaited.remove(oldest);
        }
        awaited.push(call);
    }

    /// An exception or `longjmp` has set the stack pointer, so the calls below it never return.
    pub fn abandon_calls(&mut self) {
        let (stack_pointer, scope) = (self.cpu.sp(), &mut self.thread.scope);
        let is_gone = |call: &mut Awaited| call.site.stack_pointer <= stack_pointer;
        while let Some(call) = scope.awaited.pop_if(is_gone) {
            if call.function.is_some() {
                scope.close_calls_from(stack_pointer);
            }
        }
    }

    /// The hook on every block.
    #[inline]
    pub(super) fn notice_returns(&mut self, address: u64) {
        let here = CallSite {
            stack_pointer: self.cpu.sp(),
            return_address: address,
        };
        while let Some(call) = self.take_returned(here) {
            if call.function.is_some() {
                self.thread.scope.close_calls_from(here.stack_pointer);
            }
            if let Some(event) = (call.describe)(self) {
                self.queue_record(event, call.depth, call.is_internal);
            }
        }
    }

    /// Passes over the calls that will never be seen to return, as an outlined prologue's is not.
    #[inline]
    fn take_returned(&mut self, here: CallSite) -> Option<Awaited> {
        let awaited = &mut self.thread.scope.awaited;
        let passed = (awaited.iter().rev())
            .take_while(|call| call.site.stack_pointer <= here.stack_pointer)
            .position(|call| call.site == here)?;
        awaited.truncate(awaited.len() - passed);
        awaited.pop()
    }
}
