//! `objemu run --seeds`: looks for a schedule under which a program fails.

use std::collections::BTreeMap;
use std::io::Write;
use std::iter::from_fn;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use indexmap::IndexSet;

use super::{Failure, say, verdict, warn};
use crate::inspect::Unmatched;
use crate::options::is_runtime_switch;
use crate::{Emulator, FaultKind, Options, TraceOptions};

/// The results of this many seeds for each core are gathered at a time.
const SEEDS_PER_CORE: u64 = 32;
/// The search ends once this many seeds have stopped at what objemu lacks.
const MAX_UNCHECKED: u64 = 1000;

/// A glob is looked for in the runs of this many seeds, as some may make a class that others do not.
const SEEDS_FOR_GLOBS: usize = 8;

/// `A..B` without B, or `A..=B` with it.
pub fn parse_range(text: &str) -> Result<RangeInclusive<u64>, String> {
    const EXPECTED: &str = "expected A..B or A..=B, as in 0..100";
    let number = |text: &str| text.trim().parse::<u64>().map_err(|_| EXPECTED);
    let (first, end) = text.split_once("..").ok_or(EXPECTED)?;
    let first = number(first)?;
    let last = match end.strip_prefix('=') {
        Some(last) => Some(number(last)?),
        None => number(end)?.checked_sub(1),
    };
    let last = last
        .filter(|&last| last >= first)
        .ok_or("the range holds no seed")?;
    Ok(first..=last)
}

struct Run {
    seed: u64,
    stdout: Vec<u8>,
    stderr: Vec<u8>,
    warnings: Vec<String>,
    unmatched: Vec<Unmatched>,
    outcome: Result<i32, crate::Error>,
}

#[derive(PartialEq)]
enum Verdict {
    Passes,
    Fails,
    /// It stopped at something that objemu lacks, which says nothing of the program.
    Unchecked,
}

impl Run {
    fn verdict(&self) -> Verdict {
        match self.outcome.as_ref().map_err(crate::Error::kind) {
            Ok(0) => Verdict::Passes,
            Err(FaultKind::Unimplemented | FaultKind::Internal) => Verdict::Unchecked,
            _ => Verdict::Fails,
        }
    }

    /// Shows what the run printed and how it ended, and gives its status.
    fn show(self) -> i32 {
        warn(self.warnings);
        verdict::mention(&self.unmatched);
        // A closed stream must not hide the seed or the status.
        let _ = std::io::stdout()
            .write_all(&self.stdout)
            .and_then(|()| std::io::stdout().flush());
        let _ = std::io::stderr().write_all(&self.stderr);
        self.outcome.unwrap_or_else(|error| {
            say(format_args!("objemu: {error}"));
            error.kind().exit_status()
        })
    }
}

/// An error is one that no seed is to blame for, and ends the search.
fn try_seed(program: &Path, options: &Options, seed: u64) -> Result<Run, crate::Error> {
    let options = Options {
        seed,
        capture_output: true,
        ..options.clone()
    };
    let mut emulator = Emulator::load(program, options)?;
    let outcome = emulator.run();
    match outcome.as_ref().map_err(|error| (error.kind(), error)) {
        Err((
            FaultKind::CannotLoad
            | FaultKind::Usage
            | FaultKind::HostLimit
            | FaultKind::Interrupted(_),
            error,
        )) => Err(error.clone()),
        _ => Ok(Run {
            seed,
            stdout: emulator.take_stdout(),
            stderr: emulator.take_stderr(),
            warnings: emulator.take_warnings(),
            unmatched: Unmatched::after_run(&mut emulator),
            outcome,
        }),
    }
}

/// What the seeds up to the lowest that fails came to.
#[derive(Default)]
struct Tally {
    failure: Option<Run>,
    first_unchecked: Option<Run>,
    unchecked: u64,
    passed: u64,
    warnings: IndexSet<String>,
    /// What every run that passed left unmatched.
    unmatched: Option<Vec<Unmatched>>,
}

impl Tally {
    fn add(&mut self, run: Run) {
        match run.verdict() {
            Verdict::Passes => {
                self.passed += 1;
                self.warnings.extend(run.warnings);
                let both = self.unmatched.iter().chain([&run.unmatched]);
                self.unmatched = Some(Unmatched::in_all(both));
            }
            Verdict::Unchecked => {
                self.unchecked += 1;
                self.first_unchecked.get_or_insert(run);
            }
            Verdict::Fails => self.failure = Some(run),
        }
    }

    fn is_final(&self) -> bool {
        self.failure.is_some() || self.unchecked >= MAX_UNCHECKED
    }
}

fn try_seeds(
    program: &Path,
    options: &Options,
    seeds: &RangeInclusive<u64>,
) -> Result<Tally, crate::Error> {
    // Runs at the same time would write over each other's files, or log seeds past the one that fails.
    let writes = options.har_out.is_some() || options.mounts.iter().any(|mount| mount.is_writable);
    let batch = match writes {
        true => 1,
        false => SEEDS_PER_CORE * rayon::current_num_threads() as u64,
    };
    let mut tally = Tally::default();
    for first in seeds.clone().step_by(batch as usize) {
        let last = first.saturating_add(batch - 1).min(*seeds.end());
        let (next, highest_needed) = (AtomicU64::new(0), AtomicU64::new(last));
        let take_seed = || {
            (first.checked_add(next.fetch_add(1, Relaxed)))
                .filter(|&seed| seed <= highest_needed.load(Relaxed))
        };
        let run_seed = |seed| {
            let mut run = try_seed(program, options, seed);
            match run.as_mut().map(|run| (run.verdict(), run)) {
                Ok((Verdict::Passes, run)) => (run.stdout, run.stderr) = Default::default(),
                Ok((Verdict::Unchecked, _)) => {}
                _ => _ = highest_needed.fetch_min(seed, Relaxed),
            }
            (seed, run)
        };
        let runs = rayon::broadcast(|_| Vec::from_iter(from_fn(take_seed).map(run_seed)));
        for run in BTreeMap::from_iter(runs.into_iter().flatten()).into_values() {
            tally.add(run?);
            if tally.is_final() {
                return Ok(tally);
            }
        }
    }
    Ok(tally)
}

/// For a search in which no run was traced.
fn check_globs(
    program: &Path,
    mut options: Options,
    mut trace: TraceOptions,
    seeds: RangeInclusive<u64>,
) -> Result<(), Failure> {
    let globs = [&trace.only, &trace.skip, &trace.calls, &trace.instructions];
    if globs.iter().all(|globs| globs.is_empty()) {
        return Ok(());
    }
    trace.file = Some("/dev/null".into());
    options.trace = Some(trace);
    let mut runs = Vec::new();
    for seed in seeds.take(SEEDS_FOR_GLOBS) {
        runs.push(try_seed(program, &options, seed)?.unmatched);
        if Unmatched::in_all(&runs).is_empty() {
            break;
        }
    }
    verdict::refuse(&Unmatched::in_all(&runs))
}

pub fn search(
    program: &Path,
    mut options: Options,
    seeds: RangeInclusive<u64>,
) -> Result<i32, Failure> {
    // Tracing changes no schedule, so only the run that is shown needs it.
    let trace = options.trace.take();
    let tally = try_seeds(program, &options, &seeds)?;
    let Some(mut run) = tally.failure.or(tally.first_unchecked) else {
        warn(Vec::from_iter(tally.warnings));
        verdict::refuse(&tally.unmatched.unwrap_or_default())?;
        if let Some(trace) = trace {
            check_globs(program, options, trace, seeds.clone())?;
        }
        say(format_args!(
            "objemu: every seed from {} to {} passes",
            seeds.start(),
            seeds.end()
        ));
        return Ok(0);
    };
    let (seed, verdict) = (run.seed, run.verdict());
    if trace.is_some() {
        // A timeout, or a file that an earlier run changed, may not give the same end twice.
        let traced = try_seed(program, &Options { trace, ..options }, seed)?;
        if traced.verdict() == verdict {
            run = traced;
        }
    }
    let status = run.show();
    let finding = match verdict {
        Verdict::Unchecked => format!(
            "{} of the {} seeds tried could not be checked, and none failed. To repeat the first",
            tally.unchecked,
            tally.unchecked + tally.passed
        ),
        _ => format!("seed {seed} fails with status {status}. To repeat it"),
    };
    let arguments = std::env::args_os()
        .skip(1)
        .map(|word| word.to_string_lossy().into_owned());
    let message = format!("{finding}:\n  {}", command_for_seed(arguments, seed));
    Err(Failure { status, message })
}

/// Our own command line, with `--seed` in place of `--seeds`.
fn command_for_seed(mut arguments: impl Iterator<Item = String>, seed: u64) -> String {
    let mut words = vec!["objemu".to_owned()];
    while let Some(word) = arguments.next() {
        if word == "--seeds" || word.starts_with("--seeds=") {
            if word == "--seeds" {
                arguments.next();
            }
            words.extend(["--seed".to_owned(), seed.to_string()]);
            break;
        }
        words.push(word);
    }
    words.extend(arguments);
    hide_values(&mut words);
    // Only a zero byte cannot be quoted, and no argument holds one.
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
}

/// The command ends up in logs, where a variable's value must not.
pub fn hide_values(words: &mut [String]) {
    let mut follows_option = false;
    for word in words.iter_mut().take_while(|word| *word != "--") {
        let assignment = word
            .strip_prefix("--env=")
            .or(follows_option.then_some(word));
        let secret = assignment.and_then(|it| it.split_once('='));
        let length = secret
            .filter(|(name, _)| !is_runtime_switch(name))
            .map(|(_, value)| value.len());
        follows_option = word == "--env";
        if let Some(length) = length {
            word.replace_range(word.len() - length.., "<its value>");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_read_as_in_rust() {
        assert_eq!(parse_range("0..100"), Ok(0..=99));
        assert_eq!(parse_range(" 5 ..= 5 "), Ok(5..=5));
        assert_eq!(parse_range("1..=18446744073709551615"), Ok(1..=u64::MAX));
        for bad in [
            "", "7", "0..0", "5..5", "9..=3", "..4", "1..", "-1..4", "1...4",
        ] {
            assert!(parse_range(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn the_repeating_command_is_quoted_and_leaves_the_guests_arguments() {
        let words = ["run", "my race.m", "--seeds=0..9", "--", "--seeds", "$x"];
        assert_eq!(
            command_for_seed(words.into_iter().map(str::to_owned), 4),
            "objemu run 'my race.m' --seed 4 -- --seeds '$x'"
        );
    }
}
