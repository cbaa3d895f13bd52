//! Counts what each thread allocates, so that one limit covers all that is kept for a guest.

use std::alloc::{GlobalAlloc, Layout, System};

use super::memory;
use super::watch::{self, Shield, WATCH};

/// How far one host function may go past the limit, with the buffers that it works in.
const MAX_EXCESS: isize = 3 << 30;

/// The global allocator, through which objemu bounds the host memory that a guest makes it use.
///
/// The default feature `allocator` installs it. A program that has an allocator of its own turns
/// that feature off, and wraps its own in this.
pub struct Allocator<A = System>(pub A);

#[cfg(feature = "allocator")]
#[global_allocator]
static GLOBAL: Allocator = Allocator(System);

#[inline(always)]
fn charge(bytes: isize) -> isize {
    WATCH.with(|watch| {
        let room = watch.room.get().wrapping_sub(bytes);
        watch.room.set(room);
        room
    })
}

#[inline(always)]
fn allocate(growth: isize, attempt: impl Fn() -> *mut u8) -> *mut u8 {
    let room = charge(growth);
    if room < 0 {
        pass_limit(room);
    }
    let shield = Shield::raise();
    let block = attempt();
    drop(shield);
    match block.is_null() {
        true => try_again(growth, &attempt),
        false => block,
    }
}

#[cold]
fn pass_limit(room: isize) {
    watch::ask_for_look();
    if room < -MAX_EXCESS {
        watch::abandon_host_function(|m| Some(m.out_of_host_allowance()));
    }
}

/// The reserve lets a small allocation succeed, and the run end at its next host call.
#[cold]
fn try_again(growth: isize, attempt: &dyn Fn() -> *mut u8) -> *mut u8 {
    if super::signals::owns_process() {
        let shield = Shield::raise();
        memory::release_reserve();
        let block = attempt();
        drop(shield);
        if !block.is_null() {
            WATCH.with(|watch| watch.was_refused.set(true));
            watch::ask_for_look();
            return block;
        }
        watch::abandon_host_function(|_| Some(memory::refusal()));
        memory::exit_refused();
    }
    charge(-growth);
    std::ptr::null_mut()
}

// SAFETY: each call goes to `A` unchanged, and is repeated only if it failed.
unsafe impl<A: GlobalAlloc> GlobalAlloc for Allocator<A> {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are passed on.
        allocate(layout.size() as isize, || unsafe { self.0.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: likewise.
        let attempt = || unsafe { self.0.alloc_zeroed(layout) };
        allocate(layout.size() as isize, attempt)
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: likewise.
        let attempt = || unsafe { self.0.realloc(block, layout, size) };
        allocate(size as isize - layout.size() as isize, attempt)
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        charge(-(layout.size() as isize));
        let _shield = Shield::raise();
        // SAFETY: likewise.
        unsafe { self.0.dealloc(block, layout) }
    }
}
