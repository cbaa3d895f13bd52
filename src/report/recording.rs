//! Follows a run, and keeps its events as a tree.

use std::cell::RefCell;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::Value;

use super::caches::{Caches, Moment};
use super::output::{self, Output};
use super::strings::{Strings, Text};
use crate::machine::{Note, Observer};
use crate::trace::{CacheResult, Event, Record, Stream, text};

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

#[derive(Default)]
pub struct Progress {
    max_events: usize,
    shares_trace: bool,
    shapes: FxHashMap<Record, u32>,
    /// The shapes of the events that are the page's own.
    markers: FxHashMap<&'static str, u32>,
    /// For each thread, the depth of each open event and the row that stands for it. That of an event
    /// which is filtered out is its nearest ancestor's.
    open: FxHashMap<u32, Vec<(u32, i32)>>,
    /// The last row is the record of the cache change that the next note tells of.
    has_cache_row: bool,
    text_bytes: usize,
    /// The limit that ended the recording.
    full: Option<String>,
    dropped_events: u64,
    /// The category that each attached method list came from.
    pub categories: FxHashMap<u64, String>,
    /// The classes that were realized or made, with their superclasses.
    pub born: IndexMap<String, Option<String>>,
}

impl Recording {
    pub fn new(max_events: u32, shares_trace: bool) -> Self {
        let progress = Progress {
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
        self.rows.shape.len()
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
        let output = (self.output.dropped_bytes > 0).then(|| {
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
        progress.full.is_none()
    }

    /// Adds a row, if there is room.
    fn add_row(
        &mut self,
        depth: u32,
        thread: u32,
        shape: impl FnOnce(&mut Self) -> u32,
    ) -> Option<usize> {
        let row = self.event_count();
        if !self.has_room(row + 1) {
            self.progress.dropped_events += 1;
            return None;
        }
        let (shape, parent) = (shape(self), self.nest(depth, thread, Some(row)));
        self.rows.shape.push(shape);
        self.rows.parent.push(parent);
        self.rows.thread.push(thread);
        Some(row)
    }

    /// Opens an event, and gives its parent.
    fn nest(&mut self, depth: u32, thread: u32, row: Option<usize>) -> i32 {
        let open = self.progress.open.entry(thread).or_default();
        while open.pop_if(|(other, _)| *other >= depth).is_some() {}
        let parent = open.last().map_or(-1, |&(_, row)| row);
        open.push((depth, row.map_or(parent, |row| row as i32)));
        parent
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

    fn marker_shape(&mut self, kind: &'static str, text: &str) -> u32 {
        if let Some(&shape) = self.progress.markers.get(kind) {
            return shape;
        }
        let shape = self.add_shape([kind, text]);
        self.progress.markers.insert(kind, shape);
        shape
    }

    /// Takes the fields from the event's JSON, so that a new kind or field needs no change here.
    fn shape_of(&mut self, record: &Record) -> u32 {
        let mut bare = record.clone();
        (bare.depth, bare.thread) = (0, 0);
        if let Some(&shape) = self.progress.shapes.get(&bare) {
            return shape;
        }
        self.note_birth(&bare.event);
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

    fn note_birth(&mut self, event: &Event) {
        let (class, superclass) = match event {
            Event::Realize {
                class, superclass, ..
            } => (class, superclass.clone()),
            Event::Modify {
                class,
                change,
                detail,
                ..
            } if change == "objc_allocateClassPair" => {
                (class, detail.strip_prefix(": ").map(str::to_owned))
            }
            _ => return,
        };
        self.progress.born.insert(class.clone(), superclass);
    }

    fn record(&mut self, record: &Record, is_shown: bool) {
        let (depth, thread) = (record.depth, record.thread);
        if !is_shown {
            self.nest(depth, thread, None);
            return;
        }
        let Some(row) = self.add_row(depth, thread, |this| this.shape_of(record)) else {
            return;
        };
        match &record.event {
            Event::Send {
                class,
                meta,
                selector,
                cache: CacheResult::Hit,
                ..
            } => {
                let (class, selector) = (self.strings.add(class), self.strings.add(selector));
                self.caches.hit(row, class, *meta, selector);
            }
            Event::Fill { .. } | Event::Grow { .. } | Event::Flush { .. } => {
                self.progress.has_cache_row = true
            }
            _ => {}
        }
    }

    fn note(&mut self, note: Note, depth: u32, thread: u32) {
        let rows = self.event_count();
        match note {
            Note::Main => {
                self.add_row(depth, thread, |this| {
                    this.marker_shape("main", "start-up ends, and main is called")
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
                    self.add_row(depth, thread, |this| this.marker_shape(kind, ""))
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
