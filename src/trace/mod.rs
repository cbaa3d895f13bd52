//! Trace events, and their filters and writers.

mod event;
mod filter;
pub mod reader;
pub mod text;
mod writer;

pub use event::{CacheResult, Event, Record, Stream, method_name};
pub use filter::Filter;
pub use text::printable;
pub use writer::{TraceFormat, Writer};
