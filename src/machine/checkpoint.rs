//! Takes the whole machine back to an earlier moment, at the cost of the pages written since.

use super::cpu::Context;
use super::heap::Heap;
use super::meter::Meter;
use super::state::States;
use super::{Machine, Result, Stop};

pub(super) struct Checkpoint {
    registers: Context,
    heap: Heap,
    meter: Meter,
    stub_count: usize,
    states: States,
    main_thread_states: States,
}

impl Machine {
    /// Replaces any earlier checkpoint. Call it outside [`Self::enter`].
    pub fn checkpoint(&mut self) -> Result<()> {
        if self.thread_count() > 1 {
            return Err(Stop::unimplemented(format!(
                "a checkpoint while {} other threads are alive",
                self.thread_count() - 1
            )));
        }
        self.flush_output()?;
        self.map_heap_ahead();
        self.checkpoint = Some(Box::new(Checkpoint {
            registers: self.cpu.save()?,
            heap: self.heap.clone(),
            meter: self.meter.clone(),
            stub_count: self.stubs.len(),
            states: self.states.save(),
            main_thread_states: self.thread.states.save(),
        }));
        self.mem.pages.checkpoint();
        Ok(())
    }

    /// Goes back to the checkpoint, which stays. Output already written is not taken back.
    pub fn reset(&mut self) -> Result<()> {
        self.drop_other_threads();
        let saved = self
            .checkpoint
            .as_ref()
            .ok_or_else(|| Stop::internal("reset without a checkpoint"))?;
        self.cpu.restore(&saved.registers)?;
        self.heap.clone_from(&saved.heap);
        self.meter.rewind_to(&saved.meter);
        self.stubs.truncate(saved.stub_count);
        self.states.rewind_to(&saved.states);
        self.thread.states.rewind_to(&saved.main_thread_states);
        self.thread.scope = Default::default();
        self.mem.pages.reset();
        Ok(())
    }
}
