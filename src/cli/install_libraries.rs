//! `objemu install-libraries`.

use super::{Failure, print};
use crate::libraries;

/// Download zlib, SQLite and libc++ for guests to use.
///
/// They are conda-forge's builds, pinned by version and SHA-256. They go in $OBJEMU_LIBRARIES, by
/// default ~/.cache/objemu/libraries. What is there already is checked, and replaced if damaged.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  objemu install-libraries
  objemu install-libraries --mirror file:///srv/conda-forge")]
pub struct InstallLibraries {
    /// Download from this copy of conda-forge
    #[arg(long, value_name = "URL")]
    mirror: Option<String>,
}

impl InstallLibraries {
    pub fn execute(self) -> Result<i32, Failure> {
        let folder = libraries::install(self.mirror.as_deref())
            .map_err(|message| Failure { status: 1, message })?;
        print(|out| {
            for package in libraries::packages() {
                writeln!(out, "{} {}", package.name, package.version)?;
            }
            writeln!(out, "installed in {}", folder.display())
        })?;
        Ok(0)
    }
}
