//! How a run ended, and whose fault that is at first sight.

use std::ops::Range;

use super::knowledge::Lesson;
use super::messages::Unanswered;
use super::shortfall::{Cause, Shortfall};
use crate::dyld;
use crate::machine::{Backtrace, Defect, Fault, FaultKind, Machine};

pub enum Outcome {
    Passed,
    /// The fuzzer passed something that the method does not take.
    WrongArgument(Vec<Lesson>),
    /// With the name of what objemu lacks.
    Unimplemented(String),
    Exited,
    OverHeapLimit,
    /// A budget ran out that was too small to show a hang.
    CutShort,
    /// The campaign came to its end.
    Halted,
    /// By something that is not the guest's doing, and that other inputs would meet too.
    Prevented(Shortfall),
    Failed(Box<Failure>, Box<Fault>),
}

impl Outcome {
    /// Why the run did not come to its end.
    pub fn shortfall(&self) -> Option<Shortfall> {
        Some(match self {
            Self::Passed => return None,
            Self::WrongArgument(_) => {
                Cause::Guest.because("it does not take the kind of argument that it is given")
            }
            Self::Unimplemented(name) => Cause::Gap.because(format_args!("unimplemented: {name}")),
            Self::Exited => Cause::Guest.because("the guest exits"),
            Self::OverHeapLimit => Cause::Guest.because("it passes the heap limit"),
            Self::CutShort => Cause::Time.because("the budget ran out"),
            Self::Halted => Cause::Time.because("the time ran out"),
            Self::Prevented(shortfall) => shortfall.clone(),
            Self::Failed(failure, _) => {
                Cause::Guest.because(format_args!("it ends in {}", failure.signature.kind))
            }
        })
    }
}

/// What makes two failures the same bug.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Signature {
    pub kind: &'static str,
    /// The address of the innermost function of the user's; for a hang, that of the message's code.
    pub function: u64,
    /// An exception's name.
    pub detail: String,
}

#[derive(Clone)]
pub struct Failure {
    pub signature: Signature,
    /// The innermost address in the user's code.
    pub site: u64,
    pub kind: FaultKind,
    pub message: String,
    pub unanswered: Option<Unanswered>,
    /// Set for an overflow of a string or buffer of the fuzzer's that is empty, and whose length
    /// the method may not have been told.
    pub overflows_empty_loan: bool,
    /// It is a bad access by one of the system's methods.
    pub is_system_access: bool,
    /// The method whose message was being sent.
    pub method: Option<usize>,
}

pub const HANG: &str = "hang";
pub const STACK_OVERFLOW: &str = "stack-overflow";
pub const BAD_ACCESS: &str = "bad-access";
pub const HEAP_OVERFLOW: &str = "heap-overflow";
pub const UNCAUGHT_EXCEPTION: &str = "uncaught-exception";
pub const ABORT: &str = "abort";

/// Such as a stub that cannot be evaluated, a trace that cannot be written, or a host that has
/// no more memory.
pub fn comes_from_outside(kind: FaultKind) -> bool {
    matches!(
        kind,
        FaultKind::Usage | FaultKind::CannotLoad | FaultKind::HostLimit | FaultKind::Interrupted(_)
    )
}

/// The `kind` of a finding.
pub fn kind_of(fault: &Fault) -> &'static str {
    match (fault.defect, fault.kind) {
        (Some(Defect::HeapOverflow), _) => HEAP_OVERFLOW,
        (Some(Defect::UseAfterFree), _) => "use-after-free",
        (Some(Defect::DoubleFree), _) => "double-free",
        (Some(Defect::InvalidFree), _) => "invalid-free",
        (Some(Defect::MessageToFreedObject), _) => "message-to-freed-object",
        (Some(Defect::UncaughtException), _) => UNCAUGHT_EXCEPTION,
        (None, FaultKind::BadAccess) => BAD_ACCESS,
        (None, FaultKind::StackOverflow) => STACK_OVERFLOW,
        (None, FaultKind::Budget) => HANG,
        (None, FaultKind::Deadlock) => "deadlock",
        (None, FaultKind::Abort) => ABORT,
        (None, _) => "objemu-error",
    }
}

impl Signature {
    pub fn is_endless(&self) -> bool {
        [HANG, STACK_OVERFLOW].contains(&self.kind)
    }
}

/// The addresses of the frames that lie in the user's images, innermost first.
pub fn user_frames<'a>(m: &'a Machine, fault: &'a Fault) -> impl Iterator<Item = u64> + 'a {
    let frames = |backtrace: &'a Backtrace| {
        // A return address may lie just past its function.
        let callers = backtrace.link.iter().chain(&backtrace.callers);
        [backtrace.pc]
            .into_iter()
            .chain(callers.map(|address| address.wrapping_sub(4)))
    };
    (fault.backtraces.iter().take(1).flat_map(frames))
        .filter(|&address| dyld::image_containing(m, address).is_some_and(|it| !it.is_system()))
}

pub fn function_start(m: &Machine, address: u64) -> u64 {
    dyld::symbolicate(m, address).map_or(0, |place| place.start)
}

/// The function that the fault is put down to, and the address in it.
pub fn culprit(m: &Machine, fault: &Fault) -> (u64, u64) {
    /// Frames to pass over, which may be the leaves of a recursion, and frames to look at.
    const CYCLE: Range<usize> = 16..80;
    let site = user_frames(m, fault).next().unwrap_or(0);
    let start = |address| function_start(m, address);
    let function = match fault.kind {
        FaultKind::StackOverflow => user_frames(m, fault)
            .take(CYCLE.end)
            .skip(CYCLE.start)
            .map(start)
            .min(),
        // Where the budget runs out is chance.
        FaultKind::Budget => user_frames(m, fault).last().map(start),
        _ => None,
    };
    (function.unwrap_or_else(|| start(site)), site)
}

/// `NSRangeException`, from the report's first line.
pub fn exception_name(fault: &Fault) -> String {
    let (_, rest) = fault
        .message
        .split_once("uncaught exception ")
        .unwrap_or_default();
    rest.split(": ").next().unwrap_or_default().to_owned()
}
