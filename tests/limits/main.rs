//! What ends a run from outside the guest: signals, the wall clock and the host's memory.

mod memory;
mod signals;
mod timeout;

use std::fs::File;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use tempfile::TempDir;
use wait_timeout::ChildExt;

const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/limits/guest.m");
/// Only a run that would never end takes this long.
const PATIENCE: Duration = Duration::from_secs(300);

/// Holds `guest.m`, its build `guest`, a folder `out` to mount, and `tmp` for temporary files.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for name in ["out", "tmp"] {
            std::fs::create_dir(folder.path(name)).unwrap();
        }
        std::fs::copy(SOURCE, folder.path("guest.m")).unwrap();
        let (status, output) = folder.run("objemu cc guest.m -o guest");
        assert_eq!(status, 0, "{output}");
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The shell becomes the script's `objemu`, whose input stays open and empty.
    fn start(&self, script: &str) -> Child {
        let log = File::create(self.path("log")).unwrap();
        let script = script.replace("objemu", "exec \"$0\"");
        let mut command = Command::new("sh");
        command.args(["-c", &script, env!("CARGO_BIN_EXE_objemu")]);
        command.current_dir(&self.0).env("TMPDIR", self.path("tmp"));
        command
            .stdin(Stdio::piped())
            .stdout(log.try_clone().unwrap());
        command.stderr(log).spawn().unwrap()
    }

    /// How it ended, and what it wrote to either stream.
    fn finish(&self, mut child: Child) -> (ExitStatus, String) {
        let _input = child.stdin.take();
        let status = child.wait_timeout(PATIENCE).unwrap();
        if status.is_none() {
            child.kill().unwrap();
            child.wait().unwrap();
        }
        (status.expect("it never ended"), self.read("log"))
    }

    fn run(&self, script: &str) -> (i32, String) {
        let (status, output) = self.finish(self.start(script));
        let code = status.code();
        (
            code.unwrap_or_else(|| panic!("{script}: {status}\n{output}")),
            output,
        )
    }

    #[track_caller]
    fn assert_ends(&self, script: &str, expected: i32, texts: &[&str]) {
        let (status, output) = self.run(script);
        let says_all = texts.iter().all(|text| output.contains(text));
        assert!(
            status == expected && says_all,
            "{script}: {status}\n{output}"
        );
    }

    /// The Perfetto trace `trace` is whole, and has the guest's last send.
    #[track_caller]
    fn assert_trace_is_finished(&self) {
        let trace = self.read("trace");
        serde_json::from_str::<serde_json::Value>(&trace).unwrap();
        assert!(trace.contains("purr"));
    }
}

const TRACED: &str = "--trace-format perfetto --trace-out trace";

/// What the guest is told to do, and the function that it then never leaves.
const ENDLESS: [(&str, &str); 6] = [
    ("spin", "0   spin + "),
    ("search", "0   -[NSString rangeOfString:]"),
    ("match", "0   -[NSRegularExpression firstMatchInString:"),
    ("derive", "0   CCKeyDerivationPBKDF"),
    ("read", "0   getchar"),
    ("sleep", " main + "),
];
