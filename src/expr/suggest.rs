//! Errors for names that do not exist, with the near ones that do.

use std::collections::BTreeSet;

use crate::machine::{Machine, Result, Stop};
use crate::objc::{self, Class};
use crate::trace::method_name;
use crate::{dyld, foundation};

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

/// `what` says what the name might have been; `others` are candidates beside the classes.
pub fn unknown_name(
    m: &Machine,
    what: &str,
    name: &str,
    mut others: BTreeSet<String>,
) -> Result<Stop> {
    for class in objc::named_classes(m) {
        others.insert(class.name(m)?);
    }
    let exports = dyld::system_exports(m);
    others.extend(
        objc::host_class_names(&exports)
            .filter(|name| !name.starts_with('_'))
            .map(str::to_owned),
    );
    Ok(Stop::usage(format!(
        "no {what} is named {name}{}",
        did_you_mean(name, others)
    )))
}

fn selectors(m: &mut Machine, class: Class) -> Result<BTreeSet<String>> {
    let (mut names, mut ancestry) = (BTreeSet::new(), class.ancestry());
    while let Some(ancestor) = ancestry.next(m)? {
        for method in ancestor.methods(m)? {
            names.insert(method.selector(m)?.name(m)?);
        }
    }
    Ok(names)
}

pub fn unknown_method(m: &mut Machine, class: Class, name: &str) -> Result<Stop> {
    let (class_name, is_meta) = (class.name(m)?, class.is_meta(m)?);
    let other_side = match is_meta {
        true => objc::look_up_class(m, &class_name)?,
        false => Some(class.metaclass(m)?),
    };
    let selector = objc::selector(m, name)?;
    let hint = match other_side
        .map(|side| side.method(m, selector))
        .transpose()?
        .flatten()
    {
        Some(_) => format!(
            "; did you mean {}?",
            method_name(&class_name, !is_meta, name)
        ),
        None => did_you_mean(name, selectors(m, class)?),
    };
    Ok(match foundation::describe_gap(m, class, selector)? {
        Some(gap) => Stop::unimplemented(gap + &hint),
        None => Stop::usage(format!(
            "there is no method {}{hint}",
            method_name(&class_name, is_meta, name)
        )),
    })
}
