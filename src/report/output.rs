//! What the guest printed, as lines.

use serde::Serialize;

use crate::trace::{Stream, printable};

pub const MAX_BYTES: usize = 4 << 20;
pub const MAX_LINES: usize = 100_000;

#[derive(Default, Serialize)]
#[serde(transparent)]
pub struct Output {
    lines: Vec<Line>,
    /// For standard output and for standard error, the line that has not ended yet.
    #[serde(skip)]
    open: [Option<usize>; 2],
    #[serde(skip)]
    kept_bytes: usize,
    #[serde(skip)]
    pub dropped_bytes: u64,
}

#[derive(Serialize)]
struct Line {
    /// The event at which it began, unless the page was full by then.
    row: Option<usize>,
    is_error: bool,
    #[serde(serialize_with = "as_text")]
    text: Vec<u8>,
}

impl Output {
    /// `begin_line` gives the event for a new line.
    pub fn write(
        &mut self,
        stream: Stream,
        bytes: &[u8],
        mut begin_line: impl FnMut() -> Option<usize>,
    ) {
        let is_error = stream == Stream::Stderr;
        let open = &mut self.open[usize::from(is_error)];
        let mut kept = 0;
        let room = if self.dropped_bytes == 0 {
            MAX_BYTES - self.kept_bytes
        } else {
            0
        };
        for piece in bytes[..bytes.len().min(room)].split_inclusive(|&byte| byte == b'\n') {
            if open.is_none() && self.lines.len() == MAX_LINES {
                break;
            }
            let line = *open.get_or_insert_with(|| {
                self.lines.push(Line {
                    row: begin_line(),
                    is_error,
                    text: Vec::new(),
                });
                self.lines.len() - 1
            });
            self.lines[line].text.extend_from_slice(piece);
            kept += piece.len();
            open.take_if(|_| piece.ends_with(b"\n"));
        }
        self.kept_bytes += kept;
        self.dropped_bytes += (bytes.len() - kept) as u64;
    }
}

fn as_text<S: serde::Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    let text = String::from_utf8_lossy(bytes);
    let columns = text.lines().next().unwrap_or_default().split('\t');
    serializer.serialize_str(&columns.map(printable).collect::<Vec<_>>().join("\t"))
}
