//! Events that arise inside a hook, where a failure to write them could not be reported.

use super::Item;
use crate::machine::{Machine, Result};
use crate::trace::{Event, Record};

/// Only the search of a corrupt cache takes more.
const MAX_LOOSE_STEPS: usize = 1 << 14;

impl Machine {
    /// The record is written with the next one, or at the next flush.
    pub fn queue_record(&mut self, event: Event, depth: u32, internal: bool) {
        let thread = self.thread.id.0;
        if let Some(tracer) = &mut self.tracer {
            let record = Record {
                event,
                depth,
                thread,
                internal,
            };
            tracer.held.push_back(Item::Record {
                record,
                is_pending: false,
            });
        }
    }

    /// For a hook that can end the run, and whose records might otherwise pile up for ever.
    pub(in crate::machine) fn write_record(
        &mut self,
        event: Event,
        depth: u32,
        internal: bool,
    ) -> Result<()> {
        let record = Record {
            event,
            depth,
            thread: self.thread.id.0,
            internal,
        };
        let item = Item::Record {
            record,
            is_pending: false,
        };
        (self.tracer.as_mut()).map_or(Ok(()), |tracer| tracer.push(item, &mut self.console))
    }

    /// Keeps one of the messenger's steps until the send that it belongs to has been traced.
    pub fn add_loose_step(&mut self, step: Event) {
        if let Some(tracer) = &mut self.tracer {
            tracer.loose_steps.truncate(MAX_LOOSE_STEPS);
            tracer.loose_steps.push(step);
        }
    }

    pub fn latest_loose_step(&mut self) -> Option<&mut Event> {
        self.tracer.as_mut()?.loose_steps.last_mut()
    }

    pub fn take_loose_steps(&mut self) -> Vec<Event> {
        let steps = self.tracer.as_mut().map(|tracer| &mut tracer.loose_steps);
        steps.map(std::mem::take).unwrap_or_default()
    }

    /// For steps that no send will claim, as when the messenger faults.
    pub fn queue_loose_steps(&mut self) {
        self.queue_unfinished_instruction();
        for step in self.take_loose_steps() {
            self.queue_record(step, self.trace_depth(), false);
        }
    }
}
