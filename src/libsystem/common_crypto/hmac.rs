//! HMAC and PBKDF2.

use bytemuck::{Pod, Zeroable};
use hmac::{EagerHash, Hmac, KeyInit, Mac};

use super::digest::{Algorithm, MD5, SHA1, SHA224, SHA256, SHA384, SHA512};
use super::{PARAMETER_ERROR, SUCCESS, input};
use crate::dyld::Exports;
use crate::machine::{Machine, Ptr, Result, Stop};

const PBKDF2: u32 = 2;

#[derive(Clone, Copy)]
struct Function {
    digest: Algorithm,
    output_len: fn() -> usize,
    sign: fn(key: &[u8], message: &[u8]) -> Vec<u8>,
    derive: fn(password: &[u8], salt: &[u8], rounds: u32, key: &mut [u8]),
}

impl Function {
    const fn of<D: EagerHash>(digest: Algorithm) -> Self {
        Self {
            digest,
            output_len: <D as sha2::Digest>::output_size,
            sign: |key, message| {
                let keyed = Hmac::<D>::new_from_slice(key).expect("HMAC takes any key");
                keyed.chain_update(message).finalize().into_bytes().to_vec()
            },
            derive: pbkdf2::pbkdf2_hmac::<D>,
        }
    }
}

/// By `CCHmacAlgorithm`.
const FUNCTIONS: [Function; 6] = [
    Function::of::<sha1::Sha1>(SHA1),
    Function::of::<md5::Md5>(MD5),
    Function::of::<sha2::Sha256>(SHA256),
    Function::of::<sha2::Sha384>(SHA384),
    Function::of::<sha2::Sha512>(SHA512),
    Function::of::<sha2::Sha224>(SHA224),
];
/// The index above of each `CCPseudoRandomAlgorithm`, which count from 1.
const PSEUDO_RANDOM: [usize; 5] = [0, 5, 2, 3, 4];

/// The start of a `CCHmacContext`, which the inner hash's state follows. The guest may copy or drop
/// a context, so all of it must lie there, and the hmac crate cannot save its own state.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Context {
    algorithm: u32,
    outer_pad: [u8; 128],
}

fn numbered(number: u32) -> Result<Function> {
    (FUNCTIONS.get(number as usize).copied())
        .ok_or_else(|| Stop::abort(format!("{number} is no CCHmacAlgorithm")))
}

/// For a `CCHmacAlgorithm`.
pub fn code_length(algorithm: u32) -> Option<u64> {
    Some((numbered(algorithm).ok()?.output_len)() as u64)
}

pub fn code_length_of_context(m: &Machine, context: u64) -> Option<u64> {
    code_length(m.mem.read::<Context>(context).ok()?.algorithm)
}

fn begin(m: &mut Machine, context: Ptr<Context>, algorithm: u32, key: u64, len: u64) -> Result<()> {
    if context.is_null() {
        return Ok(());
    }
    let mut padded = [0; 128];
    // An unknown algorithm fails only when the context is used.
    if let Ok(Function { digest, .. }) = numbered(algorithm) {
        let key = match input(m, key, len)? {
            long if long.len() > digest.block_size => (digest.hash)(long, &[]),
            short => short.to_vec(),
        };
        padded[..key.len()].copy_from_slice(&key);
        let inner = (digest.start)(&padded.map(|byte| byte ^ 0x36)[..digest.block_size]);
        m.mem.write_bytes(context.at(1).0, &inner)?;
    }
    let outer_pad = padded.map(|byte| byte ^ 0x5c);
    context.write(
        m,
        Context {
            algorithm,
            outer_pad,
        },
    )
}

pub fn exports(e: &mut Exports) {
    e.function(
        "CCHmac",
        |m: &mut Machine, algorithm, key, key_len, data, len, out| {
            let code = (numbered(algorithm)?.sign)(input(m, key, key_len)?, input(m, data, len)?);
            m.mem.write_bytes(out, &code)
        },
    );
    e.function("CCHmacInit", begin);
    e.function(
        "CCHmacUpdate",
        |m: &mut Machine, context: Ptr<Context>, data, len| {
            numbered(context.read(m)?.algorithm)?
                .digest
                .update(m, context.at(1).0, data, len)
        },
    );
    e.function(
        "CCHmacFinal",
        |m: &mut Machine, context: Ptr<Context>, out| {
            let Context {
                algorithm,
                outer_pad,
            } = context.read(m)?;
            let algorithm = numbered(algorithm)?.digest;
            let inner = algorithm.digest(m, context.at(1).0)?;
            m.mem.write_bytes(
                out,
                &(algorithm.hash)(&outer_pad[..algorithm.block_size], &inner),
            )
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
    let Some(&index) = PSEUDO_RANDOM.get((function as usize).wrapping_sub(1)) else {
        return Ok(PARAMETER_ERROR);
    };
    let lacks_input = password == 0 || (salt == 0 && salt_len != 0);
    if scheme != PBKDF2 || rounds == 0 || out == 0 || len == 0 || lacks_input {
        return Ok(PARAMETER_ERROR);
    }
    m.mem.bytes_mut(out, len)?;
    let function = FUNCTIONS[index];
    let steps = len
        .div_ceil((function.output_len)() as u64)
        .saturating_mul(rounds.into());
    // The crate cannot be interrupted, so the budget and the clock are charged first.
    (0..steps).try_for_each(|_| m.count_host_call())?;
    let (password, salt) = (input(m, password, password_len)?, input(m, salt, salt_len)?);
    let mut key = vec![0; len as usize];
    (function.derive)(password, salt, rounds, &mut key);
    m.mem.write_bytes(out, &key).map(|()| SUCCESS)
}
