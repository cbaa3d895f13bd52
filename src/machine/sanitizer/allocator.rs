//! The checked heap: a redzone on each side of a block, and a quarantine before its reuse.

use bytemuck::Zeroable;

use super::header::{HEADER_SIZE, Header, Origin};
use super::shadow::Mark;
use crate::machine::heap::{SIZE_CLASSES, size_class};
use crate::machine::layout::CHECKED_HEAP;
use crate::machine::pages::Pages;
use crate::machine::{Machine, Result};

/// Freed blocks wait until this many bytes, redzones included, have been freed after them.
const QUARANTINE_BYTES: u64 = 64 << 20;
/// Large blocks have large elements, so an eighth of their size, up to this, widens the redzone.
const MAX_PADDING: u64 = 2048;
/// `realloc` always moves a block up to this size, which exposes stale pointers. Moving larger ones
/// every time would make growing them a byte at a time quadratic.
const ALWAYS_MOVED: u64 = 4096;

#[derive(Clone)]
pub struct Allocator {
    top: u64,
    pub in_use: u64,
    /// Zero when the quarantine is empty.
    oldest_freed: u64,
    latest_freed: u64,
    quarantined_bytes: u64,
    /// For each class, the latest block to have left the quarantine, or zero.
    reusable: [u64; SIZE_CLASSES],
}

fn padded_class(size: u64) -> (usize, u64) {
    size_class(size + (size / 8).min(MAX_PADDING))
}

impl Allocator {
    pub fn new() -> Self {
        Self {
            top: CHECKED_HEAP.start,
            in_use: 0,
            oldest_freed: 0,
            latest_freed: 0,
            quarantined_bytes: 0,
            reusable: [0; SIZE_CLASSES],
        }
    }

    fn allocate(&mut self, pages: &mut Pages, size: u64, align: u64, at: Origin) -> Option<u64> {
        let (class, capacity) = padded_class(size);
        let block = self.find_room(pages, class, capacity, align).or_else(|| {
            self.shrink_quarantine(pages, 0);
            self.find_room(pages, class, capacity, align)
        })?;
        *pages.header_mut(block) = Header {
            size: size as u32,
            capacity: capacity as u32,
            allocated: at,
            ..Header::zeroed()
        };
        pages.set_mark(block, Mark::Live);
        pages.resize_usable(block, 0, size);
        self.in_use += size;
        Some(block)
    }

    fn find_room(
        &mut self,
        pages: &mut Pages,
        class: usize,
        capacity: u64,
        align: u64,
    ) -> Option<u64> {
        let reused = self.reusable[class];
        if reused != 0 && reused.is_multiple_of(align) {
            self.reusable[class] = pages.header(reused).next;
            return Some(reused);
        }
        let block = (self.top + HEADER_SIZE).checked_next_multiple_of(align)?;
        self.top = block
            .checked_add(capacity)
            .filter(|&top| top <= CHECKED_HEAP.end - HEADER_SIZE)
            .filter(|&top| pages.commit_checked(block - HEADER_SIZE..top))?;
        Some(block)
    }

    fn free(&mut self, pages: &mut Pages, block: u64, at: Origin) {
        self.shrink_quarantine(pages, QUARANTINE_BYTES);
        let header = pages.header_mut(block);
        header.freed = at;
        let size = u64::from(header.size);
        self.in_use -= size;
        self.quarantined_bytes += HEADER_SIZE + u64::from(header.capacity);
        pages.set_mark(block, Mark::Freed);
        pages.resize_usable(block, size, 0);
        match self.oldest_freed {
            0 => self.oldest_freed = block,
            _ => pages.header_mut(self.latest_freed).next = block,
        }
        self.latest_freed = block;
    }

    /// A block that leaves stays poisoned until it is reused.
    fn shrink_quarantine(&mut self, pages: &mut Pages, limit: u64) {
        while self.quarantined_bytes > limit {
            let block = self.oldest_freed;
            let header = pages.header_mut(block);
            let list = &mut self.reusable[size_class(header.capacity.into()).0];
            self.oldest_freed = std::mem::replace(&mut header.next, *list);
            *list = block;
            self.quarantined_bytes -= HEADER_SIZE + u64::from(header.capacity);
        }
    }
}

impl Machine {
    /// `None` also without the sanitizer.
    pub(in crate::machine) fn checked_alloc(&mut self, size: u64, alignment: u64) -> Option<u64> {
        let origin = Origin::capture(self);
        let allocator = &mut self.heap.sanitizer.as_mut()?.allocator;
        allocator.allocate(&mut self.mem.pages, size, alignment, origin)
    }

    pub(in crate::machine) fn checked_free(&mut self, block: u64) -> Result<()> {
        self.mem.pages.expect_live(block, "freed")?;
        let origin = Origin::capture(self);
        if let Some(sanitizer) = &mut self.heap.sanitizer {
            sanitizer.allocator.free(&mut self.mem.pages, block, origin);
        }
        Ok(())
    }

    pub(in crate::machine) fn checked_realloc(
        &mut self,
        block: u64,
        size: u64,
    ) -> Result<Option<u64>> {
        self.mem.pages.expect_live(block, "reallocated")?;
        let header = self.mem.pages.header(block);
        let (old_size, capacity) = (u64::from(header.size), u64::from(header.capacity));
        if (ALWAYS_MOVED + 1..=capacity).contains(&size) && padded_class(size).1 == capacity {
            self.resize_in_place(block, size);
            self.mem.pages.header_mut(block).allocated = Origin::capture(self);
            return Ok(Some(block));
        }
        self.move_block(block, old_size, size)
    }

    /// `size` is within the block's capacity.
    pub(super) fn resize_in_place(&mut self, block: u64, size: u64) {
        let header = self.mem.pages.header_mut(block);
        let old_size = u64::from(std::mem::replace(&mut header.size, size as u32));
        self.mem.pages.resize_usable(block, old_size, size);
        if let Some(sanitizer) = &mut self.heap.sanitizer {
            sanitizer.allocator.in_use = sanitizer.allocator.in_use - old_size + size;
        }
    }

    pub(in crate::machine) fn checked_blocks(&self) -> impl Iterator<Item = u64> {
        let sanitizer = self.heap.sanitizer.iter();
        sanitizer.flat_map(|sanitizer| self.mem.pages.live_blocks_below(sanitizer.allocator.top))
    }
}
