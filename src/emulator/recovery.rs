//! Keeps a guest usable after a call into it has thrown or faulted.

use super::{Emulator, Stage};
use crate::frameworks::foundation::string::description_utf16;
use crate::frameworks::foundation::uncaught_words;
use crate::libsystem::cxxabi;
use crate::machine::{self, Defect, FaultKind, Machine, Stop};
use crate::unwind::{self, Handles};
use crate::{Error, expr, objc};

/// What the innermost `catch` has, in the words of a process that it ends.
fn describe_exception(m: &mut Machine) -> machine::Result<String> {
    if let Some(object) = objc::current_exception(m)?
        && let Some(class) = objc::look_up_class(m, "NSException")?
        && !object.is_nil()
        && object.is_kind_of(m, class)?
    {
        let mut text = |getter| {
            let value = objc::send(m, object, getter, ())?;
            description_utf16(m, value).map(|units| String::from_utf16_lossy(&units))
        };
        return Ok(uncaught_words(&text("name")?, &text("reason")?));
    }
    cxxabi::describe_uncaught(m)
}

/// Gives as an error whatever the guest can survive. After an exception its `catch` is still open,
/// and the error's `thrown` says so.
#[inline(always)]
pub(super) fn catch<T>(
    m: &mut Machine,
    body: impl FnOnce(&mut Machine) -> machine::Result<T>,
) -> machine::Result<Result<T, Error>> {
    match unwind::catch(m, Handles::AllWithBacktrace, body) {
        Ok(Ok(value)) => Ok(Ok(value)),
        Ok(Err(caught)) => {
            cxxabi::begin_catch(m, caught.exception)?;
            let mut stop = Stop::abort(describe_exception(m)?).caused_by(Defect::UncaughtException);
            if let Stop::Fault(fault) = &mut stop {
                fault.backtraces.extend(caught.thrown_at);
            }
            Ok(Err(Error::new(m, stop).thrown_as(caught.exception.0)))
        }
        Err(Stop::Fault(fault)) if fault.kind == FaultKind::Usage => {
            Ok(Err(Error::before_start(Stop::Fault(fault))))
        }
        Err(stop) if stop.is_survivable() => Ok(Err(Error::new(m, stop).thrown_as(0))),
        Err(stop) => Err(stop),
    }
}

/// Like [`catch`], for an exception that goes no further.
#[inline(always)]
pub(super) fn catch_for_good<T>(
    m: &mut Machine,
    body: impl FnOnce(&mut Machine) -> machine::Result<T>,
) -> machine::Result<Result<T, Error>> {
    match catch(m, body)? {
        Err(error) if error.thrown() != 0 => cxxabi::end_catch(m).map(|()| Err(error.thrown_as(0))),
        outcome => Ok(outcome),
    }
}

impl Emulator {
    /// Runs `body` in an autorelease pool. Only an exit, a failed start or a failure of the host's
    /// ends the guest.
    #[inline(always)]
    pub(crate) fn attempt<T>(
        &mut self,
        body: impl FnOnce(&mut Machine) -> machine::Result<T>,
    ) -> Result<T, Error> {
        let (mut has_started, mut failure) = (false, None);
        let pooled = |m: &mut Machine| {
            has_started = true;
            m.outlive_faults();
            let pool = objc::push_pool(m)?;
            let outcome = catch_for_good(m, |m| expr::release_dropped(m).and_then(|()| body(m)))?;
            // It must not be hidden by what then goes wrong in the pool.
            failure = outcome.as_ref().err().cloned();
            Ok(catch_for_good(m, |m| objc::pop_pool(m, pool))?.and(outcome))
        };
        let outcome = self.enter(|m| m.internally(pooled)).unwrap_or_else(|stop| {
            if has_started && stop.is_survivable() {
                *self.machine.state_mut() = Stage::Started;
            }
            Err(Error::new(&mut self.machine, stop))
        });
        failure.map_or(outcome, Err)
    }

    /// Whether only a reset can bring the guest back.
    pub(crate) fn has_ended(&self) -> bool {
        self.machine.state() == Some(&Stage::Ended)
    }
}
