//! Foundation, one file for each class.

mod autorelease_pool;
mod buffer;
mod cluster;
pub mod data;
mod forwarding;
pub mod log;
pub mod range;
mod runtime_names;
pub mod string;

use crate::dyld::Exports;
use crate::machine::{Machine, Result, Role, Stop};

pub fn exports(e: &mut Exports) {
    e.library(
        "/System/Library/Frameworks/Foundation.framework/Versions/C/Foundation",
        Role::Internal,
    );
    autorelease_pool::exports(e);
    data::exports(e);
    log::exports(e);
    range::exports(e);
    runtime_names::exports(e);
    string::exports(e);
    forwarding::exports(e);
}

/// Foundation's initializer, which runs after libobjc's and before any of the user's.
pub fn start(m: &mut Machine) -> Result<()> {
    forwarding::install(m)
}

/// Raises an `NSException`; return the result as the error of a host function.
pub fn raise(_: &mut Machine, name: &str, reason: impl std::fmt::Display) -> Stop {
    Stop::abort(format!("uncaught exception {name}: {reason}"))
}
