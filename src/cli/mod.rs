//! The command line: arguments and printing, one file for each subcommand.

mod audit;
mod call;
mod cc;
mod completions;
mod device;
mod diff;
mod explain;
mod fuzz;
mod guest_options;
mod inspect;
mod install_libraries;
mod library;
mod logs;
mod outputs;
mod program;
mod prompt;
mod provides;
mod recording;
mod replay;
mod report;
mod run;
mod seeds;
mod snap;
mod test;
#[cfg(test)]
mod tests;
mod verdict;

use std::ffi::OsString;
use std::fmt::Display;
use std::io::Write;
use std::process::ExitCode;

use clap::Parser;

use crate::FaultKind;
use crate::machine::{self, signals};
use crate::trace::printable;

pub use library::load;

/// Runs real arm64 Objective-C binaries with no Mac, device or Apple file.
#[derive(Parser)]
#[command(name = "objemu", version)]
#[command(after_help = r#"Examples:
  objemu test
  objemu run --trace cat.m
  objemu inspect App.ipa
  objemu explain App.ipa '-[Cat sleep]'
  objemu call Kit.framework '[NSString btoa:@"hello"]'
  objemu report cat.m -o cat.html
  objemu fuzz Kit.framework --time 60 --out findings

`objemu COMMAND --help` has a command's options and more examples.
Source files need clang and ld64.lld from LLVM 19 or newer; binaries need nothing."#)]
enum Command {
    Run(run::Run),
    Test(test::Test),
    Inspect(inspect::Inspect),
    Explain(explain::Explain),
    Provides(provides::Provides),
    Cc(cc::Cc),
    Call(call::Call),
    Audit(audit::Audit),
    Device(device::Device),
    Snap(snap::Snap),
    Diff(diff::Diff),
    Report(report::Report),
    Fuzz(fuzz::Fuzz),
    Replay(replay::Replay),
    InstallLibraries(install_libraries::InstallLibraries),
    Completions(completions::Completions),
}

/// A message for the user, and the status to exit with.
struct Failure {
    status: i32,
    message: String,
}

impl Failure {
    fn usage(message: impl Display) -> Self {
        Self {
            status: FaultKind::Usage.exit_status(),
            message: message.to_string(),
        }
    }

    fn cannot_load(message: impl Display) -> Self {
        Self {
            status: FaultKind::CannotLoad.exit_status(),
            message: message.to_string(),
        }
    }
}

impl From<crate::Error> for Failure {
    fn from(error: crate::Error) -> Self {
        Self {
            status: error.kind().exit_status(),
            message: error.to_string(),
        }
    }
}

/// Writes a line to standard error. If that is closed, nobody is left to tell.
fn say(message: impl Display) {
    let _ = writeln!(std::io::stderr(), "{message}");
}

/// Writes to standard output. A reader that has gone away, as `head` does, is no failure.
fn print(write: impl FnOnce(&mut dyn Write) -> std::io::Result<()>) -> Result<(), Failure> {
    let mut out = std::io::BufWriter::new(std::io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(Failure {
            status: 1,
            message: format!("cannot write the output: {error}"),
        }),
        _ => Ok(()),
    }
}

/// Fails once a signal has asked the process to stop.
fn check_interrupt() -> Result<(), Failure> {
    Ok(machine::check_interrupt().map_err(crate::Error::before_start)?)
}

fn warn(warnings: Vec<String>) {
    for warning in warnings {
        say(format_args!("objemu: warning: {}", printable(&warning)));
    }
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    ExitCode::from(execute(std::env::args_os().collect()))
}

/// Gives the status to exit with. It takes over the process's signals.
pub fn execute(arguments: Vec<OsString>) -> u8 {
    let arguments = explain::shield_method(arguments);
    let command = Command::parse_from(cc::sort_plain_flags(arguments));
    signals::own_process();
    // A campaign takes the first signal to mean that it should sum up.
    if !matches!(command, Command::Fuzz(_)) {
        signals::stop_guests_on_signals();
    }
    let outcome = match command {
        Command::Run(command) => command.execute(),
        Command::Test(command) => command.execute(),
        Command::Inspect(command) => command.execute(),
        Command::Explain(command) => command.execute(),
        Command::Provides(command) => command.execute(),
        Command::Cc(command) => command.execute(),
        Command::Call(command) => command.execute(),
        Command::Audit(command) => command.execute(),
        Command::Device(command) => command.execute(),
        Command::Snap(command) => command.execute(),
        Command::Diff(command) => command.execute(),
        Command::Report(command) => command.execute(),
        Command::Fuzz(command) => command.execute(),
        Command::Replay(command) => command.execute(),
        Command::InstallLibraries(command) => command.execute(),
        Command::Completions(command) => command.execute(),
    };
    let status = outcome.unwrap_or_else(|failure| {
        // Ctrl-C reaches the compiler too, which then seems to have failed.
        let is_load_failure = failure.status == FaultKind::CannotLoad.exit_status();
        let interrupt = check_interrupt().err().filter(|_| is_load_failure);
        let failure = interrupt.unwrap_or(failure);
        say(format_args!("objemu: {}", failure.message));
        failure.status
    });
    let status = logs::save(status);
    signals::pass_on();
    status as u8
}
