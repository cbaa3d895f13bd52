//! One offline page that shows a run.

mod caches;
mod classes;
mod ending;
mod histories;
mod html;
mod output;
mod recording;
mod strings;

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use serde::Serialize;

use crate::machine::Stop;
use crate::trace::{Filter, printable};
use crate::{Emulator, Error, Options, TraceFormat, TraceOptions, dyld};
use ending::Ending;
use recording::Recording;

/// Browsers cannot scroll a list that is much longer.
pub const MAX_EVENTS: u32 = 500_000;

/// A run that has ended, in whatever way. `page/data.js` describes what the page is given.
#[derive(Serialize)]
pub struct Report {
    program: String,
    runtime: String,
    seed: String,
    /// The options that chose the events.
    choices: Vec<String>,
    /// Whether what Foundation sends by itself is among them.
    has_internal: bool,
    is_output_cut: bool,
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

impl Report {
    /// Runs a program. The trace options choose the page's events; the trace itself is written if
    /// they name a file or a format, or choose nothing. Fails only if the program cannot be loaded.
    pub fn record(
        program: &Path,
        mut options: Options,
        max_events: u32,
    ) -> Result<(Self, Emulator), Error> {
        let is_traced = options.trace.is_some();
        let trace = options.trace.get_or_insert_default();
        let filter = Filter::new(&trace.kinds, &trace.only, &trace.skip)
            .map_err(|message| Error::before_start(Stop::cannot_load(message)))?;
        let (choices, has_internal) = (choices(trace), filter.shows_internal());
        let is_for_programs = trace.file.is_some() || trace.format != TraceFormat::Text;
        let shares_trace = is_for_programs || is_traced && choices.is_empty();
        let (runtime, seed) = (options.runtime.to_string(), options.seed.to_string());

        let recording = Recording::new(max_events, filter, shares_trace);
        let shared = Rc::new(RefCell::new(recording));
        let observer = Box::new(shared.clone());
        let mut emulator = Emulator::load_observed(program, options, Some(observer))?;
        let outcome = emulator.run();
        let mut recording = shared.take();
        let ending = Ending::of(&outcome, &mut recording);

        let warnings = emulator.take_warnings();
        let m = &mut emulator.machine;
        let mut omissions = recording.omissions();
        let classes = classes::survey(m, &mut recording, &mut omissions);
        let image = dyld::main_image(m).map_err(Error::before_start)?;
        let report = Self {
            program: printable(image.name()).into_owned(),
            runtime,
            seed,
            choices,
            has_internal,
            is_output_cut: recording.is_output_cut(),
            ending,
            warnings: warnings.iter().map(|text| printable(text).into()).collect(),
            omissions,
            classes,
            recording,
            outcome,
        };
        Ok((report, emulator))
    }

    pub fn event_count(&self) -> usize {
        self.recording.event_count()
    }
}

fn choices(trace: &TraceOptions) -> Vec<String> {
    let kinds = (!trace.kinds.is_empty()).then(|| format!("--trace={}", trace.kinds));
    let only = trace.only.iter().map(|glob| format!("--only '{glob}'"));
    let skip = trace.skip.iter().map(|glob| format!("--skip '{glob}'"));
    let calls = (trace.calls.iter()).map(|glob| format!("--trace-calls '{glob}'"));
    let stepped = (trace.instructions.iter()).map(|glob| format!("--trace-instructions '{glob}'"));
    let all = (kinds.into_iter().chain(only).chain(skip)).chain(calls.chain(stepped));
    all.map(|option| printable(&option).into()).collect()
}
