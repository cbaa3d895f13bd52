//! A file that several guests add to, and that is replaced in one step once they have.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::printable;
use crate::files;

pub trait Logged: Default {
    /// Completes "cannot write".
    const SUBJECT: &str;

    fn to_bytes(&self) -> io::Result<Vec<u8>>;
}

/// It is saved when it is dropped, too. Errors are messages for the user.
#[derive(Debug)]
pub struct LogFile<T: Logged> {
    path: PathBuf,
    /// With whether they are unsaved. Until they are, an earlier file stays whole.
    contents: Mutex<(T, bool)>,
}

impl<T: Logged> LogFile<T> {
    pub fn new(path: PathBuf) -> Self {
        let contents = Mutex::default();
        Self { path, contents }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    fn lock(&self) -> MutexGuard<'_, (T, bool)> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn change<R>(&self, change: impl FnOnce(&mut T) -> R) -> R {
        let (contents, is_unsaved) = &mut *self.lock();
        *is_unsaved = true;
        change(contents)
    }

    /// Fails now, rather than once the run is over.
    pub fn check_destination(&self) -> Result<(), String> {
        let path = files::resolve(&self.path);
        match (path.is_dir(), path.parent().is_some_and(Path::is_dir)) {
            (true, _) => Err(self.refusal("it is a folder")),
            (_, false) if !self.path.exists() => Err(self.refusal("its folder does not exist")),
            _ => Ok(()),
        }
    }

    pub fn save(&self) -> Result<(), String> {
        let (contents, is_unsaved) = &mut *self.lock();
        if *is_unsaved {
            let written = (contents.to_bytes())
                .and_then(|bytes| files::write_output(&self.path, &bytes, 0o666));
            written.map_err(|error| self.refusal(&error.to_string()))?;
            *is_unsaved = false;
        }
        Ok(())
    }

    pub fn refusal(&self, reason: &str) -> String {
        let (subject, path) = (T::SUBJECT, self.path.display());
        printable(&format!("cannot write {subject} to {path}: {reason}")).into_owned()
    }
}

impl<T: Logged> Drop for LogFile<T> {
    fn drop(&mut self) {
        // Nobody is left to hear of a failure.
        let _ = self.save();
    }
}
