//! A number as decimal digits, so that it rounds as it reads.

use crate::frameworks::foundation::number::Number;

/// `NSNumberFormatterRoundingMode`.
pub mod rounding {
    pub const CEILING: i64 = 0;
    pub const FLOOR: i64 = 1;
    pub const DOWN: i64 = 2;
    pub const UP: i64 = 3;
    pub const HALF_EVEN: i64 = 4;
    pub const HALF_DOWN: i64 = 5;
    pub const HALF_UP: i64 = 6;
}

pub struct Digits {
    pub is_negative: bool,
    digits: Vec<u8>,
    /// How many of the digits come before the point.
    point: usize,
}

impl Digits {
    /// A finite number, times ten to the power `shift`.
    pub fn new(number: Number, shift: usize) -> Self {
        let text = number
            .integer()
            .map_or_else(|| number.as_f64().to_string(), |whole| whole.to_string());
        let point = text
            .trim_start_matches('-')
            .split('.')
            .next()
            .map_or(0, str::len)
            + shift;
        let mut digits: Vec<u8> = text.bytes().filter(u8::is_ascii_digit).collect();
        digits.resize(digits.len().max(point), b'0');
        Self {
            is_negative: text.starts_with('-'),
            digits,
            point,
        }
    }

    pub fn round(&mut self, places: usize, mode: i64) {
        let dropped = self
            .digits
            .split_off((self.point + places).min(self.digits.len()));
        let Some(last) = dropped.iter().rposition(|&digit| digit != b'0') else {
            return;
        };
        let against_half = dropped[..=last].cmp(b"5");
        let goes_up = match mode {
            rounding::CEILING => !self.is_negative,
            rounding::FLOOR => self.is_negative,
            rounding::DOWN => false,
            rounding::UP => true,
            rounding::HALF_DOWN => against_half.is_gt(),
            rounding::HALF_UP => against_half.is_ge(),
            _ => {
                against_half.is_gt()
                    || (against_half.is_eq()
                        && self.digits.last().is_some_and(|digit| digit % 2 == 1))
            }
        };
        if goes_up {
            self.digits.insert(0, b'0');
            self.point += 1;
            let carried = self
                .digits
                .iter()
                .rposition(|&digit| digit != b'9')
                .unwrap_or(0);
            self.digits[carried] += 1;
            self.digits[carried + 1..].fill(b'0');
        }
    }

    /// The digits before and after the point, with no zeros at either end.
    pub fn parts(&self) -> (String, String) {
        let text = String::from_utf8_lossy(&self.digits);
        let (whole, fraction) = text.split_at(self.point);
        (
            whole.trim_start_matches('0').to_owned(),
            fraction.trim_end_matches('0').to_owned(),
        )
    }
}

pub fn grouped(whole: &str, size: usize, separator: &str) -> String {
    let groups = whole
        .as_bytes()
        .rchunks(size)
        .rev()
        .map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(separator)
}
