//! The guest's locks on mounted files, as the host's other processes see them.
//!
//! Without these, a database that the guest shares with another process would be corrupted.

use std::ops::Range;

use nix::errno::Errno;
use nix::fcntl::{FcntlArg, fcntl};

use super::{Handle, Target};

fn request(kind: impl Into<i32>, range: &Range<u64>) -> libc::flock {
    libc::flock {
        l_type: kind.into() as i16,
        l_whence: libc::SEEK_SET as i16,
        l_start: range.start as i64,
        l_len: match range.end {
            u64::MAX => 0,
            end => (end - range.start) as i64,
        },
        l_pid: 0,
    }
}

fn lock_request(range: &Range<u64>, is_exclusive: bool) -> libc::flock {
    let kind = if is_exclusive {
        libc::F_WRLCK
    } else {
        libc::F_RDLCK
    };
    request(kind, range)
}

impl Handle {
    /// Gives whether no other process is in the way. A range that ends at `u64::MAX` has no end.
    pub fn lock_on_host(&self, range: &Range<u64>, is_exclusive: bool) -> bool {
        let Target::Host { file, .. } = &self.target else {
            return true;
        };
        match fcntl(
            &**file,
            FcntlArg::F_SETLK(&lock_request(range, is_exclusive)),
        ) {
            Err(Errno::EAGAIN | Errno::EACCES) => false,
            // `flock` lets a reader lock exclusively, which these locks do not.
            Err(Errno::EBADF) if is_exclusive => {
                self.obstacle_on_host(range, true).is_none() && self.lock_on_host(range, false)
            }
            // Where the file system has no locks, nobody else holds one.
            _ => true,
        }
    }

    pub fn unlock_on_host(&self, range: &Range<u64>) {
        if let Target::Host { file, .. } = &self.target {
            fcntl(&**file, FcntlArg::F_SETLK(&request(libc::F_UNLCK, range))).ok();
        }
    }

    /// The range of another process's lock that is in the way, and whether it is exclusive.
    pub fn obstacle_on_host(
        &self,
        range: &Range<u64>,
        is_exclusive: bool,
    ) -> Option<(Range<u64>, bool)> {
        let Target::Host { file, .. } = &self.target else {
            return None;
        };
        let mut found = lock_request(range, is_exclusive);
        fcntl(&**file, FcntlArg::F_GETLK(&mut found)).ok()?;
        let end = match found.l_len {
            0 => u64::MAX,
            len => found.l_start as u64 + len as u64,
        };
        let is = |kind| found.l_type == request(kind, range).l_type;
        (!is(libc::F_UNLCK)).then(|| (found.l_start as u64..end, is(libc::F_WRLCK)))
    }
}
