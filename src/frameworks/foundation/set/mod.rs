//! NSSet and NSMutableSet: the cluster, its concrete classes and their primitive methods.

mod counted;
pub mod methods;

use super::array::{array_items, new_array};
use super::collection::cluster::{self, Cluster, concrete_name, describe_abstract, instantiate};
use super::collection::enumerator::{describe_enumeration_through, describe_table, drain};
use super::collection::policy::Policy;
use super::collection::require;
use super::collection::table::{Table, TableData};
use crate::dyld::Exports;
use crate::machine::{Machine, Result};
use crate::objc::{self, ClassBuilder, Id, define_class, send};

pub struct Set;

impl Cluster for Set {
    const NAME: &'static str = "NSSet";
    const MUTABLE_NAME: &'static str = "NSMutableSet";
    const PLACEHOLDER: &'static str = "__NSPlaceholderSet";
    type Item = Id;

    fn make(m: &mut Machine, items: &[Id], is_mutable: bool) -> Result<Id> {
        cluster::reject_nil::<Self>(m, items)?;
        let data = TableData::of_keys(Policy::STRONG).in_device_order(items.len() as u64);
        let set = instantiate(m, concrete_class(is_mutable, items.len() as u64), data)?;
        for &item in items {
            Table::of(set).add(m, item, Id::NIL)?;
        }
        Ok(set)
    }

    fn items(m: &mut Machine, set: Id) -> Result<Vec<Id>> {
        set_items(m, set)
    }

    fn copy(m: &mut Machine, set: Id, is_mutable: bool) -> Result<Id> {
        match table_of(m, set)? {
            Some(table) if table.0.read(m)?.keys == Policy::STRONG => {
                table.duplicate(m, concrete_class(is_mutable, table.len(m)?))
            }
            _ => set_items(m, set).and_then(|items| Self::make(m, &items, is_mutable)),
        }
    }

    fn init_subclass(m: &mut Machine, this: Id, items: &[Id]) -> Result<Id> {
        cluster::init_subclass_with_objects(m, this, items)
    }
}

fn concrete_class(is_mutable: bool, count: u64) -> &'static str {
    match (is_mutable, count) {
        (true, _) => "__NSSetM",
        (false, 1) => "__NSSingleObjectSetI",
        (false, _) => "__NSSetI",
    }
}

pub fn new_set(m: &mut Machine, items: &[Id]) -> Result<Id> {
    let set = Set::make(m, items, false)?;
    objc::autorelease(m, set)
}

pub fn table_of(m: &Machine, set: Id) -> Result<Option<Table>> {
    m.note_read(set.0)?;
    let is_table = matches!(
        concrete_name(m, set)?,
        b"__NSSetI" | b"__NSSetM" | b"__NSSingleObjectSetI" | b"__NSCFSet"
    );
    Ok(is_table.then(|| Table::of(set)))
}

/// Empty for nil. Reads any collection that has an `objectEnumerator`.
pub fn set_items(m: &mut Machine, set: Id) -> Result<Vec<Id>> {
    if let Some(table) = table_of(m, set)? {
        return table.keys(m);
    }
    let enumerator = send(m, set, "objectEnumerator", ())?;
    drain(m, enumerator)
}

pub fn exports(e: &mut Exports) {
    define_class(e, "NSSet", Some("NSObject"), |c| {
        cluster::describe_cluster::<Set>(c, "set");
        cluster::describe_object_factories::<Set>(
            c,
            ["setWithObject:", "setWithObjects:", "setWithObjects:count:"],
        );
        cluster::describe_conversion::<Set>(
            c,
            [
                "setWithArray:",
                "initWithArray:",
                "initWithArray:copyItems:",
            ],
            array_items,
        );
        cluster::describe_conversion::<Set>(
            c,
            ["setWithSet:", "initWithSet:", "initWithSet:copyItems:"],
            set_items,
        );
        describe_abstract(
            c,
            "NSSet",
            &[
                "count",
                "member:",
                "objectEnumerator",
                "initWithObjects:count:",
            ],
        );
        describe_enumeration_through(c, "objectEnumerator");
        describe_members(c);
        methods::describe_set(c);
    });
    define_class(e, "NSMutableSet", Some("NSSet"), |c| {
        methods::describe_mutable_set(c);
        cluster::describe_capacity(c, "setWithCapacity:");
        c.method("initWithObjects:count:", cluster::init_by_adding::<Set>);
        describe_abstract(c, "NSMutableSet", &["addObject:", "removeObject:"]);
    });
    define_class(e, Set::PLACEHOLDER, Some("NSMutableSet"), |c| {
        cluster::describe_object_placeholder::<Set>(c);
        cluster::describe_table_capacity::<Set>(c);
    });
    for name in ["__NSSetI", "__NSSingleObjectSetI"] {
        define_class(e, name, Some("NSSet"), |c| {
            describe_reading(c);
            cluster::describe_copy_as_retain(c);
        });
    }
    define_class(e, "NSCountedSet", Some("NSMutableSet"), counted::describe);
    define_class(e, "__NSSetM", Some("NSMutableSet"), describe_mutable);
}

/// What follows from `member:` and `objectEnumerator`.
pub fn describe_members(c: &mut ClassBuilder) {
    c.method(
        "containsObject:",
        |m: &mut Machine, this: Id, object: Id| {
            Ok(!send::<Id>(m, this, "member:", (object,))?.is_nil())
        },
    );
    c.method("allObjects", |m: &mut Machine, this: Id| {
        set_items(m, this).and_then(|items| new_array(m, &items))
    });
    c.method("anyObject", |m: &mut Machine, this: Id| {
        let enumerator: Id = send(m, this, "objectEnumerator", ())?;
        send::<Id>(m, enumerator, "nextObject", ())
    });
}

fn describe_reading(c: &mut ClassBuilder) {
    describe_table(c, "objectEnumerator");
    c.method("member:", |m: &mut Machine, this: Id, object: Id| {
        Ok(Table::of(this)
            .find(m, object)?
            .map_or(Id::NIL, |found| found.key))
    });
}

pub fn describe_mutable(c: &mut ClassBuilder) {
    describe_reading(c);
    c.method("addObject:", |m: &mut Machine, this: Id, object: Id| {
        require(m, this, "addObject:", "object", object)?;
        Table::of(this).add(m, object, Id::NIL).map(drop)
    });
    c.method("removeObject:", |m: &mut Machine, this: Id, object: Id| {
        require(m, this, "removeObject:", "object", object)?;
        Table::of(this).remove(m, object)
    });
    c.method("removeAllObjects", |m: &mut Machine, this: Id| {
        Table::of(this).clear(m)
    });
}
