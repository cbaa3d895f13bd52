//! Fuzzes the emulated messenger against the reference model.
//!
//! Case i depends only on the seed and i, and results are merged in order, so the number of jobs
//! changes nothing but the time.

mod case;
mod generate;
mod images;
mod perform;
mod shrink;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use crate::machine::Machine;
use crate::objc::Release;
use crate::objc::check::Tally;
use case::{Case, Target};
use perform::Bench;

const MAC: (&str, u32) = ("macOS", 1);
const IOS: (&str, u32) = ("iOS", 2);
const TV: (&str, u32) = ("tvOS", 3);
const SIMULATOR: (&str, u32) = ("the iOS simulator", 7);

const fn target(release: Release, platform: (&'static str, u32), pac: bool) -> Target {
    Target {
        release,
        platform,
        pac,
    }
}

/// Every release, with each of its hashes and ways to store an IMP.
const TARGETS: [Target; 10] = [
    target(Release::V646, MAC, false),
    target(Release::V646, IOS, false),
    target(Release::V756, MAC, false),
    target(Release::V756, IOS, true),
    target(Release::V781, MAC, false),
    target(Release::V781, IOS, true),
    target(Release::V818, TV, false),
    target(Release::V818, IOS, true),
    target(Release::V951, MAC, false),
    target(Release::V951, SIMULATOR, false),
];

/// Case i has the seed that is i of these past the first's, so any case can be made the first.
const SEED_STEP: u64 = 0x9e37_79b9_7f4a_7c15;
/// How much is done when no limit is given.
const DEFAULT_OPERATIONS: u64 = 1_000_000;

pub struct Settings {
    pub seed: u64,
    /// Stops after the case that reaches this many.
    pub operations: Option<u64>,
    pub time: Option<Duration>,
    pub jobs: usize,
    /// This shard's remainder, and the number of shards.
    pub shard: (u64, u64),
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    pub operations: u64,
    /// The first, as a minimised case with both sides and the seed that repeats it.
    pub disagreement: Option<String>,
    cases: BTreeMap<String, u64>,
    tally: Tally,
}

/// One thread's emulators, each made when a case first needs it.
struct Benches {
    benches: [Option<Bench>; TARGETS.len()],
    prepare: fn(&mut Machine),
}

impl Benches {
    fn new(prepare: fn(&mut Machine)) -> Self {
        Self {
            benches: Default::default(),
            prepare,
        }
    }

    fn of(&mut self, case: &Case) -> Result<&mut Bench, String> {
        Ok(match &mut self.benches[case.target] {
            Some(bench) => bench,
            empty => empty.insert(Bench::new(TARGETS[case.target], self.prepare)?),
        })
    }
}

/// An error means that fuzzing could not start.
pub fn run(settings: &Settings) -> Result<Outcome, String> {
    run_prepared(settings, |_| {})
}

/// `prepare` gets each machine before its checkpoint.
fn run_prepared(settings: &Settings, prepare: fn(&mut Machine)) -> Result<Outcome, String> {
    let started = Instant::now();
    let limit = (settings.operations).unwrap_or(match settings.time {
        Some(_) => u64::MAX,
        None => DEFAULT_OPERATIONS,
    });
    let (shard, shards) = settings.shard;
    let seed_of = |index: u64| {
        let number = index.wrapping_mul(shards).wrapping_add(shard);
        settings.seed.wrapping_add(number.wrapping_mul(SEED_STEP))
    };
    let (next, mut outcome) = (&AtomicU64::new(0), Outcome::default());
    let failed = std::thread::scope(|scope| {
        // Workers end when they find the receiver gone.
        let (sender, receiver) = mpsc::channel();
        for _ in 0..settings.jobs.max(1) {
            let sender = sender.clone();
            let work = move || {
                let mut benches = Benches::new(prepare);
                loop {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    let case = generate::generate(seed_of(index));
                    let target = TARGETS[case.target];
                    let result = benches.of(&case).map(|bench| bench.run(case));
                    if sender.send((index, (target, result))).is_err() {
                        return;
                    }
                }
            };
            (std::thread::Builder::new().spawn_scoped(scope, work))
                .map_err(|error| format!("cannot start a worker: {error}"))?;
        }
        drop(sender);
        let mut early = BTreeMap::new();
        let mut index = 0;
        while outcome.operations < limit && settings.time.is_none_or(|t| started.elapsed() < t) {
            let Some((target, result)) = early.remove(&index) else {
                early.extend([receiver.recv().map_err(|_| "every worker has died")?]);
                continue;
            };
            let (operations, verdict) = result?;
            outcome.count(target, operations, verdict.as_ref().ok());
            if verdict.is_err() {
                return Ok(Some(seed_of(index)));
            }
            index += 1;
        }
        Ok::<_, String>(None)
    })?;
    outcome.disagreement = failed.map(|seed| explain(seed, prepare)).transpose()?;
    Ok(outcome)
}

fn explain(seed: u64, prepare: fn(&mut Machine)) -> Result<String, String> {
    let case = generate::generate(seed);
    let target = TARGETS[case.target];
    let mut bench = Bench::new(target, prepare)?;
    let case = shrink::shrink(case, |case| bench.run(case.clone()).1.is_err());
    let problem = (bench.run(case.clone()).1.err())
        .unwrap_or_else(|| "the case failed once, but not when run again".to_owned());
    Ok(format!(
        "{target}: {problem}\n\n{case}\nTo repeat it: objemu fuzz --dispatch --seed {seed} --runs 1"
    ))
}

impl Outcome {
    fn count(&mut self, target: Target, operations: u64, tally: Option<&Tally>) {
        self.operations += operations;
        *self.cases.entry(target.release.to_string()).or_default() += 1;
        let (sum, tally) = (&mut self.tally, tally.copied().unwrap_or_default());
        sum.hits += tally.hits;
        sum.misses += tally.misses;
        sum.initializes += tally.initializes;
        sum.resolves += tally.resolves;
        sum.loads += tally.loads;
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = match self.disagreement {
            Some(_) => "a disagreement",
            None => "no disagreement",
        };
        writeln!(
            f,
            "{} operations, {verdict} with the model",
            self.operations
        )?;
        let cases = self.cases.iter();
        let cases = Vec::from_iter(cases.map(|(release, count)| format!("{count} on {release}")));
        writeln!(f, "cases: {}", cases.join(", "))?;
        let Tally {
            hits,
            misses,
            initializes,
            resolves,
            loads,
        } = self.tally;
        write!(
            f,
            "checked: {hits} hits, {misses} misses, {resolves} resolver calls, \
             {initializes} +initialize, {loads} +load"
        )
    }
}
