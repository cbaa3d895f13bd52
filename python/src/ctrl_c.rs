//! Python only notes a SIGINT, for its main thread to act on later. While that thread runs a guest,
//! a handler in front of Python's ends the call.

use std::cell::Cell;
use std::ffi::c_int;
use std::sync::atomic::Ordering::{Release, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::{Duration, Instant};

use pyo3::prelude::*;

static MAIN_THREAD: AtomicUsize = AtomicUsize::new(0);
static MAIN_RUNS_A_GUEST: AtomicBool = AtomicBool::new(false);
static NEXT_HANDLER: AtomicUsize = AtomicUsize::new(0);

pub fn note_main_thread(py: Python<'_>) -> PyResult<()> {
    let thread = py.import("threading")?.call_method0("main_thread")?;
    MAIN_THREAD.store(thread.getattr("ident")?.extract()?, SeqCst);
    Ok(())
}

fn is_main_thread() -> bool {
    // SAFETY: it takes nothing, and cannot fail.
    (unsafe { libc::pthread_self() }) as usize == MAIN_THREAD.load(SeqCst)
}

extern "C" fn on_signal(signal: c_int) {
    if MAIN_RUNS_A_GUEST.load(SeqCst) {
        if !is_main_thread() {
            // SAFETY: that thread is alive, as it is in a call.
            unsafe { libc::pthread_kill(MAIN_THREAD.load(SeqCst) as _, signal) };
            return;
        }
        objemu::interrupt();
    }
    // SAFETY: `watch` has stored a handler that takes only the signal's number.
    let next: extern "C" fn(c_int) = unsafe { std::mem::transmute(NEXT_HANDLER.load(SeqCst)) };
    next(signal);
}

/// Whether very many calls have just been made. Only the main thread asks.
fn is_in_a_burst() -> bool {
    const LENGTH: Duration = Duration::from_millis(2);
    const CALLS: u32 = 16;
    thread_local! {
        static BURST: Cell<(Instant, u32)> = Cell::new((Instant::now(), 0));
    }
    let ((began, calls), now) = (BURST.get(), Instant::now());
    let burst = if now - began < LENGTH {
        (began, calls + 1)
    } else {
        (now, 0)
    };
    BURST.set(burst);
    burst.1 > CALLS
}

/// `signal.signal` may have replaced the handler at any time, so this precedes each call. The system
/// call would take a fifth of a short one, so a tight loop looks only now and then.
pub fn watch() {
    if !is_main_thread() || is_in_a_burst() {
        return;
    }
    let ours = on_signal as *const () as usize;
    // SAFETY: zeros are a valid action, and only its handler is changed, for one of the same type.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGINT, std::ptr::null(), &mut action);
        let is_plain = action.sa_flags & libc::SA_SIGINFO == 0;
        if is_plain && ![libc::SIG_DFL, libc::SIG_IGN, ours].contains(&action.sa_sigaction) {
            NEXT_HANDLER.store(action.sa_sigaction, SeqCst);
            action.sa_sigaction = ours;
            libc::sigaction(libc::SIGINT, &action, std::ptr::null_mut());
        }
    }
}

/// While it lives, this thread runs a guest and no Python.
pub struct Running(bool);

impl Running {
    pub fn begin() -> Self {
        let is_main = is_main_thread();
        if is_main {
            MAIN_RUNS_A_GUEST.store(true, Release);
        }
        Self(is_main)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if self.0 {
            MAIN_RUNS_A_GUEST.store(false, Release);
        }
    }
}
