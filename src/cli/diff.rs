//! `objemu diff`.

use std::path::{Path, PathBuf};

use super::recording::{self, Given};
use super::{Failure, print, verdict, warn};
use crate::Release;
use crate::inspect::Unmatched;
use crate::snapshot::{self, Difference, Run, Settings, Snapshot};
use crate::trace::printable;

/// The options that apply when nothing is run.
const FOR_SAVED: [&str; 4] = ["trace", "only", "skip", "ignore-cache"];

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
        if given.has("har-out") {
            // A folder stands for its sources. A path that is wrong is refused later, by name.
            let sources = |path: &PathBuf| snapshot::files_of(path).unwrap_or(vec![path.clone()]);
            let programs = Vec::from_iter(self.files.iter().map(sources));
            let programs = Vec::from_iter(programs.iter().map(Vec::as_slice));
            recording::guard(&programs, given)?.check()?;
        }
        let runs = match (self.against, &self.files[..]) {
            (Some(release), files) => under_releases(files, given, release)?,
            (None, [old, new]) => both(old, new, given)?,
            (None, _) => {
                return Err(Failure::usage(
                    "give two programs, traces or snapshots, or one program and --against RELEASE",
                ));
            }
        };
        let unmatched = Unmatched::in_all(runs.iter().map(|run| &run.unmatched));
        let mut sides = runs.map(|run| run.snapshot);
        let ignores_cache = |settings: &Settings| settings.has("ignore-cache");
        if ignores_cache(given) || sides.iter().any(|side| ignores_cache(&side.settings)) {
            sides.iter_mut().for_each(Snapshot::drop_cache_events);
        }
        let [old, new] = &sides;
        let difference = Difference::between(old, new, self.full);
        // A guest that died may not have come to what a glob names.
        if difference.is_some() && sides.iter().any(|side| side.death().is_some()) {
            verdict::mention(&unmatched);
        } else {
            verdict::refuse(&unmatched)?;
        }
        let report = match &difference {
            Some(difference) => difference.text(&new.option_changes_since(old)),
            None if sides.iter().any(Snapshot::is_blank) => {
                return Err(Failure::usage(
                    "there is nothing to compare: no event is left in the trace",
                ));
            }
            None => {
                warn(Vec::from_iter(
                    old.blind_spot(new).or_else(|| new.blind_spot(old)),
                ));
                "no difference".to_owned()
            }
        };
        print(|out| writeln!(out, "{report}"))?;
        Ok(i32::from(difference.is_some()))
    }
}

fn run(files: &[PathBuf], settings: &Settings) -> Result<Run, Failure> {
    let files = match files {
        [path] => snapshot::files_of(path).map_err(Failure::cannot_load)?,
        _ => files.to_vec(),
    };
    let mut run = recording::record(&files, settings)?;
    warn(std::mem::take(&mut run.warnings));
    Ok(run)
}

/// `None` for a program.
fn load(path: &Path, given: &Settings) -> Result<Option<Run>, Failure> {
    let saved = snapshot::load_saved(path, &recording::filter(given)?);
    let saved = saved.map_err(Failure::cannot_load)?;
    match saved.as_ref().and_then(|run| run.snapshot.cut_off()) {
        Some((status, cause)) => {
            let message = format!(
                "the run in {} stopped short of its end: {cause}",
                path.display()
            );
            Err(Failure {
                // The file is untrusted, and its status may be one that passes.
                status: if (2..=255).contains(&status) {
                    status
                } else {
                    1
                },
                message: printable(&message).into_owned(),
            })
        }
        None => Ok(saved),
    }
}

fn under_releases(
    files: &[PathBuf],
    given: &Settings,
    release: Release,
) -> Result<[Run; 2], Failure> {
    let mut other = given.clone();
    other.set("runtime", release);
    Ok([run(files, given)?, run(files, &other)?])
}

/// A program runs with the options of the file that it is compared with.
fn both(old: &Path, new: &Path, given: &Settings) -> Result<[Run; 2], Failure> {
    let saved = [load(old, given)?, load(new, given)?];
    let is_filtered = ["trace", "only", "skip"].iter().any(|name| given.has(name));
    if is_filtered
        && saved
            .iter()
            .flatten()
            .any(|side| !side.snapshot.is_saved_trace())
    {
        return Err(Failure::usage(
            "a snapshot cannot be filtered further; leave out --trace, --only and --skip",
        ));
    }
    let unused = given.names().find(|name| !FOR_SAVED.contains(name));
    if let Some(name) = unused.filter(|_| saved.iter().all(Option::is_some)) {
        return Err(Failure::usage(format!(
            "both sides are saved, so nothing runs and '{name}' would change nothing"
        )));
    }
    let run_like = |program: &Path,
                    Run {
                        snapshot: other, ..
                    }: &Run| {
        let settings = given.or_recorded(&other.settings).map_err(Failure::usage)?;
        warn(Vec::from_iter(given.lacks_for(&other.settings)));
        let mut run = run(&[program.to_owned()], &settings)?;
        run.unmatched.retain(|it| given.has(it.option));
        Ok::<_, Failure>(run)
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
