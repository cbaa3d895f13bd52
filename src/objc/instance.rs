//! Creating and destroying instances.

use std::mem::offset_of;

use super::class::Trait;
use super::frames::{self, Step};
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

/// objc4's `OBJECT_CONSTRUCT_` flags, which only a debugger sees.
const FREES_ON_FAILURE: u64 = 1;
const CALLS_BAD_ALLOC: u64 = 2;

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
    let size = aligned_instance_size(m, class)?.saturating_add(extra_bytes);
    allocate_sized(m, class, size, |m, object| {
        isa::replace_isa(m, object, 0, class).map(drop)
    })
}

/// [`allocate`] for a class that has a [plain instance](Class::plain_instance).
#[inline(always)]
pub fn allocate_plain(
    m: &mut Machine,
    class: Class,
    size: u64,
    has_destructor: bool,
) -> Result<Id> {
    let layout = &profile(m).isa;
    let isa = layout.fresh()
        | class.0
        | if has_destructor {
            layout.has_cxx_dtor
        } else {
            0
        };
    allocate_sized(m, class, size, |m, object| object.isa().write(m, isa))
}

#[inline(always)]
fn allocate_sized(
    m: &mut Machine,
    class: Class,
    size: u64,
    set_isa: impl FnOnce(&mut Machine, Id) -> Result<()>,
) -> Result<Id> {
    let size = size.max(MIN_INSTANCE_SIZE);
    let Some(object) = m.try_alloc(size, 16).map(Id) else {
        return Ok(Id::NIL);
    };
    match size {
        MIN_INSTANCE_SIZE => m.mem.write(object.0, 0u128)?,
        _ => m.mem.fill(object.0, size, 0)?,
    }
    set_isa(m, object)?;
    names::note_allocation(m, object, class);
    m.note_new_object(object.0, size);
    Ok(object)
}

/// `class_createInstance`: nil when there is no room or a C++ constructor fails.
pub fn create_instance(m: &mut Machine, class: Class, extra_bytes: u64) -> Result<Id> {
    create(m, class, extra_bytes, 0)
}

fn create(m: &mut Machine, class: Class, extra_bytes: u64, flags: u64) -> Result<Id> {
    let words = |_: &Machine| (!class.is_nil()).then_some([class.0, extra_bytes, flags]);
    frames::run_if(m, Step::CreateInstance, words, |m| {
        let object = allocate(m, class, extra_bytes)?;
        if object.is_nil() || construct(m, object, class, flags | FREES_ON_FAILURE)? {
            return Ok(object);
        }
        m.free(object.0).map(|()| Id::NIL)
    })
}

/// `_objc_rootAllocWithZone`.
pub fn root_alloc(m: &mut Machine, class: Class) -> Result<Id> {
    match (
        frames::run(m, Step::RootAlloc, [class.0], |m| {
            create(m, class, 0, CALLS_BAD_ALLOC)
        })?,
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
    construct(m, object, class, 0)
}

fn construct(m: &mut Machine, object: Id, class: Class, flags: u64) -> Result<bool> {
    if class.is_nil() || !class.has(m, Trait::CxxConstructor)? {
        return Ok(true);
    }
    let classes = ancestors_with(m, class, Trait::CxxConstructor)?;
    let words = |class: &Class| [object.0, class.0, flags];
    frames::run_recursively(m, Step::Construct, &classes, words, |m, &class| {
        let result = call_structor(m, object, class, ".cxx_construct", "constructors")?;
        if result.is_some_and(Id::is_nil) {
            destroy_ivars(m, object, class.superclass(m)?)?;
            return Ok(false);
        }
        Ok(true)
    })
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
    frames::run(m, Step::Destruct, [object.0], |m| take_apart(m, object))
}

fn take_apart(m: &mut Machine, object: Id) -> Result<()> {
    let class = realize::realize(m, object.class(m)?)?;
    let words = |m: &Machine| {
        class
            .has(m, Trait::CxxDestructor)
            .ok()?
            .then_some([object.0, class.0])
    };
    frames::run_if(m, Step::DestroyIvars, words, |m| {
        destroy_ivars(m, object, class)
    })?;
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
    frames::run(m, Step::ClearDeallocating, [object.0], |m| {
        if may_have(m, profile(m).isa.weakly_referenced)? {
            weak::clear_references(m, object)?;
        }
        if may_have(m, profile(m).isa.has_side_count)? {
            refcount::forget(m, object);
        }
        Ok(())
    })
}

/// NSObject's `dealloc`.
pub fn dispose(m: &mut Machine, object: Id) -> Result<()> {
    match runtime(m).zombies {
        Some(zombies) if !object.is_tagged_or_nil() => zombies::zombify(m, object, zombies),
        _ => root_dealloc(m, object),
    }
}

/// `_objc_rootDealloc`.
pub fn root_dealloc(m: &mut Machine, object: Id) -> Result<()> {
    frames::run(m, Step::RootDealloc, [object.0], |m| {
        // objc4 has a short cut, so a debugger is not to stop in what would find nothing to do.
        match m.is_supervised() && needs_only_freeing(m, object).unwrap_or(false) {
            true => freed::free(m, object, object.isa().read(m)?),
            false => destroy(m, object),
        }
    })
}

fn needs_only_freeing(m: &Machine, object: Id) -> Result<bool> {
    let (layout, class) = (&profile(m).isa, object.class(m)?);
    let marks = HAS_ASSOCIATIONS | layout.weakly_referenced | layout.has_side_count;
    Ok(!object.is_tagged_or_nil()
        && object.isa().read(m)? & (PACKED | marks) == PACKED
        && class.is_realized(m)?
        && !class.has(m, Trait::CxxDestructor)?)
}

/// `object_dispose`, which makes no zombie.
pub fn destroy(m: &mut Machine, object: Id) -> Result<()> {
    if object.is_tagged_or_nil() {
        return Ok(());
    }
    frames::run(m, Step::Dispose, [object.0], |m| {
        destruct(m, object)?;
        freed::free(m, object, object.isa().read(m)?)
    })
}
