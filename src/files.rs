//! Reads and writes the host's files.

use std::fs::{File, Metadata, Permissions};
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Component, Path, PathBuf};

/// Linux follows as many.
const MAX_LINKS: usize = 40;

/// What to do about bytes that are not of a file's encoding.
#[derive(Clone, Copy, PartialEq)]
pub enum StrayBytes {
    Refuse,
    Replace,
}

/// A text file as an editor saves it: UTF-8, or whatever its byte order mark says.
pub fn read_text(path: &Path, max_size: u64, stray: StrayBytes) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(max_size + 1)
        .read_to_end(&mut bytes)?;
    if bytes.len() as u64 > max_size {
        return Err(io::Error::other(format!(
            "it is larger than {} MB",
            max_size >> 20
        )));
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (_, encoding, true) if stray == StrayBytes::Refuse => {
            Err(io::Error::other(format!("it is not {}", encoding.name())))
        }
        (text, ..) => Ok(text.into_owned()),
    }
}

/// Replaces the file in one step, so that a failure or a kill leaves the old one whole.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&File) -> io::Result<()>,
) -> io::Result<()> {
    std::fs::create_dir_all(path.parent().unwrap_or(Path::new(".")))?;
    replace(path, 0o666, write)
}

fn replace(path: &Path, mode: u32, write: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
    let file = tempfile::Builder::new()
        .permissions(Permissions::from_mode(mode))
        .tempfile_in(path.parent().unwrap_or(Path::new(".")))?;
    write(file.as_file())?;
    file.persist(path).map(drop).map_err(io::Error::from)
}

/// Writes where the user asked: in one step to a file or a link's target, else to the device or pipe.
pub fn write_output(path: &Path, bytes: &[u8], mode: u32) -> io::Result<()> {
    match own_stream(path) {
        Some(mut stream) => stream.write_all(bytes),
        None if path.exists() && !path.is_file() => std::fs::write(path, bytes),
        None => replace(&resolve(path), mode, |mut file| file.write_all(bytes)),
    }
}

/// Our standard output or error, if `path` names it. Opened anew, a redirected one would be overwritten.
pub fn own_stream(path: &Path) -> Option<File> {
    let wanted = identity(&path.metadata().ok()?);
    let (out, error) = (io::stdout(), io::stderr());
    let copies = [out.as_fd(), error.as_fd()].map(|stream| stream.try_clone_to_owned());
    (copies.into_iter().flatten().map(File::from))
        .find(|stream| stream.metadata().is_ok_and(|it| identity(&it) == wanted))
}

pub fn identity(file: &Metadata) -> (u64, u64) {
    (file.dev(), file.ino())
}

/// Whether writing one would replace what is, or will be, in the other.
pub fn is_one_file(first: &Path, second: &Path) -> bool {
    match (first.metadata(), second.metadata()) {
        (Ok(a), Ok(b)) => a.is_file() && identity(&a) == identity(&b),
        _ => resolve(first) == resolve(second),
    }
}

/// The canonical path, also of a file that is yet to be made.
pub fn resolve(path: &Path) -> PathBuf {
    let mut path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    for _ in 0..MAX_LINKS {
        let Ok(target) = path.read_link() else { break };
        path.pop();
        path.push(target);
    }
    let mut real = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => _ = real.pop(),
            _ => real.push(part),
        }
        real = real.canonicalize().unwrap_or(real);
    }
    real
}
