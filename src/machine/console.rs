//! The guest's standard streams.

use std::io::{self, BufRead, IsTerminal, Write};

use super::{Result, Stop};
use crate::trace::Stream;

const BUFFER_SIZE: usize = 1 << 15;
/// Captured output past this size ends the run, as it would otherwise exhaust the host's memory.
const MAX_CAPTURED: usize = 256 << 20;
/// What a shell reports for a process that wrote to a closed pipe.
const BROKEN_PIPE_STATUS: i32 = 141;

pub enum Console {
    /// Ours. One buffer serves both outputs, so they stay in order.
    Inherited {
        stream: Stream,
        buffer: Vec<u8>,
        is_interactive: bool,
    },
    Captured {
        stdin: io::Cursor<Vec<u8>>,
        stdout: Vec<u8>,
        stderr: Vec<u8>,
    },
}

impl Console {
    pub fn inherited() -> Self {
        let is_interactive = io::stdout().is_terminal() || io::stderr().is_terminal();
        Self::Inherited {
            stream: Stream::Stdout,
            buffer: Vec::new(),
            is_interactive,
        }
    }

    pub fn captured(stdin: Vec<u8>) -> Self {
        Self::Captured {
            stdin: io::Cursor::new(stdin),
            stdout: Vec::new(),
            stderr: Vec::new(),
        }
    }

    /// Whether standard error is a terminal whose user has nothing against colour.
    pub fn wants_colour(&self) -> bool {
        matches!(self, Self::Inherited { .. })
            && io::stderr().is_terminal()
            && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
            && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
    }

    pub(super) fn write(&mut self, to: Stream, bytes: &[u8]) -> Result<()> {
        if matches!(self, Self::Inherited { stream, .. } if *stream != to) {
            self.flush()?;
        }
        match self {
            Self::Inherited {
                stream,
                buffer,
                is_interactive,
            } => {
                *stream = to;
                buffer.extend_from_slice(bytes);
                if *is_interactive || buffer.len() >= BUFFER_SIZE {
                    self.flush()?;
                }
            }
            Self::Captured { stdout, stderr, .. } => {
                if stdout.len() + stderr.len() + bytes.len() > MAX_CAPTURED {
                    return Err(Stop::abort(format!(
                        "more than {} MB of captured output",
                        MAX_CAPTURED >> 20
                    )));
                }
                match to {
                    Stream::Stdout => stdout.extend_from_slice(bytes),
                    Stream::Stderr => stderr.extend_from_slice(bytes),
                }
            }
        }
        Ok(())
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        let Self::Inherited { stream, buffer, .. } = self else {
            return Ok(());
        };
        if buffer.is_empty() {
            return Ok(());
        }
        let written = match stream {
            Stream::Stdout => io::stdout()
                .write_all(buffer)
                .and_then(|()| io::stdout().flush()),
            Stream::Stderr => io::stderr().write_all(buffer),
        };
        buffer.clear();
        written.map_err(|error| write_failed("the guest's output", &error))
    }

    /// Up to `limit` bytes of input; none at its end.
    pub(super) fn read(&mut self, limit: usize) -> Vec<u8> {
        fn take(mut input: impl BufRead, limit: usize) -> Vec<u8> {
            let available = input.fill_buf().unwrap_or_default();
            let taken = available[..limit.min(available.len())].to_vec();
            input.consume(taken.len());
            taken
        }
        match self {
            Self::Inherited { .. } => take(io::stdin().lock(), limit),
            Self::Captured { stdin, .. } => take(stdin, limit),
        }
    }

    /// What has been captured of `stream` since the last call.
    pub fn take(&mut self, stream: Stream) -> Vec<u8> {
        match (self, stream) {
            (Self::Captured { stdout, .. }, Stream::Stdout) => std::mem::take(stdout),
            (Self::Captured { stderr, .. }, Stream::Stderr) => std::mem::take(stderr),
            (Self::Inherited { .. }, _) => Vec::new(),
        }
    }
}

pub(super) fn write_failed(what: &str, error: &io::Error) -> Stop {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Stop::Exit(BROKEN_PIPE_STATUS),
        _ => Stop::abort(format!("cannot write {what}: {error}")),
    }
}
