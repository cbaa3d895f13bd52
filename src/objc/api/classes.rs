//! Finding, asking about and changing classes.

use super::support::{trace_change, with_class};
use crate::dyld::Exports;
use crate::machine::{CStr, Machine, Result};
use crate::objc::class::Trait;
use crate::objc::layout::RwFlags;
use crate::objc::runtime::profile;
use crate::objc::{Class, check, flush, future, hierarchy, instance, log, look_up_class, realize};

pub fn exports(e: &mut Exports) {
    e.function("objc_getClass", get_class);
    e.function("objc_lookUpClass", get_class);
    e.function("objc_getRequiredClass", required_class);
    e.function("objc_getMetaClass", metaclass_named);
    e.function("objc_getFutureClass", future::future_class);
    e.function("_class_isFutureClass", |m: &mut Machine, class: Class| {
        Ok(!class.is_nil() && class.flags(m)?.contains(RwFlags::FUTURE))
    });
    e.function("class_setSuperclass", set_superclass);
    e.function(
        "_class_setCustomDeallocInitiation",
        set_custom_dealloc_initiation,
    );
    e.function("_objc_flush_caches", |m: &mut Machine, class: Class| {
        check::tell(m, |model| model.flush_caches(class.0));
        flush::class_and_metaclass(m, class, "_objc_flush_caches")
    });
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

fn set_superclass(m: &mut Machine, class: Class, superclass: Class) -> Result<Class> {
    const CHANGE: &str = "class_setSuperclass";
    let (old, is_realized) = (class.superclass(m)?, class.is_realized(m)?);
    trace_change(m, class, CHANGE, |m| superclass.name(m))?;
    if is_realized {
        realize(m, superclass)?;
    }
    check::tell(m, |model| model.set_superclass(class.0, superclass.0));
    for (side, old, new) in [
        (class, old, superclass),
        (
            class.metaclass(m)?,
            old.metaclass(m)?,
            superclass.metaclass(m)?,
        ),
    ] {
        side.set_superclass(m, new)?;
        if is_realized {
            hierarchy::unlink(m, old, side)?;
            hierarchy::link(m, new, side)?;
        }
    }
    if profile(m).set_superclass_always_flushes || class.is_initialized(m)? {
        flush::class_and_metaclass(m, class, CHANGE)?;
    }
    Ok(old)
}

fn set_custom_dealloc_initiation(m: &mut Machine, class: Class) -> Result<()> {
    with_class(m, class, |m, class| {
        trace_change(m, class, "_class_setCustomDeallocInitiation", |_| {
            Ok(String::new())
        })?;
        let classes = hierarchy::subtree(m, Some(class))?;
        classes
            .into_iter()
            .try_for_each(|class| class.set_trait(m, Trait::CustomDeallocInitiation, true))
    })
}
