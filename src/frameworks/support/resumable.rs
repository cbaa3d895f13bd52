//! Calls into the guest during which a checkpoint can hold the thread. See [`Rest`].

use crate::libsystem::block;
use crate::machine::{Machine, Rest, Result, Stop};
use crate::objc::{self, Id};

/// Sends a message that has no arguments and no result.
pub fn send(m: &mut Machine, receiver: Id, name: &str, rest: Rest<()>) -> Result<()> {
    let selector = objc::selector(m, name)?;
    rest.call(m, objc::messenger_address(m), &[receiver.0, selector.0])
}

/// Calls a block that has no arguments and no result.
pub fn invoke(m: &mut Machine, block: Id, rest: Rest<()>) -> Result<()> {
    let function = block::function(m, block.0)?;
    rest.call(m, function, &[block.0])
}

/// [`objc::with_pool`].
pub fn with_pool(
    m: &mut Machine,
    rest: Rest<()>,
    body: impl FnOnce(&mut Machine, Rest<()>) -> Result<()>,
) -> Result<()> {
    let token = objc::push_pool(m)?;
    rest.then(m, body, move |m, ()| objc::pop_pool(m, token))
}

/// Keeps `object` alive until `body` returns or throws.
pub fn holding(
    m: &mut Machine,
    object: Id,
    rest: Rest<()>,
    body: impl FnOnce(&mut Machine, Rest<()>) -> Result<()>,
) -> Result<()> {
    objc::retain(m, object)?;
    rest.finally(m, body, move |m, result| {
        if let Ok(()) | Err(Stop::Unwind(_)) = result {
            objc::release(m, object)?;
        }
        result
    })
}
