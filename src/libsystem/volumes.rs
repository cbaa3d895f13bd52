//! `<sys/mount.h>` and `<sys/statvfs.h>`. Every file is on one local APFS volume, and `confstr`
//! tells where its usual folders are.

use bytemuck::{Pod, Zeroable};

use super::descriptors;
use super::errno::{EINVAL, ENOTTY, Fallible, set_errno, system_call};
use super::files::{file_system, path_of};
use super::statics::buffer;
use super::string::{copy_truncated, padded};
use crate::dyld::Exports;
use crate::machine::{CStr, Machine, Ptr, Result, Stop};
use crate::vfs::{Links, PATH_MAX};

const BLOCK_SIZE: u64 = 4096;
const TRANSFER_SIZE: u64 = 1 << 20;
const APFS: u32 = 26;
const MNT_RDONLY: u32 = 1;
const MNT_LOCAL: u32 = 0x1000;
const HOST_UUID: [u8; 16] = 0x6f62_6a65_6d75_5000_8000_0000_0000_0001_u128.to_be_bytes();

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Statfs {
    block_size: u32,
    transfer_size: u32,
    /// In all, free, and free for the user.
    blocks: [u64; 3],
    /// In all, and free.
    nodes: [u64; 2],
    id: [u32; 2],
    owner: u32,
    kind: u32,
    flags: u32,
    subtype: u32,
    kind_name: [u8; 16],
    mounted_on: [u8; PATH_MAX],
    mounted_from: [u8; PATH_MAX],
    unused: [u32; 8],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Statvfs {
    transfer_size: u64,
    block_size: u64,
    blocks: [u32; 3],
    nodes: [u32; 3],
    id: u64,
    flags: u64,
    longest_name: u64,
}

#[derive(Clone, Copy)]
struct Volume {
    blocks: u64,
    free_blocks: u64,
    flags: u32,
}

pub fn exports(e: &mut Exports) {
    export_pair(e, "statfs", Volume::statfs);
    export_pair(e, "statvfs", Volume::statvfs);
    e.function("getmntinfo", |m: &mut Machine, out: Ptr<u64>| {
        let list = buffer(m, "getmntinfo", size_of::<Statfs>() as u64)?;
        let volume = Volume::new(m, false).statfs();
        m.mem.write(list, volume)?;
        out.write(m, list).map(|()| 1)
    });
    e.function("fsctl", |m: &mut Machine, path, request: u64| {
        // The byte-range locks of AFP, which no local volume has.
        const AFP_LOCK: u64 = (b'z' as u64) << 8 | 23;
        system_call::<i32>(m, |m| {
            Volume::at(m, path)?;
            Err(match request & 0xffff {
                AFP_LOCK => ENOTTY.into(),
                _ => Stop::unimplemented(format!("fsctl request {request:#x}")).into(),
            })
        })
    });
    e.function("gethostuuid", |m: &mut Machine, out: Ptr<[u8; 16]>| {
        system_call(m, |m| Ok(out.write(m, HOST_UUID).map(|()| 0i32)?))
    });
    e.function("confstr", confstr);
}

fn export_pair<T: Pod>(e: &mut Exports, name: &'static str, describe: fn(Volume) -> T) {
    let give = move |m: &mut Machine, volume, out: Ptr<T>| {
        Ok(out.write(m, describe(volume)).map(|()| 0i32)?)
    };
    e.function(name, move |m: &mut Machine, path, out| {
        system_call(m, |m| {
            Volume::at(m, path).and_then(|volume| give(m, volume, out))
        })
    });
    e.function(format!("f{name}"), move |m: &mut Machine, number, out| {
        system_call(m, |m| {
            let handle = descriptors::handle(m, number, EINVAL)?;
            let volume = Volume::new(m, handle.is_in_read_only_mount());
            give(m, volume, out)
        })
    });
}

/// The size of the device's disk, and what is free of it.
pub fn disk_space(m: &mut Machine) -> [u64; 2] {
    let used = file_system(m).used_space();
    let size = m.reveal("disk.size", |device| device.disk.size);
    [
        size,
        m.reveal("disk.free", |device| device.disk.free)
            .saturating_sub(used),
    ]
}

impl Volume {
    fn new(m: &mut Machine, is_read_only: bool) -> Self {
        let [blocks, free_blocks] = disk_space(m).map(|bytes| bytes / BLOCK_SIZE);
        Self {
            blocks,
            free_blocks,
            flags: if is_read_only { MNT_RDONLY } else { 0 },
        }
    }

    fn at(m: &mut Machine, path: CStr) -> Fallible<Self> {
        let path = path_of(m, path)?;
        file_system(m).metadata(&path, Links::Follow)?;
        let is_read_only = file_system(m).is_in_read_only_mount(&path);
        Ok(Self::new(m, is_read_only))
    }

    fn statfs(self) -> Statfs {
        Statfs {
            block_size: BLOCK_SIZE as u32,
            transfer_size: TRANSFER_SIZE as u32,
            blocks: [self.blocks, self.free_blocks, self.free_blocks],
            nodes: [self.blocks, self.free_blocks],
            id: [1, APFS],
            kind: APFS,
            flags: self.flags | MNT_LOCAL,
            kind_name: padded(&[b"apfs"]),
            mounted_on: padded(&[b"/"]),
            mounted_from: padded(&[b"/dev/disk1s1"]),
            ..Statfs::zeroed()
        }
    }

    fn statvfs(self) -> Statvfs {
        let counts = [self.blocks, self.free_blocks, self.free_blocks].map(|count| count as u32);
        Statvfs {
            transfer_size: TRANSFER_SIZE,
            block_size: BLOCK_SIZE,
            blocks: counts,
            nodes: counts,
            id: 1,
            flags: self.flags.into(),
            longest_name: 255,
        }
    }
}

fn confstr(m: &mut Machine, name: i32, to: u64, size: u64) -> Result<u64> {
    let device = m.device();
    let text = match name {
        1 => "/usr/bin:/bin:/usr/sbin:/sbin".to_owned(),
        2..=35 => return Err(Stop::unimplemented(format!("confstr name {name}"))),
        0x1_0000 => format!("{}/Library/", device.home),
        0x1_0001 => format!("{}/", device.temporary_folder),
        0x1_0002 => format!("{}/Library/Caches/", device.home),
        _ => return set_errno(m, EINVAL).map(|()| 0),
    };
    if to != 0 && size != 0 {
        copy_truncated(m, to, size, text.as_bytes())?;
    }
    Ok(text.len() as u64 + 1)
}
