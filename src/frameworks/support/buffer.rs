//! Growable bytes in guest memory, for strings and data.

use bytemuck::{Pod, Zeroable};

use crate::machine::{Machine, Result, Stop};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Buffer {
    pub address: u64,
    pub len: u64,
    /// Zero when the bytes are not a malloc block of the buffer's own.
    pub capacity: u64,
}

impl Buffer {
    pub fn copy_of(m: &mut Machine, bytes: &[u8]) -> Result<Self> {
        let len = bytes.len() as u64;
        Ok(Self {
            address: if len == 0 { 0 } else { m.alloc_bytes(bytes)? },
            len,
            capacity: len,
        })
    }

    /// `len` bytes, from `start`. An empty buffer may have no address.
    pub fn slice(self, m: &Machine, start: u64, len: u64) -> Result<&[u8]> {
        match len {
            0 => Ok(&[]),
            _ => m.mem.bytes(self.address.wrapping_add(start), len),
        }
    }

    /// Replaces `removed` bytes at `start`, which the caller has checked, with `added` zeros.
    pub fn make_room(
        &mut self,
        m: &mut Machine,
        start: u64,
        removed: u64,
        added: u64,
    ) -> Result<()> {
        let len = (self.len - removed).saturating_add(added);
        if len > self.capacity {
            let capacity = len.max(self.len.saturating_add(self.len / 2)).max(16);
            let address = m.try_alloc(capacity, 16).ok_or_else(|| {
                Stop::abort(format!(
                    "out of memory: no room for {len} bytes of string or data"
                ))
            })?;
            if self.len > 0 {
                m.mem.copy(address, self.address, self.len)?;
            }
            self.free(m)?;
            (self.address, self.capacity) = (address, capacity);
        }
        let (at, tail) = (self.address.wrapping_add(start), self.len - start - removed);
        if tail > 0 && added != removed {
            m.mem
                .copy(at.wrapping_add(added), at.wrapping_add(removed), tail)?;
        }
        if added > 0 {
            m.mem.fill(at, added, 0)?;
        }
        self.len = len;
        Ok(())
    }

    /// Replaces `removed` bytes at `start`, which the caller has checked.
    pub fn splice(
        &mut self,
        m: &mut Machine,
        start: u64,
        removed: u64,
        bytes: &[u8],
    ) -> Result<()> {
        self.make_room(m, start, removed, bytes.len() as u64)?;
        match bytes {
            [] => Ok(()),
            _ => m.mem.write_bytes(self.address.wrapping_add(start), bytes),
        }
    }

    pub fn free(self, m: &mut Machine) -> Result<()> {
        m.free(if self.capacity == 0 { 0 } else { self.address })
    }
}
