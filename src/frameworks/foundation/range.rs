//! `NSRange` and its functions.

use std::fmt;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::string::{new_string, string_value};
use crate::dyld::Exports;
use crate::machine::{Machine, Shape, Value};
use crate::objc::Id;

/// `NSNotFound`.
pub const NOT_FOUND: u64 = i64::MAX as u64;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Pod, Zeroable)]
#[repr(C)]
pub struct NSRange {
    pub location: u64,
    pub length: u64,
}

impl Value for NSRange {
    const SHAPE: Shape = Shape::Struct { size: 16 };
    const ENCODING: &'static str = "{_NSRange=QQ}";
}

impl NSRange {
    pub const NOT_FOUND: Self = Self::new(NOT_FOUND, 0);

    pub const fn new(location: u64, length: u64) -> Self {
        Self { location, length }
    }

    /// `NSMaxRange`, which wraps.
    pub fn end(self) -> u64 {
        self.location.wrapping_add(self.length)
    }

    /// The indices, if they all lie in something of this length.
    pub fn within(self, length: u64) -> Option<Range<usize>> {
        let end = self.location.checked_add(self.length)?;
        (end <= length).then_some(self.location as usize..end as usize)
    }
}

impl From<Range<usize>> for NSRange {
    fn from(range: Range<usize>) -> Self {
        Self::new(range.start as u64, range.len() as u64)
    }
}

impl From<Option<Range<usize>>> for NSRange {
    fn from(found: Option<Range<usize>>) -> Self {
        found.map_or(Self::NOT_FOUND, Self::from)
    }
}

impl fmt::Display for NSRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{}, {}}}", self.location, self.length)
    }
}

pub fn exports(e: &mut Exports) {
    e.function("NSUnionRange", |_: &mut Machine, a: NSRange, b: NSRange| {
        let start = a.location.min(b.location);
        Ok(NSRange::new(
            start,
            a.end().max(b.end()).wrapping_sub(start),
        ))
    });
    e.function(
        "NSIntersectionRange",
        |_: &mut Machine, a: NSRange, b: NSRange| {
            let (start, end) = (a.location.max(b.location), a.end().min(b.end()));
            Ok(if start < end {
                NSRange::new(start, end - start)
            } else {
                NSRange::default()
            })
        },
    );
    e.function("NSStringFromRange", |m: &mut Machine, range: NSRange| {
        new_string(m, &range.to_string())
    });
    e.function("NSRangeFromString", |m: &mut Machine, text: Id| {
        let text = string_value(m, text)?;
        let mut numbers = text
            .split(|c: char| !c.is_ascii_digit())
            .filter(|digits| !digits.is_empty());
        let mut next = || {
            numbers
                .next()
                .map_or(0, |digits| digits.parse().unwrap_or(u64::MAX))
        };
        Ok(NSRange::new(next(), next()))
    });
}
