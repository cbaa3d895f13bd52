//! Takes pages back to a checkpoint.
//!
//! The host's writes are noted by the line, so most pages cost a reset a few hundred bytes. So are
//! the CPU's first few to each page, where it offers them. After that it writes to the page unseen.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{ALL_DIRTY, MAPPED, PAGE, PROTECTION, Pages, Protection, SAVED, WRITTEN, bytes_of};
use crate::machine::host::watch::{Shield, uncharged};

const LINE: usize = PAGE / u64::BITS as usize;

/// A reset leaves this many pages writable, so that the next run takes no fault to dirty them.
const KEPT_WRITABLE_PAGES: usize = 32;
/// And it keeps this many copies of pages that the latest run left alone.
const SPARE_COPIES: usize = 512;
/// Noting this many of the CPU's stores costs about as much as restoring their whole page.
const NOTED_STORES: u8 = 64;
/// One reset in this many leaves none writable, or every run would pay for the pages of a rare long one.
const SWEEP_INTERVAL: u32 = 256;

struct SavedPage {
    index: usize,
    flags: u8,
    /// `None` when the page was all zeros.
    contents: Option<Box<[u8]>>,
}

pub(super) struct Journal {
    saved: Vec<SavedPage>,
    /// For each page, a bit for each line that the host has written since the checkpoint or reset.
    dirty_lines: Vec<u64>,
    /// For each page, how many of the CPU's stores have been noted since then.
    stores: Vec<u8>,
    spare_copies: FxHashMap<usize, Box<[u8]>>,
    resets: u32,
}

impl Journal {
    pub fn new(pages: usize) -> Self {
        Self {
            saved: Vec::new(),
            dirty_lines: vec![0; pages],
            stores: vec![0; pages],
            spare_copies: FxHashMap::default(),
            resets: 0,
        }
    }
}

impl Pages {
    /// `bytes` lie within `page`, and are not empty.
    #[inline]
    pub(super) fn note_write(&mut self, page: usize, bytes: &Range<usize>) {
        self.save(page);
        self.note_lines(page, bytes);
    }

    /// [`Self::note_write`] for a page that has been saved.
    #[inline(always)]
    pub(super) fn note_lines(&mut self, page: usize, bytes: &Range<usize>) {
        if self.ready & SAVED != 0 {
            let (first, last) = (bytes.start % PAGE / LINE, (bytes.end - 1) % PAGE / LINE);
            self.journal.dirty_lines[page] |= u64::MAX << first & u64::MAX >> (63 - last);
        }
    }

    /// Gives whether a store of the CPU's should be noted like the host's, and readies its page.
    #[inline(always)]
    pub(super) fn count_store(&mut self, page: usize) -> bool {
        let writable = Protection::WRITE.bits();
        let is_noted = self.ready & SAVED != 0
            && self.flags[page] & (ALL_DIRTY | writable) == writable
            && self.journal.stores[page] < NOTED_STORES;
        if is_noted {
            self.save(page);
            self.flags[page] |= WRITTEN;
            self.journal.stores[page] += 1;
        }
        is_noted
    }

    #[inline]
    pub(super) fn save(&mut self, index: usize) {
        if self.ready & !self.flags[index] & SAVED != 0 {
            self.copy_to_journal(index);
        }
    }

    #[cold]
    fn copy_to_journal(&mut self, index: usize) {
        let (_shield, flags) = (Shield::raise(), self.flags[index]);
        uncharged(|| {
            let contents = (flags & WRITTEN != 0).then(|| {
                let spare = self.journal.spare_copies.remove(&index);
                spare.unwrap_or_else(|| self.backing[bytes_of(index)].into())
            });
            self.journal.saved.push(SavedPage {
                index,
                flags,
                contents,
            });
        });
        self.flags[index] |= SAVED;
    }

    pub(in crate::machine) fn checkpoint(&mut self) {
        for saved in self.journal.saved.drain(..) {
            self.flags[saved.index] &= !(SAVED | ALL_DIRTY);
            self.journal.dirty_lines[saved.index] = 0;
            self.journal.stores[saved.index] = 0;
        }
        self.journal.spare_copies.clear();
        self.ready = WRITTEN | SAVED | ALL_DIRTY;
        self.tlb_is_stale = true;
    }

    pub(in crate::machine) fn reset(&mut self) {
        self.backing.was_refused = false;
        let mut pages = std::mem::take(&mut self.journal.saved);
        let mut writable = 0;
        // A page that this run has written to is likely to be written to by the next.
        pages.retain_mut(|saved| {
            let is_writable = self.flags[saved.index] & ALL_DIRTY != 0;
            let is_in_use = match is_writable {
                true => saved.flags & Protection::WRITE.bits() != 0,
                false => self.journal.dirty_lines[saved.index] != 0,
            };
            self.restore(saved);
            let keeps = is_in_use && saved.flags & Protection::EXECUTE.bits() == 0;
            writable += usize::from(keeps && is_writable);
            if !keeps {
                self.let_go(saved);
            }
            keeps
        });
        self.journal.resets = (self.journal.resets + 1) % SWEEP_INTERVAL;
        // Once the TLB is to be flushed, a writable page saves nothing.
        if writable > KEPT_WRITABLE_PAGES || self.journal.resets == 0 || self.tlb_is_stale {
            pages.retain_mut(|saved| {
                let is_writable = self.flags[saved.index] & ALL_DIRTY != 0;
                if is_writable {
                    self.let_go(saved);
                }
                !is_writable
            });
        }
        self.journal.saved = pages;
    }

    /// Makes a restored page be saved again before its next write.
    fn let_go(&mut self, saved: &mut SavedPage) {
        let flags = std::mem::replace(&mut self.flags[saved.index], saved.flags);
        self.tlb_is_stale |= flags & ALL_DIRTY != 0;
        let spares = &mut self.journal.spare_copies;
        if let Some(contents) = saved.contents.take()
            && spares.len() < SPARE_COPIES
        {
            spares.insert(saved.index, contents);
        }
    }

    fn restore(&mut self, saved: &SavedPage) {
        let page = bytes_of(saved.index);
        self.forget_code(saved.index, page.clone());
        self.journal.stores[saved.index] = 0;
        let mut lines = std::mem::take(&mut self.journal.dirty_lines[saved.index]);
        if self.flags[saved.index] & ALL_DIRTY != 0 {
            lines = u64::MAX;
        }
        while lines != 0 {
            let first = lines.trailing_zeros();
            let end = first + (lines >> first).trailing_ones();
            lines &= u64::MAX.checked_shl(end).unwrap_or(0);
            let run = first as usize * LINE..end as usize * LINE;
            let target = &mut self.backing[page.start + run.start..page.start + run.end];
            match &saved.contents {
                Some(contents) => target.copy_from_slice(&contents[run]),
                None => target.fill(0),
            }
        }
        self.set_mapping(saved.index, saved.flags & (MAPPED | PROTECTION));
    }
}
