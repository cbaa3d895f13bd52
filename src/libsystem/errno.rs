//! `<errno.h>`, and how C functions report failure.

use super::strerror::error_text;
use crate::dyld::Exports;
use crate::machine::{CStr, FaultKind, Machine, Ptr, Result, Stop};
pub use crate::vfs::errno::*;

const THREAD_SLOT: u64 = 2;

pub fn exports(e: &mut Exports) {
    e.function("__error", |m: &mut Machine| Ok(location(m)));
}

fn location(m: &Machine) -> Ptr<Errno> {
    m.thread_slot(THREAD_SLOT).field(0)
}

pub fn get_errno(m: &Machine) -> Result<Errno> {
    location(m).read(m)
}

pub fn set_errno(m: &mut Machine, number: Errno) -> Result<()> {
    location(m).write(m, number)
}

/// An error for the guest to handle, or the end of the guest.
#[derive(Debug)]
pub enum Failure {
    Errno(Errno),
    Stop(Stop),
}

pub type Fallible<T> = std::result::Result<T, Failure>;

impl Failure {
    /// For callers that have no way to report an error number.
    pub fn into_stop(self, subject: &str) -> Stop {
        match self {
            Self::Errno(number) => Stop::abort(format!("{subject}: {}", error_text(number))),
            Self::Stop(stop) => stop,
        }
    }
}

impl From<Errno> for Failure {
    fn from(number: Errno) -> Self {
        Self::Errno(number)
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Self::Stop(stop)
    }
}

/// A C result type, with the value that means "see `errno`".
pub trait Sentinel {
    const FAILED: Self;
}

impl Sentinel for i32 {
    const FAILED: Self = -1;
}

impl Sentinel for i64 {
    const FAILED: Self = -1;
}

/// An address.
impl Sentinel for u64 {
    const FAILED: Self = 0;
}

impl Sentinel for CStr {
    const FAILED: Self = Self::NULL;
}

impl<T> Sentinel for Ptr<T> {
    const FAILED: Self = Self::NULL;
}

/// Runs a library function's body, turning an error number into `errno` and -1 or null.
pub fn with_errno<T: Sentinel>(
    m: &mut Machine,
    body: impl FnOnce(&mut Machine) -> Fallible<T>,
) -> Result<T> {
    match body(m) {
        Ok(value) => Ok(value),
        Err(Failure::Errno(number)) => set_errno(m, number).map(|()| T::FAILED),
        Err(Failure::Stop(stop)) => Err(stop),
    }
}

/// Like [`with_errno`], but a wild pointer gives `EFAULT`, as it does in the kernel.
pub fn system_call<T: Sentinel>(
    m: &mut Machine,
    body: impl FnOnce(&mut Machine) -> Fallible<T>,
) -> Result<T> {
    with_errno(m, |m| match body(m) {
        Err(Failure::Stop(stop)) if is_wild_access(m, &stop) => Err(EFAULT.into()),
        outcome => outcome,
    })
}

/// The part of a [`system_call`] before its wait. `None` when it has failed, and `errno` is set.
pub fn before_waiting<T>(
    m: &mut Machine,
    body: impl FnOnce(&mut Machine) -> Fallible<T>,
) -> Result<Option<T>> {
    let mut prepared = None;
    system_call(m, |m| {
        prepared = Some(body(m)?);
        Ok(0i32)
    })?;
    Ok(prepared)
}

/// Whether `stop` is for a bad address, and not for a symbol that objemu lacks.
pub fn is_wild_access(m: &Machine, stop: &Stop) -> bool {
    matches!(stop, Stop::Fault(fault) if fault.kind == FaultKind::BadAccess && !crate::dyld::is_gap(m, fault))
}
