//! How a program is run.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use tempfile::TempDir;

use crate::device::{DeviceFile, OsVersion};
use crate::har::{HarFile, HarLog};
use crate::objc::Release;
use crate::trace::{DrcovLog, TraceFormat};
use crate::vfs::Mount;

/// How a program is run. Start from [`Options::default`] and set fields.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// The objc4 release to model.
    pub runtime: Release,
    /// Whether pointer authentication really signs and checks.
    pub pac: bool,
    /// Decides the order of threads and every random number.
    pub seed: u64,
    /// Under any seed but 0, holds threads just before they use a collection or set a strong
    /// variable, and stops at a data race. The order of threads is then not the one without it.
    pub find_races: bool,
    /// The most instructions that the user's code may run. A call into the system counts as one.
    pub budget: Option<u64>,
    /// The most wall-clock time that a run may take.
    pub timeout: Option<Duration>,
    /// What follows the program's name in `argv`.
    pub args: Vec<OsString>,
    /// The guest's environment, which holds nothing of the host's.
    pub env: Vec<(String, String)>,
    /// Dylibs to load and initialize before the program, as `DYLD_INSERT_LIBRARIES` does.
    pub preload: Vec<PathBuf>,
    /// Keeps the dylibs that the command line compiled for `preload`.
    pub(crate) _preload_folders: Vec<Arc<TempDir>>,
    /// The `.xctest` that `objemu test` runs: the program itself, or to be loaded into it.
    pub(crate) test_bundle: Option<PathBuf>,
    /// The host's files and folders that the guest may see.
    pub mounts: Vec<Mount>,
    /// What `@available` and `NSProcessInfo` answer.
    pub os_version: OsVersion,
    /// When the guest's clock starts, from 1970 on. The default is 2025-01-01 00:00:00 UTC.
    pub clock: Option<SystemTime>,
    /// Changes to the device that the binary's platform has by default.
    pub device: Option<DeviceFile>,
    /// Answers the guest's requests. One that it does not answer fails as offline.
    pub har: Option<HarFile>,
    /// Takes every request that the guest makes.
    pub har_out: Option<HarLog>,
    /// Methods and C functions to replace or supply, each as `-[UIDevice systemVersion]=@"17.0"`.
    pub stubs: Vec<String>,
    /// Globs for the +load methods, constructors or whole images whose initializers do not run.
    pub skip_init: Vec<String>,
    /// Holds every send against the reference model, and stops at the first disagreement.
    pub check: bool,
    /// Checks every access to the heap for overflows and for use after free.
    pub sanitize: bool,
    /// What to trace, if anything.
    pub trace: Option<TraceOptions>,
    /// Takes the blocks that run in the images, for a disassembler to colour.
    pub drcov: Option<DrcovLog>,
    /// Keeps the guest's output for [`crate::Emulator::take_stdout`] and
    /// [`crate::Emulator::take_stderr`], and gives it no input, instead of lending it our streams.
    pub capture_output: bool,
}

/// What is traced, and where to.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct TraceOptions {
    /// A comma-separated list of event names and `all`, which is what none means. `internal`, `args`
    /// and `asm` add to them.
    pub kinds: String,
    /// When not empty, only events that match one of these globs, such as `-[Cat *]`.
    pub only: Vec<String>,
    /// No events that match one of these globs.
    pub skip: Vec<String>,
    /// Globs for the C functions whose calls are traced too, such as `CC*` or `sub_4f20`. With the
    /// kinds `call`, nothing else is.
    pub calls: Vec<String>,
    /// Likewise, for the functions and methods whose instructions are traced.
    pub instructions: Vec<String>,
    /// How the trace is written.
    pub format: TraceFormat,
    /// The file to write, instead of the guest's standard error.
    pub file: Option<PathBuf>,
    /// Keeps the events for [`crate::Emulator::events`], instead of writing them.
    pub keep_events: bool,
}

/// Whether a variable of the guest's environment only switches the runtime. Any other may hold a
/// secret, so no file that objemu writes keeps its value.
pub fn is_runtime_switch(name: &str) -> bool {
    const SWITCHES: [&str; 4] = [
        "NSZombieEnabled",
        "NSDeallocateZombies",
        "MallocScribble",
        "MallocPreScribble",
    ];
    name.starts_with("OBJC_") || SWITCHES.contains(&name)
}
