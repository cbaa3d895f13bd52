//! Reads a JSONL trace back.

use serde::Deserialize;

use super::event::{Event, Record};
use super::printable;
use super::writer::JSONL_VERSION;

const NOT_A_TRACE: &str = "not a trace that was written with --trace-format jsonl";

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
    #[serde(default)]
    runtime: String,
}

#[derive(Deserialize)]
struct Kind {
    event: String,
}

/// Takes a trace's lines one by one, so that it need not fit in memory.
#[derive(Default)]
pub struct Reader {
    header: Option<Header>,
}

impl Reader {
    /// `None` for the header, a blank line, or an event of a kind that this release does not know.
    pub fn line(&mut self, line: &str) -> Result<Option<Record>, String> {
        if line.trim().is_empty() {
            return Ok(None);
        }
        if self.header.is_none() {
            self.header = Some(header(line)?);
            return Ok(None);
        }
        match serde_json::from_str(line) {
            Ok(record) => Ok(Some(record)),
            Err(_) if is_of_unknown_kind(line) => Ok(None),
            Err(error) if error.is_eof() => Err("the trace is cut short".to_owned()),
            Err(_) if !line.trim_start().starts_with('{') => {
                Err("not an event; --trace-out keeps the guest's output out of a trace".to_owned())
            }
            Err(error) => {
                let message = error.to_string().replace(" at line 1 ", " at ");
                Err(format!("not an event: {}", printable(&message)))
            }
        }
    }

    /// Gives the objc4 release that the trace was made under.
    pub fn finish(self) -> Result<String, String> {
        Ok(self.header.ok_or(NOT_A_TRACE)?.runtime)
    }
}

fn header(line: &str) -> Result<Header, String> {
    let header = serde_json::from_str::<Header>(line)
        .ok()
        .filter(|header| header.format == "objemu-trace")
        .ok_or(NOT_A_TRACE)?;
    if header.version > JSONL_VERSION.into() {
        return Err(format!(
            "the trace has format version {}, which needs a newer objemu",
            header.version
        ));
    }
    Ok(header)
}

fn is_of_unknown_kind(line: &str) -> bool {
    serde_json::from_str::<Kind>(line).is_ok_and(|kind| !Event::KINDS.contains(&&*kind.event))
}
