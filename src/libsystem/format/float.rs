//! `%a`, `%e`, `%f` and `%g`.

use super::{Formatted, Spec};

/// No double has a nonzero decimal digit past this place.
const EXACT_DIGITS: u64 = 1100;
const FRACTION_BITS: u32 = 52;
const FRACTION_NIBBLES: u64 = 13;

struct Number {
    digits: String,
    trailing_zeros: u64,
    exponent: String,
}

pub fn convert(spec: &Spec, value: f64, out: &mut Formatted) {
    let mut prefix = spec.sign(value.is_sign_negative()).to_owned();
    let (magnitude, precision) = (value.abs(), spec.precision.unwrap_or(6));
    let mut number = match spec.conversion.to_ascii_lowercase() {
        _ if value.is_nan() => {
            prefix.clear();
            plain("nan".into())
        }
        _ if value.is_infinite() => plain("inf".into()),
        b'f' => fixed(magnitude, precision),
        b'e' => scientific(magnitude, precision).0,
        b'g' => general(magnitude, precision.max(1), spec.alternate),
        _ => {
            prefix.push_str("0x");
            hexadecimal(magnitude, spec.precision)
        }
    };
    if spec.alternate && value.is_finite() && !number.digits.contains('.') {
        number.digits.push('.');
    }
    if spec.conversion.is_ascii_uppercase() {
        for text in [&mut prefix, &mut number.digits, &mut number.exponent] {
            text.make_ascii_uppercase();
        }
    }
    let len = (number.digits.len() + number.exponent.len()) as u64 + number.trailing_zeros;
    spec.pad(&prefix, len, spec.zero && value.is_finite(), out, |out| {
        out.push(number.digits.as_bytes());
        out.repeat(b'0', number.trailing_zeros);
        out.push(number.exponent.as_bytes());
    });
}

fn plain(digits: String) -> Number {
    Number {
        digits,
        trailing_zeros: 0,
        exponent: String::new(),
    }
}

fn fixed(value: f64, precision: u64) -> Number {
    Number {
        trailing_zeros: precision.saturating_sub(EXACT_DIGITS),
        ..plain(format!("{value:.*}", precision.min(EXACT_DIGITS) as usize))
    }
}

fn scientific(value: f64, precision: u64) -> (Number, i64) {
    let text = format!("{value:.*e}", precision.min(EXACT_DIGITS) as usize);
    let (digits, exponent) = text.split_once('e').unwrap_or_default();
    let exponent = exponent.parse().unwrap_or(0);
    let number = Number {
        digits: digits.to_owned(),
        trailing_zeros: precision.saturating_sub(EXACT_DIGITS),
        exponent: format!("e{exponent:+03}"),
    };
    (number, exponent)
}

fn general(value: f64, significant: u64, keeps_zeros: bool) -> Number {
    let (mut number, exponent) = scientific(value, significant - 1);
    if (-4..significant as i64).contains(&exponent) {
        number = fixed(value, (significant as i64 - 1 - exponent) as u64);
    }
    if !keeps_zeros && number.digits.contains('.') {
        let kept = number.digits.trim_end_matches('0').trim_end_matches('.');
        number.digits.truncate(kept.len());
        number.trailing_zeros = 0;
    }
    number
}

/// Subnormal numbers are normalized, as on Darwin.
fn hexadecimal(value: f64, precision: Option<u64>) -> Number {
    let fraction = value.to_bits() & ((1 << FRACTION_BITS) - 1);
    let (mut significand, exponent) = match (value.to_bits() >> FRACTION_BITS) as i32 {
        0 if fraction == 0 => (0, 0),
        0 => {
            let shift = FRACTION_BITS - fraction.ilog2();
            (fraction << shift, -1022 - shift as i32)
        }
        biased => (fraction | 1 << FRACTION_BITS, biased - 1023),
    };
    let needed = FRACTION_NIBBLES.saturating_sub(u64::from(significand.trailing_zeros() / 4));
    let nibbles = precision.unwrap_or(needed).min(FRACTION_NIBBLES);
    let dropped = 4 * (FRACTION_NIBBLES - nibbles);
    if dropped > 0 {
        let is_odd = significand >> dropped & 1;
        significand = (significand + (1 << (dropped - 1)) - 1 + is_odd) >> dropped;
    }
    let mut digits = format!("{significand:0width$x}", width = nibbles as usize + 1);
    if nibbles > 0 {
        digits.insert(1, '.');
    }
    Number {
        digits,
        trailing_zeros: precision.unwrap_or(0).saturating_sub(FRACTION_NIBBLES),
        exponent: format!("p{exponent:+}"),
    }
}
