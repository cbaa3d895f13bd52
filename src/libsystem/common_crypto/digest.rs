//! Message digests. A context holds the hash's serialized state, so the guest may copy it.

use sha2::Digest;
use sha2::digest::common::hazmat::{SerializableState, SerializedState};
use sha2::digest::typenum::Unsigned;

use super::input;
use crate::dyld::Exports;
use crate::machine::{Machine, Result, Stop};

const MD2: Algorithm = Algorithm::of::<md2::Md2>(16, None);
const MD4: Algorithm = Algorithm::of::<md4::Md4>(64, Some(16));
pub const MD5: Algorithm = Algorithm::of::<md5::Md5>(64, Some(16));
pub const SHA1: Algorithm = Algorithm::of::<sha1::Sha1>(64, Some(20));
pub const SHA224: Algorithm = Algorithm::of::<sha2::Sha224>(64, Some(32));
pub const SHA256: Algorithm = Algorithm::of::<sha2::Sha256>(64, Some(32));
pub const SHA384: Algorithm = Algorithm::of::<sha2::Sha384>(128, Some(64));
pub const SHA512: Algorithm = Algorithm::of::<sha2::Sha512>(128, Some(64));

// The sizes of Apple's context structs.
const _: () = assert!(MD2.state_size <= 148 && MD4.state_size <= 92);
const _: () = assert!(MD5.state_size <= 92 && SHA1.state_size <= 96);
const _: () = assert!(SHA256.state_size <= 104 && SHA512.state_size <= 208);

type Bytes = Vec<u8>;

#[derive(Clone, Copy)]
pub struct Algorithm {
    pub block_size: usize,
    state_size: usize,
    /// Where the state counts its blocks, if it does.
    counter_offset: Option<usize>,
    /// The digest of two inputs, one after the other.
    pub hash: fn(&[u8], &[u8]) -> Bytes,
    /// The state after a first input.
    pub start: fn(&[u8]) -> Bytes,
    resume: fn(&[u8], &[u8]) -> Option<Bytes>,
    finish: fn(&[u8]) -> Option<Bytes>,
}

fn restore<D: SerializableState>(state: &[u8]) -> Option<D> {
    D::deserialize(&SerializedState::<D>::try_from(state).ok()?).ok()
}

fn not_initialized() -> Stop {
    Stop::abort("a CommonCrypto context is corrupt or was never initialized")
}

impl Algorithm {
    const fn of<D: Digest + SerializableState>(
        block_size: usize,
        counter_offset: Option<usize>,
    ) -> Self {
        Self {
            block_size,
            state_size: D::SerializedStateSize::USIZE,
            counter_offset,
            hash: |first, second| {
                D::new_with_prefix(first)
                    .chain_update(second)
                    .finalize()
                    .to_vec()
            },
            start: |first| D::new_with_prefix(first).serialize().to_vec(),
            resume: |state, more| {
                Some(restore::<D>(state)?.chain_update(more).serialize().to_vec())
            },
            finish: |state| Some(restore::<D>(state)?.finalize().to_vec()),
        }
    }

    /// Refuses a count of blocks that no run could reach, which would overflow.
    fn state<'a>(&self, m: &'a Machine, context: u64) -> Result<&'a [u8]> {
        let state = m.mem.bytes(context, self.state_size as u64)?;
        let is_sound = self.counter_offset.is_none_or(|offset| {
            let counter = &state[offset..][..self.block_size / 8];
            counter[6..].iter().all(|&byte| byte == 0)
        });
        is_sound.then_some(state).ok_or_else(not_initialized)
    }

    pub fn update(&self, m: &mut Machine, context: u64, data: u64, len: u64) -> Result<()> {
        let state = (self.resume)(self.state(m, context)?, input(m, data, len)?);
        m.mem
            .write_bytes(context, &state.ok_or_else(not_initialized)?)
    }

    pub fn digest(&self, m: &Machine, context: u64) -> Result<Bytes> {
        (self.finish)(self.state(m, context)?).ok_or_else(not_initialized)
    }
}

pub fn exports(e: &mut Exports) {
    let named = [
        ("CC_MD2", MD2),
        ("CC_MD4", MD4),
        ("CC_MD5", MD5),
        ("CC_SHA1", SHA1),
        ("CC_SHA224", SHA224),
        ("CC_SHA256", SHA256),
        ("CC_SHA384", SHA384),
        ("CC_SHA512", SHA512),
    ];
    for (name, algorithm) in named {
        e.function(
            name,
            move |m: &mut Machine, data: u64, len: u32, out: u64| {
                if out == 0 || (data == 0 && len != 0) {
                    return Ok(0);
                }
                let digest = (algorithm.hash)(input(m, data, len.into())?, &[]);
                m.mem.write_bytes(out, &digest).map(|()| out)
            },
        );
        e.function(format!("{name}_Init"), move |m: &mut Machine, context| {
            m.mem
                .write_bytes(context, &(algorithm.start)(&[]))
                .map(|()| 1)
        });
        e.function(
            format!("{name}_Update"),
            move |m: &mut Machine, context, data, len: u32| {
                algorithm.update(m, context, data, len.into()).map(|()| 1)
            },
        );
        e.function(
            format!("{name}_Final"),
            move |m: &mut Machine, out, context| {
                let digest = algorithm.digest(m, context)?;
                m.mem.write_bytes(out, &digest).map(|()| 1)
            },
        );
    }
}
