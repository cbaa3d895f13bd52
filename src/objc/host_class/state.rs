//! What the instances of a host class hold. It lies in guest memory, which checkpoints save.

use std::marker::PhantomData;

use bytemuck::{Pod, Zeroable};
use imbl::OrdMap;

use crate::machine::{Machine, Ptr, Result};
use crate::objc::types::Id;
use crate::objc::{arc, send, weak};

/// Declares a class's state, which [`ClassBuilder::state`](super::ClassBuilder::state) gives to it.
///
/// The struct may have no padding. It lies right after the isa or, with `#[extends(Other)]`, after
/// that state. `Name::of(object)` points at the whole, and `Name::field` is a handle on one field:
///
/// | field | handle | in `dealloc` |
/// |---|---|---|
/// | `name: T` | [`Ivar`] | |
/// | `#[strong] name: Id` | [`Strong`] | released |
/// | `#[weak] name: Id` | [`Weak`] | unregistered |
/// | `#[host] name: T` | [`Hosted`] | dropped |
macro_rules! state {
    (
        $(#[doc = $doc:literal])*
        $(#[extends($parent:ty)])?
        $visibility:vis struct $name:ident {
            $($(#[$($mark:tt)*])* $field_visibility:vis $field:ident: $type:ty),* $(,)?
        }
    ) => {
        $(#[doc = $doc])*
        #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(C)]
        $visibility struct $name {
            $($field_visibility $field: $crate::objc::state!(@stored $type; $([$($mark)*])*)),*
        }

        #[allow(non_upper_case_globals, dead_code)]
        impl $name {
            $($field_visibility const $field: $crate::objc::state!(@handle $type; $([$($mark)*])*) =
                <$crate::objc::state!(@handle $type; $([$($mark)*])*)>::at_offset(
                    <Self as $crate::objc::State>::OFFSET + std::mem::offset_of!(Self, $field) as u64,
                );)*

            #[inline(always)]
            $visibility fn of(object: $crate::objc::Id) -> $crate::machine::Ptr<Self> {
                <Self as $crate::objc::State>::within(object)
            }
        }

        impl $crate::objc::State for $name {
            const OFFSET: u64 = $crate::objc::state!(@offset $($parent)?);
            const OWNED: &[Option<$crate::objc::Owned>] = &[$(Self::$field.owned()),*];
        }

        impl Default for $name {
            fn default() -> Self {
                bytemuck::Zeroable::zeroed()
            }
        }
    };
    (@offset) => { 8 };
    (@offset $parent:ty) => { <$parent as $crate::objc::State>::END };
    (@handle $type:ty;) => { $crate::objc::Ivar<$type> };
    (@handle $type:ty; [strong]) => { $crate::objc::Strong };
    (@handle $type:ty; [weak]) => { $crate::objc::Weak };
    (@handle $type:ty; [host]) => { $crate::objc::Hosted<$type> };
    (@handle $type:ty; [doc $($text:tt)*] $($rest:tt)*) => { $crate::objc::state!(@handle $type; $($rest)*) };
    (@stored $type:ty; [host]) => { u64 };
    (@stored $type:ty; [doc $($text:tt)*] $($rest:tt)*) => { $crate::objc::state!(@stored $type; $($rest)*) };
    (@stored $type:ty; $($rest:tt)*) => { $type };
}

pub(crate) use state;

/// What [`state!`] declares.
pub trait State: Pod {
    /// From the start of an object.
    const OFFSET: u64;
    const END: u64 = Self::OFFSET + size_of::<Self>().next_multiple_of(8) as u64;
    /// An entry for each field.
    const OWNED: &[Option<Owned>];

    #[inline(always)]
    fn within(object: Id) -> Ptr<Self> {
        Ptr::new(object.0.wrapping_add(Self::OFFSET))
    }
}

/// A field that is more than its bytes. The functions take its address.
#[derive(Clone, Copy)]
pub struct Owned {
    offset: u64,
    release: fn(&mut Machine, u64) -> Result<()>,
    /// From the first address to the second, which has been given its bytes.
    copy: fn(&mut Machine, u64, u64) -> Result<()>,
}

impl Owned {
    pub(super) fn release_in(self, m: &mut Machine, object: Id) -> Result<()> {
        (self.release)(m, object.0.wrapping_add(self.offset))
    }
}

/// Gives a new object the same state as another, with references of its own.
pub fn copy_state<S: State>(m: &mut Machine, from: Id, to: Id) -> Result<()> {
    S::within(to).write(m, S::within(from).read(m)?)?;
    S::OWNED.iter().flatten().try_for_each(|field| {
        let [from, to] = [from, to].map(|object| object.0.wrapping_add(field.offset));
        (field.copy)(m, from, to)
    })
}

/// A field of plain data, or an object that is not retained.
pub struct Ivar<T>(u64, PhantomData<fn() -> T>);

impl<T: Pod> Ivar<T> {
    pub const fn at_offset(offset: u64) -> Self {
        Self(offset, PhantomData)
    }

    pub const fn owned(self) -> Option<Owned> {
        None
    }

    #[inline(always)]
    pub fn within(self, object: Id) -> Ptr<T> {
        Ptr::new(object.0.wrapping_add(self.0))
    }

    #[inline(always)]
    pub fn get(self, m: &Machine, object: Id) -> Result<T> {
        self.within(object).read(m)
    }

    #[inline(always)]
    pub fn set(self, m: &mut Machine, object: Id, value: T) -> Result<()> {
        self.within(object).write(m, value)
    }
}

impl<T: Pod, const N: usize> Ivar<[T; N]> {
    pub const fn element(self, index: u64) -> Ivar<T> {
        assert!(index < N as u64);
        Ivar::at_offset(self.0 + index * size_of::<T>() as u64)
    }
}

/// A `BOOL` in a state, as wide as a pointer so that it leaves no padding.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Flag(u64);

impl From<bool> for Flag {
    fn from(is_on: bool) -> Self {
        Self(is_on.into())
    }
}

impl Flag {
    pub fn is_on(self) -> bool {
        self.0 != 0
    }
}

impl Ivar<Flag> {
    pub fn is_on(self, m: &Machine, object: Id) -> Result<bool> {
        self.get(m, object).map(Flag::is_on)
    }
}

/// A field that owns an object.
#[derive(Clone, Copy, PartialEq)]
pub struct Strong(u64);

impl Strong {
    pub const fn at_offset(offset: u64) -> Self {
        Self(offset)
    }

    pub const fn owned(self) -> Option<Owned> {
        Some(Owned {
            offset: self.0,
            release: |m, field| arc::store_strong(m, Ptr::new(field), Id::NIL),
            copy: |m, _, to| arc::retain(m, m.mem.read(to)?).map(drop),
        })
    }

    #[inline(always)]
    pub fn get(self, m: &Machine, object: Id) -> Result<Id> {
        m.mem.read(object.0.wrapping_add(self.0))
    }

    pub fn set(self, m: &mut Machine, object: Id, value: Id) -> Result<()> {
        arc::store_strong(m, Ptr::new(object.0.wrapping_add(self.0)), value)
    }

    pub fn set_copy(self, m: &mut Machine, object: Id, value: Id) -> Result<()> {
        let (field, copy) = (object.0.wrapping_add(self.0), send(m, value, "copy", ())?);
        let old = m.mem.read(field)?;
        m.mem.write::<Id>(field, copy)?;
        arc::release(m, old)
    }
}

/// A field that turns nil when its object goes.
#[derive(Clone, Copy)]
pub struct Weak(u64);

impl Weak {
    pub const fn at_offset(offset: u64) -> Self {
        Self(offset)
    }

    pub const fn owned(self) -> Option<Owned> {
        Some(Owned {
            offset: self.0,
            release: |m, field| weak::unregister(m, Ptr::new(field)),
            copy: |m, from, to| {
                m.mem.write(to, Id::NIL)?;
                let value = weak::load_weak_retained(m, Ptr::new(from))?;
                weak::store_weak(m, Ptr::new(to), value)?;
                arc::release(m, value)
            },
        })
    }

    /// Autoreleased.
    pub fn get(self, m: &mut Machine, object: Id) -> Result<Id> {
        weak::load_weak(m, Ptr::new(object.0.wrapping_add(self.0)))
    }

    pub fn set(self, m: &mut Machine, object: Id, value: Id) -> Result<()> {
        weak::store_weak(m, Ptr::new(object.0.wrapping_add(self.0)), value).map(drop)
    }
}

/// A field whose value cannot lie in guest memory, such as a map. It starts as its default.
pub struct Hosted<T>(u64, PhantomData<fn() -> T>);

/// By the address of their fields. A checkpoint shares those that do not change.
#[derive(Clone, Default)]
struct HostedValues<T: Clone>(OrdMap<u64, T>);

impl<T: Clone + Default + 'static> Hosted<T> {
    pub const fn at_offset(offset: u64) -> Self {
        Self(offset, PhantomData)
    }

    pub const fn owned(self) -> Option<Owned> {
        Some(Owned {
            offset: self.0,
            release: |m, field| {
                Self::values(m).remove(&field);
                Ok(())
            },
            copy: |m, from, to| {
                let value = Self::values(m).get(&from).cloned();
                Self::values(m).insert(to, value.unwrap_or_default());
                Ok(())
            },
        })
    }

    fn values(m: &mut Machine) -> &mut OrdMap<u64, T> {
        &mut m.state_mut::<HostedValues<T>>().0
    }

    pub fn get_mut(self, m: &mut Machine, object: Id) -> &mut T {
        let field = object.0.wrapping_add(self.0);
        Self::values(m).entry(field).or_default()
    }

    /// `None` if it was never used.
    pub fn take(self, m: &mut Machine, object: Id) -> Option<T> {
        Self::values(m).remove(&object.0.wrapping_add(self.0))
    }

    /// The first value that is wanted, if no other field is of this type.
    #[inline]
    pub fn find(self, m: &Machine, is_wanted: impl Fn(&T) -> bool) -> Option<&T> {
        let values = &m.state::<HostedValues<T>>()?.0;
        // An iterator is slow to set up.
        let first = &values.get_min()?.1;
        Some(first)
            .filter(|it| is_wanted(it))
            .or_else(|| values.values().find(|it| is_wanted(it)))
    }

    /// Each object that has a value, if no other field is of this type.
    pub fn all(self, m: &Machine) -> impl Iterator<Item = (Id, &T)> {
        let values = m.state::<HostedValues<T>>().into_iter();
        (values.flat_map(|values| &values.0))
            .map(move |(field, value)| (Id(field.wrapping_sub(self.0)), value))
    }
}

// Derives would demand the same traits of `T`.
impl<T> Clone for Ivar<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Ivar<T> {}

impl<T> Clone for Hosted<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Hosted<T> {}
