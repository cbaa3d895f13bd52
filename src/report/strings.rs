//! The page's text, each piece once.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde::{Serialize, Serializer};

use crate::trace::printable;

const MAX_CHARACTERS: usize = 2000;

/// A position in [`Strings`].
pub type Text = u32;

#[derive(Default)]
pub struct Strings {
    all: IndexSet<String, FxBuildHasher>,
    bytes: usize,
}

impl Strings {
    /// Escapes what would hide or reorder text, and cuts what is very long.
    pub fn add(&mut self, text: &str) -> Text {
        let text = match text.char_indices().nth(MAX_CHARACTERS) {
            Some((end, _)) => format!("{}…", printable(&text[..end])).into(),
            None => printable(text),
        };
        let index = self.all.get_index_of(&*text).unwrap_or_else(|| {
            self.bytes += text.len();
            self.all.insert_full(text.into_owned()).0
        });
        index as Text
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

impl Serialize for Strings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&self.all)
    }
}
