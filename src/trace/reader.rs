//! Reads a JSONL trace back.

use serde::Deserialize;

use super::ending::{EndLine, Ending};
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
    /// The first release wrote no last line, so its traces cannot be told from their beginnings.
    #[serde(default)]
    has_end: bool,
}

#[derive(Deserialize)]
struct Kind {
    event: String,
}

/// Takes a trace's lines one by one, so that it need not fit in memory.
#[derive(Default)]
pub struct Reader {
    header: Option<Header>,
    has_events: bool,
    end: Option<EndLine>,
}

impl Reader {
    /// `None` for the header, the end, a blank line, or an event of a kind that this release does not know.
    pub fn line(&mut self, line: &str) -> Result<Option<Record>, String> {
        if line.trim().is_empty() {
            return Ok(None);
        }
        if self.header.is_none() {
            self.header = Some(header(line)?);
            return Ok(None);
        }
        match serde_json::from_str(line) {
            Ok(_) if self.end.is_some() => Err("an event follows the end of the run".to_owned()),
            Ok(record) => {
                self.has_events = true;
                Ok(Some(record))
            }
            Err(_) if kind_of(line).is_some_and(|kind| kind == EndLine::EVENT) => {
                self.end = serde_json::from_str(line).ok();
                Ok(None)
            }
            Err(_) if kind_of(line).is_some_and(|kind| !Event::KINDS.contains(&&*kind)) => Ok(None),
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

    /// Gives the objc4 release that the trace was made under, and how the run ended if it says.
    pub fn finish(self) -> Result<(String, Option<Ending>), String> {
        let header = self.header.ok_or(NOT_A_TRACE)?;
        match self.end {
            Some(end) => Ok((header.runtime, end.ending)),
            None if header.has_end => Err("the trace is cut short: it has no end".to_owned()),
            None if self.has_events => Ok((header.runtime, None)),
            None => Err("the trace holds no event".to_owned()),
        }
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

fn kind_of(line: &str) -> Option<String> {
    Some(serde_json::from_str::<Kind>(line).ok()?.event)
}
