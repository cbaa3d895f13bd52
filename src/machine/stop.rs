//! Why guest execution does not continue.

use super::backtrace::Backtrace;

pub type Result<T> = std::result::Result<T, Stop>;

/// Leaves host frames, one `?` at a time.
#[derive(Debug)]
pub enum Stop {
    /// The guest ended the process.
    Exit(i32),
    Fault(Box<Fault>),
    /// A transfer of control, such as an exception, is crossing host frames. The value belongs to
    /// the handler given to [`super::Machine::on_unwind`].
    Unwind(u64),
}

/// The cause of a run that did not end by the guest's own choice.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum FaultKind {
    /// `abort`, a trap, an unrecognized selector, an uncaught exception or misuse of the runtime.
    Abort,
    /// A read, write or jump that the memory's permissions forbid.
    BadAccess,
    /// A thread ran out of stack.
    StackOverflow,
    /// The instruction budget ran out.
    Budget,
    /// The wall-clock limit passed.
    Timeout,
    /// Every thread waits for another.
    Deadlock,
    /// The program could not be loaded.
    CannotLoad,
    /// The guest used something that objemu lacks.
    Unimplemented,
    /// The caller's mistake, such as a bad expression or an unknown selector.
    Usage,
    /// A bug in objemu.
    Internal,
    /// The command line was sent the signal with this number, as by Ctrl-C. It says nothing of the guest.
    Interrupted(u8),
    /// The host refused objemu memory, or a write of its output. It says nothing of the guest.
    HostLimit,
}

impl FaultKind {
    /// The status with which the command line exits.
    pub fn exit_status(self) -> i32 {
        match self {
            Self::Abort => 134,
            Self::BadAccess | Self::StackOverflow => 139,
            Self::Budget | Self::Timeout | Self::Deadlock => 124,
            Self::CannotLoad | Self::HostLimit => 125,
            Self::Unimplemented => 127,
            Self::Usage => 2,
            Self::Internal => 70,
            Self::Interrupted(signal) => 128 + i32::from(signal),
        }
    }

    /// The cause in a few words.
    pub fn name(self) -> &'static str {
        match self {
            Self::Abort => "abort",
            Self::BadAccess => "bad access",
            Self::StackOverflow => "stack overflow",
            Self::Budget => "budget exhausted",
            Self::Timeout => "timeout",
            Self::Deadlock => "deadlock",
            Self::CannotLoad => "cannot load",
            Self::Unimplemented => "unimplemented",
            Self::Usage => "error",
            Self::Internal => "internal error",
            Self::Interrupted(_) => "interrupted",
            Self::HostLimit => "host limit",
        }
    }
}

/// The bug behind a fault, where objemu knows more than its kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Defect {
    HeapOverflow,
    UseAfterFree,
    DoubleFree,
    /// Freeing what is not the start of a heap block.
    InvalidFree,
    MessageToFreedObject,
    UncaughtException,
}

#[derive(Debug)]
pub struct Fault {
    pub kind: FaultKind,
    pub defect: Option<Defect>,
    /// The heap block that a defect is about.
    pub block: Option<std::ops::Range<u64>>,
    /// Where the sanitizer saw that block allocated, and freed.
    pub allocated_at: Option<Backtrace>,
    pub freed_at: Option<Backtrace>,
    pub message: String,
    /// The address that a bad access touched, or of the object that was refused.
    pub address: Option<u64>,
    /// Filled in by the machine while the registers still show where the fault arose.
    /// A deadlock has one for each thread.
    pub backtraces: Vec<Backtrace>,
}

impl Stop {
    #[cold]
    pub fn fault(kind: FaultKind, message: impl Into<String>) -> Self {
        Self::Fault(Box::new(Fault {
            kind,
            defect: None,
            block: None,
            allocated_at: None,
            freed_at: None,
            message: message.into(),
            address: None,
            backtraces: Vec::new(),
        }))
    }

    /// Names the bug behind this fault.
    pub fn caused_by(mut self, defect: Defect) -> Self {
        if let Self::Fault(fault) = &mut self {
            fault.defect = Some(defect);
        }
        self
    }

    /// Names the object that this fault is about.
    pub fn about(mut self, address: u64) -> Self {
        if let Self::Fault(fault) = &mut self {
            fault.address = Some(address);
        }
        self
    }

    /// The guest did something for which a device kills it.
    pub fn abort(message: impl Into<String>) -> Self {
        Self::fault(FaultKind::Abort, message)
    }

    /// `what` names the function, method or case that objemu lacks.
    pub fn unimplemented(what: impl Into<String>) -> Self {
        Self::fault(FaultKind::Unimplemented, what)
    }

    pub fn cannot_load(message: impl Into<String>) -> Self {
        Self::fault(FaultKind::CannotLoad, message)
    }

    pub fn usage(message: impl Into<String>) -> Self {
        Self::fault(FaultKind::Usage, message)
    }

    pub fn internal(message: impl Into<String>) -> Self {
        Self::fault(FaultKind::Internal, message)
    }

    #[cold]
    pub fn bad_access(access: Access, address: u64) -> Self {
        let verb = match access {
            Access::Read => "read of",
            Access::Write => "write to",
            Access::Execute => "jump to",
        };
        Self::Fault(Box::new(Fault {
            kind: FaultKind::BadAccess,
            defect: None,
            block: None,
            allocated_at: None,
            freed_at: None,
            message: format!("{verb} {address:#x}"),
            address: Some(address),
            backtraces: Vec::new(),
        }))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
    Execute,
}
