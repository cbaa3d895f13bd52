//! Atomic instructions at unaligned addresses. Apple's CPUs allow those that stay within 16 aligned
//! bytes (FEAT_LSE2), and Unicorn allows none, so they are done here.

use super::Machine;
use super::operand::{Operand, field};
use super::stop::{FaultKind, Result, Stop};

const GRANULE: u64 = 16;
const ZERO_REGISTER: u32 = 31;

impl Machine {
    pub(super) fn run_unaligned_atomic(&mut self, instruction: u32) -> Result<()> {
        let misaligned = || Stop::fault(FaultKind::BadAccess, "misaligned atomic access");
        let Operand { address, len } = Operand::of(instruction, &self.cpu)
            .filter(|operand| {
                operand.len <= 8 && operand.address % GRANULE + operand.len <= GRANULE
            })
            .ok_or_else(misaligned)?;
        let len = len as usize;
        let mut old = [0; 8];
        old[..len].copy_from_slice(self.mem.bytes(address, len as u64)?);
        let old = u64::from_le_bytes(old);
        let store =
            |m: &mut Self, value: u64| m.mem.write_bytes(address, &value.to_le_bytes()[..len]);
        let bits = |low, count| field(instruction, low, count);
        let (source, target) = (bits(16, 5), bits(0, 5));

        if instruction & 0x3f20_0c00 == 0x3820_0000 {
            let new = combine(bits(12, 4), old, self.gather(&[source], len), len);
            store(self, new.ok_or_else(misaligned)?)?;
            self.scatter(&[target], len, old);
            return Ok(());
        } else if bits(24, 6) != 0b00_1000 {
            return Err(misaligned());
        }
        let count = if bits(23, 1) == 0 && bits(21, 1) == 1 {
            2
        } else {
            1
        };
        if bits(21, 1) == 1 && (bits(23, 1) == 1 || bits(31, 1) == 0) {
            // `cas` and `casp`.
            let (expected, new) = (
                &[source, source + 1][..count],
                &[target, target + 1][..count],
            );
            let matches = self.gather(expected, len) == old;
            store(self, if matches { self.gather(new, len) } else { old })?;
            self.scatter(expected, len, old);
            return Ok(());
        }
        let registers = &[target, bits(10, 5)][..count];
        if bits(22, 1) == 1 {
            self.cpu.swap_exclusive_monitor([address, old])?;
            self.scatter(registers, len, old);
        } else {
            let holds = self.cpu.swap_exclusive_monitor([u64::MAX, 0])? == [address, old];
            if holds {
                store(self, self.gather(registers, len))?;
            }
            self.scatter(&[source], 4, (!holds).into());
        }
        Ok(())
    }

    /// The `len` bytes that one register, or a pair, would store.
    fn gather(&self, registers: &[u32], len: usize) -> u64 {
        let width = 8 * len / registers.len();
        let parts = registers
            .iter()
            .enumerate()
            .filter(|(_, register)| **register < ZERO_REGISTER);
        parts
            .map(|(index, &register)| {
                low_bits(self.cpu.x(register as usize), width) << (index * width)
            })
            .sum()
    }

    fn scatter(&mut self, registers: &[u32], len: usize, value: u64) {
        let width = 8 * len / registers.len();
        for (index, &register) in registers.iter().enumerate() {
            if register < ZERO_REGISTER {
                self.cpu
                    .set_x(register as usize, low_bits(value >> (index * width), width));
            }
        }
    }
}

fn low_bits(value: u64, count: usize) -> u64 {
    value & u64::MAX >> (64 - count)
}

/// `ldadd`, `ldclr`, `ldeor`, `ldset`, the signed and unsigned maximum and minimum, and `swp`.
fn combine(operation: u32, old: u64, value: u64, len: usize) -> Option<u64> {
    let signed = |value: &u64| (value << (64 - 8 * len)) as i64;
    Some(match operation {
        0 => old.wrapping_add(value),
        1 => old & !value,
        2 => old ^ value,
        3 => old | value,
        4 => std::cmp::max_by_key(old, value, signed),
        5 => std::cmp::min_by_key(old, value, signed),
        6 => old.max(value),
        7 => old.min(value),
        8 => value,
        _ => return None,
    })
}
