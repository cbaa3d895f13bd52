//! Ctrl-C and SIGTERM lose nothing, and pass nothing.

use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::{ENDLESS, Folder, PATIENCE, TRACED};

const SIGINT: i32 = 2;
const SIGTERM: i32 = 15;
const MOUNT: &str = "--mount out:/out:rw";

fn send(child: &Child, signal: i32) {
    let script = format!("kill -{signal} {}", child.id());
    assert!(
        Command::new("sh")
            .args(["-c", &script])
            .status()
            .unwrap()
            .success()
    );
}

fn start_and_await_guest(folder: &Folder, script: &str) -> Child {
    let _ = std::fs::remove_file(folder.path("out/ready"));
    let (mut child, started) = (folder.start(script), Instant::now());
    while !folder.path("out/ready").exists() {
        let is_alive = child.try_wait().unwrap().is_none() && started.elapsed() < PATIENCE;
        assert!(is_alive, "{script}: {}", folder.read("log"));
        sleep(Duration::from_millis(10));
    }
    child
}

/// Gives the output, once objemu has cleaned up and died of the signal.
fn interrupt(folder: &Folder, script: &str, signal: i32) -> String {
    // The guest may not have reached its endless part, which the backtrace then shows.
    let child = start_and_await_guest(folder, script);
    sleep(Duration::from_millis(500));
    send(&child, signal);
    let (status, output) = folder.finish(child);
    assert_eq!(status.signal(), Some(signal), "{script}: {output}");
    assert!(
        output.contains("objemu: interrupted: "),
        "{script}: {output}"
    );
    assert_eq!(
        folder.path("tmp").read_dir().unwrap().count(),
        0,
        "{script}"
    );
    output
}

#[test]
fn the_trace_is_finished_and_the_place_named_wherever_the_guest_is() {
    let folder = Folder::new();
    for ((what, place), signal) in ENDLESS.into_iter().zip([SIGINT, SIGTERM].repeat(3)) {
        let script = format!("objemu run {MOUNT} {TRACED} guest -- {what}");
        let output = interrupt(&folder, &script, signal);
        let is_on_its_way = output.contains("announce") || output.contains("fclose");
        assert!(output.contains(place) || is_on_its_way, "{what}: {output}");
        folder.assert_trace_is_finished();
    }
}

#[test]
fn text_and_jsonl_traces_end_with_a_whole_line() {
    let folder = Folder::new();
    for format in ["text", "jsonl"] {
        let trace = format!("--trace-format {format} --trace-out trace");
        interrupt(
            &folder,
            &format!("objemu run {MOUNT} {trace} guest.m -- spin"),
            SIGINT,
        );
        let trace = folder.read("trace");
        assert!(trace.contains("purr") && trace.ends_with('\n'), "{trace}");
    }
}

#[test]
fn call_and_report_keep_what_they_have() {
    let folder = Folder::new();
    let output = interrupt(
        &folder,
        &format!("objemu call {MOUNT} {TRACED} guest.m '(void)spin()'"),
        SIGINT,
    );
    assert!(output.contains(" spin + "), "{output}");
    folder.assert_trace_is_finished();
    for what in ["spin", "match"] {
        let script = format!("objemu report {MOUNT} -o {what}.html guest.m -- {what}");
        interrupt(&folder, &script, SIGTERM);
        let page = folder.read(&format!("{what}.html"));
        assert!(page.contains("purr") && page.contains("objemu was sent SIGTERM"));
    }
}

#[test]
fn an_interrupted_run_is_no_verdict() {
    let folder = Folder::new();
    let commands = [
        "run --seeds 0..100 guest.m",
        "snap --update --junit out/junit.xml guest.m",
        "diff guest.m --against 951",
    ];
    for command in commands {
        let output = interrupt(
            &folder,
            &format!("objemu {command} {MOUNT} -- spin"),
            SIGINT,
        );
        assert!(output.starts_with("objemu: interrupted: "), "{output}");
        assert!(
            output.contains(" spin + ") && !output.contains("fails"),
            "{output}"
        );
    }
    assert!(!folder.path("snapshots").exists() && !folder.path("out/junit.xml").exists());
}

#[test]
fn a_second_signal_ends_a_run_that_cannot_finish() {
    let folder = Folder::new();
    // Nobody reads this pipe, so the guest's output can never be written.
    let script = format!("mkfifo pipe; objemu run {MOUNT} guest -- flood 1<>pipe");
    let mut child = start_and_await_guest(&folder, &script);
    while child.try_wait().unwrap().is_none() {
        sleep(Duration::from_millis(500));
        send(&child, SIGTERM);
    }
    assert_eq!(folder.finish(child).0.signal(), Some(SIGTERM));
}
