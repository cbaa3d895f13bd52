//! What the allocator and the signal handlers know of the guest that their thread is running.
//!
//! They may cut in anywhere, so mostly they only ask for a look at the limits, which the next host
//! call takes.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering, compiler_fence};

use crate::machine::{Machine, Stop};

/// The room of a thread that runs no guest.
const UNLIMITED: isize = isize::MAX / 2;

pub(super) struct Watch {
    pub machine: Cell<*mut Machine>,
    wants_look: AtomicBool,
    is_interrupted: AtomicBool,
    /// Ticks since the guest should have stopped, with no look at the limits.
    pub overdue_ticks: Cell<u32>,
    /// How many more bytes the thread may allocate.
    pub room: Cell<isize>,
    /// The host has refused an allocation.
    pub was_refused: Cell<bool>,
    shields: Cell<u32>,
}

thread_local! {
    pub(super) static WATCH: Watch = const {
        Watch {
            machine: Cell::new(std::ptr::null_mut()),
            wants_look: AtomicBool::new(false),
            is_interrupted: AtomicBool::new(false),
            overdue_ticks: Cell::new(0),
            room: Cell::new(UNLIMITED),
            was_refused: Cell::new(false),
            shields: Cell::new(0),
        }
    };
}

#[inline(always)]
pub fn wants_look() -> bool {
    WATCH.with(|watch| watch.wants_look.load(Ordering::Relaxed))
}

#[inline]
pub fn ask_for_look() {
    WATCH.with(|watch| watch.wants_look.store(true, Ordering::Relaxed));
}

/// Null while this thread runs no guest.
#[inline(always)]
pub fn running_machine() -> *const Machine {
    WATCH.with(|watch| watch.machine.get())
}

pub fn note_look() {
    WATCH.with(|watch| {
        watch.wants_look.store(false, Ordering::Relaxed);
        watch.overdue_ticks.set(0);
    });
}

/// Ends the call that this thread is making into a guest, if it is making one, with
/// [`FaultKind::Interrupted`](crate::FaultKind::Interrupted). It is for a signal handler to call.
pub fn interrupt() {
    WATCH.with(|watch| {
        // SAFETY: this thread is running the machine, and nothing of it is changed.
        if let Some(machine) = unsafe { watch.machine.get().as_ref() } {
            watch.is_interrupted.store(true, Ordering::Relaxed);
            watch.wants_look.store(true, Ordering::Relaxed);
            machine.cpu.interrupt();
        }
    });
}

pub fn is_interrupted() -> bool {
    WATCH.with(|watch| watch.is_interrupted.load(Ordering::Relaxed))
}

pub fn is_out_of_room() -> bool {
    WATCH.with(|watch| watch.room.get() < 0)
}

pub fn take_refusal() -> bool {
    WATCH.with(|watch| watch.was_refused.take())
}

/// Does not charge the guest for what `body` keeps, which has a limit of its own.
#[inline]
pub fn uncharged<T>(body: impl FnOnce() -> T) -> T {
    let room = WATCH.with(|watch| watch.room.get());
    let result = body();
    WATCH.with(|watch| watch.room.set(watch.room.get().max(room)));
    result
}

/// While it lives, the host function is not abandoned: it holds a lock, or is changing what is
/// needed to end the run.
pub struct Shield(());

impl Shield {
    #[inline(always)]
    pub fn raise() -> Self {
        WATCH.with(|watch| watch.shields.set(watch.shields.get() + 1));
        compiler_fence(Ordering::SeqCst);
        Self(())
    }
}

impl Drop for Shield {
    #[inline(always)]
    fn drop(&mut self) {
        compiler_fence(Ordering::SeqCst);
        WATCH.with(|watch| watch.shields.set(watch.shields.get() - 1));
    }
}

/// Lasts while a thread runs a guest. These nest when a hook uses another emulator.
pub struct Watching {
    outer_machine: *mut Machine,
    outer_room: isize,
}

impl Watching {
    #[inline]
    pub fn begin(machine: &mut Machine, room: u64) -> Self {
        WATCH.with(|watch| {
            watch.overdue_ticks.set(0);
            Self {
                outer_room: watch.room.replace(room.min(UNLIMITED as u64) as isize),
                outer_machine: watch.machine.replace(machine),
            }
        })
    }
}

impl Drop for Watching {
    #[inline]
    fn drop(&mut self) {
        WATCH.with(|watch| {
            watch.machine.set(self.outer_machine);
            watch.room.set(self.outer_room);
            watch.is_interrupted.store(false, Ordering::Relaxed);
        });
    }
}

/// Ends the run from the middle of a host function, never to return to it. Does nothing where that
/// cannot be done.
#[cold]
pub(super) fn abandon_host_function(why: impl FnOnce(&mut Machine) -> Option<Stop>) {
    let (machine, shields) = WATCH.with(|watch| (watch.machine.get(), watch.shields.get()));
    if machine.is_null() || shields > 0 || !super::signals::owns_process() {
        return;
    }
    let shield = Shield::raise();
    // SAFETY: the machine is boxed and is being run by this thread. Code on its coroutine that has
    // borrowed it is either never resumed, or resumed with the machine as it left it.
    let machine = unsafe { &mut *machine };
    if machine.is_in_host_function()
        && let Some(stop) = why(machine)
    {
        machine.abandon_host_function(stop, shield);
    }
}
