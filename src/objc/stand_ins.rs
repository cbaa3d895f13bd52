//! The empty classes that stand in for those that objemu lacks.

use indexmap::IndexMap;

use super::host_class::{CLASS_PREFIX, ClassBuilder, METACLASS_PREFIX, build, library_of};
use super::registry;
use super::runtime::runtime;
use super::types::Class;
use crate::apple_api::PublicClass;
use crate::dyld::{self, Exports};
use crate::machine::{Machine, Result};

#[derive(Clone, Default)]
struct StandIns(IndexMap<String, Class>);

/// dyld's fallback for a missing import.
pub fn for_symbol(m: &mut Machine, symbol: &str) -> Result<Option<u64>> {
    Ok(if let Some(name) = symbol.strip_prefix(CLASS_PREFIX) {
        Some(stand_in_class(m, name)?.0)
    } else if let Some(name) = symbol.strip_prefix(METACLASS_PREFIX) {
        Some(stand_in_class(m, name)?.metaclass(m)?.0)
    } else {
        None
    })
}

/// The stand-in for a class that a search by name would find on a device.
pub fn for_public_class(m: &mut Machine, name: &str) -> Result<Option<Class>> {
    let public = PublicClass::named(name).filter(|class| dyld::device_has_loaded(m, class.library));
    public.map(|_| stand_in_class(m, name)).transpose()
}

/// Makes the stand-in for a missing class, if it has none yet.
pub fn stand_in_class(m: &mut Machine, name: &str) -> Result<Class> {
    if let Some(class) = find_stand_in(m, name) {
        return Ok(class);
    }
    let superclass = match missing_superclass(m, name) {
        Some(superclass) => stand_in_class(m, &superclass)?,
        None => runtime(m).ns_object,
    };
    let empty = ClassBuilder::describing(&Exports::default(), name);
    let class = build(m, name, Some(superclass), None, &empty)?;
    m.state_mut::<StandIns>().0.insert(name.to_owned(), class);
    registry::add_unnamed(m, class).map(|()| class)
}

/// One that objemu has will not do, as its methods would answer for those that override them.
fn missing_superclass(m: &Machine, name: &str) -> Option<String> {
    let class = PublicClass::named(name)?;
    let mut superclass = class.superclass.to_owned();
    // The table has macOS's view of a framework that other platforms have too.
    let is_appkit = PublicClass::named(&superclass)?.library == "AppKit";
    if is_appkit && class.library != "AppKit" && !dyld::device_has_library(m, "AppKit") {
        superclass.replace_range(..2, "UI");
    }
    let is_missing = library_of(&dyld::system_exports(m), &superclass).is_none();
    (is_missing && PublicClass::named(&superclass).is_some()).then_some(superclass)
}

/// The class that stands in for a missing one of this name.
pub fn find_stand_in(m: &Machine, name: &str) -> Option<Class> {
    m.state::<StandIns>()?.0.get(name).copied()
}

pub fn all(m: &Machine) -> Vec<Class> {
    m.state::<StandIns>()
        .map(|all| all.0.values().copied().collect())
        .unwrap_or_default()
}
