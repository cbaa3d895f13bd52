//! `strtol`, `strtod` and the rest of `<stdlib.h>`'s arithmetic.

use super::errno::{EINVAL, ERANGE, set_errno};
use super::intrinsics::Pair;
use crate::dyld::Exports;
use crate::machine::{Machine, Ptr, Result};

/// Gives the byte at an index, and zero at the end. It is never asked past a zero.
pub type Input<'a> = &'a mut dyn FnMut(usize) -> Result<u8>;

pub fn exports(e: &mut Exports) {
    // The `_l` forms add a locale, and there is only one.
    for suffix in ["", "_l"] {
        export_parsers::<u8>(e, "str", suffix);
    }
    export_parsers::<u32>(e, "wcs", "");
    for name in ["atoi", "atol", "atoll"] {
        e.function(name, |m: &mut Machine, text: Ptr<u8>| {
            strtol(m, text, Ptr::NULL, 10)
        });
    }
    e.function("atof", |m: &mut Machine, text: Ptr<u8>| {
        strtod(m, text, Ptr::NULL)
    });
    e.function(
        "abs",
        |_: &mut Machine, value: i32| Ok(value.wrapping_abs()),
    );
    for name in ["labs", "llabs", "imaxabs"] {
        e.function(name, |_: &mut Machine, value: i64| Ok(value.wrapping_abs()));
    }
    e.function("div", |_: &mut Machine, a: i32, b: i32| {
        let [quotient, remainder] = divide(a.into(), b.into());
        Ok(u64::from(quotient as u32) | remainder << 32)
    });
    for name in ["ldiv", "lldiv", "imaxdiv"] {
        e.function(name, |_: &mut Machine, a, b| Ok(Pair(divide(a, b))));
    }
}

/// A `char` or a `wchar_t`.
trait Character: bytemuck::Pod + Into<u32> {}
impl<C: bytemuck::Pod + Into<u32>> Character for C {}

fn export_parsers<C: Character>(e: &mut Exports, prefix: &str, suffix: &str) {
    for name in ["l", "ll", "q", "imax"] {
        e.function(format!("{prefix}to{name}{suffix}"), strtol::<C>);
    }
    for name in ["ul", "ull", "uq", "umax"] {
        e.function(format!("{prefix}to{name}{suffix}"), strtoul::<C>);
    }
    e.function(format!("{prefix}tod{suffix}"), strtod::<C>);
    e.function(format!("{prefix}told{suffix}"), strtod::<C>);
    e.function(
        format!("{prefix}tof{suffix}"),
        |m: &mut Machine, text: Ptr<C>, end| {
            Ok(convert_float(m, text, end, Precision::Single)? as f32)
        },
    );
}

/// A character that is no byte is no part of a number.
fn byte_at<C: Character>(m: &Machine, text: Ptr<C>, index: usize) -> Result<u8> {
    Ok(text
        .at(index as u64)
        .read(m)?
        .into()
        .try_into()
        .unwrap_or(u8::MAX))
}

/// As the CPU does it: dividing by zero gives zero.
fn divide(a: i64, b: i64) -> [u64; 2] {
    let quotient = if b == 0 { 0 } else { a.wrapping_div(b) };
    [
        quotient as u64,
        a.wrapping_sub(quotient.wrapping_mul(b)) as u64,
    ]
}

pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

struct Cursor<'a> {
    input: Input<'a>,
    at: usize,
}

impl<'a> Cursor<'a> {
    /// Also gives whether the sign is a minus.
    fn after_sign(input: Input<'a>) -> Result<(Self, bool)> {
        let mut cursor = Self { input, at: 0 };
        while is_space((cursor.input)(cursor.at)?) {
            cursor.at += 1;
        }
        let is_negative = cursor.sign()?;
        Ok((cursor, is_negative))
    }

    fn sign(&mut self) -> Result<bool> {
        Ok(!self.word("+")? && self.word("-")?)
    }

    /// Takes `word`, in either case, if it comes next.
    fn word(&mut self, word: &str) -> Result<bool> {
        for (index, expected) in word.bytes().enumerate() {
            if (self.input)(self.at + index)?.to_ascii_lowercase() != expected {
                return Ok(false);
            }
        }
        self.at += word.len();
        Ok(true)
    }

    fn digits(&mut self, base: u32, mut take: impl FnMut(u32)) -> Result<usize> {
        let start = self.at;
        while let Some(digit) = char::from((self.input)(self.at)?).to_digit(base) {
            take(digit);
            self.at += 1;
        }
        Ok(self.at - start)
    }

    /// Takes `0x` if a digit follows it, perhaps after a point.
    fn hex_prefix(&mut self, allows_point: bool) -> Result<bool> {
        let start = self.at;
        let mut is_hex = self.word("0x")?;
        if is_hex {
            let has_point = allows_point && (self.input)(self.at)? == b'.';
            is_hex = (self.input)(self.at + usize::from(has_point))?.is_ascii_hexdigit();
        }
        if !is_hex {
            self.at = start;
        }
        Ok(is_hex)
    }

    fn exponent(&mut self, letter: &str) -> Result<i64> {
        let (start, mut value) = (self.at, 0i64);
        if self.word(letter)? {
            let is_negative = self.sign()?;
            if self.digits(10, |digit| {
                value = (value * 10 + i64::from(digit)).min(1 << 40)
            })? > 0
            {
                return Ok(if is_negative { -value } else { value });
            }
        }
        self.at = start;
        Ok(0)
    }
}

pub struct Parsed<T> {
    pub value: T,
    /// Zero when there is no number.
    pub len: usize,
    is_out_of_range: bool,
}

/// `base` is 0, or from 2 to 36.
pub fn parse_integer(input: Input, base: u32, is_signed: bool) -> Result<Parsed<u64>> {
    let (mut cursor, is_negative) = Cursor::after_sign(input)?;
    let base = match base {
        0 | 16 if cursor.hex_prefix(false)? => 16,
        0 if (cursor.input)(cursor.at)? == b'0' => 8,
        0 => 10,
        base => base,
    };
    let mut magnitude = 0i128;
    let count = cursor.digits(base, |digit| {
        magnitude = (magnitude * i128::from(base) + i128::from(digit)).min(1 << 64);
    })?;
    let exact = if is_negative { -magnitude } else { magnitude };
    let value = match is_signed {
        true => exact.clamp(i64::MIN.into(), i64::MAX.into()),
        false if magnitude > u64::MAX.into() => u64::MAX.into(),
        false => exact,
    };
    Ok(Parsed {
        value: value as u64,
        len: if count == 0 { 0 } else { cursor.at },
        is_out_of_range: value != exact,
    })
}

#[derive(Clone, Copy)]
pub enum Precision {
    Single,
    Double,
}

impl Precision {
    /// The number of significant bits, and the exponent of the least subnormal number.
    fn limits(self) -> (i64, i64) {
        match self {
            Self::Single => (24, -149),
            Self::Double => (53, -1074),
        }
    }

    fn fit(self, value: f64) -> f64 {
        match self {
            Self::Single => (value as f32).into(),
            Self::Double => value,
        }
    }
}

/// The value is rounded once, to `precision`.
pub fn parse_float(input: Input, precision: Precision) -> Result<Parsed<f64>> {
    let (mut cursor, is_negative) = Cursor::after_sign(input)?;
    let (magnitude, is_finite_and_nonzero) = if cursor.word("infinity")? || cursor.word("inf")? {
        (f64::INFINITY, false)
    } else if cursor.word("nan")? {
        let end = cursor.at;
        if !(cursor.word("(")? && cursor.digits(36, drop).and_then(|_| cursor.word(")"))?) {
            cursor.at = end;
        }
        (f64::NAN, false)
    } else {
        let base = if cursor.hex_prefix(true)? { 16 } else { 10 };
        let Some(digits) = Digits::take(&mut cursor, base)? else {
            return Ok(Parsed {
                value: 0.0,
                len: 0,
                is_out_of_range: false,
            });
        };
        let magnitude = match base {
            16 => digits.hexadecimal(cursor.exponent("p")?, precision),
            _ => digits.decimal(cursor.exponent("e")?, precision),
        };
        (magnitude, !digits.kept.is_empty())
    };
    let is_normal = match precision {
        Precision::Single => (magnitude as f32).is_normal(),
        Precision::Double => magnitude.is_normal(),
    };
    Ok(Parsed {
        value: if is_negative { -magnitude } else { magnitude },
        len: cursor.at,
        is_out_of_range: is_finite_and_nonzero && !is_normal,
    })
}

/// A number's digits from its first nonzero one. The value is `kept` times the base to `scale`.
struct Digits {
    kept: String,
    scale: i64,
}

impl Digits {
    fn take(cursor: &mut Cursor, base: u32) -> Result<Option<Self>> {
        // Enough to round correctly, with one more that stands for all that were dropped.
        let limit = if base == 16 { 15 } else { 800 };
        let (mut kept, mut dropped, mut is_inexact) = (String::new(), 0, false);
        let mut take = |digit| match kept.len() {
            0 if digit == 0 => {}
            len if len < limit => kept.extend(char::from_digit(digit, base)),
            _ => (dropped, is_inexact) = (dropped + 1, is_inexact || digit != 0),
        };
        let whole = cursor.digits(base, &mut take)?;
        let fraction = if cursor.word(".")? {
            cursor.digits(base, &mut take)?
        } else {
            0
        };
        if is_inexact {
            kept.push('1');
        }
        let scale = dropped - i64::from(is_inexact) - fraction as i64;
        Ok((whole + fraction > 0).then_some(Self { kept, scale }))
    }

    fn decimal(&self, exponent: i64, precision: Precision) -> f64 {
        let text = format!(
            "0{}e{}",
            self.kept,
            (self.scale + exponent).clamp(-9999, 9999)
        );
        match precision {
            Precision::Single => text.parse::<f32>().unwrap_or(0.0).into(),
            Precision::Double => text.parse().unwrap_or(0.0),
        }
    }

    fn hexadecimal(&self, exponent: i64, precision: Precision) -> f64 {
        let Ok(mut bits) = u128::from_str_radix(&self.kept, 16) else {
            return 0.0;
        };
        let exponent = (exponent + 4 * self.scale).clamp(-9999, 9999);
        let (significant, least) = precision.limits();
        let excess = i64::from(bits.ilog2()) + 1 - significant;
        let dropped = excess.max(least - exponent).clamp(0, 100);
        if dropped > 0 {
            bits = (bits + (1 << (dropped - 1)) - 1 + (bits >> dropped & 1)) >> dropped;
        }
        precision.fit(libm::scalbn(bits as f64, (exponent + dropped) as i32))
    }
}

fn report<T, C: Character>(
    m: &mut Machine,
    parsed: Parsed<T>,
    text: Ptr<C>,
    end: Ptr<Ptr<C>>,
) -> Result<T> {
    if parsed.is_out_of_range {
        set_errno(m, ERANGE)?;
    }
    end.write_unless_null(m, text.at(parsed.len as u64))?;
    Ok(parsed.value)
}

fn convert_integer<C: Character>(
    m: &mut Machine,
    text: Ptr<C>,
    end: Ptr<Ptr<C>>,
    base: u32,
    is_signed: bool,
) -> Result<u64> {
    let parsed = match base {
        0 | 2..=36 => parse_integer(&mut |at| byte_at(m, text, at), base, is_signed)?,
        _ => Parsed {
            value: 0,
            len: 0,
            is_out_of_range: false,
        },
    };
    if parsed.len == 0 {
        set_errno(m, EINVAL)?;
    }
    report(m, parsed, text, end)
}

fn strtol<C: Character>(m: &mut Machine, text: Ptr<C>, end: Ptr<Ptr<C>>, base: u32) -> Result<u64> {
    convert_integer(m, text, end, base, true)
}

fn strtoul<C: Character>(
    m: &mut Machine,
    text: Ptr<C>,
    end: Ptr<Ptr<C>>,
    base: u32,
) -> Result<u64> {
    convert_integer(m, text, end, base, false)
}

fn convert_float<C: Character>(
    m: &mut Machine,
    text: Ptr<C>,
    end: Ptr<Ptr<C>>,
    precision: Precision,
) -> Result<f64> {
    let parsed = parse_float(&mut |at| byte_at(m, text, at), precision)?;
    report(m, parsed, text, end)
}

fn strtod<C: Character>(m: &mut Machine, text: Ptr<C>, end: Ptr<Ptr<C>>) -> Result<f64> {
    convert_float(m, text, end, Precision::Double)
}
