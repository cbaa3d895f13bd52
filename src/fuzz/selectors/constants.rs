//! Reads what an image's code refers to, from its file alone. Addresses are offsets from its header.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::dyld::c_name;
use crate::macho::{Image, Target};

const CF_STRING_SIZE: usize = 32;
/// In a constant string's flags.
const IS_UTF16: u64 = 0x10;
const MAX_STRING: usize = 1024;

pub struct Constants<'a> {
    pub file: &'a Image,
    pointers: FxHashMap<u64, Target>,
}

/// Follows the pages that `adrp` puts in registers through a run of instructions.
#[derive(Default)]
pub struct Tracker([Option<u64>; 32]);

impl Tracker {
    /// Gives the address that the instruction makes or loads from.
    pub fn step(&mut self, address: u64, word: u32) -> Option<u64> {
        let (base, immediate) = (
            self.0[word as usize >> 5 & 31],
            u64::from(word >> 10 & 0xfff),
        );
        let wide = signed(word >> 5, 19) << 2;
        let destination = &mut self.0[word as usize & 31];
        *destination = None;
        match word & 0x9f00_0000 {
            0x9000_0000 => {
                let pages = wide | i64::from(word >> 29 & 3);
                *destination = Some((address & !0xfff).wrapping_add_signed(pages << 12));
                None
            }
            0x1000_0000 => Some(address.wrapping_add_signed(wide | i64::from(word >> 29 & 3))),
            _ if word >> 24 == 0x58 => Some(address.wrapping_add_signed(wide)),
            _ if word & 0xffc0_0000 == 0x9100_0000 => Some(base?.wrapping_add(immediate)),
            _ if word & 0xffc0_0000 == 0xf940_0000 => Some(base?.wrapping_add(immediate * 8)),
            _ => None,
        }
    }
}

/// The lowest bits, as a signed number.
fn signed(word: u32, bits: u32) -> i64 {
    i64::from((word << (32 - bits)) as i32 >> (32 - bits))
}

/// Where a `bl` goes.
pub fn callee(address: u64, word: u32) -> Option<u64> {
    (word >> 26 == 0b10_0101).then(|| address.wrapping_add_signed(signed(word, 26) << 2))
}

/// `bl`, or `blr` with or without authentication.
pub fn is_call(word: u32) -> bool {
    word >> 26 == 0b10_0101 || word & 0xfeff_f000 == 0xd63f_0000
}

/// Where a `b.cond`, `cbz` or `tbz` goes if it is taken.
pub fn conditional_target(address: u64, word: u32) -> Option<u64> {
    let bits = match word >> 24 {
        0x54 | 0x34 | 0x35 | 0xb4 | 0xb5 => 19,
        0x36 | 0x37 | 0xb6 | 0xb7 => 14,
        _ => return None,
    };
    Some(address.wrapping_add_signed(signed(word >> 5, bits) << 2))
}

impl<'a> Constants<'a> {
    pub fn of(file: &'a Image) -> Self {
        let pointers = file.fixups.iter().map(|it| (it.offset, it.target));
        Self {
            file,
            pointers: pointers.collect(),
        }
    }

    /// Up to the end of the segment.
    fn bytes_from(&self, address: u64) -> Option<&'a [u8]> {
        let mut segments = self.file.segments.iter();
        let segment = segments.find(|it| address.wrapping_sub(it.offset) < it.size)?;
        (self.file.bytes.get(segment.file.clone())?).get((address - segment.offset) as usize..)
    }

    pub fn bytes(&self, range: Range<u64>) -> &'a [u8] {
        let size = range.end.saturating_sub(range.start) as usize;
        let bytes = self.bytes_from(range.start).and_then(|it| it.get(..size));
        bytes.unwrap_or_default()
    }

    /// Of each section of this name.
    pub fn sections(&self, name: &'a str) -> impl Iterator<Item = Range<u64>> + use<'a> {
        let sections = self.file.sections.iter().filter(move |it| it.name == name);
        sections.map(|it| it.offset..it.offset + it.size)
    }

    pub fn section_at(&self, address: u64) -> &'a str {
        let mut sections = self.file.sections.iter();
        let section = sections.find(|it| address.wrapping_sub(it.offset) < it.size);
        section.map_or("", |it| &it.name)
    }

    /// Each with its address.
    pub fn instructions(&self, range: Range<u64>) -> impl Iterator<Item = (u64, u32)> + use<'a> {
        let words = self.bytes(range.clone()).chunks_exact(4);
        range
            .step_by(4)
            .zip(words.map(bytemuck::pod_read_unaligned))
    }

    /// The code of each function.
    pub fn functions(&self) -> Vec<Range<u64>> {
        let Some(text) = self.sections("__text").next() else {
            return Vec::new();
        };
        let starts = self.file.function_starts.iter().copied();
        let starts = Vec::from_iter(starts.filter(|it| text.contains(it)).chain([text.end]));
        starts.windows(2).map(|it| it[0]..it[1]).collect()
    }

    /// Where the pointer at this address leads, if that is in the image.
    pub fn pointee(&self, address: u64) -> Option<u64> {
        match self.pointers.get(&address)? {
            &Target::Rebase { offset, .. } => Some(offset),
            Target::Bind { .. } => None,
        }
    }

    pub fn import_at(&self, address: u64) -> Option<&'a str> {
        match self.pointers.get(&address)? {
            &Target::Bind { import, .. } => Some(c_name(&self.file.imports.get(import)?.name)),
            Target::Rebase { .. } => None,
        }
    }

    pub fn c_string(&self, address: u64) -> Option<String> {
        let bytes = self.bytes_from(address)?;
        let bytes = bytes[..bytes.len().min(MAX_STRING)]
            .split(|&byte| byte == 0)
            .next()?;
        Some(String::from_utf8_lossy(bytes).into())
    }

    pub fn cf_string(&self, address: u64) -> Option<String> {
        let fields = self.bytes_from(address)?.get(..CF_STRING_SIZE)?;
        let [_, flags, _, length]: [u64; 4] = bytemuck::pod_read_unaligned(fields);
        let characters = self.pointee(address + 16)?;
        if flags & IS_UTF16 == 0 {
            return self.c_string(characters);
        }
        let units = self.bytes_from(characters)?.chunks_exact(2);
        let units = units.take(MAX_STRING.min(length as usize));
        let units = Vec::from_iter(units.map(bytemuck::pod_read_unaligned::<u16>));
        Some(String::from_utf16_lossy(&units))
    }

    pub fn cf_strings(&self) -> impl Iterator<Item = String> {
        let sections = self.sections("__cfstring");
        let present = sections.filter(|it| !self.bytes(it.clone()).is_empty());
        (present.flat_map(|it| it.step_by(CF_STRING_SIZE))).filter_map(|it| self.cf_string(it))
    }

    /// The selector that is loaded from this address.
    pub fn selector_at(&self, address: u64) -> Option<String> {
        (self.section_at(address) == "__objc_selrefs").then_some(())?;
        self.c_string(self.pointee(address)?)
    }

    /// The function or selector that one of the linker's stubs stands for.
    pub fn stub_name(&self, address: u64) -> Option<String> {
        self.section_at(address).ends_with("_stubs").then_some(())?;
        let mut tracker = Tracker::default();
        let mut code = self.instructions(address..address + 8);
        let slot = code.find_map(|(address, word)| tracker.step(address, word))?;
        (self.selector_at(slot)).or_else(|| self.import_at(slot).map(str::to_owned))
    }
}
