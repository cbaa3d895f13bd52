//! Checks and unpacks packages. Each appears whole, by one rename, or not at all.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use ruzstd::decoding::StreamingDecoder;
use sha2::{Digest, Sha256};

use super::download::{download, find};
use super::{FOLDER_VARIABLE, Package, folder, packages};

const SCRATCH_PREFIX: &str = ".partial-";
/// By this age a scratch folder is that of an installation that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(24 * 60 * 60);

/// By path within the package.
type Files = BTreeMap<PathBuf, Vec<u8>>;

/// Installs what is absent or damaged, from conda-forge or a `mirror` of it. Gives the folder.
pub fn install(mirror: Option<&str>) -> Result<PathBuf, String> {
    let folder = folder().ok_or(format!("there is no home folder; set {FOLDER_VARIABLE}"))?;
    let mut wanted = packages();
    wanted.retain(|package| !is_intact(package, &folder.join(package.stem())));
    if wanted.is_empty() {
        return Ok(folder);
    }
    let cannot_write = |error: io::Error| {
        let folder = folder.display();
        format!("cannot write in {folder}: {error}; {FOLDER_VARIABLE} names another folder")
    };
    fs::create_dir_all(&folder).map_err(cannot_write)?;
    remove_abandoned(&folder);
    let scratch = tempfile::TempDir::with_prefix_in(SCRATCH_PREFIX, &folder);
    let scratch = scratch.map_err(cannot_write)?;
    download(&wanted, mirror, scratch.path())?;
    for package in wanted {
        let name = package.archive_name();
        let archive = find(scratch.path(), &name).ok_or(format!("{name} did not arrive"))?;
        let files = files_of(package, &archive).map_err(|error| format!("{name}: {error}"))?;
        put_in_place(package, &files, scratch.path(), &folder).map_err(cannot_write)?;
    }
    Ok(folder)
}

fn remove_abandoned(folder: &Path) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let age = (entry.metadata().ok()).and_then(|it| it.modified().ok()?.elapsed().ok());
        if entry
            .file_name()
            .to_string_lossy()
            .starts_with(SCRATCH_PREFIX)
            && age > Some(ABANDONED_AFTER)
        {
            fs::remove_dir_all(entry.path()).ok();
        }
    }
}

fn is_intact(package: &Package, home: &Path) -> bool {
    files_of(package, &home.join(package.archive_name())).is_ok_and(|files| {
        (files.iter()).all(|(path, bytes)| fs::read(home.join(path)).is_ok_and(|it| it == *bytes))
    })
}

/// What objemu uses of a package, its licences, and the archive itself to check them by later.
fn files_of(package: &Package, archive: &Path) -> Result<Files, Box<dyn Error>> {
    let bytes = fs::read(archive)?;
    let digest = hex::encode(Sha256::digest(&bytes));
    if digest != package.sha256 {
        return Err(format!("its SHA-256 is {digest}, not the pinned {}", package.sha256).into());
    }
    let mut files = Files::new();
    let mut zip = zip::ZipArchive::new(Cursor::new(&bytes))?;
    for part in ["pkg", "info"] {
        let compressed = zip.by_name(&format!("{part}-{}.tar.zst", package.stem()))?;
        for entry in tar::Archive::new(StreamingDecoder::new(compressed)?).entries()? {
            let mut entry = entry?;
            let path = entry.path()?.into_owned();
            let is_used = path.starts_with("include")
                || path.starts_with("info/licenses")
                || path.extension().is_some_and(|it| it == "dylib");
            if is_used && entry.header().entry_type().is_file() {
                entry.read_to_end(files.entry(path).or_default())?;
            }
        }
    }
    files.insert(package.archive_name().into(), bytes);
    Ok(files)
}

fn put_in_place(package: &Package, files: &Files, scratch: &Path, folder: &Path) -> io::Result<()> {
    let (staged, home) = (scratch.join(package.stem()), folder.join(package.stem()));
    for (path, bytes) in files {
        let path = staged.join(path);
        path.parent().map(fs::create_dir_all).transpose()?;
        fs::write(path, bytes)?;
    }
    // Another installation may get there first, and its copy may be in use.
    let settle = || match fs::rename(&staged, &home) {
        Err(_) if is_intact(package, &home) => Ok(()),
        outcome => outcome,
    };
    settle().or_else(|_| {
        fs::rename(&home, scratch.join(format!("damaged-{}", package.name))).ok();
        settle()
    })
}
