//! The status of a command that has run a guest.

use super::{Failure, warn};
use crate::Error;
use crate::inspect::Unmatched;

/// A guest's own failure comes first, then a trace that was not written whole, then a mistyped glob.
pub fn conclude(
    outcome: Result<i32, Error>,
    unmatched: &[Unmatched],
    trace: Result<(), Error>,
) -> Result<i32, Failure> {
    if matches!(outcome, Ok(0)) {
        trace?;
        return refuse(unmatched).map(|()| 0);
    }
    warn(Vec::from_iter(trace.err().map(|it| it.message().into())));
    mention(unmatched);
    Ok(outcome?)
}

pub fn refuse(unmatched: &[Unmatched]) -> Result<(), Failure> {
    let lines = Vec::from_iter(unmatched.iter().map(Unmatched::to_string));
    match lines.is_empty() {
        true => Ok(()),
        false => Err(Failure::usage(lines.join("\nobjemu: "))),
    }
}

/// For a command that fails anyway.
pub fn mention(unmatched: &[Unmatched]) {
    warn(unmatched.iter().map(Unmatched::to_string).collect());
}
