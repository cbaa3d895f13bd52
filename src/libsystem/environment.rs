//! The environment and the program's arguments.

use super::errno::{EINVAL, Fallible, with_errno};
use crate::dyld::{self, Exports};
use crate::machine::{CStr, Machine, Ptr, Result};

/// The addresses of the C globals.
#[derive(Clone, Copy, Default)]
struct Globals {
    environ: Ptr<Ptr<CStr>>,
    argv: Ptr<Ptr<CStr>>,
    argc: Ptr<i32>,
    name: Ptr<CStr>,
    /// The array that we last made for `environ`, and may free.
    owned_array: u64,
}

pub fn exports(e: &mut Exports) {
    for name in ["environ", "NXArgv", "NXArgc", "__progname"] {
        e.variable(name, 0u64);
    }
    e.function("_NSGetEnviron", |m: &mut Machine| Ok(globals(m).environ));
    e.function("_NSGetArgv", |m: &mut Machine| Ok(globals(m).argv));
    e.function("_NSGetArgc", |m: &mut Machine| Ok(globals(m).argc));
    e.function("_NSGetProgname", |m: &mut Machine| Ok(globals(m).name));
    e.function("getprogname", |m: &mut Machine| program_name(m));
    e.function("setprogname", setprogname);
    e.function("getenv", |m: &mut Machine, name: CStr| {
        find_value(m, name.bytes(m)?)
    });
    e.function("setenv", setenv);
    e.function("putenv", putenv);
    e.function("unsetenv", unsetenv);
}

pub fn start(m: &mut Machine) -> Result<()> {
    let vars = dyld::program_vars(m);
    let globals = Globals {
        environ: Ptr::new(dyld::system_symbol(m, "environ")?),
        argv: Ptr::new(dyld::system_symbol(m, "NXArgv")?),
        argc: Ptr::new(dyld::system_symbol(m, "NXArgc")?),
        name: Ptr::new(dyld::system_symbol(m, "__progname")?),
        owned_array: 0,
    };
    *m.state_mut() = globals;
    globals.environ.write(m, vars.envp)?;
    globals.argv.write(m, vars.argv)?;
    globals.argc.write(m, vars.argc)?;
    let path = vars.argv.read(m)?;
    setprogname(m, path)
}

fn globals(m: &Machine) -> Globals {
    m.state().copied().unwrap_or_default()
}

pub fn program_name(m: &Machine) -> Result<CStr> {
    globals(m).name.read(m)
}

fn setprogname(m: &mut Machine, path: CStr) -> Result<()> {
    let start = memchr::memrchr(b'/', path.bytes(m)?).map_or(0, |slash| slash + 1);
    globals(m).name.write(m, CStr(path.0 + start as u64))
}

/// The `NAME=VALUE` strings.
pub fn environment(m: &Machine) -> Result<Vec<CStr>> {
    let array = match m.state::<Globals>() {
        Some(globals) => globals.environ.read(m)?,
        None => dyld::program_vars(m).envp,
    };
    let mut entries = Vec::new();
    while !array.is_null() {
        match array.at(entries.len() as u64).read(m)? {
            CStr::NULL => break,
            entry => entries.push(entry),
        }
    }
    Ok(entries)
}

fn defines(m: &Machine, entry: CStr, name: &[u8]) -> Result<bool> {
    let start = m.mem.c_str_within(entry.0, name.len() as u64 + 1)?;
    Ok(start.strip_suffix(b"=") == Some(name))
}

fn find_value(m: &Machine, name: &[u8]) -> Result<CStr> {
    for entry in environment(m)? {
        if defines(m, entry, name)? {
            return Ok(CStr(entry.0 + name.len() as u64 + 1));
        }
    }
    Ok(CStr::NULL)
}

/// Puts `replacement` where `name` is defined, or at the end.
fn replace(m: &mut Machine, name: &[u8], mut replacement: Option<CStr>) -> Fallible<i32> {
    let mut entries = Vec::new();
    for entry in environment(m)? {
        match defines(m, entry, name)? {
            true => entries.extend(replacement.take()),
            false => entries.push(entry),
        }
    }
    entries.extend(replacement.into_iter().chain([CStr::NULL]));
    let array = m.alloc_bytes(bytemuck::cast_slice(&entries))?;
    let old = std::mem::replace(&mut m.state_mut::<Globals>().owned_array, array);
    if globals(m).environ.read(m)?.0 == old {
        m.free(old)?;
    }
    globals(m).environ.write(m, Ptr::new(array))?;
    Ok(0)
}

fn valid_name(m: &Machine, name: CStr) -> Fallible<Vec<u8>> {
    let name = if name.is_null() { &[] } else { name.bytes(m)? };
    if name.is_empty() || name.contains(&b'=') {
        return Err(EINVAL.into());
    }
    Ok(name.to_vec())
}

fn setenv(m: &mut Machine, name: CStr, value: CStr, overwrites: i32) -> Result<i32> {
    with_errno(m, |m| {
        let name = valid_name(m, name)?;
        if overwrites == 0 && !find_value(m, &name)?.is_null() {
            return Ok(0);
        }
        let entry = [&name[..], b"=", value.bytes(m)?].concat();
        let entry = m.alloc_c_str(&entry)?;
        replace(m, &name, Some(entry))
    })
}

fn putenv(m: &mut Machine, entry: CStr) -> Result<i32> {
    with_errno(m, |m| {
        let bytes = entry.bytes(m)?;
        let end = memchr::memchr(b'=', bytes).filter(|&end| end > 0);
        let name = bytes[..end.ok_or(EINVAL)?].to_vec();
        replace(m, &name, Some(entry))
    })
}

fn unsetenv(m: &mut Machine, name: CStr) -> Result<i32> {
    with_errno(m, |m| replace(m, &valid_name(m, name)?, None))
}
