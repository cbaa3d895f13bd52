//! The report on a guest that died.

use std::fmt::{self, Write};
use std::sync::Arc;

use crate::expr::{self, SyntaxError};
use crate::machine::{Backtrace, Defect, FaultKind, Machine, Stop};
use crate::trace::printable;
use crate::{dyld, libraries, objc};

/// A longer backtrace loses its middle.
const INNERMOST_FRAMES: usize = 40;
const OUTERMOST_FRAMES: usize = 8;

/// Why a guest could not be loaded, or did not run to its end. Its `Display` is the whole report.
#[derive(Debug, Clone)]
pub struct Error {
    kind: FaultKind,
    message: String,
    details: String,
    /// The thread of each backtrace, and its depth in the trace.
    pub(crate) places: Vec<(u32, u32)>,
    extras: Box<Extras>,
}

#[derive(Debug, Clone, Default)]
struct Extras {
    backtrace: Vec<String>,
    exception: Option<(String, String)>,
    /// The unwinder's record of that exception, while a hook could still let it go on.
    thrown: u64,
    source: Option<Arc<dyn std::error::Error + Send + Sync>>,
}

/// The error of a hook, while the fault or the exception that stands for it crosses the guest.
#[derive(Clone, Default)]
struct Raised(Option<Error>);

impl Error {
    /// The cause.
    pub fn kind(&self) -> FaultKind {
        self.kind
    }

    /// What happened, in one line.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// A line for each frame of the thread that failed, innermost first.
    pub fn backtrace(&self) -> &[String] {
        &self.extras.backtrace
    }

    /// The name and the reason of the exception, if one was thrown and not caught.
    pub fn exception(&self) -> Option<(&str, &str)> {
        let (name, reason) = self.extras.exception.as_ref()?;
        Some((name, reason))
    }

    /// An error for a hook to fail with. The call that led to the hook gives it back.
    pub fn from_hook(source: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        let source = source.into();
        Self::before_start(Stop::abort(format!("a hook failed: {source}"))).with_source(source)
    }

    /// The same error, with this as its [`source`](std::error::Error::source).
    pub fn with_source(
        mut self,
        source: impl Into<Box<dyn std::error::Error + Send + Sync>>,
    ) -> Self {
        self.extras.source = Some(source.into().into());
        self
    }

    pub(crate) fn thrown(&self) -> u64 {
        self.extras.thrown
    }

    pub(crate) fn thrown_as(mut self, record: u64) -> Self {
        self.extras.thrown = record;
        self
    }

    /// The fault by which a hook's error leaves the guest, to be found again by [`Self::new`].
    pub(crate) fn raise(self, m: &mut Machine) -> Stop {
        let kind = match self.kind {
            FaultKind::Usage => FaultKind::Abort,
            kind => kind,
        };
        let stop = Stop::fault(kind, self.message.clone());
        m.state_mut::<Raised>().0 = Some(self);
        stop
    }

    /// For a failure that has no place in the guest.
    pub(crate) fn before_start(stop: Stop) -> Self {
        let (kind, message) = match stop {
            Stop::Fault(fault) => (fault.kind, fault.message),
            Stop::Exit(status) => (
                FaultKind::Abort,
                format!("the guest exited with status {status}"),
            ),
            Stop::Unwind(_) => (FaultKind::Abort, "an exception left the guest".to_owned()),
        };
        Self {
            kind,
            message: printable(&message).into_owned(),
            details: String::new(),
            places: Vec::new(),
            extras: Box::default(),
        }
    }

    pub(crate) fn new(m: &mut Machine, stop: Stop) -> Self {
        let Stop::Fault(mut fault) = stop else {
            return Self::before_start(stop);
        };
        if let Some(Raised(Some(_))) = m.state()
            && let Some(raised) = m.state_mut::<Raised>().0.take()
            && raised.message == printable(&fault.message)
        {
            return raised;
        }
        if let Some((name, library)) = fault
            .address
            .and_then(|address| dyld::missing_import_at(m, address))
        {
            fault.kind = FaultKind::Unimplemented;
            fault.message = match library {
                Some(library) => format!("{name}, imported from {library}"),
                None => name.to_owned(),
            };
            fault.message = libraries::with_advice(name, &fault.message);
        }
        if let Some(mistake) = fault.address.and_then(|it| expr::explain_jump(m, it)) {
            (fault.kind, fault.message) = (FaultKind::Usage, mistake);
        }
        let mut details = String::new();
        let mut extras = Box::<Extras>::default();
        for backtrace in &fault.backtraces {
            let title = format!("backtrace of thread {}", backtrace.thread.0);
            let lines = frames(m, backtrace);
            write_section(&mut details, &title, &lines);
            if extras.backtrace.is_empty() {
                extras.backtrace = lines.iter().map(|it| printable(it).into_owned()).collect();
            }
        }
        if fault.defect == Some(Defect::UncaughtException) {
            extras.exception = Some(name_and_reason(&fault.message));
        }
        for (verb, origin) in [
            ("freed", &fault.freed_at),
            ("allocated", &fault.allocated_at),
        ] {
            if let Some(origin) = origin {
                let title = format!("{verb} by thread {}", origin.thread.0);
                write_section(&mut details, &title, &frames(m, origin));
            }
        }
        let title = if m.tracing() {
            "last sends"
        } else {
            "last cache misses"
        };
        write_section(
            &mut details,
            &format!("{title}, latest first"),
            &objc::recent_sends(m),
        );
        let places = fault.backtraces.iter().map(|backtrace| place(m, backtrace));
        Self {
            details,
            places: places.collect(),
            extras,
            ..Self::before_start(Stop::Fault(fault))
        }
    }
}

impl From<SyntaxError> for Error {
    fn from(error: SyntaxError) -> Self {
        Self {
            details: error.excerpt,
            ..Self::before_start(Stop::usage(error.message))
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}{}", self.kind.name(), self.message, self.details)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(&**self.extras.source.as_ref()?)
    }
}

/// From Foundation's or libc++abi's words on an uncaught exception.
fn name_and_reason(message: &str) -> (String, String) {
    let (_, rest) = message
        .split_once("uncaught exception ")
        .unwrap_or_default();
    let rest = rest.strip_prefix("of type ").unwrap_or(rest);
    let (name, reason) = rest.split_once(": ").unwrap_or((rest, ""));
    (name.to_owned(), reason.to_owned())
}

fn write_section(report: &mut String, title: &str, lines: &[String]) {
    if !lines.is_empty() {
        let _ = write!(report, "\n\n{title}:");
    }
    for line in lines {
        let _ = write!(report, "\n  {}", printable(line));
    }
}

/// The function that holds `address`, and where it starts.
pub(crate) fn function_at(m: &mut Machine, address: u64) -> Option<(String, u64)> {
    if let Some(name) = m
        .stub_name(address)
        .or_else(|| Some(dyld::missing_import_at(m, address)?.0))
    {
        return Some((name.to_owned(), address));
    }
    if let Some((name, start)) = m.assembled_function(address) {
        return Some((name.to_owned(), start));
    }
    let place = dyld::symbolicate(m, address)?;
    if let Some(name) = place.name.or_else(|| objc::known_imp_name(m, place.start)) {
        return Some((name, place.start));
    }
    let image = dyld::image_containing(m, address)?;
    let unslid = image
        .file
        .preferred_address
        .wrapping_add(place.start - image.base);
    Some((format!("sub_{unslid:x}"), place.start))
}

/// A return address may lie just past its function, after a call that does not return.
pub(crate) fn caller_at(m: &mut Machine, address: u64) -> Option<(String, u64)> {
    let is_host = m.stub_name(address).is_some();
    function_at(
        m,
        if is_host {
            address
        } else {
            address.wrapping_sub(4)
        },
    )
}

/// The link register, unless it is stale.
fn live_link(m: &mut Machine, backtrace: &Backtrace) -> Option<u64> {
    let is_in_host = m.stub_name(backtrace.pc).is_some();
    backtrace
        .link
        .filter(|&link| is_in_host || caller_at(m, link) != function_at(m, backtrace.pc))
}

fn place(m: &mut Machine, backtrace: &Backtrace) -> (u32, u32) {
    let has_returned = backtrace.nesting.rests_on_link && live_link(m, backtrace).is_none();
    let depth = backtrace.nesting.depth - u32::from(has_returned);
    (backtrace.thread.0, depth)
}

/// A line for each frame, innermost first.
pub(crate) fn frames(m: &mut Machine, backtrace: &Backtrace) -> Vec<String> {
    let innermost = function_at(m, backtrace.pc);
    let link = live_link(m, backtrace);
    let addresses: Vec<u64> = [backtrace.pc]
        .into_iter()
        .chain(link)
        .chain(backtrace.callers.iter().copied())
        .collect();
    let runs: Vec<&[u64]> = addresses.chunk_by(|a, b| a == b).collect();
    let left_out = INNERMOST_FRAMES..runs.len().saturating_sub(OUTERMOST_FRAMES);
    let mut lines = Vec::new();
    let mut number = 0;
    for (index, run) in runs.iter().enumerate() {
        if !left_out.contains(&index) {
            let function = if number == 0 {
                innermost.clone()
            } else {
                caller_at(m, run[0])
            };
            lines.push(frame_line(m, number, run, function));
        } else if index == left_out.start {
            lines.push("...".to_owned());
        }
        number += run.len();
    }
    lines
}

fn frame_line(m: &Machine, number: usize, run: &[u64], function: Option<(String, u64)>) -> String {
    let address = run[0];
    let mut line = match function {
        Some((name, start)) if start == address && dyld::image_containing(m, address).is_none() => {
            format!("{number:<3} {name}")
        }
        Some((name, start)) => format!("{number:<3} {name} + {}", address - start),
        None => format!("{number:<3} {address:#x}"),
    };
    if let Some(image) = dyld::image_containing(m, address) {
        let _ = write!(line, "  ({})", image.name());
    }
    if run.len() > 1 {
        let _ = write!(line, "  x{}", run.len());
    }
    line
}
