//! What the classes of any framework need.

pub mod buffer;
pub mod cf_value;
pub mod deadline;
pub mod delegate;
pub mod failure;
pub mod later;
pub mod objects;
pub mod plain;
pub mod reply;
pub mod resumable;
pub mod slots;
pub mod text;
pub mod tree;
