//! The blocks runtime: copies blocks and `__block` variables to the heap, and counts references.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};

use crate::dyld::{self, Exports};
use crate::machine::layout::strip_signature;
use crate::machine::{Argument, Arguments, CStr, Machine, Passed, Ptr, Result, Shape, Stop, Value};

pub const STACK_BLOCK_CLASS: &str = "_NSConcreteStackBlock";
pub const GLOBAL_BLOCK_CLASS: &str = "_NSConcreteGlobalBlock";
pub const MALLOC_BLOCK_CLASS: &str = "_NSConcreteMallocBlock";
/// The room in which a higher layer builds each class.
const CLASS_AREA_SIZE: u64 = 256;

const DEALLOCATING: u32 = 1;
const ONE_REFERENCE: u32 = 2;
/// A count that reaches the top stays there.
const REFERENCES: u32 = 0xfffe;
const NEEDS_FREE: u32 = 1 << 24;
const HAS_HELPERS: u32 = 1 << 25;
const IS_GLOBAL: u32 = 1 << 28;
const USES_STRET: u32 = 1 << 29;
const HAS_SIGNATURE: u32 = 1 << 30;
const HAS_EXTENDED_LAYOUT: u32 = 1 << 31;
const VARIABLE_LAYOUT: u32 = 0xf << 28;
const VARIABLE_LAYOUT_EXTENDED: u32 = 1 << 28;

// What a copy or dispose helper says about a field.
const FIELD_OBJECT: u32 = 3;
const FIELD_BLOCK: u32 = 7;
const FIELD_VARIABLE: u32 = 8;
const FIELD_WEAK: u32 = 16;
const FROM_VARIABLE_HELPER: u32 = 128;
const FIELD_BITS: u32 = FIELD_BLOCK | FIELD_VARIABLE | FIELD_WEAK | FROM_VARIABLE_HELPER;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Block {
    isa: u64,
    flags: u32,
    reserved: u32,
    invoke: u64,
    descriptor: u64,
}

// Words of a descriptor. Without helpers, the signature and layout take their place.
const DESCRIPTOR_SIZE: u64 = 1;
const DESCRIPTOR_COPY: u64 = 2;
const DESCRIPTOR_DISPOSE: u64 = 3;

impl Block {
    fn descriptor_word(&self, m: &Machine, index: u64) -> Result<u64> {
        Ptr::new(strip_signature(self.descriptor)).at(index).read(m)
    }

    /// The signature, then the layout; zero when the block has neither.
    fn description_word(&self, m: &Machine, index: u64) -> Result<u64> {
        match (self.flags & HAS_SIGNATURE, self.flags & HAS_HELPERS) {
            (0, _) => Ok(0),
            (_, 0) => self.descriptor_word(m, DESCRIPTOR_COPY + index),
            _ => self.descriptor_word(m, DESCRIPTOR_DISPOSE + 1 + index),
        }
    }
}

/// The header of a `__block` variable. Its keep and destroy helpers follow, then its layout.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Variable {
    isa: u64,
    forwarding: Ptr<Variable>,
    flags: u32,
    size: u32,
}

type ObjectCallback = fn(&mut Machine, u64) -> Result<()>;

/// What the blocks runtime needs of an object runtime.
#[derive(Clone, Copy)]
pub struct ObjectCallbacks {
    pub retain: ObjectCallback,
    pub release: ObjectCallback,
    /// Clears a dying block's weak references and associations.
    pub destruct: ObjectCallback,
}

pub fn use_object_callbacks(m: &mut Machine, callbacks: ObjectCallbacks) {
    *m.state_mut() = Some(callbacks);
}

fn call_back(
    m: &mut Machine,
    choose: fn(ObjectCallbacks) -> ObjectCallback,
    object: u64,
) -> Result<()> {
    let callbacks = m.state::<Option<ObjectCallbacks>>().copied().flatten();
    callbacks.map_or(Ok(()), |callbacks| choose(callbacks)(m, object))
}

pub fn exports(e: &mut Exports) {
    for name in [STACK_BLOCK_CLASS, GLOBAL_BLOCK_CLASS, MALLOC_BLOCK_CLASS] {
        e.symbol(name, |m| m.alloc_static(CLASS_AREA_SIZE, 16));
    }
    e.function("_Block_copy", copy);
    e.function("_Block_release", release);
    e.function("_Block_object_assign", assign_field);
    e.function("_Block_object_dispose", dispose_field);
    e.function("_Block_tryRetain", try_retain);
    e.function("_Block_isDeallocating", is_deallocating);
    e.function("_Block_signature", signature);
    e.function("_Block_has_signature", |m: &mut Machine, block| {
        Ok(!signature(m, block)?.is_null())
    });
    e.function("_Block_use_stret", |m: &mut Machine, block| {
        Ok(!flags(block).read(m)? & (HAS_SIGNATURE | USES_STRET) == 0)
    });
    e.function("_Block_extended_layout", extended_layout);
    e.function("Block_size", |m: &mut Machine, block| {
        m.mem
            .read::<Block>(block)?
            .descriptor_word(m, DESCRIPTOR_SIZE)
    });
}

/// Signed only for a guest that will authenticate it.
fn invoke_pointer(m: &Machine, block: u64, function: u64) -> Result<u64> {
    match dyld::main_image(m)?.file.arm64e {
        true => m.sign(function, 0, block + offset_of!(Block, invoke) as u64),
        false => Ok(function),
    }
}

/// A block that captures nothing, and so is never copied or freed.
pub fn make_global(m: &mut Machine, function: u64) -> Result<u64> {
    let block = m.alloc_static(size_of::<Block>() as u64, 8)?;
    let header = Block {
        isa: dyld::system_symbol(m, GLOBAL_BLOCK_CLASS)?,
        flags: IS_GLOBAL,
        reserved: 0,
        invoke: invoke_pointer(m, block, function)?,
        descriptor: m.static_value([0, size_of::<Block>() as u64])?,
    };
    m.mem.write(block, header).map(|()| block)
}

/// What the blocks of [`make_counted`] share. `dispose` is called with one that is being freed.
pub fn make_descriptor(m: &mut Machine, dispose: u64, types: &str) -> Result<u64> {
    let types = m.static_c_str(types.as_bytes())?;
    // Such a block is never on a stack, so nothing calls its copy helper.
    m.static_value([0, size_of::<Block>() as u64, 0, dispose, types.0, 0])
}

/// A block on the heap, which the caller owns.
pub fn make_counted(m: &mut Machine, function: u64, descriptor: u64) -> Result<u64> {
    let block = m.alloc(size_of::<Block>() as u64)?;
    m.note_new_object(block, size_of::<Block>() as u64);
    let header = Block {
        isa: dyld::system_symbol(m, MALLOC_BLOCK_CLASS)?,
        flags: NEEDS_FREE | HAS_HELPERS | HAS_SIGNATURE | ONE_REFERENCE,
        reserved: 0,
        invoke: invoke_pointer(m, block, function)?,
        descriptor,
    };
    m.mem.write(block, header).map(|()| block)
}

/// The code of a block. It takes the block as its first argument.
pub fn function(m: &Machine, block: u64) -> Result<u64> {
    let invoke = block.wrapping_add(offset_of!(Block, invoke) as u64);
    m.mem.read(invoke).map(strip_signature)
}

/// Calls a block. `arguments` do not list the block itself.
pub fn invoke<R: Passed>(m: &mut Machine, block: u64, arguments: impl Arguments) -> Result<R> {
    let target = function(m, block)?;
    let mut result = R::Raw::zeroed();
    arguments.with(|arguments| {
        let first: Argument = (Shape::POINTER, &block.to_le_bytes());
        let all = [&[first], arguments].concat();
        let bytes = bytemuck::bytes_of_mut(&mut result);
        m.call_with(target, &all, R::Raw::SHAPE, bytes)
    })?;
    Ok(R::from_raw(result))
}

/// The block's type encoding, or null.
pub fn signature(m: &mut Machine, block: u64) -> Result<CStr> {
    m.mem.read::<Block>(block)?.description_word(m, 0).map(CStr)
}

fn extended_layout(m: &mut Machine, block: u64) -> Result<u64> {
    let header: Block = m.mem.read(block)?;
    if !header.flags & (HAS_SIGNATURE | HAS_EXTENDED_LAYOUT) != 0 {
        return Ok(0);
    }
    match header.description_word(m, 1)? {
        0 => Ok(super::statics::interned(m, "")?.0),
        layout => Ok(layout),
    }
}

fn flags(block: u64) -> Ptr<u32> {
    Ptr::<Block>::new(block).field(offset_of!(Block, flags))
}

fn add_reference(m: &mut Machine, flags: Ptr<u32>) -> Result<()> {
    flags.update(m, |flags| {
        if *flags & REFERENCES != REFERENCES {
            *flags += ONE_REFERENCE;
        }
    })
}

/// Gives whether that was the last one.
fn drop_reference(m: &mut Machine, flags: Ptr<u32>) -> Result<bool> {
    let old = flags.read(m)?;
    if matches!(old & REFERENCES, 0 | REFERENCES) {
        return Ok(false);
    }
    let is_last = old & (REFERENCES | DEALLOCATING) == ONE_REFERENCE;
    flags.write(m, (old - ONE_REFERENCE) | u32::from(is_last))?;
    Ok(is_last)
}

pub fn try_retain(m: &mut Machine, block: u64) -> Result<bool> {
    if is_deallocating(m, block)? {
        return Ok(false);
    }
    add_reference(m, flags(block)).map(|()| true)
}

pub fn is_deallocating(m: &mut Machine, block: u64) -> Result<bool> {
    Ok(flags(block).read(m)? & DEALLOCATING != 0)
}

fn live_header(m: &Machine, block: u64) -> Result<Block> {
    let header: Block = m.mem.read(block)?;
    if header.flags & DEALLOCATING != 0 && m.is_freed(block) {
        // Faults as any other look at a freed object's class does.
        m.mem.read::<u64>(header.isa)?;
    }
    Ok(header)
}

/// `_Block_copy`.
pub fn copy(m: &mut Machine, block: u64) -> Result<u64> {
    if block == 0 {
        return Ok(0);
    }
    let header = live_header(m, block)?;
    if header.flags & NEEDS_FREE != 0 {
        return add_reference(m, flags(block)).map(|()| block);
    }
    if header.flags & IS_GLOBAL != 0 {
        return Ok(block);
    }
    let size = header.descriptor_word(m, DESCRIPTOR_SIZE)?;
    let size = size.max(size_of::<Block>() as u64);
    m.mem.bytes(block, size)?;
    let copy = m.alloc(size)?;
    m.note_new_object(copy, size);
    m.mem.copy(copy, block, size)?;
    let counted = header.flags & !(REFERENCES | DEALLOCATING) | NEEDS_FREE | ONE_REFERENCE;
    flags(copy).write(m, counted)?;
    if header.flags & HAS_HELPERS != 0 {
        let helper = header.descriptor_word(m, DESCRIPTOR_COPY)?;
        if let Err(stop) = m.call::<()>(helper, (copy, block)) {
            if matches!(stop, Stop::Unwind(_)) {
                m.free(copy)?;
            }
            return Err(stop);
        }
    }
    let class = dyld::system_symbol(m, MALLOC_BLOCK_CLASS)?;
    m.mem.write(copy, class).map(|()| copy)
}

/// `_Block_release`.
pub fn release(m: &mut Machine, block: u64) -> Result<()> {
    if block == 0 {
        return Ok(());
    }
    let header = live_header(m, block)?;
    let is_counted = header.flags & (IS_GLOBAL | NEEDS_FREE) == NEEDS_FREE;
    if !is_counted || !drop_reference(m, flags(block))? {
        return Ok(());
    }
    if header.flags & HAS_HELPERS != 0 {
        let helper = header.descriptor_word(m, DESCRIPTOR_DISPOSE)?;
        m.call::<()>(helper, (block,))?;
    }
    call_back(m, |callbacks| callbacks.destruct, block)?;
    m.free(block)
}

fn variable_flags(variable: Ptr<Variable>) -> Ptr<u32> {
    variable.field(offset_of!(Variable, flags))
}

fn variable_helpers(variable: Ptr<Variable>) -> Ptr<u64> {
    variable.field(size_of::<Variable>())
}

/// Moves a `__block` variable to the heap the first time, and retains it after that.
fn copy_variable(m: &mut Machine, source: Ptr<Variable>) -> Result<Ptr<Variable>> {
    let header = source.read(m)?;
    let current = variable_flags(header.forwarding);
    if current.read(m)? & REFERENCES != 0 {
        if current.read(m)? & NEEDS_FREE != 0 {
            add_reference(m, current)?;
        }
        return Ok(header.forwarding);
    }
    let size = u64::from(header.size).max(size_of::<Variable>() as u64);
    m.mem.bytes(source.0, size)?;
    let copy = Ptr::new(m.alloc(size)?);
    m.note_new_object(copy.0, size);
    let moved = Variable {
        isa: 0,
        forwarding: copy,
        // One reference for the block, and one for the scope that declared the variable.
        flags: header.flags | NEEDS_FREE | (2 * ONE_REFERENCE),
        size: header.size,
    };
    copy.write(m, moved)?;
    source.update(m, |source| source.forwarding = copy)?;
    let (to, from) = (variable_helpers(copy), variable_helpers(source));
    if header.flags & HAS_HELPERS == 0 {
        m.mem
            .copy(to.0, from.0, size - size_of::<Variable>() as u64)?;
    } else {
        let has_layout = header.flags & VARIABLE_LAYOUT == VARIABLE_LAYOUT_EXTENDED;
        m.mem.copy(to.0, from.0, if has_layout { 24 } else { 16 })?;
        m.call::<()>(from.read(m)?, (copy, source))?;
    }
    Ok(copy)
}

fn release_variable(m: &mut Machine, variable: Ptr<Variable>) -> Result<()> {
    let variable = variable.read(m)?.forwarding;
    let flags = variable_flags(variable).read(m)?;
    if flags & NEEDS_FREE == 0 || !drop_reference(m, variable_flags(variable))? {
        return Ok(());
    }
    if flags & HAS_HELPERS != 0 {
        m.call::<()>(variable_helpers(variable).at(1).read(m)?, (variable,))?;
    }
    m.free(variable.0)
}

fn assign_field(m: &mut Machine, field: Ptr<u64>, value: u64, kind: u32) -> Result<()> {
    let kind = kind & FIELD_BITS;
    let stored = match kind {
        FIELD_OBJECT => call_back(m, |callbacks| callbacks.retain, value).map(|()| value)?,
        FIELD_BLOCK => copy(m, value)?,
        _ if kind & !FIELD_WEAK == FIELD_VARIABLE => copy_variable(m, Ptr::new(value))?.0,
        // Without ARC, a `__block` variable does not own its object.
        _ if kind & FROM_VARIABLE_HELPER != 0 => value,
        _ => return Ok(()),
    };
    field.write(m, stored)
}

fn dispose_field(m: &mut Machine, value: u64, kind: u32) -> Result<()> {
    match kind & FIELD_BITS {
        FIELD_OBJECT => call_back(m, |callbacks| callbacks.release, value),
        FIELD_BLOCK => release(m, value),
        kind if kind & !FIELD_WEAK == FIELD_VARIABLE => release_variable(m, Ptr::new(value)),
        _ => Ok(()),
    }
}
