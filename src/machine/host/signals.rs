//! Stops guests on a signal, and host functions that run on past a timeout. Nothing here is set up
//! unless the command line asks, as a library does not own its process's signals.
//!
//! Once a guest may have to stop, a timer ticks on the process's CPU time. So each tick lands on a
//! thread that is busy, and a thread that was only kept waiting is not taken to be stuck.

use std::ffi::c_int;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64};
use std::time::Duration;

use super::watch::{self, WATCH};

const TICK: Duration = Duration::from_millis(10);
/// A host function that takes no look at the limits for this many ticks is abandoned.
const GRACE_TICKS: u32 = 10;
/// `timeout` signals its child and then its group, and that is one request.
const ECHO: Duration = Duration::from_millis(200);

static OWNS_PROCESS: AtomicBool = AtomicBool::new(false);
static IS_TICKING: AtomicBool = AtomicBool::new(false);
static SIGNAL: AtomicU8 = AtomicU8::new(0);
static SIGNALLED_AT: AtomicU64 = AtomicU64::new(0);

// The libc crate lacks it on Linux.
unsafe extern "C" {
    fn setitimer(which: c_int, new: *const libc::itimerval, old: *mut libc::itimerval) -> c_int;
}

/// Lets a host function be abandoned when it overruns a timeout, or the host refuses it memory.
pub fn own_process() {
    // A handler that abandons a function never returns, and so must not leave its signal blocked.
    set_action(libc::SIGPROF, on_tick as *const () as _, libc::SA_NODEFER);
    OWNS_PROCESS.store(true, Relaxed);
}

pub(in crate::machine) fn owns_process() -> bool {
    OWNS_PROCESS.load(Relaxed)
}

/// From now on SIGINT, SIGTERM and SIGHUP stop every guest, and a second one ends the process.
pub fn stop_guests_on_signals() {
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        let previous = set_action(signal, on_signal as *const () as _, 0);
        // As under `nohup`.
        if signal == libc::SIGHUP && previous == libc::SIG_IGN {
            set_action(signal, previous, 0);
        }
    }
}

/// From now on SIGINT ends only the call into the guest, as it should at a prompt.
pub fn end_calls_on_ctrl_c() {
    extern "C" fn on_ctrl_c(_: c_int) {
        watch::interrupt();
    }
    set_action(libc::SIGINT, on_ctrl_c as *const () as _, 0);
}

/// The signal that has asked the process to stop.
pub fn received() -> Option<u8> {
    Some(SIGNAL.load(Relaxed)).filter(|&signal| signal != 0)
}

/// Ends the process by the signal, if one came. Only then does a shell leave the script that it is in.
pub fn pass_on() {
    if let Some(signal) = received() {
        die_of(signal.into());
    }
}

pub(in crate::machine) fn start_ticking() {
    if owns_process() && !IS_TICKING.load(Relaxed) && !IS_TICKING.swap(true, Relaxed) {
        let tick = libc::timeval {
            tv_sec: 0,
            tv_usec: TICK.as_micros() as _,
        };
        let timer = libc::itimerval {
            it_interval: tick,
            it_value: tick,
        };
        // SAFETY: it only reads `timer`.
        unsafe { setitimer(libc::ITIMER_PROF, &timer, std::ptr::null_mut()) };
    }
}

/// Gives the handler that there was.
fn set_action(signal: c_int, handler: libc::sighandler_t, flags: c_int) -> libc::sighandler_t {
    // SAFETY: zeros are an action with an empty mask, and each handler takes the signal's number.
    unsafe {
        let [mut action, mut previous]: [libc::sigaction; 2] = std::mem::zeroed();
        action.sa_sigaction = handler;
        action.sa_flags = flags | libc::SA_RESTART;
        libc::sigaction(signal, &action, &mut previous);
        previous.sa_sigaction
    }
}

fn die_of(signal: c_int) {
    set_action(signal, libc::SIG_DFL, 0);
    // SAFETY: it takes no pointer.
    unsafe { libc::raise(signal) };
}

fn milliseconds_now() -> u64 {
    let mut now = libc::timespec {
        tv_sec: 0,
        tv_nsec: 0,
    };
    // SAFETY: it writes only to `now`.
    unsafe { libc::clock_gettime(libc::CLOCK_MONOTONIC, &mut now) };
    now.tv_sec as u64 * 1000 + now.tv_nsec as u64 / 1_000_000
}

extern "C" fn on_signal(signal: c_int) {
    let now = milliseconds_now();
    match SIGNALLED_AT.compare_exchange(0, now, Relaxed, Relaxed) {
        Ok(_) => {
            SIGNAL.store(signal as u8, Relaxed);
            start_ticking();
        }
        Err(first) if now.saturating_sub(first) < ECHO.as_millis() as u64 => {}
        Err(_) => die_of(signal),
    }
}

extern "C" fn on_tick(_: c_int) {
    // SAFETY: this thread is running the machine, and the handler changes nothing of it.
    let Some(machine) = (unsafe { WATCH.with(|watch| watch.machine.get()).as_ref() }) else {
        return;
    };
    if received().is_some() {
        // With no limit to count toward, a loop in the guest passes through no hook.
        machine.cpu.interrupt();
    } else if !machine.deadline().has_passed() {
        return;
    }
    watch::ask_for_look();
    let overdue = WATCH.with(|watch| watch.overdue_ticks.replace(watch.overdue_ticks.get() + 1));
    if overdue >= GRACE_TICKS {
        watch::abandon_host_function(|m| m.deadline().check().err());
    }
}
