//! The ciphers and their modes, under CommonCrypto's numbers.

use std::cell::RefCell;
use std::rc::Rc;

use aes::cipher::array::Array;
use aes::cipher::{
    BlockCipherDecrypt, BlockCipherEncrypt, BlockModeDecrypt, BlockModeEncrypt, InnerIvInit,
    IvState, KeyInit, StreamCipher, StreamCipherCore,
};
use ctr::flavors::{Ctr64BE, CtrFlavor};

pub const AES: u32 = 0;
const DES: u32 = 1;
const TRIPLE_DES: u32 = 2;
const CAST: u32 = 3;
pub const RC4: u32 = 4;
const RC2: u32 = 5;
pub const BLOWFISH: u32 = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Encrypt,
    Decrypt,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Ecb,
    Cbc,
    Cfb,
    Cfb8,
    /// The counter is the last 8 bytes of the block, and does not carry into the rest.
    Ctr,
    Ofb,
}

/// A block cipher with its key.
pub trait BlockCipher {
    fn block_len(&self) -> usize;
    /// Transforms whole blocks. `chain` is the IV, and becomes that of the blocks to follow.
    fn transform(&self, mode: Mode, direction: Direction, chain: &mut [u8], data: &mut [u8]);
}

impl<C: BlockCipherEncrypt + BlockCipherDecrypt> BlockCipher for C
where
    Ctr64BE: CtrFlavor<C::BlockSize>,
{
    fn block_len(&self) -> usize {
        C::block_size()
    }

    fn transform(&self, mode: Mode, direction: Direction, chain: &mut [u8], data: &mut [u8]) {
        use Direction::{Decrypt, Encrypt};
        match (mode, direction) {
            (Mode::Ecb, Encrypt) => self.encrypt_blocks(Array::slice_as_chunks_mut(data).0),
            (Mode::Ecb, Decrypt) => self.decrypt_blocks(Array::slice_as_chunks_mut(data).0),
            (Mode::Cbc, Encrypt) => encrypt::<cbc::Encryptor<&C>>(self, chain, data),
            (Mode::Cbc, Decrypt) => decrypt::<cbc::Decryptor<&C>>(self, chain, data),
            (Mode::Cfb, Encrypt) => encrypt::<cfb_mode::Encryptor<&C>>(self, chain, data),
            (Mode::Cfb, Decrypt) => decrypt::<cfb_mode::Decryptor<&C>>(self, chain, data),
            (Mode::Cfb8, Encrypt) => encrypt::<cfb8::Encryptor<&C>>(self, chain, data),
            (Mode::Cfb8, Decrypt) => decrypt::<cfb8::Decryptor<&C>>(self, chain, data),
            (Mode::Ofb, _) => encrypt::<ofb::OfbCore<&C>>(self, chain, data),
            (Mode::Ctr, _) => chained(self, chain, |mode: &mut ctr::CtrCore<&C, Ctr64BE>| {
                mode.apply_keystream_blocks(Array::slice_as_chunks_mut(data).0);
            }),
        }
    }
}

fn chained<M: InnerIvInit + IvState>(cipher: M::Inner, chain: &mut [u8], run: impl FnOnce(&mut M)) {
    let mut mode = M::inner_iv_init(cipher, &Array::from_fn(|index| chain[index]));
    run(&mut mode);
    chain.copy_from_slice(&mode.iv_state());
}

fn encrypt<M>(cipher: M::Inner, chain: &mut [u8], data: &mut [u8])
where
    M: InnerIvInit + IvState + BlockModeEncrypt,
{
    chained(cipher, chain, |mode: &mut M| {
        mode.encrypt_blocks(Array::slice_as_chunks_mut(data).0);
    });
}

fn decrypt<M>(cipher: M::Inner, chain: &mut [u8], data: &mut [u8])
where
    M: InnerIvInit + IvState + BlockModeDecrypt,
{
    chained(cipher, chain, |mode: &mut M| {
        mode.decrypt_blocks(Array::slice_as_chunks_mut(data).0);
    });
}

pub fn takes_key_of(algorithm: u32, len: u64) -> bool {
    matches!(
        (algorithm, len),
        (AES, 16 | 24 | 32)
            | (DES, 8)
            | (TRIPLE_DES, 24)
            | (CAST, 5..=16)
            | (RC4, 1..=512)
            | (RC2, 1..=128)
            | (BLOWFISH, 8..=56)
    )
}

pub fn block_cipher(algorithm: u32, key: &[u8]) -> Option<Rc<dyn BlockCipher>> {
    fn keyed<C: BlockCipher + KeyInit + 'static>(key: &[u8]) -> Option<Rc<dyn BlockCipher>> {
        Some(Rc::new(C::new_from_slice(key).ok()?))
    }
    match (algorithm, key.len()) {
        (AES, 16) => keyed::<aes::Aes128>(key),
        (AES, 24) => keyed::<aes::Aes192>(key),
        (AES, _) => keyed::<aes::Aes256>(key),
        (DES, _) => keyed::<des::Des>(key),
        (TRIPLE_DES, _) => keyed::<des::TdesEde3>(key),
        (CAST, _) => keyed::<cast5::Cast5>(key),
        (RC2, _) => keyed::<rc2::Rc2>(key),
        (BLOWFISH, _) => keyed::<blowfish::Blowfish>(key),
        _ => None,
    }
}

/// A place in an RC4 key stream. The crate's generator cannot be copied, so a checkpoint shares
/// it, and it starts afresh when a reset has left it ahead.
#[derive(Clone)]
pub struct Rc4Stream {
    key: Rc<[u8]>,
    position: u64,
    generator: Rc<RefCell<Option<(u64, rc4::Rc4)>>>,
}

impl Rc4Stream {
    pub fn new(key: &[u8]) -> Self {
        // The key schedule reads no further.
        const KEY_BYTES_USED: usize = 256;
        Self {
            key: key[..key.len().min(KEY_BYTES_USED)].into(),
            position: 0,
            generator: Rc::default(),
        }
    }

    pub fn transform(&mut self, data: &mut [u8]) {
        let mut generator = match self.generator.take() {
            Some((position, generator)) if position == self.position => generator,
            _ => {
                let mut fresh = rc4::Rc4::new_from_slice(&self.key).expect("the key has a byte");
                (0..self.position).for_each(|_| fresh.apply_keystream(&mut [0]));
                fresh
            }
        };
        generator.apply_keystream(data);
        self.position += data.len() as u64;
        self.generator.replace(Some((self.position, generator)));
    }
}
