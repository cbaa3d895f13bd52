//! Turns records into the bytes of a trace file.

use super::ending::{EndLine, Ending};
use super::event::Record;
use super::fold::Folder;
use super::perfetto::{self, Timeline};

/// Raised only by a change that a reader of the previous version would misread.
pub(super) const JSONL_VERSION: u32 = 1;

/// How a trace is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, clap::ValueEnum)]
#[non_exhaustive]
pub enum TraceFormat {
    /// For people: nested by depth, with repeats folded.
    #[default]
    Text,
    /// For programs: a header line, then one JSON object for each event. The last, which says how
    /// the run ended, is written when the emulator is dropped.
    Jsonl,
    /// A timeline for Perfetto, which is complete when the emulator is dropped.
    Perfetto,
}

pub struct Writer {
    /// Written before anything else.
    header: Option<String>,
    body: Body,
}

enum Body {
    Text(Box<Folder>),
    Jsonl,
    Perfetto(Timeline),
}

impl Writer {
    pub fn new(format: TraceFormat, runtime: &str) -> Self {
        let (header, body) = match format {
            TraceFormat::Text => (None, Body::Text(Box::default())),
            TraceFormat::Jsonl => {
                let header = format!(
                    "{{\"format\":\"objemu-trace\",\"version\":{JSONL_VERSION},\"runtime\":\"{runtime}\",\"has_end\":true}}\n"
                );
                (Some(header), Body::Jsonl)
            }
            TraceFormat::Perfetto => (
                Some(perfetto::header(runtime)),
                Body::Perfetto(Timeline::default()),
            ),
        };
        Self { header, body }
    }

    /// Only text has colours.
    pub fn coloured_if(mut self, is_coloured: bool) -> Self {
        if let Body::Text(folder) = &mut self.body {
            folder.is_coloured = is_coloured;
        }
        self
    }

    pub fn format(&self) -> TraceFormat {
        match self.body {
            Body::Text(_) => TraceFormat::Text,
            Body::Jsonl => TraceFormat::Jsonl,
            Body::Perfetto(_) => TraceFormat::Perfetto,
        }
    }

    /// Writes the header, unless that has been done.
    #[inline]
    pub fn begin(&mut self, out: &mut Vec<u8>) {
        if let Some(header) = self.header.take() {
            out.extend_from_slice(header.as_bytes());
        }
    }

    pub fn write(&mut self, record: Record, out: &mut Vec<u8>) {
        self.begin(out);
        match &mut self.body {
            Body::Text(folder) => folder.write(record, out),
            Body::Jsonl => {
                // Writing to a `Vec` cannot fail.
                let _ = serde_json::to_writer(&mut *out, &record);
                out.push(b'\n');
            }
            Body::Perfetto(timeline) => timeline.write(&record, out),
        }
    }

    /// Takes note of a record that the filter has dropped.
    pub fn pass_over(&mut self, record: &Record, out: &mut Vec<u8>) {
        if let Body::Perfetto(timeline) = &mut self.body {
            timeline.pass_over(record, out);
        }
    }

    /// Writes what is being held for folding.
    pub fn flush(&mut self, out: &mut Vec<u8>) {
        self.begin(out);
        if let Body::Text(folder) = &mut self.body {
            folder.flush(out);
        }
    }

    /// Ends a format that has an end. Nothing may be written afterwards.
    pub fn finish(&mut self, ending: Option<Ending>, out: &mut Vec<u8>) {
        self.begin(out);
        match &mut self.body {
            Body::Text(_) => {}
            Body::Jsonl => {
                let _ = serde_json::to_writer(&mut *out, &EndLine::new(ending));
                out.push(b'\n');
            }
            Body::Perfetto(timeline) => timeline.finish(out),
        }
    }
}
