//! How a run ended: what is compared, and what cannot pass.

use super::Folder;

const SAVE: &str = "run dies --trace-format jsonl --trace-out";

#[test]
fn a_run_that_objemu_cut_off_never_passes() {
    let folder = Folder::with_version_1();
    let gap = "unimplemented: notInAnyLibrary";
    folder.expect("snap --update dies --junit j.xml -- gap", 127, gap);
    assert!(folder.read("j.xml").contains(gap) && !folder.path("snapshots").exists());
    folder.expect("snap dies --dir . --name gap", 127, gap);
    folder.expect("snap dies --dir . --name gap -- exit", 1, "now 0, was 127");
    folder.expect(&format!("{SAVE} gap.jsonl -- gap"), 127, gap);
    for sides in [
        "dies dies -- gap",
        "gap.objsnap gap.objsnap",
        "gap.jsonl gap.jsonl",
    ] {
        folder.expect(&format!("diff {sides}"), 127, gap);
    }
    folder.expect(
        "snap --update dies --budget 5 -- exit",
        1,
        "budget exhausted",
    );
    folder.expect("diff dies dies --budget 5 -- exit", 124, "budget exhausted");
}

#[test]
fn a_call_that_was_never_evaluated_fails() {
    let folder = Folder::new();
    folder.write("lib.c", "int one(void) { return 1; }");
    let line = "snap --update lib.c --call '(void)exit(0)' --call '(int)one()'";
    folder.expect(line, 1, "--call '(int)one()' was never evaluated");
}

#[test]
fn the_cause_of_death_is_compared_and_its_addresses_are_not() {
    let folder = Folder::new();
    folder.program("abort.m", "abort();");
    folder.program("trap.m", "__builtin_trap();");
    folder.program("exit.m", "exit(134);");
    folder.expect("snap --update abort.m --name a", 0, "");
    for other in ["trap.m", "exit.m"] {
        folder.expect(
            &format!("snap {other} --name a"),
            1,
            "; was abort: abort() was called",
        );
    }
    folder.program("a.m", "char *p = malloc(9); free(p); free(p);");
    folder.program(
        "b.m",
        "(void)malloc(999); char *p = malloc(9); free(p); free(p);",
    );
    folder.expect("diff a.m b.m", 0, "no difference");
}

#[test]
fn the_comment_of_version_1_gives_the_cause_if_it_is_there() {
    let folder = Folder::with_version_1();
    let snap = "snap dies --dir . --name throw";
    folder.expect(snap, 0, "1 ok");
    let stored = folder.read("throw.objsnap");
    let (rest, comment) = stored.rsplit_once("# ").unwrap();
    folder.write(
        "throw.objsnap",
        format!("{rest}# mine\n# {}", comment.replace("Broken", "Other")),
    );
    folder.expect(snap, 1, "; was abort: uncaught exception Other");
    folder.write("throw.objsnap", rest);
    folder.expect(snap, 0, "1 ok");
}

#[test]
fn a_crash_after_the_last_event_differs() {
    let folder = Folder::with_version_1();
    folder.expect(&format!("{SAVE} good.jsonl -- exit"), 0, "");
    folder.expect(&format!("{SAVE} bad.jsonl -- null"), 139, "");
    for (sides, status, text) in [
        ("good.jsonl dies -- exit", 0, "no difference"),
        ("bad.jsonl dies -- null", 0, "no difference"),
        ("good.jsonl dies -- null", 1, "now 139, was 0 (bad access"),
        ("dies good.jsonl -- null", 1, "now 0, was 139"),
        ("good.jsonl bad.jsonl", 1, "now 139, was 0"),
        ("bad.jsonl good.jsonl", 1, "now 0, was 139"),
        ("exit.jsonl dies -- exit", 0, "no difference"),
        ("exit.jsonl dies -- null", 1, "now it ends with status 139"),
        ("bad.jsonl exit.jsonl", 1, "before, it ends with status 139"),
        ("good.jsonl good.jsonl --seed 3", 2, "nothing runs"),
    ] {
        folder.expect(&format!("diff {sides}"), status, text);
    }
    let (good, old) = (folder.read("good.jsonl"), folder.read("exit.jsonl"));
    for (text, problem) in [
        (good.trim_end().rsplit_once('\n').unwrap().0, "cut short"),
        (old.lines().next().unwrap(), "holds no event"),
        ("", "not a trace"),
    ] {
        folder.write("part.jsonl", text);
        folder.expect("diff part.jsonl part.jsonl", 125, problem);
    }
}
