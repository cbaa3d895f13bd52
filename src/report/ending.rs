//! How the run ended, and where.

use serde::Serialize;

use super::recording::Recording;
use crate::Error;

#[derive(Serialize)]
pub struct Ending {
    status: i32,
    /// Unless the guest exited by itself.
    death: Option<Death>,
}

#[derive(Serialize)]
struct Death {
    kind: &'static str,
    /// Its first line gives the cause.
    report: String,
    /// What marks it among the calls, for each thread that has a part in it.
    rows: Vec<usize>,
}

/// A signal that ended the guest with no report.
pub struct Signal {
    pub message: String,
    pub thread: u32,
    pub depth: u32,
}

impl Ending {
    /// Also marks a death in the recording.
    pub fn of(outcome: &Result<i32, Error>, recording: &mut Recording) -> Self {
        let signal = recording.progress.signal.take();
        let mut death = |kind, report: String, places: &[(u32, u32)]| {
            let cause = report.lines().next().unwrap_or_default();
            let places = if places.is_empty() { &[(0, 0)] } else { places };
            let rows = recording.mark_death(cause, places);
            Death { kind, report, rows }
        };
        match outcome {
            Ok(status) => Self {
                status: *status,
                death: signal.map(|signal| {
                    let report = format!("signal: {}", signal.message);
                    death("signal", report, &[(signal.thread, signal.depth)])
                }),
            },
            Err(error) => Self {
                status: error.kind().exit_status(),
                death: Some(death(error.kind().name(), error.to_string(), &error.places)),
            },
        }
    }
}
