//! Hooks that show the guest's heap accesses to the sanitizer.
//!
//! A memory hook would slow every access, those to the stack too. So the TLB sends the checked
//! heap's pages, and only those, to a device whose callbacks do the load or store. Most accesses
//! take the shorter way of `slow_path.rs`.

mod constants;
mod slow_path;

use std::ffi::{c_uint, c_void};

use unicorn_engine::uc_engine;

use super::{Cpu, Link, Trap, failed};
use crate::machine::layout::CHECKED_HEAP;
use crate::machine::{Machine, Result};

/// How far above the checked heap its device lies, clear of all other physical addresses.
pub(super) const DEVICE_OFFSET: u64 = 1 << 36;

impl Cpu {
    pub(in crate::machine) fn watch_checked_heap(&mut self) -> Result<()> {
        if !self.take_over_slow_path() {
            self.set_prompt_stops(true);
        }
        let link = std::rc::Rc::as_ptr(&self.link).cast_mut().cast();
        // SAFETY: the callbacks take their data for a `Link`, which outlives the engine.
        unsafe {
            unicorn_engine::uc_mmio_map(
                self.engine,
                CHECKED_HEAP.start + DEVICE_OFFSET,
                CHECKED_HEAP.end - CHECKED_HEAP.start,
                Some(on_load),
                link,
                Some(on_store),
                link,
            )
        }
        .and(Ok(()))
        .map_err(failed)
    }
}

/// With prompt stops, the CPU stops on this very instruction; otherwise at the end of its block.
#[inline]
fn trap_unless(engine: *mut uc_engine, link: *mut c_void, body: impl FnOnce(&mut Machine) -> bool) {
    // SAFETY: this is the pointer that `watch_checked_heap` gave to Unicorn.
    let link = unsafe { &*link.cast::<Link>() };
    link.continue_if(engine, |machine| {
        let may_continue = body(machine);
        if !may_continue {
            link.trap.set(Some(Trap::Poison));
        }
        may_continue
    });
}

extern "C" fn on_load(engine: *mut uc_engine, offset: u64, size: c_uint, link: *mut c_void) -> u64 {
    let mut loaded = 0;
    trap_unless(engine, link, |machine| {
        let (value, is_allowed) = machine.on_checked_load(CHECKED_HEAP.start + offset, size.into());
        loaded = value;
        is_allowed
    });
    loaded
}

extern "C" fn on_store(
    engine: *mut uc_engine,
    offset: u64,
    size: c_uint,
    value: u64,
    link: *mut c_void,
) {
    trap_unless(engine, link, |machine| {
        let is_allowed = machine.on_checked_store(CHECKED_HEAP.start + offset, size.into(), value);
        if !is_allowed {
            // SAFETY: this is the device's callback, and no frame of it has anything to drop.
            unsafe { slow_path::stop_in_device(&machine.cpu) };
        }
        is_allowed
    });
}
