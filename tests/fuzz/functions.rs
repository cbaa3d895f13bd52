//! C functions, and libFuzzer's harness.

use super::{Out, command, objemu};

const FUNCTIONS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fuzz/functions.c");

fn replays(out: &Out) {
    for path in out.findings().values() {
        let (status, text) = objemu(&mut command("replay", path, ""));
        assert!(status == 1 && text.contains("\nreproduced: "), "{text}");
    }
}

#[test]
fn a_harness_is_initialized_and_fuzzed_unasked() {
    let out = Out::new();
    let (status, text) = out.fuzz(&out.library(FUNCTIONS), "--runs 2000");
    assert_eq!(status, 1, "{text}");
    assert_eq!(
        out.last_statement("heap-overflow LLVMFuzzerTestOneInput"),
        r#"LLVMFuzzerTestOneInput((void *)(char[4]){"FUZZ"}, 4);"#
    );
    replays(&out);
}

#[test]
fn a_function_is_named_or_given_by_its_prototype() {
    let out = Out::new();
    let image = out.library(FUNCTIONS);
    let fuzz = |function: &str| {
        objemu(
            out.fuzzer(&image, "--runs 2500")
                .args(["--function", function]),
        )
    };
    assert_eq!(fuzz("sum").0, 0);
    assert_eq!(fuzz("_last").0, 1);
    let (status, text) = fuzz(
        "extern double scale(struct context *, const char * _Nonnull unit, \
         unsigned long int furlongs, double factor, void (*done)(int, int));",
    );
    assert_eq!(
        out.titles(),
        ["abort scale", "heap-overflow last"],
        "{status} {text}"
    );
    let statement = out.last_statement("abort scale");
    assert!(
        statement.starts_with(r#"scale(NULL, "furlong", 5280, -"#),
        "{statement}"
    );
    replays(&out);

    for (function, problem) in [
        ("summ", "did you mean sum"),
        ("int sum(thing_t thing)", "'thing_t thing' is not known"),
        ("int sum(int", "expected ',' or ')'"),
        ("", "it has no name"),
    ] {
        let (status, text) = fuzz(function);
        assert!(status == 2 && text.contains(problem), "{text}");
    }
}
