//! Selectors, classes, protocols and objects as strings, and back.

use super::string::{new_string, string_value};
use crate::dyld::{self, Exports};
use crate::machine::{Machine, Ptr, Result};
use crate::objc::{self, Class, Id, Protocol, Sel};

pub fn exports(e: &mut Exports) {
    e.function("NSStringFromSelector", |m: &mut Machine, selector: Sel| {
        name_unless_nil(m, selector.is_nil(), |m| selector.name(m))
    });
    e.function("NSStringFromClass", class_name);
    e.function(
        "NSStringFromProtocol",
        |m: &mut Machine, protocol: Protocol| {
            name_unless_nil(m, protocol.is_nil(), |m| protocol.name(m))
        },
    );
    e.function("NSSelectorFromString", |m: &mut Machine, name: Id| {
        named(m, name, |m, name| objc::selector(m, name).map(Some))
    });
    e.function("NSClassFromString", |m: &mut Machine, name: Id| {
        named(m, name, objc::look_up_class)
    });
    e.function("NSProtocolFromString", |m: &mut Machine, name: Id| {
        named(m, name, |m, name| Ok(objc::protocol_named(m, name)))
    });
    e.function("NSDefaultMallocZone", |m: &mut Machine| {
        let default_zone = dyld::system_symbol(m, "malloc_default_zone")?;
        m.call::<Ptr<()>>(default_zone, ())
    });
    objc::extend_class(e, "NSObject", |c| {
        c.class_method("description", class_name);
        c.method("description", |m: &mut Machine, this: Id| {
            let text = format!("<{}: {:#x}>", claimed_class_name(m, this)?, this.0);
            new_string(m, &text)
        });
        c.method("className", |m: &mut Machine, this: Id| {
            let name = claimed_class_name(m, this)?;
            new_string(m, &name)
        });
    });
}

fn claimed_class_name(m: &mut Machine, object: Id) -> Result<String> {
    objc::send::<Class>(m, object, "class", ())?.name(m)
}

fn class_name(m: &mut Machine, class: Class) -> Result<Id> {
    name_unless_nil(m, class.is_nil(), |m| class.name(m))
}

fn name_unless_nil(
    m: &mut Machine,
    is_nil: bool,
    name: impl FnOnce(&Machine) -> Result<String>,
) -> Result<Id> {
    match is_nil {
        true => Ok(Id::NIL),
        false => new_string(m, &name(m)?),
    }
}

fn named<T: Default>(
    m: &mut Machine,
    name: Id,
    find: fn(&mut Machine, &str) -> Result<Option<T>>,
) -> Result<T> {
    if name.is_nil() {
        return Ok(T::default());
    }
    let name = string_value(m, name)?;
    Ok(find(m, &name)?.unwrap_or_default())
}
