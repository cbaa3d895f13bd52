//! What is known of a block. It fills the redzone before the block, where nothing else may write.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::machine::layout::BACKED;
use crate::machine::pages::{Pages, offset_of};
use crate::machine::{Backtrace, Machine, ThreadId};

const FRAMES: usize = 13;

pub const HEADER_SIZE: u64 = size_of::<Header>() as u64;

/// Where a block was allocated or freed. Kept whole in each header, so no table of stacks grows.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Origin {
    thread: u32,
    /// Offsets from the start of guest memory, innermost first, and then zeros.
    frames: [u32; FRAMES],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Header {
    /// What was asked for.
    pub size: u32,
    /// The size of the block's class.
    pub capacity: u32,
    /// The next block in the quarantine or in a free list, or zero.
    pub next: u64,
    pub allocated: Origin,
    pub freed: Origin,
}

impl Origin {
    pub fn capture(m: &Machine) -> Self {
        let mut origin = Self {
            thread: m.thread.id.0,
            frames: [0; FRAMES],
        };
        let offsets = m
            .innermost_frames()
            .map_while(|address| u32::try_from(address.wrapping_sub(BACKED.start)).ok());
        for (frame, offset) in origin.frames.iter_mut().zip(offsets) {
            *frame = offset;
        }
        origin
    }

    /// `None` when no guest code was involved.
    pub fn backtrace(&self) -> Option<Backtrace> {
        let offsets = self.frames.iter().take_while(|&&offset| offset != 0);
        let mut addresses = offsets.map(|&offset| BACKED.start + u64::from(offset));
        Some(Backtrace {
            nesting: Default::default(),
            thread: ThreadId(self.thread),
            pc: addresses.next()?,
            link: None,
            callers: addresses.collect(),
        })
    }
}

fn header_range(block: u64) -> Range<usize> {
    offset_of(block - HEADER_SIZE)..offset_of(block)
}

impl Pages {
    pub(super) fn header(&self, block: u64) -> &Header {
        bytemuck::from_bytes(self.slice(header_range(block)))
    }

    pub(super) fn header_mut(&mut self, block: u64) -> &mut Header {
        bytemuck::from_bytes_mut(self.slice_mut(header_range(block)))
    }

    pub(super) fn extent(&self, block: u64) -> Range<u64> {
        block..block + u64::from(self.header(block).size)
    }
}
