//! Turns a project, a package or source files into built test bundles.
//!
//! `survey` finds the projects, and `choose` picks their test targets. `xcode`, `package` and `pods`
//! each read a target of theirs into a [`target::Target`], `plan` joins those into a graph, and
//! `build` makes what is out of date. Nothing in a project is ever run.

mod build;
mod choose;
mod dependencies;
mod disk;
mod flags;
mod imports;
mod loose;
mod package;
mod plan;
mod pods;
#[cfg(any(test, fuzzing))]
pub mod properties;
mod substitutes;
mod survey;
mod target;
mod xcode;

use std::fmt::Display;
use std::path::{Path, PathBuf};

use crate::bundle::has_extension;
use crate::toolchain::{self, Build};
use crate::trace::printable;
use survey::Survey;

/// What to build.
#[derive(Debug, Clone, Default)]
pub struct Request {
    /// A folder, `.xcodeproj`, `.xcworkspace` or `Package.swift`; built `.xctest` bundles; or source
    /// files. None means the current folder.
    pub paths: Vec<PathBuf>,
    /// The test target, in place of those that would be chosen.
    pub target: Option<String>,
    /// How many compilers may run at once; 0 for one on each core.
    pub jobs: usize,
    /// Its `include_dirs`, `defines` and `link` apply to every target, and `arc` to source files alone.
    pub compile: Build,
    /// Describe variables and types too, and not only lines.
    pub is_for_debugger: bool,
}

/// What a build tells the user as it goes. The texts hold no control characters but line ends.
#[derive(Debug, Clone, Copy)]
pub enum Progress<'a> {
    /// What was chosen or found, in one or more lines with no end to the last.
    Note(&'a str),
    /// What was dropped, skipped or missing.
    Warning(&'a str),
    /// A file was compiled or linked. A build with nothing to do has no steps.
    Step {
        done: usize,
        total: usize,
        name: &'a str,
    },
}

/// A bundle of tests, ready to load. Every path is canonical.
#[derive(Debug, Clone, Default)]
pub struct TestBundle {
    /// The target's name.
    pub name: String,
    /// The `.xctest` folder.
    pub bundle: PathBuf,
    /// The executable that the bundle is to be loaded into.
    pub host: Option<PathBuf>,
    /// The folder that holds the project's sources.
    pub root: PathBuf,
    /// Where the bundle's frameworks and libraries lie. Its run paths lead there.
    pub library_folders: Vec<PathBuf>,
    /// Variables that the scheme or test plan sets.
    pub environment: Vec<(String, String)>,
    /// Arguments that the scheme or test plan passes.
    pub arguments: Vec<String>,
    /// What the scheme or test plan skips, each as `Class` or `Class/method`.
    pub skipped_tests: Vec<String>,
    /// If it names the only tests to run, those, in the same form.
    pub selected_tests: Option<Vec<String>>,
    /// Swift files, which cannot be built.
    pub left_out: Vec<PathBuf>,
}

/// Why there is no bundle.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The request names nothing that can be tested.
    #[error("{0}")]
    Usage(String),
    /// The project is damaged, or lacks something.
    #[error("{0}")]
    Project(String),
    /// The compiler or the linker failed.
    #[error(transparent)]
    Toolchain(#[from] toolchain::Error),
}

type Result<T> = std::result::Result<T, Error>;
type Report<'a> = &'a (dyn Fn(Progress) + Sync);

/// Builds what is out of date. `progress` is called from any thread.
pub fn build_tests(request: &Request, progress: Report) -> Result<Vec<TestBundle>> {
    let report = |event: Progress| match event {
        Progress::Note(text) => progress(Progress::Note(&printable_lines(text))),
        Progress::Warning(text) => progress(Progress::Warning(&printable_lines(text))),
        Progress::Step { done, total, name } => progress(Progress::Step {
            done,
            total,
            name: &printable(name),
        }),
    };
    find_and_build(request, &report).map_err(|error| match error {
        Error::Usage(text) => Error::Usage(printable_lines(&text)),
        Error::Project(text) => Error::Project(printable_lines(&text)),
        other => other,
    })
}

fn find_and_build(request: &Request, report: Report) -> Result<Vec<TestBundle>> {
    let here = [PathBuf::from(".")];
    let given = match request.paths.is_empty() {
        true => &here,
        false => &request.paths[..],
    };
    let paths: Vec<_> = (given.iter())
        .map(|path| disk::locate(path).ok_or_else(|| about(path, "no such file or folder")))
        .collect::<Result<_>>()?;
    if paths.iter().all(|path| has_extension(path, &["xctest"])) {
        return loose::built_bundles(&paths, request);
    }
    let plans = match &paths[..] {
        [path] if path.is_dir() || survey::container_of(path).is_some() => {
            choose::plans(&Survey::new(path), request.target.as_deref(), report)?
        }
        _ => vec![loose::plan(&paths, request)?],
    };
    build::run(&plans, request, report)
}

fn about(path: &Path, problem: impl Display) -> Error {
    Error::Project(format!("{}: {problem}", disk::shown(path)))
}

fn printable_lines(text: &str) -> String {
    Vec::from_iter(text.lines().map(printable)).join("\n")
}
