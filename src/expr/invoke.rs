//! Sends and calls whose types are known only from their encodings.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::datum::{Datum, MAX_SIZE};
use super::suggest;
use crate::encoding::{Signature, Type};
use crate::machine::abi::{ARGUMENT_REGISTERS, use_up_registers};
use crate::machine::layout::is_user_code;
use crate::machine::{ArgumentList, CStr, FaultKind, Machine, Result, Shape, Stop};
use crate::objc::{self, Class, Id, Imp, Sel, is_initializer, result_is_owned};

/// How many objects may pass a message on before one answers it.
const MAX_FORWARDING_TARGETS: usize = 64;

pub struct Parameter {
    pub ty: Type,
    pub shape: Shape,
}

/// A signature whose every value can be converted.
pub struct Prototype {
    pub result: Parameter,
    pub arguments: Vec<Parameter>,
}

#[derive(Clone, Default)]
struct Prototypes(FxHashMap<Vec<u8>, Rc<Prototype>>);

impl Prototype {
    pub fn parse(m: &mut Machine, types: &[u8]) -> Result<Rc<Self>> {
        if let Some(known) = Self::known(m, types) {
            return Ok(known);
        }
        let text = String::from_utf8_lossy(types);
        let signature =
            Signature::parse(types).map_err(|error| Stop::usage(format!("'{text}': {error}")))?;
        let parameter = |ty: Type| match Shape::of(&ty).filter(|_| ty.size <= MAX_SIZE) {
            Some(shape) => Ok(Parameter { ty, shape }),
            None => Err(Stop::unimplemented(format!(
                "passing a vector, an opaque struct or one over 64 KB, in '{text}'"
            ))),
        };
        let prototype = Rc::new(Self {
            result: parameter(signature.result.ty)?,
            arguments: signature
                .arguments
                .into_iter()
                .map(|slot| parameter(slot.ty))
                .collect::<Result<_>>()?,
        });
        m.state_mut::<Prototypes>()
            .0
            .insert(types.to_vec(), prototype.clone());
        Ok(prototype)
    }

    fn known(m: &Machine, types: &[u8]) -> Option<Rc<Self>> {
        m.state::<Prototypes>()?.0.get(types).cloned()
    }

    pub fn at(m: &mut Machine, types: CStr) -> Result<Rc<Self>> {
        let types = types.bytes(m)?;
        match Self::known(m, types) {
            Some(known) => Ok(known),
            None => {
                let types = types.to_vec();
                Self::parse(m, &types)
            }
        }
    }

    /// Values beyond the parameters are variadic. `name` and `hidden`, the number of values that
    /// the user did not write, serve error messages.
    #[inline(always)]
    pub fn call(
        &self,
        m: &mut Machine,
        function: u64,
        values: &[Datum],
        name: &str,
        hidden: usize,
    ) -> Result<Datum> {
        let mut words = [0; ARGUMENT_REGISTERS];
        if self.fill_words(values, &mut words).is_none() {
            return self.convert_and_call(m, function, values, name, hidden);
        }
        let result = m.visibly(|m| m.call_with_words(function, &words[..values.len()]))?;
        Datum::decode(&self.result.ty, &result.to_le_bytes())
    }

    /// Most calls pass nothing but words that need no conversion, and get at most one back.
    #[inline(always)]
    fn fill_words(&self, values: &[Datum], words: &mut [u64]) -> Option<()> {
        if values.len() != self.arguments.len()
            || !matches!(self.result.shape, Shape::Void | Shape::Integer { .. })
        {
            return None;
        }
        for (index, (value, parameter)) in values.iter().zip(&self.arguments).enumerate() {
            *words.get_mut(index)? = value.as_word(&parameter.ty)?;
        }
        Some(())
    }

    fn convert_and_call(
        &self,
        m: &mut Machine,
        function: u64,
        values: &[Datum],
        name: &str,
        hidden: usize,
    ) -> Result<Datum> {
        let (fixed, variadic) = values.split_at(self.arguments.len().min(values.len()));
        let size = self
            .arguments
            .iter()
            .map(|parameter| parameter.ty.size as usize)
            .sum::<usize>();
        let result_size = self.result.ty.size as usize;
        let mut bytes: SmallVec<[u8; 64]> = smallvec![0; result_size + size + 8 * variadic.len()];
        let (result, mut free) = bytes.split_at_mut(result_size);
        let mut arguments = ArgumentList::new();
        let mut add = |m: &mut Machine, index: usize, ty: &Type| {
            let (room, rest) = std::mem::take(&mut free).split_at_mut(ty.size as usize);
            free = rest;
            let place = || format!("argument {} of {name}", (index + 1).saturating_sub(hidden));
            values[index]
                .encode(m, ty, room)
                .map_err(|stop| within(stop, place))?;
            Ok(&*room)
        };
        for (index, parameter) in self.arguments.iter().enumerate().take(fixed.len()) {
            arguments.push((parameter.shape, add(m, index, &parameter.ty)?));
        }
        if !variadic.is_empty() {
            use_up_registers(&mut arguments);
        }
        for (index, value) in (fixed.len()..).zip(variadic) {
            if let Datum::Struct(_) = value {
                return Err(Stop::usage(format!(
                    "a variadic argument of {name} is a struct"
                )));
            }
            let natural = Self::parse(m, value.natural_encoding().as_bytes())?;
            arguments.push((Shape::POINTER, add(m, index, &natural.result.ty)?));
        }
        m.visibly(|m| m.call_with(function, &arguments, self.result.shape, result))?;
        Datum::decode(&self.result.ty, result)
    }
}

/// Says where a mistake of the user's lies.
pub fn within(stop: Stop, place: impl FnOnce() -> String) -> Stop {
    match stop {
        Stop::Fault(fault) if fault.kind == FaultKind::Usage => {
            Stop::usage(format!("{}: {}", place(), fault.message))
        }
        other => other,
    }
}

/// Whether, by CoreFoundation's naming rule, the caller owns what this function returns.
pub fn creates(function: &str) -> bool {
    function.contains("Create") || function.contains("Copy")
}

#[derive(Clone)]
struct FoundMethod {
    class: Class,
    selector: Sel,
    imp: Imp,
    prototype: Rc<Prototype>,
}

/// The latest method of the user's that was found for each name.
#[derive(Clone, Default)]
struct FoundMethods(FxHashMap<String, FoundMethod>);

/// A message that the receiver is known to answer.
pub struct Message<'a> {
    receiver: Id,
    name: &'a str,
    selector: Sel,
    prototype: Rc<Prototype>,
}

impl<'a> Message<'a> {
    /// `None` when the receiver neither has the method nor forwards it.
    pub fn find(m: &mut Machine, receiver: Id, name: &'a str) -> Result<Option<Self>> {
        let selector = objc::selector(m, name)?;
        let prototype = find_prototype(m, receiver, name, selector)?;
        Ok(prototype.map(|prototype| Self {
            receiver,
            name,
            selector,
            prototype,
        }))
    }

    /// The message as it was found before, if the class's cache still leads to the same function.
    #[inline(always)]
    fn recall(m: &Machine, receiver: Id, name: &'a str) -> Option<Self> {
        let found = m.state::<FoundMethods>()?.0.get(name)?;
        let class = receiver
            .class(m)
            .ok()
            .filter(|&class| class == found.class)?;
        (objc::cached_imp(m, class, found.selector)? == found.imp).then(|| Self {
            receiver,
            name,
            selector: found.selector,
            prototype: found.prototype.clone(),
        })
    }

    #[inline(always)]
    pub fn new(m: &mut Machine, receiver: Id, name: &'a str) -> Result<Self> {
        if let Some(message) = Self::recall(m, receiver, name) {
            return Ok(message);
        }
        match Self::find(m, receiver, name)? {
            Some(message) => Ok(message),
            None => Err(suggest::unknown_method(m, receiver.class(m)?, name)?),
        }
    }

    pub fn prototype(&self) -> &Prototype {
        &self.prototype
    }

    /// The type of an argument, counted from the first after `_cmd`.
    pub fn argument_type(&self, index: usize) -> Option<&Type> {
        self.prototype
            .arguments
            .get(index + 2)
            .map(|parameter| &parameter.ty)
    }

    /// An object in the result is autoreleased, whatever the method's family.
    pub fn send(&self, m: &mut Machine, arguments: Vec<Datum>) -> Result<Datum> {
        let mut values = self.first_values();
        values.extend(arguments);
        self.send_values(m, &values)
    }

    /// The receiver and the selector, with room for a few arguments.
    #[inline(always)]
    pub fn first_values(&self) -> SmallVec<[Datum; 6]> {
        let mut values = SmallVec::new();
        values.push(Datum::Object(self.receiver));
        values.push(Datum::Selector(self.selector));
        values
    }

    /// [`Self::send`], with the arguments after [`Self::first_values`].
    #[inline(always)]
    pub fn send_values(&self, m: &mut Machine, values: &[Datum]) -> Result<Datum> {
        let (name, wanted) = (self.name, self.prototype.arguments.len().saturating_sub(2));
        let given = values.len() - 2;
        if given < wanted || wanted == 0 && given != 0 {
            return Err(Stop::usage(format!(
                "{name} takes {wanted} arguments, not {given}"
            )));
        }
        let returns_object = self.prototype.result.ty.is_object();
        let is_meta = returns_object && self.receiver.is_class(m)?;
        if returns_object && is_initializer(name, is_meta) {
            objc::retain(m, self.receiver)?;
        }
        match self
            .prototype
            .call(m, objc::messenger_address(m), values, name, 2)?
        {
            Datum::Object(object) if returns_object && result_is_owned(name, is_meta) => {
                objc::autorelease(m, object).map(|_| Datum::Object(object))
            }
            result => Ok(result),
        }
    }
}

/// As in the language, a message to nil gives nil.
pub fn send(m: &mut Machine, receiver: Id, name: &str, arguments: Vec<Datum>) -> Result<Datum> {
    match receiver.is_nil() {
        true => Ok(Datum::NIL),
        false => Message::new(m, receiver, name)?.send(m, arguments),
    }
}

fn find_prototype(
    m: &mut Machine,
    mut receiver: Id,
    name: &str,
    selector: Sel,
) -> Result<Option<Rc<Prototype>>> {
    for _ in 0..MAX_FORWARDING_TARGETS {
        let class = objc::realize(m, receiver.class(m)?)?;
        let mut method = class.method(m, selector)?;
        // A plain lookup has run neither +initialize nor the resolver, and either may add methods.
        if method.is_none() && objc::answers(m, receiver, selector)? {
            method = class.method(m, selector)?;
        }
        if let Some(method) = method {
            let (prototype, imp) = (Prototype::at(m, method.types(m)?)?, method.imp(m)?);
            // One of the runtime's trampolines may come to stand for a method of other types.
            if is_user_code(imp.0) {
                let found = FoundMethod {
                    class,
                    selector,
                    imp,
                    prototype: prototype.clone(),
                };
                let known = &mut m.state_mut::<FoundMethods>().0;
                match known.get_mut(name) {
                    Some(earlier) => *earlier = found,
                    None => _ = known.insert(name.to_owned(), found),
                }
            }
            return Ok(Some(prototype));
        }
        let target = ask(m, receiver, "forwardingTargetForSelector:", selector)?;
        if target.is_nil() || target == receiver {
            let signature = ask(m, receiver, "methodSignatureForSelector:", selector)?;
            return (!signature.is_nil())
                .then(|| prototype_of(m, signature))
                .transpose();
        }
        receiver = target;
    }
    Ok(None)
}

fn ask(m: &mut Machine, receiver: Id, question: &str, selector: Sel) -> Result<Id> {
    let question = objc::selector(m, question)?;
    match objc::answers(m, receiver, question)? {
        true => objc::send_selector(m, receiver, question, (selector,)),
        false => Ok(Id::NIL),
    }
}

fn prototype_of(m: &mut Machine, signature: Id) -> Result<Rc<Prototype>> {
    let mut types = objc::send::<CStr>(m, signature, "methodReturnType", ())?
        .bytes(m)?
        .to_vec();
    for index in 0..objc::send::<u64>(m, signature, "numberOfArguments", ())? {
        let argument: CStr = objc::send(m, signature, "getArgumentTypeAtIndex:", (index,))?;
        types.extend(argument.bytes(m)?);
    }
    Prototype::parse(m, &types)
}
