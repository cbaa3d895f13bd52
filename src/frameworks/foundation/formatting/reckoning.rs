//! Between times and their components, by the rules of one calendar.

use jiff::tz::TimeZone;

use super::civil::{self, Weeks, absolute, compose, era_and_year, fraction, local, weekday};
use super::components::Unit;
use super::components::{
    Components, DAY, ERA, HOUR, MINUTE, MONTH, NANOSECOND, ORDINAL, QUARTER, SECOND, WEEK_OF_MONTH,
    WEEK_OF_YEAR, WEEK_YEAR, WEEKDAY, YEAR, is_among,
};

/// Largest first, with their months and days.
const DATE_UNITS: [(Unit, i64, i64); 5] = [
    (YEAR, 12, 0),
    (MONTH, 1, 0),
    (WEEK_OF_YEAR, 0, 7),
    (WEEK_OF_MONTH, 0, 7),
    (DAY, 0, 1),
];
const CLOCK_UNITS: [(Unit, i64); 3] = [(HOUR, 3600), (MINUTE, 60), (SECOND, 1)];
const MEAN_MONTH: i64 = 2_629_746;

pub struct Reckoning {
    pub zone: TimeZone,
    pub weeks: Weeks,
}

fn weighted_sum(components: Components, weights: &[(Unit, i64)]) -> Option<i64> {
    weights.iter().try_fold(0i64, |sum, &(unit, weight)| {
        sum.checked_add(components.get(unit).unwrap_or(0).checked_mul(weight)?)
    })
}

fn nanoseconds(components: Components) -> f64 {
    components.get(NANOSECOND).unwrap_or(0) as f64 / 1e9
}

impl Reckoning {
    pub fn components(&self, time: f64) -> Option<Components> {
        let civil = local(&self.zone, time)?;
        let (era, year) = era_and_year(civil);
        let (week_year, week) = self.weeks.of_year(civil)?;
        let (month, day) = (i64::from(civil.month()), i64::from(civil.day()));
        Some(Components::of([
            (ERA, era),
            (YEAR, year),
            (QUARTER, (month + 2) / 3),
            (MONTH, month),
            (DAY, day),
            (HOUR, civil.hour().into()),
            (MINUTE, civil.minute().into()),
            (SECOND, civil.second().into()),
            (NANOSECOND, (fraction(time) * 1e9) as i64),
            (WEEKDAY, weekday(civil)),
            (ORDINAL, (day + 6) / 7),
            (WEEK_OF_MONTH, self.weeks.of_month(civil)?),
            (WEEK_OF_YEAR, week),
            (WEEK_YEAR, week_year),
        ]))
    }

    /// A day of the month counts before a week, and a week before an ordinal weekday.
    pub fn time(&self, components: Components) -> Option<f64> {
        let get = |unit| components.get(unit);
        let year = get(YEAR).or(get(WEEK_YEAR)).unwrap_or(1);
        let year = if get(ERA) == Some(0) {
            1i64.checked_sub(year)?
        } else {
            year
        };
        let month = get(MONTH).unwrap_or(1);
        let seconds = weighted_sum(components, &CLOCK_UNITS)?;
        let place = get(WEEKDAY).map_or(0, |weekday| self.weeks.place(weekday));
        let civil = match (
            get(DAY),
            get(WEEK_OF_YEAR),
            get(WEEK_OF_MONTH),
            get(ORDINAL).zip(get(WEEKDAY)),
        ) {
            (Some(day), ..) => compose(year, month, day, seconds),
            (_, Some(week), ..) => {
                self.weeks
                    .day(get(WEEK_YEAR).unwrap_or(year), 1, week, place, seconds)
            }
            (_, _, Some(week), _) => self.weeks.day(year, month, week, place, seconds),
            (.., Some((ordinal, first_weekday))) => {
                let whole_weeks = Weeks {
                    first_weekday,
                    minimum_days: 7,
                };
                match ordinal {
                    0.. => whole_weeks.day(year, month, ordinal, 0, seconds),
                    _ => whole_weeks.day(year, month.checked_add(1)?, ordinal + 1, 0, seconds),
                }
            }
            _ => compose(year, month, 1, seconds),
        };
        Some(absolute(&self.zone, civil?)? + nanoseconds(components))
    }

    pub fn add(&self, time: f64, amounts: Components) -> Option<f64> {
        let months = weighted_sum(amounts, &[(YEAR, 12), (MONTH, 1)])?;
        let days = [
            (WEEK_OF_YEAR, 7),
            (WEEK_OF_MONTH, 7),
            (ORDINAL, 7),
            (DAY, 1),
            (WEEKDAY, 1),
        ];
        let time = civil::add(&self.zone, time, months, weighted_sum(amounts, &days)?)?;
        Some(time + weighted_sum(amounts, &CLOCK_UNITS)? as f64 + nanoseconds(amounts))
    }

    /// As many of each unit as fit, from the largest down.
    pub fn difference(&self, from: f64, to: f64, units: u64) -> Option<Components> {
        let sign = if to < from { -1 } else { 1 };
        let (mut months, mut days, mut reached) = (0, 0, from);
        // Apple's calendars neither add nor count quarters.
        let mut counts = vec![(QUARTER, 0)];
        local(&self.zone, from).and(local(&self.zone, to))?;
        for (unit, unit_months, unit_days) in DATE_UNITS
            .into_iter()
            .filter(|unit| is_among(unit.0, units))
        {
            let after = |count: i64| {
                civil::add(
                    &self.zone,
                    from,
                    months + count * unit_months,
                    days + count * unit_days,
                )
            };
            let mut count =
                (to - reached) as i64 / (unit_months * MEAN_MONTH + unit_days * civil::DAY) + sign;
            while count != 0 && (to - after(count)?) * (sign as f64) < 0.0 {
                count -= sign;
            }
            reached = after(count)?;
            (months, days) = (months + count * unit_months, days + count * unit_days);
            counts.push((unit, count));
        }
        let mut left = to - reached;
        for (unit, seconds) in CLOCK_UNITS
            .into_iter()
            .filter(|unit| is_among(unit.0, units))
        {
            counts.push((unit, left as i64 / seconds));
            left %= seconds as f64;
        }
        counts.push((NANOSECOND, (left * 1e9) as i64));
        Some(Components::of(counts))
    }

    /// The time on the same day at which the clock shows `seconds`.
    pub fn on_day(&self, time: f64, seconds: i64) -> Option<f64> {
        let civil = local(&self.zone, time)?;
        absolute(
            &self.zone,
            compose(
                civil.year().into(),
                civil.month().into(),
                civil.day().into(),
                seconds,
            )?,
        )
    }
}
