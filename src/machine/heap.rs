//! The guest's heap: size classes, free lists, and records kept apart from the blocks, so that no
//! guest overflow can mislead the allocator.

use super::free_runs::FreeRuns;
use super::layout::{CHECKED_HEAP, HEAP, HEAP_RECORDS, PAGE_SIZE, SYSTEM_CODE, SYSTEM_DATA};
use super::limits::{HOST_ALLOWANCE, LEAST_HOST_ALLOWANCE};
use super::pages::offset_of;
use super::quarantine::Quarantine;
use super::sanitizer::Sanitizer;
use super::{CStr, Defect, Machine, Protection, Result, Stop};

pub(super) const GRANULE: u64 = 16;
/// Sizes up to here round to a granule, as in Darwin's tiny region; larger ones to a quarter of
/// their power of two.
const TINY_LIMIT: u64 = 1024;
/// The classes above this are whole pages, and share their freed room.
const SMALL_LIMIT: u64 = 4 * PAGE_SIZE;
pub(super) const SIZE_CLASSES: usize = 160;
/// How much room a checkpoint maps past the last block.
const MAPPED_AHEAD: u64 = 256 << 10;

/// What `MallocScribble` fills new and freed blocks with.
const NEW_SCRIBBLE: u8 = 0xaa;
const FREED_SCRIBBLE: u8 = 0x55;

/// Each granule has a 32-bit record: zero inside a block, else one of these and a number.
/// The number is the size that was asked for.
const LIVE: u32 = 1 << 31;
/// The number is the granule of the next free block, plus one.
const FREED: u32 = 1 << 30;

#[derive(Clone)]
pub(super) struct Heap {
    top: u64,
    in_use: u64,
    /// The most that may be in use.
    limit: u64,
    pub has_hit_limit: bool,
    /// How much host memory a run may add.
    pub host_allowance: u64,
    /// The granule of each class's latest freed block, plus one.
    free: [u32; SIZE_CLASSES],
    free_runs: FreeRuns,
    quarantine: Quarantine,
    /// The malloc zone of each block that is not the default zone's.
    zones: imbl::OrdMap<u64, u64>,
    scribbles_on_new: bool,
    scribbles_on_freed: bool,
    system_data_top: u64,
    system_code_top: u64,
    /// When there is one, it hands out every block but those of [`Machine::alloc_unchecked`].
    pub sanitizer: Option<Sanitizer>,
}

impl Heap {
    pub fn new() -> Self {
        Self {
            top: HEAP.start,
            in_use: 0,
            limit: u64::MAX,
            has_hit_limit: false,
            host_allowance: HOST_ALLOWANCE,
            free: [0; SIZE_CLASSES],
            free_runs: FreeRuns::default(),
            quarantine: Quarantine::EMPTY,
            zones: imbl::OrdMap::new(),
            scribbles_on_new: false,
            scribbles_on_freed: false,
            system_data_top: SYSTEM_DATA.start,
            system_code_top: SYSTEM_CODE.start,
            sanitizer: None,
        }
    }

    /// `saved` is an earlier state of this one. It is too large to copy whole for each short run.
    pub fn rewind_to(&mut self, saved: &Self) {
        self.quarantine.rewind_to(&saved.quarantine);
        self.free_runs.clone_from(&saved.free_runs);
        self.zones.clone_from(&saved.zones);
        if self.sanitizer.is_some() || saved.sanitizer.is_some() {
            self.sanitizer.clone_from(&saved.sanitizer);
        }
        Self {
            top: self.top,
            in_use: self.in_use,
            limit: self.limit,
            has_hit_limit: self.has_hit_limit,
            host_allowance: self.host_allowance,
            scribbles_on_new: self.scribbles_on_new,
            scribbles_on_freed: self.scribbles_on_freed,
            system_data_top: self.system_data_top,
            system_code_top: self.system_code_top,
            free: self.free,
            free_runs: _,
            quarantine: _,
            zones: _,
            sanitizer: _,
        } = *saved;
    }
}

/// The class of a request, and the size of that class's blocks.
#[inline]
pub(super) fn size_class(size: u64) -> (usize, u64) {
    if size <= TINY_LIMIT {
        let granules = size.div_ceil(GRANULE).max(1);
        return (granules as usize, granules * GRANULE);
    }
    let power = (size - 1).ilog2();
    let quarters = size.div_ceil(1 << (power - 2));
    let class = TINY_LIMIT / GRANULE + u64::from(power - TINY_LIMIT.ilog2()) * 4 + quarters - 4;
    (class as usize, quarters << (power - 2))
}

/// How a free list names a block: its granule, plus one.
#[inline]
fn link_to(block: u64) -> u32 {
    ((block - HEAP.start) / GRANULE) as u32 + 1
}

#[inline]
fn linked_block(link: u32) -> u64 {
    HEAP.start + u64::from(link - 1) * GRANULE
}

fn record_range(block: u64) -> std::ops::Range<usize> {
    let start = offset_of(HEAP_RECORDS.start + (block - HEAP.start) / GRANULE * 4);
    start..start + 4
}

impl Machine {
    #[inline]
    fn heap_record(&self, block: u64) -> u32 {
        if !(HEAP.start..self.heap.top).contains(&block) || !block.is_multiple_of(GRANULE) {
            return 0;
        }
        bytemuck::pod_read_unaligned(self.mem.pages.slice(record_range(block)))
    }

    #[inline]
    fn set_heap_record(&mut self, block: u64, record: u32) {
        let bytes = self.mem.pages.slice_mut(record_range(block));
        bytes.copy_from_slice(&record.to_ne_bytes());
    }

    /// `None` when the heap has no room. `alignment` is a power of two.
    #[inline]
    pub fn try_alloc(&mut self, size: u64, alignment: u64) -> Option<u64> {
        if self.heap_in_use().saturating_add(size) > self.heap.limit {
            self.heap.has_hit_limit = true;
            return None;
        }
        if size > HEAP.end - HEAP.start {
            return None;
        }
        let block = match self.is_sanitizing() {
            true => self.checked_alloc(size, alignment),
            false => self.plain_alloc(size, alignment),
        }?;
        if self.heap.scribbles_on_new {
            self.scribble(block, self.good_size(size), NEW_SCRIBBLE);
        }
        Some(block)
    }

    /// Fills each new block, and perhaps each freed one, with bytes that make no valid pointer.
    pub fn scribble_on_heap(&mut self, freed_too: bool) {
        (self.heap.scribbles_on_new, self.heap.scribbles_on_freed) = (true, freed_too);
    }

    #[cold]
    fn scribble(&mut self, block: u64, size: u64, byte: u8) {
        // It fails only where the guest has protected the pages.
        let _ = self.mem.fill(block, size, byte);
    }

    #[inline]
    fn plain_alloc(&mut self, size: u64, alignment: u64) -> Option<u64> {
        let (class, block_size) = size_class(size);
        let latest = self.heap.free[class].checked_sub(1);
        let block = match latest.map(|granule| HEAP.start + u64::from(granule) * GRANULE) {
            Some(block) if block & (alignment - 1) == 0 => {
                self.heap.free[class] = self.heap_record(block) & !FREED;
                block
            }
            _ if block_size > SMALL_LIMIT => self.place_large_block(block_size, alignment)?,
            _ => self.grow_heap(block_size, alignment)?,
        };
        self.set_heap_record(block, LIVE | size as u32);
        self.heap.in_use += block_size;
        Some(block)
    }

    #[inline(never)]
    fn place_large_block(&mut self, size: u64, alignment: u64) -> Option<u64> {
        let alignment = alignment.max(PAGE_SIZE);
        let block = self.heap.free_runs.take(size, alignment).or_else(|| {
            // A run at the top of the heap needs only to be made longer.
            let top = self.heap.top;
            let last_run = self.heap.free_runs.start_of_run_ending_at(top);
            let start = last_run
                .unwrap_or(top)
                .checked_next_multiple_of(alignment)?;
            self.grow_heap(start.checked_add(size)? - top, 1)?;
            self.heap
                .free_runs
                .add(top.next_multiple_of(PAGE_SIZE)..self.heap.top);
            self.heap.free_runs.take(size, alignment)
        })?;
        // The blocks that lay here are no longer known as freed.
        for page in (block..block + size).step_by(PAGE_SIZE as usize) {
            if self.heap_record(page) != 0 {
                self.set_heap_record(page, 0);
            }
        }
        Some(block)
    }

    #[inline(never)]
    fn grow_heap(&mut self, size: u64, alignment: u64) -> Option<u64> {
        let block = self.heap.top.checked_next_multiple_of(alignment)?;
        let end = self.plain_heap_end();
        let top = block.checked_add(size).filter(|&top| top <= end)?;
        let mapped = self.heap.top.next_multiple_of(PAGE_SIZE);
        if top > mapped {
            let pages = &mut self.mem.pages;
            let records =
                record_range(mapped).start..record_range(top.next_multiple_of(PAGE_SIZE)).start;
            if !pages.commit(offset_of(mapped)..offset_of(top)) || !pages.commit(records) {
                return None;
            }
            pages.protect(mapped, top - mapped, Protection::READ_WRITE);
        }
        self.heap.top = top;
        Some(block)
    }

    fn plain_heap_end(&self) -> u64 {
        match self.is_sanitizing() {
            true => CHECKED_HEAP.start - PAGE_SIZE,
            false => HEAP.end,
        }
    }

    /// A reset that unmaps a page flushes the TLB, which costs more than a short run does.
    pub(super) fn map_heap_ahead(&mut self) {
        let len = MAPPED_AHEAD.min(self.plain_heap_end() - self.heap.top);
        self.mem
            .pages
            .protect(self.heap.top, len, Protection::READ_WRITE);
    }

    /// A zeroed block. Running out of memory aborts the guest.
    pub fn alloc(&mut self, size: u64) -> Result<u64> {
        let block = self.try_alloc(size, GRANULE).ok_or_else(|| {
            Stop::abort(format!(
                "out of memory: the guest's 2 GB heap has no room for {size} bytes"
            ))
        })?;
        self.mem.fill(block, size, 0)?;
        Ok(block)
    }

    /// Like [`Self::alloc`], for what only the runtime touches, and often: the sanitizer leaves it be.
    pub fn alloc_unchecked(&mut self, size: u64) -> Result<u64> {
        let is_small = size < CHECKED_HEAP.start - HEAP.start;
        match is_small.then(|| self.plain_alloc(size, GRANULE)).flatten() {
            Some(block) => self.mem.fill(block, size, 0).map(|()| block),
            None => self.alloc(size),
        }
    }

    /// Whether it is for the sanitizer to say what `address` is.
    #[inline]
    fn is_left_to_sanitizer(&self, address: u64) -> bool {
        self.is_sanitizing() && !(HEAP.start..self.heap.top).contains(&address)
    }

    pub fn alloc_bytes(&mut self, bytes: &[u8]) -> Result<u64> {
        let block = self.alloc(bytes.len() as u64)?;
        self.mem.write_bytes(block, bytes)?;
        Ok(block)
    }

    pub fn alloc_c_str(&mut self, bytes: &[u8]) -> Result<CStr> {
        let block = self.alloc(bytes.len() as u64 + 1)?;
        self.mem.write_bytes(block, bytes)?;
        Ok(CStr(block))
    }

    /// Freeing null does nothing.
    pub fn free(&mut self, block: u64) -> Result<()> {
        if block == 0 {
            return Ok(());
        }
        self.leave_zone(block);
        if self.is_left_to_sanitizer(block) {
            return self.checked_free(block);
        }
        if let Some(class) = self.retire(block)? {
            self.add_to_free_list(link_to(block), class);
        }
        Ok(())
    }

    /// [`Self::free`] for an object: a stale pointer to it stays known as that for a while.
    #[inline]
    pub fn free_without_reuse(&mut self, block: u64) -> Result<()> {
        self.leave_zone(block);
        if self.is_left_to_sanitizer(block) {
            return self.checked_free(block);
        }
        if let Some(class) = self.retire(block)?
            && let Some((link, class)) = self.heap.quarantine.exchange(link_to(block), class)
        {
            self.add_to_free_list(link, class);
        }
        Ok(())
    }

    /// Until the block is freed. It stays there when it is reallocated.
    pub fn put_in_zone(&mut self, block: u64, zone: u64) {
        self.heap.zones.insert(block, zone);
    }

    pub fn zone_of(&self, block: u64) -> Option<u64> {
        self.heap.zones.get(&block).copied()
    }

    pub fn blocks_in_zone(&self, zone: u64) -> impl Iterator<Item = u64> {
        (self.heap.zones.iter())
            .filter_map(move |(&block, &owner)| (owner == zone).then_some(block))
    }

    #[inline(always)]
    fn leave_zone(&mut self, block: u64) {
        if !self.heap.zones.is_empty() {
            self.heap.zones.remove(&block);
        }
    }

    /// Ends a block's life. Gives its class, unless it is large and its room is already free.
    #[inline(always)]
    fn retire(&mut self, block: u64) -> Result<Option<usize>> {
        let (class, block_size) = size_class(self.live_size(block, "freed")?);
        self.set_heap_record(block, FREED);
        self.heap.in_use -= block_size;
        if self.heap.scribbles_on_freed {
            self.scribble(block, block_size, FREED_SCRIBBLE);
        }
        if block_size > SMALL_LIMIT {
            self.heap.free_runs.add(block..block + block_size);
            return Ok(None);
        }
        Ok(Some(class))
    }

    #[inline(always)]
    fn add_to_free_list(&mut self, link: u32, class: usize) {
        let next = std::mem::replace(&mut self.heap.free[class], link);
        self.set_heap_record(linked_block(link), FREED | next);
    }

    /// The blocks that have been freed and not reused, the latest objects first and then again.
    pub fn freed_blocks(&self) -> impl Iterator<Item = u64> {
        let all = (HEAP.start..self.heap.top).step_by(GRANULE as usize);
        (self.heap.quarantine.newest_first().map(linked_block))
            .chain(all.filter(|&block| self.is_freed(block)))
    }

    /// `None`, with the block untouched, when the heap has no room. Added bytes are not zeroed.
    pub fn try_realloc(&mut self, block: u64, size: u64) -> Result<Option<u64>> {
        if block == 0 {
            return Ok(self.try_alloc(size, GRANULE));
        }
        if self.is_left_to_sanitizer(block) {
            return self.checked_realloc(block, size);
        }
        let old_size = size_class(self.live_size(block, "reallocated")?).1;
        if size <= old_size && size_class(size).1 == old_size {
            self.set_heap_record(block, LIVE | size as u32);
            return Ok(Some(block));
        }
        self.move_block(block, old_size, size)
    }

    pub(super) fn move_block(
        &mut self,
        block: u64,
        old_size: u64,
        size: u64,
    ) -> Result<Option<u64>> {
        let Some(moved) = self.try_alloc(size, GRANULE) else {
            return Ok(None);
        };
        self.mem.copy(moved, block, old_size.min(size))?;
        if let Some(zone) = self.zone_of(block) {
            self.put_in_zone(moved, zone);
        }
        self.free(block)?;
        Ok(Some(moved))
    }

    #[inline]
    fn live_size(&self, block: u64, verb: &str) -> Result<u64> {
        match self.heap_record(block) {
            record if record & LIVE != 0 => Ok(u64::from(record & !LIVE)),
            0 => Err(Stop::abort(format!(
                "malloc: pointer being {verb} was not allocated: {block:#x}"
            ))
            .caused_by(Defect::InvalidFree)),
            _ => Err(Stop::abort(format!(
                "malloc: double free: pointer being {verb} was already freed: {block:#x}"
            ))
            .caused_by(Defect::DoubleFree)),
        }
    }

    /// The usable size of a live block, or zero for any other address.
    pub fn block_size(&self, block: u64) -> u64 {
        if self.is_left_to_sanitizer(block) {
            return self.checked_size(block).map_or(0, |size| size.max(1));
        }
        match self.heap_record(block) {
            record if record & LIVE != 0 => size_class(u64::from(record & !LIVE)).1,
            _ => 0,
        }
    }

    /// The usable size of the block that a request for `size` bytes gets.
    pub fn good_size(&self, size: u64) -> u64 {
        if self.is_sanitizing() || size > HEAP.end - HEAP.start {
            return size;
        }
        size_class(size).1
    }

    /// Whether `block` was allocated, and has been freed and not reused since.
    pub fn is_freed(&self, block: u64) -> bool {
        self.heap_record(block) & (LIVE | FREED) == FREED
            || self.first_word_of_freed(block).is_some()
    }

    /// Makes allocations fail once `growth` more bytes are in use, until the next reset. Each run
    /// may add as much again to what is kept for it on the host.
    pub fn limit_heap_growth(&mut self, growth: u64) {
        self.heap.limit = self.heap_in_use().saturating_add(growth);
        self.heap.host_allowance = growth.max(LEAST_HOST_ALLOWANCE);
    }

    pub fn has_hit_heap_limit(&self) -> bool {
        self.heap.has_hit_limit
    }

    /// The usable size of all live blocks.
    pub fn heap_in_use(&self) -> u64 {
        self.heap.in_use + self.heap.sanitizer.as_ref().map_or(0, Sanitizer::in_use)
    }

    /// The address and usable size of each live block.
    pub fn live_blocks(&self) -> impl Iterator<Item = (u64, u64)> {
        (HEAP.start..self.heap.top)
            .step_by(GRANULE as usize)
            .chain(self.checked_blocks())
            .map(|block| (block, self.block_size(block)))
            .filter(|&(_, size)| size != 0)
    }

    /// Zeroed, writable memory that is never freed: a system library's data.
    pub fn alloc_static(&mut self, size: u64, alignment: u64) -> Result<u64> {
        let address = self.heap.system_data_top.next_multiple_of(alignment);
        if size > SYSTEM_DATA.end.saturating_sub(address) {
            return Err(Stop::abort(
                "out of memory for selectors and other system data",
            ));
        }
        self.heap.system_data_top = address + size;
        self.mem
            .pages
            .protect(address, size, Protection::READ_WRITE);
        Ok(address)
    }

    pub fn static_value<T: bytemuck::Pod>(&mut self, value: T) -> Result<u64> {
        let address = self.alloc_static(size_of::<T>() as u64, align_of::<T>().max(8) as u64)?;
        self.mem.write(address, value)?;
        Ok(address)
    }

    pub fn static_c_str(&mut self, bytes: &[u8]) -> Result<CStr> {
        let address = self.alloc_static(bytes.len() as u64 + 1, 1)?;
        self.mem.write_c_str(address, bytes)?;
        Ok(CStr(address))
    }

    /// Room for `size` bytes of code.
    pub(super) fn alloc_code(&mut self, size: u64) -> Result<u64> {
        let address = self.next_code_address();
        if size > SYSTEM_CODE.end - address {
            return Err(Stop::abort("out of memory for trampolines"));
        }
        self.heap.system_code_top = (address + size).next_multiple_of(16);
        self.mem
            .pages
            .protect(address, size, Protection::READ_EXECUTE);
        Ok(address)
    }

    pub fn next_code_address(&self) -> u64 {
        self.heap.system_code_top
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Console, THREAD_STACK_SIZE};
    use super::*;

    #[test]
    fn large_blocks_of_any_size_reuse_freed_room_and_never_overlap() {
        let mut m = Machine::new(Console::captured(Vec::new()), 0, THREAD_STACK_SIZE).unwrap();
        let (mut random, mut live) = (fastrand::Rng::with_seed(0), [(0, 0); 4]);
        const LARGEST: u64 = 16 << 20;
        for round in 0..2000 {
            m.free(std::mem::take(&mut live[round % 4]).0).unwrap();
            let bound = LARGEST >> random.u32(0..10);
            let (size, alignment) = (random.u64(1..bound), 16 << random.u32(0..14));
            let block = m.try_alloc(size, alignment).unwrap();
            assert!(block.is_multiple_of(alignment));
            assert!(
                (block..block + size)
                    .step_by(PAGE_SIZE as usize)
                    .all(|page| !m.is_freed(page))
            );
            assert!(
                live.iter()
                    .all(|&(start, end)| end <= block || block + size <= start)
            );
            live[round % 4] = (block, block + size);
        }
        assert!(m.heap.top - HEAP.start < 6 * LARGEST);
    }

    #[test]
    fn each_size_class_has_one_block_size_that_fits_its_requests() {
        let mut sizes = [0; SIZE_CLASSES];
        let edges = (10..31).flat_map(|power| [(1 << power) - 1, 1 << power, (1 << power) + 1]);
        for size in (0..5000).chain(edges).chain([HEAP.end - HEAP.start]) {
            let (class, block_size) = size_class(size);
            assert!(block_size >= size && block_size <= (size + size / 4).max(size + 16));
            assert!(sizes[class] == 0 || sizes[class] == block_size);
            sizes[class] = block_size;
        }
    }
}
