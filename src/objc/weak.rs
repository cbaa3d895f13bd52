//! Weak references.

use super::class::Trait;
use super::frames::{self, Step};
use super::isa::PACKED;
use super::log::{self, Env};
use super::lookup::{Lookup, look_up};
use super::runtime::profile;
use super::selectors::selector;
use super::send::send;
use super::types::{Id, Imp};
use super::{arc, initialize, names, refcount};
use crate::dyld::Exports;
use crate::machine::{Machine, Ptr, Result};
use crate::trace::Event;

/// Each weakly referenced object, with the address of each variable that refers to it.
#[derive(Clone, Default)]
struct WeakTable(imbl::OrdSet<(Id, u64)>);

type Variable = Ptr<Id>;

/// In the order of objc4's values.
#[derive(Clone, Copy, PartialEq, Eq)]
enum IfDeallocating {
    StoreNil,
    Abort,
    Ignore,
}

pub fn exports(e: &mut Exports) {
    e.function("objc_storeWeak", store_weak);
    e.function(
        "objc_storeWeakOrNil",
        |m: &mut Machine, variable: Variable, object: Id| {
            store(m, variable, object, IfDeallocating::StoreNil)
        },
    );
    e.function(
        "objc_initWeak",
        |m: &mut Machine, variable: Variable, object: Id| {
            init(m, variable, object, IfDeallocating::Abort)
        },
    );
    e.function(
        "objc_initWeakOrNil",
        |m: &mut Machine, variable: Variable, object: Id| {
            init(m, variable, object, IfDeallocating::StoreNil)
        },
    );
    e.function("objc_destroyWeak", |m: &mut Machine, variable: Variable| {
        frames::run(m, Step::StoreWeak, [variable.0, 0], |m| {
            unregister(m, variable)
        })
    });
    e.function("objc_loadWeakRetained", load_weak_retained);
    e.function("objc_loadWeak", load_weak);
    e.function("objc_copyWeak", copy_weak);
    e.function("objc_moveWeak", move_weak);
    e.function("objc_clear_deallocating", |m: &mut Machine, object: Id| {
        clear_references(m, object)?;
        refcount::forget(m, object);
        Ok(())
    });
}

fn variables_of(m: &Machine, object: Id) -> impl Iterator<Item = u64> {
    let table = m.state::<WeakTable>().into_iter();
    table.flat_map(move |table| {
        table
            .0
            .range((object, 0)..=(object, u64::MAX))
            .map(|&(_, variable)| variable)
    })
}

fn report_misuse(m: &mut Machine, what: String) -> Result<()> {
    let line =
        format!("{what}. This is probably incorrect use of objc_storeWeak() and objc_loadWeak().");
    match log::is_fatal(m, Env::DEBUG_WEAK_ERRORS) {
        true => Err(log::fatal(m, line)),
        false => log::warn(m, format!("{line} Break on objc_weak_error to debug.")),
    }
}

/// For a variable that holds what the table has never heard of.
fn report_unregistered(m: &mut Machine, variable: Variable, object: Id) -> Result<()> {
    let table = m.state::<WeakTable>().cloned().unwrap_or_default().0;
    if let Some((expected, _)) = table.iter().find(|(_, address)| *address == variable.0) {
        log::inform(
            m,
            format!(
                "Weak reference at {:#x} contains {:#x}, should contain {:#x}",
                variable.0, object.0, expected.0
            ),
        )?;
    }
    let line = format!(
        "Weak reference loaded from {:#x} contains {:#x} which is not in the weak references table",
        variable.0, object.0
    );
    match log::is_set(m, Env::DEBUG_DONT_CRASH) {
        true => Err(log::fatal(m, line)),
        false => log::warn(m, line),
    }
}

/// Calls a method that a class with its own retain count must have; false if it has none.
fn ask(m: &mut Machine, object: Id, name: &str) -> Result<bool> {
    let (selector, class) = (selector(m, name)?, object.class(m)?);
    let mut flags = Lookup::RESOLVER | Lookup::CACHE | Lookup::NIL;
    flags.set(Lookup::INITIALIZE, profile(m).weak_and_set_class_initialize);
    match look_up(m, object, selector, class, flags)? {
        Imp::NIL => Ok(false),
        imp => m.call(imp.0, (object, selector)),
    }
}

pub fn store_weak(m: &mut Machine, variable: Variable, object: Id) -> Result<Id> {
    store(m, variable, object, IfDeallocating::Abort)
}

fn init(
    m: &mut Machine,
    variable: Variable,
    object: Id,
    if_deallocating: IfDeallocating,
) -> Result<Id> {
    variable.write(m, Id::NIL)?;
    match object {
        Id::NIL => Ok(Id::NIL),
        _ => store(m, variable, object, if_deallocating),
    }
}

fn store(
    m: &mut Machine,
    variable: Variable,
    object: Id,
    if_deallocating: IfDeallocating,
) -> Result<Id> {
    frames::run(m, Step::StoreWeak, [variable.0, object.0], |m| {
        replace(m, variable, object, if_deallocating)
    })
}

fn replace(
    m: &mut Machine,
    variable: Variable,
    object: Id,
    if_deallocating: IfDeallocating,
) -> Result<Id> {
    let mut has_own_count = false;
    let mut stored = object;
    if !object.is_tagged_or_nil() {
        let class = object.class(m)?;
        if profile(m).weak_and_set_class_initialize && !class.is_initialized(m)? {
            initialize::initialize(m, class, object)?;
        }
        has_own_count = !class.has(m, Trait::DefaultRetain)?;
        let is_dying = if has_own_count {
            !ask(m, object, "allowsWeakReference")?
        } else {
            refcount::is_deallocating(m, object)?
        };
        if is_dying && if_deallocating == IfDeallocating::Abort {
            let subject = format!("instance ({:#x}) of class {}", object.0, class.name(m)?);
            return Err(log::fatal(
                m,
                format!(
                    "Cannot form weak reference to {subject}. It is possible that this object was over-released, or is in the process of deallocation."
                ),
            ));
        }
        if is_dying {
            stored = Id::NIL;
        }
    }
    unregister(m, variable)?;
    register(m, variable, stored, if_deallocating)?;
    if has_own_count && !stored.is_nil() {
        notify_of_first_use(m, stored, "_setWeaklyReferenced")?;
    }
    Ok(stored)
}

/// Tells an object that keeps its own count that the runtime now has records of it, if it listens.
pub fn notify_of_first_use(m: &mut Machine, object: Id, name: &str) -> Result<()> {
    let (selector, class) = (selector(m, name)?, object.class(m)?);
    let listens = profile(m).tells_of_first_use
        && class.is_realized(m)?
        && class.method(m, selector)?.is_some();
    if listens {
        send(m, object, name, ())
    } else {
        Ok(())
    }
}

fn register(m: &mut Machine, variable: Variable, object: Id, option: IfDeallocating) -> Result<()> {
    if object.is_tagged_or_nil() {
        return variable.write(m, object);
    }
    frames::run(
        m,
        Step::RegisterWeak,
        [object.0, variable.0, option as u64],
        |m| {
            m.state_mut::<WeakTable>().0.insert((object, variable.0));
            Ok(object)
        },
    )?;
    variable.write(m, object)?;
    match object.isa().read(m)? {
        isa if isa & PACKED == 0 => Ok(()),
        isa => object
            .isa()
            .write(m, isa | profile(m).isa.weakly_referenced),
    }
}

/// `objc_destroyWeak`, which leaves the variable as it is.
pub fn unregister(m: &mut Machine, variable: Variable) -> Result<()> {
    let object = variable.read(m)?;
    if object.is_tagged_or_nil() {
        return Ok(());
    }
    frames::run(m, Step::UnregisterWeak, [object.0, variable.0], |m| {
        remove(m, variable, object)
    })
}

fn remove(m: &mut Machine, variable: Variable, object: Id) -> Result<()> {
    let removed = m.state_mut::<WeakTable>().0.remove(&(object, variable.0));
    if removed.is_some() || variables_of(m, object).next().is_none() {
        return Ok(());
    }
    report_misuse(
        m,
        format!(
            "Attempted to unregister unknown __weak variable at {:#x}",
            variable.0
        ),
    )
}

/// The object with a reference that the caller owns, or nil if it is going away.
pub fn load_weak_retained(m: &mut Machine, variable: Variable) -> Result<Id> {
    let object = variable.read(m)?;
    if profile(m).checks_weak_loads
        && !object.is_tagged_or_nil()
        && variables_of(m, object).next().is_none()
    {
        report_unregistered(m, variable, object)?;
    }
    let is_alive =
        match object.is_tagged_or_nil() || object.class(m)?.has(m, Trait::DefaultRetain)? {
            true => refcount::retain(m, object, true)?,
            // On a device the side table's lock keeps the object from being destroyed meanwhile.
            false => m.without_preemption(|m| ask(m, object, "retainWeakReference"))?,
        };
    Ok(if is_alive { object } else { Id::NIL })
}

/// The object, autoreleased.
pub fn load_weak(m: &mut Machine, variable: Variable) -> Result<Id> {
    let object = load_weak_retained(m, variable)?;
    arc::autorelease(m, object)
}

pub fn copy_weak(m: &mut Machine, to: Variable, from: Variable) -> Result<()> {
    let object = load_weak_retained(m, from)?;
    init(m, to, object, IfDeallocating::Abort)?;
    arc::release(m, object)
}

fn move_weak(m: &mut Machine, to: Variable, from: Variable) -> Result<()> {
    let object = from.read(m)?;
    unregister(m, from)?;
    from.write(m, Id::NIL)?;
    register(m, to, object, IfDeallocating::Ignore)
}

/// Sets every weak variable that refers to a dying object to nil.
pub fn clear_references(m: &mut Machine, object: Id) -> Result<()> {
    let words = |m: &Machine| variables_of(m, object).next().map(|_| [object.0]);
    frames::run_if(m, Step::ClearWeak, words, |m| clear(m, object))
}

fn clear(m: &mut Machine, object: Id) -> Result<()> {
    let variables: Vec<_> = variables_of(m, object).collect();
    if !variables.is_empty() {
        m.trace(|m| {
            Ok(Event::Memory {
                step: "weak-clear".to_owned(),
                object: names::object_name(m, object),
            })
        })?;
    }
    for variable in variables {
        m.state_mut::<WeakTable>().0.remove(&(object, variable));
        match m.mem.read(variable)? {
            Id::NIL => {}
            held if held == object => m.mem.write(variable, Id::NIL)?,
            Id(held) => report_misuse(
                m,
                format!(
                    "__weak variable at {variable:#x} holds {held:#x} instead of {:#x}",
                    object.0
                ),
            )?,
        }
    }
    Ok(())
}
