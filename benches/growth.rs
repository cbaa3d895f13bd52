//! How time and memory grow with the size of the job.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{Cost, OBJEMU, compile, measure, run, source};

const ROUNDS: usize = 5;

/// Every other class inherits from NSObject, and the rest from an earlier class.
fn build_classes(count: u32, folder: &Path) -> PathBuf {
    let mut text = include_str!("classes.s").to_owned();
    for number in 0..count {
        match number % 2 {
            0 => writeln!(text, "class {number}, NSObject").unwrap(),
            _ => writeln!(text, "class {number}, Class{}", number / 8).unwrap(),
        }
    }
    let (assembly, program) = (folder.join("generated.s"), folder.join("classes"));
    std::fs::write(&assembly, text).unwrap();
    let mut command = Command::new(OBJEMU);
    command.arg("cc").args([source("classes.m"), assembly]);
    measure(command.arg("-o").arg(&program));
    program
}

fn report_median(label: &str, mut work: impl FnMut() -> Cost) {
    let mut costs: Vec<_> = (0..ROUNDS).map(|_| work()).collect();
    costs.sort_by_key(|cost| cost.time);
    costs[ROUNDS / 2].report(label);
}

pub fn classes(folder: &Path) {
    for count in [5_000, 50_000] {
        let program = build_classes(count, folder);
        report_median(&format!("run, {count} classes"), || run(&program, count));
        report_median(&format!("inspect, {count} classes"), || {
            measure(Command::new(OBJEMU).arg("inspect").arg(&program))
        });
    }
}

pub fn freed_memory(folder: &Path) {
    for (what, name, counts) in [
        ("objects", "allocations.m", [1_000_000, 10_000_000]),
        ("blocks", "churn.m", [2_000, 20_000]),
    ] {
        let program = compile(name, folder);
        for count in counts {
            run(&program, count).report(&format!("{count} {what} made and freed"));
        }
    }
}

/// Each job of jobs.m checks its own results.
pub fn jobs(folder: &Path) {
    let program = compile("jobs.m", folder);
    let command = |arguments: &[&str]| {
        let mut command = Command::new(OBJEMU);
        command.arg("run").arg(&program).arg("--").args(arguments);
        command
    };
    let names = command(&["list"]).output().unwrap().stdout;
    for name in String::from_utf8(names).unwrap().lines() {
        for count in ["10000", "100000"] {
            measure(&mut command(&[name, count])).report(&format!("{name}, {count}"));
        }
    }
}
