//! The limits that the host puts on objemu's memory.

use std::fmt;
use std::io::Write;
use std::sync::{Mutex, MutexGuard, PoisonError};

use memmap2::MmapMut;

use crate::machine::{FaultKind, Result, Stop};

/// Left free for Unicorn, which exits if an allocation fails. As much again is held in reserve, with
/// which to finish the trace and the report.
const HEADROOM: usize = 16 << 20;
/// Of one guest: its memory, the stack of its main thread's host code, and translated code.
const ADDRESS_SPACE_GB: u64 = 5;

static RESERVE: Mutex<Option<MmapMut>> = Mutex::new(None);

/// `RLIMIT_DATA` and `RLIMIT_AS`, where they are set.
#[derive(Clone, Copy)]
pub struct HostLimits {
    pub data: Option<u64>,
    address_space: Option<u64>,
}

impl HostLimits {
    pub fn now() -> Self {
        let [data, address_space] = [libc::RLIMIT_DATA, libc::RLIMIT_AS].map(|resource| {
            let mut limit = libc::rlimit {
                rlim_cur: libc::RLIM_INFINITY,
                rlim_max: libc::RLIM_INFINITY,
            };
            // SAFETY: it writes only to `limit`.
            unsafe { libc::getrlimit(resource, &mut limit) };
            Some(limit.rlim_cur).filter(|&bytes| bytes != libc::RLIM_INFINITY)
        });
        Self {
            data,
            address_space,
        }
    }

    /// Whether `bytes` can be had, and leave some over.
    pub fn has_room_for(self, bytes: usize) -> bool {
        self.data.or(self.address_space).is_none() || MmapMut::map_anon(bytes + HEADROOM).is_ok()
    }

    /// Makes sure of `bytes` that Unicorn is about to map. Other machines wait for the guard.
    pub fn claim(self, bytes: usize) -> Result<Option<MutexGuard<'static, ()>>> {
        static CLAIMING: Mutex<()> = Mutex::new(());
        if self.data.or(self.address_space).is_none() {
            return Ok(None);
        }
        let guard = CLAIMING.lock().unwrap_or_else(PoisonError::into_inner);
        if let Ok(mut reserve) = RESERVE.lock()
            && reserve.is_none()
        {
            *reserve = MmapMut::map_anon(HEADROOM).ok();
        }
        match self.has_room_for(bytes + HEADROOM) {
            true => Ok(Some(guard)),
            false => Err(refusal()),
        }
    }
}

/// Allocates nothing.
impl fmt::Display for HostLimits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the host gives objemu no more memory")?;
        if let Some(bytes) = self.data {
            write!(f, "; RLIMIT_DATA (ulimit -d) is {} MB", bytes >> 20)?;
        }
        if let Some(bytes) = self.address_space {
            write!(
                f,
                "; RLIMIT_AS (ulimit -v) is {} MB, and each guest that runs at a time needs \
                 {ADDRESS_SPACE_GB} GB of address space",
                bytes >> 20
            )?;
        }
        Ok(())
    }
}

pub fn release_reserve() {
    if let Ok(mut reserve) = RESERVE.lock() {
        *reserve = None;
    }
}

#[cold]
pub fn refusal() -> Stop {
    release_reserve();
    Stop::fault(FaultKind::HostLimit, HostLimits::now().to_string())
}

/// For a refusal that leaves no way to end the run in order.
pub(super) fn exit_refused() -> ! {
    let kind = FaultKind::HostLimit;
    let mut line = std::io::Cursor::new([0; 512]);
    let _ = writeln!(line, "objemu: {}: {}", kind.name(), HostLimits::now());
    let (bytes, len) = (line.get_ref().as_ptr(), line.position() as usize);
    // SAFETY: that many bytes have been written. Rust's own streams may be locked.
    unsafe {
        libc::write(libc::STDERR_FILENO, bytes.cast(), len);
        libc::_exit(kind.exit_status())
    }
}
