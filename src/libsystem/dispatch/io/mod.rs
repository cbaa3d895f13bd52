//! `dispatch_io_t`: channels, whose operations run on workers.

mod file;
mod operation;

use self::file::{File, Path};
use self::operation::Operation;
use super::lanes::Lane;
use super::object::{self, Kind};
use super::work::{Work, call_out};
use super::{group, submit, task};
use crate::dyld::Exports;
use crate::libsystem::descriptors::{self, O_CREAT, SEEK_CUR};
use crate::libsystem::errno::{EBADF, EISDIR, ESPIPE, Errno};
use crate::libsystem::{block, file_system};
use crate::machine::{Arguments, CStr, Machine, Rest, Result};
use crate::vfs::{self, Links};

const STREAM: u64 = 0;
const RANDOM: u64 = 1;
const ECANCELED: Errno = 89;
/// The most that one buffer holds, and the low-water mark until another is set.
const CHUNK_SIZE: u64 = 1 << 20;

/// An operation keeps those that its channel had when it began.
#[derive(Clone, Copy)]
struct Policy {
    low_water: u64,
    high_water: u64,
    /// The nanoseconds between deliveries that ignore the low-water mark, or zero.
    strict_interval: u64,
}

#[derive(Clone, Copy)]
pub struct Channel {
    file: File,
    /// Where the offsets of a random-access channel count from.
    origin: Option<u64>,
    policy: Policy,
    error: Errno,
    /// Until then it is a user of the file.
    is_closed: bool,
    is_stopped: bool,
}

impl Channel {
    /// What a new operation fails with, or zero.
    fn refusal(&self) -> Errno {
        if self.is_closed || self.is_stopped {
            ECANCELED
        } else {
            self.error
        }
    }

    pub fn dispose(self, m: &mut Machine) -> Result<()> {
        if !self.is_closed {
            self.file.leave(m)?;
        }
        self.file
            .objects()
            .try_for_each(|part| object::release(m, part))
    }
}

pub fn exports(e: &mut Exports) {
    e.function(
        "dispatch_io_create",
        |m: &mut Machine, kind, descriptor, queue, cleanup| {
            create(m, kind, Origin::Descriptor(descriptor), queue, cleanup)
        },
    );
    e.function(
        "dispatch_io_create_with_path",
        |m: &mut Machine, kind, name: CStr, flags, permissions, queue, cleanup| match name
            .text(m)?
        {
            name if name.starts_with('/') => create(
                m,
                kind,
                Origin::Path(Path {
                    name,
                    flags,
                    permissions,
                }),
                queue,
                cleanup,
            ),
            _ => Ok(0),
        },
    );
    e.function(
        "dispatch_io_create_with_io",
        |m: &mut Machine, kind, other, queue, cleanup| {
            let other = *find(m, other)?;
            let origin = match other.refusal() {
                0 => match other.file.in_use(m)?.path.clone() {
                    Some(path) => Origin::Path(path),
                    None => Origin::Descriptor(other.file.descriptor(m).unwrap_or(-1)),
                },
                error => Origin::Failed(error),
            };
            create(m, kind, origin, queue, cleanup)
        },
    );
    e.function(
        "dispatch_io_set_high_water",
        |m: &mut Machine, channel, mark: u64| {
            let policy = &mut find(m, channel)?.policy;
            (policy.low_water, policy.high_water) = (policy.low_water.min(mark), mark.max(1));
            Ok(())
        },
    );
    e.function(
        "dispatch_io_set_low_water",
        |m: &mut Machine, channel, mark: u64| {
            let policy = &mut find(m, channel)?.policy;
            (policy.low_water, policy.high_water) = (mark, policy.high_water.max(mark));
            Ok(())
        },
    );
    // An interval that is not strict delivers only what the low-water mark would anyway.
    e.function(
        "dispatch_io_set_interval",
        |m: &mut Machine, channel, interval: u64, flags: u64| {
            find(m, channel).map(|channel| channel.policy.strict_interval = interval * (flags & 1))
        },
    );
    e.function("dispatch_io_get_descriptor", |m: &mut Machine, channel| {
        let Channel {
            file,
            is_closed,
            is_stopped,
            ..
        } = *find(m, channel)?;
        Ok(file
            .descriptor(m)
            .filter(|_| !is_closed && !is_stopped)
            .unwrap_or(-1))
    });
    e.function("dispatch_io_close", close);
    e.function("dispatch_io_barrier", barrier);
    e.function(
        "dispatch_io_read",
        |m: &mut Machine, channel, offset, len, queue, handler| {
            Operation::new(m, channel, offset, queue, handler)?.read(m, len)
        },
    );
    e.function(
        "dispatch_io_write",
        |m: &mut Machine, channel, offset, data, queue, handler| {
            Operation::new(m, channel, offset, queue, handler)?.write(m, data)
        },
    );
    e.function(
        "dispatch_read",
        |m: &mut Machine, descriptor, len, queue, handler| {
            single(m, descriptor, queue, handler)?.read(m, len)
        },
    );
    e.function(
        "dispatch_write",
        |m: &mut Machine, descriptor, data, queue, handler| {
            single(m, descriptor, queue, handler)?.write(m, data)
        },
    );
}

fn find(m: &mut Machine, address: u64) -> Result<&mut Channel> {
    match object::find(m, address).map(|object| &mut object.kind) {
        Ok(Kind::Channel(channel)) => Ok(channel),
        _ => Err(object::wrong_kind(address, "I/O channel")),
    }
}

fn call_block(m: &mut Machine, block: u64, arguments: impl Arguments) -> Result<()> {
    call_out(m, block::function(m, block)?, arguments)
}

enum Origin {
    Descriptor(i32),
    Path(Path),
    Failed(Errno),
}

impl Origin {
    /// The present offset, for a channel with random access.
    fn examine(&self, m: &mut Machine, is_random: bool) -> vfs::Result<Option<u64>> {
        let (kind, offset) = match *self {
            Self::Failed(error) => return Err(error),
            Self::Descriptor(number) => match descriptors::handle(m, number, ESPIPE) {
                Ok(handle) => {
                    let offset = descriptors::seek(m, number, 0, SEEK_CUR)?;
                    (file_system(m).handle_metadata(&handle)?.kind, offset as u64)
                }
                Err(ESPIPE) if !is_random => return Ok(None),
                Err(error) => return Err(error),
            },
            Self::Path(Path {
                ref name, flags, ..
            }) => {
                let files = file_system(m);
                let (folder, last) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
                let can_be_made = flags & O_CREAT != 0
                    && !last.is_empty()
                    && files.metadata(folder, Links::Follow).is_ok();
                match files.metadata(name, Links::Follow) {
                    Err(_) if can_be_made => (vfs::Kind::File, 0),
                    found => (found?.kind, 0),
                }
            }
        };
        match kind {
            vfs::Kind::Folder => Err(EISDIR),
            _ => Ok(is_random.then_some(offset)),
        }
    }
}

fn create(m: &mut Machine, kind: u64, origin: Origin, queue: u64, cleanup: u64) -> Result<u64> {
    if kind > RANDOM {
        return Ok(0);
    }
    let start = origin.examine(m, kind == RANDOM);
    let error = start.err().unwrap_or(0);
    let file = match origin {
        Origin::Descriptor(number) if error != EBADF => File::with_descriptor(m, number)?,
        Origin::Path(path) => File::with_path(m, Some(path))?,
        _ => File::with_path(m, None)?,
    };
    if cleanup != 0 {
        let cleanup = block::copy(m, cleanup)?;
        let work = task::new(m, move |m| {
            call_block(m, cleanup, (cleanup, error))?;
            block::release(m, cleanup)
        });
        let job = submit::defer(m, queue, work)?;
        match error {
            0 => file.at_end(m, job)?,
            _ => submit::submit_deferred(m, job)?,
        }
    }
    let channel = Channel {
        file,
        origin: start.unwrap_or(None),
        policy: Policy {
            low_water: CHUNK_SIZE,
            high_water: u64::MAX,
            strict_interval: 0,
        },
        error,
        is_closed: false,
        is_stopped: false,
    };
    object::create(m, "io", Kind::Channel(channel), 0, Lane::default())
}

/// The one operation of a channel that nothing else holds.
fn single(m: &mut Machine, descriptor: i32, queue: u64, handler: u64) -> Result<Operation> {
    let channel = create(m, STREAM, Origin::Descriptor(descriptor), 0, 0)?;
    find(m, channel)?.policy.low_water = u64::MAX;
    let mut operation = Operation::new(m, channel, 0, queue, handler)?;
    operation.is_single = true;
    object::release(m, channel).map(|()| operation)
}

/// Runs `body` after what has been asked of the file so far has begun.
fn in_order(
    m: &mut Machine,
    channel: u64,
    body: impl Fn(&mut Machine) -> Result<()> + 'static,
) -> Result<()> {
    let entrance = find(m, channel)?.file.entrance;
    object::retain(m, channel)?;
    task::submit(m, entrance, move |m| {
        body(m)?;
        object::release(m, channel)
    })
}

fn close(m: &mut Machine, address: u64, flags: u64) -> Result<()> {
    const STOP: u64 = 1;
    let channel = find(m, address)?;
    let file = channel.file;
    if flags & STOP != 0 {
        channel.is_stopped = true;
        if let Some(pipe) = file
            .descriptor(m)
            .and_then(|number| operation::pipe_of(m, number))
        {
            m.wake_all(pipe);
        }
    }
    in_order(m, address, move |m| {
        match std::mem::replace(&mut find(m, address)?.is_closed, true) {
            true => Ok(()),
            false => file.leave(m),
        }
    })
}

fn barrier(m: &mut Machine, address: u64, block: u64) -> Result<()> {
    let block = block::copy(m, block)?;
    in_order(m, address, move |m| {
        let channel = *find(m, address)?;
        group::wait(m, channel.file.operations, u64::MAX, Rest::UNKNOWN)?;
        // The block may ask for the descriptor. A failure shows in the next operation.
        if channel.refusal() == 0 {
            channel.file.open(m)?.ok();
        }
        let queue = object::find(m, address)?.target;
        submit::sync(m, queue, Work::Block(block), false, Rest::UNKNOWN)?;
        block::release(m, block)
    })
}
