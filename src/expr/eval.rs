//! Evaluates expressions.

use super::datum::{Datum, MAX_SIZE, c_string_literal};
use super::intercept::Intercepted;
use super::invoke::{self, Message, Prototype};
use super::operators::{self, is_true};
use super::syntax::{ARGUMENTS, Expr, ORIGINAL};
use super::{blocks, c_types, functions, suggest};
use crate::dyld::{self, Handle};
use crate::encoding::{Kind, Type};
use crate::frameworks::foundation::array::new_array;
use crate::frameworks::foundation::data::new_data;
use crate::frameworks::foundation::dictionary::new_dictionary;
use crate::frameworks::foundation::string::new_string;
use crate::machine::{Machine, Result, Stop};
use crate::objc::{self, Id};

/// They retain their objects.
#[derive(Clone, Default)]
struct Variables(imbl::OrdMap<String, Datum>);

/// The caller provides an autorelease pool.
pub fn evaluate(m: &mut Machine, expression: &Expr) -> Result<Datum> {
    Evaluator::default().evaluate(m, expression)
}

#[derive(Default)]
pub struct Evaluator<'a> {
    /// In a stub or a block, the call that is being answered.
    pub call: Option<&'a mut Intercepted>,
    /// A block's parameters.
    pub locals: Vec<(String, Datum)>,
    /// The variables that were passed by address, with what they came to hold.
    pub written: Vec<(String, Datum)>,
}

/// A variable that is passed by address.
struct Out<'a> {
    name: &'a str,
    ty: Type,
    address: u64,
}

pub fn variable(m: &Machine, name: &str) -> Option<Datum> {
    m.state::<Variables>()?.0.get(name).cloned()
}

pub fn variable_names(m: &Machine) -> impl Iterator<Item = &String> {
    (m.state::<Variables>().into_iter()).flat_map(|variables| variables.0.keys())
}

fn assign(m: &mut Machine, name: &str, value: &Datum) -> Result<()> {
    value.each_object(m, |m, object| objc::retain(m, object).map(drop))?;
    match m
        .state_mut::<Variables>()
        .0
        .insert(name.to_owned(), value.clone())
    {
        Some(old) => old.each_object(m, |m, object| objc::autorelease(m, object).map(drop)),
        None => Ok(()),
    }
}

pub fn parse_type(encoding: &str) -> Result<Type> {
    Type::parse(encoding).map_err(|error| Stop::usage(error.to_string()))
}

impl Evaluator<'_> {
    pub fn evaluate(&mut self, m: &mut Machine, expression: &Expr) -> Result<Datum> {
        m.check_host_stack()?;
        Ok(match expression {
            Expr::Nil => Datum::NIL,
            Expr::Bool(value) => Datum::Bool(*value),
            Expr::Int(value) => Datum::Int(*value),
            Expr::Float(value) => Datum::Double(*value),
            Expr::CString(bytes) => c_string_literal(m, bytes)?,
            Expr::String(text) => Datum::Object(new_string(m, text)?),
            Expr::Data(bytes) => Datum::Object(new_data(m, bytes)?),
            Expr::Selector(name) => Datum::Selector(objc::selector(m, name)?),
            Expr::Protocol(name) => match objc::protocol_named(m, name) {
                Some(protocol) => Datum::Object(Id(protocol.0)),
                None => return Err(Stop::usage(format!("no protocol is named {name}"))),
            },
            Expr::Boxed(value) => Datum::Object(self.element(m, value)?),
            Expr::Array(items) => {
                let items = items
                    .iter()
                    .map(|item| self.element(m, item))
                    .collect::<Result<Vec<_>>>()?;
                Datum::Object(new_array(m, &items)?)
            }
            Expr::Dictionary(entries) => {
                let entry = |(key, value): &(Expr, Expr)| {
                    Ok((self.element(m, key)?, self.element(m, value)?))
                };
                let entries = entries.iter().map(entry).collect::<Result<Vec<_>>>()?;
                Datum::Object(new_dictionary(m, &entries)?)
            }
            Expr::Struct(members) => Datum::Struct(
                members
                    .iter()
                    .map(|member| self.evaluate(m, member))
                    .collect::<Result<_>>()?,
            ),
            Expr::Name(name) => self.name(m, name, None)?,
            Expr::AddressOf(name) => {
                return Err(Stop::usage(format!("&{name} can only be an argument")));
            }
            Expr::Function(name, arguments) if self.call.is_some() && name == ORIGINAL => {
                self.original(m, arguments)?
            }
            Expr::Cast(encoding, value) => match &**value {
                Expr::Function(name, arguments) if self.call.is_none() || name != ORIGINAL => {
                    self.call(m, encoding, name, arguments)?
                }
                Expr::Name(name) => self.name(m, name, Some(encoding))?,
                Expr::Function(..) | Expr::Index(..) | Expr::Binary(..) | Expr::Choice(_) => {
                    operators::cast(self.evaluate(m, value)?, &parse_type(encoding)?)?
                }
                value => self.evaluate(m, value)?,
            },
            Expr::Binary(operator, left, right) => {
                let left = self.evaluate(m, left)?;
                match operator.decided_by(&left) {
                    Some(value) => value,
                    None => operator.apply(&left, &self.evaluate(m, right)?)?,
                }
            }
            Expr::Choice(parts) => match is_true(&self.evaluate(m, &parts[0])?) {
                true => self.evaluate(m, &parts[1])?,
                false => self.evaluate(m, &parts[2])?,
            },
            Expr::Sequence(steps) => {
                (steps.iter()).try_fold(Datum::Void, |_, step| self.evaluate(m, step))?
            }
            Expr::Block(declaration, body) => Datum::Object(blocks::literal(m, declaration, body)?),
            Expr::Index(list, index) if self.call.is_some() && list.is_name(ARGUMENTS) => {
                self.stub_argument(m, index)?
            }
            Expr::Send(receiver, selector, arguments) => {
                let receiver = self.evaluate(m, receiver)?;
                self.send(m, as_receiver(m, &receiver, selector)?, selector, arguments)?
            }
            Expr::Member(value, name) => {
                let value = self.evaluate(m, value)?;
                member(m, &value, name)?
            }
            Expr::Index(value, index) => {
                let (value, index) = (self.evaluate(m, value)?, self.evaluate(m, index)?);
                let selector = match index {
                    Datum::Int(_) => "objectAtIndexedSubscript:",
                    _ => "objectForKeyedSubscript:",
                };
                invoke::send(m, as_receiver(m, &value, selector)?, selector, vec![index])?
            }
            Expr::Function(name, _) => {
                return Err(Stop::usage(format!(
                    "give the result type of {name} with a cast, as in (int){name}(…)"
                )));
            }
            Expr::Assign(name, value) => {
                let value = self.evaluate(m, value)?;
                assign(m, name, &value).map(|()| value)?
            }
        })
    }

    fn stub_argument(&mut self, m: &mut Machine, index: &Expr) -> Result<Datum> {
        let index = self.evaluate(m, index)?.integer();
        let index = index
            .and_then(|it| it.try_into().ok())
            .unwrap_or(usize::MAX);
        (self.call.as_ref()).map_or(Ok(Datum::Void), |call| call.argument(m, index))
    }

    /// `arguments` replace the first of those that it was called with.
    fn original(&mut self, m: &mut Machine, arguments: &[Expr]) -> Result<Datum> {
        let values = arguments.iter().map(|argument| self.evaluate(m, argument));
        let values = values.collect::<Result<Vec<_>>>()?;
        let Some(call) = &mut self.call else {
            return Ok(Datum::Void);
        };
        for (index, value) in values.iter().enumerate() {
            call.set_argument(m, index, value)?;
        }
        call.call_original(m)
    }

    fn element(&mut self, m: &mut Machine, expression: &Expr) -> Result<Id> {
        self.evaluate(m, expression)?.element(m)
    }

    fn name(&self, m: &mut Machine, name: &str, cast: Option<&str>) -> Result<Datum> {
        let receiver = self.call.as_ref().and_then(|call| call.receiver());
        if let Some(receiver) = receiver.filter(|_| name == "self") {
            return Ok(Datum::Object(receiver));
        }
        if let Some((_, value)) = self.locals.iter().find(|(local, _)| local == name) {
            return Ok(value.clone());
        }
        if let Some(value) = variable(m, name) {
            return Ok(value);
        }
        if let Some(class) = objc::look_up_class(m, name)? {
            return Ok(Datum::Object(class.into()));
        }
        if let Ok(address) = dyld::find_symbol(m, Handle::DEFAULT, name, 0)? {
            return global(m, name, address, cast);
        }
        Err(suggest::unknown_name(
            m,
            "class, variable or constant",
            name,
            variable_names(m).cloned().collect(),
        )?)
    }

    fn send(
        &mut self,
        m: &mut Machine,
        receiver: Id,
        selector: &str,
        arguments: &[Expr],
    ) -> Result<Datum> {
        let message = (!receiver.is_nil())
            .then(|| Message::new(m, receiver, selector))
            .transpose()?;
        let Some(message) = message else {
            return Ok(Datum::NIL);
        };
        let (mut values, mut outs) = (Vec::new(), Vec::new());
        for ((index, argument), keyword) in arguments
            .iter()
            .enumerate()
            .zip(selector.split(':').chain(std::iter::repeat("")))
        {
            values.push(self.argument(
                m,
                argument,
                message.argument_type(index),
                keyword,
                &mut outs,
            )?);
        }
        let result = message.send(m, values)?;
        self.read_back(m, outs).map(|()| result)
    }

    /// A function has no encoding, so casts and values give its types.
    fn call(
        &mut self,
        m: &mut Machine,
        result: &str,
        name: &str,
        arguments: &[Expr],
    ) -> Result<Datum> {
        let function = functions::find(m, name)?;
        let (mut values, mut outs, mut types) = (Vec::new(), Vec::new(), format!("{result}0"));
        for (index, argument) in arguments.iter().enumerate() {
            let value = self.argument(m, argument, None, "", &mut outs)?;
            if c_types::fixed_parameters(name).is_none_or(|fixed| index < fixed) {
                types += &match argument {
                    Expr::Cast(encoding, _) => encoding.clone(),
                    _ => value.natural_encoding(),
                };
            }
            values.push(value);
        }
        let result = Prototype::parse(m, types.as_bytes())?.call(m, function, &values, name, 0)?;
        if let Datum::Object(object) = result
            && invoke::creates(name)
        {
            objc::autorelease(m, object)?;
        }
        self.read_back(m, outs).map(|()| result)
    }

    fn argument<'a>(
        &mut self,
        m: &mut Machine,
        argument: &'a Expr,
        parameter: Option<&Type>,
        keyword: &str,
        outs: &mut Vec<Out<'a>>,
    ) -> Result<Datum> {
        let (name, pointer) = match argument {
            Expr::AddressOf(name) => (name, parameter.cloned()),
            Expr::Cast(encoding, value) => match &**value {
                Expr::AddressOf(name) => (name, Some(parse_type(encoding)?)),
                _ => return self.evaluate(m, argument),
            },
            _ => return self.evaluate(m, argument),
        };
        let is_error = [name, keyword]
            .iter()
            .any(|word| word.to_lowercase().contains("err"));
        let ty = match pointer.map(|pointer| pointer.kind) {
            Some(Kind::Pointer(pointee)) if (1..=MAX_SIZE).contains(&pointee.size) => *pointee,
            Some(Kind::Pointer(_)) | None if is_error => parse_type("@")?,
            Some(Kind::Pointer(_) | Kind::CString) | None => {
                return Err(Stop::usage(format!(
                    "give the type of &{name} with a cast, as in (int *)&{name}"
                )));
            }
            Some(_) => {
                return Err(Stop::usage(format!(
                    "&{name} is given for a parameter that is not a pointer"
                )));
            }
        };
        let mut bytes = vec![0; ty.size as usize];
        if let Some(value) = variable(m, name).filter(|_| !is_error) {
            value
                .encode(m, &ty, &mut bytes)
                .map_err(|stop| invoke::within(stop, || format!("&{name}")))?;
        }
        let buffer = new_data(m, &bytes)?;
        let address = objc::send(m, buffer, "bytes", ())?;
        outs.push(Out { name, ty, address });
        Ok(Datum::Pointer(address))
    }

    fn read_back(&mut self, m: &mut Machine, outs: Vec<Out>) -> Result<()> {
        for Out { name, ty, address } in outs {
            let value = Datum::decode(&ty, m.mem.bytes(address, ty.size)?)?;
            assign(m, name, &value)?;
            self.written.push((name.to_owned(), value));
        }
        Ok(())
    }
}

fn as_receiver(m: &Machine, value: &Datum, selector: &str) -> Result<Id> {
    match *value {
        Datum::Object(Id(address)) | Datum::Pointer(address) => Ok(Id(address)),
        Datum::Int(0) => Ok(Id::NIL),
        _ => Err(Stop::usage(format!(
            "{selector} is sent to {}, which is not an object",
            value.summary(m)?
        ))),
    }
}

fn member(m: &mut Machine, value: &Datum, name: &str) -> Result<Datum> {
    if let Datum::Struct(members) = value {
        let member = c_types::member_index(name)
            .and_then(|index| members.get(index))
            .filter(|_| members.len() == 2);
        return member.cloned().ok_or_else(|| {
            Stop::usage(format!("the struct has no member that is known as {name}"))
        });
    }
    let receiver = as_receiver(m, value, name)?;
    if !receiver.is_nil() && Message::find(m, receiver, name)?.is_none() {
        // A property such as `enabled` is often declared with `getter=isEnabled`.
        let (first, rest) = name.split_at_checked(1).unwrap_or_default();
        let getter = format!("is{}{rest}", first.to_uppercase());
        if let Some(message) = Message::find(m, receiver, &getter)? {
            return message.send(m, Vec::new());
        }
    }
    invoke::send(m, receiver, name, Vec::new())
}

/// An exported function's address, or an exported variable's value.
fn global(m: &mut Machine, name: &str, address: u64, cast: Option<&str>) -> Result<Datum> {
    let ty = parse_type(cast.unwrap_or("@"))?;
    if dyld::is_code(m, address) && matches!(ty.kind, Kind::Pointer(_)) {
        return Ok(Datum::Pointer(address));
    }
    match Datum::decode(&ty, m.mem.bytes(address, ty.size)?)? {
        Datum::Object(object)
            if cast.is_none() && object.class(m).and_then(|class| class.name(m)).is_err() =>
        {
            Err(Stop::usage(format!(
                "give the type of {name} with a cast, as in (double){name}"
            )))
        }
        value => Ok(value),
    }
}
