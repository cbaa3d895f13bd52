//! Shipping binaries that Xcode built.

mod checkpoints;
mod download;
mod fuzzing;
mod ocmock;

use std::path::Path;
use std::process::Command;

use download::{binaries, fetch};
use serde_json::Value;

/// The exit status, standard output and standard error.
fn objemu(command: &str, image: &Path, arguments: &[&str]) -> (i32, String, String) {
    let mut objemu = Command::new(env!("CARGO_BIN_EXE_objemu"));
    let output = objemu
        .arg(command)
        .arg(image)
        .args(arguments)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code().unwrap(),
        text(output.stdout),
        text(output.stderr),
    )
}

fn inspect(image: &Path) -> Value {
    let (status, json, errors) = objemu("inspect", image, &["--json"]);
    assert_eq!(status, 0, "{errors}");
    serde_json::from_str(&json).unwrap()
}

fn count(summary: &Value, array: &str) -> usize {
    summary[array].as_array().unwrap().len()
}

#[test]
fn inspect_finds_every_class_and_category() {
    for binary in binaries() {
        let summary = inspect(&binary.fetch());
        let counts = (count(&summary, "classes"), count(&summary, "categories"));
        assert_eq!(
            counts,
            (binary.classes, binary.categories),
            "{}",
            binary.name
        );
    }
    assert_eq!(count(&inspect(&fetch("DetoxSync")), "load_order"), 22);
}

#[test]
fn a_bundle_gives_what_its_binary_gives() {
    for binary in
        binaries().filter(|binary| !["Autoupdate", "dearpygui", "PayPal"].contains(&binary.name))
    {
        let path = binary.fetch();
        let expected = inspect(&path);
        let bundles = path.ancestors().filter(|folder| {
            folder.extension().is_some() && folder.file_stem() == path.file_name()
        });
        let summaries: Vec<_> = bundles.map(inspect).collect();
        assert!(!summaries.is_empty(), "{}", binary.name);
        assert!(
            summaries.iter().all(|summary| *summary == expected),
            "{}",
            binary.name
        );
    }
}

#[test]
fn swift_classes_are_listed_by_their_own_names() {
    let (_, text, _) = objemu("inspect", &fetch("ExpoImage"), &[]);
    assert!(text.contains("\n@interface ExpoImage.PSDCoder : NSObject <SDImageCoder> // Swift\n"));
    assert!(!text.contains("@interface _Tt"));
}

#[test]
fn explain_names_a_category_on_a_system_class() {
    let (_, text, errors) = objemu(
        "explain",
        &fetch("NSCWinterTC"),
        &["+[NSMutableString btoa:]"],
    );
    let expected = "+[NSMutableString btoa:] runs +[NSString(WinterTC) btoa:] in NSCWinterTC\n";
    assert!(text.starts_with(expected), "{text}{errors}");
}

fn assert_call_prints(name: &str, expression: &str, expected: &str) {
    let (status, output, errors) = objemu("call", &fetch(name), &[expression]);
    assert_eq!(
        (status, output.trim_end()),
        (0, expected),
        "{name}: {errors}"
    );
}

#[test]
fn libraries_load_and_answer() {
    // The constructors of dearpygui use libc++.
    let mut install = Command::new(env!("CARGO_BIN_EXE_objemu"));
    let installed = install.arg("install-libraries").output().unwrap();
    assert!(installed.status.success(), "{installed:?}");
    for binary in binaries().filter(|binary| binary.name != "DetoxSync") {
        assert_call_prints(binary.name, "[NSObject class]", "NSObject");
    }
}

#[test]
fn sparkle_compares_versions() {
    let call = r#"[[SUStandardVersionComparator defaultComparator] compareVersion:@"1.0b9" toVersion:@"1.0b10"]"#;
    assert_call_prints("Sparkle", call, "-1");
}

#[test]
fn wintertc_encodes_base64() {
    assert_call_prints("NSCWinterTC", r#"[NSString btoa:@"hello"]"#, "aGVsbG8=");
}

#[test]
fn wintertc_hashes() {
    assert_call_prints(
        "NSCWinterTC",
        r#"[NSCCrypto digest:[@"abc" dataUsingEncoding:4] mode:1]"#,
        "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
    );
}

#[test]
fn sdwebimage_recognizes_webp() {
    let call = r#"[NSData sd_imageFormatForImageData:[@"RIFF0000WEBP" dataUsingEncoding:4]]"#;
    assert_call_prints("SDWebImage", call, "4");
}

#[test]
fn autoupdate_rejects_its_arguments() {
    let (status, _, errors) = objemu("run", &fetch("Autoupdate"), &[]);
    assert_eq!(status, 1, "{errors}");
}

#[test]
fn detoxsync_loads_and_swizzles_what_is_missing() {
    let (status, output, errors) = objemu("call", &fetch("DetoxSync"), &["[NSObject class]"]);
    assert_eq!((status, output.as_str()), (0, "NSObject\n"), "{errors}");
    assert!(
        !errors.contains("method setNeedsLayout not found"),
        "{errors}"
    );
}

/// The subject and value of each request that an audit finds.
fn requests(name: &str, expressions: &[&str]) -> Vec<String> {
    let arguments = [expressions, &["--json", "--settle", "5"]].concat();
    let (status, json, errors) = objemu("audit", &fetch(name), &arguments);
    assert_eq!(status, 0, "{errors}");
    let report: Value = serde_json::from_str(&json).unwrap();
    let text = |it: &Value| {
        ["subject", "value"]
            .map(|key| it[key].as_str().unwrap())
            .join(" ")
    };
    report["sent"]
        .as_array()
        .unwrap()
        .iter()
        .map(text)
        .collect()
}

#[test]
fn adjust_sends_its_session() {
    let start = r#"[Adjust appDidLaunch:[ADJConfig configWithAppToken:@"abcdefghijkl" environment:@"sandbox"]]"#;
    let first = requests("Adjust", &[start]).remove(0);
    assert!(
        first.starts_with("POST https://app.adjust.com/session "),
        "{first}"
    );
    assert!(
        first.contains("app_token=abcdefghijkl") && first.contains("os_name=ios"),
        "{first}"
    );
}

#[test]
fn sentry_sends_a_message() {
    let start = r#"[SentrySDK startWithOptions:@{@"dsn": @"https://key@sentry.example.com/1"}]"#;
    let sent = requests(
        "Sentry6",
        &[start, r#"[SentrySDK captureMessage:@"hello"]"#],
    );
    let is_message = |it: &String| {
        it.starts_with("POST https://sentry.example.com/api/1/envelope/ ")
            && it.contains(r#""formatted":"hello""#)
    };
    assert!(sent.iter().any(is_message), "{sent:?}");
}
