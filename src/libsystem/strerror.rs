//! The texts of error numbers.

use super::errno::{EINVAL, ERANGE, Errno};
use super::statics::interned;
use super::string::copy_truncated;
use crate::dyld::Exports;
use crate::machine::{CStr, Machine, Result};

const TEXTS: [&str; 107] = [
    "Undefined error: 0",
    "Operation not permitted",
    "No such file or directory",
    "No such process",
    "Interrupted system call",
    "Input/output error",
    "Device not configured",
    "Argument list too long",
    "Exec format error",
    "Bad file descriptor",
    "No child processes",
    "Resource deadlock avoided",
    "Cannot allocate memory",
    "Permission denied",
    "Bad address",
    "Block device required",
    "Resource busy",
    "File exists",
    "Cross-device link",
    "Operation not supported by device",
    "Not a directory",
    "Is a directory",
    "Invalid argument",
    "Too many open files in system",
    "Too many open files",
    "Inappropriate ioctl for device",
    "Text file busy",
    "File too large",
    "No space left on device",
    "Illegal seek",
    "Read-only file system",
    "Too many links",
    "Broken pipe",
    "Numerical argument out of domain",
    "Result too large",
    "Resource temporarily unavailable",
    "Operation now in progress",
    "Operation already in progress",
    "Socket operation on non-socket",
    "Destination address required",
    "Message too long",
    "Protocol wrong type for socket",
    "Protocol not available",
    "Protocol not supported",
    "Socket type not supported",
    "Operation not supported",
    "Protocol family not supported",
    "Address family not supported by protocol family",
    "Address already in use",
    "Can't assign requested address",
    "Network is down",
    "Network is unreachable",
    "Network dropped connection on reset",
    "Software caused connection abort",
    "Connection reset by peer",
    "No buffer space available",
    "Socket is already connected",
    "Socket is not connected",
    "Can't send after socket shutdown",
    "Too many references: can't splice",
    "Operation timed out",
    "Connection refused",
    "Too many levels of symbolic links",
    "File name too long",
    "Host is down",
    "No route to host",
    "Directory not empty",
    "Too many processes",
    "Too many users",
    "Disc quota exceeded",
    "Stale NFS file handle",
    "Too many levels of remote in path",
    "RPC struct is bad",
    "RPC version wrong",
    "RPC prog. not avail",
    "Program version wrong",
    "Bad procedure for program",
    "No locks available",
    "Function not implemented",
    "Inappropriate file type or format",
    "Authentication error",
    "Need authenticator",
    "Device power is off",
    "Device error",
    "Value too large to be stored in data type",
    "Bad executable (or shared library)",
    "Bad CPU type in executable",
    "Shared library version mismatch",
    "Malformed Mach-o file",
    "Operation canceled",
    "Identifier removed",
    "No message of desired type",
    "Illegal byte sequence",
    "Attribute not found",
    "Bad message",
    "EMULTIHOP (Reserved)",
    "No message available on STREAM",
    "ENOLINK (Reserved)",
    "No STREAM resources",
    "Not a STREAM",
    "Protocol error",
    "STREAM ioctl timeout",
    "Operation not supported on socket",
    "Policy not found",
    "State not recoverable",
    "Previous owner died",
    "Interface output queue is full",
];

pub fn exports(e: &mut Exports) {
    e.function("strerror", strerror);
    e.function("strerror_r", strerror_r);
}

pub fn error_text(number: Errno) -> String {
    match TEXTS.get(number as usize) {
        Some(text) => (*text).to_owned(),
        None => format!("Unknown error: {number}"),
    }
}

fn strerror(m: &mut Machine, number: Errno) -> Result<CStr> {
    match TEXTS.get(number as usize) {
        Some(text) => interned(m, text),
        None => {
            super::set_errno(m, EINVAL)?;
            super::statics::reused_text(m, "strerror", error_text(number).as_bytes())
        }
    }
}

fn strerror_r(m: &mut Machine, number: Errno, buffer: u64, size: u64) -> Result<Errno> {
    let text = error_text(number);
    copy_truncated(m, buffer, size, text.as_bytes())?;
    Ok(match TEXTS.get(number as usize) {
        None => EINVAL,
        Some(_) if text.len() as u64 >= size => ERANGE,
        Some(_) => 0,
    })
}
