//! Brings a machine to the checkpoint from which every run starts.
//!
//! Whatever is left undone here, such as +initialize or a cache fill, each run would do again.

use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::executor::Setup;
use super::halt::Pacer;
use super::leftovers::{Backlog, Leftovers, Share};
use super::lending::Callbacks;
use super::messages::{Linked, Progress};
use super::shortfall::Cause;
use super::target::Target;
use crate::machine::{self, FaultKind, Machine};
use crate::objc::{self, Class, Id};
use crate::{Emulator, Error};

/// For +load and for each +initialize, however small the budget for a message is.
pub const START_BUDGET: u64 = 200_000_000;
const START_SHARE: Share = Share {
    step: 0,
    budget: START_BUDGET,
    allowance: START_BUDGET / 20,
};

/// Keeps what `body` does if it succeeds, and otherwise goes back to the last checkpoint.
pub fn attempt<T>(
    emulator: &mut Emulator,
    pacer: &Pacer,
    body: impl FnOnce(&mut Machine) -> machine::Result<T>,
) -> Result<T, Error> {
    let outcome = emulator
        .in_pool(|m| pacer.begin(m, START_BUDGET).and_then(|()| body(m)))
        .and_then(|value| emulator.checkpoint().map(|()| value));
    if outcome.is_err() {
        emulator.reset()?;
    }
    outcome
}

/// Starts the guest, and initializes the selected classes. Gives a note on each that fails.
pub fn link(
    emulator: &mut Emulator,
    setup: &Setup,
    target: Arc<Target>,
) -> Result<(Linked, Vec<String>), Error> {
    emulator
        .machine
        .gather_feedback()
        .map_err(Error::before_start)?;
    emulator.start()?;
    super::set_up::run(emulator, &setup.set_up, &target)?;
    let pool = (emulator.machine.enter(objc::push_pool)).map_err(Error::before_start)?;
    emulator.checkpoint()?;
    let (progress, pacer) = (Rc::new(Progress::default()), Pacer::new(setup.halt.clone()));
    let (watcher, names) = (progress.clone(), target.clone());
    let (callbacks, alloc, selectors, mut classes) = attempt(emulator, &pacer, move |m| {
        watcher.watch_forwarding(m)?;
        objc::known_imp_name(m, 0);
        let selectors = names
            .methods
            .values()
            .map(|it| objc::selector(m, &it.selector));
        let selectors = selectors.collect::<machine::Result<Vec<_>>>()?;
        let class = |name: &String| Ok(objc::look_up_class(m, name)?.unwrap_or_default());
        let classes = names
            .classes
            .keys()
            .map(class)
            .collect::<machine::Result<Vec<Class>>>()?;
        Ok((
            Callbacks::make(m)?,
            objc::selector(m, "alloc")?,
            selectors,
            classes,
        ))
    })?;
    let selected: IndexSet<_> =
        (target.selected.iter().map(|&it| target.methods[it].class)).collect();
    let (mut notes, mut uninitialized) = (Vec::new(), FxHashMap::default());
    for position in selected {
        let class = classes[position];
        if let Err(error) = attempt(emulator, &pacer, move |m| {
            objc::send::<Id>(m, class, "self", ())
        }) {
            if error.kind() == FaultKind::Timeout {
                return Err(error);
            }
            let (name, failure) = (target.class_name(position), setup.explain(&error));
            notes.push(format!(
                "{name} is left out, as +initialize fails: {}",
                failure.reason
            ));
            uninitialized.insert(position, failure);
            classes[position] = Class::NIL;
        }
    }
    let mut always_pauses = false;
    if Backlog::of(&emulator.machine) != Backlog::default() {
        let pause = |m: &mut Machine| Leftovers::default().pause(m, &pacer, 0, START_SHARE);
        match attempt(emulator, &pacer, pause) {
            Ok(()) => {}
            Err(error) if error.kind() == FaultKind::Timeout => return Err(error),
            Err(error) => {
                let failure = setup.explain(&error);
                always_pauses = failure.cause == Cause::Guest;
                notes.push(failure.so("work that start-up leaves behind fails").reason);
            }
        }
    }
    let reach = vec![Default::default(); target.methods.len()];
    let positions = classes.iter().copied().zip(0..).collect();
    Ok((
        Linked {
            target,
            classes,
            uninitialized,
            positions,
            selectors,
            alloc,
            pool,
            callbacks,
            progress,
            pacer,
            reach,
            always_pauses,
        },
        notes,
    ))
}
