//! The metadata of every loaded image, joined by the pointers that dyld has bound.

use std::mem::offset_of;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::metadata::{self, Metadata};
use crate::dyld::{self, LoadedImage};
use crate::machine::layout::strip_signature;
use crate::machine::{Machine, Result, Stop};
use crate::objc::Class;
use crate::objc::layout::{CategoryData, RoFlags};

pub struct Entry {
    pub image: Rc<LoadedImage>,
    pub metadata: Metadata,
}

pub struct Catalog {
    /// In load order, from the program.
    pub entries: Vec<Entry>,
    /// Positions in `entries`, and in that entry's classes.
    classes: FxHashMap<Class, (usize, usize)>,
    /// The guest's classes that the runtime keeps: it drops those with a missing weak ancestor.
    is_kept: FxHashMap<Class, bool>,
}

impl Entry {
    pub fn class_at(&self, offset: u64) -> Class {
        Class(self.image.base + offset)
    }

    /// Nil if the class is weakly linked and missing.
    pub fn class_of(&self, m: &Machine, category: &metadata::Category) -> Result<Class> {
        let slot = self.image.base + category.offset + offset_of!(CategoryData, class) as u64;
        Ok(Class(strip_signature(m.mem.read(slot)?)))
    }
}

impl Catalog {
    /// The guest must not have started.
    pub fn read(m: &Machine) -> Result<Self> {
        let mut catalog = Self {
            entries: Vec::new(),
            classes: FxHashMap::default(),
            is_kept: FxHashMap::default(),
        };
        for (position, image) in dyld::images(m).cloned().enumerate() {
            let metadata = Metadata::read(&image.file)
                .map_err(|error| Stop::cannot_load(format!("{}: {error}", image.name())))?;
            let entry = Entry { image, metadata };
            for (index, class) in entry.metadata.classes.iter().enumerate() {
                catalog
                    .classes
                    .insert(entry.class_at(class.offset), (position, index));
            }
            catalog.entries.push(entry);
        }
        for class in catalog.guest_classes().collect::<Vec<_>>() {
            catalog.check_ancestry(m, class)?;
        }
        Ok(catalog)
    }

    /// In the order in which the runtime reads them, so the first of a name is the one it finds.
    pub fn guest_classes(&self) -> impl Iterator<Item = Class> {
        self.entries.iter().rev().flat_map(|entry| {
            (entry.metadata.classes.iter()).map(|class| entry.class_at(class.offset))
        })
    }

    /// `None` for one of objemu's classes.
    pub fn definition(&self, class: Class) -> Option<(&Entry, &metadata::Class)> {
        let &(position, index) = self.classes.get(&class)?;
        let entry = &self.entries[position];
        Some((entry, &entry.metadata.classes[index]))
    }

    pub fn is_kept(&self, class: Class) -> bool {
        !class.is_nil() && self.is_kept.get(&class) != Some(&false)
    }

    /// Visits each class once over all calls, and refuses a cycle, so that later walks end.
    fn check_ancestry(&mut self, m: &Machine, mut class: Class) -> Result<()> {
        let mut unchecked = Vec::new();
        let is_kept = loop {
            let is_checked = self.is_kept.contains_key(&class);
            let Some((entry, definition)) = self.definition(class).filter(|_| !is_checked) else {
                break self.is_kept(class);
            };
            if unchecked.len() > self.classes.len() {
                return Err(Stop::cannot_load(format!(
                    "{}: its Objective-C metadata is corrupt ({} inherits from itself)",
                    entry.image.name(),
                    definition.name
                )));
            }
            unchecked.push(class);
            let superclass = class.superclass(m)?;
            if superclass.is_nil() {
                break definition.is_swift || class.ro(m)?.flags.contains(RoFlags::ROOT);
            }
            class = superclass;
        };
        self.is_kept
            .extend(unchecked.into_iter().map(|class| (class, is_kept)));
        Ok(())
    }
}
