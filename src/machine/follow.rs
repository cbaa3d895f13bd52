//! Shows each block, or each instruction, to the layers above just before it runs.
//!
//! Only hooks are added, so memory, the instruction count and the schedule are as without them.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::coroutine::Request;
use super::layout::{IMAGES, SYSTEM_IMAGES};
use super::{Machine, Result, Stop};
use crate::trace::Event;

/// Is given an address and a size. It runs inside a hook, so it may not call the guest.
pub type Follower = fn(&mut Machine, u64, u32) -> Result<()>;

/// Builds an instruction's event, given where the guest went next: nowhere, if it faulted.
pub type Finish = Box<dyn FnOnce(&mut Machine, Option<u64>) -> Event>;

#[derive(Clone, Default)]
struct Followers {
    of_blocks: Vec<Follower>,
    of_instructions: Option<Follower>,
}

impl Machine {
    /// Call before any code has run. It also lets [`Self::await_return`] work.
    pub fn follow_blocks(&mut self, follower: Follower) -> Result<()> {
        if self.state_mut::<Followers>().of_blocks.is_empty() {
            // The meter's hook must come first, as a block that it turns back is entered again.
            if !std::mem::replace(&mut self.has_block_hook, true) {
                self.cpu.hook_blocks()?;
            }
            self.cpu.hook_followed_blocks()?;
        }
        self.state_mut::<Followers>().of_blocks.push(follower);
        Ok(())
    }

    /// Of the images. Call after [`Self::follow_blocks`]; there is one such follower.
    pub fn follow_instructions(&mut self, follower: Follower) -> Result<()> {
        self.state_mut::<Followers>().of_instructions = Some(follower);
        (self.cpu).hook_followed_instructions(IMAGES.start..SYSTEM_IMAGES.end)
    }

    /// The address of the block that this thread ran before the one that is being shown.
    pub fn previous_block(&self) -> u64 {
        self.thread.scope.previous_block
    }

    /// Traces the instruction that is about to run, once its effect can be seen.
    pub fn trace_instruction(&mut self, depth: u32, finish: Finish) {
        self.thread.scope.instruction = Some((depth, finish));
    }

    fn finish_instruction(&mut self, next: u64) -> Result<()> {
        let Some((depth, finish)) = self.thread.scope.instruction.take() else {
            return Ok(());
        };
        let event = finish(self, Some(next));
        self.write_record(event, depth, false)
    }

    pub(super) fn queue_unfinished_instruction(&mut self) {
        if let Some((depth, finish)) = self.thread.scope.instruction.take() {
            let event = finish(self, None);
            self.queue_record(event, depth, false);
        }
    }

    pub(super) fn on_followed_block(&mut self, address: u64, size: u32) -> bool {
        self.goes_on_after(|m| {
            m.finish_instruction(address)?;
            m.notice_returns(address);
            let mut index = 0;
            while let Some(&follower) =
                (m.state::<Followers>()).and_then(|all| all.of_blocks.get(index))
            {
                follower(m, address, size)?;
                index += 1;
            }
            m.thread.scope.previous_block = address;
            Ok(())
        })
    }

    pub(super) fn on_followed_instruction(&mut self, address: u64, size: u32) -> bool {
        self.goes_on_after(|m| {
            m.finish_instruction(address)?;
            let follower = m.state::<Followers>().and_then(|all| all.of_instructions);
            follower.map_or(Ok(()), |follower| follower(m, address, size))
        })
    }

    /// A failure ends the run. A panic that reached Unicorn would abort the process.
    fn goes_on_after(&mut self, body: impl FnOnce(&mut Self) -> Result<()>) -> bool {
        let stop = match catch_unwind(AssertUnwindSafe(|| body(self))) {
            Ok(Ok(())) => return true,
            Ok(Err(stop)) => stop,
            Err(_) => Stop::internal("objemu failed while tracing; please report this"),
        };
        self.scheduler.deferred = Some(Request::Finished(Err(stop)));
        false
    }
}
