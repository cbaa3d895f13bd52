//! `unmap_image`, and the removal of a class.

use super::cache::Cache;
use super::frames::{self, Step};
use super::image::{self, ReadImages};
use super::layout::IvarData;
use super::lists::{EntryList, ListKind};
use super::log::{self, Env};

use super::runtime::trace_phase;
use super::types::Class;
use super::{categories, check, hierarchy, load, names, registry};
use crate::dyld::LoadedImage;
use crate::machine::{Machine, Result};

/// dyld's third callback. As on a device, a category stays attached to a class of another image.
pub fn unmap_image(m: &mut Machine, image: &LoadedImage) -> Result<()> {
    if !image::read_images(m).iter().any(|read| read.id == image.id) {
        return Ok(());
    }
    frames::run(m, Step::UnmapImage, [image.base, image.slide()], |m| {
        unload(m, image)
    })
}

fn unload(m: &mut Machine, image: &LoadedImage) -> Result<()> {
    trace_phase(m, &format!("unmap_image {}", image.name()))?;
    log::print(m, Env::PRINT_IMAGES, |_| {
        Ok(format!(
            "IMAGES: unloading image for {}{}\n",
            image.path,
            if image::is_bundle(image) {
                " (bundle)"
            } else {
                ""
            }
        ))
    })?;
    let addresses = image.base..image.base + image.file.vm_size;
    check::tell(m, |model| model.unmap_image(addresses));
    categories::forget_image(m, image);
    load::forget_image(m, image);
    names::forget_image(m, image);
    super::protocols::forget_image(m, image)?;
    let mut classes = Vec::new();
    for listed in image::classes(m, image, "__objc_classlist")? {
        classes.extend(Some(registry::remap(m, listed)).filter(|class| !class.is_nil()));
        registry::remove_remapped(m, listed);
    }
    // A class may still be needed to detach its subclass.
    classes
        .iter()
        .try_for_each(|&class| detach_class(m, class))?;
    classes
        .iter()
        .try_for_each(|&class| free_class_data(m, class))?;
    m.state_mut::<ReadImages>()
        .0
        .retain(|read| read.id != image.id);
    Ok(())
}

/// Takes a class and its metaclass out of the runtime's tables and tree.
pub fn detach_class(m: &mut Machine, class: Class) -> Result<()> {
    for side in [class.metaclass(m)?, class] {
        if side.is_realized(m)? {
            hierarchy::unlink(m, side.superclass(m)?, side)?;
        }
    }
    registry::remove(m, class)
}

/// Frees what the runtime allocated for a detached class and its metaclass.
pub fn free_class_data(m: &mut Machine, class: Class) -> Result<()> {
    for side in [class.metaclass(m)?, class] {
        if !side.is_realized(m)? {
            continue;
        }
        Cache::of(m, side)?.discard(m)?;
        for block in owned_blocks(m, side)? {
            free_if_allocated(m, block)?;
        }
    }
    Ok(())
}

/// What is not a live block is part of an image, or has been freed already.
pub fn free_if_allocated(m: &mut Machine, block: u64) -> Result<()> {
    match m.block_size(block) {
        0 => Ok(()),
        _ => m.free(block),
    }
}

fn owned_blocks(m: &Machine, class: Class) -> Result<Vec<u64>> {
    let ro = class.ro(m)?;
    let mut blocks = vec![ro.ivars, ro.weak_ivar_layout];
    if !class.is_meta(m)? {
        blocks.extend([ro.name.0, ro.ivar_layout]);
    }
    for method in class.methods(m)? {
        blocks.push(method.types(m)?.0);
    }
    for entry in EntryList::read(m, ro.ivars)?.entries::<IvarData>() {
        let ivar = entry.read(m)?;
        blocks.extend([ivar.offset.0, ivar.name.0, ivar.types.0]);
    }
    for list in class.lists(m, ListKind::Properties)? {
        for property in EntryList::read(m, list)?.entries::<[u64; 2]>() {
            blocks.extend(property.read(m)?);
        }
    }
    for kind in [ListKind::Methods, ListKind::Properties, ListKind::Protocols] {
        blocks.extend(class.lists(m, kind)?);
    }
    if let Some(address) = class.ext(m)? {
        let ext = address.read(m)?;
        blocks.extend([
            ext.methods & !1,
            ext.properties & !1,
            ext.protocols & !1,
            ext.demangled_name.0,
            address.0,
        ]);
    }
    blocks.extend([class.ro_address(m)?.0, class.rw(m)?.0]);
    Ok(blocks)
}
