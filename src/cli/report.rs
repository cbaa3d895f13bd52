//! `objemu report`.

use super::Failure;

/// Write one offline page that shows a run.
#[derive(clap::Args)]
pub struct Report {}

impl Report {
    pub fn execute(self) -> Result<i32, Failure> {
        Err(Failure::usage("objemu report is not implemented"))
    }
}
