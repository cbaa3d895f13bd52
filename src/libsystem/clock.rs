//! The guest's clocks, which all follow the machine's virtual time.

use crate::machine::Machine;

pub const NANOSECONDS_PER_SECOND: u64 = 1_000_000_000;
/// Every run begins at 2025-01-01 00:00:00 UTC. In nanoseconds since 1970.
pub const EPOCH: u64 = 1_735_689_600 * NANOSECONDS_PER_SECOND;
/// Each reading takes this long, so that a loop that polls the clock ends.
const READING_NANOSECONDS: u64 = 1000;

/// Nanoseconds since the process began.
pub fn uptime(m: &mut Machine) -> u64 {
    m.advance_clock(READING_NANOSECONDS);
    m.now()
}

/// Nanoseconds since 1970.
pub fn wall_clock(m: &mut Machine) -> u64 {
    EPOCH.saturating_add(uptime(m))
}
