//! Trace events, and their filters and writers.

mod drcov;
mod ending;
mod event;
mod file;
mod filter;
mod fold;
mod function_glob;
mod log_file;
mod perfetto;
pub mod reader;
mod send_line;
pub mod text;
mod writer;

pub use drcov::{DRCOV_HEADER, DrcovLog};
pub use ending::Ending;
pub use event::{CacheResult, ErrorCode, Event, Parameter, Record, Stream, method_name};
pub use file::TraceFile;
pub use filter::{Filter, Pattern};
pub use function_glob::{Detail, Spellings};
pub use log_file::{LogFile, Logged};
pub use send_line::{Occasion, SendLine};
pub use text::printable;
pub use writer::{TraceFormat, Writer};
