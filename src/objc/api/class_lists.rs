//! Listing and enumerating classes.

use super::class_names::demangled_name;
use super::images::classes_of_image;
use super::support::copy_list;
use crate::dyld::{self, Exports};
use crate::libsystem::block;
use crate::machine::layout::strip_signature;
use crate::machine::{CStr, LR, Machine, Ptr, Result};
use crate::objc::layout::RwFlags;
use crate::objc::lists::ListKind;
use crate::objc::protocols::protocols_in;
use crate::objc::{
    Class, Protocol, categories, hierarchy, host_class, log, read_images, realize, registry,
};

const DYNAMIC_CLASSES: u64 = u64::MAX;

pub fn exports(e: &mut Exports) {
    e.function(
        "objc_getClassList",
        |m: &mut Machine, buffer: Ptr<Class>, capacity: i32| {
            realize_everything(m)?;
            Ok(fill_buffer(m, buffer, capacity.max(0) as u64)? as i32)
        },
    );
    e.function("objc_copyClassList", |m: &mut Machine, count: Ptr<u32>| {
        realize_everything(m)?;
        copy_realized(m, count)
    });
    e.function("objc_copyRealizedClassList", copy_realized);
    e.function("_objc_getRealizedClassList_trylock", fill_buffer);
    e.function("objc_enumerateClasses", enumerate);
}

/// Without metaclasses.
pub fn realized_classes(m: &mut Machine) -> Result<Vec<Class>> {
    let mut classes = Vec::new();
    for class in hierarchy::subtree(m, None)? {
        if !class.is_meta(m)? {
            classes.push(class);
        }
    }
    Ok(classes)
}

fn realize_everything(m: &mut Machine) -> Result<()> {
    let mut classes = crate::objc::stand_ins::all(m);
    let exports = dyld::system_exports(m);
    let has_frameworks = dyld::links_a_framework(m);
    let is_linked = |name: &&str| {
        let library = exports.library_of(&format!("OBJC_CLASS_$_{name}"));
        has_frameworks || library.is_some_and(|path| path.starts_with("/usr/lib/"))
    };
    for name in host_class::host_class_names(&exports).filter(is_linked) {
        classes.extend(registry::class_named(m, name)?.filter(|class| class.is_host()));
    }
    for class in classes {
        realize(m, class)?;
    }
    read_images::realize_all_classes(m)
}

fn copy_realized(m: &mut Machine, count: Ptr<u32>) -> Result<Ptr<Class>> {
    let classes = realized_classes(m)?;
    copy_list(m, &classes, count)
}

/// Gives the number of realized classes, however many fit.
fn fill_buffer(m: &mut Machine, buffer: Ptr<Class>, capacity: u64) -> Result<u64> {
    let classes = realized_classes(m)?;
    if !buffer.is_null() {
        for (index, &class) in (0..capacity).zip(&classes) {
            buffer.at(index).write(m, class)?;
        }
    }
    Ok(classes.len() as u64)
}

/// `image` is a `dlopen` handle or a mach header; null means the caller's image.
fn candidates(m: &mut Machine, image: u64) -> Result<Vec<Class>> {
    if image == DYNAMIC_CLASSES {
        let mut classes = realized_classes(m)?;
        classes.retain(|class| {
            class
                .flags(m)
                .is_ok_and(|flags| flags.contains(RwFlags::CONSTRUCTED))
        });
        return Ok(classes);
    }
    let (header, complaint) = match image {
        0 => {
            let caller = dyld::image_containing(m, strip_signature(m.cpu.x(LR)));
            (
                caller.map_or(0, |image| image.base),
                "unable to find caller's image",
            )
        }
        handle => (handle & !1, "unable to find mach header for image"),
    };
    match classes_of_image(m, |candidate| candidate.address == header)? {
        Some(classes) => Ok(classes),
        None => log::inform(m, complaint).map(|()| Vec::new()),
    }
}

/// Like [`Class::adopts`], for a class that need not be realized.
fn adopts(m: &Machine, class: Class, protocol: Protocol) -> Result<bool> {
    if class.is_realized(m)? {
        return class.adopts(m, protocol);
    }
    let parked = categories::parked(m, class)
        .iter()
        .map(|category| category.list(ListKind::Protocols, false));
    for list in parked.chain([class.base_list(m, ListKind::Protocols)?]) {
        for adopted in protocols_in(m, list)? {
            if adopted.conforms_to(m, protocol)? {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// Nil stands for any protocol, or any superclass.
fn matches(m: &mut Machine, class: Class, protocol: Protocol, superclass: Class) -> Result<bool> {
    let (mut conforms, mut inherits) = (protocol.is_nil(), superclass.is_nil());
    let mut ancestry = class.ancestry();
    while let Some(ancestor) = ancestry.next(m)? {
        let ancestor = registry::remap(m, ancestor);
        conforms = conforms || adopts(m, ancestor, protocol)?;
        inherits |= ancestor != class && ancestor == superclass;
    }
    Ok(conforms && inherits)
}

fn enumerate(
    m: &mut Machine,
    image: u64,
    prefix: CStr,
    protocol: Protocol,
    superclass: Class,
    visit: u64,
) -> Result<()> {
    let classes = candidates(m, image)?;
    m.with_stack_bytes(1, |m, stop| {
        for class in classes {
            let has_prefix = prefix.is_null()
                || demangled_name(m, class)?
                    .bytes(m)?
                    .starts_with(prefix.bytes(m)?);
            if has_prefix && matches(m, class, protocol, superclass)? {
                block::invoke::<()>(m, visit, (class, stop))?;
            }
            if m.mem.read::<u8>(stop)? != 0 {
                break;
            }
        }
        Ok(())
    })
}
