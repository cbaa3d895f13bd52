//! `<string.h>`: searching and splitting. Each search costs no more than the distance to its match.

use memchr::memmem;

use super::statics;
use super::string::safe_step;
use crate::dyld::Exports;
use crate::machine::{CStr, Machine, Ptr, Result};

const FIRST_WINDOW: u64 = 256;

pub fn exports(e: &mut Exports) {
    e.function("memchr", memchr);
    e.function("memmem", memmem);
    e.function("strchr", strchr);
    e.function("index", strchr);
    e.function("strrchr", strrchr);
    e.function("rindex", strrchr);
    e.function("strstr", |m: &mut Machine, text, part| {
        strnstr(m, text, part, u64::MAX)
    });
    e.function("strnstr", strnstr);
    e.function("strcasestr", strcasestr);
    e.function("strspn", strspn);
    e.function("strcspn", strcspn);
    e.function("strpbrk", strpbrk);
    e.function("strsep", strsep);
    e.function("strtok", strtok);
    e.function("strtok_r", strtok_r);
}

fn address_of(start: u64, index: Option<usize>) -> u64 {
    index.map_or(0, |index| start + index as u64)
}

/// Looks at ever longer beginnings of `text` until `find` succeeds. Fails with the text's length.
fn search(
    m: &Machine,
    text: CStr,
    limit: u64,
    find: impl Fn(&[u8]) -> Option<usize>,
) -> Result<std::result::Result<usize, usize>> {
    let mut window = safe_step(m, text.0, FIRST_WINDOW);
    loop {
        let bytes = m.mem.c_str_within(text.0, window.min(limit))?;
        match find(bytes) {
            Some(index) => return Ok(Ok(index)),
            None if (bytes.len() as u64) < window => return Ok(Err(bytes.len())),
            None => window += m.mem.unpoisoned_len(text.0 + window, window).max(1),
        }
    }
}

/// The length of the beginning of `text` whose bytes all pass `test`.
pub fn span(m: &Machine, text: CStr, test: impl Fn(u8) -> bool) -> Result<u64> {
    let find = |bytes: &[u8]| bytes.iter().position(|&byte| !test(byte));
    let (Ok(len) | Err(len)) = search(m, text, u64::MAX, find)?;
    Ok(len as u64)
}

pub fn memchr(m: &mut Machine, mut address: u64, byte: u8, mut len: u64) -> Result<u64> {
    while len > 0 {
        let step = safe_step(m, address, len);
        if let Some(index) = memchr::memchr(byte, m.mem.bytes(address, step)?) {
            return Ok(address + index as u64);
        }
        (address, len) = (address + step, len - step);
    }
    Ok(0)
}

fn memmem(m: &mut Machine, whole: u64, whole_len: u64, part: u64, part_len: u64) -> Result<u64> {
    let found = memmem::find(m.mem.bytes(whole, whole_len)?, m.mem.bytes(part, part_len)?);
    Ok(address_of(whole, found.filter(|_| part_len != 0)))
}

fn strchr(m: &mut Machine, text: CStr, byte: u8) -> Result<u64> {
    let found = search(m, text, u64::MAX, |bytes| memchr::memchr(byte, bytes))?;
    let index = if byte == 0 { found.err() } else { found.ok() };
    Ok(address_of(text.0, index))
}

fn strrchr(m: &mut Machine, text: CStr, byte: u8) -> Result<u64> {
    match byte {
        0 => strchr(m, text, 0),
        _ => Ok(address_of(text.0, memchr::memrchr(byte, text.bytes(m)?))),
    }
}

fn strnstr(m: &mut Machine, text: CStr, part: CStr, limit: u64) -> Result<u64> {
    let part = part.bytes(m)?;
    let found = search(m, text, limit, |bytes| memmem::find(bytes, part))?;
    Ok(address_of(text.0, found.ok()))
}

fn strcasestr(m: &mut Machine, text: CStr, part: CStr) -> Result<u64> {
    let part = part.bytes(m)?.to_ascii_lowercase();
    let find = |bytes: &[u8]| memmem::find(&bytes.to_ascii_lowercase(), &part);
    Ok(address_of(text.0, search(m, text, u64::MAX, find)?.ok()))
}

fn byte_set(m: &Machine, members: CStr) -> Result<[bool; 256]> {
    let mut set = [false; 256];
    for &byte in members.bytes(m)? {
        set[usize::from(byte)] = true;
    }
    Ok(set)
}

fn strspn(m: &mut Machine, text: CStr, accepted: CStr) -> Result<u64> {
    let set = byte_set(m, accepted)?;
    span(m, text, |byte| set[usize::from(byte)])
}

fn strcspn(m: &mut Machine, text: CStr, rejected: CStr) -> Result<u64> {
    let set = byte_set(m, rejected)?;
    span(m, text, |byte| !set[usize::from(byte)])
}

fn strpbrk(m: &mut Machine, text: CStr, wanted: CStr) -> Result<u64> {
    let found = strcspn(m, text, wanted)? + text.0;
    Ok(if m.mem.read::<u8>(found)? == 0 {
        0
    } else {
        found
    })
}

fn strsep(m: &mut Machine, cursor: Ptr<CStr>, separators: CStr) -> Result<CStr> {
    let token = cursor.read(m)?;
    if !token.is_null() {
        let rest = match strpbrk(m, token, separators)? {
            0 => 0,
            end => m.mem.write(end, 0u8).map(|()| end + 1)?,
        };
        cursor.write(m, CStr(rest))?;
    }
    Ok(token)
}

fn strtok(m: &mut Machine, text: CStr, separators: CStr) -> Result<CStr> {
    let cursor = Ptr::new(statics::buffer(m, "strtok", 8)?);
    strtok_r(m, text, separators, cursor)
}

fn strtok_r(m: &mut Machine, text: CStr, separators: CStr, cursor: Ptr<CStr>) -> Result<CStr> {
    let text = if text.is_null() {
        cursor.read(m)?
    } else {
        text
    };
    if text.is_null() {
        return Ok(text);
    }
    let start = strspn(m, text, separators)? + text.0;
    let is_at_end = m.mem.read::<u8>(start)? == 0;
    cursor.write(m, if is_at_end { CStr::NULL } else { CStr(start) })?;
    strsep(m, cursor, separators)
}
