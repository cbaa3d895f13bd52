//! `__interpose`: a dylib loaded at launch replaces functions for every other image.

use rustc_hash::FxHashMap;

use super::images::LoadedImage;
use crate::machine::layout::strip_signature;
use crate::machine::{Machine, Result};
use crate::macho::Kind;

const SECTION: &str = "__interpose";

#[derive(Clone, Default)]
struct Replacements(FxHashMap<u64, u64>);

pub fn interposes(image: &LoadedImage) -> bool {
    image.file.kind == Kind::Dylib && !image.section(SECTION).is_empty()
}

/// Reads the pairs of an image that has been bound.
pub fn register(m: &mut Machine, image: &LoadedImage) -> Result<()> {
    let section = image.section(SECTION);
    let pairs = m
        .mem
        .read_array::<[u64; 2]>(section.start, (section.end - section.start) / 16)?;
    let added: FxHashMap<_, _> = pairs
        .into_iter()
        .map(|[new, old]| (strip_signature(old), strip_signature(new)))
        .filter(|&(old, _)| old != 0)
        .collect();
    let replacements = &mut m.state_mut::<Replacements>().0;
    // This image was bound to earlier replacements, so it now stands in front of them.
    for replacement in replacements.values_mut() {
        *replacement = *added.get(replacement).unwrap_or(replacement);
    }
    replacements.extend(added);
    Ok(())
}

/// What `user` gets in place of `address`. An interposer itself gets the original.
pub fn replacement(m: &Machine, address: u64, user: Option<&LoadedImage>) -> u64 {
    m.state::<Replacements>()
        .and_then(|replacements| replacements.0.get(&address).copied())
        .filter(|&new| !user.is_some_and(|user| user.contains(new)))
        .unwrap_or(address)
}
