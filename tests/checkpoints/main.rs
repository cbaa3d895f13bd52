//! Checkpoints of a process that has other threads.

use std::path::{Path, PathBuf};
use std::process::Command;

use objemu::{Emulator, Error, FaultKind, Options, Value};
use tempfile::TempDir;

/// The cases of `onAnotherThread` in `waits.m`.
const KINDS_OF_THREAD: i32 = 7;
const KINDS_OF_WAIT: usize = 32;

fn build(name: &str, flags: &[&str]) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/checkpoints");
    let image = folder.path().join("guest");
    let mut command = Command::new(env!("CARGO_BIN_EXE_objemu"));
    command.args(["cc", "-fobjc-arc", "-framework", "Foundation"]);
    command.args(flags).arg(source.join(name));
    assert!(command.arg("-o").arg(&image).status().unwrap().success());
    (folder, image)
}

fn load(image: &Path, seed: u64) -> Emulator {
    let mut options = Options::default();
    (options.seed, options.capture_output) = (seed, true);
    options.budget = Some(2_000_000);
    Emulator::load(image, options).unwrap()
}

fn send(emulator: &mut Emulator, message: &str) -> Result<Value, Error> {
    emulator.eval(&format!("[Waits {message}]"))
}

#[test]
fn every_wait_ends_after_each_reset_just_as_it_would_with_no_checkpoint() {
    let (_folder, image) = build("waits.m", &[]);
    for kind in 0..KINDS_OF_THREAD {
        let blocked = || {
            let mut emulator = load(&image, kind as u64);
            let count = send(&mut emulator, &format!("blockOn:{kind}")).unwrap();
            assert_eq!(count, (KINDS_OF_WAIT as i32).into());
            emulator
        };
        let log = send(&mut blocked(), "letGo").unwrap();
        let text = format!("{log:?}");
        assert_eq!(text.matches(" ok at ").count(), KINDS_OF_WAIT, "{text}");
        let mut emulator = blocked();
        emulator.checkpoint().unwrap();
        for round in 0..3 {
            assert_eq!(send(&mut emulator, "letGo").unwrap(), log, "{kind} {round}");
            emulator.reset().unwrap();
            // This touches no thread.
            send(&mut emulator, "class").unwrap();
            emulator.reset().unwrap();
        }
    }
}

#[test]
fn a_thread_comes_back_whatever_became_of_it() {
    let (_folder, image) = build("waits.m", &[]);
    let mut emulator = load(&image, 0);
    send(&mut emulator, "serve").unwrap();
    // Each checkpoint holds a thread that the one before has made again.
    for served in 1..3 {
        emulator.checkpoint().unwrap();
        let fates = [
            None,
            Some(FaultKind::BadAccess),
            Some(FaultKind::Abort),
            Some(FaultKind::Abort),
            Some(FaultKind::Deadlock),
            None,
            None,
        ];
        for (fate, failure) in fates.into_iter().enumerate() {
            let outcome = send(&mut emulator, &format!("ask:{fate}"));
            let expected = failure.map_or(Ok(Value::from(served)), Err);
            assert_eq!(outcome.map_err(|it| it.kind()), expected, "fate {fate}");
            emulator.reset().unwrap();
        }
        assert_eq!(send(&mut emulator, "ask:0").unwrap(), served.into());
    }
}

#[test]
fn threads_that_never_block_are_held_too() {
    let (_folder, image) = build("waits.m", &["-O2"]);
    let mut emulator = load(&image, 1);
    send(&mut emulator, "spin").unwrap();
    emulator.checkpoint().unwrap();
    let first = send(&mut emulator, "countAfterSleep").unwrap();
    for _ in 0..3 {
        assert_ne!(send(&mut emulator, "countAfterSleep").unwrap(), first);
        emulator.reset().unwrap();
        assert_eq!(send(&mut emulator, "countAfterSleep").unwrap(), first);
    }
}

#[test]
fn a_thread_that_cannot_be_held_is_waited_for_or_refused_by_name() {
    let (_folder, image) = build("waits.m", &[]);
    let mut emulator = load(&image, 0);
    send(&mut emulator, "napInEnumeration").unwrap();
    emulator.checkpoint().unwrap();
    send(&mut emulator, "stick").unwrap();
    let error = emulator.checkpoint().unwrap_err();
    assert_eq!(error.kind(), FaultKind::Unimplemented);
    for part in ["thread 2 inside ", "waits for the dispatch semaphore"] {
        assert!(error.message().contains(part), "{error}");
    }
    // The guest lives on, and so does the earlier checkpoint.
    send(&mut emulator, "unstick").unwrap();
    emulator.reset().unwrap();
    assert_eq!(send(&mut emulator, "countAfterSleep").unwrap(), 9.into());
}

#[test]
fn the_fuzzer_follows_a_held_worker_and_is_not_misled_by_a_poller() {
    let (folder, image) = build("service.m", &["-dynamiclib"]);
    let fuzz = |selector: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_objemu"));
        command.current_dir(&folder).arg("fuzz").arg(&image);
        command.args(["--runs", "20", "--max-sends", "2", "--jobs", "1"]);
        let output = command.args(["--selector", selector, "--out", selector]);
        let output = output.output().unwrap();
        let text = [output.stdout, output.stderr].concat();
        (output.status.success(), String::from_utf8(text).unwrap())
    };
    let (passes, report) = fuzz("sleepLong");
    assert!(passes, "{report}");
    for (selector, finding) in [
        ("request", "abort in +[Service work]"),
        ("waitForEver", "deadlock in +[Service waitForEver]"),
    ] {
        let (passes, report) = fuzz(selector);
        assert!(!passes && report.contains(finding), "{report}");
    }
}
