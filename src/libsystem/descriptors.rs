//! The table of file descriptors, and transfers through them.

use std::collections::BTreeMap;

use super::errno::{EBADF, EINVAL, EMFILE, ESPIPE, Errno, Fallible};
use super::files::file_system;
use super::{file_locks, pipe, shared_mappings};
use crate::machine::Machine;
use crate::trace::Stream;
use crate::vfs::{Device, FileSystem, Handle, OpenOptions};

pub use pipe::{is_ready as is_pipe_ready, wait_on as wait_on_pipe};

pub const MAX_DESCRIPTORS: i32 = 256;
/// The most bytes that are held on the host for one transfer.
pub const CHUNK_SIZE: u64 = 1 << 16;

pub const O_RDONLY: i32 = 0;
pub const O_WRONLY: i32 = 1;
pub const O_RDWR: i32 = 2;
pub const O_ACCMODE: i32 = 3;
pub const O_NONBLOCK: i32 = 0x4;
pub const O_APPEND: i32 = 0x8;
const O_NOFOLLOW: i32 = 0x100;
pub const O_CREAT: i32 = 0x200;
pub const O_TRUNC: i32 = 0x400;
pub const O_EXCL: i32 = 0x800;
pub const O_DIRECTORY: i32 = 0x10_0000;
const O_CLOEXEC: i32 = 0x100_0000;

pub const SEEK_SET: i32 = 0;
pub const SEEK_CUR: i32 = 1;
pub const SEEK_END: i32 = 2;

#[derive(Clone)]
pub enum Channel {
    Input,
    Output(Stream),
    File(Handle),
    Pipe(pipe::Id),
}

/// What a descriptor and its duplicates share.
#[derive(Clone)]
pub struct Description {
    pub channel: Channel,
    pub flags: i32,
    offset: u64,
}

#[derive(Clone, Copy)]
pub struct Descriptor {
    /// Tells apart the descriptions that are open.
    pub description: u64,
    pub closes_on_exec: bool,
}

#[derive(Clone)]
struct Table {
    descriptors: BTreeMap<i32, Descriptor>,
    descriptions: BTreeMap<u64, Description>,
}

impl Default for Table {
    fn default() -> Self {
        let mut table = Self {
            descriptors: BTreeMap::new(),
            descriptions: BTreeMap::new(),
        };
        table.insert(0, Channel::Input, O_RDONLY);
        table.insert(1, Channel::Output(Stream::Stdout), O_WRONLY);
        table.insert(2, Channel::Output(Stream::Stderr), O_WRONLY);
        table
    }
}

impl Table {
    fn insert(&mut self, number: i32, channel: Channel, flags: i32) {
        let description = self
            .descriptions
            .last_key_value()
            .map_or(0, |(last, _)| last + 1);
        let closes_on_exec = flags & O_CLOEXEC != 0;
        let flags = flags & (O_ACCMODE | O_NONBLOCK | O_APPEND);
        self.descriptions.insert(
            description,
            Description {
                channel,
                flags,
                offset: 0,
            },
        );
        self.descriptors.insert(
            number,
            Descriptor {
                description,
                closes_on_exec,
            },
        );
    }
}

fn table(m: &mut Machine) -> &mut Table {
    m.state_mut()
}

pub fn descriptor(m: &mut Machine, number: i32) -> Result<&mut Descriptor, Errno> {
    table(m).descriptors.get_mut(&number).ok_or(EBADF)
}

pub fn description(m: &mut Machine, number: i32) -> Result<&mut Description, Errno> {
    let key = descriptor(m, number)?.description;
    table(m).descriptions.get_mut(&key).ok_or(EBADF)
}

/// `otherwise` is the error for a descriptor that is open on something else.
pub fn handle(m: &mut Machine, number: i32, otherwise: Errno) -> Result<Handle, Errno> {
    match &description(m, number)?.channel {
        Channel::File(handle) => Ok(handle.clone()),
        _ => Err(otherwise),
    }
}

pub fn lowest_free(m: &mut Machine, from: i32) -> Result<i32, Errno> {
    let taken = &table(m).descriptors;
    (from..MAX_DESCRIPTORS)
        .find(|number| !taken.contains_key(number))
        .ok_or(EMFILE)
}

/// `number` is free.
pub fn install(m: &mut Machine, number: i32, channel: Channel, flags: i32) {
    table(m).insert(number, channel, flags);
}

/// Opens `path` with the flags of `open`.
pub fn open(m: &mut Machine, path: &str, flags: i32, permissions: u16) -> Result<i32, Errno> {
    let number = lowest_free(m, 0)?;
    let has = |wanted: i32| flags & wanted == wanted;
    if has(O_ACCMODE) {
        return Err(EINVAL);
    }
    if let Some(standard) = ["/dev/stdin", "/dev/stdout", "/dev/stderr"]
        .iter()
        .position(|name| *name == path)
    {
        return duplicate(m, standard as i32, number);
    }
    let options = OpenOptions {
        reads: !has(O_WRONLY),
        writes: flags & O_ACCMODE != O_RDONLY,
        truncates: has(O_TRUNC),
        appends: has(O_APPEND),
        creates: has(O_CREAT).then_some(permissions),
        must_be_new: has(O_CREAT | O_EXCL),
        refuses_links: has(O_NOFOLLOW),
    };
    let slash = if has(O_DIRECTORY) && !path.is_empty() {
        "/"
    } else {
        ""
    };
    let handle = file_system(m).open(&format!("{path}{slash}"), options)?;
    install(m, number, Channel::File(handle), flags);
    Ok(number)
}

pub fn duplicate(m: &mut Machine, from: i32, to: i32) -> Result<i32, Errno> {
    let description = descriptor(m, from)?.description;
    if !(0..MAX_DESCRIPTORS).contains(&to) {
        return Err(EBADF);
    }
    if from != to {
        close(m, to).ok();
        table(m).descriptors.insert(
            to,
            Descriptor {
                description,
                closes_on_exec: false,
            },
        );
    }
    Ok(to)
}

pub fn close(m: &mut Machine, number: i32) -> Result<(), Errno> {
    let channel = description(m, number)?.channel.clone();
    let descriptors = &mut table(m).descriptors;
    let key = descriptors.remove(&number).ok_or(EBADF)?.description;
    let is_last = descriptors.values().all(|other| other.description != key);
    if let Channel::File(handle) = &channel {
        file_locks::release(m, handle, is_last.then_some(key));
    }
    if is_last {
        table(m).descriptions.remove(&key);
        match channel {
            Channel::File(handle) => file_system(m).close(handle),
            Channel::Pipe(id) => pipe::close_end(m, id),
            Channel::Input | Channel::Output(_) => {}
        }
    }
    Ok(())
}

/// The description, unless it was opened only for `wrong_access`.
fn usable(m: &mut Machine, number: i32, wrong_access: i32) -> Result<Description, Errno> {
    let found = description(m, number)?;
    if found.flags & O_ACCMODE == wrong_access {
        Err(EBADF)
    } else {
        Ok(found.clone())
    }
}

/// Up to `len` bytes and at most [`CHUNK_SIZE`]; none at the end.
pub fn read(m: &mut Machine, number: i32, len: u64) -> Fallible<Vec<u8>> {
    let (found, len) = (usable(m, number, O_WRONLY)?, len.min(CHUNK_SIZE));
    match found.channel {
        _ if len == 0 => Ok(Vec::new()),
        Channel::Pipe(id) => pipe::read(m, id, len as usize, found.flags & O_NONBLOCK == 0),
        Channel::File(_) => {
            let bytes = read_at(m, number, len, found.offset)?;
            description(m, number)?.offset = found.offset.saturating_add(bytes.len() as u64);
            Ok(bytes)
        }
        _ => Ok(m.await_input().and_then(|()| m.read_input(len as usize))?),
    }
}

pub fn read_at(m: &mut Machine, number: i32, len: u64, offset: u64) -> Result<Vec<u8>, Errno> {
    usable(m, number, O_WRONLY)?;
    let (handle, len) = (handle(m, number, ESPIPE)?, len.min(CHUNK_SIZE));
    let Some(device @ (Device::Zero | Device::Random)) = handle.device else {
        let bytes = offset..offset.saturating_add(len);
        return shared_mappings::for_reading(m, &handle, bytes)?.read_at(&handle, len, offset);
    };
    let mut bytes = vec![0; len as usize];
    if device == Device::Random {
        super::entropy(m).fill(&mut bytes);
    }
    Ok(bytes)
}

pub fn write(m: &mut Machine, number: i32, bytes: &[u8]) -> Fallible<()> {
    let found = usable(m, number, O_RDONLY)?;
    // One call may write gigabytes, a piece at a time.
    m.deadline().check()?;
    match found.channel {
        Channel::Input => Err(EBADF.into()),
        Channel::Output(stream) => Ok(m.write_output(stream, bytes)?),
        Channel::Pipe(id) => pipe::write(m, id, bytes, found.flags & O_NONBLOCK == 0),
        Channel::File(_) => {
            let offset = seek(
                m,
                number,
                0,
                if found.flags & O_APPEND == 0 {
                    SEEK_CUR
                } else {
                    SEEK_END
                },
            )? as u64;
            write_at(m, number, bytes, offset)?;
            description(m, number)?.offset = offset + bytes.len() as u64;
            Ok(())
        }
    }
}

pub fn write_at(m: &mut Machine, number: i32, bytes: &[u8], offset: u64) -> Result<(), Errno> {
    usable(m, number, O_RDONLY)?;
    let handle = handle(m, number, ESPIPE)?;
    let changed = offset..offset.saturating_add(bytes.len() as u64);
    shared_mappings::change(m, &handle, changed, |files| {
        files.write_at(&handle, bytes, offset)
    })
}

pub fn truncate(m: &mut Machine, number: i32, len: u64) -> Result<(), Errno> {
    let handle = handle(m, number, EINVAL)?;
    usable(m, number, O_RDONLY).map_err(|_| EINVAL)?;
    shared_mappings::change(m, &handle, len..u64::MAX, |files| {
        files.truncate(&handle, len)
    })
}

/// The offset that one of the `SEEK_` constants stands for.
pub fn origin(m: &mut Machine, number: i32, whence: i32) -> Result<u64, Errno> {
    let handle = handle(m, number, ESPIPE)?;
    match whence {
        SEEK_SET => Ok(0),
        SEEK_CUR => Ok(description(m, number)?.offset),
        SEEK_END => Ok(m.state_mut::<FileSystem>().handle_metadata(&handle)?.size),
        _ => Err(EINVAL),
    }
}

pub fn seek(m: &mut Machine, number: i32, distance: i64, whence: i32) -> Result<i64, Errno> {
    let offset = (origin(m, number, whence)? as i64)
        .checked_add(distance)
        .filter(|&offset| offset >= 0)
        .ok_or(EINVAL)?;
    description(m, number)?.offset = offset as u64;
    Ok(offset)
}
