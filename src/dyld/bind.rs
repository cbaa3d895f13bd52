//! Resolves an image's imports and writes its pointers.

use rustc_hash::FxHashMap;

use super::device::device_has_import;
use super::images::{LoadedImage, PROGRAM, Provider, entries, entry, image_containing, update};
use super::lookup::{Definition, Reach, find_anywhere, find_coalesced, find_from, find_preloaded};
use super::redirect::redirected;
use super::system::c_name;
use super::{interpose, missing};
use crate::machine::layout::MISSING_DATA;
use crate::machine::{Machine, Result, Stop};
use crate::macho::{Fixup, Import, Library, Target};

pub fn apply_fixups(m: &mut Machine, image: &LoadedImage) -> Result<()> {
    let mut targets = Vec::with_capacity(image.file.imports.len());
    for index in 0..image.file.imports.len() {
        targets.push(resolve(m, image, index)?);
    }
    for fixup in &image.file.fixups {
        match fixup.target {
            Target::Rebase { offset, high8 } => {
                let address = image.base.wrapping_add(offset) | u64::from(high8) << 56;
                write(m, image, fixup, address)?;
            }
            Target::Bind { import, addend } => match targets[import] {
                Some(0) => m.mem.patch(image.base + fixup.offset, 0u64)?,
                Some(address) => write(m, image, fixup, address.wrapping_add_signed(addend))?,
                None => {}
            },
        }
    }
    Ok(())
}

fn write(m: &mut Machine, image: &LoadedImage, fixup: &Fixup, pointer: u64) -> Result<()> {
    let slot = image.base + fixup.offset;
    let pointer = match fixup.auth {
        None => pointer,
        Some(auth) if auth.address_diversity => {
            m.sign(pointer, auth.key, slot | u64::from(auth.diversity) << 48)?
        }
        Some(auth) => m.sign(pointer, auth.key, auth.diversity.into())?,
    };
    m.mem.patch(slot, pointer)
}

fn provider_of(m: &Machine, image: &LoadedImage, import: &Import) -> Option<Provider> {
    match import.library {
        Library::Dependency(index) => entry(m, image.id)?.providers.get(index).copied(),
        Library::This => Some(Provider::Image(image.id)),
        Library::MainExecutable => Some(Provider::Image(PROGRAM)),
        Library::Flat | Library::WeakLookup => None,
    }
}

pub(super) fn find(m: &Machine, image: &LoadedImage, import: &Import) -> Option<Definition> {
    let name = &import.name;
    match provider_of(m, image, import) {
        Some(provider) => {
            find_from(m, provider, name, Reach::Exports).or_else(|| find_preloaded(m, name))
        }
        None if import.library == Library::WeakLookup => find_coalesced(m, image.id, name),
        // An image that is hidden from others still sees itself.
        None => find_anywhere(m, name)
            .or_else(|| find_from(m, Provider::Image(image.id), name, Reach::Exports)),
    }
}

/// `None` leaves the import's slots as they are.
fn resolve(m: &mut Machine, image: &LoadedImage, index: usize) -> Result<Option<u64>> {
    let import = &image.file.imports[index];
    if let Some(address) = redirected(m, c_name(&import.name)) {
        return Ok(Some(address));
    }
    match find(m, image, import) {
        Some(definition) => bind_to(m, image, import, definition).map(Some),
        // Opcodes have already pointed the slot at a definition that is not up for coalescing.
        None if import.library == Library::WeakLookup && !image.file.has_chained_fixups => Ok(None),
        None if import.weak_import && !device_has_import(m, image, import) => Ok(Some(0)),
        None => {
            let address = missing::stand_in(m, image, import)?;
            if import.library == Library::Flat && MISSING_DATA.contains(&address) {
                update(m, image.id, |entry| entry.undefined.push(index));
            }
            Ok(Some(address))
        }
    }
}

fn bind_to(
    m: &mut Machine,
    image: &LoadedImage,
    import: &Import,
    definition: Definition,
) -> Result<u64> {
    if let Library::Flat | Library::WeakLookup = import.library
        && let Definition::At(address) | Definition::Resolver(address) = definition
        && let Some(used) = image_containing(m, address).map(|used| used.id)
    {
        update(m, image.id, |entry| {
            if !entry.uses.contains(&used) {
                entry.uses.push(used);
            }
        });
    }
    let address = definition.address(m, &import.name)?;
    Ok(interpose::replacement(m, address, Some(image)))
}

/// Fails when one of the user's own libraries lacks a symbol that `image` needs from it.
pub fn check_imports(m: &Machine, image: &LoadedImage) -> Result<()> {
    for import in image
        .file
        .imports
        .iter()
        .filter(|import| !import.weak_import)
    {
        if let Some(Provider::Image(id)) = provider_of(m, image, import)
            && let Some(library) = entry(m, id)
            && find(m, image, import).is_none()
        {
            return Err(Stop::cannot_load(format!(
                "Symbol not found: {}\n  Referenced from: {}\n  Expected in: {}",
                import.name, image.path, library.image.path
            )));
        }
    }
    Ok(())
}

/// Binds the flat imports that a newly visible image defines, as a lazy bind would.
pub fn bind_undefined(m: &mut Machine) -> Result<()> {
    let waiting = entries(m).filter(|entry| !entry.undefined.is_empty());
    let waiting: Vec<_> = waiting
        .map(|entry| (entry.image.clone(), entry.undefined.clone()))
        .collect();
    for (image, undefined) in waiting {
        let mut found = FxHashMap::default();
        for index in undefined {
            let import = &image.file.imports[index];
            if let Some(definition) = find(m, &image, import) {
                found.insert(index, bind_to(m, &image, import, definition)?);
            }
        }
        if found.is_empty() {
            continue;
        }
        update(m, image.id, |entry| {
            entry.undefined.retain(|index| !found.contains_key(index))
        });
        for fixup in &image.file.fixups {
            if let Target::Bind { import, addend } = fixup.target
                && let Some(address) = found.get(&import)
            {
                write(m, &image, fixup, address.wrapping_add_signed(addend))?;
            }
        }
    }
    Ok(())
}

/// Points the chosen imports of every image at `address`.
pub fn rebind(m: &mut Machine, is_chosen: impl Fn(&str) -> bool, address: u64) -> Result<()> {
    let loaded: Vec<_> = entries(m).map(|entry| entry.image.clone()).collect();
    for image in loaded {
        for fixup in &image.file.fixups {
            if let Target::Bind { import, addend } = fixup.target
                && is_chosen(&image.file.imports[import].name)
            {
                write(m, &image, fixup, address.wrapping_add_signed(addend))?;
            }
        }
    }
    Ok(())
}
