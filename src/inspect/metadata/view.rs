//! An image's bytes and pointers as they would lie in memory, by offset from the mach header.

use std::cell::Cell;
use std::collections::BTreeMap;

use bytemuck::Pod;
use rustc_hash::FxHashMap;

use super::Error;
use crate::macho::{Export, Image, Library, Segment, Target};

pub type Result<T> = std::result::Result<T, Error>;

/// Lists and strings can be shared, so a small file could describe a huge model. The model may
/// take this much, and so much more for each byte of the file.
const BASE_BUDGET: u64 = 16 << 20;
const BUDGET_PER_BYTE: u64 = 16;
/// About what one entry of a list takes in the model, without its text.
const ENTRY_COST: u64 = 64;

#[derive(Clone, Copy)]
pub enum Pointer<'a> {
    Null,
    Local(u64),
    /// A symbol of another image.
    Import(&'a str),
}

pub struct View<'a> {
    pub image: &'a Image,
    segments: BTreeMap<u64, &'a Segment>,
    targets: FxHashMap<u64, Target>,
    budget: Cell<u64>,
}

pub fn corrupt(problem: &str, offset: u64) -> Error {
    Error(format!("{problem} at offset {offset:#x}"))
}

impl<'a> View<'a> {
    pub fn new(image: &'a Image) -> Self {
        let fixups = image.fixups.iter();
        Self {
            image,
            segments: (image.segments.iter())
                .map(|segment| (segment.offset, segment))
                .collect(),
            targets: fixups.map(|fixup| (fixup.offset, fixup.target)).collect(),
            budget: Cell::new(BASE_BUDGET + BUDGET_PER_BYTE * image.bytes.len() as u64),
        }
    }

    pub fn charge(&self, cost: u64) -> Result<()> {
        let left = self.budget.get().checked_sub(cost);
        let left = left.ok_or_else(|| Error("it describes far more than the file holds".into()))?;
        self.budget.set(left);
        Ok(())
    }

    /// From `offset` to the end of what the file holds of its segment.
    fn bytes_from(&self, offset: u64) -> Result<&'a [u8]> {
        let below = self.segments.range(..=offset).next_back();
        let (_, segment) = below
            .filter(|(_, segment)| offset - segment.offset < segment.size)
            .ok_or_else(|| corrupt("nothing is mapped", offset))?;
        let start = (offset - segment.offset) as usize;
        Ok((self.image.bytes[segment.file.clone()].get(start..)).unwrap_or_default())
    }

    pub fn read<T: Pod>(&self, offset: u64) -> Result<T> {
        match self.bytes_from(offset)? {
            [] => Ok(T::zeroed()),
            bytes => (bytes
                .get(..size_of::<T>())
                .map(bytemuck::pod_read_unaligned))
            .ok_or_else(|| corrupt("a segment ends within the field", offset)),
        }
    }

    /// The offsets of `count` entries, all of which the file must hold.
    pub fn entries(
        &self,
        start: u64,
        count: u64,
        size: u64,
    ) -> Result<impl Iterator<Item = u64> + use<>> {
        if count > 0 && count.saturating_mul(size) > self.bytes_from(start)?.len() as u64 {
            return Err(corrupt("a list runs past its segment", start));
        }
        self.charge(count * ENTRY_COST)?;
        Ok((0..count).map(move |index| start + index * size))
    }

    pub fn has_pointer(&self, slot: u64) -> bool {
        self.targets.contains_key(&slot)
    }

    pub fn pointer(&self, slot: u64) -> Result<Pointer<'a>> {
        Ok(match self.targets.get(&slot) {
            Some(&Target::Rebase { offset, .. }) => Pointer::Local(offset),
            Some(&Target::Bind { import, addend }) => {
                let import = &self.image.imports[import];
                self.charge(import.name.len() as u64)?;
                match (import.library, self.image.exports.get(&import.name)) {
                    (Library::Dependency(_), _) => Pointer::Import(&import.name),
                    (_, Some(Export::Offset { offset, .. })) => self
                        .local_offset(offset.wrapping_add_signed(addend), slot)
                        .map(Pointer::Local)?,
                    _ => Pointer::Import(&import.name),
                }
            }
            None if self.read::<u64>(slot)? == 0 => Pointer::Null,
            None => return Err(corrupt("a pointer has no fixup", slot)),
        })
    }

    fn local_offset(&self, offset: u64, slot: u64) -> Result<u64> {
        match offset <= self.image.vm_size {
            true => Ok(offset),
            false => Err(corrupt("a pointer leaves the image", slot)),
        }
    }

    /// A pointer that is null or stays in the image.
    pub fn optional(&self, slot: u64) -> Result<Option<u64>> {
        match self.pointer(slot)? {
            Pointer::Null => Ok(None),
            Pointer::Local(offset) => Ok(Some(offset)),
            Pointer::Import(_) => Err(corrupt("a pointer leaves the image", slot)),
        }
    }

    pub fn required(&self, slot: u64) -> Result<u64> {
        self.optional(slot)?
            .ok_or_else(|| corrupt("a pointer is null", slot))
    }

    /// Where a 32-bit offset from `slot` leads; zero stands for null.
    pub fn relative(&self, slot: u64) -> Result<Option<u64>> {
        match self.read::<i32>(slot)? {
            0 => Ok(None),
            distance => {
                (self.local_offset(slot.wrapping_add_signed(distance.into()), slot)).map(Some)
            }
        }
    }

    /// Null reads as empty.
    pub fn text(&self, offset: Option<u64>) -> Result<String> {
        let Some(offset) = offset else {
            return Ok(String::new());
        };
        let bytes = self.bytes_from(offset)?;
        let length =
            memchr::memchr(0, bytes).ok_or_else(|| corrupt("a string has no end", offset))?;
        self.charge(length as u64)?;
        Ok(String::from_utf8_lossy(&bytes[..length]).into_owned())
    }

    /// The string that the pointer in `slot` leads to.
    pub fn text_at(&self, slot: u64) -> Result<String> {
        self.text(self.optional(slot)?)
    }
}
