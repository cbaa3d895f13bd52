//! `<stdio.h>`.

use crate::dyld::Exports;
use crate::machine::{CStr, Machine, Result};
use crate::trace::Stream;

pub fn exports(e: &mut Exports) {
    e.function("puts", puts);
}

fn puts(m: &mut Machine, text: CStr) -> Result<i32> {
    let line = [text.bytes(m)?, b"\n"].concat();
    m.write_output(Stream::Stdout, &line)?;
    Ok(b'\n'.into())
}
