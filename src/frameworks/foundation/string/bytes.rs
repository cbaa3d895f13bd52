//! NSString's methods that take or give encoded bytes.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::create::require_c_str;
use super::encoding::{ASCII, Encoding, Loss, MAC_ROMAN, UTF8, UTF16};
use super::storage::{initialize, is_concrete, stored_c_str};
use super::{checked_range, pooled_bytes, string_length, string_slice, string_utf16, string_value};
use crate::frameworks::foundation::data::{data_bytes, guest_bytes, new_data};
use crate::frameworks::foundation::raise;
use crate::frameworks::foundation::range::NSRange;
use crate::frameworks::support::objects::{construct, misuse};
use crate::libsystem::block;
use crate::machine::{CStr, Machine, Ptr, Result};
use crate::objc::{Class, ClassBuilder, Id};

const ALLOW_LOSSY: u64 = 1;
const EXTERNAL_REPRESENTATION: u64 = 2;

pub fn describe(c: &mut ClassBuilder) {
    describe_decoding(c);
    describe_c_strings(c);
    c.method(
        "dataUsingEncoding:",
        |m: &mut Machine, this: Id, encoding: u64| data(m, this, encoding, false),
    );
    c.method("dataUsingEncoding:allowLossyConversion:", data);
    c.method(
        "canBeConvertedToEncoding:",
        |m: &mut Machine, this: Id, encoding: u64| Ok(encoded(m, this, encoding)?.is_some()),
    );
    c.method(
        "lengthOfBytesUsingEncoding:",
        |m: &mut Machine, this: Id, encoding: u64| {
            Ok(encoded(m, this, encoding)?.map_or(0, |bytes| bytes.len() as u64))
        },
    );
    c.method(
        "maximumLengthOfBytesUsingEncoding:",
        |m: &mut Machine, this: Id, encoding: u64| {
            Ok(string_length(m, this)? * Encoding::numbered(encoding)?.max_unit_size())
        },
    );
    c.method(
        "getBytes:maxLength:usedLength:encoding:options:range:remainingRange:",
        get_bytes,
    );
    c.method("fastestEncoding", |m: &mut Machine, this: Id| {
        Ok(if stored_c_str(m, this)?.is_some() {
            ASCII
        } else {
            UTF16
        })
    });
    c.method("smallestEncoding", |m: &mut Machine, this: Id| {
        for encoding in [ASCII, MAC_ROMAN] {
            if encoded(m, this, encoding)?.is_some() {
                return Ok(encoding);
            }
        }
        Ok(UTF16)
    });
    c.class_method("defaultCStringEncoding", |_: &mut Machine, _: Class| {
        Ok(MAC_ROMAN)
    });
}

fn describe_decoding(c: &mut ClassBuilder) {
    c.method(
        "initWithData:encoding:",
        |m: &mut Machine, this: Id, data: Id, encoding: u64| {
            let bytes = data_bytes(m, data)?;
            init_decoding(m, this, &bytes, encoding)
        },
    );
    c.method("initWithBytes:length:encoding:", init_with_bytes);
    c.method(
        "initWithCharactersNoCopy:length:deallocator:",
        |m: &mut Machine, this: Id, characters: Ptr<u16>, length: u64, deallocator: Id| {
            let string: Id =
                crate::objc::send(m, this, "initWithCharacters:length:", (characters, length))?;
            if !deallocator.is_nil() {
                block::invoke::<()>(m, deallocator.0, (characters, length))?;
            }
            Ok(string)
        },
    );
    c.method(
        "initWithBytesNoCopy:length:encoding:freeWhenDone:",
        |m: &mut Machine, this: Id, bytes: Ptr<u8>, length: u64, encoding: u64, frees: bool| {
            let string = init_with_bytes(m, this, bytes, length, encoding)?;
            m.free(if frees && !string.is_nil() {
                bytes.0
            } else {
                0
            })
            .map(|()| string)
        },
    );
    c.method(
        "initWithBytesNoCopy:length:encoding:deallocator:",
        |m: &mut Machine, this: Id, bytes: Ptr<u8>, length: u64, encoding: u64, deallocator: Id| {
            let string = init_with_bytes(m, this, bytes, length, encoding)?;
            if !string.is_nil() && !deallocator.is_nil() {
                block::invoke::<()>(m, deallocator.0, (bytes, length))?;
            }
            Ok(string)
        },
    );
    c.method(
        "initWithCString:encoding:",
        |m: &mut Machine, this: Id, text: CStr, encoding: u64| {
            require_c_str(m, this, "initWithCString:encoding:", text)?;
            let bytes = text.bytes(m)?.to_vec();
            init_decoding(m, this, &bytes, encoding)
        },
    );
    c.class_method("stringWithCString:encoding:", string_with_c_str);
    c.class_method(
        "stringWithCString:",
        |m: &mut Machine, class: Class, text: CStr| string_with_c_str(m, class, text, MAC_ROMAN),
    );
}

fn string_with_c_str(m: &mut Machine, class: Class, text: CStr, encoding: u64) -> Result<Id> {
    require_c_str(m, class.into(), "stringWithCString:encoding:", text)?;
    construct(m, class, "initWithCString:encoding:", (text, encoding))
}

/// Ends an initializer, which gives nil for malformed bytes.
pub fn init_decoding(m: &mut Machine, this: Id, bytes: &[u8], encoding: u64) -> Result<Id> {
    let units = Encoding::numbered(encoding)?.decode(bytes, true);
    initialize(m, this, units.as_deref())
}

fn init_with_bytes(
    m: &mut Machine,
    this: Id,
    bytes: Ptr<u8>,
    length: u64,
    encoding: u64,
) -> Result<Id> {
    init_decoding(m, this, &guest_bytes(m, bytes, length)?, encoding)
}

fn describe_c_strings(c: &mut ClassBuilder) {
    c.method("cStringUsingEncoding:", c_str);
    c.method("cString", |m: &mut Machine, this: Id| {
        c_str(m, this, MAC_ROMAN)
    });
    c.method("getCString:maxLength:encoding:", get_c_str);
    c.method(
        "fileSystemRepresentation",
        |m: &mut Machine, this: Id| match file_system_bytes(m, this)? {
            Some(bytes) => pooled_bytes(m, &bytes),
            None if string_length(m, this)? == 0 => {
                let problem = "Cannot form file system representation of empty string";
                Err(misuse(
                    m,
                    "NSInvalidArgumentException",
                    this,
                    "fileSystemRepresentation",
                    problem,
                ))
            }
            None => {
                let reason = format!(
                    "Conversion to a file system representation failed for {}",
                    string_value(m, this)?
                );
                Err(raise(m, "NSCharacterConversionException", reason))
            }
        },
    );
    c.method(
        "getFileSystemRepresentation:maxLength:",
        |m: &mut Machine, this: Id, out: CStr, capacity: u64| {
            let bytes = file_system_bytes(m, this)?;
            write_if_fits(m, out, capacity, bytes)
        },
    );
}

/// Decomposed UTF-8, with its terminating zero.
fn file_system_bytes(m: &mut Machine, this: Id) -> Result<Option<Vec<u8>>> {
    let text = String::from_utf16(&string_utf16(m, this)?).ok();
    let text = text.filter(|text| !text.is_empty() && !text.contains('\0'));
    Ok(text.map(|text| text.nfd().chain(['\0']).collect::<String>().into_bytes()))
}

fn encoded(m: &mut Machine, this: Id, encoding: u64) -> Result<Option<Vec<u8>>> {
    Ok(Encoding::numbered(encoding)?.encode(&string_utf16(m, this)?, Loss::Refuse))
}

fn terminated(m: &mut Machine, this: Id, encoding: u64) -> Result<Option<Vec<u8>>> {
    let zero = vec![0; Encoding::numbered(encoding)?.unit_size()];
    Ok(encoded(m, this, encoding)?.map(|bytes| [bytes, zero].concat()))
}

fn c_str(m: &mut Machine, this: Id, encoding: u64) -> Result<CStr> {
    if let Some(text) = stored_c_str(m, this)?.filter(|_| matches!(encoding, ASCII | UTF8)) {
        return Ok(text);
    }
    terminated(m, this, encoding)?.map_or(Ok(CStr::NULL), |bytes| pooled_bytes(m, &bytes))
}

pub fn get_c_str(
    m: &mut Machine,
    this: Id,
    out: CStr,
    capacity: u64,
    encoding: u64,
) -> Result<bool> {
    let bytes = terminated(m, this, encoding)?;
    write_if_fits(m, out, capacity, bytes)
}

fn write_if_fits(
    m: &mut Machine,
    out: CStr,
    capacity: u64,
    bytes: Option<Vec<u8>>,
) -> Result<bool> {
    match bytes.filter(|bytes| bytes.len() as u64 <= capacity) {
        Some(bytes) => m.mem.write_bytes(out.0, &bytes).map(|()| true),
        None => Ok(false),
    }
}

fn data(m: &mut Machine, this: Id, encoding: u64, is_lossy: bool) -> Result<Id> {
    let encoding = Encoding::numbered(encoding)?;
    let loss = if is_lossy {
        Loss::Approximate
    } else {
        Loss::Refuse
    };
    match encoding.encode(&string_utf16(m, this)?, loss) {
        Some(bytes) => new_data(m, &[encoding.byte_order_mark(), bytes].concat()),
        None => Ok(Id::NIL),
    }
}

/// Where encoded bytes go. With no buffer they are only counted.
pub struct Destination {
    pub buffer: Ptr<u8>,
    pub capacity: u64,
    pub used: Ptr<u64>,
}

impl Destination {
    /// Gives how many units were converted.
    pub fn fill(
        self,
        m: &mut Machine,
        (string, range): (Id, Range<usize>),
        encoding: Encoding,
        loss: Loss,
        is_external: bool,
    ) -> Result<u64> {
        let capacity = if self.buffer.is_null() {
            usize::MAX
        } else {
            self.capacity as usize
        };
        let mut bytes = if is_external {
            encoding.byte_order_mark()
        } else {
            Vec::new()
        };
        // Only as much is read as is likely to fit. A stop near where that was cut is not trusted.
        const MARGIN: usize = 4;
        let mut size = match is_concrete(m, string)? {
            true => capacity.saturating_add(2 * MARGIN),
            false => usize::MAX,
        };
        let (body, converted) = loop {
            let end = range.start + range.len().min(size);
            let units = string_slice(m, string, range.start..end)?;
            let (body, converted) =
                encoding.encode_prefix(&units, loss, capacity.saturating_sub(bytes.len()));
            if end == range.end || converted + MARGIN <= size {
                break (body, converted);
            }
            size *= 2;
        };
        bytes.truncate(if bytes.len() > capacity { 0 } else { capacity });
        bytes.extend(body);
        if !self.buffer.is_null() && !bytes.is_empty() {
            m.mem.write_bytes(self.buffer.0, &bytes)?;
        }
        self.used.write_unless_null(m, bytes.len() as u64)?;
        Ok(converted as u64)
    }
}

#[expect(clippy::too_many_arguments, reason = "the method has this many")]
fn get_bytes(
    m: &mut Machine,
    this: Id,
    buffer: Ptr<u8>,
    capacity: u64,
    used: Ptr<u64>,
    encoding: u64,
    options: u64,
    range: NSRange,
    remaining: Ptr<NSRange>,
) -> Result<bool> {
    let indices = checked_range(
        m,
        this,
        "getBytes:maxLength:usedLength:encoding:options:range:remainingRange:",
        range,
    )?;
    let loss = if options & ALLOW_LOSSY != 0 {
        Loss::Approximate
    } else {
        Loss::Refuse
    };
    let (encoding, is_external) = (
        Encoding::numbered(encoding)?,
        options & EXTERNAL_REPRESENTATION != 0,
    );
    let converted = Destination {
        buffer,
        capacity,
        used,
    }
    .fill(m, (this, indices), encoding, loss, is_external)?;
    remaining.write_unless_null(
        m,
        NSRange::new(range.location + converted, range.length - converted),
    )?;
    Ok(converted > 0 || range.length == 0)
}
