//! Objects for the values of accessors and instance variables, by type encoding.

use smallvec::{SmallVec, smallvec};

use crate::encoding::{Kind, Signature, Type};
use crate::frameworks::foundation::number::{Number, new_typed_number};
use crate::frameworks::foundation::value::{new_value, sized_bytes};
use crate::machine::{Argument, Machine, Result, Shape};
use crate::objc::{self, Id, Method, Sel, send};

/// A type that key-value coding can pass.
pub struct Boxable {
    pub shape: Shape,
    pub is_object: bool,
    encoding: SmallVec<[u8; 16]>,
}

impl Boxable {
    pub fn new(encoding: &[u8]) -> Option<Self> {
        let ty = Type::parse(encoding).ok()?;
        let is_object = ty.is_object() || ty.kind == Kind::Class;
        let is_boxable = is_object
            || matches!(
                ty.kind,
                Kind::Bool | Kind::Integer { .. } | Kind::Float | Kind::Struct(_)
            );
        // An instance variable's encoding quotes the names of fields, and a value's does not.
        let encoding = (encoding.split(|&byte| byte == b'"').step_by(2).flatten())
            .copied()
            .skip_while(|byte| b"rnNoORVA".contains(byte))
            .collect();
        Some(Self {
            shape: Shape::of(&ty).filter(|_| is_boxable && (1..=1 << 16).contains(&ty.size))?,
            is_object,
            encoding,
        })
    }

    /// For an object or a number, which need no parser.
    fn of_letter(letter: u8) -> Option<Self> {
        let size = match letter {
            b'@' => 8,
            b'l' | b'L' => return None,
            _ => Number::size_of(letter)? as u8,
        };
        let shape = match letter {
            b'f' | b'd' => Shape::Floats {
                member_size: size,
                members: 1,
            },
            _ => Shape::Integer {
                size,
                signed: letter.is_ascii_lowercase(),
            },
        };
        Some(Self {
            shape,
            is_object: letter == b'@',
            encoding: smallvec![letter],
        })
    }

    /// Zeroed room for a value.
    pub fn room(&self) -> SmallVec<[u8; 32]> {
        smallvec![0; self.shape.size() as usize]
    }

    /// A getter's result, or a setter's argument.
    pub fn of_accessor(m: &Machine, method: Method, is_setter: bool) -> Result<Option<Self>> {
        let types = method.types(m)?;
        let types = if types.is_null() {
            b"@@:@"
        } else {
            types.bytes(m)?
        };
        if let (false, [letter, b'1', b'6', b'@', b'0', b':', b'8'])
        | (
            true,
            [
                b'v',
                b'2',
                b'0' | b'4',
                b'@',
                b'0',
                b':',
                b'8',
                letter,
                b'1',
                b'6',
            ],
        ) = (is_setter, types)
            && let Some(boxable) = Self::of_letter(*letter)
        {
            return Ok(Some(boxable));
        }
        let slot = Signature::parse(types)
            .ok()
            .and_then(|signature| match is_setter {
                true => signature.arguments.into_iter().nth(2),
                false => Some(signature.result),
            });
        Ok(slot.and_then(|slot| Self::new(types.get(slot.span)?)))
    }

    fn number_encoding(&self) -> Option<u8> {
        self.encoding
            .first()
            .copied()
            .filter(|&encoding| Number::size_of(encoding).is_some())
    }

    pub fn boxed(&self, m: &mut Machine, bytes: &[u8]) -> Result<Id> {
        let word = bytes
            .iter()
            .take(8)
            .rev()
            .fold(0, |word, &byte| word << 8 | u64::from(byte));
        match self.number_encoding() {
            _ if self.is_object => Ok(Id(word)),
            Some(encoding) => new_typed_number(m, encoding, word),
            None => new_value(m, bytes, &self.encoding),
        }
    }

    /// Numbers come from `intValue` and its kin, so a string will do.
    pub fn unboxed(&self, m: &mut Machine, value: Id) -> Result<Vec<u8>> {
        let word = match self.number_encoding() {
            _ if self.is_object => value.0,
            Some(b'B') => send::<bool>(m, value, "boolValue", ())?.into(),
            Some(b'f') => send::<f32>(m, value, "floatValue", ())?.to_bits().into(),
            Some(b'd') => send::<f64>(m, value, "doubleValue", ())?.to_bits(),
            Some(b'Q') => send(m, value, "unsignedLongLongValue", ())?,
            Some(_) => send(m, value, "longLongValue", ())?,
            None => return sized_bytes(m, value, self.shape.size()),
        };
        Ok(word
            .to_le_bytes()
            .into_iter()
            .take(self.shape.size() as usize)
            .collect())
    }

    pub fn get(&self, m: &mut Machine, this: Id, getter: Sel) -> Result<Id> {
        let mut bytes = self.room();
        m.call_host_with(
            objc::send_target(m, this, getter),
            &[pointer(&this), pointer(&getter)],
            self.shape,
            &mut bytes,
        )?;
        self.boxed(m, &bytes)
    }

    /// Calls `function` as a setter.
    pub fn set(
        &self,
        m: &mut Machine,
        function: u64,
        this: Id,
        setter: Sel,
        bytes: &[u8],
    ) -> Result<()> {
        m.call_host_with(
            function,
            &[pointer(&this), pointer(&setter), (self.shape, bytes)],
            Shape::Void,
            &mut [],
        )
    }
}

fn pointer<T: bytemuck::Pod>(value: &T) -> Argument<'_> {
    (Shape::POINTER, bytemuck::bytes_of(value))
}
