//! Where host code may go in place of `objc_msgSend`.
//!
//! The class's own cache decides, as it does for the messenger, so nothing is remembered here that a
//! swizzle or a subclass could make untrue.

use super::cache::cached_imp;
use super::check;
use super::profile::ImpEncoding;
use super::runtime::{profile, runtime};
use super::types::{Id, Sel};
use crate::machine::Machine;
use crate::machine::layout::STUBS;

/// The host function that a send would find in the cache; otherwise the messenger.
#[inline(never)]
pub fn send_target(m: &Machine, receiver: Id, selector: Sel) -> u64 {
    cached_host_function(m, receiver, selector).unwrap_or_else(|| runtime(m).messenger.send)
}

#[inline(always)]
fn cached_host_function(m: &Machine, receiver: Id, selector: Sel) -> Option<u64> {
    // Only the messenger authenticates what a bucket holds.
    let is_signed = matches!(profile(m).cache.imp_encoding, ImpEncoding::Signed { .. });
    if receiver.is_nil() || is_signed || !m.may_skip_system_code() || check::model(m).is_some() {
        return None;
    }
    let imp = cached_imp(m, receiver.class(m).ok()?, selector)?;
    STUBS.contains(&imp.0).then_some(imp.0)
}
