//! `objemu provides`, against what a guest finds at run time.

use std::collections::BTreeMap;
use std::process::Command;

use serde_json::Value;

use super::coverage::{COMMONEST_CLASSES, DOCUMENTED, is_implemented};
use super::objemu;

fn provides(glob: &str) -> String {
    objemu(&["provides".as_ref(), glob.as_ref()])
}

#[test]
fn it_agrees_with_the_runtime() {
    let json = objemu(&[
        "provides".as_ref(),
        "Foundation".as_ref(),
        "--json".as_ref(),
    ]);
    let listing: Value = serde_json::from_str(&json).unwrap();
    assert_eq!(listing["format"], "objemu-provides");
    let names = listing["names"].as_array().unwrap();
    let provided: BTreeMap<_, _> = (names.iter())
        .map(|it| (it["name"].as_str().unwrap(), it["provided"] == true))
        .collect();
    let mut differing = Vec::new();
    for class in COMMONEST_CLASSES.split(' ') {
        assert!(provided[class], "{class}");
        for method in &DOCUMENTED[class] {
            let name = format!("{}[{class} {}]", &method[..1], &method[1..]);
            if provided[name.as_str()] != is_implemented(class, method) {
                differing.push(name);
            }
        }
    }
    assert_eq!(differing, [""; 0]);
    let classes = names.iter().filter(|it| it["kind"] == "class").count();
    assert_eq!(listing["libraries"][0]["classes"]["total"], classes);
}

#[test]
fn each_kind_of_name_is_found() {
    for (glob, wanted) in [
        ("strlen", "has libSystem strlen"),
        ("SecItemAdd", "has Security SecItemAdd"),
        ("SecPKCS12Imp*", "lacks Security SecPKCS12Import"),
        ("SKNode", "lacks SpriteKit SKNode"),
        ("XCTWaiter", "has XCTest XCTWaiter"),
        ("UUIDString", "has Foundation -[NSUUID UUIDString]"),
        ("[NSMutableArray  count]", "has Foundation -[NSArray count]"),
        ("+[NSUUID alloc]", "has libobjc +[NSObject alloc]"),
        (
            "-[UIButton sizeT*]",
            "lacks UIKit -[UIButton sizeThatFits:]",
        ),
    ] {
        let printed = provides(glob);
        let is_wanted = |line: &str| line.split_whitespace().eq(wanted.split(' '));
        assert!(printed.lines().any(is_wanted), "{glob}:\n{printed}");
    }
}

#[test]
fn a_glob_that_matches_nothing_is_a_usage_error() {
    for (glob, hint) in [
        ("nsscanner", "did you mean NSScanner"),
        ("sqlite3_open", "install-libraries"),
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_objemu"));
        let output = command.args(["provides", glob]).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(2) && message.contains(hint),
            "{output:?}"
        );
    }
}
