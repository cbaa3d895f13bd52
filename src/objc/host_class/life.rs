//! Gives a host class its state, and the methods that begin and end that.

use rustc_hash::FxHashMap;

use super::ClassBuilder;
use super::state::{State, copy_state};
use crate::machine::layout::is_user_code;
use crate::machine::{Arguments, Machine, Passed, Ptr, Result};
use crate::objc::selectors::vital_selector;
use crate::objc::types::{Class, Id, Imp};
use crate::objc::{instance, realize, send};

/// Frees what a dying object holds besides its marked fields, which are still there.
pub type DeallocHook = fn(&mut Machine, Id) -> Result<()>;

impl ClassBuilder {
    /// Gives each instance a zeroed `S`, which must extend the last state before it: this class's,
    /// or else the nearest superclass's.
    pub fn state<S: State>(&mut self) {
        self.states.push(S::OFFSET..S::END);
        self.owned.extend(S::OWNED.iter().flatten());
    }

    /// Has a state start as `value`, whichever initializer a subclass calls.
    pub fn initially<S: State>(&mut self, value: S) {
        let own = self.class.clone();
        self.class_method(
            "allocWithZone:",
            move |m: &mut Machine, class: Class, zone: Ptr<()>| {
                let own = own.get().metaclass(m)?;
                let object = match inherited(m, own, "allocWithZone:")? {
                    Inherited::Root => instance::root_alloc(m, class)?,
                    other => other.call(m, class.into(), own, "allocWithZone:", (zone,))?,
                };
                S::within(object).write(m, value).map(|()| object)
            },
        );
    }

    /// Adds a `copyWithZone:` that gives an object of the same class with the same `S`.
    pub fn copies_state<S: State>(&mut self) {
        self.method("copyWithZone:", |m: &mut Machine, this: Id, _: Ptr<()>| {
            let copy = instance::root_alloc(m, this.class(m)?)?;
            copy_state::<S>(m, this, copy).map(|()| copy)
        });
    }

    /// Hooks run in the order in which they were added.
    pub fn on_dealloc(&mut self, hook: DeallocHook) {
        self.dealloc_hooks.push(hook);
    }

    pub(super) fn add_dealloc(&mut self) {
        let hooks = std::mem::take(&mut self.dealloc_hooks);
        let (owned, own) = (std::mem::take(&mut self.owned), self.class.clone());
        if hooks.is_empty() && owned.is_empty() {
            return;
        }
        self.method("dealloc", move |m: &mut Machine, this: Id| {
            hooks.iter().try_for_each(|hook| hook(m, this))?;
            (owned.iter()).try_for_each(|field| field.release_in(m, this))?;
            super_dealloc(m, this, own.get())
        });
    }
}

/// `[super dealloc]` in a method of `class`.
pub fn super_dealloc(m: &mut Machine, object: Id, class: Class) -> Result<()> {
    match inherited(m, class, "dealloc")? {
        Inherited::Root => instance::dispose(m, object),
        other => other.call(m, object, class, "dealloc", ()),
    }
}

/// Where a message to `super` leads. Only one that reaches the user's code is really sent: the
/// others would fill caches and advance the clock, which the user's traces would show.
#[derive(Clone, Copy)]
enum Inherited {
    /// NSObject's own method.
    Root,
    System(Imp),
    User,
}

/// For `dealloc` by class, and for `allocWithZone:` by metaclass.
#[derive(Clone, Default)]
struct Known(FxHashMap<Class, Inherited>);

/// Call when a method has been added or replaced, or a superclass changed.
pub fn forget_inherited(m: &mut Machine) {
    if m.state::<Known>().is_some_and(|known| !known.0.is_empty()) {
        m.state_mut::<Known>().0.clear();
    }
}

#[inline]
fn inherited(m: &mut Machine, class: Class, name: &'static str) -> Result<Inherited> {
    if let Some(&known) = m.state::<Known>().and_then(|known| known.0.get(&class)) {
        return Ok(known);
    }
    let (selector, superclass) = (vital_selector(m, name)?, realize(m, class)?.superclass(m)?);
    let method = superclass.method(m, selector)?;
    let found = match method.map(|method| method.imp(m)).transpose()? {
        Some(imp) if !is_user_code(imp.0) => match m.stub_name(imp.0) {
            Some("-[NSObject dealloc]" | "+[NSObject allocWithZone:]") => Inherited::Root,
            _ => Inherited::System(imp),
        },
        _ => Inherited::User,
    };
    m.state_mut::<Known>().0.insert(class, found);
    Ok(found)
}

impl Inherited {
    fn call<R: Passed>(
        self,
        m: &mut Machine,
        receiver: Id,
        class: Class,
        name: &'static str,
        arguments: impl Arguments,
    ) -> Result<R> {
        match self {
            Self::System(imp) => {
                let selector = vital_selector(m, name)?;
                send::call_method(m, imp.0, receiver.0, selector, arguments)
            }
            _ => send::send_super(m, receiver, class, name, arguments),
        }
    }
}
