//! Comparing two texts in step. As in CoreFoundation, a sequence is folded only where they differ,
//! so equality under some options is not transitive, and no key could stand for a text.

use std::cmp::Ordering;

use super::{Folded, Options, code_at, fold_sequence, is_mark};

pub struct Cursor<'a> {
    units: &'a [u16],
    options: Options,
    start: usize,
    /// Past what has been compared or folded.
    pub at: usize,
    /// What is left of a folded sequence, last first.
    pending: Folded,
}

impl<'a> Cursor<'a> {
    pub fn new(units: &'a [u16], start: usize, options: Options) -> Self {
        Self {
            units,
            options,
            start,
            at: start,
            pending: Folded::new(),
        }
    }

    pub fn is_in_sequence(&self) -> bool {
        !self.pending.is_empty()
    }

    pub fn is_done(&self) -> bool {
        !self.is_in_sequence() && self.at >= self.units.len()
    }

    fn lowered(&self, code: u32) -> u32 {
        match self.options.contains(Options::CASE_INSENSITIVE) {
            true if (0x41..=0x5a).contains(&code) => code + 0x20,
            _ => code,
        }
    }

    /// The next unit, or the next code point of a folded sequence; zero at the end.
    fn unit(&self) -> u32 {
        let raw = || self.units.get(self.at).map_or(0, |&unit| unit.into());
        self.pending.last().copied().unwrap_or_else(raw)
    }

    fn code(&self) -> u32 {
        let raw = || self.lowered(code_at(self.units, self.at).0);
        self.pending.last().copied().unwrap_or_else(raw)
    }

    fn skip_unit(&mut self) {
        self.at += usize::from(self.pending.pop().is_none());
    }

    fn skip_code(&mut self) {
        if self.pending.pop().is_none() {
            self.at += code_at(self.units, self.at).1;
        }
    }

    fn skip_mark(&mut self) -> bool {
        let is_at_mark = !self.is_in_sequence() && is_mark(self.code());
        if is_at_mark {
            self.skip_code();
        }
        is_at_mark
    }

    fn fold(&mut self) {
        if !self.is_in_sequence()
            && let Some((mut folded, length)) = fold_sequence(self.units, self.at, self.options)
        {
            folded.reverse();
            (self.pending, self.at) = (folded, self.at + length);
        }
    }

    /// The digits that come next: their value, which wraps, and their count.
    fn number(&mut self) -> (u64, usize) {
        let digits = self.units[self.at..].iter().take_while(|it| is_digit(**it));
        let number = digits.fold((0u64, 0), |(value, count), &digit| {
            let digit = u64::from(digit) - u64::from(b'0');
            (value.wrapping_mul(10).wrapping_add(digit), count + 1)
        });
        self.at += number.1;
        number
    }

    fn is_at_digit(&self) -> bool {
        !self.is_in_sequence() && is_digit(self.unit() as u16)
    }

    /// Goes on in either or both, unless they differ here.
    pub fn step(&mut self, other: &mut Self) -> Ordering {
        let order = self.lowered(self.unit()).cmp(&other.lowered(other.unit()));
        if order.is_eq() || !self.options.folds() {
            self.skip_unit();
            other.skip_unit();
            return order;
        }
        let has_begun = self.at > self.start && (!self.is_in_sequence() || other.at > other.start);
        if self.options.contains(Options::DIACRITIC_INSENSITIVE)
            && has_begun
            && (self.skip_mark() | other.skip_mark())
        {
            return Ordering::Equal;
        }
        if self.code() != other.code() {
            self.fold();
        }
        if self.code() != other.code() {
            other.fold();
        }
        let order = self.code().cmp(&other.code());
        self.skip_code();
        other.skip_code();
        order
    }
}

fn is_digit(unit: u16) -> bool {
    (0x30..=0x39).contains(&unit)
}

pub fn compare(a: &[u16], b: &[u16], options: Options) -> Ordering {
    compare_reaching(a, b, options).0
}

/// Also gives how far into either text it had to go. It has looked at one more code point at most.
pub fn compare_reaching(a: &[u16], b: &[u16], options: Options) -> (Ordering, usize) {
    let (mut a, mut b) = (Cursor::new(a, 0, options), Cursor::new(b, 0, options));
    // The first difference that the options hid.
    let mut hidden = Ordering::Equal;
    while !a.is_done() && !b.is_done() {
        let (order, exact) =
            if options.contains(Options::NUMERIC) && a.is_at_digit() && b.is_at_digit() {
                let (x, y) = (a.number(), b.number());
                (x.0.cmp(&y.0), x.1.cmp(&y.1))
            } else {
                let exact = a.unit().cmp(&b.unit());
                (a.step(&mut b), exact)
            };
        if order.is_ne() {
            return (order, a.at.max(b.at));
        }
        hidden = hidden.then(exact);
    }
    while options.contains(Options::DIACRITIC_INSENSITIVE) && (a.skip_mark() | b.skip_mark()) {}
    let order = b.is_done().cmp(&a.is_done());
    let order = match options.contains(Options::FORCED_ORDERING) {
        true => order.then(hidden),
        false => order,
    };
    (order, a.at.max(b.at))
}
