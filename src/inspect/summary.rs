//! All that `objemu inspect` says of an image. Its serialized form is the versioned JSON format.

use indexmap::IndexMap;
use serde::Serialize;

use super::catalog::Catalog;
use super::load_order::{Load, load_order};
use super::metadata::Metadata;
use crate::dyld::{self, LoadedImage};
use crate::machine::{Machine, Result};
use crate::macho::{Kind, Library, Platform};

#[derive(Serialize)]
pub struct Summary<'a> {
    format: &'static str,
    version: u32,
    pub(super) image: Identity<'a>,
    #[serde(flatten)]
    pub(super) metadata: &'a Metadata,
    /// This and `unsupported` cover the image's libraries too.
    pub(super) load_order: Vec<Load>,
    pub(super) unsupported: Vec<Unsupported<'a>>,
}

#[derive(Serialize)]
pub(super) struct Identity<'a> {
    pub name: &'a str,
    pub kind: &'static str,
    pub architecture: &'static str,
    pub platform: &'static str,
    pub minimum_os: String,
    pub libraries: Vec<&'a str>,
}

/// An import that neither objemu nor any loaded image defines.
#[derive(Serialize)]
pub(super) struct Unsupported<'a> {
    pub name: &'a str,
    /// `class`, or `symbol` for a function or variable.
    pub kind: &'static str,
    /// Where it was expected; `None` for a flat look-up.
    pub library: Option<&'a str>,
    /// The first image that needs it.
    pub image: &'a str,
    /// It is null, which the guest should expect.
    pub weak: bool,
}

impl<'a> Summary<'a> {
    pub fn new(m: &Machine, catalog: &'a Catalog) -> Result<Self> {
        let main = &catalog.entries[0];
        Ok(Self {
            format: "objemu-inspect",
            version: 1,
            image: identity(&main.image),
            metadata: &main.metadata,
            load_order: load_order(m, catalog)?,
            unsupported: unsupported(m, catalog),
        })
    }
}

fn identity(image: &LoadedImage) -> Identity<'_> {
    let file = &image.file;
    Identity {
        name: image.name(),
        kind: match file.kind {
            Kind::Executable => "executable",
            Kind::Dylib => "dylib",
            Kind::Bundle => "bundle",
        },
        architecture: if file.arm64e { "arm64e" } else { "arm64" },
        platform: match file.platform {
            Platform::MacOs => "macOS",
            Platform::Ios => "iOS",
            Platform::IosSimulator => "iOS Simulator",
            Platform::MacCatalyst => "Mac Catalyst",
            Platform::TvOs => "tvOS",
            Platform::TvOsSimulator => "tvOS Simulator",
            Platform::WatchOs => "watchOS",
            Platform::WatchOsSimulator => "watchOS Simulator",
            Platform::VisionOs => "visionOS",
            Platform::VisionOsSimulator => "visionOS Simulator",
            Platform::Other(_) => "other",
        },
        minimum_os: format!("{}.{}", file.min_os >> 16, file.min_os >> 8 & 0xff),
        libraries: (file.dependencies.iter())
            .map(|library| &*library.path)
            .collect(),
    }
}

/// Sorted by library, and then by name.
fn unsupported<'a>(m: &Machine, catalog: &'a Catalog) -> Vec<Unsupported<'a>> {
    let mut found = IndexMap::new();
    for image in catalog.entries.iter().map(|entry| &entry.image) {
        for import in dyld::unresolved_imports(m, image) {
            let symbol = dyld::c_name(&import.name);
            let class = (symbol.strip_prefix("OBJC_CLASS_$_"))
                .or_else(|| symbol.strip_prefix("OBJC_METACLASS_$_"));
            let (name, kind) = class.map_or((symbol, "symbol"), |class| (class, "class"));
            let library = match import.library {
                Library::Dependency(index) => Some(file_name(&image.file.dependencies[index].path)),
                _ => None,
            };
            let entry = found.entry((name, kind)).or_insert(Unsupported {
                name,
                kind,
                library,
                image: image.name(),
                weak: true,
            });
            entry.weak &= import.weak_import;
        }
    }
    let mut found: Vec<_> = found.into_values().collect();
    found.sort_by_key(|entry| (entry.library, entry.kind, entry.name));
    found
}

/// No longer than a real file's name can be, since it is repeated for each import.
fn file_name(path: &str) -> &str {
    let ends = path.char_indices().rev().take(255);
    let start = ends.take_while(|&(_, c)| c != '/').last();
    &path[start.map_or(path.len(), |(index, _)| index)..]
}
