//! NSDateComponents.

use super::property::{Kind, NIL, Property, describe_properties};
use crate::dyld::Exports;
use crate::foundation::cluster::{instantiate, is_kind_of};
use crate::foundation::collection::are_equal;
use crate::machine::{Machine, Result};
use crate::objc::{self, Id, define_class, send};

const CLASS: &str = "NSDateComponents";
pub const UNDEFINED: i64 = i64::MAX;
const NUMBER: Kind = Kind::Integer(|_, _| Ok(UNDEFINED));

// Each slot is the number of its NSCalendarUnit's bit.
pub const ERA: Property = Property(1, "era", "setEra:", NUMBER);
pub const YEAR: Property = Property(2, "year", "setYear:", NUMBER);
pub const MONTH: Property = Property(3, "month", "setMonth:", NUMBER);
pub const DAY: Property = Property(4, "day", "setDay:", NUMBER);
pub const HOUR: Property = Property(5, "hour", "setHour:", NUMBER);
pub const MINUTE: Property = Property(6, "minute", "setMinute:", NUMBER);
pub const SECOND: Property = Property(7, "second", "setSecond:", NUMBER);
pub const WEEKDAY: Property = Property(9, "weekday", "setWeekday:", NUMBER);
pub const ORDINAL: Property = Property(10, "weekdayOrdinal", "setWeekdayOrdinal:", NUMBER);
pub const QUARTER: Property = Property(11, "quarter", "setQuarter:", NUMBER);
pub const WEEK_OF_MONTH: Property = Property(12, "weekOfMonth", "setWeekOfMonth:", NUMBER);
pub const WEEK_OF_YEAR: Property = Property(13, "weekOfYear", "setWeekOfYear:", NUMBER);
pub const WEEK_YEAR: Property = Property(14, "yearForWeekOfYear", "setYearForWeekOfYear:", NUMBER);
pub const NANOSECOND: Property = Property(15, "nanosecond", "setNanosecond:", NUMBER);
pub const CALENDAR: Property = Property(20, "calendar", "setCalendar:", NIL);
pub const TIME_ZONE: Property = Property(21, "timeZone", "setTimeZone:", NIL);

const ALL: [Property; 16] = [
    ERA,
    YEAR,
    MONTH,
    DAY,
    HOUR,
    MINUTE,
    SECOND,
    WEEKDAY,
    ORDINAL,
    QUARTER,
    WEEK_OF_MONTH,
    WEEK_OF_YEAR,
    WEEK_YEAR,
    NANOSECOND,
    CALENDAR,
    TIME_ZONE,
];
const NUMBERS: &[Property] = ALL.split_at(14).0;

pub fn is_among(unit: Property, units: u64) -> bool {
    units >> unit.0 & 1 != 0
}

/// The numbers of an NSDateComponents.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Components([Option<i64>; 16]);

impl Components {
    pub fn of(values: impl IntoIterator<Item = (Property, i64)>) -> Self {
        let mut components = Self::default();
        for (unit, value) in values {
            components.0[unit.0 as usize] = (value != UNDEFINED).then_some(value);
        }
        components
    }

    pub fn read(m: &mut Machine, object: Id) -> Result<Self> {
        let values = NUMBERS
            .iter()
            .map(|&unit| Ok((unit, unit.integer(m, object)?)));
        values.collect::<Result<Vec<_>>>().map(Self::of)
    }

    pub fn get(self, unit: Property) -> Option<i64> {
        self.0[unit.0 as usize]
    }

    /// Whether `other` has every number that this has.
    pub fn agrees_with(self, other: Self) -> bool {
        self.0
            .iter()
            .zip(other.0)
            .all(|(&mine, theirs)| mine.is_none() || mine == theirs)
    }

    pub fn to_object(self, m: &mut Machine, units: u64) -> Result<Id> {
        let object = instantiate(m, CLASS)?;
        for &unit in NUMBERS.iter().filter(|&&unit| is_among(unit, units)) {
            unit.set_integer(m, object, self.get(unit).unwrap_or(UNDEFINED))?;
        }
        objc::autorelease(m, object)
    }
}

pub fn unit_with_mask(mask: u64) -> Option<Property> {
    NUMBERS.iter().copied().find(|unit| mask == 1 << unit.0)
}

pub fn exports(e: &mut Exports) {
    define_class(e, CLASS, Some("NSObject"), |c| {
        describe_properties(c, &ALL);
        c.method(
            "valueForComponent:",
            |m: &mut Machine, this: Id, mask: u64| {
                unit_with_mask(mask).map_or(Ok(UNDEFINED), |unit| unit.integer(m, this))
            },
        );
        c.method(
            "setValue:forComponent:",
            |m: &mut Machine, this: Id, value: i64, mask: u64| {
                unit_with_mask(mask).map_or(Ok(()), |unit| unit.set_integer(m, this, value))
            },
        );
        c.method("date", |m: &mut Machine, this: Id| {
            let calendar = CALENDAR.object(m, this)?;
            send::<Id>(m, calendar, "dateFromComponents:", (this,))
        });
        c.method("isValidDate", |m: &mut Machine, this: Id| {
            let calendar = CALENDAR.object(m, this)?;
            super::calendar::is_valid(m, this, calendar)
        });
        c.method("isValidDateInCalendar:", super::calendar::is_valid);
        c.method("isEqual:", is_equal);
        c.method("hash", |m: &mut Machine, this: Id| {
            let numbers = Components::read(m, this)?.0.into_iter().flatten();
            Ok(numbers.fold(0u64, |hash, number| {
                hash.wrapping_mul(61).wrapping_add(number as u64)
            }))
        });
    });
}

fn is_equal(m: &mut Machine, this: Id, other: Id) -> Result<bool> {
    if !is_kind_of(m, other, CLASS)? {
        return Ok(false);
    }
    for property in [CALENDAR, TIME_ZONE] {
        let (mine, theirs) = (property.object(m, this)?, property.object(m, other)?);
        if !are_equal(m, mine, theirs)? {
            return Ok(false);
        }
    }
    Ok(Components::read(m, this)? == Components::read(m, other)?)
}
