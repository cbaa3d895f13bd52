//! Attaches categories, at once to a realized class and later to any other.

use super::frames::{self, Step};
use super::image::{self, ALL_CATEGORIES, Category};
use super::lists::{EntryList, ListKind};
use super::log::{self, Env};
use super::runtime::profile;
use super::types::{Class, Imp};
use super::{methods, registry};
use crate::dyld::{self, LoadedImage};
use crate::machine::{Machine, Note, Result};
use crate::trace::Event;

const KINDS: [ListKind; 3] = [ListKind::Methods, ListKind::Properties, ListKind::Protocols];

/// Categories that wait for a class or metaclass to be realized, oldest first.
#[derive(Clone, Default)]
struct Parked(imbl::HashMap<Class, Vec<Category>>);

/// `load_categories_nolock`.
pub fn discover(m: &mut Machine, image: &LoadedImage) -> Result<()> {
    frames::run(m, Step::LoadCategories, [image.base], |m| {
        place_all(m, image)
    })
}

fn place_all(m: &mut Machine, image: &LoadedImage) -> Result<()> {
    for category in image::categories(m, image, ALL_CATEGORIES)? {
        image::check_not_missing(m, category.data.class, category.address, |m| {
            Ok(format!("Class of category {}", category.name(m)?))
        })?;
        let class = registry::remap(m, category.data.class);
        if class.is_nil() {
            log::print(m, Env::PRINT_CLASS_SETUP, |m| {
                Ok(format!(
                    "CLASS: IGNORING category ???({}) {:#x} with missing weak-linked target class",
                    category.name(m)?,
                    category.address
                ))
            })?;
            m.trace_as(false, |m| {
                Ok(Event::Ignore {
                    name: format!("?({})", category.name(m)?),
                })
            })?;
            continue;
        }
        // A stub has no metaclass until Swift turns it into a class.
        if class.is_stub(m)? {
            m.state_mut::<Parked>()
                .0
                .entry(class)
                .or_default()
                .push(category);
            continue;
        }
        for (target, is_meta) in [(class, false), (class.metaclass(m)?, true)] {
            if KINDS.iter().any(|&kind| category.list(kind, is_meta) != 0) {
                place(m, target, category)?;
            }
        }
    }
    Ok(())
}

fn place(m: &mut Machine, class: Class, category: Category) -> Result<()> {
    let (wording, exists) = (profile(m).wording, class.is_realized(m)?);
    let found = |m: &Machine| {
        Ok(format!(
            "CLASS: found category {}{}({})",
            class.sign(m)?,
            class.name(m)?,
            category.name(m)?
        ))
    };
    if wording.narrates_loading {
        log::print(m, Env::PRINT_CLASS_SETUP, |m| {
            let (verb, preposition) = if exists {
                ("Attaching", "to")
            } else {
                ("Adding unattached", "for")
            };
            let side = if class.is_meta(m)? {
                "metaclass"
            } else {
                "class"
            };
            Ok(format!(
                "CLASS: {verb} category ({}) {:#x} {preposition} {side} {}",
                category.name(m)?,
                category.address,
                class.name(m)?
            ))
        })?;
    }
    if exists {
        frames::run(m, Step::Remethodize, [class.0], |m| {
            attach(m, class, &[category], true)
        })?;
    } else {
        m.trace_as(false, |m| {
            Ok(Event::Park {
                class: class.name(m)?,
                meta: class.is_meta(m)?,
                category: category.name(m)?,
            })
        })?;
        m.state_mut::<Parked>()
            .0
            .entry(class)
            .or_default()
            .push(category);
    }
    match wording.counts_categories {
        true if exists => Ok(()),
        true => log::print(m, Env::PRINT_CLASS_SETUP, found),
        false => log::print(m, Env::PRINT_CLASS_SETUP, |m| {
            let suffix = if exists { " on existing class" } else { " " };
            Ok(found(m)? + if class.is_meta(m)? { "" } else { suffix })
        }),
    }
}

pub fn parked(m: &Machine, class: Class) -> &[Category] {
    m.state::<Parked>()
        .and_then(|parked| parked.0.get(&class))
        .map_or(&[], Vec::as_slice)
}

/// Hands what waits for a stub, or for a class that has moved, to both sides of its successor.
pub fn move_parked(m: &mut Machine, old: Class, new: Class) -> Result<()> {
    for category in m.state_mut::<Parked>().0.remove(&old).unwrap_or_default() {
        for side in [new, new.metaclass(m)?] {
            if parked(m, side)
                .iter()
                .all(|other| other.address != category.address)
            {
                place(m, side, category)?;
            }
        }
    }
    Ok(())
}

/// The last step of realizing a class.
pub fn attach_parked(m: &mut Machine, class: Class) -> Result<()> {
    if !m
        .state::<Parked>()
        .is_some_and(|parked| parked.0.contains_key(&class))
    {
        return Ok(());
    }
    let categories = m.state_mut::<Parked>().0.remove(&class).unwrap_or_default();
    attach(m, class, &categories, false)
}

/// Drops the parked categories that lie in an image, or wait for a class in it.
pub fn forget_image(m: &mut Machine, image: &LoadedImage) {
    let parked = &mut m.state_mut::<Parked>().0;
    for (_, categories) in parked.iter_mut() {
        categories.retain(|category| !image.contains(category.address));
    }
    parked.retain(|class, categories| !categories.is_empty() && !image.contains(class.0));
}

/// `attachCategories`: the last category's lists end up first.
fn attach(m: &mut Machine, class: Class, categories: &[Category], exists: bool) -> Result<()> {
    const ATTACH_CLASS: u64 = 1;
    const ATTACH_METACLASS: u64 = 2;
    const ATTACH_EXISTING: u64 = 8;
    let words = |m: &Machine| {
        let owner = registry::remap(m, categories.first()?.data.class);
        let (flags, key) = match (exists, class.is_meta(m).ok()?) {
            (false, false) => (ATTACH_CLASS, class),
            (false, true) => (ATTACH_METACLASS, class),
            (true, false) => (ATTACH_EXISTING, class),
            (true, true) => (ATTACH_EXISTING | ATTACH_METACLASS, owner),
        };
        let mut words = vec![class.0, exists.into(), flags, key.0];
        words.extend(categories.iter().map(|category| category.address));
        Some(words)
    };
    frames::run_if(m, Step::AttachCategories, words, |m| {
        attach_lists(m, class, categories, exists)
    })
}

fn attach_lists(
    m: &mut Machine,
    class: Class,
    categories: &[Category],
    exists: bool,
) -> Result<()> {
    let is_meta = class.is_meta(m)?;
    if log::is_set(m, Env::PRINT_REPLACED_METHODS) {
        print_replacements(m, class, categories)?;
    }
    if log::is_set(m, Env::PRINT_CLASS_SETUP) {
        print_attachment(m, class, categories, exists)?;
    }
    m.trace_as(false, |m| {
        let categories = categories
            .iter()
            .rev()
            .map(|category| category.name(m))
            .collect::<Result<_>>()?;
        Ok(Event::Attach {
            class: class.name(m)?,
            meta: is_meta,
            categories,
            existing: exists,
        })
    })?;
    let mut method_lists = Vec::new();
    for category in categories.iter().rev() {
        let list = methods::prepare_list(
            m,
            category.list(ListKind::Methods, is_meta),
            category.is_from_bundle,
        )?;
        m.observe(|m| {
            let category = category.name(m)?;
            Ok(Note::CategoryList { list, category })
        })?;
        method_lists.extend((list != 0).then_some(list));
    }
    #[cfg(test)]
    if super::check::bugs::Bug::OldestCategoryWins.is_in(m) {
        method_lists.reverse();
    }
    methods::attach_lists(m, class, &method_lists, exists.then_some("category"))?;
    for kind in [ListKind::Properties, ListKind::Protocols] {
        let lists: Vec<_> = categories
            .iter()
            .rev()
            .map(|category| category.list(kind, is_meta))
            .filter(|&list| list != 0)
            .collect();
        class.prepend_lists(m, kind, &lists)?;
    }
    Ok(())
}

fn print_attachment(
    m: &mut Machine,
    class: Class,
    categories: &[Category],
    exists: bool,
) -> Result<()> {
    let (wording, name) = (profile(m).wording, class.name(m)?);
    let side = if class.is_meta(m)? { " (meta)" } else { "" };
    if wording.counts_categories {
        let existing = if exists { " existing" } else { "" };
        log::inform(
            m,
            format!(
                "CLASS: attaching {} categories to{existing} class '{name}'{side}",
                categories.len()
            ),
        )?;
    } else if exists {
        return log::inform(
            m,
            format!(
                "CLASS: attaching categories to class '{name}' {}",
                side.trim()
            ),
        );
    }
    for category in categories {
        if wording.narrates_loading {
            log::inform(
                m,
                format!(
                    "    category: ({}) {:#x}",
                    category.name(m)?,
                    category.address
                ),
            )?;
        } else if !wording.counts_categories {
            log::inform(
                m,
                format!(
                    "CLASS: attached category {}{name}({})",
                    class.sign(m)?,
                    category.name(m)?
                ),
            )?;
        }
    }
    Ok(())
}

fn print_replacements(m: &mut Machine, class: Class, categories: &[Category]) -> Result<()> {
    let is_meta = class.is_meta(m)?;
    let lists: Vec<_> = categories
        .iter()
        .map(|category| category.list(ListKind::Methods, is_meta))
        .collect();
    let describe = |m: &Machine, imp: Imp| {
        let path = dyld::image_containing(m, imp.0).map_or("??", |image| &image.path);
        format!("{:#x} ({path})", imp.0)
    };
    for (index, category) in categories.iter().enumerate() {
        let earlier = [&lists[..index], &class.lists(m, ListKind::Methods)?].concat();
        for method in EntryList::read(m, lists[index])?.methods() {
            let name = method.selector(m)?.name(m)?;
            let mut old = None;
            for &list in &earlier {
                old = old.or(EntryList::read(m, list)?.find_method_named(m, &name)?);
            }
            if let Some(old) = old.filter(|_| name != "load") {
                let (was, now) = (describe(m, old.imp(m)?), describe(m, method.imp(m)?));
                let method = format!("{}[{} {name}]", class.sign(m)?, class.name(m)?);
                log::inform(
                    m,
                    format!(
                        "REPLACED: {method}  by category {}  (IMP was {was}, now {now})",
                        category.name(m)?
                    ),
                )?;
            }
        }
    }
    Ok(())
}
