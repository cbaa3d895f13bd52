//! Finds a C function by its name or its address.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::hooks::MethodName;
use super::invoke::Prototype;
use super::signature::{self, Declaration};
use super::suggest;
use crate::dyld::{self, WrittenAddress};
use crate::libraries::{self, Library};
use crate::machine::layout::is_user_code;
use crate::machine::{Machine, Result, Stop};
use crate::objc;

#[derive(Clone)]
pub struct Function {
    pub address: u64,
    pub prototype: Rc<Prototype>,
    pub is_variadic: bool,
}

/// Each name's latest signature, and what was found for it.
#[derive(Clone, Default)]
struct Found(FxHashMap<String, (String, Function)>);

/// Call when a name comes to mean another address.
pub fn forget(m: &mut Machine) {
    m.state_mut::<Found>().0.clear();
}

pub fn unknown(m: &Machine, name: &str) -> Stop {
    let hint = suggest::did_you_mean(name, suggest::c_names(m));
    Stop::usage(format!("no function is named {name}{hint}"))
}

pub fn find(m: &mut Machine, name: &str) -> Result<u64> {
    let function = dyld::find_function(m, name)?;
    dyld::start_system_images(m)?;
    if let Some(function) = function {
        return Ok(function);
    }
    let absent = Library::claiming(name).filter(|library| library.dylib().is_none());
    Err(
        match dyld::kind_of_symbol(m, name)?.is_some() || absent.is_some() {
            true => Stop::unimplemented(libraries::with_advice(name, name)),
            false => unknown(m, name),
        },
    )
}

/// What the SDK's headers say of a function, unless an image has its own of that name.
pub fn from_headers(m: &mut Machine, name: &str) -> Result<Option<Declaration>> {
    let is_the_users = dyld::find_function(m, name)?.is_some_and(is_user_code);
    let types = objc::system_function_types(name).filter(|_| !is_the_users);
    Ok(types.and_then(|(types, is_variadic)| {
        let (result, parameters) = types.split_first()?;
        Some(Declaration {
            name: name.to_owned(),
            result: (*result).to_owned(),
            parameters: (parameters.iter().map(|&ty| (String::new(), ty.to_owned()))).collect(),
            is_variadic,
        })
    }))
}

/// With an empty signature, the headers give it.
#[inline]
pub fn declared(m: &mut Machine, name: &str, signature: &str) -> Result<Function> {
    let known = m.state::<Found>().and_then(|found| found.0.get(name));
    if let Some((_, function)) = known.filter(|(earlier, _)| earlier == signature) {
        return Ok(function.clone());
    }
    let address = find(m, name)?;
    let (types, is_variadic) = match signature {
        "" => {
            (from_headers(m, name)?.map(|it| (it.encoding(), it.is_variadic))).ok_or_else(|| {
                Stop::usage(format!(
                    "give the signature of {name}, as in 'int (const char *)'"
                ))
            })?
        }
        _ => signature::types_of(signature)?,
    };
    let function = Function {
        address,
        prototype: Prototype::parse(m, types.as_bytes())?,
        is_variadic,
    };
    if !dyld::is_code(m, function.address) {
        return Err(Stop::usage(format!("{name} is not a function")));
    }
    (m.state_mut::<Found>().0).insert(name.to_owned(), (signature.to_owned(), function.clone()));
    Ok(function)
}

/// Where a method, a symbol or a disassembler's address lies in the running guest.
pub fn address_of(m: &mut Machine, name: &str) -> Result<u64> {
    if let Some(written) = WrittenAddress::parse(name) {
        return written.resolve(m);
    }
    if !name.trim_end().ends_with(']') {
        return find(m, name.trim());
    }
    let name = MethodName::parse(name)?;
    let class = suggest::class_named(m, &name.class)?;
    let class = if name.is_meta {
        class.metaclass(m)?
    } else {
        class
    };
    let selector = objc::selector(m, &name.selector)?;
    match class.method(m, selector)? {
        Some(method) => Ok(method.imp(m)?.0),
        None => Err(suggest::unknown_method(m, class, &name.selector)?),
    }
}
