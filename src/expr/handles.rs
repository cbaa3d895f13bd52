//! The guest's objects that Rust holds on to.

use std::fmt;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::value::Value;
use crate::libsystem::block;
use crate::machine::{Machine, Result, Stop};
use crate::objc::{self, Class, Id};

/// An object in the guest, retained until the last clone is dropped. It belongs to the emulator
/// that gave it, and does not survive a reset to a checkpoint older than itself.
#[derive(Clone)]
pub struct Object(Arc<Ticket>);

struct Ticket {
    number: u64,
    address: Id,
    class: Class,
    office: Arc<Office>,
}

/// What a reset must not take back.
#[derive(Default)]
struct Office {
    issued: AtomicU64,
    dropped: Mutex<Vec<u64>>,
    /// Spares most calls the lock.
    has_dropped: AtomicBool,
}

impl Office {
    fn dropped(&self) -> MutexGuard<'_, Vec<u64>> {
        self.dropped.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    fn next_dropped(&self) -> Option<u64> {
        let mut dropped = self.has_dropped.load(Relaxed).then(|| self.dropped())?;
        self.has_dropped.store(dropped.len() > 1, Relaxed);
        dropped.pop()
    }
}

#[derive(Clone, Default)]
struct Held {
    office: Arc<Office>,
    objects: imbl::OrdMap<u64, Id>,
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let mut dropped = self.office.dropped();
        dropped.push(self.number);
        self.office.has_dropped.store(true, Relaxed);
    }
}

impl PartialEq for Object {
    fn eq(&self, other: &Self) -> bool {
        self.0.address == other.0.address && Arc::ptr_eq(&self.0.office, &other.0.office)
    }
}

impl fmt::Debug for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#x}", self.0.address.0)
    }
}

impl Object {
    /// Its address in the guest.
    pub fn address(&self) -> u64 {
        self.0.address.0
    }

    /// The address of the class that it had when it was given.
    pub fn class_address(&self) -> u64 {
        self.0.class.0
    }

    pub(super) fn id(&self, m: &Machine) -> Result<Id> {
        let held = m
            .state::<Held>()
            .filter(|held| Arc::ptr_eq(&held.office, &self.0.office));
        let id = held
            .and_then(|held| held.objects.get(&self.0.number))
            .copied();
        id.ok_or_else(|| Stop::usage("the object is another emulator's, or was lost in a reset"))
    }
}

/// Call before any checkpoint.
pub fn configure(m: &mut Machine) {
    m.state_mut::<Held>();
}

/// Releases the objects that Rust has let go of.
#[inline]
pub fn release_dropped(m: &mut Machine) -> Result<()> {
    while let Some(number) = m
        .state::<Held>()
        .and_then(|held| held.office.next_dropped())
    {
        if let Some(object) = m.state_mut::<Held>().objects.remove(&number) {
            objc::release(m, object)?;
        }
    }
    Ok(())
}

/// The object itself, never a copy of its contents. One that is being freed cannot be held, and is
/// given as its address.
pub fn to_reference(m: &mut Machine, object: Id) -> Result<Value> {
    if object.is_nil() {
        return Ok(Value::Nil);
    }
    if object.is_class(m)? {
        return Class(object.0).name(m).map(Value::Class);
    }
    if objc::is_deallocating(m, object)? {
        return Ok(Value::Pointer(object.0));
    }
    let class = objc::realize(m, object.class(m)?)?;
    let address = match class.ro(m)?.name.bytes(m)? {
        b"__NSStackBlock__" => Id(block::copy(m, object.0)?),
        _ => objc::retain(m, object).map(|_| object)?,
    };
    let held = m.state_mut::<Held>();
    let number = held.office.issued.fetch_add(1, Relaxed);
    held.objects.insert(number, address);
    let office = held.office.clone();
    Ok(Value::Object(Object(Arc::new(Ticket {
        number,
        address,
        class,
        office,
    }))))
}
