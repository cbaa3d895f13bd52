//! NSObject, the `_objc_root*` functions behind it, and libobjc's other classes.

use super::fast_paths::{alloc_or_send, alloc_then_init};
use super::host_class::{ClassBuilder, define_class};
use super::lookup::{implementation_or_forward, responds_to};
use super::send::{send, tail_send, tail_send_selector};
use super::types::{Class, Id, Imp, Protocol, Sel};
use super::{arc, express, forward, instance, log, realize, refcount, tagged};
use crate::dyld::{self, Exports};
use crate::machine::{CStr, Machine, OrJump, Ptr, Result};

pub fn exports(e: &mut Exports) {
    define_class(e, "NSObject", None, |c| {
        describe_life(c);
        describe_retain_count(c);
        describe_identity(c);
        describe_messaging(c);
        express::describe_root(c);
    });
    define_class(e, "Protocol", Some("NSObject"), describe_protocol);
    define_class(e, "__IncompleteProtocol", Some("NSObject"), |_| {});
    define_class(
        e,
        "__NSUnrecognizedTaggedPointer",
        Some("NSObject"),
        describe_immortal,
    );

    e.function("objc_noop_imp", this);
    e.function(
        "_objc_deallocOnMainThreadHelper",
        |m: &mut Machine, this: Id| tail_send::<()>(m, this, "dealloc", &[]),
    );
    e.function("_objc_rootInit", this);
    e.function("_objc_rootHash", hash);
    e.function("_objc_rootZone", zone);
    e.function("_objc_rootAlloc", alloc);
    e.function("_objc_rootAllocWithZone", instance::root_alloc);
    e.function("_objc_rootDealloc", instance::root_dealloc);
    e.function("_objc_rootRetain", arc::root_retain);
    e.function("_objc_rootRelease", arc::root_release);
    e.function("_objc_rootReleaseWasZero", refcount::release);
    e.function("_objc_rootAutorelease", arc::root_autorelease);
    e.function("_objc_rootTryRetain", try_retain);
    e.function("_objc_rootIsDeallocating", is_deallocating);
    e.function("_objc_rootRetainCount", retain_count);
    e.function("_objc_rootFinalize", |m: &mut Machine| -> Result<()> {
        Err(log::fatal(
            m,
            "_objc_rootFinalize called with garbage collection off",
        ))
    });
}

fn this(_: &mut Machine, this: Id) -> Result<Id> {
    Ok(this)
}

fn nothing(_: &mut Machine, _: Id) -> Result<()> {
    Ok(())
}

fn answer(value: bool) -> impl Fn(&mut Machine, Id) -> Result<bool> + Copy {
    move |_, _| Ok(value)
}

#[derive(Clone, Default)]
struct AddressHashes(u64);

/// How many hashes this thread has made from an address, by which a collection tells that a
/// key's own hash is built on one.
pub fn address_hashes(m: &Machine) -> u64 {
    m.thread_state::<AddressHashes>().map_or(0, |count| count.0)
}

pub fn note_address_hash(m: &mut Machine) {
    m.thread_state_mut::<AddressHashes>().0 += 1;
}

fn hash(m: &mut Machine, this: Id) -> Result<u64> {
    note_address_hash(m);
    Ok(this.0)
}

fn zone(m: &mut Machine, _: Id) -> Result<Ptr<()>> {
    let default_zone = dyld::system_symbol(m, "malloc_default_zone")?;
    m.call(default_zone, ())
}

fn alloc(m: &mut Machine, class: Class) -> Result<OrJump<Id>> {
    alloc_or_send(m, class, true)
}

fn try_retain(m: &mut Machine, this: Id) -> Result<bool> {
    refcount::retain(m, this, true)
}

fn is_deallocating(m: &mut Machine, this: Id) -> Result<bool> {
    refcount::is_deallocating(m, this)
}

fn retain_count(m: &mut Machine, this: Id) -> Result<u64> {
    refcount::retain_count(m, this)
}

fn describe_life(c: &mut ClassBuilder) {
    c.class_method("load", nothing);
    c.class_method("initialize", nothing);
    c.class_method("alloc", alloc);
    c.class_method(
        "allocWithZone:",
        |m: &mut Machine, class: Class, _zone: Ptr<()>| instance::root_alloc(m, class),
    );
    c.class_method("new", |m: &mut Machine, class: Class| {
        alloc_then_init(m, class, false)
    });
    c.method_of_both("init", this);
    c.method("dealloc", instance::dispose);
    c.class_method("dealloc", nothing);
    c.method("finalize", nothing);
    c.method_of_both("zone", zone);
    c.method("copy", |m: &mut Machine, this: Id| {
        tail_send::<Id>(m, this, "copyWithZone:", &[0])
    });
    c.method("mutableCopy", |m: &mut Machine, this: Id| {
        tail_send::<Id>(m, this, "mutableCopyWithZone:", &[0])
    });
    for name in ["copy", "mutableCopy"] {
        c.class_method(name, this);
    }
    for name in ["copyWithZone:", "mutableCopyWithZone:"] {
        c.class_method(name, |_: &mut Machine, this: Id, _zone: Ptr<()>| Ok(this));
    }
}

fn describe_retain_count(c: &mut ClassBuilder) {
    c.method("retain", arc::root_retain);
    c.method("release", arc::root_release);
    c.method("autorelease", arc::root_autorelease);
    c.method("retainCount", |m: &mut Machine, this: Id| {
        tagged::claimed_retain_count(m, this)?.map_or_else(|| retain_count(m, this), Ok)
    });
    c.method("_tryRetain", try_retain);
    c.method("_isDeallocating", is_deallocating);
    c.method("allowsWeakReference", |m: &mut Machine, this: Id| {
        Ok(!send::<bool>(m, this, "_isDeallocating", ())?)
    });
    c.method("retainWeakReference", |m: &mut Machine, this: Id| {
        tail_send::<bool>(m, this, "_tryRetain", &[])
    });
    c.class_method("retain", this);
    c.class_method("release", nothing);
    c.class_method("autorelease", this);
    c.class_method("retainCount", |_: &mut Machine, _: Id| Ok(u64::MAX));
    c.class_method("_isDeallocating", answer(false));
    for name in ["_tryRetain", "allowsWeakReference", "retainWeakReference"] {
        c.class_method(name, answer(true));
    }
}

/// The retain methods of a class whose instances are never freed.
pub fn describe_immortal(c: &mut ClassBuilder) {
    c.method("retain", this);
    c.method("release", nothing);
    c.method("autorelease", this);
    c.method("retainCount", |_: &mut Machine, _: Id| Ok(u64::MAX));
    c.method("_tryRetain", answer(true));
    c.method("_isDeallocating", answer(false));
}

/// What the object says its class is.
fn claimed_class(m: &mut Machine, this: Id) -> Result<Class> {
    send(m, this, "class", ())
}

fn conforms_to(m: &mut Machine, class: Class, protocol: Protocol) -> Result<bool> {
    let mut ancestry = realize::realize(m, class)?.ancestry();
    while let Some(ancestor) = ancestry.next(m)?.filter(|_| !protocol.is_nil()) {
        if ancestor.adopts(m, protocol)? {
            return Ok(true);
        }
    }
    Ok(false)
}

fn describe_identity(c: &mut ClassBuilder) {
    c.method_of_both("self", this);
    c.method("class", |m: &mut Machine, this: Id| this.class(m));
    c.class_method("class", |_: &mut Machine, class: Class| Ok(class));
    c.method("superclass", |m: &mut Machine, this: Id| {
        claimed_class(m, this)?.superclass(m)
    });
    c.class_method("superclass", |m: &mut Machine, class: Class| {
        class.superclass(m)
    });
    c.method(
        "isMemberOfClass:",
        |m: &mut Machine, this: Id, class: Class| Ok(claimed_class(m, this)? == class),
    );
    c.class_method(
        "isMemberOfClass:",
        |m: &mut Machine, this: Id, class: Class| Ok(this.class(m)? == class),
    );
    c.method(
        "isKindOfClass:",
        |m: &mut Machine, this: Id, class: Class| {
            super::inquiries::note_class_test(m, this, class);
            claimed_class(m, this)?.inherits_from(m, class)
        },
    );
    c.class_method(
        "isKindOfClass:",
        |m: &mut Machine, this: Id, class: Class| this.is_kind_of(m, class),
    );
    c.class_method(
        "isSubclassOfClass:",
        |m: &mut Machine, this: Class, class: Class| this.inherits_from(m, class),
    );
    c.class_method(
        "isAncestorOfObject:",
        |m: &mut Machine, this: Class, object: Id| claimed_class(m, object)?.inherits_from(m, this),
    );
    c.method(
        "conformsToProtocol:",
        |m: &mut Machine, this: Id, protocol: Protocol| {
            let class = claimed_class(m, this)?;
            conforms_to(m, class, protocol)
        },
    );
    c.class_method("conformsToProtocol:", conforms_to);
    c.method_of_both("hash", hash);
    c.method_of_both("isEqual:", |_: &mut Machine, this: Id, other: Id| {
        Ok(this == other)
    });
    c.method_of_both("isProxy", answer(false));
    c.method_of_both("isFault", answer(false));
    c.method_of_both("debugDescription", |m: &mut Machine, this: Id| {
        tail_send::<Id>(m, this, "description", &[])
    });
}

fn require_selector(m: &mut Machine, this: Id, selector: Sel) -> Result<()> {
    if selector.is_nil() {
        send(m, this, "doesNotRecognizeSelector:", (selector,))
    } else {
        Ok(())
    }
}

fn perform(m: &mut Machine, this: Id, selector: Sel, arguments: &[u64]) -> Result<OrJump<Id>> {
    require_selector(m, this, selector)?;
    Ok(tail_send_selector(m, this, selector, arguments))
}

fn method_for(m: &mut Machine, this: Id, class: Class, selector: Sel) -> Result<Imp> {
    require_selector(m, this, selector)?;
    implementation_or_forward(m, class, selector)?.for_guest(m)
}

fn describe_messaging(c: &mut ClassBuilder) {
    c.method(
        "respondsToSelector:",
        |m: &mut Machine, this: Id, selector: Sel| {
            let class = claimed_class(m, this)?;
            responds_to(m, this, selector, class)
        },
    );
    c.class_method(
        "respondsToSelector:",
        |m: &mut Machine, this: Id, selector: Sel| responds_to(m, this, selector, this.class(m)?),
    );
    c.class_method(
        "instancesRespondToSelector:",
        |m: &mut Machine, class: Class, selector: Sel| responds_to(m, Id::NIL, selector, class),
    );
    c.method_of_both(
        "methodForSelector:",
        |m: &mut Machine, this: Id, selector: Sel| method_for(m, this, this.class(m)?, selector),
    );
    c.class_method(
        "instanceMethodForSelector:",
        |m: &mut Machine, class: Class, selector: Sel| method_for(m, class.into(), class, selector),
    );
    c.method_of_both(
        "performSelector:",
        |m: &mut Machine, this: Id, selector: Sel| perform(m, this, selector, &[]),
    );
    c.method_of_both(
        "performSelector:withObject:",
        |m: &mut Machine, this: Id, selector: Sel, first: Id| {
            perform(m, this, selector, &[first.0])
        },
    );
    c.method_of_both(
        "performSelector:withObject:withObject:",
        |m: &mut Machine, this: Id, selector: Sel, first: Id, second: Id| {
            perform(m, this, selector, &[first.0, second.0])
        },
    );
    for name in ["resolveInstanceMethod:", "resolveClassMethod:"] {
        c.class_method(name, |_: &mut Machine, _: Id, _: Sel| Ok(false));
    }
    c.method_of_both(
        "forwardingTargetForSelector:",
        |_: &mut Machine, _: Id, _: Sel| Ok(Id::NIL),
    );
    c.method_of_both(
        "forwardInvocation:",
        |m: &mut Machine, this: Id, invocation: Id| {
            let selector: Sel = send(m, invocation, "selector", ())?;
            tail_send::<()>(m, this, "doesNotRecognizeSelector:", &[selector.0])
        },
    );
    c.method_of_both(
        "doesNotRecognizeSelector:",
        |m: &mut Machine, this: Id, selector: Sel| -> Result<()> {
            let message = forward::unrecognized_selector(m, this, selector)?;
            Err(log::fatal(m, message))
        },
    );
}

fn describe_protocol(c: &mut ClassBuilder) {
    describe_immortal(c);
    c.method("name", |m: &mut Machine, this: Protocol| -> Result<CStr> {
        Ok(this.data(m)?.name)
    });
    c.method(
        "conformsTo:",
        |m: &mut Machine, this: Protocol, other: Protocol| {
            Ok(!other.is_nil() && this.conforms_to(m, other)?)
        },
    );
    c.method("hash", |_: &mut Machine, _: Protocol| Ok(23u64));
    c.method(
        "isEqual:",
        |m: &mut Machine, this: Protocol, other: Protocol| {
            let is_protocol = Id(other.0).is_kind_of(m, Id(this.0).class(m)?)?;
            Ok(is_protocol && this.name(m)? == other.name(m)?)
        },
    );
}
