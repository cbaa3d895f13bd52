//! NSOrderedSet and NSMutableOrderedSet: a list, and a table from each member to where it last was.

use super::array::mutation::{describe_mutable_sequence, replace};
use super::array::queries::{describe_sequence, have_equal_items};
use super::array::{self, array_items, object_at};
use super::collection::cluster::{self, Cluster, describe_abstract, instantiate};
use super::collection::description::{self, describe_description};
use super::collection::list::{List, ListData};
use super::collection::policy::Policy;
use super::collection::table::{Table, TableData};
use super::collection::{
    beyond_bounds, check_index, check_insertion, check_range, count, describe_equality, holding,
    read_objects, require, send_each,
};
use super::index_set::checked_indexes;
use super::range::{NOT_FOUND, NSRange};
use super::set::methods::{describe_algebra, describe_relations};
use super::set::set_items;
use crate::dyld::Exports;
use crate::frameworks::support::objects::construct;
use crate::machine::{Machine, Ptr, Result};
use crate::objc::{self, Class, ClassBuilder, Id, define_class, send};

objc::state!(
    #[extends(ListData)]
    struct Index {
        members: TableData,
    }
);

objc::state!(
    struct View {
        #[strong]
        viewed: Id,
    }
);

fn members(this: Id) -> Table {
    Table(Index::members.within(this))
}

struct OrderedSet;

impl Cluster for OrderedSet {
    const NAME: &'static str = "NSOrderedSet";
    const MUTABLE_NAME: &'static str = "NSMutableOrderedSet";
    const PLACEHOLDER: &'static str = "__NSPlaceholderOrderedSet";
    type Item = Id;

    fn make(m: &mut Machine, items: &[Id], is_mutable: bool) -> Result<Id> {
        cluster::reject_nil::<Self>(m, items)?;
        let set = instantiate(
            m,
            if is_mutable {
                "__NSOrderedSetM"
            } else {
                "__NSOrderedSetI"
            },
            ListData::new(Policy::STRONG),
        )?;
        Index::members.set(m, set, TableData::of_keys(Policy::UNOWNED))?;
        for &item in items {
            insert(m, set, item, List::of(set).len(m)?)?;
        }
        Ok(set)
    }

    fn items(m: &mut Machine, set: Id) -> Result<Vec<Id>> {
        array_items(m, set)
    }

    fn init_subclass(m: &mut Machine, this: Id, items: &[Id]) -> Result<Id> {
        cluster::init_subclass_with_objects(m, this, items)
    }
}

pub fn new_ordered_set(m: &mut Machine, items: &[Id]) -> Result<Id> {
    OrderedSet::make(m, items, false).and_then(|set| objc::autorelease(m, set))
}

fn index_of(m: &mut Machine, this: Id, object: Id) -> Result<u64> {
    let (list, Some(found)) = (List::of(this), members(this).find(m, object)?) else {
        return Ok(NOT_FOUND);
    };
    let (count, hint) = (list.len(m)?, found.value.0);
    if hint < count && list.get(m, hint)? == found.key {
        return Ok(hint);
    }
    // It has most likely moved a little, or kept its distance from an end.
    let near = |step| {
        [
            step,
            count - 1 - step,
            hint.wrapping_sub(step),
            hint.wrapping_add(step),
        ]
    };
    for index in (0..count).flat_map(near).filter(|&index| index < count) {
        if list.get(m, index)? == found.key {
            return members(this)
                .set_value_at(m, found.position, Id(index))
                .map(|()| index);
        }
    }
    Ok(NOT_FOUND)
}

fn insert(m: &mut Machine, this: Id, object: Id, index: u64) -> Result<()> {
    require(m, this, "insertObject:atIndex:", "object", object)?;
    check_insertion(
        m,
        this,
        "insertObject:atIndex:",
        index,
        List::of(this).len(m)?,
    )?;
    match members(this).add(m, object, Id(index))? {
        Some(_) => Ok(()),
        None => List::of(this).splice(m, index, 0, &[object]),
    }
}

fn remove_at(m: &mut Machine, this: Id, index: u64) -> Result<()> {
    let list = List::of(this);
    check_index(m, this, "removeObjectAtIndex:", index, list.len(m)?)?;
    members(this).remove(m, list.get(m, index)?)?;
    list.splice(m, index, 1, &[])
}

fn replace_at(m: &mut Machine, this: Id, index: u64, object: Id) -> Result<()> {
    let (list, selector) = (List::of(this), "replaceObjectAtIndex:withObject:");
    require(m, this, selector, "object", object)?;
    check_index(m, this, selector, index, list.len(m)?)?;
    if ![index, NOT_FOUND].contains(&index_of(m, this, object)?) {
        return Ok(());
    }
    members(this).remove(m, list.get(m, index)?)?;
    members(this).add(m, object, Id(index))?;
    list.splice(m, index, 1, &[object])
}

fn describe_concrete(c: &mut ClassBuilder, is_mutable: bool) {
    c.on_dealloc(|m, this| members(this).free(m));
    array::describe_list(c);
    c.state::<Index>();
    array::describe_reading(c, is_mutable);
    c.method("indexOfObject:", index_of);
    c.method(
        "containsObject:",
        |m: &mut Machine, this: Id, object: Id| Ok(members(this).find(m, object)?.is_some()),
    );
}

fn describe_ordered_set(c: &mut ClassBuilder) {
    cluster::describe_cluster::<OrderedSet>(c, "orderedSet");
    cluster::describe_object_factories::<OrderedSet>(
        c,
        [
            "orderedSetWithObject:",
            "orderedSetWithObjects:",
            "orderedSetWithObjects:count:",
        ],
    );
    for selectors in [
        [
            "orderedSetWithArray:",
            "initWithArray:",
            "initWithArray:copyItems:",
        ],
        [
            "orderedSetWithSet:",
            "initWithSet:",
            "initWithSet:copyItems:",
        ],
        [
            "orderedSetWithOrderedSet:",
            "initWithOrderedSet:",
            "initWithOrderedSet:copyItems:",
        ],
    ] {
        cluster::describe_conversion::<OrderedSet>(c, selectors, set_items);
    }
    describe_abstract(
        c,
        "NSOrderedSet",
        &[
            "count",
            "objectAtIndex:",
            "indexOfObject:",
            "initWithObjects:count:",
        ],
    );
    describe_ranges(c);
    describe_sequence(c);
    describe_description(c, description::set);
    describe_equality(c, "NSOrderedSet", "isEqualToOrderedSet:", have_equal_items);
    describe_relations(c, ["intersectsSet:", "isSubsetOfSet:"]);
    describe_relations(c, ["intersectsOrderedSet:", "isSubsetOfOrderedSet:"]);
    c.method("array", |m: &mut Machine, this: Id| {
        new_view(m, this, "__NSOrderedSetArrayProxy")
    });
    c.method("set", |m: &mut Machine, this: Id| {
        new_view(m, this, "__NSOrderedSetSetProxy")
    });
    c.method("reversedOrderedSet", |m: &mut Machine, this: Id| {
        let mut items = array_items(m, this)?;
        items.reverse();
        new_ordered_set(m, &items)
    });
}

fn describe_ranges(c: &mut ClassBuilder) {
    for (factory, initializer) in [
        (
            "orderedSetWithArray:range:copyItems:",
            "initWithArray:range:copyItems:",
        ),
        (
            "orderedSetWithOrderedSet:range:copyItems:",
            "initWithOrderedSet:range:copyItems:",
        ),
    ] {
        c.class_method(
            factory,
            move |m: &mut Machine, class: Class, source: Id, range: NSRange, copies: bool| {
                construct(m, class, initializer, (source, range, copies))
            },
        );
        c.method(
            initializer,
            move |m: &mut Machine, this: Id, source: Id, range: NSRange, copies: bool| {
                let items = array_items(m, source)?;
                let Some(part) = range.within(items.len() as u64) else {
                    return Err(beyond_bounds(
                        m,
                        this,
                        initializer,
                        &format!("range {range} extends"),
                        items.len() as u64,
                    ));
                };
                let part = array::new_array(m, &items[part])?;
                send::<Id>(m, this, "initWithArray:copyItems:", (part, copies))
            },
        );
    }
    c.class_method(
        "orderedSetWithSet:copyItems:",
        |m: &mut Machine, class: Class, set: Id, copies: bool| {
            construct(m, class, "initWithSet:copyItems:", (set, copies))
        },
    );
}

fn describe_mutable(c: &mut ClassBuilder) {
    const REPLACE: &str = "replaceObjectsInRange:withObjects:count:";
    c.method(
        REPLACE,
        |m: &mut Machine, this: Id, range: NSRange, objects: Ptr<Id>, count: u64| {
            let (range, objects) = (
                check_range(m, this, REPLACE, range)?,
                read_objects(m, objects, count)?,
            );
            objects
                .iter()
                .try_for_each(|&object| require(m, this, REPLACE, "object", object))?;
            replace(m, this, range, &objects)
        },
    );
    cluster::describe_capacity(c, "orderedSetWithCapacity:");
    c.method(
        "initWithObjects:count:",
        cluster::init_by_adding::<OrderedSet>,
    );
    describe_abstract(
        c,
        "NSMutableOrderedSet",
        &[
            "insertObject:atIndex:",
            "removeObjectAtIndex:",
            "replaceObjectAtIndex:withObject:",
        ],
    );
    describe_mutable_sequence(c);
    describe_algebra(c, ["unionSet:", "minusSet:", "intersectSet:"]);
    describe_algebra(
        c,
        [
            "unionOrderedSet:",
            "minusOrderedSet:",
            "intersectOrderedSet:",
        ],
    );
    c.method(
        "addObjects:count:",
        |m: &mut Machine, this: Id, objects: Ptr<Id>, count: u64| {
            send_each(m, this, "addObject:", &read_objects(m, objects, count)?)
        },
    );
    c.method(
        "removeObject:",
        |m: &mut Machine, this: Id, object: Id| match send(m, this, "indexOfObject:", (object,))? {
            NOT_FOUND => Ok(()),
            index => send(m, this, "removeObjectAtIndex:", (index,)),
        },
    );
    c.method(
        "moveObjectsAtIndexes:toIndex:",
        |m: &mut Machine, this: Id, indexes: Id, index: u64| {
            let selector = "moveObjectsAtIndexes:toIndex:";
            let places = checked_indexes(m, this, selector, indexes, 0)?;
            let objects = places
                .into_iter()
                .map(|place| object_at(m, this, place))
                .collect::<Result<Vec<_>>>()?;
            let left = count(m, this)?.saturating_sub(objects.len() as u64);
            check_insertion(m, this, selector, index, left)?;
            holding(m, &objects, |m| {
                send::<()>(m, this, "removeObjectsAtIndexes:", (indexes,))?;
                replace(m, this, index..index, &objects)
            })
        },
    );
}

/// An array or set that shows the ordered set as it changes.
fn new_view(m: &mut Machine, this: Id, class: &'static str) -> Result<Id> {
    let viewed = objc::retain(m, this)?;
    instantiate(m, class, View { viewed }).and_then(|view| objc::autorelease(m, view))
}

fn describe_view(c: &mut ClassBuilder) {
    c.state::<View>();
    c.method("count", |m: &mut Machine, this: Id| {
        count(m, View::viewed.get(m, this)?)
    });
    c.method("objectEnumerator", |m: &mut Machine, this: Id| {
        send::<Id>(m, View::viewed.get(m, this)?, "objectEnumerator", ())
    });
}

pub fn exports(e: &mut Exports) {
    define_class(e, "NSOrderedSet", Some("NSObject"), describe_ordered_set);
    define_class(
        e,
        "NSMutableOrderedSet",
        Some("NSOrderedSet"),
        describe_mutable,
    );
    define_class(
        e,
        OrderedSet::PLACEHOLDER,
        Some("NSMutableOrderedSet"),
        cluster::describe_placeholder::<OrderedSet>,
    );
    define_class(e, "__NSOrderedSetI", Some("NSOrderedSet"), |c| {
        describe_concrete(c, false)
    });
    define_class(e, "__NSOrderedSetM", Some("NSMutableOrderedSet"), |c| {
        describe_concrete(c, true);
        c.method("insertObject:atIndex:", insert);
        c.method("removeObjectAtIndex:", remove_at);
        c.method("replaceObjectAtIndex:withObject:", replace_at);
    });
    define_class(e, "__NSOrderedSetArrayProxy", Some("NSArray"), |c| {
        describe_view(c);
        c.method("objectAtIndex:", |m: &mut Machine, this: Id, index: u64| {
            object_at(m, View::viewed.get(m, this)?, index)
        });
    });
    define_class(e, "__NSOrderedSetSetProxy", Some("NSSet"), |c| {
        describe_view(c);
        c.method("member:", |m: &mut Machine, this: Id, object: Id| {
            let viewed = View::viewed.get(m, this)?;
            match send(m, viewed, "indexOfObject:", (object,))? {
                NOT_FOUND => Ok(Id::NIL),
                index => object_at(m, viewed, index),
            }
        });
    });
}
