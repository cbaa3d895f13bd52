//! The trace as a timeline, in the JSON trace event format that Perfetto opens.
//!
//! Each event takes one microsecond, so a slice is as wide as the number of events within it.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::json;

use super::event::{Event, Record, method_name};
use super::text;

const VERSION: u32 = 1;
const PROCESS: u32 = 1;

#[derive(Default)]
pub struct Timeline {
    now: u64,
    tracks: BTreeMap<u32, Track>,
}

#[derive(Default)]
struct Track {
    /// The depth of each slice that has not ended.
    open: Vec<u32>,
    /// When the thread's latest event ended.
    end: u64,
}

#[derive(Serialize)]
struct Entry<'a> {
    ph: char,
    pid: u32,
    tid: u64,
    ts: u64,
    #[serde(flatten)]
    label: Option<Label<'a>>,
}

#[derive(Serialize)]
struct Label<'a> {
    name: &'a str,
    cat: &'a str,
    args: &'a Record,
}

/// Ends with an entry, so that every later one can begin with a comma.
pub fn header(runtime: &str) -> String {
    let about = json!({"format": "objemu-perfetto", "version": VERSION, "runtime": runtime});
    let name = format!("objemu, objc4-{runtime}");
    let process =
        json!({"ph": "M", "pid": PROCESS, "name": "process_name", "args": {"name": name}});
    format!("{{\"otherData\":{about},\"traceEvents\":[\n{process}")
}

/// Perfetto takes thread 0 for the kernel's idle task.
fn track_id(thread: u32) -> u64 {
    u64::from(thread) + 1
}

fn append(entry: &impl Serialize, out: &mut Vec<u8>) {
    out.extend_from_slice(b",\n");
    // Writing to a `Vec` cannot fail.
    let _ = serde_json::to_writer(out, entry);
}

impl Timeline {
    pub fn write(&mut self, record: &Record, out: &mut Vec<u8>) {
        self.pass_over(record, out);
        let (event, tid) = (&record.event, track_id(record.thread));
        let track = self.tracks.entry(record.thread).or_insert_with(|| {
            let name = match record.thread {
                0 => "main thread".to_owned(),
                id => format!("thread {id}"),
            };
            let entry = json!({"ph": "M", "pid": PROCESS, "tid": tid, "name": "thread_name", "args": {"name": name}});
            append(&entry, out);
            Track::default()
        });
        let (ph, name) = match slice_name(event) {
            Some(name) => {
                track.open.push(record.depth);
                ('B', name)
            }
            None => ('i', format!("{} {}", event.kind(), text::details(event))),
        };
        let label = Some(Label {
            name: &name,
            cat: event.kind(),
            args: record,
        });
        append(
            &Entry {
                ph,
                pid: PROCESS,
                tid,
                ts: self.now,
                label,
            },
            out,
        );
        self.now += 1;
        track.end = self.now;
    }

    /// An event that is not shown still tells which slices have ended.
    pub fn pass_over(&mut self, record: &Record, out: &mut Vec<u8>) {
        if let Some(track) = self.tracks.get_mut(&record.thread) {
            track.end_slices(record.thread, record.depth, out);
        }
    }

    pub fn finish(&mut self, out: &mut Vec<u8>) {
        for (&thread, track) in &mut self.tracks {
            track.end_slices(thread, 0, out);
        }
        out.extend_from_slice(b"\n]}\n");
    }
}

impl Track {
    fn end_slices(&mut self, thread: u32, depth: u32, out: &mut Vec<u8>) {
        while self.open.pop_if(|open| *open >= depth).is_some() {
            let (tid, ts) = (track_id(thread), self.end);
            append(
                &Entry {
                    ph: 'E',
                    pid: PROCESS,
                    tid,
                    ts,
                    label: None,
                },
                out,
            );
        }
    }
}

/// `None` for an event under which nothing nests. A name holds no object, so that Perfetto's
/// totals by name are totals by method.
fn slice_name(event: &Event) -> Option<String> {
    match event {
        Event::Phase { name }
        | Event::Constructor { function: name }
        | Event::Call { function: name, .. } => Some(name.clone()),
        Event::Memory { step, .. } => Some(step.clone()),
        Event::Load { .. } | Event::Initialize { .. } | Event::Send { .. } => {
            let (class, meta, selector) = event.method()?;
            Some(match event.imp() {
                Some(imp) if imp.starts_with(['-', '+']) => imp.to_owned(),
                _ if class.is_empty() => method_name("nil", false, selector),
                _ => method_name(class, meta, selector),
            })
        }
        _ => None,
    }
}
