//! The stack of a coroutine.

use std::cell::Cell;
use std::mem::ManuallyDrop;
use std::ops::Range;

use corosensei::stack::{Stack, StackPointer};

/// A multiple of every host's page size.
const GUARD_SIZE: usize = 64 << 10;

/// Without the flag, Linux takes all of a stack for data, however little of it is used.
#[cfg(target_os = "linux")]
const IS_STACK: libc::c_int = libc::MAP_GROWSDOWN | libc::MAP_STACK | libc::MAP_NORESERVE;
#[cfg(not(target_os = "linux"))]
const IS_STACK: libc::c_int = 0;

/// So many stacks are kept for later threads, as mapping one and touching it costs more than a
/// short thread does. What they hold stays resident, so only those of an ordinary thread are.
const SPARES: usize = 4;
const LARGEST_SPARE: usize = (16 << 20) + GUARD_SIZE;

thread_local! {
    static SPARE: [Cell<Option<Mapping>>; SPARES] = const { [const { Cell::new(None) }; SPARES] };
}

pub struct HostStack(ManuallyDrop<Mapping>);

impl HostStack {
    /// `None` when the host has no room.
    pub fn new(size: usize) -> Option<Self> {
        let len = size.next_multiple_of(GUARD_SIZE) + GUARD_SIZE;
        let take = |place: &Cell<Option<Mapping>>| place.take().filter(|it| it.len() == len);
        let spare = SPARE.try_with(|places| places.iter().find_map(take));
        let mapping = spare.ok().flatten().or_else(|| Mapping::new(len))?;
        Some(Self(ManuallyDrop::new(mapping)))
    }

    pub fn usable(&self) -> Range<usize> {
        self.0.limit.get() + GUARD_SIZE..self.0.base.get()
    }
}

impl Drop for HostStack {
    fn drop(&mut self) {
        // SAFETY: it is not used again.
        let mapping = unsafe { ManuallyDrop::take(&mut self.0) };
        if mapping.len() <= LARGEST_SPARE {
            // Each moves up until a place is free, and the oldest may fall off the end.
            let push = |mapping, place: &Cell<Option<Mapping>>| place.replace(Some(mapping));
            let _ = SPARE.try_with(|places| places.iter().try_fold(mapping, push));
        }
    }
}

struct Mapping {
    limit: StackPointer,
    base: StackPointer,
}

impl Mapping {
    fn new(len: usize) -> Option<Self> {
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

    fn len(&self) -> usize {
        self.base.get() - self.limit.get()
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: this is the mapping that `new` made.
        unsafe { libc::munmap(self.limit.get() as _, self.len()) };
    }
}

// SAFETY: the mapping is whole pages, lives as long as this, and has a guard at its low end.
unsafe impl Stack for HostStack {
    fn base(&self) -> StackPointer {
        self.0.base
    }

    fn limit(&self) -> StackPointer {
        self.0.limit
    }
}
