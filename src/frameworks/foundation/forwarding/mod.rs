//! What happens to a message that no method answers: CoreFoundation's forwarding handler and the
//! classes that it uses.

mod handler;
mod invocation;
mod proxy;
mod signature;

use crate::dyld::Exports;

pub use handler::install;

pub fn exports(e: &mut Exports) {
    handler::exports(e);
    invocation::exports(e);
    proxy::exports(e);
    signature::exports(e);
}
