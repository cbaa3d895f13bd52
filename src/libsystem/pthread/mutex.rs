//! Mutexes. One keeps the signature of its static initializer, which tells its kind.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};

use super::attributes::{self, LockAttributes};
use crate::dyld::Exports;
use crate::libsystem::errno::{EAGAIN, EBUSY, EDEADLK, EINVAL, EPERM};
use crate::libsystem::waiting::{Lock, own_port};
use crate::machine::{Machine, Ptr, Rest, Result};

const NORMAL: u64 = 0x32aa_aba7;
const ERROR_CHECKING: u64 = 0x32aa_aba1;
const RECURSIVE: u64 = 0x32aa_aba2;
const FIRST_FIT: u64 = 0x32aa_aba3;
const MAX_EXTRA_HOLDS: u32 = u16::MAX as u32 - 1;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Mutex {
    signature: u64,
    owner: u32,
    extra_holds: u32,
}

pub fn exports(e: &mut Exports) {
    e.function(
        "pthread_mutex_init",
        |m: &mut Machine, mutex: Ptr<Mutex>, attributes| {
            let signature =
                match attributes::read::<LockAttributes>(m, attributes)?.map(|all| all.kind) {
                    Some(0) => NORMAL,
                    Some(1) => ERROR_CHECKING,
                    Some(2) => RECURSIVE,
                    _ => return Ok(EINVAL),
                };
            mutex
                .write(
                    m,
                    Mutex {
                        signature,
                        ..Mutex::zeroed()
                    },
                )
                .map(|()| 0)
        },
    );
    e.function(
        "pthread_mutex_destroy",
        |m: &mut Machine, mutex| match read(m, mutex)? {
            None => Ok(EINVAL),
            Some(state) if state.owner != 0 => Ok(EBUSY),
            Some(_) => mutex.write(m, Mutex::zeroed()).map(|()| 0),
        },
    );
    e.function(
        "pthread_mutex_lock",
        |m: &mut Machine, mutex, rest: Rest<i32>| lock(m, mutex, true, rest),
    );
    e.function("pthread_mutex_trylock", |m: &mut Machine, mutex| {
        lock(m, mutex, false, Rest::UNKNOWN)
    });
    e.function("pthread_mutex_unlock", unlock);
}

fn read(m: &Machine, mutex: Ptr<Mutex>) -> Result<Option<Mutex>> {
    Ok(Some(mutex.read(m)?).filter(|state| {
        matches!(
            state.signature,
            NORMAL | ERROR_CHECKING | RECURSIVE | FIRST_FIT
        )
    }))
}

fn as_lock(mutex: Ptr<Mutex>) -> Lock {
    Lock {
        kind: "mutex",
        address: mutex.0,
        owner: mutex.field(offset_of!(Mutex, owner)),
    }
}

pub fn lock(m: &mut Machine, mutex: Ptr<Mutex>, may_wait: bool, rest: Rest<i32>) -> Result<i32> {
    let Some(state) = read(m, mutex)? else {
        return Ok(EINVAL);
    };
    match (state.signature, state.owner == own_port(m)) {
        (RECURSIVE, true) if state.extra_holds >= MAX_EXTRA_HOLDS => Ok(EAGAIN),
        (RECURSIVE, true) => mutex.update(m, |state| state.extra_holds += 1).map(|()| 0),
        _ if !may_wait => Ok(if as_lock(mutex).try_acquire(m)? {
            0
        } else {
            EBUSY
        }),
        (ERROR_CHECKING, true) => Ok(EDEADLK),
        _ => as_lock(mutex).acquire(m, rest),
    }
}

pub fn unlock(m: &mut Machine, mutex: Ptr<Mutex>) -> Result<i32> {
    let Some(state) = read(m, mutex)? else {
        return Ok(EINVAL);
    };
    match (state.signature, state.owner == own_port(m)) {
        (RECURSIVE | ERROR_CHECKING, false) => Ok(EPERM),
        (RECURSIVE, true) if state.extra_holds > 0 => {
            mutex.update(m, |state| state.extra_holds -= 1).map(|()| 0)
        }
        _ => as_lock(mutex).release(m).map(|()| 0),
    }
}
