//! Makes and changes integers, floats and byte strings.

use fastrand::Rng;

use super::dictionary::Dictionary;
use crate::machine::Comparison;

pub const MAX_BYTES: usize = 1 << 16;

const FLOATS: &[f64] = &[
    0.0,
    -0.0,
    1.0,
    -1.0,
    0.5,
    1e-9,
    1e9,
    1e19,
    -1e19,
    f64::MAX,
    f64::MIN,
    f64::MIN_POSITIVE,
    f64::INFINITY,
    f64::NEG_INFINITY,
    f64::NAN,
];
const PIECES: &[&str] = &[
    " ",
    ".",
    ",",
    "/",
    "..",
    ":",
    "-",
    "_",
    "=",
    "&",
    "?",
    "#",
    "%",
    "\\",
    "\"",
    "\n",
    "\0",
    "0",
    "1",
    "-1",
    "10",
    "4294967296",
    "1e99",
    "a",
    "Z",
    "é",
    "€",
    "😀",
    "\u{301}",
    "\u{feff}",
    "{",
    "}",
    "[",
    "]",
    "<",
    ">",
    "https://a.example/",
];

/// The sources of the values that a method is likeliest to look for.
pub struct Scalars<'a> {
    pub rng: Rng,
    pub dictionary: &'a Dictionary,
    /// The user's.
    pub words: &'a [Vec<u8>],
    /// Those that the input's parent made.
    pub comparisons: &'a [Comparison],
}

/// Keeps the bits that fit, and extends them as the type does.
pub fn truncate(value: i64, size: u8, signed: bool) -> i64 {
    let spare = 64 - 8 * u32::from(size.clamp(1, 8));
    match signed {
        true => value << spare >> spare,
        false => ((value as u64) << spare >> spare) as i64,
    }
}

/// How many bytes a value needs, whether it is taken as signed or not.
fn width(value: u64) -> usize {
    let fits = |size: u8| {
        [false, true].iter().any(|&signed| {
            let extended = truncate(value as i64, size, signed) as u64;
            extended == value || extended & 0xffff_ffff == value
        })
    };
    [1, 2, 4]
        .into_iter()
        .find(|&size| fits(size))
        .map_or(8, usize::from)
}

impl<'a> Scalars<'a> {
    pub fn one_in(&mut self, chances: u32) -> bool {
        self.rng.u32(..chances) == 0
    }

    pub fn pick<'b, T>(&mut self, items: &'b [T]) -> Option<&'b T> {
        (!items.is_empty()).then(|| &items[self.rng.usize(..items.len())])
    }

    /// What the input may have supplied, and what that was compared with.
    fn compared_integers(&mut self) -> Option<(u64, u64)> {
        match *self.pick(self.comparisons)? {
            Comparison::Integers(left, right) if self.one_in(4) => Some((right, left)),
            Comparison::Integers(left, right) => Some((left, right)),
            Comparison::Bytes(..) => None,
        }
    }

    fn nudge(&mut self) -> i64 {
        [0, 0, 0, 0, 1, -1][self.rng.usize(..6)]
    }

    pub fn integer(&mut self, size: u8) -> i64 {
        let (bits, known) = (8 * u32::from(size), &self.dictionary.integers);
        let hinted = match self.rng.u32(..10) {
            0 | 1 => self.compared_integers().map(|(_, wanted)| wanted),
            2 if !known.is_empty() => Some(known[self.rng.usize(..known.len())]),
            3 => Some(self.rng.u64(..)),
            4 => Some(1 << self.rng.u32(..bits)),
            5 => Some([0, 1 << (bits - 1), u64::MAX, 256, 4096][self.rng.usize(..5)]),
            6 => Some(self.rng.u64(..300)),
            _ => None,
        };
        match hinted {
            Some(value) => (value as i64).wrapping_add(self.nudge()),
            None => self.rng.i64(0..12),
        }
    }

    pub fn change_integer(&mut self, value: i64, size: u8) -> i64 {
        match (self.rng.u32(..6), self.compared_integers()) {
            // Also right when the method added to the value, or flipped its bits, before comparing.
            (0 | 1, Some((had, wanted))) => {
                (value.wrapping_add(wanted.wrapping_sub(had) as i64)).wrapping_add(self.nudge())
            }
            (2, Some((had, wanted))) => value ^ (had ^ wanted) as i64,
            (3, _) => value.wrapping_add(self.rng.i64(-16..=16)),
            (4, _) => value ^ 1 << self.rng.u32(..8 * u32::from(size)),
            _ => self.integer(size),
        }
    }

    pub fn float(&mut self, size: u8) -> f64 {
        let value = match self.rng.u32(..4) {
            0 => FLOATS[self.rng.usize(..FLOATS.len())],
            1 => f64::from_bits(self.rng.u64(..)),
            2 => self.rng.f64() * 200.0 - 100.0,
            _ => self.integer(4) as f64,
        };
        match size {
            // A file keeps no NaN's payload.
            _ if value.is_nan() => f64::NAN,
            4 => f64::from(value as f32),
            _ => value,
        }
    }

    /// Short ones are likeliest, as they run fastest.
    fn length(&mut self) -> usize {
        let bits = if self.one_in(64) { 13 } else { 7 };
        let limit = 2usize << self.rng.u32(..bits);
        self.rng.usize(..=limit)
    }

    pub fn token(&mut self) -> &'a [u8] {
        if let Some(word) = self.pick(self.words).filter(|_| self.rng.bool()) {
            return word;
        }
        let strings = &self.dictionary.strings;
        match (self.rng.u32(..3), self.pick(self.comparisons)) {
            (0, Some(Comparison::Bytes(left, right))) => {
                if self.one_in(2) {
                    left
                } else {
                    right
                }
            }
            (0 | 1, _) if !strings.is_empty() => &strings[self.rng.usize(..strings.len())],
            _ => PIECES[self.rng.usize(..PIECES.len())].as_bytes(),
        }
    }

    fn byte(&mut self, is_text: bool) -> u8 {
        match is_text {
            true => self.rng.u8(b' '..=b'~'),
            false if self.one_in(4) => [0, 1, 0x7f, 0x80, 0xff][self.rng.usize(..5)],
            false => self.rng.u8(..),
        }
    }

    pub fn bytes(&mut self, is_text: bool) -> Vec<u8> {
        match self.rng.u32(..8) {
            0 | 1 => self.token().to_vec(),
            2 => (0..self.rng.u32(2..6))
                .flat_map(|_| self.token())
                .copied()
                .collect(),
            3 => vec![self.byte(is_text); self.length()],
            _ => (0..self.length()).map(|_| self.byte(is_text)).collect(),
        }
    }

    pub fn change_bytes(&mut self, bytes: &mut Vec<u8>, is_text: bool) {
        // A sample may be larger.
        let limit = MAX_BYTES.max(bytes.len());
        let start = self.rng.usize(..=bytes.len());
        let end = (start + self.length()).min(bytes.len());
        let overwrite = |bytes: &mut Vec<u8>, piece: &[u8]| {
            bytes.splice(
                start..(start + piece.len()).min(bytes.len()),
                piece.iter().copied(),
            );
        };
        match self.rng.u32(..14) {
            0..=3 => self.satisfy_comparison(bytes),
            4 | 5 => overwrite(bytes, &[self.byte(is_text)]),
            6 => overwrite(bytes, self.token()),
            7 => drop(bytes.splice(start..start, self.token().iter().copied())),
            8 => drop(bytes.splice(start..start, self.bytes(is_text))),
            9 => drop(bytes.drain(start..end)),
            10 => {
                let repeated = bytes[start..end].repeat(self.length().min(64));
                bytes.splice(start..start, repeated);
            }
            11 if is_text => overwrite(bytes, self.integer(8).to_string().as_bytes()),
            11 => {
                let size = 1 << self.rng.u32(..4);
                let value = self.integer(size) as u64;
                overwrite(bytes, &encode(value, size.into(), self.rng.bool()));
            }
            12 => {
                let wanted = self.compared_integers().map(|(_, wanted)| wanted as usize);
                let length = wanted.filter(|&it| it < MAX_BYTES).unwrap_or(self.length());
                let length = length.saturating_add_signed(self.nudge() as isize);
                bytes.resize_with(length, || self.byte(is_text));
            }
            _ => *bytes = self.bytes(is_text),
        }
        bytes.truncate(limit);
    }

    /// Finds one side of a comparison in the bytes, and puts the other side there.
    fn satisfy_comparison(&mut self, bytes: &mut Vec<u8>) {
        // A short operand matches by chance, so the longest of a few matches is taken.
        let mut best: Option<(usize, usize, Vec<u8>)> = None;
        for _ in 0..1 << self.rng.u32(1..5) {
            let Some((had, wanted)) = self.compared_bytes() else {
                return;
            };
            let from = self.rng.usize(..=bytes.len());
            let later = memchr::memmem::find(&bytes[from..], &had).map(|at| from + at);
            if let Some(at) = later.or_else(|| memchr::memmem::find(bytes, &had))
                && best
                    .as_ref()
                    .is_none_or(|(_, length, _)| had.len() > *length)
            {
                best = Some((at, had.len(), wanted));
            }
        }
        if let Some((at, length, wanted)) = best {
            bytes.splice(at..at + length, wanted);
        }
    }

    fn compared_bytes(&mut self) -> Option<(Vec<u8>, Vec<u8>)> {
        let (had, wanted) = match self.pick(self.comparisons)? {
            Comparison::Bytes(left, right) => (left.clone(), right.clone()),
            &Comparison::Integers(left, right) if self.one_in(8) => {
                (left.to_string().into(), right.to_string().into())
            }
            &Comparison::Integers(left, right) => {
                let right = right.wrapping_add_signed(self.nudge());
                let (size, is_big_endian) = (width(left).max(width(right)), self.one_in(3));
                (
                    encode(left, size, is_big_endian),
                    encode(right, size, is_big_endian),
                )
            }
        };
        Some(if self.one_in(3) {
            (wanted, had)
        } else {
            (had, wanted)
        })
    }
}

fn encode(value: u64, size: usize, is_big_endian: bool) -> Vec<u8> {
    match is_big_endian {
        true => value.to_be_bytes()[8 - size..].to_vec(),
        false => value.to_le_bytes()[..size].to_vec(),
    }
}
