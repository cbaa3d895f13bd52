//! `objemu report`: its command line here, and its page in headless Chromium by each `*.test.js`.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};

const OBJEMU: &str = env!("CARGO_BIN_EXE_objemu");
const CAT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/guest/examples/cat.m");

fn objemu(folder: &Path, arguments: &[&str], input: &str) -> Output {
    let mut child = Command::new(OBJEMU)
        .args(arguments)
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    child.wait_with_output().unwrap()
}

#[track_caller]
fn assert_ends(output: &Output, status: i32, message: &str) {
    assert_eq!(output.status.code(), Some(status), "{output:?}");
    assert!(
        String::from_utf8_lossy(&output.stderr).contains(message),
        "{output:?}"
    );
}

#[test]
fn the_page_works_in_chromium() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/report");
    let install = ["npm", "ci", "--prefer-offline", "--no-audit", "--no-fund"];
    let names = fs::read_dir(folder).unwrap();
    let names: Vec<_> = names
        .filter_map(|entry| entry.unwrap().file_name().into_string().ok())
        .filter(|name| name.ends_with(".test.js"))
        .collect();
    assert!(!names.is_empty());
    let tests = names.iter().map(|name| vec!["node", name]);
    for command in [install.to_vec()].into_iter().chain(tests) {
        let output = Command::new(command[0])
            .args(&command[1..])
            .current_dir(folder)
            .env("OBJEMU", OBJEMU)
            .output()
            .expect("Node.js is needed, which scripts/test installs");
        let said = [output.stdout, output.stderr].concat();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&said)
        );
    }
}

#[test]
fn a_run_gives_the_same_page_each_time_and_the_same_trace_as_run() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let quiet = objemu(folder.path(), &["report", CAT, "-o", "a.html"], "");
    assert_ends(&quiet, 0, "wrote a.html");
    assert!(quiet.stdout.is_empty());
    objemu(
        folder.path(),
        &["report", CAT, "-o", "b.html", "--trace-out", "report.txt"],
        "",
    );
    objemu(folder.path(), &["run", CAT, "--trace-out", "run.txt"], "");
    assert!(read("a.html") == read("b.html"));
    assert_eq!(read("report.txt"), read("run.txt"));
}

#[test]
fn the_guest_gets_its_input_arguments_and_budget() {
    let folder = tempfile::tempdir().unwrap();
    let source = r#"#include <stdio.h>
        int main(int argc, char **argv) { printf("%c and %s\n", getchar(), argv[1]); for (;;); }"#;
    fs::write(folder.path().join("echo.c"), source).unwrap();
    let command = [
        "report", "echo.c", "--budget", "1000", "-o", "out.html", "--", "more",
    ];
    assert_ends(
        &objemu(folder.path(), &command, "x"),
        124,
        "budget exhausted",
    );
    let page = fs::read_to_string(folder.path().join("out.html")).unwrap();
    assert!(page.contains("x and more") && page.contains("budget exhausted"));
}

#[test]
fn a_slip_on_the_command_line_overwrites_nothing() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("kept"), "kept").unwrap();
    for (program, out, status, message) in [
        ("kept", "./kept", 2, "it is the program"),
        (CAT, ".", 2, "it is a folder"),
        (CAT, "nowhere/out.html", 2, "its folder does not exist"),
        ("missing", "kept", 125, "missing"),
    ] {
        assert_ends(
            &objemu(folder.path(), &["report", program, "-o", out], ""),
            status,
            message,
        );
    }
    assert_eq!(fs::read(folder.path().join("kept")).unwrap(), b"kept");
}
