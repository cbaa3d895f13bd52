use std::path::Path;
use std::process::Command;

use include_dir::Dir;

use crate::toolchain::{Run, SDK, Tools};

fn headers(folder: &'static Dir) -> Vec<&'static Path> {
    let nested = folder.dirs().flat_map(headers);
    folder
        .files()
        .map(|file| file.path())
        .chain(nested)
        .collect()
}

/// Checks each header as a translation unit of its own, all in one run of clang.
fn check_alone(language: &[&str], applies: fn(&Path) -> bool) {
    let temp = tempfile::tempdir().unwrap();
    SDK.extract(temp.path()).unwrap();
    let mut clang = Command::new(Tools::find().unwrap().clang);
    clang.current_dir(temp.path()).args(language);
    clang.args(super::words(
        "-target arm64-apple-macos13 -nostdlibinc -I. -fsyntax-only -Wall -Werror",
    ));
    for (index, header) in headers(&SDK)
        .into_iter()
        .filter(|path| applies(path))
        .enumerate()
    {
        let unit = temp.path().join(index.to_string());
        std::fs::write(
            &unit,
            format!("#include <{0}>\n#import <{0}>\n", header.display()),
        )
        .unwrap();
        clang.arg(unit);
    }
    let run = Run::of(&mut clang).unwrap();
    assert!(run.succeeded, "{}", run.messages);
}

fn is_not_cxx(header: &Path) -> bool {
    header.extension().is_some()
}

#[test]
fn compile_alone_as_c() {
    check_alone(&["-xc"], |header| {
        is_not_cxx(header) && !header.starts_with("Foundation")
    });
}

#[test]
fn compile_alone_with_arc() {
    check_alone(&["-xobjective-c", "-fobjc-arc"], is_not_cxx);
}

#[test]
fn compile_alone_without_arc() {
    check_alone(&["-xobjective-c"], is_not_cxx);
}

#[test]
fn compile_alone_as_objective_cxx() {
    check_alone(&["-xobjective-c++", "-fobjc-arc"], |_| true);
}
