//! The entry points that answer common messages without sending them, while a class still has
//! NSObject's own methods.

use super::class::Trait;
use super::instance::root_alloc;
use super::lookup::responds_to;
use super::runtime::profile;
use super::send::{send, tail_send};
use super::types::{Class, Id, Sel};
use crate::dyld::Exports;
use crate::machine::{Machine, OrJump, Result};

pub fn exports(e: &mut Exports) {
    e.function("objc_alloc", |m: &mut Machine, class: Class| {
        alloc_or_send(m, class, false)
    });
    e.function("objc_allocWithZone", |m: &mut Machine, class: Class| {
        alloc_or_send(m, class, true)
    });
    e.function("objc_alloc_init", |m: &mut Machine, class: Class| {
        alloc_then_init(m, class, false)
    });
    e.function("objc_opt_new", opt_new);
    e.function("objc_opt_self", opt_self);
    e.function("objc_opt_class", opt_class);
    e.function("objc_opt_isKindOfClass", opt_is_kind_of_class);
    e.function("objc_opt_respondsToSelector", opt_responds_to_selector);
}

/// `None` when a message has to be sent.
fn alloc_directly(m: &mut Machine, class: Class) -> Result<Option<Id>> {
    if class.is_nil() {
        return Ok(Some(Id::NIL));
    }
    class
        .metaclass(m)?
        .has(m, Trait::DefaultAlloc)?
        .then(|| root_alloc(m, class))
        .transpose()
}

fn alloc_selector(with_zone: bool) -> &'static str {
    if with_zone { "allocWithZone:" } else { "alloc" }
}

pub fn alloc_or_send(m: &mut Machine, class: Class, with_zone: bool) -> Result<OrJump<Id>> {
    match alloc_directly(m, class)? {
        Some(object) => Ok(OrJump::Value(object)),
        None => tail_send(m, class, alloc_selector(with_zone), &[0]),
    }
}

pub fn alloc_then_init(m: &mut Machine, class: Class, with_zone: bool) -> Result<OrJump<Id>> {
    let object = match alloc_directly(m, class)? {
        Some(object) => object,
        None if with_zone => send(m, class, "allocWithZone:", (0u64,))?,
        None => send(m, class, "alloc", ())?,
    };
    tail_send(m, object, "init", &[])
}

fn has_default_core(m: &Machine, object: Id) -> Result<bool> {
    object.class(m)?.has(m, Trait::DefaultCore)
}

fn opt_new(m: &mut Machine, class: Class) -> Result<OrJump<Id>> {
    match !class.is_nil() && has_default_core(m, class.into())? {
        true => alloc_then_init(m, class, profile(m).opt_new_sends_alloc_with_zone),
        false => tail_send(m, class, "new", &[]),
    }
}

fn opt_self(m: &mut Machine, object: Id) -> Result<OrJump<Id>> {
    match object.is_tagged_or_nil() || has_default_core(m, object)? {
        true => Ok(OrJump::Value(object)),
        false => tail_send(m, object, "self", &[]),
    }
}

fn opt_class(m: &mut Machine, object: Id) -> Result<OrJump<Class>> {
    if !object.is_nil() && !has_default_core(m, object)? {
        return tail_send(m, object, "class", &[]);
    }
    Ok(OrJump::Value(if object.is_class(m)? {
        Class(object.0)
    } else {
        object.class(m)?
    }))
}

fn opt_is_kind_of_class(m: &mut Machine, object: Id, class: Class) -> Result<OrJump<bool>> {
    super::inquiries::note_class_test(m, object, class);
    match object.is_nil() || has_default_core(m, object)? {
        true => object.is_kind_of(m, class).map(OrJump::Value),
        false => tail_send(m, object, "isKindOfClass:", &[class.0]),
    }
}

fn opt_responds_to_selector(m: &mut Machine, object: Id, selector: Sel) -> Result<OrJump<bool>> {
    match object.is_nil() || has_default_core(m, object)? {
        true => responds_to(m, object, selector, object.class(m)?).map(OrJump::Value),
        false => tail_send(m, object, "respondsToSelector:", &[selector.0]),
    }
}
