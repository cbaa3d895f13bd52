//! What lldb needs in order to run an expression in the guest: memory, and every system function.
//!
//! Making a stub for each function would move the stubs that the guest makes later. So those that
//! have none get a gate: an address at which the stub is made and jumped to.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::description;
use super::symbol_file::Code;
use crate::dyld;
use crate::machine::layout::MAPPINGS;
use crate::machine::{Machine, Protection, Result};

/// The guest's own mappings fill this region from its other end.
const SCRATCH: Range<u64> = MAPPINGS.end - (64 << 20)..GATES.start;
const GATES: Range<u64> = MAPPINGS.end - (256 << 10)..MAPPINGS.end;

/// The first gates are for lldb itself. An expression returns to the program's entry point, or to
/// dyld's where a test bundle stands in for the program.
const OWN_GATES: [&str; 2] = ["_NSPrintForDebugger", "_dyld_start"];

/// lldb asks for memory before it calls anything, so the gates are mapped only then.
pub fn allocate(m: &mut Machine, size: u64, protection: Protection) -> Option<u64> {
    let pages = &mut m.mem.pages;
    pages.map_within(GATES, GATES.end - GATES.start, Protection::READ_EXECUTE);
    pages.map_within(SCRATCH, size, protection)
}

pub fn gates(m: &Machine) -> Code {
    let [stubs, _] = m.system_code();
    let made: FxHashSet<_> = stubs.step_by(4).flat_map(|at| m.stub_name(at)).collect();
    let exports = dyld::system_exports(m);
    let all = GATES
        .step_by(4)
        .zip(OWN_GATES.into_iter().chain(exports.function_names()));
    let symbols: Vec<_> = all
        .filter(|(_, name)| !made.contains(name))
        .map(|(gate, name)| (gate, name.to_owned()))
        .collect();
    let size = symbols.last().map_or(0, |last| last.0 + 4 - GATES.start);
    Code {
        segment: "__GATES",
        start: GATES.start,
        bytes: vec![0; size as usize],
        symbols,
        is_private: false,
    }
}

/// The stub to go on at, if `pc` is a gate.
#[inline]
pub fn pass_gate(m: &mut Machine, pc: u64) -> Result<Option<u64>> {
    if !GATES.contains(&pc) {
        return Ok(None);
    }
    if pc == GATES.start {
        return description::printer(m).map(Some);
    }
    let exports = dyld::system_exports(m);
    let index = ((pc - GATES.start) as usize / 4).checked_sub(OWN_GATES.len());
    let name = index.and_then(|index| exports.function_names().nth(index));
    name.map(|name| dyld::system_symbol(m, name)).transpose()
}
