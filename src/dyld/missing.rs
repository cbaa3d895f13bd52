//! What is missing does not stop a load: it warns once, and fails by name when it is used.

use std::path::PathBuf;

use indexmap::{IndexMap, IndexSet};

use super::images::LoadedImage;
use super::redirect::redirected;
use super::system::{c_name, system_exports};
use crate::libraries::{self, LIBRARIES};
use crate::machine::layout::{MISSING_DATA, PAGE_SIZE};
use crate::machine::{Fault, Machine, Result, Stop};
use crate::macho::{Import, Library};

/// How many names a warning lists.
const LISTED: usize = 5;

#[derive(Clone, Default)]
struct Missing {
    /// The name of each gap, and the library that should hold it. Its position picks its page.
    gaps: IndexMap<String, Option<String>>,
    /// Those of them without which a device would refuse to launch.
    imports: IndexSet<String>,
    imports_warned_of: usize,
    libraries: IndexMap<String, String>,
    libraries_warned_of: usize,
    other_warnings: Vec<String>,
}

pub fn note_library(m: &mut Machine, loader: &LoadedImage, install_name: &str, tried: &[PathBuf]) {
    let tried: Vec<_> = tried
        .iter()
        .map(|path| path.display().to_string())
        .collect();
    let tried = match tried.len() {
        0 => "it has no run path".to_owned(),
        _ => format!("tried {}", abridged(&tried)),
    };
    let warning = format!(
        "{} needs {install_name}, which was not found ({tried})",
        loader.name()
    );
    m.state_mut::<Missing>()
        .libraries
        .entry(install_name.to_owned())
        .or_insert(warning);
}

/// An address for an import that nothing defines.
pub fn stand_in(m: &mut Machine, image: &LoadedImage, import: &Import) -> Result<u64> {
    let name = c_name(&import.name);
    let library = match import.library {
        Library::Dependency(index) => image.file.dependencies[index].path.rsplit('/').next(),
        _ => None,
    };
    // What a system library lacks is not for the user to act on until it is used.
    if !import.weak_import && !image.is_system() {
        m.state_mut::<Missing>().imports.insert(name.to_owned());
    }
    symbol_stand_in(m, name, library)
}

/// Unless a higher layer has something better, it is an unmapped page, as Mach-O does not say
/// whether a symbol is a function or data.
pub(super) fn symbol_stand_in(m: &mut Machine, name: &str, library: Option<&str>) -> Result<u64> {
    if let Some(fallback) = system_exports(m).fallback
        && let Some(address) = fallback(m, name)?
    {
        return Ok(address);
    }
    unmapped_page(m, name, library)
}

/// An address at which any access stops the run as unimplemented, with this name.
pub fn gap_address(m: &mut Machine, name: &str) -> Result<u64> {
    unmapped_page(m, name, None)
}

fn unmapped_page(m: &mut Machine, name: &str, library: Option<&str>) -> Result<u64> {
    let gaps = &mut m.state_mut::<Missing>().gaps;
    let (position, _) = gaps.insert_full(name.to_owned(), library.map(str::to_owned));
    Some(MISSING_DATA.start + position as u64 * PAGE_SIZE)
        .filter(|address| MISSING_DATA.contains(address))
        .ok_or_else(|| Stop::cannot_load(format!("more than {position} imports are missing")))
}

/// What `address` stands in for, and the library that should hold it.
pub fn missing_import_at(m: &Machine, address: u64) -> Option<(&str, Option<&str>)> {
    let position = address.checked_sub(MISSING_DATA.start)? / PAGE_SIZE;
    let (name, library) = m.state::<Missing>()?.gaps.get_index(position as usize)?;
    Some((name, library.as_deref()))
}

/// Whether this fault is a use of something missing, which the guest must not get to handle.
pub fn is_gap(m: &Machine, fault: &Fault) -> bool {
    (fault.address).is_some_and(|address| missing_import_at(m, address).is_some())
}

/// A sentence for each library that an image needs and that was not found.
pub fn missing_libraries(m: &Machine) -> Vec<String> {
    let missing = m.state::<Missing>();
    missing.map_or(Vec::new(), |it| it.libraries.values().cloned().collect())
}

pub fn add_warning(m: &mut Machine, warning: String) {
    m.state_mut::<Missing>().other_warnings.push(warning);
}

/// Warnings about what has gone missing since the last call.
pub fn take_warnings(m: &mut Machine) -> Vec<String> {
    let missing = m.state_mut::<Missing>();
    let mut warnings: Vec<_> = missing
        .libraries
        .values()
        .skip(missing.libraries_warned_of)
        .cloned()
        .collect();
    let (mut classes, mut names) = (Vec::new(), Vec::new());
    for name in missing.imports.iter().skip(missing.imports_warned_of) {
        match name.strip_prefix("OBJC_CLASS_$_") {
            Some(class) => classes.push(class.to_owned()),
            None if name.starts_with("OBJC_METACLASS_$_") => {}
            None => names.push(name.clone()),
        }
    }
    missing.libraries_warned_of = missing.libraries.len();
    missing.imports_warned_of = missing.imports.len();
    warnings.append(&mut missing.other_warnings);
    names.retain(|name| redirected(m, name).is_none());
    if !classes.is_empty() {
        warnings.push(format!(
            "classes that are missing, and have only NSObject's methods: {}",
            abridged(&classes)
        ));
    }
    if !names.is_empty() {
        warnings.push(format!(
            "imports that are missing, and fail when used: {}",
            abridged(&names)
        ));
    }
    let claimed =
        |library: &&libraries::Library| names.iter().any(|it| (library.claims_symbol)(it));
    let absent = LIBRARIES
        .iter()
        .filter(claimed)
        .filter(|it| it.dylib().is_none());
    warnings.extend(absent.map(libraries::Library::how_to_install));
    warnings
}

/// The first few names, and how many more there are.
pub fn abridged(names: &[String]) -> String {
    let listed = names[..names.len().min(LISTED)].join(", ");
    match names.len().saturating_sub(LISTED) {
        0 => listed,
        more => format!("{listed} and {more} more"),
    }
}
