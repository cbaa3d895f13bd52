//! Finds the definition of a symbol. Names are as in Mach-O, with their leading underscore.

use rustc_hash::FxHashSet;

use super::images::{Entry, ImageId, Origin, Provider, entries, entry};
use super::system::{c_name, system_exports, system_symbol};
use super::system_images;
use crate::machine::{Machine, Next, Result};
use crate::macho::Export;

const MH_WEAK_DEFINES: u32 = 0x8000;

pub enum Definition {
    At(u64),
    /// A guest function that gives the address.
    Resolver(u64),
    /// By its C name.
    System(String),
}

/// Which images a search looks at, from the one where it starts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// The image and what it re-exports: what linking with it gives.
    Exports,
    /// The image and all that it links, depth first.
    Dependencies,
    /// The same without the image.
    DependenciesOnly,
}

impl Definition {
    /// No guest code may run while binding, so a resolver is asked when its symbol is called.
    pub fn address(self, m: &mut Machine, name: &str) -> Result<u64> {
        match self {
            Self::At(address) => Ok(address),
            Self::System(name) => system_symbol(m, &name),
            Self::Resolver(resolver) => {
                m.add_function(c_name(name).to_owned(), move |m: &mut Machine| {
                    m.preserving_arguments(|m| m.call(resolver, ()))
                        .map(Next::Jump)
                })
            }
        }
    }
}

/// The address that an image, or a library that it re-exports, gives to a symbol.
pub fn find_export(m: &mut Machine, id: ImageId, name: &str) -> Result<Option<u64>> {
    let found = find_from(m, Provider::Image(id), name, Reach::Exports);
    found
        .map(|definition| definition.address(m, name))
        .transpose()
}

pub fn find_from(m: &Machine, start: Provider, name: &str, reach: Reach) -> Option<Definition> {
    let mut visited = FxHashSet::default();
    let mut unvisited = vec![(start, name)];
    while let Some((provider, name)) = unvisited.pop() {
        let found = match provider {
            Provider::Image(id) if visited.insert((id, name)) => entry(m, id),
            Provider::System if system_exports(m).contains(c_name(name)) => {
                return Some(Definition::System(c_name(name).to_owned()));
            }
            Provider::System => match system_images::find(m, name) {
                Some(address) => return Some(Definition::At(address)),
                None => None,
            },
            _ => None,
        };
        let Some(Entry {
            image, providers, ..
        }) = found
        else {
            continue;
        };
        let is_skipped = reach == Reach::DependenciesOnly && provider == start;
        match image.file.exports.get(name).filter(|_| !is_skipped) {
            Some(Export::Offset { offset, .. } | Export::ThreadLocal(offset)) => {
                return Some(Definition::At(image.base + offset));
            }
            Some(Export::Absolute(address)) => return Some(Definition::At(*address)),
            Some(Export::Resolver(offset)) => {
                return Some(Definition::Resolver(image.base + offset));
            }
            Some(Export::Reexport { dependency, name }) => {
                unvisited.push((providers[*dependency], name))
            }
            None => {
                let linked = image.file.dependencies.iter().zip(providers).rev();
                let reached = linked.filter(|(dependency, _)| {
                    dependency.reexport || reach != Reach::Exports && !dependency.upward
                });
                unvisited.extend(reached.map(|(_, &provider)| (provider, name)));
            }
        }
    }
    None
}

/// The user's images that export `name` to everyone: the preloaded ones, then the rest in load order.
fn exporters<'m>(m: &'m Machine, name: &'m str) -> impl Iterator<Item = &'m Entry> {
    let preloaded = entries(m).filter(|entry| entry.origin == Origin::Preload);
    preloaded
        .chain(
            entries(m).filter(|entry| entry.origin != Origin::Preload && !entry.image.is_system()),
        )
        .filter(move |entry| !entry.is_hidden && entry.image.file.exports.contains_key(name))
}

/// The first definition in any image, or else the system's.
pub fn find_anywhere(m: &Machine, name: &str) -> Option<Definition> {
    exporters(m, name)
        .map(|entry| Provider::Image(entry.image.id))
        .chain([Provider::System])
        .find_map(|provider| find_from(m, provider, name, Reach::Exports))
}

/// A preloaded image supplies what the library that should have a symbol lacks.
pub fn find_preloaded(m: &Machine, name: &str) -> Option<Definition> {
    let preloaded = exporters(m, name).find(|entry| entry.origin == Origin::Preload)?;
    find_from(m, Provider::Image(preloaded.image.id), name, Reach::Exports)
}

/// Among the images that take part in coalescing, the first strong definition, or else the first.
pub fn find_coalesced(m: &Machine, user: ImageId, name: &str) -> Option<Definition> {
    let is_weak = |entry: &&Entry| {
        matches!(
            entry.image.file.exports.get(name),
            Some(Export::Offset { weak: true, .. })
        )
    };
    let winner = exporters(m, name)
        .filter(|entry| entry.image.file.header_flags & MH_WEAK_DEFINES != 0)
        .min_by_key(is_weak)
        .map_or(user, |entry| entry.image.id);
    [Provider::Image(winner), Provider::System]
        .into_iter()
        .find_map(|provider| find_from(m, provider, name, Reach::Exports))
}
