//! libSystem, one file for each header.

mod stdio;
mod stdlib;

use crate::dyld::Exports;
use crate::machine::{Machine, Result, Role, Stop};

pub use stdlib::exit;

pub fn exports(e: &mut Exports) {
    e.library("/usr/lib/libSystem.B.dylib", Role::Ordinary);
    // Lazy pointers are bound at load, so nothing sound comes this way.
    e.function("dyld_stub_binder", |_: &mut Machine| -> Result<()> {
        Err(Stop::abort("a lazy pointer was called that no fixup binds"))
    });
    stdio::exports(e);
    stdlib::exports(e);
}

/// libSystem's initializer, which runs before any other.
pub fn start(_: &mut Machine) -> Result<()> {
    Ok(())
}
