//! Coverage in DynamoRIO's drcov format, which Lighthouse, Dragon Dance and Cartographer read.
//!
//! Version 2 of the file and of its module table is what all three take.

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{LogFile, Logged, printable};

/// How each file begins.
pub const DRCOV_HEADER: &str = "DRCOV VERSION: 2\nDRCOV FLAVOR: objemu\n";

/// A drcov file that takes the blocks run by every guest that is given a clone of this.
///
/// It is written by [`Self::save`], and when the last clone is dropped.
#[derive(Debug, Clone)]
pub struct DrcovLog(Arc<LogFile<Contents>>);

#[derive(Debug, Default)]
struct Contents {
    /// By path.
    modules: BTreeMap<String, Module>,
}

#[derive(Debug)]
struct Module {
    addresses: Range<u64>,
    /// Each block's size, by its offset from the mach header.
    blocks: BTreeMap<u32, u16>,
}

impl DrcovLog {
    /// Nothing is written yet.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(Arc::new(LogFile::new(path.into())))
    }

    /// Replaces the file, in one step, with all that has run. The error is a message for the user.
    pub fn save(&self) -> Result<(), String> {
        self.0.save()
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }

    /// Fails now, rather than once the run is over.
    pub(crate) fn check_destination(&self) -> Result<(), String> {
        self.0.check_destination()
    }

    /// Lists an image, with a block of it as an address and a size.
    pub(crate) fn add(&self, image: &str, addresses: Range<u64>, block: Option<(u64, u32)>) {
        let base = addresses.start;
        self.0.change(|contents| {
            let module = contents.modules.entry(image.to_owned()).or_insert(Module {
                addresses,
                blocks: BTreeMap::new(),
            });
            if let Some((address, size)) = block {
                // The end of a time slice may cut a block short.
                let longest = module.blocks.entry((address - base) as u32).or_default();
                *longest = (size as u16).max(*longest);
            }
        });
    }
}

impl Logged for Contents {
    const SUBJECT: &str = "the coverage";

    fn to_bytes(&self) -> std::io::Result<Vec<u8>> {
        file_of(&self.modules)
    }
}

fn file_of(modules: &BTreeMap<String, Module>) -> std::io::Result<Vec<u8>> {
    let mut file = Vec::from(DRCOV_HEADER);
    writeln!(file, "Module Table: version 2, count {}", modules.len())?;
    writeln!(file, "Columns: id, base, end, entry, path")?;
    for (id, (path, Module { addresses, .. })) in modules.iter().enumerate() {
        // The readers split a line at every comma.
        let path = printable(path).replace(',', "_");
        let Range { start, end } = addresses;
        writeln!(file, "{id}, {start:#x}, {end:#x}, 0x0, {path}")?;
    }
    let count: usize = modules.values().map(|module| module.blocks.len()).sum();
    writeln!(file, "BB Table: {count} bbs")?;
    for (id, module) in (0..=u16::MAX).zip(modules.values()) {
        for (offset, size) in &module.blocks {
            file.extend(offset.to_le_bytes());
            file.extend(size.to_le_bytes());
            file.extend(id.to_le_bytes());
        }
    }
    Ok(file)
}
