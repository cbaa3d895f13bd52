//! NSDateFormatter.

use super::calendar::{current_calendar, date_or_nil, weeks};
use super::civil::Weeks;
use super::date_pattern::{Pattern, tokens, words};
use super::locale::{current_locale, english};
use super::reckoning::Reckoning;
use super::time_zone::{default_zone, zone_value};
use crate::dyld::Exports;
use crate::frameworks::foundation::date::date_value;
use crate::frameworks::foundation::string::{new_string, string_value};
use crate::frameworks::support::objects::{construct, is_kind_of};
use crate::frameworks::support::text::{DefaultedText, new_strings};
use crate::machine::{Machine, Result, Stop};
use crate::objc::{
    self, Class, ClassBuilder, Defaulted, DefaultedObject, Flag, Id, Optional, define_class, send,
};

const DATE_STYLES: [&str; 5] = ["", "M/d/yy", "MMM d, y", "MMMM d, y", "EEEE, MMMM d, y"];
const TIME_STYLES: [&str; 5] = [
    "",
    "h:mm\u{202f}a",
    "h:mm:ss\u{202f}a",
    "h:mm:ss\u{202f}a z",
    "h:mm:ss\u{202f}a zzzz",
];

objc::state!(
    struct Formatter {
        #[strong]
        date_format: Id,
        date_style: i64,
        time_style: i64,
        #[strong]
        locale: Id,
        #[strong]
        time_zone: Id,
        #[strong]
        calendar: Id,
        is_lenient: Flag,
        #[strong]
        default_date: Id,
        #[strong]
        am_symbol: Id,
        #[strong]
        pm_symbol: Id,
        does_relative_date_formatting: Flag,
        formatter_behavior: Optional,
    }
);

const FORMAT: DefaultedObject = Formatter::date_format.or(styled_format);
const LOCALE: DefaultedObject = Formatter::locale.or(current_locale);
const TIME_ZONE: DefaultedObject = Formatter::time_zone.or(|m, _| default_zone(m));
const CALENDAR: DefaultedObject = Formatter::calendar.or(current_calendar);
const AM: DefaultedText = Formatter::am_symbol.or_text("AM");
const PM: DefaultedText = Formatter::pm_symbol.or_text("PM");
const BEHAVIOR: Defaulted<i64> = Formatter::formatter_behavior.or(|_, _| Ok(1040));

fn styled_format(m: &mut Machine, this: Id) -> Result<Id> {
    require_english(m, this)?;
    let (date, time) = (
        Formatter::date_style.get(m, this)? as usize,
        Formatter::time_style.get(m, this)? as usize,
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
    let locale = LOCALE.get(m, this)?;
    english(m, locale).map(drop)
}

fn pattern(m: &mut Machine, this: Id) -> Result<Pattern> {
    require_english(m, this)?;
    if Formatter::does_relative_date_formatting.is_on(m, this)? {
        return Err(Stop::unimplemented("NSDateFormatter's relative dates"));
    }
    let zone = TIME_ZONE.get(m, this)?;
    let (zone_name, zone) = zone_value(m, zone)?;
    let weeks = match CALENDAR.field.get(m, this)? {
        Id::NIL => Weeks::UNITED_STATES,
        calendar => weeks(m, calendar)?,
    };
    Ok(Pattern {
        tokens: tokens(
            &FORMAT
                .get(m, this)
                .and_then(|format| string_value(m, format))?,
        ),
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
        c.state::<Formatter>();
        c.copies_state::<Formatter>();
        c.property("dateFormat", FORMAT);
        c.property("dateStyle", Formatter::date_style);
        c.property("timeStyle", Formatter::time_style);
        c.property("locale", LOCALE);
        c.property("timeZone", TIME_ZONE);
        c.property("calendar", CALENDAR);
        c.property("lenient", Formatter::is_lenient);
        c.property("defaultDate", Formatter::default_date);
        c.property("AMSymbol", AM);
        c.property("PMSymbol", PM);
        c.property(
            "doesRelativeDateFormatting",
            Formatter::does_relative_date_formatting,
        );
        c.property("formatterBehavior", BEHAVIOR);
        describe_writing(c, pattern);
        for (selector, property) in [
            ("setDateStyle:", Formatter::date_style),
            ("setTimeStyle:", Formatter::time_style),
        ] {
            c.method(selector, move |m: &mut Machine, this: Id, style: i64| {
                FORMAT.field.set(m, this, Id::NIL)?;
                property.set(m, this, style)
            });
        }
        c.method("dateFromString:", parse);
        c.class_method(
            "localizedStringFromDate:dateStyle:timeStyle:",
            |m: &mut Machine, class: Class, date: Id, date_style, time_style| {
                let formatter = construct(m, class, "init", ())?;
                Formatter::date_style.set(m, formatter, date_style)?;
                Formatter::time_style.set(m, formatter, time_style)?;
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
    let default = Formatter::default_date.get(m, this)?;
    let default = (!default.is_nil())
        .then(|| date_value(m, default))
        .transpose()?;
    let time = pattern(m, this)?.parse(
        &string_value(m, text)?,
        Formatter::is_lenient.is_on(m, this)?,
        default,
    )?;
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
            new_strings(m, words(letter, count).unwrap_or_default())
        });
    }
}
