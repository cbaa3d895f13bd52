//! Lets a higher layer deal with a faulting instruction, as a signal handler does.

use bytemuck::{Pod, Zeroable};

use super::{Fault, Machine, Next, Result, Stop};

/// Leaf functions keep data this far below the stack pointer.
pub(super) const RED_ZONE: u64 = 128;

/// In the order of Darwin's `arm_thread_state64_t`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Registers {
    pub x: [u64; 31],
    pub sp: u64,
    pub pc: u64,
}

/// Gives whether the guest carries on, with the registers as the handler left them.
pub type FaultHandler = fn(&mut Machine, &Fault, &mut Registers) -> Result<bool>;

/// With the stub that stands for the handler in backtraces.
#[derive(Clone, Default)]
struct Registered(Option<(FaultHandler, u64)>);

impl Machine {
    /// The first handler stays.
    pub fn on_fault(&mut self, handler: FaultHandler) -> Result<()> {
        if self.state::<Registered>().is_none() {
            let stub = self.add_function("<signal handler called>", |_: &mut Self| Ok(()))?;
            self.state_mut::<Registered>().0 = Some((handler, stub));
        }
        Ok(())
    }

    /// The CPU has stopped for `stop`.
    #[cold]
    pub(super) fn recover(&mut self, stop: Stop) -> Result<Next> {
        let (Stop::Fault(fault), Some(&Registered(Some((handler, stub))))) = (&stop, self.state())
        else {
            return Err(stop);
        };
        // A device would raise no signal for what the sanitizer finds.
        if fault.defect.is_some() {
            return Err(stop);
        }
        let host_function = std::mem::replace(&mut self.thread.host_function, stub);
        let saved = self.cpu.save()?;
        let mut registers = Registers {
            x: std::array::from_fn(|index| self.cpu.x(index)),
            sp: self.cpu.sp(),
            pc: self.cpu.pc(),
        };
        let stack_pointer = registers.sp;
        self.cpu.set_sp(stack_pointer.wrapping_sub(RED_ZONE));
        let outcome = handler(self, fault, &mut registers);
        self.cpu.set_sp(stack_pointer);
        match (outcome, self.unwind_handler) {
            (Ok(true), _) => self.thread.host_function = host_function,
            (Ok(false), _) => return Err(stop),
            (Err(Stop::Unwind(payload)), Some(unwind)) => return unwind(self, payload),
            (Err(other), _) => return Err(other),
        }
        self.cpu.restore(&saved)?;
        for (index, value) in registers.x.into_iter().enumerate() {
            self.cpu.set_x(index, value);
        }
        self.cpu.set_sp(registers.sp);
        Ok(Next::Jump(self.keeping_x16(registers.pc)))
    }

    /// Makes the CPU stop and start again, since a jump through a stub would change x16.
    pub fn keeping_x16(&mut self, target: u64) -> u64 {
        self.mem.pages.tlb_is_stale = true;
        target
    }
}
