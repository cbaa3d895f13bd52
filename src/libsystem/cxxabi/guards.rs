//! The guards that let one thread initialize a function's static variable.

use bytemuck::{Pod, Zeroable};

use super::fatal;
use crate::dyld::Exports;
use crate::machine::{Machine, Ptr, Result, ThreadId, Wait};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Guard {
    /// Compiled code tests this before it calls.
    is_done: u8,
    is_running: u8,
    padding: u16,
    thread: u32,
}

pub fn exports(e: &mut Exports) {
    e.function("__cxa_guard_acquire", acquire);
    e.function("__cxa_guard_release", |m: &mut Machine, guard| {
        finish(m, guard, true)
    });
    e.function("__cxa_guard_abort", |m: &mut Machine, guard| {
        finish(m, guard, false)
    });
}

/// Gives whether the caller is to run the initializer.
fn acquire(m: &mut Machine, guard: Ptr<Guard>) -> Result<bool> {
    let thread = m.thread_id().0;
    loop {
        let state = guard.read(m)?;
        if state.is_done != 0 {
            return Ok(false);
        }
        if state.is_running == 0 {
            return guard
                .write(
                    m,
                    Guard {
                        is_running: 1,
                        thread,
                        ..state
                    },
                )
                .map(|()| true);
        }
        if state.thread == thread {
            return Err(fatal(
                m,
                "__cxa_guard_acquire detected recursive initialization",
            ));
        }
        m.wait(Wait {
            key: guard.0,
            what: "the initializer of a static variable".to_owned(),
            holder: Some(ThreadId(state.thread)),
            deadline: None,
        })?;
    }
}

fn finish(m: &mut Machine, guard: Ptr<Guard>, is_done: bool) -> Result<()> {
    m.wake_all(guard.0);
    guard.write(
        m,
        Guard {
            is_done: is_done.into(),
            ..Guard::zeroed()
        },
    )
}
