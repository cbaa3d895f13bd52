//! `<dlfcn.h>`.

use bytemuck::{Pod, Zeroable};

use super::exit::finalize_image;
use super::statics::interned;
use crate::dyld::{self, Exports, Handle, OpenMode, Refusal};
use crate::machine::layout::strip_signature;
use crate::machine::{CStr, LR, Machine, Ptr, Result};

const PATH_MAX: u64 = 1024;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct DlInfo {
    path: CStr,
    header: u64,
    symbol_name: CStr,
    symbol_address: u64,
}

/// One for each thread.
#[derive(Clone, Default)]
struct LastError {
    unread: Option<String>,
    /// What `dlerror` last gave, which it frees when it gives the next.
    given: CStr,
}

pub fn exports(e: &mut Exports) {
    e.function("dlopen", dlopen);
    e.function("dlopen_preflight", dlopen_preflight);
    e.function("dlsym", dlsym);
    e.function("dlclose", dlclose);
    e.function("dladdr", dladdr);
    e.function("dlerror", dlerror);
}

fn caller(m: &Machine) -> u64 {
    strip_signature(m.cpu.x(LR))
}

/// Sets or clears the thread's error. `call` describes the call that failed.
fn report<T>(
    m: &mut Machine,
    outcome: std::result::Result<T, Refusal>,
    call: impl FnOnce() -> String,
) -> Option<T> {
    let message = outcome
        .as_ref()
        .err()
        .map(|refusal| format!("{}: {refusal}", call()));
    m.thread_state_mut::<LastError>().unread = message;
    outcome.ok()
}

fn path_text(m: &Machine, path: CStr) -> Result<String> {
    Ok(String::from_utf8_lossy(m.mem.c_str_within(path.0, PATH_MAX)?).into_owned())
}

fn check_length(path: &str) -> std::result::Result<(), Refusal> {
    match path.len() < PATH_MAX as usize {
        true => Ok(()),
        false => Err("the path is too long".to_owned()),
    }
}

fn dlopen(m: &mut Machine, path: CStr, flags: u32) -> Result<u64> {
    let mode = OpenMode::from_bits_truncate(flags);
    if path.is_null() {
        m.thread_state_mut::<LastError>().unread = None;
        let is_first = mode.contains(OpenMode::FIRST);
        return Ok(if is_first {
            Handle::MAIN_ONLY.0
        } else {
            Handle::DEFAULT.0
        });
    }
    let path = path_text(m, path)?;
    let outcome = match check_length(&path) {
        Ok(()) => dyld::open(m, &path, mode, caller(m))?,
        Err(refusal) => Err(refusal),
    };
    let handle = report(m, outcome, || format!("dlopen({path}, 0x{flags:04X})"));
    Ok(handle.map_or(0, |handle| handle.0))
}

fn dlopen_preflight(m: &mut Machine, path: CStr) -> Result<bool> {
    let path = path_text(m, path)?;
    let outcome = match check_length(&path) {
        Ok(()) => dyld::preflight(m, &path, caller(m))?,
        Err(refusal) => Err(refusal),
    };
    Ok(report(m, outcome, || format!("dlopen_preflight({path}) => false")).is_some())
}

fn dlsym(m: &mut Machine, handle: u64, name: CStr) -> Result<u64> {
    let (handle, name) = (Handle(handle), name.text(m)?);
    let outcome = dyld::find_symbol(m, handle, &name, caller(m))?;
    let call = || match handle {
        Handle::NEXT => format!("dlsym(RTLD_NEXT, {name})"),
        Handle::DEFAULT => format!("dlsym(RTLD_DEFAULT, {name})"),
        Handle::SELF => format!("dlsym(RTLD_SELF, {name})"),
        Handle::MAIN_ONLY => format!("dlsym(RTLD_MAIN_ONLY, {name})"),
        Handle(other) => format!("dlsym({other:#x}, {name})"),
    };
    Ok(report(m, outcome, call).unwrap_or(0))
}

fn dlclose(m: &mut Machine, handle: u64) -> Result<i32> {
    let is_valid = dyld::close(m, Handle(handle), finalize_image)?;
    let outcome = is_valid
        .then_some(0)
        .ok_or_else(|| "invalid handle".to_owned());
    Ok(report(m, outcome, || format!("dlclose({handle:#x})")).unwrap_or(-1))
}

fn dladdr(m: &mut Machine, address: u64, info: Ptr<DlInfo>) -> Result<i32> {
    let address = strip_signature(address);
    let Some(owner) = dyld::owner_of(m, address)?.filter(|_| !info.is_null()) else {
        return Ok(0);
    };
    let (symbol_name, symbol_address) = match owner.symbol {
        _ if address == owner.header.address => (interned(m, "__dso_handle")?, address),
        Some((name, start)) => (interned(m, &name)?, start),
        None => (CStr::NULL, 0),
    };
    let found = DlInfo {
        path: interned(m, &owner.header.path)?,
        header: owner.header.address,
        symbol_name,
        symbol_address,
    };
    info.write(m, found).map(|()| 1)
}

fn dlerror(m: &mut Machine) -> Result<CStr> {
    let Some(message) = m.thread_state_mut::<LastError>().unread.take() else {
        return Ok(CStr::NULL);
    };
    let text = m.alloc_c_str(message.as_bytes())?;
    let previous = std::mem::replace(&mut m.thread_state_mut::<LastError>().given, text);
    if !previous.is_null() {
        m.free(previous.0)?;
    }
    Ok(text)
}
