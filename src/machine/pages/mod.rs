//! The page table.

use std::ops::Range;

use bitflags::bitflags;

use super::layout::{BACKED, PAGE_SIZE, untagged};
use super::stop::{Access, Result, Stop};

mod backing;
mod journal;

const PAGE: usize = PAGE_SIZE as usize;
const PAGES: usize = (BACKED.end - BACKED.start) as usize / PAGE;

bitflags! {
    /// What the guest may do with a page. The values are those of `PROT_*`.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub struct Protection: u8 {
        const READ = 1;
        const WRITE = 2;
        const EXECUTE = 4;
        const READ_WRITE = 3;
        const READ_EXECUTE = 5;
    }
}

const PROTECTION: u8 = Protection::all().bits();
const MAPPED: u8 = 8;
/// The page may hold something other than zeros.
const WRITTEN: u8 = 16;
/// The journal has the page as it was at the checkpoint.
const SAVED: u8 = 32;
/// The CPU may write to the page unseen, so a reset restores all of it.
const ALL_DIRTY: u8 = 64;
/// The sanitizer decides on each access to the page.
const CHECKED: u8 = 128;

/// What has become of a load or store that was offered to the host.
pub(super) enum Attempt {
    Done(u64),
    /// The sanitizer wants the CPU stopped on it.
    Suspected,
    /// The CPU must do it, or fault.
    Declined,
}

pub struct Pages {
    backing: backing::Backing,
    flags: Box<[u8; PAGES]>,
    /// The flags with which a page can be written to and nothing need be noted.
    ready: u8,
    journal: journal::Journal,
    /// The pages that have been unmapped. A reset does not forget them.
    retired: rustc_hash::FxHashSet<usize>,
    /// The CPU may hold permissions that no longer apply.
    pub(super) tlb_is_stale: bool,
    /// The CPU may hold translations of code that has changed.
    pub(super) stale_code: Vec<Range<u64>>,
}

impl Pages {
    pub fn new() -> Result<Self> {
        Ok(Self {
            backing: backing::Backing::new(PAGES * PAGE)?,
            flags: vec![0; PAGES].try_into().expect("the length is `PAGES`"),
            ready: WRITTEN,
            journal: journal::Journal::new(PAGES),
            retired: Default::default(),
            tlb_is_stale: false,
            stale_code: Vec::new(),
        })
    }

    pub(super) fn host_address(&mut self) -> *mut u8 {
        self.backing.as_mut_ptr()
    }

    /// Gets host memory for these offsets into the backing, which must precede any write there.
    /// [`Self::protect`] does so for the pages that it maps.
    #[inline]
    pub(super) fn commit(&mut self, range: Range<usize>) -> bool {
        self.backing.commit(range)
    }

    #[inline]
    pub(super) fn was_refused(&self) -> bool {
        self.backing.was_refused
    }

    pub(super) fn note_refusal(&mut self) {
        self.backing.was_refused = true;
    }

    /// The offsets into the backing of a range whose pages all allow `access`.
    #[inline]
    pub(super) fn locate(&self, address: u64, len: u64, access: Access) -> Result<Range<usize>> {
        self.locate_checked(address, len, needed_for(access), access)
    }

    /// Like [`Self::locate`], but the sanitizer has no say.
    #[inline]
    pub(super) fn locate_unchecked(
        &self,
        address: u64,
        len: u64,
        access: Access,
    ) -> Result<Range<usize>> {
        self.locate_with(address, len, needed_for(access), 0)
            .map_err(|bad| Stop::bad_access(access, bad))
    }

    /// Checked pages fail the usual test, so that other pages pay nothing for the sanitizer.
    #[inline]
    fn locate_checked(
        &self,
        address: u64,
        len: u64,
        needed: u8,
        access: Access,
    ) -> Result<Range<usize>> {
        self.locate_with(address, len, needed, CHECKED)
            .or_else(|_| self.ask_sanitizer(address, len, needed, access))
    }

    #[inline(never)]
    fn ask_sanitizer(
        &self,
        address: u64,
        len: u64,
        needed: u8,
        access: Access,
    ) -> Result<Range<usize>> {
        if let Some(bad) = self.poison_within(address, len) {
            return Err(self.poisoned_access(access, untagged(address), len, bad));
        }
        self.locate_with(address, len, needed, 0)
            .map_err(|bad| Stop::bad_access(access, bad))
    }

    /// The first poisoned byte of a range that starts in a checked page.
    #[inline]
    pub(super) fn poison_within(&self, address: u64, len: u64) -> Option<u64> {
        self.is_checked(address)
            .then(|| self.first_poisoned(untagged(address), len))?
    }

    #[inline]
    pub(super) fn is_checked(&self, address: u64) -> bool {
        let flags = self.flags.get(offset_of(address) / PAGE);
        flags.is_some_and(|flags| flags & CHECKED != 0)
    }

    /// Maps an unused region, all at once so that no reset has to unmap a part and flush the TLB.
    /// The sanitizer commits each part before it allows a write there.
    pub(super) fn map_checked(&mut self, region: Range<u64>) {
        let pages = self.pages_within(region.start, region.end - region.start);
        self.flags[pages].fill(CHECKED | MAPPED | Protection::READ_WRITE.bits());
    }

    /// The common case of [`Self::locate`] for a read, small enough to inline everywhere.
    #[inline(always)]
    pub(super) fn readable_in_one_page(&self, address: u64, len: usize) -> Option<&[u8]> {
        let start = offset_of(address);
        let read = Protection::READ.bits();
        let is_readable = self.flags.get(start / PAGE)? & (read | CHECKED) == read;
        // SAFETY: the bytes lie in one page that has flags, and the backing holds every such page.
        (is_readable && start % PAGE + len <= PAGE)
            .then(|| unsafe { self.backing.get_unchecked(start..start + len) })
    }

    /// [`Self::readable_in_one_page`] for a checked page.
    #[inline(always)]
    pub(super) fn readable_checked(&self, address: u64, len: usize) -> Option<&[u8]> {
        let start = offset_of(address);
        let needed = Protection::READ.bits() | CHECKED;
        let is_readable = self.flags.get(start / PAGE)? & needed == needed
            && start % PAGE + len <= PAGE
            && self.is_unpoisoned(untagged(address), len);
        is_readable.then(|| &self.backing[start..start + len])
    }

    /// Checks and notes a write of a few bytes to a page that has been written to before. When it
    /// gives false, it has done nothing.
    #[inline(always)]
    fn admit_small_write(&mut self, address: u64, len: usize) -> bool {
        let start = offset_of(address);
        let needed = self.ready & !ALL_DIRTY | Protection::WRITE.bits();
        let flags = self.flags.get(start / PAGE).copied().unwrap_or(0);
        let is_admitted = flags & (needed | Protection::EXECUTE.bits()) == needed
            && start % PAGE + len <= PAGE
            && (flags & CHECKED == 0 || self.is_unpoisoned(untagged(address), len));
        if is_admitted {
            self.note_lines(start / PAGE, &(start..start + len));
        }
        is_admitted
    }

    /// The bytes for a store of the CPU's that has missed the TLB, if it is best kept out of that.
    #[inline(always)]
    pub(super) fn noted_store(&mut self, address: u64, len: usize) -> Option<&mut [u8]> {
        let start = offset_of(address);
        let flags = *self.flags.get(start / PAGE)?;
        if flags & CHECKED == 0 && !self.count_store(start / PAGE) {
            return None;
        }
        (self.admit_small_write(address, len)).then(|| &mut self.backing[start..start + len])
    }

    /// Whether a write needs neither a check nor a note, as most do.
    #[inline(always)]
    fn is_plain_write(&self, start: usize, len: usize) -> bool {
        let needed = self.ready | Protection::WRITE.bits();
        let tested = needed | Protection::EXECUTE.bits() | CHECKED;
        let flags = self.flags.get(start / PAGE);
        flags.is_some_and(|flags| flags & tested == needed) && start % PAGE + len <= PAGE
    }

    /// The bytes that a small write goes to.
    #[inline(always)]
    pub(super) fn writable(&mut self, address: u64, len: usize) -> Result<&mut [u8]> {
        if len == 0 {
            return Ok(&mut []);
        }
        let start = offset_of(address);
        if !self.is_plain_write(start, len) {
            self.prepare_small_write(address, len)?;
        }
        // SAFETY: either way, the bytes have been found to lie in pages of the backing.
        Ok(unsafe { self.backing.get_unchecked_mut(start..start + len) })
    }

    #[inline(never)]
    fn prepare_small_write(&mut self, address: u64, len: usize) -> Result<()> {
        if self.admit_small_write(address, len) {
            return Ok(());
        }
        self.prepare_any_write(address, len)
    }

    #[cold]
    fn prepare_any_write(&mut self, address: u64, len: usize) -> Result<()> {
        let range = self.locate(address, len as u64, Access::Write)?;
        self.slice_mut(range);
        Ok(())
    }

    /// Like [`Self::locate`], but any mapped page will do.
    pub(super) fn locate_mapped(&self, address: u64, len: u64) -> Result<Range<usize>> {
        self.locate_checked(address, len, MAPPED, Access::Write)
    }

    #[inline]
    fn locate_with(
        &self,
        address: u64,
        len: u64,
        needed: u8,
        refused: u8,
    ) -> std::result::Result<Range<usize>, u64> {
        if len == 0 {
            return Ok(0..0);
        }
        let start = offset_of(address);
        let end = start.saturating_add(len as usize);
        let mut page = start / PAGE;
        loop {
            if self
                .flags
                .get(page)
                .is_none_or(|flags| flags & (needed | refused) != needed)
            {
                return Err(address.wrapping_add((page * PAGE).saturating_sub(start) as u64));
            }
            page += 1;
            if page * PAGE >= end {
                return Ok(start..end);
            }
        }
    }

    #[inline]
    pub(super) fn slice(&self, range: Range<usize>) -> &[u8] {
        &self.backing[range]
    }

    /// Every host write passes through here, so that the journal and the CPU learn of it.
    #[inline]
    pub(super) fn slice_mut(&mut self, range: Range<usize>) -> &mut [u8] {
        for page in pages_of(&range) {
            if self.flags[page] & (self.ready | Protection::EXECUTE.bits()) != self.ready {
                self.prepare_host_write(page, &range);
            }
        }
        &mut self.backing[range]
    }

    pub(super) fn copy_within(&mut self, from: Range<usize>, to: Range<usize>) {
        self.slice_mut(to.clone());
        self.backing.copy_within(from, to.start);
    }

    /// Zeroes a range without touching the pages that are still blank.
    pub(super) fn zero(&mut self, range: Range<usize>) {
        for page in pages_of(&range) {
            if self.flags[page] & WRITTEN != 0 {
                self.slice_mut(overlap(page, &range)).fill(0);
            }
        }
    }

    #[inline(never)]
    fn prepare_host_write(&mut self, page: usize, range: &Range<usize>) {
        let written = overlap(page, range);
        self.note_write(page, &written);
        self.flags[page] |= WRITTEN;
        self.forget_code(page, written);
    }

    fn forget_code(&mut self, page: usize, range: Range<usize>) {
        if self.flags[page] & Protection::EXECUTE.bits() != 0 {
            self.stale_code
                .push(BACKED.start + range.start as u64..BACKED.start + range.end as u64);
        }
    }

    /// What the CPU may do with a page from now on. Writing is granted only once it is recorded.
    pub(super) fn grant(&mut self, address: u64, access: Access) -> Option<Protection> {
        let page = self.locate_unchecked(address, 1, access).ok()?.start / PAGE;
        let mut granted = Protection::from_bits_truncate(self.flags[page]);
        // The host does the CPU's stores to a checked page, and records them like its own.
        if self.flags[page] & CHECKED != 0 {
            return Some(granted - Protection::EXECUTE);
        }
        if access == Access::Write {
            self.save(page);
            self.flags[page] |= self.ready;
        }
        if self.flags[page] & self.ready != self.ready {
            granted -= Protection::WRITE;
        }
        Some(granted)
    }

    /// Maps the pages that a range touches, or changes their protection. If the host refuses the
    /// memory, nothing changes and the run is about to end.
    pub fn protect(&mut self, address: u64, len: u64, protection: Protection) {
        let pages = self.pages_within(address, len);
        if !self.commit(pages.start * PAGE..pages.end * PAGE) {
            return;
        }
        for page in pages {
            self.set_mapping(page, MAPPED | protection.bits());
        }
    }

    pub fn unmap(&mut self, address: u64, len: u64) {
        for page in self.pages_within(address, len) {
            self.zero(bytes_of(page));
            self.retired
                .extend((self.flags[page] & MAPPED != 0).then_some(page));
            self.set_mapping(page, 0);
        }
    }

    fn pages_within(&self, address: u64, len: u64) -> Range<usize> {
        let start = offset_of(address);
        let pages = pages_of(&(start..start.saturating_add(len as usize)));
        pages.start..pages.end.min(self.flags.len())
    }

    fn set_mapping(&mut self, page: usize, mapping: u8) {
        let old = self.flags[page];
        if old & (MAPPED | PROTECTION) == mapping {
            return;
        }
        self.save(page);
        self.forget_code(page, bytes_of(page));
        self.tlb_is_stale |= old & PROTECTION & !mapping != 0;
        self.flags[page] = self.flags[page] & !(MAPPED | PROTECTION) | mapping;
    }

    /// `None` where nothing is mapped.
    pub fn protection(&self, address: u64) -> Option<Protection> {
        let flags = *self.flags.get(offset_of(address) / PAGE)?;
        (flags & MAPPED != 0).then(|| Protection::from_bits_truncate(flags))
    }

    pub fn was_ever_mapped(&self, address: u64) -> bool {
        self.protection(address).is_some() || self.retired.contains(&(offset_of(address) / PAGE))
    }

    /// Maps the lowest free run of pages in `region` that holds `len` bytes.
    pub fn map_within(
        &mut self,
        region: Range<u64>,
        len: u64,
        protection: Protection,
    ) -> Option<u64> {
        let needed = len.div_ceil(PAGE_SIZE).max(1);
        let mut run = 0;
        let last = self
            .pages_within(region.start, region.end - region.start)
            .find(|&page| {
                run = if self.flags[page] & MAPPED == 0 {
                    run + 1
                } else {
                    0
                };
                run == needed
            })?;
        let address = BACKED.start + (last as u64 + 1 - needed) * PAGE_SIZE;
        self.protect(address, needed * PAGE_SIZE, protection);
        Some(address)
    }

    /// Makes the CPU translate the code in `region` afresh.
    pub(super) fn forget_code_in(&mut self, region: Range<u64>) {
        for page in self.pages_within(region.start, region.end - region.start) {
            self.forget_code(page, bytes_of(page));
        }
    }

    /// A digest of every page's protection and contents.
    #[cfg(test)]
    pub fn digest(&self) -> u64 {
        use std::hash::{DefaultHasher, Hash, Hasher};
        let mut hasher = DefaultHasher::new();
        for (page, flags) in self.flags.iter().enumerate() {
            (flags & (MAPPED | PROTECTION)).hash(&mut hasher);
            let bytes = &self.backing[bytes_of(page)];
            if flags & WRITTEN != 0 && bytes.iter().any(|&byte| byte != 0) {
                bytes.hash(&mut hasher);
            }
        }
        hasher.finish()
    }
}

#[inline]
fn needed_for(access: Access) -> u8 {
    match access {
        Access::Read => Protection::READ.bits(),
        Access::Write => Protection::WRITE.bits(),
        Access::Execute => Protection::EXECUTE.bits(),
    }
}

/// Addresses below the backing wrap out of range.
#[inline]
pub(super) fn offset_of(address: u64) -> usize {
    untagged(address).wrapping_sub(BACKED.start) as usize
}

#[inline]
fn pages_of(bytes: &Range<usize>) -> Range<usize> {
    if bytes.is_empty() {
        return 0..0;
    }
    bytes.start / PAGE..bytes.end.div_ceil(PAGE)
}

fn bytes_of(page: usize) -> Range<usize> {
    page * PAGE..(page + 1) * PAGE
}

fn overlap(page: usize, range: &Range<usize>) -> Range<usize> {
    range.start.max(page * PAGE)..range.end.min((page + 1) * PAGE)
}
