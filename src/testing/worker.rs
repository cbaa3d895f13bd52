//! Runs tests one after another, each from the same state, at the least cost.

use super::plan::Origin;
use super::process::{Launched, Process};
use super::{Cause, Outcome, Plan, Problem, Subject, Test, Verdict};
use crate::frameworks::xctest::driver::Found;
use crate::snapshot::Recording;
use crate::{Emulator, Error, Options};

/// Setting up a suite is done again for each test, unless it takes this many instructions. The
/// checkpoint that then follows it costs a new process for the next suite.
const COSTLY_SET_UP: u64 = 200_000;

/// What a reset goes back to.
enum Saved {
    /// Another thread was where no checkpoint can hold it. Each test gets a new process.
    Nothing,
    Launch,
    /// This suite, set up with this outcome.
    Suite(usize, Outcome),
}

struct Guest<'a> {
    launched: Launched<'a>,
    seed: u64,
    saved: Saved,
    is_used: bool,
}

pub struct Worker<'a> {
    subject: &'a Subject<'a>,
    plan: &'a Plan,
    pub options: Options,
    guest: Option<Guest<'a>>,
}

impl Guest<'_> {
    fn checkpoint(&mut self, state: Saved) -> Result<(), Error> {
        let emulator = &mut self.launched.process.emulator;
        // The threads get no time to settle, as they would get none in a process that is not reset.
        if emulator.machine.can_hold_threads() {
            emulator.machine.checkpoint().map_err(Error::before_start)?;
            // The first test is to start just as the others do.
            emulator.reset()?;
            self.saved = state;
        }
        Ok(())
    }

    /// Under another seed than the plan's, the guest may have shuffled its tests or named them anew.
    fn find(&self, test: &Test) -> Option<usize> {
        let Origin::Found { slot, name, .. } = &test.origin else {
            return None;
        };
        let is_it = |found: &Found| found.class == test.class && found.name == *name;
        let all = &self.launched.tests;
        (all.get(*slot).is_some_and(is_it).then_some(*slot)).or_else(|| all.iter().position(is_it))
    }

    /// Gives whether the suite's tests can run.
    fn open(&mut self, slot: usize, suite: usize) -> Result<(bool, Outcome), Error> {
        self.is_used = true;
        if let Saved::Suite(_, outcome) = &self.saved {
            return Ok((true, outcome.clone()));
        }
        let Launched {
            process,
            session,
            tests,
            ..
        } = &mut self.launched;
        let (is_ready, outcome) = process.step(|m| session.open(m, &tests[slot]))?;
        let is_ready = is_ready == Some(true);
        // Coverage counts the same lines whichever worker has set the suite up before.
        let is_worth_saving =
            process.emulator.machine.executed() >= COSTLY_SET_UP && !process.counts_lines();
        if is_ready && is_worth_saving {
            self.checkpoint(Saved::Suite(suite, outcome.clone()))?;
        }
        Ok((is_ready, outcome))
    }
}

impl<'a> Worker<'a> {
    pub fn new(subject: &'a Subject<'a>, plan: &'a Plan) -> Self {
        Self {
            subject,
            plan,
            options: subject.options.clone(),
            guest: None,
        }
    }

    /// Makes the guest ready to open `suite`. The inner error says how it died instead.
    fn prepare(
        &mut self,
        seed: u64,
        suite: usize,
    ) -> Result<Result<&mut Guest<'a>, Outcome>, Error> {
        // A trace names objects and folds lines by what it has seen.
        let can_reset = self.options.trace.is_none() && !self.subject.writes_to_host();
        let kept = self.guest.take().filter(|guest| {
            let leads_there = match guest.saved {
                Saved::Nothing => false,
                Saved::Launch => true,
                Saved::Suite(saved, _) => saved == suite,
            };
            let is_sound = guest.launched.process.is_sound;
            guest.seed == seed && (!guest.is_used || leads_there && can_reset && is_sound)
        });
        if let Some(mut guest) = kept {
            if guest.is_used {
                guest.launched.process.emulator.reset()?;
                guest.launched.process.is_alive = true;
            }
            return Ok(Ok(self.guest.insert(guest)));
        }
        let options = Options {
            seed,
            ..self.options.clone()
        };
        let launched = match Process::launch(self.subject, options, &self.plan.excluded, false)? {
            Ok(launched) => launched,
            Err(stumble) => return Ok(Err(stumble.outcome)),
        };
        let guest = self.guest.insert(Guest {
            launched,
            seed,
            saved: Saved::Nothing,
            is_used: false,
        });
        guest.checkpoint(Saved::Launch)?;
        Ok(Ok(guest))
    }

    /// The process that the next test under this seed will run in, unless it dies first.
    pub fn launch(&mut self, seed: u64) -> Result<Option<&mut Emulator>, Error> {
        let guest = self.prepare(seed, usize::MAX)?.ok();
        Ok(guest.map(|guest| &mut guest.launched.process.emulator))
    }

    /// The process that the last test ran in.
    pub fn emulator(&mut self) -> Option<&mut Emulator> {
        Some(&mut self.guest.as_mut()?.launched.process.emulator)
    }

    /// Runs tests of one suite in one process, as Xcode does: after a crash, the next starts anew.
    /// With `closes`, the suite is torn down after the last, as part of it.
    pub fn run_in_turn(
        &mut self,
        seed: u64,
        tests: &[&Test],
        closes: bool,
    ) -> Result<Vec<Outcome>, Error> {
        let (mut outcomes, mut set_up) = (Vec::new(), None);
        for (position, test) in tests.iter().enumerate() {
            let closes = closes && position + 1 == tests.len();
            let mut outcome = self.run_next(seed, test, &mut set_up, closes)?;
            outcome.seed = seed;
            if !self.subject.instruments.keeps_output {
                outcome.trim_output();
            }
            outcomes.push(outcome);
        }
        Ok(outcomes)
    }

    /// `set_up` is what came of opening the suite, while the process that did so lives.
    fn run_next(
        &mut self,
        seed: u64,
        test: &Test,
        set_up: &mut Option<(bool, Outcome)>,
        closes: bool,
    ) -> Result<Outcome, Error> {
        let (subject, suite) = (self.subject, test.suite().unwrap_or_default());
        let guest = match (&set_up, &mut self.guest) {
            (Some(_), Some(guest)) => guest,
            _ => match self.prepare(seed, suite)? {
                Ok(guest) => guest,
                Err(death) => return Ok(death),
            },
        };
        let Some(slot) = guest.find(test) else {
            let skip = Problem::new(
                Cause::Skip,
                format!("there is no such test under seed {seed}"),
            );
            return Ok(Outcome::of(skip));
        };
        let (is_ready, mut outcome) = match set_up {
            Some(known) => known.clone(),
            None => set_up.insert(guest.open(slot, suite)?).clone(),
        };
        let Launched {
            process,
            session,
            tests,
            ..
        } = &mut guest.launched;
        let mut snapshot = None;
        if is_ready {
            let snapshots = subject.instruments.snapshots.as_ref();
            let recording = snapshots.map(|_| Recording::begin(&mut process.emulator));
            let (_, mut own) = process.step(|m| session.run(m, &tests[slot]))?;
            process.place_at(tests[slot].code, &mut own.problems);
            outcome.absorb(own);
            if let Some(recording) = recording {
                outcome.output.extend(recording.output());
                snapshot = snapshots.zip(Some(recording.end(&mut process.emulator)));
            }
        }
        if closes && process.is_alive {
            outcome.absorb(process.step(|m| session.close(m))?.1);
        }
        if let Some((snapshots, new)) = snapshot.filter(|_| outcome.verdict() == Verdict::Passed) {
            snapshots.compare(&subject.bundle.name, test, new, &mut outcome);
        }
        if !process.is_alive {
            *set_up = None;
        }
        Ok(outcome)
    }
}
