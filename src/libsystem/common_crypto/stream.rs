//! What a cryptor holds back between calls, and how it pads.

use std::rc::Rc;

use super::ciphers::{BlockCipher, Direction, Mode, Rc4Stream};

#[derive(Clone)]
pub enum Stream {
    Blocks(Blocks),
    Rc4(Rc4Stream),
}

#[derive(Clone)]
pub struct Blocks {
    pub cipher: Rc<dyn BlockCipher>,
    pub mode: Mode,
    pub direction: Direction,
    pub is_padded: bool,
    pub chain: Vec<u8>,
    /// The input since the last block that `chain` covers.
    pub pending: Vec<u8>,
}

impl Stream {
    /// The stream, if it gives out only whole blocks. Any other ignores padding.
    pub fn buffered(&mut self) -> Option<&mut Blocks> {
        match self {
            Self::Blocks(blocks) if blocks.is_buffered() => Some(blocks),
            _ => None,
        }
    }

    /// At most this much comes of `len` more bytes.
    pub fn output_len(&mut self, len: u64, is_final: bool) -> u64 {
        (self.buffered()).map_or(len, |blocks| blocks.output_len(len, is_final))
    }

    pub fn update(&mut self, more: &[u8]) -> Vec<u8> {
        match self {
            Self::Blocks(blocks) => blocks.update(more),
            Self::Rc4(stream) => {
                let mut data = more.to_vec();
                stream.transform(&mut data);
                data
            }
        }
    }
}

impl Blocks {
    fn is_buffered(&self) -> bool {
        matches!(self.mode, Mode::Ecb | Mode::Cbc)
    }

    fn output_len(&self, len: u64, is_final: bool) -> u64 {
        let block = self.cipher.block_len() as u64;
        let total = len.saturating_add(self.pending.len() as u64);
        let whole = |len: u64| len - len % block;
        let is_padded = self.is_padded && self.is_buffered();
        match (is_padded, self.direction, is_final) {
            (true, Direction::Encrypt, true) => whole(total).saturating_add(block),
            (true, Direction::Decrypt, true) => total,
            // The last block may be the one with the padding.
            (true, Direction::Decrypt, false) => whole(total.saturating_sub(1)),
            _ => whole(total),
        }
    }

    fn transform(&mut self, data: &mut [u8]) {
        (self.cipher).transform(self.mode, self.direction, &mut self.chain, data);
    }

    fn update(&mut self, more: &[u8]) -> Vec<u8> {
        let given_before = self.pending.len();
        let mut data = [&self.pending, more].concat();
        self.pending = data.split_off(self.output_len(more.len() as u64, false) as usize);
        self.transform(&mut data);
        if !self.is_buffered() {
            // Here no byte depends on a later one, so part of a block can go out ahead of the rest.
            let mut partial = self.pending.clone();
            partial.resize(self.cipher.block_len(), 0);
            self.clone().transform(&mut partial);
            data.extend(&partial[..self.pending.len()]);
            data.drain(..given_before);
        }
        data
    }

    /// The last of the output, or `None` if unpadded input ends inside a block. As on a device, the
    /// chain moves on even if the caller then has no room for the result.
    pub fn finish(&mut self) -> Option<Vec<u8>> {
        let block = self.cipher.block_len();
        let mut last = self.pending.clone();
        match self.direction {
            _ if !self.is_padded => return last.is_empty().then_some(last),
            Direction::Encrypt => {
                last.resize(block, (block - last.len()) as u8);
                self.transform(&mut last);
            }
            // A device succeeds with whatever its stack held.
            Direction::Decrypt if last.len() < block => last.fill(0),
            // Padding is never refused, so a wrong key succeeds. Only the last byte is looked at.
            Direction::Decrypt => {
                self.transform(&mut last);
                last.truncate(block.checked_sub(last[block - 1].into()).unwrap_or(block));
            }
        }
        Some(last)
    }
}
