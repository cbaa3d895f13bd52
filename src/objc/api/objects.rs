//! Making, copying and changing instances.

use super::ivar_layouts::fix_up_copy;
use super::support::{trace_change, with_class};
use super::swift;
use crate::dyld::Exports;
use crate::machine::{Machine, Ptr, Result};
use crate::objc::class::Trait;
use crate::objc::instance::{self, aligned_instance_size};
use crate::objc::layout::ClassData;
use crate::objc::{Class, Id, isa, names, realize, refcount, send};

pub fn exports(e: &mut Exports) {
    e.function("object_getClass", |m: &mut Machine, object: Id| {
        object.class(m)
    });
    e.function("object_setClass", set_class);
    e.function("object_isClass", |m: &mut Machine, object: Id| {
        object.is_class(m)
    });
    e.function("object_getIndexedIvars", indexed_ivars);
    e.function("class_createInstance", instance::create_instance);
    e.function("class_createInstanceFromZone", instance::create_instance);
    e.function("class_createInstances", create_instances);
    e.function("objc_constructInstance", construct);
    e.function("objc_destructInstance", |m: &mut Machine, object: Id| {
        instance::destruct(m, object).map(|()| object)
    });
    e.function("object_dispose", |m: &mut Machine, object: Id| {
        instance::destroy(m, object).map(|()| Id::NIL)
    });
    e.function("object_copy", copy);
    e.function("object_copyFromZone", copy);
    e.function("objc_isUniquelyReferenced", is_uniquely_referenced);
}

fn set_class(m: &mut Machine, object: Id, class: Class) -> Result<Class> {
    if !object.is_nil() {
        trace_change(m, class, "object_setClass", |m| {
            if m.shows(m.is_internal()) {
                return Ok(names::object_name(m, object));
            }
            // To number an object that the trace does not name would change those that it does.
            let known = names::object_number(m, object);
            Ok(known.map_or_else(String::new, |(name, number)| format!("{name}#{number}")))
        })?;
    }
    isa::set_class(m, object, class)
}

fn indexed_ivars(m: &mut Machine, object: Id) -> Result<u64> {
    if object.is_tagged_or_nil() {
        return Ok(0);
    }
    if !object.is_class(m)? {
        let class = realize(m, object.class(m)?)?;
        return Ok(object.0 + aligned_instance_size(m, class)?);
    }
    match Class(object.0) {
        class if class.is_swift(m)? => Ok(swift::extent(m, class)?.end.wrapping_add(7) & !7),
        class => Ok(class.0 + size_of::<ClassData>() as u64),
    }
}

/// Gives how many could be made. As on a device, their isas are raw.
fn create_instances(
    m: &mut Machine,
    class: Class,
    extra_bytes: u64,
    results: Ptr<Id>,
    count: u32,
) -> Result<u32> {
    with_class(m, class, |m, class| {
        let mut made = 0u32;
        for _ in 0..count {
            m.count_host_call()?;
            let object = instance::allocate(m, class, extra_bytes)?;
            if object.is_nil() {
                break;
            }
            object.isa().write(m, class.0)?;
            if instance::construct_ivars(m, object, class)? {
                results.at(made.into()).write(m, object)?;
                made += 1;
            } else {
                m.free(object.0)?;
            }
        }
        Ok(made)
    })
}

fn construct(m: &mut Machine, class: Class, object: Id) -> Result<Id> {
    if object.is_nil() || realize(m, class)?.is_nil() {
        return Ok(Id::NIL);
    }
    object.isa().write(m, 0)?;
    isa::change_isa(m, object, class)?;
    names::note_allocation(m, object, class);
    Ok(if instance::construct_ivars(m, object, class)? {
        object
    } else {
        Id::NIL
    })
}

fn copy(m: &mut Machine, original: Id, extra_bytes: u64) -> Result<Id> {
    if original.is_tagged_or_nil() {
        return Ok(original);
    }
    let class = original.class(m)?;
    let copy = instance::allocate(m, class, extra_bytes)?;
    if !copy.is_nil() {
        let size = aligned_instance_size(m, class)? + extra_bytes;
        m.mem
            .copy(copy.0 + 8, original.0 + 8, size.saturating_sub(8))?;
        fix_up_copy(m, copy, original)?;
    }
    Ok(copy)
}

fn is_uniquely_referenced(m: &mut Machine, object: Id) -> Result<bool> {
    if object.is_tagged_or_nil() {
        return Ok(false);
    }
    let count = match object.class(m)?.has(m, Trait::DefaultRetain)? {
        true => refcount::retain_count(m, object)?,
        false => send(m, object, "retainCount", ())?,
    };
    Ok(count == 1)
}
