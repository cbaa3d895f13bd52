//! NSInvocation.

use bytemuck::{Pod, Zeroable};

use super::signature::{self, Slot};
use crate::dyld::{self, Exports};
use crate::encoding::Kind;
use crate::frameworks::foundation::raise;
use crate::machine::abi::{Place, Places};
use crate::machine::{Argument, CStr, Machine, Ptr, Result};
use crate::objc::{self, Class, ClassBuilder, Id, Imp, Sel};

const CLASS: &str = "NSInvocation";
const RESULT: i64 = -1;
const TARGET: i64 = 0;
const SELECTOR: i64 = 1;
/// Where a block keeps its function.
const BLOCK_FUNCTION: u64 = 16;

objc::state!(
    struct Storage {
        #[strong]
        signature: Id,
        /// The result and the arguments, at the offsets that the signature gives.
        values: u64,
        retains: u64,
        kept: Ptr<Kept>,
    }
);

/// An object or a copied string. It outlives its place among the arguments, as on a device.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Kept {
    next: Ptr<Kept>,
    object: Id,
    string: CStr,
}

impl Storage {
    fn address(self, slot: Slot) -> u64 {
        self.values.wrapping_add(slot.offset)
    }
}

pub fn exports(e: &mut Exports) {
    objc::define_class(e, CLASS, Some("NSObject"), describe);
}

/// An autoreleased invocation of the running host function's arguments.
pub fn capture(m: &mut Machine, signature: Id) -> Result<Id> {
    let this = m.preserving_arguments(|m| {
        let class = objc::host_class(m, CLASS)?;
        objc::send(m, class, "invocationWithMethodSignature:", (signature,))
    })?;
    let (state, mut places) = (Storage::of(this).read(m)?, Places::default());
    for &slot in signature::slots(m, signature)?.iter().skip(1) {
        let shape = slot.shape(m)?;
        let mut value = m.mem.bytes(state.address(slot), shape.size())?.to_vec();
        m.read_place(places.next(shape), shape, &mut value)?;
        m.mem.write_bytes(state.address(slot), &value)?;
    }
    Ok(this)
}

/// Makes the invocation's return value that of the running host function.
pub fn deliver_result(m: &mut Machine, this: Id) -> Result<()> {
    let state = Storage::of(this).read(m)?;
    let slot = signature::slot(m, state.signature, 0)?;
    let shape = slot.shape(m)?;
    let value = m.mem.bytes(state.address(slot), shape.size())?.to_vec();
    m.write_place(Place::of_result(shape), shape, &value)
}

fn with_signature(m: &mut Machine, class: Class, signature: Id) -> Result<Id> {
    if signature.is_nil() {
        let reason = "+[NSInvocation _invocationWithMethodSignature:frame:]: method signature argument cannot be nil";
        return Err(raise(m, "NSInvalidArgumentException", reason));
    }
    let last = signature::argument_count(m, signature)?;
    let size = signature::slot(m, signature, last)?.end();
    let values = m.alloc(size)?;
    m.mem.fill(values, size, 0)?;
    let this = objc::create_instance(m, class, 0)?;
    objc::retain(m, signature)?;
    Storage::of(this).write(
        m,
        Storage {
            signature,
            values,
            ..Storage::zeroed()
        },
    )?;
    objc::autorelease(m, this)
}

/// The slot at `index` and the address of its value.
fn locate(m: &mut Machine, this: Id, index: i64, method: &str) -> Result<(Slot, u64)> {
    let state = Storage::of(this).read(m)?;
    let count = signature::argument_count(m, state.signature)? as i64;
    if !(RESULT..count).contains(&index) {
        let last = count.wrapping_sub(1);
        let reason = format!("-[{CLASS} {method}]: index ({index}) out of bounds [-1, {last}]");
        return Err(raise(m, "NSInvalidArgumentException", reason));
    }
    let slot = signature::slot(m, state.signature, (index + 1) as u64)?;
    Ok((slot, state.address(slot)))
}

fn require_buffer(m: &mut Machine, buffer: Ptr<()>, slot: Slot, method: &str) -> Result<()> {
    if buffer.is_null() && slot.size != 0 {
        let reason = format!("-[{CLASS} {method}]: NULL address argument");
        return Err(raise(m, "NSInvalidArgumentException", reason));
    }
    Ok(())
}

fn get_argument(m: &mut Machine, this: Id, buffer: Ptr<()>, index: i64) -> Result<()> {
    let (slot, address) = locate(m, this, index, "getArgument:atIndex:")?;
    require_buffer(m, buffer, slot, "getArgument:atIndex:")?;
    m.mem.copy(buffer.0, address, slot.size)
}

fn set_argument(m: &mut Machine, this: Id, buffer: Ptr<()>, index: i64) -> Result<()> {
    let (slot, address) = locate(m, this, index, "setArgument:atIndex:")?;
    require_buffer(m, buffer, slot, "setArgument:atIndex:")?;
    m.mem.copy(address, buffer.0, slot.size)?;
    keep(m, this, slot)
}

fn get_word<T: Pod>(m: &mut Machine, this: Id, index: i64) -> Result<T> {
    let (_, address) = locate(m, this, index, "getArgument:atIndex:")?;
    m.mem.read(address)
}

fn set_word(m: &mut Machine, this: Id, index: i64, word: u64) -> Result<()> {
    let (slot, address) = locate(m, this, index, "setArgument:atIndex:")?;
    m.mem.write(address, word)?;
    keep(m, this, slot)
}

/// After `retainArguments`, retains an object and copies a block or a C string.
fn keep(m: &mut Machine, this: Id, slot: Slot) -> Result<()> {
    let state = Storage::of(this).read(m)?;
    if state.retains == 0 || slot.size != 8 {
        return Ok(());
    }
    let word: u64 = m.mem.read(state.address(slot))?;
    let mut kept = Kept::zeroed();
    match slot.ty(m)?.kind {
        _ if word == 0 => return Ok(()),
        Kind::Object { .. } => kept.object = objc::retain(m, Id(word))?,
        Kind::Block(_) => {
            let copy = dyld::system_symbol(m, "_Block_copy")?;
            kept.object = m.call(copy, (word,))?;
        }
        Kind::CString => {
            let text = m.mem.c_str(word)?.to_vec();
            kept.string = m.alloc_c_str(&text)?;
        }
        _ => return Ok(()),
    }
    m.mem
        .write(state.address(slot), kept.object.0 | kept.string.0)?;
    kept.next = Storage::kept.get(m, this)?;
    let entry = Ptr::new(m.alloc_bytes(bytemuck::bytes_of(&kept))?);
    Storage::of(this).update(m, |state| state.kept = entry)
}

fn retain_arguments(m: &mut Machine, this: Id) -> Result<()> {
    let state = Storage::of(this).read(m)?;
    if state.retains != 0 {
        return Ok(());
    }
    Storage::of(this).update(m, |state| state.retains = 1)?;
    signature::slots(m, state.signature)?
        .into_iter()
        .try_for_each(|slot| keep(m, this, slot))
}

fn invoke_using(m: &mut Machine, this: Id, function: Imp) -> Result<()> {
    let state = Storage::of(this).read(m)?;
    let mut values = Vec::new();
    for slot in signature::slots(m, state.signature)? {
        let shape = slot.shape(m)?;
        values.push((
            shape,
            m.mem.bytes(state.address(slot), shape.size())?.to_vec(),
        ));
    }
    let (slot, address) = locate(m, this, RESULT, "invoke")?;
    if let Some(((shape, result), arguments)) = values.split_first_mut() {
        let arguments: Vec<Argument> = arguments
            .iter()
            .map(|(shape, bytes)| (*shape, &bytes[..]))
            .collect();
        m.call_with(function.0, &arguments, *shape, result)?;
        m.mem.write_bytes(address, result)?;
    }
    keep(m, this, slot)
}

fn invoke(m: &mut Machine, this: Id) -> Result<()> {
    let target: Id = get_word(m, this, TARGET)?;
    if target.is_nil() {
        let (slot, address) = locate(m, this, RESULT, "invoke")?;
        return m.mem.fill(address, slot.size, 0);
    }
    let function = match locate(m, this, TARGET, "invoke")?.0.ty(m)?.kind {
        Kind::Block(_) => m.mem.read(target.0.wrapping_add(BLOCK_FUNCTION))?,
        _ => Imp(objc::messenger_address(m)),
    };
    invoke_using(m, this, function)
}

fn free_values(m: &mut Machine, this: Id) -> Result<()> {
    let state = Storage::of(this).read(m)?;
    let mut entry = state.kept;
    while !entry.is_null() {
        let kept = entry.read(m)?;
        m.free(entry.0)?;
        m.free(kept.string.0)?;
        objc::release(m, kept.object)?;
        entry = kept.next;
    }
    m.free(state.values)
}

fn describe(c: &mut ClassBuilder) {
    c.state::<Storage>();
    c.class_method("invocationWithMethodSignature:", with_signature);
    c.property("methodSignature", Storage::signature);
    c.method("getArgument:atIndex:", get_argument);
    c.method("setArgument:atIndex:", set_argument);
    c.method(
        "getReturnValue:",
        |m: &mut Machine, this: Id, buffer: Ptr<()>| get_argument(m, this, buffer, RESULT),
    );
    c.method(
        "setReturnValue:",
        |m: &mut Machine, this: Id, buffer: Ptr<()>| set_argument(m, this, buffer, RESULT),
    );
    c.method("target", |m: &mut Machine, this: Id| {
        get_word::<Id>(m, this, TARGET)
    });
    c.method("setTarget:", |m: &mut Machine, this: Id, target: Id| {
        set_word(m, this, TARGET, target.0)
    });
    c.method("selector", |m: &mut Machine, this: Id| {
        get_word::<Sel>(m, this, SELECTOR)
    });
    c.method(
        "setSelector:",
        |m: &mut Machine, this: Id, selector: Sel| set_word(m, this, SELECTOR, selector.0),
    );
    c.method("retainArguments", retain_arguments);
    c.method("argumentsRetained", |m: &mut Machine, this: Id| {
        Ok(Storage::retains.get(m, this)? != 0)
    });
    c.method("invoke", invoke);
    c.method("invokeUsingIMP:", invoke_using);
    c.method(
        "invokeWithTarget:",
        |m: &mut Machine, this: Id, target: Id| {
            set_word(m, this, TARGET, target.0)?;
            objc::send::<()>(m, this, "invoke", ())
        },
    );
    c.on_dealloc(free_values);
}
