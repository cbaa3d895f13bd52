//! The hooks behind `--trace=args`, `--trace=asm` and `follow.rs`. Add them before any code has run, since code
//! that is already translated knows nothing of a new hook.

use std::ffi::{c_int, c_void};
use std::ops::Range;

use unicorn_engine::{HookType, RegisterARM64, uc_engine};

use super::{Cpu, Link, failed};
use crate::machine::{Machine, Result};

/// Is given the address of an instruction that is about to run, and may give another at which to go
/// on instead. It runs inside a hook, so it may neither call the guest nor panic.
pub type InstructionHandler = fn(&mut Machine, u64) -> Option<u64>;

#[derive(Clone, Copy, Default)]
struct Registered(Option<InstructionHandler>);

impl Cpu {
    /// Lets [`Machine::await_return`] work.
    pub fn hook_returns(&mut self) -> Result<()> {
        self.hook(HookType::BLOCK, on_block as *mut c_void, None)
            .map_err(failed)
    }

    pub(in crate::machine) fn hook_followed_blocks(&mut self) -> Result<()> {
        self.hook(HookType::BLOCK, on_followed_block as *mut c_void, None)
            .map_err(failed)
    }

    pub(in crate::machine) fn hook_followed_instructions(
        &mut self,
        code: Range<u64>,
    ) -> Result<()> {
        self.set_prompt_stops(true);
        self.hook(
            HookType::CODE,
            on_followed_instruction as *mut c_void,
            Some(code),
        )
        .map_err(failed)
    }
}

impl Machine {
    /// Shows each instruction in `code` to `handler`. There is one such handler.
    pub fn hook_instructions(
        &mut self,
        code: Range<u64>,
        handler: InstructionHandler,
    ) -> Result<()> {
        *self.state_mut() = Registered(Some(handler));
        self.cpu.set_prompt_stops(true);
        self.cpu
            .hook(HookType::CODE, on_instruction as *mut c_void, Some(code))
            .map_err(failed)
    }
}

extern "C" fn on_block(engine: *mut uc_engine, address: u64, _size: u32, link: &Link) {
    link.continue_if(engine, |machine| {
        machine.notice_returns(address);
        true
    });
}

extern "C" fn on_instruction(engine: *mut uc_engine, address: u64, _size: u32, link: &Link) {
    link.continue_if(engine, |machine| {
        if let Some(&Registered(Some(handler))) = machine.state()
            && let Some(target) = handler(machine, address)
        {
            machine.cpu.set(RegisterARM64::PC as c_int, target);
        }
        true
    });
}

extern "C" fn on_followed_block(engine: *mut uc_engine, address: u64, size: u32, link: &Link) {
    link.continue_if(engine, |machine| machine.on_followed_block(address, size));
}

extern "C" fn on_followed_instruction(
    engine: *mut uc_engine,
    address: u64,
    size: u32,
    link: &Link,
) {
    link.continue_if(engine, |machine| {
        machine.on_followed_instruction(address, size)
    });
}
