//! Extended attributes. Only files in memory have them.

use std::collections::BTreeMap;

use super::errno::{ENAMETOOLONG, ENOATTR, ENOTSUP};
use super::memory::OVERHEAD;
use super::resolve::Backing;
use super::{FileSystem, Links, Result};

const MAX_NAME_LEN: usize = 127;

impl FileSystem {
    pub fn attributes(&self, path: &str, links: Links) -> Result<&BTreeMap<String, Vec<u8>>> {
        static NONE: BTreeMap<String, Vec<u8>> = BTreeMap::new();
        match self.find(path, links)? {
            Backing::Memory(inode) => Ok(&self.tree.node(inode)?.attributes),
            Backing::Host { .. } => Ok(&NONE),
        }
    }

    /// `None` removes the attribute.
    pub fn set_attribute(
        &mut self,
        path: &str,
        links: Links,
        name: &str,
        value: Option<&[u8]>,
    ) -> Result<()> {
        let Backing::Memory(inode) = self.find(path, links)? else {
            return Err(ENOTSUP);
        };
        if name.len() > MAX_NAME_LEN {
            return Err(ENAMETOOLONG);
        }
        let cost = |value: Option<&[u8]>| value.map_or(0, |bytes| OVERHEAD + bytes.len() as u64);
        let old = cost(
            self.tree
                .owned_node(inode)?
                .attributes
                .get(name)
                .map(Vec::as_slice),
        );
        self.tree.charge(inode, old, cost(value))?;
        let attributes = &mut self.tree.owned_node(inode)?.attributes;
        match value {
            Some(bytes) => drop(attributes.insert(name.into(), bytes.into())),
            None => drop(attributes.remove(name).ok_or(ENOATTR)?),
        }
        self.note_attributes(path, links)
    }
}
