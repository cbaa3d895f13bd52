//! What `snap` and `diff` share: options that a snapshot can supply, and a recorded run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command, FromArgMatches};

use super::Failure;
use super::cc::CompileOptions;
use super::guest_options::GuestOptions;
use super::outputs::Guard;
use super::program::Program;
use crate::snapshot::{self, Run, Settings};
use crate::toolchain::{Build, Output};
use crate::trace::{Filter, printable};

/// So that a program that never ends fails CI rather than hangs it.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(120);
/// The trace is compared, not written.
const UNUSED: [&str; 4] = ["trace_out", "trace_format", "trace_instructions", "drcov"];

#[derive(Args)]
struct RunOptions {
    /// The guest's arguments
    #[arg(last = true)]
    args: Vec<OsString>,

    /// Evaluate this in a library, as `objemu call` does, instead of running main
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    call: Vec<String>,

    /// Leave out cache fills, growth and flushes, and whether each send hit
    #[arg(long)]
    ignore_cache: bool,

    #[command(flatten)]
    guest: GuestOptions,

    #[command(flatten, next_help_heading = "Compiling sources")]
    compile: CompileOptions,
}

/// The options that were typed, without defaults, so that a snapshot can supply the rest.
pub struct Given(pub Settings);

fn run_command() -> Command {
    RunOptions::augment_args(Command::new("objemu").no_binary_name(true))
}

fn name_of(option: &clap::Arg) -> Option<String> {
    let short = || option.get_short().map(String::from);
    option.get_long().map(str::to_owned).or_else(short)
}

impl Args for Given {
    fn augment_args(command: Command) -> Command {
        let command = RunOptions::augment_args(command);
        let command = command.mut_arg("trace", |option| {
            option.help("Compare only these events, such as load,send")
        });
        (UNUSED.iter()).fold(command, |command, id| command.mut_arg(id, |o| o.hide(true)))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Given {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut settings = Settings::default();
        for option in run_command().get_arguments() {
            let (id, name) = (option.get_id().as_str(), name_of(option));
            if matches.value_source(id) != Some(ValueSource::CommandLine) {
                continue;
            }
            if UNUSED.contains(&id) {
                let message = "this command writes no trace; `objemu run` saves one\n";
                return Err(clap::Error::raw(
                    clap::error::ErrorKind::UnknownArgument,
                    message,
                ));
            }
            for value in matches.get_raw(id).into_iter().flatten() {
                match &name {
                    None => settings.add_argument(value.as_encoded_bytes()),
                    Some(name) if !option.get_action().takes_values() => settings.add_flag(name),
                    Some(name) if name == "trace" && value.is_empty() => settings.add(name, "all"),
                    Some(name) => settings.add(name, value.as_encoded_bytes()),
                }
            }
        }
        Ok(Self(settings))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| *self = given)
    }
}

fn parse(settings: &Settings) -> Result<RunOptions, Failure> {
    let command = run_command();
    let is_flag = |name: &str| {
        let mut options = command.get_arguments();
        options.any(|option| option.get_long() == Some(name) && !option.get_action().takes_values())
    };
    let matches = run_command().try_get_matches_from(settings.words(is_flag));
    matches
        .and_then(|matches| RunOptions::from_arg_matches(&matches))
        .map_err(|error| {
            let message = error.to_string();
            let message = message.lines().next().unwrap_or_default();
            let message = printable(message.trim_start_matches("error: "));
            Failure::usage(format!("among the recorded options: {message}"))
        })
}

/// For a trace that has been saved whole.
pub fn filter(settings: &Settings) -> Result<Filter, Failure> {
    let [kinds, only, skip] = ["trace", "only", "skip"].map(|name| settings.texts(name));
    let kinds = kinds.concat();
    snapshot::check_kinds(&kinds).map_err(Failure::usage)?;
    Filter::new(&kinds, &only, &skip).map_err(Failure::usage)
}

/// Holds all that these programs read under the options that were typed.
pub fn guard(programs: &[&[PathBuf]], given: &Settings) -> Result<Guard, Failure> {
    let parsed = parse(given)?;
    let mut guard = parsed.guest.guard();
    guard.inputs.add_expressions(&parsed.call);
    for files in programs {
        guard.add_program(files, parsed.compile.clone().into_build());
    }
    Ok(guard)
}

/// Compiles `files` if they are sources, and runs them.
pub fn record(files: &[PathBuf], settings: &Settings) -> Result<Run, Failure> {
    super::check_interrupt()?;
    filter(settings)?;
    let parsed = parse(settings)?;
    let mut options = parsed.guest.into_options()?;
    options.args = parsed.args;
    options.timeout.get_or_insert(DEFAULT_TIMEOUT);
    let build = Build {
        output: match parsed.call.is_empty() {
            true => Output::Executable,
            false => Output::Dylib,
        },
        extra_args: hide_folders(files),
        ..parsed.compile.into_build()
    };
    let program = Program::build(files.to_vec(), build)?;
    // These are recorded even when they are the defaults, which a later release might change.
    let mut recorded = settings.recordable();
    recorded.set("runtime", options.runtime);
    recorded.set("os-version", options.os_version);
    recorded.set("seed", options.seed);
    let mut run = snapshot::run(&program.path, options, &parsed.call, recorded)?;
    if parsed.ignore_cache {
        run.snapshot.drop_cache_events();
    }
    Ok(run)
}

/// Makes `__FILE__` the same from whichever folder the sources are named.
pub fn hide_folders(files: &[PathBuf]) -> Vec<String> {
    let mut folders: Vec<_> = files.iter().filter_map(|file| file.parent()).collect();
    folders.retain(|folder| !folder.as_os_str().is_empty());
    // The last map that fits is the one that clang uses.
    folders.sort();
    folders.dedup();
    let flag = |folder: &Path| format!("-fmacro-prefix-map={}/=", folder.display());
    folders.into_iter().map(flag).collect()
}
