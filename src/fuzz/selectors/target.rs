//! The classes and methods to fuzz, from the images' metadata.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxHashMap, FxHashSet};

use super::dictionary::Dictionary;
use super::direct::classes_with_direct_initializers;
use super::function::{self, functions_of};
use super::method::{Method, Parameter, Role, is_reserved, is_spellable, split_name};
use super::naming::Nouns;
use super::selection::{Chooser, Selection};
use super::shortfall::{Cause, Shortfall};
use super::value::Kind;
use crate::inspect::Catalog;
use crate::inspect::metadata::{self, Members};
use crate::objc::is_in_family;
use crate::trace::method_name;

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
    /// Why the fuzzer cannot send one of its initializers.
    pub unsendable_initializer: Option<Shortfall>,
}

/// A method that is asked for, whether or not it can be fuzzed.
pub struct Candidate {
    /// As `-[Cat sleep]`.
    pub name: String,
    /// Of its code.
    pub address: Option<u64>,
    /// For one that subclasses inherit, the position of its class.
    heritage: Option<usize>,
    /// Its position in [`Target::methods`], or why it has none.
    pub method: Result<usize, Shortfall>,
}

impl Candidate {
    fn new(
        class: &str,
        definition: &metadata::Method,
        image: Image,
        method: Result<usize, Shortfall>,
    ) -> Self {
        Self {
            name: method_name(class, definition.is_meta, &definition.name),
            address: definition
                .offset
                .map(|offset| image.base.wrapping_add(offset)),
            heritage: None,
            method,
        }
    }

    /// `ancestors` has a flag for each class.
    pub fn is_inherited_by(&self, ancestors: &[bool]) -> bool {
        self.heritage.is_some_and(|class| ancestors[class])
    }
}

pub struct Target {
    pub classes: IndexMap<String, Class>,
    /// By name. Besides the selected ones, it has those that make instances of every class.
    pub methods: IndexMap<String, Method>,
    pub selected: Vec<usize>,
    pub candidates: Vec<Candidate>,
    /// The names of all that the images have, selected or not.
    pub all_classes: FxHashSet<String>,
    pub all_methods: FxHashSet<String>,
    pub all_functions: FxHashSet<String>,
    /// What is wrong with a `--function`.
    pub bad_function: Option<String>,
    pub dictionary: Dictionary,
    /// The selectors that the images' protocols declare.
    pub protocol_selectors: IndexSet<String>,
}

#[derive(Clone, Copy)]
struct Image {
    base: u64,
    is_main: bool,
}

impl Image {
    fn at(catalog: &Catalog, position: usize) -> Self {
        Self {
            base: catalog.entries[position].image.base,
            is_main: position == 0,
        }
    }
}

/// What the images say about one class.
#[derive(Default)]
struct Declared<'a> {
    superclass: Option<&'a str>,
    /// Its categories' and its own.
    members: Vec<(&'a Members, Image)>,
}

impl Declared<'_> {
    fn adopts(&self, protocol: &str) -> bool {
        let mut protocols = self.members.iter().flat_map(|(it, _)| &it.protocols);
        protocols.any(|it| it == protocol)
    }
}

impl Target {
    pub fn find(catalog: &Catalog, selection: &Selection) -> Self {
        let mut declared = declared_classes(catalog);
        let unspellable: Vec<_> = declared
            .extract_if(.., |name, _| !is_spellable(name))
            .collect();
        let protocols = catalog
            .entries
            .iter()
            .flat_map(|entry| &entry.metadata.protocols);
        let protocol_methods: Vec<_> = protocols
            .flat_map(|it| {
                it.members
                    .methods
                    .iter()
                    .map(|method| (it.name.as_str(), method))
            })
            .collect();
        let mut target = Self {
            classes: (declared
                .keys()
                .map(|name| ((*name).to_owned(), Class::default())))
            .collect(),
            methods: IndexMap::new(),
            selected: Vec::new(),
            candidates: Vec::new(),
            all_classes: declared.keys().map(|&name| name.to_owned()).collect(),
            all_methods: FxHashSet::default(),
            all_functions: (catalog.entries.iter())
                .flat_map(|entry| functions_of(&entry.image.file))
                .map(|(name, _)| name.to_owned())
                .collect(),
            bad_function: None,
            dictionary: Dictionary::read(catalog),
            protocol_selectors: protocol_methods
                .iter()
                .map(|it| it.1.name.clone())
                .collect(),
        };
        target.link_classes(&declared);
        let chooser = Chooser::new(selection, &target);
        let extended: FxHashMap<_, _> = (protocol_methods.iter())
            .map(|&(protocol, method)| (method.name.as_str(), (protocol, method.types.as_str())))
            .collect();
        let nouns = Nouns::of(declared.keys().copied());
        for (class, (name, declaration)) in declared.iter().enumerate() {
            let properties = property_classes(declaration);
            for &(members, image) in &declaration.members {
                let setters = setter_types(members);
                for method in &members.methods {
                    let is_initializer = !method.is_meta && is_in_family(&method.name, "init");
                    // Unrelated classes share the names of initializers, and take other classes.
                    let is_promised =
                        |it: &&(&str, &str)| !is_initializer || declaration.adopts(it.0);
                    let promised = extended.get(method.name.as_str()).filter(is_promised);
                    let hints = (setters.get(&method.name).map(String::as_str))
                        .or(promised.map(|&(_, types)| types));
                    let sendable = Method::new(name, class, method, hints);
                    let position =
                        (sendable.as_ref().map(|_| target.methods.len())).map_err(Shortfall::clone);
                    let mut candidate = Candidate::new(name, method, image, position);
                    let is_inherited = (sendable.as_ref())
                        .map_or(!method.is_meta && !is_initializer, |it| {
                            it.role == Role::Instance
                        });
                    candidate.heritage = is_inherited.then_some(class);
                    match sendable {
                        Ok(mut method) => {
                            method.address = candidate.address;
                            method.guess_classes(|keyword| nouns.class_for(keyword, &properties));
                            let is_selected = chooser.selects(&candidate, image.is_main);
                            if target.add(method, &chooser, is_selected) && is_selected {
                                target.candidates.push(candidate);
                            }
                        }
                        Err(reason) => {
                            if is_initializer {
                                target.classes[class].unsendable_initializer =
                                    Some(reason.so(&candidate.name));
                            }
                            target.leave_out(candidate, &chooser, image);
                        }
                    }
                }
            }
        }
        target.inherit_initializers(&chooser, &classes_with_direct_initializers(catalog));
        let nameless = Cause::Gap.because("no source could spell the name of its class");
        for (name, declaration) in unspellable {
            for (members, image) in declaration.members {
                target.leave_out_class(name, members, &chooser, image, &nameless);
            }
        }
        let swift = Cause::Gap.because("its class is Swift's, and objemu has no Swift runtime");
        for (position, entry) in catalog.entries.iter().enumerate() {
            for class in entry.metadata.classes.iter().filter(|it| it.is_swift) {
                let image = Image::at(catalog, position);
                target.leave_out_class(&class.name, &class.members, &chooser, image, &swift);
            }
        }
        target.add_functions(catalog, &selection.functions);
        target
    }

    /// They belong to a class with no name.
    fn add_functions(&mut self, catalog: &Catalog, prototypes: &[String]) {
        for prototype in prototypes {
            let class = self.classes.insert_full(String::new(), Class::default()).0;
            let found = function::find(prototype, catalog, self, class).and_then(|function| {
                match self.methods.contains_key(&function.name) {
                    true => Err("it is named twice".to_owned()),
                    false => Ok(function),
                }
            });
            match found {
                Ok(function) => {
                    self.selected.push(self.methods.len());
                    self.candidates.push(Candidate {
                        name: function.name.clone(),
                        address: function.address,
                        heritage: None,
                        method: Ok(self.methods.len()),
                    });
                    self.methods.insert(function.name.clone(), function);
                }
                Err(problem) => {
                    let problem = format!("--function '{prototype}': {problem}");
                    self.bad_function.get_or_insert(problem);
                }
            }
        }
    }

    /// Whether all that is selected is one function that needs no objects, as a harness is.
    pub fn is_one_plain_function(&self) -> bool {
        let takes_object = |it: &Parameter| it.ty.is_object();
        matches!(self.selected[..], [only] if self.methods[only].role == Role::Function
            && !self.methods[only].parameters.iter().any(takes_object))
    }

    fn leave_out_class(
        &mut self,
        name: &str,
        members: &Members,
        chooser: &Chooser,
        image: Image,
        reason: &Shortfall,
    ) {
        self.all_classes.insert(name.to_owned());
        for method in &members.methods {
            let candidate = Candidate::new(name, method, image, Err(reason.clone()));
            self.leave_out(candidate, chooser, image);
        }
    }

    /// Nobody expects the runtime's own methods to be fuzzed, unless a glob names them.
    fn leave_out(&mut self, candidate: Candidate, chooser: &Chooser, image: Image) {
        let is_expected = !is_reserved(split_name(&candidate.name).1) || chooser.names_selectors();
        if self.all_methods.insert(candidate.name.clone())
            && is_expected
            && chooser.selects(&candidate, image.is_main)
        {
            self.candidates.push(candidate);
        }
    }

    /// Whether the images have it, selected or not.
    pub fn has_method(&self, name: &str) -> bool {
        let (class, selector) = split_name(name);
        let lineage = self.classes.get(class).map_or(&[][..], |it| &it.lineage);
        let declares = |&it: &usize| self.classes[it].instance_selectors.contains(selector);
        self.all_methods.contains(name)
            || self.all_functions.contains(name)
            || is_in_family(selector, "init") && lineage.iter().any(declares)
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

    /// Gives whether the method was wanted.
    fn add(&mut self, method: Method, chooser: &Chooser, is_selected: bool) -> bool {
        self.all_methods.insert(method.name.clone());
        if chooser.excludes(&method.name) || self.methods.contains_key(&method.name) {
            return false;
        }
        let is_public = !method.selector.starts_with('_');
        let makes_object = method.role != Role::Instance && method.result.is_object();
        if !(is_selected || makes_object && is_public) {
            return false;
        }
        let (position, class) = (self.methods.len(), &mut self.classes[method.class]);
        match method.role {
            Role::Initializer => class.initializers.push(position),
            Role::Instance => class.selected.push(position),
            Role::Class | Role::Function => {}
        }
        self.selected.extend(is_selected.then_some(position));
        self.methods.insert(method.name.clone(), method);
        true
    }

    /// A class with no initializer of its own has its nearest ancestor's. Plain -init is used only
    /// where none is declared, as it would bypass a designated one. So would either, for a class
    /// among `direct`: only stored inputs use that.
    fn inherit_initializers(&mut self, chooser: &Chooser, direct: &FxHashSet<&str>) {
        let declares_one = |class: &Class| {
            (class.instance_selectors.iter()).any(|selector| is_in_family(selector, "init"))
        };
        for class in 0..self.classes.len() {
            let lineage = &self.classes[class].lineage;
            let source = lineage.iter().find(|&&it| declares_one(&self.classes[it]));
            if source == Some(&class) || !self.classes[class].kinds.is_empty() {
                continue;
            }
            let mut heirs = lineage.iter().take_while(|&it| Some(it) != source);
            let skips_initializer = heirs.any(|&it| direct.contains(self.class_name(it)));
            let name = self.class_name(class).to_owned();
            let inherited: Vec<_> = match source {
                Some(&source) => (self.classes[source].initializers.iter())
                    .map(|&method| self.methods[method].inherited_by(&name, class))
                    .collect(),
                None => Method::plain_initializer(&name, class)
                    .into_iter()
                    .collect(),
            };
            for mut method in inherited {
                method.skips_initializer = skips_initializer;
                self.add(method, chooser, false);
            }
            if skips_initializer {
                let reason = "its initializer is objc_direct, which no message reaches";
                self.classes[class].initializers.clear();
                self.classes[class].unsendable_initializer = Some(Cause::Gap.because(reason));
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

/// Leaves out Swift's classes, which need its runtime.
fn declared_classes(catalog: &Catalog) -> IndexMap<&str, Declared<'_>> {
    let mut declared: IndexMap<&str, Declared> = IndexMap::new();
    for (position, entry) in catalog.entries.iter().enumerate() {
        for category in entry.metadata.categories.iter().rev() {
            if let Some(class) = &category.class {
                let members = &mut declared.entry(class).or_default().members;
                members.push((&category.members, Image::at(catalog, position)));
            }
        }
        for class in entry.metadata.classes.iter().filter(|it| !it.is_swift) {
            let declaration = declared.entry(&class.name).or_default();
            declaration.superclass = class.superclass.as_deref();
            declaration
                .members
                .push((&class.members, Image::at(catalog, position)));
        }
    }
    declared
}

/// By the name of the property, in lower case.
fn property_classes<'a>(declaration: &Declared<'a>) -> FxHashMap<String, &'a str> {
    let class_of = |property: &'a metadata::Property| {
        let class = property
            .attributes
            .strip_prefix("T@\"")?
            .split(['"', '<'])
            .next()?;
        (!["", "NSObject"].contains(&class)).then(|| (property.name.to_lowercase(), class))
    };
    let properties = (declaration.members.iter()).flat_map(|&(members, _)| &members.properties);
    properties.filter_map(class_of).collect()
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
