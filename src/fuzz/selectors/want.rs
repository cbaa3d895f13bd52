//! What a parameter takes, as far as its type encoding and its keyword tell.

use super::value::{Kind, Value};
use crate::encoding::{self, Qualifiers, Type};

/// An array in a struct has this many elements set; the rest are zero.
const MAX_MEMBERS: usize = 64;
/// A pointer to anything larger is left null.
const MAX_POINTEE: u64 = 4096;

const LENGTH_WORDS: &[&str] = &["len", "size", "count", "capacity", "num"];
/// Words for integers that say how far into a buffer a method may reach.
const EXTENT_WORDS: &[&str] = &[
    "offset", "index", "start", "stride", "row", "width", "height", "pos", "from",
];
const CONTEXT_WORDS: &[&str] = &["context", "info", "ref", "key", "zone", "handle"];

#[derive(Debug, Clone, PartialEq)]
pub enum Want {
    Bool,
    Int {
        size: u8,
        signed: bool,
    },
    Float {
        size: u8,
    },
    /// The number of elements in the parameter at this position.
    Length {
        of: usize,
    },
    CString,
    Buffer {
        element: u64,
        bound: Bound,
    },
    /// The offset, size and want of each member.
    Struct(Vec<(usize, usize, Want)>),
    /// To one value of this size.
    Pointer(usize, Box<Want>),
    /// With the name of the class, if one is declared.
    Object(Option<String>),
    Class,
    Selector,
    Block,
    Function,
    /// A pointer to something that the fuzzer cannot make.
    Opaque,
    /// The contents of a string, of an array or set, of a dictionary, and of an object with none.
    Text,
    Elements,
    Entries,
    Nothing,
}

/// How a method knows the size of a buffer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    /// From a parameter that is named as a length.
    Stated,
    /// Probably from the integer beside it.
    Guessed,
    /// In a way that the fuzzer cannot see, so the buffer is made ample.
    Unknown,
}

pub static ANY_OBJECT: Want = Want::Object(None);

impl Kind {
    pub fn contents(self) -> &'static Want {
        match self.immutable() {
            Self::String | Self::Url => &Want::Text,
            Self::Data => &Want::Buffer {
                element: 1,
                bound: Bound::Stated,
            },
            Self::Integer | Self::Error => &Want::Int {
                size: 8,
                signed: true,
            },
            Self::Real | Self::Date => &Want::Float { size: 8 },
            Self::Array | Self::Set => &Want::Elements,
            Self::Dictionary => &Want::Entries,
            _ => &Want::Nothing,
        }
    }
}

impl Want {
    /// The wants of a method's parameters, each of which comes with its keyword.
    pub fn of_parameters(parameters: &[(&str, &Type)]) -> Vec<Self> {
        let keywords: Vec<_> = (parameters.iter().map(|(word, _)| word.to_lowercase())).collect();
        let mut wants: Vec<_> = parameters.iter().map(|(_, ty)| Self::of(ty)).collect();
        for (position, (_, ty)) in parameters.iter().enumerate() {
            pair(&mut wants, &keywords, position, ty);
        }
        let has_loose_extent = (0..wants.len()).any(|position| {
            let words = [LENGTH_WORDS, EXTENT_WORDS].concat();
            wants[position].could_be_a_length() && mentions(&keywords[position], &words)
        });
        for want in wants.iter_mut().filter(|_| has_loose_extent) {
            if let Self::Buffer { bound, .. } = want {
                *bound = Bound::Unknown;
            }
        }
        wants
    }

    fn of(ty: &Type) -> Self {
        use encoding::Kind as Encoded;
        let size = ty.size.min(8) as u8;
        if let Some(members) = ty.members() {
            let members = members.into_iter().take(MAX_MEMBERS);
            let settable = members.filter(|(_, ty)| !matches!(ty.kind, Encoded::BitField { .. }));
            // How a pointer in a struct relates to the other members is unknown.
            let want = |ty: &Type| match Self::of(ty) {
                Self::Buffer { .. } | Self::Pointer(..) => Self::Opaque,
                other => other,
            };
            let members = settable.map(|(offset, ty)| (offset, ty.size as usize, want(ty)));
            return Self::Struct(members.collect());
        }
        match &ty.kind {
            Encoded::Bool => Self::Bool,
            &Encoded::Integer { signed } => Self::Int { size, signed },
            Encoded::Float if size >= 4 => Self::Float { size },
            Encoded::Float => Self::Int {
                size,
                signed: false,
            },
            Encoded::CString if ty.qualifiers.contains(Qualifiers::CONST) => Self::CString,
            Encoded::CString => Self::buffer(1),
            Encoded::Object { class, .. } => Self::Object(class.clone()),
            Encoded::Block(_) => Self::Block,
            Encoded::Class => Self::Class,
            Encoded::Selector => Self::Selector,
            Encoded::Pointer(pointee) => Self::of_pointer_to(pointee),
            _ => Self::Nothing,
        }
    }

    fn of_pointer_to(pointee: &Type) -> Self {
        use encoding::Kind as Encoded;
        match &pointee.kind {
            Encoded::Void => Self::buffer(1),
            Encoded::Unknown => Self::Function,
            Encoded::Integer { .. } | Encoded::Float => Self::buffer(pointee.size),
            Encoded::Struct(aggregate) if pointee.size == 0 => {
                let bridged = aggregate
                    .name
                    .as_deref()
                    .and_then(|name| name.strip_prefix("__CF"));
                match bridged.map(|name| format!("NS{name}")) {
                    Some(class) if Kind::ALL.iter().any(|kind| kind.class() == class) => {
                        Self::Object(Some(class))
                    }
                    _ => Self::Opaque,
                }
            }
            _ if pointee.size == 0 || pointee.size > MAX_POINTEE => Self::Opaque,
            // Nearly always for a result, such as an error.
            Encoded::Object { .. } | Encoded::Pointer(_) | Encoded::CString | Encoded::Block(_) => {
                Self::Pointer(8, Box::new(Self::Nothing))
            }
            _ => Self::Pointer(pointee.size as usize, Box::new(Self::of(pointee))),
        }
    }

    fn buffer(element: u64) -> Self {
        Self::Buffer {
            element,
            bound: Bound::Unknown,
        }
    }

    fn could_be_a_length(&self) -> bool {
        matches!(self, Self::Int { size: 2.., .. })
    }

    /// The want of a value's part.
    pub fn of_child<'a>(&'a self, value: &Value, index: usize) -> Option<&'a Self> {
        match (self, value) {
            (_, Value::File(_)) => Some([Kind::String, Kind::Data].get(index)?.contents()),
            (Self::Struct(members), _) => members.get(index).map(|(.., want)| want),
            (Self::Pointer(_, pointee), _) => Some(pointee),
            (Self::Object(_), Value::Object(kind, _)) => Some(kind.contents()),
            (Self::Elements | Self::Entries, _) => Some(&ANY_OBJECT),
            _ => None,
        }
    }

    pub fn fits(&self, value: &Value) -> bool {
        let is_of_shape = match (self, value) {
            (Self::Bool | Self::Int { .. }, Value::Int(_))
            | (Self::Float { .. }, Value::Float(_))
            | (Self::Length { .. }, Value::Length)
            | (Self::CString | Self::Buffer { .. } | Self::Opaque, Value::Bytes(_))
            | (Self::Pointer(..), Value::Pointer(_) | Value::Nil)
            | (Self::Object(_), Value::Object(..) | Value::Result(_) | Value::Nil)
            | (Self::Class, Value::Class(_) | Value::Nil)
            | (Self::Selector, Value::Selector(_))
            | (Self::Block | Self::Function, Value::Callback | Value::Nil)
            | (Self::Opaque, Value::Nil)
            | (Self::Text, Value::Text(_)) => true,
            (Self::Text | Self::CString, Value::File(_)) => value.as_file().is_some(),
            (Self::Struct(members), Value::List(values)) => members.len() == values.len(),
            (Self::Elements, Value::List(values)) => !values.contains(&Value::Nil),
            (Self::Entries, Value::List(values)) => {
                values.len() % 2 == 0 && !values.contains(&Value::Nil)
            }
            (Self::Nothing, Value::List(values)) => values.is_empty(),
            _ => false,
        };
        is_of_shape
            && value.children().iter().enumerate().all(|(index, child)| {
                self.of_child(value, index)
                    .is_some_and(|want| want.fits(child))
            })
    }
}

fn mentions(keyword: &str, words: &[&str]) -> bool {
    words.iter().any(|word| keyword.contains(word))
}

/// Gives the buffer at `position`, if it is one, the parameter that holds its length.
fn pair(wants: &mut [Want], keywords: &[String], position: usize, ty: &Type) {
    let element = match wants[position] {
        Want::Buffer { element, .. } => Some(element),
        Want::CString => Some(1),
        Want::Pointer(..) => None,
        _ => return,
    };
    let is_free = |&other: &usize| wants.get(other).is_some_and(Want::could_be_a_length);
    let mut nearby = (position + 1..wants.len()).chain(position.checked_sub(1));
    let stated = nearby.find(|other| is_free(other) && mentions(&keywords[*other], LENGTH_WORDS));
    let is_untyped =
        matches!(&ty.kind, encoding::Kind::Pointer(to) if to.kind == encoding::Kind::Void);
    if stated.is_none() && is_untyped && mentions(&keywords[position], CONTEXT_WORDS) {
        wants[position] = Want::Opaque;
        return;
    }
    let is_unnamed = |other: &usize| matches!(&*keywords[*other], "" | "n" | "bytes" | "max");
    let guessed = Some(position + 1).filter(is_free).filter(|other| {
        is_unnamed(other) || is_untyped && !mentions(&keywords[*other], EXTENT_WORDS)
    });
    let (length, bound) = match (stated, guessed) {
        (Some(length), _) => (length, Bound::Stated),
        (None, Some(length)) => (length, Bound::Guessed),
        (None, None) => return,
    };
    wants[length] = Want::Length { of: position };
    if let Some(element) = element {
        wants[position] = Want::Buffer { element, bound };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::encoding::Signature;

    fn wants(selector: &str, types: &str) -> Vec<Want> {
        let signature = Signature::parse(types).unwrap();
        let types = signature.arguments.iter().skip(2).map(|slot| &slot.ty);
        Want::of_parameters(&selector.split(':').zip(types).collect::<Vec<_>>())
    }

    fn buffer(element: u64, bound: Bound) -> Want {
        Want::Buffer { element, bound }
    }

    #[test]
    fn buffers_are_paired_with_their_lengths() {
        assert_eq!(
            wants("key:keyLength:units:count:", "v@:r*Qr^SI"),
            [
                buffer(1, Bound::Stated),
                Want::Length { of: 0 },
                buffer(2, Bound::Stated),
                Want::Length { of: 2 }
            ]
        );
        assert_eq!(
            wants("feed::", "v@:r^vi"),
            [buffer(1, Bound::Guessed), Want::Length { of: 0 }]
        );
    }

    #[test]
    fn a_buffer_whose_reach_is_unclear_is_not_bounded() {
        assert_eq!(wants("getDigest:", "v@:*"), [buffer(1, Bound::Unknown)]);
        let with_offset = wants("bytes:offset:length:", "v@:r^vQQ");
        assert_eq!(with_offset[0], buffer(1, Bound::Unknown));
        assert_eq!(wants("name:mode:", "v@:r*i")[0], Want::CString);
        assert_eq!(wants("context:", "v@:^v"), [Want::Opaque]);
    }
}
