//! Telling observers of a change.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{
    NEW, OBSERVE, OLD, Observation, PRIOR, has_watchers, is_watched, observation, relay, watchers,
};
use crate::frameworks::foundation::collection::{filtered, invalid_argument, release_all};
use crate::frameworks::foundation::key_value::or_null;
use crate::frameworks::foundation::number::{Number, new_number};
use crate::frameworks::foundation::set::{new_set, set_items};
use crate::frameworks::foundation::string::{is_string, new_string, string_value};
use crate::frameworks::support::text::new_record;
use crate::machine::{Machine, Result};
use crate::objc::{self, Class, ClassBuilder, Id, send};

// NSKeyValueChange.
const SETTING: u64 = 1;
pub const INSERTION: u64 = 2;
pub const REMOVAL: u64 = 3;
pub const REPLACEMENT: u64 = 4;
// NSKeyValueSetMutationKind.
pub const UNION: u64 = 1;
pub const MINUS: u64 = 2;
pub const INTERSECT: u64 = 3;
pub const SET: u64 = 4;

pub const IS_PRIOR: &str = "notificationIsPrior";

#[derive(Clone, Copy)]
pub enum Change {
    Setting,
    /// An `NSKeyValueChange`, and an index set.
    Ordered(u64, Id),
    /// An `NSKeyValueSetMutationKind`, and a set.
    Unordered(u64, Id),
}

/// What is known of a change before it is made. In an observation, it owns its objects.
#[derive(Clone, Copy)]
pub struct Pending {
    kind: u64,
    indexes: Id,
    old: Id,
    /// The objects that join a set.
    added: Id,
}

impl Pending {
    const SETTING: Self = Self {
        kind: SETTING,
        indexes: Id::NIL,
        old: Id::NIL,
        added: Id::NIL,
    };

    fn objects(self) -> [Id; 3] {
        [self.indexes, self.old, self.added]
    }

    pub fn release(self, m: &mut Machine) -> Result<()> {
        release_all(m, &self.objects())
    }
}

/// Each observation's changes that have begun, the latest last.
#[derive(Clone, Default)]
struct Begun(FxHashMap<u64, SmallVec<[Pending; 1]>>);

/// For an observation that is ending.
pub fn take_pending(m: &mut Machine, id: u64) -> SmallVec<[Pending; 1]> {
    m.state_mut::<Begun>().0.remove(&id).unwrap_or_default()
}

fn current(m: &mut Machine, observation: &Observation) -> Result<Id> {
    let path = new_string(m, &observation.path)?;
    send(m, observation.object, "valueForKeyPath:", (path,))
}

/// The whole value, or its members at `indexes`. Nil unless the observer asked for it.
fn value(m: &mut Machine, observation: &Observation, option: u64, indexes: Id) -> Result<Id> {
    if observation.options & option == 0 {
        return Ok(Id::NIL);
    }
    let whole = current(m, observation)?;
    match indexes {
        Id::NIL => or_null(m, whole),
        _ => send(m, whole, "objectsAtIndexes:", (indexes,)),
    }
}

/// The members of `set` that are, or are not, in `other`.
fn sift(m: &mut Machine, set: Id, other: Id, keeps_shared: bool) -> Result<Id> {
    let items = set_items(m, set)?;
    let kept = filtered(m, &items, |m, item| {
        Ok(send::<bool>(m, other, "containsObject:", (item,))? == keeps_shared)
    })?;
    new_set(m, &kept)
}

fn before_set_mutation(
    m: &mut Machine,
    observation: &Observation,
    mutation: u64,
    objects: Id,
) -> Result<Pending> {
    let kind = match mutation {
        UNION => INSERTION,
        MINUS | INTERSECT => REMOVAL,
        SET => REPLACEMENT,
        _ => {
            return Err(invalid_argument(
                m,
                format!("{mutation} is not a kind of set mutation"),
            ));
        }
    };
    let mut pending = Pending {
        kind,
        ..Pending::SETTING
    };
    if observation.options & OLD != 0 && kind != INSERTION {
        pending.old =
            current(m, observation).and_then(|set| sift(m, set, objects, mutation == MINUS))?;
    }
    if observation.options & NEW != 0 && kind != REMOVAL {
        pending.added = current(m, observation).and_then(|set| sift(m, objects, set, false))?;
    }
    Ok(pending)
}

fn before(m: &mut Machine, observation: &Observation, change: Change) -> Result<Pending> {
    let (kind, indexes) = match change {
        Change::Setting => (SETTING, Id::NIL),
        Change::Ordered(kind, indexes) => (
            kind,
            send(m, indexes, "copy", ()).and_then(|copy| objc::autorelease(m, copy))?,
        ),
        Change::Unordered(mutation, objects) => {
            return before_set_mutation(m, observation, mutation, objects);
        }
    };
    let old = match kind {
        INSERTION => Id::NIL,
        _ => value(m, observation, OLD, indexes)?,
    };
    Ok(Pending {
        kind,
        indexes,
        old,
        added: Id::NIL,
    })
}

pub fn deliver(m: &mut Machine, observation: &Observation, change: Id) -> Result<()> {
    let path = new_string(m, &observation.path)?;
    send(
        m,
        observation.observer,
        OBSERVE,
        (path, observation.object, change, observation.context),
    )
}

fn notify(
    m: &mut Machine,
    observation: &Observation,
    pending: Pending,
    detail: (&str, Id),
) -> Result<()> {
    let kind = new_number(m, Number::Int(pending.kind as i64))?;
    let change = new_record(
        m,
        &[
            ("kind", kind),
            detail,
            ("old", pending.old),
            ("indexes", pending.indexes),
        ],
    )?;
    deliver(m, observation, change)
}

pub fn notify_initially(m: &mut Machine, observation: &Observation) -> Result<()> {
    let new = value(m, observation, NEW, Id::NIL)?;
    notify(m, observation, Pending::SETTING, ("new", new))
}

pub fn begin(m: &mut Machine, id: u64, observation: &Observation, change: Change) -> Result<()> {
    let pending = before(m, observation, change)?;
    for object in pending.objects() {
        objc::retain(m, object)?;
    }
    // A getter may have removed the observer.
    if super::observation(m, id).is_none() {
        return pending.release(m);
    }
    let begun = m.state_mut::<Begun>().0.entry(id).or_default();
    begun.push(pending);
    if observation.options & PRIOR == 0 {
        return Ok(());
    }
    let yes = new_number(m, Number::Bool(true))?;
    notify(m, observation, pending, (IS_PRIOR, yes))
}

pub fn end(m: &mut Machine, id: u64) -> Result<()> {
    let begun = (m.state_mut::<Begun>().0.get_mut(&id)).and_then(|begun| begun.pop());
    let Some((pending, observation)) = begun.zip(observation(m, id)) else {
        return Ok(());
    };
    relay::follow(m, &observation)?;
    let new = match (pending.kind, pending.indexes) {
        (REMOVAL, _) => Id::NIL,
        (INSERTION | REPLACEMENT, Id::NIL) => pending.added,
        (_, indexes) => value(m, &observation, NEW, indexes)?,
    };
    notify(m, &observation, pending, ("new", new))?;
    pending.release(m)
}

fn will_change(m: &mut Machine, this: Id, key: Id, change: Change) -> Result<()> {
    let key = string_value(m, key)?;
    for id in watchers(m, this, &key) {
        if let Some(observation) = observation(m, id) {
            // What is computed from a collection changes as a whole.
            let change = if *observation.path == *key {
                change
            } else {
                Change::Setting
            };
            begin(m, id, &observation, change)?;
        }
    }
    Ok(())
}

fn did_change(m: &mut Machine, this: Id, key: Id) -> Result<()> {
    let key = string_value(m, key)?;
    watchers(m, this, &key)
        .into_iter()
        .try_for_each(|id| end(m, id))
}

pub fn notifies_automatically(m: &mut Machine, object: Id, key: Id) -> Result<bool> {
    let class: Class = send(m, object, "class", ())?;
    send(m, class, "automaticallyNotifiesObserversForKey:", (key,))
}

const SETTING_SELECTORS: [&str; 2] = ["willChangeValueForKey:", "didChangeValueForKey:"];
const ORDERED_SELECTORS: [&str; 2] = [
    "willChange:valuesAtIndexes:forKey:",
    "didChange:valuesAtIndexes:forKey:",
];
const UNORDERED_SELECTORS: [&str; 2] = [
    "willChangeValueForKey:withSetMutation:usingObjects:",
    "didChangeValueForKey:withSetMutation:usingObjects:",
];

/// Runs `body` between the two notifications, if the key is observed.
pub fn changing(
    m: &mut Machine,
    this: Id,
    key: Id,
    change: Change,
    body: impl FnOnce(&mut Machine) -> Result<()>,
) -> Result<()> {
    let is_observed = is_watched(m, this) && is_string(m, key)? && {
        let name = string_value(m, key)?;
        has_watchers(m, this, &name) && notifies_automatically(m, this, key)?
    };
    match is_observed {
        true => announce(m, this, key, change, body),
        false => body(m),
    }
}

/// Runs `body` between the two notifications.
pub fn announce(
    m: &mut Machine,
    this: Id,
    key: Id,
    change: Change,
    body: impl FnOnce(&mut Machine) -> Result<()>,
) -> Result<()> {
    let tell = |m: &mut Machine, stage: usize| -> Result<()> {
        match change {
            Change::Setting => send(m, this, SETTING_SELECTORS[stage], (key,)),
            Change::Ordered(kind, indexes) => {
                send(m, this, ORDERED_SELECTORS[stage], (kind, indexes, key))
            }
            Change::Unordered(kind, objects) => {
                send(m, this, UNORDERED_SELECTORS[stage], (key, kind, objects))
            }
        }
    };
    tell(m, 0)?;
    body(m)?;
    tell(m, 1)
}

pub fn describe(c: &mut ClassBuilder) {
    c.method(
        SETTING_SELECTORS[0],
        |m: &mut Machine, this: Id, key: Id| will_change(m, this, key, Change::Setting),
    );
    c.method(SETTING_SELECTORS[1], did_change);
    c.method(
        ORDERED_SELECTORS[0],
        |m: &mut Machine, this: Id, kind: u64, indexes: Id, key: Id| {
            will_change(m, this, key, Change::Ordered(kind, indexes))
        },
    );
    c.method(
        ORDERED_SELECTORS[1],
        |m: &mut Machine, this: Id, _: u64, _: Id, key: Id| did_change(m, this, key),
    );
    c.method(
        UNORDERED_SELECTORS[0],
        |m: &mut Machine, this: Id, key: Id, kind: u64, objects: Id| {
            will_change(m, this, key, Change::Unordered(kind, objects))
        },
    );
    c.method(
        UNORDERED_SELECTORS[1],
        |m: &mut Machine, this: Id, key: Id, _: u64, _: Id| did_change(m, this, key),
    );
}
