//! NSException, and what Foundation does when nothing catches one.

use bytemuck::Zeroable;

use super::log::log;
use super::object::describe_coding;
use super::string::{description_utf16, formatted, new_string, new_string_utf16, string_constant};
use super::{array, number};
use crate::dyld::Exports;
use crate::frameworks::support::objects::is_kind_of;
use crate::libsystem::{cxxabi, execinfo};
use crate::machine::{Machine, Ptr, Result, Role, Stop, VaList, Variadic, function_body};
use crate::objc::{self, Class, ClassBuilder, ExceptionHooks, Id, send};

const CLASS: &str = "NSException";
const MAX_RECORDED_FRAMES: usize = 128;

const NAMES: [&str; 14] = [
    "NSGenericException",
    "NSRangeException",
    "NSInvalidArgumentException",
    "NSInternalInconsistencyException",
    "NSMallocException",
    "NSObjectInaccessibleException",
    "NSObjectNotAvailableException",
    "NSDestinationInvalidException",
    "NSPortTimeoutException",
    "NSInvalidSendPortException",
    "NSInvalidReceivePortException",
    "NSPortSendException",
    "NSPortReceiveException",
    "NSOldStyleException",
];

objc::state!(
    struct Fields {
        #[strong]
        name: Id,
        #[strong]
        reason: Id,
        #[strong]
        user_info: Id,
        /// A block of return addresses, from the first throw.
        stack: u64,
        depth: u64,
    }
);

/// The function given to `NSSetUncaughtExceptionHandler`.
#[derive(Clone, Copy, Default)]
struct UncaughtHandler(u64);

pub fn exports(e: &mut Exports) {
    objc::define_class(e, CLASS, Some("NSObject"), describe);
    objc::export_exception_type(e, CLASS);
    for name in NAMES {
        string_constant(e, name, name);
    }
    e.function("NSGetUncaughtExceptionHandler", |m: &mut Machine| {
        Ok(m.state_mut::<UncaughtHandler>().0)
    });
    e.function(
        "NSSetUncaughtExceptionHandler",
        |m: &mut Machine, handler| {
            *m.state_mut() = UncaughtHandler(handler);
            Ok(())
        },
    );
}

pub fn install(m: &mut Machine) -> Result<()> {
    let preprocessor = m.add_stub(
        "__exceptionPreprocess",
        Role::Internal,
        function_body(record_stack),
    )?;
    let handler = m.add_stub(
        "__handleUncaughtException",
        Role::Internal,
        function_body(report_uncaught),
    )?;
    let hooks = m.state_mut::<ExceptionHooks>();
    (hooks.preprocessor, hooks.uncaught_handler) = (preprocessor, handler);
    Ok(())
}

fn describe(c: &mut ClassBuilder) {
    c.state::<Fields>();
    c.class_method("exceptionWithName:reason:userInfo:", create);
    c.class_method(
        "raise:format:",
        |m: &mut Machine, class, name, format, Variadic(arguments)| {
            raise_formatted(m, class, name, format, arguments)
        },
    );
    c.class_method("raise:format:arguments:", raise_formatted);
    c.method("initWithName:reason:userInfo:", initialize);
    c.on_dealloc(|m, this| m.free(Fields::stack.get(m, this)?));
    c.class_method("supportsSecureCoding", |_: &mut Machine, _: Class| Ok(true));
    describe_coding(
        c,
        [
            ("name", "NS.name"),
            ("reason", "NS.reason"),
            ("userInfo", "NS.userinfo"),
        ],
        "initWithName:reason:userInfo:",
    );
    c.property("name", Fields::name);
    c.property("reason", Fields::reason);
    c.property("userInfo", Fields::user_info);
    c.method("description", |m: &mut Machine, this: Id| {
        match send(m, this, "reason", ())? {
            Id::NIL => send(m, this, "name", ()),
            reason => Ok(reason),
        }
    });
    c.method("copyWithZone:", |m: &mut Machine, this, _zone: Ptr<()>| {
        objc::retain(m, this)
    });
    c.method("raise", |m: &mut Machine, this| {
        Err::<(), _>(objc::throw(m, this))
    });
    c.method("callStackReturnAddresses", |m: &mut Machine, this| {
        let addresses = recorded_stack(m, this)?;
        array_or_nil(m, addresses, |m, address| {
            number::new_number(m, number::Number::Unsigned(address))
        })
    });
    c.method("callStackSymbols", |m: &mut Machine, this| {
        let lines = execinfo::symbol_lines(m, &recorded_stack(m, this)?);
        array_or_nil(m, lines, |m, line| new_string(m, &line))
    });
}

fn create(m: &mut Machine, class: Class, name: Id, reason: Id, user_info: Id) -> Result<Id> {
    let this: Id = send(m, class, "alloc", ())?;
    let this = send(
        m,
        this,
        "initWithName:reason:userInfo:",
        (name, reason, user_info),
    )?;
    objc::autorelease(m, this)
}

fn initialize(m: &mut Machine, this: Id, name: Id, reason: Id, user_info: Id) -> Result<Id> {
    let initial = Fields {
        name: send(m, name, "copy", ())?,
        reason: send(m, reason, "copy", ())?,
        user_info: objc::retain(m, user_info)?,
        ..Fields::zeroed()
    };
    Fields::of(this).write(m, initial).map(|()| this)
}

fn raise_formatted(
    m: &mut Machine,
    class: Class,
    name: Id,
    format: Id,
    arguments: VaList,
) -> Result<()> {
    let reason = formatted_or_nil(m, format, arguments)?;
    let exception = send(
        m,
        class,
        "exceptionWithName:reason:userInfo:",
        (name, reason, Id::NIL),
    )?;
    Err(objc::throw(m, exception))
}

fn formatted_or_nil(m: &mut Machine, format: Id, arguments: VaList) -> Result<Id> {
    if format.is_nil() {
        return Ok(Id::NIL);
    }
    let units = formatted(m, format, arguments)?;
    new_string_utf16(m, &units)
}

/// Raises an `NSException`; return the result as the error of a host function. The search for a
/// handler happens here, so call this only when the error is certain.
pub fn raise(m: &mut Machine, name: &str, reason: impl std::fmt::Display) -> Stop {
    let make = |m: &mut Machine| {
        let (name, reason) = (new_string(m, name)?, new_string(m, &reason.to_string())?);
        let class = objc::host_class(m, CLASS)?;
        create(m, class, name, reason, Id::NIL)
    };
    m.internally(|m| match make(m) {
        Ok(exception) => objc::throw(m, exception),
        Err(stop) => stop,
    })
}

fn record_stack(m: &mut Machine, this: Id) -> Result<Id> {
    if is_kind_of(m, this, CLASS)? && Fields::stack.get(m, this)? == 0 {
        let addresses = execinfo::return_addresses(m, MAX_RECORDED_FRAMES);
        let stack = m.alloc_bytes(bytemuck::cast_slice(&addresses))?;
        Fields::of(this).update(m, |fields| {
            (fields.stack, fields.depth) = (stack, addresses.len() as u64)
        })?;
    }
    Ok(this)
}

fn recorded_stack(m: &Machine, this: Id) -> Result<Vec<u64>> {
    let Fields { stack, depth, .. } = Fields::of(this).read(m)?;
    m.mem
        .read_array(stack, depth.min(MAX_RECORDED_FRAMES as u64))
}

/// An exception that was never thrown has no stack.
fn array_or_nil<T>(
    m: &mut Machine,
    items: Vec<T>,
    convert: fn(&mut Machine, T) -> Result<Id>,
) -> Result<Id> {
    if items.is_empty() {
        return Ok(Id::NIL);
    }
    let objects = items
        .into_iter()
        .map(|item| convert(m, item))
        .collect::<Result<Vec<_>>>()?;
    array::new_array(m, &objects)
}

fn property_text(m: &mut Machine, this: Id, name: &str) -> Result<String> {
    let value = send(m, this, name, ())?;
    Ok(String::from_utf16_lossy(&description_utf16(m, value)?))
}

/// How a report names an exception that nothing caught.
pub fn uncaught_words(name: &str, reason: &str) -> String {
    format!("uncaught exception {name}: {reason}")
}

fn report_uncaught(m: &mut Machine, this: Id) -> Result<()> {
    const PREFACE: &str = "*** Terminating app due to uncaught exception";
    if let handler @ 1.. = m.state_mut::<UncaughtHandler>().0
        && !m.is_fuzzed()
    {
        m.call::<()>(handler, (this,))?;
    }
    if !is_kind_of(m, this, CLASS)? {
        let class = match this {
            Id::NIL => "nil".to_owned(),
            _ => this.class(m)?.name(m)?,
        };
        return log(m, &format!("{PREFACE} of class '{class}'"));
    }
    let (name, reason) = (
        property_text(m, this, "name")?,
        property_text(m, this, "reason")?,
    );
    let stack = execinfo::symbol_lines(m, &recorded_stack(m, this)?).join("\n\t");
    log(
        m,
        &format!(
            "{PREFACE} '{name}', reason: '{reason}'\n*** First throw call stack:\n(\n\t{stack}\n)"
        ),
    )?;
    cxxabi::explain_termination(m, uncaught_words(&name, &reason));
    Ok(())
}
