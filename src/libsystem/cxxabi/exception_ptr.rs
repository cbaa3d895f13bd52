//! `std::exception_ptr`: a counted reference to a thrown object.

use super::exceptions::{current_exception, release, retain, throw_shared};
use super::terminate::terminate;
use crate::dyld::Exports;
use crate::machine::abi::RESULT_ADDRESS;
use crate::machine::{Machine, Ptr, Result};

type ExceptionPtr = Ptr<u64>;

pub fn exports(e: &mut Exports) {
    e.function("__cxa_increment_exception_refcount", retain);
    e.function("__cxa_decrement_exception_refcount", release);
    e.function("__cxa_current_primary_exception", retain_current);
    e.function(
        "__cxa_rethrow_primary_exception",
        |m: &mut Machine, object| match object {
            0 => Ok(()),
            _ => throw_shared(m, object),
        },
    );
    e.function("_ZSt17current_exceptionv", |m: &mut Machine| {
        let object = retain_current(m)?;
        m.mem.write(m.cpu.x(RESULT_ADDRESS), object)
    });
    e.function(
        "_ZSt17rethrow_exceptionSt13exception_ptr",
        |m: &mut Machine, pointer: ExceptionPtr| match pointer.read(m)? {
            0 => terminate(m),
            object => throw_shared(m, object),
        },
    );
    for variant in [1, 2] {
        e.function(format!("_ZNSt13exception_ptrC{variant}ERKS_"), copy);
        e.function(format!("_ZNSt13exception_ptrD{variant}Ev"), destroy);
    }
    e.function("_ZNSt13exception_ptraSERKS_", assign);
}

fn retain_current(m: &mut Machine) -> Result<u64> {
    let object = current_exception(m)?.map_or(0, |thrown| thrown.object);
    retain(m, object).map(|()| object)
}

fn copy(m: &mut Machine, this: ExceptionPtr, other: ExceptionPtr) -> Result<ExceptionPtr> {
    let object = other.read(m)?;
    retain(m, object)?;
    this.write(m, object).map(|()| this)
}

fn destroy(m: &mut Machine, this: ExceptionPtr) -> Result<ExceptionPtr> {
    release(m, this.read(m)?).map(|()| this)
}

fn assign(m: &mut Machine, this: ExceptionPtr, other: ExceptionPtr) -> Result<ExceptionPtr> {
    let old = this.read(m)?;
    copy(m, this, other)?;
    release(m, old).map(|()| this)
}
