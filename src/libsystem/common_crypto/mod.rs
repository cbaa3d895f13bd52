//! CommonCrypto, and Security's random bytes.

mod ciphers;
mod cryptor;
mod digest;
mod hmac;
mod stream;

use super::random::fill;
use crate::dyld::Exports;
use crate::machine::{Machine, Result};

const SUCCESS: i32 = 0;
const PARAMETER_ERROR: i32 = -4300;
const SECURITY_PARAMETER_ERROR: i32 = -50;

pub fn exports(e: &mut Exports) {
    cryptor::exports(e);
    digest::exports(e);
    hmac::exports(e);
    e.function("CCRandomGenerateBytes", |m: &mut Machine, to, len| {
        random_bytes(m, to, len, PARAMETER_ERROR)
    });
    e.variable("kSecRandomDefault", 0u64);
    e.function("SecRandomCopyBytes", |m: &mut Machine, _: u64, len, to| {
        random_bytes(m, to, len, SECURITY_PARAMETER_ERROR)
    });
}

fn random_bytes(m: &mut Machine, to: u64, len: u64, refusal: i32) -> Result<i32> {
    match (to, len) {
        (_, 0) => Ok(SUCCESS),
        (0, _) => Ok(refusal),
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
