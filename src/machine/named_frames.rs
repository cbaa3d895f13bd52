//! Shows a debugger the steps of host code, as functions that it can stop in and return from.
//!
//! A named frame exists only on a supervised machine. Its record lies on the guest's stack, but
//! outside the chain that the guest walks: the registers point at it only during a pause. No
//! instruction runs for it, so the budget, the clock and the schedule take no notice.

use std::collections::BTreeMap;
use std::ops::Range;

use super::layout::STUBS;
use super::{FP, HostFrame, LR, Machine, Result, ThreadId};

/// Never mapped. A function here has its entry, then the place that its calls return to, then enough
/// padding to fill a debugger's listing. The named ones come first, then one for each host function.
pub const MADE_UP_CODE: Range<u64> = 0x5_0000_0000..host_body(STUBS.end);
pub const MADE_UP_FUNCTION_SIZE: u64 = 32;
const HOST_BODIES: u64 = 0x5_0001_0000;

pub fn named_function(index: usize) -> u64 {
    MADE_UP_CODE.start + MADE_UP_FUNCTION_SIZE * index as u64
}

/// Stands for a host function once it has begun. The first stands for the bottom of a thread.
pub const fn host_body(stub: u64) -> u64 {
    HOST_BODIES + MADE_UP_FUNCTION_SIZE / 4 * stub.saturating_sub(STUBS.start)
}

/// Where a call returns to, in a made-up function whose record is laid out as a [`HostFrame`].
#[derive(Clone, Copy)]
pub struct Caller {
    pub frame_pointer: u64,
    pub pc: u64,
}

impl Caller {
    fn new(frame_pointer: u64, function: u64) -> Self {
        let pc = function + 4;
        Self { frame_pointer, pc }
    }
}

/// The function of each open frame of every thread, by the address of its record.
#[derive(Clone, Default)]
struct Records(BTreeMap<u64, u64>);

/// To be given to [`Machine::close_named_frame`].
pub struct NamedFrame {
    caller: Caller,
    record: u64,
    stack_pointer: u64,
    lent_bytes: u64,
}

/// Gives the values of x0 and up. It may call [`Machine::lend_to_named_frame`].
pub type FrameArguments<'a> = &'a dyn Fn(&mut Machine) -> Result<Vec<u64>>;

impl Machine {
    fn innermost_named_frame(&self, stack: Range<u64>) -> Option<Caller> {
        let (&record, &function) = self.state::<Records>()?.0.range(stack.start..).next()?;
        (record < stack.end).then(|| Caller::new(record, function))
    }

    /// The innermost named frame of a thread's host function, given that thread's stack pointer.
    pub fn named_frame_of(&self, id: ThreadId, stack_pointer: u64) -> Option<Caller> {
        let thread = self.scheduler.parked.get(&id).unwrap_or(&self.thread);
        self.innermost_named_frame(stack_pointer..stack_pointer.saturating_add(thread.lent_bytes))
    }

    /// Who made the call into the guest that has its [`HostFrame`] at `address`.
    pub fn caller_at(&self, address: u64) -> Option<Caller> {
        let bytes = self.peek(address, size_of::<HostFrame>() as u64)?;
        let frame: HostFrame = bytemuck::pod_read_unaligned(bytes);
        let named = self.innermost_named_frame(address..frame.stack_pointer);
        Some(named.unwrap_or(Caller::new(address, host_body(frame.function))))
    }

    /// Whether a debugger would show the host function called `name` as the innermost frame.
    pub fn is_directly_in(&self, name: &str) -> bool {
        self.stub_name(self.thread.host_function) == Some(name)
            && self.named_frame_of(self.thread.id, self.cpu.sp()).is_none()
    }

    /// Puts `bytes` on the stack, until the frame that is being opened closes.
    pub fn lend_to_named_frame(&mut self, bytes: &[u8]) -> Result<u64> {
        let address = self.cpu.sp().saturating_sub(bytes.len() as u64) & !15;
        self.mem.write_bytes(address, bytes)?;
        self.thread.lent_bytes += self.cpu.sp() - address;
        self.cpu.set_sp(address);
        Ok(address)
    }

    /// Pauses at the entry of the function at `index` of those that the debugger was told of.
    /// `None` where host code cannot pause, as between threads.
    pub fn open_named_frame(
        &mut self,
        index: usize,
        arguments: FrameArguments,
    ) -> Result<Option<NamedFrame>> {
        if !self.is_in_host_function() {
            return Ok(None);
        }
        let (stack_pointer, lent_bytes) = (self.cpu.sp(), self.thread.lent_bytes);
        let caller = match self.named_frame_of(self.thread.id, stack_pointer) {
            Some(caller) => caller,
            None => self.push_host_record()?,
        };
        let mut frame = NamedFrame {
            caller,
            record: 0,
            stack_pointer,
            lent_bytes,
        };
        match self.enter_named_frame(&mut frame, named_function(index), arguments) {
            Ok(()) => Ok(Some(frame)),
            Err(stop) => self.close_named_frame(frame, None).and(Err(stop)),
        }
    }

    fn push_host_record(&mut self) -> Result<Caller> {
        let record = HostFrame {
            frame_pointer: self.cpu.x(FP),
            return_address: self.cpu.x(LR),
            function: self.thread.host_function,
            stack_pointer: self.caller_stack_pointer(),
        };
        let address = self.lend_to_named_frame(bytemuck::bytes_of(&record))?;
        Ok(Caller::new(address, host_body(record.function)))
    }

    fn enter_named_frame(
        &mut self,
        frame: &mut NamedFrame,
        function: u64,
        arguments: FrameArguments,
    ) -> Result<()> {
        // A debugger steps over a breakpoint at the place where it first finds the guest.
        if self.supervisor.as_ref().is_some_and(|it| !it.has_started()) {
            self.pause(frame.caller, frame.caller.pc, &[])?;
        }
        let arguments = arguments(self)?;
        let record = HostFrame {
            frame_pointer: frame.caller.frame_pointer,
            return_address: frame.caller.pc,
            function,
            stack_pointer: self.cpu.sp(),
        };
        frame.record = self.lend_to_named_frame(bytemuck::bytes_of(&record))?;
        self.state_mut::<Records>().0.insert(frame.record, function);
        let entry = Caller {
            frame_pointer: frame.record,
            pc: function,
        };
        self.pause(entry, frame.caller.pc, &arguments)
    }

    /// Pauses in the caller with `result` in x0, unless the work has failed and so has none.
    pub fn close_named_frame(&mut self, frame: NamedFrame, result: Option<u64>) -> Result<()> {
        self.state_mut::<Records>().0.remove(&frame.record);
        let caller = frame.caller;
        let outcome = result.map_or(Ok(()), |result| self.pause(caller, caller.pc, &[result]));
        self.thread.lent_bytes = frame.lent_bytes;
        self.cpu.set_sp(frame.stack_pointer);
        outcome
    }
}
