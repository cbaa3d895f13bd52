//! What is found, and what is not taken for a bug.

use super::{DEFECTS, Out, PACKET, command, objemu, read_json};

#[test]
fn the_planted_bugs_are_found_minimised_and_replayed() {
    let out = Out::new();
    let (status, text) = out.fuzz(
        PACKET,
        "--class Packet --runs 12000 --budget 50000 --max-sends 16",
    );
    assert_eq!(status, 1, "{text}");
    let expected = [
        "bad-access -[Packet parse:length:]",
        "hang -[Packet seek:]",
        "heap-overflow -[Packet rename:]",
        "use-after-free -[Packet peek]",
    ];
    assert_eq!(out.titles(), expected);
    assert_eq!(
        expected.map(|title| out.last_statement(title)),
        [
            r#"[packet1 parse:(void *)(char[8]){"\336\300\355\376v2.1"} length:8];"#,
            "[packet1 seek:0x7a31b9];",
            &format!("[packet1 rename:@\"{}\"];", "a".repeat(48)),
            "[packet1 peek];",
        ]
    );
    let source = std::fs::read_to_string(out.findings()[expected[3]].with_extension("m")).unwrap();
    let messages = "alloc] init];\n    [packet1 open];\n    [packet1 share];\n    [packet1 close];\n    [packet1 peek];\n}";
    assert!(source.contains(messages), "{source}");
    assert!(
        source.contains("freed by thread 0:\n//   0   free\n//   1   -[Packet close]"),
        "{source}"
    );

    for path in out.findings().values() {
        let (status, text) = objemu(&mut command("replay", path, ""));
        let finding = read_json(path);
        assert_eq!(status, 1, "{text}");
        assert!(text.contains("+[Packet alloc]"), "{text}");
        assert!(
            text.contains(finding["message"].as_str().unwrap()),
            "{text}"
        );
        assert!(text.contains("\nreproduced: "), "{text}");
    }
}

#[test]
fn a_sound_class_has_no_findings() {
    let out = Out::new();
    let (status, text) = out.fuzz(PACKET, "--class Ledger --runs 6000 --max-sends 8");
    assert_eq!((status, out.titles()), (0, vec![]), "{text}");
    let summary = out.summary();
    assert_eq!(summary["execs"], 6000);
    // Wrong classes were tried, and then mostly avoided.
    assert!(
        (1..900).contains(&summary["wrong_arguments"].as_u64().unwrap()),
        "{summary}"
    );
    let functions = summary["coverage"].as_array().unwrap();
    assert!(
        functions
            .iter()
            .any(|it| it["function"] == "-[Ledger hasSameMemoAs:]"
                && it["covered"] == it["instructions"]),
        "{summary}"
    );
}

#[test]
fn each_kind_of_defect_is_detected() {
    let out = Out::new();
    out.fuzz(DEFECTS, "--class Faulty --runs 3000 --max-sends 4");
    assert_eq!(
        out.titles(),
        [
            "double-free -[Faulty discard:]",
            "heap-overflow -[Faulty copyBytes:length:]",
            "heap-overflow -[Faulty lastOf:length:]",
            "heap-overflow -[Faulty storeAt:]",
            "message-to-freed-object -[Faulty askHelper]",
            "stack-overflow -[Faulty descend:]",
            "uncaught-exception -[Faulty pick:]",
        ]
    );
    assert_eq!(
        out.last_statement("uncaught-exception -[Faulty pick:]"),
        "[faulty1 pick:2];"
    );
}

#[test]
fn without_the_sanitizer_a_small_overflow_passes() {
    let out = Out::new();
    let arguments = "--selector storeAt: --selector discard: --runs 500 --no-sanitize";
    out.fuzz(DEFECTS, arguments);
    assert_eq!(out.titles(), ["double-free -[Faulty discard:]"]);
}

#[test]
fn comparisons_with_constants_and_strings_are_passed() {
    let out = Out::new();
    out.fuzz(DEFECTS, "--class Guarded --runs 16000 --max-sends 2");
    assert_eq!(
        out.titles(),
        [
            "abort +[Guarded bigEndian:]",
            "abort +[Guarded command:]",
            "abort +[Guarded options:]",
            "abort +[Guarded range:scale:]",
            "abort +[Guarded word:]",
            "bad-access +[Guarded number:]",
        ]
    );
    assert_eq!(
        out.last_statement("abort +[Guarded word:]"),
        r#"[Guarded word:@"open sesame"];"#
    );
}

#[test]
fn the_fuzzers_own_arguments_and_objemus_gaps_are_no_findings() {
    let out = Out::new();
    let (status, text) = out.fuzz(DEFECTS, "--class Strict --runs 3000 --max-sends 2");
    assert_eq!((status, out.titles()), (0, vec![]), "{text}");
    let summary = out.summary();
    assert!(
        summary["unimplemented"]["direct system call 155"].as_u64() > Some(0),
        "{summary}"
    );
    assert!(summary["over_heap_limit"].as_u64() > Some(0), "{summary}");
    assert!(summary["exits"].as_u64() > Some(0), "{summary}");
    assert_eq!(
        summary["nil_failures"]["bad-access in +[Strict measure:]"][0],
        "[Strict measure:nil];"
    );

    out.fuzz(
        DEFECTS,
        "--class Strict --runs 1500 --max-sends 2 --nullable",
    );
    assert_eq!(
        out.titles(),
        ["bad-access +[Strict measure:]", "bad-access +[Strict run:]"]
    );
}

#[test]
fn a_cycle_that_the_fuzzer_builds_is_no_hang() {
    let out = Out::new();
    let (status, text) = out.fuzz(
        DEFECTS,
        "--class Chain --runs 1000 --budget 5000 --max-sends 8",
    );
    assert_eq!((status, out.titles()), (0, vec![]), "{text}");
    assert!(out.summary()["wrong_arguments"].as_u64() > Some(0));
}

#[test]
fn filters_choose_the_methods() {
    let out = Out::new();
    out.fuzz(DEFECTS, "--class F* --exclude *:* --runs 300 --max-sends 4");
    assert_eq!(
        out.titles(),
        ["message-to-freed-object -[Faulty askHelper]"]
    );
    assert_eq!(out.summary()["methods"], 2);
    let (status, text) = out.fuzz(DEFECTS, "--class Missing");
    assert_eq!(status, 2);
    assert!(text.contains("no Objective-C method is selected"), "{text}");
}

#[test]
fn what_no_caller_could_do_is_no_finding() {
    let misuse = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fuzz/misuse.m");
    let out = Out::new();
    let (_, text) = out.fuzz(misuse, "--runs 3000 --max-sends 4");
    assert_eq!(
        out.titles(),
        ["bad-access +[Spender spend:times:]"],
        "{text}"
    );
    let summary = out.summary();
    let unchecked = format!("{} {}", summary["never_entered"], summary["never_returned"]);
    assert!(!unchecked.contains("-[Buffer first]"), "{text}");
}

#[test]
fn a_crash_reporter_hides_no_failure() {
    let reported = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fuzz/reported.m");
    let out = Out::new();
    let (_, text) = out.fuzz(reported, "--runs 2000 --max-sends 2");
    let expected = [
        "abort +[Reported insist:]",
        "bad-access +[Reported poke:]",
        "uncaught-exception +[Reported third:]",
    ];
    assert_eq!(out.titles(), expected, "{text}");
}

#[test]
fn a_keyword_tells_the_class_of_its_argument() {
    let named = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fuzz/named.m");
    let out = Out::new();
    let (_, text) = out.fuzz(named, "--runs 6000 --max-sends 4");
    assert_eq!(
        out.titles(),
        ["abort +[KITOffice frankLetter:times:]"],
        "{text}"
    );
}
