//! Finds overflows of heap blocks, and uses of freed ones.
//!
//! Each 16 bytes of the heap have a shadow byte, which says how many of them may be touched. A
//! block's size and both stacks lie in the redzone before it.
//!
//! A memory hook in Unicorn would slow every access, those to the stack too. Instead the TLB sends
//! only the heap's pages to an emulated device, whose callbacks check the shadow and do the access.
//! Where it can, `cpu/watch/slow_path.rs` does the same before the device is reached.
//! Method caches and `class_rw_t` lie outside those pages. Unicorn splits an unaligned load into
//! aligned pieces that reach beyond it, so on a poisoned piece the CPU stops, and the decoded
//! instruction decides whether to report or to run it again. That second run counts toward the
//! budget. With the device alone, a report for `dc zva` may point a few instructions past it. An
//! atomic update is reported as a read.
//!
//! The host reaches guest memory through one accessor. A checked page fails its usual test of the
//! page's flags, and only then is the shadow read, so an unchecked run pays next to nothing.
//!
//! Shadow bytes and headers lie in journaled memory, and the rest is a part of the heap's state, so
//! a checkpoint covers all of it.

mod allocator;
mod guest_access;
mod header;
mod report;
mod shadow;
#[cfg(test)]
mod tests;

use super::layout::CHECKED_HEAP;
use super::pages::offset_of;
use super::{Fault, FaultKind, Machine, Result};
use shadow::Mark;

/// Says more of a bad access that arose at a program counter, if it was the use of a freed object.
pub type FreedUseExplainer = fn(&Machine, &mut Fault, u64);

#[derive(Clone)]
pub(super) struct Sanitizer {
    allocator: allocator::Allocator,
    suspicion: Option<Box<guest_access::Suspicion>>,
    /// An unaligned load that is running again may read this many poisoned pieces at this address.
    excused_pieces: u32,
    excused_address: u64,
}

impl Sanitizer {
    pub fn in_use(&self) -> u64 {
        self.allocator.in_use
    }
}

impl Machine {
    /// Checks every block that is allocated from now on. Call it once, before any checkpoint.
    pub fn sanitize(&mut self) -> Result<()> {
        self.cpu.watch_checked_heap()?;
        self.mem.pages.map_checked(CHECKED_HEAP);
        self.heap.sanitizer = Some(Sanitizer {
            allocator: allocator::Allocator::new(),
            suspicion: None,
            excused_pieces: 0,
            excused_address: 0,
        });
        Ok(())
    }

    #[inline]
    pub fn is_sanitizing(&self) -> bool {
        self.heap.sanitizer.is_some()
    }

    /// [`Self::alloc_unchecked`] with these contents.
    pub fn alloc_unchecked_bytes(&mut self, bytes: &[u8]) -> Result<u64> {
        let block = self.alloc_unchecked(bytes.len() as u64)?;
        self.mem.write_bytes(block, bytes).map(|()| block)
    }

    /// The size that was asked for, if a live block of the checked heap starts at `block`.
    pub(super) fn checked_size(&self, block: u64) -> Option<u64> {
        let is_live = self.mem.pages.mark(block) == Some(Mark::Live);
        is_live.then(|| self.mem.pages.header(block).size.into())
    }

    /// [`Self::block_size`] for the guest, which may then use all of it. Only an empty block, whose
    /// size must not read as zero, grows for that.
    pub fn usable_size(&mut self, block: u64) -> u64 {
        if self.is_sanitizing() && self.checked_size(block) == Some(0) {
            self.resize_in_place(block, 1);
        }
        self.block_size(block)
    }

    /// What the first word of a freed block held, while the block has not been reused.
    pub fn first_word_of_freed(&self, block: u64) -> Option<u64> {
        let start = offset_of(block);
        (self.is_sanitizing() && self.mem.pages.mark(block) == Some(Mark::Freed))
            .then(|| bytemuck::pod_read_unaligned(self.mem.pages.slice(start..start + 8)))
    }

    /// It is called with or without the sanitizer.
    pub fn set_freed_use_explainer(&mut self, explain: FreedUseExplainer) {
        *self.state_mut() = Some(explain);
    }

    /// The registers are still those of the fault.
    pub(super) fn explain_defect(&self, fault: &mut Fault, pc: u64) {
        if fault.kind == FaultKind::BadAccess
            && let Some(Some(explain)) = self.state::<Option<FreedUseExplainer>>()
        {
            explain(self, fault, pc);
        }
    }
}
