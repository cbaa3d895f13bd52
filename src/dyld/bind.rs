//! Resolves an image's imports and writes its pointers.

use rustc_hash::FxHashSet;

use super::images::{ImageId, LoadedImage, Provider, entries, images};
use super::missing;
use super::system::{c_name, find_system_symbol};
use crate::machine::{Machine, Result};
use crate::macho::{Export, Import, Library, Target};

pub fn apply_fixups(m: &mut Machine, image: &LoadedImage) -> Result<()> {
    let mut targets = Vec::with_capacity(image.file.imports.len());
    for import in &image.file.imports {
        targets.push(resolve(m, image, import)?);
    }
    for fixup in &image.file.fixups {
        let value = match fixup.target {
            Target::Rebase { offset, high8 } => {
                image.base.wrapping_add(offset) | u64::from(high8) << 56
            }
            Target::Bind { import, addend } => match targets[import] {
                Some(0) => 0,
                Some(address) => address.wrapping_add_signed(addend),
                None => continue,
            },
        };
        m.mem.patch(image.base + fixup.offset, value)?;
    }
    Ok(())
}

/// `None` leaves the import's slots as they are.
fn resolve(m: &mut Machine, image: &LoadedImage, import: &Import) -> Result<Option<u64>> {
    let name = &import.name;
    let found = match import.library {
        Library::Dependency(index) => find_in(m, entries(m)[image.id.0].providers[index], name)?,
        Library::This => find_export(m, image.id, name)?,
        Library::MainExecutable => find_export(m, ImageId(0), name)?,
        Library::Flat => find_anywhere(m, name)?,
        Library::WeakLookup => match find_weak_definition(m, name)? {
            // Opcodes have already pointed the slot at the image's own, hidden, definition.
            None if !image.file.has_chained_fixups => return Ok(None),
            found => found,
        },
    };
    match found {
        Some(address) => Ok(Some(address)),
        None if import.weak_import => Ok(Some(0)),
        None => missing::stand_in(m, image, import).map(Some),
    }
}

/// The address that an image, or a library that it re-exports, gives to a Mach-O symbol.
pub fn find_export(m: &mut Machine, id: ImageId, name: &str) -> Result<Option<u64>> {
    find_in(m, Provider::Image(id), name)
}

fn find_in(m: &mut Machine, provider: Provider, name: &str) -> Result<Option<u64>> {
    let mut visited = FxHashSet::default();
    let mut unvisited = vec![(provider, name.to_owned())];
    while let Some((provider, name)) = unvisited.pop() {
        let entry = match provider {
            Provider::Image(id) if visited.insert((id, name.clone())) => &entries(m)[id.0],
            Provider::System => match find_system_symbol(m, c_name(&name))? {
                None => continue,
                found => return Ok(found),
            },
            _ => continue,
        };
        let image = entry.image.clone();
        match image.file.exports.get(&name) {
            Some(Export::Offset { offset, .. } | Export::ThreadLocal(offset)) => {
                return Ok(Some(image.base + offset));
            }
            Some(Export::Absolute(address)) => return Ok(Some(*address)),
            Some(Export::Resolver(offset)) => {
                return resolve_when_called(m, &name, image.base + offset).map(Some);
            }
            Some(Export::Reexport { dependency, name }) => {
                unvisited.push((entry.providers[*dependency], name.clone()))
            }
            None => {
                let linked = image.file.dependencies.iter().zip(&entry.providers).rev();
                let reexported = linked.filter(|(dependency, _)| dependency.reexport);
                unvisited.extend(reexported.map(|(_, &provider)| (provider, name.clone())));
            }
        }
    }
    Ok(None)
}

/// A function that asks `resolver` for the real one, since no guest code may run while binding.
fn resolve_when_called(m: &mut Machine, name: &str, resolver: u64) -> Result<u64> {
    m.add_function(c_name(name).to_owned(), move |m: &mut Machine| {
        let target = m.preserving_arguments(|m| m.call::<u64>(resolver, ()))?;
        Ok(crate::machine::Next::Jump(target))
    })
}

/// The first definition in load order, the system's last.
pub fn find_anywhere(m: &mut Machine, name: &str) -> Result<Option<u64>> {
    let first = images(m).find(|image| image.file.exports.contains_key(name));
    find_in(
        m,
        first.map_or(Provider::System, |image| Provider::Image(image.id)),
        name,
    )
}

/// As [`find_anywhere`], but a strong definition beats earlier weak ones.
fn find_weak_definition(m: &mut Machine, name: &str) -> Result<Option<u64>> {
    const MH_WEAK_DEFINES: u32 = 0x8000;
    let strong = images(m)
        .filter(|image| image.file.header_flags & MH_WEAK_DEFINES != 0)
        .find(|image| {
            matches!(
                image.file.exports.get(name),
                Some(Export::Offset { weak: false, .. })
            )
        });
    match strong.map(|image| image.id) {
        Some(id) => find_export(m, id, name),
        None => find_anywhere(m, name),
    }
}
