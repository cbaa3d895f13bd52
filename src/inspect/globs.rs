//! Tells a mistyped `--only`, `--skip` or `--trace-calls` from one whose code merely did not run.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display, Formatter};

use super::metadata::{Members, Metadata};
use crate::expr::{self, did_you_mean};
use crate::machine::{Machine, Result};
use crate::objc::{self, ClassBuilder};
use crate::trace::{Detail, Event, Filter, Pattern, method_name, printable};
use crate::{Emulator, dyld};

/// A glob that matches no event, and no class or method that the program has; or a `--stub` or
/// `--skip-init` that has matched nothing.
#[derive(Clone)]
pub struct Unmatched {
    pub option: &'static str,
    pub glob: String,
    wanted: &'static str,
    /// The near names, if there are any.
    pub hint: String,
}

impl Unmatched {
    /// For a guest that has ended, as it may have made or loaded classes.
    pub fn after_run(emulator: &mut Emulator) -> Vec<Self> {
        let mut all = Self::globs(&mut emulator.machine);
        all.extend(Self::function_globs(&mut emulator.machine));
        all.extend(expr::mismatches(&emulator.machine).map(|mismatch| Self {
            option: mismatch.option,
            glob: mismatch.value.clone(),
            wanted: mismatch.wanted,
            hint: mismatch.hint.clone(),
        }));
        all
    }

    fn globs(m: &mut Machine) -> Vec<Self> {
        if (m.tracer.as_ref()).is_none_or(|it| it.filter().unmatched().next().is_none()) {
            return Vec::new();
        }
        // Looking at classes must add nothing to the trace.
        let tracer = m.tracer.take();
        // A guest that has wrecked its classes leaves nothing to judge by.
        let names = tracer
            .as_ref()
            .and_then(|it| Names::of_guest(m, it.filter()).ok());
        m.tracer = tracer;
        let judged = names.zip(m.tracer.as_ref());
        judged.map_or(Vec::new(), |(names, it)| names.unmatched(it.filter()))
    }

    fn function_globs(m: &mut Machine) -> Vec<Self> {
        let globs = m.tracer.iter().flat_map(|it| it.filter().functions());
        let unsure = Vec::from_iter(globs.filter(|glob| !glob.has_matched()).cloned());
        let mut unmatched = Vec::new();
        for glob in unsure {
            let functions = objc::all_functions(m, glob.detail);
            if functions.iter().any(|function| glob.matches(function)) {
                continue;
            }
            let names = functions.into_iter().flat_map(|function| function.names);
            unmatched.push(Self {
                option: glob.option(),
                wanted: match glob.detail {
                    Detail::Calls => "function",
                    Detail::Instructions => "function or method of an image",
                },
                hint: match glob.text.contains("objc_msgSend") {
                    true => "; --trace=send,asm shows the messenger".to_owned(),
                    false => did_you_mean(&glob.text.replace('*', ""), names.collect()),
                },
                glob: glob.text,
            });
        }
        unmatched
    }

    /// Those that every run left unmatched.
    pub fn in_all<'a>(runs: impl IntoIterator<Item = &'a Vec<Self>>) -> Vec<Self> {
        let mut runs = runs.into_iter();
        let mut common = runs.next().cloned().unwrap_or_default();
        for run in runs {
            common.retain_mut(|kept| {
                let is_same = |it: &&Self| (it.option, &it.glob) == (kept.option, &kept.glob);
                let other = run.iter().find(is_same);
                if let Some(other) = other.filter(|_| kept.hint.is_empty()) {
                    kept.hint = other.hint.clone();
                }
                other.is_some()
            });
        }
        common
    }
}

impl Display for Unmatched {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let message = expr::describe_mismatch(self.option, &self.glob, self.wanted, &self.hint);
        f.write_str(&printable(&message))
    }
}

#[derive(Default)]
struct Owner {
    superclass: Option<String>,
    /// Of the instance methods, then of the class methods.
    selectors: [BTreeSet<String>; 2],
    /// objemu lacks the class, so it may have any method.
    is_missing: bool,
}

/// Classes, and categories as `Cat(Black)`.
#[derive(Default)]
pub struct Names(BTreeMap<String, Owner>);

impl Names {
    /// A saved trace tells of no names but those of its events.
    pub fn add_event(&mut self, event: &Event) {
        if let Some((class, is_meta, selector)) = event.method() {
            self.owner(class).selectors[usize::from(is_meta)].insert(selector.to_owned());
        } else if let Some(class) = event.class() {
            self.owner(class);
        }
    }

    fn owner(&mut self, name: &str) -> &mut Owner {
        self.0.entry(name.to_owned()).or_default()
    }

    fn add_members(&mut self, owner: &str, members: &Members) {
        for method in &members.methods {
            self.owner(owner).selectors[usize::from(method.is_meta)].insert(method.name.clone());
        }
    }

    fn of_guest(m: &mut Machine, filter: &Filter) -> Result<Self> {
        let mut names = Self::default();
        // The runtime has not read the classes and categories that were never used.
        for metadata in dyld::images(m).filter_map(|image| Metadata::read(&image.file).ok()) {
            for class in &metadata.classes {
                for name in class.mangled_name.iter().chain([&class.name]) {
                    names.owner(name).superclass = class.superclass.clone();
                    names.add_members(name, &class.members);
                }
            }
            for category in &metadata.categories {
                for name in category.class.iter().chain([&category.owner()]) {
                    names.add_members(name, &category.members);
                }
            }
        }
        let exports = dyld::system_exports(m);
        let mut classes = objc::named_classes(m);
        for name in objc::host_class_names(&exports) {
            classes.push(objc::host_class(m, name)?);
            let builder = ClassBuilder::describing(&exports, name);
            for (side, selectors) in names.owner(name).selectors.iter_mut().enumerate() {
                selectors.extend(builder.selectors(side == 1).map(str::to_owned));
            }
        }
        for class in classes {
            let (owner, superclass) = (names.owner(&class.name(m)?), class.superclass(m)?);
            if !superclass.is_nil() {
                owner.superclass = Some(superclass.name(m)?);
            }
            if class.is_realized(m)? {
                for (side, selectors) in [class, class.metaclass(m)?]
                    .iter()
                    .zip(&mut owner.selectors)
                {
                    for method in side.methods(m)? {
                        selectors.insert(method.selector(m)?.name(m)?);
                    }
                }
            }
        }
        let superclasses = names.0.values().filter_map(|it| it.superclass.clone());
        let mut mentioned = Vec::from_iter(superclasses.chain(names.0.keys().cloned()));
        mentioned.extend(filter.unmatched().map(|(_, it)| it.class.to_string()));
        for name in mentioned
            .iter()
            .filter(|it| objc::find_stand_in(m, it).is_some())
        {
            names.owner(name).is_missing = true;
        }
        Ok(names)
    }

    pub fn unmatched(&self, filter: &Filter) -> Vec<Unmatched> {
        let judge = |(option, pattern): (_, &Pattern)| {
            Some(Unmatched {
                option,
                glob: pattern.text.clone(),
                wanted: "class or method",
                hint: self.hint_unless_known(pattern)?,
            })
        };
        filter.unmatched().filter_map(judge).collect()
    }

    fn hint_unless_known(&self, pattern: &Pattern) -> Option<String> {
        let plain = |glob: &wildmatch::WildMatch| glob.to_string().replace('*', "");
        let names = self.0.keys().filter(|name| pattern.class.matches(name));
        let mut unvisited: Vec<_> = names.collect();
        let Some(&class) = unvisited.first() else {
            let public = self.0.keys().filter(|name| !name.starts_with('_'));
            // A class that was traced and is not known has been unloaded or disposed of.
            return (!pattern.has_met_its_class())
                .then(|| did_you_mean(&plain(&pattern.class), public.cloned().collect()));
        };
        if pattern.takes_every_selector() {
            return None;
        }
        let (mut visited, mut selectors, mut other_side) = (BTreeSet::new(), BTreeSet::new(), None);
        while let Some(name) = unvisited.pop() {
            let Some(owner) = self.0.get(name).filter(|_| visited.insert(name)) else {
                continue;
            };
            if owner.is_missing {
                return None;
            }
            unvisited.extend(&owner.superclass);
            for (is_meta, listed) in [false, true].into_iter().zip(&owner.selectors) {
                // Classes answer to their root's instance methods as well.
                let is_asked = pattern.takes_side(is_meta) || name == "NSObject" && !is_meta;
                match listed.iter().find(|it| pattern.selector.matches(it)) {
                    Some(_) if is_asked => return None,
                    Some(selector) => other_side = Some(method_name(class, is_meta, selector)),
                    None if is_asked => selectors.extend(listed.iter().cloned()),
                    None => {}
                }
            }
        }
        Some(match other_side {
            Some(method) => format!("; did you mean {method}?"),
            None => did_you_mean(&plain(&pattern.selector), selectors),
        })
    }
}
