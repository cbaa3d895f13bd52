//! Sends from host code, and the host's view of the guest's sends.

use super::host_class::announcing;
use super::lookup::{Lookup, look_up};
use super::messenger::{CLASS_REGISTER, IMP_REGISTER, IS_SUPER_REGISTER};
use super::names::{imp_name, object_name};
use super::profile::LookupArguments;
use super::runtime::{profile, runtime};
use super::selectors::selector;
use super::shortcut::send_target;
use super::tracing::repeats::Hit;
use super::tracing::steps::{self, Owner};
use super::tracing::values;
use super::types::{Class, Id, Imp, Sel};
use super::zombies;
use crate::machine::layout::{is_user_code, strip_signature};
use crate::machine::{
    Argument, Arguments, FP, LR, Machine, Next, OrJump, Passed, Result, Shape, Value,
};
use crate::trace::{CacheResult, Event, method_name};

/// How many sends a report lists.
const RECENT: usize = 8;
/// A receiver, a selector and the longest tuple of arguments.
const MAX_ARGUMENTS: usize = 9;

/// The address of `objc_msgSend`.
pub fn messenger_address(m: &Machine) -> u64 {
    runtime(m).messenger.send
}

/// Sends a message as the emulated `objc_msgSend` does. In a debug build, a host method that it
/// reaches checks that the arguments and the result are passed as its own are.
#[inline]
pub fn send<R: Passed>(
    m: &mut Machine,
    receiver: impl Into<Id>,
    name: &str,
    arguments: impl Arguments,
) -> Result<R> {
    let selector = selector(m, name)?;
    let Id(receiver) = receiver.into();
    call(
        m,
        send_target(m, Id(receiver), selector),
        receiver,
        selector,
        arguments,
        Some(Id(receiver)),
    )
}

/// For a selector of the guest's choice, whose types are not checked.
pub fn send_selector<R: Passed>(
    m: &mut Machine,
    receiver: Id,
    selector: Sel,
    arguments: impl Arguments,
) -> Result<R> {
    call_method(
        m,
        send_target(m, receiver, selector),
        receiver.0,
        selector,
        arguments,
    )
}

/// `[super name]` in a method of `class`.
pub fn send_super<R: Passed>(
    m: &mut Machine,
    receiver: Id,
    class: Class,
    name: &str,
    arguments: impl Arguments,
) -> Result<R> {
    let selector = selector(m, name)?;
    m.with_stack_bytes(16, |m, pair| {
        m.mem.write(pair, [receiver.0, class.0])?;
        call(
            m,
            runtime(m).messenger.send_super2,
            pair,
            selector,
            arguments,
            Some(receiver),
        )
    })
}

/// Calls a messenger or an implementation.
pub fn call_method<R: Passed>(
    m: &mut Machine,
    target: u64,
    first: u64,
    selector: Sel,
    arguments: impl Arguments,
) -> Result<R> {
    call(m, target, first, selector, arguments, None)
}

/// The types are checked if the send reaches a host method of `checked`.
fn call<R: Passed>(
    m: &mut Machine,
    target: u64,
    first: u64,
    selector: Sel,
    arguments: impl Arguments,
    checked: Option<Id>,
) -> Result<R> {
    let mut result = <R::Raw as bytemuck::Zeroable>::zeroed();
    arguments.with(|rest| {
        let mut all: [Argument; MAX_ARGUMENTS] =
            [(Shape::POINTER, bytemuck::bytes_of(&first)); MAX_ARGUMENTS];
        all[1].1 = bytemuck::bytes_of(&selector);
        all[2..2 + rest.len()].copy_from_slice(rest);
        let mut call = |m: &mut Machine| {
            m.call_host_with(
                target,
                &all[..2 + rest.len()],
                R::Raw::SHAPE,
                bytemuck::bytes_of_mut(&mut result),
            )
        };
        match checked.filter(|_| cfg!(debug_assertions)) {
            Some(receiver) => announcing(m, (receiver, selector), (R::Raw::SHAPE, rest), call),
            None => call(m),
        }
    })?;
    Ok(R::from_raw(result))
}

/// Ends a host function by sending a message with these pointer-sized arguments, so that the method
/// returns straight to the host function's caller.
#[inline]
pub fn tail_send<R>(
    m: &mut Machine,
    receiver: impl Into<Id>,
    name: &str,
    arguments: &[u64],
) -> Result<OrJump<R>> {
    let (receiver, selector) = (receiver.into(), selector(m, name)?);
    tail_send_selector::<()>(m, receiver, selector, arguments);
    Ok(OrJump::Jump(send_target(m, receiver, selector)))
}

#[inline]
pub fn tail_send_selector<R>(
    m: &mut Machine,
    receiver: Id,
    selector: Sel,
    arguments: &[u64],
) -> OrJump<R> {
    m.cpu.set_x(0, receiver.0);
    m.cpu.set_x(1, selector.0);
    for (index, &value) in (2..).zip(arguments) {
        m.cpu.set_x(index, value);
    }
    OrJump::Jump(runtime(m).messenger.send)
}

#[derive(Clone, Copy)]
struct Send {
    receiver: Id,
    selector: Sel,
    class: Class,
    cache: CacheResult,
}

/// The latest sends that the host saw, in a ring that runs from the newest to older ones.
#[derive(Clone, Default)]
struct Recent {
    sends: [Option<Send>; RECENT],
    newest: usize,
}

impl Send {
    #[inline]
    fn remember(self, m: &mut Machine) {
        let recent = m.state_mut::<Recent>();
        recent.newest = (recent.newest + RECENT - 1) % RECENT;
        recent.sends[recent.newest] = Some(self);
    }

    /// Names that cannot be read are left blank, so that tracing does not change where a run fails.
    fn event(self, m: &mut Machine, imp: Option<Imp>) -> Event {
        let meta = self.class.is_meta(m).unwrap_or(false);
        let is_super = self.cache != CacheResult::Nil && m.cpu.x(IS_SUPER_REGISTER) == 1;
        Event::Send {
            class: self.class.name(m).unwrap_or_default(),
            meta,
            selector: self.selector.name(m).unwrap_or_default(),
            cache: self.cache,
            imp: imp.map(|imp| imp_name(m, imp, self.selector)),
            object: (!self.receiver.is_nil() && (!meta || is_super))
                .then(|| object_name(m, self.receiver)),
            is_super,
            host: self.class.is_host(),
            args: Vec::new(),
        }
    }
}

/// A line for each of the latest misses, and when tracing for hits too.
pub fn recent_sends(m: &Machine) -> Vec<String> {
    let describe = |send: &Send| {
        let name = send
            .class
            .name(m)
            .unwrap_or_else(|_| format!("{:#x}", send.class.0));
        let selector = send
            .selector
            .name(m)
            .unwrap_or_else(|_| format!("{:#x}", send.selector.0));
        let result = if send.cache == CacheResult::Hit {
            "hit"
        } else {
            "miss"
        };
        format!(
            "{}  {result}",
            method_name(&name, send.class.is_meta(m).unwrap_or(false), &selector)
        )
    };
    m.state::<Recent>()
        .map(|recent| {
            let sends = recent.sends.iter().cycle().skip(recent.newest).take(RECENT);
            sends.flatten().map(describe).collect()
        })
        .unwrap_or_default()
}

/// A send that an internal function makes is internal too, unless it reaches the user's code.
fn is_internal_send(m: &Machine, imp: Option<Imp>) -> bool {
    m.is_internal() && !imp.is_some_and(|imp| is_user_code(imp.0))
}

/// The express path of [`observe_hit`], for when no value has to be described.
pub fn observe_plain_hit(m: &mut Machine, receiver: u64) -> Result<Option<Next>> {
    if m.shows_values() {
        return Ok(None);
    }
    observe_hit(m, Id(receiver), Sel(m.cpu.x(1))).map(Some)
}

/// Where a traced hit goes.
#[inline(always)]
pub fn observe_hit(m: &mut Machine, receiver: Id, selector: Sel) -> Result<Next> {
    let (class, imp) = (Class(m.cpu.x(CLASS_REGISTER)), Imp(m.cpu.x(IMP_REGISTER)));
    let send = Send {
        receiver,
        selector,
        class,
        cache: CacheResult::Hit,
    };
    let is_internal = is_internal_send(m, Some(imp));
    m.close_previous_send();
    if m.shows(is_internal) {
        send.remember(m);
        trace_hit(m, send, imp, is_internal)?;
        m.open_send();
    } else {
        steps::hide(m, imp.0);
    }
    Ok(Next::Jump(imp.0))
}

#[inline]
fn trace_hit(m: &mut Machine, send: Send, imp: Imp, is_internal: bool) -> Result<()> {
    let hit = Hit {
        class: send.class,
        selector: send.selector,
        is_super: m.cpu.x(IS_SUPER_REGISTER) == 1,
    };
    if hit.trace_again(m, send.receiver, imp, is_internal)? {
        return Ok(());
    }
    let mut event = send.event(m, Some(imp));
    hit.learn(m, imp, &event);
    if m.shows_values() {
        values::follow(m, &mut event, send.class, send.selector, is_internal);
    }
    trace_with_steps(m, event, is_internal, imp.0)
}

/// `target` is where the send goes on.
fn trace_with_steps(m: &mut Machine, event: Event, is_internal: bool, target: u64) -> Result<()> {
    let owner = Owner::of(m, &event, is_internal);
    m.trace_as(is_internal, |_| Ok(event))?;
    if let Some(owner) = owner {
        owner.go_on(m, target);
    }
    Ok(())
}

/// Where a traced send to nil goes.
pub fn observe_nil(m: &mut Machine, receiver: Id, selector: Sel) -> Result<Next> {
    m.close_previous_send();
    let (is_internal, return_nil) = (m.is_internal(), runtime(m).messenger.return_nil);
    if m.shows(is_internal) {
        let send = Send {
            receiver,
            selector,
            class: Class::NIL,
            cache: CacheResult::Nil,
        };
        let event = send.event(m, None);
        trace_with_steps(m, event, is_internal, return_nil)?;
    } else {
        steps::hide(m, return_nil);
    }
    Ok(Next::Jump(return_nil))
}

/// `lookUpImpOrForward` as the guest calls it, which is almost always for a send that missed.
pub fn look_up_for_guest(
    m: &mut Machine,
    first: u64,
    selector: Sel,
    third: u64,
    bits: u32,
) -> Result<Imp> {
    let flag_if = |is_set: bool, flag| if is_set { flag } else { Lookup::empty() };
    let (receiver, class, flags) = match profile(m).lookup_arguments {
        LookupArguments::Booleans => {
            let [initialize, cache, resolver] = [3, 4, 5].map(|index| m.cpu.x(index) as u8 != 0);
            let flags = flag_if(initialize, Lookup::INITIALIZE)
                | flag_if(cache, Lookup::CACHE)
                | flag_if(resolver, Lookup::RESOLVER);
            (Id(third), Class(first), flags)
        }
        LookupArguments::FlagsWithCache => (
            Id(first),
            Class(third),
            Lookup::from_bits_truncate(bits & 15),
        ),
        LookupArguments::FlagsWithNoCache => {
            let flags = Lookup::from_bits_truncate(bits & 3)
                | flag_if(bits & 4 != 0, Lookup::NIL)
                | flag_if(bits & 8 != 0, Lookup::NO_FILL);
            (Id(first), Class(third), flags)
        }
    };
    if m.cpu.x(LR) != runtime(m).messenger.after_lookup {
        return look_up(m, receiver, selector, class, flags)?.for_guest(m);
    }
    let send = Send {
        receiver,
        selector,
        class,
        cache: CacheResult::Miss,
    };
    zombies::trap_if_zombie(m, receiver, selector, class)?;
    // What host code sends on the way to a crash would push the program's own sends out.
    if is_user_code(strip_signature(m.mem.read(m.cpu.x(FP).wrapping_add(8))?)) {
        send.remember(m);
    }
    match m.tracing() {
        true => trace_miss(m, send, flags),
        false => look_up(m, receiver, selector, class, flags),
    }
}

fn trace_miss(m: &mut Machine, send: Send, flags: Lookup) -> Result<Imp> {
    let Send {
        receiver,
        selector,
        class,
        ..
    } = send;
    m.close_previous_send();
    let mut event = send.event(m, None);
    let (name, meta, selector_name) = event
        .method()
        .map(|(class, meta, name)| (class.to_owned(), meta, name.to_owned()))
        .unwrap_or_default();
    let pending = m.trace_pending_send(event.clone())?;
    let owner = Owner::of(m, &event, m.is_internal());
    owner.iter().for_each(|owner| owner.claim_steps(m));
    let result = m.nested(m.shows(m.is_internal()), |m| {
        m.trace(|_| {
            Ok(Event::Uncached {
                class: name,
                meta,
                selector: selector_name,
                flags: flags.bits(),
            })
        })?;
        look_up(m, receiver, selector, class, flags)
    });
    let imp = result.as_ref().ok().copied();
    let is_internal = is_internal_send(m, imp);
    if let (Event::Send { imp: name, .. }, Some(imp)) = (&mut event, imp) {
        *name = Some(imp_name(m, imp, selector));
        if m.shows_values() && m.shows(is_internal) {
            values::with_saved_arguments(m, |m| {
                values::follow(m, &mut event, class, selector, is_internal)
            });
        }
        if let Some(owner) = owner {
            owner.go_on(m, runtime(m).messenger.after_lookup);
        }
    }
    m.complete_send(pending, event, is_internal)?;
    if m.shows(is_internal) {
        m.open_send();
    }
    result
}
