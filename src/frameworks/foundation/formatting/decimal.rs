//! Decimal floating point with 38 digits, as NSDecimalNumber keeps it. Further digits are cut off.

use std::cmp::Ordering;
use std::fmt;

const PRECISION: usize = 38;
/// The least mantissa that has all its digits.
const FULL: u128 = 10u128.pow(PRECISION as u32 - 1);

/// `NSCalculationError`.
#[derive(Clone, Copy)]
pub enum Failure {
    Underflow = 2,
    Overflow = 3,
    DivideByZero = 4,
}

pub type Outcome = Result<Decimal, Failure>;

#[derive(Clone, Copy, Default)]
pub struct Decimal {
    pub is_negative: bool,
    pub mantissa: u128,
    pub exponent: i8,
}

impl Decimal {
    pub const ONE: Self = Self {
        is_negative: false,
        mantissa: 1,
        exponent: 0,
    };

    /// In its shortest form.
    pub fn new(is_negative: bool, mut mantissa: u128, mut exponent: i64) -> Outcome {
        if mantissa == 0 {
            return Ok(Self::default());
        }
        while mantissa >= FULL * 10 || mantissa.is_multiple_of(10) {
            (mantissa, exponent) = (mantissa / 10, exponent + 1);
        }
        while exponent > i8::MAX.into() && mantissa < FULL {
            (mantissa, exponent) = (mantissa * 10, exponent - 1);
        }
        let failure = if exponent < 0 {
            Failure::Underflow
        } else {
            Failure::Overflow
        };
        Ok(Self {
            is_negative,
            mantissa,
            exponent: exponent.try_into().or(Err(failure))?,
        })
    }

    /// From the values of digits, the most significant first.
    fn from_digits(is_negative: bool, digits: impl Iterator<Item = u8>, exponent: i64) -> Outcome {
        let mut digits = digits.skip_while(|&digit| digit == 0);
        let mantissa = digits
            .by_ref()
            .take(PRECISION)
            .fold(0, |sum, digit| sum * 10 + u128::from(digit));
        Self::new(is_negative, mantissa, exponent + digits.count() as i64)
    }

    /// Reads the number that `text` starts with.
    pub fn parse(text: &str) -> Option<Self> {
        fn digits(text: &str) -> (&str, &str) {
            text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
        }
        fn signed(text: &str) -> (bool, &str) {
            (
                text.starts_with('-'),
                text.strip_prefix(['+', '-']).unwrap_or(text),
            )
        }
        let (is_negative, text) = signed(text.trim_start());
        let (whole, rest) = digits(text);
        let (fraction, rest) = rest.strip_prefix('.').map_or(("", rest), digits);
        let (is_small, power) = signed(rest.strip_prefix(['e', 'E']).unwrap_or_default());
        let power = match digits(power).0 {
            "" => 0,
            power => i64::from(power.parse::<u32>().ok()?),
        };
        if whole.is_empty() && fraction.is_empty() {
            return None;
        }
        let values = whole
            .bytes()
            .chain(fraction.bytes())
            .map(|digit| digit - b'0');
        Self::from_digits(
            is_negative,
            values,
            if is_small { -power } else { power } - fraction.len() as i64,
        )
        .ok()
    }

    pub fn shifted(self, power: i64) -> Outcome {
        Self::new(
            self.is_negative,
            self.mantissa,
            i64::from(self.exponent) + power,
        )
    }

    /// The mantissa and exponent with all 38 digits in use. Zero has the least exponent.
    fn widened(self) -> (i64, u128) {
        match self.mantissa.checked_ilog10() {
            None => (i32::MIN.into(), 0),
            Some(magnitude) => {
                let room = (PRECISION as u32 - 1).saturating_sub(magnitude);
                (
                    i64::from(self.exponent) - i64::from(room),
                    self.mantissa * 10u128.pow(room),
                )
            }
        }
    }

    pub fn compare(self, other: Self) -> Ordering {
        match (self.is_negative, other.is_negative) {
            (false, false) => self.widened().cmp(&other.widened()),
            (true, true) => other.widened().cmp(&self.widened()),
            (mine, theirs) => theirs.cmp(&mine),
        }
    }

    pub fn plus(self, other: Self) -> Outcome {
        let (large, small) = if self.widened() < other.widened() {
            (other, self)
        } else {
            (self, other)
        };
        let ((exponent, large_digits), (small_exponent, small_digits)) =
            (large.widened(), small.widened());
        let aligned = 10u128
            .checked_pow((exponent - small_exponent) as u32)
            .map_or(0, |scale| small_digits / scale);
        let sum = match large.is_negative == small.is_negative {
            true => large_digits + aligned,
            false => large_digits - aligned,
        };
        Self::new(large.is_negative, sum, exponent)
    }

    pub fn minus(self, other: Self) -> Outcome {
        self.plus(Self {
            is_negative: !other.is_negative,
            ..other
        })
    }

    pub fn times(self, other: Self) -> Outcome {
        let (left, right) = (self.mantissa.to_string(), other.mantissa.to_string());
        let mut product = vec![0; left.len() + right.len()];
        for (i, a) in left.bytes().enumerate().rev() {
            for (j, b) in right.bytes().enumerate().rev() {
                let sum = product[i + j + 1] + (a - b'0') * (b - b'0');
                product[i + j + 1] = sum % 10;
                product[i + j] += sum / 10;
            }
        }
        let exponent = i64::from(self.exponent) + i64::from(other.exponent);
        Self::from_digits(
            self.is_negative != other.is_negative,
            product.into_iter(),
            exponent,
        )
    }

    pub fn over(self, other: Self) -> Outcome {
        let divisor = other.mantissa;
        let mut quotient = self
            .mantissa
            .checked_div(divisor)
            .ok_or(Failure::DivideByZero)?;
        let (mut remainder, mut exponent) = (
            self.mantissa % divisor,
            i64::from(self.exponent) - i64::from(other.exponent),
        );
        while remainder != 0 && quotient < FULL {
            // Ten times the remainder may not fit, so it is added up a step at a time.
            (quotient, remainder) = (0..10).fold((quotient * 10, 0), |(quotient, sum), _| {
                (
                    quotient + (sum + remainder) / divisor,
                    (sum + remainder) % divisor,
                )
            });
            exponent -= 1;
        }
        Self::new(self.is_negative != other.is_negative, quotient, exponent)
    }

    pub fn raised(self, power: u64) -> Outcome {
        (0..u64::BITS - power.leading_zeros())
            .rev()
            .try_fold(Self::ONE, |result, bit| {
                result.times(result)?.times(if power >> bit & 1 != 0 {
                    self
                } else {
                    Self::ONE
                })
            })
    }

    /// To `scale` places, by an `NSRoundingMode`.
    pub fn rounded(self, scale: i16, mode: u64) -> Outcome {
        const DOWN: u64 = 1;
        const UP: u64 = 2;
        const BANKERS: u64 = 3;
        let dropped = -i64::from(scale) - i64::from(self.exponent);
        if dropped <= 0 || self.mantissa == 0 {
            return Ok(self);
        }
        let unit = 10u128.saturating_pow(dropped as u32);
        let (kept, rest) = (self.mantissa / unit, self.mantissa % unit);
        let grows = match mode {
            DOWN => self.is_negative && rest != 0,
            UP => !self.is_negative && rest != 0,
            BANKERS if rest == unit / 2 => kept % 2 == 1,
            _ => rest >= unit / 2,
        };
        Self::new(
            self.is_negative,
            kept + u128::from(grows),
            -i64::from(scale),
        )
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.is_negative { "-" } else { "" };
        let places = usize::from(self.exponent.unsigned_abs());
        if self.exponent >= 0 {
            return write!(f, "{sign}{}{}", self.mantissa, "0".repeat(places));
        }
        let digits = format!("{:01$}", self.mantissa, places + 1);
        let (whole, fraction) = digits.split_at(digits.len() - places);
        write!(f, "{sign}{whole}.{fraction}")
    }
}
