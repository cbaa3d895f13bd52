//! The `CFString` functions.

mod editing;
mod ranges;
mod tokenizer;

use super::bytes::{Destination, get_c_str};
use super::compare::compare;
use super::encoding::{Encoding, Loss, encodings};
use super::fold::Options;
use super::search::components;
use super::{
    checked_range, checked_slice, new_string, owned_string, range_of_string, storage,
    string_length, string_utf16, string_value, whole_range,
};
use crate::dyld::{self, Exports};
use crate::frameworks::foundation::cf::{self, Allocator};
use crate::frameworks::foundation::data::{data_bytes, guest_bytes, owned_data};
use crate::frameworks::foundation::formatting::localized_format::formatted_in;
use crate::frameworks::foundation::range::NSRange;
use crate::machine::{CStr, Machine, Ptr, Result, Stop, VaList, Variadic};
use crate::objc::{self, Id};

const INVALID_ENCODING: u32 = u32::MAX;
const NONLITERAL: u64 = 16;
const LOCALIZED: u64 = 32;
/// `kCFNotFound` and no length.
const NOT_FOUND: NSRange = NSRange::new(u64::MAX, 0);

pub fn exports(e: &mut Exports) {
    creation(e);
    creation_without_copying(e);
    reading(e);
    comparing(e);
    editing::exports(e);
    ranges::exports(e);
    tokenizer::exports(e);
    encoding_names(e);
}

fn encoding(number: u32) -> Result<Encoding> {
    let known = encodings()
        .into_iter()
        .find(|encoding| encoding.core_foundation_number == number);
    known.ok_or_else(|| Stop::unimplemented(format!("the CFStringEncoding {number:#x}")))
}

fn create(m: &mut Machine, bytes: &[u8], number: u32, is_external: bool) -> Result<Id> {
    encoding(number)?
        .decode(bytes, is_external)
        .map_or(Ok(Id::NIL), |units| owned_string(m, &units, false))
}

fn create_formatted(
    m: &mut Machine,
    _: Allocator,
    locale: Id,
    format: Id,
    arguments: VaList,
) -> Result<Id> {
    let units = formatted_in(m, format, locale, arguments)?;
    owned_string(m, &units, false)
}

fn creation(e: &mut Exports) {
    e.function(
        "CFStringCreateWithCString",
        |m: &mut Machine, _: Allocator, text: CStr, number: u32| {
            let bytes = text.bytes(m)?.to_vec();
            create(m, &bytes, number, false)
        },
    );
    e.function(
        "CFStringCreateWithBytes",
        |m: &mut Machine,
         _: Allocator,
         bytes: Ptr<u8>,
         length: u64,
         number: u32,
         is_external: bool| {
            create(m, &guest_bytes(m, bytes, length)?, number, is_external)
        },
    );
    e.function(
        "CFStringCreateFromExternalRepresentation",
        |m: &mut Machine, _: Allocator, data: Id, number: u32| {
            let bytes = data_bytes(m, data)?;
            create(m, &bytes, number, true)
        },
    );
    e.function(
        "CFStringCreateWithCharacters",
        |m: &mut Machine, _: Allocator, characters: Ptr<u16>, length: u64| {
            owned_string(m, &super::guest_units(m, characters, length)?, false)
        },
    );
    e.function("CFStringCreateWithFormatAndArguments", create_formatted);
    e.function(
        "CFStringCreateWithFormat",
        |m: &mut Machine, allocator: Allocator, options: Id, format: Id, rest: Variadic| {
            create_formatted(m, allocator, options, format, rest.0)
        },
    );
    e.function(
        "CFStringCreateWithSubstring",
        |m: &mut Machine, _: Allocator, string: Id, range: NSRange| {
            let units = checked_slice(m, string, "substringWithRange:", range)?;
            owned_string(m, &units, false)
        },
    );
    e.function(
        "CFStringCreateCopy",
        |m: &mut Machine, _: Allocator, string: Id| objc::send::<Id>(m, string, "copy", ()),
    );
    e.function(
        "CFStringCreateMutable",
        |m: &mut Machine, _: Allocator, _limit: u64| owned_string(m, &[], true),
    );
    e.function(
        "CFStringCreateMutableCopy",
        |m: &mut Machine, _: Allocator, _limit: u64, string: Id| super::copy(m, string, true),
    );
    e.function(
        "CFStringCreateArrayBySeparatingStrings",
        |m: &mut Machine, _: Allocator, string: Id, separator: Id| {
            cf::create(m, |m| components(m, string, separator, Options::LITERAL))
        },
    );
    e.function(
        "CFStringCreateByCombiningStrings",
        |m: &mut Machine, _: Allocator, strings: Id, separator: Id| {
            cf::create(m, |m| {
                objc::send(m, strings, "componentsJoinedByString:", (separator,))
            })
        },
    );
}

/// The string is a copy all the same, as CoreFoundation allows, so the buffer is freed at once.
fn consume(m: &mut Machine, string: Id, buffer: u64, deallocator: Allocator) -> Result<Id> {
    let null_allocator = dyld::system_symbol(m, "kCFAllocatorNull")?;
    if !string.is_nil() && deallocator != m.mem.read(null_allocator)? {
        m.free(buffer)?;
    }
    Ok(string)
}

fn creation_without_copying(e: &mut Exports) {
    e.function(
        "CFStringCreateWithCStringNoCopy",
        |m: &mut Machine, _: Allocator, text: CStr, number: u32, deallocator: Allocator| {
            let bytes = text.bytes(m)?.to_vec();
            let string = create(m, &bytes, number, false)?;
            consume(m, string, text.0, deallocator)
        },
    );
    e.function(
        "CFStringCreateWithBytesNoCopy",
        |m: &mut Machine,
         _: Allocator,
         bytes: Ptr<u8>,
         length: u64,
         number: u32,
         is_external: bool,
         deallocator: Allocator| {
            let string = create(m, &guest_bytes(m, bytes, length)?, number, is_external)?;
            consume(m, string, bytes.0, deallocator)
        },
    );
    e.function(
        "CFStringCreateWithCharactersNoCopy",
        |m: &mut Machine, _: Allocator, units: Ptr<u16>, length: u64, deallocator: Allocator| {
            let string = owned_string(m, &super::guest_units(m, units, length)?, false)?;
            consume(m, string, units.0, deallocator)
        },
    );
}

fn loss(byte: u8) -> Loss {
    if byte == 0 {
        Loss::Refuse
    } else {
        Loss::Byte(byte)
    }
}

fn reading(e: &mut Exports) {
    e.function("CFStringGetLength", string_length);
    e.function(
        "CFStringGetCharacterAtIndex",
        |m: &mut Machine, string: Id, index: u64| {
            objc::send::<u16>(m, string, "characterAtIndex:", (index,))
        },
    );
    e.function(
        "CFStringGetCharacters",
        |m: &mut Machine, string: Id, range: NSRange, out: Ptr<u16>| {
            super::get_characters(m, string, out, range)
        },
    );
    e.function(
        "CFStringGetCString",
        |m: &mut Machine, string: Id, out: CStr, capacity: i64, number: u32| {
            get_c_str(
                m,
                string,
                out,
                capacity.max(0) as u64,
                encoding(number)?.number,
            )
        },
    );
    e.function(
        "CFStringGetCStringPtr",
        |m: &mut Machine, string: Id, number: u32| {
            let extends_ascii = encoding(number)?.unit_size() == 1;
            Ok(storage::stored_c_str(m, string)?
                .filter(|_| extends_ascii)
                .unwrap_or_default())
        },
    );
    e.function("CFStringGetCharactersPtr", storage::stored_characters);
    e.function(
        "CFStringGetBytes",
        |m: &mut Machine,
         string: Id,
         range: NSRange,
         number: u32,
         lost: u8,
         is_external: bool,
         buffer: Ptr<u8>,
         capacity: i64,
         used: Ptr<u64>| {
            let range = checked_range(m, string, "getCharacters:range:", range)?;
            Destination {
                buffer,
                capacity: capacity.max(0) as u64,
                used,
            }
            .fill(
                m,
                (string, range),
                encoding(number)?,
                loss(lost),
                is_external,
            )
        },
    );
    e.function(
        "CFStringCreateExternalRepresentation",
        |m: &mut Machine, _: Allocator, string: Id, number: u32, lost: u8| {
            let encoding = encoding(number)?;
            let bytes = encoding.encode(&string_utf16(m, string)?, loss(lost));
            bytes.map_or(Ok(Id::NIL), |bytes| {
                owned_data(m, &[encoding.byte_order_mark(), bytes].concat(), false)
            })
        },
    );
    e.function(
        "CFStringGetMaximumSizeForEncoding",
        |_: &mut Machine, length: i64, number: u32| {
            Ok(length
                .checked_mul(encoding(number)?.max_unit_size() as i64)
                .unwrap_or(-1))
        },
    );
    e.function("CFStringGetIntValue", |m: &mut Machine, string: Id| {
        objc::send::<i32>(m, string, "intValue", ())
    });
    e.function("CFStringGetDoubleValue", |m: &mut Machine, string: Id| {
        objc::send::<f64>(m, string, "doubleValue", ())
    });
}

/// CoreFoundation is literal unless told otherwise, and Foundation is not.
fn foundation_options(flags: u64) -> u64 {
    if flags & NONLITERAL == 0 {
        flags | Options::LITERAL.bits()
    } else {
        flags
    }
}

fn compare_range(
    m: &mut Machine,
    string: Id,
    other: Id,
    range: NSRange,
    flags: u64,
) -> Result<i64> {
    compare(
        m,
        string,
        other,
        foundation_options(flags),
        range,
        flags & LOCALIZED != 0,
    )
}

fn find(
    m: &mut Machine,
    string: Id,
    part: Id,
    range: NSRange,
    flags: u64,
) -> Result<Option<NSRange>> {
    Ok(Some(range_of_string(
        m,
        string,
        part,
        foundation_options(flags),
        range,
    )?)
    .filter(|&found| found != NSRange::NOT_FOUND))
}

fn comparing(e: &mut Exports) {
    e.function("CFStringCompareWithOptions", compare_range);
    e.function(
        "CFStringCompareWithOptionsAndLocale",
        |m: &mut Machine, string: Id, other: Id, range: NSRange, flags: u64, locale: Id| {
            match locale {
                Id::NIL => compare_range(m, string, other, range, flags),
                _ => crate::objc::send(
                    m,
                    string,
                    "compare:options:range:locale:",
                    (other, foundation_options(flags), range, locale),
                ),
            }
        },
    );
    e.function(
        "CFStringCompare",
        |m: &mut Machine, string: Id, other: Id, flags: u64| {
            let whole = whole_range(m, string)?;
            compare_range(m, string, other, whole, flags)
        },
    );
    e.function(
        "CFStringFind",
        |m: &mut Machine, string: Id, part: Id, flags: u64| {
            let whole = whole_range(m, string)?;
            Ok(find(m, string, part, whole, flags)?.unwrap_or(NOT_FOUND))
        },
    );
    e.function(
        "CFStringFindWithOptions",
        |m: &mut Machine, string: Id, part: Id, range: NSRange, flags: u64, out: Ptr<NSRange>| {
            find(m, string, part, range, flags)?.map_or(Ok(false), |found| {
                out.write_unless_null(m, found).map(|()| true)
            })
        },
    );
    for (name, selector) in [
        ("CFStringHasPrefix", "hasPrefix:"),
        ("CFStringHasSuffix", "hasSuffix:"),
    ] {
        e.function(name, move |m: &mut Machine, string: Id, affix: Id| {
            objc::send::<bool>(m, string, selector, (affix,))
        });
    }
}

fn encoding_names(e: &mut Exports) {
    e.function(
        "CFStringConvertEncodingToNSStringEncoding",
        |_: &mut Machine, number: u32| {
            Ok(encoding(number).map_or(u64::from(number | 1 << 31), |encoding| encoding.number))
        },
    );
    e.function(
        "CFStringConvertNSStringEncodingToEncoding",
        |_: &mut Machine, number: u64| Ok(Encoding::numbered(number)?.core_foundation_number),
    );
    e.function(
        "CFStringConvertEncodingToIANACharSetName",
        |m: &mut Machine, number: u32| new_string(m, encoding(number)?.iana_name),
    );
    e.function(
        "CFStringConvertIANACharSetNameToEncoding",
        |m: &mut Machine, name: Id| {
            let encoding = Encoding::named(&string_value(m, name)?)?;
            Ok(encoding.map_or(INVALID_ENCODING, |encoding| encoding.core_foundation_number))
        },
    );
}
