//! `objemu snap`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use rayon::prelude::*;

use super::recording::{self, Given};
use super::{Failure, print};
use crate::snapshot::{self, Difference, Target, Unreadable};
use crate::trace::printable;

/// Compare what programs do with stored snapshots. Exits with 1 if one differs or is missing.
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

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Matches,
    Written,
    Skipped,
    Differs,
    Missing,
    Error,
}

impl Verdict {
    /// Each with its word in a program's line, and in the totals.
    const ALL: [(Self, &str, &str); 6] = [
        (Self::Matches, "ok", "ok"),
        (Self::Written, "wrote", "written"),
        (Self::Skipped, "skipped", "skipped"),
        (Self::Differs, "DIFFERS", "different"),
        (Self::Missing, "MISSING", "missing"),
        (Self::Error, "ERROR", "in error"),
    ];

    fn failure(self) -> Option<NonSuccessKind> {
        match self {
            Self::Differs | Self::Missing => Some(NonSuccessKind::Failure),
            Self::Error => Some(NonSuccessKind::Error),
            _ => None,
        }
    }
}

struct Checked {
    name: String,
    verdict: Verdict,
    /// Safe to print.
    details: String,
    time: Duration,
}

impl Snap {
    pub fn execute(self) -> Result<i32, Failure> {
        recording::filter(&self.given.0)?;
        let mut targets = snapshot::find_targets(&self.paths).map_err(Failure::usage)?;
        match (&self.name, &mut targets[..]) {
            (Some(name), [target]) => target.name = name.clone(),
            (Some(_), _) => return Err(Failure::usage("--name needs exactly one program")),
            (None, _) => {}
        }
        let results: Vec<_> = targets
            .par_iter()
            .map(|target| self.check(target))
            .collect();
        if results
            .iter()
            .all(|result| result.verdict == Verdict::Skipped)
        {
            return Err(Failure::usage(
                "found no program; a library needs --call EXPR",
            ));
        }
        print(|out| write_results(out, &results))?;
        if let Some(path) = &self.junit {
            write_junit(path, &results).map_err(|error| Failure {
                status: 1,
                message: format!("cannot write {}: {error}", path.display()),
            })?;
        }
        let has_failed = (results.iter()).any(|result| result.verdict.failure().is_some());
        Ok(i32::from(has_failed))
    }

    fn check(&self, target: &Target) -> Checked {
        let started = Instant::now();
        let mut file = target.name.clone().into_os_string();
        file.push(format!(".{}", snapshot::EXTENSION));
        let (verdict, details) = self
            .compare(target, &self.dir.join(file))
            .unwrap_or_else(|failure| (Verdict::Error, failure.message));
        Checked {
            name: printable(&target.name.to_string_lossy()).into_owned(),
            verdict,
            details: Vec::from_iter(details.lines().map(printable)).join("\n"),
            time: started.elapsed(),
        }
    }

    fn compare(&self, target: &Target, path: &Path) -> Result<(Verdict, String), Failure> {
        let (stored, recorded) = match snapshot::load(path) {
            Ok(stored) => {
                let settings = stored.as_ref().map(|stored| stored.settings.clone());
                (stored, settings)
            }
            Err(Unreadable { settings, .. }) if self.update && settings.is_some() => {
                (None, settings)
            }
            Err(problem) => return Err(Failure::cannot_load(problem.message)),
        };
        if recorded.is_none() && target.is_optional && !self.given.0.has("call") {
            return Ok((Verdict::Skipped, "it has no main, and no --call".to_owned()));
        }
        if recorded.is_none() && !self.update {
            let advice = format!("there is no {}; --update writes it", path.display());
            return Ok((Verdict::Missing, advice));
        }
        let settings = self.given.0.or_recorded(&recorded.unwrap_or_default());
        let settings = settings.map_err(Failure::usage)?;
        let (new, warnings) = recording::record(&target.files, &settings)?;
        let Some(mut old) = stored else {
            snapshot::save(&new, path).map_err(Failure::cannot_load)?;
            return Ok((Verdict::Written, new.death().unwrap_or_default()));
        };
        if settings.has("ignore-cache") {
            old.drop_cache_events();
        }
        let difference = Difference::between(&old, &new, self.full);
        let changes = new.option_changes_since(&old);
        if self.update && (difference.is_some() || !changes.is_empty()) {
            snapshot::save(&new, path).map_err(Failure::cannot_load)?;
            let findings = difference.map(|difference| difference.findings);
            let findings = [findings.unwrap_or_default(), changes].concat();
            return Ok((Verdict::Written, findings.join("\n")));
        }
        Ok(match difference {
            Some(difference) => (
                Verdict::Differs,
                difference.text(&[changes, warnings].concat()),
            ),
            None => (Verdict::Matches, String::new()),
        })
    }
}

fn write_results(out: &mut dyn std::io::Write, results: &[Checked]) -> std::io::Result<()> {
    let mut totals = Vec::new();
    // Failures come last, where a log's reader looks first.
    for (verdict, label, total) in Verdict::ALL {
        let mut count = 0;
        for result in results.iter().filter(|result| result.verdict == verdict) {
            count += 1;
            writeln!(out, "{label:8}{}", result.name)?;
            for line in result.details.lines() {
                writeln!(out, "{}", format!("  {line}").trim_end())?;
            }
        }
        totals.extend((count > 0).then(|| format!("{count} {total}")));
    }
    writeln!(out, "{}", totals.join(", "))
}

fn write_junit(path: &Path, results: &[Checked]) -> std::io::Result<()> {
    const NAME: &str = "objemu snap";
    let mut suite = TestSuite::new(NAME);
    for result in results {
        let mut status = match result.verdict.failure() {
            Some(kind) => TestCaseStatus::non_success(kind),
            None if result.verdict == Verdict::Skipped => TestCaseStatus::skipped(),
            None => TestCaseStatus::success(),
        };
        // XML has no way to hold these two.
        let details = result.details.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
        status.set_message(details.lines().next().unwrap_or_default());
        status.set_description(details);
        let mut case = TestCase::new(&result.name, status);
        case.set_classname("objemu.snap").set_time(result.time);
        suite.add_test_case(case);
    }
    let mut report = Report::new(NAME);
    report.add_test_suite(suite);
    std::fs::create_dir_all(path.parent().unwrap_or(path))?;
    std::fs::write(path, report.to_string().map_err(std::io::Error::other)?)
}
