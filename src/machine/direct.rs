//! Calls from one host function to another, which need neither the CPU nor a switch of stacks.
//!
//! Such a call is counted, and leaves the same frame on the guest's stack, as one through the CPU.

use bytemuck::Zeroable;

use super::layout::{STUBS, strip_signature};
use super::{
    Argument, Arguments, Express, HostFrame, Machine, Next, Passed, Place, Result, Role, Shape,
    Stop, Value,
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
        if !self.place_words(arguments, result_shape) {
            return self.call_with(target, arguments, result_shape, result);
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
        let Some((body, express)) = stub.map(|stub| (stub.body.clone(), stub.express)) else {
            return Ok(None);
        };
        let caller = self.enter_host_frame()?;
        self.thread.host_function = address;
        let run = |m: &mut Self| match express {
            Some(Express { register, run }) => {
                run(m, m.cpu.x(register.into()))?.map_or_else(|| body(m), Ok)
            }
            None => body(m),
        };
        let outcome = match self.count_host_call().and_then(|()| run(self)) {
            Ok(Next::Return) => Ok(Some(Next::Return)),
            Ok(Next::Jump(target)) => Ok(Some(Next::Jump(target))),
            Err(stop) => self.leave_function(stop).map(Some),
        };
        self.leave_host_frame(caller);
        outcome
    }

    #[cold]
    fn leave_function(&mut self, stop: Stop) -> Result<Next> {
        (self.pass_on(stop)).or_else(|stop| self.leave_guest(stop).map(Next::Jump))
    }
}
