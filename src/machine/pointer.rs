//! Typed guest pointers.

use std::fmt;
use std::marker::PhantomData;

use bytemuck::{Pod, Zeroable};

use super::{Machine, Result};

/// The guest address of a `T`. Arithmetic wraps, as the guest's does.
#[repr(transparent)]
pub struct Ptr<T>(pub u64, PhantomData<fn() -> T>);

/// The guest address of a zero-terminated string.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Pod, Zeroable)]
#[repr(transparent)]
pub struct CStr(pub u64);

impl<T> Ptr<T> {
    pub const NULL: Self = Self::new(0);

    pub const fn new(address: u64) -> Self {
        Self(address, PhantomData)
    }

    pub fn is_null(self) -> bool {
        self.0 == 0
    }

    /// The element `index` places further on.
    pub fn at(self, index: u64) -> Self {
        Self::new(
            self.0
                .wrapping_add(index.wrapping_mul(size_of::<T>() as u64)),
        )
    }

    /// The field `offset` bytes in; pairs with `offset_of!`.
    pub fn field<F>(self, offset: usize) -> Ptr<F> {
        Ptr::new(self.0.wrapping_add(offset as u64))
    }
}

impl<T: Pod> Ptr<T> {
    #[inline]
    pub fn read(self, m: &Machine) -> Result<T> {
        m.mem.read(self.0)
    }

    #[inline]
    pub fn write(self, m: &mut Machine, value: T) -> Result<()> {
        m.mem.write(self.0, value)
    }

    /// For optional out-parameters.
    pub fn write_unless_null(self, m: &mut Machine, value: T) -> Result<()> {
        if self.is_null() {
            return Ok(());
        }
        self.write(m, value)
    }

    #[inline]
    pub fn update(self, m: &mut Machine, change: impl FnOnce(&mut T)) -> Result<()> {
        let mut value = self.read(m)?;
        change(&mut value);
        self.write(m, value)
    }
}

impl CStr {
    pub const NULL: Self = Self(0);

    pub fn is_null(self) -> bool {
        self.0 == 0
    }

    pub fn bytes(self, m: &Machine) -> Result<&[u8]> {
        m.mem.c_str(self.0)
    }

    /// With invalid UTF-8 replaced.
    pub fn text(self, m: &Machine) -> Result<String> {
        m.mem.text(self.0)
    }
}

// Derives would demand the same traits of `T`.
impl<T> Clone for Ptr<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Ptr<T> {}

impl<T> PartialEq for Ptr<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Ptr<T> {}

impl<T> Default for Ptr<T> {
    fn default() -> Self {
        Self::NULL
    }
}

impl<T> fmt::Debug for Ptr<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#x}", self.0)
    }
}

// SAFETY: a transparent `u64`.
unsafe impl<T> Zeroable for Ptr<T> {}
// SAFETY: a transparent `u64`.
unsafe impl<T: 'static> Pod for Ptr<T> {}
