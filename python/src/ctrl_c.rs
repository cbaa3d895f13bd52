//! Python only notes a SIGINT, for its main thread to act on later. While that thread runs a guest,
//! a handler in front of Python's ends the call.

use std::ffi::c_int;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};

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

/// `signal.signal` may have replaced the handler at any time, so this precedes each call.
pub fn watch() {
    if !is_main_thread() {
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
            MAIN_RUNS_A_GUEST.store(true, SeqCst);
        }
        Self(is_main)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if self.0 {
            MAIN_RUNS_A_GUEST.store(false, SeqCst);
        }
    }
}
