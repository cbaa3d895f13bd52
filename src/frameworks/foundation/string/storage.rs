//! The concrete string classes, and reading any string's characters.

use std::iter::zip;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::narrow::{Narrow, Unit};
use super::tagged::{self, Packed};
use super::transcripts::{self, Origin};
use crate::dyld::{self, Exports};
use crate::frameworks::foundation::raise;
use crate::frameworks::foundation::range::NSRange;
use crate::frameworks::support::buffer::Buffer;
use crate::frameworks::support::objects::{self, misuse};
use crate::machine::{CStr, Machine, Ptr, Result, Stop};
use crate::objc::{self, Class, ClassBuilder, Id};

const CONCRETE: &str = "__NSCFString";
const CONSTANT: &str = "__NSCFConstantString";
/// The flags that a compiler gives an 8-bit literal.
const LITERAL: u32 = 0x7c8;
const WIDE: u32 = 0x10;
const MUTABLE: u32 = 0x1;
const MAX_LENGTH: u64 = 1 << 28;

/// What follows the isa in a literal. Other strings begin alike, and own their characters: ASCII
/// with a terminating zero, or UTF-16, as a mutable string always is.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Contents {
    flags: u32,
    /// Padding in a literal. In any other string, nonzero once it may have a transcript.
    is_transcribed: u32,
    characters: u64,
    length: u64,
}

objc::state!(
    struct Storage {
        contents: Contents,
        capacity: u64,
    }
);

pub fn exports(e: &mut Exports) {
    objc::define_class(e, CONCRETE, Some("NSMutableString"), describe);
    objc::define_class(e, CONSTANT, Some(CONCRETE), objc::describe_immortal);
    e.alias(
        "__CFConstantStringClassReference",
        "OBJC_CLASS_$___NSCFConstantString",
    );
}

fn describe(c: &mut ClassBuilder) {
    c.state::<Storage>();
    c.on_dealloc(|m, this| m.free(Storage::contents.get(m, this)?.characters));
    c.method("length", |m: &mut Machine, this: Id| {
        Ok(Storage::contents.get(m, this)?.length)
    });
    c.method(
        "characterAtIndex:",
        |m: &mut Machine, this: Id, index: u64| {
            let contents = Storage::contents.get(m, this)?;
            if index >= contents.length {
                return Err(misuse(
                    m,
                    "NSRangeException",
                    this,
                    "characterAtIndex:",
                    "Range or index out of bounds",
                ));
            }
            match contents.flags & WIDE {
                0 => Ptr::<u8>::new(contents.characters)
                    .at(index)
                    .read(m)
                    .map(u16::from),
                _ => Ptr::<u16>::new(contents.characters).at(index).read(m),
            }
        },
    );
    c.method(
        "copyWithZone:",
        |m: &mut Machine, this: Id, _zone: Ptr<()>| match Storage::contents.get(m, this)?.flags
            & MUTABLE
        {
            0 => objc::retain(m, this),
            _ => super::copy(m, this, false),
        },
    );
    c.method("classForCoder", |m: &mut Machine, this: Id| {
        let is_mutable = Storage::contents.get(m, this)?.flags & MUTABLE != 0;
        objects::class(
            m,
            if is_mutable {
                "NSMutableString"
            } else {
                "NSString"
            },
        )
    });
    c.method(
        "replaceCharactersInRange:withString:",
        |m: &mut Machine, this: Id, range: NSRange, text: Id| {
            let selector = "replaceCharactersInRange:withString:";
            objects::require_argument(m, this, selector, text)?;
            let units = string_utf16(m, text)?;
            splice(m, this, selector, range, &units)
        },
    );
}

/// `None` for a tagged string, or an instance of a guest's class.
#[inline(always)]
fn contents(m: &mut Machine, string: Id) -> Result<Option<Contents>> {
    let class = string.class(m)?;
    let is_ours = class.is_host()
        && !string.is_tagged()
        && (class == objects::class(m, CONCRETE)? || class == objects::class(m, CONSTANT)?);
    is_ours
        .then(|| Storage::contents.get(m, string))
        .transpose()
}

/// The address and length of characters that are stored as bytes.
pub(super) fn narrow_contents(m: &mut Machine, string: Id) -> Result<Option<(u64, u64)>> {
    m.note_read(string.0)?;
    let narrow = contents(m, string)?.filter(|it| it.flags & WIDE == 0 && it.length <= MAX_LENGTH);
    Ok(narrow.map(|contents| (contents.characters, contents.length)))
}

/// What a transcript of the string is known by. `None` for one whose changes would go unseen.
pub(super) fn origin(m: &mut Machine, string: Id) -> Result<Option<Origin>> {
    let Some(mut contents) = contents(m, string)? else {
        return Ok(None);
    };
    if string.class(m)? == objects::class(m, CONSTANT)? {
        let image = dyld::image_containing(m, string.0);
        return Ok(image.map(|image| (string, Some(image.id))));
    }
    if contents.is_transcribed == 0 {
        // An earlier string may have lain at this address.
        transcripts::forget(m, string);
        contents.is_transcribed = 1;
        Storage::contents.set(m, string, contents)?;
    }
    Ok(Some((string, None)))
}

pub fn is_concrete(m: &mut Machine, string: Id) -> Result<bool> {
    Ok(Packed::of(m, string)?.is_some() || contents(m, string)?.is_some())
}

/// For what the caller knows to be a concrete string.
pub fn is_stored_mutably(m: &Machine, string: Id) -> Result<bool> {
    Ok(!string.is_tagged() && Storage::contents.get(m, string)?.flags & MUTABLE != 0)
}

/// The string's own bytes, if they are a C string.
pub fn stored_c_str(m: &mut Machine, string: Id) -> Result<Option<CStr>> {
    let narrow = contents(m, string)?.filter(|contents| contents.flags & WIDE == 0);
    Ok(narrow.map(|contents| CStr(contents.characters)))
}

/// The string's own characters, or null if they are not UTF-16.
pub fn stored_characters(m: &mut Machine, string: Id) -> Result<Ptr<u16>> {
    let wide = contents(m, string)?.filter(|contents| contents.flags & WIDE != 0);
    Ok(Ptr::new(wide.map_or(0, |contents| contents.characters)))
}

pub fn string_length(m: &mut Machine, string: Id) -> Result<u64> {
    if let Some(packed) = Packed::of(m, string)? {
        return Ok(packed.length() as u64);
    }
    m.note_read(string.0)?;
    let length = match contents(m, string)? {
        Some(contents) => contents.length,
        None => objc::send(m, string, "length", ())?,
    };
    check_length(length).map(|()| length)
}

/// Refuses a length that comes from the guest, before the host allocates for it.
pub fn check_length(length: u64) -> Result<()> {
    match length {
        ..=MAX_LENGTH => Ok(()),
        _ => Err(Stop::unimplemented(format!(
            "a string of more than {MAX_LENGTH} characters"
        ))),
    }
}

/// Nil reads as empty.
pub fn string_utf16(m: &mut Machine, string: Id) -> Result<Vec<u16>> {
    if let Some(narrow) = Narrow::of(m, string)? {
        return Ok(narrow.bytes(m)?.iter().map(|&byte| byte.into()).collect());
    }
    let length = string_length(m, string)?;
    string_slice(m, string, 0..length as usize)
}

/// The caller has checked the range.
pub fn string_slice(m: &mut Machine, string: Id, range: Range<usize>) -> Result<Vec<u16>> {
    if let Some(packed) = Packed::of(m, string)? {
        return Ok(packed.units().take(range.end).skip(range.start).collect());
    }
    let (start, count) = (range.start as u64, range.len() as u64);
    match contents(m, string)? {
        _ if count == 0 => Ok(Vec::new()),
        Some(contents) => contents.units(m, start, count),
        None => range
            .map(|index| objc::send(m, string, "characterAtIndex:", (index as u64,)))
            .collect(),
    }
}

/// Up to `limit` characters of what the caller knows to be a concrete string.
pub fn stored_prefix(m: &Machine, string: Id, limit: u64) -> Result<Vec<u16>> {
    if let Some(packed) = Packed::of(m, string)? {
        return Ok(packed.units().take(limit as usize).collect());
    }
    let contents = Storage::contents.get(m, string)?;
    contents.units(m, 0, contents.length.min(limit))
}

impl Contents {
    fn units(self, m: &Machine, start: u64, count: u64) -> Result<Vec<u16>> {
        if self.flags & WIDE != 0 {
            return m
                .mem
                .read_array(Ptr::<u16>::new(self.characters).at(start).0, count);
        }
        let bytes = m.mem.bytes(self.characters.wrapping_add(start), count)?;
        Ok(bytes.iter().map(|&byte| byte.into()).collect())
    }
}

/// An immortal string, like a literal.
pub fn static_string(m: &mut Machine, text: &str) -> Result<Id> {
    let units = super::utf16(text);
    let (flags, size) = layout(&units, false);
    let mut bytes = vec![0; size as usize];
    lay_out(&units, flags, &mut bytes);
    let characters = m.static_c_str(&bytes)?.0;
    // An image may ask before the runtime is ready to realize a class.
    let class = objc::host_class(m, CONSTANT)?;
    let flags = LITERAL | flags;
    m.static_value([class.0, flags.into(), characters, units.len() as u64])
        .map(Id)
}

/// The flags, and the size of the characters.
fn layout(units: &[impl Unit], is_mutable: bool) -> (u32, u64) {
    let length = units.len() as u64;
    match is_mutable {
        true => (WIDE | MUTABLE, 2 * length),
        false if units.iter().fold(0, |all, unit| all | unit.code()) < 0x80 => (0, length + 1),
        false => (WIDE, 2 * length),
    }
}

/// `bytes` are zeroed, and of the size that [`layout`] gave.
fn lay_out(units: &[impl Unit], flags: u32, bytes: &mut [u8]) {
    match flags & WIDE {
        0 => zip(bytes, units).for_each(|(to, unit)| *to = unit.code() as u8),
        _ => zip(bytes.chunks_exact_mut(2), units)
            .for_each(|(to, unit)| to.copy_from_slice(&unit.code().to_le_bytes())),
    }
}

fn store(m: &mut Machine, string: Id, units: &[impl Unit], is_mutable: bool) -> Result<()> {
    let (flags, capacity) = layout(units, is_mutable);
    let characters = if capacity == 0 { 0 } else { m.alloc(capacity)? };
    lay_out(units, flags, m.mem.bytes_mut(characters, capacity)?);
    let contents = Contents {
        flags,
        is_transcribed: 0,
        characters,
        length: units.len() as u64,
    };
    Storage::of(string).write(m, Storage { contents, capacity })
}

/// An immutable string that the caller must release.
pub fn owned_ascii(m: &mut Machine, text: &[u8]) -> Result<Id> {
    if let Some(string) = tagged::make(m, text)? {
        return Ok(string);
    }
    let string = objects::instantiate(m, CONCRETE)?;
    store(m, string, text, false).map(|()| string)
}

/// A string that the caller must release.
pub fn owned_string(m: &mut Machine, units: &[u16], is_mutable: bool) -> Result<Id> {
    if !is_mutable && let Some(string) = tagged::make(m, units)? {
        return Ok(string);
    }
    untagged_string(m, units, is_mutable)
}

/// [`owned_string`], with an address of its own however short it is.
pub fn untagged_string(m: &mut Machine, units: &[u16], is_mutable: bool) -> Result<Id> {
    let string = objects::instantiate(m, CONCRETE)?;
    store(m, string, units, is_mutable).map(|()| string)
}

/// `+allocWithZone:`, which for the two abstract classes gives an empty concrete string.
pub fn allocate(m: &mut Machine, class: Class, _zone: Ptr<()>) -> Result<Id> {
    let is_mutable = class == objects::class(m, "NSMutableString")?;
    if !is_mutable && class != objects::class(m, "NSString")? && !class.is_host() {
        return objc::root_alloc(m, class);
    }
    let is_mutable = is_mutable || class == objects::class(m, CONCRETE)?;
    owned_string(m, &[], is_mutable)
}

/// Ends an initializer. Text that could not be decoded is `None`, and gives nil.
pub fn initialize(m: &mut Machine, this: Id, units: Option<&[u16]>) -> Result<Id> {
    let Some(units) = units else {
        return objects::discard(m, this);
    };
    if Packed::of(m, this)?.is_some() {
        return owned_string(m, units, false);
    }
    let Some(contents) = contents(m, this)? else {
        let characters = m.alloc_bytes(bytemuck::cast_slice(units))?;
        let arguments = (characters, units.len() as u64, true);
        return objc::send(
            m,
            this,
            "initWithCharactersNoCopy:length:freeWhenDone:",
            arguments,
        );
    };
    let is_mutable = contents.flags & MUTABLE != 0;
    if !is_mutable && let Some(string) = tagged::make(m, units)? {
        return objc::release(m, this).map(|()| string);
    }
    m.free(contents.characters)?;
    store(m, this, units, is_mutable).map(|()| this)
}

/// Edits a concrete string in place.
pub fn splice(
    m: &mut Machine,
    this: Id,
    selector: &str,
    range: NSRange,
    units: &[u16],
) -> Result<()> {
    if !is_stored_mutably(m, this)? {
        let reason = format!("Attempt to mutate immutable object with {selector}");
        return Err(raise(m, "NSInvalidArgumentException", reason));
    }
    if range.within(string_length(m, this)?).is_none() {
        return Err(misuse(
            m,
            "NSRangeException",
            this,
            selector,
            "Range or index out of bounds",
        ));
    }
    let Storage {
        mut contents,
        capacity,
    } = Storage::of(this).read(m)?;
    let mut buffer = Buffer {
        address: contents.characters,
        len: contents.length * 2,
        capacity,
    };
    buffer.splice(
        m,
        range.location * 2,
        range.length * 2,
        bytemuck::cast_slice(units),
    )?;
    if contents.is_transcribed != 0 {
        transcripts::follow_edit(
            m,
            this,
            range.location as usize..range.end() as usize,
            units,
        );
    }
    (contents.characters, contents.length) = (buffer.address, buffer.len / 2);
    Storage::of(this).write(
        m,
        Storage {
            contents,
            capacity: buffer.capacity,
        },
    )
}
