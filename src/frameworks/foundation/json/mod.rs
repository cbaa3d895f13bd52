//! NSJSONSerialization.

mod read;
mod write;

use super::collection::invalid_argument;
use super::data::{data_bytes, new_data};
use crate::dyld::Exports;
use crate::frameworks::support::failure::reporting;
use crate::frameworks::support::objects::misuse;
use crate::machine::{Machine, Ptr};
use crate::objc::inquiries::{Syntax, note_parse};
use crate::objc::{Class, ClassBuilder, Id, define_class};

const MAX_DEPTH: usize = 512;
/// The same bit among the options for reading and for writing.
const FRAGMENTS_ALLOWED: u64 = 4;

pub fn exports(e: &mut Exports) {
    define_class(e, "NSJSONSerialization", Some("NSObject"), describe);
}

fn describe(c: &mut ClassBuilder) {
    c.class_method(
        "JSONObjectWithData:options:error:",
        |m: &mut Machine, _: Class, data: Id, options: u64, out: Ptr<Id>| {
            if data.is_nil() {
                return Err(invalid_argument(m, "data parameter is nil"));
            }
            let bytes = data_bytes(m, data)?;
            note_parse(m, Syntax::Json, &bytes);
            reporting(m, out, |m| read::parse(m, &bytes, options))
        },
    );
    const WRITE: &str = "dataWithJSONObject:options:error:";
    c.class_method(
        WRITE,
        |m: &mut Machine, class: Class, object: Id, options: u64, _: Ptr<Id>| {
            let misused = |m: &mut Machine, problem| {
                misuse(
                    m,
                    "NSInvalidArgumentException",
                    class.into(),
                    WRITE,
                    problem,
                )
            };
            if object.is_nil() {
                return Err(misused(m, "value parameter is nil"));
            }
            if options & FRAGMENTS_ALLOWED == 0 && !write::is_container(m, object)? {
                return Err(misused(m, "Invalid top-level type in JSON write"));
            }
            match write::text(m, object, options)? {
                Ok(text) => new_data(m, text.as_bytes()),
                Err(reason) => Err(invalid_argument(m, reason)),
            }
        },
    );
    c.class_method(
        "isValidJSONObject:",
        |m: &mut Machine, _: Class, object: Id| {
            Ok(write::is_container(m, object)? && write::text(m, object, 0)?.is_ok())
        },
    );
}
