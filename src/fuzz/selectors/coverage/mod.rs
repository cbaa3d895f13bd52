//! `coverage.html`: what a campaign never reached, and what stood in the way.

mod frontier;
mod page;

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use super::constants::is_call;
use super::executor::Executor;
use super::input::Input;
use super::outcome::{HANG, Outcome};

pub use page::{MARK, page};

const MAX_REASONS_AT_A_SITE: usize = 4;

/// How runs have ended early.
#[derive(Default)]
pub struct Stops {
    /// The address and size of each block that they ran.
    pub blocks: FxHashSet<(u64, u32)>,
    /// Why a call did not return, by its address.
    pub calls: BTreeMap<u64, BTreeSet<String>>,
    /// How a run failed, by the innermost address in the user's code.
    pub failures: BTreeMap<u64, BTreeSet<String>>,
}

impl Stops {
    /// Those of one input.
    pub fn of(executor: &mut Executor, input: &Input) -> Self {
        let (outcome, log) = executor.run_logged(input);
        let mut stops = Self::default();
        let reason = match &outcome {
            Outcome::Passed | Outcome::Halted => return stops,
            Outcome::Failed(failure, _) => {
                let message = executor.secrets.hide(failure.message.clone());
                let reason = match failure.signature.kind {
                    HANG => "the budget ran out",
                    _ => message.lines().next().unwrap_or_default(),
                };
                let reason = reason.to_owned();
                stops.failures.insert(failure.site, [reason.clone()].into());
                reason
            }
            other => other.shortfall().map(|it| it.reason).unwrap_or_default(),
        };
        let memory = &executor.machine().mem;
        let starts = FxHashSet::from_iter(log.blocks.iter().map(|&(start, _)| start));
        for &(start, size) in &log.blocks {
            let end = start + u64::from(size);
            if !starts.contains(&end) && memory.read::<u32>(end - 4).is_ok_and(is_call) {
                stops.calls.insert(end - 4, [reason.clone()].into());
            }
        }
        stops.blocks = log.blocks;
        stops
    }

    pub fn add(&mut self, other: Self) {
        self.blocks.extend(other.blocks);
        for (ours, theirs) in [
            (&mut self.calls, other.calls),
            (&mut self.failures, other.failures),
        ] {
            for (address, reasons) in theirs {
                let known = ours.entry(address).or_default();
                if known.len() < MAX_REASONS_AT_A_SITE {
                    known.extend(reasons);
                }
            }
        }
    }
}
