//! Explains why the CPU trapped.

use super::Machine;
use super::cpu::Trap;
use super::layout::PAGE_SIZE;
use super::stop::{Access, FaultKind, Stop};

pub(super) const UNDEFINED_INSTRUCTION: u32 = 1;
const SYSTEM_CALL: u32 = 2;
const DATA_ABORT: u32 = 4;
const BREAKPOINT: u32 = 7;

/// `mrs xN, cntfrq_el0`, `cntpct_el0` and `cntvct_el0`, without N.
const READ_COUNTER_FREQUENCY: u32 = 0xd53b_e000;
const READ_PHYSICAL_COUNTER: u32 = 0xd53b_e020;
const READ_VIRTUAL_COUNTER: u32 = 0xd53b_e040;

impl Machine {
    /// The address at which to carry on, when the trapping instruction can be done here.
    pub(super) fn handle_trap(&mut self, trap: Trap) -> Result<u64, Stop> {
        let pc = self.cpu.pc();
        let instruction = self.mem.read::<u32>(pc).unwrap_or(0);
        Err(match trap {
            Trap::Access(Access::Execute, _) => self.bad_guest_access(Access::Execute, pc),
            Trap::Access(access, page) => {
                self.bad_guest_access(access, self.address_within(page, instruction))
            }
            Trap::Exception(UNDEFINED_INSTRUCTION) => {
                // The real counters would leak the host's time.
                let value = match instruction & !31 {
                    READ_COUNTER_FREQUENCY => 1_000_000_000,
                    READ_PHYSICAL_COUNTER | READ_VIRTUAL_COUNTER => self.now(),
                    _ => {
                        return Err(Stop::abort(format!(
                            "illegal instruction {instruction:#010x}"
                        )));
                    }
                };
                if instruction & 31 != 31 {
                    self.cpu.set_x(instruction as usize & 31, value);
                }
                return Ok(pc + 4);
            }
            Trap::Exception(BREAKPOINT) => Stop::abort(format!(
                "trap instruction (brk #{:#x})",
                instruction >> 5 & 0xffff
            )),
            Trap::Exception(SYSTEM_CALL) => {
                Stop::unimplemented(format!("direct system call {}", self.cpu.x(16) as i64))
            }
            Trap::Exception(DATA_ABORT) => {
                Stop::fault(FaultKind::BadAccess, "misaligned atomic access")
            }
            Trap::Exception(number) => Stop::abort(format!("CPU exception {number}")),
        })
    }

    /// Unicorn tells only the page of a bad access; the instruction tells the rest.
    fn address_within(&self, page: u64, instruction: u32) -> u64 {
        let base = match instruction as usize >> 5 & 31 {
            31 => self.cpu.sp(),
            register => self.cpu.x(register),
        };
        let index = match instruction as usize >> 16 & 31 {
            31 => 0,
            register => self.cpu.x(register),
        };
        let address = base.wrapping_add(displacement(instruction, index));
        if address.wrapping_sub(page) < PAGE_SIZE {
            address
        } else {
            page
        }
    }
}

/// What a load or store adds to its base register; `index` is the value of its index register.
fn displacement(instruction: u32, index: u64) -> u64 {
    let bits = |low: u32, count: u32| instruction >> low & ((1 << count) - 1);
    let signed = |low: u32, count: u32| {
        i64::from((instruction << (32 - low - count)) as i32 >> (32 - count)) as u64
    };
    let is_vector = bits(26, 1) == 1;
    let scale = bits(30, 2) + if is_vector { bits(23, 1) * 4 } else { 0 };
    match bits(27, 3) {
        // A pair, unless post-indexed.
        0b101 if bits(23, 2) != 1 => {
            signed(15, 7) << (2 + if is_vector { bits(30, 2) } else { bits(31, 1) })
        }
        0b111 if bits(24, 1) == 1 => u64::from(bits(10, 12)) << scale,
        0b111 if bits(21, 1) == 0 && bits(10, 2) != 1 => signed(12, 9),
        0b111 if bits(21, 1) == 1 && bits(10, 2) == 2 => {
            let index = match bits(13, 3) {
                0b010 => u64::from(index as u32),
                0b110 => i64::from(index as i32) as u64,
                _ => index,
            };
            index << (bits(12, 1) * scale)
        }
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use dynasmrt::aarch64::Aarch64Relocation;
    use dynasmrt::{VecAssembler, dynasm};

    use super::displacement;

    #[test]
    fn displacements_follow_the_addressing_mode() {
        let mut code = VecAssembler::<Aarch64Relocation>::new(0);
        dynasm!(code
            ; .arch aarch64
            ; ldr x0, [x1, 24]
            ; ldur w0, [x1, -4]
            ; str q0, [x1, 32]
            ; stp x0, x1, [sp, -16]!
            ; ldp x0, x1, [x2], 16
            ; ldr x0, [x1], 8
            ; ldr x0, [x1, x2, lsl 3]
            ; ldxr x0, [x1]
        );
        let found: Vec<i64> = code
            .finalize()
            .unwrap()
            .chunks(4)
            .map(|word| displacement(bytemuck::pod_read_unaligned(word), 5) as i64)
            .collect();
        assert_eq!(found, [24, -4, 32, -16, 0, 0, 40, 0]);
    }
}
