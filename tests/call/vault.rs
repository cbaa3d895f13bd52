//! `objemu call` on addresses and blocks, after failures, as JSON and from standard input.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use objemu::{Emulator, Options};
use serde_json::{Value as Json, json};

use super::{build, objemu};

pub fn vault() -> &'static Path {
    static VAULT: OnceLock<PathBuf> = OnceLock::new();
    VAULT.get_or_init(|| build("tests/fixtures/vault.m", "Vault.dylib"))
}

/// Of a static function, as a disassembler shows it.
pub fn scramble_address() -> u64 {
    let mut emulator = Emulator::load(vault(), Options::default()).unwrap();
    let [start, function] = ["0x0", "scramble"].map(|it| emulator.guest().address_of(it).unwrap());
    function - start
}

fn call(arguments: &[&str]) -> (i32, String, String) {
    objemu(&[&["call", vault().to_str().unwrap()], arguments].concat())
}

fn check(arguments: &[&str], lines: &[&str]) {
    let (status, output, errors) = call(arguments);
    assert_eq!(
        (status, Vec::from_iter(output.lines())),
        (0, lines.to_vec()),
        "{errors}"
    );
}

#[test]
fn a_function_is_called_and_stubbed_by_its_address() {
    let address = scramble_address();
    let [ida, ghidra] = [
        format!("(int)sub_{address:X}(1)"),
        format!("(int)FUN_{address:08x}(-2)"),
    ];
    check(&[&ida, &ghidra], &["4", "-5"]);
    for (stub, result) in [
        (format!("sub_{address:x}=1"), "1"),
        (
            format!("Vault!{address:#x}=(int)args[0] < 0 ? -(int)original() : 0"),
            "5",
        ),
        (
            format!("int sub_{address:x}(int n)=original(args[0] * 2) + 100"),
            "89",
        ),
    ] {
        check(&["--stub", &stub, "[[Vault new] v_scramble:-2]"], &[result]);
    }
    for (name, message) in [
        (format!("sub_{:x}", address + 4), "is inside scramble"),
        ("sub_7000000".to_owned(), "is outside Vault.dylib"),
        ("sub_2".to_owned(), "no instruction lies at sub_2"),
    ] {
        let (expression, stub) = (format!("(int){name}(1)"), format!("--stub={name}=1"));
        for (status, _, errors) in [call(&[&expression]), call(&[&stub, "1"])] {
            assert!(status == 2 && errors.contains(message), "{errors}");
        }
    }
}

#[test]
fn a_stub_uses_the_arguments_and_the_original() {
    check(
        &[
            r#"--stub=+[Vault echo:]=[args[0] isEqual:@"a"] ? @"A" : original()"#,
            r#"--stub=+[Vault format:]=((int)puts("seen"), original().uppercaseString)"#,
            "--stub=double scale(double, float)=original() + args[1]",
            "--stub=+[Vault raise:]=original([args[0] uppercaseString])",
            r#"{[Vault echo:@"a"], [Vault echo:@"b"], (double)scale(3.0, (float)0.5), [Vault rescue]}"#,
            "[Vault formatted]",
        ],
        &["{A, b, 2, RESCUED}", "seen", "7 CATS"],
    );
}

#[test]
fn a_function_that_was_taken_for_a_constant_is_the_users_mistake() {
    check(&["--stub=PointedAt()=5", "[Vault indirect]"], &["5"]);
    let (status, _, errors) = call(&["--stub=PointedAt=5", "[Vault indirect]"]);
    assert!(
        status == 2 && errors.contains("write PointedAt()="),
        "{errors}"
    );
}

#[test]
fn operators_are_those_of_c() {
    let cases = "{1 + 2 * 3, (1 + 2) * 3, 7 / -2, 7 % 4, 1 << 4 | 1, ~0 & 0xff, !5, 3 - 1 - 1, 1 / 2.0, (char)(127 + 1)}";
    check(
        &[cases, "n = 2", "n == 2 && -n < 0 || 1 / 0"],
        &["{7, 9, -3, 3, 17, 255, 0, 1, 0.5, -128}", "2", "1"],
    );
    assert!(call(&["1 / 0"]).2.contains("1 / 0 has no value"));
}

#[test]
fn what_a_block_is_called_with_is_printed() {
    check(
        &[
            "[Vault fetch:^(NSData * _Nullable body, NSError *error){}]",
            "[Vault apply:^long(long, BOOL twice){ return twice ? args[0] * 2 : 0; }]",
            "[Vault halve:^(double x){ return x + 0.5; }]",
        ],
        &[
            "void",
            "block 1(body = 6869, error = nil)",
            r#"block 1(body = nil, error = Error Domain=Late Code=1 "(null)")"#,
            "41",
            "block 2(args[0] = 20, twice = 1)",
            "1.75",
            "block 3(x = 3)",
        ],
    );
    check(
        &["--pac", "--sanitize", "[Vault apply:^{ return 1; }]"],
        &["2", "block 1()"],
    );
    check(&["--settle=0.5", "[Vault fetch:^{}]"], &["void"]);
}

#[test]
fn a_failure_ends_only_its_expression() {
    let (status, output, errors) = call(&[
        "[Vault raiseInside]",
        "[Vault crashOnWorker]",
        "[Vault nope]",
        "[Vault cleanups]",
    ]);
    assert_eq!((status, output.as_str()), (134, "1\n"));
    for message in [
        "uncaught exception Locked: inside",
        "write to 0x8",
        "no method +[Vault nope]",
    ] {
        assert_eq!(errors.matches(message).count(), 1, "{errors}");
    }
    let (status, output, _) = call(&["[Vault leave]", "1"]);
    assert_eq!((status, output.as_str()), (134, ""));
}

#[test]
fn a_script_gives_a_line_of_json_for_each_expression() {
    let script = "\u{feff}// A comment.\r\n[Vault echo:\r\n  @{@\"a\": @[@1.5, <00ff>, [NSNull null]]}];\r\n\r\n\
        [Vault open:@\"x\" error:&error]\n[Vault echo:)\n[Vault raise:@\"why\"]\n(int)puts(\"\\e\")\n[Vault apply:^(long n){}]";
    let mut child = Command::new(env!("CARGO_BIN_EXE_objemu"))
        .args(["call", "--json"])
        .arg(vault())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    (child.stdin.take().unwrap().write_all(script.as_bytes())).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let lines: Vec<Json> = text
        .lines()
        .map(|it| serde_json::from_str(it).unwrap())
        .collect();
    assert_eq!((output.status.code(), lines.len()), (Some(2), 6), "{text}");
    assert_eq!(
        (&lines[0]["format"], &lines[0]["version"]),
        (&json!("objemu-call"), &json!(1))
    );
    assert_eq!(lines[0]["value"], json!({"a": [1.5, "00ff", null]}));
    assert_eq!(lines[1]["written"]["error"]["value"]["class"], "NSError");
    assert_eq!(lines[2]["error"]["status"], 2);
    assert_eq!(
        lines[3]["error"]["exception"],
        json!({"name": "Locked", "reason": "why"})
    );
    assert_eq!(lines[4]["stdout"], "\u{1b}\n");
    assert_eq!(
        lines[5]["blocks"],
        json!([{"block": 1, "arguments": {"n": {"type": "int", "value": 20}}}])
    );
}
