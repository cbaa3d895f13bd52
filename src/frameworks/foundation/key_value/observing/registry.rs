//! Who observes what.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use imbl::OrdSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::Observation;
use crate::machine::{Machine, Ptr};
use crate::objc::Id;

type Map<K, V> = imbl::GenericHashMap<K, V, FxBuildHasher, imbl::shared_ptr::RcK>;

/// The observations of each watched key of one object.
type Keys = BTreeMap<String, BTreeSet<u64>>;

/// An object, an observer, a path and perhaps a context: what a removal names.
type Request = (Id, Id, Rc<str>, Option<u64>);

/// Observations are numbered in the order of their making.
#[derive(Clone, Default)]
struct Registry {
    made: u64,
    all: Map<u64, Rc<Observation>>,
    watched: Map<Id, Rc<Keys>>,
    /// Each observation twice: with its context and without.
    by_request: OrdSet<(Request, u64)>,
}

fn requests(observation: &Observation) -> [Request; 2] {
    [None, Some(observation.context.0)].map(|context| {
        let path = observation.path.clone();
        (observation.object, observation.observer, path, context)
    })
}

pub fn next_number(m: &mut Machine) -> u64 {
    let registry = m.state_mut::<Registry>();
    registry.made += 1;
    registry.made - 1
}

/// It watches no key until [`watch`] is called.
pub fn add(m: &mut Machine, id: u64, observation: Rc<Observation>) {
    let registry = m.state_mut::<Registry>();
    for request in requests(&observation) {
        registry.by_request.insert((request, id));
    }
    registry.all.insert(id, observation);
}

pub fn watch(m: &mut Machine, object: Id, key: &str, id: u64) {
    let keys = m.state_mut::<Registry>().watched.entry(object).or_default();
    let ids = Rc::make_mut(keys).entry(key.to_owned()).or_default();
    ids.insert(id);
}

pub fn remove(m: &mut Machine, id: u64) -> Option<Rc<Observation>> {
    let registry = m.state_mut::<Registry>();
    let observation = registry.all.remove(&id)?;
    for request in requests(&observation) {
        registry.by_request.remove(&(request, id));
    }
    if let Some(keys) = registry.watched.get_mut(&observation.object) {
        let keys = Rc::make_mut(keys);
        for key in &observation.keys {
            if (keys.get_mut(key)).is_some_and(|ids| ids.remove(&id) && ids.is_empty()) {
                keys.remove(key);
            }
        }
        if keys.is_empty() {
            registry.watched.remove(&observation.object);
        }
    }
    Some(observation)
}

pub fn observation(m: &Machine, id: u64) -> Option<Rc<Observation>> {
    m.state::<Registry>()?.all.get(&id).cloned()
}

/// The newest observation that fits.
pub fn find(
    m: &Machine,
    object: Id,
    observer: Id,
    path: &str,
    context: Option<Ptr<()>>,
) -> Option<u64> {
    let request: Request = (object, observer, path.into(), context.map(|it| it.0));
    let fitting = (request.clone(), 0)..=(request, u64::MAX);
    let mut found = m.state::<Registry>()?.by_request.range(fitting);
    found.next_back().map(|entry| entry.1)
}

fn keys_of(m: &Machine, object: Id) -> Option<&Keys> {
    m.state::<Registry>()?.watched.get(&object).map(Rc::as_ref)
}

pub fn is_watched(m: &Machine, object: Id) -> bool {
    keys_of(m, object).is_some()
}

pub fn has_watchers(m: &Machine, object: Id, key: &str) -> bool {
    keys_of(m, object).is_some_and(|keys| keys.contains_key(key))
}

/// Newest first, which is the order of notification.
pub fn watchers(m: &Machine, object: Id, key: &str) -> SmallVec<[u64; 4]> {
    let ids = keys_of(m, object).and_then(|keys| keys.get(key));
    ids.map_or_else(SmallVec::new, |ids| ids.iter().rev().copied().collect())
}

/// Each watched key of an object, with its observation.
pub fn watched(m: &Machine, object: Id) -> impl Iterator<Item = (&str, u64)> {
    let keys = keys_of(m, object).into_iter().flatten();
    keys.flat_map(|(key, ids)| ids.iter().map(move |&id| (key.as_str(), id)))
}
