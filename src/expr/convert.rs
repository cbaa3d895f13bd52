//! Turns the Rust API's values into the guest's and back, and makes calls with them.

use smallvec::SmallVec;

use super::datum::{Datum, Family, MAX_SIZE, family, is_object};
use super::eval::parse_type;
use super::handles::to_reference;
use super::invoke::{Message, Prototype, creates, within};
use super::value::{Out, Value};
use super::{functions, suggest};
use crate::encoding::{Kind, Type};
use crate::frameworks::foundation::array::{array_items, new_array};
use crate::frameworks::foundation::data::{data_bytes, new_data};
use crate::frameworks::foundation::dictionary::{dictionary_entries, new_dictionary};
use crate::frameworks::foundation::null::null;
use crate::frameworks::foundation::number::{Number, number_value};
use crate::frameworks::foundation::string::{new_string, string_value};
use crate::libsystem::block;
use crate::machine::{CStr, Machine, Result, Stop};
use crate::objc::{self, Id, Sel};

/// A collection that lies deeper stays an object, as does one inside itself.
const MAX_DEPTH: usize = 100;
/// Shared parts could make a copy grow exponentially. An element counts as 32 bytes.
const MAX_COPY_SIZE: usize = 1 << 30;
const ELEMENT_SIZE: usize = 32;
const NOT_A_POINTER: &str = "an Out is given for a parameter that is not a pointer";

/// Which of the guest's objects come back as copies. The rest come as [`crate::Object`]s.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Copying {
    /// None of them.
    Nothing,
    /// Strings, data and numbers.
    #[default]
    Scalars,
    /// Those, and Foundation's arrays and dictionaries, with [`Value::Nil`] for `NSNull`.
    Collections,
}

#[derive(Default)]
struct Copier {
    /// The collections that are being copied, outermost first.
    path: Vec<Id>,
    size: usize,
}

impl Copier {
    fn copy(&mut self, m: &mut Machine, object: Id, copying: Copying) -> Result<Value> {
        if self.size > MAX_COPY_SIZE {
            return Err(Stop::usage(
                "a copy of the collection would pass the limit of 1 GB",
            ));
        }
        self.size += ELEMENT_SIZE;
        let is_deep = copying == Copying::Collections
            && self.path.len() < MAX_DEPTH
            && !self.path.contains(&object);
        Ok(
            match family(m, object)?.filter(|_| copying != Copying::Nothing) {
                Some(Family::String) => {
                    let text = string_value(m, object)?;
                    self.size += text.len();
                    text.into()
                }
                Some(Family::Data) => {
                    let bytes = data_bytes(m, object)?;
                    self.size += bytes.len();
                    bytes.into()
                }
                Some(Family::Number) => match number_value(m, object)? {
                    Number::Bool(value) => value.into(),
                    Number::Int(value) => value.into(),
                    Number::Unsigned(value) => value.into(),
                    Number::Float(value) => value.into(),
                    Number::Double(value) => value.into(),
                },
                Some(Family::Null) if is_deep => Value::Nil,
                Some(Family::Array) if is_deep => self.inside(object, |copier| {
                    let items = array_items(m, object)?.into_iter();
                    (items
                        .map(|item| copier.copy(m, item, copying))
                        .collect::<Result<_>>())
                    .map(Value::Array)
                })?,
                Some(Family::Dictionary) if is_deep => self.inside(object, |copier| {
                    let entries = dictionary_entries(m, object)?
                        .into_iter()
                        .map(|(key, value)| {
                            Ok((
                                copier.copy(m, key, Copying::Scalars)?,
                                copier.copy(m, value, copying)?,
                            ))
                        });
                    entries.collect::<Result<_>>().map(Value::Dictionary)
                })?,
                _ => to_reference(m, object)?,
            },
        )
    }

    fn inside(
        &mut self,
        collection: Id,
        body: impl FnOnce(&mut Self) -> Result<Value>,
    ) -> Result<Value> {
        self.path.push(collection);
        let copy = body(self);
        self.path.pop();
        copy
    }
}

pub fn to_value(m: &mut Machine, datum: &Datum, copying: Copying) -> Result<Value> {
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
        Datum::Object(object) => Copier::default().copy(m, object, copying)?,
        Datum::Selector(selector) => Value::Selector(selector.name(m)?),
        Datum::CString(string) if copying == Copying::Nothing => Value::Pointer(string.0),
        Datum::CString(string) => string.text(m)?.into(),
        Datum::Pointer(address) => Value::Pointer(address),
        Datum::Struct(ref members) => {
            let members = members.iter().map(|member| to_value(m, member, copying));
            Value::Struct(members.collect::<Result<_>>()?)
        }
    })
}

pub fn to_element(m: &mut Machine, value: &Value) -> Result<Id> {
    match value {
        Value::Nil => null(m),
        Value::Object(object) => object.id(m),
        &Value::Pointer(address) if !is_object(m, address) => {
            Err(Stop::usage(format!("no object lies at {address:#x}")))
        }
        _ => to_datum(m, value, None)?.element(m),
    }
}

/// Bytes that last as long as the autorelease pool, with a zero after them.
fn buffer(m: &mut Machine, bytes: &[u8]) -> Result<u64> {
    let data = new_data(m, &[bytes, &[0]].concat())?;
    objc::send(m, data, "bytes", ())
}

/// `wanted` tells the number 0 from nil, a struct from an array, and a buffer from an NSData.
pub fn to_datum(m: &mut Machine, value: &Value, wanted: Option<&Type>) -> Result<Datum> {
    m.check_host_stack()?;
    let wants_object = wanted.is_some_and(Type::is_object);
    let wants_bytes = wanted.is_some_and(|ty| match &ty.kind {
        Kind::Pointer(to) => !matches!(to.kind, Kind::Struct(_) | Kind::Unknown),
        kind => *kind == Kind::CString,
    });
    let member_types = wanted.and_then(Type::members);
    Ok(match value {
        Value::Void => Datum::Void,
        Value::Nil => Datum::NIL,
        Value::Bool(value) => Datum::Bool(*value),
        Value::Int(_) if wants_object => Datum::Object(to_element(m, value)?),
        Value::Int(value) => Datum::Int(*value),
        Value::Float(value) => Datum::Double(*value),
        Value::String(text) if wants_bytes => Datum::Pointer(buffer(m, text.as_bytes())?),
        Value::String(text) => Datum::Object(new_string(m, text)?),
        Value::Data(bytes) if wants_bytes => Datum::Pointer(buffer(m, bytes)?),
        Value::Data(bytes) => Datum::Object(new_data(m, bytes)?),
        Value::Selector(name) => Datum::Selector(objc::selector(m, name)?),
        Value::Class(name) => Datum::Object(suggest::class_named(m, name)?.into()),
        Value::Array(members) | Value::Struct(members)
            if member_types.is_some() || !wants_object && matches!(value, Value::Struct(_)) =>
        {
            let types = member_types.unwrap_or_default();
            let members = members.iter().enumerate();
            let members =
                members.map(|(index, it)| to_datum(m, it, types.get(index).map(|(_, ty)| *ty)));
            Datum::Struct(members.collect::<Result<_>>()?)
        }
        Value::Array(items) | Value::Struct(items) => {
            let items = items.iter().map(|item| to_element(m, item));
            let items = items.collect::<Result<Vec<_>>>()?;
            Datum::Object(new_array(m, &items)?)
        }
        Value::Dictionary(entries) => {
            let entries = (entries.iter())
                .map(|(key, value)| Ok((to_element(m, key)?, to_element(m, value)?)));
            let entries = entries.collect::<Result<Vec<_>>>()?;
            Datum::Object(new_dictionary(m, &entries)?)
        }
        Value::Object(object) => Datum::Object(object.id(m)?),
        Value::Pointer(address) => Datum::Pointer(*address),
        Value::Out(_) => return Err(Stop::usage("an Out can only be an argument of a call")),
    })
}

/// Like [`to_datum`] for what a hook hands to the guest, which must outlive the hook's hold on it.
pub fn answer_of(m: &mut Machine, value: &Value, wanted: &Type) -> Result<Datum> {
    let answer = to_datum(m, value, Some(wanted))?;
    answer.each_object(m, |m, object| {
        objc::retain(m, object)
            .and_then(|_| objc::autorelease(m, object))
            .map(drop)
    })?;
    Ok(answer)
}

/// An [`Out`] while the call runs. With no type, it is a buffer.
struct Lent<'a> {
    variable: &'a Out,
    address: u64,
    size: u64,
    ty: Option<Type>,
}

impl<'a> Lent<'a> {
    fn new(m: &mut Machine, variable: &'a Out, parameter: Option<&Type>) -> Result<Self> {
        let value = variable.get();
        let ty = match (parameter.map(|it| &it.kind), &value) {
            (Some(Kind::Pointer(_) | Kind::CString) | None, Value::Data(_)) => None,
            (Some(Kind::Pointer(to)), _) if (1..=MAX_SIZE).contains(&to.size) => {
                Some((**to).clone())
            }
            (Some(Kind::Pointer(_) | Kind::CString) | None, _) => {
                Some(parse_type(&to_datum(m, &value, None)?.natural_encoding())?)
            }
            _ => return Err(Stop::usage(NOT_A_POINTER)),
        };
        let mut bytes = vec![0; ty.as_ref().map_or(0, |ty| ty.size as usize)];
        match (value, &ty) {
            (Value::Data(contents), None) => bytes = contents,
            (Value::Nil, _) | (_, None) => {}
            (value, Some(ty)) => to_datum(m, &value, Some(ty))?.encode(m, ty, &mut bytes)?,
        }
        Ok(Self {
            variable,
            address: buffer(m, &bytes)?,
            size: bytes.len() as u64,
            ty,
        })
    }

    fn read_back(self, m: &mut Machine, copying: Copying) -> Result<()> {
        let bytes = m.mem.bytes(self.address, self.size)?;
        self.variable.set(match &self.ty {
            Some(ty) => {
                let value = Datum::decode(ty, bytes)?.vetted(m, ty);
                to_value(m, &value, copying)?
            }
            None => bytes.into(),
        });
        Ok(())
    }
}

type Values = SmallVec<[Datum; 6]>;

/// Adds `arguments` to `values`, and makes the call with them.
#[inline(always)]
fn with_arguments(
    m: &mut Machine,
    (prototype, name): (&Prototype, &str),
    (mut values, arguments): (Values, &[Value]),
    copying: Copying,
    call: impl FnOnce(&mut Machine, &[Datum]) -> Result<Datum>,
) -> Result<Datum> {
    let mut lent = Vec::new();
    // Whether variadic strings and data are objects, as they are after an NSString format.
    let takes_objects = (prototype.arguments.last()).is_some_and(|it| it.ty.is_object());
    for (number, value) in (1..).zip(arguments) {
        let wanted = prototype.arguments.get(values.len()).map(|it| &it.ty);
        let converted = match (value, wanted) {
            (&Value::Int(value), Some(wanted)) if !wanted.is_object() => Ok(Datum::Int(value)),
            (Value::Out(variable), Some(wanted)) if wanted.is_object() => match variable.get() {
                bytes @ Value::Data(_) => to_datum(m, &bytes, None),
                _ => Err(Stop::usage(NOT_A_POINTER)),
            },
            (Value::Out(variable), _) => Lent::new(m, variable, wanted).map(|it| {
                let address = it.address;
                lent.push(it);
                Datum::Pointer(address)
            }),
            (Value::Data(bytes), None) if !takes_objects => buffer(m, bytes).map(Datum::Pointer),
            (Value::String(text), None) if !takes_objects => {
                buffer(m, text.as_bytes()).map(Datum::Pointer)
            }
            _ => to_datum(m, value, wanted),
        };
        values.push(
            converted.map_err(|stop| within(stop, || format!("argument {number} of {name}")))?,
        );
    }
    let result = call(m, &values)?;
    (lent.into_iter())
        .try_for_each(|it| it.read_back(m, copying))
        .map(|()| result)
}

/// The caller provides an autorelease pool, as for the other calls.
#[inline(always)]
pub fn call(
    m: &mut Machine,
    receiver: &Value,
    selector: &str,
    arguments: &[Value],
    copying: Copying,
) -> Result<Value> {
    let receiver = match receiver {
        Value::Nil => return Ok(Value::Nil),
        Value::Object(object) => object.id(m)?,
        _ => to_element(m, receiver)?,
    };
    let message = Message::new(m, receiver, selector)?;
    let (callee, values) = (
        (message.prototype(), selector),
        (message.first_values(), arguments),
    );
    match with_arguments(m, callee, values, copying, |m, values| {
        message.send_values(m, values)
    })? {
        Datum::Object(object) if objc::is_in_family(selector, "alloc") => to_reference(m, object),
        Datum::Int(value) => Ok(Value::Int(value)),
        result => to_value(m, &result, copying),
    }
}

fn check_count(name: &str, wanted: usize, given: usize, is_variadic: bool) -> Result<()> {
    match given == wanted || given > wanted && is_variadic {
        true => Ok(()),
        false => Err(Stop::usage(format!(
            "{name} takes {wanted} arguments, not {given}"
        ))),
    }
}

pub fn call_function(
    m: &mut Machine,
    name: &str,
    signature: &str,
    arguments: &[Value],
    copying: Copying,
) -> Result<Value> {
    let function = functions::declared(m, name, signature)?;
    let prototype = &*function.prototype;
    check_count(
        name,
        prototype.arguments.len(),
        arguments.len(),
        function.is_variadic,
    )?;
    let call =
        |m: &mut Machine, values: &[Datum]| prototype.call(m, function.address, values, name, 0);
    let result = with_arguments(
        m,
        (prototype, name),
        (Values::new(), arguments),
        copying,
        call,
    )?;
    let result = result.vetted(m, &prototype.result.ty);
    if let Datum::Object(object) = result
        && creates(name)
    {
        objc::autorelease(m, object)?;
    }
    to_value(m, &result, copying)
}

pub fn call_block(
    m: &mut Machine,
    target: &Value,
    arguments: &[Value],
    copying: Copying,
) -> Result<Value> {
    const NAME: &str = "the block";
    let target = to_element(m, target)?;
    let class = suggest::class_named(m, "NSBlock")?;
    if !target.is_kind_of(m, class)? {
        return Err(Stop::usage(format!(
            "{} is not a block",
            Datum::Object(target).summary(m)?
        )));
    }
    let types = block::signature(m, target.0)?;
    if types.is_null() {
        return Err(Stop::usage("the block has no signature"));
    }
    let (prototype, function) = (Prototype::at(m, types)?, block::function(m, target.0)?);
    check_count(
        NAME,
        prototype.arguments.len().saturating_sub(1),
        arguments.len(),
        false,
    )?;
    let values = (Values::from_elem(Datum::Object(target), 1), arguments);
    let call = |m: &mut Machine, values: &[Datum]| prototype.call(m, function, values, NAME, 1);
    let result = with_arguments(m, (&prototype, NAME), values, copying, call)?;
    to_value(m, &result.vetted(m, &prototype.result.ty), copying)
}
