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
pub struct Mismatch {
    pub option: &'static str,
    pub value: String,
    /// What it should have matched, such as `function or constant`.
    pub wanted: &'static str,
    /// The near names, if there are any.
    pub hint: String,
    may_match_later: bool,
    has_matched: Rc<Cell<bool>>,
}

#[derive(Clone, Default)]
struct Mismatches {
    all: Vec<Mismatch>,
    are_judged_by_caller: bool,
}

/// What is said of any option that matches nothing.
pub fn describe_mismatch(option: &str, value: &str, wanted: &str, hint: &str) -> String {
    format!("--{option} '{value}' matches no {wanted}{hint}")
}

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

/// The stub sets `is_used` when it is called.
pub fn note_stub(
    m: &mut Machine,
    name: &str,
    wanted: &'static str,
    hint: String,
    is_used: Rc<Cell<bool>>,
) {
    // The expressions that are to be evaluated in a library are not known here.
    let is_library = dyld::main_image(m).is_ok_and(|image| image.file.entry.is_none());
    let may_be_found = is_library || imports_any(m, &FINDERS) || imports_any(m, &OPENERS);
    let mismatch = Mismatch {
        option: "stub",
        value: name.to_owned(),
        wanted,
        may_match_later: hint.is_empty() && may_be_found,
        hint,
        has_matched: is_used,
    };
    m.state_mut::<Mismatches>().all.push(mismatch);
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
            option: "skip-init",
            value: skip.text.clone(),
            wanted: "+load method, constructor or image",
            hint,
            may_match_later: imports_any(m, &OPENERS),
            has_matched: skip.has_matched.clone(),
        }
    };
    let mismatches: Vec<_> = unmatched.map(mismatch).collect();
    m.state_mut::<Mismatches>().all.extend(mismatches);
    Ok(())
}

/// The options that have matched nothing so far.
pub fn mismatches(m: &Machine) -> impl Iterator<Item = &Mismatch> {
    let all = m.state::<Mismatches>().into_iter().flat_map(|it| &it.all);
    all.filter(|mismatch| !mismatch.has_matched.get())
}

impl Mismatch {
    pub fn refusal(&self) -> Stop {
        Stop::usage(describe_mismatch(
            self.option,
            &self.value,
            self.wanted,
            &self.hint,
        ))
    }

    /// Whether nothing that the guest does can make it right.
    pub fn is_hopeless(&self) -> bool {
        !self.may_match_later
    }
}

/// Lets the guest start whatever its options match, as they may be meant for several programs.
pub fn leave_mismatches_to_caller(m: &mut Machine) {
    m.state_mut::<Mismatches>().are_judged_by_caller = true;
}

pub fn refuse_hopeless(m: &Machine) -> Result<()> {
    let is_ours = (m.state::<Mismatches>()).is_some_and(|it| !it.are_judged_by_caller);
    let hopeless = mismatches(m).find(|mismatch| is_ours && mismatch.is_hopeless());
    hopeless.map_or(Ok(()), |mismatch| Err(mismatch.refusal()))
}
