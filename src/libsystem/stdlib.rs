//! `<stdlib.h>`.

use crate::dyld::Exports;
use crate::machine::{Machine, Result, Stop};

pub fn exports(e: &mut Exports) {
    e.function("exit", exit);
}

pub fn exit(_: &mut Machine, status: i32) -> Result<()> {
    Err(Stop::Exit(status))
}
