//! Puts host code in front of a method, a function or an instruction.

use std::cell::Cell;
use std::rc::Rc;

use super::intercept::{Handler, Interceptor, Subject};
use super::invoke::{Prototype, creates};
use super::signature::{self, Declaration};
use super::{functions, suggest};
use crate::dyld::{self, WrittenAddress};
use crate::machine::layout::is_user_code;
use crate::machine::{Machine, Result, Stop};
use crate::objc::{self, Class, Imp};
use crate::trace::method_name;

#[derive(Clone)]
pub struct MethodName {
    pub class: String,
    pub is_meta: bool,
    pub selector: String,
}

impl MethodName {
    /// `-[Cat sleep]` or `+[Cat(Black) litter:]`.
    pub fn parse(text: &str) -> Result<Self> {
        let parts = || {
            let (sign, inside) = text.trim().strip_suffix(']')?.split_once('[')?;
            let is_meta = match sign.trim() {
                "+" => true,
                "-" | "–" | "−" => false,
                _ => return None,
            };
            let (class, selector) = inside.trim().split_once(char::is_whitespace)?;
            let class = class.split('(').next()?.to_owned();
            Some(Self {
                class,
                is_meta,
                selector: selector.split_whitespace().collect(),
            })
        };
        parts().ok_or_else(|| {
            Stop::usage(format!(
                "'{text}' is not a method's name, such as -[Cat sleep]"
            ))
        })
    }
}

#[derive(Clone)]
pub struct MethodHook {
    pub name: MethodName,
    /// The types of the method if it has to be made, along with its class. Else it must exist.
    pub missing_types: Option<String>,
    pub handler: Handler,
}

/// The hooks that wait for the runtime to read the images.
#[derive(Clone, Default)]
struct Pending(Vec<MethodHook>);

impl MethodHook {
    fn class(&self, m: &mut Machine) -> Result<Class> {
        let name = &self.name.class;
        let class = match self.missing_types.is_some() && objc::look_up_class(m, name)?.is_none() {
            true => objc::stand_in_class(m, name).and_then(|class| objc::realize(m, class))?,
            false => suggest::class_named(m, name)?,
        };
        if self.name.is_meta {
            class.metaclass(m)
        } else {
            Ok(class)
        }
    }

    pub fn install(self, m: &mut Machine) -> Result<()> {
        let (class, selector) = (self.class(m)?, objc::selector(m, &self.name.selector)?);
        let types = match (class.method(m, selector)?, &self.missing_types) {
            (Some(method), _) => method.types(m)?,
            (None, Some(types)) => m.static_c_str(types.as_bytes())?,
            (None, None) => return Err(suggest::unknown_method(m, class, &self.name.selector)?),
        };
        let replaced = class
            .own_method(m, selector)?
            .map(|method| method.imp(m))
            .transpose()?;
        let original = move |m: &mut Machine| match replaced {
            Some(imp) => Ok(imp.0),
            None => Ok(objc::implementation_or_forward(m, class.superclass(m)?, selector)?.0),
        };
        let MethodName {
            class: class_name,
            is_meta,
            selector: name,
        } = self.name;
        let interceptor = Interceptor {
            name: method_name(&class_name, is_meta, &name),
            prototype: Prototype::at(m, types)?,
            subject: Subject::Method {
                consumes_receiver: objc::is_initializer(&name, is_meta),
            },
            returns_retained: objc::result_is_owned(&name, is_meta),
            handler: self.handler,
            original: Box::new(original),
        };
        let imp = Imp(interceptor.add(m)?);
        objc::replace_method(m, class, selector, types, imp)
    }
}

pub fn install_pending(m: &mut Machine) -> Result<()> {
    let pending = std::mem::take(&mut m.state_mut::<Pending>().0);
    pending.into_iter().try_for_each(|hook| hook.install(m))
}

/// `target` is a method, a function or an address. A method's hook takes effect at the next
/// [`install_pending`].
pub fn hook(
    m: &mut Machine,
    target: &str,
    signature: Option<&str>,
    handler: Handler,
) -> Result<()> {
    let target = target.trim();
    if target.ends_with(']') {
        if signature.is_some() {
            return Err(Stop::usage(format!(
                "{target} takes no signature, as its types are known"
            )));
        }
        let hook = MethodHook {
            name: MethodName::parse(target)?,
            missing_types: None,
            handler,
        };
        m.state_mut::<Pending>().0.push(hook);
        return Ok(());
    }
    let types = match signature {
        Some(text) => signature::types_of(text)?.0,
        None => {
            if let Some(address) = inner_instruction(m, target)? {
                return intercept_instruction(m, target, address, handler);
            }
            // With a signature, a hook may supply a function that only `dlsym` asks for.
            if dyld::kind_of_symbol(m, target)?.is_none() {
                return Err(functions::unknown(m, target));
            }
            let declared = functions::from_headers(m, target)?;
            declared
                .unwrap_or_else(|| Declaration::of_words("q", "q"))
                .encoding()
        }
    };
    intercept_function(m, target, &types, handler)
}

/// The address that `target` names, unless a function begins there.
fn inner_instruction(m: &Machine, target: &str) -> Result<Option<u64>> {
    let address = WrittenAddress::parse(target)
        .map(|it| it.code(m))
        .transpose()?;
    Ok(address.filter(|&it| !dyld::is_function_start(m, it)))
}

pub fn intercept_function(
    m: &mut Machine,
    name: &str,
    types: &str,
    handler: Handler,
) -> Result<()> {
    if let Some(address) = WrittenAddress::parse(name).and_then(|it| it.resolve(m).ok())
        && !is_user_code(address)
    {
        return Err(Stop::usage(format!(
            "{name} lies in the system's code: hook its function by name"
        )));
    }
    let original = Rc::new(Cell::new(None));
    let (found, missing) = (original.clone(), name.to_owned());
    let interceptor = Interceptor {
        name: name.to_owned(),
        prototype: Prototype::parse(m, types.as_bytes())?,
        subject: Subject::Function(dyld::find_function(m, name)?.unwrap_or_default()),
        returns_retained: creates(name),
        handler,
        original: Box::new(move |_| found.get().ok_or_else(|| Stop::unimplemented(&missing))),
    };
    let hook = interceptor.add(m)?;
    original.set(dyld::redirect_function(m, name, hook)?);
    functions::forget(m);
    Ok(())
}

fn intercept_instruction(
    m: &mut Machine,
    name: &str,
    address: u64,
    handler: Handler,
) -> Result<()> {
    let resume = Rc::new(Cell::new(0));
    let found = resume.clone();
    let interceptor = Interceptor {
        name: name.to_owned(),
        prototype: Prototype::parse(m, b"v")?,
        subject: Subject::Instruction(address),
        returns_retained: false,
        handler,
        original: Box::new(move |_| Ok(found.get())),
    };
    let hook = interceptor.add(m)?;
    resume.set(dyld::divert_instruction(m, name, address, hook)?);
    Ok(())
}
