//! How a collection owns and compares what it holds.

use bytemuck::{Pod, Zeroable};

use super::are_equal;
use crate::machine::{Machine, Ptr, Result};
use crate::objc::{self, Id, send};

/// `CFDictionaryKeyCallBacks`. The other callback structs are the same without `hash`.
#[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Callbacks {
    pub version: i64,
    pub retain: u64,
    pub release: u64,
    pub describe: u64,
    pub equal: u64,
    pub hash: u64,
}

/// A few flags, or the address of a heap copy of the guest's [`Callbacks`].
#[derive(Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Policy(u64);

impl Policy {
    pub const STRONG: Self = Self(0);
    pub const COPIED: Self = Self(1);
    /// What is stored is a heap cell with a weak variable in it, so that storage may move.
    pub const WEAK: Self = Self(2);
    pub const UNOWNED: Self = Self(3);
    const OWNERSHIP: u64 = 3;
    const BY_ADDRESS: u64 = 4;
    /// Plain words, which need not be objects.
    pub const OPAQUE: Self = Self::UNOWNED.by_address();

    pub const fn by_address(self) -> Self {
        Self(self.0 | Self::BY_ADDRESS)
    }

    pub fn custom(m: &mut Machine, callbacks: Callbacks) -> Result<Self> {
        m.alloc_bytes(bytemuck::bytes_of(&callbacks)).map(Self)
    }

    fn is_custom(self) -> bool {
        self.0 > Self::OWNERSHIP | Self::BY_ADDRESS
    }

    fn callbacks(self, m: &Machine) -> Result<Option<Callbacks>> {
        self.is_custom().then(|| m.mem.read(self.0)).transpose()
    }

    fn ownership(self) -> Self {
        Self(self.0 & Self::OWNERSHIP)
    }

    pub fn is_weak(self) -> bool {
        !self.is_custom() && self.ownership() == Self::WEAK
    }

    pub fn holds_objects(self) -> bool {
        !self.is_custom() && self != Self::OPAQUE
    }

    pub fn duplicate(self, m: &mut Machine) -> Result<Self> {
        self.callbacks(m)?
            .map_or(Ok(self), |callbacks| Self::custom(m, callbacks))
    }

    pub fn free(self, m: &mut Machine) -> Result<()> {
        m.free(if self.is_custom() { self.0 } else { 0 })
    }

    /// Takes ownership, and gives what to store.
    pub fn acquire(self, m: &mut Machine, value: Id) -> Result<Id> {
        match (self.callbacks(m)?, self.ownership()) {
            (Some(Callbacks { retain: 0, .. }), _) | (None, Self::UNOWNED) => Ok(value),
            (Some(callbacks), _) => m.call(callbacks.retain, (0u64, value)),
            (None, Self::COPIED) => send(m, value, "copyWithZone:", (0u64,)),
            (None, Self::WEAK) => {
                let cell = m.alloc(8)?;
                objc::store_weak(m, Ptr::new(cell), value).map(|_| Id(cell))
            }
            (None, _) => objc::retain(m, value).map(|_| value),
        }
    }

    pub fn load(self, m: &mut Machine, stored: Id) -> Result<Id> {
        if !self.is_weak() {
            return Ok(stored);
        }
        let object = objc::load_weak_retained(m, Ptr::new(stored.0))?;
        objc::release(m, object).map(|()| object)
    }

    pub fn relinquish(self, m: &mut Machine, stored: Id) -> Result<()> {
        match (self.callbacks(m)?, self.ownership()) {
            (Some(Callbacks { release: 0, .. }), _) | (None, Self::UNOWNED) => Ok(()),
            (Some(callbacks), _) => m.call(callbacks.release, (0u64, stored)),
            (None, Self::WEAK) => {
                objc::store_weak(m, Ptr::new(stored.0), Id::NIL)?;
                m.free(stored.0)
            }
            (None, _) => objc::release(m, stored),
        }
    }

    pub fn hash(self, m: &mut Machine, value: Id) -> Result<u64> {
        match self.callbacks(m)? {
            Some(Callbacks { hash: 0, .. }) => Ok(value.0),
            Some(callbacks) => m.call(callbacks.hash, (value,)),
            None if self.0 & Self::BY_ADDRESS != 0 => Ok(value.0),
            None => send(m, value, "hash", ()),
        }
    }

    pub fn equal(self, m: &mut Machine, first: Id, second: Id) -> Result<bool> {
        Ok(first == second
            || match self.callbacks(m)? {
                Some(callbacks) => {
                    callbacks.equal != 0 && m.call(callbacks.equal, (first, second))?
                }
                None => self.0 & Self::BY_ADDRESS == 0 && are_equal(m, first, second)?,
            })
    }
}
