//! The CFURL functions.

use super::parts::Parts;
use super::paths::file_parts;
use super::{absolute_parts, new_url};
use crate::dyld::Exports;
use crate::frameworks::foundation::data::guest_bytes;
use crate::frameworks::foundation::string::{new_string, string_value};
use crate::machine::{Machine, Ptr, Result, Stop};
use crate::objc::{self, Id, send};

type Allocator = Ptr<()>;

fn require_posix(style: i64) -> Result<()> {
    (style == 0)
        .then_some(())
        .ok_or_else(|| Stop::unimplemented("a CFURLPathStyle other than POSIX"))
}

fn create_file(m: &mut Machine, path: &str, is_folder: bool) -> Result<Id> {
    if path.is_empty() {
        return Ok(Id::NIL);
    }
    let (parts, base) = file_parts(m, path, Some(is_folder), Id::NIL)?;
    new_url(m, parts, base).and_then(|url| objc::retain(m, url))
}

fn copy(m: &mut Machine, url: Id, selector: &str) -> Result<Id> {
    send(m, url, selector, ()).and_then(|value| objc::retain(m, value))
}

pub fn exports(e: &mut Exports) {
    e.function(
        "CFURLCreateWithString",
        |m: &mut Machine, _: Allocator, string: Id, base: Id| match Parts::parse(&string_value(
            m, string,
        )?) {
            Some(parts) => new_url(m, parts, base).and_then(|url| objc::retain(m, url)),
            None => Ok(Id::NIL),
        },
    );
    e.function(
        "CFURLCreateWithFileSystemPath",
        |m: &mut Machine, _: Allocator, path: Id, style: i64, is_folder: bool| {
            require_posix(style)?;
            string_value(m, path).and_then(|path| create_file(m, &path, is_folder))
        },
    );
    e.function(
        "CFURLCreateFromFileSystemRepresentation",
        |m: &mut Machine, _: Allocator, bytes: Ptr<u8>, length: u64, is_folder: bool| {
            let bytes = guest_bytes(m, bytes, length)?;
            create_file(m, &String::from_utf8_lossy(&bytes), is_folder)
        },
    );
    e.function(
        "CFURLCreateCopyAppendingPathComponent",
        |m: &mut Machine, _: Allocator, url: Id, name: Id, is_folder: bool| {
            send(
                m,
                url,
                "URLByAppendingPathComponent:isDirectory:",
                (name, is_folder),
            )
            .and_then(|url| objc::retain(m, url))
        },
    );
    for (name, selector) in [
        (
            "CFURLCreateCopyDeletingLastPathComponent",
            "URLByDeletingLastPathComponent",
        ),
        (
            "CFURLCreateCopyDeletingPathExtension",
            "URLByDeletingPathExtension",
        ),
    ] {
        e.function(name, move |m: &mut Machine, _: Allocator, url: Id| {
            copy(m, url, selector)
        });
    }
    for (name, selector) in [
        ("CFURLCopyAbsoluteURL", "absoluteURL"),
        ("CFURLCopyScheme", "scheme"),
        ("CFURLCopyHostName", "host"),
        ("CFURLCopyLastPathComponent", "lastPathComponent"),
    ] {
        e.function(name, move |m: &mut Machine, url: Id| copy(m, url, selector));
    }
    for (name, selector) in [
        ("CFURLGetString", "relativeString"),
        ("CFURLGetBaseURL", "baseURL"),
    ] {
        e.function(name, move |m: &mut Machine, url: Id| {
            send::<Id>(m, url, selector, ())
        });
    }
    e.function(
        "CFURLCopyFileSystemPath",
        |m: &mut Machine, url: Id, style: i64| {
            require_posix(style).and_then(|()| copy(m, url, "relativePath"))
        },
    );
    e.function("CFURLCopyPath", |m: &mut Machine, url: Id| {
        let path = super::relative_parts(m, url)?.path;
        new_string(m, &path).and_then(|path| objc::retain(m, path))
    });
    e.function("CFURLHasDirectoryPath", |m: &mut Machine, url: Id| {
        send::<bool>(m, url, "hasDirectoryPath", ())
    });
    e.function("CFURLGetPortNumber", |m: &mut Machine, url: Id| {
        Ok(absolute_parts(m, url)?
            .port
            .and_then(|port| port.parse().ok())
            .unwrap_or(-1i32))
    });
    e.function(
        "CFURLGetFileSystemRepresentation",
        |m: &mut Machine, url: Id, resolves: bool, buffer: Ptr<u8>, room: u64| {
            let parts = if resolves {
                absolute_parts(m, url)?
            } else {
                super::relative_parts(m, url)?
            };
            super::paths::copy_path(m, &parts, buffer, room)
        },
    );
}
