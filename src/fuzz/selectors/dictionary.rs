//! Strings and constants from the images, for comparisons that no run shows.

use indexmap::IndexSet;

use super::constants::Constants;
use crate::inspect::Catalog;

const MAX_ENTRIES: usize = 4096;
const MAX_STRINGS: usize = 1 << 14;
const MAX_STRING_LENGTH: usize = 128;

#[derive(Default)]
pub struct Dictionary {
    pub strings: IndexSet<Vec<u8>>,
    pub integers: IndexSet<u64>,
}

impl Dictionary {
    /// Where there are too many strings, the main image's come first, and its objects first of all.
    pub fn read(catalog: &Catalog) -> Self {
        let mut dictionary = Self::default();
        for (position, entry) in catalog.entries.iter().enumerate() {
            let constants = Constants::of(&entry.image.file);
            let contents = |name| constants.sections(name).map(|it| constants.bytes(it));
            let c_strings = contents("__cstring").flat_map(|it| it.split(|&byte| byte == 0));
            let strings = (constants.cf_strings().map(String::into_bytes))
                .chain(c_strings.map(<[u8]>::to_vec))
                .filter(|text| (1..=MAX_STRING_LENGTH).contains(&text.len()));
            for text in strings {
                if dictionary.strings.len() < MAX_STRINGS {
                    dictionary.strings.insert(text);
                }
            }
            if position == 0 {
                dictionary.integers = wide_constants(contents("__text").next().unwrap_or_default());
            }
        }
        dictionary
    }
}

/// The values that `movz` and `movk` build.
fn wide_constants(code: &[u8]) -> IndexSet<u64> {
    const OPCODE: u32 = 0x7f80_0000;
    const MOVZ: u32 = 0x5280_0000;
    const MOVK: u32 = 0x7280_0000;
    let (mut registers, mut constants) = ([0u64; 32], IndexSet::new());
    for word in code
        .chunks_exact(4)
        .map(bytemuck::pod_read_unaligned::<u32>)
    {
        let shift = (word >> 21 & 3) * 16;
        let part = u64::from(word >> 5 & 0xffff) << shift;
        let register = &mut registers[word as usize & 31];
        match word & OPCODE {
            MOVZ => *register = part,
            MOVK if constants.len() < MAX_ENTRIES => {
                *register = *register & !(0xffff << shift) | part;
                constants.insert(*register);
            }
            _ => {}
        }
    }
    constants
}
