//! A class's method, property and protocol lists, newest first.

use std::mem::offset_of;

use super::layout::{ClassRwExt, ListHeader, RoFlags};
use super::member_index;
use super::types::Class;
use crate::machine::layout::strip_signature;
use crate::machine::{Machine, Ptr, Result, Stop};

/// The bits of a list's first word that are not its entry size.
const LIST_FLAGS: u32 = 0xffff_0003;
/// An array of more lists has room before it to grow into, and ends in the address of its block.
pub const FEW_LISTS: usize = 32;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum ListKind {
    Methods,
    Properties,
    Protocols,
}

impl ListKind {
    pub const ALL: [Self; 3] = [Self::Methods, Self::Properties, Self::Protocols];
}

/// A checked method, ivar or property list.
#[derive(Debug, Clone, Copy, Default)]
pub struct EntryList {
    pub address: u64,
    pub entry_size: u64,
    pub flags: u32,
    pub count: u64,
}

impl EntryList {
    /// Null reads as an empty list.
    #[inline]
    pub fn read(m: &Machine, address: u64) -> Result<Self> {
        let address = strip_signature(address);
        if address == 0 {
            return Ok(Self::default());
        }
        let ListHeader {
            entry_size_and_flags,
            count,
        } = m.mem.read(address)?;
        let (entry_size, count) = (
            u64::from(entry_size_and_flags & !LIST_FLAGS),
            u64::from(count),
        );
        if count > 0 && entry_size < 12 {
            return Err(Stop::abort(format!(
                "corrupt Objective-C metadata: the list at {address:#x} has {entry_size}-byte entries"
            )));
        }
        m.mem.bytes(address + 8, entry_size * count)?;
        Ok(Self {
            address,
            entry_size,
            flags: entry_size_and_flags & LIST_FLAGS,
            count,
        })
    }

    pub fn entry<T>(self, index: u64) -> Ptr<T> {
        Ptr::new(self.address + 8 + index * self.entry_size)
    }

    pub fn entries<T>(self) -> impl Iterator<Item = Ptr<T>> {
        (0..self.count).map(move |index| self.entry(index))
    }
}

/// The bytes of a list with these entries.
pub fn list_bytes<T: bytemuck::Pod>(entries: &[T], flags: u32) -> Vec<u8> {
    let header = ListHeader {
        entry_size_and_flags: size_of::<T>() as u32 | flags,
        count: entries.len() as u32,
    };
    [bytemuck::bytes_of(&header), bytemuck::cast_slice(entries)].concat()
}

fn array_of(ext: Ptr<ClassRwExt>, kind: ListKind) -> Ptr<u64> {
    ext.field(match kind {
        ListKind::Methods => offset_of!(ClassRwExt, methods),
        ListKind::Properties => offset_of!(ClassRwExt, properties),
        ListKind::Protocols => offset_of!(ClassRwExt, protocols),
    })
}

impl Class {
    /// The list that the compiler gave the class, or null.
    pub fn base_list(self, m: &Machine, kind: ListKind) -> Result<u64> {
        let ro = self.ro(m)?;
        Ok(strip_signature(match kind {
            ListKind::Methods => ro.methods,
            ListKind::Properties => ro.properties,
            ListKind::Protocols => ro.protocols,
        }))
    }

    /// A realized class's lists, in search order.
    pub fn lists(self, m: &Machine, kind: ListKind) -> Result<Vec<u64>> {
        self.each_list(m, kind).map(Iterator::collect)
    }

    /// [`Self::lists`], with no copy made.
    #[inline]
    pub fn each_list(self, m: &Machine, kind: ListKind) -> Result<impl Iterator<Item = u64>> {
        let word = match self.ext(m)? {
            Some(ext) => array_of(ext, kind).read(m)?,
            None => self.base_list(m, kind)?,
        };
        let (only, array) = match word {
            0 => (None, &[][..]),
            _ if word & 1 == 0 => (Some(word), &[][..]),
            _ => {
                let count = u64::from(m.mem.read::<u32>(word - 1)?);
                (None, m.mem.bytes(word.wrapping_add(7), 8 * count)?)
            }
        };
        let array = array.chunks_exact(8).map(bytemuck::pod_read_unaligned);
        Ok(only.into_iter().chain(array))
    }

    /// Makes the realized class's `class_rw_ext_t` if it has none.
    pub fn ensure_ext(self, m: &mut Machine) -> Result<Ptr<ClassRwExt>> {
        if let Some(ext) = self.ext(m)? {
            return Ok(ext);
        }
        let ext = ClassRwExt {
            ro: self.ro_address(m)?,
            methods: self.base_list(m, ListKind::Methods)?,
            properties: self.base_list(m, ListKind::Properties)?,
            protocols: self.base_list(m, ListKind::Protocols)?,
            version: if self.ro(m)?.flags.contains(RoFlags::META) {
                7
            } else {
                0
            },
            ..bytemuck::Zeroable::zeroed()
        };
        let address = m.alloc_unchecked_bytes(bytemuck::bytes_of(&ext))?;
        self.rw(m)?.update(m, |rw| rw.ro_or_ext = address | 1)?;
        Ok(Ptr::new(address))
    }

    /// Puts `added` before the realized class's other lists.
    pub fn prepend_lists(self, m: &mut Machine, kind: ListKind, added: &[u64]) -> Result<()> {
        if added.is_empty() {
            return Ok(());
        }
        let count = added.len() + self.each_list(m, kind)?.size_hint().0;
        let array = array_of(self.ensure_ext(m)?, kind);
        let old = array.read(m)?;
        let start = old.wrapping_sub(1 + size_of_val(added) as u64);
        if old & 1 == 1 && block_of(m, old)? <= start {
            m.mem.write(start, count as u64)?;
            m.mem.write_bytes(start + 8, bytemuck::cast_slice(added))?;
            array.write(m, start | 1)?;
        } else {
            let lists = [added, &self.lists(m, kind)?].concat();
            let room = if count > FEW_LISTS { count } else { 0 };
            store_lists(m, array, &lists, room)?;
        }
        member_index::note_lists(m, self, kind, added.len(), count)
    }

    /// Makes each of a realized class's arrays of lists begin where its block does.
    pub fn drop_spare_room(self, m: &mut Machine) -> Result<()> {
        for kind in ListKind::ALL {
            if let Some(ext) = self.ext(m)?
                && self.each_list(m, kind)?.size_hint().0 > FEW_LISTS
            {
                store_lists(m, array_of(ext, kind), &self.lists(m, kind)?, 0)?;
            }
        }
        Ok(())
    }
}

/// `word` points at an array of lists.
fn block_of(m: &Machine, word: u64) -> Result<u64> {
    match u64::from(m.mem.read::<u32>(word - 1)?) {
        count if count > FEW_LISTS as u64 => m.mem.read(word.wrapping_add(7 + 8 * count)),
        _ => Ok(word - 1),
    }
}

/// Replaces what `array` holds, with `room` for so many more lists.
fn store_lists(m: &mut Machine, array: Ptr<u64>, lists: &[u64], room: usize) -> Result<()> {
    let old = array.read(m)?;
    if old & 1 == 1 {
        m.free(block_of(m, old)?)?;
    }
    if let [only] = lists {
        return array.write(m, *only);
    }
    let is_long = lists.len() > FEW_LISTS;
    let block = m.alloc(8 * (room + 1 + lists.len() + usize::from(is_long)) as u64)?;
    let (start, mut words) = (block + 8 * room as u64, vec![lists.len() as u64]);
    words.extend(lists);
    words.extend(is_long.then_some(block));
    m.mem.write_bytes(start, bytemuck::cast_slice(&words))?;
    array.write(m, start | 1)
}
