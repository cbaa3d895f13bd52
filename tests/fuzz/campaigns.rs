//! Workers, shards, interruption and resumption.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use super::{Out, PACKET};

const SHORT: &str = "--budget 20000 --max-sends 8 --runs 1500";

#[test]
fn the_number_of_workers_changes_nothing() {
    let campaign = |arguments: &str| {
        let out = Out::new();
        out.fuzz(PACKET, &format!("{SHORT} {arguments}"));
        let mut summary = out.summary();
        assert!(summary["seconds"].take().is_f64());
        (out.files("findings"), out.files("corpus"), summary)
    };
    let alone = campaign("--jobs 1 --seed 5");
    assert!(!alone.0.is_empty());
    assert_eq!(alone, campaign("--jobs 3 --seed 5"));
    assert_ne!(alone.1, campaign("--jobs 1 --seed 6").1);
}

#[test]
fn shards_differ_and_merge_by_copying() {
    let (first, second) = (Out::new(), Out::new());
    first.fuzz(PACKET, &format!("{SHORT} --shard 1/2"));
    second.fuzz(PACKET, &format!("{SHORT} --shard 2/2"));
    assert_ne!(first.files("corpus"), second.files("corpus"));
    let edges = [&first, &second].map(|out| out.summary()["edges"].as_u64().unwrap());
    for part in ["corpus", "findings"] {
        for (name, contents) in second.files(part) {
            std::fs::write(first.path(part).join(name), contents).unwrap();
        }
    }
    let (status, text) = first.fuzz(PACKET, "--budget 20000 --runs 0");
    let merged = first.summary();
    assert_eq!(status, 1, "{text}");
    assert!(
        merged["edges"].as_u64() >= edges.into_iter().max(),
        "{merged}"
    );
    // A bug that both found has one name.
    assert_eq!(
        merged["findings"].as_array().unwrap().len() * 2,
        first.files("findings").len()
    );
}

#[test]
fn a_signal_loses_nothing_that_was_found() {
    for (signal, status) in [("-INT", Some(1)), ("-KILL", None)] {
        let out = Out::new();
        let mut fuzzer = out.fuzzer(PACKET, "--selector rename: --runs 1000000");
        let mut child = fuzzer
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap() == "found heap-overflow in -[Packet rename:]"));
        let kill = format!("kill {signal} {}", child.id());
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
        assert_eq!(child.wait().unwrap().code(), status);
        assert_eq!(out.titles(), ["heap-overflow -[Packet rename:]"]);
        assert_eq!(out.fuzz(PACKET, "--selector rename: --runs 0").0, 1);
    }
}

#[test]
fn a_damaged_corpus_file_is_named_and_left_alone() {
    let out = Out::new();
    out.fuzz(PACKET, "--class Ledger --runs 100");
    let kept = out.files("corpus");
    let misfit = r#"{"format":"objemu-fuzz-input","version":1,"steps":[
        {"method":"-[Ledger creditAll:]","arguments":[{"result":7},"nil"],"times":1}]}"#;
    std::fs::write(out.path("corpus/0.json"), misfit).unwrap();
    std::fs::write(out.path("corpus/1.json"), "{").unwrap();
    let (status, text) = out.fuzz(PACKET, "--class Ledger --runs 0");
    assert_eq!(status, 0, "{text}");
    assert!(
        text.contains("2 of the files in corpus are not used"),
        "{text}"
    );
    assert!(
        text.contains("0.json: its arguments do not fit -[Ledger creditAll:]"),
        "{text}"
    );
    assert_eq!(out.files("corpus").len(), kept.len() + 2);
    assert!(out.summary()["edges"].as_u64() > Some(0));
}

#[test]
fn a_writable_mount_is_refused() {
    let out = Out::new();
    let (status, text) = out.fuzz(
        PACKET,
        &format!("--mount {}:/data:rw", out.0.path().display()),
    );
    assert_eq!(status, 2);
    assert!(text.contains("writable mount"), "{text}");
}

#[test]
fn a_campaign_that_is_told_to_end_early_does_not_pass() {
    let out = Out::new();
    let mut fuzzer = out.fuzzer(PACKET, "--class Ledger --runs 1000000000000");
    let mut child = (fuzzer.stdout(Stdio::null()).stderr(Stdio::piped()).spawn()).unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().starts_with("fuzzing ")));
    let kill = format!("kill -TERM {}", child.id());
    assert!(
        Command::new("sh")
            .args(["-c", &kill])
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(
        out.summary()["unchecked"]
            .to_string()
            .contains("interrupted")
    );
}

#[test]
fn a_finding_that_cannot_be_read_is_no_pass_and_is_kept() {
    let out = Out::new();
    let arguments = "--selector rename: --runs 1500";
    out.fuzz(PACKET, arguments);
    let path = out.findings().pop_first().unwrap().1;
    std::fs::write(&path, "{").unwrap();
    let (status, text) = out.fuzz(PACKET, "--class Ledger --runs 100");
    assert!(
        status == 2 && text.contains("cannot tell whether findings/"),
        "{text}"
    );
    assert_eq!(out.fuzz(PACKET, arguments).0, 1);
    assert_eq!(std::fs::read_to_string(path).unwrap(), "{");
}
