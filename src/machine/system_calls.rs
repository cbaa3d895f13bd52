//! Hands an `svc` to a higher layer, as a host function that keeps every register but its results.

use super::recovery::RED_ZONE;
use super::{LR, Machine, Next, Result, Stop};

const CARRY: u32 = 1 << 29;

/// What the kernel leaves in the registers.
#[derive(Debug, Clone, Copy)]
pub enum KernelReply {
    /// In x0, with the flags as they were.
    Mach(u64),
    /// In x0 and x1, with the carry flag clear.
    Success([u64; 2]),
    /// An error number in x0, with the carry flag set.
    Failure(i32),
}

/// Takes the number in x16, and x0 to x8.
pub type SystemCallHandler = fn(&mut Machine, i32, [u64; 9]) -> Result<KernelReply>;

#[derive(Clone, Copy, Default)]
struct Kernel {
    handler: Option<SystemCallHandler>,
    stub: Option<u64>,
}

/// The link register at the `svc`. It points past that instruction meanwhile, for backtraces.
#[derive(Clone, Default)]
struct Link(u64);

impl Machine {
    pub fn on_system_call(&mut self, handler: SystemCallHandler) {
        self.state_mut::<Kernel>().handler = Some(handler);
    }

    /// Gives the address at which to carry on. `next` is that of the instruction after the `svc`.
    pub(super) fn begin_system_call(&mut self, next: u64) -> Result<u64> {
        let stub = match self.state_mut::<Kernel>().stub {
            Some(stub) => stub,
            None => self.add_function("<system call>", Self::serve_system_call)?,
        };
        self.state_mut::<Kernel>().stub = Some(stub);
        self.thread_state_mut::<Link>().0 = self.cpu.x(LR);
        self.cpu.set_x(LR, next);
        Ok(stub)
    }

    fn serve_system_call(&mut self) -> Result<Next> {
        let (number, next) = (self.cpu.x(16) as i32, self.cpu.x(LR));
        let handler = self.state_mut::<Kernel>().handler;
        let handler =
            handler.ok_or_else(|| Stop::unimplemented(format!("direct system call {number}")))?;
        let link = self.thread_state_mut::<Link>().0;
        let (saved, stack_pointer) = (self.cpu.save()?, self.cpu.sp());
        let arguments = std::array::from_fn(|index| self.cpu.x(index));
        self.cpu.set_sp(stack_pointer.wrapping_sub(RED_ZONE));
        let reply = handler(self, number, arguments);
        self.cpu.set_sp(stack_pointer);
        let reply = reply?;

        self.cpu.restore(&saved)?;
        let [flags, control, status] = self.cpu.status_registers();
        let (results, flags) = match reply {
            KernelReply::Mach(value) => ([value, arguments[1]], flags),
            KernelReply::Success(values) => (values, flags & !CARRY),
            KernelReply::Failure(error) => ([error as u64, 0], flags | CARRY),
        };
        self.cpu.set_status_registers([flags, control, status]);
        self.cpu.set_x(0, results[0]);
        self.cpu.set_x(1, results[1]);
        self.cpu.set_x(LR, link);
        Ok(Next::Jump(self.keeping_x16(next)))
    }
}
