//! The handler that `_objc_msgForward` jumps to.

use super::log;
use super::runtime::runtime;
use super::types::{Id, Imp, Sel};
use crate::machine::{Machine, Result};
use crate::trace::method_name;

pub fn forward_handler(m: &Machine) -> Result<Imp> {
    m.mem.read(runtime(m).messenger.forward_handler)
}

/// `objc_setForwardHandler`. arm64 has no separate handler for methods that return a struct.
pub fn set_forward_handler(m: &mut Machine, handler: Imp) -> Result<()> {
    m.mem
        .write(runtime(m).messenger.forward_handler, handler.unsigned())
}

/// `-[Cat sleep]: unrecognized selector sent to instance 0x…`.
pub fn unrecognized_selector(m: &Machine, receiver: Id, selector: Sel) -> Result<String> {
    let class = receiver.class(m)?;
    let (is_class, name) = (class.is_meta(m)?, selector.name(m)?);
    let kind = if is_class { "class" } else { "instance" };
    Ok(format!(
        "{}: unrecognized selector sent to {kind} {:#x}",
        method_name(&class.name(m)?, is_class, &name),
        receiver.0
    ))
}

pub fn default_handler(m: &mut Machine, receiver: Id, selector: Sel) -> Result<()> {
    let message =
        unrecognized_selector(m, receiver, selector)?.replace("sent to class", "sent to instance");
    Err(log::fatal(
        m,
        format!("{message} (no message forward handler is installed)"),
    ))
}
