//! The command line's contract: streams, exit statuses, trace formats and plain messages.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};

const CAT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/guest/examples/cat.m");

fn objemu(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_objemu"));
    command.args(arguments);
    command
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

fn source(folder: &Path, name: &str, text: &str) -> String {
    let path = folder.join(name);
    std::fs::write(&path, text).unwrap();
    path.to_str().unwrap().to_owned()
}

#[track_caller]
fn assert_fails(output: Output, status: i32, message: &str) {
    assert_eq!(output.status.code(), Some(status), "{output:?}");
    assert!(text(&output.stderr).contains(message), "{output:?}");
}

#[test]
fn the_example_traces_every_step_to_standard_error() {
    let output = objemu(&["run", "--trace", CAT]).output().unwrap();
    assert!(output.status.success());
    assert_eq!(
        text(&output.stdout),
        "Animal loaded\nCat initialized\na black cat sleeps\na black cat sleeps\n"
    );
    insta::with_settings!({snapshot_path => "../snapshots/examples", prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!("cat", text(&output.stderr));
    });
}

#[test]
fn a_jsonl_trace_has_a_versioned_header_and_one_event_on_each_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("trace.jsonl");
    let output = objemu(&[
        "run",
        "--trace-format",
        "jsonl",
        "--trace-out",
        path.to_str().unwrap(),
        CAT,
    ])
    .output()
    .unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
    let trace = std::fs::read_to_string(path).unwrap();
    assert!(trace.starts_with(
        "{\"format\":\"objemu-trace\",\"version\":1,\"runtime\":\"781\",\"has_end\":true}\n"
    ));
    assert!(trace.ends_with("{\"event\":\"end\",\"status\":0,\"depth\":0,\"thread\":0}\n"));
    assert!(!trace.contains("0x"));
    let events: Vec<Value> = trace
        .lines()
        .skip(1)
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert!(events.iter().all(|event| event["event"].is_string()));
    let sends: Vec<_> = events
        .iter()
        .filter(|event| event["event"] == "send" && event["selector"] == "sleep")
        .collect();
    let expected = |cache| {
        json!({"event": "send", "class": "Cat", "meta": false, "selector": "sleep", "cache": cache,
               "imp": "-[Cat(Black) sleep]", "object": "Cat#1", "depth": 0, "thread": 0})
    };
    assert_eq!(sends, [&expected("miss"), &expected("hit")]);
}

#[test]
fn the_guest_has_our_streams_and_status_but_not_our_environment() {
    let folder = tempfile::tempdir().unwrap();
    let program = "#include <stdio.h>\n#include <stdlib.h>\n\
        int main(void) { char line[9]; fputs(fgets(line, 9, stdin), stderr); return getenv(\"SECRET\") ? 1 : 42; }";
    let mut command = objemu(&["run", &source(folder.path(), "echo.c", program)]);
    let mut child = command
        .env("SECRET", "1")
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(b"meow\n").unwrap();
    assert_fails(child.wait_with_output().unwrap(), 42, "meow\n");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = tempfile::tempdir().unwrap();
    let program = source(
        folder.path(),
        "yes.c",
        "#include <stdio.h>\nint main(void) { for (;;) puts(\"y\"); }",
    );
    let mut child = objemu(&["run", &program])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        (output.status.code(), text(&output.stderr)),
        (Some(141), String::new())
    );
}

#[test]
fn a_timeout_exits_with_124() {
    let folder = tempfile::tempdir().unwrap();
    let program = source(folder.path(), "spin.c", "int main(void) { for (;;) {} }");
    assert_fails(
        objemu(&["run", "--timeout", "0.05", &program])
            .output()
            .unwrap(),
        124,
        "timeout",
    );
}

#[test]
fn a_selector_cannot_steer_the_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let program = "#import <objc/NSObject.h>\n#import <objc/runtime.h>\n\
        int main(void) { [NSObject performSelector:sel_registerName(\"\\033[2Jevil\\n\")]; }";
    let output = objemu(&[
        "run",
        "--no-arc",
        "--trace",
        &source(folder.path(), "evil.m", program),
    ])
    .output()
    .unwrap();
    // The guest's own log is its to write; the trace and the report are ours.
    let errors = text(&output.stderr);
    let (log, report) = errors.split_once("objemu: abort").unwrap();
    let traced: Vec<_> = log
        .lines()
        .filter(|line| line.starts_with("send"))
        .collect();
    assert!(traced.iter().any(|line| line.contains("evil")), "{log}");
    assert!(
        !traced.concat().contains('\x1b') && !report.contains('\x1b'),
        "{errors}"
    );
    assert_fails(output, 134, "\\u{1b}[2Jevil\\n");
}

#[test]
fn mistakes_get_plain_messages() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str]| objemu(arguments).output().unwrap();
    assert_fails(run(&["run"]), 2, "PROGRAM");
    assert_fails(
        run(&["run", "--trace=sned", CAT]),
        2,
        "unknown trace kind 'sned'",
    );
    assert_fails(run(&["run", "--runtime", "700", CAT]), 2, "781");
    assert_fails(run(&["run", "--env", "NAME", CAT]), 2, "NAME=VALUE");
    assert_fails(run(&["run", "no-such-program"]), 125, "no-such-program");
    assert_fails(
        run(&[
            "run",
            &source(folder.path(), "broken.m", "int main(void) { oops }"),
        ]),
        125,
        "oops",
    );
}

#[test]
fn a_missing_compiler_is_named() {
    let output = objemu(&["run", CAT])
        .env("PATH", "")
        .env("OBJEMU_CLANG", "/no/such/clang")
        .output()
        .unwrap();
    assert_fails(output, 125, "clang");
}
