//! The methods that change an array or an ordered set, by way of its primitive methods.

use std::ops::Range;

use super::queries::{Matches, are_identical, whole_range};
use super::{array_items, mutable_list, object_at};
use crate::frameworks::foundation::collection::sort::{Comparator, describe_sorts};
use crate::frameworks::foundation::collection::{
    are_equal, check_range, count, filtered, holding, invalid_argument, method_label, send_each,
};
use crate::frameworks::foundation::index_set::checked_indexes;
use crate::frameworks::foundation::range::NSRange;
use crate::frameworks::foundation::set::new_set;
use crate::machine::{Machine, Ptr, Result};
use crate::objc::{ClassBuilder, Id, send};

fn remove_at(m: &mut Machine, this: Id, index: u64) -> Result<()> {
    send(m, this, "removeObjectAtIndex:", (index,))
}

/// `range` must lie inside.
pub fn replace(m: &mut Machine, this: Id, range: Range<u64>, objects: &[Id]) -> Result<()> {
    if let Some(list) = mutable_list(m, this)? {
        return list.splice(m, range.start, range.end - range.start, objects);
    }
    holding(m, objects, |m| {
        range
            .clone()
            .rev()
            .try_for_each(|index| remove_at(m, this, index))?;
        let after = count(m, this)?.saturating_sub(range.start);
        // An ordered set ignores what it has already, so the place is counted from the end.
        objects.iter().try_for_each(|&object| {
            let index = count(m, this)?.saturating_sub(after);
            send(m, this, "insertObject:atIndex:", (object, index))
        })
    })
}

pub fn set_contents(m: &mut Machine, this: Id, objects: &[Id]) -> Result<()> {
    count(m, this).and_then(|count| replace(m, this, 0..count, objects))
}

pub fn keep_if(
    m: &mut Machine,
    this: Id,
    test: impl FnMut(&mut Machine, Id) -> Result<bool>,
) -> Result<()> {
    let items = array_items(m, this)?;
    let kept = filtered(m, &items, test)?;
    if kept.len() == items.len() {
        Ok(())
    } else {
        set_contents(m, this, &kept)
    }
}

fn sort_range(m: &mut Machine, this: Id, range: Range<u64>, comparator: Comparator) -> Result<()> {
    let items = range
        .clone()
        .map(|index| object_at(m, this, index))
        .collect::<Result<Vec<_>>>()?;
    holding(m, &items, |m| {
        let sorted = comparator.sorted(m, items.clone())?;
        replace(m, this, range, &sorted)
    })
}

fn sort(m: &mut Machine, this: Id, comparator: Comparator) -> Result<()> {
    count(m, this).and_then(|count| sort_range(m, this, 0..count, comparator))
}

fn remove_matches(
    m: &mut Machine,
    this: Id,
    object: Id,
    range: NSRange,
    matches: Matches,
) -> Result<()> {
    holding(m, &[object], |m| {
        for index in check_range(m, this, "removeObject:inRange:", range)?.rev() {
            let candidate = object_at(m, this, index)?;
            if matches(m, object, candidate)? {
                remove_at(m, this, index)?;
            }
        }
        Ok(())
    })
}

/// Each index with its object.
fn placed(
    m: &mut Machine,
    this: Id,
    selector: &str,
    objects: Id,
    indexes: Id,
    is_insertion: bool,
) -> Result<Vec<(u64, Id)>> {
    let objects = array_items(m, objects)?;
    let indexes = checked_indexes(
        m,
        this,
        selector,
        indexes,
        if is_insertion {
            objects.len() as u64
        } else {
            0
        },
    )?;
    if objects.len() != indexes.len() {
        let label = method_label(m, this, selector);
        return Err(invalid_argument(
            m,
            format!(
                "*** {label}: count of array ({}) differs from count of index set ({})",
                objects.len(),
                indexes.len()
            ),
        ));
    }
    Ok(indexes.into_iter().zip(objects).collect())
}

fn exchange(m: &mut Machine, this: Id, first: u64, second: u64) -> Result<()> {
    let (low, high) = (first.min(second), first.max(second));
    let objects = [object_at(m, this, low)?, object_at(m, this, high)?];
    if low == high {
        return Ok(());
    }
    holding(m, &objects, |m| {
        let is_array = crate::frameworks::support::objects::is_kind_of(m, this, "NSArray")?;
        // An ordered set cannot hold an object twice, even for a moment.
        replace(
            m,
            this,
            high..high + 1,
            if is_array { &objects[..1] } else { &[] },
        )?;
        replace(m, this, low..low + 1, &objects[1..])?;
        if is_array {
            Ok(())
        } else {
            replace(m, this, high..high, &objects[..1])
        }
    })
}

/// What mutable arrays and ordered sets have in common.
pub fn describe_mutable_sequence(c: &mut ClassBuilder) {
    super::describe_ends(c);
    describe_sorts(
        c,
        [
            "sortUsingSelector:",
            "sortUsingComparator:",
            "sortWithOptions:usingComparator:",
        ],
        sort,
    );
    c.method(
        "sortUsingDescriptors:",
        |m: &mut Machine, this: Id, descriptors: Id| {
            sort(m, this, Comparator::Descriptors(descriptors))
        },
    );
    c.method(
        "sortRange:options:usingComparator:",
        |m: &mut Machine, this: Id, range: NSRange, _: u64, block: Id| {
            check_range(m, this, "sortRange:options:usingComparator:", range)
                .and_then(|range| sort_range(m, this, range, Comparator::Block(block)))
        },
    );
    c.method(
        "addObjectsFromArray:",
        |m: &mut Machine, this: Id, other: Id| {
            array_items(m, other).and_then(|objects| send_each(m, this, "addObject:", &objects))
        },
    );
    c.method("exchangeObjectAtIndex:withObjectAtIndex:", exchange);
    c.method("removeAllObjects", |m: &mut Machine, this: Id| {
        set_contents(m, this, &[])
    });
    c.method(
        "removeObjectsInRange:",
        |m: &mut Machine, this: Id, range: NSRange| {
            check_range(m, this, "removeObjectsInRange:", range)
                .and_then(|range| replace(m, this, range, &[]))
        },
    );
    c.method(
        "removeObjectsInArray:",
        |m: &mut Machine, this: Id, other: Id| {
            let unwanted = array_items(m, other).and_then(|objects| new_set(m, &objects))?;
            keep_if(m, this, |m, object| {
                Ok(!send::<bool>(m, unwanted, "containsObject:", (object,))?)
            })
        },
    );
    c.method(
        "removeObjectsAtIndexes:",
        |m: &mut Machine, this: Id, indexes: Id| {
            checked_indexes(m, this, "removeObjectsAtIndexes:", indexes, 0)?
                .into_iter()
                .rev()
                .try_for_each(|index| remove_at(m, this, index))
        },
    );
    c.method(
        "insertObjects:atIndexes:",
        |m: &mut Machine, this: Id, objects: Id, indexes: Id| {
            placed(m, this, "insertObjects:atIndexes:", objects, indexes, true)?
                .into_iter()
                .try_for_each(|(index, object)| {
                    send::<()>(m, this, "insertObject:atIndex:", (object, index))
                })
        },
    );
    c.method(
        "replaceObjectsAtIndexes:withObjects:",
        |m: &mut Machine, this: Id, indexes: Id, objects: Id| {
            placed(
                m,
                this,
                "replaceObjectsAtIndexes:withObjects:",
                objects,
                indexes,
                false,
            )?
            .into_iter()
            .try_for_each(|pair| send::<()>(m, this, "replaceObjectAtIndex:withObject:", pair))
        },
    );
}

pub fn describe_mutable_array(c: &mut ClassBuilder) {
    describe_mutable_sequence(c);
    for (anywhere, in_range, matches) in [
        (
            "removeObject:",
            "removeObject:inRange:",
            are_equal as Matches,
        ),
        (
            "removeObjectIdenticalTo:",
            "removeObjectIdenticalTo:inRange:",
            are_identical,
        ),
    ] {
        c.method(anywhere, move |m: &mut Machine, this: Id, object: Id| {
            whole_range(m, this).and_then(|range| remove_matches(m, this, object, range, matches))
        });
        c.method(
            in_range,
            move |m: &mut Machine, this: Id, object: Id, range: NSRange| {
                remove_matches(m, this, object, range, matches)
            },
        );
    }
    c.method("setArray:", |m: &mut Machine, this: Id, other: Id| {
        array_items(m, other).and_then(|objects| set_contents(m, this, &objects))
    });
    c.method(
        "replaceObjectsInRange:withObjectsFromArray:",
        |m: &mut Machine, this: Id, range: NSRange, other: Id| {
            let (range, objects) = (
                check_range(
                    m,
                    this,
                    "replaceObjectsInRange:withObjectsFromArray:",
                    range,
                )?,
                array_items(m, other)?,
            );
            replace(m, this, range, &objects)
        },
    );
    c.method(
        "replaceObjectsInRange:withObjectsFromArray:range:",
        |m: &mut Machine, this: Id, range: NSRange, other: Id, part: NSRange| {
            let part: Id = send(m, other, "subarrayWithRange:", (part,))?;
            send::<()>(
                m,
                this,
                "replaceObjectsInRange:withObjectsFromArray:",
                (range, part),
            )
        },
    );
    c.method(
        "sortUsingFunction:context:",
        |m: &mut Machine, this: Id, function: Ptr<()>, context: Ptr<()>| {
            sort(m, this, Comparator::Function(function.0, context))
        },
    );
}
