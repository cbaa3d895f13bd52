//! Counts the guest's work, for the budget, the virtual clock and preemption.
//!
//! Only the user's instructions count, and each host call as one, so tracing changes no schedule.
//! Those of a system library that is guest code pass time too, as it may wait for another thread.
//! Until a second thread or an alarm exists the clock counts host calls alone: it must read the same
//! whether or not a limit has made the machine count instructions.

mod library_call;

use std::ops::Range;
use std::time::{Duration, Instant};

use super::cpu::Tally;
use super::host::{signals, watch};
use super::layout::{IMAGES, PAGE_SIZE, STUBS, SYSTEM_CODE, SYSTEM_IMAGES};
use super::limits::Deadline;
use super::threads::ThreadId;
use super::{FaultKind, Machine, Result, Stop};
use library_call::LibraryCall;

const NANOSECONDS_PER_TICK: u64 = 10;
/// Instructions between looks at the wall clock.
const TIMEOUT_POLL: u64 = 1 << 16;
/// Host calls can be slow, so they bring the next look nearer.
const HOST_CALL_POLL_WEIGHT: u64 = 1 << 10;
/// A critical section that runs longer may be spinning on what another thread holds.
const LONGEST_CRITICAL_SECTION: u64 = 1 << 20;
/// More blocks than probing the largest method cache takes.
const MAX_SYSTEM_BLOCKS_IN_A_ROW: u32 = 1 << 20;
/// The blocks that count toward that alone.
const OWN_CODE: Range<u64> = STUBS.start..SYSTEM_CODE.end;

/// Ending a slice inside a block means translating it twice more. So only this many slices do,
/// and then one in [`SPLIT_RARITY`]; the others run to the end of their block.
const EARLY_SPLITS: u32 = 256;
const SPLIT_RARITY: u32 = 64;

#[derive(Debug, Clone, Copy, Default)]
pub struct Limits {
    pub budget: Option<u64>,
    pub timeout: Option<Duration>,
}

/// Runs between threads, so it may wake and spawn them, but neither block nor call the guest.
pub type AlarmHandler = fn(&mut Machine) -> Result<()>;

#[derive(Clone)]
pub(super) struct Meter {
    limits: Limits,
    started: Instant,
    executed: u64,
    /// The count at which the limits are next looked at.
    next_check: u64,
    system_blocks_in_a_row: u32,
    library_call: LibraryCall,
    /// Of the last block of an image.
    block_end: u64,
    pub host_calls: u64,
    ticks: u64,
    slept: u64,
    /// How often the clock has leapt as every thread waited, and how often it may.
    leaps: u64,
    max_leaps: u64,
    slice_end: u64,
    slice_may_split: bool,
    /// To a fuzzer, each piece of a block would look like new code.
    pub keeps_blocks_whole: bool,
    /// The next block would run past the end of the slice.
    split_is_due: bool,
    splits: u32,
    is_preemptive: bool,
    pub threads_made: u32,
    pub alarm: Option<(u64, AlarmHandler)>,
    pub schedule: fastrand::Rng,
}

impl Meter {
    pub fn new(seed: u64) -> Self {
        Self {
            limits: Limits::default(),
            started: Instant::now(),
            executed: 0,
            next_check: u64::MAX,
            system_blocks_in_a_row: 0,
            library_call: LibraryCall::default(),
            block_end: 0,
            host_calls: 0,
            ticks: 0,
            slept: 0,
            leaps: 0,
            max_leaps: u64::MAX,
            slice_end: u64::MAX,
            slice_may_split: false,
            keeps_blocks_whole: false,
            split_is_due: false,
            splits: 0,
            is_preemptive: false,
            threads_made: 0,
            alarm: None,
            schedule: fastrand::Rng::with_seed(seed),
        }
    }

    pub fn note_thread(&mut self, id: ThreadId) {
        self.threads_made = id.0;
        self.begin_preempting();
    }

    fn begin_preempting(&mut self) {
        if !std::mem::replace(&mut self.is_preemptive, true) {
            self.start_slice();
        }
    }

    /// Slices range from a few instructions, which find races, to thousands, which run fast.
    pub fn start_slice(&mut self) {
        if self.is_preemptive {
            let longest = 16 << self.schedule.u32(0..12);
            self.slice_end = self.ticks + self.schedule.u64(1..=longest);
            self.slice_may_split = !self.keeps_blocks_whole
                && (self.splits < EARLY_SPLITS || self.schedule.u32(..SPLIT_RARITY) == 0);
        }
    }

    /// How many instructions of the next block to run, when that is not all of them.
    pub fn take_split(&mut self) -> Option<u64> {
        if !std::mem::take(&mut self.split_is_due) {
            return None;
        }
        self.slice_may_split = false;
        self.splits = self.splits.saturating_add(1);
        Some(self.slice_end - self.ticks)
    }

    #[inline(always)]
    pub fn tally_host_call(&mut self) {
        self.host_calls += 1;
        self.ticks += 1;
        self.executed += 1;
        self.system_blocks_in_a_row = 0;
        if self.limits.timeout.is_some() {
            self.next_check = self.next_check.saturating_sub(HOST_CALL_POLL_WEIGHT);
        }
    }

    #[inline(always)]
    fn tally_block(&mut self, end: u64, instructions: u64) {
        self.system_blocks_in_a_row = 0;
        self.block_end = end;
        if self.is_preemptive {
            self.ticks += instructions;
        }
    }

    #[inline(always)]
    fn tally_user_instructions(&mut self, instructions: u64) {
        self.library_call.end();
        self.executed += instructions;
    }

    #[inline(never)]
    fn tally_library_block(&mut self, instructions: u64) {
        self.executed = self.library_call.charge(self.executed, instructions);
        if self.limits.timeout.is_some() {
            self.next_check = self.next_check.saturating_sub(instructions);
        }
    }

    /// Whether the limits might have to be looked at after one more host call.
    #[inline(always)]
    pub fn is_near_a_check(&self) -> bool {
        self.executed + 1 + HOST_CALL_POLL_WEIGHT >= self.next_check
    }

    pub fn note_leap(&mut self) {
        self.leaps += 1;
        if self.leaps > self.max_leaps {
            self.next_check = 0;
        }
    }

    pub fn end_slice(&mut self) {
        self.slice_end = self.slice_end.min(self.ticks);
    }

    pub fn slice_is_over(&self) -> bool {
        self.ticks >= self.slice_end
    }

    /// The wall clock is not part of a checkpoint.
    pub fn rewind_to(&mut self, saved: &Self) {
        self.clone_from(saved);
        self.start_wall_clock();
    }

    fn start_wall_clock(&mut self) {
        if self.limits.timeout.is_some() {
            self.started = Instant::now();
            signals::start_ticking();
        }
    }

    pub fn deadline(&self) -> Deadline {
        Deadline {
            started: self.started,
            timeout: self.limits.timeout,
        }
    }
}

impl Machine {
    /// Replaces the limits, and starts counting toward them from zero.
    pub fn set_limits(&mut self, limits: Limits) {
        self.meter.limits = limits;
        self.meter.split_is_due = false;
        self.meter.executed = 0;
        self.meter.library_call.end();
        self.meter.next_check = 0;
        self.meter.start_wall_clock();
    }

    /// Starts counting from zero toward this budget. Unlike [`Self::set_limits`], it looks at the
    /// other limits at once, so that the CPU need not stop for that.
    pub fn renew_budget(&mut self, budget: u64) -> Result<()> {
        self.meter.limits.budget = Some(budget);
        self.meter.executed = 0;
        self.meter.library_call.end();
        self.check_limits()
    }

    /// Runs `body` with at most so many instructions of what is left of the budget.
    pub fn within_budget<T>(&mut self, most: u64, body: impl FnOnce(&mut Self) -> T) -> T {
        let meter = &mut self.meter;
        let whole = meter.limits.budget;
        meter.limits.budget = whole.map(|whole| whole.min(meter.executed.saturating_add(most)));
        meter.next_check = 0;
        let result = body(self);
        self.meter.limits.budget = whole;
        result
    }

    /// Ends a run that polls for ever, which would take long to use up a budget: from now on, the
    /// clock may leap this often.
    pub fn limit_leaps(&mut self, most: u64) {
        (self.meter.leaps, self.meter.max_leaps) = (0, most);
    }

    /// How much of the budget has been used.
    pub fn executed(&self) -> u64 {
        self.meter.executed
    }

    /// Virtual nanoseconds since the process began.
    pub fn now(&self) -> u64 {
        self.meter
            .slept
            .saturating_add(self.meter.ticks * NANOSECONDS_PER_TICK)
    }

    /// The part of [`Self::now`] in which a thread was running.
    pub fn busy_time(&self) -> u64 {
        self.meter.ticks * NANOSECONDS_PER_TICK
    }

    /// The virtual nanoseconds that what is left of the budget would take.
    pub(super) fn time_within_budget(&self) -> u64 {
        let budget = self.meter.limits.budget.unwrap_or(u64::MAX);
        (budget.saturating_sub(self.meter.executed)).saturating_mul(NANOSECONDS_PER_TICK)
    }

    pub fn advance_clock(&mut self, nanoseconds: u64) {
        self.meter.slept = self.meter.slept.saturating_add(nanoseconds);
    }

    /// Lets a short call into the guest finish before another thread runs, as a spin lock would.
    pub fn without_preemption<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        let slice_end = self.meter.slice_end;
        self.meter.slice_end = slice_end.max(self.meter.ticks + LONGEST_CRITICAL_SECTION);
        let was_inside = std::mem::replace(&mut self.thread.is_in_critical_section, true);
        let result = body(self);
        self.thread.is_in_critical_section = was_inside;
        self.meter.slice_end = self.meter.slice_end.min(slice_end);
        result
    }

    /// Replaces the one alarm, which rings once. Unlike a sleeping thread, it fits in a checkpoint.
    pub fn set_alarm(&mut self, deadline: Option<u64>, handler: AlarmHandler) {
        self.meter.alarm = deadline.map(|deadline| (deadline, handler));
        if deadline.is_some() {
            self.meter.begin_preempting();
        }
    }

    /// How many host functions the guest has called.
    #[cfg(test)]
    pub fn host_calls(&self) -> u64 {
        self.meter.host_calls
    }

    /// Also for host loops whose length the guest decides, so that a limit can end them.
    #[inline]
    pub fn count_host_call(&mut self) -> Result<()> {
        self.meter.tally_host_call();
        if self.meter.executed >= self.meter.next_check || watch::wants_look() {
            return self.check_limits();
        }
        Ok(())
    }

    /// Does as [`Self::on_block`] would for a block of the user's that nothing watches, and that is
    /// clear of every limit. Gives whether this is one.
    #[inline(always)]
    pub(super) fn count_plain_block(&mut self, address: u64, size: u32) -> bool {
        let instructions = u64::from(size / 4).max(1);
        let is_plain = self.feedback.is_none()
            && address < SYSTEM_IMAGES.start
            && self.meter.executed < self.meter.next_check
            && self.meter.ticks + instructions <= self.meter.slice_end
            && !self.is_watching_races();
        if is_plain {
            (self.meter).tally_block(address + u64::from(size), instructions);
            self.meter.tally_user_instructions(instructions);
        }
        is_plain
    }

    /// The block hook. Gives whether the block may run.
    #[inline]
    pub(super) fn on_block(&mut self, address: u64, size: u32) -> bool {
        if OWN_CODE.contains(&address) {
            let meter = &mut self.meter;
            meter.system_blocks_in_a_row = meter.system_blocks_in_a_row.saturating_add(1);
            return meter.system_blocks_in_a_row < MAX_SYSTEM_BLOCKS_IN_A_ROW;
        }
        let stop_is_due =
            self.meter.executed >= self.meter.next_check || self.meter.slice_is_over();
        if stop_is_due && self.may_stop_before(address) {
            return false;
        }
        let meter = &mut self.meter;
        let instructions = u64::from(size / 4).max(1);
        if meter.slice_may_split && meter.ticks + instructions > meter.slice_end {
            meter.split_is_due = true;
            return false;
        }
        meter.tally_block(address + u64::from(size), instructions);
        if SYSTEM_IMAGES.contains(&address) {
            meter.tally_library_block(instructions);
            return true;
        }
        meter.tally_user_instructions(instructions);
        if let Some(feedback) = &mut self.feedback {
            feedback.on_block(self.thread.id, address, size);
        }
        true
    }

    /// Unicorn cuts a long block in pieces, and sooner the more hooks it has. Such a cut must not
    /// count as the end of a block, or a debugger would change the schedule.
    #[cold]
    fn may_stop_before(&mut self, address: u64) -> bool {
        let is_cut = address == self.meter.block_end
            && !address.is_multiple_of(PAGE_SIZE)
            && (self.mem.read(address - 4)).is_ok_and(|last| !is_branch(last));
        let meter = &mut self.meter;
        if is_cut && meter.slice_may_split && meter.slice_is_over() {
            meter.splits = meter.splits.saturating_add(1);
        }
        !is_cut || meter.slice_may_split
    }

    pub(super) fn check_limits(&mut self) -> Result<()> {
        let meter = &mut self.meter;
        if meter.system_blocks_in_a_row >= MAX_SYSTEM_BLOCKS_IN_A_ROW {
            meter.system_blocks_in_a_row = 0;
            return Err(Stop::fault(
                FaultKind::Budget,
                "the runtime's own code loops without end",
            ));
        }
        if meter.leaps > meter.max_leaps {
            let message = format!(
                "waited for time to pass more than {} times",
                meter.max_leaps
            );
            return Err(Stop::fault(FaultKind::Budget, message));
        }
        meter.next_check = u64::MAX;
        if let Some(budget) = meter.limits.budget {
            if meter.executed > budget {
                return Err(Stop::fault(
                    FaultKind::Budget,
                    format!("ran more than {budget} instructions"),
                ));
            }
            meter.next_check = budget.saturating_add(1);
        }
        if meter.limits.timeout.is_some() {
            meter.next_check = meter.next_check.min(meter.executed + TIMEOUT_POLL);
        }
        let needs_polling = meter.limits.timeout.is_some() && !signals::owns_process();
        let outcome = self.check_outer_limits();
        // With no timer to say when, each host call looks at the clock. And host code that passes
        // over a failure must meet it again.
        if needs_polling || outcome.is_err() {
            watch::ask_for_look();
        }
        outcome
    }

    /// The hook slows every block, so it is installed only when something must be counted.
    #[inline]
    pub(super) fn lacks_block_hook(&self) -> bool {
        let Limits { budget, timeout } = self.meter.limits;
        !self.has_block_hook && (budget.is_some() || timeout.is_some() || self.meter.is_preemptive)
    }

    pub(super) fn install_block_hook_if_needed(&mut self) -> Result<()> {
        if self.lacks_block_hook() {
            self.cpu.hook_blocks()?;
            self.cpu.tally_blocks(Tally {
                code: OWN_CODE,
                count: &raw mut self.meter.system_blocks_in_a_row,
                limit: MAX_SYSTEM_BLOCKS_IN_A_ROW,
            });
            self.has_block_hook = true;
            self.mem.pages.forget_code_in(IMAGES.start..SYSTEM_CODE.end);
        }
        Ok(())
    }
}

/// The group of branches and exceptions, without the system instructions that share it.
fn is_branch(instruction: u32) -> bool {
    instruction >> 26 & 7 == 0b101 && instruction >> 22 != 0b11_0101_0100
}
