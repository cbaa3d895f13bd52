//! The arguments that the fuzzer passes, as plain data.

use serde::{Deserialize, Serialize};

/// The names of its variants are part of the stored formats.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Value {
    /// Nil, or a null pointer of any type.
    Nil,
    Int(i64),
    Float(#[serde(with = "float_as_text")] f64),
    Bytes(#[serde(with = "hex")] Vec<u8>),
    Text(String),
    /// The length of the buffer that the parameter is paired with.
    Length,
    /// A struct's members, or a collection's elements.
    List(Vec<Value>),
    Pointer(Box<Value>),
    /// A block or function that returns zero.
    Callback,
    Class(String),
    Selector(String),
    /// What the message at this position gave.
    Result(usize),
    Object(Kind, Box<Value>),
    /// In place of a string's or a URL's text, a file in the guest: its name, and its bytes.
    File(Box<[Value; 2]>),
}

/// The objects that the fuzzer makes by itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    String,
    Data,
    Integer,
    Array,
    Dictionary,
    MutableString,
    MutableData,
    MutableArray,
    MutableDictionary,
    Real,
    Set,
    Url,
    Date,
    Error,
    Null,
    /// An NSObject with no room for ivars, so that any use of them shows as an overflow.
    Plain,
}

impl Kind {
    /// The likeliest first.
    pub const ALL: [Self; 16] = [
        Self::String,
        Self::Data,
        Self::Integer,
        Self::Array,
        Self::Dictionary,
        Self::MutableString,
        Self::MutableData,
        Self::MutableArray,
        Self::MutableDictionary,
        Self::Real,
        Self::Set,
        Self::Url,
        Self::Date,
        Self::Error,
        Self::Null,
        Self::Plain,
    ];

    pub fn class(self) -> &'static str {
        match self {
            Self::String => "NSString",
            Self::Data => "NSData",
            Self::Integer | Self::Real => "NSNumber",
            Self::Array => "NSArray",
            Self::Dictionary => "NSDictionary",
            Self::MutableString => "NSMutableString",
            Self::MutableData => "NSMutableData",
            Self::MutableArray => "NSMutableArray",
            Self::MutableDictionary => "NSMutableDictionary",
            Self::Set => "NSSet",
            Self::Url => "NSURL",
            Self::Date => "NSDate",
            Self::Error => "NSError",
            Self::Null => "NSNull",
            Self::Plain => "NSObject",
        }
    }

    pub fn immutable(self) -> Self {
        match self {
            Self::MutableString => Self::String,
            Self::MutableData => Self::Data,
            Self::MutableArray => Self::Array,
            Self::MutableDictionary => Self::Dictionary,
            other => other,
        }
    }

    pub fn mutable(self) -> Option<Self> {
        (Self::ALL.into_iter()).find(|&kind| kind != self && kind.immutable() == self)
    }

    pub fn is_a(self, class: &str) -> bool {
        [self.class(), self.immutable().class(), "NSObject"].contains(&class)
    }

    /// The simplest object of this kind.
    pub fn empty(self) -> Value {
        let contents = match self.immutable() {
            Self::String => Value::Text(String::new()),
            Self::Url => Value::Text("a".to_owned()),
            Self::Data => Value::Bytes(Vec::new()),
            Self::Integer | Self::Error => Value::Int(0),
            Self::Real | Self::Date => Value::Float(0.0),
            _ => Value::List(Vec::new()),
        };
        Value::Object(self, Box::new(contents))
    }
}

impl Value {
    pub fn file(name: String, bytes: Vec<u8>) -> Self {
        Self::File(Box::new([Self::Text(name), Self::Bytes(bytes)]))
    }

    /// Of a file: a name that is one step of a path, and the contents.
    pub fn as_file(&self) -> Option<(String, &[u8])> {
        let (Self::File(_), [Self::Text(name), Self::Bytes(bytes)]) = (self, self.children())
        else {
            return None;
        };
        let name: String = name.replace(['/', '\0'], "_").chars().take(60).collect();
        let is_special = ["", ".", ".."].contains(&name.as_str());
        Some((if is_special { "a".to_owned() } else { name }, bytes))
    }

    /// Those of a buffer or a text.
    pub fn bytes(&self) -> Option<&[u8]> {
        match self {
            Self::Bytes(bytes) => Some(bytes),
            Self::Text(text) => Some(text.as_bytes()),
            _ => None,
        }
    }

    pub fn children(&self) -> &[Self] {
        match self {
            Self::List(members) => members,
            Self::Pointer(inner) | Self::Object(_, inner) => std::slice::from_ref(inner),
            Self::File(parts) => &parts[..],
            _ => &[],
        }
    }

    pub fn children_mut(&mut self) -> &mut [Self] {
        match self {
            Self::List(members) => members,
            Self::Pointer(inner) | Self::Object(_, inner) => std::slice::from_mut(inner),
            Self::File(parts) => &mut parts[..],
            _ => &mut [],
        }
    }

    /// Whether `test` holds for the value or any part of it.
    pub fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.children().iter().any(|child| child.any(test))
    }

    pub fn for_each(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        for child in self.children_mut() {
            child.for_each(visit);
        }
    }

    /// Roughly the bytes that the value takes.
    pub fn size(&self) -> usize {
        match self {
            Self::Bytes(bytes) => bytes.len(),
            Self::Text(text) => text.len(),
            _ => 8 + self.children().iter().map(Self::size).sum::<usize>(),
        }
    }
}

/// JSON has no NaN and no infinity.
mod float_as_text {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(value: &f64, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&format!("{value:?}"))
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<f64, D::Error> {
        String::deserialize(from)?.parse().map_err(Error::custom)
    }
}
