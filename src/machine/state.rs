//! The state that higher layers keep on the host, one value for each type.
//!
//! A checkpoint shares the values, and the first change after it copies the one changed. So keep
//! what changes often in a small type of its own, or in guest memory.

use std::any::{Any, TypeId};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Machine;

#[derive(Clone, Default)]
pub(super) struct States {
    values: FxHashMap<TypeId, Rc<dyn Any>>,
    /// The values that have been made or copied since the checkpoint or reset.
    changed: Vec<TypeId>,
}

impl States {
    #[inline]
    fn get<T: 'static>(&self) -> Option<&T> {
        self.values.get(&TypeId::of::<T>())?.downcast_ref()
    }

    #[inline]
    fn get_mut<T: Clone + Default + 'static>(&mut self) -> &mut T {
        let key = TypeId::of::<T>();
        let slot = self.values.entry(key).or_insert_with(|| {
            self.changed.push(key);
            Rc::new(T::default())
        });
        if Rc::strong_count(slot) > 1 {
            self.changed.push(key);
            *slot = Rc::new(slot.downcast_ref::<T>().cloned().unwrap_or_default());
        }
        Rc::get_mut(slot)
            .and_then(|value| value.downcast_mut())
            .expect("the slot is unshared and keyed by its type")
    }

    pub fn save(&mut self) -> Self {
        self.changed.clear();
        self.clone()
    }

    /// `saved` is the latest result of [`Self::save`].
    pub fn rewind_to(&mut self, saved: &Self) {
        for key in self.changed.drain(..) {
            match saved.values.get(&key) {
                Some(value) => self.values.insert(key, value.clone()),
                None => self.values.remove(&key),
            };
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
