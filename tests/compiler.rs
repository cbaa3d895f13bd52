//! `objemu cc` in the place of a C compiler, and the SDK's folder in the cache.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use goblin::mach::MachO;
use goblin::mach::load_command::{CommandVariant, PLATFORM_IOS};

const OBJEMU: &str = env!("CARGO_BIN_EXE_objemu");
const MAIN: &str = "int main(void) { return 0; }";

/// A folder of sources, with a cache of its own.
struct Project(tempfile::TempDir);

impl Project {
    fn new() -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        project.write("legs.h", "#define LEGS 4\n");
        project.write(
            "legs.c",
            "#include \"legs.h\"\nint legs(void) { return LEGS; }\n",
        );
        project.write("tail.c", "int tails(void) { return 1; }\n");
        project.write(
            "all.h",
            "@import Foundation;\nint legs(void), tails(void);\n",
        );
        let main = r#"int main(void) { puts([@(legs() + tails()) stringValue].UTF8String); }"#;
        project.write("main.m", &format!("#import \"all.h\"\n{main}\n"));
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    /// The status and all that was printed. `$CC` is `objemu cc`.
    fn shell(&self, script: &str) -> (i32, String) {
        let mut shell = Command::new("bash");
        shell.args(["-ec", &format!("exec 2>&1\n{script}")]);
        shell
            .current_dir(self.0.path())
            .env("XDG_CACHE_HOME", self.path("cache"));
        shell
            .env("OBJEMU", OBJEMU)
            .env("CC", format!("{OBJEMU} cc"));
        let output = shell.output().unwrap();
        let text = String::from_utf8_lossy(&output.stdout).into_owned();
        (output.status.code().unwrap(), text)
    }

    #[track_caller]
    fn succeed(&self, script: &str) -> String {
        let (status, text) = self.shell(script);
        assert_eq!(status, 0, "{script}\n{text}");
        text
    }

    /// What `objemu cc` makes of these arguments, with no warning.
    #[track_caller]
    fn image(&self, arguments: &str) -> Vec<u8> {
        assert_eq!(self.succeed(&format!("$CC -o out {arguments}")), "");
        fs::read(self.path("out")).unwrap()
    }

    #[track_caller]
    fn fail(&self, script: &str, status: i32, message: &str) {
        let found = self.shell(script);
        assert!(found.0 == status && found.1.contains(message), "{found:?}");
    }
}

#[test]
fn make_builds_and_follows_headers() {
    let project = Project::new();
    project.write(
        "Makefile",
        "CFLAGS = -O2 -g -Wall -MD -MP -arch arm64 -fPIC\n\
         OBJC = $(CC)\n\
         cat: main.o libparts.a libtail.so\n\t$(CC) -o $@ main.o -L. -lparts -ltail -framework Foundation\n\
         libparts.a: legs.o\n\tar rcs $@ $^\n\
         libtail.so: tail.o\n\t$(CC) -shared -Wl,-soname,$@ -o $@ $^\n\
         -include legs.d\n",
    );
    assert_eq!(project.succeed("make -sj2; $OBJEMU run cat"), "5\n");
    project.succeed("make -q");
    project.write("legs.h", "#define LEGS 6\n");
    let rebuilt = project.succeed("make -s -W legs.h; $OBJEMU run cat");
    assert_eq!(rebuilt, "7\n");
}

#[test]
fn cmake_builds_libraries_of_both_kinds() {
    let project = Project::new();
    project.write(
        "CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.16)\n\
         project(cat C OBJC)\n\
         include(CheckFunctionExists)\n\
         check_function_exists(strlcpy HAS_STRLCPY)\n\
         check_function_exists(epoll_create HAS_EPOLL)\n\
         if(NOT HAS_STRLCPY OR HAS_EPOLL)\n message(FATAL_ERROR \"wrong check\")\n endif()\n\
         add_library(parts STATIC legs.c)\n\
         add_library(tail SHARED tail.c)\n\
         add_executable(cat main.m)\n\
         target_link_libraries(cat parts tail \"-framework Foundation\")\n",
    );
    project.succeed(
        "OBJC=$CC LDFLAGS=-Wl,-undefined,error cmake -B build -DCMAKE_SYSTEM_NAME=Darwin
         cmake --build build",
    );
    assert_eq!(project.succeed("$OBJEMU run build/cat"), "5\n");
}

#[test]
fn each_stage_names_its_output_as_clang_does() {
    let project = Project::new();
    project.succeed("mkdir out; $CC -c legs.c tail.c; $CC -S legs.c; $CC -fsyntax-only main.m");
    project.succeed("$CC legs.s tail.o main.m; test ! -e main.o; grep -q '^_legs:' legs.s");
    assert_eq!(project.succeed("$OBJEMU run a.out"), "5\n");
    assert_eq!(project.succeed("$CC -MM legs.c"), "legs.o: legs.c legs.h\n");
    let rule = project.succeed("$CC -MMD -c legs.c -oout/x.o; cat out/x.d");
    assert_eq!(rule, "out/x.o: legs.c legs.h\n");
    let rule = project.succeed("$CC -MMD -MT goal -MF rule -c legs.c; cat rule");
    assert_eq!(rule, "goal: legs.c legs.h\n");

    let text = project.succeed("echo A B | $CC -E -P -DA=1 -UA -UB -DB=2 -");
    assert_eq!(text.trim(), "A 2");
    let macros = project.succeed("$CC -dM -E -x objective-c /dev/null");
    assert!(macros.contains("#define __OBJC__ 1"));
    project.succeed("cp main.m main.txt; $CC -c -x objective-c main.txt -x none legs.c");
    project.succeed("$CC -c -x objective-c - -o piped.o < main.m");
    project.succeed("echo '-c \"legs.c\" -o listed.o' > words; $CC @words; cmp legs.o listed.o");
    assert!(project.succeed("$CC --version").contains("clang version"));
    assert!(
        project
            .succeed("$CC -dumpmachine")
            .starts_with("arm64-apple-macos")
    );
}

#[test]
fn mistakes_are_named_and_lose_nothing() {
    let project = Project::new();
    project.fail("$CC -c legs.c tail.c -o x.o", 2, "-o names one file");
    project.fail("$CC -c legs.c -o legs.h", 2, "will not write legs.h");
    project.fail("$CC -c legs.c -MD -MF legs.c", 2, "will not write legs.c");
    project.fail("$CC -c legs.c -arch x86_64", 1, "not for plain arm64");
    project.fail("$CC -c legs.c -isystem", 1, "-isystem needs a value");
    project.fail("$CC --dylb legs.c", 2, "--dylib");
    project.fail("$CC -O2", 1, "no source files");
    project.fail("$CC -c legs.c; $CC -c legs.o -o x.o", 1, "compiled already");
    project.fail("echo old > legs.o; $CC -c legs.c -Dreturn=?", 1, "error:");
    assert_eq!(
        project.succeed("cat legs.o legs.h"),
        "old\n#define LEGS 4\n"
    );
    project.fail(
        "echo '@import zlib;' > z.m; $CC -c z.m",
        127,
        "install-libraries",
    );
}

#[test]
fn modules_give_the_same_bytes_whatever_the_cache_holds() {
    let project = Project::new();
    project.succeed(
        "for n in 1 2 3; do $CC -g -c main.m -o cold$n.o & done; wait
         $CC -g -c main.m -o warm.o
         for header in cache/objemu/sdk/*/include/stdio.h; do echo '#error' > $header; done
         $CC -g -c main.m -o mended.o
         XDG_CACHE_HOME=/dev/null $CC -g -MD -c main.m -o homeless.o
         for name in cold1 cold2 cold3 mended homeless; do cmp warm.o $name.o; done
         for word in $(tr -d '\\\\:' < homeless.d); do ls $word; done",
    );
}

#[test]
fn run_paths_are_not_response_files() {
    let project = Project::new();
    project.succeed("mkdir rpath loader_path lib");
    project.write("rpath/liblegs.dylib", "x -map stolen");
    project.write(
        "main.c",
        "int legs(void), tails(void);\nint main(void) { return legs() + tails(); }",
    );
    project.succeed(
        "$CC -c tail.c -o rpath/tail.o
         echo rpath/tail.o > objects
         $CC --dylib legs.c -o lib/liblegs.dylib
         $CC main.c -Llib -llegs -Wl,-filelist,objects,-map,asked,-rpath,@loader_path/lib -o main
         test -s asked -a ! -e stolen",
    );
    assert_eq!(project.shell("$OBJEMU run main").0, 5);
    assert_eq!(project.shell("$OBJEMU run main.c legs.c tail.c").0, 5);
}

#[test]
fn a_library_from_gnu_ar_links_with_an_empty_index_or_none() {
    let project = Project::new();
    project
        .succeed("$CC -c legs.c tail.c main.m; mv tail.o a_name_that_is_too_long_for_a_header.o");
    for flags in ["rcs", "rcS"] {
        for members in ["legs.o a_name*.o", "legs.h a_name*.o legs.o"] {
            let script = format!("rm -f all.a; ar {flags} all.a {members}; $CC main.o all.a");
            assert_eq!(project.succeed(&(script + "; $OBJEMU run a.out")), "5\n");
        }
    }
}

#[test]
fn link_styles_differ_in_fixups_and_method_lists() {
    let project = Project::new();
    project.write("main.c", MAIN);
    project.write(
        "cat.m",
        "#import <objc/NSObject.h>\n@interface Cat : NSObject @end @implementation Cat - (void)run {} @end",
    );
    for link in ["opcodes", "chained"] {
        let bytes = project.image(&format!(
            "--link {link} cat.m main.c -framework Foundation -lobjc"
        ));
        let image = MachO::parse(&bytes, 0).unwrap();
        let chained = (image.load_commands.iter())
            .any(|load| matches!(load.command, CommandVariant::DyldChainedFixups(_)));
        let relative = (image.segments.sections().flatten().flatten())
            .any(|(section, _)| section.name().unwrap() == "__objc_methlist");
        assert_eq!([chained, relative], [link == "chained"; 2]);
        assert_eq!(image.rpaths, ["@loader_path", "@executable_path"]);
    }
}

#[test]
fn awkward_files_build_reproducibly() {
    let project = Project::new();
    project.succeed("mkdir a b");
    project.write("a/x.M", "\u{feff}int a(void) {\r\n return 1; }\r\n");
    project.write(
        "b/x.M",
        "#import <Foundation/NSRange.h>\nint b(void) { return NSMakeRange(1, 2).length; }",
    );
    project.write("-c d.CPP", "extern \"C\" int c() { return 1; }");
    project.write("e.s", ".globl _e\n.p2align 2\n_e: ret\n");
    project.write(
        "@main.c",
        "int a(void), b(void), c(void), e(void); int main(void) { return a() + b() + c() + e(); }",
    );
    let arguments = "a/x.M b/x.M './-c d.CPP' e.s @main.c -g -std=c++20";
    assert!(project.image(arguments) == project.image(arguments));
}

#[test]
fn a_dylib_can_be_linked_against() {
    let project = Project::new();
    project.write(
        "main.c",
        "int tails(void); int main(void) { return tails(); }",
    );
    project.succeed("$CC --dylib tail.c -o tail.dylib");
    let bytes = project.image("main.c tail.dylib -rpath /mine");
    let image = MachO::parse(&bytes, 0).unwrap();
    assert_eq!(
        image.libs[1..3],
        ["@rpath/tail.dylib", "/usr/lib/libSystem.B.dylib"]
    );
    assert_eq!(image.rpaths, ["/mine"]);
}

#[test]
fn the_linker_follows_the_target() {
    let project = Project::new();
    project.write("main.c", MAIN);
    let bytes = project.image("main.c -mios-version-min=15.2");
    let commands = MachO::parse(&bytes, 0).unwrap().load_commands;
    let version = commands.iter().find_map(|load| match load.command {
        CommandVariant::BuildVersion(version) => Some((version.platform, version.minos)),
        _ => None,
    });
    assert_eq!(version, Some((PLATFORM_IOS, 0x0f_02_00)));
}

#[test]
fn only_undefined_symbols_are_warned_of() {
    let project = Project::new();
    project.write(
        "main.c",
        "#include <stdio.h>\nint absent(void), optional(void) __attribute__((weak_import));
        int main(void) { return puts(\"\") + absent() + optional(); }",
    );
    for link in ["opcodes", "chained"] {
        let warnings = project.succeed(&format!("$CC --link {link} main.c"));
        assert!(
            warnings.contains("warning: nothing defines _absent;"),
            "{warnings}"
        );
        assert_eq!(warnings.lines().count(), 1, "{warnings}");
    }
}

#[test]
fn failures_name_the_cause_and_keep_the_old_output() {
    let cases: [(&str, &[u8], &str, &str); 7] = [
        ("a.c", b"int f;", "", "no source defines main()"),
        ("a.c", b"\xff\xfei\0n\0t\0", "", "UTF-16"),
        ("a.c", b"#include <stdio.h>\nint puts;", "", "<sdk>/stdio.h"),
        (
            "a.c",
            b"int f(void); int main(void) { return f(); }",
            "-undefined error",
            "a.c:(symbol _main",
        ),
        (
            "a.c",
            MAIN.as_bytes(),
            "-target x86_64-apple-macos13",
            "not for plain arm64",
        ),
        (
            "a.c",
            MAIN.as_bytes(),
            "-target arm64e-apple-ios14",
            "arm64e",
        ),
        ("a.txt", b"", "", "expected a .m"),
    ];
    let project = Project::new();
    project.write("out", "old");
    for (name, source, flags, cause) in cases {
        fs::write(project.path(name), source).unwrap();
        project.fail(&format!("$CC {name} -o out {flags}"), 1, cause);
        assert_eq!(fs::read(project.path("out")).unwrap(), b"old");
    }
}
