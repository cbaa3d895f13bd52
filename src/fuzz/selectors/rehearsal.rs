//! Tries some inputs, and makes what the system set up for them a part of the checkpoint.
//!
//! Otherwise each run would build the same classes and fill the same caches. What is done depends
//! on the target alone, so every worker and every replay starts from the same state.

use indexmap::IndexSet;

use super::executor::{Bounds, Executor};
use super::knowledge::Knowledge;
use super::mutate::next_input;
use super::outcome::Outcome;
use super::warm_up::attempt;
use crate::Error;
use crate::machine::{self, FaultKind, Machine, Stop};
use crate::objc::{self, CacheEntry, CacheSurvey, Id};

/// There is one for each selected method, within these bounds.
const LEAST_TRIALS: u64 = 64;
const MOST_TRIALS: u64 = 512;
/// Each later batch is as large as all before it, and runs faster for what they have found.
const FIRST_BATCH: u64 = 32;
const TRIAL_BUDGET: u64 = 20_000;
/// A cache forgets its entries each time that it grows.
const FILLING_PASSES: usize = 4;
/// Objects that a running application has had made long since: a class, and what to send in turn.
const SHARED_OBJECTS: &[(&str, &[&str])] = &[
    ("NSBundle", &["mainBundle", "infoDictionary"]),
    ("NSFileManager", &["defaultManager"]),
    ("NSNotificationCenter", &["defaultCenter"]),
    ("NSOperationQueue", &["mainQueue"]),
    ("UIDevice", &["currentDevice"]),
    ("UIScreen", &["mainScreen"]),
];

type Entries = IndexSet<CacheEntry>;

pub fn rehearse(executor: &mut Executor) -> Result<(), Error> {
    let target = executor.linked.target.clone();
    let (knowledge, bounds) = (Knowledge::new(&target), executor.bounds);
    let methods = target.selected.iter().map(|&it| &target.methods[it]);
    let mut entries: Entries = methods
        .filter(|method| !executor.linked.classes[method.class].is_nil())
        .map(|method| CacheEntry {
            class: target.class_name(method.class).to_owned(),
            is_meta: method.name.starts_with('+'),
            selector: Some(method.selector.clone()),
        })
        .collect();
    keep(executor, &mut entries, 0)?;
    executor.bounds = Bounds {
        budget: TRIAL_BUDGET,
        ..bounds
    };
    let trials = (target.selected.len() as u64).clamp(LEAST_TRIALS, MOST_TRIALS);
    let mut done = 0;
    while done < trials {
        let batch = done..(2 * done).clamp(FIRST_BATCH, trials);
        done = batch.end;
        let known = entries.len();
        let survey = CacheSurvey::of(executor.machine()).unwrap_or_default();
        for seed in batch {
            if let Outcome::Halted = executor.run(&next_input(&target, &knowledge, seed, 16)) {
                let stop = Stop::fault(
                    FaultKind::Timeout,
                    "the time ran out before any input was tried",
                );
                return Err(Error::before_start(stop));
            }
            // A run may have wrecked its classes.
            entries.extend(survey.additions(executor.machine()).unwrap_or_default());
        }
        keep(executor, &mut entries, known)?;
    }
    executor.bounds = bounds;
    // Nobody looked at how those runs ended.
    executor.linked.reach.iter().for_each(|it| _ = it.take());
    Ok(())
}

/// Moves the checkpoint on to where `entries` are cached. If that fails, only the first `known` stay,
/// as caches that are cold cost only time.
fn keep(executor: &mut Executor, entries: &mut Entries, known: usize) -> Result<(), Error> {
    executor.emulator.reset()?;
    if entries.len() == known {
        return Ok(());
    }
    let kept = attempt(&mut executor.emulator, &executor.linked.pacer, |m| {
        make_shared_objects(m, entries)?;
        let passes = std::iter::repeat_n(&*entries, FILLING_PASSES);
        passes
            .flatten()
            .try_for_each(|entry| objc::prefill(m, entry))
    });
    if kept.is_err() {
        entries.truncate(known);
    }
    Ok(())
}

/// Those that a run has asked for, unless the user's code would answer.
fn make_shared_objects(m: &mut Machine, entries: &Entries) -> machine::Result<()> {
    for &(class, selectors) in SHARED_OBJECTS {
        let entry = CacheEntry {
            class: class.to_owned(),
            is_meta: true,
            selector: Some(selectors[0].to_owned()),
        };
        if !entries.contains(&entry) {
            continue;
        }
        let mut receiver: Id = objc::look_up_class(m, class)?.unwrap_or_default().into();
        for &name in selectors {
            if receiver.is_nil() {
                break;
            }
            let selector = objc::selector(m, name)?;
            let imp = objc::implementation_or_forward(m, receiver.class(m)?, selector)?;
            if m.stub_name(imp.0).is_none() {
                break;
            }
            receiver = objc::send(m, receiver, name, ())?;
        }
    }
    Ok(())
}
