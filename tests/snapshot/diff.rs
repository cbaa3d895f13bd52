use super::{FIXTURES, Folder};

const HEADER: &str = "{\"format\":\"objemu-trace\",\"version\":1,\"runtime\":\"781\"}\n";

fn send(selector: &str, owner: &str) -> String {
    format!(
        r#"{{"event":"send","class":"Cat","meta":false,"selector":"{selector}","cache":"hit","imp":"-[{owner} {selector}]","depth":0,"thread":0}}"#
    ) + "\n"
}

#[test]
fn programs_differ_by_what_they_do_and_not_by_name() {
    let folder = Folder::new();
    folder.program("a.m", r#"NSLog(@"%@", [NSObject new]);"#);
    folder.program("b.m", r#"(void)malloc(99); NSLog(@"%@", [NSObject new]);"#);
    folder.program("c.m", r#"[(id)[NSObject new] count];"#);
    folder.expect("diff a.m b.m", 0, "no difference");
    let printed = folder.expect("diff a.m c.m", 1, "-[NSObject count] is now sent");
    assert!(
        printed.starts_with("the exit status is now 134, was 0 (abort: "),
        "{printed}"
    );
    folder.expect("diff a.m", 2, "--against");
    folder.expect("diff a.m gone.m", 125, "gone.m");
}

#[test]
fn a_program_runs_with_the_options_of_the_snapshot_that_it_is_compared_with() {
    let line = format!("diff '{FIXTURES}/every_kind.objsnap' '{FIXTURES}/every_kind.m'");
    Folder::new().expect(&line, 0, "no difference");
}

#[test]
fn a_saved_trace_is_read_as_people_keep_it_or_refused_with_the_reason() {
    let folder = Folder::new();
    let trace = HEADER.to_owned() + &send("sleep", "Cat(Black)");
    folder.write("old", &trace);
    for (text, status, message) in [
        (
            format!("\u{feff}\r\n{}", trace.replace('\n', "\r\n")),
            0,
            "no difference",
        ),
        (
            trace.clone() + r#"{"event":"of the future"}"#,
            0,
            "no difference",
        ),
        (
            trace.replace("Black", r"\u001b[2J"),
            1,
            r"now runs Cat(\x1b[2J), was Cat(Black)",
        ),
        (trace.replace(":1,", ":2,"), 125, "needs a newer objemu"),
        (
            trace[..trace.len() - 9].to_owned(),
            125,
            "line 2: the trace is cut short",
        ),
        (
            trace.clone() + "meow\n",
            125,
            "line 3: not an event; --trace-out",
        ),
        (
            "send -[Cat sleep]\n".to_owned(),
            125,
            "--trace-format jsonl",
        ),
    ] {
        folder.write("new.jsonl", text);
        folder.expect("diff old new.jsonl", status, message);
    }
}

#[test]
fn a_long_report_is_shortened_unless_it_is_asked_for_in_full() {
    let folder = Folder::new();
    for owner in ["Black", "White"] {
        let sends = (0..500).map(|n| send(&format!("s{n}"), owner) + &send("same", "Cat"));
        folder.write(owner, HEADER.to_owned() + &sends.collect::<String>());
    }
    let short = folder.expect("diff Black White", 1, "and 480 more, which --full shows");
    assert!(short.lines().count() < 130, "{short}");
    let full = folder.expect(
        "diff --full Black White",
        1,
        "-[Cat s499] now runs White, was Black",
    );
    assert_eq!(
        full.lines().filter(|line| line.starts_with("+ ")).count(),
        500
    );
}
