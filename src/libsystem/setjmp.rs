//! `<setjmp.h>`.

use bytemuck::{Pod, Zeroable};

use crate::dyld::Exports;
use crate::machine::{FP, Machine, Ptr, Result};
use crate::unwind::{self, Registers};

/// The start of a `jmp_buf`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Saved {
    /// x19 to x29.
    x: [u64; 11],
    pc: u64,
    sp: u64,
    d: [u64; 8],
}

pub fn exports(e: &mut Exports) {
    for name in ["setjmp", "_setjmp", "sigsetjmp"] {
        e.function(name, setjmp);
    }
    for name in ["longjmp", "_longjmp", "siglongjmp"] {
        e.function(name, longjmp);
    }
}

fn setjmp(m: &mut Machine, buffer: Ptr<Saved>) -> Result<i32> {
    let Registers { x, sp, pc, d } = Registers::of_caller(m);
    let x = std::array::from_fn(|index| x[19 + index]);
    buffer.write(m, Saved { x, pc, sp, d }).map(|()| 0)
}

fn longjmp(m: &mut Machine, buffer: Ptr<Saved>, value: i32) -> Result<()> {
    let Saved { x, pc, sp, d } = buffer.read(m)?;
    let mut target = Registers {
        sp,
        pc,
        d,
        ..Registers::zeroed()
    };
    target.x[19..=FP].copy_from_slice(&x);
    target.x[0] = (value as u32).max(1).into();
    Err(unwind::long_jump(m, target))
}
