//! A cached send beside the same work under qemu-aarch64, and an empty program from start to exit.

mod support;

use std::path::{Path, PathBuf};
use std::process::Command;

use support::{OBJEMU, compile, measure, median, source};

/// As many as baseline.s makes.
const SENDS: u32 = 30_000_000;
const SEND_ROUNDS: usize = 7;
const START_ROUNDS: usize = 51;

fn main() {
    let folder = tempfile::tempdir().unwrap();
    cached_send(folder.path());
    empty_program(folder.path());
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

fn empty_program(folder: &Path) {
    let empty = compile("empty.m", folder);
    let costs: Vec<_> = (0..START_ROUNDS)
        .map(|_| measure(Command::new(OBJEMU).arg("run").arg(&empty)))
        .collect();
    let milliseconds = median(
        costs
            .iter()
            .map(|cost| cost.time.as_secs_f64() * 1e3)
            .collect(),
    );
    let megabytes = median(costs.iter().map(|cost| cost.peak_megabytes).collect());
    println!("empty program, start to exit      {milliseconds:6.1} ms  {megabytes:.1} MB");
}
