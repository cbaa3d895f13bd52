//! Turns records into the bytes of a trace file.

use std::io::Write;

use super::event::Record;
use super::text;

/// Raised only by a change that a reader of the previous version would misread.
pub(super) const JSONL_VERSION: u32 = 1;

/// How a trace is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, clap::ValueEnum)]
#[non_exhaustive]
pub enum TraceFormat {
    /// For people: nested by depth, with repeats folded.
    #[default]
    Text,
    /// For programs: a header line, then one JSON object for each event.
    Jsonl,
}

pub struct Writer {
    format: TraceFormat,
    /// Written before anything else.
    header: Option<String>,
    /// The latest text record, and how many times in a row it has come.
    repeating: Option<(Record, u64)>,
}

impl Writer {
    pub fn new(format: TraceFormat, runtime: &str) -> Self {
        let header = (format == TraceFormat::Jsonl).then(|| {
            format!("{{\"format\":\"objemu-trace\",\"version\":{JSONL_VERSION},\"runtime\":\"{runtime}\"}}\n")
        });
        Self {
            format,
            header,
            repeating: None,
        }
    }

    // Writing to a `Vec` cannot fail, here and below.
    pub fn write(&mut self, record: Record, out: &mut Vec<u8>) {
        if let Some((previous, count)) = &mut self.repeating
            && *previous == record
        {
            *count += 1;
            return;
        }
        self.flush(out);
        match self.format {
            TraceFormat::Text => self.repeating = Some((record, 1)),
            TraceFormat::Jsonl => {
                let _ = serde_json::to_writer(&mut *out, &record);
                out.push(b'\n');
            }
        }
    }

    /// Writes what is being held for folding.
    pub fn flush(&mut self, out: &mut Vec<u8>) {
        out.extend(self.header.take().unwrap_or_default().into_bytes());
        let _ = match self.repeating.take() {
            Some((record, 1)) => writeln!(out, "{}", text::line(&record)),
            Some((record, count)) => writeln!(out, "{}  x{count}", text::line(&record)),
            None => Ok(()),
        };
    }
}
