//! The options of a run, and which of them a snapshot may carry.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;

use super::escape::escape;
use crate::expr;
use crate::options::is_runtime_switch;
use crate::trace::printable;

/// A snapshot is untrusted, so only options that give no way to the host are listed here.
const RECORDED: &[&str] = &[
    "runtime",
    "os-version",
    "clock",
    "seed",
    "pac",
    "sanitize",
    "no-arc",
    "budget",
    "trace",
    "only",
    "skip",
    "trace-calls",
    "ignore-cache",
    ENV,
    "stub",
    "skip-init",
    "call",
    ARGUMENT,
    NEEDS,
];
/// These reach the host and change a run. A snapshot notes that they were given, under `NEEDS`.
const NOTED: &[&str] = &["mount", "preload", "device", "har", "I", "D"];
/// More than fit on a command line.
const MAX_VALUES: usize = 1 << 20;
const FLAG_VALUE: &[u8] = b"yes";
const ARGUMENT: &str = "arg";
const NEEDS: &str = "needs";
const ENV: &str = "env";
/// Under `NEEDS`, a variable's name follows this.
const NEEDED_VARIABLE: &str = "--env ";

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Settings {
    /// Each option's values, by its name on the command line.
    options: BTreeMap<String, Vec<Vec<u8>>>,
    /// The variables whose values came from a snapshot, and so may stay in it.
    stored: BTreeSet<String>,
}

impl Settings {
    pub fn add(&mut self, name: &str, value: impl Into<Vec<u8>>) {
        let values = self.options.entry(name.to_owned()).or_default();
        values.push(value.into());
    }

    pub fn add_flag(&mut self, name: &str) {
        self.add(name, FLAG_VALUE);
    }

    pub fn add_argument(&mut self, argument: impl Into<Vec<u8>>) {
        self.add(ARGUMENT, argument);
    }

    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.options.remove(name);
        self.add(name, value.to_string());
    }

    pub fn has(&self, name: &str) -> bool {
        self.options.contains_key(name)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.options.keys().map(String::as_str)
    }

    pub fn texts(&self, name: &str) -> Vec<String> {
        let text = |value: &Vec<u8>| String::from_utf8_lossy(value).into_owned();
        self.values(name).iter().map(text).collect()
    }

    fn values(&self, name: &str) -> &[Vec<u8>] {
        self.options.get(name).map_or(&[], Vec::as_slice)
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
        kept.options
            .retain(|name, _| RECORDED.contains(&&**name) && name != ENV);
        for name in NOTED.iter().filter(|name| self.has(name)) {
            kept.add(NEEDS, option_name(name));
        }
        for assignment in self.values(ENV) {
            let name = variable(assignment);
            match is_runtime_switch(&name) || self.stored.contains(&name) {
                true => kept.add(ENV, assignment.clone()),
                false => kept.add(NEEDS, [NEEDED_VARIABLE, &name].concat()),
            }
        }
        kept.stored.clear();
        kept
    }

    fn variables(&self) -> BTreeSet<String> {
        self.values(ENV).iter().map(|it| variable(it)).collect()
    }

    /// Says how to take out the values that the first release put in a snapshot.
    pub fn note_on_stored_values(&self) -> Option<String> {
        let names = Vec::from_iter(
            self.variables()
                .into_iter()
                .filter(|it| !is_runtime_switch(it)),
        );
        let names = Some(names.join(", ")).filter(|names| !names.is_empty())?;
        Some(format!(
            "it still holds the value of {names}; give that --env with --update to take it out"
        ))
    }

    /// What to do, if a snapshot needs `--mount` or the like and these lack it.
    pub fn lacks_for(&self, recorded: &Self) -> Option<String> {
        let lacking = NOTED.iter().filter(|name| !self.has(name));
        let mut options = Vec::from_iter(lacking.map(|name| option_name(name)));
        options.retain(|option| recorded.texts(NEEDS).contains(option));
        advice_on_needs(&options)
    }

    /// These, and from a snapshot each option and each variable that is not among them.
    pub fn or_recorded(&self, recorded: &Self) -> Result<Self, String> {
        let mut merged = self.clone();
        merged.merge_variables(recorded)?;
        for (name, values) in &recorded.options {
            if self.has(name) || name == NEEDS || name == ENV {
                continue;
            }
            if values.iter().any(|value| reads_a_file(name, value)) {
                return Err(format!(
                    "a recorded --{name} reads a file of the host's, which a snapshot may not do; give each --{name} again on the command line"
                ));
            }
            merged.options.insert(name.clone(), values.clone());
        }
        Ok(merged)
    }

    fn merge_variables(&mut self, recorded: &Self) -> Result<(), String> {
        let keeps_order = recorded.keeps_order();
        let given = self.variables();
        let mut kept = recorded.values(ENV).to_vec();
        kept.retain(|assignment| !given.contains(&variable(assignment)));
        self.stored = kept.iter().map(|it| variable(it)).collect();
        let all = [&kept, self.values(ENV)].concat();
        // The guest sees one order, whichever of them were given and whichever recorded.
        let (switches, others): (Vec<_>, Vec<_>) =
            (all.into_iter()).partition(|it| !keeps_order && is_runtime_switch(&variable(it)));
        self.options.remove(ENV);
        (switches.into_iter().chain(others)).for_each(|it| self.add(ENV, it));
        let needs = recorded.texts(NEEDS);
        let names = needs
            .iter()
            .filter_map(|it| it.strip_prefix(NEEDED_VARIABLE));
        let lacking = names.filter(|name| !given.contains(*name) && !self.stored.contains(*name));
        let options = Vec::from_iter(lacking.map(|name| format!("--env {name}=VALUE")));
        advice_on_needs(&options).map_or(Ok(()), Err)
    }

    /// Whether it holds values as the first release wrote them, in the order in which they were given.
    fn keeps_order(&self) -> bool {
        self.variables().iter().any(|name| !is_runtime_switch(name))
    }

    /// As words of a command line. A value is joined to its option, so it cannot pass for another.
    pub fn words(&self, is_flag: impl Fn(&str) -> bool) -> Vec<OsString> {
        let mut words = Vec::new();
        for (name, values) in self.options.iter().filter(|(name, _)| *name != ARGUMENT) {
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

    fn without_secrets(&self, option: &str) -> Vec<Vec<u8>> {
        let shown = |value: &Vec<u8>| match variable(value) {
            name if option == ENV && !is_runtime_switch(&name) => name.into_bytes(),
            _ => value.clone(),
        };
        self.values(option).iter().map(shown).collect()
    }

    /// A sentence for each option that differs.
    pub(super) fn changes_since(&self, old: &Self) -> Vec<String> {
        let shown = |values: &[Vec<u8>]| match values {
            [] => "not given".to_owned(),
            _ => Vec::from_iter(values.iter().map(|value| escape(value))).join(", "),
        };
        let change = |&name: &&str| {
            let [now, was] = [self, old].map(|it| shown(&it.without_secrets(name)));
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

fn variable(assignment: &[u8]) -> String {
    let name = assignment.split(|&byte| byte == b'=').next();
    String::from_utf8_lossy(name.unwrap_or_default()).into_owned()
}

fn advice_on_needs(options: &[String]) -> Option<String> {
    let options = printable(&options.join(" and ")).into_owned();
    (!options.is_empty()).then(|| format!(
        "the snapshot needs {options}, which it does not store; give that on each run, or delete its `needs:` line and run --update"
    ))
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
