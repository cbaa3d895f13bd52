//! Finds every method that a category takes from another category, its class or the system.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display, Formatter};

use indexmap::IndexSet;
use wildmatch::WildMatch;

use super::MERGING_NOTE;
use super::lists::{List, Lists, Origin};
use super::rule::Rule;
use crate::inspect::text::line;
use crate::machine::{Machine, Result};
use crate::objc::Class;
use crate::trace::method_name;

#[derive(Default)]
pub struct Collisions {
    /// Sorted by class, then by selector. Each has its name, then a heading and a line for each loser.
    found: BTreeSet<(String, String, String, Vec<String>)>,
    allowed: usize,
    /// Classes that have categories, and that objemu lacks.
    unchecked: BTreeSet<String>,
}

impl Collisions {
    pub fn find(m: &Machine, lists: &Lists) -> Result<Self> {
        let mut collisions = Self::default();
        let extended = lists.categories.keys().copied();
        let classes: IndexSet<_> = extended.chain(lists.catalog.guest_classes()).collect();
        for class in classes
            .into_iter()
            .filter(|&class| lists.catalog.is_kept(class))
        {
            for is_meta in [false, true] {
                collisions.check(m, lists, class, is_meta)?;
            }
        }
        Ok(collisions)
    }

    /// Takes out the methods that match, so that CI can fail on new collisions alone.
    pub fn allow(&mut self, globs: &[String]) {
        for glob in globs {
            let glob = WildMatch::new(&Vec::from_iter(glob.split_whitespace()).join(" "));
            let before = self.found.len();
            self.found.retain(|(_, _, method, _)| !glob.matches(method));
            self.allowed += before - self.found.len();
        }
    }

    pub fn is_empty(&self) -> bool {
        self.found.is_empty()
    }

    fn check(&mut self, m: &Machine, lists: &Lists, class: Class, is_meta: bool) -> Result<()> {
        let name = lists.name(m, class)?;
        let mut searched = lists.own(m, class, is_meta)?;
        match searched.last().map(|list| list.origin) {
            Some(Origin::Missing) => _ = self.unchecked.insert(name.clone()),
            // The system may define a method further down its hierarchy than objemu does.
            Some(Origin::System) => {
                for ancestor in lists.ancestry(m, class)?.into_iter().skip(1) {
                    searched.extend(lists.own(m, ancestor, is_meta)?.pop());
                }
            }
            _ => {}
        }
        let mut definitions: BTreeMap<&str, Vec<&List>> = BTreeMap::new();
        for list in &searched {
            for selector in &list.selectors {
                definitions.entry(selector).or_default().push(list);
            }
        }
        for (selector, definitions) in definitions {
            let (winner, losers) = (definitions[0], &definitions[1..]);
            // Every +load is called, so none is lost.
            let is_load = is_meta && selector == "load";
            if losers.is_empty() || is_load || matches!(winner.origin, Origin::System) {
                continue;
            }
            let describe = |list: &List| {
                format!(
                    "{} in {}",
                    method_name(&list.owner, is_meta, selector),
                    list.place()
                )
            };
            let method = method_name(&name, is_meta, selector);
            let mut lines = vec![format!("{method} runs {}", describe(winner))];
            lines.extend(losers.iter().map(|loser| {
                format!(
                    "  shadows {}, by {}",
                    describe(loser),
                    Rule::between(winner, loser).name()
                )
            }));
            self.found
                .insert((name.clone(), selector.to_owned(), method, lines));
        }
        Ok(())
    }
}

impl Display for Collisions {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        for (.., lines) in &self.found {
            lines.iter().try_for_each(|text| line(f, text))?;
            writeln!(f)?;
        }
        match self.found.len() {
            0 if self.allowed > 0 => writeln!(f, "every collision is allowed")?,
            0 => writeln!(f, "no category collides with or replaces a method")?,
            1 => writeln!(f, "1 method has colliding definitions")?,
            count => writeln!(f, "{count} methods have colliding definitions")?,
        }
        if self.allowed > 0 {
            writeln!(f, "note: --allow hides {}", self.allowed)?;
        }
        if !self.unchecked.is_empty() {
            let names = Vec::from_iter(self.unchecked.iter().map(String::as_str)).join(", ");
            line(
                f,
                format!(
                    "note: objemu lacks these classes, so their categories were checked only against each other: {names}"
                ),
            )?;
        }
        writeln!(f, "{MERGING_NOTE}")
    }
}
