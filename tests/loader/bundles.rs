//! Frameworks, apps and archives, in the shapes in which they reach people.

use std::io::{Cursor, Write};
use std::os::unix::fs::symlink;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::Folder;

/// Prints its own path, its framework's, and the first line of each file that it is given.
const APP: &str = r#"
#include <dlfcn.h>
#include <stdio.h>
extern int answer;
int main(int argc, char **argv) {
    Dl_info info;
    dladdr(&answer, &info);
    printf("%s %s\n", argv[0], info.dli_fname);
    for (int i = 1; i < argc; i++) {
        char line[32];
        FILE *file = fopen(argv[i], "r");
        printf("%s %s\n", file ? fgets(line, sizeof line, file) : "absent", fopen(argv[i], "a") ? "rw" : "ro");
    }
    return answer;
}"#;

fn plist(entries: &str) -> String {
    format!(
        "\u{feff}<?xml version=\"1.0\"?>\r\n<plist version=\"1.0\"><dict>{entries}</dict></plist>"
    )
}

/// A library that defines `answer` and a class of this name.
fn library(folder: &Folder, path: &str, class: &str) -> Vec<u8> {
    let source = format!(
        "#import <objc/NSObject.h>\nint answer = 42; @interface {class} : NSObject @end @implementation {class} @end"
    );
    let options = ["--dylib", "--", "-install_name", "@rpath/Kit.framework/Kit"];
    folder.build(path, &source, &options)
}

fn first_class(folder: &Folder, image: &str) -> String {
    let (status, output) = folder.objemu(&["inspect", "--json", image]);
    assert_eq!(status, 0, "{image}: {output}");
    let summary: serde_json::Value = serde_json::from_str(&output).unwrap();
    summary["classes"][0]["name"].as_str().unwrap().to_owned()
}

pub fn assert_refused(folder: &Folder, image: &str, reason: &str) {
    let (status, output) = folder.objemu(&["inspect", image]);
    assert_eq!((status, output.lines().count()), (125, 1), "{output}");
    assert!(
        output.contains(image) && output.contains(reason),
        "{output}"
    );
}

pub fn zip(files: &[(&str, &[u8])], links: &[(&str, &str)]) -> Vec<u8> {
    let (mut zip, options) = (
        ZipWriter::new(Cursor::new(Vec::new())),
        SimpleFileOptions::default(),
    );
    for (name, target) in links {
        zip.add_symlink(name, target, options).unwrap();
    }
    for (name, contents) in files {
        zip.start_file(name, options).unwrap();
        zip.write_all(contents).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_framework_is_the_same_whatever_became_of_its_links() {
    let folder = Folder::new();
    let (old, new) = (
        library(&folder, "old", "Old"),
        library(&folder, "new", "Cat"),
    );
    folder.write("flat/Kit.FRAMEWORK/kit", &new);
    for shape in ["linked", "text"] {
        folder.write(&format!("{shape}/Kit.framework/Versions/A/Kit"), &new);
        folder.write(&format!("{shape}/Kit.framework/Versions/B/Kit"), &old);
    }
    symlink("A", folder.path("linked/Kit.framework/Versions/Current")).unwrap();
    symlink(
        "Versions/Current/Kit",
        folder.path("linked/Kit.framework/Kit"),
    )
    .unwrap();
    folder.write("text/Kit.framework/Versions/Current", "A\r\n");
    folder.write("text/Kit.framework/Kit", "Versions/Current/Kit");
    for copy in ["Kit", "Versions/A/Kit", "Versions/Current/Kit"] {
        folder.write(&format!("copied/Kit.framework/{copy}"), &new);
    }
    folder.write("Plug.bundle/Contents/MacOS/Plug", &new);
    folder.write(
        "Kit.zip",
        zip(
            &[("Kit.framework/Versions/A/Kit", &new)],
            &[("Kit.framework/Versions/Current", "A")],
        ),
    );
    for image in [
        "flat/Kit.FRAMEWORK/",
        "linked/Kit.framework",
        "linked/Kit.framework/Kit",
        "text/Kit.framework",
        "text/Kit.framework/Kit",
        "copied/Kit.framework/.",
        "Plug.bundle",
        "Kit.zip",
    ] {
        assert_eq!(first_class(&folder, image), "Cat", "{image}");
    }
}

#[test]
fn an_xcframework_gives_its_device_slice_then_macos_then_the_simulator() {
    let folder = Folder::new();
    let slice = |name: &str, architecture: &str, platform: &str, variant: &str| {
        library(
            &folder,
            &format!("Kit.xcframework/{name}/Kit.framework/Kit"),
            name,
        );
        format!(
            "<dict><key>LibraryIdentifier</key><string>{name}</string>
            <key>LibraryPath</key><string>Kit.framework</string>
            <key>SupportedArchitectures</key><array><string>{architecture}</string></array>
            <key>SupportedPlatform</key><string>{platform}</string>{variant}</dict>"
        )
    };
    let simulator = "<key>SupportedPlatformVariant</key><string>simulator</string>";
    let slices = [
        slice("Intel", "x86_64", "ios", ""),
        slice("Simulator", "arm64", "ios", simulator),
        slice("Mac", "arm64", "macos", ""),
        slice("Device", "arm64", "ios", ""),
    ];
    let info = plist(&format!(
        "<key>AvailableLibraries</key><array>{}</array>",
        slices.concat()
    ));
    folder.write("Kit.xcframework/Info.plist", &info);
    for slice in ["Device", "Mac", "Simulator"] {
        assert_eq!(first_class(&folder, "Kit.xcframework"), slice);
        std::fs::remove_dir_all(folder.path("Kit.xcframework").join(slice)).unwrap();
        let value = plist::Value::from_reader(Cursor::new(&info)).unwrap();
        value
            .to_file_binary(folder.path("Kit.xcframework/Info.plist"))
            .unwrap();
    }
    assert_refused(&folder, "Kit.xcframework", "no arm64 library");
}

#[test]
fn an_app_finds_its_frameworks_and_reads_only_its_own_bundle() {
    let folder = Folder::new();
    let kit = library(&folder, "Kit.dylib", "Cat");
    let rpaths = "-Wl,-rpath,@executable_path/Frameworks,-rpath,@executable_path/../Frameworks";
    let app = folder.build("main", APP, &["Kit.dylib", "--", rpaths]);
    let info = plist("<key>CFBundleExecutable</key><string>Main</string>");
    let files: [(&str, &[u8]); 4] = [
        ("Payload/My App.app/Main", &app),
        ("Payload/My App.app/Info.plist", info.as_bytes()),
        ("Payload/My App.app/Frameworks/Kit.framework/Kit", &kit),
        ("Payload/My App.app/note", b"hello"),
    ];
    for (name, contents) in files {
        folder.write(name, contents);
    }
    folder.write("Payload/secret", "secret");
    folder.write("App.IPA", zip(&files, &[]));
    let expected =
        "/app/My App.app/Main /app/My App.app/Frameworks/Kit.framework/Kit\nhello ro\nabsent ro\n";
    for image in ["Payload/My App.app", "Payload/My App.app/Main", "App.IPA"] {
        let run = [
            "run",
            image,
            "--",
            "/app/My App.app/note",
            "/app/My App.app/../secret",
        ];
        assert_eq!(folder.objemu(&run), (42, expected.to_owned()), "{image}");
    }

    folder.write("Mac.app/Contents/Info.plist", info);
    folder.write("Mac.app/Contents/MacOS/Main", app);
    folder.write("Mac.app/Contents/Frameworks/Kit.framework/Kit", kit);
    let expected =
        "/app/Mac.app/Contents/MacOS/Main /app/Mac.app/Contents/Frameworks/Kit.framework/Kit\n";
    assert_eq!(
        folder.objemu(&["run", "Mac.app"]),
        (42, expected.to_owned())
    );
}

#[test]
fn a_framework_finds_its_sibling_with_no_run_path() {
    let folder = Folder::new();
    let kit = library(&folder, "Kit.dylib", "Cat");
    let options = ["--dylib", "Kit.dylib", "--", "-Wl,-rpath,/absent"];
    folder.build(
        "libs/Top.framework/Top",
        "extern int answer; int *p = &answer;",
        &options,
    );
    let inspect = || folder.objemu(&["inspect", "libs/Top.framework"]).1;
    assert!(inspect().contains("from Kit\n//     answer\n"));
    folder.write("libs/Kit.framework/Versions/A/Kit", kit);
    assert!(inspect().contains("unsupported imports: 0"));
}

#[test]
fn what_holds_no_binary_or_leads_outside_is_refused() {
    let folder = Folder::new();
    library(&folder, "outside", "Cat");
    folder.write("Empty.framework/Headers/Empty.h", "");
    folder.write("Broken.app/Info.plist", "<plist><dict><key>");
    folder.write("Deep.app/Info.plist", plist(&"<array>".repeat(100_000)));
    folder.write("Link.framework/Headers/Link.h", "");
    symlink("../outside", folder.path("Link.framework/Link")).unwrap();
    folder.write("text.ipa", "not an archive");
    folder.write("bare.ipa", zip(&[("readme", b"")], &[]));
    folder.write("parent.ipa", zip(&[("Payload/../../x", b"")], &[]));
    let absolute = folder.path("written");
    folder.write(
        "absolute.ipa",
        zip(&[(absolute.to_str().unwrap(), b"")], &[]),
    );
    let root = folder.path("");
    folder.write(
        "through.ipa",
        zip(&[("a/written", b"")], &[("a", root.to_str().unwrap())]),
    );
    folder.write("chain.ipa", zip(&[], &[("a", "."), ("b", "a/..")]));
    let mut huge = zip(&[("a", b"a"), ("b", b"b")], &[]);
    for header in 0..huge.len() {
        if huge[header..].starts_with(b"PK\x01\x02") {
            huge[header + 24..][..4].copy_from_slice(&0xf000_0000u32.to_le_bytes());
        }
    }
    folder.write("huge.ipa", huge);
    for (image, reason) in [
        ("Empty.framework", "no binary named Empty"),
        ("Broken.app", "not a valid property list"),
        ("Deep.app", "too deeply nested"),
        ("Link.framework", "leads outside"),
        ("text.ipa", "not a readable zip"),
        ("bare.ipa", "no Payload"),
        ("parent.ipa", "leads outside"),
        ("absolute.ipa", "leads outside"),
        ("through.ipa", "cannot unpack a"),
        ("chain.ipa", "leads outside"),
        ("huge.ipa", "limit of 4 GB"),
    ] {
        assert_refused(&folder, image, reason);
    }
    assert!(!absolute.exists());
}
