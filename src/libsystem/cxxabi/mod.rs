//! libc++abi: exceptions, run-time types, `new` and `delete`, and guards of static variables.

mod casts;
mod exception_ptr;
mod exceptions;
mod guards;
mod new;
mod personality;
mod std_exceptions;
mod terminate;
mod type_info;

use crate::dyld::Exports;
use crate::machine::{Machine, Role, Stop};
use crate::trace::{Stream, printable};

pub use exceptions::{
    Thrown, allocate_exception, begin_catch, current_exception, end_catch, rethrow, throw, thrown,
    trace_current,
};
pub use personality::personality;
pub use std_exceptions::what;
pub use terminate::{
    describe_uncaught, explain_termination, set_terminate, terminate, terminate_on_exception,
};
pub use type_info::{CAN_CATCH_SLOT, TypeInfo, demangle};

pub fn exports(e: &mut Exports) {
    e.library("/usr/lib/libc++.1.dylib", Role::Ordinary);
    casts::exports(e);
    exception_ptr::exports(e);
    exceptions::exports(e);
    guards::exports(e);
    new::exports(e);
    e.function("__gxx_personality_v0", personality);
    std_exceptions::exports(e);
    terminate::exports(e);
    type_info::exports(e);
}

/// Prints libc++abi's last words.
fn fatal(m: &mut Machine, message: &str) -> Stop {
    let line = format!("libc++abi: {}\n", printable(message));
    let failure = m.write_output(Stream::Stderr, line.as_bytes()).err();
    failure.unwrap_or_else(|| Stop::abort(message))
}
