//! The kinds of [`Stop::Unwind`], and how each carries on once it has left a host function.

use super::phases::{self, Exception};
use super::registers::Registers;
use crate::machine::layout::strip_signature;
use crate::machine::{HostFrame, Machine, Next, Ptr, Result, Stop};

const JUMP: u64 = 1 << 63;

#[derive(Clone, Copy)]
pub(super) enum Transfer {
    Throw(Ptr<Exception>),
    /// To this one of the thread's [`Jumps`].
    Jump(usize),
}

/// The targets of the jumps under way. A host function's cleanup may start another.
#[derive(Clone, Default)]
struct Jumps(Vec<Registers>);

impl Transfer {
    pub fn decode(payload: u64) -> Self {
        match payload {
            JUMP.. => Self::Jump((payload - JUMP) as usize),
            _ => Self::Throw(Ptr::new(payload)),
        }
    }

    pub fn begin(self, m: &mut Machine) -> Stop {
        m.on_unwind(carry_on);
        Stop::Unwind(match self {
            Self::Throw(exception) => strip_signature(exception.0),
            Self::Jump(index) => JUMP + index as u64,
        })
    }
}

/// Goes on in an outer frame of this thread, and runs no guest cleanup on the way.
pub fn long_jump(m: &mut Machine, target: Registers) -> Stop {
    let jumps = &mut m.thread_state_mut::<Jumps>().0;
    jumps.push(target);
    Transfer::Jump(jumps.len() - 1).begin(m)
}

fn carry_on(m: &mut Machine, payload: u64) -> Result<Next> {
    match Transfer::decode(payload) {
        Transfer::Throw(exception) => phases::unwind(m, exception),
        Transfer::Jump(index) => jump(m, index),
    }
}

fn jump(m: &mut Machine, index: usize) -> Result<Next> {
    let target = m.thread_state_mut::<Jumps>().0.get(index).copied();
    let target = target.ok_or_else(|| Stop::internal("a long jump lost its target"))?;
    let host_frame = m.innermost_host_frame();
    if host_frame < target.sp && target.sp <= m.thread_stack().end {
        return Err(match m.mem.read::<HostFrame>(host_frame)?.function {
            0 => Stop::abort("longjmp to a function that has returned"),
            _ => Transfer::Jump(index).begin(m),
        });
    }
    m.thread_state_mut::<Jumps>().0.truncate(index);
    target.install(m);
    Ok(Next::Jump(target.pc))
}
