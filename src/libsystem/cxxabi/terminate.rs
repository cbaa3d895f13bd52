//! `std::terminate`, and the other ways in which libc++abi ends a process.

use super::exceptions::{begin_catch, innermost_caught, native_header, thrown};
use super::{fatal, std_exceptions};
use crate::dyld::Exports;
use crate::machine::{Defect, FaultKind, Machine, Rest, Result, Stop};
use crate::unwind::{self, Handles};

#[derive(Clone, Copy, Default)]
struct Handlers {
    current: u64,
    default: u64,
}

/// What the report says in place of the default handler's line.
#[derive(Clone, Default)]
struct Explanation(Option<String>);

pub fn exports(e: &mut Exports) {
    e.function("_ZSt9terminatev", terminate::<()>);
    e.function("_ZSt13get_terminatev", get_terminate);
    e.function("_ZSt13set_terminatePFvvE", set_terminate);
    // The default for an exception that a specification does not allow is to terminate.
    for name in ["__cxa_call_unexpected", "__cxa_call_terminate"] {
        e.function(name, |m: &mut Machine, exception| {
            begin_catch(m, exception)?;
            terminate::<()>(m)
        });
    }
    for (name, message) in [
        ("__cxa_pure_virtual", "Pure virtual function called!"),
        ("__cxa_deleted_virtual", "Deleted virtual function called!"),
    ] {
        e.function(name, move |m: &mut Machine| Err::<(), _>(fatal(m, message)));
    }
}

pub(super) fn get_terminate(m: &mut Machine) -> Result<u64> {
    if m.state::<Handlers>().is_none() {
        let default = m.add_function("demangling_terminate_handler", default_handler)?;
        let default = m.sign(default, 0, 0)?;
        *m.state_mut() = Handlers {
            current: default,
            default,
        };
    }
    Ok(m.state::<Handlers>().map_or(0, |handlers| handlers.current))
}

/// Gives the previous handler. Null stands for the default.
pub fn set_terminate(m: &mut Machine, handler: u64) -> Result<u64> {
    let old = get_terminate(m)?;
    let handlers = m.state_mut::<Handlers>();
    handlers.current = if handler == 0 {
        handlers.default
    } else {
        handler
    };
    Ok(old)
}

/// Gives the report its first line, should the default handler now end the process.
pub fn explain_termination(m: &mut Machine, explanation: String) {
    m.thread_state_mut::<Explanation>().0 = Some(explanation);
}

/// `std::terminate`. An exception keeps the handler that was set when it was thrown.
pub fn terminate<T>(m: &mut Machine) -> Result<T> {
    let header = innermost_caught(m).map(|exception| native_header(m, exception));
    let handler = match header.transpose()?.flatten() {
        Some(header) => header.read(m)?.terminate_handler,
        None => get_terminate(m)?,
    };
    let call = |m: &mut Machine| m.call::<()>(handler, ());
    let message = match unwind::catch(m, Handles::Matching(|_, _| Ok(true)), call)? {
        Ok(()) => "terminate_handler unexpectedly returned",
        Err(_) => "terminate_handler unexpectedly threw an exception",
    };
    Err(fatal(m, message))
}

/// Runs `body` as libdispatch runs a callout: an exception unwinds this far, and ends the process.
/// The report shows where it was thrown.
pub fn terminate_on_exception(
    m: &mut Machine,
    rest: Rest<()>,
    body: impl FnOnce(&mut Machine, Rest<()>) -> Result<()>,
) -> Result<()> {
    let handler = unwind::begin_try(m, Handles::AllWithBacktrace);
    rest.finally(m, body, move |m, result| {
        terminate_if_caught(m, handler, result)
    })
}

fn terminate_if_caught(m: &mut Machine, handler: u64, result: Result<()>) -> Result<()> {
    let Err(caught) = unwind::end_try(m, handler, result)? else {
        return Ok(());
    };
    begin_catch(m, caught.exception)?;
    let mut result = terminate(m);
    if let (Err(Stop::Fault(fault)), Some(backtrace)) = (&mut result, caught.thrown_at)
        && fault.kind == FaultKind::Abort
    {
        fault.backtraces = vec![backtrace];
    }
    result
}

/// What the default handler says of the innermost `catch`'s exception.
pub fn describe_uncaught(m: &mut Machine) -> Result<String> {
    Ok(
        match innermost_caught(m)
            .map(|exception| thrown(m, exception))
            .transpose()?
        {
            None => "terminating".to_owned(),
            Some(None) => "terminating due to uncaught foreign exception".to_owned(),
            Some(Some(thrown)) => {
                let name = thrown.type_info.readable_name(m)?;
                let what = std_exceptions::what(m, thrown)?;
                let what = what.map(|what| format!(": {what}")).unwrap_or_default();
                format!("terminating due to uncaught exception of type {name}{what}")
            }
        },
    )
}

fn default_handler(m: &mut Machine) -> Result<()> {
    let message = describe_uncaught(m)?;
    let stop = fatal(m, &message);
    let explanation = m.thread_state_mut::<Explanation>().0.take();
    let stop = explanation.map_or(stop, Stop::abort);
    Err(match innermost_caught(m) {
        Some(_) => stop.caused_by(Defect::UncaughtException),
        None => stop,
    })
}
