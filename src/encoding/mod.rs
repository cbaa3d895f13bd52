//! Objective-C type encodings, as `@encode` and method lists spell them, with arm64's layouts.

mod layout;
mod parse;
#[cfg(any(test, fuzzing))]
pub mod properties;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use parse::Error;

bitflags::bitflags! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
    pub struct Qualifiers: u8 {
        const CONST = 1;
        const IN = 2;
        const INOUT = 4;
        const OUT = 8;
        const BYCOPY = 16;
        const BYREF = 32;
        const ONEWAY = 64;
        const ATOMIC = 128;
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Type {
    pub kind: Kind,
    pub qualifiers: Qualifiers,
    /// Zero when the encoding does not tell.
    pub size: u64,
    pub alignment: u64,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Kind {
    Void,
    Bool,
    Integer {
        signed: bool,
    },
    Float,
    CString,
    Object {
        class: Option<String>,
        protocols: Vec<String>,
    },
    /// Only extended encodings give the signature.
    Block(Option<Box<Signature>>),
    Class,
    Selector,
    Pointer(Box<Type>),
    Array {
        length: u64,
        element: Box<Type>,
    },
    Struct(Aggregate),
    Union(Aggregate),
    BitField {
        bits: u8,
    },
    Complex(Box<Type>),
    /// A function, a vector, or something else that the compiler does not encode.
    Unknown,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Aggregate {
    /// `None` for an anonymous one.
    pub name: Option<String>,
    /// Empty when the encoding gives only the name.
    pub fields: Vec<Field>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Field {
    pub name: Option<String>,
    pub ty: Type,
    /// In bytes. For a bit-field, that of the byte that holds its first bit.
    pub offset: u64,
}

/// The types of a method or block. A method's first arguments are `self` and `_cmd`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Signature {
    pub result: Slot,
    pub arguments: Vec<Slot>,
}

/// A signature's result or one of its arguments.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Slot {
    pub ty: Type,
    /// The number that follows the type: an argument's offset, or the size of all the arguments.
    pub offset: Option<i64>,
    /// Where the type lies in the parsed text.
    pub span: Range<usize>,
}

impl Type {
    /// Parses the first type in `text`, and gives its length in bytes too.
    pub fn parse_prefix(text: impl AsRef<[u8]>) -> Result<(Self, usize), Error> {
        parse::one_type(text.as_ref())
    }

    /// Parses the first type in `text`.
    pub fn parse(text: impl AsRef<[u8]>) -> Result<Self, Error> {
        Self::parse_prefix(text).map(|(ty, _)| ty)
    }

    /// Whether values of this type are retained and released.
    pub fn is_object(&self) -> bool {
        matches!(self.kind, Kind::Object { .. } | Kind::Block(_))
    }
}

impl Signature {
    /// As in C, an array argument becomes a pointer to its first element.
    pub fn parse(text: impl AsRef<[u8]>) -> Result<Self, Error> {
        parse::signature(text.as_ref())
    }
}
