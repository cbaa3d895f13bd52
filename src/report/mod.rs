//! One offline page that shows a run.

mod caches;
mod classes;
mod html;
mod output;
mod recording;
mod strings;

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use serde::Serialize;

use crate::trace::printable;
use crate::{Emulator, Error, Options, TraceFormat, dyld};
use recording::Recording;

/// Browsers cannot scroll a list that is much longer.
pub const MAX_EVENTS: u32 = 500_000;

/// A run that has ended, in whatever way. `page/data.js` describes what the page is given.
#[derive(Serialize)]
pub struct Report {
    program: String,
    runtime: String,
    seed: String,
    is_filtered: bool,
    ending: Ending,
    pub warnings: Vec<String>,
    /// A sentence for each limit that was reached.
    pub omissions: Vec<String>,
    classes: Vec<classes::Class>,
    #[serde(flatten)]
    recording: Recording,
    #[serde(skip)]
    pub outcome: Result<i32, Error>,
}

#[derive(Serialize)]
struct Ending {
    status: i32,
    /// Why the guest did not exit by itself, and the report on that.
    fault: Option<(&'static str, String)>,
}

impl Report {
    /// Runs a program. The trace options choose the page's events; the trace itself is written if
    /// they name a file or a format, or choose nothing. Fails only if the program cannot be loaded.
    pub fn record(program: &Path, mut options: Options, max_events: u32) -> Result<Self, Error> {
        let is_traced = options.trace.is_some();
        let trace = options.trace.get_or_insert_default();
        let is_filtered = !trace.only.is_empty() || !trace.skip.is_empty();
        let is_chosen = is_filtered || !trace.kinds.is_empty();
        let is_for_programs = trace.file.is_some() || trace.format != TraceFormat::Text;
        let shares_trace = is_for_programs || is_traced && !is_chosen;
        let (runtime, seed) = (options.runtime.to_string(), options.seed.to_string());

        let shared = Rc::new(RefCell::new(Recording::new(max_events, shares_trace)));
        let observer = Box::new(shared.clone());
        let mut emulator = Emulator::load_observed(program, options, Some(observer))?;
        let outcome = emulator.run();
        let mut recording = shared.replace(Recording::new(0, false));

        let warnings = emulator.take_warnings();
        let m = &mut emulator.machine;
        let mut omissions = recording.omissions();
        let classes = classes::survey(m, &mut recording, &mut omissions);
        let image = dyld::main_image(m).map_err(Error::before_start)?;
        Ok(Self {
            program: printable(image.name()).into_owned(),
            runtime,
            seed,
            is_filtered,
            ending: Ending::of(&outcome),
            warnings: warnings.iter().map(|text| printable(text).into()).collect(),
            omissions,
            classes,
            recording,
            outcome,
        })
    }

    pub fn event_count(&self) -> usize {
        self.recording.event_count()
    }
}

impl Ending {
    fn of(outcome: &Result<i32, Error>) -> Self {
        match outcome {
            Ok(status) => Self {
                status: *status,
                fault: None,
            },
            Err(error) => Self {
                status: error.kind().exit_status(),
                fault: Some((error.kind().name(), error.to_string())),
            },
        }
    }
}
