//! NSByteCountFormatter.

use super::digits::{Digits, grouped, rounding};
use super::property::{NO, Property, YES, ZERO, describe_properties};
use crate::dyld::Exports;
use crate::foundation::cluster::{construct, is_kind_of};
use crate::foundation::number::{Number, number_value};
use crate::foundation::string::new_string;
use crate::machine::{Machine, Result};
use crate::objc::{Class, Id, define_class};

const UNITS: [&str; 9] = ["bytes", "KB", "MB", "GB", "TB", "PB", "EB", "ZB", "YB"];
const STYLE_MEMORY: i64 = 1;
const STYLE_BINARY: i64 = 3;

const STYLE: Property = Property(0, "countStyle", "setCountStyle:", ZERO);
const ALLOWED: Property = Property(1, "allowedUnits", "setAllowedUnits:", ZERO);
const IN_WORDS: Property = Property(
    2,
    "allowsNonnumericFormatting",
    "setAllowsNonnumericFormatting:",
    YES,
);
const WITH_UNIT: Property = Property(3, "includesUnit", "setIncludesUnit:", YES);
const WITH_COUNT: Property = Property(4, "includesCount", "setIncludesCount:", YES);
const PADS: Property = Property(
    5,
    "zeroPadsFractionDigits",
    "setZeroPadsFractionDigits:",
    NO,
);

pub fn exports(e: &mut Exports) {
    define_class(e, "NSByteCountFormatter", Some("NSFormatter"), |c| {
        describe_properties(c, &[STYLE, ALLOWED, IN_WORDS, WITH_UNIT, WITH_COUNT, PADS]);
        c.method("stringFromByteCount:", format);
        c.method(
            "stringForObjectValue:",
            |m: &mut Machine, this: Id, number: Id| match is_kind_of(m, number, "NSNumber")? {
                true => number_value(m, number).and_then(|count| format(m, this, count.as_i64())),
                false => Ok(Id::NIL),
            },
        );
        c.class_method(
            "stringFromByteCount:countStyle:",
            |m: &mut Machine, class: Class, count, style| {
                let formatter = construct(m, class, "init", ())?;
                STYLE.set_integer(m, formatter, style)?;
                format(m, formatter, count)
            },
        );
    });
}

fn format(m: &mut Machine, this: Id, count: i64) -> Result<Id> {
    let base: f64 = if matches!(STYLE.integer(m, this)?, STYLE_MEMORY | STYLE_BINARY) {
        1024.0
    } else {
        1000.0
    };
    let mask = ALLOWED.integer(m, this)?;
    let allowed: Vec<usize> = (0..UNITS.len())
        .filter(|power| mask == 0 || mask >> power & 1 != 0)
        .collect();
    let scaled = |power: usize| count as f64 / base.powi(power as i32);
    let fitting = allowed
        .iter()
        .find(|&&power| scaled(power).abs().round() < base);
    let power = fitting.or(allowed.last()).copied().unwrap_or(0);
    let (number, unit) = match count {
        0 if IN_WORDS.flag(m, this)? && (power == 1 || allowed.contains(&1)) => {
            ("Zero".to_owned(), "KB")
        }
        0 if IN_WORDS.flag(m, this)? && power == 0 => ("Zero".to_owned(), "bytes"),
        1 | -1 if power == 0 => (count.to_string(), "byte"),
        _ => {
            let places = power.saturating_sub(1).min(2);
            let mut digits = Digits::new(
                if power == 0 {
                    Number::Int(count)
                } else {
                    Number::Double(scaled(power))
                },
                0,
            );
            digits.round(places, rounding::HALF_UP);
            let (whole, fraction) = digits.parts();
            let width = if PADS.flag(m, this)? { places } else { 0 };
            let sign = if digits.is_negative { "-" } else { "" };
            let number = format!(
                "{sign}{}.{fraction:0<width$}",
                grouped(&format!("{whole:0>1}"), 3, ",")
            );
            (number.trim_end_matches('.').to_owned(), UNITS[power])
        }
    };
    let parts = [
        WITH_COUNT.flag(m, this)?.then_some(&*number),
        WITH_UNIT.flag(m, this)?.then_some(unit),
    ];
    new_string(
        m,
        &parts.into_iter().flatten().collect::<Vec<_>>().join(" "),
    )
}
