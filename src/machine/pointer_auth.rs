//! Signs pointers as the CPU's `pac` instructions do, without running it.
//!
//! Addresses have 47 bits, as on a Mac. A code pointer's signature fills the bits above them, and a
//! data pointer's leaves the top byte alone. Bit 55 is never part of a signature.

use super::layout::strip_signature;
use super::stop::Access;
use super::{Machine, Result, Stop, qarma};

const CODE_EXTENSION: u64 = u64::MAX << 47;
const DATA_EXTENSION: u64 = CODE_EXTENSION & u64::MAX >> 8;
const UPPER_HALF: u64 = 1 << 55;
const FIRST_DATA_KEY: u8 = 2;

/// IA, IB, DA, DB and GA.
#[derive(Clone, Default)]
struct Keys([u128; 5]);

impl Machine {
    pub fn signs_pointers(&self) -> bool {
        self.state::<Keys>().is_some()
    }

    /// Turns the pointer-authentication instructions on, with keys drawn from the seed.
    pub fn enable_pointer_signing(&mut self) -> Result<()> {
        let mut random = fastrand::Rng::with_seed(self.seed);
        let keys = std::array::from_fn(|_| random.u128(1..));
        self.state_mut::<Keys>().0 = keys;
        self.cpu.set_pointer_keys(keys)?;
        self.cpu.enable_pointer_authentication()
    }

    /// `key` is 0 for IA, 1 for IB, 2 for DA and 3 for DB. Gives `pointer` itself while signing is off.
    pub fn sign(&self, pointer: u64, key: u8, modifier: u64) -> Result<u64> {
        let Some(Keys(keys)) = self.state() else {
            return Ok(pointer);
        };
        let secret = keys
            .get(usize::from(key))
            .ok_or_else(|| Stop::internal(format!("there is no pointer key {key}")))?;
        let extension = match key {
            ..FIRST_DATA_KEY => CODE_EXTENSION,
            _ => DATA_EXTENSION,
        };
        let top_bit = 1 << extension.ilog2();
        let canonical = match pointer & top_bit {
            0 => pointer & !extension,
            _ => pointer | extension,
        };
        let mut signature = qarma::encrypt(canonical, modifier, *secret);
        if canonical != pointer {
            // What is already signed, or is no pointer, must never authenticate.
            signature ^= top_bit;
        }
        let field = extension & !UPPER_HALF;
        Ok(canonical & !field | signature & field)
    }

    /// A bad access by the CPU, which says so when the pointer bears a failed check's error code.
    pub(super) fn bad_guest_access(&self, access: Access, address: u64) -> Stop {
        let mut stop = Stop::bad_access(access, address);
        let has_error_code = |extension: u64| {
            let top_bit: u64 = 1 << extension.ilog2();
            [top_bit >> 1, top_bit >> 2].contains(&(address & extension))
        };
        let has_failed = has_error_code(DATA_EXTENSION)
            || access == Access::Execute && has_error_code(CODE_EXTENSION);
        if let Stop::Fault(fault) = &mut stop
            && has_failed
            && self.signs_pointers()
        {
            let intended = Stop::bad_access(access, strip_signature(address));
            if let Stop::Fault(intended) = intended {
                fault.message = format!(
                    "pointer authentication failed before a {}",
                    intended.message
                );
            }
        }
        stop
    }
}

#[cfg(test)]
mod tests {
    use dynasmrt::DynasmApi;

    use super::super::{Console, MAIN_STACK_SIZE};
    use super::*;

    /// `pacia x0, x1`; the other keys follow at steps of 0x400.
    const PACIA: u32 = 0xdac1_0020;
    const RET: u32 = 0xd65f_03c0;

    #[test]
    fn signatures_are_those_of_the_cpu() {
        for (seed, is_on) in [(0, true), (7, true), (0, false)] {
            let mut m = Machine::new(Console::captured(Vec::new()), seed, MAIN_STACK_SIZE).unwrap();
            if is_on {
                m.enable_pointer_signing().unwrap();
            }
            let changed = m.enter(|m| {
                let (mut random, mut changed) = (fastrand::Rng::with_seed(1), 0);
                for key in 0..4 {
                    let function = m.assemble(|code| {
                        let start = code.function("sign");
                        code.ops.push_u32(PACIA + u32::from(key) * 0x400);
                        code.ops.push_u32(RET);
                        start
                    })?;
                    for mask in [!CODE_EXTENSION, !DATA_EXTENSION, u64::MAX].repeat(50) {
                        let (pointer, modifier) = (random.u64(..) & mask, random.u64(..));
                        let signed: u64 = m.call(function, (pointer, modifier))?;
                        assert_eq!(m.sign(pointer, key, modifier)?, signed);
                        assert_eq!(strip_signature(signed), strip_signature(pointer));
                        changed += u32::from(signed != pointer);
                    }
                }
                Ok(changed)
            });
            assert_eq!(changed.unwrap() > 0, is_on);
        }
    }
}
