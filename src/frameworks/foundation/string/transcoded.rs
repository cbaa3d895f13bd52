//! Part of a string, for code that wants UTF-8.

use std::cell::Cell;
use std::ops::Range;

use super::string_slice;
use crate::machine::{Machine, Result};
use crate::objc::Id;

/// Enough for the ends of a few ranges that move.
const MARKS: usize = 8;
/// A mark stays where it is when a place is found further from it than this.
const NEAR: usize = 256;

/// Where one character begins, in the text and in the string.
#[derive(Clone, Copy)]
struct Mark {
    byte: usize,
    index: usize,
}

/// Unpaired surrogates are replaced. Finding a place costs its distance from one found lately.
#[derive(Clone)]
pub struct Transcoded {
    pub text: String,
    /// The part of the string.
    pub range: Range<usize>,
    marks: [Cell<Mark>; MARKS],
    /// How many have been moved far.
    leaps: Cell<usize>,
}

/// How many UTF-16 units a byte of UTF-8 begins.
fn width(byte: u8) -> usize {
    match byte {
        0x80..0xc0 => 0,
        0xf0.. => 2,
        _ => 1,
    }
}

impl Transcoded {
    pub fn read(m: &mut Machine, string: Id, range: Range<usize>) -> Result<Self> {
        let text = String::from_utf16_lossy(&string_slice(m, string, range.clone())?);
        let ends = [(0, range.start), (text.len(), range.end)];
        let marks = std::array::from_fn(|place| {
            let (byte, index) = ends[place % 2];
            Cell::new(Mark { byte, index })
        });
        Ok(Self {
            text,
            range,
            marks,
            leaps: Cell::new(0),
        })
    }

    /// A mark to move, which starts from the nearest.
    fn nearest(&self, distance: impl Fn(Mark) -> usize) -> &Cell<Mark> {
        let nearest = self.marks.iter().min_by_key(|mark| distance(mark.get()));
        let nearest = nearest.unwrap_or(&self.marks[0]);
        if distance(nearest.get()) <= NEAR {
            return nearest;
        }
        let spare = &self.marks[self.leaps.replace(self.leaps.get() + 1) % MARKS];
        spare.set(nearest.get());
        spare
    }

    fn index(&self, byte: usize) -> usize {
        let mark = self.nearest(|mark| mark.byte.abs_diff(byte));
        let from = mark.get();
        let between = &self.text.as_bytes()[from.byte.min(byte)..from.byte.max(byte)];
        let units: usize = between.iter().map(|&byte| width(byte)).sum();
        let index = match byte < from.byte {
            true => from.index - units,
            false => from.index + units,
        };
        mark.set(Mark { byte, index });
        index
    }

    /// From bytes to indices in the string.
    pub fn units(&self, bytes: Range<usize>) -> Range<usize> {
        self.index(bytes.start)..self.index(bytes.end)
    }

    /// The first character that begins at or after this index in the string.
    fn locate(&self, index: usize) -> Mark {
        if index <= self.range.start || index >= self.range.end {
            let index = index.clamp(self.range.start, self.range.end);
            let is_start = index == self.range.start;
            let byte = if is_start { 0 } else { self.text.len() };
            return Mark { byte, index };
        }
        let (mark, bytes) = (
            self.nearest(|mark| mark.index.abs_diff(index)),
            self.text.as_bytes(),
        );
        let mut at = mark.get();
        while at.index > index {
            at.byte -= 1;
            at.index -= width(bytes[at.byte]);
        }
        while at.index < index || !self.text.is_char_boundary(at.byte) {
            at.index += width(bytes[at.byte]);
            at.byte += 1;
        }
        mark.set(at);
        at
    }

    /// Where in the text the first character begins that is at or after this index in the string.
    pub fn byte(&self, index: usize) -> usize {
        self.locate(index).byte
    }

    /// From indices to bytes. `None` for a range that is not all here, or that cuts a surrogate pair.
    pub fn bytes(&self, range: Range<usize>) -> Option<Range<usize>> {
        if range.start < self.range.start || range.end > self.range.end {
            return None;
        }
        let (start, end) = (self.locate(range.start), self.locate(range.end));
        ((start.index..end.index) == range).then_some(start.byte..end.byte)
    }

    /// Makes the edit that the string has had. `None`, with nothing changed, where that might part
    /// or join the halves of a surrogate pair.
    pub fn replace(&mut self, range: Range<usize>, units: &[u16]) -> Option<()> {
        let bytes = self.bytes(range.clone())?;
        let half = char::REPLACEMENT_CHARACTER;
        if self.text[..bytes.start].ends_with(half) || self.text[bytes.end..].starts_with(half) {
            return None;
        }
        let text = String::from_utf16_lossy(units);
        self.text.replace_range(bytes.clone(), &text);
        self.range.end = self.range.end - range.len() + units.len();
        for mark in self.marks.iter_mut().map(Cell::get_mut) {
            if mark.byte > bytes.start {
                mark.byte = mark.byte.max(bytes.end) - bytes.len() + text.len();
                mark.index = mark.index.max(range.end) - range.len() + units.len();
            }
        }
        Some(())
    }
}
