//! libSystem, one file for each header.

pub mod block;
mod clock;
mod descriptors;
mod dlfcn;
mod environment;
pub mod errno;
mod exit;
pub mod format;
mod fortify;
mod mach_o;
mod malloc;
mod os_atomic;
mod os_lock;
mod printf;
pub mod pthread;
mod semaphore;
mod sleep;
mod statics;
mod stdio;
mod strerror;
mod string;
mod string_search;
mod waiting;

use crate::dyld::Exports;
use crate::machine::{Machine, Result, Role, Stop};

pub use clock::{EPOCH, uptime, wall_clock};
pub use environment::{environment, getenv, program_name};
pub use errno::set_errno;
pub use exit::{at_exit_first, exit, finalize_image};
pub use strerror::error_text;

/// The guest's process identifier.
pub const PID: i32 = 4242;

pub fn exports(e: &mut Exports) {
    e.library("/usr/lib/libSystem.B.dylib", Role::Ordinary);
    // Lazy pointers are bound at load, so nothing sound comes this way.
    e.function("dyld_stub_binder", |_: &mut Machine| -> Result<()> {
        Err(Stop::abort("a lazy pointer was called that no fixup binds"))
    });
    block::exports(e);
    dlfcn::exports(e);
    environment::exports(e);
    errno::exports(e);
    exit::exports(e);
    fortify::exports(e);
    mach_o::exports(e);
    malloc::exports(e);
    os_atomic::exports(e);
    os_lock::exports(e);
    printf::exports(e);
    pthread::exports(e);
    semaphore::exports(e);
    sleep::exports(e);
    crate::dyld::thread_local_exports(e);
    stdio::exports(e);
    strerror::exports(e);
    string::exports(e);
    string_search::exports(e);
}

/// libSystem's initializer, which runs before any other.
pub fn start(m: &mut Machine) -> Result<()> {
    pthread::start(m)?;
    environment::start(m)?;
    Ok(())
}
