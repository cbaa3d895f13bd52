//! Strings and constants from the main image, for comparisons that no run shows.

use indexmap::IndexSet;

use crate::inspect::Catalog;
use crate::machine::MAX_OPERAND;

const MAX_ENTRIES: usize = 4096;

#[derive(Default)]
pub struct Dictionary {
    pub strings: IndexSet<Vec<u8>>,
    pub integers: IndexSet<u64>,
}

impl Dictionary {
    pub fn read(catalog: &Catalog) -> Self {
        let Some(file) = catalog.entries.first().map(|entry| &entry.image.file) else {
            return Self::default();
        };
        let contents = |name: &str| {
            let section = file.sections.iter().find(|section| section.name == name)?;
            let segment = file.segments.iter().find(|it| it.name == section.segment)?;
            let start = usize::try_from(section.offset.checked_sub(segment.offset)?).ok()?;
            (file.bytes.get(segment.file.clone())?.get(start..)?).get(..section.size as usize)
        };
        let strings = contents("__cstring")
            .unwrap_or_default()
            .split(|&byte| byte == 0);
        Self {
            strings: (strings.filter(|text| (1..=MAX_OPERAND).contains(&text.len())))
                .take(MAX_ENTRIES)
                .map(<[u8]>::to_vec)
                .collect(),
            integers: wide_constants(contents("__text").unwrap_or_default()),
        }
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
