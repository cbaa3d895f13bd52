//! Mach semaphores, and the POSIX named ones that are built on them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::errno::{
    EAGAIN, EBADF, EEXIST, EINVAL, ENAMETOOLONG, ENOENT, ENOSPC, Errno, Fallible, set_errno,
    system_call,
};
use super::mach::codes::{KERN_INVALID_ARGUMENT, KERN_INVALID_VALUE};
use super::sleep::Timespec;
use crate::dyld::Exports;
use crate::machine::{CStr, Machine, Ptr, Rest, Result, ThreadId, Variadic, Wait, Woken};

const KERN_RESOURCE_SHORTAGE: i32 = 6;
const KERN_TERMINATED: i32 = 37;
const KERN_OPERATION_TIMED_OUT: i32 = 49;
const ENOSYS: Errno = 78;
const O_CREAT: i32 = 0x200;
const O_EXCL: i32 = 0x800;
const MAX_NAME: usize = 31;
const MAX_NAMED_VALUE: u32 = 32767;
const MAX_SEMAPHORES: usize = 1 << 20;
/// Above the threads' ports, and below every address, since a port is also the key of its waits.
const FIRST_PORT: u32 = 0x4000_0003;

#[derive(Clone)]
struct Semaphore {
    count: u64,
    name: Option<String>,
    /// One for each `sem_open`, and one for the name.
    references: u64,
}

#[derive(Clone, Default)]
struct Semaphores {
    by_port: FxHashMap<u32, Semaphore>,
    by_name: FxHashMap<Vec<u8>, u32>,
    /// Threads whose semaphore was destroyed while they waited.
    cut_short: FxHashSet<ThreadId>,
    made: u32,
}

pub fn exports(e: &mut Exports) {
    e.function(
        "semaphore_create",
        |m: &mut Machine, _task: u32, out: Ptr<u32>, _policy: i32, count: i32| {
            let Ok(count) = u32::try_from(count) else {
                return Ok(KERN_INVALID_ARGUMENT);
            };
            create(m, count, None).map_or(Ok(KERN_RESOURCE_SHORTAGE), |port| {
                out.write(m, port).map(|()| 0)
            })
        },
    );
    e.function("semaphore_destroy", |m: &mut Machine, _task: u32, port| {
        Ok(release(m, port))
    });
    e.function("semaphore_signal", |m: &mut Machine, port| {
        Ok(signal(m, port))
    });
    e.function("semaphore_signal_all", |m: &mut Machine, port| {
        if find(m, port).is_none() {
            return Ok(KERN_INVALID_ARGUMENT);
        }
        m.wake_all(port.into());
        Ok(0)
    });
    e.function(
        "semaphore_wait",
        |m: &mut Machine, port, rest: Rest<i32>| wait(m, port, None, rest),
    );
    e.function(
        "semaphore_timedwait",
        |m: &mut Machine, port, packed: u64, rest: Rest<i32>| {
            let time = Timespec {
                seconds: (packed as u32).into(),
                nanoseconds: packed as i64 >> 32,
            };
            time.total().map_or(Ok(KERN_INVALID_VALUE), |timeout| {
                wait(m, port, Some(timeout), rest)
            })
        },
    );

    e.function("sem_open", |m: &mut Machine, name, flags, rest| {
        system_call(m, |m| open(m, name, flags, rest))
    });
    e.function("sem_unlink", |m: &mut Machine, name: CStr| {
        system_call(m, |m| {
            let name = name.bytes(m)?.to_vec();
            let port = m
                .state_mut::<Semaphores>()
                .by_name
                .remove(&name)
                .ok_or(ENOENT)?;
            Ok(release(m, port))
        })
    });
    posix(e, "sem_close", |m, port, _| Ok(release(m, port)));
    posix(e, "sem_post", |m, port, _| Ok(signal(m, port)));
    posix(e, "sem_wait", |m, port, rest| wait(m, port, None, rest));
    posix(e, "sem_trywait", |m, port, rest| {
        wait(m, port, Some(0), rest)
    });
    // Darwin has no unnamed semaphores.
    for name in ["sem_init", "sem_destroy", "sem_getvalue"] {
        e.function(name, |m: &mut Machine| set_errno(m, ENOSYS).map(|()| -1));
    }
}

fn posix(
    e: &mut Exports,
    name: &'static str,
    operation: fn(&mut Machine, u32, Rest<i32>) -> Result<i32>,
) {
    e.function(name, move |m: &mut Machine, port: u32, rest: Rest<i32>| {
        rest.then(
            m,
            |m, rest| operation(m, port, rest),
            |m, code| match code {
                0 => Ok(0),
                KERN_OPERATION_TIMED_OUT => set_errno(m, EAGAIN).map(|()| -1),
                _ => set_errno(m, EBADF).map(|()| -1),
            },
        )
    });
}

pub fn exists(m: &Machine, port: u32) -> bool {
    m.state::<Semaphores>()
        .is_some_and(|all| all.by_port.contains_key(&port))
}

fn find(m: &mut Machine, port: u32) -> Option<&mut Semaphore> {
    m.state_mut::<Semaphores>().by_port.get_mut(&port)
}

fn create(m: &mut Machine, count: u32, name: Option<String>) -> Option<u32> {
    let all = m.state_mut::<Semaphores>();
    let port = FIRST_PORT
        .checked_add(all.made)
        .filter(|_| all.by_port.len() < MAX_SEMAPHORES)?;
    all.made += 4;
    all.by_port.insert(
        port,
        Semaphore {
            count: count.into(),
            name,
            references: 1,
        },
    );
    Some(port)
}

fn release(m: &mut Machine, port: u32) -> i32 {
    let Some(semaphore) = find(m, port) else {
        return KERN_INVALID_ARGUMENT;
    };
    semaphore.references -= 1;
    if semaphore.references == 0 {
        let waiters: Vec<_> = m.waiters(port.into()).collect();
        let all = m.state_mut::<Semaphores>();
        all.by_port.remove(&port);
        all.cut_short.extend(waiters);
        m.wake_all(port.into());
    }
    0
}

/// A signal goes straight to the longest waiter, if there is one.
fn signal(m: &mut Machine, port: u32) -> i32 {
    let was_taken = m.wake_one(port.into());
    find(m, port).map_or(KERN_INVALID_ARGUMENT, |semaphore| {
        semaphore.count += u64::from(!was_taken);
        0
    })
}

fn wait(m: &mut Machine, port: u32, timeout: Option<u64>, rest: Rest<i32>) -> Result<i32> {
    let Some(semaphore) = find(m, port) else {
        return Ok(KERN_INVALID_ARGUMENT);
    };
    if semaphore.count > 0 {
        semaphore.count -= 1;
        return Ok(0);
    }
    let what = match &semaphore.name {
        Some(name) => format!("the semaphore \"{name}\""),
        None => format!("Mach semaphore {}", (port - FIRST_PORT) / 4 + 1),
    };
    let deadline = timeout.map(|timeout| m.now().saturating_add(timeout));
    let thread = m.thread_id();
    let wait = Wait {
        key: port.into(),
        what,
        holder: None,
        deadline,
    };
    rest.after_wait(m, wait, move |m, woken| {
        Ok(match woken {
            Woken::ByDeadline => KERN_OPERATION_TIMED_OUT,
            Woken::ByKey if m.state_mut::<Semaphores>().cut_short.remove(&thread) => {
                KERN_TERMINATED
            }
            Woken::ByKey => 0,
        })
    })
}

fn open(m: &mut Machine, name: CStr, flags: i32, Variadic(mut rest): Variadic) -> Fallible<i64> {
    if name.bytes(m)?.len() > MAX_NAME {
        return Err(ENAMETOOLONG.into());
    }
    let key = name.bytes(m)?.to_vec();
    let port = match m.state_mut::<Semaphores>().by_name.get(&key).copied() {
        Some(_) if flags & (O_CREAT | O_EXCL) == O_CREAT | O_EXCL => return Err(EEXIST.into()),
        Some(port) => port,
        None if flags & O_CREAT == 0 => return Err(ENOENT.into()),
        None => {
            let (_mode, count): (u32, u32) = (rest.next(m)?, rest.next(m)?);
            if count > MAX_NAMED_VALUE {
                return Err(EINVAL.into());
            }
            let port = create(m, count, Some(name.text(m)?)).ok_or(ENOSPC)?;
            m.state_mut::<Semaphores>().by_name.insert(key, port);
            port
        }
    };
    find(m, port).ok_or(ENOENT)?.references += 1;
    Ok(port.into())
}
