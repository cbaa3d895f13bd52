//! The state that higher layers keep on the host, one value for each type.
//!
//! A checkpoint shares the values, and the first change after it copies the one changed. So keep
//! what changes often in a small type of its own, or in guest memory.

use std::any::{Any, TypeId};
use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use super::Machine;

/// The machine has some hundreds of types of state. A thread has a few, and is made often.
pub(super) type MachineStates = States<1024>;
pub(super) type ThreadStates = States<16>;

#[derive(Clone)]
struct Entry {
    key: TypeId,
    /// Where `value` lies, which takes longer to work out from it.
    address: *const (),
    value: Rc<dyn Any>,
}

/// A hash table of a fixed size, so that the compiler knows each type's bucket. A host call makes
/// several look-ups.
#[derive(Clone)]
pub(super) struct States<const BUCKETS: usize> {
    buckets: [Option<Entry>; BUCKETS],
    /// The entries whose buckets are taken.
    overflow: Vec<Entry>,
    /// The values that have been made or copied since the checkpoint or reset.
    changed: Vec<TypeId>,
}

impl<const BUCKETS: usize> Default for States<BUCKETS> {
    fn default() -> Self {
        Self {
            buckets: [const { None }; BUCKETS],
            overflow: Vec::new(),
            changed: Vec::new(),
        }
    }
}

impl<const BUCKETS: usize> States<BUCKETS> {
    #[inline(always)]
    fn bucket_of(key: TypeId) -> usize {
        FxBuildHasher.hash_one(key) as usize % BUCKETS
    }

    #[inline(always)]
    fn find(&self, key: TypeId) -> Option<&Entry> {
        match &self.buckets[Self::bucket_of(key)] {
            Some(entry) if entry.key == key => Some(entry),
            Some(_) => self.find_in_overflow(key),
            None => None,
        }
    }

    #[cold]
    #[inline(never)]
    fn find_in_overflow(&self, key: TypeId) -> Option<&Entry> {
        self.overflow.iter().find(|entry| entry.key == key)
    }

    #[inline(always)]
    fn get<T: 'static>(&self) -> Option<&T> {
        let entry = self.find(TypeId::of::<T>())?;
        // SAFETY: the entry owns the value at this address, whose type is that of its key.
        Some(unsafe { &*entry.address.cast() })
    }

    #[inline]
    fn get_mut<T: Clone + Default + 'static>(&mut self) -> &mut T {
        let address = match self.find(TypeId::of::<T>()) {
            Some(entry) if Rc::strong_count(&entry.value) == 1 => entry.address,
            _ => self.unshare::<T>(),
        };
        // SAFETY: as in `get`; no other table shares the value, and no weak reference is ever made.
        unsafe { &mut *address.cast::<T>().cast_mut() }
    }

    /// Gives the address of the copy.
    #[cold]
    fn unshare<T: Clone + Default + 'static>(&mut self) -> *const () {
        let value = Rc::new(self.get::<T>().cloned().unwrap_or_default());
        let (key, address) = (TypeId::of::<T>(), Rc::as_ptr(&value).cast());
        self.changed.push(key);
        self.replace(
            key,
            Some(Entry {
                key,
                address,
                value,
            }),
        );
        address
    }

    fn replace(&mut self, key: TypeId, entry: Option<Entry>) {
        self.overflow.retain(|other| other.key != key);
        match &mut self.buckets[Self::bucket_of(key)] {
            Some(other) if other.key != key => self.overflow.extend(entry),
            bucket => {
                *bucket = entry.or_else(|| {
                    let is_heir =
                        |other: &Entry| Self::bucket_of(other.key) == Self::bucket_of(key);
                    let heir = self.overflow.iter().position(is_heir)?;
                    Some(self.overflow.swap_remove(heir))
                })
            }
        }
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
    #[inline(always)]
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

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Clone, Default)]
    struct Numbered<const HIGH: u64, const LOW: u64>(u64);

    /// Gives each of 64 types' values, after adding its own number `times` over.
    fn add(states: &mut ThreadStates, times: u64) -> Vec<u64> {
        fn one<const HIGH: u64, const LOW: u64>(states: &mut ThreadStates, times: u64) -> u64 {
            if times > 0 {
                states.get_mut::<Numbered<HIGH, LOW>>().0 += times * (8 * HIGH + LOW);
            }
            states.get::<Numbered<HIGH, LOW>>().map_or(0, |it| it.0)
        }
        macro_rules! rows {
            ($($high:literal)*) => { [$(rows!(@ $high: 0 1 2 3 4 5 6 7)),*].concat() };
            (@ $high:literal: $($low:literal)*) => { [$(one::<$high, $low>(states, times)),*] };
        }
        rows!(0 1 2 3 4 5 6 7)
    }

    #[test]
    fn values_stay_apart_and_rewind_though_their_types_share_buckets() {
        let multiples = |times: u64| (0..64).map(|number| number * times).collect::<Vec<_>>();
        let mut states = ThreadStates::default();
        let empty = states.save();
        assert_eq!(add(&mut states, 5), multiples(5));
        states.rewind_to(&empty);
        assert_eq!(add(&mut states, 0), multiples(0));
        add(&mut states, 1);
        let saved = states.save();
        assert_eq!(add(&mut states, 2), multiples(3));
        states.rewind_to(&saved);
        assert_eq!(add(&mut states, 0), multiples(1));
    }
}
