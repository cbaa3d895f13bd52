//! Work that can end in an `NSError`, and Cocoa's errors for files.

use crate::frameworks::foundation::error::new_error;
use crate::frameworks::foundation::string::new_string;
use crate::frameworks::foundation::url::last_name;
use crate::libsystem::{errno, file_system};
use crate::machine::{Machine, Ptr, Result, Stop};
use crate::objc::Id;
use crate::vfs::errno::{EACCES, EEXIST, EFBIG, ENAMETOOLONG, ENOENT, ENOSPC, EPERM, EROFS, Errno};
use crate::vfs::{self, FileSystem};

pub enum Failure {
    Error(Id),
    Stop(Stop),
}

pub type Attempt<T> = std::result::Result<T, Failure>;

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Self::Stop(stop)
    }
}

impl From<Result<Id>> for Failure {
    fn from(error: Result<Id>) -> Self {
        error.map_or_else(Self::Stop, Self::Error)
    }
}

/// On an error, stores it in `out` unless that is null, and gives nil, `NO` or zero.
pub fn reporting<T: Default>(
    m: &mut Machine,
    out: Ptr<Id>,
    body: impl FnOnce(&mut Machine) -> Attempt<T>,
) -> Result<T> {
    match body(m) {
        Ok(value) => Ok(value),
        Err(Failure::Error(error)) => out.write_unless_null(m, error).map(|()| T::default()),
        Err(Failure::Stop(stop)) => Err(stop),
    }
}

pub fn cocoa_error(
    m: &mut Machine,
    code: i64,
    texts: &[(&str, &str)],
    objects: &[(&str, Id)],
) -> Result<Id> {
    let mut user_info = objects.to_vec();
    for &(key, text) in texts {
        user_info.push((key, new_string(m, text)?));
    }
    new_error(m, "NSCocoaErrorDomain", code, &user_info)
}

/// Data that cannot be read or written in some format; `detail` says why.
pub fn format_error(m: &mut Machine, code: i64, detail: &str) -> Result<Id> {
    cocoa_error(m, code, &[("NSDebugDescription", detail)], &[])
}

pub fn posix_error(m: &mut Machine, number: Errno) -> Result<Id> {
    new_error(m, "NSPOSIXErrorDomain", number.into(), &[])
}

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Read,
    Write,
    Remove,
}

pub fn file_error(m: &mut Machine, action: Action, path: &str, number: Errno) -> Result<Id> {
    let (read_code, write_code, cause) = match number {
        ENOENT => (260, 4, " because there is no such file"),
        EPERM | EACCES => (
            257,
            513,
            " because you don\u{2019}t have permission to access it",
        ),
        ENAMETOOLONG => (258, 514, " because the file name is invalid"),
        EFBIG => (263, 512, " because it is too large"),
        EEXIST => (
            256,
            516,
            " because a file with the same name already exists",
        ),
        ENOSPC => (256, 640, " because there isn\u{2019}t enough space"),
        EROFS => (256, 642, " because the volume is read only"),
        _ => (256, 512, ""),
    };
    let (code, verb) = match action {
        Action::Read => (read_code, "opened"),
        Action::Write => (write_code, "saved"),
        Action::Remove => (write_code, "removed"),
    };
    let name = last_name(path);
    let description = format!("The file \u{201c}{name}\u{201d} couldn\u{2019}t be {verb}{cause}.");
    let texts = [
        ("NSLocalizedDescription", &*description),
        ("NSFilePath", path),
    ];
    let underlying = posix_error(m, number)?;
    cocoa_error(m, code, &texts, &[("NSUnderlyingError", underlying)])
}

/// Runs `body` on the guest's file system; an error is about `path`.
pub fn on_file<T>(
    m: &mut Machine,
    action: Action,
    path: &str,
    body: impl FnOnce(&mut FileSystem) -> vfs::Result<T>,
) -> Attempt<T> {
    body(file_system(m)).map_err(|number| from_errno(m, action, path, number.into()))
}

pub fn from_errno(m: &mut Machine, action: Action, path: &str, failure: errno::Failure) -> Failure {
    match failure {
        errno::Failure::Errno(number) => file_error(m, action, path, number).into(),
        errno::Failure::Stop(stop) => stop.into(),
    }
}
