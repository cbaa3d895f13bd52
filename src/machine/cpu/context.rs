//! Saves and restores what a thread has in the CPU.
//!
//! Unicorn's own context has 12 KB, nearly all of it registers that a process cannot reach.

use std::ops::Range;

use super::{Cpu, failed};
use crate::machine::Result;

/// The parts of `env`, besides the vector registers, that differ between threads: the general
/// registers and the flags; the two thread pointers; the floating-point status and the exclusive monitor.
const PARTS: [Range<usize>; 4] = [64..568, 1296..1304, 1352..1360, 11856..12056];
/// Each vector register is the start of a scalable one.
const FIRST_VECTOR: usize = 3088;
const VECTOR_STRIDE: usize = 256;
const VECTORS: usize = 32;
const VECTOR_SIZE: usize = 16;
const SIZE: usize = {
    let (mut size, mut part) = (VECTORS * VECTOR_SIZE, 0);
    while part < PARTS.len() {
        size += PARTS[part].end - PARTS[part].start;
        part += 1;
    }
    size
};

pub enum Context {
    Parts(Box<[u8; SIZE]>),
    /// For a Unicorn whose layout is not known.
    Whole(unicorn_engine::Context),
}

/// Gives each part's offset in `env`, its offset in a context, and its length.
#[inline(always)]
fn for_each_part(mut visit: impl FnMut(usize, usize, usize)) {
    let mut saved = 0;
    for part in PARTS {
        visit(part.start, saved, part.len());
        saved += part.len();
    }
    for index in 0..VECTORS {
        let register = FIRST_VECTOR + index * VECTOR_STRIDE;
        visit(register, saved + index * VECTOR_SIZE, VECTOR_SIZE);
    }
}

impl Cpu {
    pub(in crate::machine) fn save(&self) -> Result<Context> {
        let mut context = match self.internals {
            Some(_) => Context::Parts(Box::new([0; SIZE])),
            None => Context::Whole(self.unicorn.context_alloc().map_err(failed)?),
        };
        self.save_into(&mut context).map(|()| context)
    }

    pub(in crate::machine) fn save_into(&self, context: &mut Context) -> Result<()> {
        match (context, &self.internals) {
            (Context::Whole(whole), _) => self.unicorn.context_save(whole).map_err(failed)?,
            (Context::Parts(parts), internals) => {
                let env = internals.as_ref().expect("this CPU made it").env.as_ptr();
                // SAFETY: the parts lie within `env`, which lives as long as the engine, and fill the context.
                for_each_part(|live, saved, len| unsafe {
                    (parts.as_mut_ptr().add(saved)).copy_from_nonoverlapping(env.add(live), len)
                });
            }
        }
        Ok(())
    }

    pub(in crate::machine) fn restore(&mut self, context: &Context) -> Result<()> {
        match (context, &self.internals) {
            (Context::Whole(whole), _) => self.unicorn.context_restore(whole).map_err(failed)?,
            (Context::Parts(parts), internals) => {
                let env = internals.as_ref().expect("this CPU made it").env.as_ptr();
                // SAFETY: as in `save_into`.
                for_each_part(|live, saved, len| unsafe {
                    (env.add(live)).copy_from_nonoverlapping(parts.as_ptr().add(saved), len)
                });
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::ffi::c_int;

    use unicorn_engine::RegisterARM64::{PC, TPIDR_EL0, TPIDRRO_EL0};

    use super::*;
    use crate::machine::pages::Pages;

    const SPECIAL: [c_int; 3] = [PC as c_int, TPIDR_EL0 as c_int, TPIDRRO_EL0 as c_int];

    /// Puts a value in each register that a process can change, and gives what they held.
    fn exchange(cpu: &mut Cpu, pattern: u64) -> Vec<u128> {
        let mut held = Vec::from_iter(cpu.status_registers().map(u128::from));
        cpu.set_status_registers(
            [0xf000_0000, 0x03c0_0000, 0x0800_009f].map(|it| it & pattern as u32),
        );
        held.push(cpu.sp().into());
        cpu.set_sp(pattern);
        for index in 0..31 {
            held.push(cpu.x(index).into());
            cpu.set_x(index, pattern ^ index as u64);
        }
        for index in 0..VECTORS {
            held.push(cpu.q(index));
            cpu.set_q(
                index,
                u128::from(pattern) << 64 | u128::from(!pattern ^ index as u64),
            );
        }
        for register in SPECIAL {
            held.push(cpu.get::<u64>(register).into());
            cpu.set(register, pattern ^ register as u64);
        }
        held.extend(
            cpu.swap_exclusive_monitor([pattern; 2])
                .unwrap()
                .map(u128::from),
        );
        held
    }

    #[test]
    fn a_context_holds_every_register_of_a_thread() {
        const PATTERN: u64 = 0x1234_5678_aaaa_aaaa;
        let mut pages = Pages::new().unwrap();
        let mut cpu = Cpu::new(&mut pages).unwrap();
        exchange(&mut cpu, PATTERN);
        let context = cpu.save().unwrap();
        assert!(matches!(context, Context::Parts(_)));
        let saved = exchange(&mut cpu, !PATTERN);
        cpu.restore(&context).unwrap();
        assert_eq!(exchange(&mut cpu, 0), saved);
    }
}
