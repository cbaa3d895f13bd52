//! A `--stub` or `--skip-init` that matches nothing is a mistake.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::rc::Rc;

use super::suggest::did_you_mean;
use crate::machine::{Machine, Result, Stop};
use crate::{dyld, objc};

/// The imports with which a program can bring in more images.
const OPENERS: [&str; 3] = ["_dlopen", "_OBJC_CLASS_$_NSBundle", "_CFBundleCreate"];
/// Those with which it can look for a name that its file does not show.
const FINDERS: [&str; 5] = [
    "_dlsym",
    "_NSClassFromString",
    "_NSSelectorFromString",
    "_objc_getClass",
    "_objc_lookUpClass",
];

/// An option that matched nothing at launch.
#[derive(Clone)]
struct Mismatch {
    message: String,
    may_match_later: bool,
    has_matched: Rc<Cell<bool>>,
}

#[derive(Clone, Default)]
struct Mismatches(Vec<Mismatch>);

fn imports_any(m: &Machine, names: &[&str]) -> bool {
    let mut imports = dyld::images(m).flat_map(|image| &image.file.imports);
    imports.any(|import| names.contains(&import.name.as_str()))
}

/// Whether an image has this name as a string, which it may well look for.
pub fn is_mentioned(m: &Machine, name: &str) -> bool {
    let is_there = |image: &Rc<dyld::LoadedImage>| {
        let strings = image.section("__cstring");
        let bytes = m.mem.bytes(strings.start, strings.end - strings.start);
        let mut strings = bytes.unwrap_or_default().split(|&byte| byte == 0);
        strings.any(|string| string == name.as_bytes())
    };
    imports_any(m, &FINDERS) && dyld::images(m).any(is_there)
}

/// `hint` gives the near names, if any. The stub sets `is_used` when it is called.
pub fn note_stub(m: &mut Machine, problem: String, hint: &str, is_used: Rc<Cell<bool>>) {
    // The expressions that are to be evaluated in a library are not known here.
    let is_library = dyld::main_image(m).is_ok_and(|image| image.file.entry.is_none());
    let may_be_found = is_library || imports_any(m, &FINDERS) || imports_any(m, &OPENERS);
    let mismatch = Mismatch {
        message: problem + hint,
        may_match_later: hint.is_empty() && may_be_found,
        has_matched: is_used,
    };
    m.state_mut::<Mismatches>().0.push(mismatch);
}

pub fn check_skips(m: &mut Machine) -> Result<()> {
    if dyld::skips(m).is_empty() {
        return Ok(());
    }
    let (mut names, mut all) = (BTreeSet::new(), BTreeSet::new());
    let images = dyld::images(m).map(|image| (image.base, vec![image.name().to_owned()]));
    for (address, own) in images {
        dyld::is_skipped(m, address, || own.clone());
        names.extend(own);
    }
    for (address, own) in [objc::load_methods(m)?, dyld::constructors(m)?].concat() {
        dyld::is_skipped(m, address, || own.clone());
        let known_as = dyld::initializer_names(m, address, own);
        all.extend(known_as.first().cloned());
        names.extend(known_as);
    }
    let unmatched = dyld::skips(m).iter().filter(|skip| !skip.has_matched.get());
    let mismatch = |skip: &dyld::Skip| {
        let hint = match did_you_mean(skip.text.trim_matches('*'), names.clone()) {
            hint if hint.is_empty() && !all.is_empty() => {
                let all: Vec<_> = all.iter().cloned().collect();
                format!("; there are {}", dyld::abridged(&all))
            }
            hint => hint,
        };
        Mismatch {
            message: format!(
                "--skip-init '{}' matches no +load method, constructor or image{hint}",
                skip.text
            ),
            may_match_later: imports_any(m, &OPENERS),
            has_matched: skip.has_matched.clone(),
        }
    };
    let mismatches: Vec<_> = unmatched.map(mismatch).collect();
    m.state_mut::<Mismatches>().0.extend(mismatches);
    Ok(())
}

fn refuse(m: &Machine, is_final: bool) -> Result<()> {
    let mut all = m.state::<Mismatches>().into_iter().flat_map(|all| &all.0);
    let is_wrong = |it: &&Mismatch| !it.has_matched.get() && (is_final || !it.may_match_later);
    (all.find(is_wrong)).map_or(Ok(()), |wrong| Err(Stop::usage(&wrong.message)))
}

/// Fails for an option that nothing which the guest does can make right.
pub fn refuse_hopeless(m: &Machine) -> Result<()> {
    refuse(m, false)
}

/// Call when the guest has done all that was asked. Fails for an option that never matched.
pub fn refuse_unmatched(m: &Machine) -> Result<()> {
    refuse(m, true)
}
