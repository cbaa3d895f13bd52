//! Where a bundle keeps its binary, on iOS and on macOS.

use std::path::{Path, PathBuf};

use super::{Result, about, info, within};
use crate::vfs::PATH_MAX;

const EXTENSIONS: &[&str] = &[
    "framework",
    "app",
    "bundle",
    "appex",
    "xpc",
    "plugin",
    "xctest",
];

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let matches = |actual: &std::ffi::OsStr| {
        (extensions.iter()).any(|extension| actual.eq_ignore_ascii_case(extension))
    };
    path.extension().is_some_and(matches)
}

pub fn is_bundle(path: &Path) -> bool {
    has_extension(path, EXTENSIONS)
}

fn is_named(path: &Path, name: &str) -> bool {
    (path.file_name()).is_some_and(|actual| actual.eq_ignore_ascii_case(name))
}

/// Sorted.
pub fn children(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// The entry with this name in any letter case, as a Mac would find it.
pub fn child(folder: &Path, name: &str) -> Option<PathBuf> {
    let mut matches = children(folder);
    matches.retain(|path| is_named(path, name));
    matches.into_iter().min_by_key(|path| !path.ends_with(name))
}

fn descendant(folder: &Path, path: &str) -> Option<PathBuf> {
    (path.split('/')).try_fold(folder.to_owned(), |folder, name| child(&folder, name))
}

/// The bundle that keeps `binary` where a bundle keeps its code.
pub fn bundle_of(binary: &Path) -> Option<&Path> {
    let folder = binary.parent()?;
    if is_bundle(folder) {
        return Some(folder);
    }
    let above = folder.parent()?;
    let is_nested =
        is_named(above, "Versions") || is_named(above, "Contents") && is_named(folder, "MacOS");
    above
        .parent()
        .filter(|bundle| is_nested && is_bundle(bundle))
}

/// The target of a symbolic link, or of the small text file that some tools leave in its place.
fn link_target(path: &Path) -> Option<PathBuf> {
    path.read_link().ok().or_else(|| {
        let metadata = path.metadata().ok()?;
        (metadata.is_file() && metadata.len() < PATH_MAX as u64).then_some(())?;
        Some(std::fs::read_to_string(path).ok()?.trim().into())
    })
}

/// The framework whose binary the text file `path` was once a link to.
pub fn linked_framework(path: &Path) -> Option<&Path> {
    let framework = path.parent().filter(|folder| is_bundle(folder))?;
    (link_target(path)?.starts_with("Versions")).then_some(framework)
}

fn current_version(framework: &Path) -> Option<PathBuf> {
    let versions = child(framework, "Versions")?;
    let target = child(&versions, "Current").and_then(|current| link_target(&current));
    let linked = target.and_then(|target| child(&versions, target.file_name()?.to_str()?));
    // Where links were flattened, Current is a copy; install names mean the original.
    let folders = children(&versions).into_iter().filter(|path| path.is_dir());
    linked.or_else(|| folders.max_by_key(|path| !is_named(path, "Current")))
}

/// The canonical path of the binary of the canonical `bundle`.
pub fn executable(bundle: &Path) -> Result<PathBuf> {
    let contents = (current_version(bundle).or_else(|| child(bundle, "Contents")))
        .unwrap_or_else(|| bundle.to_owned());
    let mut places = ["Info.plist", "Resources/Info.plist"].into_iter();
    let info = places.find_map(|place| descendant(&contents, place));
    let info = info.map(|path| info::read(&within(bundle, &path)?));
    let declared = (info.iter().flatten()).find_map(|info| info::text(info, "CFBundleExecutable"));
    let stem = bundle.file_stem().unwrap_or_default().to_string_lossy();
    let code = child(&contents, "MacOS");
    let folders = [code.as_deref(), Some(&contents), Some(bundle)];
    let found = (declared.into_iter().chain([&*stem]))
        .flat_map(|name| {
            folders
                .iter()
                .filter_map(move |&folder| child(folder?, name))
        })
        .find(|path| path.is_file());
    if let Some(binary) = found {
        return within(bundle, &binary);
    }
    let problem = format!(
        "there is no binary named {} in it; if it has one by another name, give that file",
        declared.unwrap_or(&stem)
    );
    info.transpose()?;
    Err(about(bundle, problem))
}
