//! JSON text to objects, with no tree in between.

use std::fmt;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde_json::error::Category;

use super::{FRAGMENTS_ALLOWED, MAX_DEPTH};
use crate::frameworks::foundation::array::{new_array, new_mutable_array};
use crate::frameworks::foundation::dictionary::{new_dictionary, new_mutable_dictionary};
use crate::frameworks::foundation::files::contents::{decode_text, marked_encoding};
use crate::frameworks::foundation::null::null;
use crate::frameworks::foundation::number::{Number, new_number};
use crate::frameworks::foundation::property_list::thawed;
use crate::frameworks::foundation::string::new_string;
use crate::frameworks::support::failure::{Attempt, format_error};
use crate::machine::{Machine, Result, Stop};
use crate::objc::Id;

const MUTABLE_CONTAINERS: u64 = 1;
const MUTABLE_LEAVES: u64 = 2;
const JSON5: u64 = 8 | 16;
const CORRUPT: i64 = 3840;

/// JSON begins with ASCII, so its zero bytes tell the width and the order of its units.
fn encoding(bytes: &[u8]) -> u64 {
    match bytes {
        [0, 0, 0, _, ..] => 0x9800_0100,
        [_, 0, 0, 0, ..] => 0x9c00_0100,
        [0, 1..=255, ..] => 0x9000_0100,
        [1..=255, 0, ..] => 0x9400_0100,
        _ => marked_encoding(bytes),
    }
}

pub fn parse(m: &mut Machine, bytes: &[u8], options: u64) -> Attempt<Id> {
    let corrupt = |m: &mut Machine, detail: &str| Err(format_error(m, CORRUPT, detail).into());
    if options & JSON5 != 0 {
        return Err(Stop::unimplemented("NSJSONReadingJSON5Allowed").into());
    }
    let text = match decode_text(m, bytes, encoding(bytes))? {
        None => {
            return corrupt(
                m,
                "Unable to convert data to a string using the detected encoding. The data may be corrupt.",
            );
        }
        Some(text) if text.is_empty() => return corrupt(m, "Unable to parse empty data."),
        Some(text) => text,
    };
    if options & FRAGMENTS_ALLOWED == 0 && !text.trim_start().starts_with(['[', '{']) {
        return corrupt(
            m,
            "JSON text did not start with array or object and option to allow fragments not set. around line 1, column 0.",
        );
    }
    let mut source = serde_json::Deserializer::from_str(&text);
    source.disable_recursion_limit();
    let mut builder = Builder {
        m,
        options,
        depth: 0,
        stop: None,
    };
    let outcome = (&mut builder).deserialize(&mut source);
    if let Some(stop) = builder.stop {
        return Err(stop.into());
    }
    let (error, problem) = match outcome.map(|object| (object, source.end())) {
        Ok((object, Ok(()))) => return Ok(object),
        Ok((_, Err(error))) => (error, "Garbage at end"),
        Err(error) => match error.classify() {
            Category::Eof => (error, "Unexpected end of file"),
            Category::Data => (error, "Too many nested arrays or dictionaries"),
            _ => (error, "Invalid value"),
        },
    };
    corrupt(
        m,
        &format!(
            "{problem} around line {}, column {}.",
            error.line(),
            error.column().saturating_sub(1)
        ),
    )
}

struct Builder<'a> {
    m: &'a mut Machine,
    options: u64,
    depth: usize,
    /// What ended the parse, if the text did not.
    stop: Option<Stop>,
}

type Built<T, E> = std::result::Result<T, E>;

impl Builder<'_> {
    fn run<T, E: de::Error>(
        &mut self,
        body: impl FnOnce(&mut Machine) -> Result<T>,
    ) -> Built<T, E> {
        body(self.m).map_err(|stop| {
            self.stop = Some(stop);
            E::custom("stopped")
        })
    }

    fn nested<T, E: de::Error>(
        &mut self,
        mut next: impl FnMut(&mut Self) -> Built<Option<T>, E>,
    ) -> Built<Vec<T>, E> {
        self.run(|m| m.check_host_stack())?;
        if self.depth > MAX_DEPTH {
            return Err(E::custom("too deep"));
        }
        self.depth += 1;
        let items = std::iter::from_fn(|| next(self).transpose()).collect();
        self.depth -= 1;
        items
    }
}

impl<'de> DeserializeSeed<'de> for &mut Builder<'_> {
    type Value = Id;

    fn deserialize<D: de::Deserializer<'de>>(self, source: D) -> Built<Id, D::Error> {
        source.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Builder<'_> {
    type Value = Id;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E: de::Error>(self) -> Built<Id, E> {
        self.run(null)
    }

    fn visit_bool<E: de::Error>(self, flag: bool) -> Built<Id, E> {
        self.run(|m| new_number(m, Number::Bool(flag)))
    }

    fn visit_i64<E: de::Error>(self, integer: i64) -> Built<Id, E> {
        self.run(|m| new_number(m, Number::Int(integer)))
    }

    fn visit_u64<E: de::Error>(self, integer: u64) -> Built<Id, E> {
        self.run(|m| new_number(m, Number::from_bits(b'Q', integer)))
    }

    fn visit_f64<E: de::Error>(self, real: f64) -> Built<Id, E> {
        self.run(|m| new_number(m, Number::Double(real)))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Built<Id, E> {
        let is_mutable = self.options & MUTABLE_LEAVES != 0;
        self.run(|m| new_string(m, text).and_then(|string| thawed(m, string, is_mutable)))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut source: A) -> Built<Id, A::Error> {
        let items = self.nested(|builder| source.next_element_seed(builder))?;
        let make = if self.options & MUTABLE_CONTAINERS == 0 {
            new_array
        } else {
            new_mutable_array
        };
        self.run(|m| make(m, &items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut source: A) -> Built<Id, A::Error> {
        let entries = self.nested(|builder| match source.next_key_seed(&mut *builder)? {
            Some(key) => Ok(Some((key, source.next_value_seed(builder)?))),
            None => Ok(None),
        })?;
        let make = if self.options & MUTABLE_CONTAINERS == 0 {
            new_dictionary
        } else {
            new_mutable_dictionary
        };
        self.run(|m| make(m, &entries))
    }
}
