//! Unpacks an `.ipa` or other zip file so that nothing lands, or leads, outside one folder.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use zip::ZipArchive;

use crate::vfs::PATH_MAX;

const MAX_UNPACKED_SIZE: u64 = 4 << 30;
const MAX_ENTRIES: usize = 200_000;
const MAX_DEPTH: usize = 32;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

pub fn unpack(path: &Path) -> Result<TempDir> {
    let mut archive = ZipArchive::new(BufReader::new(File::open(path)?))
        .map_err(|error| format!("not a readable zip archive ({error}); download it again"))?;
    check_limits(&mut archive)?;
    let folder = tempfile::tempdir()?;
    let root = folder.path().canonicalize()?;
    let mut links = Vec::new();
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index)?;
        let name = entry.name()?.into_owned();
        let path = destination(&root, &name)?;
        let (size, is_folder, is_link) = (entry.size(), entry.is_dir(), entry.is_symlink());
        let mut extract = || -> io::Result<()> {
            if is_folder {
                return fs::create_dir_all(&path);
            }
            fs::create_dir_all(path.parent().unwrap_or(&root))?;
            if is_link {
                let target = io::read_to_string(entry.by_ref().take(PATH_MAX as u64))?;
                links.push((name.clone(), path.clone(), target));
            } else if io::copy(
                &mut entry.by_ref().take(size + 1),
                &mut File::create(&path)?,
            )? > size
            {
                return Err(io::Error::other("it is larger than the archive says"));
            }
            Ok(())
        };
        extract().map_err(|error| format!("cannot unpack {name}: {error}"))?;
    }
    // Links come last, so that no entry is written through one.
    for (name, path, target) in &links {
        symlink(target, path).map_err(|error| format!("cannot unpack {name}: {error}"))?;
    }
    for (name, path, target) in &links {
        match path.canonicalize() {
            Ok(real) if real.starts_with(&root) && !target.starts_with('/') => {}
            Err(_) if !target.starts_with('/') => fs::remove_file(path)?,
            _ => return Err(leads_outside(name)),
        }
    }
    Ok(folder)
}

fn check_limits(archive: &mut ZipArchive<BufReader<File>>) -> Result<()> {
    if archive.len() > MAX_ENTRIES {
        return Err(format!("it has more than the limit of {MAX_ENTRIES} entries").into());
    }
    let mut size = 0u64;
    for index in 0..archive.len() {
        size = size.saturating_add(archive.by_index_raw(index)?.size());
    }
    if size > MAX_UNPACKED_SIZE {
        let limit = MAX_UNPACKED_SIZE >> 30;
        return Err(format!("it unpacks to more than the limit of {limit} GB").into());
    }
    Ok(())
}

fn destination(root: &Path, name: &str) -> Result<PathBuf> {
    // Some Windows tools write backslashes.
    let separators = ['/', '\\'];
    let parts: Vec<_> = name.split(separators).collect();
    if name.starts_with(separators) || parts.contains(&"..") {
        return Err(leads_outside(name));
    }
    if parts.len() > MAX_DEPTH {
        return Err(format!("an entry lies more than {MAX_DEPTH} folders deep").into());
    }
    Ok(root.join(parts.into_iter().collect::<PathBuf>()))
}

fn leads_outside(name: &str) -> Box<dyn Error> {
    format!("its entry {name} leads outside the archive").into()
}
