//! Finds the file that a path stands for, and decides which files the guest may open.
//!
//! A running guest can open only Mach-O files that lie, once links are resolved, under the program's
//! folder, under a mount, or where a run path of the launch reaches. Any other file gives the error
//! that an absent one gives, so that the guest learns nothing of the host.

use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use indexmap::IndexSet;

use super::images::{ImageId, LoadedImage, entry, images};
use crate::bundle::{self, Reach, bundle_of};
use crate::machine::Machine;
use crate::macho::{Image, Kind, is_macho};
use crate::vfs::FileSystem;

/// The guest's name for the folder that holds the program, or the program's bundle.
pub const PROGRAM_FOLDER: &str = "/app";
/// Any other folder that holds an image is a numbered one under this.
const OTHER_FOLDERS: &str = "/lib";

pub const XCTEST_PATH: &str = "@rpath/XCTest.framework/Versions/A/XCTest";

/// Canonical host folders.
#[derive(Clone, Default)]
struct Folders {
    program: PathBuf,
    /// What [`PROGRAM_FOLDER`] stands for.
    home: PathBuf,
    /// A folder's position is its number under [`OTHER_FOLDERS`], from 1.
    numbered: IndexSet<PathBuf>,
    /// Each image's file with each of its run paths, as they were at launch.
    granted: Vec<(PathBuf, PathBuf)>,
}

/// These are never read from the host: objemu supplies what it can of them.
pub fn is_system_path(install_name: &str) -> bool {
    let xcodes = ["@rpath/XCTest.framework/", "@rpath/XCTestCore.framework/"];
    (["/usr/lib/", "/System/"].iter().chain(&xcodes)).any(|prefix| install_name.starts_with(prefix))
}

/// Whether an image cannot do without XCTest.
pub fn imports_xctest(file: &Image) -> bool {
    let mut needed = file.imports.iter().filter(|import| !import.weak_import);
    needed.any(|import| {
        let name = import.name.strip_prefix("_OBJC_CLASS_$");
        (name.unwrap_or(&import.name).trim_start_matches('_')).starts_with("XCT")
    })
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// The folder that holds an image, or its bundle: the guest sees a bundle under its own name.
fn home_of(image: &Path) -> &Path {
    folder_of(bundle_of(image).unwrap_or(image))
}

pub fn set_program(m: &mut Machine, host_path: &Path) {
    let folders = m.state_mut::<Folders>();
    folders.program = folder_of(host_path).to_owned();
    folders.home = home_of(host_path).to_owned();
}

/// When a library is loaded with no program to lend it run paths, its neighbour of this name.
pub fn shipped_beside(m: &Machine, install_name: &str) -> Option<PathBuf> {
    let main = images(m).next()?;
    let rest = install_name.strip_prefix("@rpath/")?;
    bundle::beside(&main.host_path, rest).filter(|_| main.file.kind != Kind::Executable)
}

/// Lets the guest open Mach-O files under the run paths of the images loaded so far.
pub fn grant_run_paths(m: &mut Machine) {
    let of_image = |image: &std::rc::Rc<LoadedImage>| {
        let (file, folders) = (image.host_path.clone(), run_paths(m, &[image.id]));
        (folders.into_iter())
            .filter_map(move |folder| Some((file.clone(), folder.canonicalize().ok()?)))
    };
    let granted = images(m).flat_map(of_image).collect();
    m.state_mut::<Folders>().granted = granted;
}

/// The canonical path of `candidate`, if it exists and `loader` may have it at launch.
pub fn loadable(m: &Machine, loader: &LoadedImage, candidate: &Path) -> Option<PathBuf> {
    let (reach, path) = (m.state::<Reach>()?, candidate.canonicalize().ok()?);
    reach.may_load(&loader.host_path, &path).then_some(path)
}

/// The host folders that the run paths of these images name, in order.
pub fn run_paths(m: &Machine, ids: &[ImageId]) -> IndexSet<PathBuf> {
    let mut folders = IndexSet::new();
    for image in ids.iter().filter_map(|&id| Some(&entry(m, id)?.image)) {
        let rpaths = image
            .file
            .rpaths
            .iter()
            .filter(|rpath| !is_system_path(rpath));
        folders.extend(rpaths.filter_map(|rpath| expand(m, image, rpath)));
    }
    folders
}

/// The host paths at which `loader` looks for `path`, in order.
pub fn candidates(
    m: &Machine,
    loader: &LoadedImage,
    run_paths: &IndexSet<PathBuf>,
    path: &str,
) -> Vec<PathBuf> {
    match path.strip_prefix("@rpath/") {
        Some(rest) => run_paths.iter().map(|folder| join(folder, rest)).collect(),
        None => Vec::from_iter(expand(m, loader, path)),
    }
}

fn expand(m: &Machine, loader: &LoadedImage, path: &str) -> Option<PathBuf> {
    let folders = m.state::<Folders>()?;
    let below = |prefix: &str| {
        path.strip_prefix(prefix)
            .filter(|rest| rest.is_empty() || rest.starts_with('/'))
    };
    let numbered = || {
        let (number, rest) = below(OTHER_FOLDERS)?.get(1..)?.split_once('/')?;
        let index = number.parse::<usize>().ok()?.checked_sub(1)?;
        Some(join(folders.numbered.get_index(index)?, rest))
    };
    let files = m.state::<FileSystem>();
    if let Some(rest) = below("@loader_path") {
        Some(join(folder_of(&loader.host_path), rest))
    } else if let Some(mounted) = files.and_then(|files| files.host_path(path)) {
        Some(mounted)
    } else if let Some(rest) = below("@executable_path") {
        Some(join(&folders.program, rest))
    } else if let Some(rest) = below(PROGRAM_FOLDER) {
        Some(join(&folders.home, rest))
    } else if path.starts_with('/') {
        numbered().or_else(|| Some(join(Path::new("/"), path)))
    } else {
        let working_folder = files.map_or(PROGRAM_FOLDER, FileSystem::working_folder);
        expand(
            m,
            loader,
            &format!("{}/{path}", working_folder.trim_end_matches('/')),
        )
    }
}

fn mounted_as(m: &Machine, host_path: &Path) -> Option<String> {
    m.state::<FileSystem>()?.guest_path(host_path)
}

/// Resolves `..` by spelling alone, so that a path cannot test for a folder by passing through it.
fn join(folder: &Path, rest: &str) -> PathBuf {
    let mut path = folder.to_owned();
    for component in Path::new(rest).components() {
        match component {
            Component::Normal(name) => path.push(name),
            Component::ParentDir => _ = path.pop(),
            _ => {}
        }
    }
    path
}

/// The canonical path of `candidate`, if it is a Mach-O file that a running guest may open.
pub fn permitted(m: &Machine, candidate: &Path) -> Option<PathBuf> {
    let folders = m.state::<Folders>()?;
    let path = candidate.canonicalize().ok()?;
    if images(m).any(|image| image.host_path == path) {
        return Some(path);
    }
    let reach = m.state::<Reach>()?;
    let may_open = path.starts_with(&folders.program)
        || (folders.granted.iter()).any(|(image, run_path)| reach.opens(image, run_path, &path))
        || mounted_as(m, &path).is_some();
    if !may_open || !path.is_file() {
        return None;
    }
    let mut start = Vec::new();
    File::open(&path)
        .ok()?
        .take(32)
        .read_to_end(&mut start)
        .ok()?;
    is_macho(&start).then_some(path)
}

/// What the guest is told that a canonical host path is. It shows no folder above the program's.
pub fn guest_path(m: &mut Machine, host_path: &Path) -> String {
    let mounted = mounted_as(m, host_path);
    let folders = m.state_mut::<Folders>();
    let mut path = match (host_path.strip_prefix(&folders.home), mounted) {
        (Ok(inside), _) => format!("{PROGRAM_FOLDER}/{}", inside.display()),
        (_, Some(mounted)) => mounted,
        _ => {
            let home = home_of(host_path);
            let (index, _) = folders.numbered.insert_full(home.to_owned());
            let name = host_path.strip_prefix(home).unwrap_or(host_path);
            format!("{OTHER_FOLDERS}/{}/{}", index + 1, name.display())
        }
    };
    // Names that are not UTF-8 can come out alike.
    while images(m).any(|image| image.path == path) {
        path.push('~');
    }
    path
}
