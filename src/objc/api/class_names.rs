//! A class's name, which may be mangled by Swift or not made until it is asked for.

use crate::dyld::Exports;
use crate::libsystem::interned;
use crate::machine::{CStr, Machine, Result};
use crate::objc::hooks::hook;
use crate::objc::runtime::profile;
use crate::objc::{Class, Id, log, realize, registry, swift_names};

pub fn exports(e: &mut Exports) {
    e.function("class_getName", demangled_name);
    e.function("object_getClassName", |m: &mut Machine, object: Id| {
        demangled_name(m, object.class(m)?)
    });
    e.function("objc_debug_class_getNameRaw", mangled_name);
}

pub fn mangled_name(m: &mut Machine, class: Class) -> Result<CStr> {
    if class.is_nil() {
        return interned(m, "nil");
    }
    match class.ro(m)? {
        ro if !ro.name.is_null() => Ok(ro.name),
        // A metaclass has no ivars, and keeps its class where their layout would be.
        ro if class.is_meta(m)? => install_lazy_name(m, Class(ro.ivar_layout)),
        _ => install_lazy_name(m, class),
    }
}

fn install_lazy_name(m: &mut Machine, class: Class) -> Result<CStr> {
    let namer = hook(m, |hooks| hooks.lazy_class_namer);
    if namer.is_nil() {
        return Err(log::fatal(
            m,
            format!(
                "Lazily named class {:#x} with no lazy name handler registered",
                class.0
            ),
        ));
    }
    let name: CStr = m.call(namer.0, (class,))?;
    if name.is_null() {
        return Err(log::fatal(
            m,
            format!(
                "Lazily named class {:#x} wasn't named by lazy name handler",
                class.0
            ),
        ));
    }
    // Another thread may have named it meanwhile.
    let earlier = class.ro(m)?.name;
    if !earlier.is_null() {
        return m.free(name.0).map(|()| earlier);
    }
    realize(m, class)?;
    for side in [class, class.metaclass(m)?] {
        side.update_ro(m, |ro| ro.name = name)?;
    }
    registry::add_named(m, class).map(|()| name)
}

pub fn demangled_name(m: &mut Machine, class: Class) -> Result<CStr> {
    let mangled = mangled_name(m, class)?;
    let Some(demangled) = swift_names::CLASS.demangle(m, &mangled.text(m)?) else {
        return Ok(mangled);
    };
    let is_kept = profile(m).demangles_only_swift_classes
        && class.is_realized(m)?
        && !class.is_meta(m)?
        && !class.is_swift(m)?;
    if is_kept {
        Ok(mangled)
    } else {
        interned(m, &demangled)
    }
}
