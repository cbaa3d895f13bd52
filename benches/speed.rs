//! The figures of docs/performance.md.

// Only `fetch` is needed here.
#[allow(dead_code)]
#[path = "../tests/frameworks/download.rs"]
mod download;
mod support;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use objemu::{Emulator, Options, Value};

use support::{Cost, OBJEMU, compile, measure, median, source};

/// As many as baseline.s makes.
const SENDS: u32 = 30_000_000;
const SEND_ROUNDS: usize = 7;
const TRACED_SENDS: u32 = 2_000_000;
const API_CALLS: u32 = 1_000_000;
const START_ROUNDS: usize = 51;

fn main() {
    let folder = tempfile::tempdir().unwrap();
    cached_send(folder.path());
    traced_send(folder.path());
    trace_growth(folder.path());
    empty_program(folder.path());
    framework_call();
    api_calls(folder.path());
}

fn build_baseline(folder: &Path) -> PathBuf {
    let names = (19..40)
        .map(|version| format!("clang-{version}"))
        .chain(["clang".to_owned()]);
    let clang = names
        .filter_map(|name| which::which(name).ok())
        .next()
        .expect("clang is not installed");
    let program = folder.join("baseline");
    let flags = [
        "-target",
        "aarch64-linux-gnu",
        "-nostdlib",
        "-static",
        "-fuse-ld=lld",
        "-o",
    ];
    measure(
        Command::new(clang)
            .args(flags)
            .arg(&program)
            .arg(source("baseline.s")),
    );
    program
}

fn cached_send(folder: &Path) {
    let (baseline, sends) = (build_baseline(folder), compile("sends.m", folder));
    let per_send =
        |command: &mut Command| measure(command).time.as_secs_f64() * 1e9 / f64::from(SENDS);
    // In turns, so that both see the same load on the machine.
    let (under_qemu, under_objemu): (Vec<_>, Vec<_>) = (0..SEND_ROUNDS)
        .map(|_| {
            let qemu = per_send(Command::new("qemu-aarch64").arg(&baseline));
            (
                qemu,
                per_send(
                    Command::new(OBJEMU)
                        .arg("run")
                        .arg(&sends)
                        .args(["--", &SENDS.to_string()]),
                ),
            )
        })
        .unzip();
    let (qemu, objemu) = (median(under_qemu), median(under_objemu));
    println!("baseline send under qemu-aarch64  {qemu:6.1} ns");
    println!(
        "cached send                       {objemu:6.1} ns  {:.2} x baseline",
        objemu / qemu
    );
}

/// Runs a program whose argument is how many sends it makes.
fn trace_to(file: &Path, program: &Path, sends: u32) -> Cost {
    let mut command = Command::new(OBJEMU);
    command
        .args(["run", "--trace-format", "jsonl", "--trace-out"])
        .args([file, program]);
    measure(command.args(["--", &sends.to_string()]))
}

fn traced_send(folder: &Path) {
    let (baseline, sends) = (build_baseline(folder), compile("sends.m", folder));
    let file = folder.join("trace.jsonl");
    let per_send = |cost: Cost, count| cost.time.as_secs_f64() * 1e9 / f64::from(count);
    let (under_qemu, traced): (Vec<_>, Vec<_>) = (0..SEND_ROUNDS)
        .map(|_| {
            let qemu = measure(Command::new("qemu-aarch64").arg(&baseline));
            let traced = trace_to(&file, &sends, TRACED_SENDS);
            // Or the next round would pay for emptying it.
            std::fs::remove_file(&file).unwrap();
            (per_send(qemu, SENDS), per_send(traced, TRACED_SENDS))
        })
        .unzip();
    let (qemu, traced) = (median(under_qemu), median(traced));
    println!(
        "send traced as JSONL to a file    {traced:6.1} ns  {:.2} x baseline",
        traced / qemu
    );
}

fn trace_growth(folder: &Path) {
    let objects = compile("objects.m", folder);
    for millions in [1, 10] {
        let cost = trace_to(Path::new("/dev/null"), &objects, millions * 1_000_000);
        let label = format!("trace of {millions} million events");
        println!(
            "{label:<33} {:6.2} s   {:.1} MB",
            cost.time.as_secs_f64(),
            cost.peak_megabytes
        );
    }
}

fn report_command(label: &str, command: &mut Command) {
    let costs: Vec<_> = (0..START_ROUNDS).map(|_| measure(command)).collect();
    let milliseconds = median(
        costs
            .iter()
            .map(|cost| cost.time.as_secs_f64() * 1e3)
            .collect(),
    );
    let megabytes = median(costs.iter().map(|cost| cost.peak_megabytes).collect());
    println!("{label:<33} {milliseconds:6.1} ms  {megabytes:.1} MB");
}

fn empty_program(folder: &Path) {
    let empty = compile("empty.m", folder);
    report_command(
        "empty program, start to exit",
        Command::new(OBJEMU).arg("run").arg(empty),
    );
}

fn framework_call() {
    let call = r#"[NSData sd_imageFormatForImageData:[@"RIFF0000WEBP" dataUsingEncoding:4]]"#;
    let mut command = Command::new(OBJEMU);
    command
        .arg("call")
        .arg(download::fetch("SDWebImage"))
        .arg(call)
        .stderr(Stdio::null());
    report_command("SDWebImage, load and one call", &mut command);
}

/// Linux only, as is qemu-aarch64.
fn resident_megabytes() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmRSS:"))
        .unwrap();
    line.trim().trim_end_matches(" kB").parse::<f64>().unwrap() * 1024.0 / 1e6
}

fn api_calls(folder: &Path) {
    let mut emulator = Emulator::load(compile("calls.m", folder), Options::default()).unwrap();
    let clerk = emulator.call(&Value::class("Clerk"), "new", &[]).unwrap();
    let cases = [
        (
            "API call, integers",
            "add:to:",
            vec![1.into(), 2.into()],
            3.into(),
        ),
        (
            "API call, string in and out",
            "echo:",
            vec!["tea".into()],
            Value::from("tea"),
        ),
    ];
    for (label, selector, arguments, expected) in cases {
        let mut call = |count| {
            (0..count).for_each(|_| {
                assert_eq!(
                    emulator.call(&clerk, selector, &arguments).unwrap(),
                    expected
                )
            })
        };
        call(1000);
        let (before, start) = (resident_megabytes(), Instant::now());
        call(API_CALLS);
        let rate = f64::from(API_CALLS) / start.elapsed().as_secs_f64();
        println!(
            "{label:<33} {rate:.0} a second  {:+.1} MB",
            resident_megabytes() - before
        );
    }
}
