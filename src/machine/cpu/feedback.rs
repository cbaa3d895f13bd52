//! The hook that shows a fuzzer the operands of the guest's comparisons.

use std::ffi::{c_int, c_void};

use unicorn_engine::{HookType, uc_engine};

use super::{Cpu, Link, failed};
use crate::machine::Result;

/// `UC_TCG_OP_SUB`. Unicorn's arm64 reports it only with no flags.
const SUBTRACTION: c_int = 0;
const NO_FLAGS: c_int = 0;
/// Nor does it give an address, so a range of addresses would match nothing.
const EVERYWHERE: (u64, u64) = (1, 0);

impl Cpu {
    /// Code translated earlier must be forgotten.
    pub(in crate::machine) fn hook_subtractions(&mut self) -> Result<()> {
        let link = std::rc::Rc::as_ptr(&self.link).cast_mut().cast();
        let mut id = 0;
        // SAFETY: this kind of hook takes two more `int`s, and a callback with this signature;
        // `link` outlives the engine.
        unsafe {
            unicorn_engine::uc_hook_add(
                self.engine,
                &mut id,
                HookType::TCG_OPCODE.0 as c_int,
                on_subtraction as *mut c_void,
                link,
                EVERYWHERE.0,
                EVERYWHERE.1,
                SUBTRACTION,
                NO_FLAGS,
            )
        }
        .and(Ok(()))
        .map_err(failed)
    }
}

extern "C" fn on_subtraction(
    engine: *mut uc_engine,
    _address: u64,
    left: u64,
    right: u64,
    bits: u32,
    link: &Link,
) {
    let mask = u64::MAX >> (64 - bits);
    link.continue_if(engine, |machine| {
        machine.on_subtraction(left & mask, right & mask);
        true
    });
}
