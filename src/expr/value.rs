//! The values that the Rust API passes in and out.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::rc::Rc;

use super::datum::{Datum, Family, family};
use super::invoke::Message;
use super::suggest;
use crate::encoding::Type;
use crate::frameworks::foundation::array::new_array;
use crate::frameworks::foundation::data::{data_bytes, new_data};
use crate::frameworks::foundation::dictionary::new_dictionary;
use crate::frameworks::foundation::number::{Number, number_value};
use crate::frameworks::foundation::string::{new_string, string_value};
use crate::machine::{CStr, Machine, Result, Stop};
use crate::objc::{self, Class, Id, Sel};

/// An argument or a result. The method's type encoding decides how it is passed.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// The result of a method that returns nothing.
    Void,
    /// A null object, class, selector or pointer.
    Nil,
    /// A `BOOL`, or an `NSNumber` of one.
    Bool(bool),
    /// An integer of any C type, or an `NSNumber` of one.
    Int(i128),
    /// A `float` or `double`, or an `NSNumber` of one.
    Float(f64),
    /// The text of an `NSString` or a C string.
    String(String),
    /// The bytes of an `NSData`. Given for a pointer, the bytes to point at.
    Data(Vec<u8>),
    /// A selector.
    Selector(String),
    /// A class, by name.
    Class(String),
    /// Becomes an `NSArray`. One in a result is an [`Object`].
    Array(Vec<Value>),
    /// Becomes an `NSDictionary`. One in a result is an [`Object`].
    Dictionary(Vec<(Value, Value)>),
    /// The members of a struct or C array, in order.
    Struct(Vec<Value>),
    /// Any other object.
    Object(Object),
    /// An address in the guest.
    Pointer(u64),
}

impl Value {
    /// The class of this name.
    pub fn class(name: impl Into<String>) -> Self {
        Self::Class(name.into())
    }
}

macro_rules! value_from {
    ($variant:ident: $($type:ty),+) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )+};
}

value_from!(Bool: bool);
value_from!(Int: i32, u32, i64, u64);
value_from!(Float: f32, f64);
value_from!(String: &str, String);
value_from!(Data: &[u8], Vec<u8>);

/// An object in the guest, retained until the last clone is dropped. It belongs to the emulator
/// that gave it, and does not survive a reset to a checkpoint older than itself.
#[derive(Clone)]
pub struct Object(Rc<Ticket>);

struct Ticket {
    number: u64,
    address: Id,
    office: Rc<Office>,
}

/// What a reset must not take back.
#[derive(Default)]
struct Office {
    issued: Cell<u64>,
    dropped: RefCell<Vec<u64>>,
}

#[derive(Clone, Default)]
struct Held {
    office: Rc<Office>,
    objects: imbl::OrdMap<u64, Id>,
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.office.dropped.borrow_mut().push(self.number);
    }
}

impl PartialEq for Object {
    fn eq(&self, other: &Self) -> bool {
        self.0.address == other.0.address && Rc::ptr_eq(&self.0.office, &other.0.office)
    }
}

impl fmt::Debug for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#x}", self.0.address.0)
    }
}

impl Object {
    fn id(&self, m: &Machine) -> Result<Id> {
        let held = m
            .state::<Held>()
            .filter(|held| Rc::ptr_eq(&held.office, &self.0.office));
        let id = held
            .and_then(|held| held.objects.get(&self.0.number))
            .copied();
        id.ok_or_else(|| Stop::usage("the object is another emulator's, or was lost in a reset"))
    }
}

/// Call before any checkpoint.
pub fn configure(m: &mut Machine) {
    m.state_mut::<Held>();
}

/// Releases the objects that Rust has let go of.
#[inline]
pub fn release_dropped(m: &mut Machine) -> Result<()> {
    while let Some(number) = m
        .state::<Held>()
        .and_then(|held| held.office.dropped.borrow_mut().pop())
    {
        if let Some(object) = m.state_mut::<Held>().objects.remove(&number) {
            objc::release(m, object)?;
        }
    }
    Ok(())
}

/// The object itself, never a copy of its contents.
pub fn to_reference(m: &mut Machine, object: Id) -> Result<Value> {
    if object.is_nil() {
        return Ok(Value::Nil);
    }
    if object.is_class(m)? {
        return Class(object.0).name(m).map(Value::Class);
    }
    objc::retain(m, object)?;
    let held = m.state_mut::<Held>();
    let number = held.office.issued.replace(held.office.issued.get() + 1);
    held.objects.insert(number, object);
    let office = held.office.clone();
    Ok(Value::Object(Object(Rc::new(Ticket {
        number,
        address: object,
        office,
    }))))
}

fn object_value(m: &mut Machine, object: Id) -> Result<Value> {
    Ok(match family(m, object)? {
        Some(Family::String) => Value::String(string_value(m, object)?),
        Some(Family::Data) => Value::Data(data_bytes(m, object)?),
        Some(Family::Number) => match number_value(m, object)? {
            Number::Bool(value) => value.into(),
            Number::Int(value) => value.into(),
            Number::Unsigned(value) => value.into(),
            Number::Float(value) => value.into(),
            Number::Double(value) => value.into(),
        },
        None => to_reference(m, object)?,
    })
}

pub fn to_value(m: &mut Machine, datum: &Datum) -> Result<Value> {
    m.check_host_stack()?;
    Ok(match *datum {
        Datum::Void => Value::Void,
        Datum::Bool(value) => value.into(),
        Datum::Int(value) => Value::Int(value),
        Datum::Single(value) => value.into(),
        Datum::Double(value) => value.into(),
        Datum::Object(Id::NIL)
        | Datum::Selector(Sel::NIL)
        | Datum::CString(CStr::NULL)
        | Datum::Pointer(0) => Value::Nil,
        Datum::Object(object) => object_value(m, object)?,
        Datum::Selector(selector) => Value::Selector(selector.name(m)?),
        Datum::CString(string) => string.text(m)?.into(),
        Datum::Pointer(address) => Value::Pointer(address),
        Datum::Struct(ref members) => Value::Struct(
            members
                .iter()
                .map(|member| to_value(m, member))
                .collect::<Result<_>>()?,
        ),
    })
}

fn to_element(m: &mut Machine, value: &Value) -> Result<Id> {
    to_datum(m, value, None)?.element(m)
}

/// `wanted` tells the number 0 from nil.
pub fn to_datum(m: &mut Machine, value: &Value, wanted: Option<&Type>) -> Result<Datum> {
    m.check_host_stack()?;
    Ok(match value {
        Value::Void => Datum::Void,
        Value::Nil => Datum::NIL,
        Value::Bool(value) => Datum::Bool(*value),
        Value::Int(_) if wanted.is_some_and(Type::is_object) => {
            Datum::Object(to_element(m, value)?)
        }
        Value::Int(value) => Datum::Int(*value),
        Value::Float(value) => Datum::Double(*value),
        Value::String(text) => Datum::Object(new_string(m, text)?),
        Value::Data(bytes) => Datum::Object(new_data(m, bytes)?),
        Value::Selector(name) => Datum::Selector(objc::selector(m, name)?),
        Value::Class(name) => match objc::look_up_class(m, name)? {
            Some(class) => Datum::Object(class.into()),
            None => return Err(suggest::unknown_name(m, "class", name, Default::default())?),
        },
        Value::Array(items) => {
            let items = items
                .iter()
                .map(|item| to_element(m, item))
                .collect::<Result<Vec<_>>>()?;
            Datum::Object(new_array(m, &items)?)
        }
        Value::Dictionary(entries) => {
            let entries = entries
                .iter()
                .map(|(key, value)| Ok((to_element(m, key)?, to_element(m, value)?)));
            let entries = entries.collect::<Result<Vec<_>>>()?;
            Datum::Object(new_dictionary(m, &entries)?)
        }
        Value::Struct(members) => Datum::Struct(
            members
                .iter()
                .map(|member| to_datum(m, member, None))
                .collect::<Result<_>>()?,
        ),
        Value::Object(object) => Datum::Object(object.id(m)?),
        Value::Pointer(address) => Datum::Pointer(*address),
    })
}

/// The caller provides an autorelease pool.
#[inline(always)]
pub fn call(
    m: &mut Machine,
    receiver: &Value,
    selector: &str,
    arguments: &[Value],
) -> Result<Value> {
    let receiver = match receiver {
        Value::Nil => return Ok(Value::Nil),
        Value::Object(object) => object.id(m)?,
        _ => to_element(m, receiver)?,
    };
    let message = Message::new(m, receiver, selector)?;
    let mut values = message.first_values();
    for (index, value) in arguments.iter().enumerate() {
        values.push(match (value, message.argument_type(index)) {
            (&Value::Int(value), Some(wanted)) if !wanted.is_object() => Datum::Int(value),
            (_, wanted) => to_datum(m, value, wanted)?,
        });
    }
    match message.send_values(m, &values)? {
        Datum::Object(object) if objc::is_in_family(selector, "alloc") => to_reference(m, object),
        Datum::Int(value) => Ok(Value::Int(value)),
        result => to_value(m, &result),
    }
}
