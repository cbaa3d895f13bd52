//! `objemu fuzz`.

use super::Failure;

/// Fuzz an image's selectors.
#[derive(clap::Args)]
pub struct Fuzz {}

impl Fuzz {
    pub fn execute(self) -> Result<i32, Failure> {
        Err(Failure::usage("objemu fuzz is not implemented"))
    }
}
