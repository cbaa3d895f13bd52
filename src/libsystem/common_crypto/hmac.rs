//! HMAC and PBKDF2.

use std::iter::zip;

use bytemuck::{Pod, Zeroable};

use super::digest::{Algorithm, MD5, SHA1, SHA224, SHA256, SHA384, SHA512};
use super::{PARAMETER_ERROR, SUCCESS, input};
use crate::dyld::Exports;
use crate::machine::{Machine, Ptr, Result, Stop};

const INNER: u8 = 0x36;
const OUTER: u8 = 0x5c;
const PBKDF2: u32 = 2;

/// The start of a `CCHmacContext`. The inner hash's state follows it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Context {
    algorithm: u32,
    key: [u8; 128],
}

struct Keyed {
    algorithm: Algorithm,
    inner: Vec<u8>,
    outer: Vec<u8>,
}

impl Keyed {
    fn new(algorithm: Algorithm, key: &[u8]) -> Self {
        let mut block = match key.len() > algorithm.block_size {
            true => (algorithm.hash)(key, &[]),
            false => key.to_vec(),
        };
        block.resize(algorithm.block_size, 0);
        let masked = |mask: u8| block.iter().map(|byte| byte ^ mask).collect();
        Self {
            algorithm,
            inner: masked(INNER),
            outer: masked(OUTER),
        }
    }

    fn sign(&self, message: &[u8]) -> Vec<u8> {
        (self.algorithm.hash)(&self.outer, &(self.algorithm.hash)(&self.inner, message))
    }
}

fn numbered(number: u32) -> Result<Algorithm> {
    let known = [SHA1, MD5, SHA256, SHA384, SHA512, SHA224];
    (known.get(number as usize).copied())
        .ok_or_else(|| Stop::unimplemented(format!("CCHmac with algorithm {number}")))
}

pub fn exports(e: &mut Exports) {
    e.function(
        "CCHmac",
        |m: &mut Machine, algorithm, key, key_len, data, len, out| {
            let keyed = Keyed::new(numbered(algorithm)?, input(m, key, key_len)?);
            let code = keyed.sign(input(m, data, len)?);
            m.mem.write_bytes(out, &code)
        },
    );
    e.function(
        "CCHmacInit",
        |m: &mut Machine, context: Ptr<Context>, algorithm, key, len| {
            let keyed = Keyed::new(numbered(algorithm)?, input(m, key, len)?);
            let mut key = [0; 128];
            key[..keyed.outer.len()].copy_from_slice(&keyed.outer);
            context.write(m, Context { algorithm, key })?;
            m.mem
                .write_bytes(context.at(1).0, &(keyed.algorithm.start)(&keyed.inner))
        },
    );
    e.function(
        "CCHmacUpdate",
        |m: &mut Machine, context: Ptr<Context>, data, len| {
            numbered(context.read(m)?.algorithm)?.update(m, context.at(1).0, data, len)
        },
    );
    e.function(
        "CCHmacFinal",
        |m: &mut Machine, context: Ptr<Context>, out| {
            let Context { algorithm, key } = context.read(m)?;
            let algorithm = numbered(algorithm)?;
            let inner = algorithm.digest(m, context.at(1).0)?;
            m.mem
                .write_bytes(out, &(algorithm.hash)(&key[..algorithm.block_size], &inner))
        },
    );
    e.function("CCKeyDerivationPBKDF", derive_key);
}

#[expect(clippy::too_many_arguments, reason = "the C signature")]
fn derive_key(
    m: &mut Machine,
    scheme: u32,
    password: u64,
    password_len: u64,
    salt: u64,
    salt_len: u64,
    function: u32,
    rounds: u32,
    out: u64,
    len: u64,
) -> Result<i32> {
    let functions = [SHA1, SHA224, SHA256, SHA384, SHA512];
    let Some(&algorithm) = functions.get((function as usize).wrapping_sub(1)) else {
        return Ok(PARAMETER_ERROR);
    };
    let lacks_input = password == 0 || (salt == 0 && salt_len != 0);
    if scheme != PBKDF2 || rounds == 0 || out == 0 || len == 0 || lacks_input {
        return Ok(PARAMETER_ERROR);
    }
    m.mem.bytes_mut(out, len)?;
    let keyed = Keyed::new(algorithm, input(m, password, password_len)?);
    let salt = input(m, salt, salt_len)?.to_vec();
    let (mut key, mut index) = (Vec::new(), 0u32);
    while (key.len() as u64) < len {
        index = index.wrapping_add(1);
        let mut link = [&salt[..], &index.to_be_bytes()].concat();
        let mut block = Vec::new();
        for _ in 0..rounds {
            m.count_host_call()?;
            link = keyed.sign(&link);
            block.resize(link.len(), 0);
            zip(&mut block, &link).for_each(|(sum, byte)| *sum ^= byte);
        }
        key.extend(block);
    }
    m.mem
        .write_bytes(out, &key[..len as usize])
        .map(|()| SUCCESS)
}
