//! The host memory behind the guest's.
//!
//! All of it can be read, as zeros at first. The host's limit on data counts what is writable, so a
//! chunk becomes that only when the guest is given a part of it.

use std::ops::{Deref, DerefMut, Range};
use std::ptr::NonNull;

use crate::machine::Result;
use crate::machine::host::memory::{HostLimits, refusal};
use crate::machine::host::watch;

const CHUNK: usize = 2 << 20;

pub(super) struct Backing {
    bytes: NonNull<[u8]>,
    is_writable: Vec<bool>,
    limits: HostLimits,
    pub was_refused: bool,
}

impl Backing {
    /// `len` is a whole number of chunks.
    pub fn new(len: usize) -> Result<Self> {
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
        // SAFETY: it makes a new mapping.
        let start = unsafe { libc::mmap(std::ptr::null_mut(), len, libc::PROT_READ, flags, -1, 0) };
        let first_byte = NonNull::new(start.cast()).filter(|_| start != libc::MAP_FAILED);
        let bytes = NonNull::slice_from_raw_parts(first_byte.ok_or_else(refusal)?, len);
        // SAFETY: it changes no contents. Huge pages would cost 2 MB for each of the sparse regions.
        #[cfg(target_os = "linux")]
        unsafe {
            libc::madvise(start, len, libc::MADV_NOHUGEPAGE)
        };
        Ok(Self {
            bytes,
            is_writable: vec![false; len / CHUNK],
            limits: HostLimits::now(),
            was_refused: false,
        })
    }

    /// Makes a range writable. If the host refuses, the run ends at the next look at the limits.
    #[inline]
    pub fn commit(&mut self, range: Range<usize>) -> bool {
        let chunks = range.start / CHUNK..range.end.div_ceil(CHUNK);
        let is_done = range.is_empty() || !self.is_writable[chunks.clone()].contains(&false);
        is_done || self.commit_chunks(chunks)
    }

    #[cold]
    fn commit_chunks(&mut self, chunks: Range<usize>) -> bool {
        let (start, len) = (chunks.start * CHUNK, chunks.len() * CHUNK);
        let start = self[start..].as_ptr().cast_mut().cast();
        let is_writable = &mut self.is_writable[chunks];
        let new = is_writable.iter().filter(|&&is_writable| !is_writable);
        let is_granted = self.limits.has_room_for(new.count() * CHUNK)
            // SAFETY: the chunks lie in the mapping.
            && unsafe { libc::mprotect(start, len, libc::PROT_READ | libc::PROT_WRITE) } == 0;
        if is_granted {
            is_writable.fill(true);
        } else {
            self.was_refused = true;
            watch::ask_for_look();
        }
        is_granted
    }
}

impl Deref for Backing {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        // SAFETY: the whole mapping is readable, and this owns it.
        unsafe { self.bytes.as_ref() }
    }
}

impl DerefMut for Backing {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u8] {
        // SAFETY: likewise; a write to a chunk that was never committed traps.
        unsafe { self.bytes.as_mut() }
    }
}

impl Drop for Backing {
    fn drop(&mut self) {
        // SAFETY: this is the mapping that `new` made.
        unsafe { libc::munmap(self.bytes.as_ptr().cast(), self.bytes.len()) };
    }
}
