//! `<wchar.h>`: the string and memory functions.

use rustc_hash::FxHashSet;

use super::ctype::lower;
use crate::dyld::Exports;
use crate::machine::{Machine, Ptr, Result};

pub type Wide = Ptr<u32>;

const UNIT: u64 = 4;
const UNLIMITED: u64 = u64::MAX;

pub fn exports(e: &mut Exports) {
    e.function("wcslen", |m: &mut Machine, text| length(m, text, UNLIMITED));
    e.function("wcsnlen", |m: &mut Machine, text, limit| {
        length(m, text, limit)
    });
    e.function("wcscpy", |m: &mut Machine, to, from| {
        copy(m, to, from, UNLIMITED).map(|_| to)
    });
    e.function("wcsncpy", wcsncpy);
    e.function("wcscat", |m: &mut Machine, to, from| {
        wcsncat(m, to, from, UNLIMITED)
    });
    e.function("wcsncat", wcsncat);
    e.function("wcsdup", |m: &mut Machine, from| {
        let to = Wide::new(m.alloc((length(m, from, UNLIMITED)? + 1) * UNIT)?);
        copy(m, to, from, UNLIMITED).map(|_| to)
    });
    // The C locale collates by code.
    for name in ["wcslcpy", "wcsxfrm"] {
        e.function(name, |m: &mut Machine, to, from, size: u64| {
            size.checked_sub(1)
                .map(|room| copy(m, to, from, room))
                .transpose()?;
            length(m, from, UNLIMITED)
        });
    }
    let same: fn(u32) -> u32 = |unit| unit;
    for (name, fold) in [("wcscmp", same), ("wcscoll", same), ("wcscasecmp", lower)] {
        e.function(name, move |m: &mut Machine, a, b| {
            compare(m, a, b, UNLIMITED, fold)
        });
    }
    for (name, fold) in [("wcsncmp", same), ("wcsncasecmp", lower)] {
        e.function(name, move |m: &mut Machine, a, b, limit| {
            compare(m, a, b, limit, fold)
        });
    }
    e.function("wcschr", |m: &mut Machine, text: Wide, wanted: u32| {
        let found = text.at(span(m, text, UNLIMITED, |unit| {
            unit != 0 && unit != wanted
        })?);
        Ok(if found.read(m)? == wanted {
            found
        } else {
            Wide::NULL
        })
    });
    e.function("wcsrchr", |m: &mut Machine, text: Wide, wanted: u32| {
        let units = m
            .mem
            .read_array::<u32>(text.0, length(m, text, UNLIMITED)? + 1)?;
        let found = units.iter().rposition(|&unit| unit == wanted);
        Ok(found.map_or(Wide::NULL, |index| text.at(index as u64)))
    });
    e.function("wcsstr", wcsstr);
    e.function("wcsspn", |m: &mut Machine, text, set| {
        span_of_set(m, text, set, true)
    });
    e.function("wcscspn", |m: &mut Machine, text, set| {
        span_of_set(m, text, set, false)
    });
    e.function("wcspbrk", |m: &mut Machine, text: Wide, set| {
        let found = text.at(span_of_set(m, text, set, false)?);
        Ok(if found.read(m)? == 0 {
            Wide::NULL
        } else {
            found
        })
    });
    e.function("wcstok", wcstok);
    for name in ["wmemcpy", "wmemmove"] {
        e.function(name, |m: &mut Machine, to, from, count: u64| {
            m.mem
                .copy(to, from, count.saturating_mul(UNIT))
                .map(|()| to)
        });
    }
    e.function("wmemset", |m: &mut Machine, to, unit: u32, count: u64| {
        let bytes = m.mem.bytes_mut(to, count.saturating_mul(UNIT))?;
        for place in bytes.chunks_exact_mut(UNIT as usize) {
            place.copy_from_slice(&unit.to_le_bytes());
        }
        Ok(to)
    });
    e.function(
        "wmemchr",
        |m: &mut Machine, text: Wide, wanted: u32, count| {
            let index = span(m, text, count, |unit| unit != wanted)?;
            Ok(if index == count {
                Wide::NULL
            } else {
                text.at(index)
            })
        },
    );
    e.function(
        "wmemcmp",
        |m: &mut Machine, a: Wide, b: Wide, count: u64| {
            for index in 0..count {
                let order = (a.at(index).read(m)? as i32).cmp(&(b.at(index).read(m)? as i32));
                if order.is_ne() {
                    return Ok(order as i32);
                }
            }
            Ok(0)
        },
    );
}

fn span(m: &Machine, text: Wide, limit: u64, holds: impl Fn(u32) -> bool) -> Result<u64> {
    let mut len = 0;
    while len < limit && holds(text.at(len).read(m)?) {
        len += 1;
    }
    Ok(len)
}

fn length(m: &Machine, text: Wide, limit: u64) -> Result<u64> {
    span(m, text, limit, |unit| unit != 0)
}

/// Without the terminator.
pub fn units(m: &Machine, text: Wide) -> Result<Vec<u32>> {
    m.mem.read_array(text.0, length(m, text, UNLIMITED)?)
}

fn span_of_set(m: &Machine, text: Wide, set: Wide, is_inside: bool) -> Result<u64> {
    let set = FxHashSet::from_iter(units(m, set)?);
    span(m, text, UNLIMITED, |unit| {
        unit != 0 && set.contains(&unit) == is_inside
    })
}

/// At most `limit` characters, and then a terminator.
fn copy(m: &mut Machine, to: Wide, from: Wide, limit: u64) -> Result<u64> {
    let len = length(m, from, limit)?;
    m.mem.copy(to.0, from.0, len * UNIT)?;
    to.at(len).write(m, 0).map(|()| len)
}

fn wcsncpy(m: &mut Machine, to: Wide, from: Wide, count: u64) -> Result<Wide> {
    let len = length(m, from, count)?;
    m.mem.copy(to.0, from.0, len * UNIT)?;
    m.mem
        .fill(to.at(len).0, (count - len).saturating_mul(UNIT), 0)?;
    Ok(to)
}

fn wcsncat(m: &mut Machine, to: Wide, from: Wide, limit: u64) -> Result<Wide> {
    copy(m, to.at(length(m, to, UNLIMITED)?), from, limit).map(|_| to)
}

fn compare(m: &Machine, a: Wide, b: Wide, limit: u64, fold: fn(u32) -> u32) -> Result<i32> {
    for index in 0..limit {
        let (a, b) = (fold(a.at(index).read(m)?), fold(b.at(index).read(m)?));
        if a != b || a == 0 {
            return Ok(a.wrapping_sub(b) as i32);
        }
    }
    Ok(0)
}

fn wcsstr(m: &mut Machine, text: Wide, wanted: Wide) -> Result<Wide> {
    // Numbers with a separator cannot match out of step, so a linear search of bytes will do.
    let spell =
        |units: Vec<u32>| String::from_iter(units.iter().map(|unit| format!(",{unit:08x}")));
    let found = spell(units(m, text)?).find(&spell(units(m, wanted)?));
    Ok(found.map_or(Wide::NULL, |at| text.at(at as u64 / 9)))
}

fn wcstok(m: &mut Machine, text: Wide, separators: Wide, rest: Ptr<Wide>) -> Result<Wide> {
    let text = if text.is_null() { rest.read(m)? } else { text };
    if text.is_null() {
        return Ok(text);
    }
    let token = text.at(span_of_set(m, text, separators, true)?);
    let end = token.at(span_of_set(m, token, separators, false)?);
    if end.read(m)? != 0 {
        end.write(m, 0)?;
        return rest.write(m, end.at(1)).map(|()| token);
    }
    rest.write(m, Wide::NULL)?;
    Ok(if end.0 == token.0 { Wide::NULL } else { token })
}
