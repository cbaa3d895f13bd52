//! The methods that read an array or an ordered set, by way of its primitive methods.

use super::{array_items, new_array, object_at};
use crate::frameworks::foundation::collection::blocks::{Goal, Visitor, describe_visit};
use crate::frameworks::foundation::collection::description::{self, describe_description};
use crate::frameworks::foundation::collection::sort::{Comparator, describe_sorts};
use crate::frameworks::foundation::collection::{
    all, are_equal, check_range, count, describe_equality, describe_performing, invalid_argument,
    require, write_objects,
};
use crate::frameworks::foundation::index_set::{checked_indexes, new_index_set};
use crate::frameworks::foundation::range::{NOT_FOUND, NSRange};
use crate::frameworks::foundation::string::{description_utf16, new_string_utf16, string_utf16};
use crate::machine::{Machine, Ptr, Result};
use crate::objc::{ClassBuilder, Id, send};

const FIRST_EQUAL: u64 = 1 << 8;
const LAST_EQUAL: u64 = 1 << 9;
const INSERTION_INDEX: u64 = 1 << 10;

pub type Matches = fn(&mut Machine, Id, Id) -> Result<bool>;

pub fn are_identical(_: &mut Machine, first: Id, second: Id) -> Result<bool> {
    Ok(first == second)
}

pub fn whole_range(m: &mut Machine, this: Id) -> Result<NSRange> {
    Ok(NSRange::new(0, count(m, this)?))
}

fn index_in(
    m: &mut Machine,
    this: Id,
    object: Id,
    range: NSRange,
    matches: Matches,
) -> Result<u64> {
    for index in check_range(m, this, "indexOfObject:inRange:", range)? {
        let candidate = object_at(m, this, index)?;
        if matches(m, object, candidate)? {
            return Ok(index);
        }
    }
    Ok(NOT_FOUND)
}

fn objects_in(m: &mut Machine, this: Id, selector: &str, range: NSRange) -> Result<Vec<Id>> {
    check_range(m, this, selector, range)?
        .map(|index| object_at(m, this, index))
        .collect()
}

pub fn have_equal_items(m: &mut Machine, this: Id, other: Id) -> Result<bool> {
    let pairs: Vec<_> = array_items(m, this)?
        .into_iter()
        .zip(array_items(m, other)?)
        .collect();
    all(m, &pairs, |m, (ours, theirs)| are_equal(m, ours, theirs))
}

fn search_sorted(
    m: &mut Machine,
    this: Id,
    object: Id,
    range: NSRange,
    options: u64,
    block: Id,
) -> Result<u64> {
    const SELECTOR: &str = "indexOfObject:inSortedRange:options:usingComparator:";
    require(m, this, SELECTOR, "object", object)?;
    require(m, this, SELECTOR, "comparator", block)?;
    if options & FIRST_EQUAL != 0 && options & LAST_EQUAL != 0 {
        return Err(invalid_argument(
            m,
            format!(
                "*** -[NSArray {SELECTOR}]: both NSBinarySearchingFirstEqual and NSBinarySearchingLastEqual options cannot be specified"
            ),
        ));
    }
    let (mut left, mut found) = (check_range(m, this, SELECTOR, range)?, NOT_FOUND);
    while !left.is_empty() {
        let middle = left.start.midpoint(left.end);
        let candidate = object_at(m, this, middle)?;
        let order = Comparator::Block(block).compare(m, candidate, object)?;
        if order == 0 {
            found = middle;
        }
        match order < 0 || order == 0 && options & LAST_EQUAL != 0 {
            true => left.start = middle + 1,
            false => left.end = middle,
        }
    }
    Ok(if options & INSERTION_INDEX != 0 {
        left.start
    } else {
        found
    })
}

/// The block may shorten the array; indices that are gone by their turn are skipped.
fn visit_at(
    m: &mut Machine,
    this: Id,
    visitor: Visitor,
    indexes: impl DoubleEndedIterator<Item = u64>,
) -> Result<Vec<u64>> {
    visitor.run(m, indexes, |m, index| {
        (index < count(m, this)?)
            .then(|| Ok((object_at(m, this, index)?.0, Some(index))))
            .transpose()
    })
}

fn visit(m: &mut Machine, this: Id, visitor: Visitor) -> Result<Vec<u64>> {
    count(m, this).and_then(|count| visit_at(m, this, visitor, 0..count))
}

fn visit_some(
    m: &mut Machine,
    this: Id,
    selector: &str,
    (indexes, options, block): (Id, u64, Id),
    goal: Goal,
) -> Result<Vec<u64>> {
    let indexes = checked_indexes(m, this, selector, indexes, 0)?;
    let visitor = Visitor::new(m, this, selector, options, block, goal)?;
    visit_at(m, this, visitor, indexes.into_iter())
}

fn first(indexes: Vec<u64>) -> u64 {
    indexes.first().copied().unwrap_or(NOT_FOUND)
}

fn describe_blocks(c: &mut ClassBuilder) {
    describe_visit(
        c,
        [
            "enumerateObjectsUsingBlock:",
            "enumerateObjectsWithOptions:usingBlock:",
        ],
        Goal::Visit,
        |m, this, visitor| visit(m, this, visitor).map(drop),
    );
    describe_visit(
        c,
        [
            "indexOfObjectPassingTest:",
            "indexOfObjectWithOptions:passingTest:",
        ],
        Goal::First,
        |m, this, visitor| visit(m, this, visitor).map(first),
    );
    describe_visit(
        c,
        [
            "indexesOfObjectsPassingTest:",
            "indexesOfObjectsWithOptions:passingTest:",
        ],
        Goal::All,
        |m, this, visitor| visit(m, this, visitor).and_then(|passed| new_index_set(m, passed)),
    );
    let selector = "enumerateObjectsAtIndexes:options:usingBlock:";
    c.method(
        selector,
        move |m: &mut Machine, this: Id, indexes: Id, options: u64, block: Id| {
            visit_some(m, this, selector, (indexes, options, block), Goal::Visit).map(drop)
        },
    );
    let selector = "indexOfObjectAtIndexes:options:passingTest:";
    c.method(
        selector,
        move |m: &mut Machine, this: Id, indexes: Id, options: u64, block: Id| {
            visit_some(m, this, selector, (indexes, options, block), Goal::First).map(first)
        },
    );
    let selector = "indexesOfObjectsAtIndexes:options:passingTest:";
    c.method(
        selector,
        move |m: &mut Machine, this: Id, indexes: Id, options: u64, block: Id| {
            visit_some(m, this, selector, (indexes, options, block), Goal::All)
                .and_then(|passed| new_index_set(m, passed))
        },
    );
}

pub fn sorted_array(m: &mut Machine, this: Id, comparator: Comparator) -> Result<Id> {
    let items = array_items(m, this)?;
    let items = comparator.sorted(m, items)?;
    new_array(m, &items)
}

/// What arrays and ordered sets have in common.
pub fn describe_sequence(c: &mut ClassBuilder) {
    super::describe_indexed(c);
    describe_blocks(c);
    describe_sorts(
        c,
        [
            "sortedArrayUsingSelector:",
            "sortedArrayUsingComparator:",
            "sortedArrayWithOptions:usingComparator:",
        ],
        sorted_array,
    );
    c.method(
        "sortedArrayUsingDescriptors:",
        |m: &mut Machine, this: Id, descriptors: Id| {
            sorted_array(m, this, Comparator::Descriptors(descriptors))
        },
    );
    c.method(
        "containsObject:",
        |m: &mut Machine, this: Id, object: Id| {
            Ok(send::<u64>(m, this, "indexOfObject:", (object,))? != NOT_FOUND)
        },
    );
    c.method(
        "indexOfObject:inSortedRange:options:usingComparator:",
        search_sorted,
    );
    c.method(
        "getObjects:range:",
        |m: &mut Machine, this: Id, buffer: Ptr<Id>, range: NSRange| {
            objects_in(m, this, "getObjects:range:", range)
                .and_then(|objects| write_objects(m, buffer, &objects))
        },
    );
    c.method(
        "objectsAtIndexes:",
        |m: &mut Machine, this: Id, indexes: Id| {
            let indexes = checked_indexes(m, this, "objectsAtIndexes:", indexes, 0)?;
            let objects = indexes
                .into_iter()
                .map(|index| object_at(m, this, index))
                .collect::<Result<Vec<_>>>()?;
            new_array(m, &objects)
        },
    );
}

fn joined(m: &mut Machine, this: Id, separator: Id) -> Result<Id> {
    let separator = if separator.is_nil() {
        Vec::new()
    } else {
        string_utf16(m, separator)?
    };
    let parts = array_items(m, this)?
        .into_iter()
        .map(|object| description_utf16(m, object))
        .collect::<Result<Vec<_>>>()?;
    new_string_utf16(m, &parts.join(&separator[..]))
}

fn with_added(m: &mut Machine, this: Id, added: &[Id]) -> Result<Id> {
    array_items(m, this).and_then(|items| new_array(m, &[&items, added].concat()))
}

pub fn describe_array(c: &mut ClassBuilder) {
    describe_sequence(c);
    describe_description(c, description::array);
    describe_equality(c, "NSArray", "isEqualToArray:", have_equal_items);
    describe_performing(c, array_items);
    for (anywhere, in_range, matches) in [
        (
            "indexOfObject:",
            "indexOfObject:inRange:",
            are_equal as Matches,
        ),
        (
            "indexOfObjectIdenticalTo:",
            "indexOfObjectIdenticalTo:inRange:",
            are_identical,
        ),
    ] {
        c.method(anywhere, move |m: &mut Machine, this: Id, object: Id| {
            whole_range(m, this).and_then(|range| index_in(m, this, object, range, matches))
        });
        c.method(
            in_range,
            move |m: &mut Machine, this: Id, object: Id, range: NSRange| {
                index_in(m, this, object, range, matches)
            },
        );
    }
    c.method(
        "arrayByAddingObject:",
        |m: &mut Machine, this: Id, object: Id| {
            require(m, this, "arrayByAddingObject:", "object", object)?;
            with_added(m, this, &[object])
        },
    );
    c.method(
        "arrayByAddingObjectsFromArray:",
        |m: &mut Machine, this: Id, other: Id| {
            array_items(m, other).and_then(|added| with_added(m, this, &added))
        },
    );
    c.method(
        "subarrayWithRange:",
        |m: &mut Machine, this: Id, range: NSRange| {
            objects_in(m, this, "subarrayWithRange:", range)
                .and_then(|objects| new_array(m, &objects))
        },
    );
    c.method(
        "getObjects:",
        |m: &mut Machine, this: Id, buffer: Ptr<Id>| {
            array_items(m, this).and_then(|objects| write_objects(m, buffer, &objects))
        },
    );
    c.method("componentsJoinedByString:", joined);
    c.method(
        "firstObjectCommonWithArray:",
        |m: &mut Machine, this: Id, other: Id| {
            for object in array_items(m, this)? {
                if send(m, other, "containsObject:", (object,))? {
                    return Ok(object);
                }
            }
            Ok(Id::NIL)
        },
    );
    c.method(
        "sortedArrayUsingFunction:context:",
        |m: &mut Machine, this: Id, function: Ptr<()>, context: Ptr<()>| {
            sorted_array(m, this, Comparator::Function(function.0, context))
        },
    );
}
