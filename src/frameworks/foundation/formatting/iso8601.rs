//! NSISO8601DateFormatter.

use super::calendar::date_or_nil;
use super::civil::Weeks;
use super::date_formatter::describe_writing;
use super::date_pattern::{Pattern, tokens};
use super::reckoning::Reckoning;
use super::time_zone::{gmt, zone_value};
use crate::dyld::Exports;
use crate::frameworks::foundation::string::string_value;
use crate::frameworks::support::objects::construct;
use crate::machine::{Machine, Result};
use crate::objc::{self, Class, Defaulted, DefaultedObject, Id, Optional, define_class, send};

const YEAR: i64 = 1;
const MONTH: i64 = 1 << 1;
const WEEK: i64 = 1 << 2;
const DAY: i64 = 1 << 4;
const TIME: i64 = 1 << 5;
const ZONE: i64 = 1 << 6;
const SPACE: i64 = 1 << 7;
const DASHES: i64 = 1 << 8;
const TIME_COLONS: i64 = 1 << 9;
const ZONE_COLON: i64 = 1 << 10;
const FRACTION: i64 = 1 << 11;
const INTERNET: i64 = YEAR | MONTH | DAY | TIME | ZONE | DASHES | TIME_COLONS | ZONE_COLON;

objc::state!(
    struct Formatter {
        format_options: Optional,
        #[strong]
        time_zone: Id,
    }
);

const OPTIONS: Defaulted<i64> = Formatter::format_options.or(|_, _| Ok(INTERNET));
const TIME_ZONE: DefaultedObject = Formatter::time_zone.or(|m, _| gmt(m));

fn format_for(options: i64) -> String {
    let either = |option, with, without| if options & option != 0 { with } else { without };
    let joined = |parts: &[&str], joint: &str| {
        parts
            .iter()
            .copied()
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join(joint)
    };
    let date = [
        either(YEAR, either(WEEK, "YYYY", "yyyy"), ""),
        either(MONTH, "MM", ""),
        either(WEEK, "'W'ww", ""),
        either(DAY, either(WEEK, "ee", either(MONTH, "dd", "DDD")), ""),
    ];
    let time = [
        either(TIME, either(TIME_COLONS, "HH:mm:ss", "HHmmss"), ""),
        either(TIME, either(FRACTION, ".SSS", ""), ""),
    ];
    let both = joined(
        &[&joined(&date, either(DASHES, "-", "")), &time.concat()],
        either(SPACE, " ", "'T'"),
    );
    both + either(ZONE, either(ZONE_COLON, "XXXXX", "XXXX"), "")
}

fn pattern(m: &mut Machine, this: Id) -> Result<Pattern> {
    let zone = TIME_ZONE.get(m, this)?;
    let (zone_name, zone) = zone_value(m, zone)?;
    Ok(Pattern {
        tokens: tokens(&format_for(OPTIONS.get(m, this)?)),
        rules: Reckoning {
            zone,
            weeks: Weeks::ISO,
        },
        zone_name,
        periods: Default::default(),
    })
}

pub fn exports(e: &mut Exports) {
    define_class(e, "NSISO8601DateFormatter", Some("NSFormatter"), |c| {
        c.state::<Formatter>();
        c.copies_state::<Formatter>();
        c.property("formatOptions", OPTIONS);
        c.property("timeZone", TIME_ZONE);
        describe_writing(c, pattern);
        c.method("dateFromString:", |m: &mut Machine, this: Id, text: Id| {
            let time = pattern(m, this)?.parse(&string_value(m, text)?, false, None)?;
            date_or_nil(m, time)
        });
        c.class_method(
            "stringFromDate:timeZone:formatOptions:",
            |m: &mut Machine, class: Class, date: Id, zone, options| {
                let formatter = construct(m, class, "init", ())?;
                TIME_ZONE.field.set_copy(m, formatter, zone)?;
                OPTIONS.set(m, formatter, options)?;
                send::<Id>(m, formatter, "stringFromDate:", (date,))
            },
        );
    });
}
