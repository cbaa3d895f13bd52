//! Writes a send that has been traced before, with no record made for it.

use std::rc::Rc;

use super::{Sink, Tracer};
use crate::machine::{Machine, Result};
use crate::trace::{Event, Occasion, SendLine, TraceFormat};

/// All that tracing a send takes, when only its receiver, depth and thread are new.
pub enum Shortcut {
    FilteredOut,
    Line(SendLine),
}

impl Tracer {
    fn shortcut_for(&self, send: &Event) -> Option<Shortcut> {
        if self.observer.is_some() || self.filter.shows_values() || self.filter.shows_instructions()
        {
            return None;
        }
        let (Sink::Stderr(writer) | Sink::File(writer, _)) = &self.sink;
        match (writer.format(), self.filter.allows_event(send)) {
            (TraceFormat::Text | TraceFormat::Jsonl, false) => Some(Shortcut::FilteredOut),
            (TraceFormat::Jsonl, true) => SendLine::new(send.clone()).map(Shortcut::Line),
            _ => None,
        }
    }
}

impl Machine {
    /// `None` when each such send needs a record.
    pub fn shortcut_for(&self, send: &Event) -> Option<Shortcut> {
        self.tracer.as_ref()?.shortcut_for(send)
    }

    /// Gives whether the send was traced, which it cannot be ahead of records that are held back.
    #[inline]
    pub fn trace_by_shortcut(
        &mut self,
        shortcut: &Shortcut,
        object: Option<(Rc<str>, u64)>,
        internal: bool,
    ) -> Result<bool> {
        let Some(tracer) = self.tracer.as_mut().filter(|tracer| tracer.held.is_empty()) else {
            return Ok(false);
        };
        if let Shortcut::Line(line) = shortcut {
            let (depth, thread) = (self.thread.scope.depth(), self.thread.id.0);
            let (Sink::Stderr(writer) | Sink::File(writer, _)) = &mut tracer.sink;
            writer.begin(&mut tracer.text);
            if !tracer.text.is_empty() {
                tracer.write_text(&mut self.console)?;
            }
            let occasion = Occasion {
                object,
                depth,
                thread,
                internal,
            };
            line.with_line(occasion, |line| tracer.sink.write(line, &mut self.console))?;
        }
        Ok(true)
    }
}
