//! `<libgen.h>`. As on Darwin, the argument is never changed.

use super::errno::{ENAMETOOLONG, with_errno};
use super::statics::buffer;
use crate::dyld::Exports;
use crate::machine::{CStr, Machine, Result};
use crate::vfs::PATH_MAX;

type Part = fn(&[u8]) -> &[u8];

pub fn exports(e: &mut Exports) {
    for (name, part) in [("basename", basename as Part), ("dirname", dirname)] {
        e.function(name, move |m: &mut Machine, path| {
            let to = buffer(m, name, PATH_MAX as u64)?;
            copy_part(m, path, to, part)
        });
        e.function(format!("{name}_r"), move |m: &mut Machine, path, to| {
            copy_part(m, path, to, part)
        });
    }
}

fn copy_part(m: &mut Machine, path: CStr, to: u64, part: Part) -> Result<u64> {
    with_errno(m, |m| {
        let text = match if path.is_null() { &[] } else { path.bytes(m)? } {
            [] => b".".to_vec(),
            path => part(path).to_vec(),
        };
        if text.len() >= PATH_MAX {
            return Err(ENAMETOOLONG.into());
        }
        Ok(m.mem.write_c_str(to, &text).map(|()| to)?)
    })
}

/// Keeps one slash of a path that has nothing else.
fn without_trailing_slashes(path: &[u8]) -> &[u8] {
    &path[..=path.iter().rposition(|&byte| byte != b'/').unwrap_or(0)]
}

fn basename(path: &[u8]) -> &[u8] {
    match without_trailing_slashes(path) {
        b"/" => b"/",
        path => &path[memchr::memrchr(b'/', path).map_or(0, |slash| slash + 1)..],
    }
}

fn dirname(path: &[u8]) -> &[u8] {
    match memchr::memrchr(b'/', without_trailing_slashes(path)) {
        Some(slash) => without_trailing_slashes(&path[..=slash]),
        None => b".",
    }
}
