//! Finds the programs among files and folders, and names their snapshots.

use std::collections::BTreeMap;
use std::fs::{DirEntry, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use fancy_regex::Regex;

use super::store::EXTENSION;
use crate::toolchain::is_source;
use crate::{bundle, macho};

/// How much of a source file is searched for `main`.
const MAX_SOURCE_SIZE: u64 = 16 << 20;

pub struct Target {
    /// The snapshot's path in its folder, without the extension.
    pub name: PathBuf,
    /// One image, or sources in link order.
    pub files: Vec<PathBuf>,
    /// The one of them that has `main`, if any has.
    pub main: PathBuf,
    /// Found in a folder and seemingly without `main`, so of use only with expressions to call.
    pub is_optional: bool,
}

impl Target {
    pub fn snapshot_in(&self, dir: &Path) -> PathBuf {
        let mut file = self.name.clone().into_os_string();
        file.push(format!(".{EXTENSION}"));
        dir.join(file)
    }
}

/// Each file is a program, unless it is one of several sources of which just one has `main`.
pub fn find_targets(paths: &[PathBuf]) -> Result<Vec<Target>, String> {
    let mut targets = Vec::new();
    let is_loose_source = |path: &&PathBuf| is_source(path) && !path.is_dir();
    let sources: Vec<_> = paths.iter().filter(is_loose_source).cloned().collect();
    let linked = only_main(&sources);
    for path in paths {
        let real = path.canonicalize().map_err(|error| about(path, error))?;
        if is_folder(path) {
            let name = Path::new(real.file_name().unwrap_or_default());
            walk(path, Path::new(""), name, &mut targets)?;
        } else if linked.is_none_or(|main| main == path) || !is_source(path) {
            targets.push(Target {
                name: name_of(path),
                main: path.clone(),
                files: match linked == Some(path) {
                    true => sources.clone(),
                    false => vec![path.clone()],
                },
                is_optional: false,
            });
        }
    }
    distinct(targets)
}

/// The files of the one program that `path` is or holds.
pub fn files_of(path: &Path) -> Result<Vec<PathBuf>, String> {
    let mut targets = find_targets(&[path.to_owned()])?;
    targets.retain(|target| !target.is_optional);
    match <[Target; 1]>::try_from(targets) {
        Ok([target]) => Ok(target.files),
        Err(all) => Err(format!(
            "{} holds {} programs; name one",
            path.display(),
            all.len()
        )),
    }
}

fn about(path: &Path, error: std::io::Error) -> String {
    format!("{}: {error}", path.display())
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir() && !bundle::is_container(path)
}

pub(super) fn is_hidden(entry: &DirEntry) -> bool {
    entry.file_name().as_encoded_bytes().starts_with(b".")
}

pub(super) fn name_of(path: &Path) -> PathBuf {
    let name = if is_source(path) {
        path.file_stem()
    } else {
        path.file_name()
    };
    name.unwrap_or_default().into()
}

/// `prefix` begins the names of the programs in the folder. `name` is for the folder as one program.
fn walk(
    folder: &Path,
    prefix: &Path,
    name: &Path,
    targets: &mut Vec<Target>,
) -> Result<(), String> {
    let entries = folder
        .read_dir()
        .and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let entries = entries.map_err(|error| about(folder, error))?;
    let visible = (entries.iter()).filter(|entry| !is_hidden(entry));
    let mut paths: Vec<_> = visible.map(|entry| entry.path()).collect();
    paths.sort();
    // What a build leaves behind is no source.
    paths.retain(|path| path.extension().is_none_or(|extension| extension != "o"));
    let is_file_source = |path: &PathBuf| path.is_file() && is_source(path);
    let sources: Vec<_> = paths
        .iter()
        .filter(|path| is_file_source(path))
        .cloned()
        .collect();
    if let Some(main) = only_main(&sources).filter(|main| name_of(main) == Path::new("main")) {
        paths.retain(|path| !is_file_source(path));
        targets.push(Target {
            name: name.to_owned(),
            main: main.clone(),
            files: sources,
            is_optional: false,
        });
    }
    for path in paths {
        // A link could lead in a circle.
        if is_folder(&path) && !path.is_symlink() {
            let name = prefix.join(path.file_name().unwrap_or_default());
            walk(&path, &name, &name, targets)?;
        }
        targets.extend(has_main(&path).map(|has_main| Target {
            name: prefix.join(name_of(&path)),
            main: path.clone(),
            files: vec![path],
            is_optional: !has_main,
        }));
    }
    Ok(())
}

/// `None` for what is neither a program nor a library.
fn has_main(path: &Path) -> Option<bool> {
    if bundle::is_container(path) {
        Some(bundle::is_application(path))
    } else if path.is_file() && is_source(path) {
        Some(defines_main(path))
    } else {
        is_executable(path)
    }
}

pub(super) fn why_not_runnable(path: &Path, has_calls: bool) -> Option<&'static str> {
    match path.metadata() {
        Err(_) => Some("is gone"),
        Ok(file) if file.is_file() && file.len() == 0 => Some("is empty"),
        Ok(_) => match has_main(path) {
            Some(has_main) => (!has_main && !has_calls).then_some("has no main"),
            None => bundle::open(path)
                .ok()
                .and_then(|it| it.unpacked)
                .is_none()
                .then_some("is no longer a program"),
        },
    }
}

/// The one source among several that has `main`.
fn only_main(sources: &[PathBuf]) -> Option<&PathBuf> {
    let mut mains = sources.iter().filter(|source| defines_main(source));
    mains
        .next()
        .filter(|_| sources.len() > 1 && mains.next().is_none())
}

fn start_of(path: &Path, size: u64) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    let file = File::open(Some(path).filter(|path| path.is_file())?).ok()?;
    file.take(size).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

/// Judged from the text. A file that cannot be read counts, so that compiling it says why.
fn defines_main(source: &Path) -> bool {
    static MAIN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)^(?:[^/\n]*[ \t\u{feff}])?(?:main\s*\(|_main:)")
            .expect("the pattern is valid")
    });
    start_of(source, MAX_SOURCE_SIZE).is_none_or(|bytes| {
        MAIN.is_match(&*String::from_utf8_lossy(&bytes))
            .unwrap_or(true)
    })
}

/// `None` for a file that is not Mach-O. A corrupt one counts, so that loading it says why.
fn is_executable(path: &Path) -> Option<bool> {
    start_of(path, 4).filter(|start| macho::is_macho(start))?;
    let image = macho::Image::parse(start_of(path, macho::MAX_FILE_SIZE)?);
    Some(image.map_or(true, |image| image.entry.is_some()))
}

/// Names that differ only in case would be one file on a Mac.
fn distinct(targets: Vec<Target>) -> Result<Vec<Target>, String> {
    let mut by_name = BTreeMap::<_, Target>::new();
    for target in targets {
        let key = target.name.to_string_lossy().to_lowercase();
        match by_name.get(&key) {
            Some(other) if other.files == target.files => {}
            Some(other) => {
                return Err(format!(
                    "{} and {} would share the snapshot {}; rename one, or use --dir",
                    other.files[0].display(),
                    target.files[0].display(),
                    target.name.display()
                ));
            }
            None => _ = by_name.insert(key, target),
        }
    }
    Ok(by_name.into_values().collect())
}
