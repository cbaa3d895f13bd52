//! NSString and NSMutableString. Text is UTF-16, and may hold unpaired surrogates.

mod bytes;
mod compare;
mod core_foundation;
mod create;
mod derive;
pub mod encoding;
mod encoding_choice;
mod fold;
pub mod hexadecimal_float;
mod interpreting;
mod legacy;
mod mutable;
mod narrow;
pub mod numbers;
mod path;
mod search;
mod segments;
pub mod specifiers;
mod storage;
pub mod tagged;
mod transcoded;
mod transcripts;
mod unicode;

use std::ops::Range;

use super::data::new_data;
use super::range::NSRange;
use crate::dyld::Exports;
use crate::frameworks::support::objects::{self, misuse};
use crate::libsystem::format::format_utf16;
use crate::machine::{CStr, Machine, Ptr, Result, VaList};
use crate::objc::{self, ClassBuilder, Id};
use narrow::{Narrow, Unit};

pub use fold::Options;
pub use search::{Edits, edit_in_place, edited_copy, range_of_string};
pub use storage::{
    check_length, is_stored_mutably, owned_string, static_string, stored_prefix, string_length,
    string_slice, string_utf16,
};
pub use transcoded::Transcoded;
pub use transcripts::transcript;
pub use unicode::{code_points, find_character};

pub fn exports(e: &mut Exports) {
    objc::define_class(e, "NSString", Some("NSObject"), |c| {
        describe(c);
        bytes::describe(c);
        compare::describe(c);
        create::describe(c);
        derive::describe(c);
        encoding_choice::describe(c);
        interpreting::describe(c);
        legacy::describe(c);
        numbers::describe(c);
        path::describe(c);
        search::describe(c);
        segments::describe(c);
        specifiers::describe(c);
    });
    objc::define_class(e, "NSMutableString", Some("NSString"), |c| {
        interpreting::describe_mutable(c);
        mutable::describe(c);
        search::describe_mutable(c);
    });
    for name in encoding_choice::OPTION_KEYS {
        string_constant(e, name, name);
    }
    core_foundation::exports(e);
    storage::exports(e);
    tagged::exports(e);
}

pub fn utf16(text: &str) -> Vec<u16> {
    match text.is_ascii() {
        true => text.bytes().map(u16::from).collect(),
        false => text.encode_utf16().collect(),
    }
}

pub fn new_string(m: &mut Machine, text: &str) -> Result<Id> {
    if !text.is_ascii() {
        return new_string_utf16(m, &utf16(text));
    }
    let string = storage::owned_ascii(m, text.as_bytes())?;
    objc::autorelease(m, string)
}

pub fn new_string_utf16(m: &mut Machine, units: &[u16]) -> Result<Id> {
    let string = owned_string(m, units, false)?;
    objc::autorelease(m, string)
}

/// Nil reads as empty, and an unpaired surrogate as U+FFFD.
pub fn string_value(m: &mut Machine, string: Id) -> Result<String> {
    if let Some(narrow) = Narrow::of(m, string)?
        && let bytes = narrow.bytes(m)?
        && bytes.is_ascii()
        && let Ok(text) = str::from_utf8(bytes)
    {
        return Ok(text.to_owned());
    }
    Ok(String::from_utf16_lossy(&string_utf16(m, string)?))
}

/// Exports `NSString *const symbol`.
pub fn string_constant(e: &mut Exports, symbol: &'static str, text: &'static str) {
    e.symbol(symbol, move |m| {
        let string = static_string(m, text)?;
        m.static_value(string)
    });
}

pub fn is_string(m: &mut Machine, object: Id) -> Result<bool> {
    objects::is_kind_of(m, object, "NSString")
}

/// What `%@` prints.
pub fn description_utf16(m: &mut Machine, object: Id) -> Result<Vec<u16>> {
    m.check_host_stack()?;
    match objc::send(m, object, "description", ())? {
        Id::NIL => Ok(utf16("(null)")),
        description => string_utf16(m, description),
    }
}

/// Fills in a format string.
pub fn formatted(m: &mut Machine, format: Id, arguments: VaList) -> Result<Vec<u16>> {
    let template = string_utf16(m, format)?;
    format_utf16(m, &template, arguments, |m, object| {
        description_utf16(m, Id(object))
    })
}

/// The indices of `range`, or an `NSRangeException`.
pub fn checked_range(
    m: &mut Machine,
    this: Id,
    selector: &str,
    range: NSRange,
) -> Result<Range<usize>> {
    let length = string_length(m, this)?;
    range.within(length).ok_or_else(|| {
        let problem = format!("Range {range} out of bounds; string length {length}");
        misuse(m, "NSRangeException", this, selector, problem)
    })
}

/// The characters in `range`, or an `NSRangeException`.
fn checked_slice(m: &mut Machine, this: Id, selector: &str, range: NSRange) -> Result<Vec<u16>> {
    let range = checked_range(m, this, selector, range)?;
    string_slice(m, this, range)
}

fn whole_range(m: &mut Machine, this: Id) -> Result<NSRange> {
    Ok(NSRange::new(0, string_length(m, this)?))
}

/// The pointer may be anything when the length is zero.
fn guest_units(m: &Machine, characters: Ptr<u16>, length: u64) -> Result<Vec<u16>> {
    match length {
        0 => Ok(Vec::new()),
        _ => m.mem.read_array(characters.0, length),
    }
}

/// Bytes that last as long as the current pool.
fn pooled_bytes(m: &mut Machine, bytes: &[u8]) -> Result<CStr> {
    let data = new_data(m, bytes)?;
    objc::send(m, data, "bytes", ())
}

fn describe(c: &mut ClassBuilder) {
    objects::describe_primitive(c, "length");
    objects::describe_primitive(c, "characterAtIndex:");
    c.method("getCharacters:range:", get_characters);
    c.method(
        "getCharacters:",
        |m: &mut Machine, this: Id, buffer: Ptr<u16>| {
            let range = whole_range(m, this)?;
            get_characters(m, this, buffer, range)
        },
    );
    c.method("UTF8String", utf8_string);
    c.method("hash", hash);
    c.method("isEqual:", is_equal);
    c.method("isEqualToString:", is_equal);
    c.method("description", |_: &mut Machine, this: Id| Ok(this));
    for (selector, is_mutable) in [("copyWithZone:", false), ("mutableCopyWithZone:", true)] {
        c.method(
            selector,
            move |m: &mut Machine, this: Id, _zone: Ptr<()>| copy(m, this, is_mutable),
        );
    }
}

fn copy(m: &mut Machine, this: Id, is_mutable: bool) -> Result<Id> {
    let units = string_utf16(m, this)?;
    owned_string(m, &units, is_mutable)
}

fn get_characters(m: &mut Machine, this: Id, buffer: Ptr<u16>, range: NSRange) -> Result<()> {
    match checked_slice(m, this, "getCharacters:range:", range)?.as_slice() {
        [] => Ok(()),
        units => m.mem.write_bytes(buffer.0, bytemuck::cast_slice(units)),
    }
}

fn utf8_string(m: &mut Machine, this: Id) -> Result<CStr> {
    if let Some(text) = storage::stored_c_str(m, this)? {
        return Ok(text);
    }
    match String::from_utf16(&string_utf16(m, this)?) {
        Ok(text) => pooled_bytes(m, (text + "\0").as_bytes()),
        Err(_) => Ok(CStr::NULL),
    }
}

/// Shows a fuzzer the beginnings of those of the objects that are objemu's own strings.
pub fn note_comparison(m: &mut Machine, objects: [Id; 2]) -> Result<()> {
    if m.logs_comparisons() {
        let mut texts = [String::new(), String::new()];
        for (text, object) in texts.iter_mut().zip(objects) {
            if !object.is_nil() && storage::is_concrete(m, object)? {
                let length = (string_length(m, object)? as usize).min(crate::machine::MAX_OPERAND);
                *text = String::from_utf16_lossy(&string_slice(m, object, 0..length)?);
            }
        }
        m.note_compared_bytes(texts[0].as_bytes(), texts[1].as_bytes());
    }
    Ok(())
}

pub fn is_equal(m: &mut Machine, this: Id, other: Id) -> Result<bool> {
    note_comparison(m, [this, other])?;
    if this == other || !is_string(m, other)? {
        return Ok(this == other);
    }
    if let Some(ours) = Narrow::of(m, this)?
        && let Some(theirs) = Narrow::of(m, other)?
    {
        return Ok(ours.length == theirs.length && ours.bytes(m)? == theirs.bytes(m)?);
    }
    Ok(string_length(m, this)? == string_length(m, other)?
        && string_utf16(m, this)? == string_utf16(m, other)?)
}

/// CoreFoundation's value, which for a long string covers only the start, middle and end.
pub fn hash(m: &mut Machine, this: Id) -> Result<u64> {
    if let Some(narrow) = Narrow::of(m, this)?.filter(|narrow| narrow.length <= 96) {
        return Ok(hash_units(narrow.bytes(m)?, narrow.length));
    }
    let length = string_length(m, this)? as usize;
    let mut units = string_slice(m, this, 0..if length <= 96 { length } else { 32 })?;
    if length > 96 {
        for start in [length / 2 - 16, length - 32] {
            units.extend(string_slice(m, this, start..start + 32)?);
        }
    }
    Ok(hash_units(&units, length as u64))
}

fn hash_units(units: &[impl Unit], length: u64) -> u64 {
    let mix = |hash: u64, code: u16| hash.wrapping_mul(257).wrapping_add(code.into());
    let fours = units.chunks_exact(4);
    let rest = fours.remainder().iter().map(|unit| unit.code());
    // 257 to the fourth and the share of the first three units are both cut to 32 bits.
    let hash = fours.fold(length, |hash, four| {
        let share = [four[0].code(), four[1].code(), four[2].code(), 0];
        hash.wrapping_mul(67_503_105)
            .wrapping_add(share.into_iter().fold(0, mix) & 0xffff_ffff)
            .wrapping_add(four[3].code().into())
    });
    let hash = rest.fold(hash, mix);
    hash.wrapping_add(hash << (length & 31))
}
