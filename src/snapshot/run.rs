//! Runs a guest and keeps what it did.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use super::normalize::normalize;
use super::recorder::Recorder;
use super::step::KINDS;
use super::{MAX_LINES, Output, Settings, Snapshot, is_cut_off};
use crate::Emulator;
use crate::Error;
use crate::Options;
use crate::emulator::ending::had_address;
use crate::expr;
use crate::frameworks::foundation::log::Stamps;
use crate::inspect::Unmatched;
use crate::machine::{Machine, Note, Observer, Stop};
use crate::trace::{Ending, Record, Stream};

const MAX_OUTPUT: usize = 128 << 20;

#[derive(Default)]
struct Capture {
    recorder: Recorder,
    stdout: Vec<u8>,
    stderr: Vec<u8>,
    lines: usize,
}

impl Capture {
    fn write(&mut self, stream: Stream, bytes: &[u8]) {
        if self.check_size().is_ok() {
            self.lines += memchr::memchr_iter(b'\n', bytes).count();
            match stream {
                Stream::Stdout => self.stdout.extend(bytes),
                Stream::Stderr => self.stderr.extend(bytes),
            }
        }
    }

    fn into_snapshot(self, m: &mut Machine, ending: Ending) -> Result<Snapshot, String> {
        self.check_size()?;
        let stamps = std::mem::take(m.state_mut::<Stamps>());
        let is_address = |value| had_address(m, value);
        Ok(Snapshot {
            steps: self.recorder.finish()?,
            output: Some(Output {
                stdout: normalize(&self.stdout, is_address, |it| stamps.0.contains(it)),
                stderr: normalize(&self.stderr, is_address, |it| stamps.0.contains(it)),
            }),
            ending: Some(ending),
            ..Snapshot::default()
        })
    }

    fn check_size(&self) -> Result<(), String> {
        if self.lines > MAX_LINES || self.stdout.len() + self.stderr.len() > MAX_OUTPUT {
            return Err(format!(
                "the output has more than {MAX_LINES} lines or {} MB",
                MAX_OUTPUT >> 20
            ));
        }
        self.recorder.check_size()
    }
}

/// Keeps what a guest that is traced does for a while.
pub struct Recording(Rc<RefCell<Capture>>);

impl Recording {
    pub fn begin(emulator: &mut Emulator) -> Self {
        let capture = Rc::new(RefCell::new(Capture::default()));
        *emulator.machine.state_mut() = Stamps::default();
        if let Some(tracer) = &mut emulator.machine.tracer {
            tracer.observer = Some(Box::new(capture.clone()));
        }
        Self(capture)
    }

    /// Standard output, and then standard error.
    pub fn output(&self) -> Vec<u8> {
        let capture = self.0.borrow();
        [&capture.stdout[..], &capture.stderr].concat()
    }

    /// With no settings. It fails if there was too much to keep.
    pub fn end(self, emulator: &mut Emulator) -> Result<Snapshot, String> {
        if let Some(tracer) = &mut emulator.machine.tracer {
            tracer.observer = None;
        }
        let ending = Ending {
            status: 0,
            cause: None,
        };
        self.0.take().into_snapshot(&mut emulator.machine, ending)
    }
}

impl Observer for Rc<RefCell<Capture>> {
    fn record(&mut self, record: &Record, is_shown: bool) {
        self.borrow_mut().recorder.add(record, is_shown);
    }

    fn note(&mut self, note: Note, _depth: u32, _thread: u32) {
        if let Note::Output(stream, bytes) = note {
            self.borrow_mut().write(stream, &bytes);
        }
    }

    fn shares_trace(&self) -> bool {
        false
    }

    fn check_room(&self) -> Result<(), String> {
        self.borrow().check_size()
    }
}

/// Refuses the kinds of event that snapshots leave out, rather than compare none of them.
pub fn check_kinds(kinds: &str) -> Result<(), String> {
    let kinds = kinds.to_lowercase();
    let mut asked = kinds.split(',').map(str::trim);
    match asked.find(|kind| !matches!(*kind, "" | "all") && !KINDS.contains(kind)) {
        Some(kind) => Err(format!(
            "--trace={kind} is never compared; the kinds that are: {}",
            KINDS.join(", ")
        )),
        None => Ok(()),
    }
}

/// A run that has just ended, or one that was saved.
pub struct Run {
    pub snapshot: Snapshot,
    /// The loader's.
    pub warnings: Vec<String>,
    pub unmatched: Vec<Unmatched>,
}

impl Run {
    pub(super) fn saved(snapshot: Snapshot, unmatched: Vec<Unmatched>) -> Self {
        Self {
            snapshot,
            warnings: Vec::new(),
            unmatched,
        }
    }
}

/// Runs `main`, or evaluates `calls` if there are any.
///
/// A guest that dies has a snapshot too. One that objemu cannot take to its end has none.
pub fn run(
    image: &Path,
    mut options: Options,
    calls: &[String],
    settings: Settings,
) -> Result<Run, Error> {
    options.capture_output = true;
    options.trace.get_or_insert_default();
    let capture = Rc::new(RefCell::new(Capture::default()));
    let mut emulator = Emulator::load_observed(image, options, Some(Box::new(capture.clone())))?;
    *emulator.machine.state_mut() = Stamps::default();
    expr::leave_mismatches_to_caller(&mut emulator.machine);
    let mut waiting = calls.iter();
    let outcome = match calls {
        [] => emulator.run(),
        _ => call_each(&mut emulator, &mut waiting, &capture).map(|()| 0),
    };
    let capture = capture.take();
    let too_large = |message| Error::before_start(Stop::cannot_load(message));
    capture.check_size().map_err(too_large)?;
    let ending = emulator.conclude(&outcome);
    match (outcome, waiting.next()) {
        (Err(error), _) if is_cut_off(&ending) => {
            // It may well have been meant to get past this very gap.
            let mistyped = expr::mismatches(&emulator.machine).find(|it| it.is_hopeless());
            return Err(mistyped.map_or(error, |it| Error::before_start(it.refusal())));
        }
        (Err(error), Some(call)) => {
            let cause = error.message();
            let message =
                format!("--call '{call}' was never evaluated, as the guest had ended: {cause}");
            return Err(Error::before_start(Stop::usage(message)));
        }
        _ => {}
    }
    let snapshot = capture.into_snapshot(&mut emulator.machine, ending);
    let snapshot = Snapshot {
        settings,
        ..snapshot.map_err(too_large)?
    };
    Ok(Run {
        snapshot,
        warnings: emulator.take_warnings(),
        unmatched: Unmatched::after_run(&mut emulator),
    })
}

/// Adds to the output what `objemu call` would print.
fn call_each(
    emulator: &mut Emulator,
    calls: &mut std::slice::Iter<String>,
    capture: &RefCell<Capture>,
) -> Result<(), Error> {
    for text in calls {
        let expression = expr::parse(text)?;
        let (result, written) =
            emulator.in_pool(move |m| expr::evaluate_and_print(m, &expression))?;
        let mut capture = capture.borrow_mut();
        capture.write(Stream::Stdout, (result + "\n").as_bytes());
        for line in written {
            capture.write(Stream::Stderr, (line + "\n").as_bytes());
        }
    }
    Ok(())
}
