//! Objects whose state is a list of properties, each with a default until it is set.

use rustc_hash::FxHashMap;

use crate::foundation::collection::storage;
use crate::foundation::string::{new_string, string_value};
use crate::machine::{Machine, Ptr, Result};
use crate::objc::{self, ClassBuilder, Id, send};

const SLOTS: usize = 22;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Slot {
    is_set: u64,
    value: u64,
}

type Fallback<T> = fn(&mut Machine, Id) -> Result<T>;

/// A property's type, and what gives its default. Objects are copied.
#[derive(Clone, Copy)]
pub enum Kind {
    Integer(Fallback<i64>),
    Flag(Fallback<bool>),
    Object(Fallback<Id>),
    Text(&'static str),
}

pub const ZERO: Kind = Kind::Integer(|_, _| Ok(0));
pub const NO: Kind = Kind::Flag(|_, _| Ok(false));
pub const YES: Kind = Kind::Flag(|_, _| Ok(true));
pub const NIL: Kind = Kind::Object(|_, _| Ok(Id::NIL));

/// Its slot, its getter, its setter (empty if it has none) and its kind.
#[derive(Clone, Copy)]
pub struct Property(pub u64, pub &'static str, pub &'static str, pub Kind);

impl Property {
    fn slot(self, this: Id) -> Ptr<Slot> {
        storage(this).at(self.0)
    }

    fn holds_object(self) -> bool {
        matches!(self.3, Kind::Object(_) | Kind::Text(_))
    }

    /// The value, if it has been set.
    pub fn stored(self, m: &Machine, this: Id) -> Result<Option<u64>> {
        let slot = self.slot(this).read(m)?;
        Ok((slot.is_set != 0).then_some(slot.value))
    }

    pub fn integer(self, m: &mut Machine, this: Id) -> Result<i64> {
        match (self.stored(m, this)?, self.3) {
            (Some(value), _) => Ok(value as i64),
            (None, Kind::Integer(fallback)) => fallback(m, this),
            (None, Kind::Flag(fallback)) => fallback(m, this).map(i64::from),
            (None, Kind::Object(fallback)) => Ok(fallback(m, this)?.0 as i64),
            (None, Kind::Text(text)) => Ok(new_string(m, text)?.0 as i64),
        }
    }

    pub fn flag(self, m: &mut Machine, this: Id) -> Result<bool> {
        Ok(self.integer(m, this)? != 0)
    }

    pub fn object(self, m: &mut Machine, this: Id) -> Result<Id> {
        Ok(Id(self.integer(m, this)? as u64))
    }

    pub fn text(self, m: &mut Machine, this: Id) -> Result<String> {
        match (self.stored(m, this)?, self.3) {
            (None, Kind::Text(text)) => Ok(text.to_owned()),
            _ => self.object(m, this).and_then(|text| string_value(m, text)),
        }
    }

    pub fn set_integer(self, m: &mut Machine, this: Id, value: i64) -> Result<()> {
        self.slot(this).write(
            m,
            Slot {
                is_set: 1,
                value: value as u64,
            },
        )
    }

    /// Nil restores the default.
    pub fn set_object(self, m: &mut Machine, this: Id, object: Id) -> Result<()> {
        let Id(value) = send(m, object, "copy", ())?;
        let old = self.slot(this).read(m)?.value;
        self.slot(this).write(
            m,
            Slot {
                is_set: (value != 0).into(),
                value,
            },
        )?;
        objc::release(m, Id(old))
    }

    fn describe(self, c: &mut ClassBuilder) {
        let Self(_, getter, setter, kind) = self;
        match kind {
            Kind::Integer(_) => {
                c.method(getter, move |m: &mut Machine, this| self.integer(m, this))
            }
            Kind::Flag(_) => c.method(getter, move |m: &mut Machine, this| self.flag(m, this)),
            _ => c.method(getter, move |m: &mut Machine, this| self.object(m, this)),
        }
        match kind {
            _ if setter.is_empty() => {}
            Kind::Integer(_) => c.method(setter, move |m: &mut Machine, this, value| {
                self.set_integer(m, this, value)
            }),
            Kind::Flag(_) => c.method(setter, move |m: &mut Machine, this, value: bool| {
                self.set_integer(m, this, value.into())
            }),
            _ => c.method(setter, move |m: &mut Machine, this, value| {
                self.set_object(m, this, value)
            }),
        }
    }
}

/// Gives a class its storage, accessors, `dealloc` and `copyWithZone:`.
pub fn describe_properties(c: &mut ClassBuilder, properties: &'static [Property]) {
    c.storage::<[Slot; SLOTS]>();
    c.adopts("NSCopying");
    for property in properties {
        property.describe(c);
    }
    let objects = move || properties.iter().filter(|property| property.holds_object());
    c.method("dealloc", move |m: &mut Machine, this: Id| {
        for property in objects() {
            property.set_object(m, this, Id::NIL)?;
        }
        objc::dispose(m, this)
    });
    c.method(
        "copyWithZone:",
        move |m: &mut Machine, this: Id, _: Ptr<()>| {
            let class = this.class(m)?;
            let copy = objc::root_alloc(m, class)?;
            let slots: [Slot; SLOTS] = storage(this).read(m)?;
            storage(copy).write(m, slots)?;
            for property in objects() {
                objc::retain(m, Id(slots[property.0 as usize].value))?;
            }
            Ok(copy)
        },
    );
}

/// Equality and hashing for a class whose instances are told apart by one string.
pub fn describe_identity(
    c: &mut ClassBuilder,
    class: &'static str,
    name: Property,
    selectors: &[&'static str],
) {
    crate::foundation::collection::cluster::describe_copy_as_retain(c);
    for selector in selectors {
        c.method(selector, move |m: &mut Machine, this: Id, other: Id| {
            Ok(crate::foundation::cluster::is_kind_of(m, other, class)?
                && name.text(m, this)? == name.text(m, other)?)
        });
    }
    c.method("hash", move |m: &mut Machine, this: Id| {
        let name = name.object(m, this)?;
        send::<u64>(m, name, "hash", ())
    });
}

#[derive(Clone, Default)]
struct Shared(FxHashMap<(&'static str, &'static str), Id>);

/// The one lasting instance of `class` whose `property` is `text`.
pub fn shared(
    m: &mut Machine,
    class: &'static str,
    property: Property,
    text: &'static str,
) -> Result<Id> {
    if let Some(&known) = m
        .state::<Shared>()
        .and_then(|all| all.0.get(&(class, text)))
    {
        return Ok(known);
    }
    let object = crate::foundation::cluster::instantiate(m, class)?;
    objc::with_pool(m, |m| {
        let string = new_string(m, text)?;
        property.set_object(m, object, string)
    })?;
    m.state_mut::<Shared>().0.insert((class, text), object);
    Ok(object)
}

pub fn string_or_nil(m: &mut Machine, text: Option<impl AsRef<str>>) -> Result<Id> {
    text.map_or(Ok(Id::NIL), |text| new_string(m, text.as_ref()))
}

pub fn string_array(
    m: &mut Machine,
    texts: impl IntoIterator<Item = impl AsRef<str>>,
) -> Result<Id> {
    let strings = texts
        .into_iter()
        .map(|text| new_string(m, text.as_ref()))
        .collect::<Result<Vec<_>>>()?;
    crate::foundation::array::new_array(m, &strings)
}
