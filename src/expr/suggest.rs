//! Errors for names that do not exist, with the near ones that do.

use std::collections::BTreeSet;

use crate::machine::{Machine, Result, Stop};
use crate::objc::{self, Class};
use crate::trace::method_name;
use crate::{apple_api, dyld};

const SUGGESTED: usize = 3;
/// Longer names are not compared, as the cost is quadratic.
const MAX_LENGTH: usize = 256;

/// `; did you mean a or b?`, or nothing.
pub fn did_you_mean(wanted: &str, candidates: BTreeSet<String>) -> String {
    let wanted = wanted.to_lowercase();
    let stem = wanted.split(':').next().unwrap_or_default();
    let mut near: Vec<_> = candidates
        .into_iter()
        .filter(|candidate| candidate.len().max(wanted.len()) <= MAX_LENGTH)
        .filter_map(|candidate| {
            let lower = candidate.to_lowercase();
            let distance = strsim::osa_distance(&wanted, &lower);
            let is_near =
                distance <= (wanted.len() / 4).max(1) || stem.len() > 3 && lower.contains(stem);
            is_near.then_some((distance, candidate))
        })
        .collect();
    near.sort();
    let names: Vec<_> = near
        .into_iter()
        .take(SUGGESTED)
        .map(|(_, name)| name)
        .collect();
    match names.is_empty() {
        true => String::new(),
        false => format!("; did you mean {}?", names.join(" or ")),
    }
}

/// The guest's classes, and the system's public ones.
pub fn class_names(m: &Machine) -> Result<BTreeSet<String>> {
    let mut names: BTreeSet<_> = apple_api::class_names().map(str::to_owned).collect();
    for class in objc::named_classes(m) {
        names.insert(class.name(m)?);
    }
    let exports = dyld::system_exports(m);
    let own = objc::host_class_names(&exports).filter(|name| !name.starts_with('_'));
    names.extend(own.map(str::to_owned));
    Ok(names)
}

/// The functions and constants of the images and of the system.
pub fn c_names(m: &Machine) -> BTreeSet<String> {
    let of_images = dyld::images(m).flat_map(|image| {
        let file = &image.file;
        (file.symbols.iter().map(|symbol| &symbol.name))
            .chain(file.imports.iter().map(|import| &import.name))
            .chain(file.exports.keys())
    });
    let exports = dyld::system_exports(m);
    let mut names: BTreeSet<_> = apple_api::symbol_names().map(str::to_owned).collect();
    let others = (of_images.map(|name| dyld::c_name(name))).chain(exports.names());
    names.extend(others.map(str::to_owned));
    names.retain(|name| !name.contains(['$', '[']));
    names
}

/// `what` says what the name might have been; `others` are candidates beside the classes.
pub fn unknown_name(
    m: &Machine,
    what: &str,
    name: &str,
    mut others: BTreeSet<String>,
) -> Result<Stop> {
    if apple_api::PublicClass::named(name).is_some() {
        return Ok(Stop::unimplemented(format!("the class {name}")));
    }
    others.append(&mut class_names(m)?);
    Ok(Stop::usage(format!(
        "no {what} is named {name}{}",
        did_you_mean(name, others)
    )))
}

pub fn selectors(m: &mut Machine, class: Class) -> Result<BTreeSet<String>> {
    let (mut names, mut ancestry) = (BTreeSet::new(), class.ancestry());
    while let Some(ancestor) = ancestry.next(m)? {
        for method in ancestor.methods(m)? {
            names.insert(method.selector(m)?.name(m)?);
        }
    }
    let public = objc::public_selectors(m, class)?.unwrap_or_default();
    names.extend(public.into_iter().map(str::to_owned));
    Ok(names)
}

/// Whether it is a class method that was asked for as an instance method, or the reverse.
pub fn is_on_other_side(m: &mut Machine, class: Class, name: &str) -> Result<bool> {
    let other_side = match class.is_meta(m)? {
        true => objc::look_up_class(m, &class.name(m)?)?,
        false => Some(class.metaclass(m)?),
    };
    other_side.map_or(Ok(false), |side| Ok(selectors(m, side)?.contains(name)))
}

/// [`did_you_mean`], for a method that the class does not have.
pub fn near_methods(m: &mut Machine, class: Class, name: &str) -> Result<String> {
    Ok(match is_on_other_side(m, class, name)? {
        true => format!(
            "; did you mean {}?",
            method_name(&class.name(m)?, !class.is_meta(m)?, name)
        ),
        false => did_you_mean(name, selectors(m, class)?),
    })
}

pub fn unknown_method(m: &mut Machine, class: Class, name: &str) -> Result<Stop> {
    let (hint, selector) = (near_methods(m, class, name)?, objc::selector(m, name)?);
    Ok(match objc::describe_gap(m, class, selector)? {
        Some(gap) => Stop::unimplemented(gap + &hint),
        None => Stop::usage(format!(
            "there is no method {}{hint}",
            method_name(&class.name(m)?, class.is_meta(m)?, name)
        )),
    })
}

pub fn class_named(m: &mut Machine, name: &str) -> Result<Class> {
    match objc::look_up_class(m, name)? {
        Some(class) => Ok(class),
        None => Err(unknown_name(m, "class", name, BTreeSet::new())?),
    }
}
