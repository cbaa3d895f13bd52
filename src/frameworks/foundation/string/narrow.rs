//! Strings whose characters are single bytes, as most are. They are read and made with no UTF-16 between.

use super::storage::narrow_contents;
use super::tagged::{MAX_LENGTH, Packed};
use crate::machine::{Machine, Result};
use crate::objc::Id;

/// A UTF-16 unit, or a byte that stands for the unit of the same value.
pub trait Unit: Copy {
    fn code(self) -> u16;
}

impl Unit for u8 {
    #[inline(always)]
    fn code(self) -> u16 {
        self.into()
    }
}

impl Unit for u16 {
    #[inline(always)]
    fn code(self) -> u16 {
        self
    }
}

pub struct Narrow {
    pub length: u64,
    /// `None` for a tagged string.
    address: Option<u64>,
    unpacked: [u8; MAX_LENGTH],
}

impl Narrow {
    /// `None` for a string that is stored as UTF-16, or is of a guest's class.
    #[inline(always)]
    pub fn of(m: &mut Machine, string: Id) -> Result<Option<Self>> {
        if let Some(packed) = Packed::of(m, string)? {
            return Ok(Some(Self {
                length: packed.length() as u64,
                address: None,
                unpacked: packed.bytes(),
            }));
        }
        Ok(narrow_contents(m, string)?.map(|(address, length)| Self {
            length,
            address: Some(address),
            unpacked: [0; MAX_LENGTH],
        }))
    }

    #[inline(always)]
    pub fn bytes<'a>(&'a self, m: &'a Machine) -> Result<&'a [u8]> {
        match self.address {
            Some(address) => m.mem.bytes(address, self.length),
            None => Ok(&self.unpacked[..self.length as usize]),
        }
    }
}
