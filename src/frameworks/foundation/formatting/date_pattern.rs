//! Unicode date patterns (UTS #35), and writing a date by one.

use super::civil::{in_range, local, seconds_of_day};
use super::components as unit;
use super::components::Unit;
use super::reckoning::Reckoning;
use super::time_zone::{Observance, observance, offset_parts, short_gmt};
use crate::libsystem::{MONTHS, WEEKDAYS};
use crate::machine::{Result, Stop};

#[derive(Clone, Copy)]
pub enum Token {
    Literal(char),
    /// A letter, and how often it is repeated.
    Field(char, usize),
}

pub struct Pattern {
    pub tokens: Vec<Token>,
    pub rules: Reckoning,
    pub zone_name: String,
    /// Before and after noon.
    pub periods: [String; 2],
}

pub fn tokens(pattern: &str) -> Vec<Token> {
    let (mut tokens, mut is_quoted) = (Vec::new(), false);
    let mut characters = pattern.chars().peekable();
    while let Some(next) = characters.next() {
        if next == '\'' && characters.next_if_eq(&next).is_none() {
            is_quoted = !is_quoted;
        } else if next.is_ascii_alphabetic() && !is_quoted {
            let repeats = std::iter::from_fn(|| characters.next_if_eq(&next)).count();
            tokens.push(Token::Field(next, repeats + 1));
        } else {
            tokens.push(Token::Literal(next));
        }
    }
    tokens
}

/// The component that a letter shows unchanged.
pub fn unit_of(letter: char) -> Option<Unit> {
    Some(match letter {
        'G' => unit::ERA,
        'y' | 'u' => unit::YEAR,
        'Y' => unit::WEEK_YEAR,
        'Q' | 'q' => unit::QUARTER,
        'M' | 'L' => unit::MONTH,
        'w' => unit::WEEK_OF_YEAR,
        'W' => unit::WEEK_OF_MONTH,
        'd' => unit::DAY,
        'F' => unit::ORDINAL,
        'E' | 'e' | 'c' => unit::WEEKDAY,
        'H' | 'h' | 'K' | 'k' | 'a' => unit::HOUR,
        'm' => unit::MINUTE,
        's' => unit::SECOND,
        _ => return None,
    })
}

/// The words for a field's values, if it is written in words.
pub fn words(letter: char, count: usize) -> Option<Vec<&'static str>> {
    let cut = |names: &[&'static str]| {
        let length = match count {
            4 => usize::MAX,
            5 => 1,
            6 => 2,
            _ => 3,
        };
        names
            .iter()
            .map(|name| &name[..length.min(name.len())])
            .collect()
    };
    Some(match (letter, count) {
        ('G', 4) => vec!["Before Christ", "Anno Domini"],
        ('G', _) => cut(&["BC", "AD"]),
        ('Q' | 'q', 3) => vec!["Q1", "Q2", "Q3", "Q4"],
        ('Q' | 'q', 4) => vec!["1st quarter", "2nd quarter", "3rd quarter", "4th quarter"],
        ('Q' | 'q', 5) => vec!["1", "2", "3", "4"],
        ('M' | 'L', 3..) => cut(&MONTHS),
        ('E', _) | ('e' | 'c', 3..) => cut(&WEEKDAYS),
        _ => return None,
    })
}

/// The value that a field's first word stands for.
pub fn first_value(letter: char) -> i64 {
    (letter != 'G').into()
}

pub fn unimplemented_field(letter: char, count: usize) -> Stop {
    Stop::unimplemented(format!(
        "the date pattern field {}",
        String::from(letter).repeat(count.min(8))
    ))
}

fn padded(number: i64, width: usize) -> String {
    let digits = number.unsigned_abs().to_string();
    let zeros = "0".repeat(width.saturating_sub(digits.len()));
    format!("{}{zeros}{digits}", if number < 0 { "-" } else { "" })
}

impl Pattern {
    pub fn format(&self, time: f64) -> Result<String> {
        let total = (time * 1000.0 + 0.5).floor();
        let (time, milliseconds) = ((total / 1000.0).floor(), total.rem_euclid(1000.0) as i64);
        let components = in_range(self.rules.components(time))?;
        let civil = in_range(local(&self.rules.zone, time))?;
        let mut text = String::new();
        for &token in &self.tokens {
            let (letter, count) = match token {
                Token::Field(letter, count) => (letter, count),
                Token::Literal(literal) => {
                    text.push(literal);
                    continue;
                }
            };
            let value = unit_of(letter).and_then(|unit| components.get(unit));
            text += &match (letter, value, words(letter, count)) {
                (_, Some(value), Some(words)) => {
                    words[(value - first_value(letter)) as usize].to_owned()
                }
                ('a', Some(hour), _) => self.periods[usize::from(hour >= 12)].clone(),
                ('y' | 'Y', Some(year), _) if count == 2 => padded(year % 100, 2),
                ('u', ..) => padded(civil.year().into(), count),
                ('e' | 'c', Some(weekday), _) => padded(self.rules.weeks.place(weekday) + 1, count),
                ('h', Some(hour), _) => padded((hour + 11) % 12 + 1, count),
                ('K', Some(hour), _) => padded(hour % 12, count),
                ('k', Some(0), _) => padded(24, count),
                (_, Some(value), _) => padded(value, count),
                ('D', ..) => padded(civil.day_of_year().into(), count),
                ('A', ..) => padded(seconds_of_day(civil) * 1000 + milliseconds, count),
                ('S', ..) => padded(milliseconds, 3)
                    .chars()
                    .chain(std::iter::repeat('0'))
                    .take(count)
                    .collect(),
                ('V', ..) if count == 2 => self.zone_name.clone(),
                _ => zone_text(letter, count, observance(&self.rules.zone, time)?)?,
            };
        }
        Ok(text)
    }
}

fn zone_text(letter: char, count: usize, zone: Observance) -> Result<String> {
    let (sign, hours, minutes) = offset_parts(zone.offset);
    let extended = format!("{sign}{hours:02}:{minutes:02}");
    Ok(match (letter, count) {
        ('z', ..=3) => zone.abbreviation,
        ('z', _) => match zone.long_name {
            Some(name) => name.to_owned(),
            None => {
                return Err(Stop::unimplemented(
                    "the long name of a time zone outside North America",
                ));
            }
        },
        ('X', _) | ('Z', 5) if zone.offset == 0 => "Z".to_owned(),
        ('Z' | 'O', 4) if zone.offset == 0 => "GMT".to_owned(),
        ('Z' | 'O', 4) => format!("GMT{extended}"),
        ('O', _) => short_gmt(zone.offset),
        ('X' | 'x', 1) if minutes == 0 => format!("{sign}{hours:02}"),
        ('X' | 'x', 3 | 5) | ('Z', 5) => extended,
        ('X' | 'x' | 'Z', _) => extended.replace(':', ""),
        _ => return Err(unimplemented_field(letter, count)),
    })
}
