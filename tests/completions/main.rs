//! `objemu completions`, in the real shells.

use std::process::{Command, Stdio};

const OBJEMU: &str = env!("CARGO_BIN_EXE_objemu");

/// What the shell offers for `line`, in a folder that holds `cat.m`. Its driver is beside this file.
fn offers(shell: &str, line: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let script = Command::new(OBJEMU)
        .args(["completions", shell])
        .output()
        .unwrap();
    assert!(script.status.success(), "{script:?}");
    std::fs::write(folder.path().join("_objemu"), script.stdout).unwrap();
    std::fs::write(folder.path().join("cat.m"), "").unwrap();
    let driver = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/completions/complete");
    let output = Command::new(shell)
        .args([&format!("{driver}.{shell}"), line])
        .current_dir(&folder)
        .env("HOME", folder.path())
        .stdin(Stdio::null())
        .output()
        .unwrap_or_else(|error| panic!("{shell}: {error}; scripts/test installs it"));
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{output:?}"
    );
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn assert_completes(shell: &str, line: &str, word: &str) {
    let offers = offers(shell, line);
    assert!(
        offers
            .split([' ', '\t', '\n', '='])
            .any(|offer| offer == word),
        "{shell} offers for `{line}`: {offers}"
    );
}

fn check(shell: &str) {
    assert_completes(shell, "objemu expl", "explain");
    assert_completes(shell, "objemu run --runtime 9", "951");
    assert_completes(shell, "objemu run cat.m --bud", "--budget");
    assert_completes(shell, "objemu snap --ignore-c", "--ignore-cache");
    assert_completes(shell, "objemu run --preload ca", "cat.m");
    assert_completes(shell, "objemu run --mount ca", "cat.m");
}

#[test]
fn bash_completes() {
    check("bash");
}

#[test]
fn fish_completes() {
    check("fish");
    assert_completes("fish", "objemu run ca", "cat.m");
}

#[test]
fn zsh_completes() {
    check("zsh");
    assert_completes("zsh", "objemu run ca", "cat.m");
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Command::new(OBJEMU)
        .args(["completions", "powershell"])
        .stdout(writer)
        .output()
        .unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{output:?}"
    );
}
