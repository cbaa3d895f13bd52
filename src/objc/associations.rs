//! Associated objects.

use bitflags::bitflags;

use super::class::Trait;
use super::frames::{self, Step};
use super::isa::{HAS_ASSOCIATIONS, PACKED};
use super::layout::RwFlags;
use super::runtime::profile;
use super::send::send;
use super::types::Id;
use super::{arc, hooks, log, names, realize, weak};
use crate::dyld::Exports;
use crate::machine::{Machine, OrJump, Result};
use crate::trace::Event;

bitflags! {
    /// What the values of `objc_AssociationPolicy` are made of.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub struct Policy: u64 {
        const RETAIN = 1;
        const COPY = 3;
        const GETTER_RETAINS = 1 << 8;
        const GETTER_AUTORELEASES = 2 << 8;
        /// Kept by `objc_removeAssociatedObjects`, and released last.
        const SYSTEM = 1 << 16;
    }
}

/// By object and key.
#[derive(Clone, Default)]
struct Associations(imbl::OrdMap<(Id, u64), (Id, Policy)>);

pub fn exports(e: &mut Exports) {
    e.function(
        "objc_setAssociatedObject",
        |m: &mut Machine, object: Id, key: u64, value: Id, policy: u64| {
            let hook = hooks::hook(m, |hooks| hooks.set_associated);
            // `_noteAssociatedObjects` took the hook's place.
            match hook.is_nil() || profile(m).tells_of_first_use {
                true => set_without_hook(m, object, key, value, policy).map(OrJump::Value),
                false => Ok(OrJump::Jump(hook.0)),
            }
        },
    );
    e.function("objc_getAssociatedObject", associated);
    e.function(
        "objc_removeAssociatedObjects",
        |m: &mut Machine, object: Id| remove_all(m, object, false),
    );
}

pub fn set_without_hook(
    m: &mut Machine,
    object: Id,
    key: u64,
    value: Id,
    policy: u64,
) -> Result<()> {
    set_associated(m, object, key, value, Policy::from_bits_truncate(policy))
}

fn entries(m: &Machine, object: Id) -> impl Iterator<Item = (u64, Id, Policy)> {
    let all = m.state::<Associations>().into_iter();
    all.flat_map(move |all| {
        all.0
            .range((object, 0)..=(object, u64::MAX))
            .map(|(&(_, key), &(value, policy))| (key, value, policy))
    })
}

pub fn set_associated(
    m: &mut Machine,
    object: Id,
    key: u64,
    value: Id,
    policy: Policy,
) -> Result<()> {
    let words = [object.0, key, value.0, policy.bits()];
    frames::run(m, Step::SetAssociation, words, |m| {
        set(m, object, key, value, policy)
    })
}

fn set(m: &mut Machine, object: Id, key: u64, value: Id, policy: Policy) -> Result<()> {
    if object.is_nil() && value.is_nil() {
        return Ok(());
    }
    let class = realize::realize(m, object.class(m)?)?;
    if class
        .flags(m)?
        .contains(RwFlags::FORBIDS_ASSOCIATED_OBJECTS)
    {
        let subject = format!("instance ({:#x}) of class {}", object.0, class.name(m)?);
        return Err(log::fatal(
            m,
            format!(
                "objc_setAssociatedObject called on {subject} which does not allow associated objects"
            ),
        ));
    }
    let held = match policy {
        _ if value.is_nil() => value,
        _ if policy.contains(Policy::COPY) => send(m, value, "copy", ())?,
        _ if policy.contains(Policy::RETAIN) => arc::retain(m, value)?,
        _ => value,
    };
    m.trace(|m| {
        Ok(Event::Memory {
            step: "associate".to_owned(),
            object: names::object_name(m, object),
        })
    })?;
    let is_first = entries(m, object).next().is_none() && !held.is_nil();
    let all = &mut m.state_mut::<Associations>().0;
    let old = if held.is_nil() {
        all.remove(&(object, key))
    } else {
        all.insert((object, key), (held, policy))
    };
    if is_first && !object.is_tagged() {
        let isa = object.isa().read(m)?;
        if isa & PACKED != 0 {
            object.isa().write(m, isa | HAS_ASSOCIATIONS)?;
        } else if !class.has(m, Trait::DefaultRetain)? && !class.is_meta(m)? {
            weak::notify_of_first_use(m, object, "_noteAssociatedObjects")?;
        }
    }
    old.map_or(Ok(()), |(value, policy)| let_go(m, value, policy))
}

fn let_go(m: &mut Machine, value: Id, policy: Policy) -> Result<()> {
    if policy.contains(Policy::RETAIN) {
        arc::release(m, value)
    } else {
        Ok(())
    }
}

pub fn associated(m: &mut Machine, object: Id, key: u64) -> Result<Id> {
    frames::run(m, Step::GetAssociation, [object.0, key], |m| {
        get(m, object, key)
    })
}

fn get(m: &mut Machine, object: Id, key: u64) -> Result<Id> {
    let Some(&(value, policy)) = m
        .state::<Associations>()
        .and_then(|all| all.0.get(&(object, key)))
    else {
        return Ok(Id::NIL);
    };
    if policy.contains(Policy::GETTER_RETAINS) {
        m.without_preemption(|m| arc::retain(m, value))?;
    }
    if policy.contains(Policy::GETTER_AUTORELEASES) {
        arc::autorelease(m, value)
    } else {
        Ok(value)
    }
}

pub fn remove_all(m: &mut Machine, object: Id, is_deallocating: bool) -> Result<()> {
    let words = |m: &Machine| {
        entries(m, object)
            .next()
            .map(|_| [object.0, is_deallocating.into()])
    };
    frames::run_if(m, Step::RemoveAssociations, words, |m| {
        remove(m, object, is_deallocating)
    })
}

fn remove(m: &mut Machine, object: Id, is_deallocating: bool) -> Result<()> {
    let mut removed: Vec<_> = entries(m, object)
        .filter(|(.., policy)| is_deallocating || !policy.contains(Policy::SYSTEM))
        .collect();
    removed.sort_by_key(|(.., policy)| policy.contains(Policy::SYSTEM));
    for &(key, ..) in &removed {
        m.state_mut::<Associations>().0.remove(&(object, key));
    }
    removed
        .into_iter()
        .try_for_each(|(_, value, policy)| let_go(m, value, policy))
}
