//! What a guest test cannot see: registers, the fields of a fault, and resets.

use dynasmrt::dynasm;

use crate::machine::tests::{fault, machine, user_code};
use crate::machine::{Defect, Machine};

fn sanitizing() -> Box<Machine> {
    let mut m = machine();
    m.sanitize().unwrap();
    m
}

#[test]
fn a_fault_leaves_the_registers_as_they_were_before_its_instruction() {
    let mut m = sanitizing();
    let code = user_code(&mut m, |code| {
        dynasm!(code
            ; .arch aarch64
            ; movz x2, 7
            ; movz x3, 8
            ; ldp x2, x3, [x0], 16
            ; movz x2, 9
            ; ret
        );
    });
    let block = m.alloc(15).unwrap();
    // The host's own frame is gone afterwards, but these registers stay.
    let found = fault(m.enter(move |m| m.call::<()>(code, (block,))));
    assert_eq!(found.backtraces[0].pc, code + 8);
    assert_eq!([0, 2, 3].map(|index| m.cpu.x(index)), [block, 7, 8]);
    assert_eq!(found.defect, Some(Defect::HeapOverflow));
    assert_eq!(found.block, Some(block..block + 15));
    assert_eq!(found.address, Some(block + 15));
}

#[test]
fn each_defect_names_its_block() {
    let mut m = sanitizing();
    let block = m.alloc(40).unwrap();
    let mut faults = vec![
        fault(m.mem.read::<u8>(block - 1)),
        fault(m.free(block + 16)),
    ];
    m.free(block).unwrap();
    faults.extend([fault(m.mem.patch(block + 39, 0u8)), fault(m.free(block))]);
    let expected = [
        Defect::HeapOverflow,
        Defect::InvalidFree,
        Defect::UseAfterFree,
        Defect::DoubleFree,
    ];
    for (found, defect) in faults.into_iter().zip(expected) {
        assert_eq!(found.defect, Some(defect));
        assert_eq!(found.block, Some(block..block + 40));
    }
}

#[test]
fn a_block_is_reused_only_after_its_quarantine() {
    let mut m = sanitizing();
    let first = m.alloc(24).unwrap();
    m.free(first).unwrap();
    let second = m.alloc(24).unwrap();
    assert_ne!(second, first);
    let large = m.try_alloc(65 << 20, 16).unwrap();
    m.free(large).unwrap();
    m.free(second).unwrap();
    assert_eq!(m.alloc(17).unwrap(), first);
    assert_eq!(fault(m.mem.bytes(first, 18)).address, Some(first + 17));
    assert_eq!(m.live_blocks().collect::<Vec<_>>(), [(first, 17)]);
    assert_eq!(m.heap_in_use(), 17);
}

#[test]
fn every_reset_brings_back_blocks_shadow_and_quarantine() {
    let mut m = sanitizing();
    let store = user_code(
        &mut m,
        |code| dynasm!(code; .arch aarch64; str x1, [x0]; ret),
    );
    let [kept, freed] = [40_000, 8].map(|size| m.alloc(size).unwrap());
    let global = m.static_value(0u64).unwrap();
    m.free(freed).unwrap();
    m.checkpoint().unwrap();
    let before = m.mem.pages.digest();
    let next = m.alloc(1).unwrap();
    m.reset().unwrap();
    // Enough resets to pass one that keeps no page.
    for round in 0..300 {
        assert_eq!(m.alloc(round + 1).unwrap(), next);
        assert_eq!(m.mem.read::<u64>(global).unwrap(), 0);
        assert_eq!(m.mem.c_str(kept + (round.max(1) - 1) * 131).unwrap(), b"");
        for address in [kept + round * 131, global] {
            m.enter(move |m| m.call::<()>(store, (address, u64::MAX)))
                .unwrap();
        }
        m.free(kept).unwrap();
        m.reset().unwrap();
        assert_eq!(fault(m.free(freed)).defect, Some(Defect::DoubleFree));
    }
    assert_eq!(m.mem.pages.digest(), before);
}
