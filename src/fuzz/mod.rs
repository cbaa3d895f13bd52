//! Fuzzes a binary's selectors, or the runtime's own dispatch.

pub mod dispatch;
pub mod selectors;
