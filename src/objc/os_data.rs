//! The classes of dispatch data, and of the channels that carry it.

use super::host_class::define_class;
use super::ns_object::describe_immortal;
use super::types::{Id, Sel};
use crate::dyld::Exports;
use crate::machine::{Machine, Result, Stop};

pub fn exports(e: &mut Exports) {
    let base = Some("OS_dispatch_object");
    define_class(e, "OS_dispatch_io", base, |c| c.adopts("OS_dispatch_io"));
    define_class(e, "OS_dispatch_data", base, |c| {
        c.adopts("OS_dispatch_data");
        // On a device it is an NSData, so NSObject's answers would be wrong.
        c.method(
            "forwardingTargetForSelector:",
            |m: &mut Machine, _: Id, selector: Sel| -> Result<Id> {
                Err(unbridged(&m.mem.text(selector.0)?))
            },
        );
        c.method("isEqual:", |_: &mut Machine, this: Id, other: Id| {
            (this == other)
                .then_some(true)
                .ok_or_else(|| unbridged("isEqual:"))
        });
    });
    define_class(
        e,
        "OS_dispatch_data_empty",
        Some("OS_dispatch_data"),
        describe_immortal,
    );
}

fn unbridged(selector: &str) -> Stop {
    Stop::unimplemented(format!("dispatch data as an NSData (-{selector})"))
}
