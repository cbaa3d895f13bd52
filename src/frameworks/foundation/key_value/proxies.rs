//! `mutableArrayValueForKey:` and its kin: collections that pass each change to their owner.

use super::mutators::Mutator;
use super::observing::{
    Change, INSERTION, INTERSECT, MINUS, REMOVAL, REPLACEMENT, SET, UNION, changing, original_class,
};
use super::{find_accessor, find_variable, key_text, runtime_call, split_path};
use crate::dyld::Exports;
use crate::frameworks::foundation::array::{array_items, new_array};
use crate::frameworks::foundation::collection::{count, filtered, require};
use crate::frameworks::foundation::index_set::{index_ranges, new_index_set};
use crate::frameworks::foundation::range::NOT_FOUND;
use crate::frameworks::foundation::set::{new_set, set_items};
use crate::frameworks::foundation::string::string_value;
use crate::frameworks::support::objects::{self, construct, is_kind_of, new_instance};
use crate::machine::{Machine, Result};
use crate::objc::{self, ClassBuilder, Id, define_class, extend_class, send};

const ARRAY: &str = "NSKeyValueMutableArray";
const ORDERED_SET: &str = "NSKeyValueMutableOrderedSet";
const UNORDERED_SET: &str = "NSKeyValueMutableSet";
const SET_MUTATIONS: [(u64, &str); 4] = [
    (UNION, "unionSet:"),
    (MINUS, "minusSet:"),
    (INTERSECT, "intersectSet:"),
    (SET, "setSet:"),
];

objc::state!(
    struct Proxy {
        #[strong]
        owner: Id,
        #[strong]
        key: Id,
    }
);

#[derive(Clone, Copy)]
struct Edit {
    is_ordered: bool,
    /// As in a [`Mutator`].
    kind: u64,
    indexes: Id,
    /// An array if it is ordered, and otherwise a set.
    objects: Id,
    is_plural: bool,
}

impl Edit {
    fn apply(self, m: &mut Machine, collection: Id) -> Result<()> {
        let Self {
            indexes, objects, ..
        } = self;
        match (self.is_ordered, self.kind) {
            (true, INSERTION) => send(
                m,
                collection,
                "insertObjects:atIndexes:",
                (objects, indexes),
            ),
            (true, REMOVAL) => send(m, collection, "removeObjectsAtIndexes:", (indexes,)),
            (true, _) => send(
                m,
                collection,
                "replaceObjectsAtIndexes:withObjects:",
                (indexes, objects),
            ),
            (false, kind) => send(
                m,
                collection,
                SET_MUTATIONS[kind as usize - 1].1,
                (objects,),
            ),
        }
    }

    /// The place and the object of each call to a method that takes one at a time.
    fn singly(self, m: &mut Machine) -> Result<Vec<[u64; 2]>> {
        let objects = set_items(m, self.objects)?
            .into_iter()
            .map(|object| object.0);
        let indexes = index_ranges(m, self.indexes)?.into_iter().flatten();
        Ok(match (self.is_ordered, self.kind) {
            (true, REMOVAL) => indexes.rev().map(|index| [index, 0]).collect(),
            (true, _) => indexes.zip(objects).map(Into::into).collect(),
            (false, _) => objects.map(|object| [0, object]).collect(),
        })
    }
}

fn contents(m: &mut Machine, this: Id) -> Result<Id> {
    let (owner, key) = (Proxy::owner.get(m, this)?, Proxy::key.get(m, this)?);
    send(m, owner, "valueForKey:", (key,))
}

/// A mutable copy of the contents, with the edit made.
fn edited_copy(m: &mut Machine, this: Id, edit: Edit) -> Result<Id> {
    let class = match edit.is_ordered {
        true if is_kind_of(m, this, ARRAY)? => "NSMutableArray",
        true => "NSMutableOrderedSet",
        false => "NSMutableSet",
    };
    let items = contents(m, this).and_then(|all| set_items(m, all))?;
    let (class, items) = (objects::class(m, class)?, new_array(m, &items)?);
    let copy = construct(m, class, "initWithArray:", (items,))?;
    edit.apply(m, copy).map(|()| copy)
}

/// Through the owner's methods, of which it has at least one that adds and one that removes.
fn call_mutators(m: &mut Machine, this: Id, key: &str, edit: Edit) -> Result<()> {
    let owner = Proxy::owner.get(m, this)?;
    let class = original_class(m, owner)?;
    if let Some(mutator) =
        Mutator::find(m, class, key, (edit.is_ordered, edit.kind), edit.is_plural)?
    {
        let calls = match mutator.is_plural {
            true => vec![[edit.indexes.0, edit.objects.0]],
            false => edit.singly(m)?,
        };
        return (calls.into_iter())
            .try_for_each(|call| mutator.call(m, owner, class, key, mutator.arranged(call)));
    }
    if edit.is_ordered {
        call_mutators(
            m,
            this,
            key,
            Edit {
                kind: REMOVAL,
                ..edit
            },
        )?;
        return call_mutators(
            m,
            this,
            key,
            Edit {
                kind: INSERTION,
                ..edit
            },
        );
    }
    let members = contents(m, this).and_then(|all| set_items(m, all))?;
    let leaving = filtered(m, &members, |m, member| {
        Ok(!send::<bool>(
            m,
            edit.objects,
            "containsObject:",
            (member,),
        )?)
    })?;
    let objects = new_set(m, &leaving)?;
    call_mutators(
        m,
        this,
        key,
        Edit {
            kind: MINUS,
            objects,
            ..edit
        },
    )?;
    match edit.kind {
        SET => call_mutators(
            m,
            this,
            key,
            Edit {
                kind: UNION,
                ..edit
            },
        ),
        _ => Ok(()),
    }
}

/// Uses the first that the owner has: mutators, a setter, an instance variable, `setValue:forKey:`.
fn perform(m: &mut Machine, this: Id, edit: Edit) -> Result<()> {
    let (owner, key) = (Proxy::owner.get(m, this)?, Proxy::key.get(m, this)?);
    let (class, name) = (original_class(m, owner)?, string_value(m, key)?);
    let (change, [adding, removing]) = match edit.is_ordered {
        true => (
            Change::Ordered(edit.kind, edit.indexes),
            [INSERTION, REMOVAL],
        ),
        false => (Change::Unordered(edit.kind, edit.objects), [UNION, MINUS]),
    };
    if Mutator::find(m, class, &name, (edit.is_ordered, adding), false)?.is_some()
        && Mutator::find(m, class, &name, (edit.is_ordered, removing), false)?.is_some()
    {
        return changing(m, owner, key, change, |m| {
            call_mutators(m, this, &name, edit)
        });
    }
    if let Some(accessor) = find_accessor(m, class, &name, true)?
        && accessor.boxable.is_object
    {
        let setter = accessor.selector;
        let copy = edited_copy(m, this, edit)?;
        let function: u64 = runtime_call(m, "class_getMethodImplementation", (class, setter))?;
        return changing(m, owner, key, change, |m| {
            m.call(function, (owner, setter, copy))
        });
    }
    if let Some(variable) = find_variable(m, owner, &name)?.filter(|found| found.boxable.is_object)
    {
        return changing(m, owner, key, change, |m| {
            match runtime_call::<Id>(m, "object_getIvar", (owner, variable.ivar))? {
                Id::NIL => {
                    let first = edited_copy(m, this, edit)?;
                    runtime_call(
                        m,
                        "object_setIvarWithStrongDefault",
                        (owner, variable.ivar, first),
                    )
                }
                collection => edit.apply(m, collection),
            }
        });
    }
    let copy = edited_copy(m, this, edit)?;
    send(m, owner, "setValue:forKey:", (copy, key))
}

fn edit_many(m: &mut Machine, this: Id, kind: u64, indexes: Id, objects: Id) -> Result<()> {
    perform(
        m,
        this,
        Edit {
            is_ordered: true,
            kind,
            indexes,
            objects,
            is_plural: true,
        },
    )
}

fn edit_one(m: &mut Machine, this: Id, kind: u64, index: u64, objects: &[Id]) -> Result<()> {
    let (indexes, objects) = (new_index_set(m, vec![index])?, new_array(m, objects)?);
    perform(
        m,
        this,
        Edit {
            is_ordered: true,
            kind,
            indexes,
            objects,
            is_plural: false,
        },
    )
}

fn edit_set(m: &mut Machine, this: Id, kind: u64, objects: Id, is_plural: bool) -> Result<()> {
    perform(
        m,
        this,
        Edit {
            is_ordered: false,
            kind,
            indexes: Id::NIL,
            objects,
            is_plural,
        },
    )
}

fn describe_proxy(c: &mut ClassBuilder) {
    c.state::<Proxy>();
    c.method("count", |m: &mut Machine, this: Id| {
        contents(m, this).and_then(|all| count(m, all))
    });
}

fn describe_ordered(c: &mut ClassBuilder) {
    describe_proxy(c);
    c.method("objectAtIndex:", |m: &mut Machine, this: Id, index: u64| {
        let all = match contents(m, this)? {
            Id::NIL => new_array(m, &[])?,
            all => all,
        };
        send::<Id>(m, all, "objectAtIndex:", (index,))
    });
    c.method(
        "insertObject:atIndex:",
        |m: &mut Machine, this: Id, object: Id, index: u64| {
            require(m, this, "insertObject:atIndex:", "object", object)?;
            if is_kind_of(m, this, ORDERED_SET)?
                && send::<bool>(m, this, "containsObject:", (object,))?
            {
                return Ok(());
            }
            edit_one(m, this, INSERTION, index, &[object])
        },
    );
    c.method(
        "removeObjectAtIndex:",
        |m: &mut Machine, this: Id, index: u64| edit_one(m, this, REMOVAL, index, &[]),
    );
    c.method(
        "replaceObjectAtIndex:withObject:",
        |m: &mut Machine, this: Id, index: u64, object: Id| {
            edit_one(m, this, REPLACEMENT, index, &[object])
        },
    );
    c.method(
        "insertObjects:atIndexes:",
        |m: &mut Machine, this: Id, objects: Id, indexes: Id| {
            edit_many(m, this, INSERTION, indexes, objects)
        },
    );
    c.method(
        "removeObjectsAtIndexes:",
        |m: &mut Machine, this: Id, indexes: Id| {
            // Raises for an index that is out of bounds.
            let leaving = send(m, this, "objectsAtIndexes:", (indexes,))?;
            match array_items(m, leaving)?.is_empty() {
                true => Ok(()),
                false => edit_many(m, this, REMOVAL, indexes, Id::NIL),
            }
        },
    );
    c.method(
        "replaceObjectsAtIndexes:withObjects:",
        |m: &mut Machine, this: Id, indexes: Id, objects: Id| {
            edit_many(m, this, REPLACEMENT, indexes, objects)
        },
    );
}

fn describe_unordered(c: &mut ClassBuilder) {
    describe_proxy(c);
    c.method("member:", |m: &mut Machine, this: Id, object: Id| {
        contents(m, this).and_then(|all| send::<Id>(m, all, "member:", (object,)))
    });
    c.method("objectEnumerator", |m: &mut Machine, this: Id| {
        let items = contents(m, this).and_then(|all| set_items(m, all))?;
        new_array(m, &items).and_then(|items| send::<Id>(m, items, "objectEnumerator", ()))
    });
    for (kind, selector) in [(UNION, "addObject:"), (MINUS, "removeObject:")] {
        c.method(selector, move |m: &mut Machine, this: Id, object: Id| {
            require(m, this, selector, "object", object)?;
            new_set(m, &[object]).and_then(|objects| edit_set(m, this, kind, objects, false))
        });
    }
    for (kind, selector) in SET_MUTATIONS {
        c.method(selector, move |m: &mut Machine, this: Id, objects: Id| {
            edit_set(m, this, kind, objects, true)
        });
    }
    c.method("removeAllObjects", |m: &mut Machine, this: Id| {
        new_set(m, &[]).and_then(|none| edit_set(m, this, INTERSECT, none, true))
    });
}

fn describe_owner(c: &mut ClassBuilder) {
    for (class, for_key, for_path) in [
        (
            ARRAY,
            "mutableArrayValueForKey:",
            "mutableArrayValueForKeyPath:",
        ),
        (
            ORDERED_SET,
            "mutableOrderedSetValueForKey:",
            "mutableOrderedSetValueForKeyPath:",
        ),
        (
            UNORDERED_SET,
            "mutableSetValueForKey:",
            "mutableSetValueForKeyPath:",
        ),
    ] {
        c.method(for_key, move |m: &mut Machine, this: Id, key: Id| {
            key_text(m, this, for_key, key)?;
            let proxy = new_instance(m, class)?;
            Proxy::owner.set(m, proxy, this)?;
            Proxy::key.set_copy(m, proxy, key).map(|()| proxy)
        });
        c.method(
            for_path,
            move |m: &mut Machine, this: Id, path: Id| -> Result<Id> {
                let Some((first, rest)) = split_path(m, path)? else {
                    return send(m, this, for_key, (path,));
                };
                let next: Id = send(m, this, "valueForKey:", (first,))?;
                send(m, next, for_path, (rest,))
            },
        );
    }
}

pub fn exports(e: &mut Exports) {
    extend_class(e, "NSObject", describe_owner);
    define_class(e, ARRAY, Some("NSMutableArray"), describe_ordered);
    define_class(e, UNORDERED_SET, Some("NSMutableSet"), describe_unordered);
    define_class(e, ORDERED_SET, Some("NSMutableOrderedSet"), |c| {
        describe_ordered(c);
        c.method(
            "indexOfObject:",
            |m: &mut Machine, this: Id, object: Id| -> Result<u64> {
                match contents(m, this)? {
                    Id::NIL => Ok(NOT_FOUND),
                    all => send(m, all, "indexOfObject:", (object,)),
                }
            },
        );
    });
}
