//! Snapshots whose programs are gone.

use std::fs;

use super::Folder;

/// Holds copies of one executable.
fn with_programs(names: &[&str]) -> Folder {
    let folder = Folder::new();
    folder.write("source.c", "int main(void) { return 0; }");
    folder.expect("cc source.c -o program", 0, "");
    for name in names {
        folder.write(name, fs::read(folder.path("program")).unwrap());
    }
    folder
}

#[test]
fn a_program_that_is_gone_empty_or_without_main_fails_and_keeps_its_snapshot() {
    let folder = with_programs(&["t/kept", "t/sub/gone", "t/empty"]);
    folder.write("t/whole/main.c", "int main(void) { return 0; }");
    folder.write("t/whole/part.c", "int part;");
    folder.expect("snap --update t", 0, "4 written");
    fs::remove_dir_all(folder.path("t/sub")).unwrap();
    folder.write("t/empty", "");
    folder.write("t/whole/main.c", "int other;");
    for line in ["snap t --junit j.xml", "snap --update t"] {
        let printed = folder.expect(line, 1, "1 ok, 2 skipped, 3 left over");
        for text in [
            "t/sub/gone is gone; restore it, or delete snapshots/sub/gone.objsnap",
            "t/empty is empty",
            "t/whole/main.c has no main",
        ] {
            assert!(
                printed.contains(text) && folder.read("j.xml").contains(text),
                "{printed}"
            );
        }
    }
    assert!(folder.read("j.xml").contains(r#"failures="3""#));
    fs::rename(folder.path("t"), folder.path("moved")).unwrap();
    folder.expect("snap moved", 1, "moved/sub/gone is gone");
    fs::create_dir(folder.path("t")).unwrap();
    folder.expect("snap t", 1, "4 left over");
}

#[test]
fn folders_names_and_libraries_may_share_the_snapshots_folder() {
    let folder = with_programs(&["a/one", "b/two"]);
    folder.write("a/lib.c", "int one(void) { return 1; }");
    for what in [
        "a",
        "b",
        "program",
        "a/one --name old --runtime 646",
        "a/lib.c --name call --call '(int)one()'",
    ] {
        folder.expect(&format!("snap --update {what}"), 0, "1 written");
    }
    folder.expect("snap b", 0, "1 ok");
    fs::remove_file(folder.path("b/two")).unwrap();
    folder.expect("snap a", 0, "1 ok, 1 skipped");
    fs::remove_file(folder.path("a/lib.c")).unwrap();
    folder.expect("snap a", 1, "ORPHAN  call");
}

#[test]
fn a_source_that_lost_its_main_is_not_taken_for_a_part_of_another() {
    let folder = with_programs(&[]);
    folder.write("b.c", "int main(void) { return 1; }");
    folder.expect("snap --update source.c b.c", 0, "2 written");
    folder.write("b.c", "int other;");
    folder.expect("snap source.c b.c", 1, "b.c has no main");
}

#[test]
fn a_version_1_snapshot_without_a_program_is_left_over() {
    let folder = with_programs(&["t/one"]);
    folder.write(
        "snapshots/old.objsnap",
        include_str!("../fixtures/every_kind.objsnap"),
    );
    folder.expect("snap --update t", 1, "or delete snapshots/old.objsnap");
    folder.expect("snap t/one", 0, "1 ok");
}
