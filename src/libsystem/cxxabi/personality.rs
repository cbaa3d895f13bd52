//! `__gxx_personality_v0`: what a C++ or Objective-C frame does with an exception.

use super::casts::can_catch;
use super::exceptions::{Thrown, begin_catch, native_header, thrown};
use super::terminate::terminate;
use crate::machine::{Machine, Ptr, Result};
use crate::unwind::{Action, Exception, Frame, Lsda, Phase, Reason};

enum Finding {
    Nothing,
    Cleanup {
        landing_pad: u64,
    },
    Handler {
        landing_pad: u64,
        selector: i64,
        adjusted: u64,
    },
}

pub fn personality(
    m: &mut Machine,
    _version: i32,
    phase: u32,
    _class: u64,
    exception: Ptr<Exception>,
    context: Ptr<Frame>,
) -> Result<u32> {
    let phase = Phase::from_bits_retain(phase);
    let header = native_header(m, exception)?;
    if let Some(header) = header.filter(|_| phase.contains(Phase::HANDLER_FRAME)) {
        let found = header.read(m)?;
        return context.land(m, found.landing_pad, exception, found.selector.into());
    }
    match (
        examine(m, exception, &context.read(m)?)?,
        phase.contains(Phase::SEARCH),
    ) {
        (Finding::Nothing, _) | (Finding::Cleanup { .. }, true) => Ok(Reason::CONTINUE),
        (Finding::Cleanup { landing_pad }, false) => context.land(m, landing_pad, exception, 0),
        (
            Finding::Handler {
                landing_pad,
                selector,
                adjusted,
            },
            is_search,
        ) => {
            if let Some(header) = header {
                header.update(m, |header| {
                    header.landing_pad = landing_pad;
                    header.selector = selector as i32;
                    header.adjusted = adjusted;
                })?;
            }
            match is_search {
                true => Ok(Reason::HANDLER_FOUND),
                false => context.land(m, landing_pad, exception, selector),
            }
        }
    }
}

fn examine(m: &mut Machine, exception: Ptr<Exception>, frame: &Frame) -> Result<Finding> {
    let Some(lsda) = Lsda::of(m, frame)? else {
        return Ok(Finding::Nothing);
    };
    let Some(site) = lsda.call_site(m, frame)? else {
        begin_catch(m, exception)?;
        return terminate(m);
    };
    let (thrown, landing_pad) = (thrown(m, exception)?, site.landing_pad);
    let object = thrown.map_or(0, |thrown| thrown.object);
    let mut finding = Finding::Nothing;
    for action in lsda.actions(m, site)? {
        let (selector, adjusted) = match action {
            Action::Cleanup => {
                finding = Finding::Cleanup { landing_pad };
                continue;
            }
            Action::Catch {
                selector,
                type_info: 0,
            } => (selector, Some(object)),
            Action::Catch {
                selector,
                type_info,
            } => (selector, first_match(m, &[type_info], thrown)?),
            Action::Allow { selector, types } => (
                selector,
                first_match(m, &types, thrown)?.is_none().then_some(object),
            ),
        };
        if let Some(adjusted) = adjusted {
            return Ok(Finding::Handler {
                landing_pad,
                selector,
                adjusted,
            });
        }
    }
    Ok(finding)
}

/// Another language's exception matches no type.
fn first_match(m: &mut Machine, types: &[u64], thrown: Option<Thrown>) -> Result<Option<u64>> {
    let Some(thrown) = thrown else {
        return Ok(None);
    };
    let mut matches = types
        .iter()
        .map(|&caught| can_catch(m, Ptr::new(caught), thrown));
    matches.find_map(Result::transpose).transpose()
}
