//! Which cached methods a change to a class throws out.

use super::cache::{self, Cache};
use super::frames::{self, Step};
use super::hierarchy;
use super::host_class::forget_inherited;
use super::lists::EntryList;
use super::profile::Flushing;
use super::runtime::{profile, runtime};
use super::types::{Class, Imp, Sel};
use crate::machine::{Machine, Result};
use crate::trace::Event;

fn trace_flush(m: &mut Machine, class: Class, cause: &str, stale: Vec<u32>) -> Result<()> {
    let is_internal = m.is_internal() || class.is_internal(m);
    cache::trace_change(m, class, is_internal, stale, |m| {
        Ok(Event::Flush {
            class: class.name(m)?,
            meta: class.is_meta(m)?,
            cause: cause.to_owned(),
            host: class.is_host(),
        })
    })
}

/// Empties one cache, keeping its capacity.
fn erase(m: &mut Machine, class: Class, cause: &str) -> Result<()> {
    let mut cache = Cache::of(m, class)?;
    if cache.occupied == 0 || cache.capacity() == 0 {
        return Ok(());
    }
    trace_flush(m, class, cause, Vec::new())?;
    match profile(m).flushing {
        Flushing::Buckets => cache.reallocate(m, cache.capacity()),
        _ => cache.make_empty(m),
    }
}

/// Makes the buckets that `is_stale` picks lead to a miss. They keep their selectors.
fn erase_buckets(
    m: &mut Machine,
    class: Class,
    cause: &str,
    is_stale: impl Fn(Sel, Imp) -> bool,
) -> Result<()> {
    let (cache, miss) = (Cache::of(m, class)?, Imp(runtime(m).messenger.uncached));
    let mut stale = Vec::new();
    for index in 0..cache.capacity() {
        if let Some((selector, imp)) = cache.entry(m, index)?
            && imp != miss
            && is_stale(selector, imp)
        {
            cache.set_entry(m, index, selector, miss)?;
            stale.push(index);
        }
    }
    if stale.is_empty() {
        return Ok(());
    }
    trace_flush(m, class, cause, stale)
}

/// Empties the caches of a realized class and its subclasses, or with `None` of every class.
pub fn subtree(m: &mut Machine, top: Option<Class>, cause: &str) -> Result<()> {
    forget_inherited(m);
    hierarchy::subtree(m, top)?
        .into_iter()
        .try_for_each(|class| erase(m, class, cause))
}

/// Shows a debugger `body` as `flushCaches`, called by objc4's function of the name `caller`.
fn as_flush(
    m: &mut Machine,
    top: Option<Class>,
    caller: &str,
    body: impl FnOnce(&mut Machine) -> Result<()>,
) -> Result<()> {
    let words = |_: &Machine| {
        let mut words = vec![0; 2 + caller.len() / 8];
        words[0] = top.unwrap_or_default().0;
        bytemuck::cast_slice_mut::<u64, u8>(&mut words[1..])[..caller.len()]
            .copy_from_slice(caller.as_bytes());
        Some(words)
    };
    frames::run_if(m, Step::Flush, words, body)
}

/// `_objc_flush_caches`.
pub fn class_and_metaclass(m: &mut Machine, class: Class, cause: &str) -> Result<()> {
    let caller = match cause {
        "class_setSuperclass" => "setSuperclass",
        _ => "_objc_flush_caches",
    };
    if class.is_nil() {
        as_flush(m, None, caller, |m| subtree(m, None, cause))?;
        return cache::collect_garbage(m);
    }
    let has_isa = profile(m).flushes_isa_of_metaclass || !class.is_meta(m)?;
    let isa = has_isa.then_some(class.metaclass(m)?);
    for top in std::iter::once(class).chain(isa) {
        if top.is_realized(m)? {
            as_flush(m, Some(top), caller, |m| subtree(m, Some(top), cause))?;
        }
    }
    Ok(())
}

pub fn after_adding(m: &mut Machine, class: Class, lists: &[u64], cause: &str) -> Result<()> {
    forget_inherited(m);
    #[cfg(test)]
    if super::check::bugs::Bug::AddedMethodSparesSubclasses.is_in(m)
        && profile(m).flushing != Flushing::Buckets
    {
        return erase(m, class, cause);
    }
    if profile(m).flushing != Flushing::Buckets {
        let caller = match cause {
            "category" => "attachCategories",
            _ => "addMethods_finish",
        };
        return as_flush(m, Some(class), caller, |m| subtree(m, Some(class), cause));
    }
    let mut added = rustc_hash::FxHashSet::default();
    for &list in lists {
        for method in EntryList::read(m, list)?.methods() {
            added.insert(method.selector(m)?);
        }
    }
    let classes = hierarchy::subtree(m, Some(class))?;
    classes.into_iter().try_for_each(|class| {
        erase_buckets(m, class, cause, |selector, _| added.contains(&selector))
    })
}

/// `old` holds each changed method's selector and previous implementation. `class` is the class
/// that has those methods, where that is known.
pub fn after_replacing(
    m: &mut Machine,
    class: Option<Class>,
    old: &[(Sel, Imp)],
    cause: &str,
) -> Result<()> {
    let erase = |m: &mut Machine| erase_replaced(m, class, old, cause);
    match old.len() {
        _ if profile(m).flushing == Flushing::Buckets => erase(m),
        1 => as_flush(m, class, "_method_setImplementation", erase),
        _ => as_flush(m, class, "method_exchangeImplementations", erase),
    }
}

fn erase_replaced(
    m: &mut Machine,
    class: Option<Class>,
    old: &[(Sel, Imp)],
    cause: &str,
) -> Result<()> {
    forget_inherited(m);
    let flushing = profile(m).flushing;
    let mut classes = hierarchy::subtree(m, class)?;
    if let Some(class) = class.filter(|_| flushing == Flushing::Buckets) {
        classes.extend(hierarchy::subtree(m, Some(class.metaclass(m)?))?);
    }
    for class in classes {
        match flushing {
            Flushing::Buckets => erase_buckets(m, class, cause, |_, imp| {
                old.iter().any(|&(_, old)| old == imp)
            })?,
            Flushing::Everything => erase(m, class, cause)?,
            Flushing::Holders => {
                for &(selector, imp) in old {
                    if Cache::of(m, class)?.get(m, selector)? == Some(imp) {
                        erase(m, class, cause)?;
                    }
                }
            }
        }
    }
    Ok(())
}
