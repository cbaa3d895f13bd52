//! Runs the guest's threads one at a time, in an order that depends only on the seed.

mod held;
mod outliving;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::backtrace::Backtrace;
use super::coroutine::{Request, Wakeup};
use super::cpu::{Cpu, Trap};
use super::host::watch::Watching;
use super::races::Holds;
use super::thread_control::Suspension;
use super::threads::{MAX_THREADS, Thread, ThreadId};
use super::{FaultKind, Machine, Result, Stop};

pub(super) use held::{HeldThreads, Standing};

const MAX_SETTLING_TURNS: u32 = 10_000;

/// What a thread blocks on.
#[derive(Debug, Clone)]
pub struct Wait {
    /// What [`Machine::wake_all`] is called with; usually a guest address.
    pub key: u64,
    /// Completes "waits for" in a deadlock report.
    pub what: String,
    /// The thread that could end the wait.
    pub holder: Option<ThreadId>,
    /// On the clock of [`Machine::now`].
    pub deadline: Option<u64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Woken {
    ByKey,
    ByDeadline,
}

#[derive(Default)]
pub(super) struct Scheduler {
    /// Every thread but the one that has the CPU.
    pub parked: BTreeMap<ThreadId, Box<Thread>>,
    pub runnable: Vec<ThreadId>,
    pub suspensions: BTreeMap<ThreadId, Suspension>,
    /// Threads that could run, and are kept from an access that may race.
    pub holds: Holds,
    waits: BTreeMap<ThreadId, (Wait, u64)>,
    /// Key, then order of arrival.
    waiters: BTreeMap<(u64, u64), ThreadId>,
    /// The latest holder of each key that has waiters.
    holders: BTreeMap<u64, ThreadId>,
    deadlines: BTreeSet<(u64, ThreadId)>,
    timed_out: BTreeSet<ThreadId>,
    arrivals: u64,
    /// What host code asked for inside a hook, when the CPU must stop first.
    pub deferred: Option<Request>,
    /// The checkpoint's threads that have changed since.
    touched: Vec<ThreadId>,
    /// Without it, any of them may have.
    knows_touched: bool,
    polls: held::Polls,
    has_switched: bool,
}

impl Machine {
    /// Runs `body` on the main thread, where it may call guest code. Other threads run while it
    /// does, and stay as they are when it returns. After a fault on any thread, they are gone,
    /// unless `body` has asked to [outlive](Self::outlive_faults) it and does not pass it on.
    pub fn enter<T>(&mut self, body: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (mut body, mut result) = (Some(body), None);
        self.begin_thread();
        let mut main = |m: &mut Self| {
            result = body.take().map(|body| body(m)).transpose()?;
            Ok(())
        };
        let allowance = self.heap.host_allowance;
        let _watching = Watching::begin(self, allowance);
        let outcome = self.with_main_body(&mut main, |m| match (m.drive(), m.flush_output()) {
            // An exit must not hide that output was lost.
            (Err(Stop::Exit(_)), Err(lost @ Stop::Fault(_))) => Err(lost),
            (outcome, flushed) => outcome.and(flushed),
        });
        self.unless_refused(outcome)?;
        result.ok_or_else(|| Stop::internal("the main thread gave no result"))
    }

    fn drive(&mut self) -> Result<()> {
        let mut request = self.resume(Wakeup::Scheduled);
        loop {
            request = match request {
                Request::Run(pc) => self.run_cpu(pc)?,
                Request::Reschedule => self.switch_threads(false)?,
                Request::Finished(Ok(())) if self.thread.id != ThreadId::MAIN => {
                    self.switch_threads(true)?
                }
                Request::Finished(Err(stop)) if self.thread.id != ThreadId::MAIN => {
                    self.fail_main_thread(stop, true)?
                }
                Request::Finished(result) => return result,
            };
        }
    }

    fn run_cpu(&mut self, pc: u64) -> Result<Request> {
        self.install_block_hook_if_needed()?;
        let trap = match self.meter.take_split() {
            Some(instructions) => self.run_part_of_block(pc..pc + 4 * instructions)?,
            None => {
                self.cpu.catch_up(&mut self.mem.pages)?;
                Cpu::run(self, pc)
            }
        };
        if let Some(request) = self.scheduler.deferred.take() {
            return Ok(request);
        }
        let pc = self.cpu.pc();
        let next = match trap {
            Some(trap) => self.handle_trap(trap).map(Request::Run),
            None => self.check_limits().map(|()| self.preempt_if_due(pc)),
        };
        Ok(next.unwrap_or_else(|stop| {
            let stop = self.with_backtrace(stop, pc);
            self.resume(Wakeup::Stopped(stop))
        }))
    }

    /// The block is translated afresh both before and after, as it is cut short only for this run.
    fn run_part_of_block(&mut self, part: Range<u64>) -> Result<Option<Trap>> {
        self.mem.pages.stale_code.push(part.clone());
        self.cpu.catch_up(&mut self.mem.pages)?;
        self.cpu.stop_at(&[part.end])?;
        let trap = Cpu::run(self, part.start);
        self.cpu.stop_at(&[])?;
        self.mem.pages.stale_code.push(part);
        Ok(trap)
    }

    /// The code hook. Gives whether the CPU may carry on.
    #[inline]
    pub(super) fn on_stub(&mut self, address: u64) -> bool {
        match self.try_express(address) {
            Some(request) => self.carry_on(request),
            None => self.serve_on_coroutine(address),
        }
    }

    #[inline(never)]
    fn serve_on_coroutine(&mut self, address: u64) -> bool {
        let request = self.resume(Wakeup::Stub(address));
        self.carry_on(request)
    }

    #[inline(always)]
    fn carry_on(&mut self, request: Request) -> bool {
        match request {
            Request::Run(pc) if !self.cpu_must_pause() => {
                self.cpu.set_x(16, pc);
                true
            }
            request => {
                self.scheduler.deferred = Some(request);
                false
            }
        }
    }

    #[inline]
    fn cpu_must_pause(&self) -> bool {
        self.mem.pages.tlb_is_stale
            || !self.mem.pages.stale_code.is_empty()
            || self.lacks_block_hook()
    }

    fn preempt_if_due(&mut self, pc: u64) -> Request {
        if !self.meter.slice_is_over() {
            return Request::Run(pc);
        }
        self.thread.preempted_at = Some(pc);
        self.scheduler.runnable.push(self.thread.id);
        Request::Reschedule
    }

    fn switch_threads(&mut self, current_has_finished: bool) -> Result<Request> {
        self.scheduler.has_switched = true;
        self.end_turn(current_has_finished);
        let next = loop {
            let next = match self.choose_thread(current_has_finished) {
                Ok(next) => next,
                Err(stop) => return self.fail_main_thread(stop, current_has_finished),
            };
            match self.scheduler.suspensions.get_mut(&next) {
                Some(suspension) => suspension.is_due = true,
                None => break next,
            }
        };
        self.meter.start_slice();
        self.hand_cpu_to(next, current_has_finished)?;
        if self.thread.standing != Standing::Idle {
            self.scheduler.polls.streak = None;
        }
        if std::mem::take(&mut self.thread.needs_coroutine) {
            let stack_size = self.thread.stack_size();
            (self.thread.host_code).start(stack_size, Self::run_remainder)?;
            return Ok(self.resume(Wakeup::Scheduled));
        }
        Ok(match self.thread.preempted_at.take() {
            Some(pc) => Request::Run(pc),
            None => self.resume(Wakeup::Scheduled),
        })
    }

    fn hand_cpu_to(&mut self, next: ThreadId, current_has_finished: bool) -> Result<()> {
        self.scheduler.touch(next);
        if let Some(next) = self.scheduler.parked.remove(&next) {
            let mut previous = std::mem::replace(&mut self.thread, next);
            if current_has_finished {
                previous.unmap(&mut self.mem.pages);
            } else {
                match &mut previous.registers {
                    Some(registers) => self.cpu.save_into(registers)?,
                    None => previous.registers = Some(self.cpu.save()?),
                }
                self.scheduler.parked.insert(previous.id, previous);
            }
            match &self.thread.registers {
                Some(registers) => self.cpu.restore(registers)?,
                None => self.begin_thread(),
            }
        }
        Ok(())
    }

    /// When a sleeping thread next wakes, or the alarm rings.
    pub fn first_deadline(&self) -> Option<u64> {
        let sleeper = self
            .scheduler
            .deadlines
            .first()
            .map(|&(deadline, _)| deadline);
        let alarm = self.meter.alarm.map(|(deadline, _)| deadline);
        sleeper.into_iter().chain(alarm).min()
    }

    /// Whether another thread could run by `time`, if the current one were preempted.
    pub(super) fn another_could_run_by(&self, time: u64) -> bool {
        self.scheduler.has_thread_to_run()
            || (self.first_deadline()).is_some_and(|deadline| deadline <= time)
    }

    /// When every thread is blocked, the clock leaps to the first deadline.
    fn choose_thread(&mut self, current_has_finished: bool) -> Result<ThreadId> {
        while let Some(deadline) = self.first_deadline() {
            let sleeper = self.scheduler.deadlines.first().copied();
            let is_idle =
                self.scheduler.runnable.is_empty() && !self.scheduler.holds.come_before(deadline);
            if deadline > self.now() && !is_idle {
                break;
            }
            if deadline > self.now() {
                self.meter.note_leap();
                if self.has_polled_enough(deadline) {
                    let Some(later) = self.first_deadline_of_work() else {
                        break;
                    };
                    self.advance_clock(later - self.now());
                }
            }
            self.advance_clock(deadline.saturating_sub(self.now()));
            if let Some((_, ring)) = self.meter.alarm.take_if(|alarm| alarm.0 == deadline) {
                ring(self)?;
            } else if let Some((_, id)) = sleeper {
                self.scheduler.timed_out.insert(id);
                self.scheduler.unblock(id);
            }
        }
        if !self.scheduler.holds.is_empty() {
            let (now, deadline) = (self.now(), self.first_deadline());
            let is_idle = self.scheduler.runnable.is_empty();
            if let Some(thread) = self.scheduler.holds.release(is_idle, now, deadline) {
                return Ok(thread);
            }
        }
        if self.scheduler.runnable.is_empty() {
            return Err(self.deadlock(current_has_finished)?);
        }
        let choice = self
            .meter
            .schedule
            .u32(..self.scheduler.runnable.len() as u32);
        Ok(self.scheduler.runnable.swap_remove(choice as usize))
    }

    fn deadlock(&mut self, current_has_finished: bool) -> Result<Stop> {
        let describe = |(id, (wait, _)): (&ThreadId, &(Wait, u64))| {
            let holder = self
                .scheduler
                .holders
                .get(&wait.key)
                .map(|holder| format!(", held by thread {}", holder.0));
            format!(
                "thread {} waits for {}{}",
                id.0,
                wait.what,
                holder.unwrap_or_default()
            )
        };
        let is_for_ever = |(_, (wait, _)): &(&ThreadId, &(Wait, u64))| wait.deadline.is_none();
        let waits = self.scheduler.waits.iter().filter(is_for_ever);
        let mut lines: Vec<String> = waits.map(describe).collect();
        let suspended = self.scheduler.suspensions.keys();
        lines.extend(suspended.map(|id| format!("thread {} is suspended", id.0)));
        self.show_deadlock(&lines.join("; "));
        let mut backtraces = Vec::new();
        if !current_has_finished {
            backtraces.push(Backtrace::capture(
                self,
                self.thread.id,
                self.thread.host_function,
            ));
        }
        let own_registers = self.cpu.save()?;
        for thread in self.scheduler.parked.values() {
            if let Some(registers) = &thread.registers {
                self.cpu.restore(registers)?;
                backtraces.push(Backtrace::capture(self, thread.id, thread.host_function));
            }
        }
        self.cpu.restore(&own_registers)?;
        backtraces.sort_by_key(|backtrace| backtrace.thread);
        let mut stop = Stop::fault(FaultKind::Deadlock, lines.join("; "));
        if let Stop::Fault(fault) = &mut stop {
            fault.backtraces = backtraces;
        }
        Ok(stop)
    }

    pub(super) fn drop_other_threads(&mut self) {
        let mut threads = std::mem::take(&mut self.scheduler).parked;
        if let Some(main) = threads.remove(&ThreadId::MAIN) {
            let current = std::mem::replace(&mut self.thread, main);
            threads.insert(current.id, current);
        }
        self.thread.preempted_at = None;
        // A reset would only have to map a held thread's stack again.
        for thread in threads.values().filter(|thread| !thread.is_as_held) {
            thread.unmap(&mut self.mem.pages);
        }
    }

    /// Creates a thread that runs `body`; `None` past the limit on threads or address space.
    /// The current thread keeps the CPU.
    pub fn spawn(
        &mut self,
        stack_size: u64,
        body: impl FnOnce(&mut Self) -> Result<()> + 'static,
    ) -> Result<Option<ThreadId>> {
        if self.thread_count() >= MAX_THREADS {
            return Ok(None);
        }
        let id = ThreadId(self.meter.threads_made.wrapping_add(1).max(1));
        let Some(mut thread) = Thread::new(&mut self.mem.pages, id, stack_size) else {
            return Ok(None);
        };
        thread.host_code.start(thread.stack_size(), body)?;
        self.meter.note_thread(id);
        self.scheduler.parked.insert(id, thread);
        self.scheduler.runnable.push(id);
        Ok(Some(id))
    }

    /// Live threads, the main one included.
    pub fn thread_count(&self) -> usize {
        self.scheduler.parked.len() + 1
    }

    /// Blocks the current thread. As with a futex, check the condition again afterwards.
    pub fn wait(&mut self, wait: Wait) -> Result<Woken> {
        let (id, scheduler) = (self.thread.id, &mut self.scheduler);
        scheduler.arrivals += 1;
        match wait.holder {
            Some(holder) => scheduler.holders.insert(wait.key, holder),
            None => scheduler.holders.remove(&wait.key),
        };
        scheduler.add_wait(id, wait, scheduler.arrivals);
        let began = self.now();
        self.reschedule()?;
        Ok(self.end_wait(began))
    }

    pub(super) fn end_wait(&mut self, began: u64) -> Woken {
        let (woken, slept) = match self.scheduler.timed_out.remove(&self.thread.id) {
            true => (Woken::ByDeadline, self.now() - began),
            false => (Woken::ByKey, 0),
        };
        self.thread.last_sleep = slept;
        woken
    }

    /// Lets the scheduler choose again; it may choose the current thread.
    pub fn yield_now(&mut self) -> Result<()> {
        self.shorten_holds();
        self.scheduler.runnable.push(self.thread.id);
        self.reschedule()
    }

    fn reschedule(&mut self) -> Result<()> {
        // Host code that only ever sleeps must still use up the budget.
        self.count_host_call()?;
        match self.suspend(Request::Reschedule) {
            Wakeup::Stopped(stop) => Err(stop),
            _ => Ok(()),
        }
    }

    /// Wakes the longest waiter on `key`, and gives whether there was one.
    pub fn wake_one(&mut self, key: u64) -> bool {
        let first = self.waiters(key).next();
        first.is_some_and(|id| self.scheduler.wake(id))
    }

    /// The threads that wait on `key`, longest first.
    pub fn waiters(&self, key: u64) -> impl Iterator<Item = ThreadId> {
        self.scheduler.waiters_on(key)
    }

    /// What a thread is blocked on.
    pub fn wait_of(&self, id: ThreadId) -> Option<&Wait> {
        self.scheduler.waits.get(&id).map(|(wait, _)| wait)
    }

    /// Tells deadlock reports that the current thread now holds what others wait on with `key`.
    pub fn note_holder(&mut self, key: u64) {
        if self.waiters(key).next().is_some() {
            self.scheduler.holders.insert(key, self.thread.id);
        }
    }

    /// Ends the current thread, which is not the main one, where it stands. Its host frames are
    /// dropped, so this returns only on an internal error.
    pub fn end_thread(&mut self) -> Stop {
        self.suspend(Request::Finished(Ok(())));
        Stop::internal("a thread ran on after its end")
    }

    /// Ends a thread's wait, if it is in one, whatever its key.
    pub fn wake_thread(&mut self, id: ThreadId) {
        self.scheduler.wake(id);
    }

    /// Gives the threads that can run a while in which to finish or block.
    pub fn let_others_settle(&mut self) -> Result<()> {
        for _ in 0..MAX_SETTLING_TURNS {
            if !self.others_can_run() {
                break;
            }
            self.yield_now()?;
        }
        Ok(())
    }

    #[inline]
    pub fn others_can_run(&self) -> bool {
        self.scheduler.has_thread_to_run()
    }

    pub fn wake_all(&mut self, key: u64) {
        while self.wake_one(key) {}
    }
}

impl Scheduler {
    fn has_thread_to_run(&self) -> bool {
        !self.runnable.is_empty() || !self.holds.is_empty()
    }

    fn waiters_on(&self, key: u64) -> impl Iterator<Item = ThreadId> {
        self.waiters
            .range((key, 0)..=(key, u64::MAX))
            .map(|(_, &id)| id)
    }

    fn add_wait(&mut self, id: ThreadId, wait: Wait, arrival: u64) {
        self.waiters.insert((wait.key, arrival), id);
        self.deadlines
            .extend(wait.deadline.map(|deadline| (deadline, id)));
        self.waits.insert(id, (wait, arrival));
    }

    fn remove_wait(&mut self, id: ThreadId) -> bool {
        let Some((wait, arrival)) = self.waits.remove(&id) else {
            return false;
        };
        self.waiters.remove(&(wait.key, arrival));
        if self.waiters_on(wait.key).next().is_none() {
            self.holders.remove(&wait.key);
        }
        if let Some(deadline) = wait.deadline {
            self.deadlines.remove(&(deadline, id));
        }
        true
    }

    fn unblock(&mut self, id: ThreadId) -> bool {
        let was_blocked = self.remove_wait(id);
        if was_blocked {
            self.touch(id);
            self.runnable.push(id);
        }
        was_blocked
    }

    /// Unblocks a thread on another's behalf.
    fn wake(&mut self, id: ThreadId) -> bool {
        let was_blocked = self.unblock(id);
        if let Some(thread) = self.parked.get_mut(&id).filter(|_| was_blocked) {
            thread.standing = Standing::Involved;
        }
        was_blocked
    }
}
