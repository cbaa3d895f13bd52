//! `<unistd.h>` and `<fcntl.h>`: the calls on descriptors.

use std::ops::ControlFlow::{Break, Continue};

use super::descriptors::{
    self, CHUNK_SIZE, Channel, O_ACCMODE, O_APPEND, O_CREAT, O_NONBLOCK, O_TRUNC, O_WRONLY,
};
use super::errno::{EBADF, EINVAL, ENOTTY, Failure, Fallible, system_call};
use super::file_locks::{self, Command};
use super::files::{path_at, path_of};
use super::pipe;
use crate::dyld::Exports;
use crate::machine::{CStr, Machine, Ptr, Rest, Result, Stop, Variadic};

pub const AT_FDCWD: i32 = -2;
const O_SHLOCK: i32 = 0x10;
const O_EXLOCK: i32 = 0x20;

pub fn exports(e: &mut Exports) {
    e.function("open", |m: &mut Machine, path, flags, rest| {
        openat(m, AT_FDCWD, path, flags, rest)
    });
    e.function("openat", openat);
    e.function("creat", |m: &mut Machine, path, permissions| {
        system_call(m, |m| {
            Ok(descriptors::open(
                m,
                &path_of(m, path)?,
                O_WRONLY | O_CREAT | O_TRUNC,
                permissions,
            )?)
        })
    });
    e.function("close", |m: &mut Machine, number| {
        system_call(m, |m| Ok(descriptors::close(m, number).map(|()| 0i32)?))
    });
    e.function("read", read_or_wait);
    e.function("pread", |m: &mut Machine, number, to, len, offset| {
        system_call(m, |m| read(m, number, to, len, Some(not_negative(offset)?)))
    });
    e.function("write", |m: &mut Machine, number, from, len| {
        system_call(m, |m| write(m, number, from, len, None))
    });
    e.function("pwrite", |m: &mut Machine, number, from, len, offset| {
        system_call(m, |m| {
            write(m, number, from, len, Some(not_negative(offset)?))
        })
    });
    e.function("writev", writev);
    e.function("lseek", |m: &mut Machine, number, distance, origin| {
        system_call(m, |m| Ok(descriptors::seek(m, number, distance, origin)?))
    });
    e.function("ftruncate", |m: &mut Machine, number, len| {
        system_call(m, |m| {
            Ok(descriptors::truncate(m, number, not_negative(len)?).map(|()| 0i32)?)
        })
    });
    e.function("dup", |m: &mut Machine, number| {
        system_call(m, |m| duplicate_from(m, number, 0))
    });
    e.function("dup2", |m: &mut Machine, from, to| {
        system_call(m, |m| Ok(descriptors::duplicate(m, from, to)?))
    });
    e.function("pipe", |m: &mut Machine, out: Ptr<[i32; 2]>| {
        system_call(m, |m| {
            out.write(m, [-1; 2])?;
            let ends = super::pipe::create(m)?;
            Ok(out.write(m, ends).map(|()| 0i32)?)
        })
    });
    // Nothing is buffered.
    e.function("fsync", |m: &mut Machine, number| {
        system_call(m, |m| Ok(descriptors::descriptor(m, number).map(|_| 0i32)?))
    });
    e.function("fcntl", fcntl);
    // Output must not depend on where it goes.
    for (name, result) in [("isatty", 0), ("tcgetattr", -1), ("tcsetattr", -1)] {
        e.function(name, move |m: &mut Machine, number| {
            let reason = descriptors::descriptor(m, number).err();
            super::set_errno(m, reason.unwrap_or(ENOTTY)).map(|()| result)
        });
    }
}

pub fn not_negative(value: i64) -> Fallible<u64> {
    Ok(value.try_into().map_err(|_| EINVAL)?)
}

fn openat(
    m: &mut Machine,
    folder: i32,
    path: CStr,
    flags: i32,
    Variadic(mut rest): Variadic,
) -> Result<i32> {
    system_call(m, |m| {
        let permissions = if flags & O_CREAT == 0 {
            0
        } else {
            rest.next(m)?
        };
        let path = path_at(m, folder, path)?;
        if flags & (O_SHLOCK | O_EXLOCK) == 0 {
            return Ok(descriptors::open(m, &path, flags, permissions)?);
        }
        // The file must stay as it is while another holds the lock.
        let number = descriptors::open(m, &path, flags & !O_TRUNC, permissions)?;
        let (is_exclusive, waits) = (flags & O_EXLOCK != 0, flags & O_NONBLOCK == 0);
        if let Err(failure) = file_locks::lock_whole(m, number, Some(is_exclusive), waits) {
            descriptors::close(m, number)?;
            return Err(failure);
        }
        if flags & O_TRUNC != 0 && flags & descriptors::O_ACCMODE != descriptors::O_RDONLY {
            descriptors::truncate(m, number, 0)?;
        }
        Ok(number)
    })
}

fn check_length(len: u64) -> Fallible<()> {
    if len > i32::MAX as u64 {
        Err(EINVAL.into())
    } else {
        Ok(())
    }
}

/// A thread may wait on a pipe for all its life, so a checkpoint can hold it there.
fn read_or_wait(m: &mut Machine, number: i32, to: u64, len: u64, rest: Rest<i64>) -> Result<i64> {
    let found = descriptors::description(m, number).ok().filter(|it| {
        let can_wait = it.flags & O_ACCMODE != O_WRONLY && it.flags & O_NONBLOCK == 0;
        can_wait && len != 0 && check_length(len).is_ok()
    });
    let Some(&Channel::Pipe(id)) = found.map(|it| &it.channel) else {
        return system_call(m, |m| read(m, number, to, len, None));
    };
    rest.retry(m, move |m, _| {
        if !pipe::is_ready(m, id, false) {
            return Ok(Continue(pipe::wait_on(id)));
        }
        let done = system_call(m, |m| {
            let bytes = pipe::read(m, id, len.min(CHUNK_SIZE) as usize, true)?;
            m.mem.write_bytes(to, &bytes)?;
            Ok(bytes.len() as i64)
        });
        done.map(Break)
    })
}

fn read(m: &mut Machine, number: i32, to: u64, len: u64, offset: Option<u64>) -> Fallible<i64> {
    check_length(len)?;
    let is_file = matches!(
        descriptors::description(m, number)?.channel,
        Channel::File(_)
    );
    let mut done = 0;
    loop {
        let bytes = match offset {
            Some(offset) => descriptors::read_at(m, number, len - done, offset + done)?,
            None => descriptors::read(m, number, len - done)?,
        };
        m.mem.write_bytes(to + done, &bytes)?;
        done += bytes.len() as u64;
        if !is_file || (bytes.len() as u64) < CHUNK_SIZE {
            return Ok(done as i64);
        }
    }
}

fn write(m: &mut Machine, number: i32, from: u64, len: u64, offset: Option<u64>) -> Fallible<i64> {
    check_length(len)?;
    descriptors::descriptor(m, number)?;
    m.mem.bytes(from, len)?;
    for done in (0..len).step_by(CHUNK_SIZE as usize) {
        let chunk = m
            .mem
            .bytes(from + done, CHUNK_SIZE.min(len - done))?
            .to_vec();
        let outcome = match offset {
            Some(offset) => {
                descriptors::write_at(m, number, &chunk, offset + done).map_err(Failure::Errno)
            }
            None => descriptors::write(m, number, &chunk),
        };
        match outcome {
            Err(Failure::Errno(_)) if done > 0 => return Ok(done as i64),
            outcome => outcome?,
        }
    }
    Ok(len as i64)
}

fn writev(m: &mut Machine, number: i32, pieces: u64, count: u32) -> Result<i64> {
    const MAX_PIECES: u32 = 1024;
    system_call(m, |m| {
        if !(1..=MAX_PIECES).contains(&count) {
            return Err(EINVAL.into());
        }
        let pieces = m.mem.read_array::<[u64; 2]>(pieces, count.into())?;
        check_length(
            pieces
                .iter()
                .fold(0, |total, [_, len]| len.saturating_add(total)),
        )?;
        let mut total = 0;
        for [from, len] in pieces {
            let written = write(m, number, from, len, None)?;
            total += written;
            if written as u64 != len {
                break;
            }
        }
        Ok(total)
    })
}

fn duplicate_from(m: &mut Machine, number: i32, lowest: i32) -> Fallible<i32> {
    not_negative(lowest.into())?;
    let free = descriptors::lowest_free(m, lowest)?;
    Ok(descriptors::duplicate(m, number, free)?)
}

fn fcntl(m: &mut Machine, number: i32, command: i32, Variadic(mut rest): Variadic) -> Result<i32> {
    const DUPLICATE: i32 = 0;
    const GET_DESCRIPTOR_FLAGS: i32 = 1;
    const SET_DESCRIPTOR_FLAGS: i32 = 2;
    const GET_FLAGS: i32 = 3;
    const SET_FLAGS: i32 = 4;
    const NO_CACHE: i32 = 48;
    const GET_PATH: i32 = 50;
    const FULL_SYNC: i32 = 51;
    const BARRIER_SYNC: i32 = 85;
    /// Each with its number for the process's locks, and for a description's.
    const LOCKING: [(Command, [i32; 2]); 3] = [
        (Command::Test, [7, 92]),
        (Command::Try, [8, 90]),
        (Command::Wait, [9, 91]),
    ];
    const CHANGEABLE: i32 = O_APPEND | O_NONBLOCK;
    system_call(m, |m| {
        let found = *descriptors::descriptor(m, number)?;
        match command {
            DUPLICATE => return duplicate_from(m, number, rest.next(m)?),
            GET_DESCRIPTOR_FLAGS => return Ok(found.closes_on_exec.into()),
            GET_FLAGS => return Ok(descriptors::description(m, number)?.flags),
            SET_DESCRIPTOR_FLAGS => {
                descriptors::descriptor(m, number)?.closes_on_exec = rest.next::<i32>(m)? & 1 != 0
            }
            SET_FLAGS => {
                let new = rest.next::<i32>(m)? & CHANGEABLE;
                let flags = &mut descriptors::description(m, number)?.flags;
                *flags = *flags & !CHANGEABLE | new;
            }
            GET_PATH => {
                let (path, to) = (descriptors::handle(m, number, EBADF)?.path, rest.next(m)?);
                m.mem.write_c_str(to, path.as_bytes())?;
            }
            NO_CACHE | FULL_SYNC | BARRIER_SYNC => {}
            _ => {
                let found = LOCKING
                    .iter()
                    .find(|(_, numbers)| numbers.contains(&command));
                let (locking, numbers) =
                    found.ok_or_else(|| Stop::unimplemented(format!("fcntl command {command}")))?;
                let request = rest.next(m)?;
                file_locks::control(m, number, *locking, command == numbers[1], request)?;
            }
        }
        Ok(0)
    })
}
