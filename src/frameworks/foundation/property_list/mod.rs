//! NSPropertyListSerialization, and property lists for the rest of Foundation.

mod binary;
mod core_foundation;
mod node;
mod objects;
mod open_step;
mod text;
mod xml;

use plist::Value;

use super::collection::invalid_argument;
use super::data::{data_bytes, new_data};
use super::number::Number;
use crate::dyld::Exports;
use crate::frameworks::support::failure::{Attempt, format_error, reporting};
use crate::frameworks::support::text::record_get;
use crate::machine::{Machine, Ptr, Result};
use crate::objc::inquiries::{Syntax, note_parse};
use crate::objc::{self, Class, ClassBuilder, Id, define_class, send};
use node::{Node, Shared, Strings};
use objects::{node_of, object_of};

pub use objects::UID_CLASS;

/// A graph can name one value many times, so this limits what it expands to.
pub const MAX_SIZE: usize = 256 << 20;
const MAX_DEPTH: usize = 512;
const TOO_LARGE: &str = "The property list is too large";
const READ_CORRUPT: i64 = 3840;
const WRITE_FAILED: i64 = 3851;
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

impl Mutability {
    fn of(options: u64) -> Self {
        match options & 0xff {
            0 => Self::None,
            2 => Self::Leaves,
            _ => Self::Containers,
        }
    }
}

pub fn exports(e: &mut Exports) {
    define_class(e, "NSPropertyListSerialization", Some("NSObject"), describe);
    core_foundation::exports(e);
    objects::exports(e);
}

/// A damaged binary list is taken for text, and so fails at its first letter.
fn read(m: &mut Machine, bytes: &[u8]) -> Attempt<(Shared, Format)> {
    note_parse(m, Syntax::PropertyList, bytes);
    let problem = match binary::read(bytes) {
        Ok(node) => return Ok((node, Format::Binary)),
        Err(binary::Refusal::TooLarge) => TOO_LARGE,
        Err(_) if bytes.is_empty() => "Cannot parse a NULL or zero-length data",
        Err(binary::Refusal::Malformed) => return text::read(m, bytes),
    };
    Err(format_error(m, READ_CORRUPT, problem).into())
}

fn write(m: &mut Machine, node: &Node, format: Format) -> Attempt<Vec<u8>> {
    match format {
        Format::Binary => Ok(binary::write(node)),
        _ => xml::write(node).ok_or_else(|| format_error(m, WRITE_FAILED, TOO_LARGE).into()),
    }
}

pub fn read_object(m: &mut Machine, bytes: &[u8], mutability: Mutability) -> Attempt<(Id, Format)> {
    let (node, format) = read(m, bytes)?;
    Ok((object_of(m, &node, mutability, format)?, format))
}

pub fn write_object(m: &mut Machine, object: Id, format: Format) -> Attempt<Vec<u8>> {
    node_of(m, object, format).and_then(|node| write(m, &node, format))
}

fn value_of(m: &mut Machine, node: &Node) -> Attempt<Value> {
    let problem = "The property list holds a null, a set or a key that is no string";
    node.to_value()
        .ok_or_else(|| format_error(m, READ_CORRUPT, problem).into())
}

/// For host code that looks inside the list.
pub fn parse(m: &mut Machine, bytes: &[u8]) -> Attempt<(Value, Format)> {
    let (node, format) = read(m, bytes)?;
    Ok((value_of(m, &node)?, format))
}

pub fn serialize(m: &mut Machine, value: Value, format: Format) -> Attempt<Vec<u8>> {
    write(m, &Strings::default().convert(&value), format)
}

/// Of what comes after this text.
fn line_number(before: &[u8]) -> usize {
    let pairs = memchr::memmem::find_iter(before, b"\r\n").count();
    1 + memchr::memchr2_iter(b'\r', b'\n', before).count() - pairs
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

pub fn to_object_as_read(
    m: &mut Machine,
    value: &Value,
    mutability: Mutability,
    format: Format,
) -> Result<Id> {
    object_of(m, &Strings::default().convert(value), mutability, format)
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
    node_of(m, object, Format::Binary).and_then(|node| value_of(m, &node))
}

/// The deprecated methods give only an error's text.
fn with_error_text(
    m: &mut Machine,
    out: Ptr<Id>,
    attempt: impl FnOnce(&mut Machine, Ptr<Id>) -> Result<Id>,
) -> Result<Id> {
    m.with_stack_bytes(8, |m, slot| {
        let result = attempt(m, Ptr::new(slot))?;
        let info: Id = send(m, m.mem.read::<Id>(slot)?, "userInfo", ())?;
        if !info.is_nil() {
            let text = record_get(m, info, "NSDebugDescription")?;
            out.write_unless_null(m, text)?;
        }
        Ok(result)
    })
}

fn describe(c: &mut ClassBuilder) {
    c.class_method(
        "dataFromPropertyList:format:errorDescription:",
        |m: &mut Machine, class: Class, object: Id, format: u64, out: Ptr<Id>| {
            with_error_text(m, out, |m, error| {
                send(
                    m,
                    class,
                    "dataWithPropertyList:format:options:error:",
                    (object, format, 0u64, error),
                )
            })
        },
    );
    c.class_method(
        "propertyListFromData:mutabilityOption:format:errorDescription:",
        |m: &mut Machine, class: Class, data: Id, options: u64, found: Ptr<u64>, out: Ptr<Id>| {
            if data.is_nil() {
                return Ok(Id::NIL);
            }
            with_error_text(m, out, |m, error| {
                send(
                    m,
                    class,
                    "propertyListWithData:options:format:error:",
                    (data, options, found, error),
                )
            })
        },
    );
    c.class_method(
        "propertyListWithData:options:format:error:",
        |m: &mut Machine, _: Class, data: Id, options: u64, found: Ptr<u64>, out| {
            if data.is_nil() {
                return Err(invalid_argument(m, "data parameter is nil"));
            }
            let bytes = data_bytes(m, data)?;
            reporting(m, out, |m| {
                let (object, format) = read_object(m, &bytes, Mutability::of(options))?;
                found.write_unless_null(m, format as u64)?;
                Ok(object)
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
                        WRITE_FAILED,
                        "The format is not supported for writing",
                    )
                    .into());
                };
                let bytes = write_object(m, object, format)?;
                Ok(new_data(m, &bytes)?)
            })
        },
    );
    c.class_method(
        "propertyList:isValidForFormat:",
        |m: &mut Machine, _: Class, object: Id, format: u64| {
            reporting(m, Ptr::NULL, |m| {
                node_of(
                    m,
                    object,
                    Format::writable(format).unwrap_or(Format::OpenStep),
                )
                .map(|_| true)
            })
        },
    );
}
