//! Sleeping and yielding, on the virtual clock.

use super::clock::NANOSECONDS_PER_SECOND;
use super::errno::{EINVAL, before_waiting};
use crate::dyld::Exports;
use crate::machine::{Machine, Ptr, Rest, Result, Wait, timebase};

/// A yield takes this long, so that a loop that yields to a sleeping thread ends soon.
const YIELD_NANOSECONDS: u64 = 10_000;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Timespec {
    pub seconds: i64,
    pub nanoseconds: i64,
}

impl Timespec {
    /// In nanoseconds, with a negative time as zero. `None` when the fraction is out of range.
    pub fn total(self) -> Option<u64> {
        let fraction = u64::try_from(self.nanoseconds)
            .ok()
            .filter(|&part| part < NANOSECONDS_PER_SECOND)?;
        let total = |seconds: u64| {
            seconds
                .saturating_mul(NANOSECONDS_PER_SECOND)
                .saturating_add(fraction)
        };
        Some(u64::try_from(self.seconds).map_or(0, total))
    }
}

pub fn exports(e: &mut Exports) {
    e.function("sleep", |m: &mut Machine, seconds: u32, rest: Rest<i32>| {
        sleep_and_succeed(m, u64::from(seconds) * NANOSECONDS_PER_SECOND, rest)
    });
    e.function(
        "usleep",
        |m: &mut Machine, microseconds: u32, rest: Rest<i32>| {
            sleep_and_succeed(m, u64::from(microseconds) * 1000, rest)
        },
    );
    e.function(
        "nanosleep",
        |m: &mut Machine, time: Ptr<Timespec>, rest: Rest<i32>| {
            let total = before_waiting(m, |m| {
                let time = time.read(m)?;
                Ok(time.total().filter(|_| time.seconds >= 0).ok_or(EINVAL)?)
            })?;
            total.map_or(Ok(-1), |total| sleep_and_succeed(m, total, rest))
        },
    );
    e.function(
        "mach_wait_until",
        |m: &mut Machine, deadline: u64, rest: Rest<i32>| {
            let nanoseconds = timebase::nanoseconds(deadline).saturating_sub(m.now());
            sleep_and_succeed(m, nanoseconds, rest)
        },
    );
    for name in ["sched_yield", "pthread_yield_np"] {
        e.function(name, |m: &mut Machine, rest: Rest<i32>| {
            m.advance_clock(YIELD_NANOSECONDS);
            rest.ignoring(m, |m, rest: Rest<()>| rest.yield_now(m))
        });
    }
}

pub fn sleep(m: &mut Machine, nanoseconds: u64) -> Result<()> {
    sleep_and_succeed(m, nanoseconds, Rest::UNKNOWN).map(drop)
}

fn sleep_and_succeed(m: &mut Machine, nanoseconds: u64, rest: Rest<i32>) -> Result<i32> {
    // A wait with a deadline is in no deadlock, so it needs no description.
    let wait = Wait {
        key: 0,
        what: String::new(),
        holder: None,
        deadline: Some(m.now().saturating_add(nanoseconds)),
    };
    rest.after_wait(m, wait, |_, _| Ok(0))
}
