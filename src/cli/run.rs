//! `objemu run`.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::cc::CompileOptions;
use super::guest_options::GuestOptions;
use super::program::Program;
use super::{Failure, seeds, warn};
use crate::{Emulator, Options};

/// Run a program. Its standard streams and exit status are ours.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  objemu run --trace cat.m
  objemu run --only '-[Cat *]' Cat.m Cat+White.m main.m
  objemu run --seeds 0..1000 race.m
  objemu run --env OBJC_PRINT_LOAD_METHODS=YES ./program -- its arguments")]
pub struct Run {
    /// A Mach-O file, or source files (.m .mm .c .s) in link order
    #[arg(required = true, value_name = "PROGRAM")]
    program: Vec<PathBuf>,

    /// The guest's arguments
    #[arg(last = true)]
    args: Vec<OsString>,

    /// Try each of these seeds, in parallel, and show the lowest that fails; A..=B includes B
    #[arg(long, value_name = "A..B", conflicts_with = "seed", value_parser = seeds::parse_range)]
    seeds: Option<RangeInclusive<u64>>,

    #[command(flatten)]
    guest: GuestOptions,

    #[command(flatten, next_help_heading = "Compiling sources")]
    compile: CompileOptions,
}

impl Run {
    pub fn execute(self) -> Result<i32, Failure> {
        let program = Program::prepare(self.program, self.compile)?;
        let options = Options {
            args: self.args,
            ..self.guest.into_options()?
        };
        if let Some(range) = self.seeds {
            return seeds::search(&program.path, options, range);
        }
        let mut emulator = Emulator::load(&program.path, options)?;
        warn(emulator.take_warnings());
        let outcome = emulator.run();
        warn(emulator.take_warnings());
        Ok(outcome?)
    }
}
