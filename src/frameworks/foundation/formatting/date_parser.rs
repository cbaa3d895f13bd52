//! Reading a date by a Unicode date pattern.

use super::components::Unit;
use super::components::{self as unit, Components};
use super::date_pattern::{Pattern, Token, first_value, unimplemented_field, unit_of, words};
use super::reckoning::Reckoning;
use super::time_zone::{ENGLISH_NAMES, fixed, take_offset};
use crate::machine::Result;

const ZONE_LETTERS: &str = "zZOXx";
const FIRST_TWO_DIGIT_YEAR: i64 = 1950;

/// What has been read so far.
#[derive(Default)]
struct Reading {
    values: Vec<(Unit, i64)>,
    day_of_year: Option<i64>,
    is_afternoon: bool,
    is_twelve_hour: bool,
    offset: Option<i32>,
}

/// Takes the longest of `words` that `text` starts with, in any case.
fn take_word<'a, T>(text: &mut &str, words: impl Iterator<Item = (T, &'a str)>) -> Option<T> {
    let starts_with = |word: &str| {
        text.get(..word.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(word))
    };
    let (value, word) = words
        .filter(|(_, word)| starts_with(word))
        .max_by_key(|(_, word)| word.len())?;
    *text = &text[word.len()..];
    Some(value)
}

fn take_zone(text: &mut &str) -> Option<i32> {
    let names = ENGLISH_NAMES
        .iter()
        .flat_map(|&(short, long, hours)| [(hours, short), (hours, long)]);
    match take_word(text, names.chain([(0, "UTC"), (0, "UT"), (0, "Z")])) {
        Some(0) if text.starts_with(['+', '-']) => take_offset(text),
        Some(hours) => Some(hours * 3600),
        None => take_offset(text),
    }
}

fn is_numeric(letter: char, count: usize) -> bool {
    letter != 'a' && !ZONE_LETTERS.contains(letter) && words(letter, count).is_none()
}

impl Pattern {
    /// `None` unless all of `text` fits. A lenient reading lets numbers carry.
    pub fn parse(&self, text: &str, is_lenient: bool, default: Option<f64>) -> Result<Option<f64>> {
        for &token in &self.tokens {
            if let Token::Field(letter, count) = token
                && unit_of(letter).is_none()
                && !ZONE_LETTERS.contains(letter)
                && !"DS".contains(letter)
            {
                return Err(unimplemented_field(letter, count));
            }
        }
        Ok(self
            .read(text, is_lenient)
            .and_then(|reading| self.resolve(reading, is_lenient, default)))
    }

    fn read(&self, mut text: &str, is_lenient: bool) -> Option<Reading> {
        let mut reading = Reading::default();
        for (index, &token) in self.tokens.iter().enumerate() {
            text = text.trim_start();
            match token {
                Token::Literal(space) if space.is_whitespace() => {}
                Token::Literal(literal) => text = text.strip_prefix(literal)?,
                Token::Field('a', _) => {
                    let periods = [false, true]
                        .into_iter()
                        .zip(self.periods.iter().map(String::as_str));
                    reading.is_afternoon = take_word(&mut text, periods)?;
                }
                Token::Field(letter, _) if ZONE_LETTERS.contains(letter) => {
                    reading.offset = Some(take_zone(&mut text)?)
                }
                Token::Field(letter, count) if !is_numeric(letter, count) => {
                    let forms = [3, 4]
                        .into_iter()
                        .chain(matches!((letter, count), ('Q' | 'q', 5)).then_some(5))
                        .filter_map(|count| words(letter, count));
                    let value = take_word(
                        &mut text,
                        forms.flat_map(|words| (first_value(letter)..).zip(words)),
                    )?;
                    reading.values.push((unit_of(letter)?, value));
                }
                Token::Field(letter, count) => {
                    // Numbers with nothing between them are told apart by their widths.
                    let abuts = matches!(self.tokens.get(index + 1), Some(&Token::Field(next, count)) if is_numeric(next, count));
                    let limit = if abuts { count } else { usize::MAX };
                    let digits;
                    (digits, text) = text.split_at(
                        text.bytes()
                            .take(limit)
                            .take_while(u8::is_ascii_digit)
                            .count(),
                    );
                    self.note_number(&mut reading, letter, count, digits, is_lenient)?;
                }
            }
        }
        text.trim_start().is_empty().then_some(reading)
    }

    fn note_number(
        &self,
        reading: &mut Reading,
        letter: char,
        count: usize,
        digits: &str,
        is_lenient: bool,
    ) -> Option<()> {
        if letter == 'S' {
            let kept = &digits[..digits.len().min(3)];
            let nanoseconds = kept.parse::<i64>().ok()? * 10i64.pow(9 - kept.len() as u32);
            reading.values.push((unit::NANOSECOND, nanoseconds));
            return Some(());
        }
        let number = i64::from(digits.parse::<u32>().ok()?);
        let allowed = match letter {
            'M' | 'L' => 1..=12,
            'Q' | 'q' => 1..=4,
            'd' => 1..=31,
            'D' => 1..=366,
            'w' => 1..=53,
            'e' | 'c' => 1..=7,
            'h' | 'K' => 0..=12,
            'H' | 'k' => 0..=24,
            'm' | 's' => 0..=59,
            _ => 0..=i64::MAX,
        };
        if !is_lenient && !allowed.contains(&number) {
            return None;
        }
        reading.is_twelve_hour |= matches!(letter, 'h' | 'K');
        let value = match (letter, number) {
            ('y' | 'Y', _) if count <= 2 && digits.len() == 2 => {
                FIRST_TWO_DIGIT_YEAR + (number - FIRST_TWO_DIGIT_YEAR).rem_euclid(100)
            }
            ('h', 12) | ('k', 24) => 0,
            ('e' | 'c', _) => {
                (self.rules.weeks.first_weekday.rem_euclid(7) + number - 2).rem_euclid(7) + 1
            }
            _ => number,
        };
        match letter {
            'D' => reading.day_of_year = Some(value),
            _ => reading.values.push((unit_of(letter)?, value)),
        }
        Some(())
    }

    fn resolve(&self, reading: Reading, is_lenient: bool, default: Option<f64>) -> Option<f64> {
        let zone = reading
            .offset
            .map_or(Some(self.rules.zone.clone()), fixed)?;
        let rules = Reckoning {
            zone,
            weeks: self.rules.weeks,
        };
        let read = Components::of(reading.values.iter().copied());
        let has = |unit| read.get(unit).is_some();
        let base = match default {
            Some(time) => rules.components(time)?,
            None => Components::of([(unit::YEAR, 2000)]),
        };
        let by_week = has(unit::WEEK_OF_YEAR) || has(unit::WEEK_OF_MONTH) || has(unit::ORDINAL);
        let inherited = [
            unit::YEAR,
            unit::MONTH,
            unit::HOUR,
            unit::MINUTE,
            unit::SECOND,
        ]
        .into_iter()
        .chain((!by_week).then_some(unit::DAY))
        .filter_map(|unit| Some((unit, base.get(unit)?)));
        let mut values: Vec<_> = inherited
            .chain(read.get(unit::WEEK_YEAR).map(|year| (unit::YEAR, year)))
            .collect();
        // A quarter stands for its first month, unless a month is given too.
        values.extend(
            read.get(unit::QUARTER)
                .map(|quarter| (unit::MONTH, quarter * 3 - 2)),
        );
        values.extend(reading.values);
        if reading.is_afternoon && reading.is_twelve_hour {
            values.push((unit::HOUR, read.get(unit::HOUR)? + 12));
        }
        if let Some(day) = reading.day_of_year {
            values.extend([(unit::MONTH, 1), (unit::DAY, day)]);
        }
        let components = Components::of(values);
        if !is_lenient && let Some(day) = read.get(unit::DAY) {
            let month = super::civil::compose(
                components.get(unit::YEAR)?,
                components.get(unit::MONTH).unwrap_or(1),
                1,
                0,
            )?;
            if day > month.days_in_month().into() {
                return None;
            }
        }
        rules.time(components)
    }
}
