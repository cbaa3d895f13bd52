//! The timeout stops a guest inside one long call into the system.

use std::time::Duration;

use objemu::{Emulator, FaultKind, Options};

use crate::{ENDLESS, Folder, TRACED};

/// A slow host may not have come as far as the endless call, and then gets longer.
fn until_it_stops_at(place: &str, run: impl Fn(u64) -> String) {
    let mut reports = [1, 4, 16, 64].into_iter().map(run);
    assert!(reports.any(|report| report.contains(place)), "{place}");
}

#[test]
fn on_the_command_line() {
    let folder = Folder::new();
    for (what, place) in ENDLESS {
        until_it_stops_at(place, |seconds| {
            let script = format!("objemu run --timeout {seconds} {TRACED} guest -- {what}");
            let (status, output) = folder.run(&script);
            assert!(
                status == 124 && output.starts_with("objemu: timeout: "),
                "{output}"
            );
            output
        });
        folder.assert_trace_is_finished();
    }
}

#[test]
fn through_the_api() {
    let folder = Folder::new();
    for (what, place) in [ENDLESS[1], ENDLESS[3]] {
        until_it_stops_at(place, |seconds| {
            let mut options = Options::default();
            options.timeout = Some(Duration::from_secs(seconds));
            options.args.push(what.into());
            let mut emulator = Emulator::load(folder.path("guest"), options).unwrap();
            let error = emulator.run().unwrap_err();
            assert_eq!(error.kind(), FaultKind::Timeout);
            error.to_string()
        });
    }
}

#[test]
fn input_that_comes_late_is_read_whole() {
    let folder = Folder::new();
    let script =
        "(printf ab; sleep 1; head -c 100000 /dev/zero) | objemu run --timeout 200 guest -- count";
    folder.assert_ends(script, 0, &["100002 bytes"]);
}
