//! AES in CBC and ECB modes, with PKCS #7 padding or none.

use aes::cipher::{BlockCipherDecrypt, BlockCipherEncrypt, KeyInit, consts::U16};
use aes::{Aes128, Aes192, Aes256};
use bytemuck::{Pod, Zeroable};

use super::{PARAMETER_ERROR, SUCCESS, input};
use crate::dyld::Exports;
use crate::machine::{Machine, Ptr, Result, Stop};

const BUFFER_TOO_SMALL: i32 = -4301;
const ALIGNMENT_ERROR: i32 = -4303;
const DECODE_ERROR: i32 = -4304;
const KEY_SIZE_ERROR: i32 = -4310;
const ENCRYPT: u32 = 0;
const DECRYPT: u32 = 1;
const OPTION_PADDING: u32 = 1;
const OPTION_ECB: u32 = 2;
const BLOCK: usize = 16;
const OTHER_CIPHERS: [&str; 6] = ["DES", "3DES", "CAST", "RC4", "RC2", "Blowfish"];

type Block = [u8; BLOCK];
/// A failure is a `CCCryptorStatus`.
type Status<T> = std::result::Result<T, i32>;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Cryptor {
    operation: u32,
    options: u32,
    key_len: u32,
    pending_len: u32,
    key: [u8; 32],
    chain: Block,
    pending: Block,
}

impl Cryptor {
    fn new(
        m: &Machine,
        [operation, algorithm, options]: [u32; 3],
        key: u64,
        key_len: u64,
        iv: u64,
    ) -> Result<Status<Self>> {
        if let Some(name) = OTHER_CIPHERS.get((algorithm as usize).wrapping_sub(1)) {
            return Err(Stop::unimplemented(format!("CommonCrypto's {name} cipher")));
        }
        if algorithm != 0 || operation > DECRYPT || key == 0 {
            return Ok(Err(PARAMETER_ERROR));
        }
        if !matches!(key_len, 16 | 24 | 32) {
            return Ok(Err(KEY_SIZE_ERROR));
        }
        let mut cryptor = Self {
            operation,
            options,
            key_len: key_len as u32,
            ..Self::zeroed()
        };
        cryptor.key[..key_len as usize].copy_from_slice(m.mem.bytes(key, key_len)?);
        cryptor.reset(m, iv)?;
        Ok(Ok(cryptor))
    }

    fn reset(&mut self, m: &Machine, iv: u64) -> Result<()> {
        self.pending_len = 0;
        self.chain = match iv != 0 && self.is_chained() {
            true => m.mem.read(iv)?,
            false => [0; BLOCK],
        };
        Ok(())
    }

    fn is_chained(&self) -> bool {
        self.options & OPTION_ECB == 0
    }

    fn is_padded(&self) -> bool {
        self.options & OPTION_PADDING != 0
    }

    fn pending(&self) -> &[u8] {
        &self.pending[..BLOCK.min(self.pending_len as usize)]
    }

    /// At most this much comes of `len` more bytes.
    fn output_len(&self, len: u64, is_final: bool) -> u64 {
        let total = len.saturating_add(self.pending().len() as u64);
        let whole = |len: u64| len - len % BLOCK as u64;
        match (is_final, self.is_padded(), self.operation) {
            (true, true, ENCRYPT) => whole(total).saturating_add(BLOCK as u64),
            (true, ..) => total,
            // The last block may be the one with the padding.
            (false, true, DECRYPT) => whole(total.saturating_sub(1)),
            (false, ..) => whole(total),
        }
    }

    fn transform(&mut self, data: &mut [u8]) {
        match self.key_len {
            16 => self.transform_with::<Aes128>(data),
            24 => self.transform_with::<Aes192>(data),
            _ => self.transform_with::<Aes256>(data),
        }
    }

    fn transform_with<C>(&mut self, data: &mut [u8])
    where
        C: KeyInit + BlockCipherEncrypt<BlockSize = U16> + BlockCipherDecrypt,
    {
        let mut key = aes::cipher::Key::<C>::default();
        let len = key.len();
        key.copy_from_slice(&self.key[..len]);
        let cipher = C::new(&key);
        for block in data.as_chunks_mut::<BLOCK>().0 {
            let chain = u128::from_ne_bytes(self.chain);
            let mix = |block: Block| (u128::from_ne_bytes(block) ^ chain).to_ne_bytes();
            let mut ciphertext = *block;
            if self.operation == ENCRYPT {
                *block = mix(*block);
                cipher.encrypt_block((&mut *block).into());
                ciphertext = *block;
            } else {
                cipher.decrypt_block((&mut *block).into());
                *block = mix(*block);
            }
            if self.is_chained() {
                self.chain = ciphertext;
            }
        }
    }

    fn update(&mut self, more: &[u8]) -> Vec<u8> {
        let mut data = [self.pending(), more].concat();
        let rest = data.split_off(self.output_len(more.len() as u64, false) as usize);
        self.pending[..rest.len()].copy_from_slice(&rest);
        self.pending_len = rest.len() as u32;
        self.transform(&mut data);
        data
    }

    fn finish(&mut self) -> Status<Vec<u8>> {
        let mut last = self.pending().to_vec();
        self.pending_len = 0;
        if self.is_padded() && self.operation == ENCRYPT {
            last.resize(BLOCK, (BLOCK - last.len()) as u8);
            self.transform(&mut last);
        } else if self.is_padded() && last.len() == BLOCK {
            self.transform(&mut last);
            let count = last[BLOCK - 1];
            let padding = last.split_off(BLOCK.checked_sub(count.into()).ok_or(DECODE_ERROR)?);
            if count == 0 || padding.iter().any(|&byte| byte != count) {
                return Err(DECODE_ERROR);
            }
        } else if !last.is_empty() {
            return Err(ALIGNMENT_ERROR);
        }
        Ok(last)
    }
}

/// Where the guest wants a result.
struct Output {
    address: u64,
    room: u64,
    moved: Ptr<u64>,
}

impl Output {
    fn deliver(&self, m: &mut Machine, result: Status<Vec<u8>>) -> Result<i32> {
        let (len, status) = match result {
            Err(status) => (0, status),
            Ok(bytes) if bytes.len() as u64 > self.room => (bytes.len(), BUFFER_TOO_SMALL),
            Ok(bytes) if bytes.is_empty() => (0, SUCCESS),
            Ok(bytes) => {
                m.mem.write_bytes(self.address, &bytes)?;
                (bytes.len(), SUCCESS)
            }
        };
        self.moved.write_unless_null(m, len as u64).map(|()| status)
    }

    /// The cryptor advances only on success, so that the guest can retry with more room.
    fn step(
        &self,
        m: &mut Machine,
        handle: Ptr<Cryptor>,
        step: impl FnOnce(&Machine, &mut Cryptor) -> Result<Status<Vec<u8>>>,
    ) -> Result<i32> {
        if handle.is_null() {
            return Ok(PARAMETER_ERROR);
        }
        let mut cryptor = handle.read(m)?;
        let result = step(m, &mut cryptor)?;
        let status = self.deliver(m, result)?;
        if status == SUCCESS {
            handle.write(m, cryptor)?;
        }
        Ok(status)
    }
}

pub fn exports(e: &mut Exports) {
    e.function(
        "CCCrypt",
        |m: &mut Machine,
         operation,
         algorithm,
         options,
         key,
         key_len,
         iv,
         data,
         len,
         address,
         room,
         moved| {
            let output = Output {
                address,
                room,
                moved,
            };
            let mut cryptor =
                match Cryptor::new(m, [operation, algorithm, options], key, key_len, iv)? {
                    Ok(cryptor) => cryptor,
                    Err(status) => return Ok(status),
                };
            let needed = cryptor.output_len(len, true);
            if needed > room {
                return output
                    .moved
                    .write_unless_null(m, needed)
                    .map(|()| BUFFER_TOO_SMALL);
            }
            let body = cryptor.update(input(m, data, len)?);
            output.deliver(m, cryptor.finish().map(|last| [body, last].concat()))
        },
    );
    e.function(
        "CCCryptorCreate",
        |m: &mut Machine, operation, algorithm, options, key, len, iv, out| {
            let cryptor = Cryptor::new(m, [operation, algorithm, options], key, len, iv)?;
            hand_over(m, cryptor, out)
        },
    );
    e.function(
        "CCCryptorUpdate",
        |m: &mut Machine, handle, data, len, address, room, moved| {
            let output = Output {
                address,
                room,
                moved,
            };
            output.step(m, handle, |m, cryptor| {
                Ok(Ok(cryptor.update(input(m, data, len)?)))
            })
        },
    );
    e.function(
        "CCCryptorFinal",
        |m: &mut Machine, handle, address, room, moved| {
            Output {
                address,
                room,
                moved,
            }
            .step(m, handle, |_, cryptor| Ok(cryptor.finish()))
        },
    );
    e.function(
        "CCCryptorReset",
        |m: &mut Machine, handle: Ptr<Cryptor>, iv| {
            let mut cryptor = handle.read(m)?;
            cryptor.reset(m, iv)?;
            handle.write(m, cryptor).map(|()| SUCCESS)
        },
    );
    e.function(
        "CCCryptorGetOutputLength",
        |m: &mut Machine, handle: Ptr<Cryptor>, len, is_final| {
            Ok(handle.read(m)?.output_len(len, is_final))
        },
    );
    e.function("CCCryptorRelease", |m: &mut Machine, handle| {
        m.free(handle).map(|()| SUCCESS)
    });
}

fn hand_over(m: &mut Machine, cryptor: Status<Cryptor>, out: Ptr<u64>) -> Result<i32> {
    match cryptor {
        Err(status) => Ok(status),
        Ok(_) if out.is_null() => Ok(PARAMETER_ERROR),
        Ok(cryptor) => {
            let handle = m.alloc_bytes(bytemuck::bytes_of(&cryptor))?;
            out.write(m, handle).map(|()| SUCCESS)
        }
    }
}
