//! The stack of a coroutine.

use std::ops::Range;

use corosensei::stack::{Stack, StackPointer};

/// A multiple of every host's page size.
const GUARD_SIZE: usize = 64 << 10;

/// Without the flag, Linux takes all of a stack for data, however little of it is used.
#[cfg(target_os = "linux")]
const IS_STACK: libc::c_int = libc::MAP_GROWSDOWN | libc::MAP_STACK | libc::MAP_NORESERVE;
#[cfg(not(target_os = "linux"))]
const IS_STACK: libc::c_int = 0;

pub struct HostStack {
    limit: StackPointer,
    base: StackPointer,
}

impl HostStack {
    /// `None` when the host has no room.
    pub fn new(size: usize) -> Option<Self> {
        let len = size.next_multiple_of(GUARD_SIZE) + GUARD_SIZE;
        let access = libc::PROT_READ | libc::PROT_WRITE;
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | IS_STACK;
        // SAFETY: it makes a new mapping.
        let start = unsafe { libc::mmap(std::ptr::null_mut(), len, access, flags, -1, 0) };
        let limit = StackPointer::new(start as usize).filter(|_| start != libc::MAP_FAILED)?;
        let stack = Self {
            limit,
            base: limit.saturating_add(len),
        };
        // SAFETY: the guard is a part of that mapping.
        (unsafe { libc::mprotect(start, GUARD_SIZE, libc::PROT_NONE) } == 0).then_some(stack)
    }

    pub fn usable(&self) -> Range<usize> {
        self.limit.get() + GUARD_SIZE..self.base.get()
    }
}

impl Drop for HostStack {
    fn drop(&mut self) {
        // SAFETY: this is the mapping that `new` made.
        unsafe { libc::munmap(self.limit.get() as _, self.base.get() - self.limit.get()) };
    }
}

// SAFETY: the mapping is whole pages, lives as long as this, and has a guard at its low end.
unsafe impl Stack for HostStack {
    fn base(&self) -> StackPointer {
        self.base
    }

    fn limit(&self) -> StackPointer {
        self.limit
    }
}
