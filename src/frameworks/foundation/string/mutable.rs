//! NSMutableString, on top of `replaceCharactersInRange:withString:`.

use super::{formatted, new_string_utf16, storage, string_length, string_utf16, whole_range};
use crate::frameworks::foundation::range::NSRange;
use crate::frameworks::support::objects::{self, construct, require_argument};
use crate::machine::{Machine, Result, Variadic};
use crate::objc::{self, Class, ClassBuilder, Id};

const PRIMITIVE: &str = "replaceCharactersInRange:withString:";

pub fn describe(c: &mut ClassBuilder) {
    objects::describe_primitive(c, PRIMITIVE);
    c.class_method(
        "stringWithCapacity:",
        |m: &mut Machine, class: Class, capacity: u64| {
            construct(m, class, "initWithCapacity:", (capacity,))
        },
    );
    c.method(
        "initWithCapacity:",
        |_: &mut Machine, this: Id, _capacity: u64| Ok(this),
    );
    c.method("appendString:", |m: &mut Machine, this: Id, text: Id| {
        let end = string_length(m, this)?;
        replace_with_string(m, this, "appendString:", NSRange::new(end, 0), text)
    });
    c.method(
        "appendFormat:",
        |m: &mut Machine, this: Id, format: Id, rest: Variadic| {
            require_argument(m, this, "appendFormat:", format)?;
            let units = formatted(m, format, rest.0)?;
            append(m, this, "appendFormat:", &units)
        },
    );
    c.method(
        "insertString:atIndex:",
        |m: &mut Machine, this: Id, text: Id, index: u64| {
            replace_with_string(
                m,
                this,
                "insertString:atIndex:",
                NSRange::new(index, 0),
                text,
            )
        },
    );
    c.method(
        "deleteCharactersInRange:",
        |m: &mut Machine, this: Id, range: NSRange| {
            replace(m, this, "deleteCharactersInRange:", range, &[])
        },
    );
    c.method("setString:", |m: &mut Machine, this: Id, text: Id| {
        let range = whole_range(m, this)?;
        replace_with_string(m, this, "setString:", range, text)
    });
}

fn replace_with_string(
    m: &mut Machine,
    this: Id,
    selector: &str,
    range: NSRange,
    text: Id,
) -> Result<()> {
    require_argument(m, this, selector, text)?;
    let units = string_utf16(m, text)?;
    replace(m, this, selector, range, &units)
}

pub fn append(m: &mut Machine, this: Id, selector: &str, units: &[u16]) -> Result<()> {
    let end = string_length(m, this)?;
    replace(m, this, selector, NSRange::new(end, 0), units)
}

/// `selector` is the method that an exception names.
pub fn replace(
    m: &mut Machine,
    this: Id,
    selector: &str,
    range: NSRange,
    units: &[u16],
) -> Result<()> {
    if storage::is_concrete(m, this)? {
        return storage::splice(m, this, selector, range, units);
    }
    let text = new_string_utf16(m, units)?;
    objc::send(m, this, PRIMITIVE, (range, text))
}
