//! What ends a run whatever the guest has executed: the wall clock, a signal, and the host's memory.

use std::time::{Duration, Instant};

use super::host::{memory, signals, watch};
use super::{FaultKind, Machine, Result, Stop};

/// How much more host memory may be kept for the guest at any time in a run than at its start.
pub(super) const HOST_ALLOWANCE: u64 = 1 << 30;
/// However little the heap may grow, the first changes after a reset copy this much at most.
pub(super) const LEAST_HOST_ALLOWANCE: u64 = 16 << 20;

fn interrupting_signal() -> Option<u8> {
    signals::received().or(watch::is_interrupted().then_some(libc::SIGINT as u8))
}

/// Fails once the process, or this thread's call, has been asked to stop.
pub fn check_interrupt() -> Result<()> {
    let Some(signal) = interrupting_signal() else {
        return Ok(());
    };
    let name = match signal.into() {
        libc::SIGINT => "SIGINT",
        libc::SIGTERM => "SIGTERM",
        _ => "SIGHUP",
    };
    let message = format!("objemu was sent {name}");
    Err(Stop::fault(FaultKind::Interrupted(signal), message))
}

/// For host code that may work or wait for long between calls. Unlike
/// [`Machine::count_host_call`], a look at it changes neither the guest's clock nor the schedule.
#[derive(Clone, Copy)]
pub struct Deadline {
    pub(super) started: Instant,
    pub(super) timeout: Option<Duration>,
}

impl Deadline {
    /// Once this holds, [`Self::check`] fails.
    pub fn has_passed(self) -> bool {
        interrupting_signal().is_some() || self.expired_timeout().is_some()
    }

    pub fn check(self) -> Result<()> {
        check_interrupt()?;
        self.expired_timeout().map_or(Ok(()), |timeout| {
            let message = format!("ran longer than {timeout:?}");
            Err(Stop::fault(FaultKind::Timeout, message))
        })
    }

    fn expired_timeout(self) -> Option<Duration> {
        self.timeout
            .filter(|&limit| self.started.elapsed() >= limit)
    }
}

impl Machine {
    pub fn deadline(&self) -> Deadline {
        self.meter.deadline()
    }

    /// Fails once the host has refused memory, until the next reset.
    fn check_host_memory(&mut self) -> Result<()> {
        match self.mem.pages.was_refused() {
            true => Err(memory::refusal()),
            false => Ok(()),
        }
    }

    /// The limits that do not depend on what the guest has executed.
    pub(super) fn check_outer_limits(&mut self) -> Result<()> {
        watch::note_look();
        if watch::take_refusal() {
            self.mem.pages.note_refusal();
        }
        self.check_host_memory()?;
        if watch::is_out_of_room() {
            return Err(self.out_of_host_allowance());
        }
        self.deadline().check()
    }

    #[cold]
    pub(super) fn out_of_host_allowance(&mut self) -> Stop {
        self.heap.has_hit_limit = true;
        Stop::abort(format!(
            "out of memory: what the system libraries hold for the guest, such as queued work, \
             timers and associations, has passed the limit of {} MB",
            self.heap.host_allowance >> 20
        ))
    }

    /// After the host has refused memory, whatever became of the guest is no verdict on it.
    #[inline]
    pub fn unless_refused<T>(&mut self, outcome: Result<T>) -> Result<T> {
        let Err(mut refusal) = self.check_host_memory() else {
            return outcome;
        };
        if let (Stop::Fault(refusal), Err(Stop::Fault(fault))) = (&mut refusal, outcome) {
            refusal.backtraces = fault.backtraces;
        }
        Err(refusal)
    }
}
