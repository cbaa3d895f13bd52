//! Locale identifiers, in ICU's spelling or that of BCP 47.

use std::collections::BTreeMap;
use std::fmt;

use super::resource::shared;

/// A part that is absent is empty.
#[derive(Clone, Default, PartialEq)]
pub struct Identifier {
    pub language: String,
    pub script: String,
    pub region: String,
    pub variant: String,
    pub keywords: BTreeMap<String, String>,
}

/// The long form of a key or value in a tag's `-u-` extension.
fn long_form(path: &[&str], short: &str) -> String {
    let mut entries = shared("keyTypeData", path)
        .into_iter()
        .flat_map(|table| table.entries());
    let found = entries.find(|(_, value)| value.text().as_deref() == Some(short));
    found.map_or(short, |(long, _)| long).to_owned()
}

fn extension_keywords(extension: &str) -> BTreeMap<String, String> {
    let tags: Vec<&str> = extension.split('-').collect();
    let keyword = |tags: &[&str]| {
        let key = long_form(&["keyMap"], tags[0]);
        let value = long_form(&["typeMap", &key], &tags[1..].join("-"));
        (key, value)
    };
    tags.chunk_by(|_, next| next.len() != 2)
        .take(16)
        .map(keyword)
        .collect()
}

impl Identifier {
    pub fn parse(text: &str) -> Self {
        let (base, keywords) = text.split_once('@').unwrap_or((text, ""));
        let base = base.split('.').next().unwrap_or_default();
        let (base, mut all) = match base.split_once("-u-") {
            Some((base, extension)) => (base, extension_keywords(extension)),
            None => (base, BTreeMap::new()),
        };
        let pairs = keywords.split(';').filter_map(|pair| pair.split_once('='));
        all.extend(
            pairs.map(|(key, value)| (key.trim().to_ascii_lowercase(), value.trim().to_owned())),
        );
        let mut tags = base.split(['_', '-']).peekable();
        let language = tags.next().unwrap_or_default().to_ascii_lowercase();
        let script = tags
            .next_if(|tag| tag.len() == 4 && tag.bytes().all(|byte| byte.is_ascii_alphabetic()));
        let script =
            script.map(|tag| tag[..1].to_ascii_uppercase() + &tag[1..].to_ascii_lowercase());
        let region = tags.next_if(|tag| tag.len() <= 3).unwrap_or_default();
        Self {
            language,
            script: script.unwrap_or_default(),
            region: region.to_ascii_uppercase(),
            variant: tags.collect::<Vec<_>>().join("_").to_ascii_uppercase(),
            keywords: all,
        }
    }

    pub fn keyword(&self, key: &str) -> Option<&str> {
        self.keywords.get(key).map(String::as_str)
    }

    /// With one joint before the script, and another before the parts that follow it.
    pub fn spelled(&self, script_joint: &str, joint: &str) -> String {
        let mut text = self.language.clone();
        if !self.script.is_empty() {
            text = text + script_joint + &self.script;
        }
        if !self.region.is_empty() || !self.variant.is_empty() && joint == "_" {
            text = text + joint + &self.region;
        }
        if !self.variant.is_empty() {
            text = text + joint + &self.variant;
        }
        for (index, (key, value)) in self.keywords.iter().enumerate() {
            text = text + if index == 0 { "@" } else { ";" } + key + "=" + value;
        }
        text
    }

    /// With today's codes for those that were withdrawn, and short codes for long ones.
    pub fn modernized(mut self) -> Self {
        for (table, code) in [
            ("language", &mut self.language),
            ("territory", &mut self.region),
        ] {
            let newer = shared("metadata", &["alias", table, code, "replacement"])
                .and_then(|newer| newer.text());
            if let Some(newer) = newer.filter(|newer| !newer.contains([' ', '_'])) {
                *code = newer;
            }
        }
        self
    }

    /// The region, or else that in which the language is mostly used.
    pub fn likely_region(&self) -> String {
        if !self.region.is_empty() {
            return self.region.clone();
        }
        match self.language.as_str() {
            "" => return "001".into(),
            "ar" => return "EG".into(),
            "no" => return "NO".into(),
            _ => {}
        }
        let defaults = shared("metadata", &["defaultContent"])
            .into_iter()
            .flat_map(|all| all.texts());
        let defaults: Vec<Self> = defaults
            .filter(|name| name.starts_with(&self.language))
            .map(|name| Self::parse(&name))
            .filter(|other| other.language == self.language)
            .collect();
        let usual = defaults.iter().find(|other| other.region.is_empty());
        let script = usual
            .filter(|_| self.script.is_empty())
            .map_or(&self.script, |usual| &usual.script);
        let found = defaults.iter().find(|other| {
            !other.region.is_empty() && (other.script.is_empty() || other.script == *script)
        });
        found.map_or("001".into(), |found| found.region.clone())
    }
}

impl fmt::Display for Identifier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelled("_", "_"))
    }
}
