//! Carries the changes that the file system has noted to the sources that watch for them.

use super::source;
use super::time::{self, Timer};
use crate::libsystem::descriptors;
use crate::libsystem::errno::EBADF;
use crate::machine::{Machine, Result};
use crate::vfs::FileSystem;

#[derive(Clone, Default)]
struct IsArmed(bool);

fn files(m: &mut Machine) -> &mut FileSystem {
    m.state_mut()
}

/// Nothing ever happens to a descriptor that is not of a file.
pub fn watch(m: &mut Machine, source: u64, descriptor: i32) {
    if let Ok(handle) = descriptors::handle(m, descriptor, EBADF) {
        files(m).watch(source, &handle);
    }
}

fn is_anything_watched(m: &Machine) -> bool {
    m.state().is_some_and(FileSystem::is_watched)
}

pub fn unwatch(m: &mut Machine, source: u64) {
    if is_anything_watched(m) {
        files(m).unwatch(source);
    }
}

/// Call this before using the file system. Its changes are then delivered as a timer's ticks are.
pub fn expect_file_changes(m: &mut Machine) {
    if is_anything_watched(m) && !std::mem::replace(&mut m.state_mut::<IsArmed>().0, true) {
        time::arm(m, m.now(), Timer::FileChanges);
    }
}

pub fn deliver_changes(m: &mut Machine) -> Result<()> {
    m.state_mut::<IsArmed>().0 = false;
    let changes = files(m).take_changes();
    (changes.into_iter())
        .try_for_each(|(source, change)| source::merge_data(m, source, change.bits().into()))
}
