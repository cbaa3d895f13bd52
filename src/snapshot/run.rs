//! Runs a guest and keeps what it did.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use super::normalize::normalize;
use super::recorder::Recorder;
use super::step::KINDS;
use super::{MAX_LINES, Outcome, Settings, Snapshot};
use crate::machine::{Note, Observer, Stop};
use crate::trace::{Record, Stream};
use crate::{Emulator, Error, FaultKind, Options, expr};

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

/// Runs `main`, or evaluates `calls` if there are any. Gives the loader's warnings as well.
///
/// A guest that dies has a snapshot too. One that cannot be loaded or runs out of wall-clock time
/// has none.
pub fn run(
    image: &Path,
    mut options: Options,
    calls: &[String],
    settings: Settings,
) -> Result<(Snapshot, Vec<String>), Error> {
    options.capture_output = true;
    options.trace.get_or_insert_default();
    let capture = Rc::new(RefCell::new(Capture::default()));
    let mut emulator = Emulator::load_observed(image, options, Some(Box::new(capture.clone())))?;
    let ending = match calls {
        [] => emulator.run(),
        _ => call_each(&mut emulator, calls, &capture).map(|()| 0),
    };
    let capture = capture.take();
    let too_large = |message| Error::before_start(Stop::cannot_load(message));
    capture.check_size().map_err(too_large)?;
    let (status, fault) = match ending {
        Ok(status) => (status, None),
        Err(error) => match error.kind() {
            FaultKind::CannotLoad | FaultKind::Timeout | FaultKind::Usage | FaultKind::Internal => {
                return Err(error);
            }
            kind => {
                let cause = format!("{}: {}", kind.name(), error.message());
                let cause = String::from_utf8_lossy(&normalize(cause.as_bytes())).into_owned();
                (kind.exit_status(), Some(cause))
            }
        },
    };
    let snapshot = Snapshot {
        settings,
        steps: capture.recorder.finish().map_err(too_large)?,
        outcome: Some(Outcome {
            stdout: normalize(&capture.stdout),
            stderr: normalize(&capture.stderr),
            status,
            fault,
        }),
    };
    Ok((snapshot, emulator.take_warnings()))
}

/// Adds to the output what `objemu call` would print.
fn call_each(
    emulator: &mut Emulator,
    calls: &[String],
    capture: &RefCell<Capture>,
) -> Result<(), Error> {
    for text in calls {
        let expression = expr::parse(text)?;
        let printed = emulator.in_pool(move |m| expr::evaluate_and_print(m, &expression))?;
        let mut capture = capture.borrow_mut();
        capture.write(Stream::Stdout, (printed.result + "\n").as_bytes());
        for line in printed.written {
            capture.write(Stream::Stderr, (line + "\n").as_bytes());
        }
    }
    Ok(())
}
