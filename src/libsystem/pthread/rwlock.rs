//! Read-write locks. As on Darwin, a waiting writer keeps new readers out.

use std::ops::ControlFlow::{Break, Continue};

use bytemuck::{Pod, Zeroable};

use crate::dyld::Exports;
use crate::libsystem::errno::{EBUSY, EDEADLK, EINVAL, EPERM};
use crate::libsystem::waiting::{describe, own_port, thread_of};
use crate::machine::{Machine, Ptr, Rest, Result, Wait};

const SIGNATURE: u64 = 0x2da8_b3b4;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct RwLock {
    signature: u64,
    writer: u32,
    readers: u32,
    waiting_writers: u32,
    /// The readers' ports, combined by exclusive or: a lone reader's own.
    reader_ports: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Reading,
    Writing,
}

pub fn exports(e: &mut Exports) {
    e.function(
        "pthread_rwlock_init",
        |m: &mut Machine, lock: Ptr<RwLock>| {
            lock.write(
                m,
                RwLock {
                    signature: SIGNATURE,
                    ..RwLock::zeroed()
                },
            )
            .map(|()| 0)
        },
    );
    e.function(
        "pthread_rwlock_destroy",
        |m: &mut Machine, lock: Ptr<RwLock>| match lock.read(m)? {
            RwLock {
                signature: SIGNATURE,
                writer: 0,
                readers: 0,
                ..
            } => lock.write(m, RwLock::zeroed()).map(|()| 0),
            RwLock {
                signature: SIGNATURE,
                ..
            } => Ok(EBUSY),
            _ => Ok(EINVAL),
        },
    );
    for (name, purpose) in [("rdlock", Purpose::Reading), ("wrlock", Purpose::Writing)] {
        e.function(
            format!("pthread_rwlock_{name}"),
            move |m: &mut Machine, lock, rest: Rest<i32>| acquire(m, lock, purpose, rest),
        );
        e.function(
            format!("pthread_rwlock_try{name}"),
            move |m: &mut Machine, lock| try_acquire(m, lock, purpose),
        );
    }
    e.function("pthread_rwlock_unlock", unlock);
}

fn try_acquire(m: &mut Machine, lock: Ptr<RwLock>, purpose: Purpose) -> Result<i32> {
    let (mut state, port) = (lock.read(m)?, own_port(m));
    match purpose {
        _ if state.signature != SIGNATURE => return Ok(EINVAL),
        _ if state.writer == port => return Ok(EDEADLK),
        Purpose::Reading if state.writer == 0 && state.waiting_writers == 0 => {
            state.readers = state.readers.wrapping_add(1);
            state.reader_ports ^= port;
        }
        Purpose::Writing if state.writer == 0 && state.readers == 0 => state.writer = port,
        _ => return Ok(EBUSY),
    }
    lock.write(m, state).map(|()| 0)
}

fn acquire(m: &mut Machine, lock: Ptr<RwLock>, purpose: Purpose, rest: Rest<i32>) -> Result<i32> {
    let writers = u32::from(purpose == Purpose::Writing);
    rest.retry(m, move |m, woken| {
        if woken.is_some() {
            lock.update(m, |state| {
                state.waiting_writers = state.waiting_writers.wrapping_sub(writers)
            })?;
        }
        let error = try_acquire(m, lock, purpose)?;
        if error != EBUSY {
            // Others may have gone back to waiting while no thread held the lock.
            m.note_holder(lock.0);
            return Ok(Break(error));
        }
        let state = lock.read(m)?;
        let name = describe(m, "rwlock", lock.0);
        let what = match state.readers {
            0 | 1 => name,
            readers => format!("{name}, which has {readers} readers"),
        };
        let holder = thread_of(if state.readers == 1 {
            state.reader_ports
        } else {
            state.writer
        });
        lock.update(m, |state| {
            state.waiting_writers = state.waiting_writers.wrapping_add(writers)
        })?;
        Ok(Continue(Wait {
            key: lock.0,
            what,
            holder,
            deadline: None,
        }))
    })
}

fn unlock(m: &mut Machine, lock: Ptr<RwLock>) -> Result<i32> {
    let mut state = lock.read(m)?;
    if state.signature != SIGNATURE {
        return Ok(EINVAL);
    } else if state.writer != 0 {
        state.writer = 0;
    } else if state.readers > 0 {
        state.readers -= 1;
        state.reader_ports ^= own_port(m);
    } else {
        return Ok(EPERM);
    }
    // With one reader left, the waiters wake only to learn who that is.
    if state.readers <= 1 {
        m.wake_all(lock.0);
    }
    lock.write(m, state).map(|()| 0)
}
