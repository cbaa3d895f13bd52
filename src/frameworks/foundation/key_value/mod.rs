//! Key-value coding on NSObject.

mod accessors;
mod boxing;
mod collections;
mod mutators;
mod observing;
mod proxies;
mod to_many;

use accessors::{find_accessor, find_method, method_name};
use boxing::Boxable;
use observing::Change;
pub use observing::defaults_observing;

use super::array::array_items;
use super::collection::invalid_argument;
use super::dictionary::{dictionary_entries, new_dictionary};
use super::null::null;
use super::raise;
use super::string::{new_string, string_constant, string_value};
use crate::dyld::{self, Exports};
use crate::machine::{CStr, Machine, Ptr, Result, Stop};
use crate::objc::{self, Class, ClassBuilder, Id, extend_class, send};

pub fn exports(e: &mut Exports) {
    extend_class(e, "NSObject", describe_coding);
    string_constant(e, "NSUndefinedKeyException", "NSUnknownKeyException");
    collections::exports(e);
    observing::exports(e);
    proxies::exports(e);
    to_many::exports(e);
}

/// Calls one of libobjc's C functions.
fn runtime_call<R: crate::machine::Passed>(
    m: &mut Machine,
    name: &str,
    arguments: impl crate::machine::Arguments,
) -> Result<R> {
    dyld::system_symbol(m, name).and_then(|function| m.call_host(function, arguments))
}

fn capitalized(key: &str) -> String {
    let mut text = key.to_owned();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

fn key_text(m: &mut Machine, this: Id, selector: &str, key: Id) -> Result<String> {
    if key.is_nil() {
        let verb = if selector.starts_with("set") {
            "set"
        } else {
            "retrieve"
        };
        let label = label(m, this, selector)?;
        return Err(invalid_argument(
            m,
            format!("{label}: attempt to {verb} a value for a nil key"),
        ));
    }
    string_value(m, key)
}

fn label(m: &mut Machine, this: Id, selector: &str) -> Result<String> {
    let class: Class = send(m, this, "class", ())?;
    Ok(format!("[<{} {:#x}> {selector}]", class.name(m)?, this.0))
}

struct Variable {
    ivar: Ptr<()>,
    address: u64,
    boxable: Boxable,
}

fn find_variable(m: &mut Machine, this: Id, key: &str) -> Result<Option<Variable>> {
    let claimed: Class = send(m, this, "class", ())?;
    if !send::<bool>(m, claimed, "accessInstanceVariablesDirectly", ())? {
        return Ok(None);
    }
    let upper = capitalized(key);
    for name in [
        format!("_{key}"),
        format!("_is{upper}"),
        key.to_owned(),
        format!("is{upper}"),
    ] {
        let (class, name) = (this.class(m)?, objc::selector(m, &name)?);
        let ivar: Ptr<()> = runtime_call(m, "class_getInstanceVariable", (class, name))?;
        if !ivar.is_null() {
            let address = this
                .0
                .wrapping_add(runtime_call(m, "ivar_getOffset", (ivar,))?);
            let encoding: CStr = runtime_call(m, "ivar_getTypeEncoding", (ivar,))?;
            return Ok(Boxable::new(encoding.bytes(m)?).map(|boxable| Variable {
                ivar,
                address,
                boxable,
            }));
        }
    }
    Ok(None)
}

fn value_for_key(m: &mut Machine, this: Id, key: Id) -> Result<Id> {
    let name = key_text(m, this, "valueForKey:", key)?;
    if !name.contains(':')
        && let Some(getter) = find_accessor(m, this.class(m)?, &name, false)?
    {
        return getter.boxable.get(m, this, getter.selector);
    }
    if let Some(members) = to_many::proxy(m, this, &name)? {
        return Ok(members);
    }
    match find_variable(m, this, &name)? {
        Some(Variable { ivar, boxable, .. }) if boxable.is_object => {
            runtime_call(m, "object_getIvar", (this, ivar))
        }
        Some(Variable {
            address, boxable, ..
        }) => boxable.boxed(m, &m.mem.read_array(address, boxable.shape.size())?),
        None => send(m, this, "valueForUndefinedKey:", (key,)),
    }
}

fn set_value_for_key(m: &mut Machine, this: Id, value: Id, key: Id) -> Result<()> {
    let name = key_text(m, this, "setValue:forKey:", key)?;
    if let Some(accessor) = find_accessor(m, this.class(m)?, &name, true)? {
        let (setter, boxable) = (accessor.selector, &accessor.boxable);
        if value.is_nil() && !boxable.is_object {
            return send(m, this, "setNilValueForKey:", (key,));
        }
        let bytes = boxable.unboxed(m, value)?;
        return boxable.set(m, objc::send_target(m, this, setter), this, setter, &bytes);
    }
    match find_variable(m, this, &name)? {
        Some(Variable { boxable, .. }) if value.is_nil() && !boxable.is_object => {
            send(m, this, "setNilValueForKey:", (key,))
        }
        Some(Variable {
            ivar,
            address,
            boxable,
        }) => observing::changing(m, this, key, Change::Setting, |m| match boxable.is_object {
            true => runtime_call(m, "object_setIvarWithStrongDefault", (this, ivar, value)),
            false => boxable
                .unboxed(m, value)
                .and_then(|bytes| m.mem.write_bytes(address, &bytes)),
        }),
        None => send(m, this, "setValue:forUndefinedKey:", (value, key)),
    }
}

/// The first key and the rest of the path, if there is more than one key.
fn split_path(m: &mut Machine, path: Id) -> Result<Option<(Id, Id)>> {
    let text = string_value(m, path)?;
    text.split_once('.')
        .map(|(first, rest)| Ok((new_string(m, first)?, new_string(m, rest)?)))
        .transpose()
}

fn value_for_path(m: &mut Machine, this: Id, path: Id) -> Result<Id> {
    let Some((first, rest)) = split_path(m, path)? else {
        return send(m, this, "valueForKey:", (path,));
    };
    let next: Id = send(m, this, "valueForKey:", (first,))?;
    send(m, next, "valueForKeyPath:", (rest,))
}

fn set_value_for_path(m: &mut Machine, this: Id, value: Id, path: Id) -> Result<()> {
    let Some((first, rest)) = split_path(m, path)? else {
        return send(m, this, "setValue:forKey:", (value, path));
    };
    let next: Id = send(m, this, "valueForKey:", (first,))?;
    send(m, next, "setValue:forKeyPath:", (value, rest))
}

fn undefined(m: &mut Machine, this: Id, selector: &str, key: Id) -> Result<Stop> {
    let (label, key) = (label(m, this, selector)?, string_value(m, key)?);
    if let Some(class) = objc::missing_ancestor(m, this.class(m)?)? {
        let gap = format!("the key {key}: objemu has no class {class}");
        return Ok(Stop::unimplemented(gap));
    }
    Ok(raise(
        m,
        "NSUnknownKeyException",
        format!("{label}: this class is not key value coding-compliant for the key {key}."),
    ))
}

fn or_null(m: &mut Machine, value: Id) -> Result<Id> {
    if value.is_nil() { null(m) } else { Ok(value) }
}

fn describe_coding(c: &mut ClassBuilder) {
    c.class_method(
        "accessInstanceVariablesDirectly",
        |_: &mut Machine, _: Class| Ok(true),
    );
    c.method("valueForKey:", value_for_key);
    c.method("setValue:forKey:", set_value_for_key);
    c.method("valueForKeyPath:", value_for_path);
    c.method("setValue:forKeyPath:", set_value_for_path);
    c.method(
        "valueForUndefinedKey:",
        |m: &mut Machine, this: Id, key: Id| -> Result<Id> {
            Err(undefined(m, this, "valueForUndefinedKey:", key)?)
        },
    );
    c.method(
        "setValue:forUndefinedKey:",
        |m: &mut Machine, this: Id, _: Id, key: Id| -> Result<()> {
            Err(undefined(m, this, "setValue:forUndefinedKey:", key)?)
        },
    );
    c.method(
        "setNilValueForKey:",
        |m: &mut Machine, this: Id, key: Id| -> Result<()> {
            let (label, key) = (label(m, this, "setNilValueForKey")?, string_value(m, key)?);
            Err(invalid_argument(
                m,
                format!("{label}: could not set nil as the value for the key {key}."),
            ))
        },
    );
    c.method(
        "dictionaryWithValuesForKeys:",
        |m: &mut Machine, this: Id, keys: Id| {
            let keys = array_items(m, keys)?;
            let entry = |key: Id| {
                Ok((
                    key,
                    send(m, this, "valueForKey:", (key,)).and_then(|value| or_null(m, value))?,
                ))
            };
            let entries = keys.into_iter().map(entry).collect::<Result<Vec<_>>>()?;
            new_dictionary(m, &entries)
        },
    );
    c.method(
        "setValuesForKeysWithDictionary:",
        |m: &mut Machine, this: Id, values: Id| {
            let null = null(m)?;
            dictionary_entries(m, values)?
                .into_iter()
                .try_for_each(|(key, value)| {
                    send::<()>(
                        m,
                        this,
                        "setValue:forKey:",
                        (if value == null { Id::NIL } else { value }, key),
                    )
                })
        },
    );
    c.method(
        "validateValue:forKey:error:",
        |m: &mut Machine, this: Id, value: Ptr<Id>, key: Id, error: Ptr<Id>| {
            let name = method_name("validate", &string_value(m, key)?, ":error:");
            find_method(m, this.class(m)?, name)?.map_or(Ok(true), |(selector, _)| {
                objc::send_selector(m, this, selector, (value, error))
            })
        },
    );
}
