//! Reads a project's files as a Mac would find them, and within bounds.

use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::{Result, about};
use crate::bundle::{children, has_extension};
use crate::files::{self, StrayBytes};

const MAX_TEXT: u64 = 64 << 20;
const MAX_ENTRIES: usize = 200_000;
const MAX_NAME: usize = 200;

/// Folders that Xcode takes for one file.
const WRAPPERS: &[&str] = &[
    "app",
    "bundle",
    "docc",
    "framework",
    "playground",
    "xcassets",
    "xcdatamodel",
    "xcdatamodeld",
    "xcframework",
    "xcodeproj",
    "xctest",
    "xcworkspace",
];

/// Absolute, and without `.` or `..`. Links are not followed, as Xcode follows none here.
pub fn normal(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_default().components() {
        match part {
            Component::ParentDir => _ = normal.pop(),
            _ => normal.push(part),
        }
    }
    normal
}

fn folded(name: &OsStr) -> String {
    name.to_string_lossy().to_lowercase().nfc().collect()
}

/// What `path` names on a Mac, which ignores letter case and how accents are composed. A link to a
/// file keeps its own name and folder; all else is canonical.
pub fn locate(path: &Path) -> Option<PathBuf> {
    let mut found = normal(path);
    if !found.exists() {
        found = (found.iter()).try_fold(PathBuf::new(), |folder, name| {
            Some(folder.join(name))
                .filter(|it| it.exists())
                .or_else(|| {
                    let name = Some(folded(name));
                    (children(&folder).into_iter()).find(|it| it.file_name().map(folded) == name)
                })
        })?;
    }
    match found.is_file() {
        true => Some(
            found
                .parent()?
                .canonicalize()
                .ok()?
                .join(found.file_name()?),
        ),
        false => found.canonicalize().ok(),
    }
}

pub fn locate_file(path: &Path) -> Option<PathBuf> {
    locate(path).filter(|it| it.is_file())
}

/// Whether it lies in the canonical `root` once every link is followed, and not in a `.git`.
pub fn is_within(root: &Path, path: &Path) -> bool {
    path.canonicalize().is_ok_and(|path| {
        (path.strip_prefix(root)).is_ok_and(|inside| !inside.iter().any(crate::vfs::is_repository))
    })
}

/// A pipe would never end, and old sources have comments in other encodings than UTF-8.
pub fn read_text(path: &Path) -> Result<String> {
    if path.exists() && !path.is_file() {
        return Err(about(path, "not a regular file"));
    }
    files::read_text(path, MAX_TEXT, StrayBytes::Replace).map_err(|error| about(path, error))
}

pub fn is_wrapper(path: &Path) -> bool {
    has_extension(path, WRAPPERS)
}

pub fn is_header(path: &Path) -> bool {
    has_extension(path, &["h", "hh", "hpp", "hxx", "inc", "def", "ipp", "tpp"])
}

/// The files under `folder` in order, with each folder that `is_leaf` in place of its contents.
/// Hidden ones are passed over. So is a link to a folder outside `root`, or to one that was seen.
pub fn walk(root: &Path, folder: &Path, is_leaf: &dyn Fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
    walk_without(root, folder, is_leaf, |name| name.starts_with('.'))
}

/// The same for a folder that is copied whole, hidden files too.
pub fn walk_whole(root: &Path, folder: &Path) -> Result<Vec<PathBuf>> {
    walk_without(root, folder, &|_| false, |name| {
        [".DS_Store", ".git", ".hg", ".svn"].contains(&name)
    })
}

fn walk_without(
    root: &Path,
    folder: &Path,
    is_leaf: &dyn Fn(&Path) -> bool,
    is_skipped: fn(&str) -> bool,
) -> Result<Vec<PathBuf>> {
    let mut linked = rustc_hash::FxHashSet::default();
    let (mut found, mut pending, mut count) = (Vec::new(), children(folder), 0);
    while let Some(path) = pending.pop() {
        count += 1;
        if count > MAX_ENTRIES {
            return Err(about(folder, format!("it holds over {MAX_ENTRIES} files")));
        }
        if is_skipped(name_of(&path)) {
            continue;
        }
        if path.is_file() || path.is_dir() && is_leaf(&path) {
            found.push(path);
        } else if !path.is_symlink()
            || path.canonicalize().is_ok_and(|real| {
                real.starts_with(root) && !path.starts_with(&real) && linked.insert(real)
            })
        {
            pending.extend(children(&path));
        }
    }
    found.sort();
    Ok(found)
}

pub fn name_of(path: &Path) -> &str {
    path.file_name().and_then(OsStr::to_str).unwrap_or_default()
}

pub fn stem_of(path: &Path) -> &str {
    path.file_stem().and_then(OsStr::to_str).unwrap_or_default()
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

pub fn text_of(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

/// Whether it can only name an entry of the folder that it is joined to.
pub fn is_plain_name(name: &str) -> bool {
    !["", ".", ".."].contains(&name)
        && name.len() <= MAX_NAME
        && !name.contains(|c: char| c == '/' || c.is_control())
}

/// The same for a relative path, which may be empty.
pub fn plain_path(path: &str) -> Option<PathBuf> {
    let names = path.split('/').filter(|name| !["", "."].contains(name));
    names.map(|it| is_plain_name(it).then_some(it)).collect()
}

/// For messages: from the current folder, if it lies there.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    match text_of(path.strip_prefix(here).unwrap_or(path)) {
        text if text.is_empty() => ".".into(),
        text => text,
    }
}
