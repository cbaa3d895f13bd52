//! Times `objemu diff` on saved traces of a million events. docs/performance.md has the results.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use wait4::Wait4;

const SIZES: [u32; 2] = [250_000, 1_000_000];
const RUNS: usize = 3;

/// Gives the number of the method that the event at a position sends.
type Pattern = fn(u32) -> u32;

const CASES: [(&str, Pattern, Pattern); 7] = [
    (
        "a loop, one event changed",
        |n| n % 7,
        |n| if n == 99_999 { 8 } else { n % 7 },
    ),
    ("a loop, its body reversed", |n| n % 7, |n| 6 - n % 7),
    (
        "random, of 4 methods",
        |_| fastrand::u32(..4),
        |_| fastrand::u32(..4),
    ),
    (
        "random, of 10,000 methods",
        |_| fastrand::u32(..10_000),
        |_| fastrand::u32(..10_000),
    ),
    ("all distinct, shuffled in blocks", |n| n, |n| n ^ 0x155),
    (
        "all distinct, 1 in 10 changed",
        |n| n,
        |n| if n % 10 == 0 { !n } else { n },
    ),
    ("nothing in common", |n| n, |n| !n),
];

fn write_trace(path: &Path, size: u32, pattern: Pattern) -> std::io::Result<()> {
    let mut out = BufWriter::new(File::create(path)?);
    writeln!(
        out,
        r#"{{"format":"objemu-trace","version":1,"runtime":"781"}}"#
    )?;
    for method in (0..size).map(pattern) {
        writeln!(
            out,
            r#"{{"event":"send","class":"Cat","meta":false,"selector":"m{method}","cache":"hit","imp":"-[Cat m{method}]","object":"Cat#1","depth":0,"thread":0}}"#
        )?;
    }
    out.flush()
}

/// Seconds of CPU time, and peak megabytes.
fn compare(old: &Path, new: &Path) -> (f64, u64) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_objemu"));
    command.arg("diff").args([old, new]).stdout(Stdio::null());
    let usage = command.spawn().unwrap().wait4().unwrap();
    assert_eq!(usage.status.code(), Some(1));
    let time = usage.rusage.utime + usage.rusage.stime;
    (time.as_secs_f64(), usage.rusage.maxrss / 1_000_000)
}

fn main() -> std::io::Result<()> {
    fastrand::seed(0);
    let folder = tempfile::tempdir()?;
    let [old, new] = ["old", "new"].map(|name| folder.path().join(name));
    for (name, before, after) in CASES {
        for size in SIZES {
            write_trace(&old, size, before)?;
            write_trace(&new, size, after)?;
            let mut costs = [(); RUNS].map(|()| compare(&old, &new));
            costs.sort_by(|a, b| a.0.total_cmp(&b.0));
            let (seconds, megabytes) = costs[RUNS / 2];
            println!("{name:34} {size:>9} events {seconds:6.2} s {megabytes:5} MB");
        }
    }
    Ok(())
}
