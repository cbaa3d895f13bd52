//! The messenger's symbols.

use crate::dyld::Exports;
use crate::machine::{Machine, Next, Ptr, Result};
use crate::objc::lookup::{Lookup, look_up};
use crate::objc::messenger::{IMP_REGISTER, Messenger};
use crate::objc::runtime::runtime;
use crate::objc::{Class, Id, Imp, Method, Sel, forward, send};

pub fn exports(e: &mut Exports) {
    let mut assembled = |name: &'static str, address: fn(&Messenger) -> u64| {
        e.symbol(name, move |m: &mut Machine| {
            Ok(address(&runtime(m).messenger))
        });
    };
    assembled("objc_msgSend", |messenger| messenger.send);
    assembled("objc_msgSendSuper", |messenger| messenger.send_super);
    assembled("objc_msgSendSuper2", |messenger| messenger.send_super2);
    assembled("_objc_msgForward", |messenger| messenger.forward);
    e.alias("objc_msgSend_noarg", "objc_msgSend");
    e.alias("objc_msgSend_debug", "objc_msgSend");
    e.alias("objc_msgSendSuper2_debug", "objc_msgSendSuper2");
    e.function(
        "objc_msgLookup",
        |m: &mut Machine, receiver: Id, selector: Sel| {
            look_up_for_caller(m, receiver, selector, receiver.class(m)?)
        },
    );
    e.function(
        "objc_msgLookupSuper2",
        |m: &mut Machine, target: Ptr<[u64; 2]>, selector: Sel| {
            let [receiver, class] = target.read(m)?;
            m.cpu.set_x(0, receiver);
            look_up_for_caller(m, Id(receiver), selector, Class(class).superclass(m)?)
        },
    );
    e.function("method_invoke", |m: &mut Machine, _: Id, method: Method| {
        m.cpu.set_x(1, method.selector(m)?.0);
        Ok(Next::Jump(method.imp(m)?.0))
    });
    e.function("lookUpImpOrForward", send::look_up_for_guest);
    e.function("objc_setForwardHandler", forward::set_forward_handler);
    e.symbol("_objc_empty_cache", |m| Ok(runtime(m).empty_cache));
    e.symbol("_objc_empty_vtable", |_| Ok(0));
}

/// Leaves the implementation in x17 and the arguments as they were, for the caller to branch.
fn look_up_for_caller(m: &mut Machine, receiver: Id, selector: Sel, class: Class) -> Result<()> {
    let flags = Lookup::INITIALIZE | Lookup::RESOLVER | Lookup::CACHE;
    let imp = match class {
        Class::NIL => Imp(runtime(m).messenger.return_nil),
        _ => m.preserving_arguments(|m| look_up(m, receiver, selector, class, flags))?,
    };
    let imp = imp.for_guest(m)?;
    m.cpu.set_x(IMP_REGISTER, imp.0);
    Ok(())
}
