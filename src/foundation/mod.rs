//! Foundation, one file for each class.

pub mod array;
mod assertion_handler;
mod autorelease_pool;
mod buffer;
mod cluster;
pub mod collection;
pub mod data;
pub mod dictionary;
pub mod error;
mod forwarding;
pub mod log;
mod ns_exception;
pub mod null;
pub mod number;
pub mod range;
mod runtime_names;
pub mod set;
pub mod string;
pub mod value;

use crate::dyld::Exports;
use crate::machine::{Machine, Result, Role};

pub use ns_exception::raise;

pub use forwarding::describe_gap;

pub fn exports(e: &mut Exports) {
    e.library(
        "/System/Library/Frameworks/Foundation.framework/Versions/C/Foundation",
        Role::Internal,
    );
    array::exports(e);
    autorelease_pool::exports(e);
    collection::exports(e);
    data::exports(e);
    dictionary::exports(e);
    error::exports(e);
    log::exports(e);
    null::exports(e);
    number::exports(e);
    assertion_handler::exports(e);
    ns_exception::exports(e);
    range::exports(e);
    runtime_names::exports(e);
    set::exports(e);
    string::exports(e);
    forwarding::exports(e);
    value::exports(e);
}

/// Foundation's initializer, which runs after libobjc's and before any of the user's.
pub fn start(m: &mut Machine) -> Result<()> {
    ns_exception::install(m)?;
    forwarding::install(m)
}
