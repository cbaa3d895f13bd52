//! Each class's method lists, in the order in which the runtime searches them.

use indexmap::IndexMap;

use crate::dyld;
use crate::inspect::Catalog;
use crate::inspect::catalog::Entry;
use crate::inspect::metadata::Category;
use crate::machine::{Machine, Result};
use crate::objc::{self, Class, ClassBuilder};

#[derive(Clone, Copy)]
pub enum Origin<'a> {
    Category(&'a Entry),
    Class(&'a Entry),
    System,
    /// A class that nothing defines.
    Missing,
}

pub struct List<'a> {
    pub class: Class,
    pub is_meta: bool,
    /// `Cat` or `Cat(White)`.
    pub owner: String,
    pub origin: Origin<'a>,
    pub selectors: Vec<&'a str>,
}

impl List<'_> {
    pub fn place(&self) -> &str {
        match self.origin {
            Origin::Category(entry) | Origin::Class(entry) => entry.image.name(),
            Origin::System => "the system",
            Origin::Missing => "a missing library",
        }
    }
}

pub struct Lists<'a> {
    pub(super) catalog: &'a Catalog,
    /// In search order.
    pub(super) categories: IndexMap<Class, Vec<(&'a Entry, &'a Category)>>,
}

impl<'a> Lists<'a> {
    /// The runtime reads images last to first and puts each category before those read earlier.
    pub fn new(m: &Machine, catalog: &'a Catalog) -> Result<Self> {
        let mut categories: IndexMap<_, Vec<_>> = IndexMap::new();
        for entry in &catalog.entries {
            for category in entry.metadata.categories.iter().rev() {
                let class = entry.class_of(m, category)?;
                let is_known = catalog.definition(class).is_some() || is_ours(m, class);
                if is_known && catalog.is_kept(class) {
                    categories.entry(class).or_default().push((entry, category));
                }
            }
        }
        Ok(Self {
            catalog,
            categories,
        })
    }

    pub(super) fn name(&self, m: &Machine, class: Class) -> Result<String> {
        match self.catalog.definition(class) {
            Some((_, definition)) => Ok(definition.name.clone()),
            None => class.name(m),
        }
    }

    /// The lists of a class, or of its metaclass. The last is the class's own.
    pub(super) fn own(&self, m: &Machine, class: Class, is_meta: bool) -> Result<Vec<List<'a>>> {
        let name = self.name(m, class)?;
        let categories = self.categories.get(&class).into_iter().flatten();
        let mut lists: Vec<_> = categories
            .map(|&(entry, category)| List {
                class,
                is_meta,
                owner: format!("{name}({})", category.name),
                origin: Origin::Category(entry),
                selectors: category.members.selectors(is_meta).collect(),
            })
            .filter(|list| !list.selectors.is_empty())
            .collect();
        let (origin, selectors) = match self.catalog.definition(class) {
            Some((entry, definition)) => (
                Origin::Class(entry),
                definition.members.selectors(is_meta).collect(),
            ),
            None if objc::find_stand_in(m, &name) == Some(class) => (Origin::Missing, Vec::new()),
            None => (Origin::System, system_selectors(m, &name, is_meta)),
        };
        lists.push(List {
            class,
            is_meta,
            owner: name,
            origin,
            selectors,
        });
        Ok(lists)
    }

    /// The class and its superclasses, as far as metadata tells: Swift sets some at run time.
    pub(super) fn ancestry(&self, m: &Machine, mut class: Class) -> Result<Vec<Class>> {
        let mut classes = Vec::new();
        while self.catalog.definition(class).is_some() || is_ours(m, class) {
            classes.push(class);
            class = class.superclass(m)?;
        }
        Ok(classes)
    }

    /// Every list that a send searches. The root metaclass inherits from the root class.
    pub(super) fn search_path(
        &self,
        m: &Machine,
        class: Class,
        is_meta: bool,
    ) -> Result<Vec<List<'a>>> {
        let ancestry = self.ancestry(m, class)?;
        let root = ancestry
            .last()
            .filter(|_| is_meta)
            .map(|&root| (root, false));
        let mut path = Vec::new();
        for (class, is_meta) in ancestry.iter().map(|&class| (class, is_meta)).chain(root) {
            path.extend(self.own(m, class, is_meta)?);
        }
        Ok(path)
    }
}

/// A pointer in a corrupt image can lead to any of objemu's symbols, class or not.
pub(super) fn is_ours(m: &Machine, class: Class) -> bool {
    let is_named = |name: String| {
        objc::find_stand_in(m, &name) == Some(class)
            || dyld::system_exports(m).contains(&format!("OBJC_CLASS_$_{name}"))
    };
    !class.is_nil() && class.is_host() && class.name(m).is_ok_and(is_named)
}

pub(super) fn system_selectors(m: &Machine, class: &str, is_meta: bool) -> Vec<&'static str> {
    let methods = ClassBuilder::describing(&dyld::system_exports(m), class);
    methods.selectors(is_meta).collect()
}
