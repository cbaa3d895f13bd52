//! What the guest learns of its process and computer. None of it comes from the host.

mod sysconf;
mod sysctl;

use super::PID;
use super::statics::{buffer, interned};
use super::string::copy_truncated;
use crate::dyld::Exports;
use crate::machine::layout::PAGE_SIZE;
use crate::machine::{Machine, Ptr, Result};
use crate::vfs::{GROUP_ID, HOME, USER_ID};

pub const HOST_NAME: &str = "localhost";
pub const USER_NAME: &str = "guest";
pub const PROCESSOR_COUNT: u32 = 8;
pub const MEMORY_SIZE: u64 = 8 << 30;
const TASK_PORT: u32 = 0x203;
const HOST_PORT: u32 = 0x303;
const KERNEL_RELEASE: &str = "25.0.0";
const KERNEL_VERSION: &str = "Darwin Kernel Version 25.0.0: objemu";
const KERN_INVALID_ARGUMENT: i32 = 4;

pub fn exports(e: &mut Exports) {
    let constants = [
        ("getpid", PID as u32),
        ("getppid", 1),
        ("getuid", USER_ID),
        ("geteuid", USER_ID),
        ("getgid", GROUP_ID),
        ("getegid", GROUP_ID),
        ("issetugid", 0),
        ("getpagesize", PAGE_SIZE as u32),
        ("mach_task_self", TASK_PORT),
        ("mach_host_self", HOST_PORT),
    ];
    for (name, value) in constants {
        e.function(name, move |_: &mut Machine| Ok(value));
    }
    e.variable("mach_task_self_", TASK_PORT);
    e.function(
        "host_page_size",
        |m: &mut Machine, _host: u32, out: Ptr<u64>| out.write(m, PAGE_SIZE).map(|()| 0),
    );
    e.function("host_statistics", host_statistics);
    e.function("host_statistics64", host_statistics);
    e.function("gethostname", |m: &mut Machine, to, size| {
        copy_truncated(m, to, size, HOST_NAME.as_bytes()).map(|()| 0)
    });
    e.function("getlogin", |m: &mut Machine| interned(m, USER_NAME));
    e.function("getpwuid", getpwuid);
    e.function("uname", uname);
    e.function("sysconf", sysconf::sysconf);
    sysctl::exports(e);
}

fn uname(m: &mut Machine, out: Ptr<[u8; 256]>) -> Result<i32> {
    for (index, text) in (0..).zip(["Darwin", HOST_NAME, KERNEL_RELEASE, KERNEL_VERSION, "arm64"]) {
        m.mem.write_c_str(out.at(index).0, text.as_bytes())?;
    }
    Ok(0)
}

fn getpwuid(m: &mut Machine, user: u32) -> Result<u64> {
    if user != USER_ID {
        return Ok(0);
    }
    let mut text = |text| interned(m, text).map(|string| string.0);
    let ids = u64::from(GROUP_ID) << 32 | u64::from(USER_ID);
    let entry = [
        text(USER_NAME)?,
        text("*")?,
        ids,
        0,
        text("")?,
        text(USER_NAME)?,
        text(HOME)?,
        text("/bin/sh")?,
        0,
    ];
    let address = buffer(m, "getpwuid", size_of_val(&entry) as u64)?;
    m.mem.write(address, entry).map(|()| address)
}

/// Both layouts of the memory statistics begin with the free and the active pages.
fn host_statistics(
    m: &mut Machine,
    _host: u32,
    flavor: i32,
    out: u64,
    count: Ptr<u32>,
) -> Result<i32> {
    const VM_INFO: i32 = 2;
    const VM_INFO64: i32 = 4;
    let words = match flavor {
        VM_INFO => count.read(m)?.min(15),
        VM_INFO64 => count.read(m)?.min(38),
        _ => return Ok(KERN_INVALID_ARGUMENT),
    };
    if words < 2 {
        return Ok(KERN_INVALID_ARGUMENT);
    }
    let active = m.heap_in_use().div_ceil(PAGE_SIZE) as u32;
    m.mem.fill(out, u64::from(words) * 4, 0)?;
    m.mem
        .write(out, [(MEMORY_SIZE / PAGE_SIZE) as u32 - active, active])?;
    count.write(m, words).map(|()| 0)
}
