//! Copies names out of the file, at a cost that stays in proportion to it.

use std::cell::Cell;

/// Any number of table entries can share one long string, so copies are counted.
pub struct NameBudget {
    bytes_left: Cell<usize>,
}

impl NameBudget {
    pub fn for_file(file_size: usize) -> NameBudget {
        // Real names expand only through the prefixes that they share in the export trie.
        let bytes = file_size.saturating_mul(4).saturating_add(1 << 20);
        NameBudget {
            bytes_left: Cell::new(bytes),
        }
    }

    pub fn copy(&self, name: &[u8]) -> Result<String, &'static str> {
        let left = self.bytes_left.get().checked_sub(name.len());
        self.bytes_left
            .set(left.ok_or("its names add up to far more than the file")?);
        Ok(lossy(name))
    }
}

/// The bytes before the first NUL, or all of them.
pub fn until_nul(bytes: &[u8]) -> &[u8] {
    std::ffi::CStr::from_bytes_until_nul(bytes).map_or(bytes, |text| text.to_bytes())
}

pub fn lossy(bytes: &[u8]) -> String {
    // Strict validation is several times faster, and nearly always succeeds.
    match str::from_utf8(bytes) {
        Ok(text) => text.to_owned(),
        Err(_) => String::from_utf8_lossy(bytes).into_owned(),
    }
}
