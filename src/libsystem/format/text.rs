//! Formatted text, in which long padding takes no room.

use crate::libsystem::errno::{ENOMEM, EOVERFLOW, Errno};

/// The most bytes that one result may hold on the host.
pub const MAX_STORED: u64 = 256 << 20;
const SHORTEST_RUN: u64 = 64;
const CHUNK_SIZE: u64 = 1 << 16;

struct Run {
    /// How many stored bytes come before it.
    at: usize,
    byte: u8,
    count: u64,
}

#[derive(Default)]
pub struct Formatted {
    stored: Vec<u8>,
    runs: Vec<Run>,
    len: u64,
    is_too_large: bool,
}

impl Formatted {
    pub fn len(&self) -> u64 {
        self.len
    }

    pub(super) fn push(&mut self, bytes: &[u8]) {
        self.len += bytes.len() as u64;
        self.is_too_large |= (self.stored.len() + bytes.len()) as u64 > MAX_STORED;
        if !self.is_too_large {
            self.stored.extend_from_slice(bytes);
        }
    }

    pub(super) fn repeat(&mut self, byte: u8, count: u64) {
        let at = self.stored.len();
        self.len += count;
        if count < SHORTEST_RUN {
            self.stored.resize(at + count as usize, byte);
        } else {
            self.runs.push(Run { at, byte, count });
        }
    }

    pub(super) fn check_size(&self) -> Result<(), Errno> {
        if self.len > i32::MAX as u64 {
            Err(EOVERFLOW)
        } else if self.is_too_large {
            Err(ENOMEM)
        } else {
            Ok(())
        }
    }

    /// Passes on the first `limit` bytes, a piece at a time.
    pub fn write<E>(
        &self,
        limit: u64,
        mut sink: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut left = limit;
        let mut start = 0;
        let end = Run {
            at: self.stored.len(),
            byte: 0,
            count: 0,
        };
        for run in self.runs.iter().chain([&end]) {
            let len = left.min((run.at - start) as u64);
            sink(&self.stored[start..][..len as usize])?;
            start = run.at;
            let mut count = run.count.min(left - len);
            left -= len + count;
            let chunk = vec![run.byte; count.min(CHUNK_SIZE) as usize];
            while count > 0 {
                sink(&chunk[..count.min(CHUNK_SIZE) as usize])?;
                count = count.saturating_sub(CHUNK_SIZE);
            }
        }
        Ok(())
    }

    /// Takes [`Self::len`] bytes of the host's memory.
    pub fn to_vec(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let Ok(()) = self.write(self.len, |piece| {
            bytes.extend_from_slice(piece);
            Ok::<_, std::convert::Infallible>(())
        });
        bytes
    }
}
