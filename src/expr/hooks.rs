//! Puts host code in front of a method or a function.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::datum::Datum;
use super::invoke::{Prototype, creates};
use super::suggest;
use super::value::{Value, release_dropped, to_datum, to_reference, to_value};
use crate::dyld;
use crate::machine::abi::{Place, Places};
use crate::machine::{Body, FaultKind, Machine, Next, Result, Role, Stop};
use crate::objc::{self, Class, Id, Imp};
use crate::trace::method_name;

/// A call that has been stopped on its way in.
pub struct Intercepted<'a> {
    /// `None` for a function.
    pub receiver: Option<Id>,
    prototype: &'a Prototype,
    arguments: Vec<Datum>,
}

/// Gives the result, or `None` to let the original run.
pub type Handler = Rc<dyn Fn(&mut Machine, &Intercepted) -> Result<Option<Datum>>>;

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
    fn schedule(self, m: &mut Machine) {
        m.state_mut::<Pending>().0.push(self);
    }

    fn class(&self, m: &mut Machine) -> Result<Class> {
        let name = &self.name.class;
        let class = match objc::look_up_class(m, name)? {
            Some(class) => class,
            None if self.missing_types.is_some() => {
                let class = objc::stand_in_class(m, name)?;
                objc::realize(m, class)?
            }
            None => return Err(suggest::unknown_name(m, "class", name, Default::default())?),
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
            is_method: true,
            returns_retained: objc::result_is_owned(&name, is_meta),
            consumes_receiver: objc::is_initializer(&name, is_meta),
            handler: self.handler,
        };
        let imp = Imp(interceptor.add(m, original)?);
        objc::replace_method(m, class, selector, types, imp)
    }
}

pub fn install_pending(m: &mut Machine) -> Result<()> {
    let pending = std::mem::take(&mut m.state_mut::<Pending>().0);
    pending.into_iter().try_for_each(|hook| hook.install(m))
}

pub fn intercept_function(
    m: &mut Machine,
    name: &str,
    types: &str,
    handler: Handler,
) -> Result<()> {
    let interceptor = Interceptor {
        name: name.to_owned(),
        prototype: Prototype::parse(m, types.as_bytes())?,
        is_method: false,
        returns_retained: creates(name),
        consumes_receiver: false,
        handler,
    };
    let original = Rc::new(Cell::new(None));
    let (found, missing) = (original.clone(), name.to_owned());
    let hook = interceptor.add(m, move |_| {
        found.get().ok_or_else(|| Stop::unimplemented(&missing))
    })?;
    original.set(dyld::redirect_function(m, name, hook)?);
    Ok(())
}

struct Interceptor {
    name: String,
    prototype: Rc<Prototype>,
    is_method: bool,
    returns_retained: bool,
    consumes_receiver: bool,
    handler: Handler,
}

impl Interceptor {
    fn add(
        self,
        m: &mut Machine,
        original: impl Fn(&mut Machine) -> Result<u64> + 'static,
    ) -> Result<u64> {
        let name = format!("{} (hook)", self.name);
        let body: Body = Rc::new(move |m| match m.preserving_arguments(|m| self.answer(m)) {
            Ok(Some(bytes)) => {
                let shape = self.prototype.result.shape;
                m.write_place(Place::of_result(shape), shape, &bytes)
                    .map(|()| Next::Return)
            }
            Ok(None) => m.preserving_arguments(&original).map(Next::Jump),
            // The guest is in mid-call, so it cannot go on as it does after other mistakes.
            Err(Stop::Fault(fault)) if fault.kind == FaultKind::Usage => Err(Stop::abort(format!(
                "the stub or hook of {}: {}",
                self.name, fault.message
            ))),
            Err(stop) => Err(stop),
        });
        m.add_stub(name, Role::Internal, body)
    }

    fn answer(&self, m: &mut Machine) -> Result<Option<Vec<u8>>> {
        let (prototype, mut places, mut arguments) =
            (&*self.prototype, Places::default(), Vec::new());
        for parameter in &prototype.arguments {
            let mut bytes = vec![0; parameter.ty.size as usize];
            m.read_place(places.next(parameter.shape), parameter.shape, &mut bytes)?;
            arguments.push(Datum::decode(&parameter.ty, &bytes)?);
        }
        let receiver = self.is_method.then(|| Id(m.cpu.x(0)));
        let Some(result) = (self.handler)(
            m,
            &Intercepted {
                receiver,
                prototype,
                arguments,
            },
        )?
        else {
            return Ok(None);
        };
        let mut bytes = vec![0; prototype.result.ty.size as usize];
        result.encode(m, &prototype.result.ty, &mut bytes)?;
        if self.returns_retained && prototype.result.ty.is_object() {
            objc::retain(m, bytemuck::pod_read_unaligned(&bytes))?;
            if let Some(receiver) = receiver.filter(|_| self.consumes_receiver) {
                objc::release(m, receiver)?;
            }
        }
        Ok(Some(bytes))
    }
}

/// Set while a thread converts a hook's values, which may send hooked messages.
#[derive(Clone, Default)]
struct Converting(bool);

fn closure_handler(hook: impl FnMut(&[Value]) -> Option<Value> + 'static) -> Handler {
    let hook = RefCell::new(hook);
    let run = move |m: &mut Machine, call: &Intercepted| {
        let mut values = Vec::from_iter(
            call.receiver
                .map(|receiver| to_reference(m, receiver))
                .transpose()?,
        );
        for argument in call.arguments.iter().skip(2 * values.len()) {
            values.push(to_value(m, argument)?);
        }
        let answer = hook.borrow_mut()(&values);
        let result = answer
            .map(|value| to_datum(m, &value, Some(&call.prototype.result.ty)))
            .transpose()?;
        if let Some(result) = &result {
            // The hook may have given up its last hold on what it returns.
            result.each_object(m, |m, object| {
                objc::retain(m, object)
                    .and_then(|_| objc::autorelease(m, object))
                    .map(drop)
            })?;
        }
        drop(values);
        release_dropped(m).map(|()| result)
    };
    Rc::new(move |m, call| {
        if std::mem::replace(&mut m.thread_state_mut::<Converting>().0, true) {
            return Ok(None);
        }
        let result = run(m, call);
        m.thread_state_mut::<Converting>().0 = false;
        result
    })
}

/// Takes effect at the next [`install_pending`].
pub fn hook_method(
    m: &mut Machine,
    name: &str,
    hook: impl FnMut(&[Value]) -> Option<Value> + 'static,
) -> Result<()> {
    let (name, handler) = (MethodName::parse(name)?, closure_handler(hook));
    MethodHook {
        name,
        missing_types: None,
        handler,
    }
    .schedule(m);
    Ok(())
}

pub fn hook_function(
    m: &mut Machine,
    name: &str,
    types: &str,
    hook: impl FnMut(&[Value]) -> Option<Value> + 'static,
) -> Result<()> {
    intercept_function(m, name, types, closure_handler(hook))
}
