//! What synthesized property accessors call. Where Apple's take a spin lock, these hold off preemption.

use super::arc;
use super::isa;
use super::send::send;
use super::types::{Class, Id, Imp, Sel};
use crate::dyld::Exports;
use crate::machine::{Machine, OrJump, Ptr, Result};

/// The value of `objc_setProperty`'s last argument that asks for `mutableCopyWithZone:`.
const MUTABLE_COPY: i8 = 2;

pub fn exports(e: &mut Exports) {
    e.function("objc_getProperty", get_property);
    e.function(
        "objc_setProperty",
        |m: &mut Machine, this: Id, _: Sel, offset: i64, value: Id, _atomic: bool, copy: i8| {
            set_property(m, this, offset, value, copy)
        },
    );
    let setters = [
        ("objc_setProperty_atomic", 0),
        ("objc_setProperty_nonatomic", 0),
        ("objc_setProperty_atomic_copy", 1),
        ("objc_setProperty_nonatomic_copy", 1),
    ];
    for (name, copy) in setters {
        e.function(
            name,
            move |m: &mut Machine, this: Id, _: Sel, value: Id, offset: i64| {
                set_property(m, this, offset, value, copy)
            },
        );
    }
    e.function(
        "objc_copyStruct",
        |m: &mut Machine, to: u64, from: u64, size: u64| m.mem.copy(to, from, size),
    );
    e.function(
        "objc_copyCppObjectAtomic",
        |m: &mut Machine, to: u64, from: u64, copy: Imp| {
            m.without_preemption(|m| m.call::<()>(copy.0, (to, from)))
        },
    );
}

fn ivar(this: Id, offset: i64) -> Ptr<Id> {
    Ptr::new(this.0.wrapping_add_signed(offset))
}

fn get_property(
    m: &mut Machine,
    this: Id,
    _: Sel,
    offset: i64,
    is_atomic: bool,
) -> Result<OrJump<Id>> {
    if offset == 0 {
        return Ok(OrJump::Value(this.class(m)?.into()));
    }
    let value = ivar(this, offset).read(m)?;
    if !is_atomic {
        return Ok(OrJump::Value(value));
    }
    let value = m.without_preemption(|m| arc::retain(m, value))?;
    arc::autorelease_return_value(m, value)
}

fn set_property(m: &mut Machine, this: Id, offset: i64, value: Id, copy: i8) -> Result<()> {
    if offset == 0 {
        return isa::set_class(m, this, Class(value.0)).map(drop);
    }
    let slot = ivar(this, offset);
    let held = match copy {
        0 if slot.read(m)? == value => return Ok(()),
        0 => arc::retain(m, value)?,
        MUTABLE_COPY => send(m, value, "mutableCopyWithZone:", (0u64,))?,
        _ => send(m, value, "copyWithZone:", (0u64,))?,
    };
    let old = slot.read(m)?;
    slot.write(m, held)?;
    arc::release(m, old)
}
