//! `<dirent.h>`. A `DIR` is a guest block that holds a descriptor and the latest entry.

use std::collections::BTreeMap;
use std::rc::Rc;

use bytemuck::{Pod, Zeroable};

use super::descriptors::{self, O_DIRECTORY};
use super::errno::{EBADF, ENOTDIR, Fallible, system_call, with_errno};
use super::files::{file_system, path_of};
use super::stat::type_bits;
use crate::dyld::Exports;
use crate::machine::{CStr, Machine, Ptr, Result};
use crate::vfs::Links;

const ENTRY_OFFSET: usize = 8;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Entry {
    inode: u64,
    position: u64,
    record_len: u16,
    name_len: u16,
    kind: u8,
    name: [u8; 1027],
}

#[derive(Clone)]
struct Listing {
    names: Rc<[String]>,
    next: usize,
}

/// By descriptor.
#[derive(Clone, Default)]
struct Listings(BTreeMap<i32, Listing>);

pub fn exports(e: &mut Exports) {
    e.function("opendir", opendir);
    e.function("fdopendir", |m: &mut Machine, number| {
        with_errno(m, |m| new_stream(m, number))
    });
    e.function("readdir", readdir);
    e.function("dirfd", |m: &mut Machine, stream: Ptr<i32>| stream.read(m));
    e.function("rewinddir", |m: &mut Machine, stream: Ptr<i32>| {
        with_errno(m, |m| list(m, stream.read(m)?).map(|()| 0i32))
    });
    e.function("closedir", closedir);
}

fn list(m: &mut Machine, number: i32) -> Fallible<()> {
    let path = descriptors::handle(m, number, ENOTDIR)?.path;
    let names = [".", ".."]
        .map(String::from)
        .into_iter()
        .chain(file_system(m).list(&path)?)
        .collect();
    m.state_mut::<Listings>()
        .0
        .insert(number, Listing { names, next: 0 });
    Ok(())
}

fn new_stream(m: &mut Machine, number: i32) -> Fallible<u64> {
    list(m, number)?;
    let stream = m.alloc((ENTRY_OFFSET + size_of::<Entry>()) as u64)?;
    Ok(m.mem.write(stream, number).map(|()| stream)?)
}

fn opendir(m: &mut Machine, path: CStr) -> Result<u64> {
    system_call(m, |m| {
        let number = descriptors::open(m, &path_of(m, path)?, O_DIRECTORY, 0)?;
        new_stream(m, number).or_else(|failure| {
            descriptors::close(m, number)
                .map_err(Into::into)
                .and(Err(failure))
        })
    })
}

fn readdir(m: &mut Machine, stream: Ptr<i32>) -> Result<Ptr<Entry>> {
    with_errno(m, |m| {
        let number = stream.read(m)?;
        let folder = descriptors::handle(m, number, EBADF)?.path;
        loop {
            let listing = m.state_mut::<Listings>().0.get_mut(&number).ok_or(EBADF)?;
            let Some(name) = listing.names.get(listing.next).cloned() else {
                return Ok(Ptr::NULL);
            };
            listing.next += 1;
            // What has been removed since the folder was opened is left out.
            if let Ok(file) = file_system(m).metadata(&format!("{folder}/{name}"), Links::Keep) {
                let mut entry = Entry {
                    inode: file.inode,
                    record_len: size_of::<Entry>() as u16,
                    name_len: name.len() as u16,
                    kind: type_bits(file.kind),
                    ..Entry::zeroed()
                };
                entry.name[..name.len()].copy_from_slice(name.as_bytes());
                let out = stream.field(ENTRY_OFFSET);
                return Ok(out.write(m, entry).map(|()| out)?);
            }
        }
    })
}

fn closedir(m: &mut Machine, stream: Ptr<i32>) -> Result<i32> {
    with_errno(m, |m| {
        let number = stream.read(m)?;
        m.free(stream.0)?;
        m.state_mut::<Listings>().0.remove(&number);
        Ok(descriptors::close(m, number).map(|()| 0)?)
    })
}
