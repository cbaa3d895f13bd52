//! Realization: what makes a class ready for its first use.

use bytemuck::Zeroable;

use super::class::Trait;
use super::frames::{self, Step};
use super::layout::{ClassRw, IvarData, MethodData, RoFlags, RwFlags};
use super::lists::{EntryList, ListKind};
use super::log::{self, Env};
use super::runtime::profile;
use super::selectors::selector;
use super::types::{Class, Imp};
use super::{categories, hierarchy, methods, registry};
use crate::dyld;
use crate::machine::{Machine, Ptr, Result, Stop};
use crate::trace::Event;

/// Gives the class, or nil for one that has been disabled.
#[inline]
pub fn realize(m: &mut Machine, class: Class) -> Result<Class> {
    if class.is_nil() {
        return Ok(class);
    }
    if class.is_realized(m)? {
        return validate_realized(m, class).map(|()| class);
    }
    match class.ro(m)?.flags.contains(RoFlags::HAS_SWIFT_INITIALIZER) {
        true => call_swift_initializer(m, class),
        false => realize_without_swift(m, class),
    }
}

/// The initializer calls back to realize the class, perhaps at a new address.
fn call_swift_initializer(m: &mut Machine, class: Class) -> Result<Class> {
    if dyld::image_containing(m, class.0).is_some_and(|image| dyld::links_swift(image)) {
        return Err(dyld::swift_gap(&class.name(m)?));
    }
    if registry::remap(m, class) != class {
        return Ok(registry::remap(m, class));
    }
    let initializer: Imp = class.ro_address(m)?.at(1).field(0).read(m)?;
    let realized = m.call(initializer.unsigned().0, (class, 0u64))?;
    if realized != class {
        registry::add_remapped(m, class, realized);
    }
    Ok(realized)
}

/// Gives the class that a Swift stub stands for.
pub fn initialize_stub(m: &mut Machine, stub: Class) -> Result<Class> {
    let initializer = Ptr::<Imp>::new(stub.0).at(1).read(m)?;
    m.call(initializer.unsigned().0, (stub, 0u64))
}

/// Like [`realize`], but calls no Swift initializer, not even a superclass's.
pub fn realize_without_swift(m: &mut Machine, class: Class) -> Result<Class> {
    if class.is_nil() || class.is_realized(m)? {
        return Ok(class);
    }
    m.check_host_stack()?;
    // A debugger's expression may realize it first.
    frames::run(m, Step::Realize, [class.0], |m| {
        match class.is_realized(m)? {
            true => Ok(class),
            false => realize_afresh(m, class),
        }
    })
}

fn realize_afresh(m: &mut Machine, class: Class) -> Result<Class> {
    let (ro_address, ro) = (class.ro_address(m)?, class.ro(m)?);
    let is_meta = ro.flags.contains(RoFlags::META);
    let mut flags = RwFlags::REALIZED | RwFlags::REALIZING;
    flags.set(RwFlags::META, is_meta);
    if class.flags(m)?.contains(RwFlags::FUTURE) {
        class.change_flags(m, flags, RwFlags::FUTURE)?;
    } else {
        let rw = m.alloc_unchecked_bytes(bytemuck::bytes_of(&ClassRw {
            flags,
            ro_or_ext: ro_address.0,
            ..ClassRw::zeroed()
        }))?;
        class.set_rw(m, Ptr::new(rw))?;
    }
    let superclass = registry::remap(m, class.superclass(m)?);
    announce(m, class, superclass)?;

    let superclass = match ro.flags.contains(RoFlags::HAS_SWIFT_INITIALIZER) {
        true => realize_without_swift(m, superclass)?,
        false => realize(m, superclass)?,
    };
    let metaclass = realize(m, registry::remap(m, class.metaclass(m)?))?;
    if superclass.is_nil()
        && !ro.flags.contains(RoFlags::ROOT)
        && profile(m).disables_orphan_classes
    {
        return disable(m, class);
    }
    class.set_superclass(m, superclass)?;
    class.set_metaclass(m, metaclass)?;
    let needs_raw_isa =
        is_meta || log::is_set(m, Env::DISABLE_NONPOINTER_ISA) || class.name(m)? == "OS_object";
    if needs_raw_isa {
        class.set_trait(m, Trait::RawIsa, true)?;
        log::print(m, Env::PRINT_RAW_ISA, |m| {
            Ok(format!("RAW ISA:  {}", class.name_and_side(m)?))
        })?;
    }
    if !superclass.is_nil() && !is_meta {
        let words = [class.0, superclass.0, ro_address.0];
        frames::run(m, Step::ReconcileIvars, words, |m| {
            reconcile_ivars(m, class, superclass)
        })?;
    }
    if ro.flags.contains(RoFlags::HAS_CXX_STRUCTORS) {
        class.set_trait(m, Trait::CxxDestructor, true)?;
        class.set_trait(
            m,
            Trait::CxxConstructor,
            !ro.flags.contains(RoFlags::HAS_CXX_DTOR_ONLY),
        )?;
    }
    let inherited = if superclass.is_nil() {
        RwFlags::empty()
    } else {
        superclass.flags(m)?
    };
    if ro.flags.contains(RoFlags::FORBIDS_ASSOCIATED_OBJECTS)
        || inherited.contains(RwFlags::FORBIDS_ASSOCIATED_OBJECTS)
    {
        class.change_flags(m, RwFlags::FORBIDS_ASSOCIATED_OBJECTS, RwFlags::empty())?;
    }
    hierarchy::link(m, superclass, class)?;
    frames::run(m, Step::Methodize, [class.0], |m| methodize(m, class))?;
    Ok(class)
}

fn validate_realized(m: &mut Machine, class: Class) -> Result<()> {
    let rw = class.rw(m)?.0;
    if !profile(m).validates_realized_classes || m.block_size(rw) >= size_of::<ClassRw>() as u64 {
        return Ok(());
    }
    let found = match profile(m).wording.gives_advice {
        true => format!(": malloc_size({rw:#x}) = {}", m.block_size(rw)),
        false => format!(" {rw:#x}"),
    };
    Err(log::fatal(
        m,
        format!(
            "realized class {:#x} has corrupt data pointer{found}",
            class.0
        ),
    ))
}

fn announce(m: &mut Machine, class: Class, superclass: Class) -> Result<()> {
    log::print(m, Env::PRINT_CLASS_SETUP, |m| {
        let (name, addresses) = (
            class.name(m)?,
            format!("{:#x} {:#x}", class.0, class.ro_address(m)?.0),
        );
        let side = if class.is_meta(m)? { " (meta)" } else { "" };
        Ok(match profile(m).wording.class_index {
            true => format!(
                "CLASS: realizing class '{name}'{side} {addresses} #0 {}",
                if class.is_swift(m)? { "(swift)" } else { "" }
            ),
            false => format!(
                "CLASS: realizing class '{name}' {} {addresses}",
                side.trim()
            ),
        })
    })?;
    // One event stands for a class and its metaclass, whichever is realized first.
    if !m.tracing() {
        return Ok(());
    }
    let (subject, superclass) = match class.is_meta(m)? {
        false if class.metaclass(m)?.is_nil() || class.metaclass(m)?.is_realized(m)? => {
            return Ok(());
        }
        false => (class, superclass),
        true => match registry::class_of_metaclass(m, class)? {
            Some(subject) if !subject.is_realized(m)? => {
                (subject, registry::remap(m, subject.superclass(m)?))
            }
            _ => return Ok(()),
        },
    };
    m.trace_as(subject.is_internal(m), |m| {
        let superclass = (!superclass.is_nil())
            .then(|| superclass.name(m))
            .transpose()?;
        Ok(Event::Realize {
            class: subject.name(m)?,
            superclass,
        })
    })
}

fn disable(m: &mut Machine, class: Class) -> Result<Class> {
    log::print(m, Env::PRINT_CLASS_SETUP, |m| {
        let side = if class.is_meta(m)? { " (meta)" } else { "" };
        Ok(format!(
            "CLASS: '{}'{side} {:#x} has missing weak superclass, disabling.",
            class.name(m)?,
            class.0
        ))
    })?;
    registry::add_remapped(m, class, Class::NIL);
    class.set_metaclass(m, Class::NIL)?;
    Ok(Class::NIL)
}

/// Slides a class's ivars past a superclass that has grown since the class was compiled.
fn reconcile_ivars(m: &mut Machine, class: Class, superclass: Class) -> Result<()> {
    let mut ivars = Vec::new();
    for entry in EntryList::read(m, class.ro(m)?.ivars)?.entries::<IvarData>() {
        ivars.extend(Some(entry.read(m)?).filter(|ivar| !ivar.offset.is_null()));
    }
    let alignment = ivars.iter().map(IvarData::alignment).max().unwrap_or(1);
    // Host classes' ivars are where host code expects them.
    if log::is_set(m, Env::DEBUG_NONFRAGILE_IVARS) && !class.is_host() {
        let start = class.ro(m)?.instance_start;
        let misalignment = start % alignment.max(8);
        log::print(m, Env::PRINT_IVAR_SETUP, |m| {
            Ok(format!(
                "IVARS: DEBUG: forcing ivars for class '{}' to slide (instanceStart {start} -> {misalignment})",
                class.name(m)?
            ))
        })?;
        move_ivars(m, class, &ivars, misalignment.wrapping_sub(start))?;
    }
    let (start, needed) = (class.ro(m)?.instance_start, superclass.ro(m)?.instance_size);
    if start >= needed {
        return Ok(());
    }
    let distance = (needed - start)
        .checked_next_multiple_of(alignment)
        .filter(|distance| *distance < 1 << 30);
    let distance = distance.ok_or_else(|| {
        Stop::abort("corrupt Objective-C metadata: an instance is larger than 1 GB")
    })?;
    log::print(m, Env::PRINT_IVAR_SETUP, |m| {
        Ok(format!(
            "IVARS: sliding ivars for class {} (superclass was {start} bytes, now {needed})",
            class.name(m)?
        ))
    })?;
    for ivar in &ivars {
        log::print(m, Env::PRINT_IVAR_SETUP, |m| {
            let (old, name) = (ivar.offset.read(m)?, ivar.name.text(m)?);
            Ok(format!(
                "IVARS:    offset {old} -> {} for {name} (size {}, align {})",
                old.wrapping_add(distance),
                ivar.size,
                ivar.alignment()
            ))
        })?;
    }
    // How large a host class is may change with objemu's version.
    m.trace_as(superclass.is_internal(m), |m| {
        Ok(Event::Slide {
            class: class.name(m)?,
            from: start,
            to: start.wrapping_add(distance),
        })
    })?;
    move_ivars(m, class, &ivars, distance)
}

fn move_ivars(m: &mut Machine, class: Class, ivars: &[IvarData], distance: u32) -> Result<()> {
    for ivar in ivars {
        let offset = ivar.offset.read(m)?;
        m.mem.patch(ivar.offset.0, offset.wrapping_add(distance))?;
    }
    class.update_ro(m, |ro| {
        ro.instance_start = ro.instance_start.wrapping_add(distance);
        ro.instance_size = ro.instance_size.wrapping_add(distance);
    })
}

fn methodize(m: &mut Machine, class: Class) -> Result<()> {
    log::print(m, Env::PRINT_CLASS_SETUP, |m| {
        Ok(format!(
            "CLASS: methodizing class '{}' {}",
            class.name(m)?,
            if class.is_meta(m)? { "(meta)" } else { "" }
        ))
    })?;
    let base = class.base_list(m, ListKind::Methods)?;
    let is_from_bundle = class.ro(m)?.flags.contains(RoFlags::FROM_BUNDLE);
    let prepared = methods::prepare_list(m, base, is_from_bundle)?;
    if prepared != base {
        class.update_ro(m, |ro| ro.methods = prepared)?;
    }
    if class.is_root_metaclass(m)? {
        let name = selector(m, "initialize")?;
        if class.own_method(m, name)?.is_none() {
            let (types, imp) = (
                m.static_c_str(b"")?,
                Imp(dyld::system_symbol(m, "objc_noop_imp")?),
            );
            methods::add_methods(m, class, &mut [MethodData { name, types, imp }], None)?;
        }
    }
    categories::attach_parked(m, class)
}
