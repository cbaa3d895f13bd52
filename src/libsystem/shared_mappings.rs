//! Keeps the pages of a `MAP_SHARED` mapping and its file alike.
//!
//! Stores to a page are not seen as they happen. So before anything looks at the file, the pages
//! are compared with what they last held, and the changes are written back.

use std::ops::Range;
use std::rc::Rc;

use imbl::OrdMap;

use super::errno::{EACCES, EIO, Fallible};
use super::file_locks::{self, WHOLE_FILE};
use super::files::file_system_alone as files;
use crate::machine::layout::PAGE_SIZE;
use crate::machine::{Machine, Protection, Result, Stop};
use crate::vfs::{self, FileSystem, Handle};

#[derive(Clone)]
struct Page {
    address: u64,
    handle: Handle,
    /// What the file was last known to hold. `None` while the guest has had no way to change it.
    saved: Option<Rc<[u8]>>,
    /// Whether the file was opened for writing.
    may_write: bool,
}

/// A file's inode, an offset in it, and the address of a page that shows it.
type Key = (u64, u64, u64);

#[derive(Clone, Default)]
struct Pages {
    by_file: OrdMap<Key, Page>,
    by_address: OrdMap<u64, Key>,
}

fn inode_of(m: &mut Machine, handle: &Handle) -> vfs::Result<u64> {
    Ok(files(m).handle_metadata(handle)?.inode)
}

fn in_file(m: &Machine, inode: u64, bytes: Range<u64>) -> impl Iterator<Item = (&Key, &Page)> {
    let keys = (inode, bytes.start - bytes.start % PAGE_SIZE, 0)..(inode, bytes.end, 0);
    let pages = m.state::<Pages>().map(|it| it.by_file.range(keys));
    pages.into_iter().flatten()
}

fn in_memory(m: &Machine, addresses: Range<u64>) -> Vec<Key> {
    let pages = m.state::<Pages>().map(|it| it.by_address.range(addresses));
    pages.into_iter().flatten().map(|(_, key)| *key).collect()
}

/// Whether stores can reach the file. It is then locked whole against the host's other processes,
/// which would not see them.
pub fn can_change(m: &Machine, inode: u64) -> bool {
    in_file(m, inode, WHOLE_FILE).any(|(_, page)| page.saved.is_some())
}

/// Notes pages that have just been filled from `handle`. [`allow_stores`] comes next, if they may be changed.
pub fn add(
    m: &mut Machine,
    pages: Range<u64>,
    handle: &Handle,
    offset: u64,
    may_write: bool,
) -> Fallible<()> {
    let inode = inode_of(m, handle)?;
    for address in pages.clone().step_by(PAGE_SIZE as usize) {
        let key = (inode, offset + (address - pages.start), address);
        if in_file(m, inode, key.1..key.1 + 1).any(|(_, other)| other.saved.is_some()) {
            return Err(mapped_twice().into());
        }
        let all = m.state_mut::<Pages>();
        let page = Page {
            address,
            handle: handle.clone(),
            saved: None,
            may_write,
        };
        all.by_file.insert(key, page);
        all.by_address.insert(address, key);
    }
    Ok(())
}

fn mapped_twice() -> Stop {
    Stop::unimplemented("two MAP_SHARED mappings of one page of a file, of which one is writable")
}

/// Call before these addresses become writable.
pub fn allow_stores(m: &mut Machine, addresses: Range<u64>) -> Fallible<()> {
    for key in in_memory(m, addresses) {
        let page = m.state_mut::<Pages>().by_file[&key].clone();
        if !page.may_write {
            return Err(EACCES.into());
        } else if page.saved.is_some() {
            continue;
        } else if in_file(m, key.0, key.1..key.1 + 1).count() > 1 {
            return Err(mapped_twice().into());
        } else if !page.handle.lock_on_host(&WHOLE_FILE, true) {
            let path = &page.handle.path;
            let what = format!(
                "a writable MAP_SHARED mapping of {path}, which another process has locked"
            );
            return Err(Stop::unimplemented(what).into());
        }
        let saved = Some(contents(m, page.address));
        m.state_mut::<Pages>()
            .by_file
            .insert(key, Page { saved, ..page });
    }
    Ok(())
}

/// Whatever the page's protection.
fn contents(m: &mut Machine, address: u64) -> Rc<[u8]> {
    let closed = (m.mem.pages.protection(address)).filter(|it| !it.contains(Protection::READ));
    if closed.is_some() {
        m.mem.pages.protect(address, PAGE_SIZE, Protection::READ);
    }
    let bytes = m.peek(address, PAGE_SIZE).unwrap_or_default().into();
    if let Some(protection) = closed {
        m.mem.pages.protect(address, PAGE_SIZE, protection);
    }
    bytes
}

fn write_back(m: &mut Machine, keys: Vec<Key>) -> vfs::Result<()> {
    for key in keys {
        let page = m.state::<Pages>().and_then(|all| all.by_file.get(&key));
        let is_changed = |page: &&Page| {
            (page.saved.as_deref())
                .is_some_and(|saved| m.peek(page.address, PAGE_SIZE) != Some(saved))
        };
        let Some(page) = page.filter(is_changed).cloned() else {
            continue;
        };
        let bytes = contents(m, page.address);
        // A file that has been removed and closed is gone. What lies past the end is no part of it.
        let size = files(m)
            .handle_metadata(&page.handle)
            .map_or(0, |it| it.size);
        let len = size.saturating_sub(key.1).min(bytes.len() as u64);
        if page.saved.as_ref() != Some(&bytes) {
            files(m).write_at(&page.handle, &bytes[..len as usize], key.1)?;
        }
        let saved = Some(bytes);
        m.state_mut::<Pages>()
            .by_file
            .insert(key, Page { saved, ..page });
    }
    Ok(())
}

/// `msync`.
pub fn save(m: &mut Machine, addresses: Range<u64>) -> vfs::Result<()> {
    write_back(m, in_memory(m, addresses))
}

/// Brings every file up to date.
pub fn save_all(m: &mut Machine) -> Result<()> {
    save(m, 0..u64::MAX).map_err(|number| {
        let reason = super::error_text(number);
        Stop::abort(format!("cannot write a mapping back to its file: {reason}"))
    })
}

fn keys_of(m: &mut Machine, handle: &Handle, bytes: Range<u64>) -> vfs::Result<Vec<Key>> {
    if m.state::<Pages>().is_none_or(|all| all.by_file.is_empty()) {
        return Ok(Vec::new());
    }
    let inode = inode_of(m, handle)?;
    Ok(in_file(m, inode, bytes).map(|(key, _)| *key).collect())
}

/// The file system, for a look at these bytes of one file.
pub fn for_reading<'m>(
    m: &'m mut Machine,
    handle: &Handle,
    bytes: Range<u64>,
) -> vfs::Result<&'m mut FileSystem> {
    let keys = keys_of(m, handle, bytes)?;
    write_back(m, keys)?;
    Ok(files(m))
}

/// Makes a change to these bytes of one file, and shows it in the pages that map them.
pub fn change(
    m: &mut Machine,
    handle: &Handle,
    bytes: Range<u64>,
    body: impl FnOnce(&mut FileSystem) -> vfs::Result<()>,
) -> vfs::Result<()> {
    let keys = keys_of(m, handle, bytes)?;
    write_back(m, keys.clone())?;
    body(files(m))?;
    for key in keys {
        let mut fresh = files(m).read_at(handle, PAGE_SIZE, key.1)?;
        fresh.resize(PAGE_SIZE as usize, 0);
        m.mem.patch_bytes(key.2, &fresh).map_err(|_| EIO)?;
        if let Some(page) = m.state_mut::<Pages>().by_file.get_mut(&key) {
            page.saved = page.saved.is_some().then(|| fresh.into());
        }
    }
    Ok(())
}

/// Call before these addresses are unmapped.
pub fn remove(m: &mut Machine, addresses: Range<u64>) -> vfs::Result<()> {
    let keys = in_memory(m, addresses);
    write_back(m, keys.clone())?;
    let mut guarded = std::collections::BTreeMap::new();
    for key in keys {
        let all = m.state_mut::<Pages>();
        all.by_address.remove(&key.2);
        let page = all.by_file.remove(&key).filter(|page| page.saved.is_some());
        guarded.extend(page.map(|page| (key.0, page.handle)));
    }
    for (inode, handle) in guarded {
        file_locks::restore_on_host(m, handle, inode);
    }
    Ok(())
}
