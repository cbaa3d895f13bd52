//! NSPropertyListSerialization, and the passage between objects and property list values.

mod open_step;

use std::io::Cursor;
use std::time::{Duration, SystemTime};

use plist::stream::{Event, Reader};
use plist::{Uid, Value};

use super::array::{array_items, new_array, new_mutable_array};
use super::collection::invalid_argument;
use super::data::{data_bytes, new_data};
use super::date::{DISTANT_PAST, SINCE_1970, date_value, new_date};
use super::dictionary::{dictionary_entries, make_with_capacity};
use super::files::contents::{decode_text, marked_encoding};
use super::number::{Number, new_number, number_value};
use super::string::{is_string, new_string, string_value};
use crate::dyld::Exports;
use crate::frameworks::support::failure::{Attempt, cocoa_error, format_error, reporting};
use crate::frameworks::support::objects::is_kind_of;
use crate::machine::{Machine, Ptr, Result};
use crate::objc::{self, Class, ClassBuilder, Id, define_class, send};

/// A graph can name one value many times, so this limits what it expands to.
pub const MAX_SIZE: usize = 256 << 20;
const MAX_DEPTH: usize = 512;
const TOO_LARGE: &str = "The property list is too large";
const READ_CORRUPT: i64 = 3840;
const WRITE_INVALID: i64 = 3851;
/// How XML spells a keyed archive's reference.
const UID_KEY: &str = "CF$UID";

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    OpenStep = 1,
    Xml = 100,
    Binary = 200,
}

impl Format {
    pub fn writable(number: u64) -> Option<Self> {
        [Self::Xml, Self::Binary]
            .into_iter()
            .find(|&format| format as u64 == number)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mutability {
    None,
    Containers,
    Leaves,
}

pub fn exports(e: &mut Exports) {
    define_class(e, "NSPropertyListSerialization", Some("NSObject"), describe);
}

pub fn parse(m: &mut Machine, bytes: &[u8]) -> Attempt<(Value, Format)> {
    let parsed = if bytes.is_empty() {
        Err("Cannot parse a NULL or zero-length data".into())
    } else if bytes.starts_with(b"bplist") {
        read_events(bytes, Format::Binary)
    } else {
        match decode_text(m, bytes, marked_encoding(bytes))?.as_deref() {
            None => Err("Conversion of string failed.".into()),
            Some("") => Err("Conversion of string failed. The string is empty.".into()),
            Some(text) => return parse_text(m, text),
        }
    };
    parsed.map_err(|problem| format_error(m, READ_CORRUPT, &problem).into())
}

/// What is not XML may be OpenStep. The error is the first reader's, and holds the second's.
fn parse_text(m: &mut Machine, text: &str) -> Attempt<(Value, Format)> {
    let start = text.trim_start();
    let as_xml = match start.chars().next() {
        Some('<') => read_events(start.as_bytes(), Format::Xml),
        Some(other) => {
            let line = line_number(&text[..text.len() - start.len()]);
            Err(format!("Unexpected character {other} at line {line}"))
        }
        None => Err("No XML content found".into()),
    };
    let problem = match as_xml {
        Ok(parsed) => return Ok(parsed),
        Err(problem) => problem,
    };
    let second = match open_step::parse(m, text)? {
        Ok(value) => return Ok((value, Format::OpenStep)),
        Err(problem) => format_error(m, READ_CORRUPT, &problem)?,
    };
    let texts = [("NSDebugDescription", &*problem)];
    let objects = [("kCFPropertyListOldStyleParsingError", second)];
    Err(cocoa_error(m, READ_CORRUPT, &texts, &objects).into())
}

/// Of what comes after this text.
fn line_number(before: &str) -> usize {
    1 + before.matches(['\r', '\n']).count() - before.matches("\r\n").count()
}

fn read_events(bytes: &[u8], format: Format) -> std::result::Result<(Value, Format), String> {
    let mut size = 0;
    let events = Reader::new(Cursor::new(bytes)).map_while(|event| {
        size += size_of::<Value>()
            + match &event {
                Ok(Event::String(text)) => text.len(),
                Ok(Event::Data(data)) => data.len(),
                _ => 0,
            };
        (size <= MAX_SIZE).then_some(event)
    });
    match Value::from_events(events) {
        _ if size > MAX_SIZE => Err(TOO_LARGE.into()),
        value => value
            .map(|value| (value, format))
            .map_err(|error| error.to_string()),
    }
}

/// The index that a keyed archive's reference holds, in either spelling.
pub fn uid_of(value: &Value) -> Option<u64> {
    match value {
        Value::Uid(uid) => Some(uid.get()),
        Value::Dictionary(entries) if entries.len() == 1 => {
            entries.get(UID_KEY)?.as_unsigned_integer()
        }
        _ => None,
    }
}

fn spelled_out(uid: u64) -> Value {
    Value::Dictionary([(UID_KEY, uid)].into_iter().collect())
}

fn prepare(value: &mut Value, format: Format) {
    match (uid_of(value), value) {
        (Some(uid), value) if format == Format::Xml => *value = spelled_out(uid),
        (Some(uid), value) => *value = Value::Uid(Uid::new(uid)),
        (_, Value::Array(items)) => items.iter_mut().for_each(|item| prepare(item, format)),
        (_, Value::Dictionary(entries)) => {
            if format == Format::Xml {
                entries.sort_keys();
            }
            entries.values_mut().for_each(|item| prepare(item, format));
        }
        (_, Value::Date(date)) if format == Format::Xml => {
            *date = plist_date(seconds_of(*date).floor())
        }
        _ => {}
    }
}

pub fn serialize(m: &mut Machine, mut value: Value, format: Format) -> Attempt<Vec<u8>> {
    prepare(&mut value, format);
    let mut bytes = Vec::new();
    let written = match format {
        Format::Binary => value.to_writer_binary(&mut bytes),
        _ => value.to_writer_xml(&mut bytes).map(|()| bytes.push(b'\n')),
    };
    written
        .map(|()| bytes)
        .map_err(|error| format_error(m, WRITE_INVALID, &error.to_string()).into())
}

fn reference_time() -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs_f64(SINCE_1970)
}

fn seconds_of(date: plist::Date) -> f64 {
    match SystemTime::from(date).duration_since(reference_time()) {
        Ok(after) => after.as_secs_f64(),
        Err(before) => -before.duration().as_secs_f64(),
    }
}

/// Held within the years that have four digits.
fn plist_date(seconds: f64) -> plist::Date {
    const END_OF_9999: f64 = 252_423_993_599.0;
    let seconds = seconds.clamp(DISTANT_PAST, END_OF_9999);
    let distance = Duration::try_from_secs_f64(seconds.abs()).unwrap_or_default();
    (if seconds < 0.0 {
        reference_time() - distance
    } else {
        reference_time() + distance
    })
    .into()
}

/// An autoreleased mutable copy, if one is wanted.
pub fn thawed(m: &mut Machine, object: Id, is_wanted: bool) -> Result<Id> {
    if !is_wanted {
        return Ok(object);
    }
    let copy = send(m, object, "mutableCopy", ())?;
    objc::autorelease(m, copy)
}

/// For a value that was not read from text.
pub fn to_object(m: &mut Machine, value: &Value, mutability: Mutability) -> Result<Id> {
    to_object_as_read(m, value, mutability, Format::Binary)
}

/// Each format's reader starts its dictionaries at another size, which shows in their order.
pub fn to_object_as_read(
    m: &mut Machine,
    value: &Value,
    mutability: Mutability,
    format: Format,
) -> Result<Id> {
    m.check_host_stack()?;
    let (is_frozen, has_mutable_leaves) = (
        mutability == Mutability::None,
        mutability == Mutability::Leaves,
    );
    match value {
        Value::Array(items) => {
            let items = items
                .iter()
                .map(|item| to_object_as_read(m, item, mutability, format))
                .collect::<Result<Vec<_>>>()?;
            (if is_frozen {
                new_array
            } else {
                new_mutable_array
            })(m, &items)
        }
        Value::Dictionary(entries) => {
            let entries = entries.iter().map(|(key, item)| {
                Ok((
                    new_string(m, key)?,
                    to_object_as_read(m, item, mutability, format)?,
                ))
            });
            let entries = entries.collect::<Result<Vec<_>>>()?;
            let capacity = match format {
                Format::OpenStep => 0,
                Format::Xml => 10,
                Format::Binary => entries.len() as u64,
            };
            let dictionary = make_with_capacity(m, &entries, !is_frozen, capacity)?;
            objc::autorelease(m, dictionary)
        }
        Value::String(text) => {
            new_string(m, text).and_then(|string| thawed(m, string, has_mutable_leaves))
        }
        Value::Data(bytes) => {
            new_data(m, bytes).and_then(|data| thawed(m, data, has_mutable_leaves))
        }
        Value::Date(date) => new_date(m, seconds_of(*date)),
        Value::Uid(uid) => to_object(m, &spelled_out(uid.get()), mutability),
        other => number_of(other).map_or(Ok(Id::NIL), |number| new_number(m, number)),
    }
}

pub fn number_of(value: &Value) -> Option<Number> {
    match *value {
        Value::Boolean(flag) => Some(Number::Bool(flag)),
        Value::Real(real) => Some(Number::Double(real)),
        Value::Integer(integer) => integer
            .as_signed()
            .map(Number::Int)
            .or(integer.as_unsigned().map(Number::Unsigned)),
        _ => None,
    }
}

pub fn to_value(m: &mut Machine, object: Id) -> Attempt<Value> {
    convert(m, object, 0, &mut 0)
}

fn convert(m: &mut Machine, object: Id, depth: usize, size: &mut usize) -> Attempt<Value> {
    let invalid = |m: &mut Machine, why: &str| {
        format_error(
            m,
            WRITE_INVALID,
            &format!("Property list invalid for format ({why})"),
        )
        .into()
    };
    m.check_host_stack()?;
    *size += size_of::<Value>();
    if depth > MAX_DEPTH || *size > MAX_SIZE {
        return Err(invalid(m, "too large or too deeply nested"));
    }
    Ok(if is_string(m, object)? {
        Value::String(string_value(m, object).inspect(|text| *size += text.len())?)
    } else if is_kind_of(m, object, "NSNumber")? {
        match number_value(m, object)? {
            Number::Bool(flag) => flag.into(),
            Number::Int(integer) => integer.into(),
            Number::Unsigned(integer) => integer.into(),
            real => real.as_f64().into(),
        }
    } else if is_kind_of(m, object, "NSData")? {
        Value::Data(data_bytes(m, object).inspect(|bytes| *size += bytes.len())?)
    } else if is_kind_of(m, object, "NSDate")? {
        Value::Date(plist_date(date_value(m, object)?))
    } else if is_kind_of(m, object, "NSArray")? {
        let items = array_items(m, object)?
            .into_iter()
            .map(|item| convert(m, item, depth + 1, size));
        Value::Array(items.collect::<Attempt<_>>()?)
    } else if is_kind_of(m, object, "NSDictionary")? {
        let mut entries = plist::Dictionary::new();
        for (key, item) in dictionary_entries(m, object)? {
            let Value::String(key) = convert(m, key, depth + 1, size)? else {
                return Err(invalid(
                    m,
                    "property list dictionaries may only have keys which are CFStrings",
                ));
            };
            entries.insert(key, convert(m, item, depth + 1, size)?);
        }
        Value::Dictionary(entries)
    } else {
        return Err(invalid(
            m,
            "property lists cannot contain objects of type 'CFType'",
        ));
    })
}

fn describe(c: &mut ClassBuilder) {
    c.class_method(
        "propertyListWithData:options:format:error:",
        |m: &mut Machine, _: Class, data: Id, options: u64, found: Ptr<u64>, out| {
            if data.is_nil() {
                return Err(invalid_argument(m, "data parameter is nil"));
            }
            let mutability = match options {
                0 => Mutability::None,
                1 => Mutability::Containers,
                _ => Mutability::Leaves,
            };
            let bytes = data_bytes(m, data)?;
            reporting(m, out, |m| {
                let (value, format) = parse(m, &bytes)?;
                found.write_unless_null(m, format as u64)?;
                Ok(to_object_as_read(m, &value, mutability, format)?)
            })
        },
    );
    c.class_method(
        "dataWithPropertyList:format:options:error:",
        |m: &mut Machine, _: Class, object: Id, format: u64, _options: u64, out| {
            reporting(m, out, |m| {
                let Some(format) = Format::writable(format) else {
                    return Err(format_error(
                        m,
                        WRITE_INVALID,
                        "The format is not supported for writing",
                    )
                    .into());
                };
                let bytes = to_value(m, object).and_then(|value| serialize(m, value, format))?;
                Ok(new_data(m, &bytes)?)
            })
        },
    );
    c.class_method(
        "propertyList:isValidForFormat:",
        |m: &mut Machine, _: Class, object: Id, format: u64| {
            reporting(m, Ptr::NULL, |m| {
                to_value(m, object).map(|_| Format::writable(format).is_some())
            })
        },
    );
}
