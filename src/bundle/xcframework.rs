//! Chooses among the builds in an `.xcframework`.

use std::path::{Path, PathBuf};

use plist::{Dictionary, Value};

use super::info::{self, items, text};
use super::layout::{child, executable, has_extension};
use super::{Result, about, within};

pub fn is_one(path: &Path) -> bool {
    has_extension(path, &["xcframework"])
}

/// Devices come first, then macOS, then simulators; within each, iOS.
fn rank(slice: &Dictionary) -> (u8, bool) {
    let platform = text(slice, "SupportedPlatform");
    let group = match (platform, text(slice, "SupportedPlatformVariant")) {
        (Some("macos"), _) => 1,
        (_, None) => 0,
        (_, Some("maccatalyst")) => 2,
        _ => 3,
    };
    (group, platform != Some("ios"))
}

fn has_arm64(slice: &Dictionary) -> bool {
    items(slice, "SupportedArchitectures")
        .any(|name| matches!(name.as_string(), Some("arm64" | "arm64e")))
}

fn identifier(slice: &Dictionary) -> &str {
    text(slice, "LibraryIdentifier").unwrap_or_default()
}

/// The binary of the best slice that is there: packages often strip some and keep the list.
pub fn binary(folder: &Path) -> Result<PathBuf> {
    let path = child(folder, "Info.plist")
        .ok_or_else(|| about(folder, "it has no Info.plist; give a .framework inside it"))?;
    let info = info::read(&within(folder, &path)?)?;
    let mut slices: Vec<_> = items(&info, "AvailableLibraries")
        .filter_map(Value::as_dictionary)
        .collect();
    slices.sort_by_key(|slice| rank(slice));
    let library = (slices.iter().filter(|slice| has_arm64(slice)))
        .filter_map(|slice| {
            Some(
                folder
                    .join(identifier(slice))
                    .join(text(slice, "LibraryPath")?),
            )
        })
        .find(|library| library.exists());
    let Some(library) = library else {
        let listed: Vec<_> = slices.into_iter().map(identifier).collect();
        let problem = format!(
            "it holds no arm64 library (its Info.plist lists [{}]); use a build with an arm64 slice",
            listed.join(", ")
        );
        return Err(about(folder, problem));
    };
    match within(folder, &library)? {
        framework if framework.is_dir() => executable(&framework),
        library => Ok(library),
    }
}
