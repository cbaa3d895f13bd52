// The fuzzer takes its seeds from here, and needs nothing else.
#![cfg_attr(fuzzing, allow(unused))]

mod assembled;
mod linked;
pub mod properties;
mod refused;
mod support;
