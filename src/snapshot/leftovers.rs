//! Finds the snapshots whose programs are gone. Other folders, and `--name`, may share their folder.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use super::programs::{self, Target};
use super::store::{self, EXTENSION};
use crate::files::resolve;

pub struct Leftover {
    /// As a target's.
    pub name: PathBuf,
    /// What happened, and what to do.
    pub advice: String,
}

/// The way from a snapshot's folder to its program, which is the same in every checkout.
pub fn way_to(program: &Path, snapshot: &Path) -> PathBuf {
    let (from, to) = (folder_of(snapshot), located(program));
    let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
    let up = from
        .iter()
        .skip(shared)
        .map(|_| Component::ParentDir.as_os_str());
    up.chain(to.iter().skip(shared)).collect()
}

fn folder_of(file: &Path) -> PathBuf {
    resolve(Path::new(".").join(file).parent().unwrap_or(file))
}

/// A link to a program counts as lying where the link does.
fn located(file: &Path) -> PathBuf {
    match file.file_name() {
        Some(name) => folder_of(file).join(name),
        None => resolve(file),
    }
}

fn recorded_program(snapshot: &Path) -> Option<(PathBuf, bool)> {
    let (settings, program) = store::load_header(snapshot)?;
    Some((
        located(&folder_of(snapshot).join(program?)),
        settings.has("call"),
    ))
}

/// `paths` are those in which `targets` were found.
pub fn find_leftovers(dir: &Path, paths: &[PathBuf], targets: &[Target]) -> Vec<Leftover> {
    let has_folder = paths.iter().any(|path| programs::is_folder(path));
    // A source that has lost its `main` is taken for a part of the program beside it.
    let parts = targets
        .iter()
        .flat_map(|it| it.files.iter().filter(|file| **file != it.main));
    let parts: BTreeSet<_> = parts.map(|file| programs::name_of(file)).collect();
    if !has_folder && parts.is_empty() {
        return Vec::new();
    }
    let places = places(dir, paths, targets);
    let checked: BTreeSet<_> = targets.iter().map(|it| it.snapshot_in(dir)).collect();
    let mut snapshots = Vec::new();
    list(dir, &mut snapshots);
    snapshots.retain(|path| !checked.contains(path));
    snapshots.sort();
    let judge = |path: &PathBuf| {
        let name = path.strip_prefix(dir).ok()?.with_extension("");
        let file = path.display();
        let advice = match recorded_program(path) {
            Some((program, has_calls)) => {
                let (then, now) = places.iter().find(|(then, _)| program.starts_with(then))?;
                let program =
                    PathBuf::from_iter(now.iter().chain(program.strip_prefix(then).ok()?));
                let problem = programs::why_not_runnable(&program, has_calls)?;
                format!(
                    "{} {problem}; restore it, or delete {file}",
                    program.display()
                )
            }
            None if has_folder || parts.contains(&name) => format!(
                "no program here has this snapshot; restore the program, or delete {file}\n\
                 if it is for a program elsewhere or has a --name, run its `snap --update` once, which notes that"
            ),
            None => return None,
        };
        Some(Leftover { name, advice })
    };
    snapshots.iter().filter_map(judge).collect()
}

/// Where each path was when snapshots were recorded, and where it is. A folder may have been moved
/// or built elsewhere, which the snapshots of the programs still in it show.
fn places(dir: &Path, paths: &[PathBuf], targets: &[Target]) -> Vec<(PathBuf, PathBuf)> {
    let (folders, files): (Vec<_>, Vec<_>) = paths.iter().partition(|it| programs::is_folder(it));
    let mut places = Vec::from_iter(files.into_iter().map(|it| (located(it), it.clone())));
    places.extend(folders.iter().map(|&it| (resolve(it), it.clone())));
    for target in targets {
        let Some((then, _)) = recorded_program(&target.snapshot_in(dir)) else {
            continue;
        };
        for &folder in &folders {
            let inside = target
                .main
                .strip_prefix(folder)
                .ok()
                .filter(|it| then.ends_with(it));
            let root = inside.and_then(|inside| then.ancestors().nth(inside.iter().count()));
            let place = root.map(|root| (root.to_owned(), folder.clone()));
            places.extend(place.filter(|place| !places.contains(place)));
        }
    }
    places
}

fn list(folder: &Path, snapshots: &mut Vec<PathBuf>) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let path = entry.path();
        if programs::is_hidden(&entry) {
            continue;
        }
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            list(&path, snapshots);
        } else if path.extension().is_some_and(|it| it == EXTENSION) {
            snapshots.push(path);
        }
    }
}
