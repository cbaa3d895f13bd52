//! Properties that only read and write a field. The header says which accessors they have.

use bytemuck::{Pod, Zeroable};

use super::ClassBuilder;
use super::state::{Flag, Ivar, Strong, Weak};
use crate::machine::{Machine, Passed, Result, Value};
use crate::objc::types::Id;

/// What can back a property.
pub trait Property: Copy + 'static {
    type Value: Passed + 'static;

    fn load(self, m: &mut Machine, object: Id) -> Result<Self::Value>;
    fn store(self, m: &mut Machine, object: Id, value: Self::Value) -> Result<()>;

    /// For a property that is declared `copy`.
    fn store_copy(self, m: &mut Machine, object: Id, value: Self::Value) -> Result<()> {
        self.store(m, object, value)
    }
}

impl ClassBuilder {
    /// Adds the accessors that the SDK declares for the property: by their declared names, with no
    /// setter if it is `readonly`, and with one that copies if it is `copy`.
    pub fn property<P: Property>(&mut self, name: &'static str, field: P) {
        if let Some(declared) = self.declarations.property(name) {
            let getter = declared.attribute('G').unwrap_or(name);
            self.method(getter, move |m: &mut Machine, this: Id| field.load(m, this));
        }
        self.setter(name, field);
    }

    /// The setter alone, for a mutable subclass that inherits the getter.
    pub fn setter<P: Property>(&mut self, name: &'static str, field: P) {
        let Some(declared) = self.declarations.property(name) else {
            let mistake = format!("has the property {name}, which the SDK's table lacks");
            return self.mistakes.push(mistake);
        };
        let usual = format!("set{}{}:", name[..1].to_ascii_uppercase(), &name[1..]);
        let setter = (self.declarations).method(false, declared.attribute('S').unwrap_or(&usual));
        let store = match declared.attribute('C') {
            Some(_) => P::store_copy,
            None => P::store,
        };
        if let Some(setter) = setter {
            self.method(setter.name, move |m: &mut Machine, this: Id, value| {
                store(field, m, this, value)
            });
        }
    }
}

impl<T: Value> Property for Ivar<T> {
    type Value = T;

    fn load(self, m: &mut Machine, object: Id) -> Result<T> {
        self.get(m, object)
    }

    fn store(self, m: &mut Machine, object: Id, value: T) -> Result<()> {
        self.set(m, object, value)
    }
}

impl Property for Ivar<Flag> {
    type Value = bool;

    fn load(self, m: &mut Machine, object: Id) -> Result<bool> {
        self.is_on(m, object)
    }

    fn store(self, m: &mut Machine, object: Id, is_on: bool) -> Result<()> {
        self.set(m, object, is_on.into())
    }
}

impl Property for Strong {
    type Value = Id;

    fn load(self, m: &mut Machine, object: Id) -> Result<Id> {
        self.get(m, object)
    }

    fn store(self, m: &mut Machine, object: Id, value: Id) -> Result<()> {
        self.set(m, object, value)
    }

    fn store_copy(self, m: &mut Machine, object: Id, value: Id) -> Result<()> {
        self.set_copy(m, object, value)
    }
}

impl Property for Weak {
    type Value = Id;

    fn load(self, m: &mut Machine, object: Id) -> Result<Id> {
        self.get(m, object)
    }

    fn store(self, m: &mut Machine, object: Id, value: Id) -> Result<()> {
        self.set(m, object, value)
    }
}

/// A scalar in a state that may not have been set. [`Ivar::or`] gives it a type and a default.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Optional {
    is_set: Flag,
    bytes: [u8; 8],
}

type Fallback<T> = fn(&mut Machine, Id) -> Result<T>;

/// A field that reads as a default until it is set. The default may depend on the object.
#[derive(Clone, Copy)]
pub struct Defaulted<T, F = Ivar<Optional>> {
    pub field: F,
    fallback: Fallback<T>,
}

pub type DefaultedObject = Defaulted<Id, Strong>;

impl Ivar<Optional> {
    pub const fn or<T: Passed>(self, fallback: Fallback<T>) -> Defaulted<T> {
        assert!(size_of::<T::Raw>() <= 8);
        Defaulted {
            field: self,
            fallback,
        }
    }
}

impl Strong {
    /// The default stands in for nil.
    pub const fn or(self, fallback: Fallback<Id>) -> DefaultedObject {
        Defaulted {
            field: self,
            fallback,
        }
    }
}

impl<T: Passed> Defaulted<T> {
    pub fn get(self, m: &mut Machine, object: Id) -> Result<T> {
        let Optional { is_set, bytes } = self.field.get(m, object)?;
        match is_set.is_on() {
            true => Ok(T::from_raw(bytemuck::pod_read_unaligned(
                &bytes[..size_of::<T::Raw>()],
            ))),
            false => (self.fallback)(m, object),
        }
    }

    pub fn set(self, m: &mut Machine, object: Id, value: T) -> Result<()> {
        let (is_set, mut bytes) = (true.into(), [0; 8]);
        bytes[..size_of::<T::Raw>()].copy_from_slice(bytemuck::bytes_of(&value.into_raw()));
        self.field.set(m, object, Optional { is_set, bytes })
    }
}

impl<T: Passed + 'static> Property for Defaulted<T> {
    type Value = T;

    fn load(self, m: &mut Machine, object: Id) -> Result<T> {
        self.get(m, object)
    }

    fn store(self, m: &mut Machine, object: Id, value: T) -> Result<()> {
        self.set(m, object, value)
    }
}

impl DefaultedObject {
    pub fn get(self, m: &mut Machine, object: Id) -> Result<Id> {
        match self.field.get(m, object)? {
            Id::NIL => (self.fallback)(m, object),
            value => Ok(value),
        }
    }
}

impl Property for DefaultedObject {
    type Value = Id;

    fn load(self, m: &mut Machine, object: Id) -> Result<Id> {
        self.get(m, object)
    }

    fn store(self, m: &mut Machine, object: Id, value: Id) -> Result<()> {
        self.field.set(m, object, value)
    }

    fn store_copy(self, m: &mut Machine, object: Id, value: Id) -> Result<()> {
        self.field.set_copy(m, object, value)
    }
}
