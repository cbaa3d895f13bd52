//! Fuzzes a binary's selectors, or the runtime's own dispatch.

pub mod dispatch;
pub mod selectors;

/// A seed for one case of a campaign. Near numbers give unrelated seeds.
fn mix(seed: u64, number: u64) -> u64 {
    let stir = |value: u64| fastrand::Rng::with_seed(value).u64(..);
    stir(stir(seed) ^ number)
}
