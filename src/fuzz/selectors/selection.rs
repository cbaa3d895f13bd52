//! `--class`, `--selector` and `--exclude`: which methods they choose, and what each asks for.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use wildmatch::WildMatch;

use super::method::{Role, split_name};
use super::target::{Candidate, Target};
use crate::expr::did_you_mean;

/// Globs that choose the methods.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Selection {
    pub classes: Vec<String>,
    pub selectors: Vec<String>,
    /// Each matches a class, a selector or a whole `-[Cat sleep]`.
    pub excluded: Vec<String>,
    /// The names or prototypes of C functions. Alone, they leave out every method.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub functions: Vec<String>,
}

/// Methods of which at least one must be checked for a campaign to pass.
pub struct Demand {
    /// The option that asks for them, unless they are all that are selected.
    pub option: Option<String>,
    /// Positions in the target's candidates.
    pub members: Vec<usize>,
}

struct Globs(Vec<WildMatch>);

impl Globs {
    fn new(patterns: &[String]) -> Self {
        let glob = |pattern: &String| WildMatch::new(pattern.trim());
        Self(patterns.iter().map(glob).collect())
    }

    fn one(pattern: &String) -> Self {
        Self::new(std::slice::from_ref(pattern))
    }

    fn matches(&self, name: &str) -> bool {
        self.0.iter().any(|glob| glob.matches(name))
    }

    /// For each of the target's classes, whether it or one of its descendants matches.
    fn ancestors(&self, target: &Target) -> Vec<bool> {
        let mut ancestors = vec![false; target.classes.len()];
        for (_, class) in target.classes.iter().filter(|(it, _)| self.matches(it)) {
            class.lineage.iter().for_each(|&it| ancestors[it] = true);
        }
        ancestors
    }
}

pub struct Chooser {
    /// None stands for the classes of the main image.
    classes: Globs,
    /// The ancestors of chosen classes, whose instance methods those inherit.
    ancestors: Vec<bool>,
    selectors: Globs,
    excluded: Globs,
    names_functions: bool,
}

impl Chooser {
    pub fn new(selection: &Selection, target: &Target) -> Self {
        let classes = Globs::new(&selection.classes);
        Self {
            ancestors: classes.ancestors(target),
            classes,
            selectors: Globs::new(&selection.selectors),
            excluded: Globs::new(&selection.excluded),
            names_functions: !selection.functions.is_empty(),
        }
    }

    /// `name` is as `-[Cat sleep]`.
    pub fn excludes(&self, name: &str) -> bool {
        let (class, selector) = split_name(name);
        [class, selector, name]
            .iter()
            .any(|it| self.excluded.matches(it))
    }

    pub fn names_selectors(&self) -> bool {
        !self.selectors.0.is_empty()
    }

    pub fn selects(&self, method: &Candidate, is_in_main_image: bool) -> bool {
        let (class, selector) = split_name(&method.name);
        let is_of_class = match self.classes.0.is_empty() {
            true => is_in_main_image && (!self.names_functions || self.names_selectors()),
            false => self.classes.matches(class) || method.is_inherited_by(&self.ancestors),
        };
        // A private method may rely on what its public callers have checked.
        let is_of_selector = match self.names_selectors() {
            true => self.selectors.matches(selector),
            false => !selector.starts_with('_'),
        };
        is_of_class && is_of_selector && !self.excludes(&method.name)
    }
}

/// Why a glob matches none of the names, if it does not.
fn mismatch(glob: &String, noun: &str, names: &BTreeSet<&str>) -> Option<String> {
    let globs = Globs::one(glob);
    (!names.iter().any(|name| globs.matches(name))).then(|| {
        let names = names.iter().map(|&name| name.to_owned()).collect();
        let hint = did_you_mean(&glob.trim().replace(['*', '?'], ""), names);
        format!("it matches no {noun}{hint}")
    })
}

impl Selection {
    pub fn names_nothing(&self) -> bool {
        self.classes.is_empty() && self.selectors.is_empty() && self.functions.is_empty()
    }

    /// Refuses each glob that has no effect.
    pub fn demands(&self, target: &Target) -> Result<Vec<Demand>, String> {
        if let Some(problem) = &target.bad_function {
            return Err(problem.clone());
        }
        let classes = BTreeSet::from_iter(target.all_classes.iter().map(String::as_str));
        let methods = target.all_methods.iter().map(String::as_str);
        let selectors = BTreeSet::from_iter(methods.clone().map(|name| split_name(name).1));
        let refusal = |option: &str, problem: Option<String>| {
            let problem = problem.as_deref().unwrap_or(
                "what it matches has none, or only those that are private or that another option leaves out",
            );
            format!("no Objective-C method is selected by {option}: {problem}")
        };
        let named = |option: &str, glob: &String| format!("--{option} '{glob}'");
        // A misspelt glob leaves the others nothing to select, so it is blamed first.
        for (option, globs, names) in [
            ("class", &self.classes, &classes),
            ("selector", &self.selectors, &selectors),
        ] {
            for glob in globs {
                if let problem @ Some(_) = mismatch(glob, option, names) {
                    return Err(refusal(&named(option, glob), problem));
                }
            }
        }
        if !self.excluded.is_empty() {
            let names = methods.chain(classes).chain(selectors).collect();
            for glob in &self.excluded {
                if let Some(problem) = mismatch(glob, "class, selector or method", &names) {
                    return Err(format!("{}: {problem}", named("exclude", glob)));
                }
            }
        }
        // The functions come last.
        let functions = target.candidates.len() - self.functions.len()..target.candidates.len();
        let among = |test: &dyn Fn(&Candidate) -> bool| -> Vec<usize> {
            let all = 0..functions.start;
            all.filter(|&it| test(&target.candidates[it])).collect()
        };
        let of_class = |glob| {
            let globs = Globs::one(glob);
            let mut own = among(&|it| globs.matches(split_name(&it.name).0));
            // What a class inherits may have run only on others, so it counts for want of better.
            if own.iter().all(|&it| makes_receivers(target, it)) {
                let ancestors = globs.ancestors(target);
                own.extend(among(&|it| it.is_inherited_by(&ancestors)));
            }
            (Some(named("class", glob)), own)
        };
        let of_selector = |glob| {
            let globs = Globs::one(glob);
            let members = among(&|it| globs.matches(split_name(&it.name).1));
            (Some(named("selector", glob)), members)
        };
        let mut groups: Vec<_> = (self.classes.iter().map(of_class))
            .chain(self.selectors.iter().map(of_selector))
            .chain(
                (self.functions.iter().zip(functions.clone()))
                    .map(|(it, member)| (Some(named("function", it)), vec![member])),
            )
            .collect();
        if groups.is_empty() {
            groups.push((None, among(&|_| true)));
        }
        let demand = |(option, members): (Option<String>, Vec<usize>)| {
            match &option {
            Some(option) if members.is_empty() => Err(refusal(option, None)),
            None if members.is_empty() => Err(
                "no Objective-C method is selected; `objemu inspect` lists those of an image, and --function takes a C function"
                    .to_owned(),
            ),
            _ => Ok(Demand {
                option,
                members: self.those_that_count(target, members),
            }),
        }
        };
        groups.into_iter().map(demand).collect()
    }

    /// That a receiver was made checks nothing, unless making one is all that was asked for.
    fn those_that_count(&self, target: &Target, members: Vec<usize>) -> Vec<usize> {
        let (mut makers, others): (Vec<_>, Vec<_>) =
            (members.into_iter()).partition(|&it| makes_receivers(target, it));
        if !others.is_empty() {
            return others;
        }
        if self.selectors.is_empty() {
            makers.retain(|&it| target.candidates[it].name.contains(':'));
        }
        makers
    }
}

fn makes_receivers(target: &Target, candidate: usize) -> bool {
    let Ok(&method) = target.candidates[candidate].method.as_ref() else {
        return false;
    };
    let method = &target.methods[method];
    match method.role {
        Role::Initializer => true,
        Role::Class => {
            method.result.is_object() && !target.classes[method.class].selected.is_empty()
        }
        Role::Instance | Role::Function => false,
    }
}
