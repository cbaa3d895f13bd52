//! What a fuzzer learns from a run: the edges between blocks, and on request the comparisons.

use std::cell::RefCell;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::edge_counts::EdgeCounts;
use super::layout::{BACKED, IMAGES, SYSTEM_CODE, is_user_code};
use super::{Machine, Result, ThreadId};

const EDGE_BITS: u32 = 20;
pub const EDGES: usize = 1 << EDGE_BITS;
const THREADS: usize = 16;
const MAX_COMPARISONS: usize = 512;
/// So that a loop's counter does not crowd out the rest.
const MAX_COMPARISONS_IN_A_BLOCK: u32 = 16;
/// How many bytes of a compared string are kept.
pub const MAX_OPERAND: usize = 64;
/// About how many instructions take as long as a host call, and as a thread's start and end.
const HOST_CALL_EFFORT: u64 = 80;
const THREAD_EFFORT: u64 = 4000;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Comparison {
    Integers(u64, u64),
    Bytes(Vec<u8>, Vec<u8>),
}

/// Costs too much to keep for every run.
#[derive(Default)]
pub struct Log {
    /// The address and size of each block that ran.
    pub blocks: FxHashSet<(u64, u32)>,
    pub comparisons: IndexSet<Comparison, FxBuildHasher>,
    /// The latest block. The program counter moves within it, but only on a miss of the TLB.
    block: u64,
    comparisons_in_block: FxHashMap<u64, u32>,
}

/// How often the block at each address, of each size, has run.
pub type BlockCounts = FxHashMap<(u64, u32), u64>;

pub(super) struct Feedback {
    counts: EdgeCounts,
    /// The latest block of each thread, by the last bits of its number.
    previous: [u32; THREADS],
    log: Option<RefCell<Log>>,
    blocks: Option<BlockCounts>,
}

impl Feedback {
    fn new(blocks: Option<BlockCounts>) -> Box<Self> {
        Box::new(Self {
            counts: EdgeCounts::new(),
            previous: [0; THREADS],
            log: None,
            blocks,
        })
    }

    #[inline]
    pub fn on_block(&mut self, thread: ThreadId, address: u64, size: u32) {
        let block = (address.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - EDGE_BITS)) as u32;
        let previous = &mut self.previous[thread.0 as usize % THREADS];
        let edge = block ^ std::mem::replace(previous, block >> 1);
        self.counts.count(edge);
        if let Some(log) = &mut self.log {
            let log = log.get_mut();
            log.blocks.insert((address, size));
            log.block = address;
        } else if let Some(blocks) = &mut self.blocks {
            *blocks.entry((address, size)).or_default() += 1;
        }
    }
}

impl Machine {
    /// Edges are counted only under a limit, as that installs the block hook.
    pub fn gather_feedback(&mut self) -> Result<()> {
        self.feedback = Some(Feedback::new(None));
        self.mem.pages.forget_code_in(IMAGES.start..SYSTEM_CODE.end);
        self.meter.keeps_blocks_whole = true;
        self.cpu.take_over_slow_path();
        self.cpu.hook_subtractions()
    }

    /// Whether [`Self::gather_feedback`] has been called. A crash reporter of the guest's would then
    /// put its own end in the place of the failure that is sought.
    pub fn is_fuzzed(&self) -> bool {
        self.meter.keeps_blocks_whole
    }

    /// Counts the user's blocks under a limit. Unlike [`Self::gather_feedback`], it changes no schedule.
    pub fn count_blocks(&mut self) {
        self.feedback = Some(Feedback::new(Some(BlockCounts::default())));
    }

    /// Stands for the time that the host has spent on the guest's behalf, in guest instructions.
    pub fn host_effort(&self) -> u64 {
        self.meter.host_calls * HOST_CALL_EFFORT
            + u64::from(self.meter.threads_made) * THREAD_EFFORT
    }

    /// Since the last call.
    pub fn take_block_counts(&mut self) -> BlockCounts {
        let blocks = self.feedback.as_mut().and_then(|all| all.blocks.as_mut());
        blocks.map(std::mem::take).unwrap_or_default()
    }

    /// Makes the next block's edge independent of the latest block.
    pub fn begin_path(&mut self) {
        if let Some(feedback) = &mut self.feedback {
            feedback.previous = [0; THREADS];
        }
    }

    /// Gives each edge that was taken since the last call, and how often, up to 255.
    pub fn drain_edges(&mut self, visit: impl FnMut(u32, u8)) {
        if let Some(feedback) = &mut self.feedback {
            feedback.counts.drain(visit);
        }
    }

    pub fn start_log(&mut self) {
        if let Some(feedback) = &mut self.feedback {
            feedback.log = Some(RefCell::default());
        }
    }

    pub fn take_log(&mut self) -> Log {
        let log = self.feedback.as_mut().and_then(|all| all.log.take());
        log.map(RefCell::into_inner).unwrap_or_default()
    }

    #[inline]
    fn log(&self) -> Option<&RefCell<Log>> {
        self.feedback.as_ref()?.log.as_ref()
    }

    /// Fetch the operands of [`Self::note_compared_bytes`] only when this holds.
    #[inline]
    pub fn logs_comparisons(&self) -> bool {
        self.log().is_some()
    }

    /// For host functions that compare or search on the guest's behalf.
    pub fn note_compared_bytes(&self, left: &[u8], right: &[u8]) {
        let start = |bytes: &[u8]| bytes[..bytes.len().min(MAX_OPERAND)].to_vec();
        if let Some(mut log) = self.log().map(RefCell::borrow_mut)
            && left != right
            && log.comparisons.len() < MAX_COMPARISONS
        {
            log.comparisons
                .insert(Comparison::Bytes(start(left), start(right)));
        }
    }

    /// `cmp` is a subtraction. Those of addresses say nothing about an input.
    #[inline]
    pub(super) fn on_subtraction(&mut self, left: u64, right: u64) {
        let Some(mut log) = self.log().map(RefCell::borrow_mut) else {
            return;
        };
        let block = log.block;
        let is_address = |value| BACKED.contains(&value) && self.mem.bytes(value, 1).is_ok();
        // The block hook keeps the program counter up to date.
        if !is_user_code(self.cpu.pc())
            || left == right
            || is_address(left)
            || log.comparisons.len() >= MAX_COMPARISONS
        {
            return;
        }
        let count = log.comparisons_in_block.get(&block).copied().unwrap_or(0);
        if count < MAX_COMPARISONS_IN_A_BLOCK
            && log.comparisons.insert(Comparison::Integers(left, right))
        {
            log.comparisons_in_block.insert(block, count + 1);
        }
    }
}
