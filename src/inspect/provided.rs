//! What objemu has of Apple's libraries, and the public names that it lacks.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use wildmatch::WildMatch;

use crate::apple_api::{self, PublicClass};
use crate::dyld::Exports;
use crate::objc::{self, Outline};
use crate::toolchain;
use crate::trace::method_name;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Class,
    Method,
    /// A C function, variable or constant.
    Symbol,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Name {
    pub library: &'static str,
    /// Empty for a symbol.
    #[serde(skip)]
    class: String,
    pub kind: Kind,
    pub name: String,
    #[serde(skip)]
    selector: &'static str,
    pub provided: bool,
}

#[derive(Default, Clone, Copy, Serialize)]
pub struct Count {
    pub provided: usize,
    pub total: usize,
}

#[derive(Default, Serialize)]
pub struct Tally {
    pub library: &'static str,
    pub classes: Count,
    pub methods: Count,
    pub symbols: Count,
}

/// Every public name of a device's, and what objemu exports besides.
pub struct Provided(BTreeSet<Name>);

impl Provided {
    pub fn survey() -> Self {
        let exports = toolchain::all_exports().completed();
        let classes = Classes::new(&exports);
        let mut names = BTreeSet::new();
        for class in apple_api::class_names() {
            classes.add_public(class, &mut names);
        }
        for (class, outline) in &classes.outlines {
            if outline.is_declared {
                let library = own_library(&exports, &format!("OBJC_CLASS_$_{class}"));
                add_unlisted(library, class, outline, &mut names);
            }
        }
        add_symbols(&exports, &mut names);
        Self(names)
    }

    pub fn all(&self) -> Vec<&Name> {
        self.0.iter().collect()
    }

    /// A glob with brackets chooses methods. Any other is held against libraries, classes,
    /// selectors and symbols.
    pub fn matching(&self, glob: &str) -> Vec<&Name> {
        let glob = glob.split_whitespace().collect::<Vec<_>>().join(" ");
        let Some((sign, inside)) = glob.split_once('[') else {
            let glob = WildMatch::new(&glob);
            let is_match = |it: &&Name| {
                let own = match it.kind {
                    Kind::Method => it.selector,
                    _ => it.name.as_str(),
                };
                [it.library, it.class.as_str(), own]
                    .iter()
                    .any(|text| !text.is_empty() && glob.matches(text))
            };
            return self.0.iter().filter(is_match).collect();
        };
        let sign = Some(sign.trim()).filter(|it| !it.is_empty()).unwrap_or("?");
        let inside = inside.trim_end_matches(']').trim();
        let (class, selector) = inside.split_once(' ').unwrap_or((inside, "*"));
        // An inherited method is listed under the class that declares it.
        let lineage = std::iter::successors(Some(class), |class| {
            PublicClass::named(class).map(|class| class.superclass)
        });
        let methods_of = |class: &str| {
            let glob = WildMatch::new(&format!("{sign}[{class} {selector}]"));
            Vec::from_iter(self.0.iter().filter(|it| glob.matches(&it.name)))
        };
        (lineage.map(methods_of))
            .find(|found| !found.is_empty())
            .unwrap_or_default()
    }

    /// What a glob that matches nothing may have been meant for.
    pub fn spellings(&self) -> BTreeSet<String> {
        let names = self.0.iter().flat_map(|it| [it.library, it.name.as_str()]);
        names.map(str::to_owned).collect()
    }
}

/// The counts for each library, in order of name.
pub fn tally(names: &[&Name]) -> Vec<Tally> {
    let mut tallies = BTreeMap::<&str, Tally>::new();
    for name in names {
        let tally = tallies.entry(name.library).or_default();
        tally.library = name.library;
        let count = match name.kind {
            Kind::Class => &mut tally.classes,
            Kind::Method => &mut tally.methods,
            Kind::Symbol => &mut tally.symbols,
        };
        count.total += 1;
        count.provided += usize::from(name.provided);
    }
    tallies.into_values().collect()
}

impl Name {
    fn class(library: &'static str, class: &str, provided: bool) -> Self {
        Self {
            library: shown(library),
            class: class.to_owned(),
            kind: Kind::Class,
            name: class.to_owned(),
            selector: "",
            provided,
        }
    }

    fn method(library: &'static str, class: &str, method: Method, provided: bool) -> Self {
        Self {
            library: shown(library),
            class: class.to_owned(),
            kind: Kind::Method,
            name: method_name(class, method.0, method.1),
            selector: method.1,
            provided,
        }
    }
}

/// The tables keep apart what only a Mac's Foundation has.
fn shown(library: &'static str) -> &'static str {
    match library {
        "FoundationMac" => "Foundation",
        other => other,
    }
}

/// Whether it is a class method, and its selector.
type Method = (bool, &'static str);

struct Classes<'a> {
    outlines: BTreeMap<&'a str, Outline>,
    /// The hidden members of each class cluster.
    members: BTreeMap<&'a str, Vec<&'a str>>,
}

impl<'a> Classes<'a> {
    fn new(exports: &'a Exports) -> Self {
        let outlines = objc::outlines(exports);
        let mut members = BTreeMap::<&str, Vec<&str>>::new();
        for (&class, outline) in &outlines {
            if let Some(superclass) = outline.superclass.filter(|_| !outline.is_declared) {
                members.entry(superclass).or_default().push(class);
            }
        }
        // A root's hidden subclasses are not what its own instances are made of.
        members.retain(|class, _| {
            outlines
                .get(class)
                .is_some_and(|it| it.superclass.is_some())
        });
        Self { outlines, members }
    }

    fn has(&self, class: &str, method: Method) -> bool {
        let lineage = std::iter::successors(self.outlines.get(class), |outline| {
            self.outlines.get(outline.superclass?)
        });
        let members = self.members.get(class).into_iter().flatten();
        // A class object also answers its root's instance methods.
        let of_root = || lineage.clone().last()?.methods.get(&(false, method.1));
        let found = (lineage.clone())
            .chain(members.filter_map(|member| self.outlines.get(member)))
            .find_map(|outline| outline.methods.get(&method));
        found.or_else(of_root).is_some_and(|works| *works)
    }

    fn add_public(&self, class: &str, names: &mut BTreeSet<Name>) {
        let Some(public) = PublicClass::named(class) else {
            return;
        };
        let is_provided = self.outlines.contains_key(class);
        names.insert(Name::class(public.library, class, is_provided));
        for declared in public.methods() {
            let method = (declared.is_meta, declared.selector);
            let has = is_provided && self.has(class, method);
            // What a device only may have is no gap.
            if has || declared.is_certain {
                names.insert(Name::method(declared.library, class, method, has));
            }
        }
    }
}

/// What the tables leave out of a declared class. That is all of it, as with XCTest's, or else a
/// root's basic methods and the overrides that only stop by name.
fn add_unlisted(library: &'static str, class: &str, outline: &Outline, names: &mut BTreeSet<Name>) {
    let public = PublicClass::named(class);
    if public.is_none() {
        names.insert(Name::class(library, class, true));
    }
    for (&method, &works) in &outline.methods {
        let is_unlisted = public.is_none_or(|public| {
            (!works || outline.superclass.is_none())
                && public.declarations(method.0, method.1).next().is_none()
        });
        if is_unlisted && !method.1.starts_with(['_', '.']) {
            names.insert(Name::method(library, class, method, works));
        }
    }
}

fn add_symbols(exports: &Exports, names: &mut BTreeSet<Name>) {
    let mut add = |library: &'static str, name: &str| {
        names.insert(Name {
            library: shown(library),
            class: String::new(),
            kind: Kind::Symbol,
            name: name.to_owned(),
            selector: "",
            provided: exports.contains(name),
        });
    };
    for name in apple_api::symbol_names() {
        apple_api::symbol_homes(name).for_each(|(library, _)| add(library, name));
    }
    for name in exports.names().filter(|name| !name.starts_with("OBJC_")) {
        if apple_api::symbol_homes(name).next().is_none() {
            add(own_library(exports, name), name);
        }
    }
}

/// Such as `libobjc` for `/usr/lib/libobjc.A.dylib`.
fn own_library(exports: &Exports, symbol: &str) -> &'static str {
    crate::dyld::stem(exports.library_of(symbol).unwrap_or_default())
}
