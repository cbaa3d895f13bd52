//! Turns a poisoned address into a fault that names its block.

use std::ops::Range;

use super::shadow::Mark;
use crate::machine::layout::CHECKED_HEAP;
use crate::machine::pages::Pages;
use crate::machine::stop::Access;
use crate::machine::{Defect, FaultKind, Result, Stop};

/// An access further than this from every block is a wild pointer, not an overflow.
const REACH: u64 = 1 << 20;

fn bytes(count: u64) -> String {
    format!("{count} byte{}", if count == 1 { "" } else { "s" })
}

fn distance(address: u64, block: &Range<u64>) -> u64 {
    block.start.saturating_sub(address) + address.saturating_sub(block.end)
}

impl Pages {
    fn nearest_block(&self, address: u64) -> Option<Range<u64>> {
        if !CHECKED_HEAP.contains(&address) {
            return None;
        }
        let blocks = self.blocks_around(address, REACH).into_iter().flatten();
        blocks
            .map(|block| self.extent(block))
            .min_by_key(|block| distance(address, block))
            .filter(|block| distance(address, block) <= REACH)
    }

    fn is_freed(&self, block: &Range<u64>) -> bool {
        self.mark(block.start) == Some(Mark::Freed)
    }

    /// As in "3 bytes after a 16-byte block at 0x188300080".
    fn place(&self, address: u64, block: &Range<u64>) -> String {
        let relation = match address {
            _ if address < block.start => format!("{} before ", bytes(block.start - address)),
            _ if address == block.start && !block.is_empty() => "the start of ".to_owned(),
            _ if address < block.end => format!("{} inside ", bytes(address - block.start)),
            _ => format!("{} after ", bytes(address - block.end)),
        };
        let state = if self.is_freed(block) { "freed " } else { "" };
        let size = block.end - block.start;
        format!(
            "{relation}the {state}{size}-byte block at {:#x}",
            block.start
        )
    }

    fn about(&self, block: Range<u64>, mut stop: Stop) -> Stop {
        if let Stop::Fault(fault) = &mut stop {
            let header = self.header(block.start);
            fault.allocated_at = header.allocated.backtrace();
            fault.freed_at = header.freed.backtrace();
            fault.block = Some(block);
        }
        stop
    }

    /// For an access of `len` bytes from `start`, the first of which that is poisoned is `bad`.
    #[cold]
    pub(in crate::machine) fn poisoned_access(
        &self,
        access: Access,
        start: u64,
        len: u64,
        bad: u64,
    ) -> Stop {
        let Some(block) = self.nearest_block(bad) else {
            return Stop::bad_access(access, bad);
        };
        let (defect, name) = match self.is_freed(&block) {
            true => (Defect::UseAfterFree, "use after free"),
            false if bad < block.start => (Defect::HeapOverflow, "heap underflow"),
            false => (Defect::HeapOverflow, "heap overflow"),
        };
        let verb = if access == Access::Write {
            "write"
        } else {
            "read"
        };
        let place = match bad == start {
            true => self.place(bad, &block),
            false => format!(
                "{}, and {} past its end",
                self.place(start, &block),
                bytes(len - (bad - start))
            ),
        };
        let message = format!("{name}: {verb} of {} at {start:#x}, {place}", bytes(len));
        let mut stop = Stop::fault(FaultKind::BadAccess, message).caused_by(defect);
        if let Stop::Fault(fault) = &mut stop {
            fault.address = Some(bad);
        }
        self.about(block, stop)
    }

    /// `verb` is what is being done to the block.
    pub(super) fn expect_live(&self, address: u64, verb: &str) -> Result<()> {
        let (defect, name) = match self.mark(address) {
            Some(Mark::Live) => return Ok(()),
            Some(Mark::Freed) => (Defect::DoubleFree, "double free"),
            None => (Defect::InvalidFree, "invalid free"),
        };
        let block = self.nearest_block(address);
        let place = match &block {
            Some(block) => self.place(address, block),
            None => "not a heap block".to_owned(),
        };
        let message = format!("{name}: the pointer being {verb}, {address:#x}, is {place}");
        let stop = Stop::abort(message).caused_by(defect);
        Err(match block {
            Some(block) => self.about(block, stop),
            None => stop,
        })
    }
}
