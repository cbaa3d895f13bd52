//! Lets a higher layer deal with a faulting instruction, as a signal handler does.

use bytemuck::{Pod, Zeroable};

use super::{Fault, Machine, Next, Result, Stop};

/// Leaf functions keep data this far below the stack pointer.
const RED_ZONE: u64 = 128;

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

#[derive(Clone, Default)]
struct Registered(Option<FaultHandler>);

impl Machine {
    pub fn on_fault(&mut self, handler: FaultHandler) {
        self.state_mut::<Registered>().0 = Some(handler);
    }

    /// The CPU has stopped for `stop`.
    #[cold]
    pub(super) fn recover(&mut self, stop: Stop) -> Result<Next> {
        let (Stop::Fault(fault), Some(&Registered(Some(handler)))) = (&stop, self.state()) else {
            return Err(stop);
        };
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
            (Ok(true), _) => {}
            (Ok(false), _) => return Err(stop),
            (Err(Stop::Unwind(payload)), Some(unwind)) => return unwind(self, payload),
            (Err(other), _) => return Err(other),
        }
        self.cpu.restore(&saved)?;
        for (index, value) in registers.x.into_iter().enumerate() {
            self.cpu.set_x(index, value);
        }
        self.cpu.set_sp(registers.sp);
        // Makes the CPU stop and start again, since a jump through a stub would change x16.
        self.mem.pages.tlb_is_stale = true;
        Ok(Next::Jump(registers.pc))
    }
}
