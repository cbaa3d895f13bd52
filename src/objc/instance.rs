//! Creating and destroying instances.

use std::mem::offset_of;

use super::class::Trait;
use super::isa::{self, HAS_ASSOCIATIONS, PACKED};
use super::layout::ClassRo;
use super::log::{self, Env};
use super::lookup::own_implementation;
use super::runtime::{profile, runtime};
use super::selectors::selector;
use super::types::{Class, Id, Imp};
use super::{associations, freed, names, realize, refcount, weak, zombies};
use crate::machine::{Machine, Result};
use crate::trace::Event;

/// CoreFoundation needs every object to be this large.
const MIN_INSTANCE_SIZE: u64 = 16;

/// The guest's function for when `alloc` fails.
#[derive(Clone, Copy, Default)]
pub struct BadAllocHandler(pub Imp);

/// What `class_getInstanceSize` gives for a realized class.
#[inline(always)]
pub fn aligned_instance_size(m: &Machine, class: Class) -> Result<u64> {
    let size = class
        .ro_address(m)?
        .field::<u32>(offset_of!(ClassRo, instance_size));
    Ok(u64::from(size.read(m)?).next_multiple_of(8))
}

/// Zeroed memory with its isa set and no constructor run; nil when there is no room.
pub fn allocate(m: &mut Machine, class: Class, extra_bytes: u64) -> Result<Id> {
    if realize::realize(m, class)?.is_nil() {
        return Ok(Id::NIL);
    }
    allocate_realized(m, class, extra_bytes)
}

#[inline(always)]
pub fn allocate_realized(m: &mut Machine, class: Class, extra_bytes: u64) -> Result<Id> {
    let size = aligned_instance_size(m, class)?
        .saturating_add(extra_bytes)
        .max(MIN_INSTANCE_SIZE);
    let Some(object) = m.try_alloc(size, 16).map(Id) else {
        return Ok(Id::NIL);
    };
    m.mem.fill(object.0, size, 0)?;
    isa::replace_isa(m, object, 0, class)?;
    names::note_allocation(m, object, class);
    m.note_new_object(object.0, size);
    Ok(object)
}

/// `class_createInstance`: nil when there is no room or a C++ constructor fails.
pub fn create_instance(m: &mut Machine, class: Class, extra_bytes: u64) -> Result<Id> {
    let object = allocate(m, class, extra_bytes)?;
    if object.is_nil() || construct_ivars(m, object, class)? {
        return Ok(object);
    }
    m.free(object.0).map(|()| Id::NIL)
}

/// `_objc_rootAllocWithZone`.
pub fn root_alloc(m: &mut Machine, class: Class) -> Result<Id> {
    match (
        create_instance(m, class, 0)?,
        m.state::<BadAllocHandler>().copied().unwrap_or_default().0,
    ) {
        (Id::NIL, Imp::NIL) => Err(log::fatal(
            m,
            format!(
                "attempt to allocate object of class '{}' failed",
                class.name(m)?
            ),
        )),
        (Id::NIL, handler) => m.call(handler.0, (class,)),
        (object, _) => Ok(object),
    }
}

/// The class and those of its ancestors that have or inherit a trait, the class first.
#[inline]
fn ancestors_with(m: &mut Machine, class: Class, which: Trait) -> Result<Vec<Class>> {
    let mut found = Vec::new();
    let mut ancestry = class.ancestry();
    while let Some(ancestor) = ancestry.next(m)? {
        if !ancestor.has(m, which)? {
            break;
        }
        found.push(ancestor);
    }
    Ok(found)
}

/// Runs each `.cxx_construct`, base first. If one fails, undoes the others and gives false.
pub fn construct_ivars(m: &mut Machine, object: Id, class: Class) -> Result<bool> {
    if class.is_nil() || !class.has(m, Trait::CxxConstructor)? {
        return Ok(true);
    }
    for class in ancestors_with(m, class, Trait::CxxConstructor)?
        .into_iter()
        .rev()
    {
        if call_structor(m, object, class, ".cxx_construct", "constructors")?
            .is_some_and(Id::is_nil)
        {
            destroy_ivars(m, object, class.superclass(m)?)?;
            return Ok(false);
        }
    }
    Ok(true)
}

fn destroy_ivars(m: &mut Machine, object: Id, class: Class) -> Result<()> {
    for class in ancestors_with(m, class, Trait::CxxDestructor)? {
        call_structor(m, object, class, ".cxx_destruct", "destructors")?;
    }
    Ok(())
}

/// `None` when the class itself has no such method.
fn call_structor(
    m: &mut Machine,
    object: Id,
    class: Class,
    name: &str,
    plural: &str,
) -> Result<Option<Id>> {
    let selector = selector(m, name)?;
    let Some(imp) = own_implementation(m, class, selector)? else {
        return Ok(None);
    };
    log::print(m, Env::PRINT_CXX_CTORS, |m| {
        Ok(format!(
            "CXX: calling C++ {plural} for class {}",
            class.name(m)?
        ))
    })?;
    m.trace_as(class.is_host(), |m| {
        Ok(Event::Memory {
            step: names::imp_name(m, imp, selector),
            object: names::object_name(m, object),
        })
    })?;
    m.nested(m.shows(class.is_host()), |m| {
        m.call(imp.0, (object, selector))
    })
    .map(Some)
}

/// `objc_destructInstance`: everything but freeing the memory.
pub fn destruct(m: &mut Machine, object: Id) -> Result<()> {
    if object.is_tagged_or_nil() {
        return Ok(());
    }
    let class = realize::realize(m, object.class(m)?)?;
    destroy_ivars(m, object, class)?;
    // Only a packed isa can rule these out.
    let may_have = |m: &Machine, bits: u64| {
        object
            .isa()
            .read(m)
            .map(|isa| isa & PACKED == 0 || isa & bits != 0)
    };
    if may_have(m, HAS_ASSOCIATIONS)? {
        associations::remove_all(m, object, true)?;
    }
    if may_have(m, profile(m).isa.weakly_referenced)? {
        weak::clear_references(m, object)?;
    }
    if may_have(m, profile(m).isa.has_side_count)? {
        refcount::forget(m, object);
    }
    Ok(())
}

/// NSObject's `dealloc`.
pub fn dispose(m: &mut Machine, object: Id) -> Result<()> {
    match runtime(m).zombies {
        Some(zombies) if !object.is_tagged_or_nil() => zombies::zombify(m, object, zombies),
        _ => destroy(m, object),
    }
}

/// `object_dispose`, which makes no zombie.
pub fn destroy(m: &mut Machine, object: Id) -> Result<()> {
    if object.is_tagged_or_nil() {
        return Ok(());
    }
    destruct(m, object)?;
    freed::free(m, object, object.isa().read(m)?)
}
