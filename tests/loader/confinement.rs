//! Which files a guest may open, and what it learns of the rest.

use std::os::unix::fs::symlink;

use crate::Folder;

/// Prints the name that each argument is opened under, or the reason without the call.
const OPENER: &str = r#"
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        void *handle = dlopen(argv[i], RTLD_LOCAL);
        Dl_info info;
        puts(handle && dladdr(dlsym(handle, "value"), &info) ? info.dli_fname : strstr(dlerror(), "): ") + 3);
    }
}"#;

fn with_opener() -> (Folder, Vec<u8>) {
    let folder = Folder::new();
    folder.build(
        "app/opener",
        OPENER,
        &["--", "-Wl,-rpath,@executable_path/../granted"],
    );
    let bundle = folder.build("outside/plugin", "int value;", &["--bundle"]);
    (folder, bundle)
}

fn open(folder: &Folder, paths: &[&str]) -> Vec<String> {
    let (status, output) = folder.objemu(&[&["run", "app/opener", "--"], paths].concat());
    assert_eq!(status, 0, "{output}");
    output.lines().map(str::to_owned).collect()
}

#[test]
fn a_file_out_of_bounds_looks_like_one_that_is_absent() {
    let (folder, bundle) = with_opener();
    folder.write("app/plugin", bundle);
    folder.write("granted/notes", "text");
    symlink(folder.path("outside/plugin"), folder.path("app/link")).unwrap();
    let outside = folder.path("outside/plugin");
    let paths = [
        "absent",
        outside.to_str().unwrap(),
        "../outside/plugin",
        "/app/../outside/plugin",
        "@rpath/../outside/plugin",
        "@loader_path/../outside/plugin",
        "link",
        "@rpath/notes",
    ];
    let answers = open(&folder, &paths);
    assert!(answers[0].starts_with("no such file"));
    assert_eq!(answers, vec![answers[0].clone(); paths.len()]);
    let detours = ["../outside/../app/plugin", "../absent/../app/plugin"];
    assert_eq!(open(&folder, &detours), ["/app/plugin"; 2]);
}

#[test]
fn a_library_cannot_reach_further_than_its_opener() {
    let (folder, _) = with_opener();
    folder.build("outside/libbase.dylib", "int base;", &["--dylib"]);
    let options = [
        "--bundle",
        "outside/libbase.dylib",
        "--",
        "-Wl,-rpath,@loader_path/../outside",
    ];
    folder.build(
        "app/plugin",
        "extern int base; int *value = &base;",
        &options,
    );
    let expected = [
        "Library not loaded: @rpath/libbase.dylib",
        "  Referenced from: /app/plugin",
    ];
    assert_eq!(open(&folder, &["plugin"]), expected);
}

#[test]
fn files_of_one_name_get_different_paths_that_open_them_again() {
    let (folder, bundle) = with_opener();
    for name in ["app/plugin", "granted/plugin", "granted/deeper/plugin"] {
        folder.write(name, &bundle);
    }
    folder.write("granted/cut", &bundle[..100]);
    let on_host = folder.path("app/plugin");
    let paths = [
        "plugin",
        "@rpath/plugin",
        "@rpath/deeper/plugin",
        "/lib/1/plugin",
        on_host.to_str().unwrap(),
        "cut",
    ];
    let answers = open(&folder, &paths);
    let expected = [
        "/app/plugin",
        "/lib/1/plugin",
        "/lib/2/plugin",
        "/lib/1/plugin",
        "/app/plugin",
    ];
    assert_eq!(answers[..5], expected);
    assert!(answers[5].starts_with("/lib/1/cut: "), "{answers:?}");
}

#[test]
fn a_mount_grants_its_libraries_under_their_guest_paths() {
    let (folder, bundle) = with_opener();
    folder.write("secret/plugin", bundle);
    symlink("../secret/plugin", folder.path("outside/link")).unwrap();
    folder.build("outside/libbase.dylib", "int value;", &["--dylib"]);
    folder.build("outside/user", "", &["--bundle", "outside/libbase.dylib"]);
    let run = ["run", "--mount", "outside:/plugins", "app/opener", "--"];
    let paths = [
        "/plugins/plugin",
        "/plugins/user",
        "/plugins/link",
        "/plugins/../secret/plugin",
    ];
    let (_, output) = folder.objemu(&[run.as_slice(), &paths].concat());
    let absent = &open(&folder, &["/plugins/plugin"])[0];
    assert_eq!(
        output,
        format!("/plugins/plugin\n/plugins/libbase.dylib\n{absent}\n{absent}\n")
    );
}
