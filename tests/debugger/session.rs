//! Starts `objemu run --gdb` and lldb, and never waits for either without a limit.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use regex::Regex;
use tempfile::NamedTempFile;
use wait_timeout::ChildExt;

pub const PATIENCE: Duration = Duration::from_secs(120);

pub fn objemu(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_objemu"));
    command.args(arguments);
    command
}

/// Is killed when it is dropped. Both of its outputs go to one file.
pub struct Process {
    child: Child,
    log: NamedTempFile,
}

impl Process {
    pub fn start(mut command: Command) -> Self {
        let log = NamedTempFile::new().unwrap();
        let file = File::options().append(true).open(&log).unwrap();
        command
            .current_dir(env!("CARGO_MANIFEST_DIR"))
            .stdin(Stdio::null())
            .stdout(file.try_clone().unwrap())
            .stderr(file);
        let child = command.spawn().unwrap();
        Self { child, log }
    }

    fn output(&self) -> String {
        String::from_utf8_lossy(&fs::read(&self.log).unwrap()).into_owned()
    }

    /// The exit status and the output.
    pub fn finish(mut self) -> (i32, String) {
        let status = self.child.wait_timeout(PATIENCE).unwrap();
        match status.and_then(|status| status.code()) {
            Some(code) => (code, self.output()),
            None => panic!("ended with {status:?}, after:\n{}", self.output()),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub struct Server {
    process: Process,
    pub address: String,
}

impl Server {
    pub fn start(arguments: &[&str]) -> Self {
        Self::of("run", arguments)
    }

    pub fn of(subcommand: &str, arguments: &[&str]) -> Self {
        let mut command = objemu(&[subcommand, "--gdb", "0"]);
        let builds = concat!(env!("CARGO_TARGET_TMPDIR"), "/debugger-builds");
        command.args(arguments).env("OBJEMU_BUILDS", builds);
        let mut process = Process::start(command);
        let invitation =
            Regex::new(r"debugger: lldb[-0-9]* -o 'gdb-remote (127\.0\.0\.1:\d+)'\n").unwrap();
        let started = Instant::now();
        loop {
            if let Some(found) = invitation.captures(&process.output()) {
                let address = found[1].to_owned();
                return Self { process, address };
            }
            let ended = process.child.wait_timeout(Duration::from_millis(20));
            let is_waiting = ended.unwrap().is_none() && started.elapsed() < PATIENCE;
            assert!(is_waiting, "no port in:\n{}", process.output());
        }
    }

    /// The exit status, and what followed the invitation.
    pub fn finish(self) -> (i32, String) {
        let (status, output) = self.process.finish();
        (status, output.split_once('\n').unwrap().1.to_owned())
    }

    /// Types the transcript's `(lldb)` lines. Its other lines must appear in order, each in the
    /// output of the command above it; `...` stands for any text.
    pub fn replay(&self, transcript: &str) -> String {
        let lines = || transcript.lines().map(str::trim);
        let mut lldb = Command::new(lldb());
        lldb.args(["--no-lldbinit", "--batch", "-o"])
            .arg(format!("gdb-remote {}", self.address));
        // At a crash, lldb leaves its -o commands for its -k commands.
        let mut flag = "-o";
        for line in lines() {
            match line.strip_prefix("(lldb) ") {
                Some(command) => drop(lldb.args([flag, command])),
                None => {
                    let reason = line.split_once("stop reason = ").unwrap_or_default().1;
                    flag = if reason.contains(": ") { "-k" } else { flag };
                }
            }
        }
        lldb.env_remove("DEBUGINFOD_URLS");
        let (_, output) = Process::start(lldb).finish();

        let mut rest = output.as_str();
        for line in lines().filter(|line| !line.is_empty()) {
            let words: Vec<_> = line.split_whitespace().map(regex::escape).collect();
            let pattern = words.join(" +").replace(r"\.\.\.", ".*");
            let end = match line.starts_with("(lldb) ") {
                true => rest.len(),
                false => rest.find("\n(lldb) ").unwrap_or(rest.len()),
            };
            let Some(found) = Regex::new(&pattern).unwrap().find(&rest[..end]) else {
                panic!("`{line}` is missing from its place in:\n{output}");
            };
            rest = &rest[found.end()..];
        }
        output
    }
}

/// Debian names it by its version.
fn lldb() -> PathBuf {
    let names = (19..=30).map(|version| format!("lldb-{version}"));
    (names.chain(["lldb".to_owned()]))
        .find_map(|name| which::which(name).ok())
        .expect("lldb 19 or newer is not installed; scripts/test installs it")
}
