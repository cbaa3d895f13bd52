//! A dispatch snapshot for each test: `--snapshots`.

use std::path::PathBuf;
use std::time::UNIX_EPOCH;

use jiff::Timestamp;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use sha2::{Digest, Sha256};

use super::{Cause, Outcome, Problem, Results, Test};
use crate::snapshot::{self, Difference, Settings, Snapshot};
use crate::{Options, TraceOptions};

/// With no dot or slash, a name cannot lead out of its folder.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'_').remove(b'-').remove(b'#');
const MAX_NAME_LENGTH: usize = 200;

pub struct Snapshots {
    folder: PathBuf,
    updates: bool,
    /// Which are compared.
    pub(super) events: TraceOptions,
    settings: Settings,
}

fn file_name(name: &str) -> String {
    let escaped = utf8_percent_encode(name, ESCAPED).to_string();
    match escaped.len() {
        1..=MAX_NAME_LENGTH => escaped,
        length => {
            let digest = hex::encode(&Sha256::digest(name)[..8]);
            format!("{}~{digest}", &escaped[..length.min(MAX_NAME_LENGTH)])
        }
    }
}

impl Snapshots {
    pub fn new(folder: PathBuf, updates: bool, options: &Options) -> Result<Self, String> {
        let events = options.trace.clone().unwrap_or_default();
        snapshot::check_kinds(&events.kinds)?;
        if !events.instructions.is_empty() {
            return Err("--trace-instructions is never compared".to_owned());
        }
        let mut settings = Settings::default();
        settings.set("runtime", options.runtime);
        settings.set("os-version", options.os_version);
        settings.set("seed", options.seed);
        let since = options
            .clock
            .and_then(|it| it.duration_since(UNIX_EPOCH).ok());
        let clock = since.and_then(|it| Timestamp::from_nanosecond(it.as_nanos() as i128).ok());
        clock.iter().for_each(|time| settings.set("clock", time));
        let kinds = Some(&events.kinds).filter(|kinds| !kinds.is_empty());
        kinds
            .iter()
            .for_each(|it| settings.add("trace", it.as_str()));
        events
            .only
            .iter()
            .for_each(|it| settings.add("only", it.as_str()));
        events
            .skip
            .iter()
            .for_each(|it| settings.add("skip", it.as_str()));
        (events.calls.iter()).for_each(|it| settings.add("trace-calls", it.as_str()));
        Ok(Self {
            folder,
            updates,
            events,
            settings,
        })
    }

    fn path(&self, bundle: &str, test: &Test) -> PathBuf {
        let folder = self
            .folder
            .join(file_name(bundle))
            .join(file_name(&test.class));
        folder.join(file_name(&test.name) + ".objsnap")
    }

    /// For a test that has passed.
    pub(super) fn compare(
        &self,
        bundle: &str,
        test: &Test,
        new: Result<Snapshot, String>,
        outcome: &mut Outcome,
    ) {
        let path = self.path(bundle, test);
        let problem = |message: String| Problem::new(Cause::Snapshot, message);
        let mut new = match new {
            Ok(new) => new,
            Err(too_large) => return outcome.problems.push(problem(too_large)),
        };
        new.settings = self.settings.clone();
        let old = match snapshot::load(&path) {
            Ok(old) => old,
            Err(unreadable) if self.updates && unreadable.settings.is_some() => None,
            Err(unreadable) => return outcome.problems.push(problem(unreadable.message)),
        };
        let compared = old.map(|old| {
            (
                Difference::between(&old, &new, false),
                new.option_changes_since(&old),
            )
        });
        match compared {
            Some((None, changes)) if changes.is_empty() || !self.updates => {}
            _ if self.updates => outcome.new_snapshot = Some(new.to_text()),
            Some((difference, changes)) => outcome.problems.push(Problem {
                details: difference.map_or(String::new(), |it| it.text(&changes)),
                ..problem(format!("it differs from {}", path.display()))
            }),
            None => {
                let advice = format!("there is no {}; --update writes it", path.display());
                outcome.problems.push(problem(advice));
            }
        }
    }

    /// Writes those that `--update` found missing or different, and gives how many.
    pub fn save(&self, results: &mut Results) -> usize {
        let mut written = 0;
        for (test, outcome) in &mut results.tests {
            let text = outcome.new_snapshot.take();
            match text.map(|text| snapshot::save(&text, &self.path(results.bundle, test))) {
                Some(Ok(())) => written += 1,
                Some(Err(message)) => outcome
                    .problems
                    .push(Problem::new(Cause::Snapshot, message)),
                None => {}
            }
        }
        written
    }

    /// The bundle's snapshots that belong to none of its tests.
    pub fn left_over(&self, bundle: &str, tests: &[Test]) -> Vec<PathBuf> {
        let known = rustc_hash::FxHashSet::from_iter(tests.iter().map(|it| self.path(bundle, it)));
        let classes = crate::bundle::children(&self.folder.join(file_name(bundle)));
        let files = classes
            .iter()
            .flat_map(|class| crate::bundle::children(class));
        let is_snapshot = |path: &PathBuf| crate::bundle::has_extension(path, &["objsnap"]);
        files
            .filter(|path| is_snapshot(path) && !known.contains(path))
            .collect()
    }
}
