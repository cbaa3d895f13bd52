//! File descriptors.

use super::errno::{EBADF, Fallible};
use crate::machine::Machine;
use crate::trace::Stream;

pub fn write(m: &mut Machine, descriptor: i32, bytes: &[u8]) -> Fallible<()> {
    match descriptor {
        1 => Ok(m.write_output(Stream::Stdout, bytes)?),
        2 => Ok(m.write_output(Stream::Stderr, bytes)?),
        _ => Err(EBADF.into()),
    }
}
