//! Asking about classes.

use super::support::{trace_change, with_class};
use crate::dyld::Exports;
use crate::machine::{CStr, Machine, Result};
use crate::objc::{Class, Id, instance, isa, log, look_up_class};

pub fn exports(e: &mut Exports) {
    e.function("object_getClass", |m: &mut Machine, object: Id| {
        object.class(m)
    });
    e.function("object_setClass", isa::set_class);
    e.function("object_isClass", |m: &mut Machine, object: Id| {
        object.is_class(m)
    });
    e.function("object_getClassName", |m: &mut Machine, object: Id| {
        name(m, object.class(m)?)
    });
    e.function("objc_getClass", get_class);
    e.function("objc_lookUpClass", get_class);
    e.function("objc_getRequiredClass", required_class);
    e.function("objc_getMetaClass", metaclass_named);
    e.function("class_getName", name);
    e.function("class_isMetaClass", |m: &mut Machine, class: Class| {
        Ok(!class.is_nil() && class.is_meta(m)?)
    });
    e.function(
        "class_getSuperclass",
        |m: &mut Machine, class: Class| match class {
            Class::NIL => Ok(Class::NIL),
            _ => class.superclass(m),
        },
    );
    e.function("class_getInstanceSize", |m: &mut Machine, class: Class| {
        with_class(m, class, |m, class| {
            instance::aligned_instance_size(m, class)
        })
    });
    e.function("class_getVersion", version);
    e.function("class_setVersion", set_version);
}

fn get_class(m: &mut Machine, name: CStr) -> Result<Class> {
    if name.is_null() {
        return Ok(Class::NIL);
    }
    Ok(look_up_class(m, &name.text(m)?)?.unwrap_or_default())
}

fn required_class(m: &mut Machine, name: CStr) -> Result<Class> {
    match get_class(m, name)? {
        Class::NIL => Err(log::fatal(
            m,
            format!("link error: class '{}' not found.", name.text(m)?),
        )),
        class => Ok(class),
    }
}

fn metaclass_named(m: &mut Machine, name: CStr) -> Result<Class> {
    match get_class(m, name)? {
        Class::NIL if name.is_null() => Ok(Class::NIL),
        Class::NIL => {
            log::inform(
                m,
                format!("class `{}' not linked into application", name.text(m)?),
            )?;
            Ok(Class::NIL)
        }
        class => class.metaclass(m),
    }
}

fn name(m: &mut Machine, class: Class) -> Result<CStr> {
    match class {
        Class::NIL => super::support::constant(m, "nil"),
        _ => Ok(class.ro(m)?.name),
    }
}

fn version(m: &mut Machine, class: Class) -> Result<u32> {
    with_class(m, class, |m, class| match class.ext(m)? {
        Some(ext) => Ok(ext.read(m)?.version),
        None => Ok(if class.is_meta(m)? { 7 } else { 0 }),
    })
}

fn set_version(m: &mut Machine, class: Class, version: i32) -> Result<()> {
    with_class(m, class, |m, class| {
        trace_change(m, class, "class_setVersion", |_| Ok(version.to_string()))?;
        class
            .ensure_ext(m)?
            .update(m, |ext| ext.version = version as u32)
    })
}
