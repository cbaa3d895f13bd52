//! `<CommonCrypto/CommonCryptor.h>`: the functions and their statuses.

use super::ciphers::{self, AES, BLOWFISH, Direction, Mode, RC4, Rc4Stream};
use super::stream::{Blocks, Stream};
use super::{PARAMETER_ERROR, SUCCESS, input};
use crate::dyld::{self, Exports};
use crate::machine::{Machine, Ptr, Result, Stop};

const BUFFER_TOO_SMALL: i32 = -4301;
const ALIGNMENT_ERROR: i32 = -4303;
const UNIMPLEMENTED: i32 = -4305;
const KEY_SIZE_ERROR: i32 = -4310;
const MODE_ECB: u32 = 1;
const MODE_CBC: u32 = 2;
const PKCS7_PADDING: u32 = 1;
const CIPHERTEXT_STEALING: u32 = 12;
const HANDLE_SIZE: u64 = 16;

/// A failure is a `CCCryptorStatus`.
type Status<T> = std::result::Result<T, i32>;

#[derive(Clone)]
struct Cryptor {
    stream: Stream,
    /// Otherwise its handle lies in the caller's memory.
    is_on_heap: bool,
}

/// By handle.
#[derive(Clone, Default)]
struct Cryptors(imbl::OrdMap<u64, Cryptor>);

/// The arguments that make a cryptor.
struct Request {
    operation: u32,
    mode: u32,
    algorithm: u32,
    padding: u32,
    key: u64,
    key_len: u64,
    iv: u64,
}

impl Request {
    fn new([operation, algorithm, options]: [u32; 3], [key, key_len, iv]: [u64; 3]) -> Self {
        const OPTION_ECB: u32 = 2;
        let is_chained = options & OPTION_ECB == 0;
        Self {
            operation,
            mode: if is_chained { MODE_CBC } else { MODE_ECB },
            algorithm,
            padding: options & PKCS7_PADDING,
            key,
            key_len,
            iv,
        }
    }

    fn mode(&self) -> Result<Status<Mode>> {
        let private = |name: &str| match self.algorithm {
            AES => Err(Stop::unimplemented(format!("CommonCrypto's {name} mode"))),
            _ => Ok(Err(UNIMPLEMENTED)),
        };
        Ok(Ok(match self.mode {
            _ if self.algorithm == RC4 => Mode::Ofb,
            MODE_ECB => Mode::Ecb,
            MODE_CBC if self.padding == CIPHERTEXT_STEALING => {
                return Err(Stop::unimplemented("CommonCrypto's ciphertext stealing"));
            }
            MODE_CBC => Mode::Cbc,
            3 => Mode::Cfb,
            4 => Mode::Ctr,
            7 => Mode::Ofb,
            8 => return private("XTS"),
            10 => Mode::Cfb8,
            11 => return private("GCM"),
            12 => return private("CCM"),
            _ => return Ok(Err(PARAMETER_ERROR)),
        }))
    }

    fn stream(&self, m: &Machine) -> Result<Status<Stream>> {
        let direction = match self.operation {
            _ if self.key == 0 || self.algorithm > BLOWFISH => return Ok(Err(PARAMETER_ERROR)),
            0 => Direction::Encrypt,
            1 => Direction::Decrypt,
            3 => return Err(Stop::unimplemented("CommonCrypto's kCCBoth")),
            _ => return Ok(Err(PARAMETER_ERROR)),
        };
        let mode = match self.mode()? {
            Ok(mode) => mode,
            Err(status) => return Ok(Err(status)),
        };
        if !ciphers::takes_key_of(self.algorithm, self.key_len) {
            return Ok(Err(KEY_SIZE_ERROR));
        }
        let key = m.mem.bytes(self.key, self.key_len)?;
        let Some(cipher) = ciphers::block_cipher(self.algorithm, key) else {
            return Ok(Ok(Stream::Rc4(Rc4Stream::new(key))));
        };
        let iv = if mode == Mode::Ecb { 0 } else { self.iv };
        Ok(Ok(Stream::Blocks(Blocks {
            chain: read_iv(m, iv, cipher.block_len())?,
            cipher,
            mode,
            direction,
            is_padded: self.padding == PKCS7_PADDING,
            pending: Vec::new(),
        })))
    }

    /// The handle is `place`, or else a new block.
    fn create(&self, m: &mut Machine, place: Option<u64>, out: Ptr<u64>) -> Result<i32> {
        if out.is_null() || self.key == 0 {
            return Ok(PARAMETER_ERROR);
        }
        let stream = match self.stream(m)? {
            Ok(stream) => stream,
            Err(status) if place.is_some() => return Ok(status),
            Err(status) => return out.write(m, 0).map(|()| status),
        };
        let handle = place.map_or_else(|| m.alloc(HANDLE_SIZE), Ok)?;
        let is_on_heap = place.is_none();
        (m.state_mut::<Cryptors>().0).insert(handle, Cryptor { stream, is_on_heap });
        out.write(m, handle).map(|()| SUCCESS)
    }
}

/// For a `CCAlgorithm` that takes an IV.
pub fn iv_length(algorithm: u32) -> Option<u64> {
    match algorithm {
        AES => Some(16),
        _ => (algorithm != RC4 && algorithm <= BLOWFISH).then_some(8),
    }
}

pub fn iv_length_of_cryptor(m: &Machine, handle: u64) -> Option<u64> {
    match &m.state::<Cryptors>()?.0.get(&handle)?.stream {
        Stream::Blocks(blocks) => Some(blocks.cipher.block_len() as u64),
        Stream::Rc4(_) => None,
    }
}

fn read_iv(m: &Machine, iv: u64, len: usize) -> Result<Vec<u8>> {
    match iv {
        0 => Ok(vec![0; len]),
        _ => m.mem.read_array(iv, len as u64),
    }
}

/// Where the guest wants a result.
struct Output {
    address: u64,
    room: u64,
}

impl Output {
    fn new(address: u64, room: u64) -> Self {
        Self { address, room }
    }

    /// Gives the status and `dataOutMoved`, as [`Self::finish`] does.
    fn update(&self, m: &mut Machine, stream: &mut Stream, data: u64, len: u64) -> Result<Moved> {
        let needed = stream.output_len(len, false);
        if needed > self.room {
            return Ok((BUFFER_TOO_SMALL, needed));
        }
        let bytes = stream.update(input(m, data, len)?);
        self.write(m, &bytes)
    }

    fn finish(&self, m: &mut Machine, stream: &mut Stream) -> Result<Moved> {
        let Some(blocks) = stream.buffered() else {
            return Ok((SUCCESS, 0));
        };
        let last = match blocks.finish() {
            None => return Ok((ALIGNMENT_ERROR, 0)),
            Some(last) if last.len() as u64 > self.room => return Ok((BUFFER_TOO_SMALL, 0)),
            Some(_) if self.address == 0 => Vec::new(),
            Some(last) => last,
        };
        blocks.pending.clear();
        self.write(m, &last)
    }

    fn write(&self, m: &mut Machine, bytes: &[u8]) -> Result<Moved> {
        if !bytes.is_empty() {
            m.mem.write_bytes(self.address, bytes)?;
        }
        Ok((SUCCESS, bytes.len() as u64))
    }

    fn whole(&self, m: &mut Machine, mut stream: Stream, data: u64, len: u64) -> Result<Moved> {
        let needed = stream.output_len(len, true);
        if needed > self.room {
            return Ok((BUFFER_TOO_SMALL, needed));
        }
        let (_, body) = self.update(m, &mut stream, data, len)?;
        let rest = Self::new(self.address.wrapping_add(body), self.room - body);
        let (status, last) = rest.finish(m, &mut stream)?;
        Ok((status, body + last))
    }
}

/// A status, and a count of bytes for `dataOutMoved`.
type Moved = (i32, u64);

fn report(m: &mut Machine, (status, len): Moved, moved: Ptr<u64>) -> Result<i32> {
    moved.write_unless_null(m, len).map(|()| status)
}

fn not_live(handle: u64) -> Stop {
    Stop::abort(format!("{handle:#x} is not a live CCCryptorRef"))
}

fn with_stream<T>(
    m: &mut Machine,
    handle: u64,
    body: impl FnOnce(&mut Machine, &mut Stream) -> Result<T>,
) -> Result<T> {
    let found = m.state_mut::<Cryptors>().0.get(&handle).cloned();
    let mut cryptor = found.ok_or_else(|| not_live(handle))?;
    let result = body(m, &mut cryptor.stream)?;
    m.state_mut::<Cryptors>().0.insert(handle, cryptor);
    Ok(result)
}

pub fn exports(e: &mut Exports) {
    e.function(
        "CCCrypt",
        |m: &mut Machine, op, cipher, options, key, key_len, iv, data, len, to, room, moved| {
            match Request::new([op, cipher, options], [key, key_len, iv]).stream(m)? {
                Ok(stream) => {
                    let outcome = Output::new(to, room).whole(m, stream, data, len)?;
                    report(m, outcome, moved)
                }
                Err(status) => Ok(status),
            }
        },
    );
    e.function(
        "CCCryptorCreate",
        |m: &mut Machine, op, cipher, options, key, key_len, iv, out| {
            Request::new([op, cipher, options], [key, key_len, iv]).create(m, None, out)
        },
    );
    e.function(
        "CCCryptorCreateFromData",
        |m: &mut Machine,
         op,
         cipher,
         options,
         key,
         key_len,
         iv,
         data: u64,
         room: u64,
         out,
         used: Ptr<u64>| {
            let gap = data.wrapping_neg() % 8;
            used.write_unless_null(m, gap + HANDLE_SIZE)?;
            if data == 0 || room < gap + HANDLE_SIZE {
                return Ok(BUFFER_TOO_SMALL);
            }
            let place = Some(data.wrapping_add(gap));
            Request::new([op, cipher, options], [key, key_len, iv]).create(m, place, out)
        },
    );
    e.function("CCCryptorCreateWithMode", create_with_mode);
    e.function("CCCryptorUpdate", update);
    e.function("CCCryptorFinal", finish);
    e.function("CCCryptorReset", reset);
    e.function(
        "CCCryptorGetOutputLength",
        |m: &mut Machine, handle: u64, len, is_final| match handle {
            0 => Ok(i64::from(PARAMETER_ERROR) as u64),
            _ => with_stream(m, handle, |_, stream| Ok(stream.output_len(len, is_final))),
        },
    );
    e.function("CCCryptorRelease", release);
}

#[expect(clippy::too_many_arguments, reason = "the C signature")]
fn create_with_mode(
    m: &mut Machine,
    operation: u32,
    mode: u32,
    algorithm: u32,
    padding: u32,
    iv: u64,
    key: u64,
    key_len: u64,
    _tweak: u64,
    _tweak_len: u64,
    _rounds: i32,
    _options: u32,
    out: Ptr<u64>,
) -> Result<i32> {
    let request = Request {
        operation,
        mode,
        algorithm,
        padding,
        key,
        key_len,
        iv,
    };
    request.create(m, None, out)
}

fn update(
    m: &mut Machine,
    handle: u64,
    data: u64,
    len: u64,
    to: u64,
    room: u64,
    moved: Ptr<u64>,
) -> Result<i32> {
    if handle == 0 {
        return Ok(PARAMETER_ERROR);
    }
    let output = Output::new(to, room);
    let outcome = with_stream(m, handle, |m, stream| output.update(m, stream, data, len))?;
    report(m, outcome, moved)
}

fn finish(m: &mut Machine, handle: u64, to: u64, room: u64, moved: Ptr<u64>) -> Result<i32> {
    if handle == 0 {
        return Ok(SUCCESS);
    }
    let output = Output::new(to, room);
    let outcome = with_stream(m, handle, |m, stream| output.finish(m, stream))?;
    report(m, outcome, moved)
}

fn reset(m: &mut Machine, handle: u64, iv: u64) -> Result<i32> {
    /// macOS 10.13. Every iOS before 11 is below it too.
    const FIRST_STRICT_SDK: u32 = 0x000a_0d00;
    if handle == 0 {
        return Ok(PARAMETER_ERROR);
    }
    let is_lenient = (1..FIRST_STRICT_SDK).contains(&dyld::main_image(m)?.file.sdk);
    with_stream(m, handle, |m, stream| {
        match stream {
            Stream::Blocks(blocks) if matches!(blocks.mode, Mode::Cbc | Mode::Ctr) => {
                blocks.chain = read_iv(m, iv, blocks.chain.len())?;
                blocks.pending.clear();
            }
            _ if !is_lenient => return Ok(UNIMPLEMENTED),
            Stream::Blocks(blocks) if blocks.mode == Mode::Ecb => blocks.pending.clear(),
            _ => {}
        }
        Ok(SUCCESS)
    })
}

fn release(m: &mut Machine, handle: u64) -> Result<i32> {
    match m.state_mut::<Cryptors>().0.remove(&handle) {
        Some(cryptor) if cryptor.is_on_heap => m.free(handle)?,
        None if handle != 0 => return Err(not_live(handle)),
        _ => {}
    }
    Ok(SUCCESS)
}
