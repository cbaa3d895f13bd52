//! `objemu snap`.

mod results;

use std::path::{Path, PathBuf};
use std::time::Instant;

use rayon::prelude::*;

use self::results::{Checked, Verdict};
use super::outputs::check_distinct;
use super::recording::{self, Given};
use super::{Failure, check_interrupt, print, verdict};
use crate::inspect::Unmatched;
use crate::snapshot::{self, Difference, Snapshot, Target, Unreadable};

/// Compare what programs do with stored snapshots. Exits with 1 if one differs, is missing or is left over.
///
/// A snapshot records its options, and later runs use them unless they are given again.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  objemu snap --update --runtime 951 tests/
  objemu snap --junit report.xml tests/
  objemu snap --update Kit.framework --call '[Kit version]'")]
pub struct Snap {
    /// Programs, and folders of them; sources of which only one has main are linked in this order
    #[arg(required = true, value_name = "PROGRAM-OR-FOLDER")]
    paths: Vec<PathBuf>,

    /// Write the snapshots that are missing or differ
    #[arg(long)]
    update: bool,

    /// Where the snapshots are
    #[arg(long, value_name = "DIR", default_value = "snapshots")]
    dir: PathBuf,

    /// Name the snapshot of a single program, so that it can have several
    #[arg(long, value_name = "NAME")]
    name: Option<PathBuf>,

    /// Write the results as JUnit XML too
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,

    /// Show every difference, however long
    #[arg(long)]
    full: bool,

    #[command(flatten)]
    given: Given,
}

/// What is learnt of a program beside its verdict.
#[derive(Default)]
struct Findings {
    /// `None` unless it ran.
    unmatched: Option<Vec<Unmatched>>,
    has_died: bool,
    /// Nothing is written until every program has run, as only then is a glob known to be mistyped.
    update: Option<Vec<u8>>,
}

/// Adds where each program was that a signal stopped.
fn with_places(mut interrupt: Failure, results: &[Checked]) -> Failure {
    let cause = interrupt.message.clone();
    for result in results {
        if let Some(place) = result.details.strip_prefix(&cause)
            && !place.is_empty()
        {
            interrupt.message += &format!("\n\nin {}:\n{}", result.name, place.trim_start());
        }
    }
    interrupt
}

impl Snap {
    pub fn execute(self) -> Result<i32, Failure> {
        recording::filter(&self.given.0)?;
        let mut targets = snapshot::find_targets(&self.paths).map_err(Failure::usage)?;
        let leftovers = match (&self.name, &mut targets[..]) {
            (Some(name), [target]) => {
                target.name = name.clone();
                Vec::new()
            }
            (Some(_), _) => return Err(Failure::usage("--name needs exactly one program")),
            (None, _) => snapshot::find_leftovers(&self.dir, &self.paths, &targets),
        };
        self.check_files(&targets)?;
        let (mut results, findings): (Vec<_>, Vec<_>) =
            targets.par_iter().map(|target| self.check(target)).unzip();
        check_interrupt().map_err(|interrupt| with_places(interrupt, &results))?;
        let is_filtered_rightly = self.check_globs(&results, &findings)?;
        for ((target, result), findings) in targets.iter().zip(&mut results).zip(findings) {
            let saved = findings.update.map(|text| match is_filtered_rightly {
                true => snapshot::save(&text, &target.snapshot_in(&self.dir)),
                false => Err("not written, as a glob matches nothing".to_owned()),
            });
            if let Some(Err(message)) = saved {
                *result = Checked::new(&target.name, Verdict::Error, &message);
            }
        }
        let left_over =
            |it: &snapshot::Leftover| Checked::new(&it.name, Verdict::LeftOver, &it.advice);
        results.extend(leftovers.iter().map(left_over));
        if (results.iter()).all(|result| result.verdict == Verdict::Skipped) {
            return Err(Failure::usage(
                "found no program; a library needs --call EXPR",
            ));
        }
        let printed = print(|out| results::write_text(out, &results));
        if let Some(path) = &self.junit {
            results::write_junit(path, &results).map_err(|error| Failure {
                status: 1,
                message: format!("cannot write {}: {error}", path.display()),
            })?;
        }
        printed.map(|()| results.iter().map(|it| it.status).max().unwrap_or(0))
    }

    fn check_files(&self, targets: &[Target]) -> Result<(), Failure> {
        if targets.is_empty() && self.junit.is_none() {
            return Ok(());
        }
        let programs = Vec::from_iter(targets.iter().map(|target| &target.files[..]));
        let mut guard = recording::guard(&programs, &self.given.0)?;
        for path in targets.iter().map(|target| target.snapshot_in(&self.dir)) {
            // Only a snapshot is ever replaced by one, so a mounted folder's files are safe.
            if self.update {
                guard.inputs.check_named(&path).map_err(Failure::usage)?;
            }
            (self.junit.iter()).try_for_each(|junit| check_distinct(&path, junit))?;
        }
        guard.inputs.add([&self.dir]);
        guard.add_outputs(&self.junit);
        guard.check()
    }

    /// A glob need match in only one program. Gives `false` if one matches in none, where a failure
    /// may be the reason and is to be shown.
    fn check_globs(&self, results: &[Checked], findings: &[Findings]) -> Result<bool, Failure> {
        let mut unmatched = Unmatched::in_all(findings.iter().flat_map(|it| &it.unmatched));
        // One that was recorded for a whole folder need not match in a program that is named alone.
        let has_folder = self.paths.iter().any(|path| snapshot::is_folder(path));
        unmatched.retain(|it| has_folder || self.given.0.has(it.option));
        let is_in_doubt = |(result, findings): (&Checked, &Findings)| {
            result.status != 0 && (findings.unmatched.is_none() || findings.has_died)
        };
        if results.iter().zip(findings).any(is_in_doubt) {
            verdict::mention(&unmatched);
        } else {
            verdict::refuse(&unmatched)?;
        }
        Ok(unmatched.is_empty())
    }

    fn check(&self, target: &Target) -> (Checked, Findings) {
        let (started, mut findings) = (Instant::now(), Findings::default());
        let mut checked = match self.compare(target, &mut findings) {
            Ok((verdict, details)) => Checked::new(&target.name, verdict, &details),
            Err(failure) => Checked::failed(&target.name, &failure),
        };
        checked.time = started.elapsed();
        (checked, findings)
    }

    fn compare(
        &self,
        target: &Target,
        findings: &mut Findings,
    ) -> Result<(Verdict, String), Failure> {
        let (given, path) = (&self.given.0, target.snapshot_in(&self.dir));
        let (stored, recorded) = match snapshot::load(&path) {
            Ok(stored) => {
                let settings = stored.as_ref().map(|stored| stored.settings.clone());
                (stored, settings)
            }
            Err(Unreadable { settings, .. }) if self.update && settings.is_some() => {
                (None, settings)
            }
            Err(problem) => return Err(Failure::cannot_load(problem.message)),
        };
        if recorded.is_none() && target.is_optional && !given.has("call") {
            return Ok((Verdict::Skipped, "it has no main, and no --call".to_owned()));
        }
        if recorded.is_none() && !self.update {
            let advice = format!("there is no {}; --update writes it", path.display());
            return Ok((Verdict::Missing, advice));
        }
        let recorded = recorded.unwrap_or_default();
        let settings = given.or_recorded(&recorded).map_err(Failure::usage)?;
        let lacking = given.lacks_for(&recorded);
        if let Some(lacking) = lacking.as_ref().filter(|_| self.update) {
            return Err(Failure::usage(lacking));
        }
        let run = recording::record(&target.files, &settings)?;
        let mut new = run.snapshot;
        new.program = Some(snapshot::way_to(&target.main, &path));
        (findings.unmatched, findings.has_died) = (Some(run.unmatched), new.death().is_some());
        let Some(mut old) = stored else {
            findings.update = Some(new.to_text());
            return Ok((Verdict::Written, new.death().unwrap_or_default()));
        };
        if settings.has("ignore-cache") {
            old.drop_cache_events();
        }
        let difference = Difference::between(&old, &new, self.full);
        let changes = new.option_changes_since(&old);
        if self.update {
            let differences = difference.map_or(Vec::new(), |it| it.findings);
            let mut reasons = [differences, changes, header_changes(&old, &new)].concat();
            if reasons.is_empty() {
                return Ok((Verdict::Matches, String::new()));
            }
            reasons.extend(new.settings.note_on_stored_values());
            findings.update = Some(new.to_text());
            return Ok((Verdict::Written, reasons.join("\n")));
        }
        let Some(difference) = difference else {
            return Ok((Verdict::Matches, old.blind_spot(&new).unwrap_or_default()));
        };
        let text = difference.text(&[changes, run.warnings].concat());
        Ok(match lacking {
            Some(lacking) => (Verdict::Error, format!("{lacking}\n{text}")),
            None => (Verdict::Differs, text),
        })
    }
}

fn header_changes(old: &Snapshot, new: &Snapshot) -> Vec<String> {
    let shown = |program: &Option<PathBuf>| {
        let path = program.as_deref().unwrap_or(Path::new("not noted"));
        path.display().to_string()
    };
    let (now, was) = (shown(&new.program), shown(&old.program));
    Vec::from_iter(match old.is_version_1 {
        true => Some("it is now in version 2 of the format".to_owned()),
        false => (now != was).then(|| format!("its program is now {now}, was {was}")),
    })
}
