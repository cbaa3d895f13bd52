//! Says what a difference between two traces means, the gravest first.

use std::borrow::Cow;
use std::hash::Hash;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::recorder::SYSTEM;
use super::step::{self, Step, without_numbers};

type Map<K, V> = IndexMap<K, V, FxBuildHasher>;
type Set<T> = IndexSet<T, FxBuildHasher>;
/// How many times each thing happened, in order of its first time.
type Tally<K> = Map<K, u64>;

/// What a trace amounts to, whichever objects took part.
#[derive(Default)]
struct Summary<'a> {
    /// For each method that was asked for, what ran.
    dispatch: Map<Cow<'a, str>, Tally<&'a str>>,
    /// The +load methods and constructors.
    start_up: Set<&'a str>,
    initialized: Set<Cow<'a, str>>,
    /// In search order, for `-Cat` or `+Cat`.
    categories: Map<&'a str, Vec<&'a str>>,
    superclasses: Map<&'a str, &'a str>,
    others: Tally<Cow<'a, str>>,
    misses: Tally<Cow<'a, str>>,
    /// The sizes that each class's cache has had, for `-[Cat` or `+[Cat`.
    cache_sizes: Map<&'a str, Set<&'a str>>,
    flushes: Tally<Cow<'a, str>>,
}

fn count<K: Hash + Eq>(tally: &mut Tally<K>, key: K, step: &Step) {
    let total = tally.entry(key).or_default();
    *total = total.saturating_add(step.count);
}

impl<'a> Summary<'a> {
    fn of(steps: &'a [Step]) -> Self {
        let mut summary = Self::default();
        steps.iter().for_each(|step| summary.add(step));
        summary
            .categories
            .values_mut()
            .for_each(|list| list.reverse());
        summary
    }

    fn add(&mut self, step: &'a Step) {
        let (kind, details) = (step.kind(), step.details());
        if let Some(method) = step.method() {
            if kind == "initialize" {
                self.initialized.insert(method.clone());
            }
            if step.is_hit == Some(false) {
                count(&mut self.misses, method.clone(), step);
            }
            let targets = self.dispatch.entry(method).or_default();
            return count(targets, step.target().unwrap_or("nothing"), step);
        }
        match kind {
            "load" | "constructor" => _ = self.start_up.insert(details),
            "attach" => {
                let (class, list) = details.split_once('(').unwrap_or((details, ""));
                let latest_last = list.trim_end_matches(')').rsplit(", ");
                self.categories
                    .entry(class)
                    .or_default()
                    .extend(latest_last);
            }
            "realize" => {
                let (class, superclass) = details.split_once(" : ").unwrap_or((details, "nothing"));
                self.superclasses.insert(class, superclass);
            }
            "fill" => {
                let (class, _) = details.split_once(' ').unwrap_or_default();
                let sizes = self.cache_sizes.entry(class).or_default();
                sizes.extend(details.rsplit(' ').next());
            }
            "flush" => count(&mut self.flushes, Cow::from(&*step.text), step),
            // Attachments and fills tell the same.
            "park" | "grow" => {}
            _ => count(&mut self.others, without_numbers(&step.text), step),
        }
    }
}

/// Never empty, if the traces differ.
pub fn findings(old_steps: &[Step], new_steps: &[Step]) -> Vec<String> {
    if old_steps == new_steps {
        return Vec::new();
    }
    let (old, new) = (Summary::of(old_steps), Summary::of(new_steps));
    let mut found = Vec::new();
    for (method, now, was) in in_both(&old.dispatch, &new.dispatch) {
        if !now.keys().eq(was.keys()) {
            let (now, was) = (targets(method, now), targets(method, was));
            found.push(format!("{method} now runs {now}, was {was}"));
        }
    }
    found.extend(reorderings(&old.start_up, &new.start_up));
    found.extend(
        new.start_up
            .difference(&old.start_up)
            .map(|name| format!("{name} now runs")),
    );
    found.extend(
        old.start_up
            .difference(&new.start_up)
            .map(|name| format!("{name} no longer runs")),
    );
    found.extend(reorderings(&old.initialized, &new.initialized));
    found.extend(class_changes(&old, &new));
    found.extend(send_counts(&old, &new));
    found.extend(tally_changes(&old.others, &new.others));
    if found.is_empty() {
        let [old, new] = [old_steps, new_steps].map(step::without_caches);
        found.push(first_divergence(&old, &new).unwrap_or_else(|| {
            "only the method caches differ, which --ignore-cache leaves out".to_owned()
        }));
    }
    found.extend(cache_changes(&old, &new));
    found
}

/// The keys that both have, with the new value and the old.
fn in_both<'a, K: Hash + Eq, V>(
    old: &'a Map<K, V>,
    new: &'a Map<K, V>,
) -> impl Iterator<Item = (&'a K, &'a V, &'a V)> {
    new.iter()
        .filter_map(|(key, now)| Some((key, now, old.get(key)?)))
}

/// `Cat(White)` for `-[Cat(White) sleep]`, if the method is `-[Cat sleep]`.
fn owner<'a>(method: &str, target: &'a str) -> &'a str {
    match (method.split_once(' '), target.split_once(' ')) {
        _ if target == SYSTEM => "the system's method",
        (Some((asked, selector)), Some((owner, same)))
            if selector == same && asked.get(..2) == owner.get(..2) =>
        {
            owner.get(2..).unwrap_or(target)
        }
        _ => target,
    }
}

fn targets(method: &str, targets: &Tally<&str>) -> String {
    Vec::from_iter(targets.keys().map(|target| owner(method, target))).join(" then ")
}

/// One sentence for each place where the new order steps back in the old one.
fn reorderings<T>(old: &Set<T>, new: &Set<T>) -> Vec<String>
where
    T: Hash + Eq + std::fmt::Display,
{
    let places: Vec<_> = new
        .iter()
        .filter_map(|name| old.get_index_of(name))
        .collect();
    let inverted = places.windows(2).filter(|pair| pair[0] > pair[1]);
    let sentence = |pair: &[usize]| format!("{} now precedes {}", old[pair[0]], old[pair[1]]);
    inverted.map(sentence).collect()
}

/// `Cat` for `-Cat`, and `Cat's metaclass` for `+Cat`.
fn side_name(side: &str) -> String {
    match side.strip_prefix('+') {
        Some(class) => format!("{class}'s metaclass"),
        None => side.trim_start_matches('-').to_owned(),
    }
}

fn class_changes(old: &Summary, new: &Summary) -> Vec<String> {
    let mut found = Vec::new();
    for (class, now, was) in in_both(&old.superclasses, &new.superclasses) {
        if now != was {
            found.push(format!("{class} now inherits from {now}, was {was}"));
        }
    }
    let sides: Set<_> = new.categories.keys().chain(old.categories.keys()).collect();
    for side in sides {
        let list = |summary: &Summary| summary.categories.get(side).map(|list| list.join(", "));
        let name = side_name(side);
        found.extend(match (list(new), list(old)) {
            (now, was) if now == was => None,
            (None, was) => was.map(|was| format!("{name} no longer gets the categories {was}")),
            (Some(now), was) => Some(format!(
                "{name} now searches the categories {now}; was {}",
                was.as_deref().unwrap_or("none")
            )),
        });
    }
    found
}

fn times(count: u64) -> String {
    match count {
        0 => "never".to_owned(),
        1 => "once".to_owned(),
        _ => format!("{count} times"),
    }
}

fn send_counts(old: &Summary, new: &Summary) -> Vec<String> {
    let mut found = Vec::new();
    for (method, now) in &new.dispatch {
        let Some(was) = old.dispatch.get(method) else {
            found.push(format!(
                "{method} is now sent, and runs {}",
                targets(method, now)
            ));
            continue;
        };
        for (target, &count, &before) in in_both(was, now).filter(|(_, now, was)| now != was) {
            let (count, before) = (times(count), times(before));
            found.push(match (now.len(), was.len()) {
                (1, 1) => format!("{method} is now sent {count}, was {before}"),
                _ => format!(
                    "{method} now runs {} {count}, was {before}",
                    owner(method, target)
                ),
            });
        }
    }
    let gone = old
        .dispatch
        .keys()
        .filter(|method| !new.dispatch.contains_key(*method));
    found.extend(gone.map(|method| format!("{method} is no longer sent")));
    found
}

/// Each key whose count differs, with the new count and the old.
fn count_changes<'a>(
    old: &'a Tally<Cow<'a, str>>,
    new: &'a Tally<Cow<'a, str>>,
) -> impl Iterator<Item = (&'a str, u64, u64)> {
    let keys = (new.keys()).chain(old.keys().filter(|key| !new.contains_key(*key)));
    keys.filter_map(move |key| {
        let [now, was] = [new, old].map(|tally| tally.get(key).copied().unwrap_or_default());
        (now != was).then_some((&**key, now, was))
    })
}

fn tally_changes(old: &Tally<Cow<str>>, new: &Tally<Cow<str>>) -> Vec<String> {
    let sentence = |(text, now, was)| match (now, was) {
        (0, _) => format!("no longer happens: {text}"),
        (_, 0) => format!("now happens: {text}"),
        _ => format!("now happens {}, was {}: {text}", times(now), times(was)),
    };
    count_changes(old, new).map(sentence).collect()
}

fn cache_changes(old: &Summary, new: &Summary) -> Vec<String> {
    let is_in_both = |method: &str| [old, new].iter().all(|s| s.dispatch.contains_key(method));
    let mut found = Vec::new();
    for (side, now, was) in in_both(&old.cache_sizes, &new.cache_sizes) {
        let [now, was] =
            [now, was].map(|sizes| Vec::from_iter(sizes.iter().copied()).join(" then "));
        if now != was {
            let name = side_name(&side.replacen('[', "", 1));
            found.push(format!(
                "the cache of {name} now has {now} buckets, was {was}"
            ));
        }
    }
    for (method, now, was) in count_changes(&old.misses, &new.misses) {
        if is_in_both(method) {
            let (now, was) = (times(now), times(was));
            found.push(format!("{method} now misses the cache {now}, was {was}"));
        }
    }
    found.extend(tally_changes(&old.flushes, &new.flushes));
    found
}

/// For traces in which the same things happen as often, but in another way.
fn first_divergence(old: &[Step], new: &[Step]) -> Option<String> {
    let same = old
        .iter()
        .zip(new)
        .take_while(|(was, now)| was == now)
        .count();
    let (old, new) = (&old[same..], &new[same..]);
    let is_in = |steps: &[Step], step: &Step| steps.iter().any(|other| other.text == step.text);
    Some(match (old.first(), new.first()) {
        (None, None) => return None,
        (Some(was), None) => format!("no longer happens: {}", was.text),
        (None, Some(now)) => format!("now happens: {}", now.text),
        (Some(was), Some(now)) if was.text == now.text => {
            let how = match () {
                () if was.thread != now.thread => {
                    format!("on thread {}, was {}", now.thread, was.thread)
                }
                () if was.depth != now.depth => {
                    format!("at depth {}, was {}", now.depth, was.depth)
                }
                () => format!("{} in a row, was {}", times(now.count), times(was.count)),
            };
            format!("`{}` now happens {how}", now.text)
        }
        (Some(was), Some(now)) => match (is_in(new, was), is_in(old, now)) {
            (true, true) => format!("`{}` now precedes `{}`", now.text, was.text),
            (true, false) => format!("now happens: {}", now.text),
            (false, true) => format!("no longer happens: {}", was.text),
            (false, false) => format!("`{}` takes the place of `{}`", now.text, was.text),
        },
    })
}
