//! The logs that `--har-out` and `--drcov` give to all the guests of a command.

use std::path::PathBuf;
use std::sync::OnceLock;

use super::{Failure, say};
use crate::{DrcovLog, HarLog};

static LOG: OnceLock<HarLog> = OnceLock::new();
static COVERAGE: OnceLock<DrcovLog> = OnceLock::new();

pub fn shared_requests(path: PathBuf) -> HarLog {
    LOG.get_or_init(|| HarLog::new(path)).clone()
}

pub fn shared_coverage(path: PathBuf) -> DrcovLog {
    COVERAGE.get_or_init(|| DrcovLog::new(path)).clone()
}

/// Writes them, however the command ended.
pub fn save(status: i32) -> i32 {
    let saved = [
        LOG.get().map(HarLog::save),
        COVERAGE.get().map(DrcovLog::save),
    ];
    let failures = saved.into_iter().flatten().filter_map(Result::err);
    failures.fold(status, report)
}

/// The command's own failure comes first.
fn report(status: i32, message: String) -> i32 {
    say(format_args!("objemu: {message}"));
    match status {
        0 => Failure::cannot_load(message).status,
        _ => status,
    }
}
