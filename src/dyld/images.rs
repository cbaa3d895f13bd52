//! The list of loaded images.

use std::ops::Range;
use std::path::PathBuf;
use std::rc::Rc;

use crate::machine::{Machine, Result, Stop};
use crate::macho::Image;

/// An image's position in load order. The program is the first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ImageId(pub usize);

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

    pub fn contains(&self, address: u64) -> bool {
        address.wrapping_sub(self.base) < self.file.vm_size
    }
}

#[derive(Clone)]
pub(super) struct Entry {
    pub image: Rc<LoadedImage>,
    /// In the order of the image's dependencies.
    pub providers: Vec<Provider>,
    /// The image whose dependency this is, and whose run paths it inherits.
    pub loaded_by: Option<ImageId>,
    pub has_begun_initializing: bool,
}

#[derive(Clone, Default)]
pub(super) struct Images {
    pub entries: Vec<Entry>,
}

pub(super) fn entries(m: &Machine) -> &[Entry] {
    m.state::<Images>().map_or(&[], |images| &images.entries)
}

pub(super) fn entry_mut(m: &mut Machine, id: ImageId) -> &mut Entry {
    &mut m.state_mut::<Images>().entries[id.0]
}

/// In load order.
pub fn images(m: &Machine) -> impl DoubleEndedIterator<Item = &Rc<LoadedImage>> {
    entries(m).iter().map(|entry| &entry.image)
}

pub fn main_image(m: &Machine) -> Result<Rc<LoadedImage>> {
    images(m)
        .next()
        .cloned()
        .ok_or_else(|| Stop::internal("no program is loaded"))
}

pub fn image_containing(m: &Machine, address: u64) -> Option<&Rc<LoadedImage>> {
    images(m).find(|image| image.contains(address))
}
