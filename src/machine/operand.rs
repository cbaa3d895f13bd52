//! Decodes which memory a load or store touches, which Unicorn does not tell.

use super::cpu::Cpu;

pub(super) struct Operand {
    pub address: u64,
    pub len: u64,
}

impl Operand {
    /// With the registers from before the instruction. `None` if it is of no known form.
    pub fn of(instruction: u32, cpu: &Cpu) -> Option<Self> {
        let base = match field(instruction, 5, 5) {
            31 => cpu.sp(),
            register => cpu.x(register as usize),
        };
        let index = match field(instruction, 16, 5) {
            31 => 0,
            register => cpu.x(register as usize),
        };
        let (displacement, len) = decode(instruction, index)?;
        Some(Self {
            address: base.wrapping_add(displacement),
            len,
        })
    }
}

pub(super) fn field(instruction: u32, low: u32, count: u32) -> u32 {
    instruction >> low & ((1 << count) - 1)
}

/// What is added to the base register, and how many bytes are touched. `index` is the value of the
/// index register.
fn decode(instruction: u32, index: u64) -> Option<(u64, u64)> {
    let bits = |low, count| field(instruction, low, count);
    let signed = |low: u32, count: u32| {
        i64::from((instruction << (32 - low - count)) as i32 >> (32 - count)) as u64
    };
    if bits(25, 1) == 1 {
        return None;
    }
    let is_vector = bits(26, 1) == 1;
    let scale = bits(30, 2) + if is_vector { bits(23, 1) * 4 } else { 0 };
    let one = |displacement| Some((displacement, 1 << scale));
    match bits(27, 3) {
        0b001 if is_vector => Some((0, structure_len(instruction)?)),
        // An exclusive pair, or `casp`.
        0b001 if bits(21, 1) == 1 && bits(23, 1) == 0 => Some((0, 8 << bits(30, 1))),
        0b001 => one(0),
        // `ldapur` and `stlur`.
        0b011 if bits(24, 1) == 1 => one(signed(12, 9)),
        0b101 => {
            let scale = 2 + if is_vector { bits(30, 2) } else { bits(31, 1) };
            let is_post_indexed = bits(23, 2) == 1;
            let displacement = if is_post_indexed { 0 } else { signed(15, 7) };
            Some((displacement << scale, 2 << scale))
        }
        0b111 if bits(24, 1) == 1 => one(u64::from(bits(10, 12)) << scale),
        0b111 => match (bits(21, 1), bits(10, 2)) {
            // Post-indexed, or atomic.
            (0, 1) | (1, 0) => one(0),
            (0, _) => one(signed(12, 9)),
            (_, 2) => {
                let index = match bits(13, 3) {
                    0b010 => u64::from(index as u32),
                    0b110 => i64::from(index as i32) as u64,
                    _ => index,
                };
                one(index << (bits(12, 1) * scale))
            }
            // The base of `ldraa` and `ldrab` is signed.
            _ => None,
        },
        _ => None,
    }
}

/// For `ld1` to `ld4` and `st1` to `st4`.
fn structure_len(instruction: u32) -> Option<u64> {
    let bits = |low, count| field(instruction, low, count);
    if bits(24, 1) == 0 {
        let registers = match bits(12, 4) {
            0b0111 => 1,
            0b1000 | 0b1010 => 2,
            0b0100 | 0b0110 => 3,
            0b0000 | 0b0010 => 4,
            _ => return None,
        };
        return Some(registers * (8 << bits(30, 1)));
    }
    let elements = u64::from(bits(13, 1) << 1 | bits(21, 1)) + 1;
    let scale = match bits(14, 2) {
        // Loads that fill every lane.
        3 => bits(10, 2),
        2 => 2 + bits(10, 1),
        scale => scale,
    };
    Some(elements << scale)
}

#[cfg(test)]
mod tests {
    use dynasmrt::aarch64::Aarch64Relocation;
    use dynasmrt::{VecAssembler, dynasm};

    use super::decode;

    #[test]
    fn displacements_and_lengths_follow_the_addressing_mode() {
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
            ; ldxp w0, w2, [x1]
            ; ldrsh x0, [x1, 6]
            ; ldp q0, q1, [x1, 32]
            ; ldaddal w0, w2, [x1]
            ; ld1 {v0.b16 * 3}, [x1]
            ; st2 {v0.h * 2}[1], [x1]
            ; ld1r {v0.d2 * 1}, [x1]
            ; add x0, x1, x2
        );
        let found: Vec<(i64, u64)> = code
            .finalize()
            .unwrap()
            .chunks(4)
            .filter_map(|word| decode(bytemuck::pod_read_unaligned(word), 5))
            .map(|(displacement, len)| (displacement as i64, len))
            .collect();
        let (displacements, lens): (Vec<_>, Vec<_>) = found.into_iter().unzip();
        assert_eq!(
            displacements,
            [24, -4, 32, -16, 0, 0, 40, 0, 0, 6, 32, 0, 0, 0, 0]
        );
        assert_eq!(lens, [8, 4, 16, 16, 16, 8, 8, 8, 8, 2, 32, 4, 48, 4, 8]);
    }
}
