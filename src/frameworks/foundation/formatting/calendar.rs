//! NSCalendar: the Gregorian calendar, with the weeks of the United States or of ISO 8601.

use super::civil::{self, Weeks, in_range, local};
use super::components as unit;
use super::components::{Components, DateComponents, unit_with_mask};
use super::locale::{current_locale, english};
use super::reckoning::Reckoning;
use super::time_zone::{default_zone, zone_value};
use crate::dyld::Exports;
use crate::frameworks::foundation::date::{date_value, new_date, now};
use crate::frameworks::foundation::range::NSRange;
use crate::frameworks::foundation::string::{string_constant, string_value};
use crate::frameworks::support::objects::{self, construct, is_kind_of, require_argument};
use crate::frameworks::support::text::DefaultedText;
use crate::machine::{Machine, Result, Stop};
use crate::objc::{
    self, Class, ClassBuilder, Defaulted, DefaultedObject, Id, Optional, define_class,
};

const CLASS: &str = "NSCalendar";
const INIT: &str = "initWithCalendarIdentifier:";
const GREGORIAN: &str = "gregorian";
const ISO: &str = "iso8601";
const WRAP: u64 = 1;

objc::state!(
    struct Calendar {
        #[strong]
        calendar_identifier: Id,
        #[strong]
        locale: Id,
        #[strong]
        time_zone: Id,
        first_weekday: Optional,
        minimum_days_in_first_week: Optional,
    }
);

const IDENTIFIER: DefaultedText = Calendar::calendar_identifier.or_text(GREGORIAN);
const LOCALE: DefaultedObject = Calendar::locale.or(current_locale);
const TIME_ZONE: DefaultedObject = Calendar::time_zone.or(|m, _| default_zone(m));
const FIRST_WEEKDAY: Defaulted<i64> =
    Calendar::first_weekday.or(|m, this| Ok(usual_weeks(m, this)?.first_weekday));
const MINIMUM_DAYS: Defaulted<i64> =
    Calendar::minimum_days_in_first_week.or(|m, this| Ok(usual_weeks(m, this)?.minimum_days));

fn usual_weeks(m: &mut Machine, this: Id) -> Result<Weeks> {
    if IDENTIFIER.text(m, this)? == ISO {
        return Ok(Weeks::ISO);
    }
    let locale = LOCALE.get(m, this)?;
    english(m, locale).map(|_| Weeks::UNITED_STATES)
}

pub fn current_calendar(m: &mut Machine, _: Id) -> Result<Id> {
    let class = objects::class(m, CLASS)?;
    construct(m, class, "init", ())
}

pub fn weeks(m: &mut Machine, calendar: Id) -> Result<Weeks> {
    Ok(Weeks {
        first_weekday: FIRST_WEEKDAY.get(m, calendar)?,
        minimum_days: MINIMUM_DAYS.get(m, calendar)?,
    })
}

/// In the calendar's own zone if `zone` is nil.
fn reckoning(m: &mut Machine, this: Id, zone: Id) -> Result<Reckoning> {
    let zone = if zone.is_nil() {
        TIME_ZONE.get(m, this)?
    } else {
        zone
    };
    Ok(Reckoning {
        zone: zone_value(m, zone)?.1,
        weeks: weeks(m, this)?,
    })
}

fn rules_and_time(m: &mut Machine, this: Id, date: Id) -> Result<(Reckoning, f64)> {
    Ok((reckoning(m, this, Id::NIL)?, date_value(m, date)?))
}

pub fn date_or_nil(m: &mut Machine, time: Option<f64>) -> Result<Id> {
    time.map_or(Ok(Id::NIL), |time| new_date(m, time))
}

fn unimplemented(selector: &str, case: impl std::fmt::Display) -> Stop {
    Stop::unimplemented(format!("-[NSCalendar {selector}] with {case}"))
}

pub fn exports(e: &mut Exports) {
    define_class(e, CLASS, Some("NSObject"), |c| {
        c.state::<Calendar>();
        c.copies_state::<Calendar>();
        c.property("calendarIdentifier", IDENTIFIER);
        c.property("locale", LOCALE);
        c.property("timeZone", TIME_ZONE);
        c.property("firstWeekday", FIRST_WEEKDAY);
        c.property("minimumDaysInFirstWeek", MINIMUM_DAYS);
        describe_creation(c);
        describe_conversion(c);
        describe_arithmetic(c);
        describe_days(c);
    });
    string_constant(e, "NSCalendarIdentifierGregorian", GREGORIAN);
    string_constant(e, "NSGregorianCalendar", GREGORIAN);
    string_constant(e, "NSCalendarIdentifierISO8601", ISO);
}

fn describe_creation(c: &mut ClassBuilder) {
    for selector in ["currentCalendar", "autoupdatingCurrentCalendar"] {
        c.class_method(selector, current_calendar);
    }
    c.class_method(
        "calendarWithIdentifier:",
        |m: &mut Machine, class: Class, identifier: Id| construct(m, class, INIT, (identifier,)),
    );
    c.method(
        INIT,
        |m: &mut Machine, this: Id, identifier: Id| match string_value(m, identifier)?.as_str() {
            GREGORIAN | ISO => IDENTIFIER
                .field
                .set_copy(m, this, identifier)
                .map(|()| this),
            other => Err(Stop::unimplemented(format!("the calendar {other:?}"))),
        },
    );
    c.method("isEqual:", |m: &mut Machine, this: Id, other: Id| {
        Ok(is_kind_of(m, other, CLASS)? && identity(m, this)? == identity(m, other)?)
    });
    c.method("hash", |m: &mut Machine, this: Id| {
        Ok(IDENTIFIER.text(m, this)?.len() as u64)
    });
}

fn identity(m: &mut Machine, this: Id) -> Result<(String, String, i64, i64)> {
    let (zone, weeks) = (TIME_ZONE.get(m, this)?, weeks(m, this)?);
    Ok((
        IDENTIFIER.text(m, this)?,
        zone_value(m, zone)?.0,
        weeks.first_weekday,
        weeks.minimum_days,
    ))
}

fn components_in(m: &mut Machine, this: Id, zone: Id, units: u64, date: Id) -> Result<Id> {
    let zone = if zone.is_nil() {
        TIME_ZONE.get(m, this)?
    } else {
        zone
    };
    let components = reckoning(m, this, zone)?.components(date_value(m, date)?);
    let object = in_range(components)?.to_object(m, units)?;
    for (mask, field, value) in [
        (unit::CALENDAR, DateComponents::calendar, this),
        (unit::TIME_ZONE, DateComponents::time_zone, zone),
    ] {
        if units & mask != 0 {
            field.set_copy(m, object, value)?;
        }
    }
    Ok(object)
}

fn rules_and_components(m: &mut Machine, this: Id, object: Id) -> Result<(Reckoning, Components)> {
    let zone = DateComponents::time_zone.get(m, object)?;
    Ok((reckoning(m, this, zone)?, Components::read(m, object)?))
}

pub fn is_valid(m: &mut Machine, object: Id, calendar: Id) -> Result<bool> {
    if calendar.is_nil() {
        return Ok(false);
    }
    let (rules, components) = rules_and_components(m, calendar, object)?;
    let found = rules
        .time(components)
        .and_then(|time| rules.components(time));
    Ok(found.is_some_and(|found| components.agrees_with(found)))
}

fn describe_conversion(c: &mut ClassBuilder) {
    c.method(
        "components:fromDate:",
        |m: &mut Machine, this, units, date| components_in(m, this, Id::NIL, units, date),
    );
    c.method(
        "componentsInTimeZone:fromDate:",
        |m: &mut Machine, this, zone, date| components_in(m, this, zone, !0, date),
    );
    c.method(
        "component:fromDate:",
        |m: &mut Machine, this: Id, mask: u64, date: Id| {
            let (rules, time) = rules_and_time(m, this, date)?;
            let components = in_range(rules.components(time))?;
            Ok(unit_with_mask(mask)
                .and_then(|unit| components.get(unit))
                .unwrap_or(unit::UNDEFINED))
        },
    );
    c.method(
        "dateFromComponents:",
        |m: &mut Machine, this: Id, object: Id| {
            require_argument(m, this, "dateFromComponents:", object)?;
            let (rules, components) = rules_and_components(m, this, object)?;
            date_or_nil(m, rules.time(components))
        },
    );
    c.method(
        "dateWithEra:year:month:day:hour:minute:second:nanosecond:",
        |m: &mut Machine, this, era, year, month, day, hour, minute, second, nanosecond| {
            let units = [
                unit::ERA,
                unit::YEAR,
                unit::MONTH,
                unit::DAY,
                unit::HOUR,
                unit::MINUTE,
                unit::SECOND,
                unit::NANOSECOND,
            ];
            let values: [i64; 8] = [era, year, month, day, hour, minute, second, nanosecond];
            let time =
                reckoning(m, this, Id::NIL)?.time(Components::of(units.into_iter().zip(values)));
            date_or_nil(m, time)
        },
    );
}

fn add(m: &mut Machine, this: Id, amounts: Components, date: Id, options: u64) -> Result<Id> {
    let by_era = [unit::ERA, unit::WEEK_YEAR]
        .iter()
        .any(|&unit| amounts.get(unit).unwrap_or(0) != 0);
    if options & WRAP != 0 || by_era {
        return Err(unimplemented(
            "dateByAddingComponents:toDate:options:",
            "wrapping, eras or week-numbering years",
        ));
    }
    let (rules, time) = rules_and_time(m, this, date)?;
    date_or_nil(m, rules.add(time, amounts))
}

fn describe_arithmetic(c: &mut ClassBuilder) {
    c.method(
        "dateByAddingComponents:toDate:options:",
        |m: &mut Machine, this, amounts, date, options| {
            require_argument(m, this, "dateByAddingComponents:toDate:options:", amounts)?;
            Components::read(m, amounts).and_then(|amounts| add(m, this, amounts, date, options))
        },
    );
    c.method(
        "dateByAddingUnit:value:toDate:options:",
        |m: &mut Machine, this, mask, value: i64, date, options| match unit_with_mask(mask) {
            Some(unit) => add(m, this, Components::of([(unit, value)]), date, options),
            None => Ok(Id::NIL),
        },
    );
    c.method(
        "components:fromDate:toDate:options:",
        |m: &mut Machine, this, units, from, to, _: u64| {
            let (rules, from) = rules_and_time(m, this, from)?;
            in_range(rules.difference(from, date_value(m, to)?, units))?.to_object(m, units)
        },
    );
    c.method(
        "rangeOfUnit:inUnit:forDate:",
        |m: &mut Machine, this, smaller: u64, larger: u64, date| {
            let (rules, time) = rules_and_time(m, this, date)?;
            let civil = in_range(local(&rules.zone, time))?;
            let name = |mask| unit_with_mask(mask).map_or("?", |unit| unit.1);
            let (location, length) = match (name(smaller), name(larger)) {
                ("day", "month") => (1, civil.days_in_month() as u64),
                ("day", "year") => (1, civil.days_in_year() as u64),
                ("month", "year") => (1, 12),
                ("weekday", "weekOfYear" | "weekOfMonth" | "month" | "year") => (1, 7),
                ("hour", "day") => (0, 24),
                ("minute", "hour") | ("second", "minute") => (0, 60),
                (smaller, larger) => {
                    return Err(unimplemented(
                        "rangeOfUnit:inUnit:forDate:",
                        format!("{smaller} in {larger}"),
                    ));
                }
            };
            Ok(NSRange { location, length })
        },
    );
}

fn is_same_day(rules: &Reckoning, first: f64, second: f64) -> Result<bool> {
    Ok(in_range(rules.on_day(first, 0))? == in_range(rules.on_day(second, 0))?)
}

fn describe_days(c: &mut ClassBuilder) {
    c.method("startOfDayForDate:", |m: &mut Machine, this, date| {
        let (rules, time) = rules_and_time(m, this, date)?;
        new_date(m, in_range(rules.on_day(time, 0))?)
    });
    c.method(
        "dateBySettingHour:minute:second:ofDate:options:",
        |m: &mut Machine, this, hour: u64, minute: u64, second: u64, date, _: u64| {
            let (rules, time) = rules_and_time(m, this, date)?;
            let seconds = (hour < 24 && minute < 60 && second < 60)
                .then(|| hour * 3600 + minute * 60 + second);
            date_or_nil(
                m,
                seconds.and_then(|seconds| rules.on_day(time, seconds as i64)),
            )
        },
    );
    c.method(
        "isDate:inSameDayAsDate:",
        |m: &mut Machine, this, first, second| {
            let (rules, first) = rules_and_time(m, this, first)?;
            is_same_day(&rules, first, date_value(m, second)?)
        },
    );
    for (selector, days) in [
        ("isDateInYesterday:", -1),
        ("isDateInToday:", 0),
        ("isDateInTomorrow:", 1),
    ] {
        c.method(selector, move |m: &mut Machine, this, date| {
            let (rules, time) = rules_and_time(m, this, date)?;
            is_same_day(
                &rules,
                time,
                in_range(civil::add(&rules.zone, now(m), 0, days))?,
            )
        });
    }
    c.method("isDateInWeekend:", |m: &mut Machine, this, date| {
        let (rules, time) = rules_and_time(m, this, date)?;
        Ok(matches!(
            civil::weekday(in_range(local(&rules.zone, time))?),
            1 | 7
        ))
    });
}
