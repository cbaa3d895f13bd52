//! Takes the whole machine back to an earlier moment, at the cost of the pages written since.

use super::cpu::Context;
use super::heap::Heap;
use super::meter::Meter;
use super::scheduler::HeldThreads;
use super::state::{MachineStates, ThreadStates};
use super::{Machine, Result, Stop};

pub(super) struct Checkpoint {
    registers: Context,
    heap: Heap,
    meter: Meter,
    stub_count: usize,
    states: MachineStates,
    main_thread_states: ThreadStates,
    pub threads: HeldThreads,
}

impl Machine {
    /// Replaces any earlier checkpoint. Call it outside [`Self::enter`]. It fails, and changes
    /// nothing, unless [`Self::can_hold_threads`].
    pub fn checkpoint(&mut self) -> Result<()> {
        self.flush_output()?;
        let registers = self.cpu.save()?;
        let threads = self.hold_threads()?;
        self.cpu.restore(&registers)?;
        self.map_heap_ahead();
        self.checkpoint = Some(Box::new(Checkpoint {
            registers,
            threads,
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
        let saved =
            (self.checkpoint.take()).ok_or_else(|| Stop::internal("reset without a checkpoint"))?;
        let restored = self.restore_threads(&saved.threads);
        let saved = &**self.checkpoint.insert(saved);
        restored?;
        self.cpu.restore(&saved.registers)?;
        self.heap.rewind_to(&saved.heap);
        self.meter.rewind_to(&saved.meter);
        self.stubs.truncate(saved.stub_count);
        self.states.rewind_to(&saved.states);
        self.thread.states.rewind_to(&saved.main_thread_states);
        self.thread.scope = Default::default();
        self.mem.pages.reset();
        Ok(())
    }
}
