//! `objemu replay`.

use super::Failure;

/// Run a finding again, with its trace.
#[derive(clap::Args)]
pub struct Replay {}

impl Replay {
    pub fn execute(self) -> Result<i32, Failure> {
        Err(Failure::usage("objemu replay is not implemented"))
    }
}
