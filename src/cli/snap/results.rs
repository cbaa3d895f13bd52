//! Each program's verdict, as text and as JUnit XML.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use crate::cli::Failure;
use crate::trace::printable;
use crate::{FaultKind, files};

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Matches,
    Written,
    Skipped,
    Differs,
    Missing,
    LeftOver,
    Error,
}

impl Verdict {
    /// Each with its word in a program's line, and in the totals.
    const ALL: [(Self, &str, &str); 7] = [
        (Self::Matches, "ok", "ok"),
        (Self::Written, "wrote", "written"),
        (Self::Skipped, "skipped", "skipped"),
        (Self::Differs, "DIFFERS", "different"),
        (Self::Missing, "MISSING", "missing"),
        (Self::LeftOver, "ORPHAN", "left over"),
        (Self::Error, "ERROR", "in error"),
    ];

    fn failure(self) -> Option<NonSuccessKind> {
        match self {
            Self::Differs | Self::Missing | Self::LeftOver => Some(NonSuccessKind::Failure),
            Self::Error => Some(NonSuccessKind::Error),
            _ => None,
        }
    }
}

pub struct Checked {
    pub name: String,
    pub verdict: Verdict,
    /// Safe to print.
    pub details: String,
    /// The command exits with the highest.
    pub status: i32,
    pub time: Duration,
}

impl Checked {
    pub fn new(name: &Path, verdict: Verdict, details: &str) -> Self {
        Self {
            name: printable(&name.to_string_lossy()).into_owned(),
            verdict,
            details: Vec::from_iter(details.lines().map(printable)).join("\n"),
            status: verdict.failure().is_some().into(),
            time: Duration::ZERO,
        }
    }

    /// What is not the program's doing, such as a gap in objemu, keeps its own status.
    pub fn failed(name: &Path, failure: &Failure) -> Self {
        let mut checked = Self::new(name, Verdict::Error, &failure.message);
        let plain = [FaultKind::Usage, FaultKind::CannotLoad, FaultKind::Timeout];
        if !plain.map(FaultKind::exit_status).contains(&failure.status) {
            checked.status = failure.status;
        }
        checked
    }
}

pub fn write_text(out: &mut dyn Write, results: &[Checked]) -> io::Result<()> {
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

pub fn write_junit(path: &Path, results: &[Checked]) -> io::Result<()> {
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
    let xml = report.to_string().map_err(io::Error::other)?;
    files::write_output(path, xml.as_bytes(), 0o666)
}
