//! A buffered file whose full buffers are written by another thread, while the guest runs on.

use std::fs::File;
use std::io::{self, Write};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

/// Large enough that starting a thread for each costs little.
const BUFFER_SIZE: usize = 512 << 10;

pub struct TraceFile {
    file: Arc<File>,
    buffer: Vec<u8>,
    /// Gives back the buffer that it is writing.
    writing: Option<JoinHandle<io::Result<Vec<u8>>>>,
}

impl TraceFile {
    pub fn new(file: File) -> Self {
        Self {
            file: Arc::new(file),
            buffer: Vec::new(),
            writing: None,
        }
    }

    /// Waits for the other thread, and gives an empty buffer.
    fn catch_up(&mut self) -> io::Result<Vec<u8>> {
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
        if self.buffer.len() >= BUFFER_SIZE {
            self.hand_over()?;
        }
        self.buffer.extend_from_slice(bytes);
        Ok(bytes.len())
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
        let _ = self.flush();
    }
}
