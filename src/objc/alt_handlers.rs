//! `objc_addExceptionHandler`: functions to call when an exception reaches an enclosing `@try`.

use super::exceptions::{PERSONALITY, print};
use super::log;
use super::types::Id;
use crate::dyld::{self, Exports};
use crate::machine::{Machine, Result};
use crate::unwind::{Action, Frame, Lsda, Walk};

const UNKNOWN_TOKEN: &str = "objc_removeExceptionHandler() called with unknown alt handler; \
    this is probably a bug in multithreaded AppKit use. ";

/// One `@try` in one frame.
#[derive(Clone, Copy, PartialEq)]
struct Scope {
    stack_pointer: u64,
    landing_pad: u64,
}

#[derive(Clone, Copy)]
struct Handler {
    function: u64,
    context: u64,
    scope: Scope,
}

/// A token is one more than a position here.
#[derive(Clone, Default)]
struct Handlers(Vec<Option<Handler>>);

pub fn exports(e: &mut Exports) {
    e.function("objc_addExceptionHandler", add);
    e.function("objc_removeExceptionHandler", remove);
}

/// `None` unless the frame's call is inside a `@try` that has a handler.
fn scope_of(m: &Machine, frame: &Frame) -> Result<Option<Scope>> {
    if let Some(lsda) = Lsda::of(m, frame)?
        && let Some(site) = lsda.call_site(m, frame)?
        && lsda
            .actions(m, site)?
            .iter()
            .any(|action| matches!(action, Action::Catch { .. }))
    {
        return Ok(Some(Scope {
            stack_pointer: frame.registers.sp,
            landing_pad: site.landing_pad,
        }));
    }
    Ok(None)
}

/// Gives zero when no `@try` encloses the call.
fn add(m: &mut Machine, function: u64, context: u64) -> Result<u64> {
    let (personality, mut walk) = (dyld::system_symbol(m, PERSONALITY)?, Walk::new(m));
    while let Some(frame) = walk.next(m)? {
        if frame.function.personality == personality
            && let Some(scope) = scope_of(m, &frame)?
        {
            let handlers = &mut m.thread_state_mut::<Handlers>().0;
            let index = handlers
                .iter()
                .position(Option::is_none)
                .unwrap_or(handlers.len());
            handlers.resize(handlers.len().max(index + 1), None);
            handlers[index] = Some(Handler {
                function,
                context,
                scope,
            });
            return Ok(index as u64 + 1);
        }
    }
    Ok(0)
}

fn remove(m: &mut Machine, token: u64) -> Result<()> {
    let Some(index) = token.checked_sub(1) else {
        return Ok(());
    };
    let handlers = &mut m.thread_state_mut::<Handlers>().0;
    if handlers
        .get_mut(index as usize)
        .and_then(Option::take)
        .is_some()
    {
        return Ok(());
    }
    let advice = "Set environment variable OBJC_DEBUG_ALT_HANDLERS=YES or break in objc_alt_handler_error() to debug.";
    log::inform(m, [UNKNOWN_TOKEN, advice].concat())?;
    Err(log::fatal(m, UNKNOWN_TOKEN))
}

/// Calls and removes the handlers of a frame that is being unwound.
pub fn call_due(m: &mut Machine, frame: &Frame) -> Result<()> {
    let count = m
        .thread_state::<Handlers>()
        .map_or(0, |handlers| handlers.0.len());
    if count == 0 {
        return Ok(());
    }
    let scope = scope_of(m, frame)?;
    for index in 0..count {
        let slot = &mut m.thread_state_mut::<Handlers>().0[index];
        let Some(Handler {
            function, context, ..
        }) = slot.take_if(|handler| Some(handler.scope) == scope)
        else {
            continue;
        };
        print(m, |_| {
            let (start, end, sp) = (frame.function.start, frame.registers.pc, frame.registers.sp);
            Ok(format!(
                "calling alt handler {function:#x}({context:#x}) from frame [ip={start:#x}..{end:#x} sp={sp:#x}]"
            ))
        })?;
        if function != 0 {
            m.call::<()>(function, (Id::NIL, context))?;
        }
    }
    Ok(())
}
