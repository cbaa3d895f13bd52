//! Assembles objemu's own guest code.

use std::collections::BTreeMap;

use dynasmrt::aarch64::Aarch64Relocation;
use dynasmrt::{DynasmApi, VecAssembler};

use super::layout::SYSTEM_CODE;
use super::{Machine, Result, Stop};

/// Code under construction; give `ops` to `dynasm!`.
pub struct Assembler {
    pub ops: VecAssembler<Aarch64Relocation>,
    start: u64,
    names: Vec<(u64, &'static str)>,
}

#[derive(Clone, Default)]
struct CodeNames(BTreeMap<u64, &'static str>);

impl Assembler {
    pub fn here(&self) -> u64 {
        self.start + self.ops.offset().0 as u64
    }

    /// Starts a function that backtraces call `name`, and gives its address.
    pub fn function(&mut self, name: &'static str) -> u64 {
        self.names.push((self.here(), name));
        self.here()
    }

    /// `b` to a stub or other system code.
    pub fn branch(&mut self, target: u64) {
        self.relative(0x1400_0000, target);
    }

    /// `bl` to a stub or other system code.
    pub fn call(&mut self, target: u64) {
        self.relative(0x9400_0000, target);
    }

    fn relative(&mut self, opcode: u32, target: u64) {
        let words = target.wrapping_sub(self.here()) >> 2;
        self.ops.push_u32(opcode | words as u32 & 0x03ff_ffff);
    }

    /// Puts a constant in a general register.
    pub fn load(&mut self, register: u32, value: u64) {
        const MOVZ: u32 = 0xd280_0000;
        const MOVK: u32 = 0xf280_0000;
        for part in 0..4 {
            let bits = u32::from((value >> (16 * part)) as u16);
            if part == 0 || bits != 0 {
                let opcode = if part == 0 { MOVZ } else { MOVK };
                self.ops
                    .push_u32(opcode | part << 21 | bits << 5 | register);
            }
        }
    }
}

impl Machine {
    /// Installs the code that `write` assembles, and passes on its result.
    pub fn assemble<T>(&mut self, write: impl FnOnce(&mut Assembler) -> T) -> Result<T> {
        let start = self.next_code_address();
        let mut assembler = Assembler {
            ops: VecAssembler::new(start as usize),
            start,
            names: Vec::new(),
        };
        let result = write(&mut assembler);
        let code = assembler
            .ops
            .finalize()
            .map_err(|error| Stop::internal(error.to_string()))?;
        self.alloc_code(code.len() as u64)?;
        self.mem.patch_bytes(start, &code)?;
        self.state_mut::<CodeNames>().0.extend(assembler.names);
        Ok(result)
    }

    /// The name and start of the assembled function that holds `address`.
    pub fn assembled_function(&self, address: u64) -> Option<(&'static str, u64)> {
        if !(SYSTEM_CODE.start..self.next_code_address()).contains(&address) {
            return None;
        }
        let (&start, &name) = self.state::<CodeNames>()?.0.range(..=address).next_back()?;
        Some((name, start))
    }
}
