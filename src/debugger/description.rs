//! What `po` prints. lldb has the guest's `_NSPrintForDebugger` make it.

use super::expressions;
use crate::frameworks::foundation::string::string_value;
use crate::machine::{Machine, Protection, Result};
use crate::objc::{self, Class, Id};
use crate::trace::printable;

/// The function's stub, and the address and size of the buffer for its result.
#[derive(Clone, Default)]
struct Printer {
    stub: Option<u64>,
    buffer: (u64, u64),
}

pub fn printer(m: &mut Machine) -> Result<u64> {
    if let Some(stub) = m.state_mut::<Printer>().stub {
        return Ok(stub);
    }
    let stub = m.add_function("<description for the debugger>", print_for_debugger)?;
    Ok(*m.state_mut::<Printer>().stub.insert(stub))
}

/// Given null, lldb prints the value itself.
fn print_for_debugger(m: &mut Machine, object: Id) -> Result<u64> {
    let Some(text) = describe(m, object)? else {
        return Ok(0);
    };
    let lines = Vec::from_iter(text.split(['\n', '\r']).map(|line| {
        let columns = Vec::from_iter(line.split('\t').map(printable));
        columns.join("\t")
    }));
    // lldb takes no text at all for a failure.
    let text = lines.join("\n") + if text.is_empty() { " " } else { "" };
    let (mut address, size) = m.state_mut::<Printer>().buffer;
    if text.len() as u64 >= size {
        let size = (text.len() as u64 + 1).next_power_of_two();
        let Some(larger) = expressions::allocate(m, size, Protection::READ_WRITE) else {
            return Ok(0);
        };
        address = larger;
        m.state_mut::<Printer>().buffer = (address, size);
    }
    m.mem.write_c_str(address, text.as_bytes())?;
    Ok(address)
}

/// A class is sent nothing, as that would realize and initialize it under the watcher's eyes.
fn describe(m: &mut Machine, object: Id) -> Result<Option<String>> {
    if !is_object(m, object).unwrap_or(false) {
        return Ok(None);
    }
    if object.is_class(m)? {
        return Ok(Class(object.0).name_and_side(m).ok());
    }
    objc::with_pool(m, |m| {
        match objc::send(m, object, "debugDescription", ())? {
            Id::NIL => Ok(None),
            string => string_value(m, string).map(Some),
        }
    })
}

/// Every chain of isas ends in a root metaclass, even before the runtime has read the classes.
fn is_object(m: &Machine, object: Id) -> Result<bool> {
    let root = object.class(m)?.metaclass(m)?.metaclass(m)?;
    Ok(root.metaclass(m)? == root && root.is_meta(m)?)
}
