//! NSProxy, a root class that answers as little as it can.

use super::{invocation, signature};
use crate::dyld::Exports;
use crate::frameworks::foundation::raise;
use crate::machine::{Machine, Result, Stop};
use crate::objc::{self, Class, ClassBuilder, Id, Protocol, Sel};

/// What a proxy does just as NSObject does.
const INSTANCE_METHODS: &[&str] = &[
    "_isDeallocating",
    "_tryRetain",
    "allowsWeakReference",
    "autorelease",
    "class",
    "dealloc",
    "debugDescription",
    "description",
    "finalize",
    "forwardingTargetForSelector:",
    "hash",
    "isEqual:",
    "isFault",
    "performSelector:",
    "performSelector:withObject:",
    "performSelector:withObject:withObject:",
    "release",
    "retain",
    "retainCount",
    "retainWeakReference",
    "self",
    "superclass",
    "zone",
];

pub fn exports(e: &mut Exports) {
    objc::define_class(e, "NSProxy", None, describe);
}

fn describe(c: &mut ClassBuilder) {
    c.borrow_methods("NSObject", |is_meta, selector| match is_meta {
        true => !["load", "new", "init"].contains(&selector),
        false => INSTANCE_METHODS.contains(&selector),
    });
    c.method("isProxy", |_: &mut Machine, _: Id| Ok(true));
    c.method(
        "methodSignatureForSelector:",
        |m: &mut Machine, _: Id, _: Sel| -> Result<Id> {
            Err(abstract_method(m, "methodSignatureForSelector:"))
        },
    );
    c.method(
        "forwardInvocation:",
        |m: &mut Machine, _: Id, _: Id| -> Result<()> {
            Err(abstract_method(m, "forwardInvocation:"))
        },
    );
    c.method(
        "doesNotRecognizeSelector:",
        |m: &mut Machine, _: Id, selector: Sel| -> Result<()> {
            let call = format!("doesNotRecognizeSelector:{}", selector.name(m)?);
            Err(abstract_method(m, &call))
        },
    );
    for name in ["isKindOfClass:", "isMemberOfClass:"] {
        c.method(name, |m: &mut Machine, this: Id, _: Class| {
            ask_real_object(m, this)
        });
    }
    c.method(
        "respondsToSelector:",
        |m: &mut Machine, this: Id, _: Sel| ask_real_object(m, this),
    );
    c.method(
        "conformsToProtocol:",
        |m: &mut Machine, this: Id, _: Protocol| ask_real_object(m, this),
    );
}

fn abstract_method(m: &mut Machine, call: &str) -> Stop {
    raise(
        m,
        "NSInvalidArgumentException",
        format!("*** -[NSProxy {call}] called!"),
    )
}

/// Hands the running method, which answers yes or no, to `forwardInvocation:`.
fn ask_real_object(m: &mut Machine, this: Id) -> Result<bool> {
    let selector = Sel(m.cpu.x(1));
    let signature = m.preserving_arguments(|m| {
        let root = objc::host_class(m, "NSObject")?;
        signature::for_selector(m, root, selector)
    })?;
    let invocation = invocation::capture(m, signature)?;
    objc::send::<()>(m, this, "forwardInvocation:", (invocation,))?;
    invocation::deliver_result(m, invocation)?;
    Ok(m.cpu.x(0) != 0)
}
