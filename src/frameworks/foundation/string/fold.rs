//! `NSStringCompareOptions`: which differences count, in comparing and in searching.

mod find;
mod walk;

use std::sync::LazyLock;

use smallvec::SmallVec;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{canonical_combining_class, decompose_canonical};

use super::unicode::code_points;
use crate::frameworks::foundation::character_set::Members;

pub use find::Search;
pub use walk::{compare, compare_reaching};

/// Only Latin, Greek and Cyrillic letters, which lie below this, lose their marks in folding.
const FIRST_KEEPING_MARKS: u32 = 0x510;
/// A longer run of marks is folded in parts.
const LONGEST_SEQUENCE: usize = 64;

type Folded = SmallVec<[u32; 4]>;

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq)]
    pub struct Options: u64 {
        const CASE_INSENSITIVE = 1;
        const LITERAL = 2;
        const BACKWARDS = 4;
        const ANCHORED = 8;
        const NUMERIC = 64;
        const DIACRITIC_INSENSITIVE = 128;
        const WIDTH_INSENSITIVE = 256;
        const FORCED_ORDERING = 512;
        const REGULAR_EXPRESSION = 1024;
    }
}

impl Options {
    /// Whether texts with different units can be equal.
    fn folds(self) -> bool {
        let loose = Self::CASE_INSENSITIVE | Self::DIACRITIC_INSENSITIVE | Self::WIDTH_INSENSITIVE;
        self.intersects(loose) || !self.contains(Self::LITERAL)
    }
}

fn is_mark(code: u32) -> bool {
    static MARKS: LazyLock<Option<Members>> =
        LazyLock::new(|| Members::standard(r"\p{Grapheme_Extend}").ok());
    code >= 0x300 && MARKS.as_ref().is_some_and(|marks| marks.contains(code))
}

fn combining_class(code: u32) -> u8 {
    char::from_u32(code).map_or(0, canonical_combining_class)
}

pub fn is_virama(code: u32) -> bool {
    combining_class(code) == 9
}

/// The code point that begins here and its length; zero at the end.
fn code_at(units: &[u16], at: usize) -> (u32, usize) {
    let first = code_points(units.get(at..).unwrap_or_default()).next();
    first.map_or((0, 1), |(range, code)| (code, range.len()))
}

fn decomposed(code: u32) -> Folded {
    let mut parts = Folded::new();
    match char::from_u32(code) {
        Some(character) => decompose_canonical(character, |part| parts.push(part.into())),
        None => parts.push(code),
    }
    parts
}

/// By way of upper case, so that ß meets ss and the two sigmas meet.
fn without_case(character: char) -> Folded {
    let upper = character.to_lowercase().flat_map(char::to_uppercase);
    match character {
        'ı' | '\u{1c80}'..='\u{1c88}' => Folded::from_elem(character.into(), 1),
        _ => upper.flat_map(char::to_lowercase).map(u32::from).collect(),
    }
}

/// The character at `at` and its marks, less what the options ignore, and how many units they were.
/// `None` where that changes nothing.
fn fold_sequence(units: &[u16], at: usize, options: Options) -> Option<(Folded, usize)> {
    let (original, base_size) = code_at(units, at);
    let (mut character, mut end) = (
        char::from_u32(original).filter(|&it| it != '\0')?,
        at + base_size,
    );
    let (ignores_marks, decomposes) = (
        options.contains(Options::DIACRITIC_INSENSITIVE),
        !options.contains(Options::LITERAL),
    );
    if options.contains(Options::WIDTH_INSENSITIVE)
        && matches!(original, 0xff00..=0xffe2 | 0xffe4..=0xffef)
    {
        character = character.nfkd().next().unwrap_or(character);
    }
    let mut folded = decomposed(character.into());
    let strips = ignores_marks && folded[0] < FIRST_KEEPING_MARKS;
    if strips {
        folded.truncate(1);
    } else if !decomposes {
        folded = Folded::from_elem(character.into(), 1);
    }
    if options.contains(Options::CASE_INSENSITIVE) {
        let mut base = without_case(char::from_u32(folded.remove(0))?);
        if strips && base.len() > 1 {
            base.retain(|code| !is_mark(*code));
        }
        folded.insert_many(0, base);
    }
    while (ignores_marks || decomposes) && folded.len() < LONGEST_SEQUENCE {
        match code_at(units, end) {
            (mark, size) if is_mark(mark) => {
                // Any other letter that is left as it was loses its first mark, if that is a Latin one.
                let is_first = end == at + base_size && folded[..] == [original];
                if !(strips || ignores_marks && is_first && mark < FIRST_KEEPING_MARKS) {
                    folded.extend(decomposed(mark));
                }
                end += size;
            }
            _ => break,
        }
    }
    if ignores_marks || decomposes {
        let marks = folded.iter().rposition(|&code| !is_mark(code));
        folded[marks.map_or(0, |base| base + 1)..].sort_by_key(|&code| combining_class(code));
    }
    (folded[..] != [original] || end > at + base_size).then_some((folded, end - at))
}

/// Removes the differences that the options ignore.
pub fn fold(text: &str, options: Options) -> String {
    folded(&super::utf16(text), options | Options::LITERAL)
}

fn folded(units: &[u16], options: Options) -> String {
    let (mut text, mut at) = (String::with_capacity(units.len()), 0);
    while at < units.len() {
        let (code, size) = code_at(units, at);
        let (codes, length) =
            fold_sequence(units, at, options).unwrap_or((Folded::from_elem(code, 1), size));
        text.extend(
            codes
                .into_iter()
                .map(|code| char::from_u32(code).unwrap_or('\u{fffd}')),
        );
        at += length;
    }
    text
}
