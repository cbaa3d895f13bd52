//! A started SDK, with its threads, goes back to a checkpoint.

use objemu::{Emulator, Options};

use super::download::fetch;

/// Gives what `action` and the next seconds log, which is the same after every reset.
fn repeated_log(name: &str, start: &str, action: &str) -> String {
    let mut options = Options::default();
    options.capture_output = true;
    let mut emulator = Emulator::load(fetch(name), options).unwrap();
    emulator.eval(start).unwrap();
    emulator.checkpoint().unwrap();
    let runs = [(); 3].map(|()| {
        emulator.take_stderr();
        let result = emulator.eval(action).unwrap();
        emulator.eval("[NSThread sleepForTimeInterval:70]").unwrap();
        let log = String::from_utf8(emulator.take_stderr()).unwrap();
        emulator.reset().unwrap();
        format!("{result:?}\n{log}")
    });
    assert!(runs.iter().all(|run| *run == runs[0]), "{runs:#?}");
    runs[0].clone()
}

#[test]
fn sentry_with_its_crash_reporter_sends_a_message_after_each_reset() {
    let start = r#"[SentrySDK startWithOptions:@{@"dsn": @"https://key@sentry.example.com/1"}]"#;
    let action = r#"[[SentrySDK captureMessage:@"hello"] description]"#;
    let log = repeated_log("Sentry6", start, action);
    assert!(log.contains("Request failed"), "{log}");
}

#[test]
fn adjust_tracks_an_event_after_each_reset() {
    let start = r#"[Adjust appDidLaunch:[ADJConfig configWithAppToken:@"abcdefghijkl" environment:@"sandbox"]]"#;
    let action = r#"[Adjust trackEvent:[ADJEvent eventWithEventToken:@"abcdef"]]"#;
    let log = repeated_log("Adjust", start, action);
    assert!(log.contains("[Adjust]"), "{log}");
}
