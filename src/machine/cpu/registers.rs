//! Reads and writes the CPU's registers.

use std::ffi::c_int;

use unicorn_engine::RegisterARM64;

use super::Cpu;
use crate::machine::{Result, Stop};

pub const FP: usize = 29;
pub const LR: usize = 30;
const SP: usize = 31;

impl Cpu {
    pub(super) fn get<T: Default>(&self, register: c_int) -> T {
        let mut value = T::default();
        // SAFETY: each caller pairs a register with a `T` at least as wide.
        unsafe { unicorn_engine::uc_reg_read(self.engine, register, (&raw mut value).cast()) };
        value
    }

    pub(super) fn set<T>(&mut self, register: c_int, value: T) {
        // SAFETY: each caller pairs a register with a `T` at least as wide.
        unsafe { unicorn_engine::uc_reg_write(self.engine, register, (&raw const value).cast()) };
    }

    #[inline(always)]
    fn general(&self, index: usize) -> u64 {
        match &self.internals {
            // SAFETY: the registers live as long as the engine. Translated code stores them there
            // before it calls a hook, which is where `uc_reg_read` finds them too.
            Some(internals) => unsafe { (*internals.general_registers.as_ptr())[index] },
            None => self.general_by_api(index),
        }
    }

    #[inline(always)]
    fn set_general(&mut self, index: usize, value: u64) {
        match &self.internals {
            // SAFETY: as in `general`.
            Some(internals) => unsafe { (*internals.general_registers.as_ptr())[index] = value },
            None => self.set_general_by_api(index, value),
        }
    }

    #[cold]
    fn general_by_api(&self, index: usize) -> u64 {
        self.get(general_register(index))
    }

    #[cold]
    fn set_general_by_api(&mut self, index: usize, value: u64) {
        self.set(general_register(index), value);
    }

    /// x0 to x30.
    #[inline(always)]
    pub fn x(&self, index: usize) -> u64 {
        self.general(index.min(LR))
    }

    #[inline(always)]
    pub fn set_x(&mut self, index: usize, value: u64) {
        self.set_general(index.min(LR), value);
    }

    #[inline(always)]
    pub fn sp(&self) -> u64 {
        self.general(SP)
    }

    #[inline(always)]
    pub fn set_sp(&mut self, value: u64) {
        self.set_general(SP, value);
    }

    /// q0 to q31.
    pub fn q(&self, index: usize) -> u128 {
        self.get(RegisterARM64::Q0 as c_int + (index % 32) as c_int)
    }

    pub fn set_q(&mut self, index: usize, value: u128) {
        self.set(RegisterARM64::Q0 as c_int + (index % 32) as c_int, value);
    }

    pub(in crate::machine) fn pc(&self) -> u64 {
        self.get(RegisterARM64::PC as c_int)
    }

    /// The address of the latest exclusive load, and what it read.
    pub(in crate::machine) fn swap_exclusive_monitor(&mut self, new: [u64; 2]) -> Result<[u64; 2]> {
        match &self.internals {
            // SAFETY: as in `general`.
            Some(internals) => Ok(unsafe { internals.exclusive_monitor.replace(new) }),
            None => Err(Stop::unimplemented(
                "an unaligned exclusive access with this Unicorn",
            )),
        }
    }

    pub(in crate::machine) fn set_thread_pointer(&mut self, address: u64) {
        self.set(RegisterARM64::TPIDRRO_EL0 as c_int, address);
    }
}

fn general_register(index: usize) -> c_int {
    match index {
        0..FP => RegisterARM64::X0 as c_int + index as c_int,
        FP => RegisterARM64::X29 as c_int,
        LR => RegisterARM64::X30 as c_int,
        _ => RegisterARM64::SP as c_int,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::pages::Pages;

    #[test]
    fn the_registers_inside_unicorn_are_those_of_its_api() {
        let mut pages = Pages::new().unwrap();
        let mut cpu = Cpu::new(&mut pages).unwrap();
        assert!(
            cpu.internals.is_some(),
            "check internals.rs against this Unicorn"
        );
        for (index, value) in (0..=SP).zip(0x1234_5678_9abc_0000u64..) {
            cpu.set_general(index, value);
            assert_eq!(cpu.general_by_api(index), value);
            cpu.set_general_by_api(index, !value);
            assert_eq!(cpu.general(index), !value);
        }
    }
}
