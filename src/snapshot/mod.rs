//! What a run did, in a form that can be stored and compared: `objemu snap` and `objemu diff`.

mod align;
mod difference;
mod escape;
mod format;
mod meaning;
mod normalize;
mod programs;
#[cfg(any(test, fuzzing))]
pub mod properties;
mod recorder;
mod run;
mod settings;
mod step;
mod store;
#[cfg(test)]
mod tests;

pub use difference::Difference;
pub use programs::{Target, files_of, find_targets};
pub use run::{check_kinds, run};
pub use settings::Settings;
pub use store::{EXTENSION, Unreadable, load, load_saved, save};

use step::Step;

/// The most lines in a trace, once repeats are folded, and in the output.
const MAX_LINES: usize = 10_000_000;
/// The most text in a trace.
const MAX_BYTES: usize = 1 << 30;

#[derive(Debug, Default, PartialEq)]
pub struct Snapshot {
    pub settings: Settings,
    steps: Vec<Step>,
    /// A saved trace has none.
    outcome: Option<Outcome>,
}

#[derive(Debug, Default, PartialEq)]
struct Outcome {
    stdout: Vec<u8>,
    stderr: Vec<u8>,
    status: i32,
    /// Why the guest died. These are objemu's words, which may change, so they are not compared.
    fault: Option<String>,
}

impl Snapshot {
    /// Leaves out fills, growth and flushes, and whether each send hit.
    pub fn drop_cache_events(&mut self) {
        self.steps = step::without_caches(&self.steps);
    }

    /// How the guest died, if it did not exit by itself.
    pub fn death(&self) -> Option<String> {
        let Outcome { status, fault, .. } = self.outcome.as_ref()?;
        Some(format!(
            "it ends with status {status} ({})",
            fault.as_ref()?
        ))
    }

    pub fn is_saved_trace(&self) -> bool {
        self.outcome.is_none()
    }

    /// A sentence for each option that differs. Of its options, a saved trace tells only the release.
    pub fn option_changes_since(&self, old: &Self) -> Vec<String> {
        let mut changes = self.settings.changes_since(&old.settings);
        if self.is_saved_trace() || old.is_saved_trace() {
            changes.retain(|change| change.starts_with("--runtime "));
        }
        changes
    }
}
