//! What a campaign has learnt. It changes only between rounds.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::input::Input;
use super::leads::Leads;
use super::material::Material;
use super::prices::{Prices, Temper};
use super::survey::Survey;
use super::target::Target;
use super::value::Kind;
use crate::machine::{Comparison, EDGES};

/// For this many rounds a new entry is chosen more often.
const FRESH_ROUNDS: u64 = 4;
const FRESH_WEIGHT: u64 = 4;
/// An entry that only repeats known edges more often is worth much less.
const NEW_EDGE_WEIGHT: u64 = 32;

/// An edge, and a bit for the range in which its count lies.
pub type Feature = (u32, u8);

pub fn feature(edge: u32, count: u8) -> Feature {
    let range = match count {
        0..=3 => count.saturating_sub(1),
        4..=7 => 3,
        8..=15 => 4,
        16..=31 => 5,
        32..=127 => 6,
        _ => 7,
    };
    (edge, 1 << range)
}

/// A parameter, or the elements of the collections that are passed for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Slot {
    pub method: usize,
    pub parameter: usize,
    pub is_element: bool,
}

/// What was passed for an object or a pointer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Passed {
    Nil,
    Made(Kind),
    /// An earlier result.
    Instance,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Lesson {
    Rejects(Slot, Passed),
    /// What is passed there is sent this selector.
    Needs(Slot, String),
    /// What is passed there is asked whether it is of this class.
    Takes(Slot, usize),
    /// What is passed there has its ivars used, so it is of the method's own class.
    UsesIvars(Slot),
    /// The method gave an instance of the class.
    Yields {
        method: usize,
        class: usize,
    },
    /// The method leaves work behind.
    LeavesWork(usize),
    /// Some of that work goes on and on.
    KeepsBusy(usize),
}

#[derive(Default, Clone)]
pub struct Domain {
    pub rejected: Vec<Passed>,
    /// The images' classes that would do.
    pub classes: Vec<usize>,
    pub needs: Vec<String>,
}

pub struct Entry {
    pub input: Input,
    pub comparisons: Vec<Comparison>,
    /// If it holds a document.
    pub survey: Option<Arc<Survey>>,
    /// Stands for the time that it takes.
    pub cost: u64,
    pub round: u64,
    pub has_new_edge: bool,
}

/// What an input is kept for.
pub struct Claim {
    /// Sorted.
    pub features: Vec<Feature>,
    pub has_new_edge: bool,
}

/// Chooses among positions in proportion to their weights.
#[derive(Default)]
struct Lottery(Vec<u64>);

impl Lottery {
    fn new(weights: impl Iterator<Item = u64>) -> Self {
        let sums = weights.scan(0, |sum, weight| {
            *sum += weight.max(1);
            Some(*sum)
        });
        Self(sums.collect())
    }

    fn draw(&self, rng: &mut fastrand::Rng) -> Option<usize> {
        let ticket = rng.u64(..*self.0.last()?);
        Some(self.0.partition_point(|&sum| sum <= ticket))
    }
}

pub struct Knowledge {
    pub corpus: Vec<Entry>,
    pub material: Arc<Material>,
    pub leads: Leads,
    /// The ranges of counts that each edge has had.
    seen: Vec<u8>,
    pub edges: u64,
    domains: FxHashMap<Slot, Domain>,
    /// The class that each method gives, where that is known.
    pub yields: Vec<Option<usize>>,
    /// For each class, the methods that give one.
    pub makers: Vec<Vec<usize>>,
    /// How many runs each method has ended.
    pub troubles: Vec<u64>,
    /// Methods that are known to use up the budget or the stack, and so get less of it.
    pub endless: FxHashSet<usize>,
    pub leaves_work: FxHashSet<usize>,
    /// Methods whose leftovers are known to go on, and so are left off sooner.
    pub keeps_busy: FxHashSet<usize>,
    pub prices: Prices,
    patient_lottery: Lottery,
    hasty_lottery: Lottery,
    method_lottery: Lottery,
}

impl Knowledge {
    pub fn new(target: &Target) -> Self {
        let mut knowledge = Self {
            corpus: Vec::new(),
            material: Arc::default(),
            leads: Leads::new(target),
            seen: vec![0; EDGES],
            edges: 0,
            domains: FxHashMap::default(),
            yields: vec![None; target.methods.len()],
            makers: vec![Vec::new(); target.classes.len()],
            troubles: vec![0; target.methods.len()],
            endless: FxHashSet::default(),
            leaves_work: FxHashSet::default(),
            keeps_busy: FxHashSet::default(),
            prices: Prices::new(target.methods.len()),
            patient_lottery: Lottery::default(),
            hasty_lottery: Lottery::default(),
            method_lottery: Lottery::default(),
        };
        for (class, definition) in target.classes.values().enumerate() {
            for &method in &definition.initializers {
                knowledge.learn(Lesson::Yields { method, class }, target);
            }
        }
        knowledge.begin_round(0, target);
        knowledge
    }

    pub fn begin_round(&mut self, round: u64, target: &Target) {
        let weight = |entry: &Entry| {
            let is_fresh = round <= entry.round + FRESH_ROUNDS;
            let factor = |applies: bool, weight: u64| if applies { weight } else { 1 };
            (1 << 42) / (entry.cost + 1000)
                * factor(is_fresh, FRESH_WEIGHT)
                * factor(entry.has_new_edge, NEW_EDGE_WEIGHT)
        };
        let hasty_weight = |entry: &Entry| weight(entry) / self.prices.estimate(&entry.input);
        self.patient_lottery = Lottery::new(self.corpus.iter().map(weight));
        self.hasty_lottery = Lottery::new(self.corpus.iter().map(hasty_weight));
        let method_weight = |&method: &usize| 16 / (1 + self.troubles[method] / 256);
        self.method_lottery = Lottery::new(target.selected.iter().map(method_weight));
    }

    pub fn draw_entry(&self, temper: Temper, rng: &mut fastrand::Rng) -> Option<&Entry> {
        let lottery = match temper {
            Temper::Patient => &self.patient_lottery,
            Temper::Hasty => &self.hasty_lottery,
        };
        Some(&self.corpus[lottery.draw(rng)?])
    }

    pub fn draw_method(&self, rng: &mut fastrand::Rng, target: &Target) -> Option<usize> {
        Some(target.selected[self.method_lottery.draw(rng)?])
    }

    #[inline]
    pub fn is_new(&self, (edge, range): Feature) -> bool {
        self.seen[edge as usize] & range == 0
    }

    /// An input with new edges is kept for those alone, so that it can be trimmed further.
    pub fn claim(&mut self, mut features: Vec<Feature>) -> Option<Claim> {
        let is_unseen = |&(edge, _): &Feature| self.seen[edge as usize] == 0;
        let has_new_edge = features.iter().any(is_unseen);
        features.retain(|feature| self.is_new(*feature) && is_unseen(feature) == has_new_edge);
        features.sort_unstable();
        for &(edge, range) in &features {
            self.edges += u64::from(has_new_edge);
            self.seen[edge as usize] |= range;
        }
        (!features.is_empty()).then_some(Claim {
            features,
            has_new_edge,
        })
    }

    pub fn domain(&self, slot: Slot) -> Option<&Domain> {
        self.domains.get(&slot)
    }

    pub fn learn(&mut self, lesson: Lesson, target: &Target) {
        match lesson {
            Lesson::Rejects(slot, passed) => {
                let rejected = &mut self.domains.entry(slot).or_default().rejected;
                rejected.extend((!rejected.contains(&passed)).then_some(passed));
            }
            Lesson::Needs(slot, selector) => {
                let domain = self.domains.entry(slot).or_default();
                if !domain.needs.contains(&selector) {
                    let classes = target.classes.values().enumerate();
                    let answering =
                        classes.filter(|(_, it)| it.instance_selectors.contains(&selector));
                    domain.classes.extend(answering.map(|(class, _)| class));
                    domain.needs.push(selector);
                }
            }
            Lesson::Takes(slot, class) => {
                let classes = &mut self.domains.entry(slot).or_default().classes;
                classes.extend((!classes.contains(&class)).then_some(class));
            }
            Lesson::UsesIvars(slot) => {
                let domain = self.domains.entry(slot).or_default();
                domain.classes = vec![target.methods[slot.method].class];
                domain.rejected = Kind::ALL.map(Passed::Made).to_vec();
                domain.rejected.push(Passed::Instance);
            }
            Lesson::LeavesWork(method) => _ = self.leaves_work.insert(method),
            Lesson::KeepsBusy(method) => _ = self.keeps_busy.insert(method),
            Lesson::Yields { method, class } => {
                if self.yields[method].is_none() {
                    self.yields[method] = Some(class);
                    let is_proper = !target.methods[method].skips_initializer;
                    self.makers[class].extend(is_proper.then_some(method));
                }
            }
        }
    }
}
