//! Tells a message to a freed object from other uses of freed memory.
//!
//! The sanitizer leaves a freed block as it was, so its isa still names the class.

use super::layout::RwFlags;
use super::runtime::profile;
use super::types::{Class, Sel};
use crate::machine::{Defect, Fault, Machine};
use crate::trace::method_name;

/// The host functions that stand for one message, by how their names begin. The first match counts.
const MESSAGES: [(&str, &str); 12] = [
    ("objc_retain", "retain"),
    ("objc_claimAutoreleased", "retain"),
    ("objc_release", "release"),
    ("objc_autoreleasePoolPop", "release"),
    ("objc_autorelease", "autorelease"),
    ("objc_opt_self", "self"),
    ("objc_opt_class", "class"),
    ("objc_opt_isKindOfClass", "isKindOfClass:"),
    ("objc_opt_respondsToSelector", "respondsToSelector:"),
    ("CFRetain", "retain"),
    ("CFRelease", "release"),
    ("_Block_release", "release"),
];

/// How the names of the other host functions that take objects begin.
const TAKES_OBJECTS: [&str; 9] = [
    "objc_",
    "_objc_",
    "object_",
    "-[",
    "+[",
    "CF",
    "NS",
    "_Block_",
    "dispatch_",
];

/// Rewrites a use after free at `pc`, if it is the runtime's look at a freed object's isa.
pub fn explain_freed_use(m: &Machine, fault: &mut Fault, pc: u64) {
    let Some(object) = fault.block.as_ref().map(|block| block.start) else {
        return;
    };
    let Some(class) = former_class(m, object).and_then(|class| class.name(m).ok()) else {
        return;
    };
    match use_of_object(m, &class, pc).filter(|_| fault.address == Some(object)) {
        Some(what) => {
            fault.defect = Some(Defect::MessageToFreedObject);
            fault.message = format!("message to a freed object: {what} at {object:#x}");
        }
        None => fault.message += &format!(", which was an instance of {class}"),
    }
}

fn former_class(m: &Machine, object: u64) -> Option<Class> {
    let class = profile(m).isa.class(m.first_word_of_freed(object)?);
    let is_realized = |class: Class| {
        class
            .flags(m)
            .is_ok_and(|flags| flags.contains(RwFlags::REALIZED))
    };
    let metaclass = class.metaclass(m).ok()?;
    (is_realized(class) && is_realized(metaclass) && metaclass.is_meta(m).ok()?).then_some(class)
}

fn use_of_object(m: &Machine, class: &str, pc: u64) -> Option<String> {
    let sent = |selector: &str| {
        let method = method_name(class, false, selector);
        Some(format!("{method} sent to the instance"))
    };
    if let Some(("objc_msgSend", _)) = m.assembled_function(pc) {
        return sent(&Sel(m.cpu.x(1)).name(m).ok()?);
    }
    let function = m.stub_name(pc)?;
    match MESSAGES
        .iter()
        .find(|(start, _)| function.starts_with(start))
    {
        Some((_, selector)) => sent(selector),
        None => TAKES_OBJECTS
            .iter()
            .any(|start| function.starts_with(start))
            .then(|| format!("{function} used the instance of {class}")),
    }
}
