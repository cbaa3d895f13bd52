//! Sees a method return, without touching the link register.
//!
//! A call has returned when a block begins at its return address with its stack pointer. A tail call
//! has the same two, so the methods in a chain of them all return at once.

use super::Machine;
use super::cpu::LR;
use super::layout::strip_signature;
use super::scope::CallSite;
use crate::trace::Event;

/// A loop of tail calls uses no stack, so it could go on for ever. Only its last calls are kept.
const MAX_TAIL_CALLS: usize = 64;

/// Builds the event from the registers as the method left them. It runs inside a hook, so it may
/// neither call the guest nor panic.
type Describe = Box<dyn FnOnce(&mut Machine) -> Event>;

pub(super) struct Awaited {
    site: CallSite,
    depth: u32,
    is_internal: bool,
    describe: Describe,
}

impl Machine {
    /// With the registers as they are at a method's first instruction, arranges for an event under
    /// the send when the method returns. [`super::cpu::Cpu::hook_returns`] must have been called.
    pub fn await_return(&mut self, is_internal: bool, describe: Describe) {
        let site = CallSite {
            stack_pointer: self.cpu.sp(),
            return_address: strip_signature(self.cpu.x(LR)),
        };
        let depth = self.trace_depth() + 1;
        let awaited = &mut self.thread.scope.awaited;
        let is_gone =
            |call: &mut Awaited| call.site.stack_pointer <= site.stack_pointer && call.site != site;
        while awaited.pop_if(is_gone).is_some() {}
        if let Some(oldest) = awaited.len().checked_sub(MAX_TAIL_CALLS)
            && awaited[oldest].site == site
        {
            awaited.remove(oldest);
        }
        awaited.push(Awaited {
            site,
            depth,
            is_internal,
            describe,
        });
    }

    /// An exception or `longjmp` has set the stack pointer, so the calls below it never return.
    pub fn abandon_calls(&mut self) {
        let stack_pointer = self.cpu.sp();
        let awaited = &mut self.thread.scope.awaited;
        while awaited
            .pop_if(|call| call.site.stack_pointer <= stack_pointer)
            .is_some()
        {}
    }

    /// The hook on every block.
    #[inline]
    pub(super) fn notice_returns(&mut self, address: u64) {
        while let Some(call) = self.thread.scope.awaited.pop_if(|call| {
            call.site.return_address == address && call.site.stack_pointer == self.cpu.sp()
        }) {
            let event = (call.describe)(self);
            self.queue_record(event, call.depth, call.is_internal);
        }
    }
}
