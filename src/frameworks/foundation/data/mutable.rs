//! NSMutableData, on top of `mutableBytes` and `setLength:`.

use super::{checked_contents, data_bytes, guest_bytes, storage};
use crate::frameworks::foundation::range::NSRange;
use crate::frameworks::support::objects::{self, construct, misuse};
use crate::machine::{Machine, Ptr, Result};
use crate::objc::{self, Class, ClassBuilder, Id};

pub fn describe(c: &mut ClassBuilder) {
    objects::describe_primitive(c, "mutableBytes");
    objects::describe_primitive(c, "setLength:");
    for (factory, initializer) in [
        ("dataWithCapacity:", "initWithCapacity:"),
        ("dataWithLength:", "initWithLength:"),
    ] {
        c.class_method(factory, move |m: &mut Machine, class: Class, size: u64| {
            construct(m, class, initializer, (size,))
        });
    }
    c.method(
        "initWithCapacity:",
        |m: &mut Machine, this: Id, capacity: u64| {
            // Programs write through `mutableBytes` before they set the length.
            if storage::is_concrete_mutable(m, this)? {
                set_length(m, this, "initWithCapacity:", capacity.min(MAX_RESERVED))?;
                set_length(m, this, "initWithCapacity:", 0)?;
            }
            Ok(this)
        },
    );
    c.method(
        "initWithLength:",
        |m: &mut Machine, this: Id, length: u64| {
            set_length(m, this, "initWithLength:", length).map(|()| this)
        },
    );
    c.method(
        "increaseLengthBy:",
        |m: &mut Machine, this: Id, extra: u64| {
            let length = storage::contents(m, this)?.len.saturating_add(extra);
            set_length(m, this, "increaseLengthBy:", length)
        },
    );
    c.method(
        "appendBytes:length:",
        |m: &mut Machine, this: Id, bytes: Ptr<u8>, length: u64| {
            append(m, this, &guest_bytes(m, bytes, length)?)
        },
    );
    c.method("appendData:", |m: &mut Machine, this: Id, data: Id| {
        let bytes = data_bytes(m, data)?;
        append(m, this, &bytes)
    });
    c.method("setData:", |m: &mut Machine, this: Id, data: Id| {
        let (bytes, length) = (data_bytes(m, data)?, storage::contents(m, this)?.len);
        replace(m, this, "setData:", NSRange::new(0, length), &bytes)
    });
    c.method(
        "replaceBytesInRange:withBytes:",
        |m: &mut Machine, this: Id, range: NSRange, bytes: Ptr<u8>| {
            let bytes = guest_bytes(m, bytes, range.length)?;
            replace(m, this, "replaceBytesInRange:withBytes:", range, &bytes)
        },
    );
    c.method(
        "replaceBytesInRange:withBytes:length:",
        |m: &mut Machine, this: Id, range: NSRange, bytes: Ptr<u8>, length: u64| {
            let selector = "replaceBytesInRange:withBytes:length:";
            match bytes.is_null() {
                true => replace_with_zeros(m, this, selector, range, length).map(drop),
                false => replace(m, this, selector, range, &guest_bytes(m, bytes, length)?),
            }
        },
    );
    c.method(
        "resetBytesInRange:",
        |m: &mut Machine, this: Id, range: NSRange| {
            replace_with_zeros(m, this, "resetBytesInRange:", range, range.length).map(drop)
        },
    );
}

/// A capacity is a hint, and a larger one is not reserved in full.
const MAX_RESERVED: u64 = 64 << 20;

fn set_length(m: &mut Machine, this: Id, selector: &str, length: u64) -> Result<()> {
    if length > i64::MAX as u64 {
        let problem = format!("absurd length: {length}, maximum size: 9223372036854775808 bytes");
        return Err(misuse(
            m,
            "NSInvalidArgumentException",
            this,
            selector,
            problem,
        ));
    }
    objc::send(m, this, "setLength:", (length,))
}

fn append(m: &mut Machine, this: Id, bytes: &[u8]) -> Result<()> {
    let end = storage::contents(m, this)?.len;
    replace(m, this, "appendBytes:length:", NSRange::new(end, 0), bytes)
}

fn replace(m: &mut Machine, this: Id, selector: &str, range: NSRange, bytes: &[u8]) -> Result<()> {
    let address = replace_with_zeros(m, this, selector, range, bytes.len() as u64)?;
    match bytes {
        [] => Ok(()),
        _ => m.mem.write_bytes(address, bytes),
    }
}

/// The range must start within the data, and may run past its end. Gives the zeros' address.
fn replace_with_zeros(
    m: &mut Machine,
    this: Id,
    selector: &str,
    range: NSRange,
    added: u64,
) -> Result<u64> {
    let start = range.location;
    let old = checked_contents(m, this, selector, NSRange::new(start, 0))?;
    let removed = range.length.min(old.len - start);
    if storage::is_concrete_mutable(m, this)? {
        storage::edit(m, this, |m, buffer| {
            buffer.make_room(m, start, removed, added)
        })?;
        return Ok(storage::contents(m, this)?.address.wrapping_add(start));
    }
    let tail = old
        .slice(m, start + removed, old.len - start - removed)?
        .to_vec();
    set_length(m, this, selector, start)?;
    set_length(m, this, selector, (old.len - removed).saturating_add(added))?;
    let address = objc::send::<u64>(m, this, "mutableBytes", ())?.wrapping_add(start);
    if !tail.is_empty() {
        m.mem.write_bytes(address.wrapping_add(added), &tail)?;
    }
    Ok(address)
}
