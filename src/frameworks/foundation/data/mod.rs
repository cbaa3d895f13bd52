//! NSData and NSMutableData.

mod base64;
mod compression;
mod core_foundation;
mod dispatch;
mod mutable;
mod storage;

use super::range::NSRange;
use super::string::new_string;
use crate::dyld::Exports;
use crate::frameworks::support::buffer::Buffer;
use crate::frameworks::support::objects::{self, construct, misuse};
use crate::libsystem::block;
use crate::machine::{Machine, Ptr, Result};
use crate::objc::{self, Class, ClassBuilder, Id};

pub use storage::{initialize, owned_data, stored_bytes};

const NO_COPY: &str = "initWithBytesNoCopy:length:freeWhenDone:";

pub fn exports(e: &mut Exports) {
    objc::define_class(e, "NSData", Some("NSObject"), |c| {
        describe_creation(c);
        describe_reading(c);
        describe_identity(c);
        base64::describe(c);
    });
    objc::define_class(e, "NSMutableData", Some("NSData"), mutable::describe);
    compression::exports(e);
    core_foundation::exports(e);
    dispatch::exports(e);
    storage::exports(e);
}

pub fn new_data(m: &mut Machine, bytes: &[u8]) -> Result<Id> {
    let data = owned_data(m, bytes, false)?;
    objc::autorelease(m, data)
}

/// Nil reads as empty.
pub fn data_bytes(m: &mut Machine, data: Id) -> Result<Vec<u8>> {
    let buffer = storage::contents(m, data)?;
    Ok(buffer.slice(m, 0, buffer.len)?.to_vec())
}

/// The pointer may be anything when the length is zero.
pub fn guest_bytes(m: &Machine, bytes: Ptr<u8>, length: u64) -> Result<Vec<u8>> {
    match length {
        0 => Ok(Vec::new()),
        _ => Ok(m.mem.bytes(bytes.0, length)?.to_vec()),
    }
}

/// The contents, if `range` lies in them, and otherwise an `NSRangeException`.
fn checked_contents(m: &mut Machine, this: Id, selector: &str, range: NSRange) -> Result<Buffer> {
    let buffer = storage::contents(m, this)?;
    range.within(buffer.len).map(|_| buffer).ok_or_else(|| {
        let problem = format!("range {range} exceeds data length {}", buffer.len);
        misuse(m, "NSRangeException", this, selector, problem)
    })
}

fn checked_bytes(m: &mut Machine, this: Id, selector: &str, range: NSRange) -> Result<Vec<u8>> {
    let buffer = checked_contents(m, this, selector, range)?;
    Ok(buffer.slice(m, range.location, range.length)?.to_vec())
}

fn describe_creation(c: &mut ClassBuilder) {
    c.class_method("allocWithZone:", storage::allocate);
    c.class_method("data", |m: &mut Machine, class: Class| {
        construct(m, class, "init", ())
    });
    c.class_method(
        "dataWithData:",
        |m: &mut Machine, class: Class, data: Id| construct(m, class, "initWithData:", (data,)),
    );
    for (factory, initializer) in [
        ("dataWithBytes:length:", "initWithBytes:length:"),
        ("dataWithBytesNoCopy:length:", "initWithBytesNoCopy:length:"),
    ] {
        c.class_method(
            factory,
            move |m: &mut Machine, class: Class, bytes: Ptr<u8>, length: u64| {
                construct(m, class, initializer, (bytes, length))
            },
        );
    }
    c.class_method(
        "dataWithBytesNoCopy:length:freeWhenDone:",
        |m: &mut Machine, class: Class, bytes: Ptr<u8>, length: u64, frees: bool| {
            construct(m, class, NO_COPY, (bytes, length, frees))
        },
    );
    c.method("initWithData:", |m: &mut Machine, this: Id, data: Id| {
        let bytes = data_bytes(m, data)?;
        initialize(m, this, &bytes)
    });
    c.method(
        "initWithBytes:length:",
        |m: &mut Machine, this: Id, bytes: Ptr<u8>, length: u64| {
            initialize(m, this, &guest_bytes(m, bytes, length)?)
        },
    );
    c.method(
        "initWithBytesNoCopy:length:",
        |m: &mut Machine, this: Id, bytes: Ptr<u8>, length: u64| {
            objc::send::<Id>(m, this, NO_COPY, (bytes, length, true))
        },
    );
    c.method(
        NO_COPY,
        |m: &mut Machine, this: Id, bytes: Ptr<u8>, len: u64, frees: bool| {
            let capacity = if frees { len.max(1) } else { 0 };
            init_without_copy(
                m,
                this,
                Buffer {
                    address: bytes.0,
                    len,
                    capacity,
                },
                Id::NIL,
            )
        },
    );
    c.method(
        "initWithBytesNoCopy:length:deallocator:",
        |m: &mut Machine, this: Id, bytes: Ptr<u8>, len: u64, deallocator: Id| {
            init_without_copy(
                m,
                this,
                Buffer {
                    address: bytes.0,
                    len,
                    capacity: 0,
                },
                deallocator,
            )
        },
    );
}

fn init_without_copy(m: &mut Machine, this: Id, buffer: Buffer, deallocator: Id) -> Result<Id> {
    match storage::is_concrete(m, this)? {
        true => storage::adopt(m, this, buffer, deallocator),
        false => Err(objects::abstract_method(m, this, NO_COPY)),
    }
}

fn describe_reading(c: &mut ClassBuilder) {
    objects::describe_primitive(c, "length");
    objects::describe_primitive(c, "bytes");
    c.method("getBytes:range:", get_bytes);
    c.method("getBytes:length:", get_first_bytes);
    c.method("getBytes:", |m: &mut Machine, this: Id, out: Ptr<u8>| {
        get_first_bytes(m, this, out, u64::MAX)
    });
    c.method(
        "subdataWithRange:",
        |m: &mut Machine, this: Id, range: NSRange| {
            let bytes = checked_bytes(m, this, "subdataWithRange:", range)?;
            new_data(m, &bytes)
        },
    );
    c.method("rangeOfData:options:range:", range_of_data);
    c.method(
        "enumerateByteRangesUsingBlock:",
        |m: &mut Machine, this: Id, block: Id| {
            let buffer = storage::contents(m, this)?;
            if buffer.len > 0 {
                objects::call_until_stop(m, |m, stop| {
                    block::invoke(
                        m,
                        block.0,
                        (buffer.address, NSRange::new(0, buffer.len), stop),
                    )
                })?;
            }
            Ok(())
        },
    );
}

fn get_bytes(m: &mut Machine, this: Id, out: Ptr<u8>, range: NSRange) -> Result<()> {
    let buffer = checked_contents(m, this, "getBytes:range:", range)?;
    match range.length {
        0 => Ok(()),
        length => m
            .mem
            .copy(out.0, buffer.address.wrapping_add(range.location), length),
    }
}

fn get_first_bytes(m: &mut Machine, this: Id, out: Ptr<u8>, limit: u64) -> Result<()> {
    let length = storage::contents(m, this)?.len.min(limit);
    get_bytes(m, this, out, NSRange::new(0, length))
}

fn range_of_data(
    m: &mut Machine,
    this: Id,
    wanted: Id,
    options: u64,
    range: NSRange,
) -> Result<NSRange> {
    const SELECTOR: &str = "rangeOfData:options:range:";
    objects::require_argument(m, this, SELECTOR, wanted)?;
    let wanted = data_bytes(m, wanted)?;
    let bytes =
        checked_contents(m, this, SELECTOR, range)?.slice(m, range.location, range.length)?;
    let (is_backwards, is_anchored) = (options & 1 != 0, options & 2 != 0);
    let found = match (is_backwards, is_anchored) {
        _ if wanted.is_empty() => None,
        (false, false) => memchr::memmem::find(bytes, &wanted),
        (true, false) => memchr::memmem::rfind(bytes, &wanted),
        (false, true) => bytes.starts_with(&wanted).then_some(0),
        (true, true) => bytes.strip_suffix(wanted.as_slice()).map(<[u8]>::len),
    };
    Ok(found.map_or(NSRange::NOT_FOUND, |at| {
        NSRange::new(range.location + at as u64, wanted.len() as u64)
    }))
}

fn describe_identity(c: &mut ClassBuilder) {
    c.class_method("supportsSecureCoding", |_: &mut Machine, _: Class| Ok(true));
    for (selector, is_mutable) in [("copyWithZone:", false), ("mutableCopyWithZone:", true)] {
        c.method(
            selector,
            move |m: &mut Machine, this: Id, _zone: Ptr<()>| {
                let bytes = data_bytes(m, this)?;
                owned_data(m, &bytes, is_mutable)
            },
        );
    }
    c.method("isEqual:", is_equal);
    c.method("isEqualToData:", is_equal);
    c.method("hash", |m: &mut Machine, this: Id| {
        let buffer = storage::contents(m, this)?;
        Ok(hash_bytes(buffer.slice(m, 0, buffer.len.min(80))?))
    });
    c.method("description", |m: &mut Machine, this: Id| {
        let buffer = storage::contents(m, this)?;
        let bytes = buffer.slice(m, 0, buffer.len)?;
        let shown = match bytes.len() {
            ..=24 => hex(bytes),
            length => format!(
                "{} ... {} ",
                hex_words(&bytes[..16]),
                hex_words(&bytes[length - 8..])
            ),
        };
        new_string(
            m,
            &format!("{{length = {}, bytes = 0x{shown}}}", buffer.len),
        )
    });
    c.method("debugDescription", |m: &mut Machine, this: Id| {
        let bytes = data_bytes(m, this)?;
        let shown = match bytes.len() {
            ..=1024 => hex_words(&bytes),
            length => format!(
                "{} ... {}",
                hex_words(&bytes[..512]),
                hex_words(&bytes[length - 512..])
            ),
        };
        new_string(m, &format!("<{shown}>"))
    });
}

fn is_equal(m: &mut Machine, this: Id, other: Id) -> Result<bool> {
    if !objects::is_kind_of(m, other, "NSData")? {
        return Ok(false);
    }
    let (ours, theirs) = (storage::contents(m, this)?, storage::contents(m, other)?);
    let (ours, theirs) = (ours.slice(m, 0, ours.len)?, theirs.slice(m, 0, theirs.len)?);
    m.note_compared_bytes(ours, theirs);
    Ok(ours == theirs)
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn hex_words(bytes: &[u8]) -> String {
    bytes.chunks(4).map(hex).collect::<Vec<_>>().join(" ")
}

/// CoreFoundation's, which is ELF's.
pub fn hash_bytes(bytes: &[u8]) -> u64 {
    let mix = |hash: u32, &byte: &u8| {
        let hash = (hash << 4).wrapping_add(byte.into());
        (hash ^ ((hash & 0xf000_0000) >> 24)) & 0x0fff_ffff
    };
    bytes.iter().fold(0, mix).into()
}
