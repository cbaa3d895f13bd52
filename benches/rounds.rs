//! Times a piece of work in turns with the baseline and with another objemu, so that all see the
//! same load on the host.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;

use clap::Parser;

use crate::support::{measure, median, source, with_objemu};

/// As many as baseline.s makes.
const BASELINE_SENDS: f64 = 30e6;

/// The figures of docs/performance.md.
#[derive(Parser)]
pub struct Settings {
    /// Run only the parts whose names contain one of these.
    parts: Vec<String>,
    /// Time each command with this objemu too, and print how many times as fast ours is.
    #[arg(long, value_name = "OBJEMU", value_parser = |path: &str| std::fs::canonicalize(path))]
    against: Option<PathBuf>,
    /// Take 3 rounds rather than 7, and run nothing under qemu-aarch64 or natively.
    #[arg(long)]
    pub quick: bool,
    /// Time commands by the CPU time that they use, for a busy host.
    #[arg(long)]
    pub cpu_time: bool,
    /// Cargo passes this.
    #[arg(long = "bench", hide = true)]
    _bench: bool,
}

pub static SETTINGS: LazyLock<Settings> = LazyLock::new(Settings::parse);

impl Settings {
    pub fn wants(&self, name: &str) -> bool {
        self.parts.is_empty() || self.parts.iter().any(|part| name.contains(part))
    }

    pub fn rounds(&self) -> usize {
        if self.quick { 3 } else { 7 }
    }
}

/// The times of one piece of work, and how much longer the other objemu took in each round.
#[derive(Default)]
pub struct Turns {
    seconds: Vec<f64>,
    ratios: Vec<f64>,
}

impl Turns {
    /// Gives the result of our own turn.
    pub fn take<T>(&mut self, mut work: impl FnMut() -> T, time: impl Fn(&T) -> Duration) -> T {
        let ours = work();
        // After one round without a ratio, there will be none.
        if let Some(other) = &SETTINGS.against
            && self.ratios.len() == self.seconds.len()
            && let Some(theirs) = with_objemu(other, work)
        {
            (self.ratios).push(time(&theirs).div_duration_f64(time(&ours)));
        }
        self.seconds.push(time(&ours).as_secs_f64());
        ours
    }

    pub fn seconds(&self) -> f64 {
        median(self.seconds.clone())
    }

    /// The end of a row.
    pub fn ratio(&self) -> String {
        match SETTINGS.against {
            None => String::new(),
            Some(_) if self.ratios.len() < self.seconds.len() => "  the other cannot run it".into(),
            Some(_) => format!(
                "  {:.2} x as fast as the other",
                median(self.ratios.clone())
            ),
        }
    }
}

/// Compiles a file of this folder for Linux.
pub fn build_for_linux(name: &str, flags: &[&str], program: &Path) {
    let names = (19..40)
        .map(|version| format!("clang-{version}"))
        .chain(["clang".to_owned()]);
    let clang = names
        .filter_map(|name| which::which(name).ok())
        .next()
        .expect("clang is not installed");
    let mut command = Command::new(clang);
    command.arg(source(name)).args(flags);
    measure(command.args(["-fuse-ld=lld", "-o"]).arg(program));
}

/// Prints the cost of one of the `count` steps of `work`.
pub fn compare(label: &str, folder: &Path, count: u32, mut work: impl FnMut() -> Duration) {
    let baseline = folder.join("baseline");
    if !SETTINGS.quick {
        let flags = ["--target=aarch64-linux-gnu", "-nostdlib", "-static"];
        build_for_linux("baseline.s", &flags, &baseline);
    }
    let (mut turns, mut under_qemu) = (Turns::default(), Vec::new());
    for _ in 0..SETTINGS.rounds() {
        if !SETTINGS.quick {
            let time = measure(Command::new("qemu-aarch64").arg(&baseline)).time;
            under_qemu.push(time.as_secs_f64() * 1e9 / BASELINE_SENDS);
        }
        turns.take(&mut work, |&time| time);
    }
    let each = turns.seconds() * 1e9 / f64::from(count);
    print!("{label:<33} {each:6.1} ns");
    if !SETTINGS.quick {
        let qemu = median(under_qemu);
        print!("  {:.2} x the baseline's {qemu:.1} ns", each / qemu);
    }
    println!("{}", turns.ratio());
}
