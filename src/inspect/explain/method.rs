//! Explains one method.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};

use super::lists::{List, Lists, Origin};
use super::rule::Rule;
use super::{MERGING_NOTE, Query};
use crate::apple_api::PublicClass;
use crate::dyld;
use crate::expr::did_you_mean;
use crate::inspect::text::line;
use crate::machine::{Machine, Result, Stop};
use crate::objc::{self, Class, Release};
use crate::trace::method_name;

pub struct Explanation<'a> {
    method: String,
    selector: &'a str,
    release: Release,
    path: Vec<List<'a>>,
    /// A position in `path` for each definition. Never empty.
    definitions: Vec<usize>,
}

/// Without a sign, explains whichever of the instance method and the class method exist.
pub fn explain<'a>(
    m: &mut Machine,
    lists: &Lists<'a>,
    query: &'a Query,
    release: Release,
) -> Result<Vec<Explanation<'a>>> {
    let class = find_class(m, lists, &query.class)?;
    let (name, selector) = (lists.name(m, class)?, query.selector.as_str());
    let side = |is_meta| {
        let path = lists.search_path(m, class, is_meta)?;
        let definitions = path.iter().enumerate().flat_map(|(position, list)| {
            let matches = list.selectors.iter().filter(|&&listed| listed == selector);
            matches.map(move |_| position)
        });
        Ok(Explanation {
            method: method_name(&name, is_meta, selector),
            selector,
            release,
            definitions: definitions.collect(),
            path,
        })
    };
    let sides: Result<Vec<_>> = [false, true].into_iter().map(side).collect();
    let (asked, others): (Vec<_>, Vec<_>) = (sides?.into_iter()).partition(|side| {
        query
            .is_meta
            .is_none_or(|is_meta| is_meta == side.path[0].is_meta)
    });
    let is_found = |side: &Explanation| !side.definitions.is_empty();
    if asked.iter().any(is_found) {
        return Ok(asked.into_iter().filter(is_found).collect());
    }
    let searched = || asked.iter().flat_map(|side| &side.path);
    let is_on_device = |list: &List| {
        let is_system = matches!(list.origin, Origin::System | Origin::Missing);
        let public = PublicClass::named(&list.owner).filter(|_| is_system);
        public.is_some_and(|class| class.declarations(list.is_meta, selector).count() > 0)
    };
    if let Some(list) = searched().find(|list| is_on_device(list)) {
        let method = method_name(&list.owner, list.is_meta, selector);
        return Err(Stop::unimplemented(method));
    }
    let hint = match others.iter().find(|side| is_found(side)) {
        Some(other) => format!("; did you mean {}?", other.method),
        None => {
            let selectors = searched().flat_map(|list| &list.selectors);
            did_you_mean(selector, selectors.map(|&name| name.to_owned()).collect())
        }
    };
    let unknown = searched().find(|list| matches!(list.origin, Origin::Missing));
    let caveat = unknown.map(|list| format!(", unless {} has it, which objemu lacks", list.owner));
    let message = format!(
        "there is no method {}{}{hint}",
        asked[0].method,
        caveat.unwrap_or_default()
    );
    Err(match unknown {
        Some(_) => Stop::unimplemented(message),
        None => Stop::usage(message),
    })
}

fn find_class(m: &mut Machine, lists: &Lists, name: &str) -> Result<Class> {
    let catalog = lists.catalog;
    let mut names = BTreeSet::new();
    for class in catalog
        .guest_classes()
        .filter(|&class| catalog.is_kept(class))
    {
        let Some((_, definition)) = catalog.definition(class) else {
            continue;
        };
        if definition.name == name || definition.mangled_name.as_deref() == Some(name) {
            return Ok(class);
        }
        names.insert(definition.name.clone());
    }
    let exports = dyld::system_exports(m);
    if objc::host_class_names(&exports).any(|known| known == name) {
        return objc::host_class(m, name);
    }
    objc::find_stand_in(m, name).ok_or_else(|| {
        if PublicClass::named(name).is_some() {
            return Stop::unimplemented(format!("the class {name}"));
        }
        let public = objc::host_class_names(&exports).filter(|name| !name.starts_with('_'));
        names.extend(public.map(str::to_owned));
        Stop::usage(format!(
            "no class is named {name}{}",
            did_you_mean(name, names)
        ))
    })
}

impl Explanation<'_> {
    fn name_in(&self, list: &List) -> String {
        method_name(&list.owner, list.is_meta, self.selector)
    }

    fn write_path(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "\nsearch path in objc4-{}:", self.release)?;
        let width = self
            .path
            .iter()
            .map(|list| list.owner.chars().count())
            .max();
        let width = width.unwrap_or_default().min(60);
        for (position, list) in self.path.iter().enumerate() {
            let verdict = match self.definitions.binary_search(&position) {
                Ok(_) if position == self.definitions[0] => "wins",
                Ok(_) => "shadowed",
                Err(_) if matches!(list.origin, Origin::Missing) => "unknown",
                Err(_) => "",
            };
            let sign = if list.is_meta { '+' } else { '-' };
            line(
                f,
                format!(
                    "  {verdict:8}  {sign} {:width$}  in {}",
                    list.owner,
                    list.place()
                ),
            )?;
        }
        Ok(())
    }

    fn write_rules(&self, f: &mut Formatter, winner: &List) -> fmt::Result {
        let (mut rules, first) = (Vec::new(), &self.path[0]);
        if (winner.class, winner.is_meta) != (first.class, first.is_meta) {
            rules.push(Rule::Inheritance);
        }
        if self.definitions.len() > 1 {
            writeln!(f, "\nit shadows:")?;
        }
        for loser in self.definitions[1..]
            .iter()
            .map(|&position| &self.path[position])
        {
            let rule = Rule::between(winner, loser);
            line(
                f,
                format!(
                    "  {} in {}, by {}",
                    self.name_in(loser),
                    loser.place(),
                    rule.name()
                ),
            )?;
            if !rules.contains(&rule) {
                rules.push(rule);
            }
        }
        writeln!(f, "\nwhy:")?;
        if rules.is_empty() {
            writeln!(f, "  it is the only definition")?;
        }
        rules
            .iter()
            .try_for_each(|rule| writeln!(f, "  {}: {}", rule.name(), rule.meaning()))
    }
}

impl Display for Explanation<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let winner = &self.path[self.definitions[0]];
        line(
            f,
            format!(
                "{} runs {} in {}",
                self.method,
                self.name_in(winner),
                winner.place()
            ),
        )?;
        self.write_path(f)?;
        self.write_rules(f, winner)?;
        writeln!(f)?;
        if winner.is_meta && self.selector == "load" {
            writeln!(
                f,
                "note: this holds for a send. At launch the runtime calls every +load directly, in the order that `objemu inspect` lists."
            )?;
        }
        writeln!(f, "{MERGING_NOTE}")
    }
}
