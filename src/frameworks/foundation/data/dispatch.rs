//! Dispatch data, which is a kind of NSData.

use crate::dyld::Exports;
use crate::frameworks::support::objects;
use crate::libsystem::dispatch;
use crate::machine::{Machine, Ptr};
use crate::objc::{self, Id};

const CLASS: &str = "OS_dispatch_data";

pub fn exports(e: &mut Exports) {
    objc::define_class(e, CLASS, Some("NSData"), |c| {
        c.adopts(CLASS);
        c.method("bytes", |m: &mut Machine, this: Id| {
            dispatch::contiguous_bytes(m, this.0).map(Ptr::<u8>::new)
        });
        c.method("length", |m: &mut Machine, this: Id| {
            dispatch::data_len(m, this.0)
        });
        c.method(
            "copyWithZone:",
            |m: &mut Machine, this: Id, _zone: Ptr<()>| objc::retain(m, this),
        );
        c.method("classForCoder", |m: &mut Machine, _: Id| {
            objects::class(m, "NSData")
        });
        c.on_dealloc(|m, this| dispatch::dispose(m, this.0));
    });
    objc::define_class(
        e,
        "OS_dispatch_data_empty",
        Some(CLASS),
        objc::describe_immortal,
    );
}
