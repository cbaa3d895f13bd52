//! The fuzzing figures of docs/performance.md. `-- --help` says how to compare two builds.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/frameworks/download.rs"]
mod download;
#[allow(dead_code, reason = "the other benchmarks use the rest")]
mod support;

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use clap::Parser;
use serde_json::Value as Json;
use support::{OBJEMU, compile_library, fuzz_command, measure, median};

/// Each target, and for how many seconds it is fuzzed.
const TARGETS: [(&str, u32); 3] = [("packet.m", 8), ("SDWebImage", 25), ("Sentry6", 25)];
const RUNS: u64 = 1_000_000;
const ROUNDS: usize = 3;
const CONTROL_STEPS: u64 = 1_000_000_000;

/// Fuzzes real code with heap checks, each target from an empty corpus.
#[derive(Parser)]
struct Arguments {
    /// Follow each campaign with the same one by this objemu.
    #[arg(long, value_name = "OBJEMU")]
    against: Option<PathBuf>,
    /// Fuzz each target for this long instead.
    #[arg(long, value_name = "SECS")]
    time: Option<u32>,
    #[arg(long, default_value_t = 1)]
    jobs: u32,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Measure instead how a small class scales with workers and with runs.
    #[arg(long)]
    scaling: bool,
    /// Cargo passes it.
    #[arg(long, hide = true)]
    bench: bool,
}

struct Campaign {
    execs_per_second: f64,
    sends_per_exec: f64,
    peak_megabytes: f64,
}

fn main() {
    let arguments = Arguments::parse();
    if arguments.scaling {
        return measure_scaling();
    }
    println!("| target | objemu | execs a second | edges | instructions covered | findings |");
    println!("|---|---|---|---|---|---|");
    for (name, seconds) in TARGETS {
        let image = match name.ends_with(".m") {
            true => (Path::new(env!("CARGO_MANIFEST_DIR")).join("guest/examples")).join(name),
            false => download::fetch(name),
        };
        let row = |label: &str, objemu: &Path| {
            let summary = fuzz_for(
                objemu,
                &image,
                arguments.time.unwrap_or(seconds),
                &arguments,
            );
            let rate = summary["execs"].as_f64().unwrap() / summary["seconds"].as_f64().unwrap();
            let functions = summary["coverage"].as_array().unwrap().iter();
            let covered: u64 = functions.filter_map(|it| it["covered"].as_u64()).sum();
            let (edges, findings) = (&summary["edges"], summary["findings"].as_array().unwrap());
            let findings = findings.len();
            println!("| {name} | {label} | {rate:.0} | {edges} | {covered} | {findings} |");
            rate
        };
        let ours = row("this", Path::new(OBJEMU));
        if let Some(other) = &arguments.against {
            let ratio = ours / row("the other", other);
            println!("| {name} | ratio | {ratio:.2} | | | |");
        }
    }
}

fn read_summary(out: &Path) -> Json {
    serde_json::from_slice(&std::fs::read(out.join("summary.json")).unwrap()).unwrap()
}

/// Gives the campaign's summary.
fn fuzz_for(objemu: &Path, image: &Path, seconds: u32, arguments: &Arguments) -> Json {
    let out = tempfile::tempdir().unwrap();
    let mut command = Command::new(objemu);
    command.arg("fuzz").arg(image).arg("--out").arg(out.path());
    command.arg(format!("--time={seconds}"));
    command.arg(format!("--jobs={}", arguments.jobs));
    command.arg(format!("--seed={}", arguments.seed));
    let output = command.output().unwrap();
    // Each of these targets has findings.
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    read_summary(out.path())
}

fn measure_scaling() {
    let folder = tempfile::tempdir().unwrap();
    let image = compile_library("counter.m", folder.path());

    let rate = |arguments: &[&str]| {
        median(
            (0..ROUNDS)
                .map(|_| fuzz(&image, RUNS, arguments).execs_per_second)
                .collect(),
        )
    };
    let (one, two) = (rate(&["--jobs", "1"]), rate(&["--jobs", "2"]));
    let control = median((0..ROUNDS).map(|_| 2.0 * spin(1) / spin(2)).collect());
    let [short, long] = [RUNS, 10 * RUNS].map(|runs| fuzz(&image, runs, &["--jobs", "1"]));
    println!(
        "messages in an exec, +alloc apart  {:.2}",
        short.sends_per_exec
    );
    println!("one worker                         {one:.0} execs a second");
    println!(
        "two workers                        {two:.0} execs a second, {:.2} x one",
        two / one
    );
    println!("two threads that only compute      {control:.2} x one");
    println!(
        "peak memory                        {:.1} MB after 1 million execs, {:.1} MB after 10 million",
        short.peak_megabytes, long.peak_megabytes
    );
}

fn fuzz(image: &Path, runs: u64, arguments: &[&str]) -> Campaign {
    let out = tempfile::tempdir().unwrap();
    let cost = measure(fuzz_command(image, out.path(), runs).args(arguments));
    let summary = read_summary(out.path());
    Campaign {
        execs_per_second: runs as f64 / cost.time.as_secs_f64(),
        sends_per_exec: summary["sends"].as_f64().unwrap() / runs as f64,
        peak_megabytes: cost.peak_megabytes,
    }
}

/// The seconds that this many threads take, each doing the same arithmetic.
fn spin(threads: usize) -> f64 {
    let start = Instant::now();
    std::thread::scope(|scope| {
        for _ in 0..threads {
            scope.spawn(|| (0..CONTROL_STEPS).fold(1u64, |sum, step| black_box(sum ^ step)));
        }
    });
    start.elapsed().as_secs_f64()
}
