//! `objemu diff`.

use std::path::{Path, PathBuf};

use super::recording::{self, Given};
use super::{Failure, print, warn};
use crate::Release;
use crate::snapshot::{self, Difference, Settings, Snapshot};

/// Compare two programs, saved traces or snapshots. Exits with 1 if they differ.
#[derive(clap::Args)]
#[command(
    override_usage = "objemu diff [OPTIONS] <OLD> <NEW> [-- <ARGS>...]
       objemu diff [OPTIONS] <PROGRAM>... --against <RELEASE> [-- <ARGS>...]",
    after_help = "Examples:
  objemu diff old/app new/app
  objemu diff --ignore-cache before.jsonl after.jsonl
  objemu diff cat.m --runtime 781 --against 951"
)]
pub struct Diff {
    /// The old and the new, each a program, a JSONL trace or a snapshot
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Compare one program under --runtime with itself under this release
    #[arg(long, value_name = "RELEASE")]
    against: Option<Release>,

    /// Show every difference, however long
    #[arg(long)]
    full: bool,

    #[command(flatten)]
    given: Given,
}

impl Diff {
    pub fn execute(self) -> Result<i32, Failure> {
        let given = &self.given.0;
        let mut sides = match (self.against, &self.files[..]) {
            (Some(release), files) => under_releases(files, given, release)?,
            (None, [old, new]) => both(old, new, given)?,
            (None, _) => {
                return Err(Failure::usage(
                    "give two programs, traces or snapshots, or one program and --against RELEASE",
                ));
            }
        };
        let ignores_cache = |settings: &Settings| settings.has("ignore-cache");
        if ignores_cache(given) || sides.iter().any(|side| ignores_cache(&side.settings)) {
            sides.iter_mut().for_each(Snapshot::drop_cache_events);
        }
        let [old, new] = &sides;
        let difference = Difference::between(old, new, self.full);
        let report = match &difference {
            Some(difference) => difference.text(&new.option_changes_since(old)),
            None => "no difference".to_owned(),
        };
        print(|out| writeln!(out, "{report}"))?;
        Ok(i32::from(difference.is_some()))
    }
}

fn run(files: &[PathBuf], settings: &Settings) -> Result<Snapshot, Failure> {
    let files = match files {
        [path] => snapshot::files_of(path).map_err(Failure::cannot_load)?,
        _ => files.to_vec(),
    };
    let (snapshot, warnings) = recording::record(&files, settings)?;
    warn(warnings);
    Ok(snapshot)
}

fn under_releases(
    files: &[PathBuf],
    given: &Settings,
    release: Release,
) -> Result<[Snapshot; 2], Failure> {
    let mut other = given.clone();
    other.set("runtime", release);
    Ok([run(files, given)?, run(files, &other)?])
}

/// A program runs with the options of the file that it is compared with.
fn both(old: &Path, new: &Path, given: &Settings) -> Result<[Snapshot; 2], Failure> {
    let filter = recording::filter(given)?;
    let load = |path| snapshot::load_saved(path, &filter).map_err(Failure::cannot_load);
    let saved = [load(old)?, load(new)?];
    let is_filtered = ["trace", "only", "skip"].iter().any(|name| given.has(name));
    if is_filtered && saved.iter().flatten().any(|side| !side.is_saved_trace()) {
        return Err(Failure::usage(
            "a snapshot cannot be filtered further; leave out --trace, --only and --skip",
        ));
    }
    let run_like = |program: &Path, other: &Snapshot| {
        let settings = given.or_recorded(&other.settings).map_err(Failure::usage)?;
        run(&[program.to_owned()], &settings)
    };
    Ok(match saved {
        [Some(old), Some(new)] => [old, new],
        [Some(old), None] => {
            let new = run_like(new, &old)?;
            [old, new]
        }
        [None, Some(new)] => [run_like(old, &new)?, new],
        [None, None] => [run(&[old.into()], given)?, run(&[new.into()], given)?],
    })
}
