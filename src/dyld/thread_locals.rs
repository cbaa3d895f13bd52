//! Thread-local variables. An image gets its key, and a thread its copy, at the first use.

use bytemuck::{Pod, Zeroable};
use object::macho::{S_THREAD_LOCAL_REGULAR, S_THREAD_LOCAL_VARIABLES, S_THREAD_LOCAL_ZEROFILL};

use super::Exports;
use super::images::image_containing;
use crate::machine::{Machine, Ptr, Result, Stop};

const MAX_DESTRUCTORS: usize = 1 << 20;

/// An entry of `__thread_vars`. Code calls `thunk` with its address to find the variable.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Descriptor {
    thunk: u64,
    key: u64,
    offset: u64,
}

/// The address and size of each image's initial values. A key is an index plus one.
#[derive(Clone, Default)]
struct Templates(Vec<(u64, u64)>);

#[derive(Clone, Default)]
struct ThreadLocals {
    /// One for each template, or zero.
    copies: Vec<u64>,
    destructors: Vec<(u64, u64)>,
}

pub fn thread_local_exports(e: &mut Exports) {
    // Callers expect every register but x0, x16 and x17 to survive, so this calls no guest code.
    e.function("_tlv_bootstrap", address_of);
    for name in ["_tlv_atexit", "__cxa_thread_atexit"] {
        e.function(name, |m: &mut Machine, function: u64, object: u64| {
            let destructors = &mut m.thread_state_mut::<ThreadLocals>().destructors;
            if destructors.len() >= MAX_DESTRUCTORS {
                return Err(Stop::abort(format!(
                    "more than {MAX_DESTRUCTORS} thread-local destructors"
                )));
            }
            destructors.push((function, object));
            Ok(0)
        });
    }
}

fn address_of(m: &mut Machine, descriptor: Ptr<Descriptor>) -> Result<u64> {
    let Descriptor { key, offset, .. } = descriptor.read(m)?;
    let key = if key == 0 {
        assign_key(m, descriptor.0)?
    } else {
        key
    };
    let index = key as usize - 1;
    let copy = match m
        .thread_state::<ThreadLocals>()
        .and_then(|locals| locals.copies.get(index))
    {
        Some(&copy) if copy != 0 => copy,
        _ => make_copy(m, index)?,
    };
    Ok(copy.wrapping_add(offset))
}

fn bad_descriptor() -> Stop {
    Stop::abort("a thread-local variable's descriptor is corrupt")
}

fn assign_key(m: &mut Machine, descriptor: u64) -> Result<u64> {
    let image = image_containing(m, descriptor)
        .cloned()
        .ok_or_else(bad_descriptor)?;
    let sections = |types: &'static [u8]| {
        let matching = image
            .file
            .sections
            .iter()
            .filter(move |section| types.contains(&section.section_type()));
        matching
            .map(|section| image.base + section.offset..image.base + section.offset + section.size)
    };
    let values = sections(&[S_THREAD_LOCAL_REGULAR.0, S_THREAD_LOCAL_ZEROFILL.0])
        .reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
        .unwrap_or_default();
    let tables: Vec<_> = sections(&[S_THREAD_LOCAL_VARIABLES.0]).collect();
    if !tables.iter().any(|table| table.contains(&descriptor)) {
        return Err(bad_descriptor());
    }
    let templates = &mut m.state_mut::<Templates>().0;
    templates.push((values.start, values.end - values.start));
    let key = templates.len() as u64;
    for entry in tables
        .into_iter()
        .flat_map(|table| table.step_by(size_of::<Descriptor>()))
    {
        m.mem
            .patch(entry + std::mem::offset_of!(Descriptor, key) as u64, key)?;
    }
    Ok(key)
}

fn make_copy(m: &mut Machine, index: usize) -> Result<u64> {
    let &(start, size) = m
        .state::<Templates>()
        .and_then(|all| all.0.get(index))
        .ok_or_else(bad_descriptor)?;
    let copy = m.alloc(size)?;
    m.mem.copy(copy, start, size)?;
    let copies = &mut m.thread_state_mut::<ThreadLocals>().copies;
    copies.resize(copies.len().max(index + 1), 0);
    copies[index] = copy;
    Ok(copy)
}

/// Runs the current thread's `thread_local` destructors, latest first. Gives whether it had any.
pub fn destroy_thread_locals(m: &mut Machine) -> Result<bool> {
    let mut had_any = false;
    while let Some((function, object)) = m.thread_state_mut::<ThreadLocals>().destructors.pop() {
        m.call::<()>(function, (object,))?;
        had_any = true;
    }
    Ok(had_any)
}

pub fn free_thread_locals(m: &mut Machine) -> Result<()> {
    let copies = std::mem::take(&mut m.thread_state_mut::<ThreadLocals>().copies);
    copies.into_iter().try_for_each(|copy| m.free(copy))
}
