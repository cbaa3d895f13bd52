//! The CPU's loads and stores in the checked heap.
//!
//! They arrive in pieces, with no program counter, and through the device an unaligned load comes as
//! pieces that reach beyond it. So a poisoned piece is only a suspicion: the CPU stops on
//! the instruction, which then tells what it really touches.

use crate::machine::layout::untagged;
use crate::machine::operand::Operand;
use crate::machine::pages::{Attempt, offset_of};
use crate::machine::stop::Access;
use crate::machine::{Machine, Result, Stop};

#[inline(always)]
fn word_of(bytes: &[u8]) -> u64 {
    let mut word = [0; 8];
    word[..bytes.len()].copy_from_slice(bytes);
    u64::from_le_bytes(word)
}

#[derive(Clone)]
pub struct Suspicion {
    access: Access,
    /// The first poisoned piece.
    piece: (u64, u64),
    bad: u64,
    poisoned_pieces: u32,
    /// x0 to x30 from before the instruction, since a load ends before the CPU stops.
    registers: [u64; 31],
}

impl Machine {
    /// A whole load, at an address without a tag.
    #[inline(always)]
    pub(in crate::machine) fn attempt_load<const SIZE: usize>(&mut self, address: u64) -> Attempt {
        if address.is_multiple_of(SIZE as u64)
            && let Some(bytes) = self.mem.pages.readable_checked(address, SIZE)
        {
            return Attempt::Done(word_of(bytes));
        }
        self.attempt_unusual_load(address, SIZE as u64)
    }

    /// It suspects what the device would, so that a run counts the same instructions on every host.
    #[inline(never)]
    fn attempt_unusual_load(&mut self, address: u64, len: u64) -> Attempt {
        let pages = &self.mem.pages;
        let range = pages.locate_unchecked(address, len, Access::Read).ok();
        let Some(range) = range.filter(|_| pages.is_checked(address)) else {
            return Attempt::Declined;
        };
        let (value, start) = (word_of(pages.slice(range)), address / len * len);
        match pages.first_poisoned(start, (address + len).next_multiple_of(len) - start) {
            Some(bad) if !self.suspect(Access::Read, (address, len), bad) => Attempt::Suspected,
            _ => Attempt::Done(value),
        }
    }

    /// A whole store, at an address without a tag.
    #[inline(never)]
    pub(in crate::machine) fn attempt_store(
        &mut self,
        address: u64,
        len: u64,
        value: u64,
    ) -> Attempt {
        let pages = &self.mem.pages;
        if !pages.is_checked(address)
            || pages.locate_unchecked(address, len, Access::Write).is_err()
        {
            return Attempt::Declined;
        }
        match self.on_checked_store(address, len, value) {
            true => Attempt::Done(value),
            false => Attempt::Suspected,
        }
    }

    /// Gives the piece, and whether the CPU may carry on.
    #[inline]
    pub(in crate::machine) fn on_checked_load(&mut self, address: u64, len: u64) -> (u64, bool) {
        let start = offset_of(address);
        let word: [u8; 4] = bytemuck::pod_read_unaligned(self.mem.pages.slice(start..start + 4));
        let value = u64::from(u32::from_le_bytes(word)) & ((1 << (8 * len)) - 1);
        (value, self.allows(Access::Read, address, len))
    }

    /// Gives whether the CPU may carry on.
    #[inline]
    pub(in crate::machine) fn on_checked_store(
        &mut self,
        address: u64,
        len: u64,
        value: u64,
    ) -> bool {
        let is_allowed = self.allows(Access::Write, address, len);
        if is_allowed {
            let start = offset_of(address);
            let bytes = self.mem.pages.slice_mut(start..start + len as usize);
            bytes.copy_from_slice(&value.to_le_bytes()[..len as usize]);
        }
        is_allowed
    }

    #[inline]
    fn allows(&mut self, access: Access, address: u64, len: u64) -> bool {
        match self.mem.pages.first_poisoned(address, len) {
            None => true,
            Some(bad) => self.suspect(access, (address, len), bad),
        }
    }

    /// Gives whether the piece has been found harmless already.
    #[cold]
    fn suspect(&mut self, access: Access, piece: (u64, u64), bad: u64) -> bool {
        let Some(sanitizer) = &mut self.heap.sanitizer else {
            return false;
        };
        let is_excused = access == Access::Read && bad / 8 == sanitizer.excused_address / 8;
        if is_excused && sanitizer.excused_pieces > 0 {
            sanitizer.excused_pieces -= 1;
            return true;
        }
        let suspicion = sanitizer.suspicion.get_or_insert_with(|| {
            Box::new(Suspicion {
                access,
                piece,
                bad,
                poisoned_pieces: 0,
                registers: std::array::from_fn(|index| self.cpu.x(index)),
            })
        });
        suspicion.poisoned_pieces += 1;
        false
    }

    /// The CPU has stopped on `instruction`. `Ok` when it should run it again.
    pub(in crate::machine) fn judge_suspicion(&mut self, instruction: u32) -> Result<()> {
        let sanitizer = self.heap.sanitizer.as_mut();
        let Some(suspicion) = sanitizer.and_then(|sanitizer| sanitizer.suspicion.take()) else {
            return Err(Stop::internal("the sanitizer stopped the CPU for nothing"));
        };
        for (index, value) in suspicion.registers.into_iter().enumerate() {
            self.cpu.set_x(index, value);
        }
        let pages = &self.mem.pages;
        let (piece, piece_len) = suspicion.piece;
        let explains_piece = |&(start, len): &(u64, u64)| {
            pages.is_checked(start) && (start & !7..start + len + 8).contains(&piece)
        };
        let operand = Operand::of(instruction, &self.cpu)
            .map(|operand| (untagged(operand.address), operand.len))
            .filter(explains_piece);
        let (start, len) = operand.unwrap_or((piece, piece_len));
        match pages.first_poisoned(start, len) {
            Some(bad) => Err(pages.poisoned_access(suspicion.access, start, len, bad)),
            None if suspicion.access == Access::Write => {
                Err(pages.poisoned_access(Access::Write, piece, piece_len, suspicion.bad))
            }
            None => {
                if let Some(sanitizer) = &mut self.heap.sanitizer {
                    sanitizer.excused_address = suspicion.bad;
                    sanitizer.excused_pieces = suspicion.poisoned_pieces;
                }
                Ok(())
            }
        }
    }
}
