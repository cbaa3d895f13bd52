//! `dispatch_block_create`: a block around a block, which can be cancelled and waited for.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};

use super::work::Work;
use super::{group, misuse, object};
use crate::dyld::{self, Exports};
use crate::libsystem::block;
use crate::machine::{Machine, Ptr, Rest, Result};

const BARRIER: u64 = 1;
const ALL_FLAGS: u64 = 0x7f;
/// The block is on the heap, has helpers, and has one reference.
const BLOCK_FLAGS: u64 = 1 << 24 | 1 << 25 | 2;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Wrapper {
    isa: u64,
    block_flags: u64,
    invoke: u64,
    descriptor: u64,
    inner: u64,
    /// Entered until the block's first call has ended.
    group: u64,
    flags: u64,
    is_cancelled: u32,
    has_run: u32,
}

/// What all wrappers share, made with the first.
#[derive(Clone, Copy, Default)]
struct Code {
    invoke: u64,
    descriptor: u64,
}

pub fn exports(e: &mut Exports) {
    e.function("dispatch_block_create", create);
    e.function(
        "dispatch_block_create_with_qos_class",
        |m: &mut Machine, flags, _class: u32, _relative: i32, inner| create(m, flags, inner),
    );
    e.function(
        "dispatch_block_perform",
        |m: &mut Machine, _flags: u64, block, rest: Rest<()>| {
            Work::Block(block).borrowed(m)?.perform(m, rest)
        },
    );
    e.function("dispatch_block_cancel", |m: &mut Machine, block| {
        read(m, block, "cancel")?;
        block.update(m, |wrapper| wrapper.is_cancelled = 1)
    });
    e.function("dispatch_block_testcancel", |m: &mut Machine, block| {
        Ok(i64::from(read(m, block, "testcancel")?.is_cancelled))
    });
    e.function(
        "dispatch_block_wait",
        |m: &mut Machine, block, timeout, rest: Rest<i64>| {
            group::wait(m, read(m, block, "wait")?.group, timeout, rest)
        },
    );
    e.function(
        "dispatch_block_notify",
        |m: &mut Machine, block, queue, notification| {
            group::notify(
                m,
                read(m, block, "notify")?.group,
                queue,
                Work::Block(notification),
            )
        },
    );
}

fn code(m: &mut Machine) -> Result<Code> {
    if let Some(&code) = m.state() {
        return Ok(code);
    }
    let dispose = m.add_function("_dispatch_block_dispose", dispose)?;
    let code = Code {
        invoke: m.add_function("_dispatch_block_invoke", invoke)?,
        // A heap block is never copied, so it needs no helper for that.
        descriptor: m.static_value([0, size_of::<Wrapper>() as u64, 0, dispose])?,
    };
    *m.state_mut() = code;
    Ok(code)
}

fn create(m: &mut Machine, flags: u64, inner: u64) -> Result<u64> {
    if flags & !ALL_FLAGS != 0 {
        return Ok(0);
    }
    let Code { invoke, descriptor } = code(m)?;
    let wrapper = Wrapper {
        isa: dyld::system_symbol(m, block::MALLOC_BLOCK_CLASS)?,
        block_flags: BLOCK_FLAGS,
        invoke,
        descriptor,
        inner: block::copy(m, inner)?,
        group: group::create(m)?,
        flags,
        ..Wrapper::zeroed()
    };
    group::enter(m, wrapper.group)?;
    m.alloc_bytes(bytemuck::bytes_of(&wrapper))
}

fn is_wrapper(m: &Machine, block: u64) -> Result<bool> {
    let function = block::function(m, block)?;
    Ok(m.state::<Code>()
        .is_some_and(|code| code.invoke == function))
}

fn read(m: &Machine, block: Ptr<Wrapper>, verb: &str) -> Result<Wrapper> {
    if !is_wrapper(m, block.0)? {
        return Err(misuse(format_args!(
            "Invalid block object passed to dispatch_block_{verb}()"
        ))
        .about(block.0));
    }
    block.read(m)
}

pub fn is_barrier(m: &Machine, work: Work) -> Result<bool> {
    match work {
        Work::Block(block) if is_wrapper(m, block)? => {
            Ok(m.mem.read::<Wrapper>(block)?.flags & BARRIER != 0)
        }
        _ => Ok(false),
    }
}

fn leave_group_once(m: &mut Machine, block: Ptr<Wrapper>) -> Result<()> {
    let wrapper = block.read(m)?;
    block.field(offset_of!(Wrapper, has_run)).write(m, 1u32)?;
    if wrapper.has_run == 0 {
        group::leave(m, wrapper.group)
    } else {
        Ok(())
    }
}

fn invoke(m: &mut Machine, block: Ptr<Wrapper>, rest: Rest<()>) -> Result<()> {
    let wrapper = block.read(m)?;
    if wrapper.is_cancelled != 0 {
        return leave_group_once(m, block);
    }
    let function = block::function(m, wrapper.inner)?;
    rest.then(
        m,
        |m, rest: Rest<()>| rest.call(m, function, &[wrapper.inner]),
        move |m, ()| leave_group_once(m, block),
    )
}

fn dispose(m: &mut Machine, block: Ptr<Wrapper>) -> Result<()> {
    leave_group_once(m, block)?;
    let wrapper = block.read(m)?;
    object::release(m, wrapper.group)?;
    block::release(m, wrapper.inner)
}
