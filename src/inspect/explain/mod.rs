//! Which implementation of a method wins at launch, and why.

mod collisions;
mod lists;
mod method;
mod query;
mod rule;

pub use collisions::Collisions;
pub use lists::Lists;
pub use method::explain;
pub use query::Query;

const MERGING_NOTE: &str = "note: Apple's linker merges the categories of one image by default, \
    which hides their names and can drop what they shadow. Link with -no_objc_category_merging to keep them apart.";
