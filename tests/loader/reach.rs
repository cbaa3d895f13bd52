//! An image does not get the host's folders by naming them.

use std::os::unix::fs::symlink;

use crate::Folder;
use crate::bundles::zip;

/// Prints the note in the framework that it links, and whether each argument can be opened.
const READER: &str = r#"
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
extern int answer __attribute__((weak_import));
int main(int argc, char **argv) {
    Dl_info info;
    char path[1024], line[32];
    if (&answer && dladdr(&answer, &info)) {
        strcpy(strrchr(strcpy(path, info.dli_fname), '/'), "/note");
        FILE *file = fopen(path, "r");
        printf("loaded %s\n", file ? fgets(line, sizeof line, file) : "unread");
    } else {
        puts("absent");
    }
    for (int i = 1; i < argc; i++) puts(dlopen(argv[i], RTLD_LOCAL) ? "opened" : "refused");
}"#;

const KIT: &str = "host/Kit.framework";

/// Makes [`KIT`] with this install name, and `program`, which links it and has this run path.
fn build(folder: &Folder, program: &str, install_name: &str, run_path: &str) -> Vec<u8> {
    let options = ["--dylib", "--", "-install_name", install_name];
    let library = folder.build("Kit.dylib", "int answer = 42;", &options);
    folder.write(&format!("{KIT}/Kit"), library);
    folder.write(&format!("{KIT}/note"), "private");
    let run_path = format!("-Wl,-rpath,{run_path}");
    folder.build(program, READER, &["Kit.dylib", "--", &run_path])
}

fn absolute(folder: &Folder, name: &str) -> String {
    folder.path(name).to_str().unwrap().to_owned()
}

/// What the guest prints.
fn run(folder: &Folder, arguments: &[&str]) -> String {
    let (status, output) = folder.objemu(&[&["run"], arguments].concat());
    assert_eq!(status, 0, "{output}");
    output.split("objemu: ").next().unwrap().to_owned()
}

/// Ways to name [`KIT`] from anywhere, each with a run path.
fn names(folder: &Folder) -> Vec<(String, String)> {
    let (host, up) = (absolute(folder, "host"), "/..".repeat(32));
    let by_prefix = ["", "/app", "@executable_path", "@loader_path", "@rpath"].map(|prefix| {
        (
            format!("{prefix}{up}{host}/Kit.framework/Kit"),
            "/absent".to_owned(),
        )
    });
    let by_run_path = ("@rpath/Kit.framework/Kit".to_owned(), host);
    by_prefix.into_iter().chain([by_run_path]).collect()
}

#[test]
fn an_archive_loads_nothing_outside_itself() {
    let folder = Folder::new();
    folder.build("host/plugin", "int value;", &["--bundle"]);
    for (name, run_path) in names(&folder) {
        let program = build(&folder, "main", &name, &run_path);
        folder.write("A.ipa", zip(&[("Payload/A.app/A", &program)], &[]));
        let output = run(&folder, &["A.ipa", "--", "@rpath/plugin"]);
        assert_eq!(output, "absent\nrefused\n", "{name}");
    }
    let mounted = run(&folder, &["--mount", "host:/host", "A.ipa"]);
    assert_eq!(mounted, "loaded private\n");
}

#[test]
fn a_framework_elsewhere_is_loaded_but_not_shown() {
    let folder = Folder::new();
    for (name, run_path) in names(&folder) {
        let program = build(&folder, "main", &name, &run_path);
        for copy in ["bin/main", "A.app/A", "host/B.app/B", "C.bundle/C"] {
            folder.write(copy, &program);
        }
        for program in ["main", "bin/main", "A.app", "host/B.app", "C.bundle"] {
            assert_eq!(
                run(&folder, &[program]),
                "loaded unread\n",
                "{program} {name}"
            );
        }
    }
}

#[test]
fn a_link_in_a_bundle_does_not_bring_a_framework_into_it() {
    let folder = Folder::new();
    build(
        &folder,
        "A.app/A",
        "@rpath/Kit.framework/Kit",
        "@executable_path",
    );
    symlink(folder.path(KIT), folder.path("A.app/Kit.framework")).unwrap();
    assert_eq!(run(&folder, &["A.app"]), "loaded unread\n");
}

#[test]
fn a_framework_is_shown_beside_a_program_or_when_the_user_names_it() {
    let folder = Folder::new();
    let name = absolute(&folder, "host/Kit.framework/Kit");
    let program = build(&folder, "bin/main", &name, "/absent");
    folder.write("host/main", program);
    let (_, output) = folder.objemu(&["run", "bin/main"]);
    let (_, advice) = output.split_once("--mount ").unwrap();
    let advice = advice.strip_suffix(" shows them\n").unwrap();
    let ways: [&[&str]; 3] = [
        &["host/main"],
        &["--mount", advice, "bin/main"],
        &["--preload", &name, "bin/main"],
    ];
    for way in ways {
        assert_eq!(
            folder.objemu(&[&["run"], way].concat()),
            (0, "loaded private\n".into())
        );
    }
}

#[test]
fn a_run_path_does_not_open_the_host() {
    let folder = Folder::new();
    folder.build("host/a/b/plugin", "int value;", &["--bundle"]);
    folder.build("host/plugin", "int value;", &["--bundle"]);
    let program = build(
        &folder,
        "bin/main",
        "@rpath/Kit.framework/Kit",
        &absolute(&folder, "host"),
    );
    folder.write("A.app/A", program);
    let open = |program| {
        run(
            &folder,
            &[program, "--", "@rpath/plugin", "@rpath/a/b/plugin"],
        )
    };
    assert_eq!(open("bin/main"), "loaded unread\nopened\nrefused\n");
    assert_eq!(open("A.app"), "loaded unread\nrefused\nrefused\n");
}
