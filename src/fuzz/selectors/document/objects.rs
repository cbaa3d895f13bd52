//! Trees from and to the objects that the fuzzer passes.

use super::Node;
use crate::fuzz::selectors::value::{Kind, Value};

impl Node {
    pub fn of_value(value: &Value) -> Self {
        let Value::Object(kind, contents) = value else {
            return Self::Other(value.clone());
        };
        let node = match (kind.immutable(), &**contents) {
            (Kind::Null, _) => Some(Self::Null),
            (Kind::Integer, &Value::Int(integer)) => Some(Self::Int(integer)),
            (Kind::Real, &Value::Float(float)) => Some(Self::Real(float)),
            (Kind::Date, &Value::Float(time)) => Some(Self::Date(time)),
            (Kind::String, Value::Text(text)) => Some(Self::Text(text.clone())),
            (Kind::Data, Value::Bytes(bytes)) => Some(Self::Data(bytes.clone())),
            (Kind::Array, Value::List(elements)) => {
                Some(Self::Array(elements.iter().map(Self::of_value).collect()))
            }
            (Kind::Dictionary, Value::List(members)) => {
                // Of two equal keys the first counts.
                let entries = members.chunks_exact(2).rev();
                let entries = entries.map(|entry| match Self::of_value(&entry[0]) {
                    Self::Text(key) => Some((key, Self::of_value(&entry[1]))),
                    _ => None,
                });
                entries.collect::<Option<_>>().map(Self::Dictionary)
            }
            _ => None,
        };
        node.unwrap_or_else(|| Self::Other(value.clone()))
    }

    pub fn to_value(&self) -> Value {
        let (kind, contents) = match self {
            Self::Null => return Kind::Null.empty(),
            Self::Other(value) => return value.clone(),
            Self::Inline(inner) => return inner.to_value(),
            Self::Embedded {
                format,
                is_text,
                root,
            } => return Self::packed(*format, *is_text, root).to_value(),
            &Self::Bool(value) => (Kind::Integer, Value::Int(value.into())),
            &Self::Int(value) => (Kind::Integer, Value::Int(value)),
            &Self::Real(value) => (Kind::Real, Value::Float(value)),
            &Self::Date(time) => (Kind::Date, Value::Float(time)),
            Self::Text(text) => (Kind::String, Value::Text(text.clone())),
            Self::Data(bytes) | Self::Unparsed(bytes) => (Kind::Data, Value::Bytes(bytes.clone())),
            Self::Array(elements) => {
                let elements = elements.iter().map(Self::to_value);
                (Kind::Array, Value::List(elements.collect()))
            }
            Self::Dictionary(fields) | Self::Coded(_, fields) => {
                let members = (fields.iter())
                    .flat_map(|(key, it)| [Self::Text(key.clone()).to_value(), it.to_value()]);
                (Kind::Dictionary, Value::List(members.collect()))
            }
        };
        Value::Object(kind, Box::new(contents))
    }
}
