//! Which accesses are held, and for how long.
//!
//! A held thread could run, so the clock does not leap to a later deadline while there is one, and
//! it is let go as soon as no other can run. Time passes for it while others compute or spin, and
//! that is bounded.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};

use super::Touch;
use crate::machine::backtrace::Backtrace;
use crate::machine::coroutine::{Request, Wakeup};
use crate::machine::heap::GRANULE;
use crate::machine::{Machine, Result, ThreadId};

/// The virtual nanoseconds that a hold may last. Each run takes one of them.
const PATIENCE: [u64; 3] = [300_000, 2_500_000, 20_000_000];
/// For an object that no other thread is known to have, or while another seems to wait by polling.
const SHORT_HOLD: u64 = 40_000;
const SHORTEST_HOLD: u64 = 5_000;
/// Holds take up at most this fraction of the time until a deadline.
const SHARE_OF_A_WAIT: u64 = 8;
/// Threads that wake within this fraction of their sleep, and this time, count as waking together.
const SHARE_OF_A_SLEEP: u64 = 16;
const MAX_WAKING_GAP: u64 = 50_000;
/// A thread is held on its first visits to a place in the code, and then ever more rarely.
const CERTAIN_VISITS: u32 = 2;
const FRAMES_OF_A_SITE: usize = 4;
/// A table of hints starts afresh at this size.
const MAX_HINTS: usize = 1 << 16;
/// How much of a new object is remembered as its maker's.
const MAX_OWNED_BYTES: u64 = 256;

struct Hold {
    touch: Touch,
    backtrace: Backtrace,
    /// When every thread is held or blocked, the lowest goes on: the least likely to race.
    rank: (bool, bool, u32),
    since: u64,
    limit: u64,
    /// It stays for a thread that wakes by then.
    waits_until: u64,
}

impl Hold {
    fn has_expired(&self, now: u64) -> bool {
        now - self.since >= self.limit
    }
}

#[derive(Default)]
pub(in crate::machine) struct Holds {
    held: Vec<Hold>,
    /// The maker of each granule of an object that no other thread has been seen to use.
    owners: FxHashMap<u64, ThreadId>,
    patience: Option<u64>,
    deadline: Option<u64>,
    /// How much longer threads may be held before that deadline.
    allowance: Option<u64>,
    /// When the allowance was last charged, if a thread has been held since.
    charged_at: Option<u64>,
}

/// How often a thread has come to each place in the code.
#[derive(Clone, Default)]
struct Visits(FxHashMap<u64, u32>);

impl Holds {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.held.is_empty()
    }

    pub(super) fn accesses(&self) -> impl Iterator<Item = (Touch, &Backtrace)> {
        self.held.iter().map(|hold| (hold.touch, &hold.backtrace))
    }

    /// Whether a held thread should run before the clock leaps to `deadline`.
    pub fn come_before(&self, deadline: u64) -> bool {
        self.held.iter().any(|hold| hold.waits_until < deadline)
    }

    /// Whether holds have had their share of the time until `deadline`.
    fn charge(&mut self, now: u64, deadline: Option<u64>) -> bool {
        let spent = now - self.charged_at.unwrap_or(now);
        self.allowance = match std::mem::replace(&mut self.deadline, deadline) == deadline {
            true => self.allowance.map(|left| left.saturating_sub(spent)),
            false => {
                deadline.map(|at| (at.saturating_sub(now) / SHARE_OF_A_WAIT).max(SHORTEST_HOLD))
            }
        };
        self.allowance == Some(0)
    }

    /// Ends a hold whose time is up, or with `is_idle` any, and gives the thread to run next.
    pub fn release(&mut self, is_idle: bool, now: u64, deadline: Option<u64>) -> Option<ThreadId> {
        let is_spent = self.charge(now, deadline);
        let holds = || self.held.iter().enumerate();
        let chosen = match holds().find(|(_, hold)| hold.has_expired(now)) {
            Some((index, hold)) => {
                if hold.limit > SHORT_HOLD {
                    // The others may be spinning on a lock of this thread's.
                    self.patience = self.patience.map(|patience| patience / 4);
                }
                Some(index)
            }
            None => (holds().min_by_key(|(_, hold)| hold.rank))
                .map(|(index, _)| index)
                .filter(|_| is_idle || is_spent),
        };
        let thread = chosen.map(|index| self.held.remove(index).backtrace.thread);
        self.charged_at = (!self.held.is_empty()).then_some(now);
        thread
    }

    /// Whether `thread` made what lies at `place` and is the only one to have used it.
    fn is_private(&mut self, place: u64, thread: ThreadId) -> bool {
        let is_private = self.owners.get(&(place / GRANULE)) == Some(&thread);
        if !is_private {
            self.owners.remove(&(place / GRANULE));
        }
        is_private
    }
}

impl Machine {
    #[inline(always)]
    pub fn note_new_object(&mut self, object: u64, size: u64) {
        if self.is_watching_races() {
            self.remember_maker(object, size);
        }
    }

    #[inline(never)]
    fn remember_maker(&mut self, object: u64, size: u64) {
        let owners = &mut self.scheduler.holds.owners;
        if owners.len() >= MAX_HINTS {
            owners.clear();
        }
        let granules = object / GRANULE..(object + size.min(MAX_OWNED_BYTES)).div_ceil(GRANULE);
        owners.extend(granules.map(|granule| (granule, self.thread.id)));
    }

    /// The current thread yields or reads the clock, so it may be waiting for one that is held.
    pub fn shorten_holds(&mut self) {
        let (now, mut is_one_over) = (self.now(), false);
        for hold in &mut self.scheduler.holds.held {
            hold.limit = hold.limit.min(SHORT_HOLD);
            is_one_over |= hold.has_expired(now);
        }
        if is_one_over && !self.thread.is_in_critical_section {
            self.meter.end_slice();
        }
    }

    /// Counts this visit to the running host function from where it was called.
    fn count_visit(&mut self, is_shared: bool) -> u32 {
        let mut site = FxHasher::default();
        is_shared.hash(&mut site);
        for address in self.innermost_frames().take(FRAMES_OF_A_SITE) {
            address.hash(&mut site);
        }
        self.thread.trail.0.hash(&mut site);
        let Visits(visits) = self.thread_state_mut();
        if visits.len() >= MAX_HINTS {
            visits.clear();
        }
        let count = visits.entry(site.finish()).or_default();
        *count = count.saturating_add(1);
        *count
    }

    pub(super) fn consider_holding(&mut self, touch: Touch) -> Result<()> {
        // Unoptimized code sets every local variable through the runtime.
        if self.thread.stack.contains(&touch.place) {
            return Ok(());
        }
        let thread = self.thread.id;
        // Some seeds ignore the hints, or a race would be missed whenever its maker came first.
        let is_private = self.scheduler.holds.is_private(touch.place, thread);
        let is_shared = !(is_private || touch.is_routine) || self.seed.is_multiple_of(3);
        let gap = (self.thread.last_sleep / SHARE_OF_A_SLEEP).min(MAX_WAKING_GAP);
        let waits_until = self.now().saturating_add(gap);
        if !self.another_could_run_by(waits_until) {
            return Ok(());
        }
        let visits = self.count_visit(is_shared);
        let (since, budget) = (self.now(), self.time_within_budget());
        let (holds, random) = (&mut self.scheduler.holds, &mut self.meter.schedule);
        if random.u32(..visits) >= CERTAIN_VISITS {
            return Ok(());
        }
        let patience = *holds
            .patience
            .get_or_insert_with(|| PATIENCE[random.u32(..PATIENCE.len() as u32) as usize]);
        let limit = match is_shared {
            true => patience,
            false => patience.min(SHORT_HOLD),
        };
        let hold = Hold {
            touch,
            rank: (is_shared, visits == 1, random.u32(..)),
            since,
            limit: limit.min(budget / 32).max(SHORTEST_HOLD),
            waits_until,
            backtrace: self.backtrace_with_tail_caller(),
        };
        self.scheduler.holds.held.push(hold);
        match self.suspend(Request::Reschedule) {
            Wakeup::Stopped(stop) => Err(stop),
            _ => Ok(()),
        }
    }
}
