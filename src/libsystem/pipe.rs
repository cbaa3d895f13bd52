//! Pipes between the guest's own threads.

use std::collections::{BTreeMap, VecDeque};

use super::descriptors::{self, Channel, O_RDONLY, O_WRONLY};
use super::errno::{EAGAIN, EBADF, EPIPE, Errno, Fallible};
use crate::machine::{Machine, Wait};

/// A writer waits while a pipe holds this much.
const CAPACITY: usize = 1 << 16;
/// Above every address, so that an identifier can be waited on.
const FIRST_ID: Id = 0x7069 << 48;
const SIGPIPE: u32 = 13;

pub type Id = u64;

#[derive(Clone, Default)]
struct Pipe {
    bytes: VecDeque<u8>,
    has_lost_an_end: bool,
}

#[derive(Clone, Default)]
struct Pipes(BTreeMap<Id, Pipe>);

/// The descriptors for reading and for writing.
pub fn create(m: &mut Machine) -> Result<[i32; 2], Errno> {
    let reader = descriptors::lowest_free(m, 0)?;
    let writer = descriptors::lowest_free(m, reader + 1)?;
    let pipes = &mut m.state_mut::<Pipes>().0;
    let id = pipes
        .last_key_value()
        .map_or(FIRST_ID, |(last, _)| last + 1);
    pipes.insert(id, Pipe::default());
    descriptors::install(m, reader, Channel::Pipe(id), O_RDONLY);
    descriptors::install(m, writer, Channel::Pipe(id), O_WRONLY);
    Ok([reader, writer])
}

fn pipe(m: &mut Machine, id: Id) -> Result<&mut Pipe, Errno> {
    m.state_mut::<Pipes>().0.get_mut(&id).ok_or(EBADF)
}

pub fn is_broken(m: &mut Machine, id: Id) -> bool {
    pipe(m, id).is_ok_and(|pipe| pipe.has_lost_an_end)
}

/// Whether a transfer would end without waiting.
pub fn is_ready(m: &mut Machine, id: Id, is_writing: bool) -> bool {
    let stuck = |pipe: &mut Pipe| {
        !pipe.has_lost_an_end
            && if is_writing {
                pipe.bytes.len() >= CAPACITY
            } else {
                pipe.bytes.is_empty()
            }
    };
    !pipe(m, id).is_ok_and(stuck)
}

pub fn close_end(m: &mut Machine, id: Id) {
    if pipe(m, id).is_ok_and(|pipe| std::mem::replace(&mut pipe.has_lost_an_end, true)) {
        m.state_mut::<Pipes>().0.remove(&id);
    }
    m.wake_all(id);
}

/// A wait until the pipe changes.
pub fn wait_on(id: Id) -> Wait {
    Wait {
        key: id,
        what: "a pipe".into(),
        holder: None,
        deadline: None,
    }
}

/// Waits until `is_ready` holds or the other end is closed.
fn ready(
    m: &mut Machine,
    id: Id,
    blocks: bool,
    is_ready: fn(&Pipe) -> bool,
) -> Fallible<&mut Pipe> {
    while !pipe(m, id).map(|pipe| pipe.has_lost_an_end || is_ready(pipe))? {
        if !blocks {
            return Err(EAGAIN.into());
        }
        m.wait(wait_on(id))?;
    }
    m.wake_all(id);
    Ok(pipe(m, id)?)
}

pub fn read(m: &mut Machine, id: Id, len: usize, blocks: bool) -> Fallible<Vec<u8>> {
    let bytes = &mut ready(m, id, blocks, |pipe| !pipe.bytes.is_empty())?.bytes;
    Ok(bytes.drain(..len.min(bytes.len())).collect())
}

pub fn write(m: &mut Machine, id: Id, bytes: &[u8], blocks: bool) -> Fallible<()> {
    for chunk in bytes.chunks(CAPACITY) {
        let pipe = ready(m, id, blocks, |pipe| pipe.bytes.len() < CAPACITY)?;
        if pipe.has_lost_an_end {
            super::signal::raise(m, SIGPIPE)?;
            return Err(EPIPE.into());
        }
        pipe.bytes.extend(chunk);
    }
    Ok(())
}
