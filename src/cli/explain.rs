//! `objemu explain`.

use std::ffi::OsString;
use std::path::PathBuf;

use super::cc::CompileOptions;
use super::program::Program;
use super::{Failure, print, warn};
use crate::inspect::{Catalog, Collisions, Lists, Query, explain};
use crate::toolchain::is_source;
use crate::trace::printable;
use crate::{Emulator, Error, Options, Release, dyld};

/// Say which implementation of a method wins, and why.
///
/// With no method, list every method that categories collide on or replace, and exit with 1 if
/// there is any. Runs none of the image's code.
#[derive(clap::Args)]
#[command(
    override_usage = "objemu explain [OPTIONS] <IMAGE>... [METHOD]",
    after_help = "Examples:
  objemu explain Cat.m Cat+Black.m Cat+White.m '-[Cat sleep]'
  objemu explain App.ipa"
)]
pub struct Explain {
    /// A Mach-O file, bundle or .ipa, or source files in link order; then perhaps a method
    #[arg(required = true, value_name = "IMAGE")]
    words: Vec<PathBuf>,

    /// The objc4 release to model
    #[arg(long, value_name = "RELEASE", default_value_t)]
    runtime: Release,

    /// Accept the collisions on methods that match, as in '-[Cat *]'
    #[arg(long, value_name = "GLOB", allow_hyphen_values = true)]
    allow: Vec<String>,

    #[command(flatten, next_help_heading = "Compiling sources")]
    compile: CompileOptions,
}

/// Puts a space before the `-[Cat sleep]` of this command, which clap would take for options.
pub fn shield_method(mut arguments: Vec<OsString>) -> Vec<OsString> {
    if arguments.get(1).is_some_and(|command| command == "explain") {
        for argument in &mut arguments {
            let rest = argument.to_str().and_then(|text| text.strip_prefix('-'));
            if rest.is_some_and(|rest| rest.starts_with(['[', ' '])) {
                *argument = format!(" {}", argument.display()).into();
            }
        }
    }
    arguments
}

impl Explain {
    pub fn execute(self) -> Result<i32, Failure> {
        let mut files = self.words;
        let first_word = files
            .iter()
            .skip(1)
            .position(|word| !word.exists() && !is_source(word));
        let query = first_word.map(|position| {
            let words = files.split_off(position + 1);
            let words: Vec<_> = words.iter().map(|word| word.to_string_lossy()).collect();
            words.join(" ").parse::<Query>()
        });
        let query = query
            .transpose()
            .map_err(|message| Failure::usage(printable(&message)))?;
        if query.is_some() && !self.allow.is_empty() {
            return Err(Failure::usage(
                "--allow is for the list of collisions; give no method with it",
            ));
        }
        self.compile.check_applies(files.iter())?;
        let program = Program::prepare_image(files, self.compile)?;
        let options = Options {
            runtime: self.runtime,
            ..Options::default()
        };
        let mut emulator = Emulator::load(&program.path, options)?;
        let m = &mut *emulator.machine;
        let catalog = Catalog::read(m).map_err(Error::before_start)?;
        let lists = Lists::new(m, &catalog).map_err(Error::before_start)?;
        let missing = dyld::missing_libraries(m);
        let is_whole = missing.is_empty();
        warn(missing);
        let Some(query) = query else {
            let mut collisions = Collisions::find(m, &lists).map_err(Error::before_start)?;
            collisions.allow(&self.allow);
            if collisions.is_empty() && !is_whole {
                return Err(Failure::cannot_load(
                    "no collision was found, but the categories of a missing library could not be checked",
                ));
            }
            print(|out| write!(out, "{collisions}"))?;
            return Ok(i32::from(!collisions.is_empty()));
        };
        let sides = explain(m, &lists, &query, self.runtime).map_err(Error::before_start)?;
        let sides: Vec<_> = sides.iter().map(ToString::to_string).collect();
        print(|out| write!(out, "{}", sides.join("\n")))?;
        Ok(0)
    }
}
