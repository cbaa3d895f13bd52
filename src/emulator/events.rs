//! A trace that is kept for the caller to read. It lies in a temporary file, as it may be huge.

use std::fs::File;
use std::io::{BufRead, BufReader};

use tempfile::NamedTempFile;

use super::Emulator;
use crate::machine::{self, Stop};
use crate::{Error, TraceFormat, TraceOptions};

/// One event of a trace.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Event {
    kind: String,
    json: String,
}

impl Event {
    /// Its name, such as `send`.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// All its fields, as its line in a JSONL trace has them.
    pub fn json(&self) -> &str {
        &self.json
    }
}

pub(super) struct Kept {
    reader: BufReader<File>,
    _file: NamedTempFile,
}

fn failed(error: std::io::Error) -> Stop {
    Stop::cannot_load(format!(
        "cannot keep the events in a temporary file: {error}"
    ))
}

impl Kept {
    /// Points the trace at the file, if its events are to be kept.
    pub fn for_trace(trace: &mut Option<TraceOptions>) -> machine::Result<Option<Self>> {
        let Some(trace) = trace.as_mut().filter(|it| it.keep_events) else {
            return Ok(None);
        };
        if trace.file.is_some() {
            return Err(Stop::usage("a trace is either kept or written to a file"));
        }
        let file = NamedTempFile::new().map_err(failed)?;
        (trace.file, trace.format) = (Some(file.path().to_owned()), TraceFormat::Jsonl);
        let reader = BufReader::new(file.reopen().map_err(failed)?);
        Ok(Some(Self {
            reader,
            _file: file,
        }))
    }

    fn next(&mut self) -> Option<Result<Event, Error>> {
        #[derive(serde::Deserialize)]
        struct Named {
            event: String,
        }
        (&mut self.reader).lines().find_map(|line| match line {
            // The header has no name.
            Ok(json) => serde_json::from_str(&json)
                .ok()
                .map(|Named { event }| Ok(Event { kind: event, json })),
            Err(error) => Some(Err(Error::before_start(failed(error)))),
        })
    }
}

impl Emulator {
    /// The events that have not been taken yet, under [`TraceOptions::keep_events`]. A reset takes none back.
    pub fn events(&mut self) -> Result<impl Iterator<Item = Result<Event, Error>>, Error> {
        let kept = self.events.as_mut();
        let kept =
            kept.ok_or_else(|| Error::before_start(Stop::usage("no trace is being kept")))?;
        Ok(std::iter::from_fn(|| kept.next()))
    }
}
