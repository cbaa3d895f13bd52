//! Shares a bundle's tests among the cores, and decides each one's outcome.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::ThreadPool;

use super::worker::Worker;
use super::{Cause, Outcome, Plan, Subject, Test, Verdict};
use crate::debugger::Listener;
use crate::inspect::Unmatched;
use crate::machine::Console;
use crate::{Error, TraceOptions};

/// At least this many runs are shared out at a time, when there are seeds enough.
const RUNS_PER_BATCH: usize = 256;

pub struct Runner<'a> {
    pub subject: &'a Subject<'a>,
    pub plan: &'a Plan,
    pub pool: &'a ThreadPool,
    /// Hears of each run of a test, on any thread.
    pub on_run: &'a (dyn Fn(&Test) + Sync),
}

/// The outcomes of one bundle's chosen tests.
pub struct Results<'a> {
    pub bundle: &'a str,
    pub tests: Vec<(&'a Test, Outcome)>,
}

/// By position in the plan.
pub type Outcomes = BTreeMap<usize, Outcome>;

impl<'a> Runner<'a> {
    /// A test's outcome is its worst, under the lowest seed that gives that.
    pub fn run(&self, chosen: &[usize], seeds: RangeInclusive<u64>) -> Result<Outcomes, Error> {
        let (mut outcomes, mut open) = (Outcomes::new(), Vec::new());
        for &index in chosen {
            match self.plan.tests[index].settled() {
                Some(outcome) => _ = outcomes.insert(index, outcome.clone()),
                None => open.push(index),
            }
        }
        let mut seeds = seeds.peekable();
        while !open.is_empty() && seeds.peek().is_some() {
            let batch = Vec::from_iter(seeds.by_ref().take(RUNS_PER_BATCH.div_ceil(open.len())));
            let runs = (batch.iter()).flat_map(|&seed| open.iter().map(move |&it| (seed, it)));
            let mut alone = self
                .each(&Vec::from_iter(runs), |worker, &(seed, index)| {
                    let outcome = self.alone(worker, seed, index)?;
                    (self.on_run)(&self.plan.tests[index]);
                    Ok((index, outcome))
                })?
                .into_iter();
            for &seed in &batch {
                let mut round = Outcomes::from_iter(alone.by_ref().take(open.len()));
                let verdict = |index: &usize| outcomes.get(index).map(Outcome::verdict);
                round.retain(|index, _| verdict(index) != Some(Verdict::Failed));
                self.reconsider(seed, &mut round)?;
                for (index, outcome) in round {
                    if outcomes.get(&index).map(Outcome::verdict) < Some(outcome.verdict()) {
                        outcomes.insert(index, outcome);
                    }
                }
            }
            open.retain(|index| outcomes[index].verdict() != Verdict::Failed);
        }
        Ok(outcomes)
    }

    /// Does each job on some worker, and gives the results in order.
    fn each<J: Sync, T: Send>(
        &self,
        jobs: &[J],
        work: impl Fn(&mut Worker<'a>, &J) -> Result<T, Error> + Sync,
    ) -> Result<Vec<T>, Error> {
        let next = AtomicUsize::new(0);
        let serve = || {
            let (mut worker, mut results) = (Worker::new(self.subject, self.plan), Vec::new());
            while let position = next.fetch_add(1, Relaxed)
                && let Some(job) = jobs.get(position)
            {
                let result =
                    work(&mut worker, job).inspect_err(|_| next.store(jobs.len(), Relaxed));
                results.push((position, result));
            }
            results
        };
        let results = match self.subject.writes_to_host() {
            true => vec![serve()],
            false => self.pool.broadcast(|_| serve()),
        };
        BTreeMap::from_iter(results.into_iter().flatten())
            .into_values()
            .collect()
    }

    fn alone(&self, worker: &mut Worker, seed: u64, index: usize) -> Result<Outcome, Error> {
        let outcomes = worker.run_in_turn(seed, &[&self.plan.tests[index]], true)?;
        Ok(outcomes.into_iter().next().unwrap_or_default())
    }

    /// The positions of all the tests that share a suite with this one, chosen or not.
    fn suite_of(&self, index: usize) -> Vec<usize> {
        let tests = &self.plan.tests;
        (0..tests.len())
            .filter(|&it| tests[it].suite() == tests[index].suite())
            .collect()
    }

    /// Runs a test's suite in order, as far as that test.
    fn up_to(&self, worker: &mut Worker, seed: u64, last: usize) -> Result<Outcomes, Error> {
        let mut suite = self.suite_of(last);
        let closes = suite.last() == Some(&last);
        suite.retain(|&index| index <= last);
        let tests = Vec::from_iter(suite.iter().map(|&index| &self.plan.tests[index]));
        Ok(suite
            .into_iter()
            .zip(worker.run_in_turn(seed, &tests, closes)?)
            .collect())
    }

    /// Those of `wanted`, in the plan's order, that do not fail in their turn.
    fn excused(&self, seed: u64, wanted: &[usize]) -> Result<Outcomes, Error> {
        let tests = &self.plan.tests;
        let suites = wanted.chunk_by(|&a, &b| tests[a].suite() == tests[b].suite());
        let mut lasts = Vec::from_iter(suites.filter_map(|suite| suite.last().copied()));
        lasts.retain(|&last| self.suite_of(last).len() > 1);
        let all = self.each(&lasts, |worker, &last| self.up_to(worker, seed, last))?;
        let mut all = Outcomes::from_iter(all.into_iter().flatten());
        all.retain(|index, it| {
            it.is_in_turn = true;
            wanted.binary_search(index).is_ok()
                && it.problems.iter().all(|it| it.cause == Cause::Snapshot)
        });
        Ok(all)
    }

    /// Xcode runs a class's tests in one process, and some count on that. So a test that fails
    /// alone is tried again after those before it, whichever of them were chosen.
    fn reconsider(&self, seed: u64, round: &mut Outcomes) -> Result<(), Error> {
        let in_doubt = |(&index, it): (&usize, &Outcome)| it.may_need_others().then_some(index);
        let mut doubtful = Vec::from_iter(round.iter().filter_map(in_doubt));
        // A failure that only some schedules bring out must not get a second schedule to hide in.
        if seed != 0 && !doubtful.is_empty() {
            let usual = self.each(&doubtful, |worker, &it| {
                Ok((it, self.alone(worker, 0, it)?))
            })?;
            let usual = Vec::from_iter(Outcomes::from_iter(usual).iter().filter_map(in_doubt));
            doubtful = self.excused(0, &usual)?.into_keys().collect();
        }
        if !doubtful.is_empty() {
            round.extend(self.excused(seed, &doubtful)?);
        }
        Ok(())
    }

    /// Runs a test once more, just as it came to `outcome`, with a trace or under a debugger. Gives
    /// its output, which has the trace unless that goes to a file.
    pub fn replay(
        &self,
        (test, outcome): &(&Test, Outcome),
        trace: Option<TraceOptions>,
        debugger: Option<(Listener, fn(String))>,
    ) -> Result<(Vec<u8>, Vec<Unmatched>), Error> {
        let (mut worker, seed) = (Worker::new(self.subject, self.plan), outcome.seed);
        let index = (self.plan.tests.iter()).position(|it| std::ptr::eq(it, *test));
        let index = index.unwrap_or_default();
        worker.options.trace = trace;
        worker.options.timeout.take_if(|_| debugger.is_some());
        let mut session = None;
        if let (Some((listener, warn)), Some(emulator)) = (debugger, worker.launch(seed)?) {
            emulator.machine.console = Console::inherited();
            session = Some(listener.attach(emulator, warn)?);
        }
        let replayed = match outcome.is_in_turn {
            true => (self.up_to(&mut worker, seed, index))
                .map(|mut all| all.remove(&index).unwrap_or_default()),
            false => self.alone(&mut worker, seed, index),
        };
        let status = (outcome.verdict() > Verdict::Skipped).into();
        if let Some(session) = session {
            let signal = worker.emulator().and_then(|it| it.machine.fatal_signal());
            session.end(status, signal);
        }
        let (output, mut unmatched) = (replayed?.output, Vec::new());
        if let Some(emulator) = worker.emulator() {
            unmatched = Unmatched::after_run(emulator);
            emulator.conclude(&Ok(status));
            emulator.end_trace()?;
        }
        Ok((output, unmatched))
    }
}
