//! Holds the runtime to the SDK's headers.
//!
//! clang encodes a method only where it is implemented, or in a protocol. So each `@interface` is
//! copied into a protocol, its *mirror*, which `audit.m` reads.

mod coverage;
mod provides;

use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use regex::Regex;

const SDK: &str = "guest/sdk/include";
const TABLE: &str = "src/objc/host_class/sdk.tsv";

fn files_in(path: PathBuf) -> BTreeSet<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => (entries.flat_map(|entry| files_in(entry.unwrap().path()))).collect(),
        Err(_) => [path].into(),
    }
}

/// The source that `audit.m` includes.
fn mirrors() -> String {
    let pattern = |text| Regex::new(text).unwrap();
    let interface = pattern(
        r"(?sx) @interface \s+ (?<class>\w+) \s*
          (?: (?:<(?<parameters>[^>]*)>)? \s* (?: :\s*(?<superclass>\w+) | (?<category>\(\w*\)) ) )?
          (?<lists>(?:\s*<[^>]*>)*) \s* (?:\{[^}]*\})? (?<body>.*?) @end",
    );
    let (protocol, word) = (
        pattern(r"(?m)^@protocol\s+(\w+)\s*(?:<|$)"),
        pattern(r"\w+"),
    );
    let [mut imports, mut mirrors, mut entries] = [const { String::new() }; 3];
    for path in files_in(SDK.into()) {
        let text = fs::read_to_string(&path).unwrap();
        if text.contains("@end") {
            let name = path.strip_prefix(SDK).unwrap().display();
            writeln!(imports, "#import <{name}>").unwrap();
        }
        for found in protocol.captures_iter(&text) {
            writeln!(entries, r#"{{"<{0}>", 0, @protocol({0})}},"#, &found[1]).unwrap();
        }
        for found in interface.captures_iter(&text) {
            let part = |name| found.name(name).map_or("", |part| part.as_str());
            let words = |name| word.find_iter(part(name)).map(|word| word.as_str());
            let is_parameter = |word: &str| words("parameters").any(|other| other == word);
            for parameter in words("parameters").filter(|word| !word.starts_with("__")) {
                writeln!(mirrors, "typedef id {parameter};").unwrap();
            }
            let body = part("body").replace("NS_DESIGNATED_INITIALIZER", "");
            let adopted: Vec<_> = words("lists").filter(|word| !is_parameter(word)).collect();
            let adopted = format!("<{}>", adopted.join(", ")).replace("<>", "");
            let (class, mirror) = (part("class"), format!("Mirror{}", mirrors.len()));
            let superclass = match (part("superclass"), part("category")) {
                ("", "") => r#""root""#.to_owned(),
                ("", _) => "0".to_owned(),
                (superclass, _) => format!("{superclass:?}"),
            };
            writeln!(mirrors, "@protocol {mirror} {adopted}\n{body}\n@end").unwrap();
            writeln!(
                entries,
                r#"{{"{class}", {superclass}, @protocol({mirror})}},"#
            )
            .unwrap();
        }
    }
    let entries = entries.replace('\n', " \\\n");
    format!("{imports}{mirrors}#define INTERFACES {entries}\n")
}

fn objemu(arguments: &[&Path]) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_objemu"));
    let output = command.args(arguments).output().unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

/// The lines that `audit.m` prints, sorted and without repeats.
fn audit(task: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let [source, program] = ["audit.m", "audit"].map(|name| folder.path().join(name));
    fs::write(folder.path().join("mirrors.h"), mirrors()).unwrap();
    fs::write(&source, include_str!("audit.m")).unwrap();
    objemu(&[
        "cc".as_ref(),
        &source,
        // No platform has both UIKit and AppKit.
        "-idirafter".as_ref(),
        SDK.as_ref(),
        "-o".as_ref(),
        &program,
    ]);
    let printed = objemu(&["run".as_ref(), &program, "--".as_ref(), task.as_ref()]);
    let lines: BTreeSet<_> = printed.split_inclusive('\n').collect();
    lines.into_iter().collect()
}

#[test]
fn the_table_is_what_the_headers_declare() {
    let table = audit("tabulate");
    assert!(table.contains("\nNSArray\t-count\tQ16@0:8\n"));
    if std::env::var_os("OBJEMU_UPDATE").is_some() {
        fs::write(TABLE, &table).unwrap();
    }
    let stored = fs::read_to_string(TABLE).unwrap();
    assert!(
        stored.lines().eq(table.lines()),
        "{TABLE} is out of date: run scripts/tabulate-sdk"
    );
    let members = table
        .lines()
        .map(|line| line.split('\t').take(2).collect::<Vec<_>>());
    let members: Vec<_> = members.collect();
    let twice = members.windows(2).find(|pair| pair[0] == pair[1]);
    assert_eq!(twice, None, "two declarations of one member differ");
}

#[test]
fn the_runtime_shows_what_the_headers_declare() {
    let differences = audit("compare");
    assert!(differences.is_empty(), "\n{differences}");
}

#[test]
fn rust_functions_take_and_give_what_the_headers_declare() {
    let mistakes = objemu::class_mistakes();
    assert!(mistakes.is_empty(), "\n{}", mistakes.join("\n"));
}
