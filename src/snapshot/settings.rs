//! The options of a run, and which of them a snapshot may carry.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;

use super::escape::escape;
use crate::expr;

/// A snapshot is untrusted, so only options that give no way to the host are listed here.
const RECORDED: &[&str] = &[
    "runtime",
    "os-version",
    "seed",
    "pac",
    "sanitize",
    "no-arc",
    "budget",
    "trace",
    "only",
    "skip",
    "ignore-cache",
    "env",
    "stub",
    "skip-init",
    "call",
    ARGUMENT,
    NEEDS,
];
/// These reach the host and change a run. A snapshot notes that they were given, under `NEEDS`.
const NOTED: &[&str] = &["mount", "preload", "I", "D"];
/// More than fit on a command line.
const MAX_VALUES: usize = 1 << 20;
const FLAG_VALUE: &[u8] = b"yes";
const ARGUMENT: &str = "arg";
const NEEDS: &str = "needs";

/// Each option's values, by its name on the command line.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Settings(BTreeMap<String, Vec<Vec<u8>>>);

impl Settings {
    pub fn add(&mut self, name: &str, value: impl Into<Vec<u8>>) {
        let values = self.0.entry(name.to_owned()).or_default();
        values.push(value.into());
    }

    pub fn add_flag(&mut self, name: &str) {
        self.add(name, FLAG_VALUE);
    }

    pub fn add_argument(&mut self, argument: impl Into<Vec<u8>>) {
        self.add(ARGUMENT, argument);
    }

    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.0.remove(name);
        self.add(name, value.to_string());
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn texts(&self, name: &str) -> Vec<String> {
        let text = |value: &Vec<u8>| String::from_utf8_lossy(value).into_owned();
        self.values(name).iter().map(text).collect()
    }

    fn values(&self, name: &str) -> &[Vec<u8>] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }

    /// Adds a line of a snapshot's header.
    pub(super) fn add_recorded(&mut self, name: &str, value: Vec<u8>) -> Result<(), String> {
        let name = name.trim().to_ascii_lowercase();
        if !RECORDED.contains(&&*name) {
            return Err(format!("a snapshot cannot set the option '{name}'"));
        }
        if self.values(&name).len() >= MAX_VALUES {
            return Err(format!("more than {MAX_VALUES} values of '{name}'"));
        }
        self.add(&name, value);
        Ok(())
    }

    /// In the order of a snapshot's header.
    pub(super) fn lines(&self) -> impl Iterator<Item = (&str, &[u8])> {
        let values = |&name: &&'static str| self.values(name).iter().map(move |v| (name, &v[..]));
        RECORDED.iter().flat_map(values)
    }

    /// What a snapshot keeps of these.
    pub fn recordable(&self) -> Self {
        let mut kept = self.clone();
        kept.0.retain(|name, _| RECORDED.contains(&&**name));
        for name in NOTED.iter().filter(|name| self.has(name)) {
            kept.add(NEEDS, option_name(name));
        }
        kept
    }

    /// These, and from a snapshot each option that is not among them.
    pub fn or_recorded(&self, recorded: &Self) -> Result<Self, String> {
        let mut merged = self.clone();
        for (name, values) in &recorded.0 {
            if self.has(name) || name == NEEDS {
                continue;
            }
            if values.iter().any(|value| reads_a_file(name, value)) {
                return Err(format!(
                    "a recorded --{name} reads a file of the host's, which a snapshot may not do; give each --{name} again on the command line"
                ));
            }
            merged.0.insert(name.clone(), values.clone());
        }
        Ok(merged)
    }

    /// As words of a command line. A value is joined to its option, so it cannot pass for another.
    pub fn words(&self, is_flag: impl Fn(&str) -> bool) -> Vec<OsString> {
        let mut words = Vec::new();
        for (name, values) in self.0.iter().filter(|(name, _)| *name != ARGUMENT) {
            for value in values {
                let option = option_name(name).into_bytes();
                words.push(match is_flag(name) && value == FLAG_VALUE {
                    true => option,
                    false => [&option[..], b"=", value].concat(),
                });
            }
        }
        words.push(b"--".to_vec());
        words.extend_from_slice(self.values(ARGUMENT));
        words.into_iter().map(OsString::from_vec).collect()
    }

    /// A sentence for each option that differs.
    pub(super) fn changes_since(&self, old: &Self) -> Vec<String> {
        let shown = |values: &[Vec<u8>]| match values {
            [] => "not given".to_owned(),
            _ => Vec::from_iter(values.iter().map(|value| escape(value))).join(", "),
        };
        let change = |&name: &&str| {
            let (now, was) = (shown(self.values(name)), shown(old.values(name)));
            (now != was).then(|| match name {
                NEEDS => format!(
                    "options that no snapshot can carry are now {now}, were {was}; give them on each run"
                ),
                ARGUMENT => format!("the arguments are now {now}, were {was}"),
                _ => format!("--{name} is now {now}, was {was}"),
            })
        };
        RECORDED.iter().filter_map(change).collect()
    }
}

fn option_name(name: &str) -> String {
    format!("{}{name}", if name.len() == 1 { "-" } else { "--" })
}

fn reads_a_file(option: &str, value: &[u8]) -> bool {
    let value = String::from_utf8_lossy(value);
    match option {
        "call" => expr::reads_a_file(&value),
        "stub" => expr::stub_reads_a_file(&value),
        _ => false,
    }
}
