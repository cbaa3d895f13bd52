//! NSIndexSet and NSMutableIndexSet: a sorted list of the bounds at which membership flips.

use std::ops::Range;

use super::array::describe_list;
use super::collection::blocks::{Goal, Visitor};
use super::collection::cluster::{describe_copy_as_retain, instantiate};
use super::collection::list::{List, ListData};
use super::collection::policy::Policy;
use super::collection::{beyond_bounds, count, describe_equality, require};
use super::range::{NOT_FOUND, NSRange};
use super::string::new_string;
use crate::dyld::Exports;
use crate::frameworks::support::objects::{construct, misuse};
use crate::machine::{Machine, Passed, Ptr, Result};
use crate::objc::{self, Class, ClassBuilder, Id, define_class};

pub fn new_index_set(m: &mut Machine, indexes: Vec<u64>) -> Result<Id> {
    let set = instantiate(m, "NSIndexSet", ListData::new(Policy::OPAQUE))?;
    for index in indexes {
        add(m, set, NSRange::new(index, 1))?;
    }
    objc::autorelease(m, set)
}

/// In order; empty for nil.
pub fn index_ranges(m: &Machine, set: Id) -> Result<Vec<Range<u64>>> {
    m.note_read(set.0)?;
    let bounds = if set.is_nil() {
        Vec::new()
    } else {
        List::of(set).items(m)?
    };
    Ok(bounds
        .chunks_exact(2)
        .map(|pair| pair[0].0..pair[1].0)
        .collect())
}

/// The indexes, which must lie in `collection` once `growth` objects have been added to it.
pub fn checked_indexes(
    m: &mut Machine,
    collection: Id,
    selector: &str,
    set: Id,
    growth: u64,
) -> Result<Vec<u64>> {
    require(m, collection, selector, "index set", set)?;
    let (ranges, count) = (
        index_ranges(m, set)?,
        count(m, collection)?.saturating_add(growth),
    );
    if let Some(end) = ranges
        .iter()
        .map(|range| range.end)
        .max()
        .filter(|&end| end > count)
    {
        return Err(beyond_bounds(
            m,
            collection,
            selector,
            &format!("index {} in index set", end - 1),
            count,
        ));
    }
    ranges
        .into_iter()
        .flatten()
        .map(|index| m.count_host_call().map(|()| index))
        .collect()
}

/// How many bounds are below `index`. One is in the set if an odd number are not above it.
fn bounds_below(m: &Machine, this: Id, index: u64) -> Result<u64> {
    let list = List::of(this);
    let mut left = 0..list.len(m)?;
    while !left.is_empty() {
        let middle = left.start.midpoint(left.end);
        match list.get(m, middle)?.0 < index {
            true => left.start = middle + 1,
            false => left.end = middle,
        }
    }
    Ok(left.start)
}

fn bounds_up_to(m: &Machine, this: Id, index: u64) -> Result<u64> {
    bounds_below(m, this, index.saturating_add(1))
}

fn assign(m: &mut Machine, this: Id, range: Range<u64>, is_member: bool) -> Result<()> {
    if range.is_empty() {
        return Ok(());
    }
    let (from, to) = (
        bounds_below(m, this, range.start)?,
        bounds_up_to(m, this, range.end)?,
    );
    let needed = [(from, range.start), (to, range.end)]
        .into_iter()
        .filter(|(place, _)| (place % 2 == 0) == is_member);
    let bounds: Vec<Id> = needed.map(|(_, bound)| Id(bound)).collect();
    List::of(this).splice(m, from, to.saturating_sub(from), &bounds)
}

fn span(range: NSRange) -> Range<u64> {
    range.location..range.location.saturating_add(range.length)
}

fn add(m: &mut Machine, this: Id, range: NSRange) -> Result<()> {
    if range.length != 0 && range.within(NOT_FOUND).is_none() {
        return Err(misuse(
            m,
            "NSRangeException",
            this,
            "addIndexesInRange:",
            format!("Range {range} exceeds maximum index value of NSNotFound - 1"),
        ));
    }
    assign(m, this, span(range), true)
}

fn assign_all(m: &mut Machine, this: Id, other: Id, is_member: bool) -> Result<()> {
    index_ranges(m, other)?
        .into_iter()
        .try_for_each(|range| assign(m, this, range, is_member))
}

fn at_or_after(m: &mut Machine, this: Id, index: u64) -> Result<u64> {
    let (list, place) = (List::of(this), bounds_up_to(m, this, index)?);
    Ok(match place {
        _ if place % 2 == 1 => index,
        _ if place < list.len(m)? => list.get(m, place)?.0,
        _ => NOT_FOUND,
    })
}

fn at_or_before(m: &mut Machine, this: Id, index: u64) -> Result<u64> {
    Ok(match bounds_up_to(m, this, index)? {
        0 => NOT_FOUND,
        place if place % 2 == 1 => index,
        place => List::of(this).get(m, place - 1)?.0.wrapping_sub(1),
    })
}

fn contains(m: &Machine, this: Id, range: Range<u64>) -> Result<bool> {
    let place = bounds_up_to(m, this, range.start)?;
    Ok(!range.is_empty() && place % 2 == 1 && bounds_below(m, this, range.end)? == place)
}

fn ranges_in(m: &Machine, this: Id, limit: Range<u64>) -> Result<Vec<Range<u64>>> {
    first_ranges_in(m, this, limit, u64::MAX)
}

/// The first `most` ranges that reach into `limit`, clipped to it.
fn first_ranges_in(m: &Machine, this: Id, limit: Range<u64>, most: u64) -> Result<Vec<Range<u64>>> {
    m.note_read(this.0)?;
    if this.is_nil() {
        return Ok(Vec::new());
    }
    let first = bounds_up_to(m, this, limit.start)? / 2;
    let end = bounds_below(m, this, limit.end)?.div_ceil(2);
    let count = end.saturating_sub(first).min(most);
    let start = List::of(this).start(m)?.at(2 * first);
    let pairs: Vec<[u64; 2]> = m.mem.read_array(start.0, count)?;
    let clipped = (pairs.into_iter()).map(|[from, to]| from.max(limit.start)..to.min(limit.end));
    Ok(clipped.filter(|range| !range.is_empty()).collect())
}

fn count_in(m: &Machine, this: Id, limit: Range<u64>) -> Result<u64> {
    Ok(ranges_in(m, this, limit)?
        .iter()
        .fold(0u64, |sum, range| sum.wrapping_add(range.end - range.start)))
}

const EVERYWHERE: Range<u64> = 0..NOT_FOUND;

fn visit(m: &mut Machine, this: Id, limit: Range<u64>, visitor: Visitor) -> Result<Vec<u64>> {
    visitor.run(
        m,
        ranges_in(m, this, limit)?.into_iter().flatten(),
        |_, index| Ok(Some((index, None))),
    )
}

fn get_indexes(
    m: &mut Machine,
    this: Id,
    buffer: Ptr<u64>,
    capacity: u64,
    range: Ptr<NSRange>,
) -> Result<u64> {
    let mut left = if range.is_null() {
        EVERYWHERE
    } else {
        span(range.read(m)?)
    };
    let mut written = 0;
    for index in first_ranges_in(m, this, left.clone(), capacity)?
        .into_iter()
        .flatten()
        .take(capacity as usize)
    {
        buffer.at(written).write(m, index)?;
        (written, left.start) = (written + 1, index + 1);
    }
    range
        .write_unless_null(m, NSRange::new(left.start, left.end - left.start))
        .map(|()| written)
}

fn description(m: &mut Machine, this: Id) -> Result<Id> {
    let ranges = index_ranges(m, this)?;
    let listed: Vec<String> = ranges
        .iter()
        .map(|range| match range.end.wrapping_sub(1) {
            last if last == range.start => last.to_string(),
            last => format!("{}-{last}", range.start),
        })
        .collect();
    let contents = match ranges.len() {
        0 => "(no indexes)".to_owned(),
        runs => format!(
            "[number of indexes: {} (in {runs} ranges), indexes: ({})]",
            count_in(m, this, EVERYWHERE)?,
            listed.join(" ")
        ),
    };
    new_string(
        m,
        &format!("<{}: {:#x}>{contents}", this.class(m)?.name(m)?, this.0),
    )
}

fn copy_as(m: &mut Machine, this: Id, class: &'static str) -> Result<Id> {
    let copy = instantiate(m, class, ListData::new(Policy::OPAQUE))?;
    assign_all(m, copy, this, true).map(|()| copy)
}

fn describe_creation(c: &mut ClassBuilder) {
    describe_list(c);
    c.initially(ListData::new(Policy::OPAQUE));
    describe_copy_as_retain(c);
    c.method(
        "mutableCopyWithZone:",
        |m: &mut Machine, this: Id, _: Ptr<()>| copy_as(m, this, "NSMutableIndexSet"),
    );
    c.class_method("indexSet", |m: &mut Machine, class: Class| {
        construct(m, class, "init", ())
    });
    c.class_method(
        "indexSetWithIndex:",
        |m: &mut Machine, class: Class, index: u64| construct(m, class, "initWithIndex:", (index,)),
    );
    c.class_method(
        "indexSetWithIndexesInRange:",
        |m: &mut Machine, class: Class, range: NSRange| {
            construct(m, class, "initWithIndexesInRange:", (range,))
        },
    );
    c.method("initWithIndex:", |m: &mut Machine, this: Id, index: u64| {
        add(m, this, NSRange::new(index, 1)).map(|()| this)
    });
    c.method(
        "initWithIndexesInRange:",
        |m: &mut Machine, this: Id, range: NSRange| add(m, this, range).map(|()| this),
    );
    c.method(
        "initWithIndexSet:",
        |m: &mut Machine, this: Id, other: Id| assign_all(m, this, other, true).map(|()| this),
    );
}

fn describe_queries(c: &mut ClassBuilder) {
    describe_equality(c, "NSIndexSet", "isEqualToIndexSet:", |m, this, other| {
        Ok(index_ranges(m, this)? == index_ranges(m, other)?)
    });
    c.method("description", description);
    c.method("count", |m: &mut Machine, this: Id| {
        count_in(m, this, EVERYWHERE)
    });
    c.method(
        "countOfIndexesInRange:",
        |m: &mut Machine, this: Id, range: NSRange| count_in(m, this, span(range)),
    );
    c.method("firstIndex", |m: &mut Machine, this: Id| {
        at_or_after(m, this, 0)
    });
    c.method("lastIndex", |m: &mut Machine, this: Id| {
        at_or_before(m, this, NOT_FOUND)
    });
    c.method("indexGreaterThanOrEqualToIndex:", at_or_after);
    c.method("indexLessThanOrEqualToIndex:", at_or_before);
    c.method(
        "indexGreaterThanIndex:",
        |m: &mut Machine, this: Id, index: u64| at_or_after(m, this, index.saturating_add(1)),
    );
    c.method(
        "indexLessThanIndex:",
        |m: &mut Machine, this: Id, index: u64| {
            index
                .checked_sub(1)
                .map_or(Ok(NOT_FOUND), |index| at_or_before(m, this, index))
        },
    );
    c.method("containsIndex:", |m: &mut Machine, this: Id, index: u64| {
        Ok(bounds_up_to(m, this, index)? % 2 == 1)
    });
    c.method(
        "containsIndexesInRange:",
        |m: &mut Machine, this: Id, range: NSRange| contains(m, this, span(range)),
    );
    c.method(
        "containsIndexes:",
        |m: &mut Machine, this: Id, other: Id| {
            index_ranges(m, other)?
                .into_iter()
                .try_fold(
                    true,
                    |so_far, range| Ok(so_far && contains(m, this, range)?),
                )
        },
    );
    c.method(
        "intersectsIndexesInRange:",
        |m: &mut Machine, this: Id, range: NSRange| {
            Ok(at_or_after(m, this, range.location)? < span(range).end.min(NOT_FOUND))
        },
    );
    c.method("getIndexes:maxCount:inIndexRange:", get_indexes);
    describe_visits(
        c,
        [
            "enumerateIndexesUsingBlock:",
            "enumerateIndexesWithOptions:usingBlock:",
            "enumerateIndexesInRange:options:usingBlock:",
        ],
        Goal::Visit,
        |m, this, limit, visitor| visit(m, this, limit, visitor).map(drop),
    );
    describe_visits(
        c,
        [
            "indexPassingTest:",
            "indexWithOptions:passingTest:",
            "indexInRange:options:passingTest:",
        ],
        Goal::First,
        |m, this, limit, visitor| Ok(visit(m, this, limit, visitor)?.pop().unwrap_or(NOT_FOUND)),
    );
    describe_visits(
        c,
        [
            "indexesPassingTest:",
            "indexesWithOptions:passingTest:",
            "indexesInRange:options:passingTest:",
        ],
        Goal::All,
        |m, this, limit, visitor| {
            visit(m, this, limit, visitor).and_then(|passed| new_index_set(m, passed))
        },
    );
    describe_visits(
        c,
        [
            "enumerateRangesUsingBlock:",
            "enumerateRangesWithOptions:usingBlock:",
            "enumerateRangesInRange:options:usingBlock:",
        ],
        Goal::Visit,
        |m, this, limit, visitor| {
            let ranges = ranges_in(m, this, limit)?;
            visitor
                .run(m, ranges.iter(), |_, range| {
                    Ok(Some((range.start, Some(range.end - range.start))))
                })
                .map(drop)
        },
    );
}

/// A method that takes a block, and its variants that take options, and a range as well.
fn describe_visits<R: Passed + 'static>(
    c: &mut ClassBuilder,
    [plain, with_options, in_range]: [&'static str; 3],
    goal: Goal,
    body: fn(&mut Machine, Id, Range<u64>, Visitor) -> Result<R>,
) {
    let visit = move |m: &mut Machine, this: Id, range: NSRange, options: u64, block: Id| {
        Visitor::new(m, this, in_range, options, block, goal)
            .and_then(|visitor| body(m, this, span(range), visitor))
    };
    let all = NSRange::new(0, NOT_FOUND);
    c.method(plain, move |m: &mut Machine, this, block| {
        visit(m, this, all, 0, block)
    });
    c.method(
        with_options,
        move |m: &mut Machine, this, options, block| visit(m, this, all, options, block),
    );
    c.method(in_range, visit);
}

fn shift(m: &mut Machine, this: Id, start: u64, delta: i64) -> Result<()> {
    let moved = ranges_in(m, this, start..NOT_FOUND)?;
    assign(
        m,
        this,
        start.min(start.saturating_add_signed(delta))..NOT_FOUND,
        false,
    )?;
    moved.into_iter().try_for_each(|range| {
        let [start, end] = [range.start, range.end].map(|bound| bound.saturating_add_signed(delta));
        add(m, this, NSRange::new(start, end - start))
    })
}

fn describe_mutable(c: &mut ClassBuilder) {
    c.method("copyWithZone:", |m: &mut Machine, this: Id, _: Ptr<()>| {
        copy_as(m, this, "NSIndexSet")
    });
    c.method("addIndex:", |m: &mut Machine, this: Id, index: u64| {
        add(m, this, NSRange::new(index, 1))
    });
    c.method("addIndexesInRange:", add);
    c.method("addIndexes:", |m: &mut Machine, this: Id, other: Id| {
        assign_all(m, this, other, true)
    });
    c.method("removeIndex:", |m: &mut Machine, this: Id, index: u64| {
        assign(m, this, span(NSRange::new(index, 1)), false)
    });
    c.method(
        "removeIndexesInRange:",
        |m: &mut Machine, this: Id, range: NSRange| assign(m, this, span(range), false),
    );
    c.method("removeIndexes:", |m: &mut Machine, this: Id, other: Id| {
        assign_all(m, this, other, false)
    });
    c.method("removeAllIndexes", |m: &mut Machine, this: Id| {
        assign(m, this, EVERYWHERE, false)
    });
    c.method("shiftIndexesStartingAtIndex:by:", shift);
}

pub fn exports(e: &mut Exports) {
    define_class(e, "NSIndexSet", Some("NSObject"), |c| {
        describe_creation(c);
        describe_queries(c);
    });
    define_class(e, "NSMutableIndexSet", Some("NSIndexSet"), describe_mutable);
}
