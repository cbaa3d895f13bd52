//! Finds the file that an install name stands for.

use std::path::{Component, Path, PathBuf};

use super::images::{ImageId, entries};
use crate::machine::Machine;

/// The guest's name for the folder that holds the program.
pub const PROGRAM_FOLDER: &str = "/app";

/// These are never read from the host: objemu supplies what it can of them.
pub fn is_system_path(install_name: &str) -> bool {
    ["/usr/lib/", "/System/"]
        .iter()
        .any(|prefix| install_name.starts_with(prefix))
}

/// The host paths at which `loader` looks for `install_name`, in order.
pub fn candidates(m: &Machine, loader: ImageId, install_name: &str) -> Vec<PathBuf> {
    let Some(leaf) = install_name.strip_prefix("@rpath/") else {
        // A relative name is meant for the program's folder, which is the guest's working one.
        return vec![folder_of(m, ImageId(0)).join(expand(m, loader, install_name))];
    };
    let chain = std::iter::successors(Some(loader), |id| entries(m)[id.0].loaded_by);
    chain
        .flat_map(|id| {
            entries(m)[id.0]
                .image
                .file
                .rpaths
                .iter()
                .map(move |rpath| (id, rpath))
        })
        .filter(|(_, rpath)| !is_system_path(rpath))
        .map(|(id, rpath)| {
            folder_of(m, ImageId(0))
                .join(expand(m, id, rpath))
                .join(leaf)
        })
        .collect()
}

fn folder_of(m: &Machine, id: ImageId) -> &Path {
    entries(m)[id.0]
        .image
        .host_path
        .parent()
        .unwrap_or(Path::new("/"))
}

fn expand(m: &Machine, loader: ImageId, path: &str) -> PathBuf {
    let (first, rest) = path.split_once('/').unwrap_or((path, ""));
    match first {
        "@loader_path" => folder_of(m, loader).join(rest.trim_start_matches('/')),
        "@executable_path" => folder_of(m, ImageId(0)).join(rest.trim_start_matches('/')),
        _ => path.into(),
    }
}

/// Keeps the part of a canonical host path that lies beside the program, and hides the rest.
pub fn guest_path(program_folder: &Path, host_path: &Path) -> String {
    let inside = host_path.strip_prefix(program_folder).ok();
    let parts: Vec<_> = match inside {
        Some(inside) => inside.components().collect(),
        None => host_path.components().next_back().into_iter().collect(),
    };
    let names = parts
        .into_iter()
        .map(Component::as_os_str)
        .map(|name| name.to_string_lossy());
    names.fold(PROGRAM_FOLDER.to_owned(), |path, name| {
        format!("{path}/{name}")
    })
}
