//! The names that a device's libraries have, by which objemu tells its own gaps from a guest's mistakes.
//!
//! `scripts/tabulate_apple_api.py` writes the tables. Their lines are sorted and their fields are
//! separated by tabs, so they are searched in place and cost nothing at start-up.
//!
//! | table | fields |
//! |---|---|
//! | `libraries.tsv` | The name; its platforms, and `unlisted` if the other tables lack its contents. |
//! | `classes.tsv` | The name; its library; its superclass; for each library that adds methods, its name and those. |
//! | `symbols.tsv` | The C name; each library that has it, with `:function` or `:data` if that is known. |
//!
//! A method is `-name` or `+name`, after `?` if a device only may have it.

use std::cell::Cell;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::macho::Platform;

const LIBRARIES: &str = include_str!("libraries.tsv");
const CLASSES: &str = include_str!("classes.tsv");
const SYMBOLS: &str = include_str!("symbols.tsv");

/// The fields after the first, in the line that begins with `key`.
fn find(mut table: &'static str, key: &str) -> Option<&'static str> {
    while !table.is_empty() {
        let before = &table.as_bytes()[..table.len() / 2];
        let start = memchr::memrchr(b'\n', before).map_or(0, |end| end + 1);
        let (name, rest) = table[start..].split_once('\t')?;
        // A line may have tens of kilobytes.
        let end = || memchr::memchr(b'\n', rest.as_bytes());
        match key.cmp(name) {
            std::cmp::Ordering::Less => table = &table[..start],
            std::cmp::Ordering::Greater => table = &rest[end()? + 1..],
            std::cmp::Ordering::Equal => return Some(rest[..end()?].trim_end_matches('\r')),
        }
    }
    None
}

fn keys(table: &'static str) -> impl Iterator<Item = &'static str> {
    table.lines().filter_map(|line| line.split('\t').next())
}

/// A framework or a dylib, such as `UIKit` or `libz`.
#[derive(Clone, Copy)]
pub struct Library(&'static str);

impl Library {
    pub fn named(name: &str) -> Option<Self> {
        find(LIBRARIES, name).map(Self)
    }

    fn has(self, wanted: &str) -> bool {
        self.0.split(' ').any(|word| word == wanted)
    }

    pub fn is_on(self, platform: Platform) -> bool {
        self.has(match platform {
            Platform::MacOs => "macos",
            Platform::MacCatalyst => "maccatalyst",
            Platform::TvOs | Platform::TvOsSimulator => "tvos",
            Platform::WatchOs | Platform::WatchOsSimulator => "watchos",
            Platform::VisionOs | Platform::VisionOsSimulator => "visionos",
            Platform::Ios | Platform::IosSimulator | Platform::Other(_) => "ios",
        })
    }

    /// Whether the tables have its classes and symbols.
    pub fn is_listed(self) -> bool {
        !self.has("unlisted")
    }
}

#[derive(Clone, Copy)]
pub struct PublicClass {
    pub library: &'static str,
    /// Empty for a root class.
    pub superclass: &'static str,
    methods: &'static str,
}

#[derive(Clone, Copy)]
pub struct PublicMethod {
    /// The class's own, or one that has a category on it.
    pub library: &'static str,
    pub is_meta: bool,
    pub selector: &'static str,
    /// Not so an optional method of a protocol that the class adopts.
    pub is_certain: bool,
}

impl PublicClass {
    pub fn named(name: &str) -> Option<Self> {
        let mut fields = find(CLASSES, name)?.splitn(3, '\t');
        Some(Self {
            library: fields.next()?,
            superclass: fields.next()?,
            methods: fields.next().unwrap_or_default(),
        })
    }

    /// Its own, without those that it inherits.
    pub fn methods(self) -> impl Iterator<Item = PublicMethod> {
        self.methods.split('\t').flat_map(|group| {
            let mut words = group.split(' ');
            let library = words.next().unwrap_or_default();
            words.map(move |word| {
                let method = word.trim_start_matches('?');
                PublicMethod {
                    library,
                    is_meta: method.starts_with('+'),
                    selector: &method[1..],
                    is_certain: method.len() == word.len(),
                }
            })
        })
    }

    /// Each library's declaration of one method.
    pub fn declarations(self, is_meta: bool, selector: &str) -> impl Iterator<Item = PublicMethod> {
        // Nearly every question is about a selector that is not there.
        let is_mentioned =
            memchr::memmem::find(self.methods.as_bytes(), selector.as_bytes()).is_some();
        (is_mentioned.then(|| self.methods()).into_iter().flatten())
            .filter(move |method| method.is_meta == is_meta && method.selector == selector)
    }
}

/// Whether a public class has a selector on either side. Faster than [`PublicClass::declarations`]
/// for a class that is asked about again and again.
pub fn mentions(class: &str, selector: &str) -> bool {
    thread_local! {
        /// Taken out while it is in use, as a run may be abandoned at any point.
        static KNOWN: Cell<FxHashMap<String, FxHashSet<&'static str>>> = Cell::default();
    }
    let mut known = KNOWN.take();
    if !known.contains_key(class) {
        let methods = PublicClass::named(class)
            .into_iter()
            .flat_map(PublicClass::methods);
        known.insert(class.to_owned(), methods.map(|it| it.selector).collect());
    }
    let is_mentioned = known[class].contains(selector);
    KNOWN.set(known);
    is_mentioned
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SymbolKind {
    Function,
    Data,
}

/// The libraries that export a C name, each with what it names if that is known.
pub fn symbol_homes(name: &str) -> impl Iterator<Item = (&'static str, Option<SymbolKind>)> {
    let homes = find(SYMBOLS, name).into_iter();
    (homes.flat_map(|homes| homes.split('\t'))).map(|home| match home.split_once(':') {
        Some((library, "data")) => (library, Some(SymbolKind::Data)),
        Some((library, _)) => (library, Some(SymbolKind::Function)),
        None => (home, None),
    })
}

/// The library in which a platform has this C name.
pub fn library_with(name: &str, platform: Platform) -> Option<&'static str> {
    let class = ["OBJC_CLASS_$_", "OBJC_METACLASS_$_"]
        .iter()
        .find_map(|prefix| PublicClass::named(name.strip_prefix(prefix)?));
    (symbol_homes(name).map(|(library, _)| library))
        .chain(class.map(|class| class.library))
        .find(|library| Library::named(library).is_some_and(|it| it.is_on(platform)))
}

pub fn class_names() -> impl Iterator<Item = &'static str> {
    keys(CLASSES)
}

pub fn symbol_names() -> impl Iterator<Item = &'static str> {
    keys(SYMBOLS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_is_found_and_no_other() {
        for table in [LIBRARIES, CLASSES, SYMBOLS] {
            for line in table.lines() {
                let (name, fields) = line.split_once('\t').unwrap();
                assert_eq!(find(table, name), Some(fields));
            }
            for absent in ["", "NSStrin", "zzzz", "é", "NSString\t"] {
                assert_eq!(find(table, absent), None);
            }
        }
    }

    #[test]
    fn a_method_belongs_to_a_side_and_a_library() {
        let class = PublicClass::named("NSIndexPath").unwrap();
        let libraries = |is_meta, selector| -> Vec<_> {
            let found = class.declarations(is_meta, selector);
            found.map(|method| method.library).collect()
        };
        assert_eq!(libraries(false, "section"), ["AppKit", "UIKit"]);
        assert_eq!(libraries(true, "indexPathWithIndex:"), ["Foundation"]);
        assert!(libraries(true, "section").is_empty() && libraries(false, "sect").is_empty());
    }
}
