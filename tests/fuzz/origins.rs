//! What a finding records of its campaign's options and of the host, and what it does not.

use std::fs;
use std::path::Path;

use super::{Out, PACKET, command, objemu};

const NEEDY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fuzz/needy.m");
const SECRET: &str = "hunter2-s3cr3t";

fn replay(finding: &Path, arguments: &str) -> (i32, String) {
    objemu(command("replay", finding, arguments).arg("--no-trace"))
}

/// The contents of all of a campaign's files.
fn everything(out: &Out) -> String {
    let files = out
        .files("findings")
        .into_values()
        .chain(out.files("corpus").into_values());
    files.chain([out.summary().to_string()]).collect()
}

#[test]
fn what_a_finding_cannot_carry_must_be_given_again() {
    let data = Out::new();
    fs::write(data.path("input"), "").unwrap();
    let mount = format!("--mount {}:/data", data.0.path().display());
    for (selector, option, named) in [
        ("file", &*mount, "--mount /data"),
        ("variable", "--env TOKEN=abcdef", "--env TOKEN"),
        ("macro", "-D BROKEN", "-D BROKEN"),
    ] {
        let out = Out::new();
        let (status, text) = out.fuzz(NEEDY, &format!("--selector {selector} --runs 9 {option}"));
        assert_eq!(status, 1, "{text}");
        assert!(!everything(&out).contains(data.0.path().to_str().unwrap()));
        let finding = out.findings().pop_first().unwrap().1;
        assert_eq!(replay(&finding, option).0, 1);
        let recount = out.fuzz(NEEDY, &format!("--selector {selector} --runs 9"));
        for (status, text) in [replay(&finding, ""), recount] {
            assert!(status == 2 && text.contains(named), "{text}");
        }
    }
}

#[test]
fn an_option_at_its_default_value_replaces_the_recorded_one() {
    let out = Out::new();
    out.fuzz(NEEDY, "--selector system --runs 9 --os-version 15.0");
    let finding = &out.findings()["abort +[Needy system]"];
    assert_eq!(replay(finding, "").0, 1);
    assert_eq!(replay(finding, "--os-version 26.0").0, 0);
    assert_eq!(out.fuzz(NEEDY, "--selector system --runs 9").0, 1);
    assert_eq!(
        out.fuzz(NEEDY, "--selector system --runs 9 --os-version 26.0")
            .0,
        0
    );
}

#[test]
fn no_file_holds_a_secret_or_a_path_of_the_hosts() {
    let out = Out::new();
    let options = format!("--env TOKEN={SECRET} --env OBJC_PRINT_LOAD_METHODS=NO");
    let (status, text) = out.fuzz(NEEDY, &format!("--runs 1500 --max-sends 1 {options}"));
    assert_eq!(status, 1, "{text}");
    let all = everything(&out) + &text;
    assert!(all.contains("bad token $TOKEN in needy.m"), "{all}");
    assert!(all.contains("OBJC_PRINT_LOAD_METHODS"), "{all}");
    for leak in [SECRET, &hex::encode(SECRET), env!("CARGO_MANIFEST_DIR")] {
        assert!(!all.contains(leak), "{leak} in {all}");
    }
}

#[test]
fn a_moved_project_and_a_copied_folder_replay() {
    let root = Out::new();
    for checkout in ["first/src", "other/src"] {
        fs::create_dir_all(root.path(checkout)).unwrap();
        fs::copy(PACKET, root.path(checkout).join("packet.m")).unwrap();
    }
    let mut fuzzer = command(
        "fuzz",
        root.path("first/src/packet.m"),
        "--selector rename: --runs 1500",
    );
    assert_eq!(objemu(fuzzer.arg("--out").arg(root.path("first/out"))).0, 1);
    let mut names = root.files("first/out/findings").into_keys();
    let name = names.find(|it| it.ends_with(".json")).unwrap();
    let replay = |out: &str| replay(&root.path(out).join("findings").join(&name), "");
    for (from, to, out) in [
        ("first", "moved", "moved/out"),
        ("moved/out", "other/out", "other/out"),
    ] {
        fs::rename(root.path(from), root.path(to)).unwrap();
        let (status, text) = replay(out);
        assert_eq!(status, 1, "{text}");
    }
    fs::rename(root.path("other/out"), root.path("alone")).unwrap();
    let (status, text) = replay("alone");
    assert!(
        status == 125 && text.contains("src/packet.m; say where it is with --image"),
        "{text}"
    );
}

#[test]
fn a_folder_that_the_first_release_wrote_still_works() {
    let out = Out::new();
    fs::create_dir(out.path("findings")).unwrap();
    fs::copy(NEEDY, out.path("needy.m")).unwrap();
    for (name, contents) in [
        (
            "summary.json",
            include_str!("../fixtures/fuzz-summary-v1.json"),
        ),
        (
            "findings/env.json",
            include_str!("../fixtures/finding-env-v1.json"),
        ),
        (
            "findings/mount.json",
            include_str!("../fixtures/finding-mount-v1.json"),
        ),
    ] {
        fs::write(out.path(name), contents).unwrap();
    }
    assert_eq!(replay(&out.path("findings/env.json"), "").0, 1);
    let (status, text) = replay(&out.path("findings/mount.json"), "");
    assert!(status == 2 && text.contains("looked for /data"), "{text}");
    assert_eq!(out.fuzz(NEEDY, "--runs 0").0, 1);
    assert_eq!(out.summary()["findings"], serde_json::json!(["env"]));
}
