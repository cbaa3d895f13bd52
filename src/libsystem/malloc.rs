//! `malloc` and its relatives, over the machine's heap.

use super::errno::{EINVAL, ENOMEM, Errno, with_errno};
use crate::dyld::Exports;
use crate::machine::layout::PAGE_SIZE;
use crate::machine::{Express, Machine, Next, Ptr, Result};

const ALIGNMENT: u64 = 16;

pub fn exports(e: &mut Exports) {
    // The typed forms add a last argument, which only steers placement.
    for prefix in ["", "malloc_type_"] {
        e.function(format!("{prefix}malloc"), malloc);
        e.function(format!("{prefix}calloc"), calloc);
        e.function(format!("{prefix}realloc"), realloc);
        e.function(format!("{prefix}free"), free);
        e.function(format!("{prefix}valloc"), valloc);
        e.function(format!("{prefix}aligned_alloc"), aligned_alloc);
        e.function(format!("{prefix}posix_memalign"), posix_memalign);
    }
    e.express("malloc", Express::of_first_argument(malloc_unless_full));
    e.express(
        "free",
        Express::of_first_argument(|m, block| free(m, block).map(|()| Some(Next::Return))),
    );
    e.function("reallocf", reallocf);
    e.function("malloc_size", |m: &mut Machine, block| {
        Ok(m.usable_size(block))
    });
    e.function("malloc_good_size", |m: &mut Machine, size| {
        Ok(m.good_size(size))
    });
}

pub fn memalign(m: &mut Machine, alignment: u64, size: u64) -> Result<u64> {
    with_errno(m, |m| {
        if !alignment.is_power_of_two() {
            return Err(EINVAL.into());
        }
        Ok(m.try_alloc(size, alignment.max(ALIGNMENT)).ok_or(ENOMEM)?)
    })
}

pub fn malloc(m: &mut Machine, size: u64) -> Result<u64> {
    memalign(m, ALIGNMENT, size)
}

fn malloc_unless_full(m: &mut Machine, size: u64) -> Result<Option<Next>> {
    Ok(m.try_alloc(size, ALIGNMENT).map(|block| {
        m.cpu.set_x(0, block);
        Next::Return
    }))
}

pub fn valloc(m: &mut Machine, size: u64) -> Result<u64> {
    memalign(m, PAGE_SIZE, size)
}

pub fn calloc(m: &mut Machine, count: u64, size: u64) -> Result<u64> {
    let size = count.saturating_mul(size);
    let block = malloc(m, size)?;
    if block != 0 {
        m.mem.fill(block, size, 0)?;
    }
    Ok(block)
}

pub fn realloc(m: &mut Machine, block: u64, size: u64) -> Result<u64> {
    with_errno(m, |m| Ok(m.try_realloc(block, size)?.ok_or(ENOMEM)?))
}

fn reallocf(m: &mut Machine, block: u64, size: u64) -> Result<u64> {
    let moved = realloc(m, block, size)?;
    if moved == 0 {
        m.free(block)?;
    }
    Ok(moved)
}

fn free(m: &mut Machine, block: u64) -> Result<()> {
    m.free(block)
}

fn aligned_alloc(m: &mut Machine, alignment: u64, size: u64) -> Result<u64> {
    if alignment < 8 || !size.is_multiple_of(alignment) {
        return super::set_errno(m, EINVAL).map(|()| 0);
    }
    memalign(m, alignment, size)
}

fn posix_memalign(m: &mut Machine, out: Ptr<u64>, alignment: u64, size: u64) -> Result<Errno> {
    if alignment < 8 || !alignment.is_power_of_two() {
        return Ok(EINVAL);
    }
    match m.try_alloc(size, alignment.max(ALIGNMENT)) {
        Some(block) => out.write(m, block).map(|()| 0),
        None => Ok(ENOMEM),
    }
}
