//! `dispatch_time_t`, and the timers behind `dispatch_after` and timer sources.

use std::collections::BTreeMap;

use super::lanes::Job;
use super::work::export_both_with_queue;
use super::{source, submit, vnode};
use crate::dyld::Exports;
use crate::libsystem::clock::NANOSECONDS_PER_SECOND;
use crate::libsystem::sleep::Timespec;
use crate::libsystem::waiting::wait_on;
use crate::libsystem::{uptime, wall_clock};
use crate::machine::{Machine, Ptr, Rest, Result, Woken, timebase};

const FOREVER: u64 = !0;
const WALL_TIME_NOW: u64 = !1;
/// The top two bits name the clock. A wall time is negated nanoseconds, which sets both; the
/// others count ticks.
const CONTINUOUS: u64 = 1 << 63;
const LIMIT: u64 = 1 << 62;
const TIMED_OUT: i64 = 49;

#[derive(Clone)]
pub enum Timer {
    Job(Job),
    /// Not retained: a source disarms its timer when it dies.
    Source(u64),
    FileChanges,
}

/// A deadline, then the order of arming.
pub type TimerKey = (u64, u64);

#[derive(Clone, Default)]
struct Timers {
    armed: BTreeMap<TimerKey, Timer>,
    made: u64,
}

pub fn exports(e: &mut Exports) {
    e.function("dispatch_time", |m: &mut Machine, time: u64, delta: i64| {
        Ok(match time {
            FOREVER => FOREVER,
            WALL_TIME_NOW => wall_time(wall_clock(m), delta),
            _ if is_wall_time(time) => wall_time(time.wrapping_neg(), delta),
            _ => {
                let base = if time.is_multiple_of(LIMIT) {
                    timebase::ticks(uptime(m))
                } else {
                    time % LIMIT
                };
                let ticks = match delta {
                    i64::MAX => delta,
                    _ => timebase::ticks(delta.unsigned_abs()) as i64 * delta.signum(),
                };
                shifted(base, ticks, 1).map_or(FOREVER, |value| value | time & CONTINUOUS)
            }
        })
    });
    e.function(
        "dispatch_walltime",
        |m: &mut Machine, time: Ptr<Timespec>, delta: i64| {
            if time.is_null() {
                return Ok(wall_time(wall_clock(m), delta));
            }
            let Timespec {
                seconds,
                nanoseconds,
            } = time.read(m)?;
            let base = seconds
                .saturating_mul(NANOSECONDS_PER_SECOND as i64)
                .saturating_add(nanoseconds);
            Ok(wall_time(base.max(0) as u64, delta))
        },
    );
    export_both_with_queue(e, "dispatch_after", |m, time, queue, work| {
        let Some(deadline) = deadline(m, time) else {
            return Ok(());
        };
        let job = submit::defer(m, queue, work)?;
        arm(m, deadline, Timer::Job(job));
        fire_due(m)
    });
}

fn is_wall_time(time: u64) -> bool {
    time >= CONTINUOUS | LIMIT
}

/// Values below `least` have meanings of their own. `None` for one too far off.
fn shifted(base: u64, delta: i64, least: u64) -> Option<u64> {
    Some(base.saturating_add_signed(delta).max(least)).filter(|&value| value < LIMIT)
}

fn wall_time(base: u64, delta: i64) -> u64 {
    shifted(base, delta, 3).map_or(FOREVER, u64::wrapping_neg)
}

/// On the clock of [`Machine::now`], and not in its past. `None` means never.
pub fn deadline(m: &Machine, time: u64) -> Option<u64> {
    let deadline = match time {
        FOREVER => return None,
        _ if is_wall_time(time) => time.wrapping_neg().saturating_sub(m.start_time()),
        _ => timebase::nanoseconds(time % LIMIT),
    };
    Some(deadline.max(m.now()))
}

/// Gives zero when the object was woken in time.
pub fn wait_until(
    m: &mut Machine,
    kind: &str,
    address: u64,
    timeout: u64,
    rest: Rest<i64>,
) -> Result<i64> {
    let wait = wait_on(m, kind, address, 0, deadline(m, timeout));
    rest.after_wait(m, wait, |_, woken| match woken {
        Woken::ByKey => Ok(0),
        Woken::ByDeadline => Ok(TIMED_OUT),
    })
}

pub fn arm(m: &mut Machine, deadline: u64, timer: Timer) -> TimerKey {
    let timers = m.state_mut::<Timers>();
    timers.made += 1;
    let key = (deadline, timers.made);
    timers.armed.insert(key, timer);
    update_alarm(m);
    key
}

#[inline]
pub fn timers_made(m: &Machine) -> u64 {
    m.state::<Timers>().map_or(0, |timers| timers.made)
}

pub fn disarm(m: &mut Machine, key: TimerKey) {
    m.state_mut::<Timers>().armed.remove(&key);
    update_alarm(m);
}

fn update_alarm(m: &mut Machine) {
    let first = m
        .state_mut::<Timers>()
        .armed
        .first_key_value()
        .map(|(key, _)| key.0);
    m.set_alarm(first, fire_due);
}

fn fire_due(m: &mut Machine) -> Result<()> {
    let now = m.now();
    while let Some(entry) = m
        .state_mut::<Timers>()
        .armed
        .first_entry()
        .filter(|entry| entry.key().0 <= now)
    {
        match entry.remove() {
            Timer::Job(job) => submit::submit_deferred(m, job)?,
            Timer::FileChanges => vnode::deliver_changes(m)?,
            Timer::Source(address) => source::merge_data(m, address, 1)?,
        }
    }
    update_alarm(m);
    Ok(())
}
