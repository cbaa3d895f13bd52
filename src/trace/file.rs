//! A buffered file whose full buffers are written by another thread, while the guest runs on.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use crate::files;

/// Large enough that starting a thread for each costs little.
const BUFFER_SIZE: usize = 2 << 20;

pub struct TraceFile {
    file: Arc<File>,
    buffer: Vec<u8>,
    /// Until the guest runs, an earlier trace stays whole.
    has_begun: bool,
    replaces_contents: bool,
    /// Gives back the buffer that it is writing.
    writing: Option<JoinHandle<io::Result<Vec<u8>>>>,
}

impl TraceFile {
    pub fn open(path: &Path) -> io::Result<Self> {
        let stream = files::own_stream(path);
        let is_ours = stream.is_some();
        let open = || {
            File::options()
                .write(true)
                .create(true)
                .truncate(false)
                .open(path)
        };
        let file = stream.map_or_else(open, Ok)?;
        Ok(Self {
            replaces_contents: !is_ours && file.metadata()?.is_file(),
            file: Arc::new(file),
            buffer: Vec::new(),
            has_begun: false,
            writing: None,
        })
    }

    /// Like a flush, but leaves the file alone if nothing has been flushed before.
    pub fn finish(&mut self) -> io::Result<()> {
        if self.has_begun { self.flush() } else { Ok(()) }
    }

    /// Waits for the other thread, and gives an empty buffer.
    fn catch_up(&mut self) -> io::Result<Vec<u8>> {
        if !std::mem::replace(&mut self.has_begun, true) && self.replaces_contents {
            self.file.set_len(0)?;
        }
        match self.writing.take().map(JoinHandle::join) {
            None => Ok(Vec::new()),
            Some(Ok(written)) => written,
            Some(Err(_)) => Err(io::Error::other("the writing thread failed")),
        }
    }

    #[cold]
    fn hand_over(&mut self) -> io::Result<()> {
        let (empty, file) = (self.catch_up()?, self.file.clone());
        let mut full = std::mem::replace(&mut self.buffer, empty);
        self.writing = Some(thread::Builder::new().spawn(move || {
            (&*file).write_all(&full)?;
            full.clear();
            Ok(full)
        })?);
        Ok(())
    }
}

impl Write for TraceFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.buffer.len() >= BUFFER_SIZE {
            self.hand_over()?;
        }
        self.buffer.extend_from_slice(bytes);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        let written = self
            .catch_up()
            .and_then(|_| (&*self.file).write_all(&self.buffer));
        self.buffer.clear();
        written
    }
}

impl Drop for TraceFile {
    fn drop(&mut self) {
        let _ = self.finish();
    }
}
