//! Trace events, and their filters and writers.

mod ending;
mod event;
mod file;
mod filter;
mod fold;
mod perfetto;
pub mod reader;
mod send_line;
pub mod text;
mod writer;

pub use ending::Ending;
pub use event::{CacheResult, Event, Record, Stream, method_name};
pub use file::TraceFile;
pub use filter::{Filter, Pattern};
pub use send_line::{Occasion, SendLine};
pub use text::printable;
pub use writer::{TraceFormat, Writer};
