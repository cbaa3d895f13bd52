//! NSMutableAttributedString, on top of `replaceCharactersInRange:withString:` and
//! `setAttributes:range:`.

use super::{
    CLASS, MUTABLE_CLASS, REPLACE, SET_ATTRIBUTES, all_runs, check_range, length, runs, text,
};
use crate::dyld::Exports;
use crate::frameworks::foundation::range::NSRange;
use crate::frameworks::foundation::string::new_string;
use crate::frameworks::support::objects::{self, misuse, require_argument};
use crate::machine::{Arguments, Machine, Result};
use crate::objc::{self, ClassBuilder, Id};

const PROXY: &str = "NSMutableStringProxyForMutableAttributedString";

pub fn exports(e: &mut Exports) {
    objc::define_class(e, MUTABLE_CLASS, Some(CLASS), |c| {
        describe_characters(c);
        describe_attributes(c);
    });
    objc::define_class(e, PROXY, Some("NSMutableString"), describe_proxy);
}

fn describe_characters(c: &mut ClassBuilder) {
    objects::describe_primitive(c, REPLACE);
    c.method("replaceCharactersInRange:withAttributedString:", replace);
    c.method(
        "insertAttributedString:atIndex:",
        |m: &mut Machine, this: Id, other: Id, index: u64| {
            replace(m, this, NSRange::new(index, 0), other)
        },
    );
    c.method(
        "appendAttributedString:",
        |m: &mut Machine, this: Id, other: Id| {
            let end = length(m, this)?;
            replace(m, this, NSRange::new(end, 0), other)
        },
    );
    c.method(
        "setAttributedString:",
        |m: &mut Machine, this: Id, other: Id| {
            let whole = NSRange::new(0, length(m, this)?);
            replace(m, this, whole, other)
        },
    );
    c.method(
        "deleteCharactersInRange:",
        |m: &mut Machine, this: Id, range: NSRange| {
            let empty = new_string(m, "")?;
            objc::send::<()>(m, this, REPLACE, (range, empty))
        },
    );
    c.method("mutableString", |m: &mut Machine, this: Id| {
        let proxy = objects::instantiate(m, PROXY)?;
        Proxy::owner.set(m, proxy, this)?;
        objc::autorelease(m, proxy)
    });
    // These are for subclasses to override.
    for selector in ["beginEditing", "endEditing"] {
        c.method(selector, |_: &mut Machine, _: Id| Ok(()));
    }
}

fn replace(m: &mut Machine, this: Id, range: NSRange, other: Id) -> Result<()> {
    require_argument(
        m,
        this,
        "replaceCharactersInRange:withAttributedString:",
        other,
    )?;
    let (text, runs) = (text(m, other)?, all_runs(m, other)?);
    objc::send::<()>(m, this, REPLACE, (range, text))?;
    runs.into_iter().try_for_each(|(run, attributes)| {
        objc::send(
            m,
            this,
            SET_ATTRIBUTES,
            (
                attributes,
                NSRange::new(range.location.wrapping_add(run.location), run.length),
            ),
        )
    })
}

fn describe_attributes(c: &mut ClassBuilder) {
    objects::describe_primitive(c, SET_ATTRIBUTES);
    c.method(
        "addAttribute:value:range:",
        |m: &mut Machine, this: Id, name: Id, value: Id, range: NSRange| {
            if value.is_nil() {
                return Err(misuse(
                    m,
                    "NSInvalidArgumentException",
                    this,
                    "addAttribute:value:range:",
                    "nil value",
                ));
            }
            edit_attributes(m, this, range, "setObject:forKey:", (value, name))
        },
    );
    c.method(
        "addAttributes:range:",
        |m: &mut Machine, this: Id, attributes: Id, range: NSRange| {
            edit_attributes(m, this, range, "addEntriesFromDictionary:", (attributes,))
        },
    );
    c.method(
        "removeAttribute:range:",
        |m: &mut Machine, this: Id, name: Id, range: NSRange| {
            edit_attributes(m, this, range, "removeObjectForKey:", (name,))
        },
    );
}

/// Sends `edit` to a mutable copy of each run's dictionary.
fn edit_attributes(
    m: &mut Machine,
    this: Id,
    range: NSRange,
    edit: &str,
    arguments: impl Arguments + Copy,
) -> Result<()> {
    check_range(m, this, SET_ATTRIBUTES, range)?;
    runs(m, this, range)?
        .into_iter()
        .try_for_each(|(run, attributes)| {
            let copy = objc::send(m, attributes, "mutableCopy", ())?;
            objc::autorelease(m, copy)?;
            objc::send::<()>(m, copy, edit, arguments)?;
            objc::send(m, this, SET_ATTRIBUTES, (copy, run))
        })
}

objc::state!(
    struct Proxy {
        #[strong]
        owner: Id,
    }
);

fn describe_proxy(c: &mut ClassBuilder) {
    c.state::<Proxy>();
    c.method("length", |m: &mut Machine, this: Id| {
        length(m, Proxy::owner.get(m, this)?)
    });
    c.method(
        "characterAtIndex:",
        |m: &mut Machine, this: Id, index: u64| {
            let text = text(m, Proxy::owner.get(m, this)?)?;
            objc::send::<u16>(m, text, "characterAtIndex:", (index,))
        },
    );
    c.method(
        REPLACE,
        |m: &mut Machine, this: Id, range: NSRange, text: Id| {
            objc::send::<()>(m, Proxy::owner.get(m, this)?, REPLACE, (range, text))
        },
    );
}
