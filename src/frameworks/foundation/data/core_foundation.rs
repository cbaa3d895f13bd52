//! The `CFData` functions.

use super::{get_bytes, guest_bytes, owned_data, storage};
use crate::dyld::{self, Exports};
use crate::frameworks::foundation::cf::Allocator;
use crate::frameworks::foundation::range::NSRange;
use crate::frameworks::support::buffer::Buffer;
use crate::machine::{Machine, Ptr};
use crate::objc::{self, Id};

const REPLACE: &str = "replaceBytesInRange:withBytes:length:";

pub fn exports(e: &mut Exports) {
    e.function(
        "CFDataCreate",
        |m: &mut Machine, _: Allocator, bytes: Ptr<u8>, length: u64| {
            owned_data(m, &guest_bytes(m, bytes, length)?, false)
        },
    );
    e.function(
        "CFDataCreateWithBytesNoCopy",
        |m: &mut Machine, _: Allocator, bytes: Ptr<u8>, len: u64, deallocator: Allocator| {
            let null_allocator = dyld::system_symbol(m, "kCFAllocatorNull")?;
            let keeps = deallocator == m.mem.read(null_allocator)?;
            let data = owned_data(m, &[], false)?;
            storage::adopt(
                m,
                data,
                Buffer {
                    address: bytes.0,
                    len,
                    capacity: if keeps { 0 } else { len.max(1) },
                },
                Id::NIL,
            )
        },
    );
    e.function(
        "CFDataCreateCopy",
        |m: &mut Machine, _: Allocator, data: Id| objc::send::<Id>(m, data, "copy", ()),
    );
    e.function(
        "CFDataCreateMutable",
        |m: &mut Machine, _: Allocator, capacity: u64| {
            let data = owned_data(m, &[], true)?;
            objc::send::<Id>(m, data, "initWithCapacity:", (capacity,))
        },
    );
    e.function(
        "CFDataCreateMutableCopy",
        |m: &mut Machine, _: Allocator, _capacity: u64, data: Id| {
            objc::send::<Id>(m, data, "mutableCopy", ())
        },
    );
    e.function("CFDataGetLength", |m: &mut Machine, data: Id| {
        Ok(storage::contents(m, data)?.len)
    });
    e.function("CFDataGetBytePtr", |m: &mut Machine, data: Id| {
        Ok(storage::contents(m, data)?.address)
    });
    e.function("CFDataGetMutableBytePtr", |m: &mut Machine, data: Id| {
        objc::send::<Ptr<u8>>(m, data, "mutableBytes", ())
    });
    e.function(
        "CFDataGetBytes",
        |m: &mut Machine, data: Id, range: NSRange, out: Ptr<u8>| get_bytes(m, data, out, range),
    );
    for (name, selector) in [
        ("CFDataSetLength", "setLength:"),
        ("CFDataIncreaseLength", "increaseLengthBy:"),
    ] {
        e.function(name, move |m: &mut Machine, data: Id, length: u64| {
            objc::send::<()>(m, data, selector, (length,))
        });
    }
    e.function(
        "CFDataAppendBytes",
        |m: &mut Machine, data: Id, bytes: Ptr<u8>, length: u64| {
            objc::send::<()>(m, data, "appendBytes:length:", (bytes, length))
        },
    );
    e.function(
        "CFDataReplaceBytes",
        |m: &mut Machine, data: Id, range: NSRange, bytes: Ptr<u8>, length: u64| {
            objc::send::<()>(m, data, REPLACE, (range, bytes, length))
        },
    );
    e.function(
        "CFDataDeleteBytes",
        |m: &mut Machine, data: Id, range: NSRange| {
            objc::send::<()>(m, data, REPLACE, (range, 0u64, 0u64))
        },
    );
}
