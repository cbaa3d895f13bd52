//! What a trace can show beyond the names of sends, and how those are written quickly.

pub mod calls;
pub mod coverage;
mod operands;
pub mod repeats;
pub mod steps;
pub mod values;

use std::ops::Range;

use crate::machine::{Machine, Result};

/// `probes` are the stubs for a hit and for a send to nil.
pub fn install_hooks(m: &mut Machine, messenger: Range<u64>, probes: (u64, u64)) -> Result<()> {
    if let Some(detail) = (m.tracer.as_ref()).and_then(|it| it.filter().function_detail()) {
        calls::install(m, detail)?;
    } else if m.shows_values() {
        m.cpu.hook_returns()?;
    }
    if m.shows_instructions() {
        steps::install(m, messenger, probes)?;
    }
    Ok(())
}
