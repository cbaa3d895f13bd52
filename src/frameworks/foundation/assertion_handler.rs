//! NSAssertionHandler, which a failed `NSAssert` calls.

use super::log::log;
use super::string::{description_utf16, new_string};
use crate::dyld::Exports;
use crate::machine::{Machine, Result, VaList, Variadic};
use crate::objc::{self, Class, Id, Sel, send};
use crate::trace::method_name;

/// It has no state, so every thread can share one.
#[derive(Clone, Copy, Default)]
struct Shared(Id);

pub fn exports(e: &mut Exports) {
    objc::define_class(e, "NSAssertionHandler", Some("NSObject"), |c| {
        c.class_method("currentHandler", current_handler);
        c.method(
            "handleFailureInMethod:object:file:lineNumber:description:",
            |m: &mut Machine,
             _: Id,
             selector: Sel,
             object: Id,
             file,
             line,
             format,
             Variadic(arguments)| {
                let class = object.class(m)?;
                let method = method_name(&class.name(m)?, class.is_meta(m)?, &selector.name(m)?);
                fail(m, &method, file, line, format, arguments)
            },
        );
        c.method(
            "handleFailureInFunction:file:lineNumber:description:",
            |m: &mut Machine, _: Id, function, file, line, format, Variadic(arguments)| {
                let function = String::from_utf16_lossy(&description_utf16(m, function)?);
                fail(m, &function, file, line, format, arguments)
            },
        );
    });
}

fn current_handler(m: &mut Machine, class: Class) -> Result<Id> {
    if m.state::<Shared>().is_none() {
        *m.state_mut() = Shared(send(m, class, "new", ())?);
    }
    Ok(m.state_mut::<Shared>().0)
}

fn fail(
    m: &mut Machine,
    place: &str,
    file: Id,
    line: i64,
    format: Id,
    arguments: VaList,
) -> Result<()> {
    let file = String::from_utf16_lossy(&description_utf16(m, file)?);
    log(
        m,
        &format!("*** Assertion failure in {place}, {file}:{line}"),
    )?;
    let class = objc::host_class(m, "NSException")?;
    let name = new_string(m, "NSInternalInconsistencyException")?;
    send(
        m,
        class,
        "raise:format:arguments:",
        (name, format, arguments),
    )
}
