//! `NSStringCompareOptions`: which differences count, in comparing and in searching.

use std::cmp::Ordering;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::unicode::code_points;
use crate::machine::Deadline;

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

/// Removes the differences that the options ignore.
pub fn fold(text: &str, options: Options) -> String {
    let mut text = text.to_owned();
    if options.contains(Options::WIDTH_INSENSITIVE) {
        let narrow = |character: char| match character {
            '\u{3000}' | '\u{ff00}'..='\u{ffef}' => character.nfkc().collect(),
            _ => String::from(character),
        };
        text = text.chars().map(narrow).collect();
    }
    if options.contains(Options::CASE_INSENSITIVE) {
        // By way of upper case, so that ß meets ss and the two sigmas meet. Dotless i stays apart.
        let fold_case = |character: char| match character {
            'ı' => String::from(character),
            _ => character
                .to_lowercase()
                .flat_map(char::to_uppercase)
                .flat_map(char::to_lowercase)
                .collect(),
        };
        text = text.chars().map(fold_case).collect();
    }
    if options.contains(Options::DIACRITIC_INSENSITIVE) {
        // As in CoreFoundation, only Latin, Greek and Cyrillic letters lose their marks.
        let mut base = '\0';
        let is_kept = |&character: &char| {
            if !is_combining_mark(character) {
                base = character;
            }
            base == character || base >= '\u{510}'
        };
        text = text.nfd().filter(is_kept).nfc().collect();
    }
    text
}

/// Folded text, as one `char` for each UTF-16 unit, in an encoding that keeps the units' order.
pub struct Key {
    text: String,
    /// For each byte, and for the end, the index in the source. `None` inside a composed sequence.
    sources: Vec<Option<u32>>,
}

impl Key {
    pub fn new(units: &[u16], options: Options) -> Self {
        let mut key = Self {
            text: String::with_capacity(units.len()),
            sources: Vec::with_capacity(units.len() + 1),
        };
        let joins_marks =
            !options.contains(Options::LITERAL) || options.contains(Options::DIACRITIC_INSENSITIVE);
        let is_mark = |(_, code): &(_, u32)| {
            joins_marks && *code >= 0x300 && char::from_u32(*code).is_some_and(is_combining_mark)
        };
        let mut points = code_points(units).peekable();
        while let Some((mut range, code)) = points.next() {
            while let Some((mark, _)) = points.next_if(is_mark) {
                range.end = mark.end;
            }
            key.sources.push(Some(range.start as u32));
            match u8::try_from(code)
                .ok()
                .filter(|byte| byte.is_ascii() && range.len() == 1)
            {
                Some(byte) if options.contains(Options::CASE_INSENSITIVE) => {
                    key.text.push(byte.to_ascii_lowercase().into())
                }
                Some(byte) => key.text.push(byte.into()),
                None => key.push_sequence(&units[range], options),
            }
            key.sources.resize(key.text.len(), None);
        }
        key.sources.push(Some(units.len() as u32));
        key
    }

    fn push_sequence(&mut self, units: &[u16], options: Options) {
        let folded =
            super::unicode::map_text(units, |text| match options.contains(Options::LITERAL) {
                true => fold(text, options),
                false => fold(text, options).nfd().collect(),
            });
        let skip_surrogates = |unit: u16| u32::from(unit) + if unit < 0xd800 { 0 } else { 0x800 };
        self.text.extend(
            folded
                .into_iter()
                .map(skip_surrogates)
                .filter_map(char::from_u32),
        );
    }

    fn source_range(&self, start: usize, length: usize) -> Option<Range<usize>> {
        Some(self.sources[start]? as usize..self.sources[start + length]? as usize)
    }

    /// Where `wanted` lies in the source, with no overlaps, from the end that the options choose.
    /// Near matches can make it slow, so it ends early at the deadline, which the caller then checks.
    pub fn matches(
        &self,
        wanted: &Self,
        options: Options,
        deadline: Deadline,
    ) -> impl Iterator<Item = Range<usize>> {
        let (wanted, mut rest) = (wanted.text.as_str(), 0..self.text.len());
        let (is_backwards, is_anchored) = (
            options.contains(Options::BACKWARDS),
            options.contains(Options::ANCHORED),
        );
        std::iter::from_fn(move || {
            let (first, last) = (wanted.chars().next()?, wanted.chars().next_back()?);
            loop {
                let text = &self.text[rest.clone()];
                let start = rest.start
                    + match (is_backwards, is_anchored) {
                        (false, false) => text.find(wanted),
                        (true, false) => text.rfind(wanted),
                        (false, true) => text.starts_with(wanted).then_some(0),
                        (true, true) => text.strip_suffix(wanted).map(str::len),
                    }?;
                let found = self.source_range(start, wanted.len());
                match (is_backwards, &found) {
                    (_, None) if is_anchored || deadline.has_passed() => return None,
                    (false, None) => rest.start = start + first.len_utf8(),
                    (true, None) => rest.end = start + wanted.len() - last.len_utf8(),
                    (false, Some(_)) => rest.start = start + wanted.len(),
                    (true, Some(_)) => rest.end = start,
                }
                if found.is_some() {
                    return found;
                }
            }
        })
    }
}

pub fn compare(a: &[u16], b: &[u16], options: Options) -> Ordering {
    let order = compare_keys(a, b, options, |character| character);
    match options.contains(Options::FORCED_ORDERING) {
        true => order.then_with(|| a.cmp(b)),
        false => order,
    }
}

/// Alphabetical order in the one locale: by letter, then by accent, then lower case first.
pub fn collate(a: &[u16], b: &[u16], options: Options) -> Ordering {
    const PUNCTUATION: &str = "\t\n\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$";
    let weight = |character: char| {
        let rank = PUNCTUATION.find(character).unwrap_or(usize::MAX);
        (
            character.is_alphanumeric(),
            rank,
            character.to_ascii_lowercase(),
            !character.is_lowercase(),
            character,
        )
    };
    let options = options - Options::LITERAL;
    let levels = [
        Options::CASE_INSENSITIVE | Options::DIACRITIC_INSENSITIVE,
        Options::CASE_INSENSITIVE,
        Options::empty(),
    ];
    let forced = options
        .contains(Options::FORCED_ORDERING)
        .then_some(Options::empty());
    let mut orders = levels
        .map(|level| level | options)
        .into_iter()
        .chain(forced)
        .map(|level| compare_keys(a, b, level, weight));
    orders
        .find(|order| order.is_ne())
        .unwrap_or(Ordering::Equal)
}

fn compare_keys<W: Ord>(
    a: &[u16],
    b: &[u16],
    options: Options,
    weight: impl Fn(char) -> W,
) -> Ordering {
    let (a, b) = (Key::new(a, options).text, Key::new(b, options).text);
    let (mut a, mut b) = (a.as_str(), b.as_str());
    while let (Some(x), Some(y)) = (a.chars().next(), b.chars().next()) {
        let order =
            if options.contains(Options::NUMERIC) && x.is_ascii_digit() && y.is_ascii_digit() {
                take_number(&mut a).cmp(&take_number(&mut b))
            } else {
                (a, b) = (&a[x.len_utf8()..], &b[y.len_utf8()..]);
                if x == y {
                    Ordering::Equal
                } else {
                    weight(x).cmp(&weight(y))
                }
            };
        if order.is_ne() {
            return order;
        }
    }
    a.len().cmp(&b.len())
}

/// The leading digits, in a form that orders by value.
fn take_number<'a>(text: &mut &'a str) -> (usize, &'a str) {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    *text = rest;
    let digits = digits.trim_start_matches('0');
    (digits.len(), digits)
}
