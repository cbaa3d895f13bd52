//! Retain, release and autorelease, for host code and as the entry points that compilers call.

use super::class::Trait;
use super::runtime::profile;
use super::send::{send, tail_send};
use super::types::Id;
use super::{handshake, pool, refcount};
use crate::dyld::Exports;
use crate::machine::{Machine, OrJump, Ptr, Result};

pub fn exports(e: &mut Exports) {
    e.function("objc_retain", objc_retain);
    e.function("objc_release", objc_release);
    e.function("objc_autorelease", objc_autorelease);
    for register in entry_registers() {
        e.function(
            format!("objc_retain_x{register}"),
            move |m: &mut Machine| objc_retain(m, Id(m.cpu.x(register.into()))),
        );
        e.function(
            format!("objc_release_x{register}"),
            move |m: &mut Machine| objc_release(m, Id(m.cpu.x(register.into()))),
        );
    }
    e.function("objc_retainAutorelease", |m: &mut Machine, object: Id| {
        let object = retain(m, object)?;
        objc_autorelease(m, object)
    });
    e.function("objc_autoreleaseReturnValue", autorelease_return_value);
    e.function(
        "objc_retainAutoreleaseReturnValue",
        retain_autorelease_return_value,
    );
    e.function(
        "objc_retainAutoreleasedReturnValue",
        |m: &mut Machine, object: Id| claim_retained(m, object, true),
    );
    e.function(
        "objc_claimAutoreleasedReturnValue",
        |m: &mut Machine, object: Id| claim_retained(m, object, false),
    );
    e.function(
        "objc_unsafeClaimAutoreleasedReturnValue",
        |m: &mut Machine, object: Id| {
            if handshake::claim(m, true)? {
                release(m, object)?;
            }
            Ok(object)
        },
    );
    e.function("objc_storeStrong", store_strong);
    for name in [
        "objc_retainedObject",
        "objc_unretainedObject",
        "objc_unretainedPointer",
    ] {
        e.function(name, |_: &mut Machine, object: Id| Ok(object));
    }
}

/// The N of each `objc_retain_xN`. x16 to x18 are not the compiler's to use.
pub fn entry_registers() -> impl Iterator<Item = u8> {
    (0..=28).filter(|register| !(16..=18).contains(register))
}

/// Whether the object's class overrides none of NSObject's retain methods, so none need be sent.
#[inline(always)]
fn has_default_retain(m: &Machine, object: Id) -> Result<bool> {
    if object.is_tagged_or_nil() {
        return Ok(true);
    }
    let class = profile(m).isa.class(object.isa().read(m)?);
    class.has(m, Trait::DefaultRetain)
}

#[inline]
pub fn retain(m: &mut Machine, object: Id) -> Result<Id> {
    match object.is_tagged_or_nil() {
        true => Ok(object),
        false => retain_untagged(m, object),
    }
}

fn retain_untagged(m: &mut Machine, object: Id) -> Result<Id> {
    match has_default_retain(m, object)? {
        true => root_retain(m, object),
        false => send(m, object, "retain", ()),
    }
}

#[inline]
pub fn release(m: &mut Machine, object: Id) -> Result<()> {
    match object.is_tagged_or_nil() {
        true => Ok(()),
        false => release_untagged(m, object),
    }
}

fn release_untagged(m: &mut Machine, object: Id) -> Result<()> {
    release_message(m, object)?.map_or(Ok(()), |name| send(m, object, name, ()))
}

/// Host code takes no part in the handshake, as what it autoreleases need not be what it returns.
pub fn autorelease(m: &mut Machine, object: Id) -> Result<Id> {
    match object.is_tagged_or_nil() {
        true => handshake::settle(m).map(|()| object),
        false => autorelease_untagged(m, object),
    }
}

#[inline(never)]
fn autorelease_untagged(m: &mut Machine, object: Id) -> Result<Id> {
    if !has_default_retain(m, object)? {
        return send(m, object, "autorelease", ());
    }
    handshake::settle(m)?;
    add_to_pool(m, object)
}

/// Replaces what a strong variable holds.
pub fn store_strong(m: &mut Machine, location: Ptr<Id>, object: Id) -> Result<()> {
    let old = location.read(m)?;
    if old == object {
        return Ok(());
    }
    retain(m, object)?;
    location.write(m, object)?;
    release(m, old)
}

/// Releases if that needs no message, and gives the message that is then due.
#[inline(always)]
fn release_message(m: &mut Machine, object: Id) -> Result<Option<&'static str>> {
    if !has_default_retain(m, object)? {
        return Ok(Some("release"));
    }
    refcount::release(m, object)?
        .then(|| refcount::dealloc_selector(m, object))
        .transpose()
}

#[inline]
pub fn root_retain(m: &mut Machine, object: Id) -> Result<Id> {
    refcount::retain(m, object, false).map(|_| object)
}

pub fn root_release(m: &mut Machine, object: Id) -> Result<OrJump<()>> {
    match refcount::release(m, object)? {
        true => tail_send(m, object, refcount::dealloc_selector(m, object)?, &[]),
        false => Ok(OrJump::Value(())),
    }
}

pub fn root_autorelease(m: &mut Machine, object: Id) -> Result<Id> {
    if is_never_pooled(m, object)? || handshake::offer(m, object, true)? {
        return Ok(object);
    }
    add_to_pool(m, object)
}

fn is_never_pooled(m: &Machine, object: Id) -> Result<bool> {
    Ok(object.is_tagged_or_nil()
        || profile(m).elides_by_return_address && refcount::is_deallocating(m, object)?)
}

fn add_to_pool(m: &mut Machine, object: Id) -> Result<Id> {
    if !is_never_pooled(m, object)? && !object.is_class(m)? {
        pool::add(m, object)?;
    }
    Ok(object)
}

pub fn objc_retain(m: &mut Machine, object: Id) -> Result<OrJump<Id>> {
    match has_default_retain(m, object)? {
        true => root_retain(m, object).map(OrJump::Value),
        false => tail_send(m, object, "retain", &[]),
    }
}

#[inline]
pub fn objc_release(m: &mut Machine, object: Id) -> Result<OrJump<()>> {
    release_message(m, object)?.map_or(Ok(OrJump::Value(())), |name| {
        tail_send(m, object, name, &[])
    })
}

fn objc_autorelease(m: &mut Machine, object: Id) -> Result<OrJump<Id>> {
    match has_default_retain(m, object)? {
        true => root_autorelease(m, object).map(OrJump::Value),
        false => tail_send(m, object, "autorelease", &[]),
    }
}

/// Ends a host function that returns an owned reference at +0.
pub fn autorelease_return_value(m: &mut Machine, object: Id) -> Result<OrJump<Id>> {
    match handshake::offer(m, object, false)? {
        true => Ok(OrJump::Value(object)),
        false => objc_autorelease(m, object),
    }
}

fn retain_autorelease_return_value(m: &mut Machine, object: Id) -> Result<OrJump<Id>> {
    let elides_by_address = profile(m).elides_by_return_address;
    // A caller that claims nothing retains for itself, so the older handshake need do nothing.
    if !elides_by_address && handshake::caller_will_claim(m) {
        return Ok(OrJump::Value(object));
    }
    let object = retain(m, object)?;
    match elides_by_address {
        true => autorelease_return_value(m, object),
        false => autorelease(m, object).map(OrJump::Value),
    }
}

fn claim_retained(m: &mut Machine, object: Id, has_nop: bool) -> Result<OrJump<Id>> {
    match handshake::claim(m, has_nop)? {
        true => Ok(OrJump::Value(object)),
        false => objc_retain(m, object),
    }
}
