//! `objemu report`.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use super::cc::CompileOptions;
use super::guest_options::GuestOptions;
use super::program::Program;
use super::verdict::conclude;
use super::{Failure, say, warn};
use crate::inspect::Unmatched;
use crate::report::{self, MAX_EVENTS};
use crate::trace::printable;
use crate::{FaultKind, Options, files};

/// Write one offline page that shows a run. The exit status is the guest's.
#[derive(clap::Args)]
#[command(
    after_help = "--only, --skip and --trace=KINDS choose the page's events.

Examples:
  objemu report cat.m -o cat.html
  objemu report --runtime 951 --only '-[Cat *]' ./program -o cat.html -- its arguments"
)]
pub struct Report {
    /// A Mach-O file, or source files (.m .mm .c .s) in link order
    #[arg(required = true, value_name = "PROGRAM")]
    program: Vec<PathBuf>,

    /// The guest's arguments
    #[arg(last = true)]
    args: Vec<OsString>,

    /// The page to write
    #[arg(short, long, value_name = "OUT.html")]
    out: PathBuf,

    /// Leave out the events after this many; the default is also the most
    #[arg(long, value_name = "N", default_value_t = MAX_EVENTS, value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_EVENTS)))]
    max_events: u32,

    #[command(flatten)]
    guest: GuestOptions,

    #[command(flatten, next_help_heading = "Compiling sources")]
    compile: CompileOptions,
}

impl Report {
    pub fn execute(self) -> Result<i32, Failure> {
        let name = printable(&self.out.to_string_lossy()).into_owned();
        let cannot_write = |error| Failure::usage(format!("cannot write {name}: {error}"));
        self.compile.check_applies(self.program.iter())?;
        let mut guard = self.guest.guard();
        guard.add_program(&self.program, self.compile.clone().into_build());
        guard.add_outputs([&self.out]);
        guard.check()?;
        check_destination(&self.out).map_err(cannot_write)?;
        let program = Program::prepare(self.program, self.compile)?;
        let options = Options {
            args: self.args,
            find_races: true,
            ..self.guest.into_options()?
        };
        let (report, mut emulator) =
            report::Report::record(&program.path, options, self.max_events)?;
        let unmatched = Unmatched::after_run(&mut emulator);
        // A library has no run to show, and an earlier page stays.
        if let Err(error) = &report.outcome
            && error.kind() == FaultKind::CannotLoad
        {
            return Err(error.clone().into());
        }
        let page = report.html().map_err(io::Error::from);
        page.and_then(|page| files::write_output(&self.out, page.as_bytes(), 0o666))
            .map_err(cannot_write)?;
        say(format_args!(
            "objemu: wrote {name} with {} events",
            report.event_count()
        ));
        warn(report.warnings);
        warn(report.omissions);
        conclude(report.outcome, &unmatched, emulator.end_trace())
    }
}

/// Finds a slip in the page's path before the run, which may be long.
fn check_destination(out: &Path) -> io::Result<()> {
    if out.is_dir() {
        Err(io::Error::other("it is a folder"))
    } else if !out.exists() && !files::resolve(out).parent().is_some_and(Path::is_dir) {
        Err(io::Error::other("its folder does not exist"))
    } else {
        Ok(())
    }
}
