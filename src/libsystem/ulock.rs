//! The kernel's waits on an address, which `std::atomic::wait` rests on.

use super::errno::{EINVAL, ENOENT, ETIMEDOUT, Errno, set_errno};
use super::waiting::wait_on;
use crate::dyld::Exports;
use crate::machine::{Machine, Rest, Result, Stop, Woken};

const WAKE_ALL: u32 = 0x100;
const WAKE_THREAD: u32 = 0x200;
const NO_ERRNO: u32 = 0x100_0000;
const DEADLINE: u32 = 0x200_0000;

pub fn exports(e: &mut Exports) {
    e.function(
        "__ulock_wait",
        |m: &mut Machine, operation, address, value, microseconds: u32, rest: Rest<i32>| {
            wait(
                m,
                operation,
                address,
                value,
                u64::from(microseconds) * 1000,
                rest,
            )
        },
    );
    e.function("__ulock_wait2", wait);
    e.function("__ulock_wake", wake);
}

/// The size of the word, unless the operation or its address is invalid.
fn word_size(operation: u32, address: u64) -> Option<u64> {
    let size = match operation as u8 {
        1..=3 => 4,
        5 | 6 => 8,
        _ => return None,
    };
    (address != 0 && address.is_multiple_of(size)).then_some(size)
}

fn fail(m: &mut Machine, operation: u32, number: Errno) -> Result<i32> {
    match operation & NO_ERRNO {
        0 => set_errno(m, number).map(|()| -1),
        _ => Ok(-number),
    }
}

/// Gives how many others still wait. A timeout of zero is none.
fn wait(
    m: &mut Machine,
    operation: u32,
    address: u64,
    value: u64,
    nanoseconds: u64,
    rest: Rest<i32>,
) -> Result<i32> {
    if operation & DEADLINE != 0 {
        return Err(Stop::unimplemented("__ulock_wait with ULF_DEADLINE"));
    }
    let Some(size) = word_size(operation, address) else {
        return fail(m, operation, EINVAL);
    };
    let others = move |m: &Machine| m.waiters(address).count() as i32;
    if *m.mem.bytes(address, size)? != value.to_le_bytes()[..size as usize] {
        return Ok(others(m));
    }
    let deadline = (nanoseconds != 0).then(|| m.now().saturating_add(nanoseconds));
    let wait = wait_on(m, "atomic variable", address, 0, deadline);
    rest.after_wait(m, wait, move |m, woken| match woken {
        Woken::ByDeadline => fail(m, operation, ETIMEDOUT),
        Woken::ByKey => Ok(others(m)),
    })
}

fn wake(m: &mut Machine, operation: u32, address: u64) -> Result<i32> {
    if operation & WAKE_THREAD != 0 {
        return Err(Stop::unimplemented("__ulock_wake with ULF_WAKE_THREAD"));
    } else if word_size(operation, address).is_none() {
        return fail(m, operation, EINVAL);
    } else if !m.wake_one(address) {
        return fail(m, operation, ENOENT);
    } else if operation & WAKE_ALL != 0 {
        m.wake_all(address);
    }
    Ok(0)
}
