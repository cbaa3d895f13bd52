//! What the guest asks of structured data, from which a fuzzer learns what to supply.
//!
//! Nothing is noted unless the run is logged. A note never fails: whatever is wrong with its
//! objects is for the operation itself to report.

use std::hash::BuildHasher;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::types::{Class, Id};
use crate::machine::{LR, Machine};

const MAX_INQUIRIES: usize = 512;
/// Parsed bytes and the keys of dictionaries that one run may have copied.
const MAX_EFFORT: usize = 8 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Syntax {
    Json,
    PropertyList,
    Archive,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Inquiry {
    Parsed(Syntax, Vec<u8>),
    /// A dictionary or an archived object lacks the key. It is known by the keys that it has.
    Missed {
        fingerprint: u64,
        key: String,
    },
    /// An object was expected to be of this class. The key is the one that it was found under.
    Expected {
        key: Option<String>,
        class: String,
    },
}

/// An object that was asked whether it is of a class, and was not.
#[derive(Clone)]
pub struct Mismatch {
    pub object: Id,
    pub class: String,
    /// The address to which the answer went.
    pub asker: u64,
}

/// Those of the latest run.
#[derive(Clone, Default)]
pub struct Inquiries {
    pub all: IndexSet<Inquiry, FxBuildHasher>,
    pub mismatches: Vec<Mismatch>,
    /// The latest key that gave each object, or nil.
    keys: FxHashMap<Id, String>,
    effort: usize,
}

/// The same for the same keys in any order, and zero for none.
pub fn fingerprint<'a>(keys: impl IntoIterator<Item = &'a str>) -> u64 {
    let hashes = keys.into_iter().map(|key| FxBuildHasher.hash_one(key) | 1);
    hashes.fold(0, u64::wrapping_add)
}

/// Whether a note that takes about so many bytes is wanted.
pub fn affords(m: &mut Machine, effort: usize) -> bool {
    m.logs_comparisons() && {
        let spent = &mut m.state_mut::<Inquiries>().effort;
        *spent = spent.saturating_add(effort);
        *spent <= MAX_EFFORT
    }
}

pub fn note(m: &mut Machine, inquiry: Inquiry) {
    let all = &mut m.state_mut::<Inquiries>().all;
    if all.len() < MAX_INQUIRIES {
        all.insert(inquiry);
    }
}

#[inline]
pub fn note_parse(m: &mut Machine, syntax: Syntax, bytes: &[u8]) {
    if m.logs_comparisons() && affords(m, bytes.len()) {
        note(m, Inquiry::Parsed(syntax, bytes.to_vec()));
    }
}

#[inline]
pub fn note_value(m: &mut Machine, key: &str, value: Id) {
    if m.logs_comparisons() && affords(m, key.len()) {
        let keys = &mut m.state_mut::<Inquiries>().keys;
        keys.insert(value, key.to_owned());
    }
}

pub fn note_expected(m: &mut Machine, object: Id, class: String) {
    let key = m.state_mut::<Inquiries>().keys.get(&object).cloned();
    note(m, Inquiry::Expected { key, class });
}

/// For `isKindOfClass:`, before it calls anything.
#[inline]
pub fn note_class_test(m: &mut Machine, object: Id, class: Class) {
    if m.logs_comparisons() && !class.is_nil() {
        record_class_test(m, object, class);
    }
}

#[cold]
fn record_class_test(m: &mut Machine, object: Id, class: Class) {
    let asker = m.cpu.x(LR);
    let Ok(name) = class.name(m) else { return };
    note_expected(m, object, name.clone());
    if !object.is_nil() && matches!(object.is_kind_of(m, class), Ok(false)) {
        let mismatches = &mut m.state_mut::<Inquiries>().mismatches;
        if mismatches.len() < MAX_INQUIRIES {
            mismatches.push(Mismatch {
                object,
                class: name,
                asker,
            });
        }
    }
}
