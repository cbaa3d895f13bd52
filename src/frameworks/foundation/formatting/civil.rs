//! Arithmetic on the proleptic Gregorian calendar. A time is in seconds since 2001.

use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

use crate::frameworks::foundation::date::SINCE_1970;
use crate::machine::{Result, Stop};

pub const DAY: i64 = 86_400;

/// For what the calendar cannot reach.
pub fn in_range<T>(value: Option<T>) -> Result<T> {
    value.ok_or_else(|| Stop::unimplemented("calendar dates beyond the year 9999"))
}

/// The whole second that holds `time`.
pub fn timestamp(time: f64) -> Option<Timestamp> {
    Timestamp::from_second((time.floor() + SINCE_1970) as i64)
        .ok()
        .filter(|_| time.is_finite())
}

pub fn fraction(time: f64) -> f64 {
    time - time.floor()
}

pub fn local(zone: &TimeZone, time: f64) -> Option<DateTime> {
    Some(zone.to_datetime(timestamp(time)?))
}

/// A skipped clock time moves forward, and a repeated one is taken at its first showing.
pub fn absolute(zone: &TimeZone, civil: DateTime) -> Option<f64> {
    Some(zone.to_timestamp(civil).ok()?.as_second() as f64 - SINCE_1970)
}

pub fn seconds_of_day(civil: DateTime) -> i64 {
    i64::from(civil.hour()) * 3600 + i64::from(civil.minute()) * 60 + i64::from(civil.second())
}

/// Each number may lie outside its usual range, and carries.
pub fn compose(year: i64, month: i64, day: i64, seconds: i64) -> Option<DateTime> {
    let month = month.checked_sub(1)?;
    let year = year.checked_add(month.div_euclid(12))?.try_into().ok()?;
    let first = Date::new(year, month.rem_euclid(12) as i8 + 1, 1).ok()?;
    let seconds = day.checked_sub(1)?.checked_mul(DAY)?.checked_add(seconds)?;
    first
        .at(0, 0, 0, 0)
        .checked_add(SignedDuration::from_secs(seconds))
        .ok()
}

/// Keeps the clock time, and stays within a shorter month.
pub fn add(zone: &TimeZone, time: f64, months: i64, days: i64) -> Option<f64> {
    if months == 0 && days == 0 {
        return Some(time);
    }
    let from = local(zone, time)?;
    let month = compose(
        from.year().into(),
        months.checked_add(from.month().into())?,
        1,
        0,
    )?;
    let day = days.checked_add(from.day().min(month.days_in_month()).into())?;
    let to = compose(
        month.year().into(),
        month.month().into(),
        day,
        seconds_of_day(from),
    )?;
    Some(absolute(zone, to)? + fraction(time))
}

/// Sunday is 1.
pub fn weekday(civil: DateTime) -> i64 {
    civil.weekday().to_sunday_one_offset().into()
}

/// The era, in which the present one is 1, and the year within it.
pub fn era_and_year(civil: DateTime) -> (i64, i64) {
    match i64::from(civil.year()) {
        year @ 1.. => (1, year),
        year => (0, 1 - year),
    }
}

#[derive(Clone, Copy)]
pub struct Weeks {
    pub first_weekday: i64,
    /// How many of a year's or month's days its first week must have.
    pub minimum_days: i64,
}

impl Weeks {
    pub const UNITED_STATES: Self = Self {
        first_weekday: 1,
        minimum_days: 1,
    };
    pub const ISO: Self = Self {
        first_weekday: 2,
        minimum_days: 4,
    };

    /// Counts from zero.
    pub fn place(self, weekday: i64) -> i64 {
        (weekday.rem_euclid(7) - self.first_weekday.rem_euclid(7)).rem_euclid(7)
    }

    /// The day of the month on which its first week starts, which may be before the 1st.
    fn first_start(self, year: i64, month: i64) -> Option<i64> {
        let place = self.place(weekday(compose(year, month, 1, 0)?));
        Some(if 7 - place >= self.minimum_days {
            1 - place
        } else {
            8 - place
        })
    }

    pub fn of_month(self, civil: DateTime) -> Option<i64> {
        let start = self.first_start(civil.year().into(), civil.month().into())?;
        Some((i64::from(civil.day()) - start).div_euclid(7) + 1)
    }

    /// The year that the week belongs to, and its number.
    pub fn of_year(self, civil: DateTime) -> Option<(i64, i64)> {
        let this_year = i64::from(civil.year());
        (this_year - 1..=this_year + 1).rev().find_map(|year| {
            let start = self.day(year, 1, 1, 0, 0)?;
            (start <= civil).then(|| (year, civil.duration_since(start).as_secs() / (7 * DAY) + 1))
        })
    }

    /// The day at `place` in a week that is counted from the start of `month`.
    pub fn day(
        self,
        year: i64,
        month: i64,
        week: i64,
        place: i64,
        seconds: i64,
    ) -> Option<DateTime> {
        let day = week
            .checked_mul(7)?
            .checked_add(self.first_start(year, month)? + place - 7)?;
        compose(year, month, day, seconds)
    }
}
