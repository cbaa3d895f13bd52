//! How index sets and index paths are archived.

use super::fields::{get_packed, get_unsigned, put_packed};
use super::values::{describe, put_value};
use crate::dyld::Exports;
use crate::frameworks::foundation::collection::with_buffer;
use crate::frameworks::foundation::index_set::index_ranges;
use crate::frameworks::foundation::range::{NOT_FOUND, NSRange};
use crate::frameworks::support::objects::{self, construct};
use crate::machine::{Machine, Result};
use crate::objc::{Id, extend_class, send};

pub fn exports(e: &mut Exports) {
    extend_class(e, "NSIndexSet", |c| {
        describe(c, &[], encode_set, decode_set)
    });
    extend_class(e, "NSIndexPath", |c| {
        describe(c, &[], encode_path, decode_path)
    });
}

fn encode_set(m: &mut Machine, this: Id, coder: Id) -> Result<()> {
    let ranges = index_ranges(m, this)?;
    put_value(m, coder, "NSRangeCount", ranges.len() as u64)?;
    let numbers: Vec<u64> = (ranges.iter())
        .flat_map(|range| [range.start, range.end - range.start])
        .collect();
    match numbers[..] {
        [] => Ok(()),
        [location, length] => {
            put_value(m, coder, "NSLocation", location)?;
            put_value(m, coder, "NSLength", length)
        }
        _ => put_packed(m, coder, "NSRangeData", &numbers),
    }
}

fn decode_set(m: &mut Machine, this: Id, coder: Id) -> Result<Option<Id>> {
    let count = get_unsigned(m, coder, "NSRangeCount")?.unwrap_or(0);
    let numbers = match count {
        0 => Some(Vec::new()),
        1 => [
            get_unsigned(m, coder, "NSLocation")?,
            get_unsigned(m, coder, "NSLength")?,
        ]
        .into_iter()
        .collect(),
        _ => get_packed(m, coder, "NSRangeData")?,
    };
    let Some(numbers) = numbers.filter(|numbers| numbers.len() as u64 == count.saturating_mul(2))
    else {
        return Ok(None);
    };
    let class = objects::class(m, "NSMutableIndexSet")?;
    let set = construct(m, class, "init", ())?;
    for pair in numbers.chunks_exact(2) {
        if pair[0].saturating_add(pair[1]) > NOT_FOUND {
            return Ok(None);
        }
        send::<()>(
            m,
            set,
            "addIndexesInRange:",
            (NSRange::new(pair[0], pair[1]),),
        )?;
    }
    send(m, this, "initWithIndexSet:", (set,)).map(Some)
}

fn encode_path(m: &mut Machine, this: Id, coder: Id) -> Result<()> {
    let length: u64 = send(m, this, "length", ())?;
    let indexes = (0..length)
        .map(|position| send(m, this, "indexAtPosition:", (position,)))
        .collect::<Result<Vec<u64>>>()?;
    put_value(m, coder, "NSIndexPathLength", length)?;
    match indexes[..] {
        [] => Ok(()),
        [index] => put_value(m, coder, "NSIndexPathValue", index as i64),
        _ => put_packed(m, coder, "NSIndexPathData", &indexes),
    }
}

fn decode_path(m: &mut Machine, this: Id, coder: Id) -> Result<Option<Id>> {
    let length = get_unsigned(m, coder, "NSIndexPathLength")?;
    let indexes = match length {
        Some(0) => Some(Vec::new()),
        Some(1) => get_unsigned(m, coder, "NSIndexPathValue")?.map(|index| vec![index]),
        _ => get_packed(m, coder, "NSIndexPathData")?,
    };
    let Some(indexes) = indexes.filter(|indexes| Some(indexes.len() as u64) == length) else {
        return Ok(None);
    };
    let words: Vec<Id> = indexes.into_iter().map(Id).collect();
    with_buffer(m, &words, |m, buffer| {
        send(
            m,
            this,
            "initWithIndexes:length:",
            (buffer, words.len() as u64),
        )
    })
    .map(Some)
}
