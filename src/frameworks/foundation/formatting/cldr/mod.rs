//! The Unicode locale data (CLDR), in the form that ICU compiles it to. Nothing here touches the guest.

pub mod collation;
mod identifier;
mod plural;
mod resource;
mod unit_trie;

use std::cell::Cell;

pub use identifier::Identifier;
pub use resource::{Resource, shared};

use crate::machine::{Result, Stop};

/// Keeps a locale from inheriting a text.
const NO_VALUE: &str = "∅∅∅";
const KEYWORDS: [&str; 6] = [
    "calendar",
    "collation",
    "currency",
    "fw",
    "hours",
    "numbers",
];

/// Bundles in the order in which a locale inherits from them.
#[derive(Clone)]
pub struct Chain(Vec<Resource>);

impl Chain {
    /// Offers what each bundle has at the path, until `accept` is content.
    fn visit(&self, path: &[&str], accept: &mut dyn FnMut(Resource) -> bool) {
        'bundles: for &bundle in &self.0 {
            let mut found = bundle;
            for (depth, key) in path.iter().enumerate() {
                let Some(inner) = found.get(key) else {
                    continue 'bundles;
                };
                if let Some(alias) = inner.alias() {
                    let target = alias
                        .split('/')
                        .skip(2)
                        .chain(path[depth + 1..].iter().copied());
                    return self.visit(&target.collect::<Vec<_>>(), accept);
                }
                found = inner;
            }
            if accept(found) {
                return;
            }
        }
    }

    pub fn get(&self, path: &[&str]) -> Option<Resource> {
        let mut first = None;
        self.visit(path, &mut |found| first.replace(found).is_none());
        first
    }

    pub fn text(&self, path: &[&str]) -> Option<String> {
        self.get(path)?.text().filter(|text| text != NO_VALUE)
    }

    /// A table with what it inherits, which comes last and may repeat a key.
    pub fn entries(&self, path: &[&str]) -> Vec<(&'static str, Resource)> {
        let mut entries = Vec::new();
        self.visit(path, &mut |table| {
            entries.extend(table.entries());
            false
        });
        entries
    }
}

/// The names of the bundles that serve a locale, ending in `root`.
fn lineage(folder: &str, id: &Identifier) -> Vec<(String, Resource)> {
    let Identifier {
        language,
        script,
        region,
        variant,
        ..
    } = id;
    let joined = |parts: &[&String]| {
        parts
            .iter()
            .filter(|part| !part.is_empty())
            .map(|part| part.as_str())
            .collect::<Vec<_>>()
            .join("_")
    };
    let mut choices = vec![
        joined(&[language, script, region, variant]),
        joined(&[language, script, region]),
    ];
    choices.extend((!script.is_empty()).then(|| joined(&[language, script])));
    choices.extend([joined(&[language, region]), language.clone()]);
    // Other bundles lie beside those of locales, but none has so short a name.
    let first = choices
        .into_iter()
        .find(|name| language.len() <= 3 && Resource::open(folder, name).is_some());
    let (mut name, mut lineage) = (first.unwrap_or("root".into()), Vec::new());
    loop {
        let bundle = Resource::open(folder, &name);
        let named = |key| bundle?.get(key)?.text();
        if let Some(alias) = named("%%ALIAS") {
            name = alias;
            continue;
        }
        let parent = named("%%Parent").unwrap_or_else(|| {
            name.rsplit_once('_')
                .map_or("root", |(parent, _)| parent)
                .into()
        });
        let is_last = name == "root";
        lineage.extend(bundle.map(|bundle| (name, bundle)));
        if is_last {
            return lineage;
        }
        name = parent;
    }
}

/// What is known of one locale.
#[derive(Clone)]
pub struct LocaleData {
    pub id: Identifier,
    names: Vec<String>,
    pub main: Chain,
}

impl LocaleData {
    /// Whatever the language. One that has no data inherits placeholders.
    pub fn unchecked(id: Identifier) -> Self {
        thread_local! {
            /// A formatter asks for each text that it makes.
            static LATEST: Cell<Option<(Identifier, LocaleData)>> = const { Cell::new(None) };
        }
        let data = match LATEST.take() {
            Some((asked, data)) if asked == id => data,
            _ => {
                let id = id.clone().modernized();
                let (names, bundles) = lineage("", &id).into_iter().unzip();
                let main = Chain(bundles);
                Self { id, names, main }
            }
        };
        LATEST.set(Some((id, data.clone())));
        data
    }

    /// Stops by name for a language or keyword that has no data.
    pub fn new(id: Identifier) -> Result<Self> {
        let data = Self::unchecked(id);
        let is_whole = data.id.language.is_empty()
            || data.id.language != "ak"
                && data
                    .main
                    .0
                    .iter()
                    .rev()
                    .skip(1)
                    .any(|bundle| bundle.get("calendar").is_some());
        match is_whole
            && data
                .id
                .keywords
                .keys()
                .all(|key| KEYWORDS.contains(&key.as_str()))
        {
            true => Ok(data),
            false => Err(Stop::unimplemented(format!(
                "the conventions of the locale {:?}",
                data.id.to_string()
            ))),
        }
    }

    pub fn named(name: &str) -> Result<Self> {
        Self::new(Identifier::parse(name))
    }

    pub fn gap(&self, what: impl std::fmt::Display) -> Stop {
        Stop::unimplemented(format!("{what} in the locale {:?}", self.id.to_string()))
    }

    pub fn is_english(&self) -> bool {
        self.id.language == "en"
    }

    /// A device mixes the formats of the language and the region of a pair that CLDR lacks, such as `de_US`.
    pub fn require_regional(&self, what: &str) -> Result<()> {
        match self.id.region.is_empty()
            || self.names[0].split('_').any(|part| part == self.id.region)
        {
            true => Ok(()),
            false => Err(self.gap(what)),
        }
    }

    /// The bundles of `curr/`, `zone/`, `lang/`, `region/` or `unit/`.
    pub fn tree(&self, folder: &str) -> Chain {
        Chain(
            self.names
                .iter()
                .filter_map(|name| Resource::open(folder, name))
                .collect(),
        )
    }

    /// The numbering system's name, and its ten digits.
    pub fn digits(&self) -> Result<(String, Vec<char>)> {
        let name = match self.id.keyword("numbers") {
            Some(name) => self
                .main
                .text(&["NumberElements", name])
                .unwrap_or(name.into()),
            None => self
                .main
                .text(&["NumberElements", "default"])
                .unwrap_or("latn".into()),
        };
        let system = shared("numberingSystems", &["numberingSystems", &name]);
        let digits = system
            .filter(|system| system.get("algorithmic").and_then(Resource::integer) == Some(0));
        match digits.and_then(|system| system.get("desc")?.text()) {
            Some(digits) => Ok((name, digits.chars().collect())),
            None => Err(self.gap("the digits")),
        }
    }

    /// One of the `symbols` or `patterns` of a numbering system.
    pub fn number_element(&self, system: &str, table: &str, key: &str) -> Option<String> {
        [system, "latn"]
            .iter()
            .find_map(|system| self.main.text(&["NumberElements", system, table, key]))
    }

    /// Joins by one of the `listPattern` styles.
    pub fn list(&self, style: &str, items: &[String]) -> String {
        let mut joined = items.last().cloned().unwrap_or_default();
        for (index, item) in items.iter().enumerate().rev().skip(1) {
            let place = match (index, items.len() - index) {
                (0, 2) => "2",
                (_, 2) => "end",
                (0, _) => "start",
                _ => "middle",
            };
            joined = fill(
                &self
                    .main
                    .text(&["listPattern", style, place])
                    .unwrap_or_default(),
                &[item, &joined],
            );
        }
        joined
    }
}

/// The entry of a table in `supplementalData` for a region, or else for the world.
pub fn regional(table: &str, region: &str) -> Option<Resource> {
    let table = shared("supplementalData", &[table])?;
    table.get(region).or(table.get("001"))
}

/// The codes of a `language`, `region`, `script` or `currency` that have a status such as `regular`.
pub fn codes(kind: &str, status: &str) -> Vec<String> {
    let list = shared("supplementalData", &["idValidity", kind, status]);
    let expand = |entry: String| match entry.split_once('~') {
        Some((first, last)) => {
            let (stem, from) = first.split_at(first.len() - 1);
            (from.as_bytes()[0]..=last.as_bytes()[0])
                .map(|letter| format!("{stem}{}", char::from(letter)))
                .collect()
        }
        None => vec![entry],
    };
    list.map(Resource::texts)
        .unwrap_or_default()
        .into_iter()
        .flat_map(expand)
        .collect()
}

/// Puts the parts in place of `{0}`, `{1}` and so on.
pub fn fill(pattern: &str, parts: &[&str]) -> String {
    let mut pieces = pattern.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (index, rest) = piece.split_once('}').unwrap_or(("", piece));
        text.extend(
            index
                .parse()
                .ok()
                .and_then(|index: usize| parts.get(index).copied()),
        );
        text += rest;
    }
    text
}

/// Changes ASCII digits to these.
pub fn in_digits(text: &str, digits: &[char]) -> String {
    text.chars()
        .map(|next| {
            next.to_digit(10)
                .map_or(next, |value| digits[value as usize])
        })
        .collect()
}

/// The marks that set the direction of text, which a reader skips.
pub fn is_direction_mark(character: char) -> bool {
    matches!(character, '\u{200e}' | '\u{200f}' | '\u{61c}')
}

/// The value of a digit of this system, or of one that any keyboard may type.
pub fn digit_value(character: char, digits: &[char]) -> Option<u8> {
    const ZEROS: [char; 7] = ['0', '٠', '۰', '०', '০', '๐', '０'];
    let common = ZEROS.iter().find_map(|&zero| {
        u32::from(character)
            .checked_sub(zero.into())
            .filter(|&value| value < 10)
    });
    common
        .map(|value| value as u8)
        .or_else(|| Some(digits.iter().position(|&digit| digit == character)? as u8))
}
