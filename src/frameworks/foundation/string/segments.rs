//! Lines, paragraphs, words, sentences and composed character sequences.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::fold::is_virama;
use super::transcoded::Transcoded;
use super::unicode::find_character;
use super::{checked_range, new_string_utf16, string_length, string_slice};
use crate::frameworks::foundation::range::NSRange;
use crate::frameworks::support::objects::{call_until_stop, misuse};
use crate::libsystem::block;
use crate::machine::{Machine, Ptr, Result, Stop};
use crate::objc::{ClassBuilder, Id};

const LINE_ENDS: &[u32] = &[0x0a, 0x0d, 0x2029, 0x85, 0x2028];
const PARAGRAPH_ENDS: &[u32] = &[0x0a, 0x0d, 0x2029];
const CR_LF: [u16; 2] = [0x0d, 0x0a];
const REVERSE: u64 = 1 << 8;
const SUBSTRING_NOT_REQUIRED: u64 = 1 << 9;

struct Segment {
    contents: Range<usize>,
    /// With the separators that belong to it.
    enclosing: Range<usize>,
}

pub fn describe(c: &mut ClassBuilder) {
    for (range_selector, bounds_selector, ends) in [
        (
            "lineRangeForRange:",
            "getLineStart:end:contentsEnd:forRange:",
            LINE_ENDS,
        ),
        (
            "paragraphRangeForRange:",
            "getParagraphStart:end:contentsEnd:forRange:",
            PARAGRAPH_ENDS,
        ),
    ] {
        c.method(
            range_selector,
            move |m: &mut Machine, this: Id, range: NSRange| {
                Ok(NSRange::from(
                    lines_around(m, this, range_selector, range, ends)?.enclosing,
                ))
            },
        );
        c.method(
            bounds_selector,
            move |m: &mut Machine,
                  this: Id,
                  start: Ptr<u64>,
                  end: Ptr<u64>,
                  contents_end: Ptr<u64>,
                  range: NSRange| {
                let lines = lines_around(m, this, bounds_selector, range, ends)?;
                start.write_unless_null(m, lines.enclosing.start as u64)?;
                end.write_unless_null(m, lines.enclosing.end as u64)?;
                contents_end.write_unless_null(m, lines.contents.end as u64)
            },
        );
    }
    c.method(
        "rangeOfComposedCharacterSequenceAtIndex:",
        |m: &mut Machine, this: Id, index: u64| {
            if index >= string_length(m, this)? {
                let selector = "rangeOfComposedCharacterSequenceAtIndex:";
                return Err(misuse(
                    m,
                    "NSInvalidArgumentException",
                    this,
                    selector,
                    format!("The index {index} is invalid"),
                ));
            }
            sequence_at(m, this, index as usize).map(NSRange::from)
        },
    );
    c.method(
        "rangeOfComposedCharacterSequencesForRange:",
        |m: &mut Machine, this: Id, range: NSRange| {
            let indices =
                checked_range(m, this, "rangeOfComposedCharacterSequencesForRange:", range)?;
            if range.location == string_length(m, this)? {
                return Ok(range);
            }
            let last = indices.start + indices.len().saturating_sub(1);
            Ok(
                (sequence_at(m, this, indices.start)?.start..sequence_at(m, this, last)?.end)
                    .into(),
            )
        },
    );
    c.method(
        "enumerateLinesUsingBlock:",
        |m: &mut Machine, this: Id, body: Id| {
            let whole = 0..string_length(m, this)? as usize;
            let segments = lines(m, this, whole, LINE_ENDS)?;
            visit(m, this, segments, true, |m, line, _, stop| {
                block::invoke(m, body.0, (line, stop))
            })
        },
    );
    c.method(
        "enumerateSubstringsInRange:options:usingBlock:",
        enumerate_substrings,
    );
}

/// The line that begins at `start`, cut off at `limit`.
fn line_from(
    m: &mut Machine,
    this: Id,
    start: usize,
    limit: usize,
    ends: &[u32],
) -> Result<Segment> {
    let Some(end) = find_character(m, this, start..limit, false, |code| ends.contains(&code))?
    else {
        return Ok(Segment {
            contents: start..limit,
            enclosing: start..limit,
        });
    };
    let is_pair = string_slice(m, this, end.start..limit.min(end.start + 2))? == CR_LF;
    Ok(Segment {
        contents: start..end.start,
        enclosing: start..end.end + usize::from(is_pair),
    })
}

fn lines_around(
    m: &mut Machine,
    this: Id,
    selector: &str,
    range: NSRange,
    ends: &[u32],
) -> Result<Segment> {
    let (range, length) = (
        checked_range(m, this, selector, range)?,
        string_length(m, this)? as usize,
    );
    let mut outside_pair = |index: usize| -> Result<usize> {
        let is_inside =
            (1..length).contains(&index) && string_slice(m, this, index - 1..index + 1)? == CR_LF;
        Ok(index - usize::from(is_inside))
    };
    let (first, last) = (
        outside_pair(range.start)?,
        outside_pair(range.start + range.len().saturating_sub(1))?,
    );
    let start = find_character(m, this, 0..first, true, |code| ends.contains(&code))?
        .map_or(0, |end| end.end);
    let line = line_from(m, this, last, length, ends)?;
    Ok(Segment {
        contents: start..line.contents.end,
        enclosing: start..line.enclosing.end,
    })
}

fn lines(m: &mut Machine, this: Id, mut range: Range<usize>, ends: &[u32]) -> Result<Vec<Segment>> {
    let mut segments = Vec::new();
    while !range.is_empty() {
        let line = line_from(m, this, range.start, range.end, ends)?;
        range.start = line.enclosing.end;
        segments.push(line);
    }
    Ok(segments)
}

/// Grapheme clusters, except that Foundation keeps CR and LF apart.
fn sequences(source: &Transcoded) -> impl Iterator<Item = Range<usize>> {
    let pieces = source
        .text
        .split_inclusive(ends_sequence)
        .flat_map(|piece| piece.graphemes(true))
        .flat_map(split_at_am);
    let (mut pieces, mut end) = (pieces.peekable(), 0);
    std::iter::from_fn(move || {
        let (start, mut last) = (end, pieces.next()?);
        end += last.len();
        // A virama joins any letter, of whatever script.
        while last.ends_with(|it: char| is_virama(it.into()))
            && let Some(next) = pieces.next_if(|next| next.starts_with(char::is_alphabetic))
        {
            (end, last) = (end + next.len(), next);
        }
        Some(source.units(start..end))
    })
}

/// Unlike Unicode's clusters, these join neither a line feed nor what an Arabic sign precedes.
fn ends_sequence(character: char) -> bool {
    matches!(
        character,
        '\r' | '\u{600}'..='\u{605}' | '\u{6dd}' | '\u{70f}'
    )
}

/// Thai and Lao's vowel AM stands by itself.
fn split_at_am(cluster: &str) -> impl Iterator<Item = &str> {
    let (before, rest) = cluster.split_at(cluster.find(['\u{e33}', '\u{eb3}']).unwrap_or(0));
    [before, rest].into_iter().filter(|part| !part.is_empty())
}

fn sequence_at(m: &mut Machine, this: Id, index: usize) -> Result<Range<usize>> {
    let length = string_length(m, this)? as usize;
    let mut reach = 32;
    loop {
        let window = index.saturating_sub(reach)..length.min(index + reach);
        let source = Transcoded::read(m, this, window.clone())?;
        let found = sequences(&source)
            .find(|sequence| sequence.contains(&index))
            .unwrap_or(index..index + 1);
        // Flags pair up from the start of their run, which the window must therefore hold.
        let cuts_flags = source
            .text
            .chars()
            .take(2)
            .any(|character| ('🇦'..='🇿').contains(&character));
        let has_start = window.start == 0 || found.start > window.start + 16 && !cuts_flags;
        if has_start && (window.end == length || found.end + 2 < window.end) {
            return Ok(found);
        }
        reach *= 4;
    }
}

/// Each piece encloses what follows it up to the next, and the first also what precedes it.
fn enclose(pieces: Vec<Range<usize>>, range: Range<usize>) -> Vec<Segment> {
    let segment = |(index, piece): (usize, &Range<usize>)| {
        let start = if index == 0 { range.start } else { piece.start };
        Segment {
            contents: piece.clone(),
            enclosing: start..pieces.get(index + 1).map_or(range.end, |next| next.start),
        }
    };
    pieces.iter().enumerate().map(segment).collect()
}

fn enumerate_substrings(
    m: &mut Machine,
    this: Id,
    range: NSRange,
    options: u64,
    body: Id,
) -> Result<()> {
    let range = checked_range(
        m,
        this,
        "enumerateSubstringsInRange:options:usingBlock:",
        range,
    )?;
    let mut segments = match options & 0xff {
        0 => lines(m, this, range, LINE_ENDS)?,
        1 => lines(m, this, range, PARAGRAPH_ENDS)?,
        kind => {
            let source = Transcoded::read(m, this, range.clone())?;
            let locate = |(start, piece): (usize, &str)| source.units(start..start + piece.len());
            let pieces = match kind {
                2 => sequences(&source).collect(),
                3 => source.text.unicode_word_indices().map(locate).collect(),
                4 => source
                    .text
                    .split_sentence_bound_indices()
                    .map(locate)
                    .collect(),
                _ => {
                    return Err(Stop::unimplemented(format!(
                        "the NSStringEnumerationOptions {options:#x}"
                    )));
                }
            };
            enclose(pieces, range)
        }
    };
    if options & REVERSE != 0 {
        segments.reverse();
    }
    visit(
        m,
        this,
        segments,
        options & SUBSTRING_NOT_REQUIRED == 0,
        |m, text, [contents, enclosing], stop| {
            block::invoke(m, body.0, (text, contents, enclosing, stop))
        },
    )
}

/// The block may edit a mutable string within the segment that it is given, which moves the rest.
fn visit(
    m: &mut Machine,
    this: Id,
    segments: Vec<Segment>,
    needs_text: bool,
    call: impl Fn(&mut Machine, Id, [NSRange; 2], u64) -> Result<()>,
) -> Result<()> {
    let is_forward = segments.is_sorted_by_key(|segment| segment.enclosing.start);
    let first_length = string_length(m, this)?;
    for Segment {
        contents,
        enclosing,
    } in segments
    {
        let shift = if is_forward {
            string_length(m, this)?.wrapping_sub(first_length)
        } else {
            0
        };
        let ranges = [contents, enclosing].map(|range| {
            NSRange::new((range.start as u64).wrapping_add(shift), range.len() as u64)
        });
        let mut text = Id::NIL;
        if needs_text {
            let units = super::checked_slice(m, this, "substringWithRange:", ranges[0])?;
            text = new_string_utf16(m, &units)?;
        }
        if call_until_stop(m, |m, stop| call(m, text, ranges, stop))? {
            break;
        }
    }
    Ok(())
}
