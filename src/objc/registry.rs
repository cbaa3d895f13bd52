//! Which classes exist: by name, by address, and those that stand for another or for none.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::layout::RwFlags;
use super::log::{self, Env};
use super::map_table::{self, Table};
use super::runtime::profile;
use super::types::{Class, Id};
use super::{hooks, host_class, member_index, realize, stand_ins, swift_names};
use crate::dyld;
use crate::machine::{Machine, Protection, Result};

/// The guest's classes. objemu's own are found through their symbols, when first asked for.
#[derive(Clone, Default)]
struct Named(IndexMap<Rc<str>, Class, FxBuildHasher>);

/// A class that was dropped maps to nil, and one that fulfilled a future class to that.
#[derive(Clone, Default)]
struct Remapped(imbl::HashMap<Class, Class>);

/// Classes and metaclasses that lie in no image.
#[derive(Clone, Default)]
struct Allocated(imbl::HashSet<Class>);

/// The classes of metaclasses that a search by name would not find.
#[derive(Clone, Default)]
struct Unnamed(imbl::HashMap<Class, Class>);

/// A copy of [`Named`] in guest memory, once the guest has asked for one.
#[derive(Clone, Copy, Default)]
struct Published(Table);

/// Without realizing it.
pub fn class_named(m: &mut Machine, name: &str) -> Result<Option<Class>> {
    let of_guest = |name: &str| m.state::<Named>()?.0.get(name).copied();
    match of_guest(name).or_else(|| of_guest(&swift_names::CLASS.mangle(m, name)?)) {
        Some(class) => Ok(Some(class)),
        None => {
            Ok(host_class::find_host_class(m, name)?.or_else(|| stand_ins::find_stand_in(m, name)))
        }
    }
}

/// `gdb_objc_realized_classes`. As on a device, it leaves out the system's classes.
pub fn publish_table(m: &mut Machine) -> Result<Table> {
    let table = map_table::create_for_strings(m)?;
    *m.state_mut() = Published(table);
    named_classes(m)
        .into_iter()
        .try_for_each(|class| publish(m, class))?;
    Ok(table)
}

fn publish(m: &mut Machine, class: Class) -> Result<()> {
    let Some(&Published(table)) = m.state() else {
        return Ok(());
    };
    map_table::insert(m, table, class.ro(m)?.name.0, class.0).map(drop)
}

pub fn is_named(m: &Machine, class: Class) -> Result<bool> {
    let name = class.name(m)?;
    Ok(m.state::<Named>()
        .is_some_and(|named| named.0.get(name.as_str()) == Some(&class)))
}

/// `objc_lookUpClass`.
pub fn look_up_class(m: &mut Machine, name: &str) -> Result<Option<Class>> {
    let mut found = class_named(m, name)?;
    if found.is_none() {
        found = stand_ins::for_public_class(m, name)?;
    }
    let Some(class) = found else {
        return hooks::ask_for_class(m, name);
    };
    realize::realize(m, class).map(|class| Some(class).filter(|class| !class.is_nil()))
}

/// The guest's named classes, in the order in which they were read or registered.
pub fn named_classes(m: &Machine) -> Vec<Class> {
    m.state::<Named>()
        .map(|named| named.0.values().copied().collect())
        .unwrap_or_default()
}

/// The first class of a name keeps it. Those of libobjc and Foundation come before all others.
pub fn add_named(m: &mut Machine, class: Class) -> Result<()> {
    if class.ro(m)?.name.is_null() {
        return add_unnamed(m, class);
    }
    let name = class.name(m)?;
    let library = host_class::library_of(&dyld::system_exports(m), &name)
        .filter(|library| library.ends_with("/Foundation") || library.contains("/libobjc"));
    let first = match library {
        Some(_) => host_class::find_host_class(m, &name)?,
        None => m.state_mut::<Named>().0.get(name.as_str()).copied(),
    };
    // A class that Swift has moved takes over from its former self.
    let Some(first) = first.filter(|&first| first == class || remap(m, first) != class) else {
        m.state_mut::<Named>().0.insert(name.into(), class);
        return publish(m, class);
    };
    add_unnamed(m, class)?;
    let place = |m: &Machine, class: Class| {
        let path = dyld::image_containing(m, class.0).map(|image| image.path.as_str());
        let path = path.or(library.filter(|_| class == first)).unwrap_or("??");
        format!("{path} ({:#x})", class.0)
    };
    let consequence = match profile(m).wording.gives_advice {
        true => {
            "This may cause spurious casting failures and mysterious crashes. One of the duplicates must be removed or renamed."
        }
        false => "One of the two will be used. Which one is undefined.",
    };
    let line = format!(
        "Class {name} is implemented in both {} and {}. {consequence}",
        place(m, first),
        place(m, class)
    );
    let is_fatal = match profile(m).wording.lenient_options {
        true => log::is_fatal(m, Env::DEBUG_DUPLICATE_CLASSES),
        false => log::is_set(m, Env::DEBUG_DUPLICATE_CLASSES),
    };
    if is_fatal {
        Err(log::fatal(m, line))
    } else {
        log::inform(m, line)
    }
}

/// Lets [`non_meta_class`] find a class that has no name of its own in the table.
pub fn add_unnamed(m: &mut Machine, class: Class) -> Result<()> {
    let metaclass = class.metaclass(m)?;
    m.state_mut::<Unnamed>().0.insert(metaclass, class);
    Ok(())
}

/// Forgets a class and its metaclass.
pub fn remove(m: &mut Machine, class: Class) -> Result<()> {
    let (name, metaclass) = (class.name(m)?, class.metaclass(m)?);
    for side in [class, metaclass] {
        member_index::forget(m, side);
        if side.is_realized(m)? {
            side.drop_spare_room(m)?;
        }
    }
    let named = &mut m.state_mut::<Named>().0;
    if named.get(name.as_str()) == Some(&class) {
        named.swap_remove(name.as_str());
        if let Some(&Published(table)) = m.state() {
            map_table::remove(m, table, class.ro(m)?.name.0)?;
        }
    }
    m.state_mut::<Unnamed>().0.remove(&metaclass);
    let allocated = &mut m.state_mut::<Allocated>().0;
    allocated.remove(&class);
    allocated.remove(&metaclass);
    Ok(())
}

pub fn add_allocated(m: &mut Machine, class: Class) {
    m.state_mut::<Allocated>().0.insert(class);
}

pub fn add_remapped(m: &mut Machine, old: Class, new: Class) {
    m.state_mut::<Remapped>().0.insert(old, new);
}

pub fn remove_remapped(m: &mut Machine, old: Class) {
    m.state_mut::<Remapped>().0.remove(&old);
}

pub fn has_remapped(m: &Machine) -> bool {
    m.state::<Remapped>()
        .is_some_and(|remapped| !remapped.0.is_empty())
}

pub fn remap(m: &Machine, class: Class) -> Class {
    let class = Class(crate::machine::layout::strip_signature(class.0));
    m.state::<Remapped>()
        .and_then(|remapped| remapped.0.get(&class))
        .copied()
        .unwrap_or(class)
}

/// `checkIsKnownClass`: a class must lie in an image's data, or have been made by the runtime.
pub fn check_is_known(m: &mut Machine, class: Class) -> Result<()> {
    let is_in_data = || {
        let is_writable = m
            .mem
            .pages
            .protection(class.0)
            .is_some_and(|protection| protection.contains(Protection::WRITE));
        is_writable && dyld::image_containing(m, class.0).is_some()
    };
    let is_allocated = || {
        m.state::<Allocated>()
            .is_some_and(|allocated| allocated.0.contains(&class))
    };
    if !profile(m).lookup_checks_class_is_known || class.is_host() || is_in_data() || is_allocated()
    {
        return Ok(());
    }
    Err(log::fatal(
        m,
        format!("Attempt to use unknown class {:#x}.", class.0),
    ))
}

fn unnamed_class(m: &Machine, metaclass: Class) -> Option<Class> {
    m.state::<Unnamed>()?.0.get(&metaclass).copied()
}

/// Searches the tables for the class that a metaclass describes.
pub fn class_of_metaclass(m: &mut Machine, metaclass: Class) -> Result<Option<Class>> {
    let name = metaclass.name(m)?;
    let known = match metaclass.is_host() {
        true => host_class::find_host_class(m, &name)?,
        false => None,
    };
    let named = m
        .state::<Named>()
        .and_then(|named| named.0.get(name.as_str()))
        .copied();
    let mut candidates = [known, named, unnamed_class(m, metaclass)]
        .into_iter()
        .flatten();
    Ok(candidates.find(|class| class.metaclass(m).is_ok_and(|isa| isa == metaclass)))
}

#[derive(Clone, Copy, Default)]
struct MetaclassLookups {
    total: u32,
    by_name: u32,
    secondary: u32,
}

/// The class that a metaclass describes; any other class is its own answer. `receiver`, unless it
/// is nil, is that class or a subclass.
pub fn non_meta_class(m: &mut Machine, metaclass: Class, receiver: Id) -> Result<Class> {
    let is_logged = log::is_set(m, Env::PRINT_INITIALIZE_METHODS);
    if is_logged {
        m.state_mut::<MetaclassLookups>().total += 1;
    }
    if !metaclass.flags(m)?.contains(RwFlags::META) && !metaclass.is_meta(m)? {
        return Ok(metaclass);
    }
    let start = if metaclass.is_root_metaclass(m)? {
        metaclass.superclass(m)?
    } else {
        remap(m, Class(receiver.0))
    };
    let mut ancestry = start.ancestry();
    while let Some(class) = ancestry.next(m)? {
        if class.metaclass(m)? == metaclass {
            return Ok(class);
        }
    }
    let class = class_of_metaclass(m, metaclass)?;
    let class =
        class.ok_or_else(|| log::fatal(m, format!("no class for metaclass {:#x}", metaclass.0)))?;
    if is_logged {
        let is_by_name = class.is_host() || is_named(m, class)?;
        let lookups = m.state_mut::<MetaclassLookups>();
        let (count, way) = match is_by_name {
            false => (&mut lookups.secondary, "secondary"),
            true => (&mut lookups.by_name, "by-name"),
        };
        *count += 1;
        let (count, total) = (*count, lookups.total);
        // Six significant digits, as `%g` gives.
        let percent = format!("{:.5e}", f64::from(count) * 100.0 / f64::from(total))
            .parse::<f64>()
            .unwrap_or_default();
        log::inform(
            m,
            format!("INITIALIZE: {count}/{total} ({percent}%) successful {way} metaclass lookups"),
        )?;
    }
    Ok(class)
}
