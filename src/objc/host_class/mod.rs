//! Classes whose methods are Rust functions.
//!
//! They are real classes in guest memory, laid out as a compiler would, so they can be subclassed,
//! extended and swizzled. Each is built when an image, or a search by name, first asks for it.

mod declared;
mod life;
mod metadata;
mod outline;
mod property;
pub mod sdk;
mod signature;
mod state;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use indexmap::IndexMap;

use super::types::{Class, Id};
use crate::dyld::{self, Exports};
use crate::machine::{Body, Express, HostFunction, Machine, Result, Role, Stop, method_body};
use sdk::{Declarations, Interface};

pub use life::{forget_inherited, super_dealloc};
pub use metadata::{build, property_list, protocol_list, static_bytes, static_list};
pub use outline::{Outline, outlines};
pub use property::{Defaulted, DefaultedObject, Optional, Property};
pub use signature::{announcing, class_mistakes};
pub(crate) use state::state;
pub use state::{Flag, Hosted, Ivar, Owned, State, Strong, Weak, copy_state};

pub const CLASS_PREFIX: &str = "OBJC_CLASS_$_";
pub const METACLASS_PREFIX: &str = "OBJC_METACLASS_$_";

/// Lists a class's methods. It runs when the class is built.
pub type Describe = fn(&mut ClassBuilder);

/// Chooses methods, given whether each is a class method and its selector.
type Wanted = fn(bool, &str) -> bool;

/// One file's share of a class.
struct Part {
    class: &'static str,
    /// In the part that defines the class, unless that is a root.
    superclass: Option<&'static str>,
    role: Role,
    describe: Describe,
}

struct HostMethod {
    /// What its Rust signature encodes as. One that only raises has none.
    types: Option<fn() -> String>,
    role: Role,
    body: Body,
    express: Option<Express>,
}

/// A method is a host function whose first parameter is `self`; it does not list `_cmd`. Its type
/// encoding is the one that the SDK declares, or else comes from its signature. A later method
/// replaces an earlier one of the same name.
pub struct ClassBuilder {
    /// The instance methods, then the class methods.
    methods: [IndexMap<&'static str, HostMethod>; 2],
    /// Those that only stop by name, each with whether it is a class method.
    missing: Vec<(bool, &'static str)>,
    protocols: Vec<&'static str>,
    lender: Option<(&'static str, Wanted)>,
    role: Role,
    declarations: Declarations,
    /// The class's own part of those.
    interface: Option<Interface>,
    /// Where each lies in an instance.
    states: Vec<Range<u64>>,
    owned: Vec<Owned>,
    dealloc_hooks: Vec<life::DeallocHook>,
    /// Set when it is built, for the methods that go to `super`.
    class: Rc<Cell<Class>>,
    /// Each completes a sentence that begins with the class's name.
    mistakes: Vec<String>,
}

impl ClassBuilder {
    fn add<S, F: HostFunction<S>>(&mut self, is_meta: bool, selector: &'static str, function: F) {
        let method = HostMethod {
            types: Some(F::method_encoding),
            role: self.role,
            body: method_body(function),
            express: None,
        };
        self.methods[usize::from(is_meta)].insert(selector, method);
    }

    pub fn method<S>(&mut self, selector: &'static str, function: impl HostFunction<S>) {
        self.add(false, selector, function);
    }

    pub fn class_method<S>(&mut self, selector: &'static str, function: impl HostFunction<S>) {
        self.add(true, selector, function);
    }

    /// Adds the function both as an instance method and as a class method.
    pub fn method_of_both<S>(
        &mut self,
        selector: &'static str,
        function: impl HostFunction<S> + Copy,
    ) {
        self.add(false, selector, function);
        self.add(true, selector, function);
    }

    /// Adds a declared method that always fails, whatever its parameters, as an abstract one does.
    pub fn failing_method(
        &mut self,
        selector: &'static str,
        failure: impl Fn(&mut Machine, Id) -> Stop + 'static,
    ) {
        self.method(selector, move |m: &mut Machine, this: Id| {
            Err::<(), _>(failure(m, this))
        });
        self.methods[0][selector].types = None;
    }

    /// Adds a declared method that stops the run with these words. It is for one that would otherwise
    /// be inherited, or whose name alone would not say what objemu lacks.
    pub fn missing_method(&mut self, is_meta: bool, selector: &'static str, gap: String) {
        self.add(is_meta, selector, move |_: &mut Machine, _: Id| {
            Err::<(), _>(Stop::unimplemented(&gap))
        });
        self.methods[usize::from(is_meta)][selector].types = None;
        self.missing.push((is_meta, selector));
    }

    /// Gives an instance method that has been added an express path.
    pub fn express(&mut self, selector: &'static str, path: Express) {
        self.methods[0][selector].express = Some(path);
    }

    /// Takes methods from a class that this one does not inherit from, if they are private or
    /// declared for this one. Its own come first.
    pub fn borrow_methods(&mut self, lender: &'static str, wanted: Wanted) {
        self.lender = Some((lender, wanted));
    }

    /// For a class that no header declares.
    pub fn adopts(&mut self, protocol: &'static str) {
        self.protocols.push(protocol);
    }

    /// The selectors of the instance methods, or of the class methods.
    pub fn selectors(&self, is_meta: bool) -> impl Iterator<Item = &'static str> {
        self.methods[usize::from(is_meta)].keys().copied()
    }

    /// Gathers every part of a class.
    pub fn describing(exports: &Exports, class: &str) -> Self {
        let parts = |class| {
            exports
                .annotations::<Part>()
                .filter(move |part| part.class == class)
        };
        let lineage = std::iter::successors(Some(class), |&class| {
            parts(class).find_map(|part| part.superclass)
        });
        let mut builder = Self {
            methods: Default::default(),
            missing: Vec::new(),
            protocols: Interface::of_class(class)
                .into_iter()
                .flat_map(Interface::protocols)
                .collect(),
            lender: None,
            role: Role::Ordinary,
            declarations: Declarations::of(lineage),
            interface: Interface::of_class(class),
            states: Vec::new(),
            owned: Vec::new(),
            dealloc_hooks: Vec::new(),
            class: Rc::default(),
            mistakes: Vec::new(),
        };
        for part in parts(class) {
            builder.role = part.role;
            (part.describe)(&mut builder);
        }
        builder.add_dealloc();
        if let Some((lender, wanted)) = builder.lender {
            for (side, lent) in Self::describing(exports, lender)
                .methods
                .into_iter()
                .enumerate()
            {
                for (selector, method) in lent {
                    let is_declared = builder.declarations.method(side == 1, selector).is_some();
                    if wanted(side == 1, selector) && (is_declared || selector.starts_with('_')) {
                        builder.methods[side].entry(selector).or_insert(method);
                    }
                }
            }
        }
        builder
    }
}

/// Exports a class. `superclass` is `None` for a root.
pub fn define_class(
    e: &mut Exports,
    name: &'static str,
    superclass: Option<&'static str>,
    describe: Describe,
) {
    export_class(e, name, superclass, None, describe);
}

/// [`define_class`], for a class that is built in the room that the symbol `place` names.
pub fn define_class_at(
    e: &mut Exports,
    name: &'static str,
    superclass: &'static str,
    place: &'static str,
    describe: Describe,
) {
    export_class(e, name, Some(superclass), Some(place), describe);
}

fn export_class(
    e: &mut Exports,
    name: &'static str,
    superclass: Option<&'static str>,
    place: Option<&'static str>,
    describe: Describe,
) {
    e.annotate(Part {
        class: name,
        superclass,
        role: e.role(),
        describe,
    });
    e.symbol(format!("{CLASS_PREFIX}{name}"), move |m| {
        let superclass = superclass
            .map(|superclass| host_class(m, superclass))
            .transpose()?;
        let builder = ClassBuilder::describing(&dyld::system_exports(m), name);
        let place = place
            .map(|place| dyld::system_symbol(m, place))
            .transpose()?;
        build(m, name, superclass, place, &builder).map(|class| class.0)
    });
    e.symbol(format!("{METACLASS_PREFIX}{name}"), move |m| {
        Ok(host_class(m, name)?.metaclass(m)?.0)
    });
}

/// Adds methods to a class that another file defines. They join its base list.
pub fn extend_class(e: &mut Exports, class: &'static str, describe: Describe) {
    e.annotate(Part {
        class,
        superclass: None,
        role: e.role(),
        describe,
    });
}

/// The names of all the classes that objemu defines.
pub fn host_class_names(exports: &Exports) -> impl Iterator<Item = &str> {
    exports
        .names()
        .filter_map(|name| name.strip_prefix(CLASS_PREFIX))
}

/// The install name of the library that defines a class.
pub fn library_of(exports: &Exports, class: &str) -> Option<&'static str> {
    exports.library_of(&[CLASS_PREFIX, class].concat())
}

pub fn names_in_library<'a>(
    exports: &'a Exports,
    library: &'a str,
) -> impl Iterator<Item = &'a str> {
    host_class_names(exports).filter(move |name| library_of(exports, name) == Some(library))
}

/// The protocols that any of objemu's classes adopts, with repeats.
pub fn adopted_protocols(exports: &Exports) -> Vec<&'static str> {
    host_class_names(exports)
        .flat_map(|name| ClassBuilder::describing(exports, name).protocols)
        .collect()
}

pub fn find_host_class(m: &mut Machine, name: &str) -> Result<Option<Class>> {
    Ok(dyld::find_system_symbol(m, &[CLASS_PREFIX, name].concat())?.map(Class))
}

/// One of objemu's classes, perhaps not yet realized.
pub fn host_class(m: &mut Machine, name: &str) -> Result<Class> {
    find_host_class(m, name)?.ok_or_else(|| Stop::unimplemented(format!("the class {name}")))
}
