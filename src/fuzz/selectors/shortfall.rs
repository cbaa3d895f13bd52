//! Why something that was asked for has not been checked.

use std::fmt::Display;

use serde::{Serialize, Serializer};

use crate::FaultKind;

/// Where there are several, the last of these decides the exit status.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    /// The time, or the number of inputs, was too small.
    Time,
    Usage,
    /// What the guest did, though that is no finding.
    Guest,
    /// Something that objemu lacks.
    Gap,
    /// The host refused memory, or a file.
    Host,
    Interrupt,
}

impl Cause {
    /// Neither the 0 of a pass nor the 1 of a finding.
    pub fn exit_status(self) -> i32 {
        match self {
            Self::Time => FaultKind::Timeout.exit_status(),
            Self::Usage => FaultKind::Usage.exit_status(),
            Self::Guest => 3,
            Self::Gap => FaultKind::Unimplemented.exit_status(),
            Self::Host => FaultKind::HostLimit.exit_status(),
            // What a shell reports for a process that Ctrl-C has killed.
            Self::Interrupt => 130,
        }
    }

    pub fn because(self, reason: impl Display) -> Shortfall {
        Shortfall {
            cause: self,
            reason: reason.to_string(),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Shortfall {
    pub cause: Cause,
    pub reason: String,
}

impl Shortfall {
    pub fn of(kind: FaultKind, message: String) -> Self {
        let cause = match kind {
            FaultKind::Timeout => return Cause::Time.because("the time ran out"),
            FaultKind::Usage => return Cause::Usage.because(message),
            FaultKind::Unimplemented => Cause::Gap,
            FaultKind::HostLimit | FaultKind::CannotLoad => Cause::Host,
            FaultKind::Interrupted(_) => Cause::Interrupt,
            _ => Cause::Guest,
        };
        cause.because(format_args!("{}: {message}", kind.name()))
    }

    /// Puts what it led to before the reason.
    pub fn so(&self, effect: impl Display) -> Self {
        (self.cause).because(format_args!("{effect}: {}", self.reason))
    }
}

impl Serialize for Shortfall {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.reason.serialize(serializer)
    }
}
