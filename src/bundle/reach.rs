//! Which of the host's files belong with a program. An image's load commands can name any path, so
//! this goes by where the user's own arguments lie.

use std::path::{Path, PathBuf};

use super::layout::{bundle_of, has_extension, is_bundle};
use super::{Input, xcframework};
use crate::vfs::Mount;

/// Every path here, and each that it is asked about, is canonical.
#[derive(Clone, Default)]
pub struct Reach {
    /// Where the program's archive was unpacked.
    archive: Option<PathBuf>,
    program: PathBuf,
    preloaded: Vec<PathBuf>,
    mounted: Vec<PathBuf>,
}

impl Reach {
    pub fn new(input: &Input, preload: &[PathBuf], mounts: &[Mount]) -> Self {
        let real = |path: &Path| path.canonicalize().ok();
        Self {
            archive: (input.unpacked.as_ref()).and_then(|folder| real(folder.path())),
            program: real(&input.binary).unwrap_or_default(),
            preloaded: preload.iter().filter_map(|path| real(path)).collect(),
            mounted: mounts
                .iter()
                .filter_map(|mount| real(&mount.host))
                .collect(),
        }
    }

    /// Whether `library` may be loaded at launch for `loader`. An archive was made elsewhere, so
    /// nothing that it names on this host can be meant.
    pub fn may_load(&self, loader: &Path, library: &Path) -> bool {
        !self.is_in_archive(loader)
            || self.is_in_archive(library)
            || self.is_mounted(library)
            || self.preloaded.iter().any(|path| path == library)
    }

    /// Whether the guest may read the bundle that holds `library`.
    pub fn shows(&self, library: &Path) -> bool {
        let is_with_program = match (&self.archive, bundle_of(&self.program)) {
            (Some(_), _) => self.is_in_archive(library),
            (None, Some(_)) => ships_with(&self.program, library),
            (None, None) => (self.program.parent()).is_some_and(|home| {
                lies_in(home, library) || lies_in(&home.join("Frameworks"), library)
            }),
        };
        is_with_program
            || self.is_mounted(place_of(library))
            || self.preloaded.iter().any(|path| ships_with(path, library))
    }

    /// Whether a run path of `image` lets a running guest open `file`.
    pub fn opens(&self, image: &Path, run_path: &Path, file: &Path) -> bool {
        let is_named = || (place_of(file).ancestors().take(3)).any(|folder| folder == run_path);
        let is_loose = self.archive.is_none() && bundle_of(&self.program).is_none()
            || self.preloaded.iter().any(|path| path == image);
        file.starts_with(run_path) && (self.shows(file) || is_loose && is_named())
    }

    fn is_in_archive(&self, path: &Path) -> bool {
        (self.archive.as_ref()).is_some_and(|root| path.starts_with(root))
    }

    fn is_mounted(&self, path: &Path) -> bool {
        self.mounted.iter().any(|root| path.starts_with(root))
    }
}

/// A binary's bundle, or else the binary.
fn place_of(binary: &Path) -> &Path {
    bundle_of(binary).unwrap_or(binary)
}

/// The bundle or xcframework that holds a binary, with those that enclose it.
fn containers(binary: &Path) -> impl Iterator<Item = &Path> {
    (binary.ancestors().skip(1)).filter(|folder| is_bundle(folder) || xcframework::is_one(folder))
}

/// An app holds all that it needs. Other bundles are shipped side by side.
fn ships_with(binary: &Path, library: &Path) -> bool {
    let Some(own) = containers(binary)
        .last()
        .filter(|_| bundle_of(binary).is_some())
    else {
        return false;
    };
    let neighbourhood = own.parent().filter(|_| !has_extension(own, &["app"]));
    library.starts_with(own) || neighbourhood.is_some_and(|folder| lies_in(folder, library))
}

/// Whether a library, its bundle or its xcframework is directly in `folder`.
fn lies_in(folder: &Path, library: &Path) -> bool {
    let xcframeworks = containers(library).filter(|path| xcframework::is_one(path));
    (xcframeworks.chain([place_of(library)])).any(|path| path.parent() == Some(folder))
}
