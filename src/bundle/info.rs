//! Reads an `Info.plist`, XML or binary.

use std::io::Cursor;
use std::path::Path;

use plist::stream::{Event, Reader};
use plist::{Dictionary, Value};

use super::{Result, about};

/// A binary list can name one value many times, so this also limits what it expands to.
const MAX_SIZE: usize = 16 << 20;
const MAX_DEPTH: usize = 64;

pub fn read(path: &Path) -> Result<Dictionary> {
    let metadata = path.metadata().map_err(|error| about(path, error))?;
    let too_large = || about(path, "too large or too deeply nested for an Info.plist");
    if !metadata.is_file() {
        return Err(about(path, "not a regular file"));
    }
    if metadata.len() > MAX_SIZE as u64 {
        return Err(too_large());
    }
    let bytes = std::fs::read(path).map_err(|error| about(path, error))?;
    let invalid = |error| about(path, format!("not a valid property list ({error})"));
    let (mut events, mut size, mut depth) = (Vec::new(), 0, 0usize);
    for event in Reader::new(Cursor::new(bytes)) {
        let event = event.map_err(invalid)?;
        size += size_of::<Event>();
        match &event {
            Event::StartArray(_) | Event::StartDictionary(_) => depth += 1,
            Event::EndCollection => depth = depth.saturating_sub(1),
            Event::String(text) => size += text.len(),
            Event::Data(data) => size += data.len(),
            _ => {}
        }
        if size > MAX_SIZE || depth > MAX_DEPTH {
            return Err(too_large());
        }
        events.push(Ok(event));
    }
    let value = Value::from_events(events).map_err(invalid)?;
    (value.into_dictionary()).ok_or_else(|| about(path, "it does not hold a dictionary"))
}

pub fn text<'a>(dictionary: &'a Dictionary, key: &str) -> Option<&'a str> {
    dictionary.get(key)?.as_string()
}

pub fn items<'a>(
    dictionary: &'a Dictionary,
    key: &str,
) -> impl Iterator<Item = &'a Value> + use<'a> {
    (dictionary.get(key).and_then(Value::as_array).into_iter()).flatten()
}
