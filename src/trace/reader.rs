//! Reads a JSONL trace back.

use serde::Deserialize;

use super::event::{Event, Record};
use super::writer::JSONL_VERSION;

/// A whole trace.
pub struct Trace {
    /// The objc4 release that it was made under.
    pub runtime: String,
    pub records: Vec<Record>,
}

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u32,
    runtime: String,
}

#[derive(Deserialize)]
struct Kind {
    event: String,
}

/// Events of kinds that this release does not know are left out, as the format allows.
pub fn read(text: &str) -> Result<Trace, String> {
    let mut lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
    let header = lines
        .next()
        .and_then(|(_, line)| serde_json::from_str::<Header>(line).ok())
        .filter(|header| header.format == "objemu-trace")
        .ok_or("not a trace that was written with --trace-format jsonl")?;
    if header.version > JSONL_VERSION {
        return Err(format!(
            "the trace has format version {}, which needs a newer objemu",
            header.version
        ));
    }
    let mut records = Vec::new();
    for (number, line) in lines.filter(|(_, line)| !line.trim().is_empty()) {
        match serde_json::from_str(line) {
            Ok(record) => records.push(record),
            Err(_) if is_of_unknown_kind(line) => {}
            Err(error) => return Err(format!("line {number} is not an event: {error}")),
        }
    }
    Ok(Trace {
        runtime: header.runtime,
        records,
    })
}

fn is_of_unknown_kind(line: &str) -> bool {
    serde_json::from_str::<Kind>(line).is_ok_and(|kind| !Event::KINDS.contains(&&*kind.event))
}
