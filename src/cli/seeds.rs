//! `objemu run --seeds`: looks for a schedule under which a program fails.

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::Path;

use rayon::prelude::*;

use super::{Failure, say, warn};
use crate::{Emulator, Options};

/// Seeds are handed out this many for each core at a time, so that low ones come first.
const SEEDS_PER_CORE: u64 = 32;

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

struct FailedRun {
    seed: u64,
    stdout: Vec<u8>,
    stderr: Vec<u8>,
    warnings: Vec<String>,
    outcome: Result<i32, crate::Error>,
}

/// `None` when the program exits with status 0.
fn try_seed(
    program: &Path,
    options: &Options,
    seed: u64,
) -> Result<Option<FailedRun>, crate::Error> {
    let mut emulator = Emulator::load(
        program,
        Options {
            seed,
            capture_output: true,
            ..options.clone()
        },
    )?;
    let outcome = emulator.run();
    Ok((!matches!(outcome, Ok(0))).then(|| FailedRun {
        seed,
        stdout: emulator.take_stdout(),
        stderr: emulator.take_stderr(),
        warnings: emulator.take_warnings(),
        outcome,
    }))
}

fn lowest_failure(
    program: &Path,
    options: &Options,
    seeds: &RangeInclusive<u64>,
) -> Result<Option<FailedRun>, crate::Error> {
    let batch = SEEDS_PER_CORE * rayon::current_num_threads() as u64;
    let failure = seeds.clone().step_by(batch as usize).find_map(|first| {
        let last = first.saturating_add(batch - 1).min(*seeds.end());
        (first..=last)
            .into_par_iter()
            .find_map_first(|seed| try_seed(program, options, seed).transpose())
    });
    failure.transpose()
}

pub fn search(
    program: &Path,
    mut options: Options,
    seeds: RangeInclusive<u64>,
) -> Result<i32, Failure> {
    // Tracing changes no schedule, so only the run that fails needs it.
    let trace = options.trace.take();
    let Some(mut run) = lowest_failure(program, &options, &seeds)? else {
        say(format_args!(
            "objemu: every seed from {} to {} passes",
            seeds.start(),
            seeds.end()
        ));
        return Ok(0);
    };
    if trace.is_some() {
        run = try_seed(program, &Options { trace, ..options }, run.seed)?.unwrap_or(run);
    }
    warn(run.warnings);
    // A closed stream must not hide the seed or the status.
    let _ = std::io::stdout()
        .write_all(&run.stdout)
        .and_then(|()| std::io::stdout().flush());
    let _ = std::io::stderr().write_all(&run.stderr);
    let status = run.outcome.unwrap_or_else(|error| {
        say(format_args!("objemu: {error}"));
        error.kind().exit_status()
    });
    let arguments = std::env::args_os()
        .skip(1)
        .map(|word| word.to_string_lossy().into_owned());
    let command = command_for_seed(arguments, run.seed);
    let message = format!(
        "seed {} fails with status {status}. To repeat it:\n  {command}",
        run.seed
    );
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
    // Only a zero byte cannot be quoted, and no argument holds one.
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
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
