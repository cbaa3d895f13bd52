//! Making the objects of host classes, and raising when they are misused.

use std::cell::Cell;

use rustc_hash::FxHashMap;

use crate::frameworks::foundation::raise;
use crate::machine::{Arguments, Machine, Result, Stop};
use crate::objc::{self, Class, ClassBuilder, Id};

#[derive(Clone)]
struct Classes {
    all: FxHashMap<&'static str, Class>,
    /// Some of those again, by where the name lies on the host, which spares reading it.
    recent: [Cell<(&'static str, Class)>; 256],
}

impl Default for Classes {
    fn default() -> Self {
        Self {
            all: FxHashMap::default(),
            recent: std::array::from_fn(|_| Cell::default()),
        }
    }
}

impl Classes {
    #[inline(always)]
    fn slot(&self, name: &'static str) -> &Cell<(&'static str, Class)> {
        let mixed = (name.as_ptr().addr() as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        &self.recent[(mixed >> 56) as usize]
    }
}

/// One of objemu's classes, realized.
#[inline]
pub fn class(m: &mut Machine, name: &'static str) -> Result<Class> {
    match m.state::<Classes>().map(|known| known.slot(name).get()) {
        Some((known, class)) if std::ptr::eq(known, name) => Ok(class),
        _ => find_class(m, name),
    }
}

#[cold]
fn find_class(m: &mut Machine, name: &'static str) -> Result<Class> {
    if let Some(known) = m.state::<Classes>()
        && let Some(&class) = known.all.get(name)
    {
        known.slot(name).set((name, class));
        return Ok(class);
    }
    let class = objc::host_class(m, name)?;
    objc::realize(m, class)?;
    m.state_mut::<Classes>().all.insert(name, class);
    Ok(class)
}

/// An owned, zeroed instance, made with no message sent.
pub fn instantiate(m: &mut Machine, name: &'static str) -> Result<Id> {
    let class = class(m, name)?;
    objc::root_alloc(m, class)
}

pub fn is_kind_of(m: &mut Machine, object: Id, name: &'static str) -> Result<bool> {
    let class = class(m, name)?;
    Ok(!object.is_nil() && object.is_kind_of(m, class)?)
}

/// `[[[class alloc] initializer] autorelease]`.
pub fn construct(
    m: &mut Machine,
    class: Class,
    initializer: &str,
    arguments: impl Arguments,
) -> Result<Id> {
    let object: Id = objc::send(m, class, "alloc", ())?;
    let object = objc::send(m, object, initializer, arguments)?;
    objc::autorelease(m, object)
}

/// How an initializer fails.
pub fn discard(m: &mut Machine, this: Id) -> Result<Id> {
    objc::release(m, this).map(|()| Id::NIL)
}

/// Raises with the reason `*** -[Class selector]: problem`.
pub fn misuse(
    m: &mut Machine,
    name: &str,
    this: Id,
    selector: &str,
    problem: impl std::fmt::Display,
) -> Stop {
    match this
        .class(m)
        .and_then(|class| Ok((class.sign(m)?, class.name(m)?)))
    {
        Ok((sign, class)) => raise(
            m,
            name,
            format!("*** {sign}[{class} {selector}]: {problem}"),
        ),
        Err(stop) => stop,
    }
}

pub fn require_argument(m: &mut Machine, this: Id, selector: &str, argument: Id) -> Result<()> {
    match argument {
        Id::NIL => Err(misuse(
            m,
            "NSInvalidArgumentException",
            this,
            selector,
            "nil argument",
        )),
        _ => Ok(()),
    }
}

/// A method that a subclass must supply.
pub fn describe_primitive(c: &mut ClassBuilder, selector: &'static str) {
    c.failing_method(selector, move |m, this| abstract_method(m, this, selector));
}

/// Raises for a primitive method that a subclass has failed to supply.
pub fn abstract_method(m: &mut Machine, this: Id, selector: &str) -> Stop {
    match this.class(m).and_then(|class| class.name(m)) {
        Ok(class) => {
            let reason = format!(
                "*** -{selector} only defined for abstract class.  Define -[{class} {selector}]!"
            );
            raise(m, "NSInvalidArgumentException", reason)
        }
        Err(stop) => stop,
    }
}

/// Gives `call` a `BOOL *stop` for a block, and tells whether the block set it.
pub fn call_until_stop(
    m: &mut Machine,
    call: impl FnOnce(&mut Machine, u64) -> Result<()>,
) -> Result<bool> {
    m.with_stack_bytes(16, |m, stop| {
        call(m, stop)?;
        Ok(m.mem.read::<u8>(stop)? != 0)
    })
}

/// A class method that passes its one object to an initializer.
pub fn describe_factory(c: &mut ClassBuilder, factory: &'static str, initializer: &'static str) {
    c.class_method(factory, move |m: &mut Machine, class: Class, first: Id| {
        construct(m, class, initializer, (first,))
    });
}

#[derive(Clone, Default)]
struct Singletons(FxHashMap<&'static str, Id>);

/// The process's one object of this name, which `make` gives autoreleased.
pub fn singleton(
    m: &mut Machine,
    name: &'static str,
    make: impl FnOnce(&mut Machine) -> Result<Id>,
) -> Result<Id> {
    if let Some(&object) = m.state::<Singletons>().and_then(|all| all.0.get(name)) {
        return Ok(object);
    }
    let object = make(m)?;
    objc::retain(m, object)?;
    Ok(*m.state_mut::<Singletons>().0.entry(name).or_insert(object))
}

/// An autoreleased, zeroed instance.
pub fn new_instance(m: &mut Machine, class: &'static str) -> Result<Id> {
    let object = instantiate(m, class)?;
    objc::autorelease(m, object)
}
