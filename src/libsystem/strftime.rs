//! `strftime`. It prints fields as they are, even when together they are no date.

use super::calendar::Tm;
use super::calendar::zone::{self, Zone};
use crate::dyld::Exports;
use crate::machine::{CStr, Machine, Ptr, Result};

const MAX_LEN: u64 = 64 << 20;
pub const WEEKDAYS: [&str; 7] = [
    "Sunday",
    "Monday",
    "Tuesday",
    "Wednesday",
    "Thursday",
    "Friday",
    "Saturday",
];
pub const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

enum Field {
    Text(&'static str),
    /// With its width and padding.
    Number(i64, usize, u8),
}

pub fn exports(e: &mut Exports) {
    e.function("strftime", strftime);
    e.function("strftime_l", strftime);
}

fn strftime(m: &mut Machine, to: u64, size: u64, template: CStr, fields: Ptr<Tm>) -> Result<u64> {
    let zone = zone::local(m)?;
    match render(
        m,
        &fields.read(m)?,
        &zone,
        template.bytes(m)?,
        size.min(MAX_LEN),
    )? {
        Some(text) => m.mem.write_c_str(to, &text).map(|()| text.len() as u64),
        None => Ok(0),
    }
}

/// `None` when the text and its terminator need more than `size` bytes.
pub fn render(
    m: &Machine,
    time: &Tm,
    zone: &Zone,
    template: &[u8],
    size: u64,
) -> Result<Option<Vec<u8>>> {
    let mut out = Vec::new();
    let mut rest = template.iter().copied().peekable();
    while (out.len() as u64) < size {
        let Some(byte) = rest.next() else {
            return Ok(Some(out));
        };
        if byte != b'%' {
            out.push(byte);
            continue;
        }
        let flag = rest.next_if(|next| b"-_0".contains(next));
        rest.next_if(|next| b"EO".contains(next));
        let letter = rest.next().unwrap_or(b'%');
        if let Some(inner) = expansion(letter) {
            out.extend(render(m, time, zone, inner.as_bytes(), u64::MAX)?.unwrap_or_default());
            continue;
        }
        match field(time, zone, letter) {
            None if letter == b'Z' && !time.zone.is_null() => out.extend(time.zone.bytes(m)?),
            None if letter == b'Z' || letter == b'z' => {
                out.extend(zone_text(time, zone, letter).bytes())
            }
            None => out.push(letter),
            Some(Field::Text(text)) => out.extend(text.bytes()),
            Some(Field::Number(value, width, padding)) => out.extend(
                match flag.unwrap_or(padding) {
                    b'-' => format!("{value}"),
                    b'_' => format!("{value:width$}"),
                    _ => format!("{value:0width$}"),
                }
                .bytes(),
            ),
        }
    }
    Ok(None)
}

/// The template for which a conversion is short.
pub fn expansion(letter: u8) -> Option<&'static str> {
    Some(match letter {
        b'c' => "%a %b %e %T %Y",
        b'D' | b'x' => "%m/%d/%y",
        b'F' => "%Y-%m-%d",
        b'R' => "%H:%M",
        b'r' => "%I:%M:%S %p",
        b'T' | b'X' => "%H:%M:%S",
        b'v' => "%e-%b-%Y",
        b'+' => "%a %b %e %T %Z %Y",
        _ => return None,
    })
}

/// On Darwin these come from the local zone, and not from `tm_gmtoff`.
fn zone_text(time: &Tm, zone: &Zone, letter: u8) -> String {
    let is_daylight_saving = time.is_daylight_saving > 0;
    let period = zone.daylight.as_ref().filter(|_| is_daylight_saving);
    let minutes = period.unwrap_or(&zone.standard).offset / 60;
    match letter {
        _ if time.is_daylight_saving < 0 => String::new(),
        b'Z' => zone.names()[usize::from(is_daylight_saving)].into(),
        _ => format!("{:+05}", minutes / 60 * 100 + minutes % 60),
    }
}

fn field(time: &Tm, zone: &Zone, letter: u8) -> Option<Field> {
    let name = |names: &[&'static str], index: i32, len: usize| {
        Field::Text(
            names
                .get(index as usize)
                .map_or("?", |name| &name[..len.min(name.len())]),
        )
    };
    let two = |value: i64| Field::Number(value, 2, b'0');
    let (hour, day_of_year) = (i64::from(time.hour), i64::from(time.day_of_year));
    let weekday = i64::from(time.weekday);
    let since_monday = (weekday + 6) % 7;
    let clock_hour = (hour + 11) % 12 + 1;
    Some(match letter {
        b'A' => name(&WEEKDAYS, time.weekday, usize::MAX),
        b'a' => name(&WEEKDAYS, time.weekday, 3),
        b'B' => name(&MONTHS, time.month, usize::MAX),
        b'b' | b'h' => name(&MONTHS, time.month, 3),
        b'C' => two(time.year() / 100),
        b'd' => two(time.day.into()),
        b'e' => Field::Number(time.day.into(), 2, b'_'),
        b'G' => Field::Number(iso_week(time.year(), day_of_year, since_monday).0, 4, b'0'),
        b'g' => two(iso_week(time.year(), day_of_year, since_monday).0 % 100),
        b'H' => two(hour),
        b'I' => two(clock_hour),
        b'j' => Field::Number(day_of_year + 1, 3, b'0'),
        b'k' => Field::Number(hour, 2, b'_'),
        b'l' => Field::Number(clock_hour, 2, b'_'),
        b'M' => two(time.minute.into()),
        b'm' => two(i64::from(time.month) + 1),
        b'n' => Field::Text("\n"),
        b'p' => Field::Text(if hour < 12 { "AM" } else { "PM" }),
        b'S' => two(time.second.into()),
        b's' => Field::Number(time.local_seconds(zone), 1, b'0'),
        b't' => Field::Text("\t"),
        b'U' => two((day_of_year + 7 - weekday) / 7),
        b'u' => Field::Number(since_monday + 1, 1, b'0'),
        b'V' => two(iso_week(time.year(), day_of_year, since_monday).1),
        b'W' => two((day_of_year + 7 - since_monday) / 7),
        b'w' => Field::Number(weekday, 1, b'0'),
        b'Y' => Field::Number(time.year(), 4, b'0'),
        b'y' => two(time.year() % 100),
        _ => return None,
    })
}

/// The year and number of a week, which belongs to the year of its Thursday.
fn iso_week(year: i64, day_of_year: i64, since_monday: i64) -> (i64, i64) {
    // Leap years repeat every four centuries.
    let days_in =
        |year: i64| i64::from(jiff::civil::date(year.rem_euclid(400) as i16, 1, 1).days_in_year());
    let (year, thursday) = match day_of_year - since_monday + 3 {
        day if day < 0 => (year - 1, day + days_in(year - 1)),
        day if day >= days_in(year) => (year + 1, day - days_in(year)),
        day => (year, day),
    };
    (year, thursday / 7 + 1)
}
