//! Walking and searching UTF-16 text.

use std::ops::Range;

use super::string_slice;
use crate::machine::{Machine, Result};
use crate::objc::Id;

/// Each code point and where it lies. An unpaired surrogate is its own value.
pub fn code_points(units: &[u16]) -> impl Iterator<Item = (Range<usize>, u32)> {
    let mut end = 0;
    char::decode_utf16(units.iter().copied()).map(move |decoded| {
        let (length, code) = match decoded {
            Ok(character) => (character.len_utf16(), character.into()),
            Err(error) => (1, error.unpaired_surrogate().into()),
        };
        end += length;
        (end - length..end, code)
    })
}

/// Maps the well-formed stretches of the text, and keeps unpaired surrogates as they are.
pub fn map_text(units: &[u16], map: impl Fn(&str) -> String) -> Vec<u16> {
    if let Ok(text) = String::from_utf16(units) {
        return super::utf16(&map(&text));
    }
    let (mut out, mut stretch) = (Vec::with_capacity(units.len()), String::new());
    for decoded in char::decode_utf16(units.iter().copied()) {
        match decoded {
            Ok(character) => stretch.push(character),
            Err(error) => {
                out.extend(map(&std::mem::take(&mut stretch)).encode_utf16());
                out.push(error.unpaired_surrogate());
            }
        }
    }
    out.extend(map(&stretch).encode_utf16());
    out
}

/// Searches ever larger windows from one end of `range`, so that the cost follows the distance to
/// what is found. A find near a window's cut edge is not trusted.
pub fn find_in_windows(
    m: &mut Machine,
    string: Id,
    range: Range<usize>,
    is_backwards: bool,
    mut find: impl FnMut(&[u16]) -> Option<Range<usize>>,
) -> Result<Option<Range<usize>>> {
    const MARGIN: usize = 4;
    let mut size = 32;
    loop {
        size = range.len().min(size * 4);
        let start = if is_backwards {
            range.end - size
        } else {
            range.start
        };
        let is_whole = size == range.len();
        let found = find(&string_slice(m, string, start..start + size)?).filter(|found| {
            is_whole
                || if is_backwards {
                    found.start >= MARGIN
                } else {
                    found.end + MARGIN <= size
                }
        });
        if is_whole || found.is_some() {
            return Ok(found.map(|found| start + found.start..start + found.end));
        }
    }
}

/// The first or last code point in `range` that is wanted.
pub fn find_character(
    m: &mut Machine,
    string: Id,
    range: Range<usize>,
    is_backwards: bool,
    is_wanted: impl Fn(u32) -> bool,
) -> Result<Option<Range<usize>>> {
    find_in_windows(m, string, range, is_backwards, |units| {
        let mut wanted = code_points(units).filter(|&(_, code)| is_wanted(code));
        if is_backwards {
            wanted.last()
        } else {
            wanted.next()
        }
        .map(|(range, _)| range)
    })
}
