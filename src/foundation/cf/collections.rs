//! CFArray, CFDictionary and CFSet. Those made here follow their callbacks; any other is sent messages.

use super::Allocator;
use crate::dyld::{self, Exports};
use crate::foundation::array::mutation::replace;
use crate::foundation::array::{self, Array, array_items, mutable_list, object_at};
use crate::foundation::collection::cluster::{Cluster, concrete_name, instantiate};
use crate::foundation::collection::list::{List, ListData};
use crate::foundation::collection::policy::{Callbacks, Policy};
use crate::foundation::collection::sort::Comparator;
use crate::foundation::collection::table::{Table, TableData};
use crate::foundation::collection::{check_range, count, read_objects, write_objects};
use crate::foundation::dictionary::{
    self, Dictionary, dictionary_entries, dictionary_get, read_entries,
};
use crate::foundation::range::NSRange;
use crate::foundation::set::{self, Set, set_items};
use crate::machine::{Machine, Ptr, Result};
use crate::objc::{self, Id, define_class, send};

/// The callbacks for objects; `retain` names the function that takes ownership.
fn object_callbacks(m: &mut Machine, retain: &str) -> Result<Callbacks> {
    let mut address = |name| dyld::system_symbol(m, name);
    Ok(Callbacks {
        version: 0,
        retain: address(retain)?,
        release: address("__CFTypeCollectionRelease")?,
        describe: address("CFCopyDescription")?,
        equal: address("CFEqual")?,
        hash: address("CFHash")?,
    })
}

const RETAIN: &str = "__CFTypeCollectionRetain";
const COPY: &str = "__CFStringCollectionCopy";

fn policy(m: &mut Machine, callbacks: Ptr<()>, has_hash: bool) -> Result<Policy> {
    if callbacks.is_null() {
        return Ok(Policy::OPAQUE);
    }
    let standard = object_callbacks(m, RETAIN)?;
    let (mut given, size) = (
        standard,
        size_of::<Callbacks>() - if has_hash { 0 } else { 8 },
    );
    bytemuck::bytes_of_mut(&mut given)[..size]
        .copy_from_slice(m.mem.bytes(callbacks.0, size as u64)?);
    if given == standard {
        Ok(Policy::STRONG)
    } else {
        Policy::custom(m, given)
    }
}

fn array_policy(m: &Machine, array: Id) -> Result<Policy> {
    mutable_list(m, array)?.map_or(Ok(Policy::STRONG), |list| list.policy(m))
}

fn make_array(m: &mut Machine, policy: Policy, items: &[Id], is_mutable: bool) -> Result<Id> {
    if policy == Policy::STRONG && !is_mutable {
        return Array::make(m, items, false);
    }
    let array = instantiate(m, "__NSCFArray", ListData::new(policy))?;
    List::of(array).splice(m, 0, 0, items).map(|()| array)
}

fn copy_array(m: &mut Machine, array: Id, is_mutable: bool) -> Result<Id> {
    let (policy, items) = (
        array_policy(m, array)?.duplicate(m)?,
        array_items(m, array)?,
    );
    make_array(m, policy, &items, is_mutable)
}

fn values_in(m: &mut Machine, array: Id, range: NSRange) -> Result<Vec<Id>> {
    check_range(m, array, "getObjects:range:", range)?
        .map(|index| object_at(m, array, index))
        .collect()
}

fn replace_values(m: &mut Machine, array: Id, range: NSRange, values: &[Id]) -> Result<()> {
    check_range(m, array, "replaceObjectsInRange:withObjects:count:", range)
        .and_then(|range| replace(m, array, range, values))
}

fn append(m: &mut Machine, array: Id, values: &[Id]) -> Result<()> {
    count(m, array).and_then(|end| replace(m, array, end..end, values))
}

fn first_index(m: &mut Machine, array: Id, range: NSRange, value: Id) -> Result<i64> {
    let policy = array_policy(m, array)?;
    for index in check_range(m, array, "indexOfObject:inRange:", range)? {
        let candidate = object_at(m, array, index)?;
        if policy.equal(m, value, candidate)? {
            return Ok(index as i64);
        }
    }
    Ok(-1)
}

fn apply(m: &mut Machine, values: Vec<Id>, function: u64, context: u64) -> Result<()> {
    values
        .into_iter()
        .try_for_each(|value| m.call(function, (value, context)))
}

fn export_arrays(e: &mut Exports) {
    define_class(
        e,
        "__NSCFArray",
        Some("NSMutableArray"),
        array::describe_mutable,
    );
    e.function(
        "CFArrayCreate",
        |m: &mut Machine, _: Allocator, values: Ptr<Id>, count: u64, callbacks: Ptr<()>| {
            let (policy, values) = (
                policy(m, callbacks, false)?,
                read_objects(m, values, count)?,
            );
            make_array(m, policy, &values, false)
        },
    );
    e.function(
        "CFArrayCreateMutable",
        |m: &mut Machine, _: Allocator, _: i64, callbacks: Ptr<()>| {
            policy(m, callbacks, false).and_then(|policy| make_array(m, policy, &[], true))
        },
    );
    e.function(
        "CFArrayCreateCopy",
        |m: &mut Machine, _: Allocator, array: Id| copy_array(m, array, false),
    );
    e.function(
        "CFArrayCreateMutableCopy",
        |m: &mut Machine, _: Allocator, _: i64, array: Id| copy_array(m, array, true),
    );
    e.function("CFArrayGetValueAtIndex", object_at);
    e.function(
        "CFArrayGetValues",
        |m: &mut Machine, array: Id, range: NSRange, out: Ptr<Id>| {
            values_in(m, array, range).and_then(|values| write_objects(m, out, &values))
        },
    );
    e.function("CFArrayGetFirstIndexOfValue", first_index);
    e.function(
        "CFArrayContainsValue",
        |m: &mut Machine, array: Id, range: NSRange, value: Id| {
            Ok(first_index(m, array, range, value)? >= 0)
        },
    );
    e.function(
        "CFArrayApplyFunction",
        |m: &mut Machine, array: Id, range: NSRange, function: u64, context: u64| {
            values_in(m, array, range).and_then(|values| apply(m, values, function, context))
        },
    );
    e.function(
        "CFArrayAppendValue",
        |m: &mut Machine, array: Id, value: Id| append(m, array, &[value]),
    );
    e.function(
        "CFArrayAppendArray",
        |m: &mut Machine, array: Id, other: Id, range: NSRange| {
            values_in(m, other, range).and_then(|values| append(m, array, &values))
        },
    );
    e.function(
        "CFArrayInsertValueAtIndex",
        |m: &mut Machine, array: Id, index: u64, value: Id| {
            replace_values(m, array, NSRange::new(index, 0), &[value])
        },
    );
    e.function(
        "CFArraySetValueAtIndex",
        |m: &mut Machine, array: Id, index: u64, value: Id| {
            let length = (index != count(m, array)?).into();
            replace_values(m, array, NSRange::new(index, length), &[value])
        },
    );
    e.function(
        "CFArrayRemoveValueAtIndex",
        |m: &mut Machine, array: Id, index: u64| {
            replace_values(m, array, NSRange::new(index, 1), &[])
        },
    );
    e.function(
        "CFArrayReplaceValues",
        |m: &mut Machine, array: Id, range: NSRange, values: Ptr<Id>, count: u64| {
            replace_values(m, array, range, &read_objects(m, values, count)?)
        },
    );
    e.function(
        "CFArraySortValues",
        |m: &mut Machine, array: Id, range: NSRange, function: u64, context: Ptr<()>| {
            let values = values_in(m, array, range)?;
            Comparator::Function(function, context)
                .sorted(m, values)
                .and_then(|sorted| replace_values(m, array, range, &sorted))
        },
    );
}

const DICTIONARY: &str = "__NSCFDictionary";
const SET: &str = "__NSCFSet";

/// The table of a dictionary or set that these functions made.
fn own_table(m: &Machine, collection: Id) -> Result<Option<Table>> {
    Ok(matches!(
        concrete_name(m, collection)?,
        b"__NSCFDictionary" | b"__NSCFSet"
    )
    .then(|| Table::of(collection)))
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
) -> Result<Id> {
    let data = TableData::new(policy(m, keys, true)?, policy(m, values, false)?);
    make_table(m, DICTIONARY, data, entries)
}

fn make_set(m: &mut Machine, callbacks: Ptr<()>, values: Vec<Id>) -> Result<Id> {
    let (data, entries) = (
        TableData::of_keys(policy(m, callbacks, true)?),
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
        Some(table) => table.duplicate(m, class),
        None => C::items(m, source).and_then(|items| C::make(m, &items, is_mutable)),
    }
}

fn look_up(m: &mut Machine, dictionary: Id, key: Id) -> Result<Option<Id>> {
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
    match own_table(m, dictionary)? {
        Some(table) => table.set(m, key, value),
        None => send(m, dictionary, "setObject:forKey:", (value, key)),
    }
}

fn add_member(m: &mut Machine, set: Id, value: Id) -> Result<()> {
    match own_table(m, set)? {
        Some(table) => table.add(m, value, Id::NIL).map(drop),
        None => send(m, set, "addObject:", (value,)),
    }
}

fn remove(m: &mut Machine, collection: Id, key: Id, selector: &str) -> Result<()> {
    match own_table(m, collection)? {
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

fn export_dictionaries(e: &mut Exports) {
    define_class(
        e,
        DICTIONARY,
        Some("NSMutableDictionary"),
        dictionary::describe_mutable,
    );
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
            )
        },
    );
    e.function(
        "CFDictionaryCreateMutable",
        |m: &mut Machine, _: Allocator, _: i64, for_keys: Ptr<()>, for_values: Ptr<()>| {
            make_dictionary(m, for_keys, for_values, &[])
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

fn export_sets(e: &mut Exports) {
    define_class(e, SET, Some("NSMutableSet"), set::describe_mutable);
    e.function(
        "CFSetCreate",
        |m: &mut Machine, _: Allocator, values: Ptr<Id>, count: u64, callbacks: Ptr<()>| {
            make_set(m, callbacks, read_objects(m, values, count)?)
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
        if member(m, set, value)? != Some(value) {
            remove(m, set, value, "removeObject:")?;
        }
        add_member(m, set, value)
    });
    e.function("CFSetRemoveValue", |m: &mut Machine, set: Id, value: Id| {
        remove(m, set, value, "removeObject:")
    });
}

pub fn exports(e: &mut Exports) {
    e.function(RETAIN, |m: &mut Machine, _: Allocator, object: Id| {
        objc::retain(m, object)
    });
    e.function(COPY, |m: &mut Machine, _: Allocator, object: Id| {
        send::<Id>(m, object, "copy", ())
    });
    e.function(
        "__CFTypeCollectionRelease",
        |m: &mut Machine, _: Allocator, object: Id| objc::release(m, object),
    );
    for (name, retain) in [
        ("kCFTypeArrayCallBacks", RETAIN),
        ("kCFTypeDictionaryKeyCallBacks", RETAIN),
        ("kCFTypeDictionaryValueCallBacks", RETAIN),
        ("kCFTypeSetCallBacks", RETAIN),
        ("kCFCopyStringDictionaryKeyCallBacks", COPY),
        ("kCFCopyStringSetCallBacks", COPY),
    ] {
        e.symbol(name, move |m| {
            object_callbacks(m, retain).and_then(|callbacks| m.static_value(callbacks))
        });
    }
    for kind in ["Array", "Dictionary", "Set"] {
        e.function(format!("CF{kind}GetCount"), count);
        e.function(
            format!("CF{kind}RemoveAllValues"),
            |m: &mut Machine, collection: Id| send::<()>(m, collection, "removeAllObjects", ()),
        );
    }
    export_arrays(e);
    export_dictionaries(e);
    export_sets(e);
}
