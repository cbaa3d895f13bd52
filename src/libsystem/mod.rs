//! libSystem, one file for each header.

mod asl;
mod availability;
pub mod block;
mod byte_order;
mod calendar;
mod clock;
pub mod common_crypto;
mod copyfile;
mod ctype;
pub mod cxxabi;
pub mod descriptors;
mod dirent;
pub mod dispatch;
mod dlfcn;
mod environment;
pub mod errno;
pub mod execinfo;
mod exit;
mod file_attributes;
mod file_journal;
mod file_locks;
mod files;
pub mod format;
mod fortify;
mod getopt;
mod interfaces;
mod intrinsics;
mod libgen;
mod mach;
mod mach_arch;
mod mach_o;
mod malloc;
mod malloc_zone;
mod math;
mod mman;
mod multibyte;
mod network;
mod notify;
mod numbers;
mod os_atomic;
mod os_lock;
mod pipe;
mod poll;
mod printf;
mod process;
pub mod pthread;
mod random;
mod scanf;
mod semaphore;
mod setjmp;
mod shared_mappings;
mod signal;
mod sleep;
mod sort;
mod stat;
mod statics;
mod stdio;
mod stdio_buffer;
mod stdio_files;
mod stdio_input;
mod strerror;
mod strftime;
mod string;
mod string_search;
mod system_calls;
mod system_info;
mod ulock;
mod unistd;
pub mod uuid;
mod volumes;
mod waiting;
mod wide_strings;
mod xattr;
mod xlocale;

use crate::dyld::Exports;
use crate::machine::{Machine, Result, Role, Stop};

pub use clock::{uptime, wall_clock};
pub use environment::{environment, program_name};
pub use errno::set_errno;
pub use exit::{at_exit_first, exit};
pub use file_journal::journal_uses as journal_file_uses;
pub use files::{create_unique, file_system, mount_files};
pub use pipe::create as new_pipe;
pub use random::entropy;

pub use sleep::sleep;
pub use statics::interned;
pub use strerror::error_text;
pub use strftime::MONTHS;
pub use volumes::disk_space;

/// The guest's process identifier.
pub const PID: i32 = 4242;

pub fn exports(e: &mut Exports) {
    e.library("/usr/lib/libSystem.B.dylib", Role::Ordinary);
    // Lazy pointers are bound at load, so nothing sound comes this way.
    e.function("dyld_stub_binder", |_: &mut Machine| -> Result<()> {
        Err(Stop::abort("a lazy pointer was called that no fixup binds"))
    });
    block::exports(e);
    dlfcn::exports(e);
    dispatch::exports(e);
    environment::exports(e);
    errno::exports(e);
    execinfo::exports(e);
    exit::exports(e);
    fortify::exports(e);
    mach_o::exports(e);
    malloc::exports(e);
    os_atomic::exports(e);
    os_lock::exports(e);
    printf::exports(e);
    pthread::exports(e);
    semaphore::exports(e);
    sleep::exports(e);
    crate::dyld::thread_local_exports(e);
    stdio::exports(e);
    strerror::exports(e);
    string::exports(e);
    string_search::exports(e);
    availability::exports(e);
    calendar::exports(e);
    clock::exports(e);
    common_crypto::exports(e);
    ctype::exports(e);
    dirent::exports(e);
    files::exports(e);
    getopt::exports(e);
    interfaces::exports(e);
    intrinsics::exports(e);
    libgen::exports(e);
    malloc_zone::exports(e);
    math::exports(e);
    mman::exports(e);
    network::exports(e);
    numbers::exports(e);
    random::exports(e);
    scanf::exports(e);
    setjmp::exports(e);
    signal::exports(e);
    sort::exports(e);
    stat::exports(e);
    stdio_buffer::exports(e);
    stdio_files::exports(e);
    stdio_input::exports(e);
    strftime::exports(e);
    system_info::exports(e);
    unistd::exports(e);
    crate::unwind::exports(e);
    xattr::exports(e);
    copyfile::exports(e);
    file_attributes::exports(e);
    file_locks::exports(e);
    multibyte::exports(e);
    ulock::exports(e);
    volumes::exports(e);
    wide_strings::exports(e);
    xlocale::exports(e);
    asl::exports(e);
    byte_order::exports(e);
    mach_arch::exports(e);
    notify::exports(e);
    uuid::exports(e);
    mach::exports(e);
    poll::exports(e);
    process::exports(e);
    system_calls::exports(e);
}

/// libSystem's initializer, which runs before any other.
pub fn start(m: &mut Machine) -> Result<()> {
    m.on_system_call(system_calls::serve);
    pthread::start(m)?;
    environment::start(m)?;
    Ok(())
}

/// Brings files up to date with what streams and shared mappings hold.
pub fn save_mappings(m: &mut Machine) -> Result<()> {
    stdio_buffer::save_files(m);
    shared_mappings::save_all(m)
}
