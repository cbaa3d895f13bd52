//! `objemu snap`.

use super::Failure;

/// Compare runs with stored snapshots.
#[derive(clap::Args)]
pub struct Snap {}

impl Snap {
    pub fn execute(self) -> Result<i32, Failure> {
        Err(Failure::usage("objemu snap is not implemented"))
    }
}
