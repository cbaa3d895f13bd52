//! NSByteCountFormatter.

use super::digits::{Digits, grouped, rounding};
use crate::dyld::Exports;
use crate::frameworks::foundation::number::{Number, number_value};
use crate::frameworks::foundation::string::new_string;
use crate::frameworks::support::objects::{construct, is_kind_of};
use crate::machine::{Machine, Result};
use crate::objc::{self, Class, Defaulted, Flag, Id, Optional, define_class};

const UNITS: [&str; 9] = ["bytes", "KB", "MB", "GB", "TB", "PB", "EB", "ZB", "YB"];
const STYLE_MEMORY: i64 = 1;
const STYLE_BINARY: i64 = 3;

objc::state!(
    struct Formatter {
        count_style: i64,
        allowed_units: i64,
        allows_nonnumeric_formatting: Optional,
        includes_unit: Optional,
        includes_count: Optional,
        zero_pads_fraction_digits: Flag,
    }
);

const IN_WORDS: Defaulted<bool> = Formatter::allows_nonnumeric_formatting.or(|_, _| Ok(true));
const WITH_UNIT: Defaulted<bool> = Formatter::includes_unit.or(|_, _| Ok(true));
const WITH_COUNT: Defaulted<bool> = Formatter::includes_count.or(|_, _| Ok(true));

pub fn exports(e: &mut Exports) {
    define_class(e, "NSByteCountFormatter", Some("NSFormatter"), |c| {
        c.state::<Formatter>();
        c.copies_state::<Formatter>();
        c.property("countStyle", Formatter::count_style);
        c.property("allowedUnits", Formatter::allowed_units);
        c.property("allowsNonnumericFormatting", IN_WORDS);
        c.property("includesUnit", WITH_UNIT);
        c.property("includesCount", WITH_COUNT);
        c.property(
            "zeroPadsFractionDigits",
            Formatter::zero_pads_fraction_digits,
        );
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
                Formatter::count_style.set(m, formatter, style)?;
                format(m, formatter, count)
            },
        );
    });
}

fn format(m: &mut Machine, this: Id, count: i64) -> Result<Id> {
    let base: f64 = if matches!(
        Formatter::count_style.get(m, this)?,
        STYLE_MEMORY | STYLE_BINARY
    ) {
        1024.0
    } else {
        1000.0
    };
    let mask = Formatter::allowed_units.get(m, this)?;
    let allowed: Vec<usize> = (0..UNITS.len())
        .filter(|power| mask == 0 || mask >> power & 1 != 0)
        .collect();
    let scaled = |power: usize| count as f64 / base.powi(power as i32);
    let fitting = allowed
        .iter()
        .find(|&&power| scaled(power).abs().round() < base);
    let power = fitting.or(allowed.last()).copied().unwrap_or(0);
    let (number, unit) = match count {
        0 if IN_WORDS.get(m, this)? && (power == 1 || allowed.contains(&1)) => {
            ("Zero".to_owned(), "KB")
        }
        0 if IN_WORDS.get(m, this)? && power == 0 => ("Zero".to_owned(), "bytes"),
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
            let width = if Formatter::zero_pads_fraction_digits.is_on(m, this)? {
                places
            } else {
                0
            };
            let sign = if digits.is_negative { "-" } else { "" };
            let number = format!(
                "{sign}{}.{fraction:0<width$}",
                grouped(&format!("{whole:0>1}"), 3, ",")
            );
            (number.trim_end_matches('.').to_owned(), UNITS[power])
        }
    };
    let parts = [
        WITH_COUNT.get(m, this)?.then_some(&*number),
        WITH_UNIT.get(m, this)?.then_some(unit),
    ];
    new_string(
        m,
        &parts.into_iter().flatten().collect::<Vec<_>>().join(" "),
    )
}
