//! Work that an input leaves behind.

use super::{Out, command, objemu};

const LEFTOVERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fuzz/leftovers.m");

#[test]
fn a_bug_in_work_that_is_left_behind_is_found_and_replayed() {
    let out = Out::new();
    let arguments = "--class Late --runs 400 --max-sends 2 --budget 20000";
    let (status, text) = out.fuzz(LEFTOVERS, arguments);
    assert_eq!(status, 1, "{text}");
    assert_eq!(
        out.titles(),
        [
            "bad-access -[Late _performed]",
            "bad-access -[Late afterAnHour]",
            "bad-access -[Late behindAFastTimer]",
            "bad-access -[Late hopping]",
            "bad-access -[Late onMainQueue]",
            "bad-access -[Late operation]",
            "bad-access -[Late sleepingThread]",
            "bad-access -[Late thirdTick]",
            "bad-access -[Late whileAlive]",
            "hang -[Late stuck]",
            "message-to-freed-object -[Late unretained]",
        ]
    );
    for (title, status) in [
        ("bad-access -[Late afterAnHour]", 139),
        ("bad-access -[Late whileAlive]", 139),
        ("message-to-freed-object -[Late unretained]", 139),
    ] {
        let path = &out.findings()[title];
        let (replayed, text) = objemu(&mut command("replay", path, "--no-trace"));
        assert!(replayed == 1 && text.contains("\nreproduced: "), "{text}");
        let program = format!(
            "#import \"{LEFTOVERS}\"\n#import \"{}\"\nint main(void) {{ reproduce(); }}",
            path.with_extension("m").display()
        );
        std::fs::write(out.path("main.m"), program).unwrap();
        let (ran, text) = objemu(&mut command("run", out.path("main.m"), "--sanitize"));
        assert_eq!(ran, status, "{text}");
    }
}

#[test]
fn work_that_rightly_never_ends_is_no_hang() {
    let out = Out::new();
    let arguments = "--class Endless --runs 100 --max-sends 3 --budget 20000";
    let (status, text) = out.fuzz(LEFTOVERS, arguments);
    assert_eq!((status, out.titles()), (0, vec![]), "{text}");
    let summary = out.summary();
    assert!(summary["left_off"].as_u64() > Some(0), "{summary}");
    assert_eq!(summary["never_returned"], serde_json::json!([]));
}

#[test]
fn a_bug_in_work_that_start_up_leaves_behind_is_found() {
    let (status, text) = Out::new().fuzz(LEFTOVERS, "--class Early --runs 10");
    assert!(
        status == 1 && text.contains("bad-access in +[Early initialize]"),
        "{text}"
    );
}
