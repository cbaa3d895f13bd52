//! The host's one way into guest memory. A bad address or length faults the guest.

use bytemuck::Pod;

use super::layout::{PAGE_SIZE, untagged};
use super::pages::Pages;
use super::stop::{Access, Result};

/// A longer fill with zeros leaves blank pages untouched.
const SMALL_FILL: u64 = 256;

pub struct Memory {
    pub pages: Pages,
}

impl Memory {
    #[inline]
    pub fn bytes(&self, address: u64, len: u64) -> Result<&[u8]> {
        Ok(self
            .pages
            .slice(self.pages.locate(address, len, Access::Read)?))
    }

    #[inline]
    pub fn bytes_mut(&mut self, address: u64, len: u64) -> Result<&mut [u8]> {
        let range = self.pages.locate(address, len, Access::Write)?;
        Ok(self.pages.slice_mut(range))
    }

    #[inline(always)]
    pub fn read<T: Pod>(&self, address: u64) -> Result<T> {
        let bytes = match self.pages.readable_in_one_page(address, size_of::<T>()) {
            Some(bytes) => bytes,
            None => self.bytes_slowly(address, size_of::<T>())?,
        };
        Ok(bytemuck::pod_read_unaligned(bytes))
    }

    /// `None` where [`Self::read`] would fault or cross into another page.
    #[inline(always)]
    pub fn read_quickly<T: Pod>(&self, address: u64) -> Option<T> {
        let bytes = match self.pages.readable_in_one_page(address, size_of::<T>()) {
            Some(bytes) => bytes,
            None => self.checked_bytes(address, size_of::<T>())?,
        };
        Some(bytemuck::pod_read_unaligned(bytes))
    }

    #[inline(never)]
    fn checked_bytes(&self, address: u64, len: usize) -> Option<&[u8]> {
        self.pages.readable_checked(address, len)
    }

    #[inline(never)]
    fn bytes_slowly(&self, address: u64, len: usize) -> Result<&[u8]> {
        match self.pages.readable_checked(address, len) {
            Some(bytes) => Ok(bytes),
            None => self.bytes(address, len as u64),
        }
    }

    /// Inlined, so that the copy is a plain store: a load soon after a `memcpy` stalls.
    #[inline(always)]
    pub fn write<T: Pod>(&mut self, address: u64, value: T) -> Result<()> {
        let bytes = self.pages.writable(address, size_of::<T>())?;
        bytes.copy_from_slice(bytemuck::bytes_of(&value));
        Ok(())
    }

    #[inline]
    pub fn write_bytes(&mut self, address: u64, bytes: &[u8]) -> Result<()> {
        self.bytes_mut(address, bytes.len() as u64)?
            .copy_from_slice(bytes);
        Ok(())
    }

    /// Reads `count` values. The range is checked before anything is allocated.
    pub fn read_array<T: Pod>(&self, address: u64, count: u64) -> Result<Vec<T>> {
        let bytes = self.bytes(address, count.saturating_mul(size_of::<T>() as u64))?;
        Ok(bytes
            .chunks_exact(size_of::<T>())
            .map(bytemuck::pod_read_unaligned)
            .collect())
    }

    /// Writes whatever the page's protection, as dyld and libobjc do to an image's metadata.
    pub fn patch<T: Pod>(&mut self, address: u64, value: T) -> Result<()> {
        self.patch_bytes(address, bytemuck::bytes_of(&value))
    }

    pub fn patch_bytes(&mut self, address: u64, bytes: &[u8]) -> Result<()> {
        let range = self.pages.locate_mapped(address, bytes.len() as u64)?;
        self.pages.slice_mut(range).copy_from_slice(bytes);
        Ok(())
    }

    /// The ranges may overlap.
    pub fn copy(&mut self, to: u64, from: u64, len: u64) -> Result<()> {
        let from = self.pages.locate(from, len, Access::Read)?;
        let to = self.pages.locate(to, len, Access::Write)?;
        self.pages.copy_within(from, to);
        Ok(())
    }

    #[inline]
    pub fn fill(&mut self, address: u64, len: u64, byte: u8) -> Result<()> {
        if len <= SMALL_FILL {
            return (self.pages.writable(address, len as usize)).map(|bytes| bytes.fill(byte));
        }
        self.fill_large(address, len, byte)
    }

    fn fill_large(&mut self, address: u64, len: u64, byte: u8) -> Result<()> {
        let range = self.pages.locate(address, len, Access::Write)?;
        match byte {
            0 => self.pages.zero(range),
            _ => self.pages.slice_mut(range).fill(byte),
        }
        Ok(())
    }

    /// The bytes before the terminating zero.
    pub fn c_str(&self, address: u64) -> Result<&[u8]> {
        self.c_str_within(address, u64::MAX)
    }

    /// The bytes before the terminating zero, or the first `limit` of them. Reads no further.
    pub fn c_str_within(&self, address: u64, limit: u64) -> Result<&[u8]> {
        let mut len = 0;
        while len < limit {
            let next = address.wrapping_add(len);
            let step = (PAGE_SIZE - next % PAGE_SIZE).min(limit - len);
            let chunk = self.pages.locate_unchecked(next, step, Access::Read)?;
            let chunk = self.pages.slice(chunk);
            if let Some(end) = memchr::memchr(0, chunk) {
                len += end as u64;
                if len < limit {
                    // The terminator is read too.
                    return Ok(&self.bytes(address, len + 1)?[..len as usize]);
                }
            }
            len += step;
        }
        self.bytes(address, limit)
    }

    /// How many of `len` bytes come before the first that the sanitizer forbids. For functions that
    /// read ahead of what they need.
    #[inline]
    pub fn unpoisoned_len(&self, address: u64, len: u64) -> u64 {
        self.pages
            .poison_within(address, len)
            .map_or(len, |bad| bad - untagged(address))
    }

    /// A C string as text, with invalid UTF-8 replaced.
    pub fn text(&self, address: u64) -> Result<String> {
        Ok(String::from_utf8_lossy(self.c_str(address)?).into_owned())
    }

    /// Writes `bytes` and a terminating zero.
    pub fn write_c_str(&mut self, address: u64, bytes: &[u8]) -> Result<()> {
        let target = self.bytes_mut(address, bytes.len() as u64 + 1)?;
        target[..bytes.len()].copy_from_slice(bytes);
        target[bytes.len()] = 0;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::super::layout::IMAGES;
    use super::super::{Protection, Stop};
    use super::*;

    const START: u64 = IMAGES.start;

    fn two_pages() -> Memory {
        let mut pages = Pages::new().unwrap();
        pages.protect(START, 2 * PAGE_SIZE, Protection::READ_WRITE);
        Memory { pages }
    }

    fn fault_address<T: std::fmt::Debug>(result: Result<T>) -> u64 {
        match result {
            Err(Stop::Fault(fault)) => fault.address.unwrap(),
            other => panic!("expected a fault, got {other:?}"),
        }
    }

    #[test]
    fn a_fault_names_the_first_bad_byte() {
        let mut mem = two_pages();
        let end = START + 2 * PAGE_SIZE;
        assert_eq!(fault_address(mem.read::<u64>(end - 4)), end);
        assert_eq!(fault_address(mem.bytes(START, u64::MAX)), end);
        assert_eq!(fault_address(mem.read::<u8>(16)), 16);
        assert_eq!(fault_address(mem.read::<u64>(u64::MAX)), u64::MAX);
        mem.fill(START, 2 * PAGE_SIZE, b'x').unwrap();
        assert_eq!(fault_address(mem.c_str(START)), end);
        assert_eq!(mem.c_str_within(end - 3, 3).unwrap(), b"xxx");
    }

    #[test]
    fn only_a_patch_writes_to_a_read_only_page() {
        let mut mem = two_pages();
        mem.pages.protect(START, 1, Protection::READ);
        assert_eq!(fault_address(mem.write(START, 1u8)), START);
        mem.patch(START, 7u8).unwrap();
        assert_eq!(mem.read::<u8>(START | 0xab << 56).unwrap(), 7);
    }

    #[test]
    fn a_reset_undoes_writes_and_mappings_every_time() {
        let mut mem = two_pages();
        mem.write(START, 1u64).unwrap();
        mem.pages.checkpoint();
        let before = mem.pages.digest();
        for pages in [1, 1, 100, 1] {
            let extra = mem
                .pages
                .map_within(IMAGES, pages * PAGE_SIZE, Protection::READ_WRITE);
            assert_eq!(extra, Some(START + 2 * PAGE_SIZE));
            mem.fill(START, (2 + pages) * PAGE_SIZE, 9).unwrap();
            mem.pages.unmap(START, 1);
            mem.pages.reset();
            assert_eq!(mem.pages.digest(), before);
        }
    }
}
