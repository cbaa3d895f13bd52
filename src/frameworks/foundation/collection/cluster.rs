//! Class clusters: an abstract class whose `alloc` gives a placeholder, which `init` replaces with an
//! instance of a concrete class.

use rustc_hash::FxHashMap;

use super::buckets::MAX_CAPACITY_HINT;
use super::table::Table;
use super::{invalid_argument, method_label, read_objects, release_all, with_buffer};
use crate::dyld::{self, Exports};
use crate::machine::{Machine, Ptr, Result, Variadic};
use crate::objc::{self, Class, ClassBuilder, Flag, Id, send};

#[derive(Clone, Default)]
struct Known {
    placeholders: FxHashMap<(&'static str, bool), Id>,
}

objc::state!(
    struct Placeholder {
        is_mutable: Flag,
    }
);

/// The name of the object's class if objemu defines it; otherwise empty.
pub fn concrete_name(m: &Machine, object: Id) -> Result<&[u8]> {
    if object.is_nil() {
        return Ok(b"");
    }
    host_name(m, object.class(m)?)
}

fn host_name(m: &Machine, class: Class) -> Result<&[u8]> {
    match class.is_host() {
        true => class.raw_name(m)?.bytes(m),
        false => Ok(b""),
    }
}

/// A new, owned instance that holds `value`.
pub fn instantiate<S: objc::State>(m: &mut Machine, name: &'static str, value: S) -> Result<Id> {
    let object = crate::frameworks::support::objects::instantiate(m, name)?;
    S::within(object).write(m, value).map(|()| object)
}

/// An object that is never freed, with one word of storage.
pub fn static_instance(m: &mut Machine, class: &str, word: u64) -> Result<u64> {
    let class = objc::host_class(m, class)?;
    m.static_value([class.0, word])
}

/// Exports a global that points at the symbol `target`.
pub fn pointer_constant(e: &mut Exports, name: &'static str, target: &'static str) {
    e.symbol(name, move |m| {
        let address = dyld::system_symbol(m, target)?;
        m.static_value(address)
    });
}

/// Primitive methods, which raise unless a subclass overrides them.
pub fn describe_abstract(c: &mut ClassBuilder, class: &'static str, selectors: &[&'static str]) {
    for &selector in selectors {
        c.failing_method(selector, move |m, this| { let label = method_label(m, this, selector); invalid_argument(m, format!("*** -[{class} {selector}]: method only defined for abstract class.  Define {label}!")) });
    }
}

/// An object that cannot change is its own copy.
pub fn describe_copy_as_retain(c: &mut ClassBuilder) {
    c.method("copyWithZone:", |m: &mut Machine, this: Id, _: Ptr<()>| {
        objc::retain(m, this)
    });
}

pub trait Cluster: 'static {
    const NAME: &'static str;
    const MUTABLE_NAME: &'static str;
    const PLACEHOLDER: &'static str;
    /// The designated initializer.
    const INITIALIZER: &'static str = "initWithObjects:count:";
    type Item;

    /// An owned instance of a concrete class.
    fn make(m: &mut Machine, items: &[Self::Item], is_mutable: bool) -> Result<Id>;

    fn items(m: &mut Machine, collection: Id) -> Result<Vec<Self::Item>>;

    /// An owned copy.
    fn copy(m: &mut Machine, collection: Id, is_mutable: bool) -> Result<Id> {
        Self::items(m, collection).and_then(|items| Self::make(m, &items, is_mutable))
    }

    /// Sends the designated initializer.
    fn init_subclass(m: &mut Machine, this: Id, items: &[Self::Item]) -> Result<Id>;
}

fn mutability<C: Cluster>(m: &Machine, class: Class) -> Result<Option<bool>> {
    let name = host_name(m, class)?;
    let is_concrete = name.starts_with(b"__") || name.starts_with(b"NSConstant");
    Ok(
        if name == C::MUTABLE_NAME.as_bytes() || is_concrete && name.ends_with(b"M") {
            Some(true)
        } else {
            (name == C::NAME.as_bytes() || is_concrete).then_some(false)
        },
    )
}

fn alloc<C: Cluster>(m: &mut Machine, class: Class, _zone: Ptr<()>) -> Result<Id> {
    let Some(is_mutable) = mutability::<C>(m, class)? else {
        return objc::root_alloc(m, class);
    };
    let key = (C::PLACEHOLDER, is_mutable);
    if let Some(&known) = m
        .state::<Known>()
        .and_then(|known| known.placeholders.get(&key))
    {
        return Ok(known);
    }
    let placeholder = Id(static_instance(m, C::PLACEHOLDER, is_mutable.into())?);
    m.state_mut::<Known>().placeholders.insert(key, placeholder);
    Ok(placeholder)
}

/// Whether a device would pass these items to an initializer that the guest may have replaced.
fn is_watched<C: Cluster>(m: &Machine, items: &[C::Item]) -> bool {
    !items.is_empty() && objc::is_patched(m, C::INITIALIZER)
}

/// What every initializer comes down to.
pub fn init<C: Cluster>(m: &mut Machine, this: Id, items: &[C::Item]) -> Result<Id> {
    if is_watched::<C>(m, items) || concrete_name(m, this)? != C::PLACEHOLDER.as_bytes() {
        return C::init_subclass(m, this, items);
    }
    init_placeholder::<C>(m, this, items)
}

/// The placeholder's designated initializer.
pub fn init_placeholder<C: Cluster>(m: &mut Machine, this: Id, items: &[C::Item]) -> Result<Id> {
    let is_mutable = Placeholder::is_mutable.is_on(m, this)?;
    C::make(m, items, is_mutable)
}

/// What every factory method comes down to.
pub fn create<C: Cluster>(m: &mut Machine, class: Class, items: &[C::Item]) -> Result<Id> {
    let object = match mutability::<C>(m, class)?.filter(|_| !is_watched::<C>(m, items)) {
        Some(is_mutable) => C::make(m, items, is_mutable)?,
        None => {
            let object = send(m, class, "alloc", ())?;
            init::<C>(m, object, items)?
        }
    };
    objc::autorelease(m, object)
}

/// Allocation, copying and the factory that gives an empty collection.
pub fn describe_cluster<C: Cluster>(c: &mut ClassBuilder, empty: &'static str) {
    c.class_method("allocWithZone:", alloc::<C>);
    c.class_method(empty, |m: &mut Machine, class: Class| {
        match mutability::<C>(m, class)? {
            Some(_) => create::<C>(m, class, &[]),
            None => {
                let object = send(m, class, "new", ())?;
                objc::autorelease(m, object)
            }
        }
    });
    for (selector, is_mutable) in [("copyWithZone:", false), ("mutableCopyWithZone:", true)] {
        c.method(selector, move |m: &mut Machine, this: Id, _: Ptr<()>| {
            C::copy(m, this, is_mutable)
        });
    }
}

/// A capacity is only a hint.
pub fn describe_capacity(c: &mut ClassBuilder, factory: &'static str) {
    c.method(
        "initWithCapacity:",
        |m: &mut Machine, this: Id, _: u64| match concrete_name(m, this)?
            .starts_with(b"__NSPlaceholder")
        {
            true => send::<Id>(m, this, "init", ()),
            false => Ok(this),
        },
    );
    c.class_method(factory, |m: &mut Machine, class: Class, capacity: u64| {
        let object: Id = send(m, class, "alloc", ())?;
        let object = send(m, object, "initWithCapacity:", (capacity,))?;
        objc::autorelease(m, object)
    });
}

pub fn describe_placeholder<C: Cluster>(c: &mut ClassBuilder) {
    c.state::<Placeholder>();
    objc::describe_immortal(c);
    c.method("init", |m: &mut Machine, this: Id| init::<C>(m, this, &[]));
}

/// The placeholder of a class that is made from a C array of objects.
pub fn describe_object_placeholder<C: Cluster<Item = Id>>(c: &mut ClassBuilder) {
    describe_placeholder::<C>(c);
    c.method("initWithObjects:count:", init_by_adding::<C>);
}

/// For the placeholder of a hashed collection, whose capacity shows in its order.
pub fn describe_table_capacity<C: Cluster>(c: &mut ClassBuilder) {
    c.method(
        "initWithCapacity:",
        |m: &mut Machine, _: Id, capacity: u64| {
            let collection = C::make(m, &[], true)?;
            let capacity = capacity.min(MAX_CAPACITY_HINT);
            Table::of(collection)
                .0
                .update(m, |data| *data = data.in_device_order(capacity))?;
            Ok(collection)
        },
    );
}

/// The arguments up to the first nil.
pub fn nil_terminated(m: &Machine, first: Id, Variadic(mut rest): Variadic) -> Result<Vec<Id>> {
    let (mut objects, mut next) = (Vec::new(), first);
    while !next.is_nil() {
        objects.push(next);
        next = rest.next(m)?;
    }
    Ok(objects)
}

pub fn reject_nil<C: Cluster>(m: &mut Machine, objects: &[Id]) -> Result<()> {
    objects.iter().position(|object| object.is_nil()).map_or(Ok(()), |index| {
        Err(invalid_argument(m, format!("*** -[{} initWithObjects:count:]: attempt to insert nil object from objects[{index}]", C::PLACEHOLDER)))
    })
}

pub fn init_subclass_with_objects(m: &mut Machine, this: Id, objects: &[Id]) -> Result<Id> {
    with_buffer(m, objects, |m, buffer| {
        send(
            m,
            this,
            "initWithObjects:count:",
            (buffer, objects.len() as u64),
        )
    })
}

/// Owned copies.
pub fn copies(m: &mut Machine, objects: &[Id]) -> Result<Vec<Id>> {
    objects
        .iter()
        .map(|&object| send(m, object, "copyWithZone:", (0u64,)))
        .collect()
}

/// The factories that take one object, a list ending in nil, and a C array; and their initializers.
pub fn describe_object_factories<C: Cluster<Item = Id>>(
    c: &mut ClassBuilder,
    [one, listed, counted]: [&'static str; 3],
) {
    c.class_method(one, |m: &mut Machine, class: Class, object: Id| {
        create::<C>(m, class, &[object])
    });
    c.class_method(
        listed,
        |m: &mut Machine, class: Class, first: Id, rest: Variadic| {
            create::<C>(m, class, &nil_terminated(m, first, rest)?)
        },
    );
    c.class_method(
        counted,
        |m: &mut Machine, class: Class, objects: Ptr<Id>, count: u64| {
            create::<C>(m, class, &read_objects(m, objects, count)?)
        },
    );
    c.method(
        "initWithObject:",
        |m: &mut Machine, this: Id, object: Id| init::<C>(m, this, &[object]),
    );
    c.method(
        "initWithObjects:",
        |m: &mut Machine, this: Id, first: Id, rest: Variadic| {
            init::<C>(m, this, &nil_terminated(m, first, rest)?)
        },
    );
}

/// `initWithObjects:count:` of a mutable class, and so of its placeholder.
pub fn init_by_adding<C: Cluster<Item = Id>>(
    m: &mut Machine,
    this: Id,
    objects: Ptr<Id>,
    count: u64,
) -> Result<Id> {
    let objects = read_objects(m, objects, count)?;
    if concrete_name(m, this)? == C::PLACEHOLDER.as_bytes() {
        return init_placeholder::<C>(m, this, &objects);
    }
    let this: Id = send(m, this, "initWithCapacity:", (count,))?;
    for object in objects {
        send::<()>(m, this, "addObject:", (object,))?;
    }
    Ok(this)
}

pub type ReadItems = fn(&mut Machine, Id) -> Result<Vec<Id>>;

/// The factory, initializer and copying initializer that take another collection.
pub fn describe_conversion<C: Cluster<Item = Id>>(
    c: &mut ClassBuilder,
    [factory, plain, copying]: [&'static str; 3],
    read: ReadItems,
) {
    c.class_method(factory, move |m: &mut Machine, class: Class, source: Id| {
        let items = read(m, source)?;
        create::<C>(m, class, &items)
    });
    let init_from = move |m: &mut Machine, this: Id, source: Id, should_copy: bool| {
        let items = read(m, source)?;
        if !should_copy {
            return init::<C>(m, this, &items);
        }
        let items = copies(m, &items)?;
        let this = init::<C>(m, this, &items)?;
        release_all(m, &items).map(|()| this)
    };
    c.method(plain, move |m: &mut Machine, this: Id, source: Id| {
        init_from(m, this, source, false)
    });
    c.method(copying, init_from);
}
