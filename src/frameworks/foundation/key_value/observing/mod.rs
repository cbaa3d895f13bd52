//! Key-value observing.
//!
//! An observation watches keys of one object: the first of its path, and those that it depends on.
//! Where a path goes on, a relay observes the rest of it on the next object.

mod changes;
mod info;
mod registry;
mod relay;
mod subclass;

use std::rc::Rc;

use imbl::{OrdMap, OrdSet};

use super::{find_method, label, method_name};
use crate::dyld::Exports;
use crate::frameworks::foundation::array::object_at;
use crate::frameworks::foundation::collection::invalid_argument;
use crate::frameworks::foundation::index_set::checked_indexes;
use crate::frameworks::foundation::raise;
use crate::frameworks::foundation::set::{new_set, set_items};
use crate::frameworks::foundation::string::{new_string, string_constant, string_value};
use crate::frameworks::support::objects::is_kind_of;
use crate::machine::{Machine, Ptr, Result, Stop};
use crate::objc::{self, Class, ClassBuilder, Id, extend_class, send};
pub use changes::{
    Change, INSERTION, INTERSECT, MINUS, REMOVAL, REPLACEMENT, SET, UNION, changing,
};
use registry::{find, has_watchers, is_watched, observation, watched, watchers};
use relay::Tail;
pub use subclass::{notifies_of_entries, original_class};

const NEW: u64 = 1;
const OLD: u64 = 2;
const INITIAL: u64 = 4;
const PRIOR: u64 = 8;
const ADD: &str = "addObserver:forKeyPath:options:context:";
const REMOVE: &str = "removeObserver:forKeyPath:";
const REMOVE_IN_CONTEXT: &str = "removeObserver:forKeyPath:context:";
const OBSERVE: &str = "observeValueForKeyPath:ofObject:change:context:";

struct Observation {
    object: Id,
    path: Rc<str>,
    observer: Id,
    options: u64,
    context: Ptr<()>,
    keys: Vec<String>,
    tails: Vec<Tail>,
}

#[derive(Clone, Default)]
struct Observations {
    /// From a class to its notifying subclass, and from that to itself.
    subclasses: OrdMap<Class, Class>,
    /// Each subclass with the keys whose mutators it has been given. Like a device, objemu looks once.
    intercepted: OrdSet<(Class, Rc<str>)>,
    /// The instances of NSUserDefaults that have observers.
    defaults: OrdSet<Id>,
}

fn state(m: &mut Machine) -> &mut Observations {
    m.state_mut()
}

/// The instances of NSUserDefaults on which `key` is observed.
pub fn defaults_observing(m: &Machine, key: &str) -> Vec<Id> {
    let all = m
        .state::<Observations>()
        .map(|state| state.defaults.iter().copied());
    all.into_iter()
        .flatten()
        .filter(|&object| has_watchers(m, object, key))
        .collect()
}

fn forget(m: &mut Machine, id: u64) -> Result<()> {
    let Some(observation) = registry::remove(m, id) else {
        return Ok(());
    };
    let pending = changes::take_pending(m, id);
    for tail in &observation.tails {
        tail.close(m)?;
    }
    pending.iter().try_for_each(|pending| pending.release(m))
}

/// Does not touch the object, which may have been freed.
fn forget_object(m: &mut Machine, object: Id) -> Result<()> {
    for id in watched(m, object).map(|entry| entry.1).collect::<Vec<_>>() {
        forget(m, id)?;
    }
    state(m).defaults.remove(&object);
    info::forget(m, object)
}

/// Adds what the observation must watch to follow `path`, which is its own or one that it depends on.
fn plan(
    m: &mut Machine,
    id: u64,
    observation: &mut Observation,
    path: &str,
    is_dependency: bool,
) -> Result<()> {
    m.check_host_stack()?;
    let (key, rest) = path.split_once('.').unwrap_or((path, ""));
    // An operator is computed from the collection before it.
    if !rest.is_empty() && !rest.starts_with('@') {
        observation
            .tails
            .push(Tail::new(m, id, key, rest, is_dependency)?);
    }
    if observation.keys.iter().any(|known| known == key) {
        return Ok(());
    }
    observation.keys.push(key.to_owned());
    let (class, name): (Class, _) = (
        send(m, observation.object, "class", ())?,
        new_string(m, key)?,
    );
    let affecting = send(m, class, "keyPathsForValuesAffectingValueForKey:", (name,))?;
    for path in set_items(m, affecting)? {
        string_value(m, path).and_then(|path| plan(m, id, observation, &path, true))?;
    }
    Ok(())
}

fn add_observer(
    m: &mut Machine,
    object: Id,
    observer: Id,
    path: Id,
    options: u64,
    context: Ptr<()>,
) -> Result<()> {
    let path = string_value(m, path)?;
    let mut observation = Observation {
        object,
        path: path.as_str().into(),
        observer,
        options,
        context,
        keys: Vec::new(),
        tails: Vec::new(),
    };
    let id = registry::next_number(m);
    plan(m, id, &mut observation, &path, false)?;
    relay::follow(m, &observation)?;
    if !is_watched(m, object) {
        info::attach(m, object)?;
    }
    if is_kind_of(m, object, "NSUserDefaults")? {
        state(m).defaults.insert(object);
    }
    let observation = Rc::new(observation);
    registry::add(m, id, observation.clone());
    for key in &observation.keys {
        registry::watch(m, object, key, id);
        subclass::intercept(m, object, key)?;
    }
    match options & INITIAL {
        0 => Ok(()),
        _ => changes::notify_initially(m, &observation),
    }
}

fn remove_observer(
    m: &mut Machine,
    this: Id,
    observer: Id,
    path: Id,
    context: Option<Ptr<()>>,
) -> Result<()> {
    let path = string_value(m, path)?;
    if let Some(id) = find(m, this, observer, &path, context) {
        forget(m, id)?;
        if !is_watched(m, this) {
            subclass::restore(m, this)?;
            send::<()>(m, this, "setObservationInfo:", (Ptr::<()>::NULL,))?;
            forget_object(m, this)?;
        }
        return Ok(());
    }
    let mut shown = |object: Id| {
        Ok::<_, Stop>(format!(
            "<{} {:#x}>",
            send::<Class>(m, object, "class", ())?
                .name(m)
                .unwrap_or_default(),
            object.0
        ))
    };
    let reason = format!(
        "Cannot remove an observer {} for the key path \"{path}\" from {} because it is not registered as an observer.",
        shown(observer)?,
        shown(this)?
    );
    Err(raise(m, "NSRangeException", reason))
}

/// What the class method named `prefix` and the key answers, if there is one.
fn ask<R: crate::machine::Passed>(
    m: &mut Machine,
    class: Class,
    prefix: &str,
    key: Id,
) -> Result<Option<R>> {
    let name = method_name(prefix, &string_value(m, key)?, "");
    find_method(m, class.metaclass(m)?, &name[..])?
        .map(|(selector, _)| objc::send_selector(m, class.into(), selector, ()))
        .transpose()
}

fn describe(c: &mut ClassBuilder) {
    c.class_method(
        "automaticallyNotifiesObserversForKey:",
        |m: &mut Machine, class: Class, key: Id| {
            Ok(ask(m, class, "automaticallyNotifiesObserversOf", key)?.unwrap_or(true))
        },
    );
    c.class_method(
        "keyPathsForValuesAffectingValueForKey:",
        |m: &mut Machine, class: Class, key: Id| {
            ask(m, class, "keyPathsForValuesAffecting", key)?.map_or_else(|| new_set(m, &[]), Ok)
        },
    );
    c.method(ADD, add_observer);
    c.method(
        REMOVE,
        |m: &mut Machine, this: Id, observer: Id, path: Id| {
            remove_observer(m, this, observer, path, None)
        },
    );
    c.method(
        REMOVE_IN_CONTEXT,
        |m: &mut Machine, this: Id, observer: Id, path: Id, context: Ptr<()>| {
            remove_observer(m, this, observer, path, Some(context))
        },
    );
    c.method("_isKVOA", |_: &mut Machine, _: Id| Ok(false));
    changes::describe(c);
    c.method(OBSERVE, |m: &mut Machine, this: Id, path: Id, _: Id, _: Id, _: Ptr<()>| -> Result<()> {
        let (class, path) = (this.class(m)?.name(m)?, string_value(m, path)?);
        let reason = format!("<{class}: {:#x}>: An -observeValueForKeyPath:ofObject:change:context: message was received but not handled.\nKey path: {path}", this.0);
        Err(raise(m, "NSInternalInconsistencyException", reason))
    });
}

fn refuse(m: &mut Machine, this: Id, selector: &str, path: Id) -> Result<()> {
    let (label, path) = (label(m, this, selector)?, string_value(m, path)?);
    Err(invalid_argument(
        m,
        format!("{label} is not supported. Key path: {path}"),
    ))
}

/// A collection has no properties of its own to observe.
fn describe_refusal(c: &mut ClassBuilder) {
    c.method(
        ADD,
        |m: &mut Machine, this: Id, _: Id, path: Id, _: u64, _: Ptr<()>| refuse(m, this, ADD, path),
    );
    c.method(REMOVE, |m: &mut Machine, this: Id, _: Id, path: Id| {
        refuse(m, this, REMOVE, path)
    });
    c.method(
        REMOVE_IN_CONTEXT,
        |m: &mut Machine, this: Id, _: Id, path: Id, _: Ptr<()>| {
            refuse(m, this, REMOVE_IN_CONTEXT, path)
        },
    );
}

fn send_to_members(
    m: &mut Machine,
    array: Id,
    indexes: Id,
    selector: &str,
    arguments: impl crate::machine::Arguments + Copy,
) -> Result<()> {
    for index in checked_indexes(m, array, selector, indexes, 0)? {
        let member = object_at(m, array, index)?;
        send::<()>(m, member, selector, arguments)?;
    }
    Ok(())
}

fn describe_members(c: &mut ClassBuilder) {
    c.method(
        "addObserver:toObjectsAtIndexes:forKeyPath:options:context:",
        |m: &mut Machine,
         this: Id,
         observer: Id,
         indexes: Id,
         path: Id,
         options: u64,
         context: Ptr<()>| {
            send_to_members(m, this, indexes, ADD, (observer, path, options, context))
        },
    );
    c.method(
        "removeObserver:fromObjectsAtIndexes:forKeyPath:",
        |m: &mut Machine, this: Id, observer: Id, indexes: Id, path: Id| {
            send_to_members(m, this, indexes, REMOVE, (observer, path))
        },
    );
    c.method(
        "removeObserver:fromObjectsAtIndexes:forKeyPath:context:",
        |m: &mut Machine, this: Id, observer: Id, indexes: Id, path: Id, context: Ptr<()>| {
            send_to_members(
                m,
                this,
                indexes,
                REMOVE_IN_CONTEXT,
                (observer, path, context),
            )
        },
    );
}

pub fn exports(e: &mut Exports) {
    extend_class(e, "NSObject", describe);
    extend_class(e, "NSArray", describe_members);
    for class in ["NSArray", "NSSet", "NSOrderedSet"] {
        extend_class(e, class, describe_refusal);
    }
    info::exports(e);
    relay::exports(e);
    for (symbol, text) in [
        ("NSKeyValueChangeKindKey", "kind"),
        ("NSKeyValueChangeNewKey", "new"),
        ("NSKeyValueChangeOldKey", "old"),
        ("NSKeyValueChangeIndexesKey", "indexes"),
        (
            "NSKeyValueChangeNotificationIsPriorKey",
            "notificationIsPrior",
        ),
    ] {
        string_constant(e, symbol, text);
    }
}
