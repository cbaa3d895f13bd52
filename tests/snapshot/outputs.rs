//! No output replaces an input, and none is lost unheard.

use std::fs;
use std::os::unix::fs::{MetadataExt, symlink};

use super::Folder;

fn project() -> Folder {
    let folder = Folder::new();
    folder.write(
        "a.c",
        "#include \"table.inc\"\nint main(void) { return N; }",
    );
    folder.write("table.inc", "#define N 0\n");
    folder.write("shim.c", "int shim;");
    folder.write("data/in.txt", "tea");
    folder.expect("cc a.c -o a", 0, "");
    folder
}

#[test]
fn no_output_replaces_an_input() {
    let folder = project();
    folder.expect("snap --update a", 0, "");
    folder.expect("cc --dylib shim.c -o libshim.dylib", 0, "");
    folder.write("A.app/A", fs::read(folder.path("a")).unwrap());
    folder.write("A.app/words.txt", "tea");
    symlink("a.c", folder.path("soft")).unwrap();
    fs::hard_link(folder.path("a.c"), folder.path("hard")).unwrap();
    fs::hard_link(folder.path("data/in.txt"), folder.path("twin")).unwrap();
    for line in [
        "run a.c --trace-out ./a.c",
        "run a.c --trace-out soft",
        "run a.c --trace-out hard",
        "run a.c --trace-out table.inc",
        "run a --seeds 0..2 --trace-out a",
        "run a --trace-out libshim.dylib",
        "run a --preload shim.c --trace-out shim.c",
        "run a --mount data/in.txt:/in --trace-out data/in.txt",
        "run a --mount data:/data --trace-out twin",
        "run a --stub 'f=file(\"twin\")' --trace-out twin",
        "run A.app --trace-out A.app/words.txt",
        "call a 'file(\"twin\")' --trace-out data/in.txt",
        "report a.c -o hard",
        "report a -o new.html --trace-out a",
        "snap a.c --junit a.c",
        "snap --update a.c --junit table.inc",
        "snap a --junit snapshots/a.objsnap",
        "diff a.c a --har-out a.c",
        "diff a.c --against 951 --har-out table.inc",
        "cc a.c -o hard",
        "cc a.c -o table.inc",
        "cc a.c -o libshim.dylib -- -L. -lshim",
    ] {
        let output = folder.path(
            line.split(' ')
                .skip_while(|it| !["-o", "--junit", "--trace-out", "--har-out"].contains(it))
                .nth(1)
                .unwrap(),
        );
        let before = fs::read(&output).ok();
        folder.expect(line, 2, "will not write");
        assert_eq!(fs::read(&output).ok(), before, "{line}");
    }
    folder.expect("report a -o one --trace-out ./one", 2, "also uses it");
    assert!(!folder.path("one").exists());

    let (mut options, mut trace) = (objemu::Options::default(), objemu::TraceOptions::default());
    trace.file = Some(folder.path("a"));
    options.trace = Some(trace);
    let error = objemu::Emulator::load(folder.path("a"), options)
        .err()
        .unwrap();
    assert_eq!(error.kind(), objemu::FaultKind::Usage);
}

#[test]
fn an_earlier_output_in_a_mounted_folder_is_replaced() {
    let folder = project();
    for line in [
        "run a --mount .:/here --trace-out text",
        "run a --mount .:/here --trace-out json --trace-format jsonl",
        "report a --mount .:/here -o page --trace-out timeline --trace-format perfetto",
        "snap --update a --mount .:/here --junit junit",
    ] {
        folder.expect(line, 0, "");
        folder.expect(line, 0, "");
    }
}

#[test]
fn a_program_that_cannot_start_leaves_the_earlier_trace() {
    let folder = project();
    folder.expect("cc --dylib shim.c -o libshim.dylib", 0, "");
    let earlier = "earlier\n".repeat(999);
    folder.write("trace", &earlier);
    for program in [
        "libshim.dylib",
        "a --preload data/in.txt",
        "a --mount gone:/gone",
    ] {
        folder.expect(&format!("run {program} --trace-out trace"), 125, "");
        assert_eq!(folder.read("trace"), earlier);
    }
    folder.expect("run a --trace-out trace", 0, "");
    assert!(!folder.read("trace").contains("earlier"));
}

#[cfg(target_os = "linux")]
#[test]
fn junit_is_replaced_in_one_step_or_goes_to_a_stream() {
    let folder = project();
    folder.write("real.xml", "old");
    symlink("real.xml", folder.path("link.xml")).unwrap();
    let inode = || folder.path("real.xml").metadata().unwrap().ino();
    let before = inode();
    folder.expect("snap --update a --junit link.xml", 0, "");
    assert!(folder.path("link.xml").is_symlink() && inode() != before);
    assert!(folder.read("real.xml").contains("<testsuites"));

    folder.expect("snap a --junit /dev/stdout", 0, "1 ok\n<?xml");
    let mut redirected = folder.command("snap a --junit /dev/stdout");
    redirected.stdout(fs::File::create(folder.path("log")).unwrap());
    assert!(redirected.status().unwrap().success());
    assert!(folder.read("log").contains("1 ok\n<?xml"));
    folder.expect("snap a --junit /dev/full", 1, "cannot write");
}

#[test]
fn an_option_that_would_be_ignored_is_refused() {
    let folder = project();
    for line in [
        "run a -D N=1",
        "inspect a --no-arc",
        "explain a -I .",
        "report a -o p --link opcodes",
    ] {
        folder.expect(line, 2, "is for compiling");
    }
    folder.expect(
        "explain a '-[NSObject init]' --allow '*'",
        2,
        "give no method",
    );
    folder.expect("cc a.c -o b -- -o c", 1, "-o cannot be passed on");
}

#[test]
fn explain_does_not_vouch_for_what_it_could_not_read() {
    let folder = project();
    folder.expect("cc --dylib shim.c -o libshim.dylib", 0, "");
    folder.expect("cc a.c libshim.dylib -o linked", 0, "");
    folder.expect("explain linked", 0, "no category collides");
    fs::remove_file(folder.path("libshim.dylib")).unwrap();
    folder.expect("explain linked", 125, "could not be checked");

    let source = "#import <objc/NSObject.h>
        @interface SKNode : NSObject @end @interface Mine : SKNode @end @implementation Mine @end";
    folder.write("view.m", source);
    folder.expect("explain view.m '-[Mine purr]'", 127, "which objemu lacks");
}
