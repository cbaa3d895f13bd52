//! NSDictionary and NSMutableDictionary: the cluster, its concrete classes and their primitive methods.

mod methods;
mod shared_keys;

use super::array::{array_items, new_array};
use super::collection::cluster::{
    self, Cluster, concrete_name, create, describe_abstract, init, instantiate,
};
use super::collection::enumerator::{
    Walk, describe_enumeration_through, describe_table, drain, new_enumerator,
};
use super::collection::policy::Policy;
use super::collection::table::{Table, TableData};
use super::collection::{
    are_equal, invalid_argument, method_label, read_objects, release_all, require, with_buffer,
};
use super::inquiries::note_look_up;
use super::string::string_value;
use crate::dyld::{self, Exports};
use crate::frameworks::support::objects::is_kind_of;
use crate::machine::{Machine, Ptr, Result, Variadic};
use crate::objc::{self, Class, ClassBuilder, Id, define_class, send};

pub struct Dictionary;

impl Cluster for Dictionary {
    const NAME: &'static str = "NSDictionary";
    const MUTABLE_NAME: &'static str = "NSMutableDictionary";
    const PLACEHOLDER: &'static str = "__NSPlaceholderDictionary";
    const INITIALIZER: &'static str = "initWithObjects:forKeys:count:";
    type Item = (Id, Id);

    fn make(m: &mut Machine, entries: &[(Id, Id)], is_mutable: bool) -> Result<Id> {
        if let Some(index) = entries
            .iter()
            .position(|(key, value)| key.is_nil() || value.is_nil())
        {
            return Err(invalid_argument(
                m,
                format!(
                    "*** -[__NSPlaceholderDictionary initWithObjects:forKeys:count:]: attempt to insert nil object from objects[{index}]"
                ),
            ));
        }
        make_with_capacity(m, entries, is_mutable, entries.len() as u64)
    }

    fn copy(m: &mut Machine, dictionary: Id, is_mutable: bool) -> Result<Id> {
        if let Some(table) = table_of(m, dictionary)?
            && let Some(class) = concrete_class(is_mutable, table.len(m)?)
            && let TableData {
                keys: Policy::COPIED | Policy::STRONG,
                values: Policy::STRONG,
                ..
            } = table.0.read(m)?
        {
            return table.duplicate_with(m, class, empty_table());
        }
        let entries = dictionary_entries(m, dictionary)?;
        // A device's copy of a mutable one is a new object even then, and not the one empty dictionary.
        if entries.is_empty() && !is_mutable && is_kind_of(m, dictionary, "__NSDictionaryM")? {
            return instantiate(m, "__NSDictionaryI", empty_table().in_device_order(0));
        }
        Self::make(m, &entries, is_mutable)
    }

    fn items(m: &mut Machine, dictionary: Id) -> Result<Vec<(Id, Id)>> {
        dictionary_entries(m, dictionary)
    }

    fn init_subclass(m: &mut Machine, this: Id, entries: &[(Id, Id)]) -> Result<Id> {
        let (mut both, keys): (Vec<Id>, Vec<Id>) =
            entries.iter().map(|&(key, value)| (value, key)).unzip();
        both.extend(keys);
        let count = entries.len() as u64;
        with_buffer(m, &both, |m, values| {
            send(
                m,
                this,
                "initWithObjects:forKeys:count:",
                (values, values.at(count), count),
            )
        })
    }
}

fn empty_table() -> TableData {
    TableData::new(Policy::COPIED, Policy::STRONG)
}

/// `None` for the one empty dictionary.
fn concrete_class(is_mutable: bool, count: u64) -> Option<&'static str> {
    match (is_mutable, count) {
        (true, _) => Some("__NSDictionaryM"),
        (false, 0) => None,
        (false, 1) => Some("__NSSingleEntryDictionaryI"),
        (false, _) => Some("__NSDictionaryI"),
    }
}

/// An owned dictionary, in the order of one that began with room for `capacity` entries.
pub fn make_with_capacity(
    m: &mut Machine,
    entries: &[(Id, Id)],
    is_mutable: bool,
    capacity: u64,
) -> Result<Id> {
    let Some(class) = concrete_class(is_mutable, entries.len() as u64) else {
        return dyld::system_symbol(m, "__NSDictionary0__struct").map(Id);
    };
    let dictionary = instantiate(m, class, empty_table().in_device_order(capacity))?;
    for &(key, value) in entries {
        Table::of(dictionary).add(m, key, value)?;
    }
    Ok(dictionary)
}

/// Each entry is a key and its value. Of two equal keys, the first counts.
pub fn new_dictionary(m: &mut Machine, entries: &[(Id, Id)]) -> Result<Id> {
    let dictionary = Dictionary::make(m, entries, false)?;
    objc::autorelease(m, dictionary)
}

pub fn new_mutable_dictionary(m: &mut Machine, entries: &[(Id, Id)]) -> Result<Id> {
    let dictionary = Dictionary::make(m, entries, true)?;
    objc::autorelease(m, dictionary)
}

/// An empty mutable dictionary that keeps the order of insertion, for objemu's own records.
pub fn new_ordered_dictionary(m: &mut Machine) -> Result<Id> {
    let dictionary = instantiate(m, "__NSDictionaryM", empty_table())?;
    objc::autorelease(m, dictionary)
}

pub fn table_of(m: &Machine, dictionary: Id) -> Result<Option<Table>> {
    m.note_read(dictionary.0)?;
    let is_table = matches!(
        concrete_name(m, dictionary)?,
        b"__NSDictionaryI"
            | b"__NSDictionaryM"
            | b"__NSSingleEntryDictionaryI"
            | b"__NSCFDictionary"
    );
    Ok(is_table.then(|| Table::of(dictionary)))
}

/// Each key with its value; empty for nil.
pub fn dictionary_entries(m: &mut Machine, dictionary: Id) -> Result<Vec<(Id, Id)>> {
    if let Some(table) = table_of(m, dictionary)? {
        return table.entries(m);
    }
    if concrete_name(m, dictionary)? == b"NSConstantDictionary" {
        return constant_entries(m, dictionary);
    }
    let enumerator = send(m, dictionary, "keyEnumerator", ())?;
    drain(m, enumerator)?
        .into_iter()
        .map(|key| Ok((key, dictionary_get(m, dictionary, key)?)))
        .collect()
}

/// Nil for a missing key.
pub fn dictionary_get(m: &mut Machine, dictionary: Id, key: Id) -> Result<Id> {
    super::string::note_comparison(m, [Id::NIL, key])?;
    match table_of(m, dictionary)? {
        Some(table) => {
            note_look_up(m, dictionary, key);
            table.get(m, key)
        }
        None => send(m, dictionary, "objectForKey:", (key,)),
    }
}

pub fn exports(e: &mut Exports) {
    shared_keys::exports(e);
    define_class(e, "NSDictionary", Some("NSObject"), |c| {
        cluster::describe_cluster::<Dictionary>(c, "dictionary");
        describe_creation(c);
        methods::describe_dictionary(c);
        describe_abstract(
            c,
            "NSDictionary",
            &[
                "count",
                "objectForKey:",
                "keyEnumerator",
                "initWithObjects:forKeys:count:",
            ],
        );
        describe_enumeration_through(c, "keyEnumerator");
        c.method("objectForKeyedSubscript:", dictionary_get);
        c.method("allKeys", |m: &mut Machine, this: Id| {
            column(m, this, |(key, _)| key)
        });
        c.method("allValues", |m: &mut Machine, this: Id| {
            column(m, this, |(_, value)| value)
        });
        c.method(
            "objectEnumerator",
            |m: &mut Machine, this: Id| match table_of(m, this)? {
                Some(table) => new_enumerator(m, this, Walk::TableValues, table.mutations()),
                None => enumerate_column(m, this, |(_, value)| value),
            },
        );
    });
    define_class(e, "NSMutableDictionary", Some("NSDictionary"), |c| {
        methods::describe_mutable_dictionary(c);
        cluster::describe_capacity(c, "dictionaryWithCapacity:");
        describe_abstract(
            c,
            "NSMutableDictionary",
            &["setObject:forKey:", "removeObjectForKey:"],
        );
        c.method("initWithObjects:forKeys:count:", init_by_setting);
        c.method(
            "setObject:forKeyedSubscript:",
            |m: &mut Machine, this: Id, value: Id, key: Id| {
                require(m, this, "setObject:forKeyedSubscript:", "key", key)?;
                match value {
                    Id::NIL => objc::tail_send::<()>(m, this, "removeObjectForKey:", &[key.0]),
                    _ => objc::tail_send(m, this, "setObject:forKey:", &[value.0, key.0]),
                }
            },
        );
    });
    define_class(
        e,
        Dictionary::PLACEHOLDER,
        Some("NSMutableDictionary"),
        |c| {
            cluster::describe_placeholder::<Dictionary>(c);
            cluster::describe_table_capacity::<Dictionary>(c);
            c.method("initWithObjects:forKeys:count:", init_by_setting);
        },
    );
    for name in ["__NSDictionaryI", "__NSSingleEntryDictionaryI"] {
        define_class(e, name, Some("NSDictionary"), |c| {
            describe_reading(c);
            cluster::describe_copy_as_retain(c);
        });
    }
    define_class(
        e,
        "__NSDictionaryM",
        Some("NSMutableDictionary"),
        describe_mutable,
    );
    for name in ["NSConstantDictionary", "__NSDictionary0"] {
        define_class(e, name, Some("NSDictionary"), describe_constant);
    }
    e.symbol("__NSDictionary0__struct", |m| {
        let class = objc::host_class(m, "__NSDictionary0")?;
        m.static_value([class.0, 0, 0, 0, 0])
    });
    cluster::pointer_constant(e, "__NSDictionary0__", "__NSDictionary0__struct");
}

fn column(m: &mut Machine, this: Id, pick: fn((Id, Id)) -> Id) -> Result<Id> {
    let objects: Vec<Id> = dictionary_entries(m, this)?.into_iter().map(pick).collect();
    new_array(m, &objects)
}

fn enumerate_column(m: &mut Machine, this: Id, pick: fn((Id, Id)) -> Id) -> Result<Id> {
    let array = column(m, this, pick)?;
    new_enumerator(m, array, Walk::Forward, Ptr::NULL)
}

pub fn read_entries(
    m: &Machine,
    values: Ptr<Id>,
    keys: Ptr<Id>,
    count: u64,
) -> Result<Vec<(Id, Id)>> {
    Ok(read_objects(m, keys, count)?
        .into_iter()
        .zip(read_objects(m, values, count)?)
        .collect())
}

fn paired(m: &mut Machine, values: Id, keys: Id) -> Result<Vec<(Id, Id)>> {
    let (values, keys) = (array_items(m, values)?, array_items(m, keys)?);
    if values.len() != keys.len() {
        return Err(invalid_argument(
            m,
            format!(
                "*** -[NSDictionary initWithObjects:forKeys:]: count of objects ({}) differs from count of keys ({})",
                values.len(),
                keys.len()
            ),
        ));
    }
    Ok(keys.into_iter().zip(values).collect())
}

fn alternating(m: &mut Machine, first: Id, rest: Variadic) -> Result<Vec<(Id, Id)>> {
    let objects = cluster::nil_terminated(m, first, rest)?;
    if objects.len() % 2 != 0 {
        return Err(invalid_argument(
            m,
            "+[NSDictionary dictionaryWithObjectsAndKeys:]: second object of each pair must be non-nil.  Or, did you forget to nil-terminate your parameter list?",
        ));
    }
    Ok(objects
        .chunks_exact(2)
        .map(|pair| (pair[1], pair[0]))
        .collect())
}

fn init_from(m: &mut Machine, this: Id, source: Id, should_copy: bool) -> Result<Id> {
    let entries = dictionary_entries(m, source)?;
    if !should_copy {
        return init::<Dictionary>(m, this, &entries);
    }
    let (keys, values): (Vec<Id>, Vec<Id>) = entries.into_iter().unzip();
    let values = cluster::copies(m, &values)?;
    let entries: Vec<_> = keys.into_iter().zip(values.iter().copied()).collect();
    let this = init::<Dictionary>(m, this, &entries)?;
    release_all(m, &values).map(|()| this)
}

fn init_by_setting(
    m: &mut Machine,
    this: Id,
    values: Ptr<Id>,
    keys: Ptr<Id>,
    count: u64,
) -> Result<Id> {
    let entries = read_entries(m, values, keys, count)?;
    if concrete_name(m, this)? == Dictionary::PLACEHOLDER.as_bytes() {
        return cluster::init_placeholder::<Dictionary>(m, this, &entries);
    }
    let this: Id = send(m, this, "initWithCapacity:", (count,))?;
    for (key, value) in entries {
        send::<()>(m, this, "setObject:forKey:", (value, key))?;
    }
    Ok(this)
}

fn describe_creation(c: &mut ClassBuilder) {
    c.class_method(
        "dictionaryWithObject:forKey:",
        |m: &mut Machine, class: Class, value: Id, key: Id| {
            create::<Dictionary>(m, class, &[(key, value)])
        },
    );
    c.class_method(
        "dictionaryWithObjects:forKeys:count:",
        |m: &mut Machine, class: Class, values: Ptr<Id>, keys: Ptr<Id>, count: u64| {
            create::<Dictionary>(m, class, &read_entries(m, values, keys, count)?)
        },
    );
    c.class_method(
        "dictionaryWithObjects:forKeys:",
        |m: &mut Machine, class: Class, values: Id, keys: Id| {
            paired(m, values, keys).and_then(|entries| create::<Dictionary>(m, class, &entries))
        },
    );
    c.class_method(
        "dictionaryWithObjectsAndKeys:",
        |m: &mut Machine, class: Class, first: Id, rest: Variadic| {
            alternating(m, first, rest).and_then(|entries| create::<Dictionary>(m, class, &entries))
        },
    );
    c.class_method(
        "dictionaryWithDictionary:",
        |m: &mut Machine, class: Class, source: Id| {
            dictionary_entries(m, source)
                .and_then(|entries| create::<Dictionary>(m, class, &entries))
        },
    );
    c.method(
        "initWithObjects:forKeys:",
        |m: &mut Machine, this: Id, values: Id, keys: Id| {
            paired(m, values, keys).and_then(|entries| init::<Dictionary>(m, this, &entries))
        },
    );
    c.method(
        "initWithObjectsAndKeys:",
        |m: &mut Machine, this: Id, first: Id, rest: Variadic| {
            alternating(m, first, rest).and_then(|entries| init::<Dictionary>(m, this, &entries))
        },
    );
    c.method(
        "initWithDictionary:",
        |m: &mut Machine, this: Id, source: Id| init_from(m, this, source, false),
    );
    c.method("initWithDictionary:copyItems:", init_from);
}

fn describe_reading(c: &mut ClassBuilder) {
    describe_table(c, "keyEnumerator");
    for selector in ["objectForKey:", "objectForKeyedSubscript:"] {
        c.method(selector, |m: &mut Machine, this: Id, key: Id| {
            note_look_up(m, this, key);
            Table::of(this).get(m, key)
        });
    }
}

pub fn describe_mutable(c: &mut ClassBuilder) {
    describe_reading(c);
    c.method(
        "setObject:forKey:",
        |m: &mut Machine, this: Id, value: Id, key: Id| {
            require(m, this, "setObject:forKey:", "key", key)?;
            if value.is_nil() {
                let description = send(m, key, "description", ())?;
                let (label, key) = (
                    method_label(m, this, "setObject:forKey:"),
                    string_value(m, description)?,
                );
                return Err(invalid_argument(
                    m,
                    format!("*** {label}: object cannot be nil (key: {key})"),
                ));
            }
            Table::of(this).set(m, key, value)
        },
    );
    c.method(
        "removeObjectForKey:",
        |m: &mut Machine, this: Id, key: Id| {
            require(m, this, "removeObjectForKey:", "key", key)?;
            Table::of(this).remove(m, key)
        },
    );
    c.method("removeAllObjects", |m: &mut Machine, this: Id| {
        Table::of(this).clear(m)
    });
}

objc::state!(
    /// A dictionary literal as the compiler lays it out.
    struct Constant {
        options: u64,
        count: u64,
        keys: Ptr<Id>,
        values: Ptr<Id>,
    }
);

fn constant_entries(m: &Machine, this: Id) -> Result<Vec<(Id, Id)>> {
    let constant = Constant::of(this).read(m)?;
    read_entries(m, constant.values, constant.keys, constant.count)
}

fn describe_constant(c: &mut ClassBuilder) {
    c.state::<Constant>();
    objc::describe_immortal(c);
    cluster::describe_copy_as_retain(c);
    c.method("count", |m: &mut Machine, this: Id| {
        Constant::count.get(m, this)
    });
    c.method("keyEnumerator", |m: &mut Machine, this: Id| {
        let keys: Vec<Id> = constant_entries(m, this)?
            .into_iter()
            .map(|(key, _)| key)
            .collect();
        let keys = new_array(m, &keys)?;
        new_enumerator(m, keys, Walk::Forward, Ptr::NULL)
    });
    c.method("objectForKey:", |m: &mut Machine, this: Id, wanted: Id| {
        note_look_up(m, this, wanted);
        for (key, value) in constant_entries(m, this)? {
            if are_equal(m, wanted, key)? {
                return Ok(value);
            }
        }
        Ok(Id::NIL)
    });
}
