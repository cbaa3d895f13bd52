//! Notes what happens to the files and folders that are watched.

use std::collections::BTreeMap;
use std::os::unix::fs::MetadataExt;

use super::memory::Inode;
use super::resolve::{Backing, Place};
use super::{FileSystem, Handle, Kind, Links, Result};

bitflags::bitflags! {
    /// With the values of kqueue's `NOTE_DELETE` and its relatives.
    #[derive(Clone, Copy)]
    pub struct Change: u32 {
        const DELETE = 1;
        const WRITE = 2;
        const EXTEND = 4;
        const ATTRIBUTES = 8;
        const LINK = 0x10;
        const RENAME = 0x20;
    }
}

impl Change {
    /// To a folder that gains or loses an entry. One that is a folder counts among its links.
    pub(super) fn of_entry(kind: Kind) -> Self {
        match kind {
            Kind::Folder => Self::WRITE | Self::LINK,
            _ => Self::WRITE,
        }
    }
}

/// A file, under whatever name.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Identity {
    Memory(Inode),
    Host { device: u64, inode: u64 },
}

impl Identity {
    pub fn on_host(metadata: std::io::Result<std::fs::Metadata>) -> Option<Self> {
        let metadata = metadata.ok()?;
        Some(Self::Host {
            device: metadata.dev(),
            inode: metadata.ino(),
        })
    }
}

/// By the watcher's key, with what it has yet to hear.
pub(super) type Watches = BTreeMap<u64, (Identity, Change)>;

impl FileSystem {
    pub fn watch(&mut self, key: u64, handle: &Handle) {
        if let Some(identity) = handle.identity() {
            self.watches.insert(key, (identity, Change::empty()));
        }
    }

    pub fn unwatch(&mut self, key: u64) {
        self.watches.remove(&key);
    }

    pub fn is_watched(&self) -> bool {
        !self.watches.is_empty()
    }

    pub fn take_changes(&mut self) -> Vec<(u64, Change)> {
        (self.watches.iter_mut())
            .map(|(&key, (_, change))| (key, std::mem::replace(change, Change::empty())))
            .filter(|(_, change)| !change.is_empty())
            .collect()
    }

    /// `None` also while nothing is watched, which spares the host a call.
    fn identify(&self, backing: &Backing) -> Option<Identity> {
        match backing {
            _ if !self.is_watched() => None,
            &Backing::Memory(inode) => Some(Identity::Memory(inode)),
            Backing::Host { path, .. } => Identity::on_host(path.symlink_metadata()),
        }
    }

    pub(super) fn identify_occupant(&self, place: &Place) -> Option<Identity> {
        self.identify(place.occupant.as_ref()?)
    }

    pub(super) fn note_attributes(&mut self, path: &str, links: Links) -> Result<()> {
        if self.is_watched() {
            self.note_at(&self.find(path, links)?, Change::ATTRIBUTES);
        }
        Ok(())
    }

    pub(super) fn note(&mut self, subject: Option<Identity>, change: Change) {
        for (identity, unheard) in self.watches.values_mut() {
            if Some(*identity) == subject {
                *unheard |= change;
            }
        }
    }

    pub(super) fn note_at(&mut self, backing: &Backing, change: Change) {
        self.note(self.identify(backing), change);
    }

    pub(super) fn note_through(&mut self, handle: &Handle, change: Change) {
        if self.is_watched() {
            self.note(handle.identity(), change);
        }
    }
}
