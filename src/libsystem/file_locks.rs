//! Advisory locks on files. As on Darwin, those of `fcntl` and of `flock` are one list.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use bytemuck::{Pod, Zeroable};

use super::descriptors::{self, O_ACCMODE, O_RDONLY, O_WRONLY};
use super::errno::{EAGAIN, EBADF, EINVAL, ENOLCK, ENOTSUP, EOVERFLOW, Fallible, system_call};
use super::shared_mappings;
use crate::dyld::Exports;
use crate::machine::{Machine, Ptr, Result, Wait};
use crate::vfs::{FileSystem, Handle};

pub const WHOLE_FILE: Range<u64> = 0..u64::MAX;
const MAX_LOCKS_ON_A_FILE: usize = 4096;
/// What waiters wait on. It is no address.
const KEY: u64 = u64::from_be_bytes(*b"filelock");
const HOST_POLL: Duration = Duration::from_millis(10);

const F_RDLCK: i16 = 1;
const F_UNLCK: i16 = 2;
const F_WRLCK: i16 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    Process,
    Description(u64),
}

#[derive(Clone)]
struct Lock {
    owner: Owner,
    range: Range<u64>,
    is_exclusive: bool,
}

/// By inode.
#[derive(Clone, Default)]
struct Locks(BTreeMap<u64, Vec<Lock>>);

/// `struct flock`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Request {
    start: i64,
    len: i64,
    pid: i32,
    kind: i16,
    origin: i16,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Command {
    Test,
    Try,
    Wait,
}

pub fn exports(e: &mut Exports) {
    e.function("flock", flock);
}

fn overlap(a: &Range<u64>, b: &Range<u64>) -> bool {
    a.start < b.end && b.start < a.end
}

struct File {
    handle: Handle,
    inode: u64,
}

impl File {
    fn of(m: &mut Machine, handle: Handle) -> Fallible<Self> {
        let inode = m.state_mut::<FileSystem>().handle_metadata(&handle)?.inode;
        Ok(Self { handle, inode })
    }

    fn locks<'m>(&self, m: &'m Machine) -> &'m [Lock] {
        let locks = m.state::<Locks>().and_then(|all| all.0.get(&self.inode));
        locks.map_or(&[], Vec::as_slice)
    }

    fn obstacle<'m>(&self, m: &'m Machine, wanted: &Lock) -> Option<&'m Lock> {
        self.locks(m).iter().find(|held| {
            held.owner != wanted.owner
                && (held.is_exclusive || wanted.is_exclusive)
                && overlap(&held.range, &wanted.range)
        })
    }

    /// Replaces what `owner` holds of `range`.
    fn set(&self, m: &mut Machine, owner: Owner, range: &Range<u64>, new: Option<Lock>) {
        let mut locks = Vec::new();
        for held in self.locks(m) {
            if held.owner != owner || !overlap(&held.range, range) {
                locks.push(held.clone());
                continue;
            }
            let rests = [held.range.start..range.start, range.end..held.range.end];
            let rests = rests.into_iter().filter(|rest| !rest.is_empty());
            locks.extend(rests.map(|range| Lock { range, ..*held }));
        }
        locks.extend(new);
        let all = &mut m.state_mut::<Locks>().0;
        match locks.is_empty() {
            true => all.remove(&self.inode),
            false => all.insert(self.inode, locks),
        };
        m.wake_all(KEY);
    }

    fn lock(&self, m: &mut Machine, wanted: Lock, waits: bool) -> Fallible<()> {
        if self.locks(m).len() >= MAX_LOCKS_ON_A_FILE {
            return Err(ENOLCK.into());
        }
        loop {
            let is_held_here = self.obstacle(m, &wanted).is_some();
            if !is_held_here
                && (shared_mappings::can_change(m, self.inode)
                    || (self.handle).lock_on_host(&wanted.range, wanted.is_exclusive))
            {
                self.set(m, wanted.owner, &wanted.range.clone(), Some(wanted));
                return Ok(());
            } else if !waits {
                return Err(EAGAIN.into());
            } else if is_held_here {
                m.wait(Wait {
                    key: KEY,
                    what: format!("a lock on {}", self.handle.path),
                    holder: None,
                    deadline: None,
                })?;
            } else {
                m.deadline().check()?;
                std::thread::sleep(HOST_POLL);
                m.yield_now()?;
            }
        }
    }

    fn unlock(&self, m: &mut Machine, owner: Owner, range: &Range<u64>) {
        self.set(m, owner, range, None);
        self.show_host(m, range);
    }

    /// To the host, all of the guest's owners are one process.
    fn show_host(&self, m: &Machine, freed: &Range<u64>) {
        if shared_mappings::can_change(m, self.inode) {
            self.handle.lock_on_host(&WHOLE_FILE, true);
            return;
        }
        self.handle.unlock_on_host(freed);
        let kept = self.locks(m).iter();
        for held in kept.filter(|held| overlap(&held.range, freed)) {
            self.handle.lock_on_host(&held.range, held.is_exclusive);
        }
    }
}

/// Closing any descriptor of a file ends the process's locks on it. `description` is that of the
/// descriptor, if it was the last.
pub fn release(m: &mut Machine, handle: &Handle, description: Option<u64>) {
    if m.state::<Locks>().is_some()
        && let Ok(file) = File::of(m, handle.clone())
    {
        for owner in description
            .map(Owner::Description)
            .into_iter()
            .chain([Owner::Process])
        {
            file.set(m, owner, &WHOLE_FILE, None);
        }
        file.show_host(m, &WHOLE_FILE);
    }
}

/// Once a mapping no longer keeps the whole file from other processes.
pub fn restore_on_host(m: &Machine, handle: Handle, inode: u64) {
    File { handle, inode }.show_host(m, &WHOLE_FILE);
}

/// `None` unlocks.
pub fn lock_whole(
    m: &mut Machine,
    number: i32,
    is_exclusive: Option<bool>,
    waits: bool,
) -> Fallible<()> {
    let handle = descriptors::handle(m, number, ENOTSUP)?;
    let file = File::of(m, handle)?;
    let owner = Owner::Description(descriptors::descriptor(m, number)?.description);
    let Some(is_exclusive) = is_exclusive else {
        file.unlock(m, owner, &WHOLE_FILE);
        return Ok(());
    };
    let wanted = Lock {
        owner,
        range: WHOLE_FILE,
        is_exclusive,
    };
    // Or two that both want more than their shared lock would wait for each other.
    if waits && file.obstacle(m, &wanted).is_some() {
        file.unlock(m, owner, &WHOLE_FILE);
    }
    file.lock(m, wanted, waits)
}

fn flock(m: &mut Machine, number: i32, operation: i32) -> Result<i32> {
    const SHARED: i32 = 1;
    const EXCLUSIVE: i32 = 2;
    const NO_WAIT: i32 = 4;
    const UNLOCK: i32 = 8;
    system_call(m, |m| {
        let is_exclusive = match operation {
            _ if operation & UNLOCK != 0 => None,
            _ if operation & (SHARED | EXCLUSIVE) != 0 => Some(operation & EXCLUSIVE != 0),
            _ => return Err(EBADF.into()),
        };
        lock_whole(m, number, is_exclusive, operation & NO_WAIT == 0).map(|()| 0)
    })
}

impl Request {
    fn range(&self, m: &mut Machine, number: i32) -> Fallible<Range<u64>> {
        let origin = descriptors::origin(m, number, self.origin.into())?;
        let start = (origin as i64).checked_add(self.start).ok_or(EOVERFLOW)?;
        let other = start.checked_add(self.len).ok_or(EOVERFLOW)?;
        match self.len {
            _ if start.min(other) < 0 => Err(EINVAL.into()),
            0 => Ok(start as u64..u64::MAX),
            _ => Ok(start.min(other) as u64..start.max(other) as u64),
        }
    }

    fn describing(range: &Range<u64>, is_exclusive: bool, pid: i32) -> Self {
        Self {
            start: range.start as i64,
            len: if range.end == u64::MAX {
                0
            } else {
                (range.end - range.start) as i64
            },
            pid,
            kind: if is_exclusive { F_WRLCK } else { F_RDLCK },
            origin: 0,
        }
    }
}

/// The locking commands of `fcntl`. With `by_description`, their `F_OFD_` forms.
pub fn control(
    m: &mut Machine,
    number: i32,
    command: Command,
    by_description: bool,
    place: Ptr<Request>,
) -> Fallible<()> {
    let handle = descriptors::handle(m, number, EBADF)?;
    let (file, request) = (File::of(m, handle)?, place.read(m)?);
    let wanted = Lock {
        owner: match by_description {
            true => Owner::Description(descriptors::descriptor(m, number)?.description),
            false => Owner::Process,
        },
        range: request.range(m, number)?,
        is_exclusive: request.kind == F_WRLCK,
    };
    let access = descriptors::description(m, number)?.flags & O_ACCMODE;
    match (request.kind, access) {
        (..F_RDLCK | 4.., _) => Err(EINVAL.into()),
        _ if command == Command::Test => {
            let here = file.obstacle(m, &wanted).map(|held| {
                let pid = if held.owner == Owner::Process {
                    super::PID
                } else {
                    -1
                };
                Request::describing(&held.range, held.is_exclusive, pid)
            });
            let found = here.or_else(|| {
                let (range, is_exclusive) =
                    (file.handle).obstacle_on_host(&wanted.range, wanted.is_exclusive)?;
                // The host's process identifiers are not the guest's to know.
                Some(Request::describing(&range, is_exclusive, super::PID + 1))
            });
            Ok(place.write(
                m,
                found.unwrap_or(Request {
                    kind: F_UNLCK,
                    ..request
                }),
            )?)
        }
        (F_UNLCK, _) => {
            file.unlock(m, wanted.owner, &wanted.range);
            Ok(())
        }
        (F_RDLCK, O_WRONLY) | (F_WRLCK, O_RDONLY) => Err(EBADF.into()),
        _ => file.lock(m, wanted, command == Command::Wait),
    }
}
