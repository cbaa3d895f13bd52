//! The classes and methods to fuzz, from the images' metadata.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use wildmatch::WildMatch;

use super::dictionary::Dictionary;
use super::method::{Method, Role, is_spellable};
use super::value::Kind;
use crate::inspect::Catalog;
use crate::inspect::metadata::{self, Members};
use crate::objc::is_in_family;

/// Globs that choose the methods.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Selection {
    pub classes: Vec<String>,
    pub selectors: Vec<String>,
    /// Each matches a class, a selector or a whole `-[Cat sleep]`.
    pub excluded: Vec<String>,
}

#[derive(Default)]
pub struct Class {
    /// The class itself, and those of its ancestors that the images define.
    pub lineage: Vec<usize>,
    pub subclasses: Vec<usize>,
    pub initializers: Vec<usize>,
    /// Its own instance methods that were selected.
    pub selected: Vec<usize>,
    pub instance_selectors: IndexSet<String>,
    /// The fuzzer's own objects that are instances of it.
    pub kinds: Vec<Kind>,
}

pub struct Target {
    pub classes: IndexMap<String, Class>,
    /// By name. Besides the selected ones, it has those that make instances of every class.
    pub methods: IndexMap<String, Method>,
    pub selected: Vec<usize>,
    pub dictionary: Dictionary,
    /// The selectors that the images' protocols declare.
    pub protocol_selectors: IndexSet<String>,
}

struct Globs(Vec<WildMatch>);

impl Globs {
    fn new(patterns: &[String]) -> Self {
        Self(
            patterns
                .iter()
                .map(|glob| WildMatch::new(glob.trim()))
                .collect(),
        )
    }

    fn matches(&self, name: &str) -> bool {
        self.0.iter().any(|glob| glob.matches(name))
    }
}

/// What the images say about one class.
#[derive(Default)]
struct Declared<'a> {
    superclass: Option<&'a str>,
    /// Its categories' and its own, each with whether it is of the main image.
    members: Vec<(&'a Members, bool)>,
}

impl Target {
    pub fn find(catalog: &Catalog, selection: &Selection) -> Self {
        let declared = declared_classes(catalog);
        let protocols = catalog
            .entries
            .iter()
            .flat_map(|entry| &entry.metadata.protocols);
        let protocol_methods: Vec<_> = protocols.flat_map(|it| &it.members.methods).collect();
        let mut target = Self {
            classes: (declared
                .keys()
                .map(|name| ((*name).to_owned(), Class::default())))
            .collect(),
            methods: IndexMap::new(),
            selected: Vec::new(),
            dictionary: Dictionary::read(catalog),
            protocol_selectors: protocol_methods.iter().map(|it| it.name.clone()).collect(),
        };
        target.link_classes(&declared);
        let chooser = Chooser::new(selection, &target);
        let extended: FxHashMap<_, _> = (protocol_methods.iter())
            .map(|method| (method.name.as_str(), method.types.as_str()))
            .collect();
        for (class, (name, declaration)) in declared.iter().enumerate() {
            for &(members, is_in_main_image) in &declaration.members {
                let setters = setter_types(members);
                for method in &members.methods {
                    let hints = (setters.get(&method.name).map(String::as_str))
                        .or(extended.get(method.name.as_str()).copied());
                    if let Some(method) = Method::new(name, class, method, hints) {
                        let is_selected = chooser.selects(&method, is_in_main_image);
                        target.add(method, &chooser, is_selected);
                    }
                }
            }
        }
        target.inherit_initializers(&chooser);
        target
    }

    fn link_classes(&mut self, declared: &IndexMap<&str, Declared>) {
        for (class, (name, declaration)) in declared.iter().enumerate() {
            let parent = |&class: &usize| declared.get_index_of(declared[class].superclass?);
            // Two images may define classes of one name, which could close a cycle.
            let lineage: Vec<_> = std::iter::successors(Some(class), parent)
                .take(64)
                .collect();
            if let Some(&superclass) = lineage.get(1) {
                self.classes[superclass].subclasses.push(class);
            }
            let selectors = (declaration.members.iter()).flat_map(|(it, _)| it.selectors(false));
            let class = &mut self.classes[class];
            class.lineage = lineage;
            class.instance_selectors = selectors.map(str::to_owned).collect();
            class.kinds = Kind::ALL.into_iter().filter(|it| it.is_a(name)).collect();
        }
    }

    fn add(&mut self, method: Method, chooser: &Chooser, is_selected: bool) {
        let class_name = self.class_name(method.class);
        if chooser.excludes(class_name, &method) || self.methods.contains_key(&method.name) {
            return;
        }
        let is_public = !method.selector.starts_with('_');
        let makes_object = method.role != Role::Instance && method.result.is_object();
        if !(is_selected || makes_object && is_public) {
            return;
        }
        let (position, class) = (self.methods.len(), &mut self.classes[method.class]);
        match method.role {
            Role::Initializer => class.initializers.push(position),
            Role::Instance => class.selected.push(position),
            Role::Class => {}
        }
        self.selected.extend(is_selected.then_some(position));
        self.methods.insert(method.name.clone(), method);
    }

    /// A class with no initializer of its own has its nearest ancestor's. Plain -init is used only
    /// where none is declared, as it would bypass a designated one.
    fn inherit_initializers(&mut self, chooser: &Chooser) {
        let declares_one = |class: &Class| {
            (class.instance_selectors.iter()).any(|selector| is_in_family(selector, "init"))
        };
        for class in 0..self.classes.len() {
            let lineage = &self.classes[class].lineage;
            let source = lineage.iter().find(|&&it| declares_one(&self.classes[it]));
            if source == Some(&class) || !self.classes[class].kinds.is_empty() {
                continue;
            }
            let name = self.class_name(class).to_owned();
            let inherited: Vec<_> = match source {
                Some(&source) => (self.classes[source].initializers.iter())
                    .map(|&method| self.methods[method].inherited_by(&name, class))
                    .collect(),
                None => Method::plain_initializer(&name, class)
                    .into_iter()
                    .collect(),
            };
            for method in inherited {
                self.add(method, chooser, false);
            }
        }
    }

    pub fn class_name(&self, class: usize) -> &str {
        self.classes.get_index(class).map_or("", |(name, _)| name)
    }

    pub fn inherits(&self, class: usize, ancestor: usize) -> bool {
        self.classes[class].lineage.contains(&ancestor)
    }
}

/// Leaves out Swift's classes, which need its runtime, and names that no source could spell.
fn declared_classes(catalog: &Catalog) -> IndexMap<&str, Declared<'_>> {
    let mut declared: IndexMap<&str, Declared> = IndexMap::new();
    for (position, entry) in catalog.entries.iter().enumerate() {
        for category in entry.metadata.categories.iter().rev() {
            if let Some(class) = &category.class {
                let members = &mut declared.entry(class).or_default().members;
                members.push((&category.members, position == 0));
            }
        }
        for class in entry.metadata.classes.iter().filter(|it| !it.is_swift) {
            let declaration = declared.entry(&class.name).or_default();
            declaration.superclass = class.superclass.as_deref();
            declaration.members.push((&class.members, position == 0));
        }
    }
    declared.retain(|name, _| is_spellable(name));
    declared
}

/// A property's attributes name the class that its setter takes.
fn setter_types(members: &Members) -> FxHashMap<String, String> {
    let setter = |property: &metadata::Property| {
        let ty = property.attributes.strip_prefix('T')?.split(',').next()?;
        let mut letters = property.name.chars();
        let first = letters.next()?.to_ascii_uppercase();
        Some((
            format!("set{first}{}:", letters.as_str()),
            format!("v@:{ty}"),
        ))
    };
    members.properties.iter().filter_map(setter).collect()
}

struct Chooser {
    /// `None` stands for the classes of the main image.
    classes: Option<Vec<bool>>,
    /// The ancestors of chosen classes, whose instance methods those inherit.
    ancestors: Vec<bool>,
    selectors: Globs,
    excluded: Globs,
}

impl Chooser {
    fn new(selection: &Selection, target: &Target) -> Self {
        let globs = Globs::new(&selection.classes);
        let chosen: Vec<_> = target.classes.keys().map(|it| globs.matches(it)).collect();
        let mut ancestors = vec![false; chosen.len()];
        for (class, _) in target.classes.values().zip(&chosen).filter(|(_, is)| **is) {
            class.lineage.iter().for_each(|&it| ancestors[it] = true);
        }
        Self {
            classes: (!selection.classes.is_empty()).then_some(chosen),
            ancestors,
            selectors: Globs::new(&selection.selectors),
            excluded: Globs::new(&selection.excluded),
        }
    }

    fn excludes(&self, class: &str, method: &Method) -> bool {
        [class, &method.selector, &method.name]
            .iter()
            .any(|name| self.excluded.matches(name))
    }

    fn selects(&self, method: &Method, is_in_main_image: bool) -> bool {
        let is_of_class = match &self.classes {
            None => is_in_main_image,
            Some(chosen) => {
                chosen[method.class]
                    || method.role == Role::Instance && self.ancestors[method.class]
            }
        };
        // A private method may rely on what its public callers have checked.
        let is_of_selector = match self.selectors.0.is_empty() {
            true => !method.selector.starts_with('_'),
            false => self.selectors.matches(&method.selector),
        };
        is_of_class && is_of_selector
    }
}
