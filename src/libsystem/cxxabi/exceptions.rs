//! The life of an exception: allocated, thrown, caught, perhaps thrown again, and destroyed.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};

use super::terminate::{self, terminate};
use super::type_info::TypeInfo;
use crate::dyld::Exports;
use crate::machine::layout::strip_signature;
use crate::machine::{Machine, Ptr, Result};
use crate::trace::Event;
use crate::unwind::{self, Exception};

const PRIMARY_CLASS: u64 = u64::from_be_bytes(*b"CLNGC++\0");
/// Of a header with no object of its own, which `std::rethrow_exception` throws.
const DEPENDENT_CLASS: u64 = PRIMARY_CLASS + 1;
const HEADER_SIZE: u64 = size_of::<Header>() as u64;

/// `__cxa_exception`, which lies just before the thrown object.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Header {
    reserved: u64,
    /// In a dependent header, the address of the object.
    references: u64,
    type_info: Ptr<TypeInfo>,
    destructor: u64,
    unexpected_handler: u64,
    pub terminate_handler: u64,
    next: u64,
    /// How many handlers have it. Negated while it is being thrown again.
    handlers: i32,
    // What the first phase found.
    pub selector: i32,
    action: u64,
    lsda: u64,
    pub landing_pad: u64,
    /// The object as the handler's parameter sees it.
    pub adjusted: u64,
    unwind: Exception,
}

/// What a C++ or Objective-C exception carries.
#[derive(Clone, Copy)]
pub struct Thrown {
    pub object: u64,
    pub type_info: Ptr<TypeInfo>,
}

#[derive(Clone, Default)]
struct InHand {
    /// Those whose handlers are running, innermost last.
    caught: Vec<Ptr<Exception>>,
    uncaught: i32,
}

pub fn exports(e: &mut Exports) {
    e.function("__cxa_allocate_exception", allocate_exception);
    e.function("__cxa_free_exception", |m: &mut Machine, object| {
        m.free(header_before(object).0)
    });
    e.function("__cxa_throw", throw_traced);
    // `std::make_exception_ptr` calls it, and then takes the first reference.
    e.function(
        "__cxa_init_primary_exception",
        |m: &mut Machine, object, type_info, destructor| {
            prepare(m, object, type_info, destructor, 0)
        },
    );
    e.function("__cxa_rethrow", |m: &mut Machine| {
        trace_current(m, "rethrow")?;
        rethrow(m)
    });
    e.function("__cxa_begin_catch", |m: &mut Machine, exception| {
        let adjusted = begin_catch(m, exception)?;
        trace_current(m, "catch").map(|()| adjusted)
    });
    e.function("__cxa_end_catch", end_catch);
    e.function("__cxa_get_exception_ptr", |m: &mut Machine, exception| {
        Ok(header_around(exception).read(m)?.adjusted)
    });
    e.function("__cxa_current_exception_type", |m: &mut Machine| {
        Ok(current_exception(m)?.map_or(Ptr::NULL, |thrown| thrown.type_info))
    });
    for name in ["__cxa_uncaught_exceptions", "_ZSt19uncaught_exceptionsv"] {
        e.function(name, |m: &mut Machine| Ok(in_hand(m).uncaught));
    }
    for name in ["__cxa_uncaught_exception", "_ZSt18uncaught_exceptionv"] {
        e.function(name, |m: &mut Machine| Ok(in_hand(m).uncaught != 0));
    }
}

fn in_hand(m: &mut Machine) -> &mut InHand {
    m.thread_state_mut()
}

fn count_uncaught(m: &mut Machine, change: i32) {
    in_hand(m).uncaught = in_hand(m).uncaught.wrapping_add(change);
}

fn header_before(object: u64) -> Ptr<Header> {
    Ptr::new(object.wrapping_sub(HEADER_SIZE))
}

fn header_around(exception: Ptr<Exception>) -> Ptr<Header> {
    Ptr::new(exception.0.wrapping_sub(offset_of!(Header, unwind) as u64))
}

/// `None` for another language's exception.
pub(super) fn native_header(m: &Machine, exception: Ptr<Exception>) -> Result<Option<Ptr<Header>>> {
    let is_native = exception.read(m)?.class >> 8 == PRIMARY_CLASS >> 8;
    Ok(is_native.then(|| header_around(exception)))
}

/// `None` for another language's exception.
pub fn thrown(m: &Machine, exception: Ptr<Exception>) -> Result<Option<Thrown>> {
    let Some(address) = native_header(m, exception)? else {
        return Ok(None);
    };
    let header = address.read(m)?;
    let object = match header.unwind.class {
        DEPENDENT_CLASS => header.references,
        _ => address.at(1).0,
    };
    Ok(Some(Thrown {
        object,
        type_info: header.type_info,
    }))
}

pub(super) fn innermost_caught(m: &Machine) -> Option<Ptr<Exception>> {
    let innermost = m.thread_state::<InHand>()?.caught.last();
    innermost.copied().filter(|exception| !exception.is_null())
}

/// What the innermost running handler caught.
pub fn current_exception(m: &Machine) -> Result<Option<Thrown>> {
    innermost_caught(m).map_or(Ok(None), |exception| thrown(m, exception))
}

fn trace(m: &mut Machine, step: &str, type_info: Ptr<TypeInfo>) -> Result<()> {
    m.trace_as(false, |m| {
        Ok(Event::Exception {
            step: step.to_owned(),
            exception: type_info.readable_name(m)?,
        })
    })
}

pub fn trace_current(m: &mut Machine, step: &str) -> Result<()> {
    current_exception(m)?.map_or(Ok(()), |thrown| trace(m, step, thrown.type_info))
}

pub fn allocate_exception(m: &mut Machine, size: u64) -> Result<u64> {
    Ok(m.alloc(size.saturating_add(HEADER_SIZE))? + HEADER_SIZE)
}

pub(super) fn throw_traced(
    m: &mut Machine,
    object: u64,
    type_info: Ptr<TypeInfo>,
    destructor: u64,
) -> Result<()> {
    trace(m, "throw", type_info)?;
    throw(m, object, type_info, destructor)
}

/// `__cxa_throw`. Like every way to throw, it always gives an error.
pub fn throw<T>(
    m: &mut Machine,
    object: u64,
    type_info: Ptr<TypeInfo>,
    destructor: u64,
) -> Result<T> {
    let header = prepare(m, object, type_info, destructor, 1)?;
    raise(m, header.field(offset_of!(Header, unwind)))
}

fn prepare(
    m: &mut Machine,
    object: u64,
    type_info: Ptr<TypeInfo>,
    destructor: u64,
    references: u64,
) -> Result<Ptr<Header>> {
    let header = Header {
        references,
        type_info: Ptr::new(strip_signature(type_info.0)),
        destructor,
        ..new_header(m, PRIMARY_CLASS)?
    };
    header_before(object).write(m, header)?;
    Ok(header_before(object))
}

/// Throws an object that may be in flight elsewhere too.
pub(super) fn throw_shared(m: &mut Machine, object: u64) -> Result<()> {
    let header = Header {
        references: object,
        type_info: header_before(object).read(m)?.type_info,
        ..new_header(m, DEPENDENT_CLASS)?
    };
    retain(m, object)?;
    trace(m, "rethrow", header.type_info)?;
    let address = Ptr::<Header>::new(m.alloc_bytes(bytemuck::bytes_of(&header))?);
    raise(m, address.field(offset_of!(Header, unwind)))
}

/// The function by which another language's handler disposes of our exceptions.
#[derive(Clone, Copy, Default)]
struct Cleanup(u64);

fn new_header(m: &mut Machine, class: u64) -> Result<Header> {
    if m.state::<Cleanup>().is_none() {
        let cleanup = |m: &mut Machine, _reason: u32, exception| dispose(m, exception);
        *m.state_mut() = Cleanup(m.add_function("exception_cleanup_func", cleanup)?);
    }
    Ok(Header {
        terminate_handler: terminate::get_terminate(m)?,
        unwind: Exception::new(class, m.state::<Cleanup>().map_or(0, |cleanup| cleanup.0)),
        ..Header::zeroed()
    })
}

fn raise<T>(m: &mut Machine, exception: Ptr<Exception>) -> Result<T> {
    count_uncaught(m, native_header(m, exception)?.is_some().into());
    unwind::raise_exception(m, exception)?;
    begin_catch(m, exception)?;
    terminate(m)
}

/// `__cxa_rethrow`.
pub fn rethrow(m: &mut Machine) -> Result<()> {
    let Some(exception) = innermost_caught(m) else {
        return terminate(m);
    };
    match native_header(m, exception)? {
        Some(header) => {
            header.update(m, |header| header.handlers = header.handlers.wrapping_neg())?
        }
        // Its place is kept for the handler's `end_catch`, which must not delete it.
        None => {
            in_hand(m).caught.pop();
            in_hand(m).caught.push(Ptr::NULL);
        }
    }
    raise(m, exception)
}

/// `__cxa_begin_catch`. Gives the handler's parameter.
pub fn begin_catch(m: &mut Machine, exception: Ptr<Exception>) -> Result<u64> {
    let native = native_header(m, exception)?;
    if innermost_caught(m) != Some(exception) {
        in_hand(m).caught.push(exception);
    }
    let Some(header) = native else {
        return Ok(exception.at(1).0);
    };
    count_uncaught(m, -1);
    header.update(m, |header| {
        header.handlers = header.handlers.saturating_abs().saturating_add(1)
    })?;
    Ok(header.read(m)?.adjusted)
}

/// `__cxa_end_catch`.
pub fn end_catch(m: &mut Machine) -> Result<()> {
    let Some(exception) = in_hand(m)
        .caught
        .pop()
        .filter(|exception| !exception.is_null())
    else {
        return Ok(());
    };
    let Some(header) = native_header(m, exception)? else {
        return unwind::delete_exception(m, exception);
    };
    let handlers = header.read(m)?.handlers;
    header.update(m, |header| header.handlers -= handlers.signum())?;
    match handlers {
        1 => return dispose(m, exception),
        -1 => {}
        _ => in_hand(m).caught.push(exception),
    }
    Ok(())
}

fn dispose(m: &mut Machine, exception: Ptr<Exception>) -> Result<()> {
    let address = header_around(exception);
    let header = address.read(m)?;
    if header.unwind.class != DEPENDENT_CLASS {
        return release(m, address.at(1).0);
    }
    m.free(address.0)?;
    release(m, header.references)
}

pub(super) fn retain(m: &mut Machine, object: u64) -> Result<()> {
    if object == 0 {
        return Ok(());
    }
    header_before(object).update(m, |header| {
        header.references = header.references.wrapping_add(1)
    })
}

pub(super) fn release(m: &mut Machine, object: u64) -> Result<()> {
    if object == 0 {
        return Ok(());
    }
    let address = header_before(object);
    address.update(m, |header| {
        header.references = header.references.wrapping_sub(1)
    })?;
    let header = address.read(m)?;
    if header.references != 0 {
        return Ok(());
    }
    if header.destructor != 0 {
        m.call::<()>(header.destructor, (object,))?;
    }
    m.free(address.0)
}
