//! How a collection owns and compares what it holds.

use bytemuck::{Pod, Zeroable};

use super::are_equal;
use crate::machine::{Machine, Passed, Ptr, Result};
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

/// How a set of [`Callbacks`] is called.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Convention(u64);

impl Convention {
    /// `retain` and `release` take an allocator first.
    const CORE_FOUNDATION: Self = Self(0);
    /// The NSMapTable and NSHashTable callbacks: each takes the table first, and `retain` is void.
    pub const TABLE: Self = Self(1);
    /// NSPointerFunctions: all but `describe` take the size function last.
    pub const FUNCTIONS: Self = Self(2);
    /// The same, with `retain` told to copy.
    pub const COPYING_FUNCTIONS: Self = Self(3);
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Custom {
    callbacks: Callbacks,
    convention: Convention,
    /// The allocator, the table or the size function.
    context: u64,
}

impl Custom {
    fn call<R: Passed>(self, m: &mut Machine, function: u64, value: Id) -> Result<R> {
        match self.convention {
            Convention::CORE_FOUNDATION | Convention::TABLE => {
                m.call(function, (self.context, value))
            }
            kind => {
                let copies = kind == Convention::COPYING_FUNCTIONS;
                m.call(function, (value, self.context, copies))
            }
        }
    }
}

/// A few flags, and above them perhaps the address of a heap copy of the guest's callbacks.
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
    const FLAGS: u64 = Self::OWNERSHIP | Self::BY_ADDRESS;
    /// Plain words, which need not be objects.
    pub const OPAQUE: Self = Self::UNOWNED.by_address();

    pub const fn by_address(self) -> Self {
        Self(self.0 | Self::BY_ADDRESS)
    }

    /// For CoreFoundation's callbacks.
    pub fn custom(m: &mut Machine, callbacks: Callbacks) -> Result<Self> {
        Self::OPAQUE.calling(m, callbacks, Convention::CORE_FOUNDATION, 0)
    }

    /// Hands the work to callbacks. This policy still says whether what is held are objects, and
    /// whether they are held weakly.
    pub fn calling(
        self,
        m: &mut Machine,
        callbacks: Callbacks,
        convention: Convention,
        context: u64,
    ) -> Result<Self> {
        let custom = Custom {
            callbacks,
            convention,
            context,
        };
        let block = m.alloc_bytes(bytemuck::bytes_of(&custom))?;
        Ok(Self(block | self.0 & Self::FLAGS))
    }

    fn block(self) -> u64 {
        self.0 & !Self::FLAGS
    }

    #[inline(always)]
    fn guest(self, m: &Machine) -> Result<Option<Custom>> {
        (self.block() != 0)
            .then(|| m.mem.read(self.block()))
            .transpose()
    }

    fn ownership(self) -> Self {
        Self(self.0 & Self::OWNERSHIP)
    }

    pub fn is_weak(self) -> bool {
        self.ownership() == Self::WEAK
    }

    pub fn holds_objects(self) -> bool {
        self.0 & Self::FLAGS != Self::OPAQUE.0
    }

    pub fn duplicate(self, m: &mut Machine) -> Result<Self> {
        self.duplicate_for(m, Id::NIL)
    }

    /// For another table, which its callbacks may have to be given.
    pub fn duplicate_for(self, m: &mut Machine, table: Id) -> Result<Self> {
        let Some(custom) = self.guest(m)? else {
            return Ok(self);
        };
        let context = match custom.convention {
            Convention::TABLE => table.0,
            _ => custom.context,
        };
        self.calling(m, custom.callbacks, custom.convention, context)
    }

    pub fn free(self, m: &mut Machine) -> Result<()> {
        m.free(self.block())
    }

    /// Takes ownership, and gives what to store.
    pub fn acquire(self, m: &mut Machine, value: Id) -> Result<Id> {
        match (self.guest(m)?, self.ownership()) {
            (_, Self::WEAK) => {
                let cell = m.alloc(8)?;
                objc::store_weak(m, Ptr::new(cell), value).map(|_| Id(cell))
            }
            (Some(custom), _) => match (custom.callbacks.retain, custom.convention) {
                (0, _) => Ok(value),
                (retain, Convention::TABLE) => custom.call(m, retain, value).map(|()| value),
                (retain, _) => custom.call(m, retain, value),
            },
            (None, Self::UNOWNED) => Ok(value),
            (None, Self::COPIED) => send(m, value, "copyWithZone:", (0u64,)),
            (None, _) => objc::retain(m, value).map(|_| value),
        }
    }

    #[inline(always)]
    pub fn load(self, m: &mut Machine, stored: Id) -> Result<Id> {
        match self.is_weak() {
            true => Self::load_weak(m, stored),
            false => Ok(stored),
        }
    }

    fn load_weak(m: &mut Machine, stored: Id) -> Result<Id> {
        let object = objc::load_weak_retained(m, Ptr::new(stored.0))?;
        objc::release(m, object).map(|()| object)
    }

    pub fn relinquish(self, m: &mut Machine, stored: Id) -> Result<()> {
        match (self.guest(m)?, self.ownership()) {
            (_, Self::WEAK) => {
                objc::store_weak(m, Ptr::new(stored.0), Id::NIL)?;
                m.free(stored.0)
            }
            (Some(custom), _) => match custom.callbacks.release {
                0 => Ok(()),
                release => custom.call(m, release, stored),
            },
            (None, Self::UNOWNED) => Ok(()),
            (None, _) => objc::release(m, stored),
        }
    }

    pub fn hash(self, m: &mut Machine, value: Id) -> Result<u64> {
        match self.guest(m)? {
            Some(custom) => match (custom.callbacks.hash, custom.convention) {
                (0, _) => Ok(value.0),
                (hash, Convention::CORE_FOUNDATION) => m.call(hash, (value,)),
                (hash, _) => custom.call(m, hash, value),
            },
            None if self.0 & Self::BY_ADDRESS != 0 => Ok(value.0),
            None => send(m, value, "hash", ()),
        }
    }

    pub fn equal(self, m: &mut Machine, first: Id, second: Id) -> Result<bool> {
        if first == second {
            return Ok(true);
        }
        let Some(custom) = self.guest(m)? else {
            return Ok(self.0 & Self::BY_ADDRESS == 0 && are_equal(m, first, second)?);
        };
        match (custom.callbacks.equal, custom.convention) {
            (0, _) => Ok(false),
            (equal, Convention::TABLE) => m.call(equal, (custom.context, first, second)),
            (equal, _) => m.call(equal, (first, second, custom.context)),
        }
    }

    /// What the guest's callback says of a value, for a table of Foundation's that has one.
    pub fn describe(self, m: &mut Machine, value: Id) -> Result<Option<Id>> {
        let custom = self.guest(m)?.filter(|it| it.callbacks.describe != 0);
        custom
            .map(|custom| custom.call(m, custom.callbacks.describe, value))
            .transpose()
    }
}
