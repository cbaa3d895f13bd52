//! What is done before the checkpoint to save time must change no verdict.

use super::Out;

const RESOLVING: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fuzz/resolving.m");

#[test]
fn a_resolver_is_asked_in_every_run() {
    let out = Out::new();
    let (status, text) = out.fuzz(RESOLVING, "--selector ask --runs 100");
    assert_eq!((status, out.titles()), (0, vec![]), "{text}");
    let summary = out.summary();
    let functions = summary["coverage"].as_array().unwrap();
    for resolver in ["resolveInstanceMethod:", "resolveClassMethod:"] {
        let name = format!("+[Resolving {resolver}]");
        assert!(functions.iter().any(|it| it["function"] == name), "{name}");
    }
}
