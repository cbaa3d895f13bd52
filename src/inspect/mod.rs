//! Answers questions about loaded images without running their code or realizing their classes.

mod catalog;
mod declaration;
mod explain;
mod globs;
mod load_order;
pub mod metadata;
#[cfg(any(test, fuzzing))]
pub mod properties;
pub mod provided;
mod summary;
mod text;

pub use catalog::Catalog;
pub use declaration::declare;
pub use explain::{Collisions, Lists, Query, explain};
pub use globs::{Names, Unmatched};
pub use summary::Summary;
