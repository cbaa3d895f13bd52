//! Sleeping and yielding, on the virtual clock.

use super::clock::NANOSECONDS_PER_SECOND;
use super::errno::{EINVAL, system_call};
use crate::dyld::Exports;
use crate::machine::{Machine, Ptr, Result, Wait, timebase};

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
    e.function("sleep", |m: &mut Machine, seconds: u32| {
        sleep(m, u64::from(seconds) * NANOSECONDS_PER_SECOND).map(|()| 0)
    });
    e.function("usleep", |m: &mut Machine, microseconds: u32| {
        sleep(m, u64::from(microseconds) * 1000).map(|()| 0)
    });
    e.function("nanosleep", |m: &mut Machine, time: Ptr<Timespec>| {
        system_call(m, |m| {
            let time = time.read(m)?;
            sleep(m, time.total().filter(|_| time.seconds >= 0).ok_or(EINVAL)?)?;
            Ok(0i32)
        })
    });
    e.function("mach_wait_until", |m: &mut Machine, deadline: u64| {
        sleep(m, timebase::nanoseconds(deadline).saturating_sub(m.now())).map(|()| 0)
    });
    for name in ["sched_yield", "pthread_yield_np"] {
        e.function(name, |m: &mut Machine| {
            m.advance_clock(YIELD_NANOSECONDS);
            m.yield_now().map(|()| 0)
        });
    }
}

pub fn sleep(m: &mut Machine, nanoseconds: u64) -> Result<()> {
    let deadline = Some(m.now().saturating_add(nanoseconds));
    // A wait with a deadline is in no deadlock, so it needs no description.
    m.wait(Wait {
        key: 0,
        what: String::new(),
        holder: None,
        deadline,
    })
    .map(drop)
}
