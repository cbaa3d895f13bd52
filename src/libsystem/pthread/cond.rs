//! Condition variables. The scheduler keeps their waiters.

use super::mutex::{self, Mutex};
use crate::dyld::Exports;
use crate::libsystem::errno::{EBUSY, EINVAL, ETIMEDOUT};
use crate::libsystem::sleep::Timespec;
use crate::libsystem::waiting::wait_on;
use crate::machine::{Machine, Ptr, Rest, Result, Woken};

const SIGNATURE: u64 = 0x3cb0_b1bb;

pub fn exports(e: &mut Exports) {
    e.function("pthread_cond_init", |m: &mut Machine, cond: Ptr<u64>| {
        cond.write(m, SIGNATURE).map(|()| 0)
    });
    e.function("pthread_cond_destroy", |m: &mut Machine, cond| {
        if_valid(m, cond, |m| {
            if m.waiters(cond.0).next().is_some() {
                Ok(EBUSY)
            } else {
                cond.write(m, 0).map(|()| 0)
            }
        })
    });
    e.function("pthread_cond_signal", |m: &mut Machine, cond| {
        if_valid(m, cond, |m| {
            m.wake_one(cond.0);
            Ok(0)
        })
    });
    e.function("pthread_cond_broadcast", |m: &mut Machine, cond| {
        if_valid(m, cond, |m| {
            m.wake_all(cond.0);
            Ok(0)
        })
    });
    e.function(
        "pthread_cond_wait",
        |m: &mut Machine, cond, mutex, rest: Rest<i32>| wait(m, cond, mutex, None, rest),
    );
    e.function(
        "pthread_cond_timedwait",
        |m: &mut Machine, cond, mutex, time: Ptr<Timespec>, rest: Rest<i32>| {
            time.read(m)?.total().map_or(Ok(EINVAL), |time| {
                wait(
                    m,
                    cond,
                    mutex,
                    Some(time.saturating_sub(m.start_time())),
                    rest,
                )
            })
        },
    );
    e.function(
        "pthread_cond_timedwait_relative_np",
        |m: &mut Machine, cond, mutex, time: Ptr<Timespec>, rest: Rest<i32>| {
            time.read(m)?.total().map_or(Ok(EINVAL), |time| {
                wait(m, cond, mutex, Some(m.now().saturating_add(time)), rest)
            })
        },
    );
}

fn if_valid(
    m: &mut Machine,
    cond: Ptr<u64>,
    body: impl FnOnce(&mut Machine) -> Result<i32>,
) -> Result<i32> {
    if cond.read(m)? == SIGNATURE {
        body(m)
    } else {
        Ok(EINVAL)
    }
}

fn wait(
    m: &mut Machine,
    cond: Ptr<u64>,
    mutex: Ptr<Mutex>,
    deadline: Option<u64>,
    rest: Rest<i32>,
) -> Result<i32> {
    if_valid(m, cond, |m| {
        let error = mutex::unlock(m, mutex)?;
        if error != 0 {
            return Ok(error);
        }
        let wait = wait_on(m, "condition", cond.0, 0, deadline);
        rest.chain(
            m,
            |m, rest: Rest<Woken>| rest.wait(m, wait),
            move |m, woken, rest| relock(m, mutex, woken, rest),
        )
    })
}

fn relock(m: &mut Machine, mutex: Ptr<Mutex>, woken: Woken, rest: Rest<i32>) -> Result<i32> {
    rest.then(
        m,
        |m, rest| mutex::lock(m, mutex, true, rest),
        move |_, error| match error {
            0 if woken == Woken::ByDeadline => Ok(ETIMEDOUT),
            error => Ok(error),
        },
    )
}
