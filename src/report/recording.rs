//! Follows a run, and keeps its events as a tree.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::Value;

use super::caches::{Caches, Moment};
use super::ending::Signal;
use super::histories::{Histories, Place};
use super::output::{self, Output};
use super::strings::{Strings, Text};
use crate::machine::{Note, Observer};
use crate::trace::{CacheResult, Event, Filter, Record, Stream, text};

/// The most text that distinct events and cache entries may have between them.
const MAX_TEXT_BYTES: usize = 128 << 20;
/// Filters do not thin these out, since a cache can be replayed only from all of them.
const MAX_CACHE_STEPS: usize = 1_000_000;

#[derive(Default, Serialize)]
pub struct Recording {
    pub strings: Strings,
    /// Each distinct event: its kind, its line in a text trace, then each field's name and value.
    shapes: Vec<Vec<Text>>,
    rows: Rows,
    pub caches: Caches,
    output: Output,
    unrecorded: Unrecorded,
    #[serde(skip)]
    pub progress: Progress,
}

/// A column for each property of an event.
#[derive(Default, Serialize)]
struct Rows {
    shape: Vec<u32>,
    /// -1 at the top level.
    parent: Vec<i32>,
    thread: Vec<u32>,
}

/// The events that happened and have no row, so that the page need not take them for none.
#[derive(Default, Serialize)]
struct Unrecorded {
    /// How many there were of each kind.
    before_main: BTreeMap<&'static str, u64>,
    from_main: BTreeMap<&'static str, u64>,
    /// A limit ended the recording.
    is_cut: bool,
}

#[derive(Default)]
pub struct Progress {
    filter: Filter,
    has_reached_main: bool,
    /// The rows that mark a death, which are not events.
    death_rows: usize,
    pub signal: Option<Signal>,
    max_events: usize,
    shares_trace: bool,
    shapes: FxHashMap<Record, u32>,
    /// The shapes of the events that are the page's own.
    markers: FxHashMap<&'static str, u32>,
    /// For each thread, the depth of each open event and the row that stands for it. That of an event
    /// which is filtered out is its nearest ancestor's.
    open: FxHashMap<u32, Vec<(u32, Option<usize>)>>,
    /// The last row is the record of the cache change that the next note tells of.
    has_cache_row: bool,
    text_bytes: usize,
    /// The limit that ended the recording.
    full: Option<String>,
    dropped_events: u64,
    /// The category that each attached method list came from.
    pub categories: FxHashMap<u64, String>,
    pub histories: Histories,
}

impl Recording {
    pub fn new(max_events: u32, filter: Filter, shares_trace: bool) -> Self {
        let progress = Progress {
            filter,
            max_events: max_events as usize,
            shares_trace,
            ..Progress::default()
        };
        Self {
            progress,
            ..Self::default()
        }
    }

    pub fn event_count(&self) -> usize {
        self.rows.shape.len() - self.progress.death_rows
    }

    pub fn is_output_cut(&self) -> bool {
        self.output.dropped_bytes > 0
    }

    /// Adds a row at each thread and depth, whatever the filter and the limits.
    pub fn mark_death(&mut self, cause: &str, places: &[(u32, u32)]) -> Vec<usize> {
        let shape = self.add_shape(["end", cause]);
        self.progress.death_rows += places.len();
        let rows = places.iter();
        rows.filter_map(|&(thread, depth)| self.push_row(depth, thread, shape).row)
            .collect()
    }

    /// A sentence for each limit that was reached.
    pub fn omissions(&self) -> Vec<String> {
        let events = self.progress.full.as_ref().map(|limit| {
            format!(
                "The limit of {limit} was reached: events and caches stop there, and {} later events are left out. \
                 --only, --skip and --trace=KINDS choose fewer.",
                self.progress.dropped_events
            )
        });
        let output = self.is_output_cut().then(|| {
            format!(
                "The limit of {} lines or {} MB of output was reached: {} later bytes are left out.",
                output::MAX_LINES,
                output::MAX_BYTES >> 20,
                self.output.dropped_bytes
            )
        });
        events.into_iter().chain(output).collect()
    }

    /// Whether the recording goes on, given that it is to hold this many events.
    fn has_room(&mut self, events: usize) -> bool {
        let progress = &mut self.progress;
        if progress.full.is_some() {
            return false;
        }
        progress.full = if events > progress.max_events {
            Some(format!("{} events", progress.max_events))
        } else if self.caches.step_count >= MAX_CACHE_STEPS {
            Some(format!("{MAX_CACHE_STEPS} cache steps"))
        } else if progress.text_bytes > MAX_TEXT_BYTES {
            Some(format!("{} MB of text", MAX_TEXT_BYTES >> 20))
        } else {
            None
        };
        self.unrecorded.is_cut = progress.full.is_some();
        progress.full.is_none()
    }

    /// Adds a row, if there is room.
    fn add_row(
        &mut self,
        kind: &'static str,
        depth: u32,
        thread: u32,
        shape: impl FnOnce(&mut Self) -> u32,
    ) -> Place {
        if !self.has_room(self.event_count() + 1) {
            self.progress.dropped_events += 1;
            return self.leave_out(kind, depth, thread);
        }
        let shape = shape(self);
        self.push_row(depth, thread, shape)
    }

    fn push_row(&mut self, depth: u32, thread: u32, shape: u32) -> Place {
        let place = self.nest(depth, thread, Some(self.rows.shape.len()));
        self.rows.shape.push(shape);
        let parent = place.within.map_or(-1, |row| row as i32);
        self.rows.parent.push(parent);
        self.rows.thread.push(thread);
        place
    }

    fn leave_out(&mut self, kind: &'static str, depth: u32, thread: u32) -> Place {
        let counts = match self.progress.has_reached_main {
            true => &mut self.unrecorded.from_main,
            false => &mut self.unrecorded.before_main,
        };
        *counts.entry(kind).or_default() += 1;
        self.nest(depth, thread, None)
    }

    /// Opens an event.
    fn nest(&mut self, depth: u32, thread: u32, row: Option<usize>) -> Place {
        let open = self.progress.open.entry(thread).or_default();
        while open.pop_if(|(other, _)| *other >= depth).is_some() {}
        let within = open.last().and_then(|&(_, row)| row);
        open.push((depth, row.or(within)));
        Place { row, within }
    }

    fn add_shape<'a>(&mut self, texts: impl IntoIterator<Item = &'a str>) -> u32 {
        let add = |text: &str| {
            self.progress.text_bytes += text.len();
            self.strings.add(text)
        };
        let shape = texts.into_iter().map(add).collect();
        self.shapes.push(shape);
        self.shapes.len() as u32 - 1
    }

    /// Adds an event that is the page's own.
    fn add_marker(&mut self, kind: &'static str, text: &str, depth: u32, thread: u32) -> Place {
        self.add_row(kind, depth, thread, |this| {
            if let Some(&shape) = this.progress.markers.get(kind) {
                return shape;
            }
            let shape = this.add_shape([kind, text]);
            this.progress.markers.insert(kind, shape);
            shape
        })
    }

    /// Takes the fields from the event's JSON, so that a new kind or field needs no change here.
    fn shape_of(&mut self, record: &Record) -> u32 {
        let mut bare = record.clone();
        (bare.depth, bare.thread) = (0, 0);
        if let Some(&shape) = self.progress.shapes.get(&bare) {
            return shape;
        }
        let (kind, line) = (bare.event.kind(), text::line(&bare));
        let json = serde_json::to_value(&bare).unwrap_or_default();
        let fields: Vec<_> = (json.as_object().into_iter().flatten())
            .filter(|(name, value)| {
                !["event", "depth", "thread"].contains(&name.as_str()) && !value.is_null()
            })
            .map(|(name, value)| (name, plain(value)))
            .collect();
        let heading = [kind, line.strip_prefix(kind).unwrap_or(&line).trim_start()];
        let fields = fields
            .iter()
            .flat_map(|(name, value)| [name.as_str(), value]);
        let shape = self.add_shape(heading.into_iter().chain(fields));
        self.progress.shapes.insert(bare, shape);
        shape
    }

    fn record(&mut self, record: &Record, is_shown: bool) {
        if record.internal && !self.progress.filter.shows_internal() {
            self.nest(record.depth, record.thread, None);
        } else {
            self.add_event(record, is_shown);
        }
    }

    fn add_event(&mut self, record: &Record, is_shown: bool) {
        let (kind, depth, thread) = (record.event.kind(), record.depth, record.thread);
        let place = match is_shown {
            true => self.add_row(kind, depth, thread, |this| this.shape_of(record)),
            false => self.leave_out(kind, depth, thread),
        };
        self.progress.histories.add(&record.event, place);
        if self.unrecorded.is_cut {
            return;
        }
        match &record.event {
            Event::Send {
                class,
                meta,
                selector,
                cache: CacheResult::Hit,
                ..
            } => {
                let (class, selector) = (self.strings.add(class), self.strings.add(selector));
                self.caches.hit(place.row, class, *meta, selector);
            }
            Event::Fill { .. } | Event::Grow { .. } | Event::Flush { .. } => {
                self.progress.has_cache_row = is_shown
            }
            _ => {}
        }
    }

    fn note(&mut self, note: Note, depth: u32, thread: u32) {
        let rows = self.event_count();
        match note {
            Note::Main => {
                self.progress.has_reached_main = true;
                self.add_marker("main", "start-up ends, and main is called", depth, thread);
            }
            Note::InternalChange(event) => {
                let is_shown = self.progress.filter.allows_event(&event);
                let record = Record {
                    event,
                    depth,
                    thread,
                    internal: true,
                };
                self.add_event(&record, is_shown);
            }
            Note::FatalSignal(message) => {
                self.progress.signal = Some(Signal {
                    message,
                    thread,
                    depth,
                });
            }
            Note::Output(stream, bytes) => {
                let kind = if stream == Stream::Stdout {
                    "stdout"
                } else {
                    "stderr"
                };
                let mut output = std::mem::take(&mut self.output);
                output.write(stream, &bytes, || {
                    self.add_marker(kind, "", depth, thread).row
                });
                self.output = output;
            }
            Note::Cache {
                class,
                event,
                stale,
            } => {
                let has_row = std::mem::take(&mut self.progress.has_cache_row);
                if has_row || self.has_room(rows) {
                    let moment = Moment {
                        row: rows - usize::from(has_row),
                        hidden: !has_row,
                    };
                    let known = self.strings.bytes();
                    self.caches
                        .change(&mut self.strings, moment, class, event, stale);
                    self.progress.text_bytes += self.strings.bytes() - known;
                }
            }
            Note::Disposal { class } if self.has_room(rows) => self.caches.dispose(rows, class),
            Note::Disposal { class } => self.caches.forget(class),
            Note::CategoryList { list, category } => {
                self.progress.categories.insert(list, category);
            }
        }
    }
}

/// A field's value as people write it.
fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    }
}

impl Observer for Rc<RefCell<Recording>> {
    fn record(&mut self, record: &Record, is_shown: bool) {
        self.borrow_mut().record(record, is_shown);
    }

    fn note(&mut self, note: Note, depth: u32, thread: u32) {
        self.borrow_mut().note(note, depth, thread);
    }

    fn shares_trace(&self) -> bool {
        self.borrow().progress.shares_trace
    }
}
