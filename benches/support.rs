//! Builds and times whole commands.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use wait4::Wait4;

pub const OBJEMU: &str = env!("CARGO_BIN_EXE_objemu");

/// The other objemu that [`measure`] is to run, and how its runs have gone.
#[derive(Clone, Copy)]
struct StandIn {
    program: &'static Path,
    has_run: bool,
    has_failed: bool,
}

thread_local! {
    static STAND_IN: Cell<Option<StandIn>> = const { Cell::new(None) };
    /// Whether [`measure`] gives CPU time, which a busy host changes less than the wall clock's.
    pub static USES_CPU_TIME: Cell<bool> = const { Cell::new(false) };
}

/// Does `work` with `program` in the place of each objemu that it measures. Gives `None` if that
/// failed, as an older one may, or if `work` runs none.
pub fn with_objemu<T>(program: &'static Path, work: impl FnOnce() -> T) -> Option<T> {
    STAND_IN.set(Some(StandIn {
        program,
        has_run: false,
        has_failed: false,
    }));
    let result = work();
    let stand_in = STAND_IN.take()?;
    (stand_in.has_run && !stand_in.has_failed).then_some(result)
}

pub fn source(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("benches")
        .join(name)
}

/// Compiles a file of this folder into `folder`.
pub fn compile(name: &str, folder: &Path) -> PathBuf {
    compile_with(&[], name, folder)
}

pub fn compile_library(name: &str, folder: &Path) -> PathBuf {
    compile_with(&["--dylib"], name, folder)
}

fn compile_with(options: &[&str], name: &str, folder: &Path) -> PathBuf {
    let program = folder.join(name).with_extension("");
    measure(
        Command::new(OBJEMU)
            .arg("cc")
            .args(options)
            .arg(source(name))
            .arg("-o")
            .arg(&program)
            .args(["--", "-O2"]),
    );
    program
}

/// A quiet campaign of short inputs.
pub fn fuzz_command(image: &Path, out: &Path, execs: u64) -> Command {
    let mut command = Command::new(OBJEMU);
    command.arg("fuzz").arg(image).arg("--out").arg(out);
    command.args(["--max-sends", "4", "--runs", &execs.to_string()]);
    command.stderr(Stdio::null());
    command
}

#[derive(Clone, Copy)]
pub struct Cost {
    pub time: Duration,
    pub peak_megabytes: f64,
}

impl Cost {
    pub fn report(self, label: &str) {
        let (seconds, megabytes) = (self.time.as_secs_f64(), self.peak_megabytes);
        println!("{label:<33} {seconds:6.2} s   {megabytes:.1} MB");
    }
}

/// Runs a program whose argument is a count.
pub fn run(program: &Path, count: u32) -> Cost {
    let count = count.to_string();
    measure(
        Command::new(OBJEMU)
            .arg("run")
            .arg(program)
            .args(["--", &count]),
    )
}

/// Runs a command that must succeed.
pub fn measure(command: &mut Command) -> Cost {
    let Some(mut stand_in) = STAND_IN.get().filter(|_| command.get_program() == OBJEMU) else {
        let (cost, has_succeeded) = attempt(command);
        assert!(has_succeeded, "{command:?} failed");
        return cost;
    };
    let mut other = Command::new(stand_in.program);
    other.args(command.get_args()).stderr(Stdio::null());
    other.envs((command.get_envs()).filter_map(|(name, value)| Some((name, value?))));
    other.current_dir(command.get_current_dir().unwrap_or(Path::new(".")));
    let (cost, has_succeeded) = attempt(&mut other);
    stand_in.has_run = true;
    stand_in.has_failed |= !has_succeeded;
    STAND_IN.set(Some(stand_in));
    cost
}

fn attempt(command: &mut Command) -> (Cost, bool) {
    let start = Instant::now();
    let mut child = command
        .stdout(Stdio::null())
        .spawn()
        .unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    let usage = child.wait4().unwrap();
    let cost = Cost {
        time: match USES_CPU_TIME.get() {
            true => usage.rusage.utime + usage.rusage.stime,
            false => start.elapsed(),
        },
        peak_megabytes: usage.rusage.maxrss as f64 / 1e6,
    };
    (cost, usage.status.success())
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
