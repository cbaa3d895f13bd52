//! The common cases of an object's life, done without leaving the CPU's hook. Whatever might send a
//! message, or need the side table, is left to the function itself.

use super::class::Trait;
use super::host_class::ClassBuilder;
use super::isa::{HAS_ASSOCIATIONS, PACKED};
use super::runtime::{profile, runtime};
use super::selectors::vital_selector;
use super::send::tail_send_selector;
use super::types::{Class, Id};
use super::{arc, freed, handshake, instance};
use crate::dyld::Exports;
use crate::machine::{Express, Machine, Next, Outcome, Result};

type Attempt = Result<Option<Next>>;

/// Call after the functions themselves have been added.
pub fn exports(e: &mut Exports) {
    let first = Express::of_first_argument;
    e.express("objc_retain", first(retain));
    e.express("objc_release", first(release));
    for register in arc::entry_registers() {
        let path = |run| Express { register, run };
        e.express(&format!("objc_retain_x{register}"), path(retain));
        e.express(&format!("objc_release_x{register}"), path(release));
    }
    e.express("objc_storeStrong", first(store_strong));
    e.express("objc_autoreleaseReturnValue", first(offer));
    e.express("objc_retainAutoreleasedReturnValue", first(claim));
    e.express("objc_alloc", first(alloc));
    e.express("objc_alloc_init", first(alloc_init));
}

pub fn describe_root(c: &mut ClassBuilder) {
    c.express(
        "init",
        Express::of_first_argument(|_, _| Ok(Some(Next::Return))),
    );
    c.express("dealloc", Express::of_first_argument(dealloc));
}

#[inline(always)]
fn finish(m: &mut Machine, outcome: impl Outcome) -> Attempt {
    outcome.deliver(m, 0).map(Some)
}

/// The isa after a retain or a release that changes nothing but the count in it.
#[inline(always)]
fn recounted(m: &Machine, object: u64, step: fn(u64, u64) -> Option<u64>) -> Option<u64> {
    let (profile, isa) = (profile(m), m.mem.read_quickly::<u64>(object)?);
    let layout = &profile.isa;
    let changed = step(isa, layout.one())?;
    let is_plain = isa & PACKED != 0
        && !layout.is_deallocating(isa)
        && !layout.is_deallocating(changed)
        && layout
            .class(isa)
            .is_seen_to_have_default_retain(m, profile.traits);
    is_plain.then_some(changed)
}

fn retain(m: &mut Machine, object: u64) -> Attempt {
    if !Id(object).is_tagged_or_nil() {
        match recounted(m, object, u64::checked_add) {
            Some(isa) => m.mem.write(object, isa)?,
            None => return retain_at_length(m, Id(object)),
        }
    }
    finish(m, object)
}

#[inline(never)]
fn retain_at_length(m: &mut Machine, object: Id) -> Attempt {
    let outcome = arc::objc_retain(m, object)?;
    finish(m, outcome)
}

fn release(m: &mut Machine, object: u64) -> Attempt {
    if !Id(object).is_tagged_or_nil() {
        match recounted(m, object, u64::checked_sub) {
            Some(isa) => m.mem.write(object, isa)?,
            None => return release_at_length(m, Id(object)),
        }
    }
    Ok(Some(Next::Return))
}

/// The isa after the last release of an object to which that sends `dealloc` and nothing else.
#[inline(always)]
fn deallocating(m: &Machine, object: Id) -> Option<u64> {
    let (profile, isa) = (profile(m), m.mem.read_quickly::<u64>(object.0)?);
    let (layout, class) = (&profile.isa, profile.isa.class(isa));
    let released = isa
        .checked_sub(layout.one())
        .unwrap_or(isa | layout.deallocating);
    let is_plain = isa & (PACKED | layout.has_side_count) == PACKED
        && !layout.is_deallocating(isa)
        && layout.is_deallocating(released)
        && class.is_seen_to_have_default_retain(m, profile.traits)
        && !(profile.has_custom_dealloc_initiation
            && class.has(m, Trait::CustomDeallocInitiation).ok()?);
    is_plain.then_some(released)
}

#[inline(always)]
fn tail_send(m: &mut Machine, object: Id, name: &'static str) -> Attempt {
    let selector = vital_selector(m, name)?;
    let outcome = tail_send_selector::<()>(m, object, selector, &[]);
    finish(m, outcome)
}

/// Any message is a tail call.
#[inline(never)]
fn release_at_length(m: &mut Machine, object: Id) -> Attempt {
    if let Some(isa) = deallocating(m, object) {
        m.mem.write(object.0, isa)?;
        return tail_send(m, object, "dealloc");
    }
    let outcome = arc::objc_release(m, object)?;
    finish(m, outcome)
}

fn store_strong(m: &mut Machine, location: u64) -> Attempt {
    if m.is_watching_races() {
        return Ok(None);
    }
    let (new, old) = (m.cpu.x(1), m.mem.read::<u64>(location)?);
    if new != old {
        let isa_after = |object, step| match Id(object).is_tagged_or_nil() {
            true => Some(None),
            false => recounted(m, object, step).map(Some),
        };
        let (Some(retained), Some(released)) = (
            isa_after(new, u64::checked_add),
            isa_after(old, u64::checked_sub),
        ) else {
            return Ok(None);
        };
        retained.map_or(Ok(()), |isa| m.mem.write(new, isa))?;
        m.mem.write(location, new)?;
        released.map_or(Ok(()), |isa| m.mem.write(old, isa))?;
    }
    Ok(Some(Next::Return))
}

/// The newer handshake may have to autorelease an earlier offer first.
fn offer(m: &mut Machine, object: u64) -> Attempt {
    let is_taken = !profile(m).elides_by_return_address && handshake::offer(m, Id(object), false)?;
    Ok(is_taken.then_some(Next::Return))
}

fn claim(m: &mut Machine, object: u64) -> Attempt {
    if profile(m).elides_by_return_address {
        return Ok(None);
    }
    match handshake::claim(m, true)? {
        true => Ok(Some(Next::Return)),
        false => retain(m, object),
    }
}

#[inline(always)]
fn new_instance(m: &mut Machine, class: Class) -> Result<Option<Id>> {
    let Some((size, has_destructor)) = class.plain_instance(m) else {
        return new_instance_at_length(m, class);
    };
    let object = instance::allocate_plain(m, class, size, has_destructor)?;
    Ok((!object.is_nil()).then_some(object))
}

#[inline(never)]
fn new_instance_at_length(m: &mut Machine, class: Class) -> Result<Option<Id>> {
    let is_plain = !class.is_nil()
        && class.metaclass(m)?.has(m, Trait::DefaultAlloc)?
        && class.is_realized(m)?
        && !class.has(m, Trait::CxxConstructor)?;
    if !is_plain {
        return Ok(None);
    }
    let object = instance::allocate_realized(m, class, 0)?;
    Ok((!object.is_nil()).then_some(object))
}

fn alloc(m: &mut Machine, class: u64) -> Attempt {
    new_instance(m, Class(class))?.map_or(Ok(None), |object| finish(m, object))
}

fn alloc_init(m: &mut Machine, class: u64) -> Attempt {
    new_instance(m, Class(class))?.map_or(Ok(None), |object| tail_send(m, object, "init"))
}

fn dealloc(m: &mut Machine, object: u64) -> Attempt {
    let Some(isa) = m.mem.read_quickly::<u64>(object) else {
        return Ok(None);
    };
    let layout = &profile(m).isa;
    let marks = HAS_ASSOCIATIONS | layout.weakly_referenced | layout.has_side_count;
    if Id(object).is_tagged()
        || runtime(m).zombies.is_some()
        || isa & (PACKED | marks) != PACKED
        || layout.class(isa).has(m, Trait::CxxDestructor)?
    {
        return Ok(None);
    }
    freed::free(m, Id(object), isa).map(|()| Some(Next::Return))
}
