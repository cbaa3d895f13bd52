//! `imp_implementationWithBlock`: trampolines that call a block as a method.

use dynasmrt::dynasm;

use super::types::{Id, Imp};
use crate::dyld::Exports;
use crate::libsystem::block;
use crate::machine::{Machine, Ptr, Result};

const TRAMPOLINES_AT_ONCE: u64 = 64;

#[derive(Clone, Default)]
struct Trampolines {
    /// Where each keeps its block, which is nil while it is unused.
    slots: imbl::HashMap<Imp, Ptr<Id>>,
    /// The last is used next.
    unused: imbl::Vector<Imp>,
}

pub fn exports(e: &mut Exports) {
    e.function("imp_implementationWithBlock", implementation_with_block);
    e.function("imp_getBlock", block_of);
    e.function("imp_removeBlock", remove_block);
}

fn add_trampolines(m: &mut Machine) -> Result<()> {
    let slots = Ptr::<Id>::new(m.alloc_static(TRAMPOLINES_AT_ONCE * 8, 8)?);
    let made = m.assemble(|code| {
        let call_block = code.function("<block trampoline>");
        // The receiver takes the selector's place, and the block the receiver's.
        dynasm!(code.ops
            ; .arch aarch64
            ; mov x1, x0
            ; ldr x0, [x17]
            ; ldr x16, [x0, 16]
            ; and x16, x16, 0x7fff_ffff_ffff
            ; br x16
        );
        let entry = |index| {
            let (imp, slot) = (Imp(code.here()), slots.at(index));
            code.load(17, slot.0);
            code.branch(call_block);
            (imp, slot)
        };
        (0..TRAMPOLINES_AT_ONCE).map(entry).collect::<Vec<_>>()
    })?;
    let trampolines = m.state_mut::<Trampolines>();
    trampolines
        .unused
        .extend(made.iter().rev().map(|&(imp, _)| imp));
    trampolines.slots.extend(made);
    Ok(())
}

fn slot_of(m: &Machine, imp: Imp) -> Option<Ptr<Id>> {
    m.state::<Trampolines>()?
        .slots
        .get(&imp.unsigned())
        .copied()
}

fn implementation_with_block(m: &mut Machine, block: Id) -> Result<Imp> {
    let block = Id(block::copy(m, block.0)?);
    loop {
        let trampolines = m.state_mut::<Trampolines>();
        if let Some(imp) = trampolines.unused.pop_back() {
            let slot = trampolines.slots[&imp];
            slot.write(m, block)?;
            return imp.for_guest(m);
        }
        add_trampolines(m)?;
    }
}

/// Nil for any other kind of implementation.
fn block_of(m: &mut Machine, imp: Imp) -> Result<Id> {
    slot_of(m, imp).map_or(Ok(Id::NIL), |slot| slot.read(m))
}

fn remove_block(m: &mut Machine, imp: Imp) -> Result<bool> {
    let (block, Some(slot)) = (block_of(m, imp)?, slot_of(m, imp)) else {
        return Ok(false);
    };
    if block.is_nil() {
        return Ok(false);
    }
    slot.write(m, Id::NIL)?;
    m.state_mut::<Trampolines>()
        .unused
        .push_back(imp.unsigned());
    block::release(m, block.0).map(|()| true)
}
