use std::fs;
use std::path::Path;

use super::{Flags, Output, as_argument, is_source};

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(String::from).collect()
}

fn route(line: &str) -> Flags {
    Flags::route(&words(line)).unwrap()
}

#[test]
fn sources_are_known_in_any_letter_case() {
    for name in words("a.m a.M a.Mm a.C a.CPP a.cc a.S a.o") {
        assert!(is_source(Path::new(&name)), "{name}");
    }
    for name in words("a m a.dylib a.app") {
        assert!(!is_source(Path::new(&name)), "{name}");
    }
}

#[test]
fn file_names_are_never_flags() {
    for (name, argument) in [("-a.m", "./-a.m"), ("@a.m", "./@a.m"), ("a/-b.m", "a/-b.m")] {
        assert_eq!(as_argument(Path::new(name)).as_os_str(), argument);
    }
}

#[test]
fn each_flag_reaches_its_tool() {
    let flags = route(
        "-O2 -Wl,-a,b -Wall -Xlinker -x -lz -L d -rpath r -Xclang -load -objc_category_merging x.a -dynamiclib",
    );
    assert_eq!(flags.clang, words("-O2 -Wall -Xclang -load"));
    assert_eq!(
        flags.linker,
        words("-a b -x -lz -L d -rpath r -objc_category_merging x.a")
    );
    assert_eq!(flags.output, Some(Output::Dylib));
}

#[test]
fn only_system_libraries_are_dropped() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("Mine.framework")).unwrap();
    let mut args = words("-lobjc -l m -Wl,-lc++ -framework Foundation -framework Mine");
    args.push(format!("-F{}", folder.path().display()));
    assert_eq!(Flags::route(&args).unwrap().linker, args[6..]);
}

#[test]
fn the_last_target_wins() {
    assert_eq!(route("").target, "arm64-apple-macos13");
    assert_eq!(route("--target=a -target b").target, "b");
    assert_eq!(
        route("-target b -mios-simulator-version-min=15").target,
        "arm64-apple-ios15-simulator"
    );
}

#[test]
fn a_missing_value_is_named() {
    let error = Flags::route(&words("-O2 -rpath")).unwrap_err();
    assert_eq!(error.to_string(), "-rpath needs a value");
}
