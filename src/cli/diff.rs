//! `objemu diff`.

use super::Failure;

/// Compare two programs or two saved traces.
#[derive(clap::Args)]
pub struct Diff {}

impl Diff {
    pub fn execute(self) -> Result<i32, Failure> {
        Err(Failure::usage("objemu diff is not implemented"))
    }
}
