//! The set methods that follow from the primitive ones.

use super::{new_set, set_items};
use crate::frameworks::foundation::array::new_array;
use crate::frameworks::foundation::collection::blocks::{Goal, describe_visit};
use crate::frameworks::foundation::collection::description::{self, describe_description};
use crate::frameworks::foundation::collection::sort::Comparator;
use crate::frameworks::foundation::collection::{
    all, describe_equality, describe_performing, filtered, holding, require, send_each,
};
use crate::machine::{Machine, Result};
use crate::objc::{ClassBuilder, Id, send};

fn contains(m: &mut Machine, set: Id, object: Id) -> Result<bool> {
    send(m, set, "containsObject:", (object,))
}

pub fn is_subset(m: &mut Machine, this: Id, other: Id) -> Result<bool> {
    set_items(m, this).and_then(|items| all(m, &items, |m, object| contains(m, other, object)))
}

/// For any two collections that have `containsObject:`, as are the functions below.
pub fn describe_relations(c: &mut ClassBuilder, [intersects, subset]: [&'static str; 2]) {
    c.method(subset, is_subset);
    c.method(intersects, |m: &mut Machine, this: Id, other: Id| {
        let items = set_items(m, this)?;
        Ok(!all(m, &items, |m, object| {
            Ok(!contains(m, other, object)?)
        })?)
    });
}

fn add_all(m: &mut Machine, this: Id, other: Id) -> Result<()> {
    set_items(m, other).and_then(|items| send_each(m, this, "addObject:", &items))
}

pub fn keep_members(
    m: &mut Machine,
    this: Id,
    mut test: impl FnMut(&mut Machine, Id) -> Result<bool>,
) -> Result<()> {
    let items = set_items(m, this)?;
    let unwanted = filtered(m, &items, |m, object| Ok(!test(m, object)?))?;
    send_each(m, this, "removeObject:", &unwanted)
}

pub fn describe_algebra(c: &mut ClassBuilder, [union, minus, intersect]: [&'static str; 3]) {
    c.method(union, add_all);
    c.method(minus, |m: &mut Machine, this: Id, other: Id| {
        set_items(m, other).and_then(|items| send_each(m, this, "removeObject:", &items))
    });
    c.method(intersect, |m: &mut Machine, this: Id, other: Id| {
        keep_members(m, this, |m, object| contains(m, other, object))
    });
}

fn with_added(m: &mut Machine, this: Id, added: &[Id]) -> Result<Id> {
    set_items(m, this).and_then(|items| new_set(m, &[&items, added].concat()))
}

pub fn describe_set(c: &mut ClassBuilder) {
    describe_description(c, description::set);
    describe_equality(c, "NSSet", "isEqualToSet:", is_subset);
    describe_performing(c, set_items);
    describe_relations(c, ["intersectsSet:", "isSubsetOfSet:"]);
    describe_visit(
        c,
        [
            "enumerateObjectsUsingBlock:",
            "enumerateObjectsWithOptions:usingBlock:",
        ],
        Goal::Visit,
        |m, this, visitor| {
            set_items(m, this)
                .and_then(|items| visitor.run_on_objects(m, &items))
                .map(drop)
        },
    );
    describe_visit(
        c,
        ["objectsPassingTest:", "objectsWithOptions:passingTest:"],
        Goal::All,
        |m, this, visitor| {
            let items = set_items(m, this)?;
            visitor
                .run_on_objects(m, &items)
                .and_then(|passed| new_set(m, &passed))
        },
    );
    c.method(
        "setByAddingObject:",
        |m: &mut Machine, this: Id, object: Id| {
            require(m, this, "setByAddingObject:", "object", object)?;
            with_added(m, this, &[object])
        },
    );
    for selector in ["setByAddingObjectsFromSet:", "setByAddingObjectsFromArray:"] {
        c.method(selector, |m: &mut Machine, this: Id, other: Id| {
            set_items(m, other).and_then(|added| with_added(m, this, &added))
        });
    }
    c.method(
        "sortedArrayUsingDescriptors:",
        |m: &mut Machine, this: Id, descriptors: Id| {
            let items = set_items(m, this)?;
            Comparator::Descriptors(descriptors)
                .sorted(m, items)
                .and_then(|sorted| new_array(m, &sorted))
        },
    );
}

pub fn describe_mutable_set(c: &mut ClassBuilder) {
    describe_algebra(c, ["unionSet:", "minusSet:", "intersectSet:"]);
    c.method("addObjectsFromArray:", add_all);
    c.method("removeAllObjects", |m: &mut Machine, this: Id| {
        keep_members(m, this, |_, _| Ok(false))
    });
    c.method("setSet:", |m: &mut Machine, this: Id, other: Id| {
        let items = set_items(m, other)?;
        holding(m, &items, |m| {
            send::<()>(m, this, "removeAllObjects", ())?;
            send_each(m, this, "addObject:", &items)
        })
    });
}
