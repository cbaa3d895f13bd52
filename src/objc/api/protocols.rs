//! Asking about protocols.

use super::support::{copy_list, with_class};
use crate::dyld::Exports;
use crate::machine::{CStr, Machine, Ptr};
use crate::objc::protocols::protocol_named;
use crate::objc::{Class, Protocol};

pub fn exports(e: &mut Exports) {
    e.function(
        "class_copyProtocolList",
        |m: &mut Machine, class: Class, count: Ptr<u32>| {
            let protocols = with_class(m, class, |m, class| class.protocols(m))?;
            copy_list(m, &protocols, count)
        },
    );
    e.function(
        "class_conformsToProtocol",
        |m: &mut Machine, class: Class, protocol: Protocol| {
            with_class(m, class, |m, class| {
                Ok(!protocol.is_nil() && class.adopts(m, protocol)?)
            })
        },
    );
    e.function("protocol_getName", |m: &mut Machine, protocol: Protocol| {
        Ok(protocol.data(m)?.name)
    });
    e.function("objc_getProtocol", |m: &mut Machine, name: CStr| {
        Ok(protocol_named(m, &name.text(m)?).unwrap_or_default())
    });
}
