//! Searching for text under comparison options.

use std::borrow::Cow;
use std::ops::Range;

use memchr::memmem;

use super::walk::Cursor;
use super::{FIRST_KEEPING_MARKS, Options, code_at, is_mark, is_virama};
use crate::machine::Deadline;

/// One text, in which another is looked for any number of times.
pub struct Search<'a> {
    text: Cow<'a, [u16]>,
    wanted: Cow<'a, [u16]>,
    options: Options,
    /// Only equal units match.
    is_exact: bool,
    deadline: Deadline,
}

impl<'a> Search<'a> {
    /// Near matches can make it slow, so it ends early at the deadline, which the caller then checks.
    pub fn new(text: &'a [u16], wanted: &'a [u16], options: Options, deadline: Deadline) -> Self {
        let is_ascii = || text.iter().chain(wanted).all(|&unit| unit < 0x80);
        let is_exact = !options.folds() || is_ascii();
        let prepared = |units: &'a [u16]| match options.contains(Options::CASE_INSENSITIVE) {
            true if is_exact => (units.iter())
                .map(|&unit| u16::from((unit as u8).to_ascii_lowercase()))
                .collect(),
            _ => Cow::from(units),
        };
        Self {
            text: prepared(text),
            wanted: prepared(wanted),
            options,
            is_exact,
            deadline,
        }
    }

    /// With no overlaps, from the end that the options choose.
    pub fn all(&self) -> impl Iterator<Item = Range<usize>> {
        let mut rest = 0..self.text.len();
        std::iter::from_fn(move || {
            let found = self.first(rest.clone(), *self.text.get(rest.start)?)?;
            match self.options.contains(Options::BACKWARDS) {
                true => rest.end = found.start,
                false => rest.start = found.end,
            }
            Some(found)
        })
    }

    /// `origin` is the first unit of all that the guest asked to have searched.
    pub fn first(&self, range: Range<usize>, origin: u16) -> Option<Range<usize>> {
        if self.wanted.is_empty() || range.is_empty() {
            return None;
        } else if self.is_exact {
            return self.first_exact(range);
        }
        let text = &self.text[..range.end];
        let is_anchored = self.options.contains(Options::ANCHORED);
        let match_at = |start| Some(start..self.end_of_match(text, start, origin)?);
        let goes_on = |start: &usize| start % 256 != 255 || !self.deadline.has_passed();
        match self.options.contains(Options::BACKWARDS) {
            true => (range.rev().take_while(goes_on).find_map(match_at))
                .filter(|found| !is_anchored || found.end == text.len()),
            false if is_anchored => match_at(range.start),
            false => range.take_while(goes_on).find_map(match_at),
        }
    }

    fn first_exact(&self, mut range: Range<usize>) -> Option<Range<usize>> {
        let (length, is_backwards) = (self.wanted.len(), self.options.contains(Options::BACKWARDS));
        if self.options.contains(Options::ANCHORED) {
            let spare = range.len().checked_sub(length)?;
            let start = range.start + if is_backwards { spare } else { 0 };
            range = start..start + length;
        }
        if let [wanted] = self.wanted[..] {
            let mut units = self.text.get(range.clone())?.iter();
            let offset = match is_backwards {
                true => units.rposition(|&unit| unit == wanted),
                false => units.position(|&unit| unit == wanted),
            }?;
            return Some(range.start + offset..range.start + offset + 1);
        }
        let (text, wanted): (&[u8], &[u8]) = (
            bytemuck::cast_slice(&self.text),
            bytemuck::cast_slice(&self.wanted),
        );
        loop {
            let bytes = text.get(range.start * 2..range.end * 2)?;
            let offset = match is_backwards {
                true => memmem::rfind(bytes, wanted),
                false => memmem::find(bytes, wanted),
            }?;
            let start = range.start + offset / 2;
            // At an odd offset, the bytes only happen to agree across the units.
            match is_backwards {
                _ if offset % 2 == 0 => return Some(start..start + length),
                _ if self.deadline.has_passed() => return None,
                true => range.end = start + length,
                false => range.start = start + 1,
            }
        }
    }

    fn end_of_match(&self, text: &[u16], start: usize, origin: u16) -> Option<usize> {
        let mut ours = Cursor::new(text, start, self.options);
        let mut wanted = Cursor::new(&self.wanted, 0, self.options);
        while !wanted.is_done() {
            ours.step(&mut wanted).is_eq().then_some(())?;
        }
        let end = ours.at;
        if ours.is_in_sequence() || end > text.len() {
            None
        } else if self.options.contains(Options::DIACRITIC_INSENSITIVE) {
            // CoreFoundation judges by the searched range's first letter, not by the marks' own.
            let takes_marks = u32::from(origin) < FIRST_KEEPING_MARKS;
            let marks = text[end..].iter();
            Some(
                end + marks
                    .take_while(|&&it| takes_marks && is_mark(it.into()))
                    .count(),
            )
        } else {
            let is_literal = self.options.contains(Options::LITERAL);
            (is_literal || end == text.len() || !continues_sequence(text, end)).then_some(end)
        }
    }
}

fn continues_sequence(text: &[u16], at: usize) -> bool {
    let (last, next) = (u32::from(text[at - 1]), code_at(text, at).0);
    let is_letter = char::from_u32(next).is_some_and(char::is_alphabetic);
    is_mark(next)
        || is_virama(last) && is_letter
        || matches!(
            (last, next),
            (0x1100..0x1160, 0x1100..0x11a8 | 0xac00..0xd7a4)
                | (0x1160..0x11a8, 0x1160..0x1200)
                | (0x11a8..0x1200, 0x11a8..0x1200)
                | (0x200d, 0x2600..0x2800 | 0x1f300..0x1fb00)
        )
}
