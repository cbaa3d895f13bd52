//! Shows a fuzzer the guest's look-ups in dictionaries and archives.

use super::collection::cluster::concrete_name;
use super::dictionary::table_of;
use super::string::{string_length, string_value};
use crate::frameworks::support::objects;
use crate::machine::layout::IMAGES;
use crate::machine::{Machine, Result};
use crate::objc::inquiries::{Inquiry, affords, fingerprint, note, note_value};
use crate::objc::{Class, Id};

const MAX_KEY_LENGTH: u64 = 256;
/// What it costs to read one key, as a number of bytes.
const KEY_EFFORT: usize = 256;
/// How many of a table's keys are offered in place of one that it lacks.
const MAX_ALTERNATIVES: usize = 16;

#[inline]
pub fn note_look_up(m: &mut Machine, dictionary: Id, key: Id) {
    if m.logs_comparisons() {
        let _ = record_look_up(m, dictionary, key);
    }
}

/// Runs none of the guest's code.
fn text_of(m: &mut Machine, key: Id) -> Result<Option<String>> {
    let string = objects::class(m, "NSString")?;
    let is_text = !key.is_nil()
        && key.class(m)?.is_host()
        && key.is_kind_of(m, string)?
        && string_length(m, key)? <= MAX_KEY_LENGTH;
    is_text.then(|| string_value(m, key)).transpose()
}

#[cold]
fn record_look_up(m: &mut Machine, dictionary: Id, key: Id) -> Result<()> {
    let entries = match table_of(m, dictionary)? {
        Some(table) => {
            let count = table.len(m)? as usize;
            if !affords(m, (count + 1) * KEY_EFFORT) {
                return Ok(());
            }
            table.entries(m)?
        }
        None if concrete_name(m, dictionary)? == b"__NSDictionary0" => Vec::new(),
        None => return Ok(()),
    };
    let Some(wanted) = text_of(m, key)? else {
        return Ok(());
    };
    let mut keys = Vec::new();
    for (other, value) in entries {
        match text_of(m, other)? {
            Some(text) if text == wanted => {
                note_value(m, &wanted, value);
                return Ok(());
            }
            text => keys.extend(text),
        }
    }
    // A key that is no constant may have come from the input, and the table from the program.
    if !IMAGES.contains(&key.0) {
        for other in keys.iter().take(MAX_ALTERNATIVES) {
            m.note_compared_bytes(wanted.as_bytes(), other.as_bytes());
        }
    }
    note_miss(m, keys.iter().map(String::as_str), &wanted);
    Ok(())
}

fn note_miss<'a>(m: &mut Machine, keys: impl Iterator<Item = &'a str>, key: &str) {
    note_value(m, key, Id::NIL);
    let (fingerprint, key) = (fingerprint(keys), key.to_owned());
    note(m, Inquiry::Missed { fingerprint, key });
}

/// `keys` are those of the object that is being decoded.
pub fn note_missing_field(m: &mut Machine, keys: &[String], key: &str) {
    if affords(m, keys.len() * KEY_EFFORT) {
        let keys = keys.iter().map(String::as_str);
        note_miss(m, keys.filter(|&it| it != "$class"), key);
    }
}

#[inline]
pub fn note_allowed_classes(m: &mut Machine, key: &str, classes: Option<&[Id]>) {
    if !m.logs_comparisons() {
        return;
    }
    for class in classes.unwrap_or_default() {
        if let Ok(class) = Class(class.0).name(m) {
            let key = Some(key.to_owned());
            note(m, Inquiry::Expected { key, class });
        }
    }
}
