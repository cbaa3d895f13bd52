//! Follows the messenger, each lookup and the +load methods, step by step beside the model.

use super::report::{self, as_model};
use super::{Checker, checker, is_on, tell};
use crate::machine::{Machine, Next, Result, Role, Stop, function_body};
use crate::model::{self, Action, Lookup, Probe, Query};
use crate::objc::messenger::{CLASS_REGISTER, IMP_REGISTER};
use crate::objc::runtime::runtime;
use crate::objc::selectors::find_selector;
use crate::objc::{Class, Id, Imp, Sel};

/// Where the messenger goes on after a probe.
const RESUME_REGISTER: usize = 9;
const TABLE_REGISTER: usize = 10;
const MASK_REGISTER: usize = 11;
const BUCKET_REGISTER: usize = 13;

#[derive(Clone, Default)]
struct Thread {
    /// The send whose lookup is about to begin.
    missed: Option<(Class, Sel)>,
    /// The lookups under way, innermost last, each with the host frame in which it began.
    lookups: Vec<(u64, Lookup)>,
}

/// The probes for a hit and for a miss, under `--check`. They take their addresses regardless, so
/// that checking moves no other host function.
pub fn add_probes(m: &mut Machine) -> Result<Option<[u64; 2]>> {
    let probes = [
        m.add_stub("objc_msgSend", Role::Probe, function_body(probe_hit))?,
        m.add_stub("objc_msgSend", Role::Probe, function_body(probe_miss))?,
    ];
    Ok(is_on(m).then_some(probes))
}

/// The messenger has found its selector in a bucket.
fn probe_hit(m: &mut Machine, _: Id, selector: Sel) -> Result<Next> {
    let imp = Imp(m.cpu.x(IMP_REGISTER)).unsigned();
    // A bucket that 646 has erased leads on to the other probe.
    if imp.0 != runtime(m).messenger.uncached {
        let offset = (m.cpu.x(BUCKET_REGISTER)).wrapping_sub(m.cpu.x(TABLE_REGISTER));
        hold_probe(m, selector, Some((offset as usize / 16, as_model(m, imp))))?;
        m.state_mut::<Checker>().tally.hits += 1;
    }
    Ok(Next::Jump(m.cpu.x(RESUME_REGISTER)))
}

fn probe_miss(m: &mut Machine, _: Id, selector: Sel) -> Result<Next> {
    hold_probe(m, selector, None)?;
    m.state_mut::<Checker>().tally.misses += 1;
    m.thread_state_mut::<Thread>().missed = Some((Class(m.cpu.x(CLASS_REGISTER)), selector));
    Ok(Next::Jump(m.cpu.x(RESUME_REGISTER)))
}

fn hold_probe(m: &mut Machine, selector: Sel, hit: Option<(usize, model::Imp)>) -> Result<()> {
    let class = Class(m.cpu.x(CLASS_REGISTER));
    // What is no class has no cache to predict, and its lookup will fail.
    let Some(model) = super::model(m).filter(|model| hit.is_some() || model.knows(class.0)) else {
        return Ok(());
    };
    let capacity = match m.cpu.x(MASK_REGISTER) as usize {
        0 => 0,
        mask => mask + 1,
    };
    let sides = [model.probe(class.0, selector.0), Probe { capacity, hit }];
    report::compare(m, class, selector, sides, |m, probe| {
        report::probe(m, probe, selector)
    })
}

/// Runs the runtime's `body` of a lookup, which tells [`step`] of each call that it makes on its
/// way. What it looks up meanwhile for its own ends is part of it, unless that is a send.
#[inline]
pub fn follow(
    m: &mut Machine,
    mut query: Query,
    (receiver, class, selector): (Id, Class, Sel),
    body: impl FnOnce(&mut Machine) -> Result<Imp>,
) -> Result<Imp> {
    if !is_on(m) {
        return body(m);
    }
    let (frame, thread_id) = (m.innermost_host_frame(), m.thread_id().0);
    let thread = m.thread_state_mut::<Thread>();
    if thread.missed.take() == Some((class, selector)) {
        query = Query::Send;
    }
    if query != Query::Send && thread.lookups.last().is_some_and(|last| last.0 == frame) {
        return body(m);
    }
    let subject = (receiver.0, class.0, selector.0);
    let lookup = (m.state_mut::<Checker>().model).look_up(query, subject, thread_id);
    let lookups = &mut m.thread_state_mut::<Thread>().lookups;
    lookups.push((frame, lookup));
    let result = body(m).and_then(|imp| {
        let has_answer = !matches!(query, Query::SetClass | Query::Initialize);
        step(m, Action::Return(has_answer.then(|| as_model(m, imp)))).map(|()| imp)
    });
    let ended = m.thread_state_mut::<Thread>().lookups.pop();
    if let (Err(Stop::Unwind(_)), Some((_, lookup))) = (&result, ended) {
        tell(m, |model| model.abandon(lookup));
    }
    result
}

/// The runtime's innermost lookup is about to do this.
pub fn step(m: &mut Machine, action: Action) -> Result<()> {
    if !is_on(m) {
        return Ok(());
    }
    let Some((frame, mut lookup)) = m.thread_state_mut::<Thread>().lookups.pop() else {
        return Err(Stop::internal("--check saw a step outside any lookup"));
    };
    let Checker { model, tally, .. } = m.state_mut();
    let sides = [model.advance(&mut lookup), action];
    tally.initializes += u64::from(matches!(action, Action::Initialize(_)));
    tally.resolves += u64::from(matches!(action, Action::Resolve(..)));
    let (class, selector) = (Class(lookup.class), Sel(lookup.selector));
    let lookups = &mut m.thread_state_mut::<Thread>().lookups;
    lookups.push((frame, lookup));
    report::compare(m, class, selector, sides, |m, action| {
        report::action(m, action, selector)
    })
}

/// The runtime is about to call this +load method, or with `None` has no more to call.
pub fn next_load(m: &mut Machine, load: Option<(Class, Imp)>) -> Result<()> {
    let is_systems = |(_, imp): (Class, Imp)| m.stub_name(imp.0) == Some("+[NSObject load]");
    if load.is_some_and(is_systems) {
        return Ok(());
    }
    let Some(checker) = checker(m) else {
        return Ok(());
    };
    checker.tally.loads += u64::from(load.is_some());
    let expected = checker.model.next_load();
    let sides = [expected, load.map(|(c, imp)| (c.0, as_model(m, imp)))];
    let selector = find_selector(m, b"load").unwrap_or_default();
    report::compare_on(
        m,
        |_| "the next +load".to_owned(),
        sides,
        |m, load| match load {
            None => "has none left".to_owned(),
            Some((class, imp)) => format!(
                "calls {} for {}",
                report::imp(m, imp, selector),
                report::class(m, class)
            ),
        },
    )
}
