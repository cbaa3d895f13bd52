//! NSMapTable, NSHashTable and NSPointerArray, which take `NSPointerFunctionsOptions`.

use std::fmt::Write;

use super::array::{describe_list, new_array};
use super::collection::cluster::instantiate;
use super::collection::describe_equality;
use super::collection::description::text_of;
use super::collection::enumerator::{
    FAST_ENUMERATION, State, Walk, describe_table, fill_batch, new_enumerator,
};
use super::collection::list::{List, ListData};
use super::collection::policy::Policy;
use super::collection::table::{Table, TableData};
use super::dictionary::new_dictionary;
use super::set::methods::{describe_algebra, describe_relations, is_subset};
use super::set::{self, new_set};
use super::string::new_string;
use crate::dyld::Exports;
use crate::frameworks::support::objects::{construct, misuse};
use crate::machine::{Machine, Ptr, Result, Stop};
use crate::objc::{Class, ClassBuilder, Id, define_class};

const STRONG: u64 = 0;
const ZEROING_WEAK: u64 = 1;
const OPAQUE_MEMORY: u64 = 2;
const WEAK: u64 = 5;
const OBJECT: u64 = 0;
const OPAQUE_PERSONALITY: u64 = 1;
const OBJECT_POINTER: u64 = 2;
const INTEGER: u64 = 5;
const COPY_IN: u64 = 1 << 16;

fn policy(options: u64) -> Result<Policy> {
    let unimplemented =
        || Stop::unimplemented(format!("the NSPointerFunctionsOptions {options:#x}"));
    let owner = match (options & 0xff, options & COPY_IN != 0) {
        (STRONG, false) => Policy::STRONG,
        (STRONG, true) => Policy::COPIED,
        (WEAK, false) => Policy::WEAK,
        (ZEROING_WEAK | OPAQUE_MEMORY, false) => Policy::UNOWNED,
        _ => return Err(unimplemented()),
    };
    match options >> 8 & 0xff {
        OBJECT => Ok(owner),
        OBJECT_POINTER => Ok(owner.by_address()),
        OPAQUE_PERSONALITY if owner.is_weak() => Ok(owner.by_address()),
        OPAQUE_PERSONALITY | INTEGER => Ok(Policy::OPAQUE),
        _ => Err(unimplemented()),
    }
}

fn describe_copies(c: &mut ClassBuilder, copy: fn(&mut Machine, Id) -> Result<Id>) {
    for selector in ["copyWithZone:", "mutableCopyWithZone:"] {
        c.method(selector, move |m: &mut Machine, this: Id, _: Ptr<()>| {
            copy(m, this)
        });
    }
}

fn shown(m: &mut Machine, policy: Policy, word: Id) -> Result<String> {
    if policy.holds_objects() {
        text_of(m, word)
    } else {
        Ok(format!("{:#x}", word.0))
    }
}

fn describe_listing(c: &mut ClassBuilder, class: &'static str, has_values: bool) {
    c.method("description", move |m: &mut Machine, this: Id| {
        let (data, mut text) = (Table::of(this).0.read(m)?, format!("{class} {{\n"));
        for (index, (key, value)) in Table::of(this).entries(m)?.into_iter().enumerate() {
            let value = if has_values {
                format!(" -> {}", shown(m, data.values, value)?)
            } else {
                String::new()
            };
            let _ = writeln!(text, "[{index}] {}{value}", shown(m, data.keys, key)?);
        }
        new_string(m, &(text + "}\n"))
    });
}

fn describe_map_table(c: &mut ClassBuilder) {
    const INIT: &str = "initWithKeyOptions:valueOptions:capacity:";
    describe_table(c, "keyEnumerator");
    describe_copies(c, |m, this| Table::of(this).duplicate(m, "NSMapTable"));
    describe_listing(c, "NSMapTable", true);
    c.method(
        INIT,
        |m: &mut Machine, this: Id, keys: u64, values: u64, _: u64| {
            TableData::of(this)
                .write(m, TableData::new(policy(keys)?, policy(values)?))
                .map(|()| this)
        },
    );
    c.class_method(
        "mapTableWithKeyOptions:valueOptions:",
        |m: &mut Machine, class: Class, keys: u64, values: u64| {
            construct(m, class, INIT, (keys, values, 0u64))
        },
    );
    for (selector, keys, values) in [
        ("strongToStrongObjectsMapTable", STRONG, STRONG),
        ("strongToWeakObjectsMapTable", STRONG, WEAK),
        ("weakToStrongObjectsMapTable", WEAK, STRONG),
        ("weakToWeakObjectsMapTable", WEAK, WEAK),
    ] {
        c.class_method(selector, move |m: &mut Machine, class: Class| {
            construct(m, class, INIT, (keys, values, 0u64))
        });
    }
    c.method("objectForKey:", |m: &mut Machine, this: Id, key: Id| {
        Table::of(this).get(m, key)
    });
    c.method(
        "setObject:forKey:",
        |m: &mut Machine, this: Id, value: Id, key: Id| {
            let data = Table::of(this).0.read(m)?;
            let is_ignored = key.is_nil() && data.keys.holds_objects()
                || value.is_nil() && data.values.holds_objects();
            if is_ignored {
                Ok(())
            } else {
                Table::of(this).set(m, key, value)
            }
        },
    );
    c.method(
        "removeObjectForKey:",
        |m: &mut Machine, this: Id, key: Id| Table::of(this).remove(m, key),
    );
    c.method("removeAllObjects", |m: &mut Machine, this: Id| {
        Table::of(this).clear(m)
    });
    c.method("objectEnumerator", |m: &mut Machine, this: Id| {
        new_enumerator(m, this, Walk::TableValues, Table::of(this).mutations())
    });
    c.method("dictionaryRepresentation", |m: &mut Machine, this: Id| {
        Table::of(this)
            .entries(m)
            .and_then(|entries| new_dictionary(m, &entries))
    });
}

fn describe_hash_table(c: &mut ClassBuilder) {
    const INIT: &str = "initWithOptions:capacity:";
    set::describe_mutable(c);
    set::describe_members(c);
    describe_copies(c, |m, this| Table::of(this).duplicate(m, "NSHashTable"));
    describe_listing(c, "NSHashTable", false);
    describe_equality(c, "NSHashTable", "isEqualToHashTable:", is_subset);
    describe_relations(c, ["intersectsHashTable:", "isSubsetOfHashTable:"]);
    describe_algebra(
        c,
        ["unionHashTable:", "minusHashTable:", "intersectHashTable:"],
    );
    c.method(INIT, |m: &mut Machine, this: Id, options: u64, _: u64| {
        TableData::of(this)
            .write(m, TableData::of_keys(policy(options)?))
            .map(|()| this)
    });
    c.class_method(
        "hashTableWithOptions:",
        |m: &mut Machine, class: Class, options: u64| construct(m, class, INIT, (options, 0u64)),
    );
    c.class_method("weakObjectsHashTable", |m: &mut Machine, class: Class| {
        construct(m, class, INIT, (WEAK, 0u64))
    });
    c.method(
        "addObject:",
        |m: &mut Machine, this: Id, object: Id| match object {
            Id::NIL => Ok(()),
            _ => Table::of(this).add(m, object, Id::NIL).map(drop),
        },
    );
    c.method("removeObject:", |m: &mut Machine, this: Id, object: Id| {
        Table::of(this).remove(m, object)
    });
    c.method("setRepresentation", |m: &mut Machine, this: Id| {
        Table::of(this).keys(m).and_then(|keys| new_set(m, &keys))
    });
}

fn pointer_at(m: &mut Machine, this: Id, index: u64) -> Result<Id> {
    let list = List::of(this);
    list.policy(m)?.load(m, list.get(m, index)?)
}

fn pointers(m: &mut Machine, this: Id) -> Result<Vec<Id>> {
    (0..List::of(this).len(m)?)
        .map(|index| pointer_at(m, this, index))
        .collect()
}

fn live_pointers(m: &mut Machine, this: Id) -> Result<Vec<Id>> {
    Ok(pointers(m, this)?
        .into_iter()
        .filter(|pointer| !pointer.is_nil())
        .collect())
}

/// The list, if `index` is inside it or, for an insertion, just past its end.
fn checked(m: &mut Machine, this: Id, selector: &str, verb: &str, index: u64) -> Result<List> {
    let count = List::of(this).len(m)?;
    match index < count || index == count && verb == "insert" {
        true => Ok(List::of(this)),
        false => Err(misuse(
            m,
            "NSRangeException",
            this,
            selector,
            format!("attempt to {verb} pointer at index {index} beyond bounds {count}"),
        )),
    }
}

fn describe_pointer_array(c: &mut ClassBuilder) {
    const INIT: &str = "initWithOptions:";
    describe_list(c);
    describe_copies(c, |m, this| {
        let (policy, pointers) = (List::of(this).policy(m)?, pointers(m, this)?);
        let copy = instantiate(m, "NSPointerArray", ListData::new(policy))?;
        List::of(copy).splice(m, 0, 0, &pointers).map(|()| copy)
    });
    c.method(INIT, |m: &mut Machine, this: Id, options: u64| {
        ListData::of(this)
            .write(m, ListData::new(policy(options)?))
            .map(|()| this)
    });
    c.class_method(
        "pointerArrayWithOptions:",
        |m: &mut Machine, class: Class, options: u64| construct(m, class, INIT, (options,)),
    );
    for (selector, options) in [
        ("strongObjectsPointerArray", STRONG),
        ("weakObjectsPointerArray", WEAK),
    ] {
        c.class_method(selector, move |m: &mut Machine, class: Class| {
            construct(m, class, INIT, (options,))
        });
    }
    c.method("count", |m: &mut Machine, this: Id| List::of(this).len(m));
    c.method("setCount:", |m: &mut Machine, this: Id, count: u64| {
        let list = List::of(this);
        list.splice(m, count, u64::MAX, &[])?;
        (list.len(m)?..count)
            .try_for_each(|_| m.count_host_call().and_then(|()| list.push(m, Id::NIL)))
    });
    c.method(
        "pointerAtIndex:",
        |m: &mut Machine, this: Id, index: u64| {
            checked(m, this, "pointerAtIndex:", "access", index)?;
            Ok(Ptr::<()>::new(pointer_at(m, this, index)?.0))
        },
    );
    c.method(
        "addPointer:",
        |m: &mut Machine, this: Id, pointer: Ptr<()>| List::of(this).push(m, Id(pointer.0)),
    );
    c.method(
        "insertPointer:atIndex:",
        |m: &mut Machine, this: Id, pointer: Ptr<()>, index: u64| {
            checked(m, this, "insertPointer:atIndex:", "insert", index)?.splice(
                m,
                index,
                0,
                &[Id(pointer.0)],
            )
        },
    );
    c.method(
        "replacePointerAtIndex:withPointer:",
        |m: &mut Machine, this: Id, index: u64, pointer: Ptr<()>| {
            checked(
                m,
                this,
                "replacePointerAtIndex:withPointer:",
                "replace",
                index,
            )?
            .splice(m, index, 1, &[Id(pointer.0)])
        },
    );
    c.method(
        "removePointerAtIndex:",
        |m: &mut Machine, this: Id, index: u64| {
            checked(m, this, "removePointerAtIndex:", "remove", index)?.splice(m, index, 1, &[])
        },
    );
    c.method("compact", |m: &mut Machine, this: Id| {
        live_pointers(m, this).and_then(|live| List::of(this).splice(m, 0, u64::MAX, &live))
    });
    c.method("allObjects", |m: &mut Machine, this: Id| {
        live_pointers(m, this).and_then(|live| new_array(m, &live))
    });
    c.method(
        FAST_ENUMERATION,
        |m: &mut Machine, this: Id, state: Ptr<State>, buffer: Ptr<Id>, capacity: u64| {
            let list = List::of(this);
            fill_batch(
                m,
                (state, buffer, capacity.min(1)),
                list.mutations(),
                |m, index| {
                    (index < list.len(m)?)
                        .then(|| Ok((pointer_at(m, this, index)?, index + 1)))
                        .transpose()
                },
            )
        },
    );
}

pub fn exports(e: &mut Exports) {
    define_class(e, "NSMapTable", Some("NSObject"), describe_map_table);
    define_class(e, "NSHashTable", Some("NSObject"), describe_hash_table);
    define_class(
        e,
        "NSPointerArray",
        Some("NSObject"),
        describe_pointer_array,
    );
}
