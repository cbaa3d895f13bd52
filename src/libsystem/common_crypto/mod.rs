//! CommonCrypto.

mod ciphers;
mod cryptor;
mod digest;
mod hmac;
mod stream;

use super::random::fill;
use crate::dyld::Exports;
use crate::machine::{Machine, Result};

pub use self::cryptor::{iv_length, iv_length_of_cryptor};
pub use self::hmac::{code_length, code_length_of_context};

const SUCCESS: i32 = 0;
const PARAMETER_ERROR: i32 = -4300;

pub fn exports(e: &mut Exports) {
    cryptor::exports(e);
    digest::exports(e);
    hmac::exports(e);
    e.function("CCRandomGenerateBytes", random_bytes);
}

fn random_bytes(m: &mut Machine, to: u64, len: u64) -> Result<i32> {
    match (to, len) {
        (_, 0) => Ok(SUCCESS),
        (0, _) => Ok(PARAMETER_ERROR),
        _ => fill(m, to, len).map(|()| SUCCESS),
    }
}

/// An empty input may have any address.
fn input(m: &Machine, address: u64, len: u64) -> Result<&[u8]> {
    match len {
        0 => Ok(&[]),
        _ => m.mem.bytes(address, len),
    }
}
