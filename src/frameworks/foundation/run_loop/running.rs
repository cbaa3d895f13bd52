//! The passes of a run loop, in the order that Apple documents.

use std::ops::ControlFlow::{self, Break, Continue};
use std::rc::Rc;

use super::item::{self, Item};
use super::schedule::{self, Kind, Run};
use super::{perform, timer};
use crate::frameworks::support::deadline::{self, Deadline};
use crate::libsystem::{block, dispatch};
use crate::machine::{Machine, Rest, Result, Wait, Woken};
use crate::objc::{self, Id};

/// A loop that wakes itself polls. After this many passes in a row it rests at each, ever longer,
/// or a second of the virtual clock would take a million passes.
const FREE_SPINS: u64 = 100;
const NANOSECONDS_PER_SPIN: u64 = 100;

/// `CFRunLoopRunResult`.
#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Finished = 1,
    Stopped,
    TimedOut,
    HandledSource,
}

/// `CFRunLoopActivity`.
#[derive(Clone, Copy)]
pub enum Activity {
    Entry = 1,
    BeforeTimers = 2,
    BeforeSources = 4,
    BeforeWaiting = 32,
    AfterWaiting = 64,
    Exit = 128,
}

/// How a pass ends: with the run's outcome, or else with the count of spins. Those are the passes in
/// a row that were woken before they could wait, with nothing to do.
type Ending = ControlFlow<Outcome, u64>;

struct Pass {
    run_loop: Id,
    mode: String,
    deadline: Deadline,
    stops_after_source: bool,
}

/// Runs the current thread's run loop.
pub fn run(
    m: &mut Machine,
    mode: &str,
    deadline: Deadline,
    stops_after_source: bool,
    rest: Rest<Outcome>,
) -> Result<Outcome> {
    let run_loop = super::current(m)?;
    let schedule = schedule::of(m, run_loop);
    if schedule.is_empty(mode) {
        return Ok(Outcome::Finished);
    }
    schedule.runs.push(Run {
        mode: mode.to_owned(),
        is_stopped: false,
    });
    let pass = Rc::new(Pass {
        run_loop,
        mode: mode.to_owned(),
        deadline,
        stops_after_source,
    });
    rest.finally(
        m,
        |m, rest| {
            pass.notify(m, Activity::Entry)?;
            rest.repeat(m, 0, move |m, spins, rest| {
                pass.clone().make(m, spins, rest)
            })
        },
        move |m, outcome| {
            schedule::of(m, run_loop).runs.pop();
            outcome
        },
    )
}

impl Pass {
    fn make(self: Rc<Self>, m: &mut Machine, spins: u64, rest: Rest<Ending>) -> Result<Ending> {
        m.count_host_call()?;
        let (run_loop, mode) = (self.run_loop, self.mode.as_str());
        schedule::of(m, run_loop).is_woken = false;
        self.notify(m, Activity::BeforeTimers)?;
        self.notify(m, Activity::BeforeSources)?;
        let has_handled = perform::run_tasks(m, run_loop, mode)? | self.serve_sources(m)?;
        if has_handled || deadline::has_passed(m, self.deadline) {
            return self.finish(m, has_handled, spins);
        }
        self.notify(m, Activity::BeforeWaiting)?;
        let pass = self.clone();
        rest.then(
            m,
            |m, rest| self.wait(m, spins, rest),
            move |m, spins| {
                pass.notify(m, Activity::AfterWaiting)?;
                pass.finish(m, false, spins)
            },
        )
    }

    /// The part of a pass after its wait.
    fn finish(&self, m: &mut Machine, mut has_handled: bool, spins: u64) -> Result<Ending> {
        let (run_loop, mode) = (self.run_loop, self.mode.as_str());
        timer::fire_due(m, run_loop, mode)?;
        if schedule::of(m, run_loop).serves_main_queue(mode) {
            has_handled |= dispatch::drain_main_queue(m)?;
        }
        let has_timed_out = deadline::has_passed(m, self.deadline);
        let schedule = schedule::of(m, run_loop);
        let outcome = if has_handled && self.stops_after_source {
            Outcome::HandledSource
        } else if has_timed_out {
            Outcome::TimedOut
        } else if schedule.runs.last().is_some_and(|run| run.is_stopped) {
            Outcome::Stopped
        } else if schedule.is_empty(mode) {
            Outcome::Finished
        } else {
            return Ok(Continue(if has_handled { 0 } else { spins }));
        };
        self.notify(m, Activity::Exit).map(|()| Break(outcome))
    }

    /// Visits the items that are there now, less those that an earlier visit removes.
    fn each(
        &self,
        m: &mut Machine,
        kind: Kind,
        mut visit: impl FnMut(&mut Machine, Id) -> Result<()>,
    ) -> Result<()> {
        let items: Vec<_> = schedule::of(m, self.run_loop)
            .items(kind, Some(self.mode.as_str()))
            .collect();
        for (_, item) in items {
            if schedule::of(m, self.run_loop).contains(item, &self.mode) {
                visit(m, item)?;
            }
        }
        Ok(())
    }

    fn notify(&self, m: &mut Machine, activity: Activity) -> Result<()> {
        let activity = activity as u64;
        self.each(m, Kind::Observer, |m, observer| {
            if Item::activities.get(m, observer)? & activity == 0 {
                return Ok(());
            }
            item::firing(m, observer, |m, now| {
                match Item::block.get(m, observer)? {
                    Id::NIL if now.callout == 0 => {
                        objc::send_selector(m, now.target, now.selector, (now.user_info,))?
                    }
                    Id::NIL => m.call(now.callout, (observer, activity, now.info))?,
                    block => block::invoke(m, block.0, (observer, activity))?,
                }
                match now.observes_once {
                    0 => Ok(()),
                    _ => item::invalidate(m, observer),
                }
            })
        })
    }

    fn serve_sources(&self, m: &mut Machine) -> Result<bool> {
        let mut has_handled = false;
        self.each(m, Kind::Source, |m, source| {
            let now = Item::of(source).read(m)?;
            if now.is_signalled == 0 || has_handled && self.stops_after_source {
                return Ok(());
            }
            has_handled = true;
            Item::of(source).update(m, |state| state.is_signalled = 0)?;
            match now.callout {
                0 => Ok(()),
                callout => objc::with_pool(m, |m| m.call(callout, (now.info,))),
            }
        })?;
        Ok(has_handled)
    }

    /// Gives the new count of spins.
    fn wait(&self, m: &mut Machine, spins: u64, rest: Rest<u64>) -> Result<u64> {
        let (run_loop, mode) = (self.run_loop, self.mode.as_str());
        let next_timer = timer::next_fire_time(m, run_loop, mode)?
            .and_then(|time| deadline::at_clock_time(m, deadline::clock_time(time)));
        let is_woken = schedule::of(m, run_loop).is_woken;
        let spins = if is_woken { spins + 1 } else { 0 };
        let respite =
            (spins > FREE_SPINS).then(|| m.now().saturating_add(spins * NANOSECONDS_PER_SPIN));
        let deadline = [self.deadline, next_timer, respite]
            .into_iter()
            .flatten()
            .min();
        let schedule = schedule::of(m, run_loop);
        // A nested run may have used up the wake-up that was meant for this one.
        let is_stopped = schedule.runs.last().is_some_and(|run| run.is_stopped);
        if is_woken && respite.is_none()
            || is_stopped
            || schedule.is_empty(mode)
            || schedule.tasks_in(mode).next().is_some()
        {
            return Ok(spins);
        }
        schedule.is_waiting = true;
        let serves_main_queue = schedule.serves_main_queue(mode);
        rest.then(
            m,
            |m, rest: Rest<Woken>| match serves_main_queue {
                true => dispatch::wait_for_main_queue(m, deadline),
                false => {
                    let wait = Wait {
                        key: run_loop.0,
                        what: format!("input to its run loop in mode {mode:?}"),
                        holder: None,
                        deadline,
                    };
                    rest.wait(m, wait)
                }
            },
            move |m, _| {
                schedule::of(m, run_loop).is_waiting = false;
                Ok(spins)
            },
        )
    }
}
