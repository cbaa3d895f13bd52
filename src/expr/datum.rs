//! A value as the guest has it, and its bytes under a type encoding.

use rustc_hash::FxHashMap;

use crate::encoding::{Kind, Type};
use crate::frameworks::foundation::number::{Number, new_number};
use crate::frameworks::foundation::string::{new_string, string_value};
use crate::machine::{CStr, Machine, Result, Stop};
use crate::objc::{self, Class, Id, Sel};

/// The largest value that is converted, in bytes.
pub const MAX_SIZE: u64 = 1 << 16;

/// It owns nothing: its objects last as long as the autorelease pool.
#[derive(Debug, Clone)]
pub enum Datum {
    Void,
    Bool(bool),
    Int(i128),
    Single(f32),
    Double(f64),
    /// Nil and classes too.
    Object(Id),
    Selector(Sel),
    CString(CStr),
    Pointer(u64),
    Struct(Vec<Datum>),
}

/// The classes whose instances stand for plain values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    String,
    Data,
    Number,
    Array,
    Dictionary,
    Null,
}

/// Tells without a message, which a proxy or a half-made object might not survive.
pub fn family(m: &mut Machine, object: Id) -> Result<Option<Family>> {
    let class = object.class(m)?;
    if class.is_nil() || class.is_meta(m)? {
        return Ok(None);
    }
    let mut ancestry = class.ancestry();
    while let Some(ancestor) = ancestry.next(m)? {
        match ancestor.ro(m)?.name.bytes(m)? {
            b"NSString" => return Ok(Some(Family::String)),
            b"NSData" => return Ok(Some(Family::Data)),
            b"NSNumber" => return Ok(Some(Family::Number)),
            // The guest's own kind of collection is more than its contents.
            b"NSArray" if class.is_host() => return Ok(Some(Family::Array)),
            b"NSDictionary" if class.is_host() => return Ok(Some(Family::Dictionary)),
            b"NSNull" => return Ok(Some(Family::Null)),
            _ => {}
        }
    }
    Ok(None)
}

/// Whether a word of no known type is a live object.
pub fn is_object(m: &Machine, word: u64) -> bool {
    let object = Id(word);
    let is_small_negative = word >> 48 == 0xffff;
    let check = || -> Result<bool> {
        let class = object.class(m)?;
        Ok(match class.is_meta(m)? {
            true => objc::is_named(m, Class(word))?,
            false => class.is_host() && class.is_realized(m)? || objc::is_named(m, class)?,
        })
    };
    !is_small_negative && !m.is_freed(word) && check().unwrap_or(false)
}

#[derive(Clone, Default)]
struct Literals(FxHashMap<Vec<u8>, CStr>);

/// As in C, a literal lasts for good.
pub fn c_string_literal(m: &mut Machine, bytes: &[u8]) -> Result<Datum> {
    if let Some(&known) = m
        .state::<Literals>()
        .and_then(|literals| literals.0.get(bytes))
    {
        return Ok(Datum::CString(known));
    }
    let string = m.static_c_str(bytes)?;
    m.state_mut::<Literals>().0.insert(bytes.to_vec(), string);
    Ok(Datum::CString(string))
}

fn type_name(ty: &Type) -> String {
    match &ty.kind {
        Kind::Bool => "a BOOL".into(),
        Kind::Integer { .. } | Kind::BitField { .. } => {
            format!("an integer of {} bits", ty.size * 8)
        }
        Kind::Float => "a floating-point number".into(),
        Kind::CString => "a C string".into(),
        Kind::Object { .. } => "an object".into(),
        Kind::Block(_) => "a block".into(),
        Kind::Class => "a class".into(),
        Kind::Selector => "a selector".into(),
        Kind::Pointer(_) => "a pointer".into(),
        _ => match ty.members() {
            Some(members) => format!("a struct of {} members", members.len()),
            None => "nothing".into(),
        },
    }
}

fn fits_a_word(value: i128) -> bool {
    (i64::MIN.into()..=u64::MAX.into()).contains(&value)
}

fn require_convertible(ty: &Type) -> Result<()> {
    match ty.kind {
        Kind::BitField { .. } => Err(Stop::unimplemented(
            "converting a struct that has bit-fields",
        )),
        Kind::Float if ty.size == 2 => Err(Stop::unimplemented("converting a 16-bit float")),
        _ => Ok(()),
    }
}

impl Datum {
    pub const NIL: Self = Self::Object(Id::NIL);

    /// `bytes` begin with a value of this type.
    pub fn decode(ty: &Type, bytes: &[u8]) -> Result<Self> {
        require_convertible(ty)?;
        if let Some(members) = ty.members() {
            let members = members
                .into_iter()
                .map(|(offset, ty)| Self::decode(ty, &bytes[offset..]));
            return members.collect::<Result<_>>().map(Self::Struct);
        }
        let size = ty.size as usize;
        let bits = match bytes[..size].try_into() {
            Ok(word) => u64::from_le_bytes(word).into(),
            Err(_) => {
                (bytes[..size].iter().rev()).fold(0, |bits, &byte| bits << 8 | i128::from(byte))
            }
        };
        Ok(match ty.kind {
            Kind::Bool => Self::Bool(bits != 0),
            Kind::Integer { signed: true } => {
                Self::Int(bits << (128 - 8 * size) >> (128 - 8 * size))
            }
            Kind::Integer { signed: false } => Self::Int(bits),
            Kind::Float if size == 4 => Self::Single(f32::from_bits(bits as u32)),
            Kind::Float => Self::Double(f64::from_bits(bits as u64)),
            Kind::Object { .. } | Kind::Block(_) | Kind::Class => Self::Object(Id(bits as u64)),
            Kind::Selector => Self::Selector(Sel(bits as u64)),
            Kind::CString => Self::CString(CStr(bits as u64)),
            Kind::Pointer(_) => Self::Pointer(bits as u64),
            _ => Self::Void,
        })
    }

    /// For a value whose type the user has declared, or left open with [`super::c_types::WORD`]: what
    /// is no object is not taken for one.
    pub fn vetted(self, m: &Machine, ty: &Type) -> Self {
        let is_open = matches!(&ty.kind, Kind::Pointer(to) if to.kind == Kind::Unknown);
        match self {
            Self::Pointer(word) if is_open && is_object(m, word) => Self::Object(Id(word)),
            Self::Pointer(word) if is_open => Self::Int(word.cast_signed().into()),
            Self::Object(Id(word)) if !is_object(m, word) => Self::Pointer(word),
            value => value,
        }
    }

    /// The register that passes the value as this type, if that takes no conversion.
    #[inline(always)]
    pub fn as_word(&self, ty: &Type) -> Option<u64> {
        match (self, &ty.kind) {
            (&Self::Object(Id(word)), Kind::Object { .. })
            | (&Self::Selector(Sel(word)), Kind::Selector) => Some(word),
            (&Self::Int(value), &Kind::Integer { signed }) if ty.size <= 8 => {
                let value = i64::try_from(value).ok()?;
                let spare = 64 - 8 * ty.size;
                let fits = value << spare >> spare == value && (signed || value >= 0);
                fits.then_some(value.cast_unsigned())
            }
            _ => None,
        }
    }

    /// Writes the value, as this type, over the start of `bytes`.
    pub fn encode(&self, m: &mut Machine, ty: &Type, bytes: &mut [u8]) -> Result<()> {
        require_convertible(ty)?;
        if let Self::Struct(values) = self
            && let Some(members) = ty.members()
            && values.len() == members.len()
        {
            let mut pairs = values.iter().zip(members);
            return pairs
                .try_for_each(|(value, (offset, ty))| value.encode(m, ty, &mut bytes[offset..]));
        }
        let Some(bits) = self.scalar_bits(m, ty)? else {
            return Err(Stop::usage(format!(
                "expected {}, not {}",
                type_name(ty),
                self.summary(m)?
            )));
        };
        let size = ty.size as usize;
        bytes[..size].copy_from_slice(&bits.to_le_bytes()[..size]);
        Ok(())
    }

    fn scalar_bits(&self, m: &mut Machine, ty: &Type) -> Result<Option<i128>> {
        let is_address = matches!(ty.kind, Kind::Pointer(_) | Kind::CString);
        let is_reference =
            is_address || ty.is_object() || matches!(ty.kind, Kind::Class | Kind::Selector);
        let word = match (&ty.kind, self) {
            (Kind::Void, _) => 0,
            (_, Self::Object(Id::NIL) | Self::Int(0)) if is_reference => 0,
            (Kind::Bool, _) => return Ok(self.integer().map(|value| (value != 0).into())),
            (Kind::Integer { .. }, Self::Pointer(address)) if ty.size == 8 => *address,
            (Kind::Integer { .. }, _) => {
                // As in C, either sign will do for the same bits.
                let bits = (8 * ty.size).min(126);
                return Ok(self
                    .integer()
                    .filter(|value| (-1 << (bits - 1)..1 << bits).contains(value)));
            }
            (Kind::Float, _) if ty.size == 4 => {
                return Ok(self.float().map(|value| (value as f32).to_bits().into()));
            }
            (Kind::Float, _) => return Ok(self.float().map(|value| value.to_bits().into())),
            (Kind::Object { .. }, _) => return Ok(self.boxed(m)?.map(|object| object.0.into())),
            (Kind::Block(_), Self::Object(object)) if family(m, *object)?.is_none() => object.0,
            (Kind::Class, Self::Object(object)) if object.is_class(m)? => object.0,
            (Kind::Selector, Self::Selector(selector)) => selector.0,
            (Kind::Selector, Self::Object(object))
                if family(m, *object)? == Some(Family::String) =>
            {
                let name = string_value(m, *object)?;
                objc::selector(m, name)?.0
            }
            (_, Self::Pointer(address) | Self::CString(CStr(address))) if is_address => *address,
            (_, Self::Int(address)) if is_address && fits_a_word(*address) => *address as u64,
            (Kind::Pointer(pointee), Self::Bool(value)) if pointee.kind == Kind::Unknown => {
                (*value).into()
            }
            (Kind::Pointer(pointee), Self::Object(object))
                if matches!(pointee.kind, Kind::Struct(_) | Kind::Unknown) =>
            {
                object.0
            }
            (_, Self::Object(object)) if is_address => match family(m, *object)? {
                Some(Family::String) => objc::send(m, *object, "UTF8String", ())?,
                Some(Family::Data) => objc::send(m, *object, "bytes", ())?,
                _ => return Ok(None),
            },
            _ => return Ok(None),
        };
        Ok(Some(word.into()))
    }

    pub fn integer(&self) -> Option<i128> {
        match *self {
            Self::Bool(value) => Some(value.into()),
            Self::Int(value) => Some(value),
            _ => None,
        }
    }

    pub fn float(&self) -> Option<f64> {
        match *self {
            Self::Single(value) => Some(value.into()),
            Self::Double(value) => Some(value),
            _ => self.integer().map(|value| value as f64),
        }
    }

    /// What `@(…)` makes of the value. A pointer is taken for a toll-free bridged object.
    pub fn boxed(&self, m: &mut Machine) -> Result<Option<Id>> {
        let number = match *self {
            Self::Object(Id(address)) | Self::Pointer(address) => return Ok(Some(Id(address))),
            Self::CString(string) => return new_string(m, &string.text(m)?).map(Some),
            Self::Bool(value) => Number::Bool(value),
            Self::Int(value) if !fits_a_word(value) => return Ok(None),
            Self::Int(value) => {
                i64::try_from(value).map_or(Number::Unsigned(value as u64), Number::Int)
            }
            Self::Single(value) => Number::Float(value),
            Self::Double(value) => Number::Double(value),
            Self::Void | Self::Selector(_) | Self::Struct(_) => return Ok(None),
        };
        new_number(m, number).map(Some)
    }

    /// An element of an array or dictionary.
    pub fn element(&self, m: &mut Machine) -> Result<Id> {
        match self.boxed(m)? {
            Some(object) if !object.is_nil() => Ok(object),
            _ => Err(Stop::usage(format!(
                "expected an object, not {}",
                self.summary(m)?
            ))),
        }
    }

    /// The encoding that the value has where no parameter's type decides it, after C's promotions.
    pub fn natural_encoding(&self) -> String {
        match self {
            Self::Bool(_) | Self::Int(_) => "q",
            Self::Single(_) | Self::Double(_) => "d",
            Self::Object(_) => "@",
            Self::Selector(_) => ":",
            Self::Void | Self::CString(_) | Self::Pointer(_) => "*",
            Self::Struct(members) => {
                let members: String = members.iter().map(Self::natural_encoding).collect();
                return format!("{{?={members}}}");
            }
        }
        .to_owned()
    }

    /// A few words for an error message.
    pub fn summary(&self, m: &Machine) -> Result<String> {
        Ok(match self {
            Self::Void => "void".into(),
            Self::Bool(_) => "a BOOL".into(),
            Self::Int(value) => value.to_string(),
            Self::Single(_) | Self::Double(_) => "a floating-point number".into(),
            Self::Object(Id::NIL) => "nil".into(),
            Self::Object(object) => format!("an object of class {}", object.class(m)?.name(m)?),
            Self::Selector(_) => "a selector".into(),
            Self::CString(_) => "a C string".into(),
            Self::Pointer(_) => "a pointer".into(),
            Self::Struct(members) => format!("a struct of {} members", members.len()),
        })
    }

    /// Calls `visit` with each object in the value.
    pub fn each_object(
        &self,
        m: &mut Machine,
        visit: fn(&mut Machine, Id) -> Result<()>,
    ) -> Result<()> {
        match self {
            Self::Object(object) => visit(m, *object),
            Self::Struct(members) => members
                .iter()
                .try_for_each(|member| member.each_object(m, visit)),
            _ => Ok(()),
        }
    }
}
