//! What a call into a system library that is guest code takes from the budget.
//!
//! It counts as one, as a host function does, with all the host calls that it makes. So that it
//! cannot run for ever, whatever it does past a large allowance counts in full.

/// In instructions; about a second's worth.
const ALLOWANCE: u64 = 1 << 28;
/// About how many instructions take as long as a host call.
const HOST_CALL_WORK: u64 = 64;

#[derive(Clone, Default)]
pub struct LibraryCall {
    /// Since the user's code last ran.
    work: u64,
    /// The budget's count after the call's latest block.
    executed: u64,
}

impl LibraryCall {
    #[inline(always)]
    pub fn end(&mut self) {
        self.work = 0;
    }

    /// Gives the budget's count after one more block. Since the last, only host calls have raised it.
    pub fn charge(&mut self, executed: u64, instructions: u64) -> u64 {
        if self.work == 0 {
            (self.work, self.executed) = (instructions, executed + 1);
        } else {
            let paid = self.work.max(ALLOWANCE);
            self.work += instructions + executed.saturating_sub(self.executed) * HOST_CALL_WORK;
            self.executed += self.work.saturating_sub(paid);
        }
        self.executed
    }
}
