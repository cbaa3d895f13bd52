//! Classes whose storage begins with objects that they own, and the strings that pass through them.

use bytemuck::Pod;
use rustc_hash::FxHashMap;

use super::cluster::construct;
use super::collection::storage;
use super::dictionary::{dictionary_get, new_dictionary};
use super::string::{new_string, string_value};
use crate::machine::{Machine, Ptr, Result};
use crate::objc::{self, Class, ClassBuilder, Id, send};

/// The position of an owned object in the storage.
#[derive(Clone, Copy)]
pub struct Field(pub u64);

impl Field {
    fn slot(self, this: Id) -> Ptr<Id> {
        storage::<Id>(this).at(self.0)
    }

    pub fn get(self, m: &Machine, this: Id) -> Result<Id> {
        self.slot(this).read(m)
    }

    pub fn set(self, m: &mut Machine, this: Id, value: Id) -> Result<()> {
        let (old, new) = (self.get(m, this)?, objc::retain(m, value)?);
        self.slot(this).write(m, new)?;
        objc::release(m, old)
    }

    pub fn set_copy(self, m: &mut Machine, this: Id, value: Id) -> Result<()> {
        let copy = send(m, value, "copy", ())?;
        self.set(m, this, copy)?;
        objc::release(m, copy)
    }

    pub fn text(self, m: &mut Machine, this: Id) -> Result<Option<String>> {
        optional_text(m, self.get(m, this)?)
    }

    pub fn set_text(self, m: &mut Machine, this: Id, text: Option<&str>) -> Result<()> {
        let string = optional_string(m, text)?;
        self.set(m, this, string)
    }

    pub fn describe_getter(self, c: &mut ClassBuilder, selector: &'static str) {
        c.method(selector, move |m: &mut Machine, this: Id| self.get(m, this));
    }
}

/// Storage for a `T` that begins with `owned` objects, and a `dealloc` that releases them.
pub fn describe_fields<T: Pod>(c: &mut ClassBuilder, owned: u64) {
    c.storage::<T>();
    c.method("dealloc", move |m: &mut Machine, this: Id| {
        dispose_fields(m, this, owned)
    });
}

pub fn dispose_fields(m: &mut Machine, this: Id, owned: u64) -> Result<()> {
    (0..owned).try_for_each(|index| Field(index).set(m, this, Id::NIL))?;
    objc::dispose(m, this)
}

/// A class method that passes its one object to an initializer.
pub fn describe_factory(c: &mut ClassBuilder, factory: &'static str, initializer: &'static str) {
    c.class_method(factory, move |m: &mut Machine, class: Class, first: Id| {
        construct(m, class, initializer, (first,))
    });
}

pub fn optional_text(m: &mut Machine, string: Id) -> Result<Option<String>> {
    (!string.is_nil())
        .then(|| string_value(m, string))
        .transpose()
}

pub fn optional_string(m: &mut Machine, text: Option<&str>) -> Result<Id> {
    text.map_or(Ok(Id::NIL), |text| new_string(m, text))
}

pub fn new_strings(m: &mut Machine, texts: &[impl AsRef<str>]) -> Result<Id> {
    let strings = texts.iter().map(|text| new_string(m, text.as_ref()));
    let strings = strings.collect::<Result<Vec<_>>>()?;
    super::array::new_array(m, &strings)
}

/// A dictionary with these keys, less those whose value is nil.
pub fn new_record(m: &mut Machine, entries: &[(&str, Id)]) -> Result<Id> {
    let present = entries.iter().filter(|(_, value)| !value.is_nil());
    let entries = present.map(|&(key, value)| Ok((new_string(m, key)?, value)));
    let entries = entries.collect::<Result<Vec<_>>>()?;
    new_dictionary(m, &entries)
}

pub fn record_get(m: &mut Machine, dictionary: Id, key: &str) -> Result<Id> {
    let key = new_string(m, key)?;
    dictionary_get(m, dictionary, key)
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
    let object = super::cluster::instantiate(m, class)?;
    objc::autorelease(m, object)
}

/// Nil removes the key.
pub fn record_set(m: &mut Machine, dictionary: Id, key: &str, value: Id) -> Result<()> {
    let key = new_string(m, key)?;
    match value {
        Id::NIL => send(m, dictionary, "removeObjectForKey:", (key,)),
        _ => send(m, dictionary, "setObject:forKey:", (value, key)),
    }
}
