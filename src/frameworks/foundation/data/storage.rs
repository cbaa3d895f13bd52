//! The concrete data classes, and reading any data's bytes.

use crate::dyld::Exports;
use crate::frameworks::support::buffer::Buffer;
use crate::frameworks::support::objects;
use crate::libsystem::block;
use crate::machine::{Machine, Ptr, Result};
use crate::objc::{self, Class, ClassBuilder, Id};

const IMMUTABLE: &str = "NSConcreteData";
const MUTABLE: &str = "NSConcreteMutableData";

objc::state!(
    struct Storage {
        buffer: Buffer,
        /// A block that disposes of bytes that the buffer does not own.
        #[strong]
        deallocator: Id,
    }
);

pub fn exports(e: &mut Exports) {
    objc::define_class(e, IMMUTABLE, Some("NSData"), |c| {
        describe(c);
        c.method(
            "copyWithZone:",
            |m: &mut Machine, this: Id, _zone: Ptr<()>| objc::retain(m, this),
        );
        c.method("classForCoder", |m: &mut Machine, _: Id| {
            objects::class(m, "NSData")
        });
    });
    objc::define_class(e, MUTABLE, Some("NSMutableData"), |c| {
        describe(c);
        c.method("mutableBytes", address);
        c.method("setLength:", |m: &mut Machine, this: Id, length: u64| {
            edit(m, this, |m, buffer| {
                let kept = length.min(buffer.len);
                buffer.make_room(m, kept, buffer.len - kept, length - kept)
            })
        });
        c.method("classForCoder", |m: &mut Machine, _: Id| {
            objects::class(m, "NSMutableData")
        });
    });
}

fn describe(c: &mut ClassBuilder) {
    c.state::<Storage>();
    c.method("bytes", address);
    c.method("length", |m: &mut Machine, this: Id| {
        Ok(Storage::buffer.get(m, this)?.len)
    });
    c.on_dealloc(|m, this| {
        let Storage {
            buffer,
            deallocator,
        } = Storage::of(this).read(m)?;
        give_back(m, buffer, deallocator)
    });
}

fn address(m: &mut Machine, this: Id) -> Result<Ptr<u8>> {
    Ok(Ptr::new(Storage::buffer.get(m, this)?.address))
}

fn give_back(m: &mut Machine, buffer: Buffer, deallocator: Id) -> Result<()> {
    match deallocator {
        Id::NIL => buffer.free(m),
        block => block::invoke(m, block.0, (buffer.address, buffer.len)),
    }
}

pub fn is_concrete_mutable(m: &mut Machine, data: Id) -> Result<bool> {
    Ok(data.class(m)? == objects::class(m, MUTABLE)?)
}

pub fn is_concrete(m: &mut Machine, data: Id) -> Result<bool> {
    Ok(data.class(m)? == objects::class(m, IMMUTABLE)? || is_concrete_mutable(m, data)?)
}

/// Where the bytes of any data lie. Nil reads as empty.
pub fn contents(m: &mut Machine, data: Id) -> Result<Buffer> {
    m.note_read(data.0)?;
    if is_concrete(m, data)? {
        return Storage::buffer.get(m, data);
    }
    Ok(Buffer {
        len: objc::send(m, data, "length", ())?,
        address: objc::send(m, data, "bytes", ())?,
        capacity: 0,
    })
}

/// Those of concrete data.
pub fn stored_bytes(m: &Machine, data: Id) -> Result<Buffer> {
    Storage::buffer.get(m, data)
}

/// Changes the buffer of concrete data.
pub fn edit(
    m: &mut Machine,
    this: Id,
    change: impl FnOnce(&mut Machine, &mut Buffer) -> Result<()>,
) -> Result<()> {
    let mut fields = Storage::of(this).read(m)?;
    change(m, &mut fields.buffer)?;
    Storage::of(this).write(m, fields)
}

/// Data that the caller must release.
pub fn owned_data(m: &mut Machine, bytes: &[u8], is_mutable: bool) -> Result<Id> {
    let data = objects::instantiate(m, if is_mutable { MUTABLE } else { IMMUTABLE })?;
    initialize(m, data, bytes)
}

/// `+allocWithZone:`, which for the two abstract classes gives empty concrete data.
pub fn allocate(m: &mut Machine, class: Class, _zone: Ptr<()>) -> Result<Id> {
    for (public, concrete) in [("NSData", IMMUTABLE), ("NSMutableData", MUTABLE)] {
        if class == objects::class(m, public)? {
            return objects::instantiate(m, concrete);
        }
    }
    objc::root_alloc(m, class)
}

/// Ends an initializer, with a copy of the bytes.
pub fn initialize(m: &mut Machine, this: Id, bytes: &[u8]) -> Result<Id> {
    let buffer = Buffer::copy_of(m, bytes)?;
    if !is_concrete(m, this)? {
        return objc::send(
            m,
            this,
            "initWithBytesNoCopy:length:freeWhenDone:",
            (buffer.address, buffer.len, true),
        );
    }
    Storage::of(this)
        .write(
            m,
            Storage {
                buffer,
                deallocator: Id::NIL,
            },
        )
        .map(|()| this)
}

/// Ends an initializer of concrete data, with the guest's own bytes. Mutable data copies them.
pub fn adopt(m: &mut Machine, this: Id, buffer: Buffer, deallocator: Id) -> Result<Id> {
    if is_concrete_mutable(m, this)? {
        let bytes = buffer.slice(m, 0, buffer.len)?.to_vec();
        give_back(m, buffer, deallocator)?;
        return initialize(m, this, &bytes);
    }
    let deallocator = objc::send(m, deallocator, "copy", ())?;
    Storage::of(this)
        .write(
            m,
            Storage {
                buffer,
                deallocator,
            },
        )
        .map(|()| this)
}
