//! Makes a message to a freed object fault, and tells that from other faults.
//!
//! The sanitizer leaves a freed block as it was, so its isa still names the class. Without it, one
//! bit of the isa is cleared, which moves the class to where nothing is mapped. Then the messenger
//! and every fast path fault with no check of their own.

use super::layout::{ClassData, RwFlags};
use super::runtime::profile;
use super::types::{Class, Id, Sel};
use crate::machine::layout::is_user_code;
use crate::machine::{Access, Defect, Fault, FaultKind, Machine, Result, Stop};
use crate::trace::method_name;

/// Set in every address that is mapped, and within the isa mask of every release.
pub const LIVE_CLASS_BIT: u64 = 1 << 32;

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

/// Frees an object that has been destroyed, and whose isa is `isa`.
#[inline(always)]
pub fn free(m: &mut Machine, object: Id, isa: u64) -> Result<()> {
    m.free_without_reuse(object.0)?;
    mark(m, object, isa)
}

/// For an object that has been freed, or is about to be.
#[inline(always)]
pub fn mark(m: &mut Machine, object: Id, isa: u64) -> Result<()> {
    match m.is_sanitizing() {
        true => Ok(()),
        false => object.isa().write(m, isa & !LIVE_CLASS_BIT),
    }
}

/// Faults as a look at its class would, if the object has been freed.
#[cold]
pub fn refuse_if_freed(m: &Machine, object: Id) -> Result<()> {
    if !m.is_freed(object.0) {
        return Ok(());
    }
    let class = profile(m).isa.class(object.isa().read(m)?);
    Err(Stop::bad_access(Access::Read, class.0))
}

/// Rewrites a bad access at `pc`, if it is the runtime's look at a freed object's isa or class.
pub fn explain_freed_use(m: &Machine, fault: &mut Fault, pc: u64) {
    match fault.defect {
        Some(Defect::UseAfterFree) => explain_checked_use(m, fault, pc),
        None if !is_user_code(pc) => explain_marked_use(m, fault, pc),
        _ => {}
    }
}

fn explain_checked_use(m: &Machine, fault: &mut Fault, pc: u64) {
    let Some(object) = fault.block.as_ref().map(|block| block.start) else {
        return;
    };
    let Some(class) =
        (m.first_word_of_freed(object)).and_then(|isa| name_if_class(m, profile(m).isa.class(isa)))
    else {
        return;
    };
    match use_of_object(m, &class, pc).filter(|_| fault.address == Some(object)) {
        Some(what) => blame(fault, &what, object),
        None => fault.message += &format!(", which was an instance of {class}"),
    }
}

fn explain_marked_use(m: &Machine, fault: &mut Fault, pc: u64) {
    let Some(address) = fault.address.filter(|&address| address < LIVE_CLASS_BIT) else {
        return;
    };
    let mut starts = (0..size_of::<ClassData>() as u64)
        .step_by(8)
        .filter_map(|field| (address & !7).checked_sub(field));
    let Some((marked, class)) =
        starts.find_map(|start| Some((start, name_if_class(m, Class(start | LIVE_CLASS_BIT))?)))
    else {
        return;
    };
    // The address alone could be any small number that was taken for a pointer.
    let is_marked = |&block: &u64| {
        m.is_freed(block)
            && (m.mem.read(block)).is_ok_and(|isa| profile(m).isa.class(isa).0 == marked)
    };
    let registers = (0..29).map(|index| m.cpu.x(index));
    let Some(object) = registers.chain(m.freed_blocks()).find(is_marked) else {
        return;
    };
    let what = use_of_object(m, &class, pc).unwrap_or_else(|| {
        let function = m.stub_name(pc).unwrap_or("the runtime");
        format!("{function} used the instance of {class}")
    });
    blame(fault, &what, object);
    fault.address = Some(object);
    if what.starts_with(&method_name(&class, false, "release")) {
        fault.kind = FaultKind::Abort;
        fault.message =
            format!("{class} object {object:#x} overreleased: it has already been deallocated");
    }
}

fn blame(fault: &mut Fault, what: &str, object: u64) {
    fault.defect = Some(Defect::MessageToFreedObject);
    fault.message = format!("message to a freed object: {what} at {object:#x}");
}

fn name_if_class(m: &Machine, class: Class) -> Option<String> {
    let metaclass = class.metaclass(m).ok()?;
    // A block's class has instances before it is realized.
    let is_in_use = |class: Class| {
        let flags = class.flags(m);
        flags.is_ok_and(|flags| class.is_host() || flags.contains(RwFlags::REALIZED))
    };
    let is_class = is_in_use(class)
        && is_in_use(metaclass)
        && metaclass.is_meta(m).ok()?
        && !class.is_meta(m).ok()?;
    class.name(m).ok().filter(|_| is_class)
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
