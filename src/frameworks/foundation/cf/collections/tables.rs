//! CFDictionary and CFSet.

use super::{apply, policy};
use crate::dyld::Exports;
use crate::frameworks::foundation::cf::Allocator;
use crate::frameworks::foundation::collection::buckets::MAX_CAPACITY_HINT;
use crate::frameworks::foundation::collection::cluster::{Cluster, concrete_name, instantiate};
use crate::frameworks::foundation::collection::list::{FROZEN, refuse_if_frozen};
use crate::frameworks::foundation::collection::table::{Table, TableData};
use crate::frameworks::foundation::collection::{read_objects, require, write_objects};
use crate::frameworks::foundation::dictionary::{
    self, Dictionary, dictionary_entries, dictionary_get, read_entries,
};
use crate::frameworks::foundation::set::{self, Set, set_items};
use crate::machine::{Machine, Ptr, Result};
use crate::objc::{ClassBuilder, Id, define_class, send};

const DICTIONARY: &str = "__NSCFDictionary";
const SET: &str = "__NSCFSet";

/// The table of a dictionary or set that these functions made.
fn own_table(m: &Machine, collection: Id) -> Result<Option<Table>> {
    m.note_read(collection.0)?;
    Ok(matches!(
        concrete_name(m, collection)?,
        b"__NSCFDictionary" | b"__NSCFSet"
    )
    .then(|| Table::of(collection)))
}

/// [`own_table`], for a change.
fn open_table(m: &mut Machine, collection: Id) -> Result<Option<Table>> {
    own_table(m, collection)?
        .map(|_| changeable(m, collection))
        .transpose()
}

fn changeable(m: &mut Machine, collection: Id) -> Result<Table> {
    let table = Table::of(collection);
    let is_set = concrete_name(m, collection)? == SET.as_bytes();
    refuse_if_frozen(m, table.mutations(), if is_set { SET } else { DICTIONARY }).map(|()| table)
}

fn frozen(m: &mut Machine, collection: Id) -> Result<Id> {
    Table::of(collection)
        .mutations()
        .write(m, FROZEN)
        .map(|()| collection)
}

/// In place of the methods that would change even a frozen table.
fn describe_removal(c: &mut ClassBuilder, selector: &'static str, argument: &'static str) {
    c.method(selector, move |m: &mut Machine, this: Id, key: Id| {
        require(m, this, selector, argument, key)?;
        changeable(m, this)?.remove(m, key)
    });
    c.method("removeAllObjects", |m: &mut Machine, this: Id| {
        changeable(m, this)?.clear(m)
    });
}

fn make_table(
    m: &mut Machine,
    class: &'static str,
    data: TableData,
    entries: &[(Id, Id)],
) -> Result<Id> {
    let collection = instantiate(m, class, data)?;
    entries
        .iter()
        .try_for_each(|&(key, value)| Table::of(collection).add(m, key, value).map(drop))
        .map(|()| collection)
}

fn make_dictionary(
    m: &mut Machine,
    keys: Ptr<()>,
    values: Ptr<()>,
    entries: &[(Id, Id)],
    capacity: u64,
) -> Result<Id> {
    let data = TableData::new(policy(m, keys, true)?, policy(m, values, false)?);
    make_table(m, DICTIONARY, data.in_device_order(capacity), entries)
}

fn make_set(m: &mut Machine, callbacks: Ptr<()>, values: Vec<Id>) -> Result<Id> {
    let (data, entries) = (
        TableData::of_keys(policy(m, callbacks, true)?).in_device_order(values.len() as u64),
        values.into_iter().map(|value| (value, Id::NIL)),
    );
    make_table(m, SET, data, &entries.collect::<Vec<_>>())
}

fn copy_table<C: Cluster>(
    m: &mut Machine,
    source: Id,
    class: &'static str,
    is_mutable: bool,
) -> Result<Id> {
    match own_table(m, source)? {
        Some(table) if is_mutable => table.duplicate(m, class),
        Some(table) => table.duplicate(m, class).and_then(|copy| frozen(m, copy)),
        None => C::copy(m, source, is_mutable),
    }
}

fn look_up(m: &mut Machine, dictionary: Id, key: Id) -> Result<Option<Id>> {
    crate::frameworks::foundation::inquiries::note_look_up(m, dictionary, key);
    match own_table(m, dictionary)? {
        Some(table) => Ok(table.find(m, key)?.map(|found| found.value)),
        None => Ok(Some(dictionary_get(m, dictionary, key)?).filter(|value| !value.is_nil())),
    }
}

fn member(m: &mut Machine, set: Id, value: Id) -> Result<Option<Id>> {
    match own_table(m, set)? {
        Some(table) => Ok(table.find(m, value)?.map(|found| found.key)),
        None => Ok(Some(send::<Id>(m, set, "member:", (value,))?).filter(|value| !value.is_nil())),
    }
}

fn set_value(m: &mut Machine, dictionary: Id, key: Id, value: Id) -> Result<()> {
    match open_table(m, dictionary)? {
        Some(table) => table.set(m, key, value),
        None => send(m, dictionary, "setObject:forKey:", (value, key)),
    }
}

fn add_member(m: &mut Machine, set: Id, value: Id) -> Result<()> {
    match open_table(m, set)? {
        Some(table) => table.add(m, value, Id::NIL).map(drop),
        None => send(m, set, "addObject:", (value,)),
    }
}

fn remove(m: &mut Machine, collection: Id, key: Id, selector: &str) -> Result<()> {
    match open_table(m, collection)? {
        Some(table) => table.remove(m, key),
        None => send(m, collection, selector, (key,)),
    }
}

fn export_lookups(
    e: &mut Exports,
    [get, if_present, contains]: [&'static str; 3],
    find: fn(&mut Machine, Id, Id) -> Result<Option<Id>>,
) {
    e.function(get, move |m: &mut Machine, collection: Id, key: Id| {
        Ok(find(m, collection, key)?.unwrap_or_default())
    });
    e.function(contains, move |m: &mut Machine, collection: Id, key: Id| {
        Ok(find(m, collection, key)?.is_some())
    });
    e.function(
        if_present,
        move |m: &mut Machine, collection: Id, key: Id, out: Ptr<Id>| {
            find(m, collection, key)?.map_or(Ok(false), |value| {
                out.write_unless_null(m, value).map(|()| true)
            })
        },
    );
}

pub fn export_dictionaries(e: &mut Exports) {
    define_class(e, DICTIONARY, Some("NSMutableDictionary"), |c| {
        dictionary::describe_mutable(c);
        describe_removal(c, "removeObjectForKey:", "key");
        const SET_OBJECT: &str = "setObject:forKey:";
        c.method(
            SET_OBJECT,
            |m: &mut Machine, this: Id, value: Id, key: Id| {
                require(m, this, SET_OBJECT, "key", key)?;
                require(m, this, SET_OBJECT, "object", value)?;
                changeable(m, this)?.set(m, key, value)
            },
        );
    });
    e.function(
        "CFDictionaryCreate",
        |m: &mut Machine,
         _: Allocator,
         keys: Ptr<Id>,
         values: Ptr<Id>,
         count: u64,
         for_keys: Ptr<()>,
         for_values: Ptr<()>| {
            make_dictionary(
                m,
                for_keys,
                for_values,
                &read_entries(m, values, keys, count)?,
                count,
            )
            .and_then(|dictionary| frozen(m, dictionary))
        },
    );
    e.function(
        "CFDictionaryCreateMutable",
        |m: &mut Machine, _: Allocator, capacity: u64, for_keys: Ptr<()>, for_values: Ptr<()>| {
            make_dictionary(
                m,
                for_keys,
                for_values,
                &[],
                capacity.min(MAX_CAPACITY_HINT),
            )
        },
    );
    e.function(
        "CFDictionaryCreateCopy",
        |m: &mut Machine, _: Allocator, source: Id| {
            copy_table::<Dictionary>(m, source, DICTIONARY, false)
        },
    );
    e.function(
        "CFDictionaryCreateMutableCopy",
        |m: &mut Machine, _: Allocator, _: i64, source: Id| {
            copy_table::<Dictionary>(m, source, DICTIONARY, true)
        },
    );
    export_lookups(
        e,
        [
            "CFDictionaryGetValue",
            "CFDictionaryGetValueIfPresent",
            "CFDictionaryContainsKey",
        ],
        look_up,
    );
    e.function(
        "CFDictionaryGetKeysAndValues",
        |m: &mut Machine, dictionary: Id, keys: Ptr<Id>, values: Ptr<Id>| {
            send::<()>(m, dictionary, "getObjects:andKeys:", (values, keys))
        },
    );
    e.function(
        "CFDictionaryApplyFunction",
        |m: &mut Machine, dictionary: Id, function: u64, context: u64| {
            dictionary_entries(m, dictionary)?
                .into_iter()
                .try_for_each(|(key, value)| m.call::<()>(function, (key, value, context)))
        },
    );
    e.function("CFDictionarySetValue", set_value);
    for (function, if_present) in [
        ("CFDictionaryAddValue", false),
        ("CFDictionaryReplaceValue", true),
    ] {
        e.function(
            function,
            move |m: &mut Machine, dictionary: Id, key: Id, value: Id| match look_up(
                m, dictionary, key,
            )?
            .is_some()
                == if_present
            {
                true => set_value(m, dictionary, key, value),
                false => Ok(()),
            },
        );
    }
    e.function(
        "CFDictionaryRemoveValue",
        |m: &mut Machine, dictionary: Id, key: Id| {
            remove(m, dictionary, key, "removeObjectForKey:")
        },
    );
}

pub fn export_sets(e: &mut Exports) {
    define_class(e, SET, Some("NSMutableSet"), |c| {
        set::describe_mutable(c);
        describe_removal(c, "removeObject:", "object");
        c.method("addObject:", |m: &mut Machine, this: Id, object: Id| {
            require(m, this, "addObject:", "object", object)?;
            changeable(m, this)?.add(m, object, Id::NIL).map(drop)
        });
    });
    e.function(
        "CFSetCreate",
        |m: &mut Machine, _: Allocator, values: Ptr<Id>, count: u64, callbacks: Ptr<()>| {
            make_set(m, callbacks, read_objects(m, values, count)?).and_then(|set| frozen(m, set))
        },
    );
    e.function(
        "CFSetCreateMutable",
        |m: &mut Machine, _: Allocator, _: i64, callbacks: Ptr<()>| {
            make_set(m, callbacks, Vec::new())
        },
    );
    e.function(
        "CFSetCreateCopy",
        |m: &mut Machine, _: Allocator, source: Id| copy_table::<Set>(m, source, SET, false),
    );
    e.function(
        "CFSetCreateMutableCopy",
        |m: &mut Machine, _: Allocator, _: i64, source: Id| copy_table::<Set>(m, source, SET, true),
    );
    export_lookups(
        e,
        [
            "CFSetGetValue",
            "CFSetGetValueIfPresent",
            "CFSetContainsValue",
        ],
        member,
    );
    e.function(
        "CFSetGetValues",
        |m: &mut Machine, set: Id, out: Ptr<Id>| {
            set_items(m, set).and_then(|values| write_objects(m, out, &values))
        },
    );
    e.function(
        "CFSetApplyFunction",
        |m: &mut Machine, set: Id, function: u64, context: u64| {
            set_items(m, set).and_then(|values| apply(m, values, function, context))
        },
    );
    e.function("CFSetAddValue", add_member);
    e.function("CFSetSetValue", |m: &mut Machine, set: Id, value: Id| {
        if let Some(table) = open_table(m, set)? {
            return match table.add(m, value, Id::NIL)? {
                Some(found) => table.set_key_at(m, found.position, value),
                None => Ok(()),
            };
        }
        if member(m, set, value)? != Some(value) {
            remove(m, set, value, "removeObject:")?;
        }
        add_member(m, set, value)
    });
    e.function("CFSetRemoveValue", |m: &mut Machine, set: Id, value: Id| {
        remove(m, set, value, "removeObject:")
    });
}
