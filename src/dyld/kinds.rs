//! Whether a name is a function's or data's, which Mach-O does not record.

use goblin::mach::constants::{
    S_ATTR_PURE_INSTRUCTIONS, S_ATTR_SOME_INSTRUCTIONS, S_SYMBOL_STUBS, S_THREAD_LOCAL_VARIABLES,
};
use rustc_hash::FxHashSet;

use super::images::{LoadedImage, image_containing, images};
use super::redirect::find_function;
use super::system::c_name;
use crate::apple_api::{self, SymbolKind};
use crate::machine::{Machine, Protection, Result, Stop};
use crate::macho::{Export, Section, Target};

#[derive(Clone, Copy)]
pub struct Variable {
    pub address: u64,
    /// The most bytes that it can have.
    pub room: u64,
}

fn section_at(image: &LoadedImage, address: u64) -> Option<&Section> {
    let mut sections = image.file.sections.iter();
    sections.find(|section| (address - image.base).wrapping_sub(section.offset) < section.size)
}

pub fn is_code(m: &Machine, address: u64) -> bool {
    match image_containing(m, address) {
        // Constants share pages with code.
        Some(image) => section_at(image, address).is_some_and(|section| {
            section.flags & (S_ATTR_PURE_INSTRUCTIONS | S_ATTR_SOME_INSTRUCTIONS) != 0
        }),
        None => {
            (m.mem.pages.protection(address)).is_some_and(|it| it.contains(Protection::EXECUTE))
        }
    }
}

/// `None` for a C name that no image has or imports, and that no device is known to have.
pub fn kind_of_symbol(m: &mut Machine, name: &str) -> Result<Option<SymbolKind>> {
    let kind = |is_function| match is_function {
        true => SymbolKind::Function,
        false => SymbolKind::Data,
    };
    if let Some(address) = find_function(m, name)? {
        return Ok(Some(kind(is_code(m, address))));
    }
    let mut imports = images(m).flat_map(|image| &image.file.imports);
    let is_imported = imports.any(|import| c_name(&import.name) == name);
    let by_use = is_imported.then(|| kind(images(m).any(|image| calls_import(m, image, name))));
    Ok(match apple_api::symbol_homes(name).next() {
        Some((_, known)) => known.or(by_use).or(Some(SymbolKind::Function)),
        None => by_use,
    })
}

/// A call goes through one of the linker's stubs, which finds its pointer with `adrp` and then
/// `ldr` or `add`.
fn calls_import(m: &Machine, image: &LoadedImage, name: &str) -> bool {
    let mut pointers = FxHashSet::default();
    let sections = image.file.sections.iter();
    for stubs in sections.filter(|section| u32::from(section.section_type()) == S_SYMBOL_STUBS) {
        let words = (m.mem).read_array::<u32>(image.base + stubs.offset, stubs.size / 4);
        let words = words.unwrap_or_default();
        for (offset, pair) in (stubs.offset..).step_by(4).zip(words.windows(2)) {
            if pair[0] & 0x9f00_0000 == 0x9000_0000 {
                let pages =
                    i64::from((pair[0] << 8) as i32 >> 13 << 2) | i64::from(pair[0] >> 29 & 3);
                let scale = if pair[1] >> 22 == 0x3e5 { 8 } else { 1 };
                let page = (offset & !0xfff).wrapping_add_signed(pages << 12);
                pointers.insert(page.wrapping_add(u64::from(pair[1] >> 10 & 0xfff) * scale));
            }
        }
    }
    image.file.fixups.iter().any(|fixup| {
        matches!(fixup.target, Target::Bind { import, .. }
            if pointers.contains(&fixup.offset) && c_name(&image.file.imports[import].name) == name)
    })
}

/// Where an image defines this data.
pub fn variable_in_image(m: &mut Machine, name: &str) -> Result<Option<Variable>> {
    let address = find_function(m, name)?.unwrap_or_default();
    let Some(image) = image_containing(m, address) else {
        return Ok(None);
    };
    let section = section_at(image, address)
        .filter(|section| u32::from(section.section_type()) != S_THREAD_LOCAL_VARIABLES)
        .ok_or_else(|| Stop::usage(format!("{name} is neither a function nor a plain variable")))?;
    let exported = image
        .file
        .exports
        .values()
        .filter_map(|export| match export {
            Export::Offset { offset, .. } => Some(*offset),
            _ => None,
        });
    let offset = address - image.base;
    let end = (image.file.symbols.iter().map(|symbol| symbol.offset))
        .chain(exported)
        .filter(|&next| next > offset)
        .fold(section.offset + section.size, u64::min);
    Ok(Some(Variable {
        address,
        room: end - offset,
    }))
}
