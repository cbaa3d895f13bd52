//! What the guest learns of its process and computer. None of it comes from the host.

use super::errno::{EINVAL, ENOENT, ENOMEM, EPERM, Fallible, system_call, with_errno};
use super::statics::{buffer, interned};
use super::string::copy_truncated;
use super::{EPOCH, PID, clock, os_version};
use crate::dyld::Exports;
use crate::machine::layout::PAGE_SIZE;
use crate::machine::{CStr, Machine, Ptr, Result};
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

const NUMBERED: [([i32; 2], &str); 15] = [
    ([1, 1], "kern.ostype"),
    ([1, 2], "kern.osrelease"),
    ([1, 4], "kern.version"),
    ([1, 8], "kern.argmax"),
    ([1, 10], "kern.hostname"),
    ([1, 21], "kern.boottime"),
    ([1, 65], "kern.osversion"),
    ([6, 1], "hw.machine"),
    ([6, 2], "hw.model"),
    ([6, 3], "hw.ncpu"),
    ([6, 4], "hw.byteorder"),
    ([6, 7], "hw.pagesize"),
    ([6, 16], "hw.cachelinesize"),
    ([6, 24], "hw.memsize"),
    ([6, 25], "hw.activecpu"),
];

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
    e.function("sysconf", sysconf);
    e.function("sysctl", sysctl);
    e.function(
        "sysctlbyname",
        |m: &mut Machine, name: CStr, to, size, new| {
            system_call(m, |m| {
                let value = value_named(m, &name.text(m)?).ok_or(ENOENT)?;
                answer(m, &value, to, size, new)
            })
        },
    );
}

fn value_named(m: &Machine, name: &str) -> Option<Vec<u8>> {
    let text = |text: &str| [text.as_bytes(), b"\0"].concat();
    let int = |value: u32| value.to_le_bytes().to_vec();
    let long = |value: u64| value.to_le_bytes().to_vec();
    Some(match name {
        "kern.ostype" => text("Darwin"),
        "kern.osrelease" => text(KERNEL_RELEASE),
        "kern.version" => text(KERNEL_VERSION),
        "kern.osversion" => text("25A354"),
        "kern.osproductversion" => text(&os_version(m).to_string()),
        "kern.hostname" => text(HOST_NAME),
        "kern.argmax" => int(1 << 20),
        "kern.boottime" => clock::timespec(EPOCH).map(long).concat(),
        "hw.machine" => text("arm64"),
        "hw.model" | "machdep.cpu.brand_string" => text("objemu"),
        "hw.ncpu" | "hw.activecpu" | "hw.physicalcpu" | "hw.physicalcpu_max" | "hw.logicalcpu"
        | "hw.logicalcpu_max" => int(PROCESSOR_COUNT),
        "hw.byteorder" => int(1234),
        "hw.cputype" => int(goblin::mach::cputype::CPU_TYPE_ARM64),
        "hw.cpusubtype" | "sysctl.proc_translated" => int(0),
        "hw.optional.arm64" | "hw.optional.neon" | "hw.cpu64bit_capable" => int(1),
        "hw.pagesize" => long(PAGE_SIZE),
        "hw.cachelinesize" => long(128),
        "hw.memsize" => long(MEMORY_SIZE),
        _ => return None,
    })
}

/// A `kinfo_proc`, which programs read for their start time and to look for a debugger.
fn process_record() -> Vec<u8> {
    const SIZE: usize = 648;
    const PID_OFFSET: usize = 40;
    let mut record = vec![0; SIZE];
    record[..16].copy_from_slice(bytemuck::bytes_of(&clock::timespec(EPOCH)));
    record[PID_OFFSET..][..4].copy_from_slice(&PID.to_le_bytes());
    record
}

fn sysctl(m: &mut Machine, name: u64, len: u32, to: u64, size: Ptr<u64>, new: u64) -> Result<i32> {
    system_call(m, |m| {
        if !(2..=12).contains(&len) {
            return Err(EINVAL.into());
        }
        let value = match m.mem.read_array::<i32>(name, len.into())?[..] {
            [1, 14, 1, PID] => Some(process_record()),
            // By number, the page size is an int.
            [6, 7] => Some((PAGE_SIZE as u32).to_le_bytes().to_vec()),
            ref numbers => (NUMBERED.iter().find(|(known, _)| known == numbers))
                .and_then(|(_, name)| value_named(m, name)),
        };
        answer(m, &value.ok_or(ENOENT)?, to, size, new)
    })
}

fn answer(m: &mut Machine, value: &[u8], to: u64, size: Ptr<u64>, new: u64) -> Fallible<i32> {
    if new != 0 {
        return Err(EPERM.into());
    }
    if to != 0 {
        if size.read(m)? < value.len() as u64 {
            return Err(ENOMEM.into());
        }
        m.mem.write_bytes(to, value)?;
    }
    size.write_unless_null(m, value.len() as u64)?;
    Ok(0)
}

fn sysconf(m: &mut Machine, name: i32) -> Result<i64> {
    const CLOCK_TICKS: i32 = 3;
    const OPEN_MAX: i32 = 5;
    const PAGESIZE: i32 = 29;
    const PROCESSORS_CONFIGURED: i32 = 57;
    const PROCESSORS_ONLINE: i32 = 58;
    const PHYSICAL_PAGES: i32 = 200;
    with_errno(m, |_| match name {
        CLOCK_TICKS => Ok(100),
        OPEN_MAX => Ok(super::descriptors::MAX_DESCRIPTORS.into()),
        PAGESIZE => Ok(PAGE_SIZE as i64),
        PROCESSORS_CONFIGURED | PROCESSORS_ONLINE => Ok(PROCESSOR_COUNT.into()),
        PHYSICAL_PAGES => Ok((MEMORY_SIZE / PAGE_SIZE) as i64),
        _ => Err(EINVAL.into()),
    })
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
