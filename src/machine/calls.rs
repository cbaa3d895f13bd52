//! Calls from the host into the guest, and the loop that serves the guest's calls back.

use bytemuck::Zeroable;

use super::abi::{ARGUMENT_REGISTERS, Place, Places, RESULT_ADDRESS};
use super::coroutine::{Request, Wakeup};
use super::cpu::{FP, LR};
use super::host_function::Next;
use super::layout::strip_signature;
use super::races::Trail;
use super::scope::Mark;
use super::stop::Access;
use super::stubs::{RETURN_TO_HOST, Role};
use super::values::{Argument, Arguments, Passed, Value};
use super::{Machine, Result, Shape, Stop};

/// What a host function leaves on the guest's stack while it calls the guest. It begins as a frame
/// record and the frame pointer points at it, so a walk of the stack passes through host functions.
#[derive(Clone, Copy, bytemuck::Pod, Zeroable)]
#[repr(C)]
pub struct HostFrame {
    pub frame_pointer: u64,
    pub return_address: u64,
    /// The host function's stub, or zero at the bottom of a thread.
    pub function: u64,
    /// The stack pointer with which the host function was called.
    pub stack_pointer: u64,
}

/// What a call into the guest changes, and puts back when it returns.
#[derive(Clone, Copy)]
pub(super) struct Caller {
    frame: HostFrame,
    stack_pointer: u64,
    scope: Mark,
    lent_bytes: u64,
    trail: Trail,
    pub outer_frame: u64,
}

/// Carries on a [`Stop::Unwind`] that has left a host function. The stack pointer, frame pointer
/// and link register are as they were when that function was called.
pub type UnwindHandler = fn(&mut Machine, u64) -> Result<Next>;

impl Machine {
    /// Calls the guest function at `target`. Calls nest until the stack runs out.
    #[inline]
    pub fn call<R: Passed>(&mut self, target: u64, arguments: impl Arguments) -> Result<R> {
        let mut result = R::Raw::zeroed();
        let bytes = bytemuck::bytes_of_mut(&mut result);
        arguments.with(|arguments| self.call_with(target, arguments, R::Raw::SHAPE, bytes))?;
        Ok(R::from_raw(result))
    }

    /// [`Self::call`] for types that are known only at run time. `result` has the size of its shape.
    pub fn call_with(
        &mut self,
        target: u64,
        arguments: &[Argument],
        result_shape: Shape,
        result: &mut [u8],
    ) -> Result<()> {
        self.in_host_frame(|m| {
            let result_address = m.place_arguments(arguments, result_shape)?;
            m.run_guest(target)?;
            if let Some(address) = result_address {
                m.cpu.set_x(RESULT_ADDRESS, address);
            }
            m.read_place(Place::of_result(result_shape), result_shape, result)
        })
    }

    /// [`Self::call_with`] for at most [`ARGUMENT_REGISTERS`] words, and a result in x0.
    #[inline(always)]
    pub fn call_with_words(&mut self, target: u64, words: &[u64]) -> Result<u64> {
        self.in_host_frame(|m| {
            for (index, &word) in (0..ARGUMENT_REGISTERS).zip(words) {
                m.cpu.set_x(index, word);
            }
            m.run_guest(target)
        })?;
        Ok(self.cpu.x(0))
    }

    /// Gives `body` zeroed bytes on the guest's stack, for buffers that the guest must reach.
    pub fn with_stack_bytes<T>(
        &mut self,
        size: u64,
        body: impl FnOnce(&mut Self, u64) -> Result<T>,
    ) -> Result<T> {
        let stack_pointer = self.cpu.sp();
        let address = self.push_bytes(size)?;
        self.mem.fill(address, size, 0)?;
        let lent = stack_pointer - address;
        self.thread.lent_bytes += lent;
        let result = body(self, address);
        self.thread.lent_bytes -= lent;
        self.cpu.set_sp(stack_pointer);
        result
    }

    /// The stack pointer with which the running host function was called.
    pub fn caller_stack_pointer(&self) -> u64 {
        self.cpu.sp().wrapping_add(self.thread.lent_bytes)
    }

    /// The address of the [`HostFrame`] of the latest call into the guest that has not returned.
    pub fn innermost_host_frame(&self) -> u64 {
        self.thread.host_frame
    }

    /// Keeps the running host function's argument registers across `body`, for a later jump.
    pub fn preserving_arguments<T>(
        &mut self,
        body: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let general: [u64; RESULT_ADDRESS + 1] = std::array::from_fn(|index| self.cpu.x(index));
        let vector: [u128; 8] = std::array::from_fn(|index| self.cpu.q(index));
        let result = body(self)?;
        (0..)
            .zip(general)
            .for_each(|(index, value)| self.cpu.set_x(index, value));
        (0..)
            .zip(vector)
            .for_each(|(index, value)| self.cpu.set_q(index, value));
        Ok(result)
    }

    #[inline(always)]
    fn push_bytes(&mut self, size: u64) -> Result<u64> {
        let old = self.cpu.sp();
        let new = old.saturating_sub(size) & !15;
        if self.thread.stack.contains(&old) && new < self.thread.stack.start {
            return Err(self.stack_overflow());
        }
        self.cpu.set_sp(new);
        Ok(new)
    }

    #[inline(always)]
    fn in_host_frame(&mut self, body: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let caller = self.enter_host_frame()?;
        let result = body(self);
        self.leave_host_frame(caller);
        result
    }

    #[inline(always)]
    pub(super) fn enter_host_frame(&mut self) -> Result<Caller> {
        self.check_host_stack()?;
        let stack_pointer = self.cpu.sp();
        let frame = HostFrame {
            frame_pointer: self.cpu.x(FP),
            return_address: self.cpu.x(LR),
            function: self.thread.host_function,
            stack_pointer: stack_pointer.wrapping_add(self.thread.lent_bytes),
        };
        let address = self.push_bytes(size_of::<HostFrame>() as u64)?;
        self.mem.write(address, frame)?;
        self.cpu.set_x(FP, address);
        self.cpu.set_x(LR, RETURN_TO_HOST);
        Ok(Caller {
            frame,
            stack_pointer,
            scope: self.thread.scope.mark_call(),
            lent_bytes: std::mem::take(&mut self.thread.lent_bytes),
            trail: std::mem::take(&mut self.thread.trail),
            outer_frame: std::mem::replace(&mut self.thread.host_frame, address),
        })
    }

    #[inline(always)]
    pub(super) fn leave_host_frame(&mut self, caller: Caller) {
        self.thread.host_frame = caller.outer_frame;
        self.thread.lent_bytes = caller.lent_bytes;
        self.thread.trail = caller.trail;
        self.thread.scope.rewind(caller.scope);
        self.thread.host_function = caller.frame.function;
        self.cpu.set_x(FP, caller.frame.frame_pointer);
        self.cpu.set_x(LR, caller.frame.return_address);
        self.cpu.set_sp(caller.stack_pointer);
    }

    /// Gives whether the call needs general registers alone, and if so fills them.
    #[inline(always)]
    pub(super) fn place_words(&mut self, arguments: &[Argument], result_shape: Shape) -> bool {
        let is_word = |(shape, _): &Argument| matches!(shape, Shape::Integer { size: 8, .. });
        let fit = arguments.len() <= ARGUMENT_REGISTERS
            && arguments.iter().all(is_word)
            && !result_shape.is_indirect();
        if fit {
            for (index, (_, bytes)) in arguments.iter().enumerate() {
                self.cpu.set_x(index, bytemuck::pod_read_unaligned(bytes));
            }
        }
        fit
    }

    /// Gives the address of the room made for an indirect result.
    fn place_arguments(
        &mut self,
        arguments: &[Argument],
        result_shape: Shape,
    ) -> Result<Option<u64>> {
        if self.place_words(arguments, result_shape) {
            return Ok(None);
        }
        let result_address = result_shape
            .is_indirect()
            .then(|| self.push_bytes(result_shape.size()))
            .transpose()?;
        if let Some(address) = result_address {
            self.cpu.set_x(RESULT_ADDRESS, address);
        }
        let mut places = Places::default();
        let mut copies_size = 0;
        for &(shape, _) in arguments {
            places.next(shape);
            if shape.is_indirect() {
                copies_size += shape.size().next_multiple_of(16);
            }
        }
        let stack_size = places.stack_size().next_multiple_of(16);
        let mut next_copy = match stack_size + copies_size {
            0 => 0,
            size => self.push_bytes(size)? + stack_size,
        };
        let mut places = Places::default();
        for &(shape, bytes) in arguments {
            let place = places.next(shape);
            if shape.is_indirect() {
                self.write_place(place, Shape::POINTER, &next_copy.to_le_bytes())?;
                next_copy += shape.size().next_multiple_of(16);
            }
            self.write_place(place, shape, bytes)?;
        }
        Ok(result_address)
    }

    /// Runs the guest from `pc` until it returns to the host.
    #[inline(always)]
    fn run_guest(&mut self, mut pc: u64) -> Result<()> {
        loop {
            let outcome = match self.suspend(Request::Run(strip_signature(pc))) {
                Wakeup::Stub(RETURN_TO_HOST) => return Ok(()),
                Wakeup::Stub(address) => self.serve(address),
                Wakeup::Stopped(stop) => self.recover(stop),
                Wakeup::Failed(stop) => Err(stop),
                Wakeup::Scheduled => Err(Stop::internal("a running thread was woken")),
            };
            pc = match outcome {
                Ok(Next::Return) => self.cpu.x(LR),
                Ok(Next::Jump(target)) => target,
                Err(stop) => self.leave_guest(stop)?,
            };
        }
    }

    /// Like [`Self::run_guest`], from where a host function with this outcome sends the guest.
    pub(super) fn run_guest_after(&mut self, outcome: Result<Next>) -> Result<()> {
        let pc = match outcome.or_else(|stop| self.pass_on(stop)) {
            Ok(Next::Return) => self.cpu.x(LR),
            Ok(Next::Jump(target)) => target,
            Err(stop) => self.leave_guest(stop)?,
        };
        self.run_guest(pc)
    }

    /// Runs the host function at `address`.
    #[inline(always)]
    fn serve(&mut self, address: u64) -> Result<Next> {
        self.thread.host_function = address;
        let stub = self
            .stub_at(address)
            .ok_or_else(|| Stop::bad_access(Access::Execute, address))?;
        let (role, body) = (stub.role, stub.body.clone());
        if role != Role::Probe {
            self.count_host_call()?;
        }
        if self.tracing() {
            self.enter_trace_scope(role);
        }
        // Field by field: moving the whole result would stall on the stores that made it.
        match body(self) {
            Ok(Next::Return) => Ok(Next::Return),
            Ok(Next::Jump(target)) => Ok(Next::Jump(target)),
            Err(stop) => self.pass_on(stop),
        }
    }

    #[cold]
    pub(super) fn pass_on(&mut self, stop: Stop) -> Result<Next> {
        match (stop, self.unwind_handler) {
            (Stop::Unwind(payload), Some(handler)) => handler(self, payload),
            (stop, _) => Err(stop),
        }
    }

    /// When the handler itself gives [`Stop::Unwind`], that is the result of the innermost
    /// [`Self::call`]: the transfer moves on into the next host function.
    pub fn on_unwind(&mut self, handler: UnwindHandler) {
        self.unwind_handler = Some(handler);
    }
}
