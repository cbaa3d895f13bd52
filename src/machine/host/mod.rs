//! What the machine needs of the host process: memory, stacks and signals.

pub mod allocator;
pub mod memory;
pub mod signals;
pub mod stack;
pub mod watch;
