//! `<string.h>`: measuring, copying and comparing.

use super::malloc::malloc;
use crate::dyld::Exports;
use crate::machine::layout::PAGE_SIZE;
use crate::machine::{CStr, MAX_OPERAND, Machine, Result};

pub fn exports(e: &mut Exports) {
    e.function("memcpy", memmove);
    e.function("memmove", memmove);
    e.function("bcopy", |m: &mut Machine, from, to, len| {
        m.mem.copy(to, from, len)
    });
    e.function("memccpy", memccpy);
    e.function("memset", memset);
    e.function("memset_s", memset_s);
    e.function("bzero", bzero);
    e.function("__bzero", bzero);
    e.function("memset_pattern4", memset_pattern::<4>);
    e.function("memset_pattern8", memset_pattern::<8>);
    e.function("memset_pattern16", memset_pattern::<16>);
    e.function("memcmp", memcmp);
    e.function("bcmp", memcmp);
    e.function("timingsafe_bcmp", |m: &mut Machine, a, b, len| {
        Ok(i32::from(memcmp(m, a, b, len)? != 0))
    });
    e.function("strlen", strlen);
    e.function("strnlen", strnlen);
    e.function("strcpy", strcpy);
    e.function("stpcpy", stpcpy);
    e.function("strncpy", strncpy);
    e.function("stpncpy", stpncpy);
    e.function("strlcpy", strlcpy);
    e.function("strxfrm", strlcpy);
    e.function("strcat", |m: &mut Machine, to, from| {
        strncat(m, to, from, u64::MAX)
    });
    e.function("strncat", strncat);
    e.function("strlcat", strlcat);
    e.function("strdup", |m: &mut Machine, text| strndup(m, text, u64::MAX));
    e.function("strndup", strndup);
    e.function("strcmp", strcmp);
    e.function("strcoll", strcmp);
    e.function("strncmp", strncmp);
    e.function("strcasecmp", |m: &mut Machine, a, b| {
        strncasecmp(m, a, b, u64::MAX)
    });
    e.function("strncasecmp", strncasecmp);
    e.function("ffs", |m: &mut Machine, bits: u32| {
        first_set(m, bits.into())
    });
    e.function("ffsl", first_set);
    e.function("ffsll", first_set);
    e.function("fls", |m: &mut Machine, bits: u32| last_set(m, bits.into()));
    e.function("flsl", last_set);
    e.function("flsll", last_set);
}

/// Writes as much of `text` as fits in `size` bytes with a terminator.
pub fn copy_truncated(m: &mut Machine, to: u64, size: u64, text: &[u8]) -> Result<()> {
    match size.checked_sub(1) {
        Some(room) => m
            .mem
            .write_c_str(to, &text[..text.len().min(room as usize)]),
        None => Ok(()),
    }
}

/// The parts one after another, and then zeros, for a struct's field of a fixed size.
pub fn padded<const N: usize>(parts: &[&[u8]]) -> [u8; N] {
    let bytes = parts.concat();
    std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(0))
}

/// How many of `len` bytes at `address`, which are at least one, can be read if the first can.
pub fn safe_step(m: &Machine, address: u64, len: u64) -> u64 {
    let within_page = len.min(PAGE_SIZE - address % PAGE_SIZE);
    m.mem.unpoisoned_len(address, within_page).max(1)
}

pub fn memmove(m: &mut Machine, to: u64, from: u64, len: u64) -> Result<u64> {
    m.mem.copy(to, from, len).map(|()| to)
}

pub fn memccpy(m: &mut Machine, to: u64, from: u64, stop: u8, len: u64) -> Result<u64> {
    match super::string_search::memchr(m, from, stop, len)? {
        0 => m.mem.copy(to, from, len).map(|()| 0),
        found => {
            let len = found - from + 1;
            m.mem.copy(to, from, len).map(|()| to + len)
        }
    }
}

pub fn memset(m: &mut Machine, to: u64, byte: u8, len: u64) -> Result<u64> {
    m.mem.fill(to, len, byte).map(|()| to)
}

fn memset_s(m: &mut Machine, to: u64, size: u64, byte: u8, len: u64) -> Result<i32> {
    if to == 0 {
        return Ok(super::errno::EINVAL);
    }
    m.mem.fill(to, len.min(size), byte)?;
    Ok(if len > size {
        super::errno::EOVERFLOW
    } else {
        0
    })
}

fn bzero(m: &mut Machine, to: u64, len: u64) -> Result<()> {
    m.mem.fill(to, len, 0)
}

fn memset_pattern<const N: usize>(m: &mut Machine, to: u64, pattern: u64, len: u64) -> Result<()> {
    let pattern: [u8; N] = m.mem.read(pattern)?;
    for chunk in m.mem.bytes_mut(to, len)?.chunks_mut(N) {
        chunk.copy_from_slice(&pattern[..chunk.len()]);
    }
    Ok(())
}

/// Shows a fuzzer the operands, as far as they can be read.
pub fn note_comparison(m: &Machine, (a, b): (u64, u64), len: u64, is_text: bool) {
    let len = len.min(MAX_OPERAND as u64);
    let operand = |address| match is_text {
        true => m.mem.c_str_within(address, len),
        false => m.mem.bytes(address, len),
    };
    if m.logs_comparisons()
        && let (Ok(a), Ok(b)) = (operand(a), operand(b))
    {
        m.note_compared_bytes(a, b);
    }
}

/// Compares a page at a time, so that nothing far past the first difference is read.
fn compare(
    m: &Machine,
    (mut a, mut b): (u64, u64),
    mut len: u64,
    is_text: bool,
    fold: impl Fn(u8) -> u8,
) -> Result<i32> {
    /// Keeps the cost near that of the common prefix.
    const STEP: u64 = 256;
    note_comparison(m, (a, b), len, is_text);
    while len > 0 {
        let step = safe_step(m, b, safe_step(m, a, len.min(STEP)));
        let piece = |address| match is_text {
            true => m.mem.c_str_within(address, step),
            false => m.mem.bytes(address, step),
        };
        let (left, right) = (piece(a)?, piece(b)?);
        let same = (left.iter().zip(right))
            .take_while(|&(&x, &y)| fold(x) == fold(y))
            .count();
        if (same as u64) < step {
            let at = |bytes: &[u8]| i32::from(bytes.get(same).map_or(0, |&byte| fold(byte)));
            return Ok(at(left) - at(right));
        }
        (a, b, len) = (a + step, b + step, len - step);
    }
    Ok(0)
}

fn memcmp(m: &mut Machine, a: u64, b: u64, len: u64) -> Result<i32> {
    // Unlike a string, an operand must be whole even where the comparison would end early.
    if m.is_sanitizing() {
        m.mem.bytes(a, len)?;
        m.mem.bytes(b, len)?;
    }
    compare(m, (a, b), len, false, |byte| byte)
}

fn strcmp(m: &mut Machine, a: CStr, b: CStr) -> Result<i32> {
    strncmp(m, a, b, u64::MAX)
}

fn strncmp(m: &mut Machine, a: CStr, b: CStr, len: u64) -> Result<i32> {
    compare(m, (a.0, b.0), len, true, |byte| byte)
}

fn strncasecmp(m: &mut Machine, a: CStr, b: CStr, len: u64) -> Result<i32> {
    compare(m, (a.0, b.0), len, true, |byte| byte.to_ascii_lowercase())
}

pub fn strlen(m: &mut Machine, text: CStr) -> Result<u64> {
    Ok(text.bytes(m)?.len() as u64)
}

pub fn strnlen(m: &mut Machine, text: CStr, limit: u64) -> Result<u64> {
    Ok(m.mem.c_str_within(text.0, limit)?.len() as u64)
}

/// Copies `len` bytes and adds a terminator, whose address it gives.
fn copy_terminated(m: &mut Machine, to: u64, from: CStr, len: u64) -> Result<u64> {
    m.mem.copy(to, from.0, len)?;
    m.mem.write(to + len, 0u8).map(|()| to + len)
}

pub fn stpcpy(m: &mut Machine, to: u64, from: CStr) -> Result<u64> {
    let len = strlen(m, from)?;
    copy_terminated(m, to, from, len)
}

pub fn strcpy(m: &mut Machine, to: u64, from: CStr) -> Result<u64> {
    stpcpy(m, to, from).map(|_| to)
}

pub fn stpncpy(m: &mut Machine, to: u64, from: CStr, size: u64) -> Result<u64> {
    let len = strnlen(m, from, size)?;
    m.mem.copy(to, from.0, len)?;
    m.mem.fill(to + len, size - len, 0).map(|()| to + len)
}

pub fn strncpy(m: &mut Machine, to: u64, from: CStr, size: u64) -> Result<u64> {
    stpncpy(m, to, from, size).map(|_| to)
}

pub fn strlcpy(m: &mut Machine, to: u64, from: CStr, size: u64) -> Result<u64> {
    let len = strlen(m, from)?;
    if size > 0 {
        copy_terminated(m, to, from, len.min(size - 1))?;
    }
    Ok(len)
}

pub fn strncat(m: &mut Machine, to: CStr, from: CStr, limit: u64) -> Result<CStr> {
    let (used, len) = (strlen(m, to)?, strnlen(m, from, limit)?);
    copy_terminated(m, to.0 + used, from, len).map(|_| to)
}

pub fn strlcat(m: &mut Machine, to: CStr, from: CStr, size: u64) -> Result<u64> {
    let used = strnlen(m, to, size)?;
    Ok(used + strlcpy(m, to.0 + used, from, size - used)?)
}

fn strndup(m: &mut Machine, text: CStr, limit: u64) -> Result<u64> {
    let len = strnlen(m, text, limit)?;
    let copy = malloc(m, len + 1)?;
    if copy != 0 {
        copy_terminated(m, copy, text, len)?;
    }
    Ok(copy)
}

fn first_set(_: &mut Machine, bits: u64) -> Result<u32> {
    Ok((bits.trailing_zeros() + 1) % (u64::BITS + 1))
}

fn last_set(_: &mut Machine, bits: u64) -> Result<u32> {
    Ok(u64::BITS - bits.leading_zeros())
}
