//! libobjc.

use crate::dyld::Exports;
use crate::machine::{Fault, Machine, Result, Role};

/// A release of objc4.
#[derive(Debug, Clone, Copy, Default, clap::ValueEnum)]
pub enum Release {
    /// objc4-781.
    #[default]
    #[value(name = "781")]
    V781,
}
impl std::fmt::Display for Release {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("781")
    }
}
pub fn exports(e: &mut Exports) {
    e.library("/usr/lib/libobjc.A.dylib", Role::Ordinary);
}
pub fn configure(_: &mut Machine, _: Release, _: &crate::macho::Image, _: bool) -> Result<()> {
    Ok(())
}
pub fn start(_: &mut Machine) -> Result<()> {
    Ok(())
}
pub fn explain_fault(_: &mut Machine, _: &mut Fault) {}
pub fn recent_sends(_: &mut Machine) -> Vec<String> {
    Vec::new()
}
pub fn known_imp_name(_: &mut Machine, _: u64) -> Option<String> {
    None
}
