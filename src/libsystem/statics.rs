//! The static storage that C functions return pointers into.

use rustc_hash::FxHashMap;

use crate::machine::{CStr, Machine, Result};

/// Room for a path.
const TEXT_SIZE: u64 = 1024;

#[derive(Clone, Default)]
struct Buffers(FxHashMap<&'static str, u64>);

/// The same `size` bytes, zeroed at first, each time that `owner` asks.
pub fn buffer(m: &mut Machine, owner: &'static str, size: u64) -> Result<u64> {
    if let Some(&address) = m.state::<Buffers>().and_then(|all| all.0.get(owner)) {
        return Ok(address);
    }
    let address = m.alloc_static(size, 16)?;
    m.state_mut::<Buffers>().0.insert(owner, address);
    Ok(address)
}

/// A string that the next call by the same `owner` overwrites.
pub fn reused_text(m: &mut Machine, owner: &'static str, text: &[u8]) -> Result<CStr> {
    let address = buffer(m, owner, TEXT_SIZE)?;
    super::string::copy_truncated(m, address, TEXT_SIZE, text)?;
    Ok(CStr(address))
}

#[derive(Clone, Default)]
struct Interned(FxHashMap<String, CStr>);

/// A constant string, made once.
pub fn interned(m: &mut Machine, text: &str) -> Result<CStr> {
    if let Some(&string) = m.state::<Interned>().and_then(|all| all.0.get(text)) {
        return Ok(string);
    }
    let string = m.static_c_str(text.as_bytes())?;
    m.state_mut::<Interned>().0.insert(text.to_owned(), string);
    Ok(string)
}
