//! Runs the work that messages leave behind: on other threads, on the main queue and in timers.
//!
//! Such work may rightly never end, so it is left off after a while. Only the main thread can hang.

use std::cell::{Cell, RefCell};

use super::halt::Pacer;
use crate::frameworks::foundation::main_loop;
use crate::libsystem::dispatch;
use crate::machine::{Machine, Result};

const SECOND: u64 = 1_000_000_000;
/// What is due later than this is meant never to happen.
const HORIZON: u64 = 366 * 86_400 * SECOND;
/// Turns of the run loop that each go to the next thing that is due.
const EXACT_TURNS: u32 = 128;
/// Then the clock leaps ever further, so that a fast timer does not keep a slow one from firing.
const LEAPS: u32 = 16;
const FIRST_LEAP: u64 = SECOND / 10;
/// Of the exact turns, this many also go to the waking of threads that polled before the input came.
const POLLING_TURNS: u32 = 4;
const MAX_YIELDS: u32 = 10_000;
/// More instructions than a thread runs before the main one has its turn again.
const SLACK_PER_THREAD: u64 = 1 << 18;
/// The same, for as many threads as may be made meanwhile.
const SLACK: u64 = 1 << 26;
/// A turn has a budget for each of its callbacks, up to so many.
const MAX_BUDGETS: u64 = 8;
/// What part of its budget or allowance is given to what is known to use it up.
pub const ENDLESS_SHARE: u64 = 500;

/// Changes whenever work is left behind.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Backlog {
    other_threads: usize,
    timed_waits: u64,
    main_jobs: u64,
    dispatch_timers: u64,
    run_loop_arrivals: u64,
}

impl Backlog {
    #[inline]
    pub fn of(m: &Machine) -> Self {
        Self {
            other_threads: m.thread_count() - 1,
            timed_waits: m.latest_timed_wait(),
            main_jobs: dispatch::main_queue_length(m),
            dispatch_timers: dispatch::timers_made(m),
            run_loop_arrivals: main_loop::arrivals(m),
        }
    }
}

/// A time for which the main thread ran its run loop.
struct Pause {
    /// The step that it followed; one past the last if the objects had been released.
    position: usize,
    began: u64,
    ended: Option<u64>,
}

/// What has become of one run's leftovers.
#[derive(Default)]
pub struct Leftovers {
    /// The step whose work was still going on when its allowance was used up.
    pub outlasted: Cell<Option<usize>>,
    /// This turn has more callbacks than budgets, so running out does not show that one hangs.
    pub is_crowded: Cell<bool>,
    pauses: RefCell<Vec<Pause>>,
}

/// All threads draw on one budget, so the main one needs more of it while others are busy.
#[inline]
pub fn shared_budget(m: &Machine, budget: u64) -> u64 {
    match m.others_can_run() {
        true => (budget.saturating_add(SLACK_PER_THREAD)).saturating_mul(m.thread_count() as u64),
        false => budget,
    }
}

/// What the work of one step may use.
#[derive(Clone, Copy)]
pub struct Share {
    pub step: usize,
    /// Instructions for each callback on the main thread.
    pub budget: u64,
    /// Instructions after which work that goes on is left off.
    pub allowance: u64,
}

impl Leftovers {
    pub fn clear(&self) {
        self.outlasted.set(None);
        self.is_crowded.set(false);
        self.pauses.borrow_mut().clear();
    }

    /// The position of each pause, and whole seconds that would cover it.
    pub fn pauses(&self, m: &Machine) -> Vec<(usize, u64)> {
        let seconds = |it: &Pause| (it.ended.unwrap_or(m.now()) - it.began) / SECOND + 1;
        let pauses = self.pauses.borrow();
        pauses.iter().map(|it| (it.position, seconds(it))).collect()
    }

    fn leave_off(&self, share: Share) {
        self.outlasted
            .set(self.outlasted.get().or(Some(share.step)));
    }

    /// Lets the other threads finish or block.
    #[inline]
    pub fn settle(&self, m: &mut Machine, pacer: &Pacer, share: Share) -> Result<()> {
        if !m.others_can_run() {
            return Ok(());
        }
        let part = self.outlasted.get().map_or(1, |_| ENDLESS_SHARE);
        let allowance = share.allowance / part;
        pacer.renew(m, allowance.saturating_add(SLACK))?;
        for _ in 0..u64::from(MAX_YIELDS) / part {
            m.yield_now()?;
            if !m.others_have_work() {
                return Ok(());
            }
            if m.executed() > allowance {
                break;
            }
        }
        self.leave_off(share);
        Ok(())
    }

    /// Runs the main run loop, and moves the clock on, until nothing more is due.
    pub fn pause(
        &self,
        m: &mut Machine,
        pacer: &Pacer,
        position: usize,
        share: Share,
    ) -> Result<()> {
        let began = m.now();
        self.pauses.borrow_mut().push(Pause {
            position,
            began,
            ended: None,
        });
        self.turn(m, pacer, share)?;
        let exact = std::iter::repeat_n(0, EXACT_TURNS as usize);
        let leaps = (0..LEAPS).map(|leap| FIRST_LEAP << leap);
        let horizon = began.saturating_add(HORIZON);
        self.take_turns(m, pacer, share, exact, horizon)?;
        self.take_turns(m, pacer, share, leaps, horizon)?;
        if let Some(pause) = self.pauses.borrow_mut().last_mut() {
            pause.ended = Some(m.now());
        }
        Ok(())
    }

    /// Before each turn the clock moves on by its stride, or further if nothing is due by then.
    fn take_turns(
        &self,
        m: &mut Machine,
        pacer: &Pacer,
        share: Share,
        strides: impl Iterator<Item = u64>,
        horizon: u64,
    ) -> Result<()> {
        let before = pacer.spent(m);
        for (turn, stride) in (0..).zip(strides) {
            let heeds_polling = stride == 0 && turn < POLLING_TURNS;
            let Some(due) = next_due(m, heeds_polling).filter(|&due| due <= horizon) else {
                break;
            };
            m.advance_clock(due.saturating_sub(m.now()).max(stride));
            self.turn(m, pacer, share)?;
            if pacer.spent(m) - before > share.allowance {
                self.leave_off(share);
                break;
            }
        }
        Ok(())
    }

    fn turn(&self, m: &mut Machine, pacer: &Pacer, share: Share) -> Result<()> {
        // Timers ring, and sleepers wake, between threads.
        pacer.renew(m, SLACK)?;
        m.yield_now()?;
        self.settle(m, pacer, share)?;
        let callbacks = (dispatch::main_queue_length(m) + main_loop::callbacks(m)).max(1);
        self.is_crowded.set(callbacks > MAX_BUDGETS);
        let budget = share.budget.saturating_mul(callbacks.min(MAX_BUDGETS));
        pacer.renew(m, shared_budget(m, budget))?;
        m.begin_path();
        main_loop::turn(m)?;
        self.is_crowded.set(false);
        self.settle(m, pacer, share)
    }
}

fn next_due(m: &Machine, heeds_polling: bool) -> Option<u64> {
    let sleeper = match heeds_polling {
        true => m.first_deadline(),
        false => m.first_deadline_of_work(),
    };
    let main_queue = (dispatch::main_queue_length(m) > 0).then_some(0);
    let all = [main_queue, main_loop::next_due(m), sleeper];
    all.into_iter().flatten().min()
}
