//! `objemu fuzz`.

pub mod given;
mod status;
pub mod typed;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use self::given::{given, prepare_image};
use self::status::{Status, write_result};
use self::typed::Typed;
use super::cc::CompileOptions;
use super::guest_options::{GuestOptions, seconds};
use super::{Failure, print, say, warn};
use crate::Options;
use crate::fuzz::dispatch;
use crate::fuzz::selectors::{
    Bounds, Campaign, Cause, Given, HARNESS, Halt, Location, Material, Origin, Selection, Settings,
    Setup, Store, Workers, conclude_unstarted,
};
use crate::trace::printable;

/// More than it takes to use up the main thread's stack, so that a recursion is not called a hang.
const DEFAULT_BUDGET: u64 = 10_000_000;
const DEFAULT_SENDS: u64 = 4096;
const MAX_JOBS: u64 = 256;
/// `timeout` signals its child and then its group, and that is one request.
const ECHO: Duration = Duration::from_millis(200);
/// The fields of the options that `--dispatch` has a use for.
const FOR_DISPATCH: [&str; 8] = [
    "dispatch", "runs", "time", "timeout", "jobs", "seed", "shard", "check",
];

/// Send an image's classes sequences of messages, and keep those that break them.
#[derive(clap::Args)]
#[command(
    after_help = "It exits with 1 if there are findings, and with 0 only if the methods that were asked for were checked.
--budget is for each message.

Examples:
  objemu fuzz Some.framework --out findings
  objemu fuzz Some.framework --class 'Parser*' --exclude 'debug*' --time 600 --out findings
  objemu fuzz Some.framework --selector 'parse*' --samples examples --setup '[Some start]' --out findings
  objemu fuzz libkit.dylib --function 'int kit_parse(const char *text, int flags)' --out findings
  objemu fuzz packet.m --runs 1000000 --shard 2/4 --out shard-2
  objemu fuzz --dispatch --runs 1000000"
)]
pub struct Fuzz {
    #[command(flatten)]
    typed: Typed,

    /// A Mach-O file, framework, app or .ipa, or source files
    #[arg(value_name = "IMAGE", required_unless_present = "dispatch")]
    image: Vec<PathBuf>,

    /// The folder for findings, corpus and summary; a campaign there is resumed
    #[arg(long, value_name = "DIR", required_unless_present = "dispatch")]
    out: Option<PathBuf>,

    /// Fuzz objemu's own dispatch against the reference model, instead of an image
    #[arg(long, conflicts_with_all = ["image", "class", "selector", "exclude"])]
    dispatch: bool,

    /// Only these classes [default: all of the image's]
    #[arg(long, value_name = "GLOB")]
    class: Vec<String>,

    /// Only these selectors [default: all that do not begin with an underscore]
    #[arg(long, value_name = "GLOB")]
    selector: Vec<String>,

    /// Never this class, selector or method, as in '-[Cat *]'
    #[arg(long, value_name = "GLOB", allow_hyphen_values = true)]
    exclude: Vec<String>,

    /// A C function, by its name if it takes (data, size), or else by its prototype [default: LLVMFuzzerTestOneInput, if there is one]
    #[arg(long, value_name = "PROTOTYPE")]
    function: Vec<String>,

    /// A file, or a folder of files, to pass as data, strings, paths and URLs
    #[arg(long, value_name = "PATH")]
    samples: Vec<PathBuf>,

    /// A dictionary in the format of AFL and libFuzzer
    #[arg(long, value_name = "FILE")]
    dict: Vec<PathBuf>,

    /// Evaluate this once, as `objemu call` would, before any input
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    setup: Vec<String>,

    /// Try no new input, but move those that add no edge from DIR/corpus to DIR/spare
    #[arg(long, alias = "minimise-corpus", conflicts_with_all = ["runs", "samples", "dict"])]
    minimize_corpus: bool,

    /// Stop after this many inputs; the same seed and corpus then give the same findings
    #[arg(long, value_name = "N")]
    runs: Option<u64>,

    /// Stop after this long [default: at Ctrl-C]
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    time: Option<Duration>,

    /// How many workers to run [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_JOBS))]
    jobs: Option<u64>,

    /// Run the Kth of N disjoint parts of a campaign
    #[arg(long, value_name = "K/N", default_value = "1/1", value_parser = shard)]
    shard: (u64, u64),

    /// Do not check heap accesses, which is faster
    #[arg(long, conflicts_with = "sanitize")]
    no_sanitize: bool,

    /// Count a failure as a finding even if it needs a nil argument
    #[arg(long)]
    nullable: bool,

    /// The most messages in one input [default: 4096, or 1 for a lone function]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    max_sends: Option<u64>,

    /// How much an input may allocate; one that wants more is counted apart
    #[arg(long, value_name = "MB", default_value_t = 32, value_parser = clap::value_parser!(u64).range(1..=2048))]
    heap_limit: u64,

    #[command(flatten)]
    guest: GuestOptions,

    #[command(flatten, next_help_heading = "Compiling sources")]
    compile: CompileOptions,
}

/// K may count from 0 or from 1, as batch runners differ.
pub fn shard(text: &str) -> Result<(u64, u64), String> {
    let numbers = text.split_once('/').and_then(|(part, parts)| {
        Some((
            part.trim().parse::<u64>().ok()?,
            parts.trim().parse::<u64>().ok()?,
        ))
    });
    match numbers {
        Some((part, parts @ 1..)) if part <= parts => Ok((part % parts, parts)),
        _ => Err("expected K/N with K at most N, such as 2/4".to_owned()),
    }
}

/// The first Ctrl-C or SIGTERM ends the campaign and writes the summary; the second ends the process.
fn watch_for_interrupt(halt: Arc<Halt>) {
    let mut first = None;
    // Without a handler the process dies at once, which loses no finding either.
    let _ = ctrlc::set_handler(move || {
        halt.interrupt();
        if first.get_or_insert_with(Instant::now).elapsed() > ECHO {
            std::process::exit(Cause::Interrupt.exit_status());
        }
    });
}

impl Fuzz {
    pub fn execute(self) -> Result<i32, Failure> {
        if let Some(option) = (self.typed.one_of::<Self>(&FOR_DISPATCH)).filter(|_| self.dispatch) {
            return Err(Failure::usage(format!(
                "--dispatch makes its own programs and writes no files, so it has no use for {option}"
            )));
        }
        let options = self.guest.clone().into_options()?;
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let jobs = self.jobs.map_or_else(cores, |jobs| jobs as usize);
        if options.trace.is_some() {
            return Err(Failure::usage(
                "a campaign is not traced; `objemu replay` traces a finding",
            ));
        }
        if options.mounts.iter().any(|mount| mount.is_writable) {
            return Err(Failure::usage(
                "a campaign cannot have a writable mount, as no reset could undo its writes",
            ));
        }
        let time = self.time.into_iter().chain(options.timeout).min();
        match self.out.clone().filter(|_| !self.dispatch) {
            Some(out) => self.fuzz_selectors(out, options, jobs, time),
            None => self.fuzz_dispatch(&options, jobs, time),
        }
    }

    fn fuzz_dispatch(
        self,
        options: &Options,
        jobs: usize,
        time: Option<Duration>,
    ) -> Result<i32, Failure> {
        let settings = dispatch::Settings {
            seed: options.seed,
            operations: self.runs,
            time,
            jobs,
            shard: self.shard,
        };
        let outcome = dispatch::run(&settings).map_err(Failure::cannot_load)?;
        if outcome.operations == 0 && outcome.disagreement.is_none() {
            let cause = if self.runs == Some(0) {
                Cause::Usage
            } else {
                Cause::Time
            };
            return Err(Failure {
                status: cause.exit_status(),
                message: "nothing was checked: --runs or --time allows no operation".to_owned(),
            });
        }
        print(|out| {
            writeln!(out, "{outcome}")?;
            (outcome.disagreement.iter()).try_for_each(|report| writeln!(out, "\n{report}"))
        })?;
        Ok(outcome.disagreement.is_some().into())
    }

    fn fuzz_selectors(
        self,
        out: PathBuf,
        options: Options,
        jobs: usize,
        time: Option<Duration>,
    ) -> Result<i32, Failure> {
        let options = Options {
            sanitize: !self.no_sanitize,
            // It bounds the campaign, since wall time must not decide what is a hang.
            timeout: None,
            ..options
        };
        self.compile.check_applies(self.image.iter())?;
        let refuse = |problem: String| Failure::usage(printable(&problem));
        let (material, warnings) = Material::read(&self.samples, &self.dict).map_err(refuse)?;
        warn(warnings);
        let given = given(
            options.clone(),
            &self.image,
            self.compile,
            self.setup,
            &self.typed,
        )?;
        let image = prepare_image(self.image.clone(), &given)?;
        let mut setup = Setup {
            image: image.path.clone(),
            selection: Selection {
                classes: self.class,
                selectors: self.selector,
                excluded: self.exclude,
                functions: self.function,
            },
            set_up: given.set_up.clone(),
            bounds: Bounds {
                budget: options.budget.unwrap_or(DEFAULT_BUDGET),
                heap: self.heap_limit << 20,
            },
            options,
            halt: Halt::after(time),
        };
        let (mut target, warnings) = setup.find_target()?;
        warn(warnings);
        if setup.selection.names_nothing() && target.all_functions.contains(HARNESS) {
            setup.selection.functions.push(HARNESS.to_owned());
            (target, _) = setup.find_target()?;
        }
        let demands = setup.selection.demands(&target).map_err(refuse)?;
        let store = Store::open(&out).map_err(|it| Failure::cannot_load(printable(&it)))?;
        let location = Location::of(&self.image, &store.findings_folder());
        let settings = Settings {
            store,
            origin: Origin::new(location, &given, &setup),
            setup,
            // Each campaign has another seed, which must not hide what an earlier one found.
            given: Given {
                seed: None,
                ..given
            },
            demands,
            runs: self.runs.or(self.minimize_corpus.then_some(0)),
            has_time_limit: time.is_some(),
            shard: self.shard,
            max_sends: self
                .max_sends
                .unwrap_or(match target.is_one_plain_function() {
                    true => 1,
                    false => DEFAULT_SENDS,
                }),
            material: Arc::new(material),
            minimizes_corpus: self.minimize_corpus,
            reports_nil: self.nullable,
        };
        let give_up = |reason| {
            let summary = conclude_unstarted(&settings, &target, reason);
            let summary = summary.map_err(Failure::cannot_load)?;
            print(|out| write_result(&summary, Vec::new(), out)).map(|()| summary)
        };
        if target.selected.is_empty() {
            return Ok(give_up(Cause::Usage.because("it is left out"))?.exit_status());
        }
        let (workers, warnings) = match Workers::start(jobs, &settings.setup, &target) {
            Ok(started) => started,
            Err(error) => {
                say(format_args!("objemu: {error}"));
                give_up(settings.setup.explain(&error).so("start-up did not finish"))?;
                return Ok(error.kind().exit_status());
            }
        };
        warn(warnings);
        watch_for_interrupt(settings.setup.halt.clone());
        let mut status = Status::new(target.selected.len(), jobs);
        let summary = Campaign::new(&settings, target, workers, &mut |it| status.show(it)).run();
        status.clear();
        let summary = summary.map_err(Failure::cannot_load)?;
        print(|out| write_result(&summary, status.findings, out))?;
        Ok(summary.exit_status())
    }
}
