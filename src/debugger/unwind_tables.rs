//! Tells a debugger the way out of host code, in the form of `__eh_frame`.

use std::mem::offset_of;
use std::ops::Range;

use gimli::constants as dwarf;

use crate::machine::layout::BACKED;
use crate::machine::{FP, HostFrame, Machine, RETURN_TO_HOST};

const SP: u8 = 31;
const PC: u8 = 32;

/// Memory that only the debugger sees. For each address that a [`HostFrame`] can have, it holds the
/// frame pointer and program counter of the function that made that call.
const CALLERS: Range<u64> = 1 << 40..(1 << 40) + (BACKED.end << CALLER_SHIFT);
/// Frames are 16 bytes apart, and lldb reads 512 at a time.
const CALLER_SHIFT: u8 = 5;
const CALLER_SIZE: u64 = 16 << CALLER_SHIFT;

pub fn read_caller(m: &Machine, address: u64, len: usize) -> Option<Vec<u8>> {
    let offset = CALLERS
        .contains(&address)
        .then(|| address - CALLERS.start)?;
    let caller = m.caller_at(offset / CALLER_SIZE * 16)?;
    let mut bytes = [caller.frame_pointer, caller.pc]
        .map(u64::to_le_bytes)
        .concat();
    bytes.resize(CALLER_SIZE as usize, 0);
    let rest = bytes.into_iter().skip((offset % CALLER_SIZE) as usize);
    Some(rest.take(len).collect())
}

/// For the frame that every call from the host returns to.
pub fn call_from_host() -> Vec<u8> {
    let of_caller = |offset: u64| {
        let mut rule = vec![dwarf::DW_OP_breg29.0, 0];
        rule.extend([dwarf::DW_OP_lit0.0 + CALLER_SHIFT, dwarf::DW_OP_shl.0]);
        rule.push(dwarf::DW_OP_const8u.0);
        rule.extend((CALLERS.start + offset).to_le_bytes());
        rule.extend([dwarf::DW_OP_plus.0, dwarf::DW_OP_deref.0]);
        rule
    };
    let top = [dwarf::DW_OP_breg29.0, 16];
    let addresses = RETURN_TO_HOST - 4..RETURN_TO_HOST + 4;
    entry(addresses, &top, &of_caller(0), &of_caller(8))
}

/// For named frames and the bodies of host functions.
pub fn made_up_functions(addresses: Range<u64>) -> Vec<u8> {
    let field = |offset: usize| [dwarf::DW_OP_breg29.0, offset as u8, dwarf::DW_OP_deref.0];
    entry(
        addresses,
        &field(offset_of!(HostFrame, stack_pointer)),
        &field(offset_of!(HostFrame, frame_pointer)),
        &field(offset_of!(HostFrame, return_address)),
    )
}

/// Each expression gives a register of the caller's.
fn entry(addresses: Range<u64>, stack_pointer: &[u8], frame_pointer: &[u8], pc: &[u8]) -> Vec<u8> {
    const MINUS_EIGHT: u8 = 0x78;
    // The id, version and augmentation; the two factors and the return address's register.
    let mut common = b"\0\0\0\0\x01zR\0".to_vec();
    common.extend([4, MINUS_EIGHT, PC, 1, dwarf::DW_EH_PE_absptr.0]);
    common.extend([
        dwarf::DW_CFA_def_cfa_expression.0,
        stack_pointer.len() as u8,
    ]);
    common.extend(stack_pointer);
    for (register, rule) in [(SP, stack_pointer), (FP as u8, frame_pointer), (PC, pc)] {
        common.extend([dwarf::DW_CFA_val_expression.0, register, rule.len() as u8]);
        common.extend(rule);
    }
    common.resize(common.len().next_multiple_of(4), dwarf::DW_CFA_nop.0);

    let length = common.len() as u32;
    // One entry, with no rules of its own: its length, and the way back to the common part.
    let head = [24, length + 8].map(u32::to_le_bytes).concat();
    let extent = [addresses.start, addresses.end - addresses.start].map(u64::to_le_bytes);
    [
        &length.to_le_bytes()[..],
        &common,
        &head,
        &extent.concat(),
        &[0; 4],
    ]
    .concat()
}
