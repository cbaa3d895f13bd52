//! Replaces an instruction with a branch to a nearby page, which also holds the displaced one.

use crate::machine::layout::{IMAGES, PAGE_SIZE};
use crate::machine::{LR, Machine, Protection, Result, Stop};

/// How far `b` reaches.
const BRANCH_RANGE: u64 = 128 << 20;
/// The page must also reach what a displaced conditional branch does.
const MARGIN: u64 = 2 << 20;
const B: u32 = 0x1400_0000;
const BL: u32 = 0x9400_0000;
const BR_X16: u32 = 0xd61f_0200;
const X16: u32 = 16;
/// Turns `br` and its authenticating forms into `blr`.
const LINKS: u32 = 1 << 21;

/// How far a diverted instruction lowers the stack pointer, past the red zone, to keep x16 there.
pub const SPILL_SIZE: u64 = 144;
/// `str x16, [sp, #-144]!` and `ldr x16, [sp], #144`.
const SPILL: u32 = 0xf800_0ff0 | (512 - SPILL_SIZE as u32) << 12;
const UNSPILL: u32 = 0xf840_07f0 | (SPILL_SIZE as u32) << 12;

/// Sends the calls of a function to `target`. Gives an address at which it still does what it did.
pub(super) fn detour(m: &mut Machine, name: &str, function: u64, target: u64) -> Result<u64> {
    divert(m, name, function, jump(target), Vec::new())
}

/// Jumps to `target` before an instruction runs, with every register intact but that x16 is spilled.
/// Gives the address at which to carry on, with x16 spilled again.
pub fn divert_instruction(m: &mut Machine, name: &str, address: u64, target: u64) -> Result<u64> {
    let entry = [vec![SPILL], jump(target)].concat();
    divert(m, name, address, entry, vec![UNSPILL])
}

fn divert(m: &mut Machine, name: &str, pc: u64, entry: Vec<u32>, exit: Vec<u32>) -> Result<u64> {
    let refused = |why: &str| Stop::unimplemented(format!("hooking {name}, {why}"));
    let (near, reach) = (pc & !(PAGE_SIZE - 1), BRANCH_RANGE - MARGIN);
    let within = near.saturating_sub(reach).max(IMAGES.start)..(near + reach).min(IMAGES.end);
    let page = (m.mem.pages).map_within(within, PAGE_SIZE, Protection::READ_EXECUTE);
    let page = page.ok_or_else(|| refused("near which no page is free"))?;
    let mut code = Code { page, words: entry };
    let resume = code.next();
    code.words.extend(exit);
    (code.relocate(m, m.mem.read(pc)?, pc))
        .ok_or_else(|| refused("whose instruction cannot be moved"))?;
    code.go_to(pc + 4);
    m.mem.patch_bytes(page, bytemuck::cast_slice(&code.words))?;
    m.mem.patch(pc, branch(pc, page)).map(|()| resume)
}

fn branch(from: u64, to: u64) -> u32 {
    B | (to.wrapping_sub(from) >> 2) as u32 & 0x03ff_ffff
}

/// `ldr register, value`, with the value in line.
fn load(register: u32, value: u64) -> Vec<u32> {
    vec![
        0x5800_0040 | register,
        B | 3,
        value as u32,
        (value >> 32) as u32,
    ]
}

fn jump(target: u64) -> Vec<u32> {
    [load(X16, target), vec![BR_X16]].concat()
}

struct Code {
    page: u64,
    words: Vec<u32>,
}

impl Code {
    fn next(&self) -> u64 {
        self.page + 4 * self.words.len() as u64
    }

    /// Only a call goes out of reach, and a call may lose x16.
    fn go_to(&mut self, target: u64) {
        match self.next().abs_diff(target) < BRANCH_RANGE {
            true => self.words.push(branch(self.next(), target)),
            false => self.words.extend(jump(target)),
        }
    }

    /// Adds what does here what `word` does at `pc`. A call returns to the image, so that
    /// backtraces and exceptions pass through it.
    fn relocate(&mut self, m: &Machine, word: u32, pc: u64) -> Option<()> {
        let field =
            |shift: u32, bits: u32| i64::from((word << (32 - shift - bits)) as i32 >> (32 - bits));
        let target = |shift, bits| pc.wrapping_add_signed(field(shift, bits) << 2);
        let two_words_on = |bits: u32| word & !(((1 << bits) - 1) << 5) | 2 << 5;
        let offset = field(5, 19) << 2 | i64::from(word >> 29 & 3);
        let is_bit_test = word & 0x7e00_0000 == 0x3600_0000;
        if word & 0x9f00_0000 == 0x1000_0000 {
            self.words
                .extend(load(word & 31, pc.wrapping_add_signed(offset)));
        } else if word & 0x9f00_0000 == 0x9000_0000 {
            let page = (pc & !0xfff).wrapping_add_signed(offset << 12);
            self.words.extend(load(word & 31, page));
        } else if word & 0x7c00_0000 == B {
            if word & BL == BL {
                self.words.extend(load(LR as u32, pc + 4));
            }
            self.go_to(target(0, 26));
        } else if is_bit_test || word & 0x7e00_0000 == 0x3400_0000 || word >> 24 == 0x54 {
            let bits = if is_bit_test { 14 } else { 19 };
            self.words.push(two_words_on(bits));
            self.go_to(pc + 4);
            self.go_to(target(5, bits));
        } else if word & 0xfeff_0000 == 0xd63f_0000 {
            (word >> 5 & 31 != LR as u32).then_some(())?;
            self.words.extend(load(LR as u32, pc + 4));
            self.words.push(word & !LINKS);
        } else if word & 0x3b00_0000 == 0x1800_0000 {
            // A literal, of at most 16 bytes.
            self.words.extend([two_words_on(19), B | 5]);
            self.words
                .extend(m.mem.read::<[u32; 4]>(target(5, 19)).ok()?);
        } else {
            self.words.push(word);
        }
        Some(())
    }
}
