//! The threads in a checkpoint.
//!
//! A held thread is plain data with no coroutine, from the checkpoint on, so its first run is like
//! every later one. A reset makes it again only if it has been woken or has had the CPU.

use std::collections::{BTreeMap, BTreeSet};

use super::{MAX_SETTLING_TURNS, Scheduler, Wait};
use crate::machine::thread_control::Suspension;
use crate::machine::threads::{Thread, ThreadId};
use crate::machine::{Machine, Result, Stop};

/// The turns before a checkpoint, once an earlier one has shown that some thread never blocks.
const TURNS_BESIDE_ENDLESS_WORK: u32 = 100;
/// How many virtual nanoseconds a checkpoint waits for a thread to get to where it can be held.
const PATIENCE: u64 = 1_000_000_000;
/// A deadlock is reported once idle threads, and no others, have woken this often.
const POLLS_BEFORE_DEADLOCK: u32 = 1024;
/// After so many polls in a run, idle threads wake only a few times while the others sleep.
const POLLS_IN_A_RUN: u32 = 256;
const POLLS_IN_EACH_SLEEP: u32 = 2;
/// Polling may use one part of the budget for this many that are left.
const PARTS_LEFT_BY_POLLING: u64 = 3;

/// What a thread is to a fuzzer, which looks for the work that an input has caused.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::machine) enum Standing {
    /// It has been made, or woken by another thread, since the checkpoint.
    Involved,
    /// It was blocked at the checkpoint, and only time has woken it since.
    Idle,
    /// It was running at the checkpoint.
    Endless,
}

/// The leaps of the clock that only woke idle threads.
#[derive(Default)]
pub(super) struct Polls {
    total: u32,
    /// Since any other thread ran: how many, and the busy time at the first.
    pub streak: Option<(u32, u64)>,
}

struct HeldThread {
    thread: Box<Thread>,
    /// With its place in the order of arrival.
    wait: Option<(Wait, u64)>,
}

pub(in crate::machine) struct HeldThreads {
    threads: BTreeMap<ThreadId, HeldThread>,
    runnable: Vec<ThreadId>,
    suspensions: BTreeMap<ThreadId, Suspension>,
    holders: BTreeMap<u64, ThreadId>,
    timed_out: BTreeSet<ThreadId>,
    arrivals: u64,
}

impl Scheduler {
    /// Call it before a parked thread, or its wait, changes.
    pub(super) fn touch(&mut self, id: ThreadId) {
        if let Some(thread) = self.parked.get_mut(&id)
            && std::mem::take(&mut thread.is_as_held)
        {
            self.touched.push(id);
        }
    }

    /// Whether the main thread has been alone, and has kept the CPU.
    #[inline]
    fn is_untouched(&self) -> bool {
        !self.has_switched
            && self.arrivals == 0
            && self.parked.is_empty()
            && self.deferred.is_none()
            && !self.has_thread_to_run()
            && self.suspensions.is_empty()
    }

    fn standing(&self, id: ThreadId) -> Standing {
        (self.parked.get(&id)).map_or(Standing::Involved, |thread| thread.standing)
    }
}

impl Machine {
    /// Completes "a checkpoint of", for the first thread that cannot be held where it is.
    fn obstacle(&self) -> Option<String> {
        self.scheduler.parked.values().find_map(|thread| {
            let place = match self.function_without_rest(thread) {
                Some(_) if thread.registers.is_none() => "before it has begun".to_owned(),
                Some(function) => match self.stub_name(function) {
                    Some(name) if function != 0 => format!("inside {name}"),
                    _ => "inside the system's own work".to_owned(),
                },
                None if !thread.scope.awaits_result() => return None,
                None => "inside a call whose result is to be traced".to_owned(),
            };
            let wait = self.wait_of(thread.id).filter(|it| !it.what.is_empty());
            let wait = wait.map(|wait| format!(", where it waits for {}", wait.what));
            let (id, wait) = (thread.id.0, wait.unwrap_or_default());
            Some(format!("thread {id} {place}{wait}"))
        })
    }

    /// Whether [`Self::checkpoint`] would take the other threads as they are.
    pub fn can_hold_threads(&self) -> bool {
        self.obstacle().is_none()
    }

    /// On the main thread, gives the others a while in which to finish or block, and then to leave
    /// the places in which they cannot be held.
    pub fn settle_for_checkpoint(&mut self) -> Result<()> {
        let has_endless_work = (self.checkpoint.as_ref())
            .is_some_and(|checkpoint| !checkpoint.threads.runnable.is_empty());
        let turns = match has_endless_work {
            true => TURNS_BESIDE_ENDLESS_WORK,
            false => MAX_SETTLING_TURNS,
        };
        // A thread that never blocks must not use up the budget.
        let reserve = self.time_within_budget() / 2;
        let latest = self.now().saturating_add(PATIENCE);
        for turn in 0..turns + MAX_SETTLING_TURNS {
            let is_over = turn >= turns || self.time_within_budget() < reserve;
            if (is_over || !self.others_can_run()) && self.can_hold_threads() {
                break;
            }
            if !self.others_can_run() {
                let Some(due) = self.first_deadline().filter(|&due| due <= latest) else {
                    break;
                };
                self.advance_clock(due.saturating_sub(self.now()));
            }
            self.yield_now()?;
        }
        Ok(())
    }

    /// Changes the CPU's registers, unless it fails as a thread cannot be held.
    pub(in crate::machine) fn hold_threads(&mut self) -> Result<HeldThreads> {
        if let Some(obstacle) = self.obstacle() {
            return Err(Stop::unimplemented(format!("a checkpoint of {obstacle}")));
        }
        let is_fuzzed = self.is_fuzzed();
        let (scheduler, mut threads) = (&mut self.scheduler, BTreeMap::new());
        for (&id, thread) in &mut scheduler.parked {
            thread.host_code.drop_frames();
            (thread.needs_coroutine, thread.is_as_held) = (true, true);
            thread.standing = match scheduler.runnable.contains(&id) {
                _ if !is_fuzzed => Standing::Involved,
                true => Standing::Endless,
                false => Standing::Idle,
            };
            let held = HeldThread {
                thread: thread.duplicate(&mut self.cpu, None)?,
                wait: scheduler.waits.get(&id).cloned(),
            };
            threads.insert(id, held);
        }
        scheduler.touched.clear();
        scheduler.knows_touched = true;
        Ok(HeldThreads {
            threads,
            runnable: scheduler.runnable.clone(),
            suspensions: scheduler.suspensions.clone(),
            holders: scheduler.holders.clone(),
            timed_out: scheduler.timed_out.clone(),
            arrivals: scheduler.arrivals,
        })
    }

    /// Changes the CPU's registers. The stacks are left to the reset of memory.
    #[inline]
    pub(in crate::machine) fn restore_threads(&mut self, held: &HeldThreads) -> Result<()> {
        let Some((&ThreadId(last), _)) = held.threads.last_key_value() else {
            if !self.scheduler.is_untouched() {
                self.drop_other_threads();
            }
            return Ok(());
        };
        let scheduler = &mut self.scheduler;
        if !std::mem::replace(&mut scheduler.knows_touched, true) {
            scheduler.touched = held.threads.keys().copied().collect();
        }
        while let Some(newer) = (scheduler.parked.last_entry()).filter(|it| it.key().0 > last) {
            let id = newer.remove().id;
            scheduler.remove_wait(id);
        }
        while let Some(id) = scheduler.touched.pop() {
            scheduler.remove_wait(id);
            let (saved, used) = (&held.threads[&id], scheduler.parked.remove(&id));
            let thread = saved.thread.duplicate(&mut self.cpu, used)?;
            scheduler.parked.insert(id, thread);
            if let Some((wait, arrival)) = &saved.wait {
                scheduler.add_wait(id, wait.clone(), *arrival);
            }
        }
        scheduler.runnable.clone_from(&held.runnable);
        scheduler.suspensions.clone_from(&held.suspensions);
        scheduler.holders.clone_from(&held.holders);
        scheduler.timed_out.clone_from(&held.timed_out);
        scheduler.arrivals = held.arrivals;
        scheduler.holds = Default::default();
        scheduler.polls = Polls::default();
        Ok(())
    }

    /// [`Self::others_can_run`], apart from threads that were running at the fuzzer's checkpoint.
    pub fn others_have_work(&self) -> bool {
        let scheduler = &self.scheduler;
        !scheduler.holds.is_empty()
            || (scheduler.runnable.iter()).any(|&id| scheduler.standing(id) != Standing::Endless)
    }

    fn standing_of(&self, id: ThreadId) -> Standing {
        match id == self.thread.id {
            true => self.thread.standing,
            false => self.scheduler.standing(id),
        }
    }

    /// [`Self::first_deadline`], apart from threads that only time has woken since the fuzzer's
    /// checkpoint.
    pub fn first_deadline_of_work(&self) -> Option<u64> {
        let mut sleepers = self.scheduler.deadlines.iter();
        let sleeper = sleepers.find(|&&(_, id)| self.standing_of(id) == Standing::Involved);
        let alarm = self.meter.alarm.map(|(deadline, _)| deadline);
        sleeper.map(|it| it.0).into_iter().chain(alarm).min()
    }

    /// Changes when a thread begins a wait with a deadline, unless it only polls as it always has.
    pub fn latest_timed_wait(&self) -> u64 {
        let sleepers = self.scheduler.deadlines.iter();
        let involved = sleepers.filter(|&&(_, id)| self.standing_of(id) == Standing::Involved);
        let waits = involved.filter_map(|(_, id)| self.scheduler.waits.get(id));
        waits.map(|&(_, arrival)| arrival).max().unwrap_or(0)
    }

    /// The clock is about to leap to `deadline`. Gives whether that is only for an idle thread, and
    /// such threads have had their share: they would turn a long sleep or a deadlock into a hang.
    pub(super) fn has_polled_enough(&mut self, deadline: u64) -> bool {
        let work = self.first_deadline_of_work();
        if work == Some(deadline) {
            return false;
        }
        let (now, left) = (self.busy_time(), self.time_within_budget());
        let Polls { total, streak } = &mut self.scheduler.polls;
        let (count, since) = streak.get_or_insert((0, now));
        (*total, *count) = (total.saturating_add(1), count.saturating_add(1));
        let have_had_their_turns = match work {
            Some(_) => *count > POLLS_IN_EACH_SLEEP && *total > POLLS_IN_A_RUN,
            None => *count > POLLS_BEFORE_DEADLOCK,
        };
        have_had_their_turns || (now - *since).saturating_mul(PARTS_LEFT_BY_POLLING) > left
    }
}
