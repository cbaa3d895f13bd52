//! Objective-C exceptions, which are C++ exceptions with a kind of `type_info` of their own.

use bytemuck::{Pod, Zeroable};

use super::arc::{autorelease, retain};
use super::frames::{self, Step};
use super::log::{self, Env};
use super::names::object_name;
use super::send::send;
use super::types::{Class, Id, Imp};
use super::{alt_handlers, registry};
use crate::dyld::{self, Exports};
use crate::libsystem::cxxabi::{self, CAN_CATCH_SLOT, Thrown, TypeInfo};
use crate::libsystem::execinfo;
use crate::machine::layout::strip_signature;
use crate::machine::{CStr, LR, Machine, Ptr, Result, Stop};
use crate::trace::Event;
use crate::unwind::{self, Exception, Frame, Handles, Phase};

const VTABLE: &str = "objc_ehtype_vtable";
const VTABLE_PREFIX: u64 = 16;
const ANY_OBJECT: &str = "OBJC_EHTYPE_id";
pub(super) const PERSONALITY: &str = "__objc_personality_v0";
const MAX_PRINTED_FRAMES: usize = 500;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct ObjcType {
    base: TypeInfo,
    class: Class,
}

/// The C++ object that is thrown.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Wrapper {
    object: Id,
    type_info: ObjcType,
}

/// What a throw calls, as guest addresses.
#[derive(Clone, Copy, Default)]
pub struct ExceptionHooks {
    pub preprocessor: u64,
    pub uncaught_handler: u64,
    matcher: u64,
    destructor: u64,
    previous_terminate: u64,
    /// The type name of a thrown nil.
    nil_name: CStr,
}

fn hooks(m: &Machine) -> ExceptionHooks {
    m.state().copied().unwrap_or_default()
}

pub fn exports(e: &mut Exports) {
    e.function("objc_exception_throw", |m: &mut Machine, object| {
        Err::<(), _>(throw(m, object))
    });
    e.function("objc_exception_rethrow", rethrow);
    e.function("objc_begin_catch", begin_catch);
    e.function("objc_end_catch", end_catch);
    e.function("objc_terminate", cxxabi::terminate::<()>);
    e.function(PERSONALITY, personality);
    e.symbol(VTABLE, |m| {
        let vtable = m.static_value([0u64; 7])?;
        let function = m.add_function("_objc_exception_do_catch", can_catch)?;
        Ptr::new(vtable + VTABLE_PREFIX)
            .at(CAN_CATCH_SLOT)
            .write(m, function)?;
        Ok(vtable)
    });
    e.symbol(ANY_OBJECT, |m| {
        let name = m.static_c_str(b"id")?;
        let type_info = objc_type(m, name.0, Class::NIL)?;
        m.static_value(type_info)
    });
    export_setter(e, "objc_setExceptionPreprocessor", |hooks| {
        &mut hooks.preprocessor
    });
    export_setter(e, "objc_setExceptionMatcher", |hooks| &mut hooks.matcher);
    export_setter(e, "objc_setUncaughtExceptionHandler", |hooks| {
        &mut hooks.uncaught_handler
    });
    alt_handlers::exports(e);
}

fn export_setter(e: &mut Exports, name: &'static str, hook: fn(&mut ExceptionHooks) -> &mut u64) {
    e.function(name, move |m: &mut Machine, function: u64| {
        Imp(std::mem::replace(
            hook(m.state_mut()),
            strip_signature(function),
        ))
        .for_guest(m)
    });
}

/// Exports the record by which `@catch` names one of objemu's classes.
pub fn export_exception_type(e: &mut Exports, class: &'static str) {
    e.symbol(format!("OBJC_EHTYPE_$_{class}"), move |m| {
        let class = super::host_class(m, class)?;
        let type_info = objc_type(m, class.ro(m)?.name.0, class)?;
        m.static_value(type_info)
    });
}

/// `exception_init`.
pub fn start(m: &mut Machine) -> Result<()> {
    let terminate = m.add_function("_objc_terminate", on_terminate)?;
    *m.state_mut() = ExceptionHooks {
        preprocessor: m.add_function(
            "_objc_default_exception_preprocessor",
            |_: &mut Machine, object: Id| Ok(object),
        )?,
        uncaught_handler: m.add_function(
            "_objc_default_uncaught_exception_handler",
            |_: &mut Machine| Ok(()),
        )?,
        matcher: m.add_function("_objc_default_exception_matcher", default_matcher)?,
        destructor: m.add_function("_objc_exception_destructor", destroy)?,
        nil_name: m.static_c_str(b"nil")?,
        previous_terminate: cxxabi::set_terminate(m, m.sign(terminate, 0, 0)?)?,
    };
    Ok(())
}

pub(super) fn print(
    m: &mut Machine,
    describe: impl FnOnce(&Machine) -> Result<String>,
) -> Result<()> {
    log::print(m, Env::PRINT_EXCEPTIONS, |m| {
        Ok(format!("EXCEPTIONS: {}", describe(m)?))
    })
}

fn trace(m: &mut Machine, step: &str, object: Id) -> Result<()> {
    m.trace_as(false, |m| {
        Ok(Event::Exception {
            step: step.to_owned(),
            exception: object_name(m, object),
        })
    })
}

fn trace_current(m: &mut Machine, step: &str) -> Result<()> {
    match current_object(m)? {
        Some(object) => trace(m, step, object),
        None => cxxabi::trace_current(m, step),
    }
}

fn objc_type(m: &mut Machine, name: u64, class: Class) -> Result<ObjcType> {
    let vtable = dyld::system_symbol(m, VTABLE)? + VTABLE_PREFIX;
    Ok(ObjcType {
        base: TypeInfo { vtable, name },
        class,
    })
}

fn is_objc_type(m: &mut Machine, type_info: Ptr<TypeInfo>) -> Result<bool> {
    Ok(strip_signature(type_info.read(m)?.vtable)
        == dyld::system_symbol(m, VTABLE)? + VTABLE_PREFIX)
}

/// `None` for any other language's exception.
fn object_of(m: &mut Machine, thrown: Option<Thrown>) -> Result<Option<Id>> {
    match thrown {
        Some(thrown) if is_objc_type(m, thrown.type_info)? => m.mem.read(thrown.object).map(Some),
        _ => Ok(None),
    }
}

/// What the innermost `catch` has, unless that is no object.
pub fn current_object(m: &mut Machine) -> Result<Option<Id>> {
    object_of(m, cxxabi::current_exception(m)?)
}

fn describe(m: &Machine, wrapper: Ptr<Wrapper>) -> Result<String> {
    let object = wrapper.read(m)?.object;
    Ok(match object {
        Id::NIL => format!("{wrapper:?} (object 0x0, a nil)"),
        _ => format!(
            "{wrapper:?} (object {:#x}, a {})",
            object.0,
            object.class(m)?.name(m)?
        ),
    })
}

/// `@throw`; return the result as the error of a host function.
pub fn throw(m: &mut Machine, object: Id) -> Stop {
    let thrown = frames::run::<()>(m, Step::Throw, [object.0], |m| {
        begin_throw(m, object).map(|never| match never {})
    });
    (thrown.err()).unwrap_or_else(|| Stop::internal("a throw returned"))
}

fn begin_throw(m: &mut Machine, object: Id) -> Result<std::convert::Infallible> {
    let wrapper = Ptr::new(cxxabi::allocate_exception(m, size_of::<Wrapper>() as u64)?);
    let object: Id = m.call(hooks(m).preprocessor, (object,))?;
    // A pool that is popped on the way must not take the object with it.
    send::<Id>(m, object, "retain", ())?;
    let (name, class) = match object {
        Id::NIL => (hooks(m).nil_name, Class::NIL),
        _ => (object.class(m)?.ro(m)?.name, object.class(m)?),
    };
    let type_info = objc_type(m, name.0, class)?;
    wrapper.write(m, Wrapper { object, type_info })?;
    let prints_stack = log::is_set(m, Env::PRINT_EXCEPTION_THROW);
    if prints_stack || log::is_set(m, Env::PRINT_EXCEPTIONS) {
        log::inform(m, format!("EXCEPTIONS: throwing {}", describe(m, wrapper)?))?;
    }
    if prints_stack {
        execinfo::print_stack(m, MAX_PRINTED_FRAMES)?;
    }
    trace(m, "throw", object)?;
    let type_info = wrapper.field(std::mem::offset_of!(Wrapper, type_info));
    cxxabi::throw(m, wrapper.0, type_info, hooks(m).destructor)
}

fn destroy(m: &mut Machine, wrapper: Ptr<Wrapper>) -> Result<()> {
    print(m, |m| {
        Ok(format!(
            "releasing completed exception {}",
            describe(m, wrapper)?
        ))
    })?;
    send(m, wrapper.read(m)?.object, "release", ())
}

fn rethrow(m: &mut Machine) -> Result<()> {
    print(m, |_| Ok("rethrowing current exception".to_owned()))?;
    trace_current(m, "rethrow")?;
    cxxabi::rethrow(m)
}

fn begin_catch(m: &mut Machine, exception: Ptr<Exception>) -> Result<u64> {
    print(m, |m| {
        Ok(format!(
            "handling exception {exception:?} at {:#x}",
            strip_signature(m.cpu.x(LR))
        ))
    })?;
    let parameter = cxxabi::begin_catch(m, exception)?;
    trace_current(m, "catch").map(|()| parameter)
}

fn end_catch(m: &mut Machine) -> Result<()> {
    print(m, |_| Ok("finishing handler".to_owned()))?;
    cxxabi::end_catch(m)
}

/// `@try { body } @catch (id)` for host code. The caught object is autoreleased.
pub fn catch_exception<T>(
    m: &mut Machine,
    body: impl FnOnce(&mut Machine) -> Result<T>,
) -> Result<std::result::Result<T, Id>> {
    let is_object =
        |m: &mut Machine, exception| Ok(object_of(m, cxxabi::thrown(m, exception)?)?.is_some());
    let caught = match unwind::catch(m, Handles::Matching(is_object), body)? {
        Ok(value) => return Ok(Ok(value)),
        Err(caught) => caught,
    };
    begin_catch(m, caught.exception)?;
    let object = current_object(m)?.unwrap_or_default();
    retain(m, object)?;
    end_catch(m)?;
    autorelease(m, object).map(Err)
}

fn personality(
    m: &mut Machine,
    version: i32,
    phase: u32,
    class: u64,
    exception: Ptr<Exception>,
    context: Ptr<Frame>,
) -> Result<u32> {
    let is_unwinding = Phase::from_bits_retain(phase).intersects(Phase::CLEANUP | Phase::FORCED);
    let frame = context.read(m)?;
    print(m, |_| {
        let verb = if is_unwinding {
            "unwinding"
        } else {
            "searching"
        };
        let (ip, sp) = (frame.call_address(), frame.registers.sp);
        Ok(format!(
            "{verb} through frame [ip={ip:#x} sp={sp:#x}] for exception {exception:?}"
        ))
    })?;
    if is_unwinding {
        alt_handlers::call_due(m, &frame)?;
    }
    cxxabi::personality(m, version, phase, class, exception, context)
}

/// `adjusted` comes in pointing at the wrapper, and leaves as the object.
fn can_catch(
    m: &mut Machine,
    caught: Ptr<ObjcType>,
    thrown: Ptr<TypeInfo>,
    adjusted: Ptr<u64>,
) -> Result<bool> {
    if !is_objc_type(m, thrown)? {
        return print(m, |_| Ok("skipping catch(?)".to_owned())).map(|()| false);
    }
    let object: Id = m.mem.read(adjusted.read(m)?)?;
    adjusted.write(m, object.0)?;
    if caught.0 == dyld::system_symbol(m, ANY_OBJECT)? {
        return print(m, |_| Ok("catch(id)".to_owned())).map(|()| true);
    }
    // A weakly linked class may be missing.
    let class = registry::remap(m, caught.read(m)?.class);
    let catches = !class.is_nil() && m.call::<i32>(hooks(m).matcher, (class, object))? != 0;
    print(m, |m| {
        let name = if class.is_nil() {
            "nil".to_owned()
        } else {
            class.name(m)?
        };
        Ok(format!(
            "{}catch({name})",
            if catches { "" } else { "skipping " }
        ))
    })?;
    Ok(catches)
}

fn default_matcher(m: &mut Machine, class: Class, object: Id) -> Result<i32> {
    Ok(object.class(m)?.inherits_from(m, class)?.into())
}

fn on_terminate(m: &mut Machine) -> Result<()> {
    print(m, |_| Ok("terminating".to_owned()))?;
    if let Some(object) = current_object(m)? {
        m.call::<()>(hooks(m).uncaught_handler, (object,))?;
    }
    m.call(hooks(m).previous_terminate, ())
}
