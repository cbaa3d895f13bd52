//! Calls from one host function to another, which need neither the CPU nor a switch of stacks.
//!
//! Such a call is counted, and leaves the same frame on the guest's stack, as one through the CPU.

use bytemuck::Zeroable;

use super::abi::ARGUMENT_REGISTERS;
use super::layout::{STUBS, strip_signature};
use super::{
    Argument, Arguments, FP, HostFrame, LR, Machine, Next, Passed, Place, RETURN_TO_HOST, Result,
    Role, Shape, Stop, Value,
};

impl Machine {
    /// Whether nothing follows the CPU on its way through objemu's own code.
    #[inline(always)]
    pub fn may_skip_system_code(&self) -> bool {
        !self.tracing() && self.supervisor.is_none()
    }

    /// [`Self::call`] for a target that is likely to be a host function.
    #[inline]
    pub fn call_host<R: Passed>(&mut self, target: u64, arguments: impl Arguments) -> Result<R> {
        let mut result = R::Raw::zeroed();
        let bytes = bytemuck::bytes_of_mut(&mut result);
        arguments.with(|arguments| self.call_host_with(target, arguments, R::Raw::SHAPE, bytes))?;
        Ok(R::from_raw(result))
    }

    /// [`Self::call_with`] for such a target. Inlined, so that constant shapes cost nothing.
    #[inline(always)]
    pub fn call_host_with(
        &mut self,
        target: u64,
        arguments: &[Argument],
        result_shape: Shape,
        result: &mut [u8],
    ) -> Result<()> {
        let is_word = |(shape, _): &Argument| matches!(shape, Shape::Integer { size: 8, .. });
        if arguments.len() > ARGUMENT_REGISTERS
            || !arguments.iter().all(is_word)
            || result_shape.is_indirect()
        {
            return self.call_with(target, arguments, result_shape, result);
        }
        for (index, (_, bytes)) in arguments.iter().enumerate() {
            self.cpu.set_x(index, bytemuck::pod_read_unaligned(bytes));
        }
        self.call_as_placed(target)?;
        self.read_place(Place::of_result(result_shape), result_shape, result)
    }

    /// The arguments are in their registers.
    #[inline(never)]
    fn call_as_placed(&mut self, mut target: u64) -> Result<()> {
        while STUBS.contains(&target) && self.may_skip_system_code() {
            match self.serve_directly(target)? {
                Some(Next::Return) => return Ok(()),
                Some(Next::Jump(next)) => target = strip_signature(next),
                None => break,
            }
        }
        self.call_with_words(target, &[]).map(drop)
    }

    /// `None`, with nothing done, where the call would fail before it reached the function.
    #[inline(always)]
    fn serve_directly(&mut self, address: u64) -> Result<Option<Next>> {
        let stack_pointer = self.cpu.sp();
        let place = stack_pointer.saturating_sub(size_of::<HostFrame>() as u64) & !15;
        let can_run = self.thread.stack.contains(&place)
            && self.is_in_host_function()
            && self.check_host_stack().is_ok();
        let stub = (self.stub_at(address)).filter(|stub| can_run && stub.role != Role::Probe);
        let Some(body) = stub.map(|stub| stub.body.clone()) else {
            return Ok(None);
        };
        let frame = HostFrame {
            frame_pointer: self.cpu.x(FP),
            return_address: self.cpu.x(LR),
            function: self.thread.host_function,
            stack_pointer: stack_pointer.wrapping_add(self.thread.lent_bytes),
        };
        self.mem.write(place, frame)?;
        self.cpu.set_sp(place);
        self.cpu.set_x(FP, place);
        self.cpu.set_x(LR, RETURN_TO_HOST);
        let lent_bytes = std::mem::take(&mut self.thread.lent_bytes);
        let trail = std::mem::take(&mut self.thread.trail);
        let outer_frame = std::mem::replace(&mut self.thread.host_frame, place);
        self.thread.host_function = address;

        let outcome = match self.count_host_call().and_then(|()| body(self)) {
            Ok(Next::Return) => Ok(Some(Next::Return)),
            Ok(Next::Jump(target)) => Ok(Some(Next::Jump(target))),
            Err(stop) => self.leave_function(stop).map(Some),
        };

        self.thread.host_frame = outer_frame;
        self.thread.lent_bytes = lent_bytes;
        self.thread.trail = trail;
        self.thread.host_function = frame.function;
        self.cpu.set_x(FP, frame.frame_pointer);
        self.cpu.set_x(LR, frame.return_address);
        self.cpu.set_sp(stack_pointer);
        outcome
    }

    #[cold]
    fn leave_function(&mut self, stop: Stop) -> Result<Next> {
        let outcome = match (stop, self.unwind_handler) {
            (Stop::Unwind(payload), Some(handler)) => handler(self, payload),
            (stop, _) => Err(stop),
        };
        outcome.or_else(|stop| self.leave_guest(stop).map(Next::Jump))
    }
}
