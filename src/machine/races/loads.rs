//! Sees a getter's load, which is a plain instruction, with no memory hook.
//!
//! It works out the addresses that the first instructions of a block will load from, and gives up
//! at any instruction that a getter would not begin with, as every atomic and barrier is.

use std::ops::Range;

use crate::machine::Machine;

const MAX_INSTRUCTIONS: usize = 24;
/// The stack pointer in an address or a sum with a constant, and otherwise zero.
const SP: usize = 31;

/// Whether the block that is about to run surely loads the word at `place`.
pub(super) fn is_loaded(m: &Machine, block: Range<u64>, place: u64) -> bool {
    let mut preview = Preview {
        m,
        x: std::array::from_fn(|index| match index {
            SP => m.cpu.sp(),
            _ => m.cpu.x(index),
        }),
        stored: Vec::new(),
    };
    let instructions = block.step_by(4).take(MAX_INSTRUCTIONS);
    instructions
        .map_while(|pc| preview.step(pc))
        .any(|loaded| loaded == Some(place))
}

struct Preview<'a> {
    m: &'a Machine,
    x: [u64; 32],
    /// Addresses and words, as unoptimized code passes `self` through the stack.
    stored: Vec<(u64, u64)>,
}

/// The signed field of `width` bits that starts at bit `low`.
fn signed(instruction: u32, low: u32, width: u32) -> u64 {
    i64::from((instruction << (32 - low - width)) as i32 >> (32 - width)) as u64
}

impl Preview<'_> {
    fn value(&self, register: usize) -> u64 {
        if register == SP { 0 } else { self.x[register] }
    }

    fn set(&mut self, register: usize, value: u64) {
        if register != SP {
            self.x[register] = value;
        }
    }

    /// Gives the address from which it loads a word, if any; `None` for an unknown instruction.
    fn step(&mut self, pc: u64) -> Option<Option<u64>> {
        let code: u32 = self.m.mem.read(pc).ok()?;
        let is = |mask: u32, pattern: u32| code & mask == pattern;
        let register = |low: u32| (code >> low & 31) as usize;
        let (target, base, other) = (register(0), self.x[register(5)], self.value(register(16)));
        let constant = u64::from(code >> 10 & 0xfff);
        let literal = pc.wrapping_add(signed(code, 5, 19) << 2);
        let is_load = code >> 22 & 1 == 1;
        // ldr and str with a scaled offset, an unscaled one or a register; ldr of a literal
        let (address, is_load) = match code {
            _ if is(0xff80_0000, 0xf900_0000) => (base.wrapping_add(8 * constant), is_load),
            _ if is(0xffa0_0c00, 0xf800_0000) => (base.wrapping_add(signed(code, 12, 9)), is_load),
            _ if is(0xffa0_fc00, 0xf820_6800) => (base.wrapping_add(other), is_load),
            _ if is(0xff00_0000, 0x5800_0000) => (literal, true),
            _ => return self.step_without_loading(code, pc).map(|()| None),
        };
        if !is_load {
            self.stored.push((address, self.value(target)));
            return Some(None);
        }
        let word = match self.stored.iter().rfind(|(at, _)| *at == address) {
            Some(&(_, word)) => word,
            None => self.m.mem.read(address).ok()?,
        };
        self.set(target, word);
        Some(Some(address))
    }

    fn step_without_loading(&mut self, code: u32, pc: u64) -> Option<()> {
        let is = |mask: u32, pattern: u32| code & mask == pattern;
        let register = |low: u32| (code >> low & 31) as usize;
        let (target, base, other) = (register(0), self.x[register(5)], self.value(register(16)));
        let constant = u64::from(code >> 10 & 0xfff);
        let shifted = constant << (12 * (code >> 22 & 1));
        let distance = signed(code, 5, 19) << 2 | u64::from(code >> 29 & 3);
        let m = self.m;
        let ivar_offset = |address| m.mem.read::<i32>(address).ok().map(|offset| offset as u64);
        match code {
            // nop, and the hints that sign a return address
            _ if is(0xffff_f01f, 0xd503_201f) => {}
            // add and sub of a constant
            _ if is(0xff80_0000, 0x9100_0000) => self.x[target] = base.wrapping_add(shifted),
            _ if is(0xff80_0000, 0xd100_0000) => self.x[target] = base.wrapping_sub(shifted),
            // add and mov of a register
            _ if is(0xffe0_fc00, 0x8b00_0000) => {
                self.set(target, self.value(register(5)).wrapping_add(other));
            }
            _ if is(0xffe0_ffe0, 0xaa00_03e0) => self.set(target, other),
            // adr and adrp
            _ if is(0x9f00_0000, 0x1000_0000) => self.set(target, pc.wrapping_add(distance)),
            _ if is(0x9f00_0000, 0x9000_0000) => {
                self.set(target, (pc & !0xfff).wrapping_add(distance << 12));
            }
            // ldrsw
            _ if is(0xffc0_0000, 0xb980_0000) => {
                self.set(target, ivar_offset(base.wrapping_add(4 * constant))?);
            }
            _ if is(0xff00_0000, 0x9800_0000) => {
                self.set(target, ivar_offset(pc.wrapping_add(distance & !3))?);
            }
            // stp, which may move its base first
            _ if is(0xff40_0000, 0xa900_0000) => {
                let address = base.wrapping_add(signed(code, 15, 7) << 3);
                self.stored.extend([
                    (address, self.value(target)),
                    (address.wrapping_add(8), self.value(register(10))),
                ]);
                if code >> 23 & 1 == 1 {
                    self.x[register(5)] = address;
                }
            }
            _ => return None,
        }
        Some(())
    }
}
