//! The figures of docs/performance.md. `-- --help` says how to choose parts, and to compare two builds.

// Only `fetch` is needed here.
#[allow(dead_code)]
#[path = "../tests/frameworks/download.rs"]
mod download;
mod foundation;
mod growth;
mod real_code;
mod rounds;
mod support;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use objemu::{Emulator, Options, Value};

use rounds::{SETTINGS, Turns, compare};
use support::{
    Cost, OBJEMU, USES_CPU_TIME, compile, compile_library, fuzz_command, measure, median, run,
};

const SENDS: u32 = 30_000_000;
const TRACED_SENDS: u32 = 2_000_000;
const WATCHED_SENDS: u32 = 10_000_000;
const FUZZ_EXECS: u32 = 300_000;
const RETAINS: u32 = 10_000_000;
const ALLOCATIONS: u32 = 2_000_000;
const API_CALLS: u32 = 1_000_000;
const START_ROUNDS: usize = 51;

fn main() {
    type Part = fn(&Path);
    let parts: &[(&str, Part)] = &[
        ("loops: cached send", |folder| {
            guest_loop("cached send", "sends.m", SENDS, folder)
        }),
        ("loops: retain and release", |folder| {
            guest_loop("retain and release", "retains.m", RETAINS, folder)
        }),
        ("loops: alloc, init, release", |folder| {
            guest_loop("alloc, init, release", "allocations.m", ALLOCATIONS, folder)
        }),
        ("watched sends: budget", |folder| {
            watched_sends("with a budget", &["--budget=1000000000"], &[], folder)
        }),
        ("watched sends: thread", |folder| {
            watched_sends("with a second thread", &[], &["thread"], folder)
        }),
        ("watched sends: sanitize", |folder| {
            watched_sends("with --sanitize", &["--sanitize"], &[], folder)
        }),
        ("traced send", traced_send),
        ("fuzz exec", fuzz_exec),
        ("api calls", api_calls),
        ("empty program", empty_program),
        ("framework", |_| framework_call()),
        ("trace growth", trace_growth),
        ("class growth", growth::classes),
        ("heap growth", growth::freed_memory),
        ("job growth", growth::jobs),
        ("foundation", foundation::all),
    ];
    USES_CPU_TIME.set(SETTINGS.cpu_time);
    let folder = tempfile::tempdir().unwrap();
    for (name, part) in parts {
        if SETTINGS.wants(name) {
            part(folder.path());
        }
    }
    real_code::all(folder.path());
}

fn guest_loop(label: &str, name: &str, count: u32, folder: &Path) {
    let program = compile(name, folder);
    compare(label, folder, count, || run(&program, count).time);
}

fn watched_sends(label: &str, options: &[&str], arguments: &[&str], folder: &Path) {
    let mut command = Command::new(OBJEMU);
    command.arg("run").args(options);
    command.arg(compile("sends.m", folder));
    command.args(["--", &WATCHED_SENDS.to_string()]);
    command.args(arguments);
    let label = format!("cached send {label}");
    compare(&label, folder, WATCHED_SENDS, || measure(&mut command).time);
}

fn fuzz_exec(folder: &Path) {
    let image = compile_library("counter.m", folder);
    compare("fuzz exec, --no-sanitize", folder, FUZZ_EXECS, || {
        let out = tempfile::tempdir().unwrap();
        let mut command = fuzz_command(&image, out.path(), FUZZ_EXECS.into());
        measure(command.args(["--jobs", "1", "--no-sanitize"])).time
    });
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
    let (sends, file) = (compile("sends.m", folder), folder.join("trace.jsonl"));
    compare(
        "send traced as JSONL to a file",
        folder,
        TRACED_SENDS,
        || {
            let traced = trace_to(&file, &sends, TRACED_SENDS);
            // Or the next round would pay for emptying it.
            std::fs::remove_file(&file).unwrap();
            traced.time
        },
    );
}

fn trace_growth(folder: &Path) {
    let objects = compile("objects.m", folder);
    for millions in [1, 10] {
        let cost = trace_to(Path::new("/dev/null"), &objects, millions * 1_000_000);
        let label = format!("trace of {millions} million events");
        cost.report(&label);
    }
}

fn report_command(label: &str, command: &mut Command) {
    let (mut turns, mut megabytes) = (Turns::default(), Vec::new());
    for _ in 0..START_ROUNDS {
        let cost = turns.take(|| measure(command), |cost| cost.time);
        megabytes.push(cost.peak_megabytes);
    }
    let (milliseconds, megabytes) = (turns.seconds() * 1e3, median(megabytes));
    let ratio = turns.ratio();
    println!("{label:<33} {milliseconds:6.1} ms  {megabytes:.1} MB{ratio}");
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
        let before = resident_megabytes();
        compare(label, folder, API_CALLS, || {
            let start = Instant::now();
            call(API_CALLS);
            start.elapsed()
        });
        let growth = resident_megabytes() - before;
        println!("{:<33} {growth:+6.1} MB", "  resident memory");
    }
}
