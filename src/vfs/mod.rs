//! The file system that the guest sees.

pub mod errno;
