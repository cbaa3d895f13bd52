//! Sends an image's classes sequences of messages, guided by coverage.

mod campaign;
mod dictionary;
mod executor;
mod finding;
mod generate;
mod input;
mod knowledge;
mod lending;
mod messages;
mod method;
mod minimize;
mod mutate;
mod outcome;
#[cfg(any(test, fuzzing))]
pub mod properties;
mod replay;
mod scalars;
mod source;
mod store;
mod summary;
mod target;
mod triage;
mod trial;
mod value;
mod want;
mod warm_up;
mod workers;

pub use campaign::{Campaign, Notice, Settings};
pub use executor::{Bounds, Setup};
pub use finding::Origin;
pub use replay::{Replayed, replay};
pub use store::read_finding;
pub use summary::Summary;
pub use target::Selection;
pub use workers::Workers;
