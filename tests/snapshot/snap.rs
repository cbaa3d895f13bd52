use super::{FIXTURES, Folder};

const STORED: &str = "snapshots/every_kind.objsnap";
const VERSION_1: &str = include_str!("../fixtures/every_kind.objsnap");

/// What `--update` makes of that, for a program of this name.
fn version_2(program: &str) -> String {
    VERSION_1.replacen(" 1\n", &format!(" 2\nprogram: ../{program}\n"), 1)
}

/// Holds the fixture's program, and the snapshot that the first release wrote of it.
fn every_kind() -> Folder {
    let folder = Folder::new();
    let cc = format!("cc '{FIXTURES}/every_kind.m' -o every_kind");
    folder.expect(&cc, 0, "");
    folder.write(STORED, VERSION_1);
    folder
}

#[test]
fn a_version_1_snapshot_matches_as_it_is_and_as_windows_checks_it_out() {
    let folder = every_kind();
    folder.expect("snap every_kind", 0, "1 ok");
    let windows = format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"));
    folder.write(STORED, &windows);
    folder.expect("snap every_kind", 0, "1 ok");
    folder.expect(
        "snap --update every_kind",
        0,
        "still holds the value of MOOD",
    );
    assert_eq!(folder.read(STORED), version_2("every_kind"));
    let windows = version_2("every_kind").replace('\n', "\r\n");
    folder.write(STORED, &windows);
    folder.expect("snap --update every_kind", 0, "1 ok");
    assert_eq!(folder.read(STORED), windows);
}

#[test]
fn a_rebuild_that_moves_every_address_gives_the_same_bytes() {
    let padding = Folder::new();
    let selectors: String = (0..99)
        .map(|n| format!("(void)@selector(unused{n});"))
        .collect();
    let text = format!("char data[70000] = {{1}}; void unused(void) {{ {selectors} }}");
    padding.write("padding.m", text);
    let folder = Folder::new();
    let sources = format!(
        "'{}' '{FIXTURES}/every_kind.m'",
        padding.path("padding.m").display()
    );
    folder.expect(&format!("cc {sources} --link opcodes -o renamed"), 0, "");
    let snap = "snap --update renamed --env MOOD=calm --seed 7 -- 'an argument'";
    folder.expect(snap, 0, "1 written");
    let expected = version_2("renamed").replace("env: MOOD=calm\n", "");
    let expected = expected.replace("\n\n== trace", "\nneeds: --env MOOD\n\n== trace");
    assert_eq!(folder.read("snapshots/renamed.objsnap"), expected);
}

#[test]
fn the_folder_locale_and_number_of_cores_change_nothing() {
    let folder = Folder::new();
    folder.program(
        "src/a.m",
        r#"NSLog(@"%s %s %.1f", __FILE__, argv[0], 1.5);"#,
    );
    folder.expect("snap --update src", 0, "1 written");
    let mut elsewhere = folder.command("snap --update a.m --dir ../elsewhere");
    elsewhere.current_dir(folder.path("src"));
    elsewhere.envs([
        ("LC_ALL", "de_DE.UTF-8"),
        ("TZ", "Asia/Tokyo"),
        ("RAYON_NUM_THREADS", "1"),
    ]);
    assert!(elsewhere.output().unwrap().status.success());
    let stored = folder.read("snapshots/a.objsnap");
    assert!(
        stored.contains("| <time> <program>[<pid>] a.m /"),
        "{stored}"
    );
    assert_eq!(folder.read("elsewhere/a.objsnap"), stored);
}

#[test]
fn a_damaged_snapshot_says_how_and_only_ours_is_replaced() {
    let folder = every_kind();
    let conflict = |at: &str| VERSION_1.replacen(at, &format!("<<<<<<< HEAD\n{at}"), 1);
    for (text, message, is_replaced) in [
        (conflict("map "), "line 9: a merge-conflict marker", true),
        (conflict("seed"), "conflict marker among the options", false),
        (
            VERSION_1[..VERSION_1.find("== stdout").unwrap()].to_owned(),
            "cut short",
            true,
        ),
        (
            VERSION_1.replacen(" 1\n", " 3\n", 1),
            "version 3, which needs a newer",
            false,
        ),
        (
            VERSION_1.replace("seed: 7", "seed: many"),
            "invalid value 'many'",
            false,
        ),
        (VERSION_1.replace('\n', "\r"), "end in CR alone", false),
        ("my notes\n".to_owned(), "not a snapshot", false),
    ] {
        folder.write(STORED, &text);
        folder.expect("snap every_kind", 1, message);
        folder.expect("snap --update every_kind", i32::from(!is_replaced), "");
        assert_eq!(
            folder.read(STORED),
            if is_replaced {
                version_2("every_kind")
            } else {
                text
            }
        );
    }
    assert_eq!(folder.path("snapshots").read_dir().unwrap().count(), 1);
}

#[test]
fn a_recorded_option_is_no_way_to_the_host() {
    let folder = every_kind();
    folder.write("secret", "hunter2");
    for (option, message) in [
        ("mount: .:/host:rw", "cannot set the option 'mount'"),
        ("trace-out: written", "cannot set the option 'trace-out'"),
        ("preload: every_kind", "cannot set the option 'preload'"),
        ("D: X", "cannot set the option 'd'"),
        (r#"call: @[file ("secret")]"#, "reads a file of the host's"),
        (
            r#"stub: getenv=file("secret")"#,
            "reads a file of the host's",
        ),
        ("pac: --trace-out=written", "among the recorded options"),
        ("only: --trace-out=written", "DIFFERS"),
    ] {
        folder.write(STORED, VERSION_1.replace("seed: 7", option));
        folder.expect("snap every_kind", 1, message);
    }
    folder.write(
        STORED,
        VERSION_1.replace("an argument\n", "--trace-out=written\n"),
    );
    folder.expect("snap every_kind", 1, "is now \"--trace-out=written calm\"");
    assert!(!folder.path("written").exists());
}

#[test]
fn options_that_reach_the_host_work_when_they_are_given() {
    let folder = Folder::new();
    folder.write("in.txt", "tea");
    folder.program("a.m", r#"return access("/in", R_OK) + N;"#);
    let options = "a.m --mount in.txt:/in -D N=5";
    folder.expect(&format!("snap --update {options}"), 0, "");
    assert!(
        folder
            .read("snapshots/a.objsnap")
            .contains("needs: --mount\nneeds: -D\n")
    );
    folder.expect(&format!("snap {options}"), 0, "1 ok");
    let printed = folder.expect("snap a.m -D N=5", 1, "the exit status is now 4, was 5");
    assert!(
        printed.contains("are now -D, were --mount, -D"),
        "{printed}"
    );

    folder.expect("snap --update a.m -D N=5", 1, "the snapshot needs --mount");

    let call = r#"a.m -D N=0 --name lib --call 'file("in.txt")'"#;
    folder.expect(&format!("snap --update {call}"), 0, "");
    assert!(folder.read("snapshots/lib.objsnap").contains("| 746561\n"));
    folder.expect(&format!("snap {call}"), 0, "1 ok");
}

#[test]
fn later_runs_use_the_recorded_options_unless_others_are_given() {
    let folder = every_kind();
    folder.expect(
        "snap every_kind --runtime 951",
        1,
        "--runtime is now 951, was 781",
    );
    folder.expect("snap every_kind --runtime 951 --ignore-cache", 0, "1 ok");
    let update = "snap --update every_kind --runtime 951 --trace=send --only '-[Dog *]'";
    folder.expect(update, 0, "1 written");
    folder.expect("snap every_kind", 0, "1 ok");
    let stored = folder.read(STORED);
    assert!(stored.contains("runtime: 951") && stored.contains("| an argument calm"));
    assert!(
        stored.contains("-[Dog#1 bark]") && !stored.contains("sleep"),
        "{stored}"
    );
    folder.expect("snap every_kind --trace=internal", 2, "never compared");
    folder.expect("snap every_kind --trace-out t", 2, "writes no trace");
}

#[test]
fn each_program_of_a_folder_has_its_own_verdict() {
    let folder = Folder::new();
    folder.program("t/crash.m", "abort();");
    folder.program("t/deep/two/main.m", "int two(void); return two();");
    folder.write("t/deep/two/two.c", "int two(void) { return 2; }");
    folder.write(
        "t/library.c",
        "// int main(void)\nint one(void) { return 1; }",
    );
    folder.write("t/README", "Nothing to run.");
    folder.expect("snap t", 1, "1 skipped, 2 missing");
    assert!(!folder.path("snapshots").exists());
    folder.expect("snap --update t", 0, "it ends with status 134");
    assert!(
        folder
            .read("snapshots/deep/two.objsnap")
            .ends_with("== exit 2\n")
    );

    folder.program("t/crash.m", r#"puts("<b>&\x1b[2J");"#);
    folder.program("t/broken.m", "not C");
    folder.write("snapshots/broken.objsnap", VERSION_1);
    let totals = "1 ok, 1 skipped, 1 different, 1 in error";
    let printed = folder.expect("snap t --junit out/junit.xml", 1, totals);
    assert!(!printed.contains('\x1b'));
    let junit = folder.read("out/junit.xml");
    for text in [
        r#"tests="4""#,
        r#"failures="1""#,
        r#"errors="1""#,
        r#"<failure message="the exit status is now 0, was 134">"#,
        r"&lt;b&gt;&amp;\x1b[2J",
    ] {
        assert!(junit.contains(text), "{junit}");
    }

    folder.program("u/Crash.m", "");
    folder.expect("snap t u", 2, "would share the snapshot");
    folder.expect("snap snapshots --dir none", 2, "found no program");
}

#[test]
fn a_run_that_passes_a_limit_is_not_recorded() {
    let folder = Folder::new();
    folder.program("spin.m", "for (;;) {}");
    folder.expect("snap --update spin.m --timeout 0.1", 1, "ran longer than");
    folder.program(
        "flood.m",
        "static char b[1 << 20]; memset(b, 10, sizeof b); for (;;) write(1, b, sizeof b);",
    );
    folder.expect("snap --update flood.m", 1, "the output has more than");
    assert!(!folder.path("snapshots").exists());
}
