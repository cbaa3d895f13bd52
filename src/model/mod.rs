//! The reference model: what Objective-C dispatch does on arm64, in each objc4 release.
//!
//! It is told facts (what images declare, where selectors lie, which functions the guest calls) and
//! predicts the rest. It knows nothing of the emulator, and shares no code or table with `objc`.
//! Realization is left out, as no send can tell when it happened.

mod cache;
mod changes;
mod classes;
mod initialize;
mod load;
mod lookup;
mod rules;
#[cfg(test)]
mod tests;

use std::rc::Rc;

pub use cache::Probe;
pub use classes::{Category, Declaration, Image, MethodId};
pub use lookup::{Action, Lookup, Query};
pub use rules::{Platform, Release, Rules};

/// The address of a class or a metaclass.
pub type Class = u64;
/// The address of a selector.
pub type Selector = u64;
/// The text of a selector.
pub type Name = Rc<[u8]>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Imp {
    At(u64),
    /// No method: the message goes to the forwarding handler.
    Forward,
    /// The empty +initialize that a root class is given.
    Nothing,
    /// What a class without its superclass answers with.
    ReturnNil,
}

/// Persistent, so that a checkpoint can copy the model.
type Map<K, V> = imbl::GenericHashMap<K, V, rustc_hash::FxBuildHasher, imbl::shared_ptr::RcK>;

#[derive(Clone, Default)]
pub struct Model {
    rules: Rules,
    names: Map<Selector, Name>,
    selectors: Map<Name, Selector>,
    classes: Map<Class, Rc<classes::Node>>,
    /// Categories on what is not a class yet, oldest first.
    homeless: imbl::Vector<Category>,
    methods_made: u64,
    caches: Map<Class, Rc<cache::Cache>>,
    /// By metaclass. A class that is absent has not begun.
    progress: Map<Class, initialize::Progress>,
    loads: load::Loads,
}

impl Model {
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            ..Self::default()
        }
    }

    pub fn register_selector(&mut self, name: &[u8], selector: Selector) {
        let name = Name::from(name);
        self.names.insert(selector, name.clone());
        self.selectors.insert(name, selector);
    }

    /// An address that was never registered is a selector too, but one that no image can name.
    fn name(&self, selector: Selector) -> Name {
        let unregistered = || [[0; 8], selector.to_le_bytes()].as_flattened().into();
        self.names
            .get(&selector)
            .cloned()
            .unwrap_or_else(unregistered)
    }

    fn selector(&self, name: &[u8]) -> Selector {
        self.selectors.get(name).copied().unwrap_or_default()
    }
}
