//! NSDateFormatter.

use super::calendar::{current_calendar, date_or_nil, weeks};
use super::civil::Weeks;
use super::date_pattern::{Pattern, tokens, words};
use super::locale::{CURRENT_LOCALE, english};
use super::property::{Kind, NIL, NO, Property, ZERO, describe_properties, string_array};
use super::reckoning::Reckoning;
use super::time_zone::{DEFAULT_ZONE, zone_value};
use crate::dyld::Exports;
use crate::foundation::cluster::{construct, is_kind_of};
use crate::foundation::date::date_value;
use crate::foundation::string::{new_string, string_value};
use crate::machine::{Machine, Result, Stop};
use crate::objc::{Class, ClassBuilder, Id, define_class, send};

const DATE_STYLES: [&str; 5] = ["", "M/d/yy", "MMM d, y", "MMMM d, y", "EEEE, MMMM d, y"];
const TIME_STYLES: [&str; 5] = [
    "",
    "h:mm\u{202f}a",
    "h:mm:ss\u{202f}a",
    "h:mm:ss\u{202f}a z",
    "h:mm:ss\u{202f}a zzzz",
];

const FORMAT: Property = Property(
    0,
    "dateFormat",
    "setDateFormat:",
    Kind::Object(styled_format),
);
const DATE_STYLE: Property = Property(1, "dateStyle", "", ZERO);
const TIME_STYLE: Property = Property(2, "timeStyle", "", ZERO);
const LOCALE: Property = Property(3, "locale", "setLocale:", CURRENT_LOCALE);
const TIME_ZONE: Property = Property(4, "timeZone", "setTimeZone:", DEFAULT_ZONE);
const CALENDAR: Property = Property(
    5,
    "calendar",
    "setCalendar:",
    Kind::Object(current_calendar),
);
const LENIENT: Property = Property(6, "isLenient", "setLenient:", NO);
const DEFAULT_DATE: Property = Property(7, "defaultDate", "setDefaultDate:", NIL);
const AM: Property = Property(8, "AMSymbol", "setAMSymbol:", Kind::Text("AM"));
const PM: Property = Property(9, "PMSymbol", "setPMSymbol:", Kind::Text("PM"));
const RELATIVE: Property = Property(
    10,
    "doesRelativeDateFormatting",
    "setDoesRelativeDateFormatting:",
    NO,
);
const BEHAVIOR: Property = Property(
    11,
    "formatterBehavior",
    "setFormatterBehavior:",
    Kind::Integer(|_, _| Ok(1040)),
);

fn styled_format(m: &mut Machine, this: Id) -> Result<Id> {
    require_english(m, this)?;
    let (date, time) = (
        DATE_STYLE.integer(m, this)? as usize,
        TIME_STYLE.integer(m, this)? as usize,
    );
    let joint = match (date, time) {
        (0, _) | (_, 0) => "",
        (1, _) => ", ",
        _ => " 'at' ",
    };
    match DATE_STYLES.get(date).zip(TIME_STYLES.get(time)) {
        Some((date, time)) => new_string(m, &[date, joint, time].concat()),
        None => Err(Stop::unimplemented(format!(
            "the date style {date} with the time style {time}"
        ))),
    }
}

fn require_english(m: &mut Machine, this: Id) -> Result<()> {
    let locale = LOCALE.object(m, this)?;
    english(m, locale).map(drop)
}

fn pattern(m: &mut Machine, this: Id) -> Result<Pattern> {
    require_english(m, this)?;
    if RELATIVE.flag(m, this)? {
        return Err(Stop::unimplemented("NSDateFormatter's relative dates"));
    }
    let zone = TIME_ZONE.object(m, this)?;
    let (zone_name, zone) = zone_value(m, zone)?;
    let weeks = match CALENDAR.stored(m, this)? {
        Some(calendar) => weeks(m, Id(calendar))?,
        None => Weeks::UNITED_STATES,
    };
    Ok(Pattern {
        tokens: tokens(&FORMAT.text(m, this)?),
        rules: Reckoning { zone, weeks },
        zone_name,
        periods: [AM.text(m, this)?, PM.text(m, this)?],
    })
}

/// Adds the methods that write a date by the pattern of a formatter.
pub fn describe_writing(c: &mut ClassBuilder, pattern: fn(&mut Machine, Id) -> Result<Pattern>) {
    for selector in ["stringFromDate:", "stringForObjectValue:"] {
        c.method(selector, move |m: &mut Machine, this: Id, date: Id| {
            if !is_kind_of(m, date, "NSDate")? {
                return Ok(Id::NIL);
            }
            let text = pattern(m, this)?.format(date_value(m, date)?)?;
            new_string(m, &text)
        });
    }
}

pub fn exports(e: &mut Exports) {
    define_class(e, "NSDateFormatter", Some("NSFormatter"), |c| {
        describe_properties(
            c,
            &[
                FORMAT,
                DATE_STYLE,
                TIME_STYLE,
                LOCALE,
                TIME_ZONE,
                CALENDAR,
                LENIENT,
                DEFAULT_DATE,
                AM,
                PM,
                RELATIVE,
                BEHAVIOR,
            ],
        );
        describe_writing(c, pattern);
        for (selector, property) in [("setDateStyle:", DATE_STYLE), ("setTimeStyle:", TIME_STYLE)] {
            c.method(selector, move |m: &mut Machine, this: Id, style: i64| {
                FORMAT.set_object(m, this, Id::NIL)?;
                property.set_integer(m, this, style)
            });
        }
        c.method("dateFromString:", parse);
        c.class_method(
            "localizedStringFromDate:dateStyle:timeStyle:",
            |m: &mut Machine, class: Class, date: Id, date_style, time_style| {
                let formatter = construct(m, class, "init", ())?;
                DATE_STYLE.set_integer(m, formatter, date_style)?;
                TIME_STYLE.set_integer(m, formatter, time_style)?;
                send::<Id>(m, formatter, "stringFromDate:", (date,))
            },
        );
        describe_symbols(c);
    });
}

fn parse(m: &mut Machine, this: Id, text: Id) -> Result<Id> {
    if text.is_nil() {
        return Ok(Id::NIL);
    }
    let default = DEFAULT_DATE
        .stored(m, this)?
        .map(|date| date_value(m, Id(date)))
        .transpose()?;
    let time = pattern(m, this)?.parse(&string_value(m, text)?, LENIENT.flag(m, this)?, default)?;
    date_or_nil(m, time)
}

fn describe_symbols(c: &mut ClassBuilder) {
    let lists = [
        ("eraSymbols", 'G', 3),
        ("monthSymbols", 'M', 4),
        ("shortMonthSymbols", 'M', 3),
        ("standaloneMonthSymbols", 'L', 4),
        ("weekdaySymbols", 'E', 4),
        ("shortWeekdaySymbols", 'E', 3),
        ("veryShortWeekdaySymbols", 'E', 5),
    ];
    for (selector, letter, count) in lists {
        c.method(selector, move |m: &mut Machine, this: Id| {
            require_english(m, this)?;
            string_array(m, words(letter, count).unwrap_or_default())
        });
    }
}
