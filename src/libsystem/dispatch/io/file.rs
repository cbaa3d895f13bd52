//! What the channels on one descriptor share: the order of their operations, and the end of its use.

use crate::libsystem::descriptors;
use crate::libsystem::dispatch::lanes::Job;
use crate::libsystem::dispatch::{group, object, queue, submit};
use crate::libsystem::errno::Errno;
use crate::machine::{Machine, Result, Stop};

/// The arguments of `open`.
#[derive(Clone)]
pub struct Path {
    pub name: String,
    pub flags: i32,
    pub permissions: u16,
}

/// Its dispatch objects. They live as long as any channel of the file does.
#[derive(Clone, Copy)]
pub struct File {
    /// Operations, barriers and closings pass through this queue in order.
    pub entrance: u64,
    /// The group of the operations that have passed it.
    pub operations: u64,
    /// The queues on which they transfer.
    pub reading: u64,
    pub writing: u64,
}

#[derive(Clone)]
pub struct Use {
    /// A path has none until it is needed.
    pub descriptor: Option<i32>,
    pub path: Option<Path>,
    /// The open channels, the operations, and the calls of their handlers.
    users: u64,
    cleanups: Vec<Job>,
}

#[derive(Clone, Default)]
struct Uses {
    by_entrance: imbl::OrdMap<u64, Use>,
    /// Only the descriptors that the guest gave.
    by_descriptor: imbl::OrdMap<i32, File>,
}

impl File {
    /// Both this and [`Self::with_path`] count one user, and retain the objects.
    pub fn with_descriptor(m: &mut Machine, descriptor: i32) -> Result<Self> {
        if let Some(&file) = m.state_mut::<Uses>().by_descriptor.get(&descriptor) {
            file.objects()
                .try_for_each(|part| object::retain(m, part))?;
            return file.enter(m).map(|()| file);
        }
        let file = Self::new(m, Some(descriptor), None)?;
        m.state_mut::<Uses>().by_descriptor.insert(descriptor, file);
        Ok(file)
    }

    pub fn with_path(m: &mut Machine, path: Option<Path>) -> Result<Self> {
        Self::new(m, None, path)
    }

    fn new(m: &mut Machine, descriptor: Option<i32>, path: Option<Path>) -> Result<Self> {
        let file = Self {
            entrance: queue::serial(m, "com.apple.libdispatch-io.barrierq", 0)?,
            operations: group::create(m)?,
            reading: queue::serial(m, "com.apple.libdispatch-io.streamq", 0)?,
            writing: queue::serial(m, "com.apple.libdispatch-io.streamq", 0)?,
        };
        let first = Use {
            descriptor,
            path,
            users: 1,
            cleanups: Vec::new(),
        };
        m.state_mut::<Uses>()
            .by_entrance
            .insert(file.entrance, first);
        Ok(file)
    }

    pub fn objects(self) -> impl Iterator<Item = u64> {
        [self.entrance, self.operations, self.reading, self.writing].into_iter()
    }

    /// Only while it has a user.
    pub fn in_use(self, m: &mut Machine) -> Result<&mut Use> {
        let found = m.state_mut::<Uses>().by_entrance.get_mut(&self.entrance);
        found.ok_or_else(|| Stop::internal("dispatch I/O used a file after its cleanup"))
    }

    pub fn descriptor(self, m: &mut Machine) -> Option<i32> {
        self.in_use(m).ok()?.descriptor
    }

    pub fn open(self, m: &mut Machine) -> Result<std::result::Result<i32, Errno>> {
        let Use {
            descriptor: None,
            path: Some(path),
            ..
        } = self.in_use(m)?
        else {
            return Ok(Ok(self.descriptor(m).unwrap_or(-1)));
        };
        let Path {
            name,
            flags,
            permissions,
        } = path.clone();
        let opened = descriptors::open(m, &name, flags, permissions);
        self.in_use(m)?.descriptor = opened.ok();
        Ok(opened)
    }

    /// The job, from [`submit::defer`], is submitted when the last user has left.
    pub fn at_end(self, m: &mut Machine, job: Job) -> Result<()> {
        self.in_use(m).map(|found| found.cleanups.push(job))
    }

    pub fn enter(self, m: &mut Machine) -> Result<()> {
        self.in_use(m).map(|found| found.users += 1)
    }

    pub fn leave(self, m: &mut Machine) -> Result<()> {
        let found = self.in_use(m)?;
        found.users -= 1;
        if found.users > 0 {
            return Ok(());
        }
        let (ended, uses) = (found.clone(), m.state_mut::<Uses>());
        uses.by_entrance.remove(&self.entrance);
        match (ended.descriptor, ended.path) {
            (Some(opened), Some(_)) => _ = descriptors::close(m, opened),
            (Some(given), None) => _ = uses.by_descriptor.remove(&given),
            (None, _) => {}
        }
        (ended.cleanups.into_iter()).try_for_each(|job| submit::submit_deferred(m, job))
    }
}
