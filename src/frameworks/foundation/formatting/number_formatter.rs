//! NSNumberFormatter, in the plain, decimal, currency and percent styles.

use super::digits::{Digits, grouped, rounding};
use super::locale::{English, current_locale, english};
use crate::dyld::Exports;
use crate::frameworks::foundation::number::{Number, new_number, number_value};
use crate::frameworks::foundation::string::{new_string, string_value};
use crate::frameworks::support::objects::{construct, is_kind_of};
use crate::frameworks::support::text::DefaultedText;
use crate::machine::{Machine, Result, Stop};
use crate::objc::{
    self, Class, Defaulted, DefaultedObject, Flag, Id, Optional, define_class, send,
};

/// ICU's limit on the digits to either side of the point.
const MAX_DIGITS: i64 = 999;

objc::state!(
    struct Formatter {
        number_style: i64,
        #[strong]
        locale: Id,
        minimum_fraction_digits: Optional,
        maximum_fraction_digits: Optional,
        minimum_integer_digits: Optional,
        uses_grouping_separator: Optional,
        grouping_size: Optional,
        #[strong]
        grouping_separator: Id,
        #[strong]
        decimal_separator: Id,
        rounding_mode: Optional,
        allows_floats: Optional,
        always_shows_decimal_separator: Flag,
        #[strong]
        currency_symbol: Id,
        formatter_behavior: Optional,
    }
);

const LOCALE: DefaultedObject = Formatter::locale.or(current_locale);
const MIN_FRACTION: Defaulted<i64> =
    Formatter::minimum_fraction_digits.or(|m, this| Ok(style(m, this)?.fraction[0]));
const MAX_FRACTION: Defaulted<i64> =
    Formatter::maximum_fraction_digits.or(|m, this| Ok(style(m, this)?.fraction[1]));
const MIN_INTEGER: Defaulted<i64> = Formatter::minimum_integer_digits.or(|_, _| Ok(1));
const GROUPS: Defaulted<bool> =
    Formatter::uses_grouping_separator.or(|m, this| Ok(style(m, this)?.groups));
const GROUP_SIZE: Defaulted<i64> =
    Formatter::grouping_size.or(|m, this| Ok(if style(m, this)?.groups { 3 } else { 0 }));
const COMMA: DefaultedText = Formatter::grouping_separator.or_text(",");
const POINT: DefaultedText = Formatter::decimal_separator.or_text(".");
const ROUNDING: Defaulted<i64> = Formatter::rounding_mode.or(|_, _| Ok(rounding::HALF_EVEN));
const ALLOWS_FLOATS: Defaulted<bool> = Formatter::allows_floats.or(|_, _| Ok(true));
const CURRENCY: DefaultedText = Formatter::currency_symbol.or_text("$");
const BEHAVIOR: Defaulted<i64> = Formatter::formatter_behavior.or(|_, _| Ok(1040));

struct Style {
    /// The least and the most digits after the point.
    fraction: [i64; 2],
    groups: bool,
    prefix: String,
    suffix: &'static str,
    /// The power of ten that a value is shown times.
    shift: usize,
}

fn style(m: &mut Machine, this: Id) -> Result<Style> {
    let locale = LOCALE.get(m, this)?;
    let groups = english(m, locale)? == English::UnitedStates;
    let plain = Style {
        fraction: [0, 0],
        groups,
        prefix: String::new(),
        suffix: "",
        shift: 0,
    };
    Ok(match Formatter::number_style.get(m, this)? {
        0 => Style {
            groups: false,
            ..plain
        },
        1 => Style {
            fraction: [0, if groups { 3 } else { 6 }],
            ..plain
        },
        2 => {
            let prefix = CURRENCY.text(m, this)? + if groups { "" } else { "\u{a0}" };
            Style {
                fraction: [2, 2],
                prefix,
                ..plain
            }
        }
        3 => Style {
            suffix: "%",
            shift: 2,
            ..plain
        },
        other => {
            return Err(Stop::unimplemented(format!(
                "NSNumberFormatter's style {other}"
            )));
        }
    })
}

fn digit_count(m: &mut Machine, this: Id, property: Defaulted<i64>) -> Result<usize> {
    Ok(property.get(m, this)?.clamp(0, MAX_DIGITS) as usize)
}

pub fn exports(e: &mut Exports) {
    define_class(e, "NSNumberFormatter", Some("NSFormatter"), |c| {
        c.state::<Formatter>();
        c.copies_state::<Formatter>();
        c.property("numberStyle", Formatter::number_style);
        c.property("locale", LOCALE);
        c.property("minimumFractionDigits", MIN_FRACTION);
        c.property("maximumFractionDigits", MAX_FRACTION);
        c.property("minimumIntegerDigits", MIN_INTEGER);
        c.property("usesGroupingSeparator", GROUPS);
        c.property("groupingSize", GROUP_SIZE);
        c.property("groupingSeparator", COMMA);
        c.property("decimalSeparator", POINT);
        c.property("roundingMode", ROUNDING);
        c.property("allowsFloats", ALLOWS_FLOATS);
        c.property(
            "alwaysShowsDecimalSeparator",
            Formatter::always_shows_decimal_separator,
        );
        c.property("currencySymbol", CURRENCY);
        c.property("formatterBehavior", BEHAVIOR);
        // Each bound pushes the other along.
        c.method(
            "setMinimumFractionDigits:",
            |m: &mut Machine, this: Id, count: i64| {
                if count > MAX_FRACTION.get(m, this)? {
                    MAX_FRACTION.set(m, this, count)?;
                }
                MIN_FRACTION.set(m, this, count)
            },
        );
        c.method(
            "setMaximumFractionDigits:",
            |m: &mut Machine, this: Id, count: u64| {
                let count = count.min(MAX_DIGITS as u64) as i64;
                if count < MIN_FRACTION.get(m, this)? {
                    MIN_FRACTION.set(m, this, count)?;
                }
                MAX_FRACTION.set(m, this, count)
            },
        );
        for selector in ["stringFromNumber:", "stringForObjectValue:"] {
            c.method(selector, |m: &mut Machine, this: Id, number: Id| {
                if !is_kind_of(m, number, "NSNumber")? {
                    return Ok(Id::NIL);
                }
                let text = number_value(m, number).and_then(|number| format(m, this, number))?;
                new_string(m, &text)
            });
        }
        c.method(
            "numberFromString:",
            |m: &mut Machine, this: Id, text: Id| {
                let text = string_value(m, text)?;
                parse(m, this, text.trim())?.map_or(Ok(Id::NIL), |number| new_number(m, number))
            },
        );
        c.class_method(
            "localizedStringFromNumber:numberStyle:",
            |m: &mut Machine, class: Class, number: Id, style| {
                let formatter = construct(m, class, "init", ())?;
                Formatter::number_style.set(m, formatter, style)?;
                send::<Id>(m, formatter, "stringFromNumber:", (number,))
            },
        );
    });
}

fn format(m: &mut Machine, this: Id, number: Number) -> Result<String> {
    let Style {
        prefix,
        suffix,
        shift,
        ..
    } = style(m, this)?;
    match number.as_f64() {
        f64::INFINITY => return Ok("+∞".to_owned()),
        f64::NEG_INFINITY => return Ok(format!("-{prefix}∞{suffix}")),
        value if value.is_nan() => return Ok("NaN".to_owned()),
        _ => {}
    }
    let least = digit_count(m, this, MIN_FRACTION)?;
    let mut digits = Digits::new(number, shift);
    digits.round(
        digit_count(m, this, MAX_FRACTION)?.max(least),
        ROUNDING.get(m, this)?,
    );
    let (whole, fraction) = digits.parts();
    let fraction = format!("{fraction:0<least$}");
    let width = digit_count(m, this, MIN_INTEGER)?.max(fraction.is_empty().into());
    let mut whole = format!("{whole:0>width$}");
    if GROUPS.get(m, this)?
        && let size @ 1.. = digit_count(m, this, GROUP_SIZE)?
    {
        whole = grouped(&whole, size, &COMMA.text(m, this)?);
    }
    if !fraction.is_empty() || Formatter::always_shows_decimal_separator.is_on(m, this)? {
        whole += &POINT.text(m, this)?;
    }
    let sign = if digits.is_negative { "-" } else { "" };
    Ok(format!("{sign}{prefix}{whole}{fraction}{suffix}"))
}

fn parse(m: &mut Machine, this: Id, text: &str) -> Result<Option<Number>> {
    let style = style(m, this)?;
    let (sign, text) = text
        .strip_prefix('-')
        .map_or(("", text), |rest| ("-", rest));
    let Some(text) = text
        .strip_prefix(&style.prefix)
        .and_then(|text| text.strip_suffix(style.suffix))
    else {
        return Ok(None);
    };
    let (text, exponent) = text.split_once(['E', 'e']).unwrap_or((text, "0"));
    let (whole, fraction) = text.split_once(&POINT.text(m, this)?).unwrap_or((text, ""));
    let mut digits = whole.to_owned();
    if GROUPS.get(m, this)?
        && let size @ 1.. = digit_count(m, this, GROUP_SIZE)?
    {
        let comma = COMMA.text(m, this)?;
        let bare = whole.replace(&comma, "");
        if bare.len() <= MAX_DIGITS as usize && grouped(&bare, size, &comma) == whole {
            digits = bare;
        }
    }
    let is_plain = digits
        .bytes()
        .chain(fraction.bytes())
        .all(|byte| byte.is_ascii_digit());
    let (true, Ok(exponent)) = (is_plain, exponent.parse::<i16>()) else {
        return Ok(None);
    };
    let exponent = i32::from(exponent) - style.shift as i32;
    if exponent == 0
        && fraction.bytes().all(|digit| digit == b'0')
        && let Ok(whole) = format!("{sign}{digits}").parse()
    {
        return Ok(Some(Number::Int(whole)));
    }
    let allows_floats = ALLOWS_FLOATS.get(m, this)?;
    let value = format!("{sign}{digits}.{fraction}e{exponent}")
        .parse::<f64>()
        .ok();
    Ok(value
        .filter(|value| allows_floats || value.fract() == 0.0)
        .map(Number::Double))
}
