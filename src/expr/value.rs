//! The values that the Rust API passes in and out.

use std::sync::{Arc, Mutex, PoisonError};

use super::handles::Object;

/// An argument or a result. The method's type encoding decides how it is passed.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// The result of a method that returns nothing.
    Void,
    /// A null object, class, selector or pointer. In a collection, `NSNull`.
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
    /// An `NSArray`. One in a result is an [`Object`], unless [`crate::Copying`] says otherwise.
    Array(Vec<Value>),
    /// An `NSDictionary`, likewise.
    Dictionary(Vec<(Value, Value)>),
    /// The members of a struct or C array, in order.
    Struct(Vec<Value>),
    /// Any other object.
    Object(Object),
    /// An address in the guest.
    Pointer(u64),
    /// An argument that is passed by address.
    Out(Out),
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

/// A variable for a call to write to, such as an `NSError **`. Its type is what the parameter points
/// at, or else that of its value: an object for [`Value::Nil`]. With [`Value::Data`] it is a buffer.
#[derive(Debug, Clone)]
pub struct Out(Arc<Mutex<Value>>);

impl Out {
    /// A variable that holds `value` before the call.
    pub fn new(value: impl Into<Value>) -> Self {
        Self(Arc::new(Mutex::new(value.into())))
    }

    /// What it holds now.
    pub fn get(&self) -> Value {
        (self.0.lock().unwrap_or_else(PoisonError::into_inner)).clone()
    }

    pub(super) fn set(&self, value: Value) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = value;
    }
}

impl PartialEq for Out {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl From<&Out> for Value {
    fn from(variable: &Out) -> Self {
        Self::Out(variable.clone())
    }
}
