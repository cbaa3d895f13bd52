//! The 24 MHz counter of Apple's CPUs, which is the unit of Mach time.

pub const FREQUENCY: u64 = 24_000_000;
/// A tick is this fraction of nanoseconds.
pub const NUMERATOR: u32 = 125;
pub const DENOMINATOR: u32 = 3;

/// The whole ticks in a time.
pub fn ticks(nanoseconds: u64) -> u64 {
    (u128::from(nanoseconds) * u128::from(DENOMINATOR) / u128::from(NUMERATOR)) as u64
}

/// The first nanosecond at which the counter shows `ticks`.
pub fn nanoseconds(ticks: u64) -> u64 {
    let exact = (u128::from(ticks) * u128::from(NUMERATOR)).div_ceil(DENOMINATOR.into());
    exact.try_into().unwrap_or(u64::MAX)
}
