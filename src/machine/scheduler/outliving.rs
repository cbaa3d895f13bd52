//! For a caller that goes on after a fault: whichever thread it arose on, it fails the main thread's
//! call, and the threads that had no part in it live on.

use crate::machine::coroutine::{Request, Wakeup};
use crate::machine::threads::ThreadId;
use crate::machine::{FaultKind, Machine, Result, Stop};

#[derive(Clone, Default)]
struct OutlivesFaults;

impl Stop {
    /// Whether the guest could be called again afterwards.
    pub fn is_survivable(&self) -> bool {
        matches!(self, Self::Fault(fault) if !matches!(fault.kind, FaultKind::Internal | FaultKind::HostLimit))
    }
}

impl Machine {
    #[inline]
    pub fn outlive_faults(&mut self) {
        if self.state::<OutlivesFaults>().is_none() {
            self.state_mut::<OutlivesFaults>();
        }
    }

    /// Whether this is a fault after which what a host function holds will be wanted again.
    pub fn outlives<T>(&self, outcome: &Result<T>) -> bool {
        outcome.as_ref().is_err_and(Stop::is_survivable) && self.state::<OutlivesFaults>().is_some()
    }

    /// Gives a failure to the main thread, wherever that stands, if the guest is to outlive it.
    #[cold]
    pub(super) fn fail_main_thread(
        &mut self,
        stop: Stop,
        current_has_finished: bool,
    ) -> Result<Request> {
        if !stop.is_survivable() || self.state::<OutlivesFaults>().is_none() {
            return Err(stop);
        }
        let scheduler = &mut self.scheduler;
        scheduler.remove_wait(ThreadId::MAIN);
        scheduler.runnable.retain(|&id| id != ThreadId::MAIN);
        scheduler.timed_out.remove(&ThreadId::MAIN);
        scheduler.suspensions.remove(&ThreadId::MAIN);
        if current_has_finished {
            scheduler.remove_wait(self.thread.id);
            scheduler.runnable.retain(|&id| id != self.thread.id);
        }
        self.meter.start_slice();
        self.hand_cpu_to(ThreadId::MAIN, current_has_finished)?;
        // In guest code, a stop would be offered to the guest's signal handlers again.
        let wakeup = match self.thread.preempted_at.take() {
            Some(_) => Wakeup::Failed(stop),
            None => Wakeup::Stopped(stop),
        };
        Ok(self.resume(wakeup))
    }
}
