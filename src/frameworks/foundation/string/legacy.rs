//! NSString's deprecated methods that take no encoding, and so use the default one.

use super::bytes::{Destination, init_decoding};
use super::encoding::{Encoding, Loss, MAC_ROMAN, UTF16};
use super::{checked_range, pooled_bytes, string_utf16, whole_range};
use crate::frameworks::foundation::data::{data_bytes, guest_bytes};
use crate::frameworks::foundation::files::contents::{marked_encoding, read_data};
use crate::frameworks::foundation::raise;
use crate::frameworks::foundation::range::NSRange;
use crate::frameworks::support::failure::reporting;
use crate::frameworks::support::objects::{construct, describe_factory, discard};
use crate::machine::{CStr, Machine, Ptr, Result, Stop};
use crate::objc::{Class, ClassBuilder, Id, send};

pub fn describe(c: &mut ClassBuilder) {
    describe_creation(c);
    describe_files(c);
    c.method("cStringLength", |m: &mut Machine, this: Id| {
        let units = string_utf16(m, this)?;
        let bytes = Encoding::numbered(MAC_ROMAN)?.encode(&units, Loss::Refuse);
        bytes
            .map(|bytes| bytes.len() as u64)
            .ok_or_else(|| inconvertible(m))
    });
    c.method("lossyCString", |m: &mut Machine, this: Id| {
        let units = string_utf16(m, this)?;
        let bytes = Encoding::numbered(MAC_ROMAN)?.encode(&units, Loss::Approximate);
        pooled_bytes(m, &[&bytes.unwrap_or_default()[..], &[0]].concat())
    });
    c.method(GET_C_STRING, get_c_str);
    fn get_prefix(m: &mut Machine, this: Id, buffer: Ptr<u8>, limit: u64) -> Result<()> {
        whole_range(m, this).and_then(|range| get_c_str(m, this, buffer, limit, range, Ptr::NULL))
    }
    c.method("getCString:maxLength:", get_prefix);
    c.method("getCString:", |m: &mut Machine, this, buffer| {
        get_prefix(m, this, buffer, u64::MAX)
    });
}

fn inconvertible(m: &mut Machine) -> Stop {
    raise(
        m,
        "NSCharacterConversionException",
        format!("Conversion to encoding {MAC_ROMAN} failed"),
    )
}

const GET_C_STRING: &str = "getCString:maxLength:range:remainingRange:";

/// The terminating zero comes after the limit.
fn get_c_str(
    m: &mut Machine,
    this: Id,
    buffer: Ptr<u8>,
    capacity: u64,
    range: NSRange,
    remaining: Ptr<NSRange>,
) -> Result<()> {
    let indices = checked_range(m, this, GET_C_STRING, range)?;
    let destination = Destination {
        buffer,
        capacity,
        used: Ptr::NULL,
    };
    let count = destination.fill(
        m,
        (this, indices),
        Encoding::numbered(MAC_ROMAN)?,
        Loss::Refuse,
        false,
    )?;
    if count < capacity.min(range.length) {
        return Err(inconvertible(m));
    }
    buffer.at(count).write(m, 0)?;
    remaining.write_unless_null(
        m,
        NSRange::new(range.location + count, range.length - count),
    )
}

fn describe_creation(c: &mut ClassBuilder) {
    c.method(
        "initWithCString:",
        |m: &mut Machine, this: Id, text: CStr| {
            send::<Id>(m, this, "initWithCString:encoding:", (text, MAC_ROMAN))
        },
    );
    c.method(
        "initWithCString:length:",
        |m: &mut Machine, this: Id, text: Ptr<u8>, length: u64| {
            init_decoding(m, this, &guest_bytes(m, text, length)?, MAC_ROMAN)
        },
    );
    c.class_method(
        "stringWithCString:length:",
        |m: &mut Machine, class: Class, text: Ptr<u8>, length: u64| {
            construct(m, class, "initWithCString:length:", (text, length))
        },
    );
    c.method(
        "initWithCStringNoCopy:length:freeWhenDone:",
        |m: &mut Machine, this: Id, text: Ptr<u8>, length: u64, frees: bool| {
            send::<Id>(
                m,
                this,
                "initWithBytesNoCopy:length:encoding:freeWhenDone:",
                (text, length, MAC_ROMAN, frees),
            )
        },
    );
}

fn describe_files(c: &mut ClassBuilder) {
    for (factory, initializer) in [
        ("stringWithContentsOfFile:", "initWithContentsOfFile:"),
        ("stringWithContentsOfURL:", "initWithContentsOfURL:"),
    ] {
        describe_factory(c, factory, initializer);
        c.method(initializer, |m: &mut Machine, this: Id, place: Id| {
            let bytes = match reporting(m, Ptr::NULL, |m| read_data(m, place))? {
                Id::NIL => return discard(m, this),
                data => data_bytes(m, data)?,
            };
            let is_marked = matches!(
                bytes[..],
                [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0xef, 0xbb, 0xbf, ..]
            );
            init_decoding(
                m,
                this,
                &bytes,
                if is_marked {
                    marked_encoding(&bytes)
                } else {
                    MAC_ROMAN
                },
            )
        });
    }
    for selector in ["writeToFile:atomically:", "writeToURL:atomically:"] {
        c.method(
            selector,
            move |m: &mut Machine, this: Id, place: Id, is_atomic: bool| {
                let fits = send(m, this, "canBeConvertedToEncoding:", (MAC_ROMAN,))?;
                let data: Id = send(
                    m,
                    this,
                    "dataUsingEncoding:",
                    (if fits { MAC_ROMAN } else { UTF16 },),
                )?;
                send::<bool>(m, data, selector, (place, is_atomic))
            },
        );
    }
}
