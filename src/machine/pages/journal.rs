//! Takes pages back to a checkpoint.
//!
//! The host's writes are noted by the line, so most pages cost a reset a few hundred bytes. The CPU
//! only says which pages it is about to write to.

use std::ops::Range;

use super::{ALL_DIRTY, MAPPED, PAGE, PROTECTION, Pages, Protection, SAVED, WRITTEN, bytes_of};
use crate::machine::host::watch::{Shield, uncharged};

const LINE: usize = PAGE / u64::BITS as usize;

/// A reset leaves this many pages writable, so that the next run takes no fault to dirty them.
const KEPT_WRITABLE_PAGES: usize = 32;
/// And it keeps this many saved copies.
const KEPT_PAGES: usize = 256;
/// One reset in this many keeps nothing, or every run would pay for the pages of a rare long one.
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
    resets: u32,
}

impl Journal {
    pub fn new(pages: usize) -> Self {
        Self {
            saved: Vec::new(),
            dirty_lines: vec![0; pages],
            resets: 0,
        }
    }
}

impl Pages {
    /// `bytes` lie within `page`, and are not empty.
    #[inline]
    pub(super) fn note_write(&mut self, page: usize, bytes: &Range<usize>) {
        if self.ready & SAVED != 0 {
            self.save(page);
            let (first, last) = (bytes.start % PAGE / LINE, (bytes.end - 1) % PAGE / LINE);
            self.journal.dirty_lines[page] |= u64::MAX << first & u64::MAX >> (63 - last);
        }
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
            let contents = (flags & WRITTEN != 0).then(|| self.backing[bytes_of(index)].into());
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
        }
        self.ready = WRITTEN | SAVED | ALL_DIRTY;
        self.tlb_is_stale = true;
    }

    pub(in crate::machine) fn reset(&mut self) {
        self.backing.was_refused = false;
        let mut pages = std::mem::take(&mut self.journal.saved);
        let mut writable = 0;
        for saved in &pages {
            writable += usize::from(self.flags[saved.index] & ALL_DIRTY != 0);
            self.restore(saved);
        }
        self.journal.resets = (self.journal.resets + 1) % SWEEP_INTERVAL;
        let keeps = writable <= KEPT_WRITABLE_PAGES
            && pages.len() <= KEPT_PAGES
            && self.journal.resets != 0;
        pages.retain(|saved| {
            let flags = &mut self.flags[saved.index];
            let keep = keeps && *flags & Protection::EXECUTE.bits() == 0;
            if !keep {
                *flags = saved.flags;
                self.tlb_is_stale = true;
            }
            keep
        });
        self.journal.saved = pages;
    }

    fn restore(&mut self, saved: &SavedPage) {
        let page = bytes_of(saved.index);
        self.forget_code(saved.index, page.clone());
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
