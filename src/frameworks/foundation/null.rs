//! NSNull.

use super::collection::cluster::{describe_copy_as_retain, pointer_constant, static_instance};
use super::string::new_string;
use crate::dyld::{self, Exports};
use crate::machine::{Machine, Ptr, Result};
use crate::objc::{self, Class, Id, define_class};

pub fn null(m: &mut Machine) -> Result<Id> {
    dyld::system_symbol(m, "__kCFNull").map(Id)
}

pub fn exports(e: &mut Exports) {
    define_class(e, "NSNull", Some("NSObject"), |c| {
        objc::describe_immortal(c);
        describe_copy_as_retain(c);
        c.class_method("null", |m: &mut Machine, _: Class| null(m));
        c.class_method("allocWithZone:", |m: &mut Machine, _: Class, _: Ptr<()>| {
            null(m)
        });
        c.method("description", |m: &mut Machine, _: Id| {
            new_string(m, "<null>")
        });
    });
    e.symbol("__kCFNull", |m| static_instance(m, "NSNull", 0));
    pointer_constant(e, "kCFNull", "__kCFNull");
}
