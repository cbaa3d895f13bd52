//! The main run loop, for a host that stands in for the application that would run it.

use std::time::Duration;

use super::running;
use super::schedule::{self, DEFAULT_MODE, Kind};
use crate::machine::{Machine, Rest, Result};

/// Nanoseconds that a turn waits, so that the observers of its waiting are called too.
const WAIT: u64 = 1000;

#[derive(Clone)]
struct SettlingTime(Duration);

impl Default for SettlingTime {
    fn default() -> Self {
        Self(Duration::from_secs(60))
    }
}

/// How many things have ever been put in it.
#[inline]
pub fn arrivals(m: &Machine) -> u64 {
    schedule::of_main_thread(m).map_or(0, |schedule| schedule.arrivals)
}

/// How many of its own things the next turn might call.
pub fn callbacks(m: &Machine) -> u64 {
    let count = |it: &schedule::Schedule| (it.members.len() + it.tasks.len()) as u64;
    schedule::of_main_thread(m).map_or(0, count)
}

/// When one of those is next due, on the machine's clock.
pub fn next_due(m: &Machine) -> Option<u64> {
    let schedule = schedule::of_main_thread(m)?;
    if schedule.is_woken || schedule.tasks_in(DEFAULT_MODE).next().is_some() {
        return Some(0);
    }
    let (time, _) = schedule.items(Kind::Timer, Some(DEFAULT_MODE)).next()?;
    Some(u64::try_from(time).ok()?.saturating_sub(m.start_time()))
}

/// On the main thread, serves what is due now, on the main queue too.
pub fn turn(m: &mut Machine) -> Result<()> {
    let deadline = m.now().saturating_add(WAIT);
    running::run(m, DEFAULT_MODE, Some(deadline), true, Rest::UNKNOWN).map(drop)
}

pub fn set_settling_time(m: &mut Machine, time: Duration) {
    *m.state_mut() = SettlingTime(time);
}

/// On the main thread, lets queues, timers and other threads go on for the settling time. The
/// clock leaps while all of them wait.
pub fn settle(m: &mut Machine) -> Result<()> {
    let time = m.state_mut::<SettlingTime>().0.as_nanos();
    let deadline = m.now().saturating_add(time.try_into().unwrap_or(u64::MAX));
    // As in an application, it goes on after `CFRunLoopStop`.
    while running::run(m, DEFAULT_MODE, Some(deadline), false, Rest::UNKNOWN)?
        == running::Outcome::Stopped
    {}
    Ok(())
}
