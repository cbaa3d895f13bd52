//! Fast enumeration and NSEnumerator.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};

use super::cluster::{describe_abstract, instantiate};
use super::count;
use super::table::{Table, TableData};
use crate::dyld::Exports;
use crate::frameworks::foundation::array::new_array;
use crate::frameworks::foundation::raise;
use crate::machine::{Machine, Ptr, Result, Stop};
use crate::objc::{self, ClassBuilder, Id, define_class, send};

pub const FAST_ENUMERATION: &str = "countByEnumeratingWithState:objects:count:";

/// `NSFastEnumerationState`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct State {
    pub position: u64,
    pub items: Ptr<Id>,
    pub mutations: Ptr<u64>,
    pub extra: [u64; 5],
}

/// A counter that never moves, for a collection that cannot change or cannot tell.
pub fn no_mutations(state: Ptr<State>) -> Ptr<u64> {
    state.field(offset_of!(State, extra) + 32)
}

/// Fills one batch. `next` takes a position and gives the object there with the position after it.
pub fn fill_batch(
    m: &mut Machine,
    (state, buffer, capacity): (Ptr<State>, Ptr<Id>, u64),
    mutations: Ptr<u64>,
    mut next: impl FnMut(&mut Machine, u64) -> Result<Option<(Id, u64)>>,
) -> Result<u64> {
    let (mut position, mut filled) = (state.read(m)?.position, 0);
    while filled < capacity {
        let Some((object, after)) = next(m, position)? else {
            break;
        };
        buffer.at(filled).write(m, object)?;
        (position, filled) = (after, filled + 1);
    }
    state.update(m, |state| {
        (state.position, state.items, state.mutations) = (position, buffer, mutations)
    })?;
    Ok(filled)
}

/// Fast enumeration by way of the enumerator that `selector` gives.
pub fn describe_enumeration_through(c: &mut ClassBuilder, selector: &'static str) {
    c.method(
        FAST_ENUMERATION,
        move |m: &mut Machine, this: Id, state: Ptr<State>, buffer: Ptr<Id>, capacity: u64| {
            let enumerator: Ptr<Id> = state.field(offset_of!(State, extra));
            if state.read(m)?.position == 0 {
                let made = send(m, this, selector, ())?;
                enumerator.write(m, made)?;
            }
            // One at a time, so that a loop that ends early has taken nothing more from the enumerator.
            fill_batch(
                m,
                (state, buffer, capacity.min(1)),
                no_mutations(state),
                |m, _| {
                    let object: Id = send(m, enumerator.read(m)?, "nextObject", ())?;
                    Ok((!object.is_nil()).then_some((object, 1)))
                },
            )
        },
    );
}

/// Storage, counting and enumeration for a class that is a [`Table`].
pub fn describe_table(c: &mut ClassBuilder, key_enumerator: &'static str) {
    c.state::<TableData>();
    c.method("count", |m: &mut Machine, this: Id| Table::of(this).len(m));
    c.on_dealloc(|m, this| Table::of(this).free(m));
    c.method(key_enumerator, |m: &mut Machine, this: Id| {
        new_enumerator(m, this, Walk::TableKeys, Table::of(this).mutations())
    });
    c.method(
        FAST_ENUMERATION,
        |m: &mut Machine, this: Id, state: Ptr<State>, buffer: Ptr<Id>, capacity: u64| {
            let table = Table::of(this);
            // A weak key could go while it waits in the buffer.
            let capacity = if table.0.read(m)?.keys.is_weak() {
                capacity.min(1)
            } else {
                capacity
            };
            fill_batch(
                m,
                (state, buffer, capacity),
                table.mutations(),
                |m, cursor| {
                    Ok(table
                        .step(m, cursor)?
                        .map(|(found, after)| (found.key, after)))
                },
            )
        },
    );
}

pub fn mutated(m: &mut Machine, collection: Id) -> Stop {
    let class = collection
        .class(m)
        .and_then(|class| class.name(m))
        .unwrap_or_default();
    raise(
        m,
        "NSGenericException",
        format!(
            "*** Collection <{class}: {:#x}> was mutated while being enumerated.",
            collection.0
        ),
    )
}

/// What an enumerator has yet to give.
pub fn drain(m: &mut Machine, enumerator: Id) -> Result<Vec<Id>> {
    let mut objects = Vec::new();
    loop {
        m.count_host_call()?;
        match send(m, enumerator, "nextObject", ())? {
            Id::NIL => return Ok(objects),
            object => objects.push(object),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Walk {
    Forward,
    Backward,
    TableKeys,
    TableValues,
}

objc::state!(
    struct Cursor {
        #[strong]
        collection: Id,
        position: u64,
        /// Null if the collection has no counter.
        mutations: Ptr<u64>,
        mutations_at_start: u64,
    }
);

pub fn new_enumerator(
    m: &mut Machine,
    collection: Id,
    walk: Walk,
    mutations: Ptr<u64>,
) -> Result<Id> {
    let (class, position) = match walk {
        Walk::Forward => ("__NSArrayEnumerator", 0),
        Walk::Backward => ("__NSArrayReverseEnumerator", count(m, collection)?),
        Walk::TableKeys => ("__NSFastEnumerationEnumerator", 0),
        Walk::TableValues => ("__NSDictionaryObjectEnumerator", 0),
    };
    let mutations_at_start = if mutations.is_null() {
        0
    } else {
        mutations.read(m)?
    };
    let collection = objc::retain(m, collection)?;
    let enumerator = instantiate(
        m,
        class,
        Cursor {
            collection,
            position,
            mutations,
            mutations_at_start,
        },
    )?;
    objc::autorelease(m, enumerator)
}

fn next_object(m: &mut Machine, this: Id, walk: Walk) -> Result<Id> {
    let cursor = Cursor::of(this).read(m)?;
    let Cursor {
        collection,
        position,
        ..
    } = cursor;
    m.note_read(collection.0)?;
    if !cursor.mutations.is_null() && cursor.mutations.read(m)? != cursor.mutations_at_start {
        return Err(mutated(m, collection));
    }
    let at = |m: &mut Machine, index: u64, after: u64| -> Result<_> {
        let is_inside = index < count(m, collection)?;
        is_inside
            .then(|| Ok((send(m, collection, "objectAtIndex:", (index,))?, after)))
            .transpose()
    };
    let next = match walk {
        Walk::Forward => at(m, position, position.wrapping_add(1))?,
        Walk::Backward => at(m, position.wrapping_sub(1), position.wrapping_sub(1))?,
        Walk::TableKeys | Walk::TableValues => {
            Table::of(collection)
                .step(m, position)?
                .map(|(found, after)| {
                    let object = if matches!(walk, Walk::TableKeys) {
                        found.key
                    } else {
                        found.value
                    };
                    (object, after)
                })
        }
    };
    let Some((object, position)) = next else {
        return Ok(Id::NIL);
    };
    Cursor::of(this)
        .write(m, Cursor { position, ..cursor })
        .map(|()| object)
}

/// Makes a `for...in` loop raise when its collection changes.
pub fn install(m: &mut Machine) -> Result<()> {
    let handler = m.add_function(
        "__NSFastEnumerationMutationHandler",
        |m: &mut Machine, collection: Id| -> Result<()> { Err(mutated(m, collection)) },
    )?;
    objc::set_enumeration_mutation_handler(m, objc::Imp(handler))
}

fn describe_cursor(c: &mut ClassBuilder, walk: Walk) {
    c.state::<Cursor>();
    c.method("nextObject", move |m: &mut Machine, this: Id| {
        next_object(m, this, walk)
    });
}

pub fn exports(e: &mut Exports) {
    define_class(e, "NSEnumerator", Some("NSObject"), |c| {
        describe_abstract(c, "NSEnumerator", &["nextObject"]);
        describe_enumeration_through(c, "self");
        c.method("allObjects", |m: &mut Machine, this: Id| {
            let objects = drain(m, this)?;
            new_array(m, &objects)
        });
    });
    let base = Some("NSEnumerator");
    define_class(e, "__NSArrayEnumerator", base, |c| {
        describe_cursor(c, Walk::Forward)
    });
    define_class(e, "__NSArrayReverseEnumerator", base, |c| {
        describe_cursor(c, Walk::Backward)
    });
    define_class(e, "__NSFastEnumerationEnumerator", base, |c| {
        describe_cursor(c, Walk::TableKeys)
    });
    define_class(e, "__NSDictionaryObjectEnumerator", base, |c| {
        describe_cursor(c, Walk::TableValues)
    });
}
