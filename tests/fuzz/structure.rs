//! Arguments that the guest parses, or looks keys up in.

use super::{Out, command, objemu};

const DOCUMENTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fuzz/documents.m");

#[test]
fn keys_types_and_values_of_json_are_learnt() {
    let out = Out::new();
    let (_, text) = out.fuzz(DOCUMENTS, "--class Json --runs 6000 --max-sends 1");
    let expected = [
        "abort +[Json deep:]",
        "abort +[Json lines:]",
        "abort +[Json rows:]",
        "abort +[Json text:]",
        "uncaught-exception +[Json coverOfData:]",
        "uncaught-exception +[Json trusting:]",
    ];
    assert_eq!(out.titles(), expected, "{text}");
    let minimal = r#"{\"album\":{\"cover\":0,\"items\":[],\"kind\":\"photos\"}}"#;
    let statement = out.last_statement(expected[4]);
    assert!(statement.contains(minimal), "{statement}");
}

#[test]
fn so_are_those_of_lists_archives_and_plain_dictionaries() {
    let out = Out::new();
    let classes = "--class Lists --class Plain --class Archives";
    let (_, text) = out.fuzz(DOCUMENTS, &format!("{classes} --runs 5000 --max-sends 1"));
    let findings = out.findings();
    for title in [
        "abort +[Lists loadPath:]",
        "abort +[Lists settings:]",
        "abort +[Plain configure:]",
        "abort +[Plain route:]",
        "abort -[Track initWithCoder:]",
    ] {
        let path = findings
            .get(title)
            .unwrap_or_else(|| panic!("{title}\n{text}"));
        let (status, text) = objemu(&mut command("replay", path, "--no-trace"));
        assert!(status == 1 && text.contains("\nreproduced: "), "{text}");
    }
}

#[test]
fn the_number_of_workers_changes_no_lead() {
    let campaign = |jobs: u32| {
        let out = Out::new();
        out.fuzz(
            DOCUMENTS,
            &format!("--class Json --class Plain --runs 1200 --jobs {jobs}"),
        );
        let page = std::fs::read_to_string(out.path("coverage.html")).unwrap();
        (out.files("findings"), out.files("corpus"), page)
    };
    assert!(campaign(1) == campaign(3));
}
