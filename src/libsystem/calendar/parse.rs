//! `strptime`, in the C locale. Like Darwin's, it keeps the fields that it set before a failure.

use jiff::civil::{Date, date};

use super::{Tm, Zone, local_fields, zone};
use crate::libsystem::numbers::is_space;
use crate::libsystem::strftime::{MONTHS, WEEKDAYS, expansion};
use crate::machine::{CStr, Machine, Ptr, Result};

pub fn strptime(m: &mut Machine, text: CStr, template: CStr, out: Ptr<Tm>) -> Result<CStr> {
    let zone = zone::local(m)?;
    let whole = text.bytes(m)?;
    let mut parser = Parser {
        rest: whole,
        fields: Tm {
            zone: CStr::NULL,
            ..out.read(m)?
        },
        zone: &zone,
        offset: None,
    };
    let outcome = parser.parse(template.bytes(m)?);
    let (end, mut fields) = (
        text.0 + (whole.len() - parser.rest.len()) as u64,
        parser.fields,
    );
    // A time that names its zone becomes local time.
    if let Some(offset) = outcome.and(parser.offset) {
        fields = local_fields(m, fields.seconds_since_1970() - offset)?.unwrap_or(fields);
    }
    out.write(m, fields)?;
    Ok(outcome.map_or(CStr::NULL, |()| CStr(end)))
}

struct Parser<'a> {
    rest: &'a [u8],
    fields: Tm,
    zone: &'a Zone,
    offset: Option<i64>,
}

/// What one template has given, from which the rest of the date follows.
#[derive(Default)]
struct Given {
    year: Option<Year>,
    month: bool,
    day: bool,
    weekday: bool,
    day_of_year: bool,
    /// With the letter of its conversion.
    week: Option<(i32, u8)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Year {
    Whole,
    Century,
    InCentury,
}

#[derive(Default)]
struct Conversion {
    letter: u8,
    /// Zero for the letter's own.
    width: usize,
    /// `E`, `O` or zero.
    modifier: u8,
}

impl Conversion {
    /// From just after the `%`.
    fn take(template: &mut &[u8]) -> Option<Self> {
        let mut conversion = Self::default();
        loop {
            match *template {
                [b'0', rest @ ..] => *template = rest,
                // Before anything but a letter, the plus is the conversion.
                [b'+', next, ..] if *next != b'%' && !is_space(*next) => *template = &template[1..],
                _ => {}
            }
            if template.first()?.is_ascii_digit() {
                conversion.width = digits(template, usize::MAX) as u32 as usize;
            }
            conversion.letter = *template.split_off_first()?;
            if !b"EO".contains(&conversion.letter) || conversion.modifier != 0 {
                return Some(conversion);
            }
            conversion.modifier = conversion.letter;
            if template.starts_with(b"%") {
                return None;
            }
        }
    }
}

fn digits(text: &mut &[u8], most: usize) -> i32 {
    let count = text
        .iter()
        .take(most)
        .take_while(|byte| byte.is_ascii_digit())
        .count();
    let (taken, rest) = text.split_at(count);
    *text = rest;
    (taken.iter()).fold(0, |value: i32, digit| {
        value.wrapping_mul(10).wrapping_add((digit - b'0').into())
    })
}

impl Parser<'_> {
    fn parse(&mut self, mut template: &[u8]) -> Option<()> {
        let mut given = Given::default();
        while let Some(&byte) = template.split_off_first() {
            match byte {
                b'%' => self.convert(&Conversion::take(&mut template)?, &mut given)?,
                _ if is_space(byte) => self.skip_spaces(),
                _ => self.rest = self.rest.strip_prefix(&[byte])?,
            }
        }
        complete(&mut self.fields, given)
    }

    fn at_space(&self) -> bool {
        self.rest.first().is_some_and(|&byte| is_space(byte))
    }

    fn skip_spaces(&mut self) {
        while self.at_space() {
            self.rest = &self.rest[1..];
        }
    }

    fn number(&mut self, width: usize, least: i32, most: i32) -> Option<i32> {
        self.rest.first().filter(|byte| byte.is_ascii_digit())?;
        Some(digits(&mut self.rest, width)).filter(|value| (least..=most).contains(value))
    }

    /// The sign counts towards the width.
    fn signed(&mut self, width: usize) -> Option<i32> {
        let &[sign @ (b'+' | b'-'), ref rest @ ..] = self.rest else {
            return self.number(width, 0, i32::MAX);
        };
        self.rest = rest;
        let value = Some(digits(&mut self.rest, width - 1)).filter(|&value| value >= 0)?;
        Some(if sign == b'-' { -value } else { value })
    }

    /// The index of the name that comes next, in full or cut to `shortest` letters.
    fn name(&mut self, names: &[&str], shortest: usize) -> Option<i32> {
        (0..).zip(names).find_map(|(index, name)| {
            let forms = [
                name.as_bytes(),
                &name.as_bytes()[..shortest.min(name.len())],
            ];
            self.rest = forms.into_iter().find_map(|form| {
                let (start, rest) = self.rest.split_at_checked(form.len())?;
                start.eq_ignore_ascii_case(form).then_some(rest)
            })?;
            Some(index)
        })
    }

    fn convert(&mut self, conversion: &Conversion, given: &mut Given) -> Option<()> {
        let &Conversion {
            letter,
            width,
            modifier,
        } = conversion;
        let width_or = |usual: usize| if width == 0 { usual } else { width };
        let two = width_or(2);
        match letter {
            b'%' => self.rest = self.rest.strip_prefix(b"%")?,
            b'E' | b'O' => {}
            b'n' | b't' if self.at_space() => self.skip_spaces(),
            b'M' | b'S' | b'Y' | b'y' if self.rest.is_empty() || self.at_space() => {}
            b'R' | b'r' | b'T' | b'X' => self.parse(expansion(letter)?.as_bytes())?,
            b'+' | b'c' | b'D' | b'F' | b'x' => {
                self.parse(expansion(letter)?.as_bytes())?;
                (given.year, given.month, given.day) = (Some(Year::Whole), true, true);
                given.weekday |= matches!(letter, b'+' | b'c');
            }
            b'S' => self.fields.second = self.number(two, 0, 60)?,
            b'M' => self.fields.minute = self.number(two, 0, 59)?,
            b'H' | b'k' => self.fields.hour = self.number(two, 0, 23)?,
            b'I' | b'l' => self.fields.hour = self.number(two, 0, 12)?,
            b'p' if self.fields.hour <= 12 => {
                let hour = if self.fields.hour == 12 {
                    0
                } else {
                    self.fields.hour
                };
                self.fields.hour = hour + 12 * self.name(&["AM", "PM"], 2)?;
            }
            b'A' | b'a' => (self.fields.weekday, given.weekday) = (self.name(&WEEKDAYS, 3)?, true),
            b'u' => (self.fields.weekday, given.weekday) = (self.number(1, 1, 7)? % 7, true),
            b'w' => (self.fields.weekday, given.weekday) = (self.number(1, 0, 6)?, true),
            b'U' | b'W' => given.week = Some((self.number(two, 0, 53)?, letter)),
            b'V' => given.week = Some((self.number(two, 1, 53)?, letter)),
            b'j' => {
                self.fields.day_of_year = self.number(width_or(3), 1, 366)? - 1;
                given.day_of_year = true;
            }
            b'd' | b'e' => (self.fields.day, given.day) = (self.day(letter, two)?, true),
            b'm' => (self.fields.month, given.month) = (self.number(two, 1, 12)? - 1, true),
            b'B' | b'b' | b'h' if modifier != b'O' || letter == b'B' => {
                let shortest = if modifier == b'O' { usize::MAX } else { 3 };
                (self.fields.month, given.month) = (self.name(&MONTHS, shortest)?, true);
            }
            b'Y' => {
                self.fields.years_since_1900 = self.signed(width_or(4))?.wrapping_sub(1900);
                given.year = Some(Year::Whole);
            }
            b'C' | b'y' => given.year = Some(self.half_of_year(letter, two, given.year)?),
            b's' => {
                (self.fields, self.offset) = (Tm::at(self.seconds()?)?, Some(0));
                (given.month, given.day, given.weekday, given.day_of_year) =
                    (true, true, true, true);
                given.year = Some(Year::Whole);
            }
            b'Z' => self.zone_name(width)?,
            b'z' => self.offset = Some(self.zone_offset()?),
            _ => return None,
        }
        Some(())
    }

    fn day(&mut self, letter: u8, width: usize) -> Option<i32> {
        if letter == b'e' && self.at_space() {
            self.rest = &self.rest[1..];
        }
        let is_digit = |index: usize| self.rest.get(index).is_some_and(u8::is_ascii_digit);
        if self.at_space() && is_digit(1) && !is_digit(2) {
            self.rest = &self.rest[1..];
        }
        self.number(width, 0, 31)
    }

    fn half_of_year(&mut self, letter: u8, width: usize, before: Option<Year>) -> Option<Year> {
        let (value, old) = (self.signed(width)?, self.fields.years_since_1900);
        let century = value.wrapping_sub(19).wrapping_mul(100);
        let (year, known) = match (letter, before) {
            (b'C', Some(Year::InCentury)) => (century.wrapping_add(old % 100), Year::Whole),
            (b'C', _) => (century, Year::Century),
            (_, Some(Year::Century)) => (old.wrapping_add(value % 100), Year::Whole),
            _ if value < 69 => (value + 100, Year::InCentury),
            _ => (value, Year::InCentury),
        };
        self.fields.years_since_1900 = year;
        Some(known)
    }

    /// As `strtol` reads them, so no digits are zero.
    fn seconds(&mut self) -> Option<i64> {
        let before = self.rest;
        self.skip_spaces();
        let sign = usize::from(matches!(self.rest, [b'+' | b'-', ..]));
        let count = self.rest[sign..]
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .count();
        if count == 0 {
            self.rest = before;
            return Some(0);
        }
        str::from_utf8(self.rest.split_off(..sign + count)?)
            .ok()?
            .parse()
            .ok()
    }

    /// Only GMT and the local zone's own names are known.
    fn zone_name(&mut self, width: usize) -> Option<()> {
        let capitals = self
            .rest
            .iter()
            .take_while(|byte| byte.is_ascii_uppercase());
        let len = if width == 0 { capitals.count() } else { width };
        match self.rest.split_off(..len)? {
            b"GMT" => self.offset = Some(0),
            name => {
                let index = self
                    .zone
                    .names()
                    .iter()
                    .position(|known| known.as_bytes() == name)?;
                self.fields.is_daylight_saving = index as i32;
            }
        }
        Some(())
    }

    /// A sign and four digits: neither `Z` nor a colon will do.
    fn zone_offset(&mut self) -> Option<i64> {
        let (&sign, mut number) = self.rest.split_off(..5)?.split_first()?;
        let value = digits(&mut number, 4);
        let seconds = i64::from(value / 100 * 60 + value % 100) * 60;
        match (sign, number) {
            (b'+', []) => Some(seconds),
            (b'-', []) => Some(-seconds),
            _ => None,
        }
    }
}

/// A day in a year that has the same calendar as that of `fields`.
fn first_of(fields: &Tm, month: i32) -> Date {
    date(fields.year().rem_euclid(400) as i16, month as i8 + 1, 1)
}

fn days_before(fields: &Tm, month: i32) -> i32 {
    i32::from(first_of(fields, month).day_of_year()) - 1
}

fn new_years_weekday(fields: &Tm) -> i32 {
    first_of(fields, 0).weekday().to_sunday_zero_offset().into()
}

/// Works out the fields of the date that were not given, where the others settle them.
fn complete(fields: &mut Tm, mut given: Given) -> Option<()> {
    match given.week {
        _ if given.year.is_none() => return Some(()),
        _ if given.day_of_year => {}
        _ if given.month && given.day => {
            fields.day_of_year = days_before(fields, fields.month) + fields.day - 1;
        }
        Some((week, letter)) => {
            let (first_day, new_year) = (i32::from(letter != b'U'), new_years_weekday(fields));
            if week == 0 && new_year == first_day {
                return None;
            }
            if !std::mem::replace(&mut given.weekday, true) {
                fields.weekday = first_day;
            }
            // An ISO year's first week may begin in December.
            let is_early = letter == b'V' && (2..=4).contains(&new_year);
            let first_week = (first_day - new_year).rem_euclid(7) - 7 * i32::from(is_early);
            let day = first_week + 7 * (week - 1) + (fields.weekday - first_day).rem_euclid(7);
            fields.day_of_year = Some(day).filter(|&day| day >= 0)?;
        }
        None => return Some(()),
    }
    if !given.month {
        let days = i32::from(first_of(fields, 0).days_in_year());
        if fields.day_of_year >= days {
            fields.day_of_year -= days;
            fields.years_since_1900 = fields.years_since_1900.wrapping_add(1);
        }
        fields.month = (0..12).rfind(|&month| days_before(fields, month) <= fields.day_of_year)?;
    }
    if !given.day {
        fields.day = fields.day_of_year - days_before(fields, fields.month) + 1;
    }
    if !given.weekday {
        fields.weekday = (new_years_weekday(fields) + fields.day_of_year) % 7;
    }
    Some(())
}
