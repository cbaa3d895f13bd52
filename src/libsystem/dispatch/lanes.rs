//! Decides when a job may run. It must be let into its own queue's lane and then into the lane of
//! each target, and it keeps its place in all of them until it has run.

use std::collections::VecDeque;

use super::object::{self, find};
use super::work::Work;
use super::workers;
use crate::machine::{Machine, Result, ThreadId};

#[derive(Clone, Default)]
pub struct Lane {
    pub is_concurrent: bool,
    pub is_inactive: bool,
    pub suspensions: u64,
    /// The thread that runs the job which has the lane to itself.
    pub owner: Option<ThreadId>,
    waiting: VecDeque<Job>,
    admitted: u64,
    is_exclusive: bool,
}

#[derive(Clone)]
pub struct Job {
    pub queue: u64,
    pub work: Work,
    pub is_barrier: bool,
    /// The group to leave afterwards, or zero.
    pub group: u64,
    /// The thread that is in `dispatch_sync`.
    pub waiter: Option<ThreadId>,
    /// Whether a serial queue let it in, which entitles it to a thread of its own.
    pub overcommits: bool,
    /// The objects whose lanes it is in, each retained.
    pub places: Vec<u64>,
}

impl Job {
    pub fn new(queue: u64, work: Work) -> Self {
        Self {
            queue,
            work,
            is_barrier: false,
            group: 0,
            waiter: None,
            overcommits: false,
            places: Vec::new(),
        }
    }
}

impl Lane {
    pub fn new(is_concurrent: bool, is_inactive: bool) -> Self {
        Self {
            is_concurrent,
            is_inactive,
            ..Self::default()
        }
    }

    pub fn is_paused(&self) -> bool {
        self.is_inactive || self.suspensions > 0
    }

    pub fn length(&self) -> u64 {
        self.admitted + self.waiting.len() as u64
    }

    fn admit(&mut self, is_root: bool) -> Option<Job> {
        let needs_all = !self.is_concurrent || self.waiting.front()?.is_barrier && !is_root;
        if self.is_paused() || self.is_exclusive || needs_all && self.admitted > 0 {
            return None;
        }
        let mut job = self.waiting.pop_front()?;
        self.admitted += 1;
        self.is_exclusive = needs_all;
        job.is_barrier = false;
        job.overcommits |= !self.is_concurrent;
        Some(job)
    }
}

fn line_up(m: &mut Machine, address: u64, job: Job, is_first: bool) -> Result<()> {
    object::retain(m, address)?;
    let waiting = &mut find(m, address)?.lane.waiting;
    if is_first {
        waiting.push_front(job);
    } else {
        waiting.push_back(job);
    }
    Ok(())
}

/// Neither blocks nor calls the guest.
pub fn submit(m: &mut Machine, job: Job) -> Result<()> {
    let queue = job.queue;
    line_up(m, queue, job, false)?;
    advance(m, queue, false)
}

/// Moves on every job that a lane can let in. A serial queue that `keeps_turn` drains on, ahead of
/// what else waits for its target.
pub fn advance(m: &mut Machine, mut address: u64, mut keeps_turn: bool) -> Result<()> {
    loop {
        let target = find(m, address)?.target;
        let mut has_moved = false;
        while let Some(mut job) = find(m, address)?.lane.admit(target == 0) {
            job.places.push(address);
            has_moved = true;
            match target {
                0 => workers::make_ready(m, address, job)?,
                _ => line_up(m, target, job, keeps_turn)?,
            }
        }
        if !has_moved || target == 0 {
            return Ok(());
        }
        (address, keeps_turn) = (target, false);
    }
}

/// Notes that the current thread is about to run the job.
pub fn take_ownership(m: &mut Machine, job: &Job) -> Result<()> {
    let thread = m.thread_id();
    for &address in &job.places {
        let lane = &mut find(m, address)?.lane;
        if lane.is_exclusive {
            lane.owner = Some(thread);
            m.note_holder(address);
        }
    }
    Ok(())
}

/// Gives up the places of a job that has run. Their objects are still to be released.
pub fn leave(m: &mut Machine, job: &Job) -> Result<()> {
    for &address in &job.places {
        let lane = &mut find(m, address)?.lane;
        lane.admitted = lane.admitted.saturating_sub(1);
        (lane.is_exclusive, lane.owner) = (false, None);
        let keeps_turn =
            !lane.is_concurrent && address == job.queue && !matches!(job.work, Work::Source(_));
        advance(m, address, keeps_turn)?;
    }
    Ok(())
}

/// Passes on how a job went, and frees its queues if it was abandoned.
pub fn unless_abandoned(m: &mut Machine, job: &Job, outcome: Result<()>) -> Result<()> {
    if m.outlives(&outcome) {
        leave(m, job)?;
    }
    outcome
}
