//! Reads the first arm64e encoding, which `object` does not: bind opcodes that list the imports
//! and then start chains of pointer format 1.

use object::macho::{self, BindDylib, BindOpcode, DyldChainedPtrArm64e, PtrauthKey};
use object::read::Bytes;
use object::read::macho::{Fixup, FixupAuth, FixupBind, FixupRebase};

use super::chained::{self, BindTarget};
use super::fixups::{FixupList, POINTER_SIZE, Problem, Slot};

const SET_TABLE_SIZE: u8 = 0xd0;
const APPLY: u8 = 0xd1;
/// A bind has 16 bits for its number.
const MAX_TARGETS: usize = 1 << 16;

pub fn is_threaded(opcodes: &[u8]) -> bool {
    opcodes.first() == Some(&SET_TABLE_SIZE)
}

pub fn read(opcodes: &[u8], list: &mut FixupList) -> Result<(), Problem> {
    let cut_short = |()| "an opcode is cut short";
    let mut opcodes = Bytes(opcodes);
    let mut targets = Vec::new();
    let (mut name, mut ordinal, mut weak_import, mut addend) = (&[][..], 0, false, 0);
    let mut start = None;
    while let Ok(&byte) = opcodes.read::<u8>() {
        let immediate = byte & macho::BIND_IMMEDIATE_MASK;
        match BindOpcode(byte & macho::BIND_OPCODE_MASK) {
            macho::BIND_OPCODE_DONE => break,
            macho::BIND_OPCODE_SET_DYLIB_ORDINAL_IMM => ordinal = immediate.into(),
            macho::BIND_OPCODE_SET_DYLIB_ORDINAL_ULEB => {
                ordinal = opcodes
                    .read_uleb128()
                    .map_err(cut_short)?
                    .try_into()
                    .unwrap_or(i32::MAX);
            }
            macho::BIND_OPCODE_SET_DYLIB_SPECIAL_IMM => {
                ordinal = ((immediate << 4) as i8 >> 4).into()
            }
            macho::BIND_OPCODE_SET_SYMBOL_TRAILING_FLAGS_IMM => {
                name = opcodes.read_string().map_err(cut_short)?;
                weak_import = immediate & macho::BIND_SYMBOL_FLAGS_WEAK_IMPORT.0 != 0;
            }
            macho::BIND_OPCODE_SET_TYPE_IMM if immediate == macho::BIND_TYPE_POINTER.0 => {}
            macho::BIND_OPCODE_SET_ADDEND_SLEB => {
                addend = opcodes.read_sleb128().map_err(cut_short)?
            }
            macho::BIND_OPCODE_SET_SEGMENT_AND_OFFSET_ULEB => {
                let offset = opcodes.read_uleb128().map_err(cut_short)?;
                start = Some(Slot {
                    segment: immediate.into(),
                    offset,
                });
            }
            macho::BIND_OPCODE_DO_BIND => {
                if targets.len() == MAX_TARGETS {
                    return Err("there are more imports than a chain can name");
                }
                let import = list.import(name, BindDylib(ordinal), weak_import)?;
                targets.push(BindTarget { import, addend });
            }
            _ if byte == SET_TABLE_SIZE => _ = opcodes.read_uleb128().map_err(cut_short)?,
            _ if byte == APPLY => walk(start.ok_or("a chain has no start")?, &targets, list)?,
            _ => return Err("an opcode does not belong with threaded binds"),
        }
    }
    Ok(())
}

fn walk(mut slot: Slot, targets: &[BindTarget], list: &mut FixupList) -> Result<(), Problem> {
    loop {
        let pointer = DyldChainedPtrArm64e(list.stored(slot)?);
        chained::add(
            list,
            slot,
            decode(pointer, list.preferred_address()),
            targets,
        )?;
        if pointer.next() == 0 {
            return Ok(());
        }
        slot.offset += pointer.next() * u64::from(POINTER_SIZE);
    }
}

fn decode(pointer: DyldChainedPtrArm64e, preferred_address: u64) -> Fixup {
    use PtrauthKey::*;
    // Signed binds and signed rebases keep these fields in the same bits.
    let signed = pointer.auth_rebase();
    let auth = pointer.is_auth().then(|| FixupAuth {
        key: [IA, IB, DA, DB][usize::from(signed.key())],
        diversity: signed.diversity(),
        addr_div: signed.addr_div(),
    });
    if pointer.is_bind() {
        let bind = pointer.bind();
        let addend = if pointer.is_auth() { 0 } else { bind.addend() };
        return Fixup::Bind(FixupBind {
            ordinal: bind.ordinal(),
            addend,
            auth,
        });
    }
    let target_offset = if pointer.is_auth() {
        signed.runtime_offset()
    } else {
        let plain = pointer.rebase();
        plain.target().wrapping_sub(preferred_address) | plain.high8() << 56
    };
    Fixup::Rebase(FixupRebase {
        target_offset,
        auth,
    })
}
