//! `__unwind_info`: a two-level table with one word for each function.

use bytemuck::{Pod, Zeroable};

use super::frame::Function;
use super::registers::Registers;
use crate::dyld::LoadedImage;
use crate::machine::layout::strip_signature;
use crate::machine::{FP, LR, Machine, Result};

const VERSION: u32 = 1;
const REGULAR_PAGE: u32 = 2;
const COMPRESSED_PAGE: u32 = 3;
const LOW_24_BITS: u32 = 0x00ff_ffff;

const HAS_LSDA: u32 = 0x4000_0000;
const FRAMELESS: u32 = 2;
const DWARF: u32 = 3;
const FRAME: u32 = 4;

/// Each array is given as an offset and a count.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    version: u32,
    common_encodings: [u32; 2],
    personalities: [u32; 2],
    index: [u32; 2],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct IndexEntry {
    first_function: u32,
    page: u32,
    first_lsda: u32,
}

/// What the table says about one function.
#[derive(Clone, Copy)]
pub struct Encoding(u32);

impl Encoding {
    fn mode(self) -> u32 {
        self.0 >> 24 & 0xf
    }

    /// The offset in `__eh_frame` of the entry that describes the function instead.
    pub fn dwarf_offset(self) -> Option<usize> {
        (self.mode() == DWARF).then_some((self.0 & LOW_24_BITS) as usize)
    }

    /// Turns a frame's registers into its caller's.
    pub fn step(self, m: &Machine, registers: &mut Registers) -> Result<()> {
        let top = match self.mode() {
            FRAME => registers.x[FP],
            FRAMELESS => registers
                .sp
                .wrapping_add(u64::from(self.0 >> 12 & 0xfff) * 16),
            _ => return Err(super::corrupt(format!("the encoding {:#x}", self.0))),
        };
        let general = (0..).zip(registers.x[19..29].chunks_exact_mut(2));
        let vector = (8..).zip(registers.d.chunks_exact_mut(2));
        let mut address = top;
        for (_, pair) in general
            .chain(vector)
            .filter(|(bit, _)| self.0 >> bit & 1 == 1)
        {
            address = address.wrapping_sub(16);
            [pair[1], pair[0]] = m.mem.read(address)?;
        }
        if self.mode() == FRAME {
            return registers.pop_frame_record(m);
        }
        registers.sp = top;
        registers.return_through(LR);
        Ok(())
    }
}

/// `None` when the table says nothing about `address`.
pub fn find(
    m: &Machine,
    image: &LoadedImage,
    address: u64,
) -> Result<Option<(Function, Encoding)>> {
    let section = image.section("__unwind_info");
    if section.is_empty() {
        return Ok(None);
    }
    let table = Table {
        bytes: m.mem.bytes(section.start, section.end - section.start)?,
        image: image.name(),
    };
    let header: Header = table.read(0)?;
    if header.version != VERSION {
        return Err(table.corrupt("has an unknown version"));
    }
    let index: &[IndexEntry] = table.array(0, header.index)?;
    let target = (address - image.base) as u32;
    let position = index.partition_point(|entry| entry.first_function <= target);
    // The last entry only marks the end.
    let Some(&[entry, next]) = index.get(position.wrapping_sub(1)..position + 1) else {
        return Ok(None);
    };
    let found = table.search_page(&header, entry, target)?;
    let Some((start, encoding)) = found.filter(|&(_, encoding)| encoding != 0) else {
        return Ok(None);
    };
    let mut function = Function {
        start: image.base + u64::from(start),
        ..Function::zeroed()
    };
    if encoding & HAS_LSDA != 0 && Encoding(encoding).mode() != DWARF {
        let count = next.first_lsda.saturating_sub(entry.first_lsda) / 8;
        let lsdas: &[[u32; 2]] = table.array(0, [entry.first_lsda, count])?;
        let position = lsdas.binary_search_by_key(&start, |&[function, _]| function);
        let position = position.map_err(|_| table.corrupt("lacks a function's exception table"))?;
        function.lsda = image.base + u64::from(lsdas[position][1]);
    }
    if let Some(number) = (encoding >> 28 & 3).checked_sub(1) {
        let slots: &[u32] = table.array(0, header.personalities)?;
        let slot = slots.get(number as usize);
        let slot = slot.ok_or_else(|| table.corrupt("lacks a personality routine"))?;
        function.personality = strip_signature(m.mem.read(image.base + u64::from(*slot))?);
    }
    Ok(Some((function, Encoding(encoding))))
}

struct Table<'a> {
    bytes: &'a [u8],
    image: &'a str,
}

impl Table<'_> {
    fn corrupt(&self, problem: &str) -> crate::machine::Stop {
        super::corrupt(format!("the __unwind_info of {} {problem}", self.image))
    }

    fn array<T: Pod>(&self, base: u32, [offset, count]: [u32; 2]) -> Result<&[T]> {
        let start = base as usize + offset as usize;
        let bytes = self
            .bytes
            .get(start..start + count as usize * size_of::<T>());
        bytes
            .and_then(|bytes| bytemuck::try_cast_slice(bytes).ok())
            .ok_or_else(|| self.corrupt("has an offset out of range"))
    }

    fn read<T: Pod>(&self, offset: u32) -> Result<T> {
        Ok(self.array(offset, [0, 1])?[0])
    }

    /// The start and encoding of the last function at or before `target`.
    fn search_page(
        &self,
        header: &Header,
        entry: IndexEntry,
        target: u32,
    ) -> Result<Option<(u32, u32)>> {
        let span = |offset: u32| {
            let halves = self.array::<[u16; 2]>(entry.page, [offset, 1])?;
            Ok(halves[0].map(u32::from))
        };
        match self.read(entry.page)? {
            REGULAR_PAGE => {
                let functions: &[[u32; 2]] = self.array(entry.page, span(4)?)?;
                let count = functions.partition_point(|&[start, _]| start <= target);
                Ok(functions[..count].last().map(|&function| function.into()))
            }
            COMPRESSED_PAGE => {
                let start = |word: u32| entry.first_function.wrapping_add(word & LOW_24_BITS);
                let words: &[u32] = self.array(entry.page, span(4)?)?;
                let count = words.partition_point(|&word| start(word) <= target);
                let Some(&word) = words[..count].last() else {
                    return Ok(None);
                };
                let common: &[u32] = self.array(0, header.common_encodings)?;
                let local: &[u32] = self.array(entry.page, span(8)?)?;
                let encoding = common.iter().chain(local).nth(word as usize >> 24);
                let encoding = encoding.ok_or_else(|| self.corrupt("lacks an encoding"))?;
                Ok(Some((start(word), *encoding)))
            }
            _ => Err(self.corrupt("has a page of an unknown kind")),
        }
    }
}
