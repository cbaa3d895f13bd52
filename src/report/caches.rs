//! The history of each method cache, for the page to replay.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::strings::{Strings, Text};
use crate::trace::Event;

#[derive(Default, Serialize)]
#[serde(transparent)]
pub struct Caches {
    all: Vec<Cache>,
    /// By the address of the class, which another may take once that is disposed of.
    #[serde(skip)]
    live: FxHashMap<u64, usize>,
    /// A hit gives only names, so this has the cache and bucket that last took each selector.
    #[serde(skip)]
    filled: FxHashMap<(Text, bool, Text), (usize, u32)>,
    #[serde(skip)]
    pub step_count: usize,
}

#[derive(Serialize)]
struct Cache {
    name: Text,
    meta: bool,
    host: bool,
    steps: Vec<Step>,
    /// The hits that a filter left out, which have no step.
    unrecorded_hits: u64,
}

/// When a change happened.
#[derive(Clone, Copy, Serialize)]
pub struct Moment {
    /// The change's own event or, if the page has none for it, the next.
    pub row: usize,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
}

#[derive(Serialize)]
struct Step {
    #[serde(flatten)]
    moment: Moment,
    #[serde(flatten)]
    change: Change,
}

#[derive(Serialize)]
#[serde(tag = "op", rename_all = "lowercase")]
enum Change {
    Fill {
        selector: Text,
        imp: Text,
        bucket: u32,
        home: u32,
        capacity: u32,
    },
    Hit {
        bucket: u32,
    },
    Grow {
        capacity: u32,
    },
    Flush {
        cause: Text,
    },
    Stale {
        cause: Text,
        buckets: Vec<u32>,
    },
    Dispose,
}

impl Caches {
    /// The cache of the class or metaclass at this address, if it has ever held anything.
    pub fn of(&self, class: u64) -> Option<usize> {
        self.live.get(&class).copied()
    }

    pub fn change(
        &mut self,
        strings: &mut Strings,
        moment: Moment,
        address: u64,
        event: Event,
        stale: Vec<u32>,
    ) {
        let (Event::Fill {
            class, meta, host, ..
        }
        | Event::Grow {
            class, meta, host, ..
        }
        | Event::Flush {
            class, meta, host, ..
        }) = &event
        else {
            return;
        };
        let (name, meta, host) = (strings.add(class), *meta, *host);
        let cache = *self.live.entry(address).or_insert_with(|| {
            self.all.push(Cache {
                name,
                meta,
                host,
                steps: Vec::new(),
                unrecorded_hits: 0,
            });
            self.all.len() - 1
        });
        let change = match event {
            Event::Fill {
                selector,
                imp,
                bucket,
                home,
                capacity,
                ..
            } => {
                let (selector, imp) = (strings.add(&selector), strings.add(&imp));
                self.filled.insert((name, meta, selector), (cache, bucket));
                Change::Fill {
                    selector,
                    imp,
                    bucket,
                    home,
                    capacity,
                }
            }
            Event::Grow { to, .. } => Change::Grow { capacity: to },
            Event::Flush { cause, .. } if stale.is_empty() => Change::Flush {
                cause: strings.add(&cause),
            },
            Event::Flush { cause, .. } => Change::Stale {
                cause: strings.add(&cause),
                buckets: stale,
            },
            _ => return,
        };
        self.push(cache, moment, change);
    }

    pub fn hit(&mut self, row: Option<usize>, class: Text, meta: bool, selector: Text) {
        let Some(&(cache, bucket)) = self.filled.get(&(class, meta, selector)) else {
            return;
        };
        match row {
            Some(row) => self.push(cache, Moment { row, hidden: false }, Change::Hit { bucket }),
            None => self.all[cache].unrecorded_hits += 1,
        }
    }

    pub fn dispose(&mut self, row: usize, class: u64) {
        if let Some(cache) = self.live.remove(&class) {
            self.push(cache, Moment { row, hidden: true }, Change::Dispose);
        }
    }

    /// For a class that goes away after the history has ended.
    pub fn forget(&mut self, class: u64) {
        self.live.remove(&class);
    }

    fn push(&mut self, cache: usize, moment: Moment, change: Change) {
        self.step_count += 1;
        self.all[cache].steps.push(Step { moment, change });
    }
}
