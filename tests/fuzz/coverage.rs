//! The coverage page, and minimising a corpus.

use std::fs;

use super::{Out, PACKET};

const COVERED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fuzz/covered.m");

#[test]
fn the_page_says_what_stood_in_the_way() {
    let out = Out::new();
    let image = out.library(COVERED);
    out.fuzz(&image, "--runs 200");
    let page = fs::read_to_string(out.path("coverage.html")).unwrap();
    let about = |function: &str| {
        let mut parts = page.split("<details class=function").skip(1);
        let part = parts.find(|it| it.contains(&format!("</svg><code>{function}</code>")));
        part.unwrap_or_else(|| panic!("{function}\n{page}"))
    };
    for (function, clue) in [
        ("+[Covered locked]", "the branch was"),
        ("+[Covered locked]", "clue>isEqualToString:<"),
        ("+[Covered locked]", "&lt;script&gt;alert(1)"),
        ("+[Covered gapped]", "the call never returned"),
        ("+[Covered gapped]", "direct system call 155"),
        ("+[Covered raising]", "Oops: &lt;/p&gt;&lt;img"),
    ] {
        assert!(
            about(function).contains(clue),
            "{clue}\n{}",
            about(function)
        );
    }
    let (_, idle) = page.rsplit_once("Functions that never ran").unwrap();
    let (idle, whole) = idle.split_once("Wholly reached").unwrap();
    assert!(
        idle.contains("guarded") && whole.contains("+[Covered answer]"),
        "{page}"
    );
    assert!(!page.contains("<script") && !page.contains("<img"));

    fs::write(out.path("coverage.html"), "mine").unwrap();
    let (_, text) = out.fuzz(&image, "--runs 0");
    assert!(text.contains("no coverage page replaces it"), "{text}");
    assert_eq!(
        fs::read_to_string(out.path("coverage.html")).unwrap(),
        "mine"
    );
}

#[test]
fn a_minimised_corpus_has_the_same_edges_and_loses_no_file() {
    let out = Out::new();
    let image = out.library(PACKET);
    out.fuzz(&image, "--class Ledger --runs 1500 --max-sends 8");
    fs::write(out.path("corpus/damaged.json"), "{").unwrap();
    out.fuzz(&image, "--class Ledger --runs 0");
    let (before, edges) = (out.files("corpus"), out.summary()["edges"].clone());
    let (status, text) = out.fuzz(&image, "--class Ledger --minimize-corpus");
    assert_eq!((status, &out.summary()["edges"]), (0, &edges), "{text}");
    let mut after = out.files("corpus");
    assert!(
        after.len() < before.len() * 2 / 3 && after.contains_key("damaged.json"),
        "{text}"
    );
    after.extend(out.files("spare"));
    assert_eq!(after, before);
}
