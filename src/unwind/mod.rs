//! libunwind: walks the guest's stack by its unwind tables, and transfers control up it.
//!
//! A transfer crosses guest frames by rewriting registers, and host functions as
//! `Err(Stop::Unwind(..))`. Host code never touches callee-saved registers, so the values put in
//! the CPU below a host function are still there when the transfer carries on above it.

mod api;
mod compact;
mod cursor;
mod dwarf;
mod frame;
mod lsda;
mod phases;
#[cfg(any(test, fuzzing))]
pub mod properties;
mod registers;
mod transfer;

use crate::machine::Stop;

pub use api::exports;
pub use frame::{Frame, Walk};
pub use lsda::{Action, Lsda};
pub use phases::{
    Exception, Handles, Phase, Reason, begin_try, catch, delete_exception, end_try, raise_exception,
};
pub use registers::Registers;
pub use transfer::long_jump;

fn corrupt(what: impl std::fmt::Display) -> Stop {
    Stop::abort(format!("corrupt unwind information: {what}"))
}
