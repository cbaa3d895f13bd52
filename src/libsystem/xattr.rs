//! `<sys/xattr.h>`.

use super::descriptors;
use super::errno::{EEXIST, ENOATTR, ENOSPC, EPERM, ERANGE, Fallible, system_call};
use super::files::{file_system, path_of};
use crate::dyld::Exports;
use crate::machine::{CStr, Machine};
use crate::vfs::{CAPACITY, Links};

const NO_FOLLOW: i32 = 1;
const CREATE: i32 = 2;
const REPLACE: i32 = 4;

/// Turns a call's first argument into a path.
type Subject = fn(&mut Machine, u64) -> Fallible<String>;

pub fn exports(e: &mut Exports) {
    let by_path: Subject = |m, path| path_of(m, CStr(path));
    let by_descriptor: Subject = |m, number| {
        Ok(descriptors::handle(m, number as i32, EPERM)?
            .path
            .to_string())
    };
    for (prefix, subject) in [("", by_path), ("f", by_descriptor)] {
        e.function(
            format!("{prefix}getxattr"),
            move |m: &mut Machine, file, name, to, size, _position: u32, options| {
                system_call(m, |m| {
                    let (path, name) = (subject(m, file)?, path_of(m, name)?);
                    let value = file_system(m)
                        .attributes(&path, links(options))?
                        .get(&name)
                        .ok_or(ENOATTR)?
                        .clone();
                    give(m, &value, to, size)
                })
            },
        );
        e.function(
            format!("{prefix}listxattr"),
            move |m: &mut Machine, file, to, size, options| {
                system_call(m, |m| {
                    let path = subject(m, file)?;
                    let names = file_system(m).attributes(&path, links(options))?.keys();
                    let list: Vec<u8> = names.flat_map(|name| name.bytes().chain([0])).collect();
                    give(m, &list, to, size)
                })
            },
        );
        e.function(
            format!("{prefix}setxattr"),
            move |m: &mut Machine, file, name, from, size, _position: u32, options| {
                system_call(m, |m| {
                    let (path, name) = (subject(m, file)?, path_of(m, name)?);
                    set(m, &path, &name, from, size, options)
                })
            },
        );
        e.function(
            format!("{prefix}removexattr"),
            move |m: &mut Machine, file, name, options| {
                system_call(m, |m| {
                    let (path, name) = (subject(m, file)?, path_of(m, name)?);
                    Ok(file_system(m)
                        .set_attribute(&path, links(options), &name, None)
                        .map(|()| 0i32)?)
                })
            },
        );
    }
}

fn links(options: i32) -> Links {
    if options & NO_FOLLOW == 0 {
        Links::Follow
    } else {
        Links::Keep
    }
}

/// With no buffer, only the length is wanted.
fn give(m: &mut Machine, bytes: &[u8], to: u64, size: u64) -> Fallible<i64> {
    if to != 0 && size != 0 {
        if size < bytes.len() as u64 {
            return Err(ERANGE.into());
        }
        m.mem.write_bytes(to, bytes)?;
    }
    Ok(bytes.len() as i64)
}

fn set(
    m: &mut Machine,
    path: &str,
    name: &str,
    from: u64,
    size: u64,
    options: i32,
) -> Fallible<i32> {
    match file_system(m)
        .attributes(path, links(options))?
        .contains_key(name)
    {
        true if options & CREATE != 0 => Err(EEXIST.into()),
        false if options & REPLACE != 0 => Err(ENOATTR.into()),
        _ if size > CAPACITY => Err(ENOSPC.into()),
        _ => {
            let value = m.mem.bytes(from, size)?.to_vec();
            Ok(file_system(m)
                .set_attribute(path, links(options), name, Some(&value))
                .map(|()| 0)?)
        }
    }
}
