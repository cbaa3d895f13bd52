//! Lets Unicorn's TLB grow to the guest's working set.
//!
//! It starts with room for 4 MB, and doubles only when it is flushed while mostly full. A guest that
//! changes no mapping would never flush it.

use std::cell::Cell;

use unicorn_engine::{ControlType, uc_engine};

/// Four times the entries that it starts with.
const FIRST_FLUSH: u64 = 1 << 10;

#[derive(Default)]
pub(super) struct TlbGrowth {
    /// Since the last flush that had another reason.
    misses: Cell<u64>,
    is_allowed: Cell<bool>,
}

impl TlbGrowth {
    pub fn allow(&self, is_allowed: bool) {
        self.is_allowed.set(is_allowed);
    }

    pub fn note_flush(&self) {
        self.misses.set(0);
    }

    /// For the hook that fills the TLB, after which Unicorn expects it to have moved. The flushes
    /// grow rarer as it grows larger, so they cost little where they do not help.
    pub fn note_miss(&self, engine: *mut uc_engine) {
        let misses = self.misses.get() + 1;
        self.misses.set(misses);
        if misses >= FIRST_FLUSH && misses.is_power_of_two() && self.is_allowed.get() {
            let control = ControlType(ControlType::TLB_FLUSH.0 | ControlType::IO_WRITE.0);
            // SAFETY: Unicorn passed this engine to the hook, and this control takes nothing.
            unsafe { unicorn_engine::uc_ctl(engine, control) };
        }
    }
}
