//! What `objemu fuzz` prints while it runs, and when it ends.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use crate::cli::{say, warn};
use crate::fuzz::selectors::{Missed, Notice, Summary};
use crate::trace::printable;

const TERMINAL_INTERVAL: Duration = Duration::from_millis(200);
const LOG_INTERVAL: Duration = Duration::from_secs(10);
const ERASE_LINE: &str = "\r\x1b[K";
/// `summary.json` has the rest.
const MAX_LISTED: usize = 5;
const MAX_METHODS_LISTED: usize = 100;

pub struct Status {
    is_live: bool,
    shown: Instant,
    /// A line for each.
    pub findings: Vec<String>,
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

fn status_line(summary: &Summary) -> String {
    format!(
        "{:.0} s  {} execs  {:.0}/s  {} edges  corpus {}  {}",
        summary.seconds,
        summary.execs,
        summary.execs_per_second(),
        summary.edges,
        summary.corpus,
        count(summary.findings.len(), "finding")
    )
}

impl Status {
    pub fn new(methods: usize, jobs: usize) -> Self {
        say(format_args!(
            "fuzzing {} with {}",
            count(methods, "method"),
            count(jobs, "worker")
        ));
        Self {
            is_live: io::stderr().is_terminal(),
            shown: Instant::now(),
            findings: Vec::new(),
        }
    }

    pub fn show(&mut self, notice: Notice) {
        match notice {
            Notice::Progress(summary)
                if self.is_live && self.shown.elapsed() >= TERMINAL_INTERVAL =>
            {
                self.shown = Instant::now();
                let _ = write!(io::stderr(), "{ERASE_LINE}{}", status_line(summary));
            }
            Notice::Progress(summary) if self.shown.elapsed() >= LOG_INTERVAL => {
                self.shown = Instant::now();
                say(status_line(summary));
            }
            Notice::Progress(_) => {}
            Notice::Warning(warning) => {
                self.clear();
                warn(vec![warning]);
            }
            Notice::Remark(remark) => {
                self.clear();
                say(printable(&remark));
            }
            Notice::Found(finding, path) => {
                self.clear();
                say(format_args!("found {}", finding.title()));
                let path = path.display().to_string();
                self.findings
                    .push(format!("{}: {}", finding.title(), printable(&path)));
            }
        }
    }

    pub fn clear(&self) {
        if self.is_live {
            let _ = write!(io::stderr(), "{ERASE_LINE}");
        }
    }
}

pub fn write_result(
    summary: &Summary,
    mut findings: Vec<String>,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "{}", status_line(summary))?;
    let functions = &summary.coverage;
    writeln!(
        out,
        "covered {} of the {} instructions in the {} that ran",
        functions.iter().map(|it| it.covered).sum::<u64>(),
        functions.iter().map(|it| it.instructions).sum::<u64>(),
        count(functions.len(), "function")
    )?;
    let mut unimplemented: Vec<_> = summary.unimplemented.iter().collect();
    unimplemented.sort_by_key(|(_, runs)| std::cmp::Reverse(**runs));
    let unimplemented = unimplemented
        .iter()
        .map(|(name, runs)| format!("{name}  x{runs}"));
    write_list(
        out,
        "not implemented, so not judged",
        unimplemented.collect(),
        MAX_LISTED,
    )?;
    let nil_failures = summary.nil_failures.keys().cloned().collect();
    write_list(
        out,
        "only with a nil argument (--nullable makes these findings)",
        nil_failures,
        MAX_LISTED,
    )?;
    for (title, methods) in [
        ("entered, but never ran to the end", &summary.never_returned),
        ("never entered", &summary.never_entered),
    ] {
        let line = |it: &Missed| format!("{}  {}", it.method, it.reason.reason);
        write_list(
            out,
            title,
            methods.iter().map(line).collect(),
            MAX_METHODS_LISTED,
        )?;
    }
    for shortfall in &summary.unchecked {
        writeln!(out, "not a pass: {}", printable(&shortfall.reason))?;
    }
    findings.sort();
    findings.iter().try_for_each(|line| writeln!(out, "{line}"))
}

fn write_list(out: &mut dyn Write, title: &str, lines: Vec<String>, most: usize) -> io::Result<()> {
    if !lines.is_empty() {
        writeln!(out, "{title}:")?;
    }
    for line in lines.iter().take(most) {
        writeln!(out, "  {}", printable(line))?;
    }
    match lines.len().saturating_sub(most) {
        0 => Ok(()),
        more => writeln!(out, "  and {more} more in summary.json"),
    }
}
