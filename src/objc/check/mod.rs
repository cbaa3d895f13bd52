//! `--check`: tells the reference model what the guest does, and holds the runtime to its answers.
//!
//! Nothing here writes to the guest or counts toward a budget. Without `--check`, each function
//! returns at once.

#[cfg(test)]
pub mod bugs;
mod facts;
mod follow;
mod metadata;
mod report;

use super::profile::Release;
use super::types::{Class, Method};
use crate::machine::Machine;
use crate::macho::{Image, Platform};
use crate::model::{self, MethodId, Model, Rules};

pub use facts::*;
pub use follow::*;

/// How much has been held against the model.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Tally {
    pub hits: u64,
    pub misses: u64,
    pub initializes: u64,
    pub resolves: u64,
    pub loads: u64,
}

/// In the machine's state only under `--check`, where a checkpoint covers it.
#[derive(Clone, Default)]
struct Checker {
    model: Model,
    /// Every `Method` that the guest has been given.
    handles: imbl::HashMap<Method, MethodId>,
    /// Future classes, and those that Swift has moved, by the address that images know.
    moved: imbl::HashMap<Class, Class>,
    tally: Tally,
}

/// Call before the runtime is configured.
pub fn enable(m: &mut Machine, release: Release, main: &Image) {
    use Platform::*;
    let rules = Rules {
        release: match release {
            Release::V646 => model::Release::R646,
            Release::V756 => model::Release::R756,
            Release::V781 => model::Release::R781,
            Release::V818 => model::Release::R818,
            Release::V951 => model::Release::R951,
        },
        platform: match main.platform {
            MacOs | MacCatalyst | Other(_) => model::Platform::Mac,
            Ios => model::Platform::Ios,
            TvOs | WatchOs | VisionOs => model::Platform::OtherDevice,
            IosSimulator | TvOsSimulator | WatchOsSimulator | VisionOsSimulator => {
                model::Platform::Simulator
            }
        },
    };
    m.state_mut::<Checker>().model = Model::new(rules);
}

/// `None` without `--check`.
#[inline]
pub fn model(m: &Machine) -> Option<&Model> {
    m.state::<Checker>().map(|checker| &checker.model)
}

pub fn tally(m: &Machine) -> Tally {
    m.state::<Checker>()
        .map(|checker| checker.tally)
        .unwrap_or_default()
}

#[inline]
fn is_on(m: &Machine) -> bool {
    model(m).is_some()
}

#[inline]
fn checker(m: &mut Machine) -> Option<&mut Checker> {
    is_on(m).then(|| m.state_mut())
}
