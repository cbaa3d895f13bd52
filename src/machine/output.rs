//! Sends trace events and the guest's output on their way, in the order in which they happened.
//!
//! A send that misses is traced before its lookup, but its method is known only afterwards. What
//! happens meanwhile is held back, so that the send's record can be completed.

mod queue;
mod shortcut;

use std::collections::VecDeque;
use std::io::Write;

use super::console::{Console, write_failed};
use super::host::watch::{Shield, uncharged};
use super::{Machine, Note, Observer, Result};
use crate::trace::{Ending, Event, Filter, Record, Stream, TraceFile, Writer};

pub use shortcut::Shortcut;

/// Past this many items or bytes, a send is written without its method.
const MAX_HELD_ITEMS: usize = 1 << 14;
const MAX_HELD_BYTES: usize = 1 << 20;

/// Where trace records go.
pub enum Sink {
    /// Among what the guest writes there.
    Stderr(Writer),
    File(Writer, TraceFile),
}

impl Sink {
    #[inline]
    fn write(&mut self, text: &[u8], console: &mut Console) -> Result<()> {
        match self {
            Self::File(_, file) => {
                (file.write_all(text)).map_err(|error| write_failed("the trace", &error))
            }
            Self::Stderr(_) => console.write(Stream::Stderr, text),
        }
    }
}

enum Item {
    Record { record: Record, is_pending: bool },
    Output(Stream, Vec<u8>),
    Note { note: Note, depth: u32, thread: u32 },
}

pub struct Tracer {
    filter: Filter,
    sink: Sink,
    pub observer: Option<Box<dyn Observer>>,
    /// For the trace's last line.
    pub ending: Option<Ending>,
    held: VecDeque<Item>,
    held_bytes: usize,
    /// How many items have left `held`.
    released: usize,
    text: Vec<u8>,
    loose_steps: Vec<Event>,
}

/// A traced send whose method is not known yet.
pub struct PendingSend(usize);

impl Tracer {
    pub fn new(filter: Filter, sink: Sink) -> Self {
        Self {
            filter,
            sink,
            observer: None,
            ending: None,
            held: VecDeque::new(),
            held_bytes: 0,
            released: 0,
            text: Vec::new(),
            loose_steps: Vec::new(),
        }
    }

    pub fn filter(&self) -> &Filter {
        &self.filter
    }

    fn push(&mut self, item: Item, console: &mut Console) -> Result<()> {
        if let Some(observer) = &self.observer {
            observer.check_room().map_err(super::Stop::cannot_load)?;
        }
        if let Item::Output(_, bytes)
        | Item::Note {
            note: Note::Output(_, bytes),
            ..
        } = &item
        {
            self.held_bytes += bytes.len();
        }
        self.held.push_back(item);
        self.release(
            self.held.len() > MAX_HELD_ITEMS || self.held_bytes > MAX_HELD_BYTES,
            console,
        )
    }

    fn release(&mut self, even_pending: bool, console: &mut Console) -> Result<()> {
        let _shield = Shield::raise();
        while even_pending
            || !matches!(
                self.held.front(),
                Some(Item::Record {
                    is_pending: true,
                    ..
                })
            )
        {
            let Some(item) = self.held.pop_front() else {
                break;
            };
            self.released += 1;
            if let (Some(observer), Item::Record { record, .. }) = (&mut self.observer, &item) {
                uncharged(|| observer.record(record, self.filter.allows(record)));
                if !observer.shares_trace() {
                    continue;
                }
            }
            match item {
                Item::Note {
                    note,
                    depth,
                    thread,
                } => self.pass_on(note, depth, thread),
                Item::Record { record, .. } if self.filter.allows(&record) => {
                    self.write(record, console)?
                }
                Item::Record { record, .. } => {
                    let (Sink::Stderr(writer) | Sink::File(writer, _)) = &mut self.sink;
                    writer.pass_over(&record, &mut self.text);
                }
                Item::Output(stream, bytes) => self.write_output(stream, &bytes, console)?,
            }
        }
        Ok(())
    }

    fn pass_on(&mut self, note: Note, depth: u32, thread: u32) {
        if let Note::Output(_, bytes) = &note {
            self.held_bytes -= bytes.len();
        }
        if let Some(observer) = &mut self.observer {
            uncharged(|| observer.note(note, depth, thread));
        }
    }

    fn write(&mut self, record: Record, console: &mut Console) -> Result<()> {
        let (Sink::Stderr(writer) | Sink::File(writer, _)) = &mut self.sink;
        writer.write(record, &mut self.text);
        self.write_text(console)
    }

    fn write_output(&mut self, stream: Stream, bytes: &[u8], console: &mut Console) -> Result<()> {
        self.held_bytes -= bytes.len();
        if let Sink::Stderr(writer) = &mut self.sink {
            writer.flush(&mut self.text);
        }
        self.write_text(console)?;
        console.write(stream, bytes)
    }

    fn write_text(&mut self, console: &mut Console) -> Result<()> {
        let written = match self.text.is_empty() {
            true => Ok(()),
            false => self.sink.write(&self.text, console),
        };
        self.text.clear();
        written
    }

    fn flush(&mut self, console: &mut Console) -> Result<()> {
        let _shield = Shield::raise();
        self.release(true, console)?;
        let (Sink::Stderr(writer) | Sink::File(writer, _)) = &mut self.sink;
        writer.flush(&mut self.text);
        self.write_text(console)?;
        self.flush_file()
    }

    /// The first time, this replaces what the file held.
    pub fn flush_file(&mut self) -> Result<()> {
        match &mut self.sink {
            Sink::File(_, file) => file
                .flush()
                .map_err(|error| write_failed("the trace", &error)),
            _ => Ok(()),
        }
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        // Nobody is left to hear of a failure.
        let _ = self.end_trace();
    }
}

impl Machine {
    /// However the guest has ended, the trace gets its ending.
    pub fn end_trace(&mut self) -> Result<()> {
        let Some(mut tracer) = self.tracer.take() else {
            return Ok(());
        };
        let (Sink::Stderr(writer) | Sink::File(writer, _)) = &mut tracer.sink;
        writer.finish(tracer.ending.take(), &mut tracer.text);
        let mut written = (tracer.write_text(&mut self.console)).and(self.console.flush());
        if let Sink::File(_, file) = &mut tracer.sink {
            let finished = file.finish();
            written = written.and(finished.map_err(|error| write_failed("the trace", &error)));
        }
        match written {
            // A reader that has gone away wants no more.
            Err(super::Stop::Exit(_)) => Ok(()),
            written => written,
        }
    }

    /// Build an event only when this holds.
    #[inline]
    pub fn tracing(&self) -> bool {
        self.tracer.is_some()
    }

    /// Whether an event of this visibility reaches the trace, filters apart.
    pub fn shows(&self, is_internal: bool) -> bool {
        self.tracer
            .as_ref()
            .is_some_and(|tracer| !is_internal || tracer.filter.shows_internal())
    }

    /// Whether `--trace=args` is on.
    #[inline]
    pub fn shows_values(&self) -> bool {
        self.tracer
            .as_ref()
            .is_some_and(|tracer| tracer.filter.shows_values())
    }

    /// Whether `--trace=asm` is on.
    pub fn shows_instructions(&self) -> bool {
        self.tracer
            .as_ref()
            .is_some_and(|tracer| tracer.filter.shows_instructions())
    }

    /// Traces the event that `describe` builds, as internal when [`Self::is_internal`] holds.
    #[inline]
    pub fn trace(&mut self, describe: impl FnOnce(&mut Self) -> Result<Event>) -> Result<()> {
        self.trace_as(self.is_internal(), describe)
    }

    #[inline]
    pub fn trace_as(
        &mut self,
        is_internal: bool,
        describe: impl FnOnce(&mut Self) -> Result<Event>,
    ) -> Result<()> {
        if !self.shows(is_internal) {
            return Ok(());
        }
        let event = describe(self)?;
        self.push_record(event, is_internal, false)
    }

    /// Traces a send that [`Self::complete_send`] must follow, whether or not its lookup succeeds.
    pub fn trace_pending_send(&mut self, event: Event) -> Result<PendingSend> {
        let position = self
            .tracer
            .as_ref()
            .map_or(0, |tracer| tracer.released + tracer.held.len());
        self.push_record(event, self.is_internal(), true)?;
        Ok(PendingSend(position))
    }

    pub fn complete_send(
        &mut self,
        send: PendingSend,
        event: Event,
        is_internal: bool,
    ) -> Result<()> {
        let Some(tracer) = &mut self.tracer else {
            return Ok(());
        };
        let item = send
            .0
            .checked_sub(tracer.released)
            .and_then(|index| tracer.held.get_mut(index));
        if let Some(Item::Record { record, is_pending }) = item {
            *is_pending = false;
            record.internal = is_internal;
            record.event = event;
        }
        tracer.release(false, &mut self.console)
    }

    fn push_record(&mut self, event: Event, internal: bool, is_pending: bool) -> Result<()> {
        let record = Record {
            event,
            depth: self.thread.scope.depth(),
            thread: self.thread.id.0,
            internal,
        };
        match &mut self.tracer {
            Some(tracer) => tracer.push(Item::Record { record, is_pending }, &mut self.console),
            None => Ok(()),
        }
    }

    /// Tells the observer, if there is one, what `describe` builds.
    #[inline]
    pub fn observe(&mut self, describe: impl FnOnce(&mut Self) -> Result<Note>) -> Result<()> {
        if self
            .tracer
            .as_ref()
            .is_none_or(|tracer| tracer.observer.is_none())
        {
            return Ok(());
        }
        let note = describe(self)?;
        let (depth, thread) = (self.thread.scope.depth(), self.thread.id.0);
        self.tracer.as_mut().map_or(Ok(()), |tracer| {
            tracer.push(
                Item::Note {
                    note,
                    depth,
                    thread,
                },
                &mut self.console,
            )
        })
    }

    /// Writes to the guest's standard output or error.
    pub fn write_output(&mut self, stream: Stream, bytes: &[u8]) -> Result<()> {
        match &mut self.tracer {
            Some(Tracer {
                observer: Some(_), ..
            }) => self.observe(|_| Ok(Note::Output(stream, bytes.to_vec()))),
            Some(tracer) => tracer.push(Item::Output(stream, bytes.to_vec()), &mut self.console),
            None => self.console.write(stream, bytes),
        }
    }

    /// Up to `limit` bytes of standard input; none at its end.
    pub fn read_input(&mut self, limit: usize) -> Result<Vec<u8>> {
        self.flush_output()?;
        Ok(self.console.read(limit))
    }

    pub fn flush_output(&mut self) -> Result<()> {
        if self.tracing() {
            self.queue_loose_steps();
        }
        if let Some(tracer) = &mut self.tracer {
            tracer.flush(&mut self.console)?;
        }
        self.console.flush()
    }
}
