//! Strings, and dictionaries with string keys, as host code makes and reads them.

use crate::frameworks::foundation::dictionary::{dictionary_get, new_dictionary};
use crate::frameworks::foundation::string::{new_string, string_value};
use crate::machine::{Machine, Result};
use crate::objc::{Id, Property, Strong, send};

impl Strong {
    pub fn text(self, m: &mut Machine, this: Id) -> Result<Option<String>> {
        optional_text(m, self.get(m, this)?)
    }

    pub fn set_text(self, m: &mut Machine, this: Id, text: Option<&str>) -> Result<()> {
        let string = optional_string(m, text)?;
        self.set(m, this, string)
    }

    pub const fn or_text(self, default: &'static str) -> DefaultedText {
        DefaultedText {
            field: self,
            default,
        }
    }
}

/// A field that reads as a given string while it is nil.
#[derive(Clone, Copy)]
pub struct DefaultedText {
    pub field: Strong,
    default: &'static str,
}

impl DefaultedText {
    pub fn get(self, m: &mut Machine, this: Id) -> Result<Id> {
        match self.field.get(m, this)? {
            Id::NIL => new_string(m, self.default),
            string => Ok(string),
        }
    }

    pub fn text(self, m: &mut Machine, this: Id) -> Result<String> {
        Ok(self
            .field
            .text(m, this)?
            .unwrap_or_else(|| self.default.to_owned()))
    }
}

impl Property for DefaultedText {
    type Value = Id;

    fn load(self, m: &mut Machine, this: Id) -> Result<Id> {
        self.get(m, this)
    }

    fn store(self, m: &mut Machine, this: Id, string: Id) -> Result<()> {
        self.field.set(m, this, string)
    }

    fn store_copy(self, m: &mut Machine, this: Id, string: Id) -> Result<()> {
        self.field.set_copy(m, this, string)
    }
}

pub fn optional_text(m: &mut Machine, string: Id) -> Result<Option<String>> {
    (!string.is_nil())
        .then(|| string_value(m, string))
        .transpose()
}

pub fn optional_string(m: &mut Machine, text: Option<&str>) -> Result<Id> {
    text.map_or(Ok(Id::NIL), |text| new_string(m, text))
}

pub fn new_strings(
    m: &mut Machine,
    texts: impl IntoIterator<Item = impl AsRef<str>>,
) -> Result<Id> {
    let strings = texts.into_iter().map(|text| new_string(m, text.as_ref()));
    let strings = strings.collect::<Result<Vec<_>>>()?;
    crate::frameworks::foundation::array::new_array(m, &strings)
}

/// A dictionary with these keys, less those whose value is nil.
pub fn new_record(m: &mut Machine, entries: &[(&str, Id)]) -> Result<Id> {
    let mut present = smallvec::SmallVec::<[_; 8]>::new();
    for &(key, value) in entries.iter().filter(|(_, value)| !value.is_nil()) {
        present.push((new_string(m, key)?, value));
    }
    new_dictionary(m, &present)
}

pub fn record_get(m: &mut Machine, dictionary: Id, key: &str) -> Result<Id> {
    let key = new_string(m, key)?;
    dictionary_get(m, dictionary, key)
}

/// Nil removes the key.
pub fn record_set(m: &mut Machine, dictionary: Id, key: &str, value: Id) -> Result<()> {
    let key = new_string(m, key)?;
    match value {
        Id::NIL => send(m, dictionary, "removeObjectForKey:", (key,)),
        _ => send(m, dictionary, "setObject:forKey:", (value, key)),
    }
}
