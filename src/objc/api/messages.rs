//! The messenger's symbols.

use crate::dyld::Exports;
use crate::machine::Machine;
use crate::objc::messenger::Messenger;
use crate::objc::runtime::runtime;
use crate::objc::{forward, send};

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
    e.function("lookUpImpOrForward", send::look_up_for_guest);
    e.function("objc_setForwardHandler", forward::set_forward_handler);
    e.symbol("_objc_empty_cache", |m| Ok(runtime(m).empty_cache));
    e.symbol("_objc_empty_vtable", |_| Ok(0));
}
