//! `objemu test`.

mod progress;
mod repeat;
mod results;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Instant;

use self::progress::Bar;
use self::repeat::Repeat;
use super::cc::CompileOptions;
use super::guest_options::GuestOptions;
use super::{Failure, fuzz, print, run, say, seeds, verdict, warn};
use crate::inspect::Unmatched;
use crate::project::{self, Progress, TestBundle};
use crate::testing::{
    self, Instruments, Plan, Results, Runner, Selection, Snapshots, Subject, Verdict,
};
use crate::trace::printable;
use crate::{FaultKind, Options, files, toolchain};

/// Build a project's XCTest suite and run it.
///
/// The status is 1 if a test fails, else 127 if one needs what objemu lacks, and 125 if the tests
/// cannot be built. It is never 0 when no test ran.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  objemu test
  objemu test Kit.xcodeproj --filter 'ParserTests/*' --junit report.xml
  objemu test --seeds 0..100 --sanitize
  objemu test Stack.m StackTests.m --coverage lcov.info
  objemu test KitTests.xctest --filter ParserTests/testEmpty --trace")]
pub struct Test {
    /// A folder, .xcodeproj, .xcworkspace or Package.swift; built .xctest bundles; or source files [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// The test target to build, in place of those that would be chosen
    #[arg(long, value_name = "NAME")]
    target: Option<String>,

    /// Run only the tests that match, as in 'Parser*' or ParserTests/testEmpty
    #[arg(long, value_name = "GLOB", allow_hyphen_values = true)]
    filter: Vec<String>,

    /// Print the names of the tests, and run none
    #[arg(long, conflicts_with_all = ["junit", "coverage", "snapshots", "gdb", "seeds"])]
    list: bool,

    /// Write the results as JUnit XML too
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,

    /// How many tests or compilers run at once [default: one on each core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,

    /// Run the Kth of N disjoint parts of the tests
    #[arg(long, value_name = "K/N", default_value = "1/1", value_parser = fuzz::shard)]
    shard: (u64, u64),

    /// Show every test, with all of its output
    #[arg(long, short)]
    verbose: bool,

    /// Run each test under each of these seeds, and show the lowest that fails; A..=B includes B
    #[arg(long, value_name = "A..B", conflicts_with = "seed", value_parser = seeds::parse_range)]
    seeds: Option<RangeInclusive<u64>>,

    /// Compare what each test does with its snapshot in this folder
    #[arg(long, value_name = "DIR", conflicts_with_all = ["seeds", "gdb", "trace_out", "trace_format"])]
    snapshots: Option<PathBuf>,

    /// Write the snapshots that are missing or differ
    #[arg(long, requires = "snapshots")]
    update: bool,

    /// Write how often each line ran, in lcov's format
    #[arg(long, value_name = "FILE")]
    coverage: Option<PathBuf>,

    /// Wait for lldb on this port of 127.0.0.1 before the one chosen test; 0 picks a free port
    #[arg(long, value_name = "PORT", conflicts_with_all = ["seeds", "timeout"])]
    gdb: Option<u16>,

    #[command(flatten)]
    guest: GuestOptions,

    #[command(flatten, next_help_heading = "Compiling sources")]
    compile: CompileOptions,
}

/// A bundle's tests, and the positions of those that are to run.
struct Chosen<'a> {
    subject: Subject<'a>,
    plan: Plan,
    tests: Vec<usize>,
}

fn write(path: &Path, text: &str) -> Result<(), Failure> {
    let written = std::fs::create_dir_all(path.parent().unwrap_or(path))
        .and_then(|()| files::write_output(path, text.as_bytes(), 0o666));
    written.map_err(|error| Failure {
        status: 1,
        message: format!("cannot write {}: {error}", path.display()),
    })
}

impl Test {
    pub fn execute(self) -> Result<i32, Failure> {
        self.check_outputs(&[])?;
        let options = self.guest.clone().into_options()?;
        let snapshots =
            (self.snapshots.clone()).map(|it| Snapshots::new(it, self.update, &options));
        let instruments = Instruments {
            snapshots: snapshots.transpose().map_err(Failure::usage)?,
            coverage: self.coverage.as_ref().map(|_| Default::default()),
            keeps_output: self.verbose,
            ..Instruments::default()
        };
        let bundles = self.build()?;
        self.check_outputs(&bundles)?;
        let started = Instant::now();
        let seeds = self.seeds.clone().unwrap_or(options.seed..=options.seed);
        let subjects = (bundles.iter()).map(|it| Subject::new(it, &options, &instruments));
        let chosen = self.choose(subjects, *seeds.start())?;
        let left_out = Vec::from_iter(bundles.iter().flat_map(|it| &it.left_out));
        if self.list {
            print(|out| results::write_list(out, &chosen))?;
            return Ok(results::status_of_list(&chosen, &left_out));
        }
        let repeat = Repeat::new(bundles.len() > 1, self.seeds.is_some());
        let mut results = self.run(&chosen, seeds, &options)?;
        let mut remarks = Vec::new();
        if let Some(snapshots) = &instruments.snapshots {
            let written: usize = results.iter_mut().map(|it| snapshots.save(it)).sum();
            remarks.extend(self.update.then(|| format!("snapshots written: {written}")));
            let plans = chosen
                .iter()
                .map(|it| (&it.subject.bundle.name, &it.plan.tests));
            let files = plans.flat_map(|(bundle, tests)| snapshots.left_over(bundle, tests));
            warn(
                files
                    .map(|it| format!("{} belongs to no test", it.display()))
                    .collect(),
            );
        }
        let coverage = instruments.coverage.as_ref().and_then(|it| it.lock().ok());
        let totals = coverage.as_ref().map(|it| it.totals());
        remarks.extend(totals.map(|(reached, all)| format!("lines covered: {reached} of {all}")));
        let report = results::Report {
            results: &results,
            left_out: &left_out,
            remarks,
            repeat: &repeat,
            is_verbose: self.verbose,
            time: started.elapsed(),
        };
        let printed = print(|out| report.write(out));
        if let Some(path) = &self.junit {
            let xml = testing::junit(&results, |bundle, id, seed| {
                repeat.command(bundle, id, seed)
            });
            write(path, &xml.map_err(Failure::cannot_load)?)?;
        }
        if let Some((path, coverage)) = self.coverage.as_ref().zip(coverage) {
            write(path, &coverage.to_lcov())?;
        }
        printed.and_then(|()| report.status())
    }

    /// An output may replace only an earlier run's, and never a file of the project's.
    fn check_outputs(&self, bundles: &[TestBundle]) -> Result<(), Failure> {
        let mut guard = self.guest.guard();
        guard.inputs.add(&self.paths);
        guard.inputs.add(bundles.iter().map(|it| &it.root));
        guard.inputs.add(&self.snapshots);
        guard.add_outputs(self.junit.iter().chain(&self.coverage));
        guard.check()
    }

    fn build(&self) -> Result<Vec<TestBundle>, Failure> {
        let request = project::Request {
            paths: self.paths.clone(),
            target: self.target.clone(),
            jobs: self.jobs.unwrap_or(0).into(),
            compile: self.compile.clone().into_build(),
            is_for_debugger: self.gdb.is_some(),
        };
        let bar = Bar::new("building");
        let built = project::build_tests(&request, &|progress| match progress {
            Progress::Note(text) => bar.above(|| say(text)),
            Progress::Warning(text) => bar.above(|| say(format_args!("objemu: warning: {text}"))),
            Progress::Step { done, total, name } => bar.show(done as u64, total as u64, name),
        });
        built.map_err(|error| match error {
            project::Error::Toolchain(toolchain::Error::NotInstalled(_)) => Failure {
                status: FaultKind::Unimplemented.exit_status(),
                message: error.to_string(),
            },
            _ => Failure::cannot_load(error),
        })
    }

    fn choose<'a>(
        &self,
        subjects: impl Iterator<Item = Subject<'a>>,
        seed: u64,
    ) -> Result<Vec<Chosen<'a>>, Failure> {
        let (mut selection, mut chosen) = (Selection::new(&self.filter, self.shard), Vec::new());
        for subject in subjects {
            let plan = Plan::make(&subject, seed)?;
            warn(plan.warnings.clone());
            if self.verbose {
                print(|out| {
                    results::write_indented(out, 0, &String::from_utf8_lossy(&plan.output))
                })?;
            }
            let tests = selection.choose(&subject.bundle.name, &plan);
            chosen.push(Chosen {
                subject,
                plan,
                tests,
            });
        }
        match selection.unmatched() {
            Some(glob) => Err(Failure::usage(format!(
                "--filter '{}' matches no test; --list shows them",
                printable(glob)
            ))),
            None => Ok(chosen),
        }
    }

    fn run<'a>(
        &self,
        chosen: &'a [Chosen<'a>],
        seeds: RangeInclusive<u64>,
        options: &Options,
    ) -> Result<Vec<Results<'a>>, Failure> {
        let trace = options.trace.clone().filter(|_| self.snapshots.is_none());
        let count: usize = chosen.iter().map(|it| it.tests.len()).sum();
        let has_trace_file = trace.as_ref().is_some_and(|it| it.file.is_some());
        if (self.gdb.is_some() || has_trace_file) && count > 1 {
            return Err(Failure::usage(format!(
                "--gdb and --trace-out are for one test, not {count}; choose it with --filter"
            )));
        }
        let mut listener = self.gdb.map(run::listen).transpose()?;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.jobs.unwrap_or(0).into());
        let pool = pool.build().map_err(Failure::cannot_load)?;
        let runs = (count as u64).saturating_mul((seeds.end() - seeds.start()).saturating_add(1));
        let (bar, mut all, mut unmatched) = (Bar::new("testing"), Vec::new(), Vec::new());
        let on_run = |test: &testing::Test| bar.advance(runs, &test.id());
        // A replay keeps the whole trace, and counts toward no coverage.
        let replaying = Instruments {
            keeps_output: true,
            ..Instruments::default()
        };
        for Chosen {
            subject,
            plan,
            tests,
        } in chosen
        {
            let runner = Runner {
                subject,
                plan,
                pool: &pool,
                on_run: &on_run,
            };
            let outcomes = runner.run(tests, seeds.clone())?.into_iter();
            let results = Results {
                bundle: &subject.bundle.name,
                tests: outcomes
                    .map(|(index, it)| (&plan.tests[index], it))
                    .collect(),
            };
            let subject = &Subject::new(subject.bundle, options, &replaying);
            let runner = Runner { subject, ..runner };
            for result in results.tests.iter().filter(|(test, _)| test.can_run()) {
                if trace.is_none() && listener.is_none() {
                    break;
                }
                if let Some(command) = listener.as_ref().map(|it| it.lldb_command()) {
                    bar.above(|| say(format_args!("objemu: waiting for a debugger: {command}")));
                }
                let debugger = listener.take().map(|it| (it, warn_of as fn(String)));
                let (output, globs) = runner.replay(result, trace.clone(), debugger)?;
                unmatched.push(globs);
                if trace.is_some() && !has_trace_file {
                    bar.above(|| results::say_trace(&result.0.id(), &output));
                }
            }
            all.push(results);
        }
        drop(bar);
        let unmatched = Unmatched::in_all(&unmatched);
        let has_failure =
            |it: &Results| it.tests.iter().any(|it| it.1.verdict() > Verdict::Skipped);
        match all.iter().any(has_failure) {
            true => verdict::mention(&unmatched),
            false => verdict::refuse(&unmatched)?,
        }
        Ok(all)
    }
}

fn warn_of(warning: String) {
    warn(vec![warning]);
}
