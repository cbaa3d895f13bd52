//! The list of loaded images.

use std::ops::Range;
use std::path::PathBuf;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::machine::layout::SYSTEM_IMAGES;
use crate::machine::{Machine, Result, Stop};
use crate::macho::Image;

/// Counts up in load order from the program's 0, and is never reused.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ImageId(pub usize);

pub(super) const PROGRAM: ImageId = ImageId(0);

/// What one of an image's dependencies turned out to be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Provider {
    Image(ImageId),
    System,
    Missing,
}

pub struct LoadedImage {
    pub id: ImageId,
    pub file: Image,
    /// The address of the mach header.
    pub base: u64,
    /// The path that the guest is told, which is the same on every host.
    pub path: String,
    pub host_path: PathBuf,
}

impl LoadedImage {
    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    /// The addresses of the first section of this name; empty when there is none.
    pub fn section(&self, name: &str) -> Range<u64> {
        self.file.section(name).map_or(0..0, |section| {
            let start = self.base + section.offset;
            start..start + section.size
        })
    }

    /// How far the image lies from where it was linked to be.
    pub fn slide(&self) -> u64 {
        self.base.wrapping_sub(self.file.preferred_address)
    }

    /// Whether it is one of the system libraries that are guest code.
    pub fn is_system(&self) -> bool {
        SYSTEM_IMAGES.contains(&self.base)
    }

    pub fn contains(&self, address: u64) -> bool {
        address.wrapping_sub(self.base) < self.file.vm_size
    }
}

#[derive(Clone)]
pub(super) struct Entry {
    pub image: Rc<LoadedImage>,
    /// In the order of the image's dependencies.
    pub providers: Vec<Provider>,
    /// Images that it is bound to without linking them, which stay for as long as it does.
    pub uses: Vec<ImageId>,
    /// Its flat imports that nothing has defined yet, by index.
    pub undefined: Vec<usize>,
    pub origin: Origin,
    /// How many `dlopen` calls no `dlclose` has matched.
    pub open_count: u64,
    pub never_unloads: bool,
    /// `RTLD_NODELETE`: its pages outlive it.
    pub stays_mapped: bool,
    /// `RTLD_LOCAL`: searches of all images pass it by.
    pub is_hidden: bool,
    pub has_begun_initializing: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Preload,
    Launch,
    Dlopen,
}

#[derive(Clone, Default)]
pub(super) struct Images {
    pub entries: IndexMap<ImageId, Entry, FxBuildHasher>,
    pub next_id: usize,
}

/// In load order.
pub(super) fn entries(m: &Machine) -> impl DoubleEndedIterator<Item = &Entry> {
    m.state::<Images>()
        .into_iter()
        .flat_map(|images| images.entries.values())
}

/// `None` once the image is unloaded, which any guest code may bring about.
pub(super) fn entry(m: &Machine, id: ImageId) -> Option<&Entry> {
    m.state::<Images>()?.entries.get(&id)
}

pub(super) fn update(m: &mut Machine, id: ImageId, change: impl FnOnce(&mut Entry)) {
    if let Some(entry) = m.state_mut::<Images>().entries.get_mut(&id) {
        change(entry);
    }
}

/// Takes an image off the list and out of memory.
pub(super) fn remove(m: &mut Machine, id: ImageId) {
    let removed = m.state_mut::<Images>().entries.shift_remove(&id);
    if let Some(Entry { image, .. }) = removed.filter(|entry| !entry.stays_mapped) {
        m.mem.pages.unmap(image.base, image.file.vm_size);
    }
}

/// The user's, in load order.
pub fn images(m: &Machine) -> impl DoubleEndedIterator<Item = &Rc<LoadedImage>> {
    all_images(m).filter(|image| !image.is_system())
}

/// With the system libraries that are guest code.
pub fn all_images(m: &Machine) -> impl DoubleEndedIterator<Item = &Rc<LoadedImage>> {
    entries(m).map(|entry| &entry.image)
}

/// Whether any image links a system framework, and with it Foundation.
pub fn links_a_framework(m: &Machine) -> bool {
    images(m)
        .flat_map(|image| &image.file.dependencies)
        .any(|dependency| dependency.path.starts_with("/System/"))
}

pub fn main_image(m: &Machine) -> Result<Rc<LoadedImage>> {
    images(m)
        .next()
        .cloned()
        .ok_or_else(|| Stop::internal("no program is loaded"))
}

pub fn image_containing(m: &Machine, address: u64) -> Option<&Rc<LoadedImage>> {
    all_images(m).find(|image| image.contains(address))
}
