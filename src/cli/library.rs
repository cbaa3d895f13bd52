//! The command line's options, for the Python module to take as keywords.

use std::ffi::OsString;
use std::path::Path;

use clap::Parser;

use super::Failure;
use super::call::parse_expressions;
use super::guest_options::GuestOptions;
use super::program::Program;
use crate::machine::Stop;
use crate::{DrcovLog, Emulator, Error, FaultKind, HarLog, Options};

#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
struct Flags {
    #[command(flatten)]
    guest: GuestOptions,
}

/// Loads an image or a source file as `objemu call` would with these flags. `adjust` has the last word.
pub fn load(
    image: &Path,
    flags: Vec<OsString>,
    adjust: impl FnOnce(&mut Options),
) -> Result<Emulator, Error> {
    let (program, mut options) = prepare(image, flags).map_err(|failure| {
        Error::before_start(match failure.status == FaultKind::Usage.exit_status() {
            true => Stop::usage(failure.message),
            false => Stop::cannot_load(failure.message),
        })
    })?;
    adjust(&mut options);
    Emulator::load(&program.path, options)
}

fn prepare(image: &Path, flags: Vec<OsString>) -> Result<(Program, Options), Failure> {
    let Flags { mut guest } = Flags::try_parse_from(flags).map_err(|error| {
        let text = error.to_string();
        let lines = text
            .lines()
            .take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
        let lines: Vec<_> = lines
            .map(str::trim)
            .filter(|line| !line.is_empty())
            .collect();
        Failure::usage(lines.join("; ").trim_start_matches("error: "))
    })?;
    parse_expressions(&guest, image, &[])?;
    // A command shares its logs among its guests, but each of these has its own.
    let har_out = guest.har_out.take().map(HarLog::new);
    let drcov = guest.drcov.take().map(DrcovLog::new);
    let options = Options {
        har_out,
        drcov,
        ..guest.into_options()?
    };
    Ok((Program::prepare_library(image.to_owned())?, options))
}
