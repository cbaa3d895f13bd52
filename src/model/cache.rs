//! The method cache, and the probe that `objc_msgSend` makes of it.

use std::rc::Rc;

use super::{Class, Imp, Model, Rules, Selector};

#[derive(Clone, Copy)]
struct Bucket {
    selector: Selector,
    /// `None` once 646 has erased the entry, which goes on taking up its bucket.
    imp: Option<Imp>,
}

#[derive(Clone, Default)]
pub(super) struct Cache {
    buckets: Vec<Option<Bucket>>,
    occupied: usize,
}

/// What the messenger finds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Probe {
    pub capacity: usize,
    /// The bucket and what it holds, or `None` for a miss.
    pub hit: Option<(usize, Imp)>,
}

impl Cache {
    fn empty(capacity: usize) -> Self {
        Self {
            buckets: vec![None; capacity],
            occupied: 0,
        }
    }

    /// The first bucket that is empty or has the selector: downwards from its hash, wrapping once.
    fn find(&self, rules: Rules, selector: Selector) -> Option<usize> {
        let capacity = self.buckets.len();
        let start = rules.hash(selector) as usize & capacity.checked_sub(1)?;
        let mut order = (0..=start).rev().chain((start + 1..capacity).rev());
        order.find(|&index| self.buckets[index].is_none_or(|bucket| bucket.selector == selector))
    }

    pub fn hit(&self, rules: Rules, selector: Selector) -> Option<(usize, Imp)> {
        let index = self.find(rules, selector)?;
        Some((index, self.buckets[index]?.imp?))
    }

    /// Growing keeps nothing.
    fn insert(&mut self, rules: Rules, selector: Selector, imp: Imp) {
        if self.occupied >= rules.room_in(self.buckets.len()) {
            *self = Self::empty(rules.capacity_after(self.buckets.len()));
        }
        let Some(index) = self.find(rules, selector) else {
            return;
        };
        self.occupied += usize::from(self.buckets[index].is_none());
        let bucket = self.buckets[index].get_or_insert(Bucket {
            selector,
            imp: None,
        });
        bucket.imp.get_or_insert(imp);
    }

    /// Keeps the capacity.
    pub fn flush(&mut self) {
        self.buckets.fill(None);
        self.occupied = 0;
    }

    pub fn erase(&mut self, is_stale: impl Fn(Selector, Imp) -> bool) {
        for bucket in self.buckets.iter_mut().flatten() {
            bucket.imp = bucket.imp.filter(|&imp| !is_stale(bucket.selector, imp));
        }
    }
}

impl Model {
    pub fn probe(&self, class: Class, selector: Selector) -> Probe {
        let cache = self.caches.get(&class);
        Probe {
            capacity: cache.map_or(0, |cache| cache.buckets.len()),
            hit: cache.and_then(|cache| cache.hit(self.rules, selector)),
        }
    }

    /// `cache_getImp`.
    pub(super) fn cached(&self, class: Class, selector: Selector) -> Option<Imp> {
        self.probe(class, selector).hit.map(|(_, imp)| imp)
    }

    pub(super) fn fill(&mut self, class: Class, selector: Selector, imp: Imp) {
        let is_spared = self.rules.rereads_own_cache() && self.cached(class, selector).is_some();
        if self.is_initialized(class) && !is_spared {
            Rc::make_mut(self.caches.entry(class).or_default()).insert(self.rules, selector, imp);
        }
    }

    /// Changes the caches of these classes and all below them, or with `None` every cache.
    pub(super) fn change_caches(&mut self, tops: Option<&[Class]>, change: impl Fn(&mut Cache)) {
        let is_below = |class: Class| {
            tops.is_none_or(|tops| self.ancestry(class).any(|above| tops.contains(&above)))
        };
        let used = self.caches.iter().filter(|(_, cache)| cache.occupied > 0);
        let classes: Vec<Class> = used
            .map(|(&class, _)| class)
            .filter(|&class| is_below(class))
            .collect();
        for class in classes {
            change(Rc::make_mut(self.caches.entry(class).or_default()));
        }
    }
}
