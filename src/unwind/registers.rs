//! The registers of one frame.

use std::ops::RangeInclusive;

use bytemuck::{Pod, Zeroable};

use crate::machine::layout::strip_signature;
use crate::machine::{FP, LR, Machine, Result};

const CALLEE_SAVED: RangeInclusive<usize> = 19..=28;
const FIRST_SAVED_VECTOR: usize = 8;
const DWARF_SP: usize = 31;
const DWARF_D8: usize = 64 + FIRST_SAVED_VECTOR;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Registers {
    pub x: [u64; 31],
    pub sp: u64,
    /// Where the frame goes on: the return address of the call that it is making.
    pub pc: u64,
    /// d8 to d15.
    pub d: [u64; 8],
}

impl Registers {
    /// Those that the caller of the running host function expects back.
    pub fn of_caller(m: &Machine) -> Self {
        let mut registers = Self {
            sp: m.caller_stack_pointer(),
            pc: strip_signature(m.cpu.x(LR)),
            d: std::array::from_fn(|index| m.cpu.q(FIRST_SAVED_VECTOR + index) as u64),
            ..Self::zeroed()
        };
        for index in CALLEE_SAVED.chain([FP]) {
            registers.x[index] = m.cpu.x(index);
        }
        registers
    }

    /// The register with this DWARF number, if it survives calls or can be given to a landing pad.
    pub(super) fn numbered(&mut self, number: usize) -> Option<&mut u64> {
        match number {
            DWARF_SP => Some(&mut self.sp),
            DWARF_D8.. => self.d.get_mut(number - DWARF_D8),
            _ => self.x.get_mut(number),
        }
    }

    /// Leaves a frame whose frame pointer points at a frame record.
    pub(super) fn pop_frame_record(&mut self, m: &Machine) -> Result<()> {
        let record = self.x[FP];
        [self.x[FP], self.x[LR]] = m.mem.read(record)?;
        self.sp = record.wrapping_add(16);
        self.return_through(LR);
        Ok(())
    }

    /// The call overwrote what the caller had in that register.
    pub(super) fn return_through(&mut self, register: usize) {
        self.pc = strip_signature(std::mem::take(&mut self.x[register]));
    }

    pub(super) fn install_callee_saved(&self, m: &mut Machine) {
        CALLEE_SAVED.for_each(|index| m.cpu.set_x(index, self.x[index]));
        for (index, value) in (FIRST_SAVED_VECTOR..).zip(self.d) {
            m.cpu.set_q(index, value.into());
        }
    }

    /// Everything but the program counter. A landing pad takes its arguments in x0 and x1.
    pub(super) fn install(&self, m: &mut Machine) {
        self.install_callee_saved(m);
        for index in [0, 1, FP] {
            m.cpu.set_x(index, self.x[index]);
        }
        m.cpu.set_x(LR, self.pc);
        m.cpu.set_sp(self.sp);
        m.abandon_calls();
    }
}
