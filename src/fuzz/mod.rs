//! Fuzzes a binary's selectors, or the runtime's own dispatch.

pub mod dispatch;
#[cfg(any(test, fuzzing))]
pub mod parsers;
pub mod selectors;
