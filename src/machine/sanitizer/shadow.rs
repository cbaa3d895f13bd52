//! One shadow byte for each 16 bytes of the checked heap, which says how many of them may be touched.

use std::ops::Range;

use crate::machine::heap::GRANULE;
use crate::machine::layout::{CHECKED_HEAP, SHADOW};
use crate::machine::pages::{Pages, offset_of};

/// So memory that was never allocated needs no marking.
const POISONED: u8 = 0;
const WHOLE: u8 = GRANULE as u8;

/// What the shadow of the granule just before a block holds. No guest can forge it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub enum Mark {
    Live = 0x80,
    Freed = 0x81,
}

#[inline]
fn index_of(address: u64) -> usize {
    offset_of(SHADOW.start) + ((address - CHECKED_HEAP.start) / GRANULE) as usize
}

/// The shadow of every granule that `range` touches.
#[inline]
fn indices_of(range: &Range<u64>) -> Range<usize> {
    index_of(range.start)..index_of(range.end + GRANULE - 1)
}

fn block_after(index: usize) -> u64 {
    CHECKED_HEAP.start + (index + 1 - offset_of(SHADOW.start)) as u64 * GRANULE
}

impl Pages {
    /// Whether [`Self::first_poisoned`] would find nothing, in a few bytes that lie in one page.
    #[inline(always)]
    pub(in crate::machine) fn is_unpoisoned(&self, address: u64, len: usize) -> bool {
        let (mut index, mut needed) = (index_of(address), address % GRANULE + len as u64);
        loop {
            let usable = self.slice(index..index + 1)[0];
            if needed <= GRANULE || usable != WHOLE {
                return usable <= WHOLE && needed <= u64::from(usable);
            }
            (index, needed) = (index + 1, needed - GRANULE);
        }
    }

    /// The first byte that may not be touched, of `len` from an address in the checked heap.
    #[inline]
    pub(in crate::machine) fn first_poisoned(&self, address: u64, len: u64) -> Option<u64> {
        let index = index_of(address);
        let usable = self.slice(index..index + 1)[0];
        if usable <= WHOLE && (address % GRANULE).saturating_add(len) <= u64::from(usable) {
            return None;
        }
        self.scan_for_poison(address, len)
    }

    fn scan_for_poison(&self, address: u64, len: u64) -> Option<u64> {
        let end = address.saturating_add(len).min(CHECKED_HEAP.end);
        let shadow = self.slice(indices_of(&(address..end)));
        let whole = shadow.iter().position(|&byte| byte != WHOLE)?;
        let usable = match shadow[whole] {
            part @ ..WHOLE => u64::from(part),
            _ => 0,
        };
        let first = (address / GRANULE + whole as u64) * GRANULE + usable;
        Some(first.max(address)).filter(|&first| first < end)
    }

    /// Gets host memory for a part of the checked heap, and for its shadow.
    pub(super) fn commit_checked(&mut self, range: Range<u64>) -> bool {
        self.commit(offset_of(range.start)..offset_of(range.end)) && self.commit(indices_of(&range))
    }

    /// Changes how many bytes from `block` may be touched.
    pub(super) fn resize_usable(&mut self, block: u64, old: u64, new: u64) {
        let start = block + old.min(new) / GRANULE * GRANULE;
        let shadow = self.slice_mut(indices_of(&(start..block + old.max(new))));
        let (whole, rest) = shadow.split_at_mut(((block + new - start) / GRANULE) as usize);
        whole.fill(WHOLE);
        rest.fill(POISONED);
        if let Some(partial) = rest.first_mut() {
            *partial = (new % GRANULE) as u8;
        }
    }

    pub(super) fn set_mark(&mut self, block: u64, mark: Mark) {
        let index = index_of(block) - 1;
        self.slice_mut(index..index + 1)[0] = mark as u8;
    }

    /// `None` unless a block starts at `address`.
    pub(super) fn mark(&self, address: u64) -> Option<Mark> {
        if !CHECKED_HEAP.contains(&address) || !address.is_multiple_of(GRANULE) {
            return None;
        }
        let index = index_of(address) - 1;
        let byte = self.slice(index..index + 1)[0];
        [Mark::Live, Mark::Freed]
            .into_iter()
            .find(|&mark| mark as u8 == byte)
    }

    /// The last block that starts at or before `address`, and the first within `reach` after it.
    pub(super) fn blocks_around(&self, address: u64, reach: u64) -> [Option<u64>; 2] {
        let (live, freed) = (Mark::Live as u8, Mark::Freed as u8);
        let (first, middle) = (index_of(CHECKED_HEAP.start), index_of(address));
        let last = index_of((address + reach).min(CHECKED_HEAP.end));
        [
            memchr::memrchr2(live, freed, self.slice(first..middle)).map(|found| first + found),
            memchr::memchr2(live, freed, self.slice(middle..last)).map(|found| middle + found),
        ]
        .map(|index| index.map(block_after))
    }

    pub(super) fn live_blocks_below(&self, top: u64) -> impl Iterator<Item = u64> {
        let indices = indices_of(&(CHECKED_HEAP.start..top));
        memchr::memchr_iter(Mark::Live as u8, self.slice(indices.clone()))
            .map(move |found| block_after(indices.start + found))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exactly_the_usable_bytes_pass_after_any_resize() {
        let mut pages = Pages::new().unwrap();
        let block = CHECKED_HEAP.start + 64;
        assert!(pages.commit_checked(CHECKED_HEAP.start..block + 64));
        pages.set_mark(block, Mark::Live);
        let mut old = 0;
        for size in [0, 1, 15, 16, 17, 48, 33, 32, 5, 0, 40] {
            pages.resize_usable(block, old, size);
            old = size;
            for (start, len) in
                (block - 20..block + 60).flat_map(|at| (1..20).map(move |n| (at, n)))
            {
                let expected = (start..start + len).find(|at| !(block..block + size).contains(at));
                assert_eq!(pages.first_poisoned(start, len), expected);
                assert_eq!(pages.is_unpoisoned(start, len as usize), expected.is_none());
            }
        }
    }
}
