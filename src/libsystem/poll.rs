//! `<poll.h>` and `<sys/select.h>`. Only a pipe is ever not ready.

use std::ops::ControlFlow::{Break, Continue};

use bytemuck::{Pod, Zeroable};

use super::descriptors::{self, Channel, O_ACCMODE, O_RDONLY};
use super::errno::{EINVAL, Errno, Fallible, before_waiting, system_call};
use super::pipe;
use crate::dyld::Exports;
use crate::machine::{Machine, Ptr, Rest, Result, Wait};

const READABLE: u16 = 0x41;
const WRITABLE: u16 = 0x4;
const HUNG_UP: u16 = 0x10;
const INVALID: u16 = 0x20;
const MILLISECOND: u64 = 1_000_000;
const MAX_REQUESTS: u32 = 10_240;
const SET_SIZE: u32 = 1024;

/// A `struct pollfd`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Request {
    descriptor: i32,
    wanted: u16,
    found: u16,
}

pub fn exports(e: &mut Exports) {
    e.function("poll", poll);
    for name in ["select", "select$DARWIN_EXTSN"] {
        e.function(name, select);
    }
}

/// What a descriptor is ready for, and its pipe.
fn readiness(m: &mut Machine, number: i32) -> std::result::Result<(u16, Option<pipe::Id>), Errno> {
    let description = descriptors::description(m, number)?;
    let is_writer = description.flags & O_ACCMODE != O_RDONLY;
    let Channel::Pipe(id) = description.channel else {
        return Ok((READABLE | WRITABLE, None));
    };
    let events = match (pipe::is_broken(m, id), is_writer) {
        (true, true) => HUNG_UP,
        (true, false) => HUNG_UP | READABLE,
        _ if !pipe::is_ready(m, id, is_writer) => 0,
        (false, true) => WRITABLE,
        (false, false) => READABLE,
    };
    Ok((events, Some(id)))
}

/// Fills in the requests, once one of them has an event or the time is up.
fn await_events(
    m: &mut Machine,
    requests: Vec<Request>,
    timeout: Option<u64>,
    rest: Rest<Vec<Request>>,
) -> Result<Vec<Request>> {
    let deadline = timeout.map(|timeout| m.now().saturating_add(timeout));
    rest.retry(m, move |m, _| {
        let mut requests = requests.clone();
        let mut pipes = Vec::new();
        for request in requests.iter_mut() {
            request.found = match readiness(m, request.descriptor) {
                _ if request.descriptor < 0 => 0,
                Ok((events, pipe)) => {
                    pipes.extend(pipe);
                    events & (request.wanted | HUNG_UP)
                }
                Err(_) => INVALID,
            };
        }
        if requests.iter().any(|it| it.found != 0) || deadline.is_some_and(|it| it <= m.now()) {
            return Ok(Break(requests));
        }
        // A thread can wait on one key, so it looks at the other pipes now and then.
        let next_look = (pipes.len() > 1).then(|| m.now().saturating_add(MILLISECOND));
        Ok(Continue(Wait {
            key: pipes.first().copied().unwrap_or(u64::MAX),
            what: "a descriptor to be ready".into(),
            holder: None,
            deadline: deadline.into_iter().chain(next_look).min(),
        }))
    })
}

fn poll(m: &mut Machine, list: u64, count: u32, milliseconds: i32, rest: Rest<i32>) -> Result<i32> {
    let requests = before_waiting(m, |m| match count {
        0..=MAX_REQUESTS => Ok(m.mem.read_array::<Request>(list, count.into())?),
        _ => Err(EINVAL.into()),
    })?;
    let Some(requests) = requests else {
        return Ok(-1);
    };
    let timeout = u64::try_from(milliseconds).ok().map(|it| it * MILLISECOND);
    rest.then(
        m,
        |m, rest| await_events(m, requests, timeout, rest),
        move |m, requests| {
            system_call(m, |m| {
                m.mem.write_bytes(list, bytemuck::cast_slice(&requests))?;
                Ok(requests.iter().filter(|it| it.found != 0).count() as i32)
            })
        },
    )
}

fn timeout_of(m: &Machine, time: Ptr<[i64; 2]>) -> Fallible<u64> {
    let [seconds, padded] = time.read(m)?;
    match (u64::try_from(seconds), u64::from(padded as u32)) {
        (Ok(seconds), microseconds @ ..1_000_000) => Ok(seconds
            .saturating_mul(1000 * MILLISECOND)
            .saturating_add(microseconds * 1000)),
        _ => Err(EINVAL.into()),
    }
}

fn select(
    m: &mut Machine,
    count: u32,
    readers: u64,
    writers: u64,
    failers: u64,
    time: Ptr<[i64; 2]>,
    rest: Rest<i32>,
) -> Result<i32> {
    let sets = [(readers, READABLE), (writers, WRITABLE), (failers, 0)];
    let sets = sets.into_iter().filter(|&(set, _)| set != 0);
    let len = u64::from(count.div_ceil(32) * 4);
    let prepared = before_waiting(m, |m| {
        if count > SET_SIZE {
            return Err(EINVAL.into());
        }
        let mut requests = Vec::new();
        for (set, wanted) in sets.clone().filter(|&(_, wanted)| wanted != 0) {
            let bits = m.mem.bytes(set, len)?.to_vec();
            for descriptor in
                (0..count as i32).filter(|&it| bits[it as usize / 8] >> (it % 8) & 1 != 0)
            {
                descriptors::descriptor(m, descriptor)?;
                requests.push(Request {
                    descriptor,
                    wanted,
                    found: 0,
                });
            }
        }
        let timeout = (!time.is_null()).then(|| timeout_of(m, time)).transpose()?;
        Ok((requests, timeout))
    })?;
    let Some((requests, timeout)) = prepared else {
        return Ok(-1);
    };
    rest.then(
        m,
        |m, rest| await_events(m, requests, timeout, rest),
        move |m, mut requests| {
            requests.retain(|it| it.found != 0);
            system_call(m, |m| {
                for (set, wanted) in sets.clone() {
                    let bits = m.mem.bytes_mut(set, len)?;
                    bits.fill(0);
                    for request in requests.iter().filter(|it| it.wanted == wanted) {
                        bits[request.descriptor as usize / 8] |= 1 << (request.descriptor % 8);
                    }
                }
                Ok(requests.len() as i32)
            })
        },
    )
}
