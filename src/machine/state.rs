//! The state that higher layers keep on the host, one value for each type.
//!
//! A checkpoint shares the values, and the first change after it copies the one changed. So keep
//! what changes often in a small type of its own, or in guest memory.

use std::any::{Any, TypeId};
use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use super::Machine;

const BUCKETS: usize = 128;

/// A hash table of a fixed size, so that the compiler knows each type's bucket. A host call makes
/// several look-ups.
#[derive(Clone)]
pub(super) struct States {
    /// Each value lies beside the id of its own type.
    buckets: [Vec<(TypeId, Rc<dyn Any>)>; BUCKETS],
    /// The values that have been made or copied since the checkpoint or reset.
    changed: Vec<TypeId>,
}

impl Default for States {
    fn default() -> Self {
        Self {
            buckets: [const { Vec::new() }; BUCKETS],
            changed: Vec::new(),
        }
    }
}

#[inline]
fn bucket_of(key: TypeId) -> usize {
    FxBuildHasher.hash_one(key) as usize % BUCKETS
}

impl States {
    #[inline]
    fn find(&self, key: TypeId) -> Option<&Rc<dyn Any>> {
        let mut entries = self.buckets[bucket_of(key)].iter();
        entries.find(|entry| entry.0 == key).map(|entry| &entry.1)
    }

    #[inline]
    fn get<T: 'static>(&self) -> Option<&T> {
        let value: *const dyn Any = &**self.find(TypeId::of::<T>())?;
        // SAFETY: the value was stored under the id of its type, which is `T`.
        Some(unsafe { &*value.cast() })
    }

    #[inline]
    fn get_mut<T: Clone + Default + 'static>(&mut self) -> &mut T {
        let key = TypeId::of::<T>();
        if self
            .find(key)
            .is_none_or(|value| Rc::strong_count(value) > 1)
        {
            self.unshare::<T>();
        }
        let mut entries = self.buckets[bucket_of(key)].iter_mut();
        let value: *mut dyn Any = entries
            .find(|entry| entry.0 == key)
            .and_then(|entry| Rc::get_mut(&mut entry.1))
            .expect("the value is there, and unshared");
        // SAFETY: as in `get`.
        unsafe { &mut *value.cast() }
    }

    #[cold]
    fn unshare<T: Clone + Default + 'static>(&mut self) {
        let (key, copy) = (TypeId::of::<T>(), self.get::<T>().cloned());
        self.changed.push(key);
        self.replace(key, Some(Rc::new(copy.unwrap_or_default())));
    }

    fn replace(&mut self, key: TypeId, value: Option<Rc<dyn Any>>) {
        let bucket = &mut self.buckets[bucket_of(key)];
        bucket.retain(|entry| entry.0 != key);
        bucket.extend(value.map(|value| (key, value)));
    }

    pub fn save(&mut self) -> Self {
        self.changed.clear();
        self.clone()
    }

    /// `saved` is the latest result of [`Self::save`].
    pub fn rewind_to(&mut self, saved: &Self) {
        while let Some(key) = self.changed.pop() {
            self.replace(key, saved.find(key).cloned());
        }
    }
}

impl Machine {
    /// `None` until the first [`Self::state_mut`].
    #[inline]
    pub fn state<T: 'static>(&self) -> Option<&T> {
        self.states.get()
    }

    #[inline]
    pub fn state_mut<T: Clone + Default + 'static>(&mut self) -> &mut T {
        self.states.get_mut()
    }

    /// Like [`Self::state`], for the current thread.
    pub fn thread_state<T: 'static>(&self) -> Option<&T> {
        self.thread.states.get()
    }

    pub fn thread_state_mut<T: Clone + Default + 'static>(&mut self) -> &mut T {
        self.thread.states.get_mut()
    }
}
