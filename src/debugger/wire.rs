//! Packets on the socket, for what gdbstub has no way to say or to hear.

use std::io::{self, BufRead, Read, Write};
use std::net::TcpStream;

use gdbstub::conn::Connection;

/// The longest packet that the debugger may send.
pub const PACKET_SIZE: usize = 1 << 17;
pub const INTERRUPT: u8 = 3;

pub const CLOSED: &str = "it closed the connection";

/// One packet with its framing, or one byte from between packets.
pub fn read_message(input: &mut impl BufRead) -> io::Result<Vec<u8>> {
    if input.fill_buf()?.is_empty() {
        return Err(io::Error::other(CLOSED));
    }
    let mut message = vec![0];
    input.read_exact(&mut message)?;
    if message == b"$" {
        let mut limited = input.take(PACKET_SIZE as u64);
        limited.read_until(b'#', &mut message)?;
        let mut checksum = [0; 2];
        (limited.read_exact(&mut checksum))
            .map_err(|_| io::Error::other("a packet is cut short or too long"))?;
        message.extend(checksum);
    }
    Ok(message)
}

/// What lies between a packet's `$` and `#`, if that is text.
pub fn body_of(message: &[u8]) -> Option<&str> {
    let body = message.get(1..message.len().checked_sub(3)?)?;
    std::str::from_utf8(body).ok()
}

pub fn hex(text: &str) -> String {
    text.bytes().map(|byte| format!("{byte:02x}")).collect()
}

pub fn frame(body: &[u8]) -> Vec<u8> {
    let checksum = body.iter().fold(0u8, |sum, &byte| sum.wrapping_add(byte));
    [b"$", body, format!("#{checksum:02x}").as_bytes()].concat()
}

/// Holds gdbstub's output until it is whole.
pub struct Wire {
    stream: TcpStream,
    pending: Vec<u8>,
    /// Added to the end of the next packet.
    pub extra_fields: String,
    /// Whether packets are still acknowledged.
    pub acknowledges: bool,
}

impl Wire {
    pub fn new(stream: TcpStream) -> Self {
        Self {
            stream,
            pending: Vec::new(),
            extra_fields: String::new(),
            acknowledges: true,
        }
    }

    /// Answers a packet that gdbstub has not seen.
    pub fn reply(&mut self, text: &str) -> io::Result<()> {
        let mut body = Vec::new();
        for byte in text.bytes() {
            match byte {
                b'#' | b'$' | b'*' | b'}' => body.extend([b'}', byte ^ 0x20]),
                _ => body.push(byte),
            }
        }
        self.pending.extend(self.acknowledges.then_some(b'+'));
        self.pending.extend(frame(&body));
        self.flush()
    }
}

impl Connection for Wire {
    type Error = io::Error;

    fn write(&mut self, byte: u8) -> io::Result<()> {
        self.pending.push(byte);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        let mut bytes = std::mem::take(&mut self.pending);
        let extra = std::mem::take(&mut self.extra_fields);
        if let Some(body) = body_of(&bytes).filter(|_| !extra.is_empty()) {
            bytes = frame(format!("{body}{extra}").as_bytes());
        }
        Write::write_all(&mut self.stream, &bytes)
    }
}
