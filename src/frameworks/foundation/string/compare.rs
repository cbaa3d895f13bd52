//! NSString's comparisons.

use std::cmp::Ordering;
use std::ops::Range;

use super::fold::{self, Options};
use super::storage::is_concrete;
use super::unicode::code_points;
use super::{
    checked_range, new_string_utf16, string_length, string_slice, string_utf16, whole_range,
};
use crate::frameworks::foundation::formatting::tailoring::Tailoring;
use crate::frameworks::foundation::range::NSRange;
use crate::frameworks::support::objects::require_argument;
use crate::machine::{Machine, Result};
use crate::objc::{ClassBuilder, Id};

pub fn describe(c: &mut ClassBuilder) {
    let standard = Options::CASE_INSENSITIVE
        | Options::NUMERIC
        | Options::WIDTH_INSENSITIVE
        | Options::FORCED_ORDERING;
    for (selector, options, is_localized) in [
        ("compare:", Options::empty(), false),
        ("caseInsensitiveCompare:", Options::CASE_INSENSITIVE, false),
        ("localizedCompare:", Options::empty(), true),
        (
            "localizedCaseInsensitiveCompare:",
            Options::CASE_INSENSITIVE,
            true,
        ),
        ("localizedStandardCompare:", standard, true),
    ] {
        c.method(selector, move |m: &mut Machine, this: Id, other: Id| {
            let range = whole_range(m, this)?;
            compare(m, this, other, options.bits(), range, is_localized)
        });
    }
    c.method(
        "compare:options:",
        |m: &mut Machine, this: Id, other: Id, options: u64| {
            let range = whole_range(m, this)?;
            compare(m, this, other, options, range, false)
        },
    );
    c.method(
        "compare:options:range:",
        |m: &mut Machine, this: Id, other: Id, options: u64, range: NSRange| {
            compare(m, this, other, options, range, false)
        },
    );
    c.method(
        "compare:options:range:locale:",
        |m: &mut Machine, this: Id, other: Id, options: u64, range: NSRange, locale: Id| {
            let tailoring = Tailoring::of(m, locale)?;
            compare_in(m, this, other, options, range, tailoring)
        },
    );
    for (selector, is_suffix) in [("hasPrefix:", false), ("hasSuffix:", true)] {
        c.method(selector, move |m: &mut Machine, this: Id, affix: Id| {
            require_argument(m, this, selector, affix)?;
            super::note_comparison(m, [Id::NIL, affix])?;
            let affix = string_utf16(m, affix)?;
            let Some(spare) = (string_length(m, this)? as usize).checked_sub(affix.len()) else {
                return Ok(false);
            };
            let start = if is_suffix { spare } else { 0 };
            Ok(!affix.is_empty() && string_slice(m, this, start..start + affix.len())? == affix)
        });
    }
    c.method("commonPrefixWithString:options:", common_prefix);
}

pub fn compare(
    m: &mut Machine,
    this: Id,
    other: Id,
    options: u64,
    range: NSRange,
    is_localized: bool,
) -> Result<i64> {
    let tailoring = is_localized.then(|| Tailoring::current(m)).transpose()?;
    compare_in(m, this, other, options, range, tailoring)
}

fn compare_in(
    m: &mut Machine,
    this: Id,
    other: Id,
    options: u64,
    range: NSRange,
    tailoring: Option<Tailoring>,
) -> Result<i64> {
    super::note_comparison(m, [this, other])?;
    let (range, options) = (
        checked_range(m, this, "compare:options:range:locale:", range)?,
        Options::from_bits_truncate(options),
    );
    if tailoring.is_none()
        && let Some(order) = compare_starts(m, this, range.clone(), other, options)?
    {
        return Ok(order as i64);
    }
    let (ours, theirs) = (string_slice(m, this, range)?, string_utf16(m, other)?);
    Ok(match tailoring {
        Some(tailoring) => tailoring.collate([&ours, &theirs], options)?,
        None => fold::compare(&ours, &theirs, options),
    } as i64)
}

/// The order of a long text and another, where their starts decide it.
fn compare_starts(
    m: &mut Machine,
    this: Id,
    range: Range<usize>,
    other: Id,
    options: Options,
) -> Result<Option<Ordering>> {
    const MARGIN: usize = 4;
    let mut size = 128;
    if range.len() <= size || !is_concrete(m, this)? || !is_concrete(m, other)? {
        return Ok(None);
    }
    let their_length = string_length(m, other)? as usize;
    while size < range.len() {
        let ours = string_slice(m, this, range.start..range.start + size)?;
        let theirs = string_slice(m, other, 0..their_length.min(size))?;
        let (order, reach) = fold::compare_reaching(&ours, &theirs, options);
        if reach + MARGIN <= size {
            return Ok(Some(order));
        }
        size *= 8;
    }
    Ok(None)
}

fn common_prefix(m: &mut Machine, this: Id, other: Id, options: u64) -> Result<Id> {
    let (ours, theirs) = (string_utf16(m, this)?, string_utf16(m, other)?);
    let options = Options::from_bits_truncate(options);
    let sequences = |units: &[u16]| {
        let is_base = |code| {
            options.contains(Options::LITERAL)
                || !char::from_u32(code).is_some_and(unicode_normalization::char::is_combining_mark)
        };
        let starts = code_points(units).filter(|(range, code)| range.start == 0 || is_base(*code));
        starts
            .map(|(range, _)| range.start)
            .chain([units.len()])
            .collect::<Vec<_>>()
    };
    let (our_starts, their_starts) = (sequences(&ours), sequences(&theirs));
    let shared = (our_starts.windows(2).zip(their_starts.windows(2)))
        .take_while(|(a, b)| fold::compare(&ours[a[0]..a[1]], &theirs[b[0]..b[1]], options).is_eq())
        .count();
    new_string_utf16(m, &ours[..our_starts[shared]])
}
