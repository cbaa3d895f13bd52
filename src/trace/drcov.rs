//! Coverage in DynamoRIO's drcov format, which Lighthouse, Dragon Dance and Cartographer read.
//!
//! Version 2 of the file and of its module table is what all three take.

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::printable;
use crate::files;

/// How each file begins.
pub const DRCOV_HEADER: &str = "DRCOV VERSION: 2\nDRCOV FLAVOR: objemu\n";

/// A drcov file that takes the blocks run by every guest that is given a clone of this.
///
/// It is written by [`Self::save`], and when the last clone is dropped.
#[derive(Debug, Clone)]
pub struct DrcovLog(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    path: PathBuf,
    contents: Mutex<Contents>,
}

#[derive(Debug, Default)]
struct Contents {
    /// By path.
    modules: BTreeMap<String, Module>,
    /// Until a guest has started, an earlier file stays whole.
    is_unsaved: bool,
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
        Self(Arc::new(Shared {
            path: path.into(),
            contents: Mutex::default(),
        }))
    }

    /// Replaces the file, in one step, with all that has run. The error is a message for the user.
    pub fn save(&self) -> Result<(), String> {
        self.0.save()
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0.path
    }

    /// Fails now, rather than once the run is over.
    pub(crate) fn check_destination(&self) -> Result<(), String> {
        let path = files::resolve(self.path());
        match (path.is_dir(), path.parent().is_some_and(Path::is_dir)) {
            (true, _) => Err(self.0.refusal("it is a folder")),
            (_, false) if !self.path().exists() => Err(self.0.refusal("its folder does not exist")),
            _ => Ok(()),
        }
    }

    /// Lists an image, with a block of it as an address and a size.
    pub(crate) fn add(&self, image: &str, addresses: Range<u64>, block: Option<(u64, u32)>) {
        let (base, mut contents) = (addresses.start, self.0.contents());
        contents.is_unsaved = true;
        let module = contents.modules.entry(image.to_owned()).or_insert(Module {
            addresses,
            blocks: BTreeMap::new(),
        });
        if let Some((address, size)) = block {
            // The end of a time slice may cut a block short.
            let longest = module.blocks.entry((address - base) as u32).or_default();
            *longest = (size as u16).max(*longest);
        }
    }
}

impl Shared {
    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn save(&self) -> Result<(), String> {
        let mut contents = self.contents();
        if contents.is_unsaved {
            let written = file_of(&contents.modules)
                .and_then(|bytes| files::write_output(&self.path, &bytes, 0o666));
            written.map_err(|error| self.refusal(&error.to_string()))?;
            contents.is_unsaved = false;
        }
        Ok(())
    }

    fn refusal(&self, reason: &str) -> String {
        let path = self.path.display();
        printable(&format!("cannot write the coverage to {path}: {reason}")).into_owned()
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        // Nobody is left to hear of a failure.
        let _ = self.save();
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
