//! Every form of `operator new` and `operator delete`.
//!
//! The other forms end in the plain or the aligned one, which a program may replace.

use super::exceptions::{begin_catch, end_catch};
use super::std_exceptions::throw_standard;
use crate::dyld::{self, Exports};
use crate::machine::{Machine, Result};
use crate::unwind::{self, Handles};

const DEFAULT_ALIGNMENT: u64 = 16;
const ALIGNED: &str = "St11align_val_t";
const NOTHROW: &str = "RKSt9nothrow_t";

/// The Mach-O symbols that a program may define, in the order in which one form falls back on
/// the next.
type Chain = &'static [&'static str];

const NEW: Chain = &["__Znam", "__Znwm"];
const ALIGNED_NEW: Chain = &["__ZnamSt11align_val_t", "__ZnwmSt11align_val_t"];
const DELETE: Chain = &["__ZdaPv", "__ZdlPv"];
const ALIGNED_DELETE: Chain = &["__ZdaPvSt11align_val_t", "__ZdlPvSt11align_val_t"];

#[derive(Clone, Copy, Default)]
struct NewHandler(u64);

pub fn exports(e: &mut Exports) {
    for (new, delete, first) in [("_Znam", "_ZdaPv", 0), ("_Znwm", "_ZdlPv", 1)] {
        export_new(e, new, &NEW[first..], &ALIGNED_NEW[first..]);
        export_delete(e, delete, &DELETE[first..], &ALIGNED_DELETE[first..]);
    }
    e.variable("_ZSt7nothrow", 0u8);
    e.function("_ZSt15get_new_handlerv", |m: &mut Machine| {
        Ok(m.state_mut::<NewHandler>().0)
    });
    e.function("_ZSt15set_new_handlerPFvvE", |m: &mut Machine, handler| {
        Ok(std::mem::replace(
            &mut m.state_mut::<NewHandler>().0,
            handler,
        ))
    });
}

fn export_new(e: &mut Exports, name: &'static str, plain: Chain, aligned: Chain) {
    e.function(name, move |m: &mut Machine, size| {
        new(m, &plain[1..], size, DEFAULT_ALIGNMENT)
    });
    e.function(
        format!("{name}{ALIGNED}"),
        move |m: &mut Machine, size, alignment| new(m, &aligned[1..], size, alignment),
    );
    e.function(format!("{name}{NOTHROW}"), move |m: &mut Machine, size| {
        new_or_null(m, plain, size, DEFAULT_ALIGNMENT)
    });
    e.function(
        format!("{name}{ALIGNED}{NOTHROW}"),
        move |m: &mut Machine, size, alignment| new_or_null(m, aligned, size, alignment),
    );
}

fn export_delete(e: &mut Exports, name: &'static str, plain: Chain, aligned: Chain) {
    for (suffix, chain) in [("", &plain[1..]), ("m", plain), (NOTHROW, plain)] {
        e.function(format!("{name}{suffix}"), move |m: &mut Machine, block| {
            free(m, chain, block, 0)
        });
    }
    for (suffix, chain) in [("", &aligned[1..]), (NOTHROW, aligned)] {
        e.function(
            format!("{name}{ALIGNED}{suffix}"),
            move |m: &mut Machine, block, alignment| free(m, chain, block, alignment),
        );
    }
    e.function(
        format!("{name}m{ALIGNED}"),
        move |m: &mut Machine, block, _size: u64, alignment| free(m, aligned, block, alignment),
    );
}

fn replacement(m: &mut Machine, chain: Chain) -> Result<Option<u64>> {
    let found = chain.iter().find_map(|&name| {
        let image = dyld::images(m).find(|image| image.file.exports.contains_key(name))?;
        Some((image.id, name))
    });
    found.map_or(Ok(None), |(image, name)| dyld::find_export(m, image, name))
}

fn new(m: &mut Machine, chain: Chain, size: u64, alignment: u64) -> Result<u64> {
    if let Some(function) = replacement(m, chain)? {
        return m.call(function, (size, alignment));
    }
    loop {
        if alignment.is_power_of_two()
            && let Some(block) = m.try_alloc(size.max(1), alignment.max(DEFAULT_ALIGNMENT))
        {
            return Ok(block);
        }
        match m.state::<NewHandler>().map_or(0, |handler| handler.0) {
            0 => throw_standard(m, "bad_alloc")?,
            handler => m.call(handler, ())?,
        }
    }
}

fn new_or_null(m: &mut Machine, chain: Chain, size: u64, alignment: u64) -> Result<u64> {
    let attempt = |m: &mut Machine| new(m, chain, size, alignment);
    unwind::catch(m, Handles::Matching(|_, _| Ok(true)), attempt)?.or_else(|caught| {
        begin_catch(m, caught.exception)?;
        end_catch(m).map(|()| 0)
    })
}

fn free(m: &mut Machine, chain: Chain, block: u64, alignment: u64) -> Result<()> {
    match replacement(m, chain)? {
        Some(function) => m.call(function, (block, alignment)),
        None => m.free(block),
    }
}

/// Plain `operator new`.
pub(super) fn allocate(m: &mut Machine, size: u64) -> Result<u64> {
    new(m, &NEW[1..], size, DEFAULT_ALIGNMENT)
}

/// What a deleting destructor ends with.
pub(super) fn delete(m: &mut Machine, block: u64) -> Result<()> {
    free(m, &DELETE[1..], block, 0)
}
