//! Sets of code points, and the standard ones.

use std::ops::Range;

use regex_syntax::hir::{Class, HirKind};

use crate::machine::{Result, Stop};

pub const CODE_POINT_COUNT: u32 = 0x11_0000;

/// The factory method of each standard set, and its members as a regular expression. The first 15
/// are in the order of `CFCharacterSetPredefinedSet`.
pub const STANDARD_SETS: [(&str, &str); 21] = [
    ("controlCharacterSet", r"[\p{Cc}\p{Cf}]"),
    ("whitespaceCharacterSet", r"[\p{Zs}\t\u200b]"),
    (
        "whitespaceAndNewlineCharacterSet",
        r"[\p{Z}\t-\r\u0085\u200b]",
    ),
    ("decimalDigitCharacterSet", r"\p{Nd}"),
    ("letterCharacterSet", r"[\p{L}\p{M}]"),
    ("lowercaseLetterCharacterSet", r"\p{Ll}"),
    ("uppercaseLetterCharacterSet", r"[\p{Lu}\p{Lt}]"),
    ("nonBaseCharacterSet", r"\p{M}"),
    ("decomposableCharacterSet", DECOMPOSABLE),
    ("alphanumericCharacterSet", r"[\p{L}\p{M}\p{N}]"),
    ("punctuationCharacterSet", r"\p{P}"),
    ("illegalCharacterSet", r"\p{Cn}"),
    ("capitalizedLetterCharacterSet", r"\p{Lt}"),
    ("symbolCharacterSet", r"\p{S}"),
    ("newlineCharacterSet", r"[\n-\r\u0085\u2028\u2029]"),
    ("URLUserAllowedCharacterSet", r"[[:alnum:]!$&'()*+,\-.;=_~]"),
    (
        "URLPasswordAllowedCharacterSet",
        r"[[:alnum:]!$&'()*+,\-.;=_~]",
    ),
    (
        "URLHostAllowedCharacterSet",
        r"[[:alnum:]!$&'()*+,\-.:;=\[\]_~]",
    ),
    (
        "URLPathAllowedCharacterSet",
        r"[[:alnum:]!$&'()*+,\-./:=@_~]",
    ),
    (
        "URLQueryAllowedCharacterSet",
        r"[[:alnum:]!$&'()*+,\-./:;=?@_~]",
    ),
    (
        "URLFragmentAllowedCharacterSet",
        r"[[:alnum:]!$&'()*+,\-./:;=?@_~]",
    ),
];
/// No regular expression names this property.
const DECOMPOSABLE: &str = "decomposable";

/// The sorted code points at which membership changes, starting from outside.
#[derive(Clone, Default, PartialEq)]
pub struct Members(pub Vec<u32>);

impl Members {
    pub fn of_ranges(ranges: impl IntoIterator<Item = Range<u32>>) -> Self {
        let mut ranges: Vec<_> = ranges
            .into_iter()
            .filter(|range| !range.is_empty())
            .collect();
        ranges.sort_by_key(|range| range.start);
        let mut edges: Vec<u32> = Vec::new();
        for range in ranges {
            match edges.last_mut() {
                Some(end) if range.start <= *end => *end = range.end.max(*end),
                _ => edges.extend([range.start, range.end]),
            }
        }
        Self(edges)
    }

    pub fn of_codes(codes: impl IntoIterator<Item = u32>) -> Self {
        Self::of_ranges(codes.into_iter().map(|code| code..code + 1))
    }

    pub fn standard(pattern: &str) -> Result<Self> {
        if pattern == DECOMPOSABLE {
            let decomposes = |&character: &char| {
                let mut differs = false;
                unicode_normalization::char::decompose_canonical(character, |part| {
                    differs |= part != character
                });
                differs
            };
            return Ok(Self::of_codes(
                ('\0'..=char::MAX).filter(decomposes).map(u32::from),
            ));
        }
        match regex_syntax::parse(pattern).map(|parsed| parsed.into_kind()) {
            Ok(HirKind::Class(Class::Unicode(class))) => {
                Ok(Self::of_ranges(class.iter().map(|range| {
                    range.start().into()..u32::from(range.end()) + 1
                })))
            }
            _ => Err(Stop::internal(format!(
                "{pattern} is not a character class"
            ))),
        }
    }

    pub fn contains(&self, code: u32) -> bool {
        self.0.partition_point(|&edge| edge <= code) % 2 == 1
    }

    pub fn ranges(&self) -> impl Iterator<Item = Range<u32>> {
        self.0
            .chunks_exact(2)
            .map(|pair| pair[0]..pair[1].min(CODE_POINT_COUNT))
    }

    pub fn inverted(&self) -> Self {
        Self::of_ranges(Self([&[0], &self.0[..], &[CODE_POINT_COUNT]].concat()).ranges())
    }

    pub fn union(&self, other: &Self) -> Self {
        Self::of_ranges(self.ranges().chain(other.ranges()))
    }

    pub fn without(&self, other: &Self) -> Self {
        self.inverted().union(other).inverted()
    }

    pub fn intersection(&self, other: &Self) -> Self {
        self.without(&other.inverted())
    }

    /// The bits of the first plane, then the number and bits of each other plane that has members.
    pub fn to_bitmap(&self) -> Vec<u8> {
        let mut bits = vec![0u8; CODE_POINT_COUNT as usize / 8];
        for code in self.ranges().flatten() {
            bits[code as usize / 8] |= 1 << (code % 8);
        }
        let mut bitmap = bits[..PLANE_BYTES].to_vec();
        for (number, plane) in bits.chunks(PLANE_BYTES).enumerate().skip(1) {
            if plane.iter().any(|&byte| byte != 0) {
                bitmap.push(number as u8);
                bitmap.extend(plane);
            }
        }
        bitmap
    }

    pub fn of_bitmap(bitmap: &[u8]) -> Self {
        let numbered = [&[0], bitmap].concat();
        let codes = numbered.chunks(PLANE_BYTES + 1).take(17).flat_map(|plane| {
            let (first, bits) = (u32::from(plane[0]) << 16, &plane[1..]);
            (0..bits.len() * 8)
                .filter(|bit| bits[bit / 8] >> (bit % 8) & 1 != 0)
                .map(move |bit| first + bit as u32)
        });
        Self::of_codes(codes.filter(|&code| code < CODE_POINT_COUNT))
    }
}

const PLANE_BYTES: usize = 0x1_0000 / 8;
