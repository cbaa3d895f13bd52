//! How a run ended.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Ending {
    pub status: i32,
    /// `KIND: MESSAGE` with no address in it, unless the guest exited by itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<String>,
}

/// The last line of a JSONL trace.
#[derive(Serialize, Deserialize)]
pub(super) struct EndLine {
    event: String,
    /// `None` if nobody told the trace, as when the run was a series of calls from Rust.
    #[serde(flatten)]
    pub ending: Option<Ending>,
    #[serde(default)]
    depth: u32,
    #[serde(default)]
    thread: u32,
}

impl EndLine {
    pub const EVENT: &str = "end";

    pub fn new(ending: Option<Ending>) -> Self {
        Self {
            event: Self::EVENT.to_owned(),
            ending,
            depth: 0,
            thread: 0,
        }
    }
}
