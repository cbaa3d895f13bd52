//! The two phases of a throw: find the handler, then run the cleanups on the way to it.

use std::mem::offset_of;

use bitflags::bitflags;
use bytemuck::{Pod, Zeroable};

use super::frame::{Frame, Walk};
use super::transfer::Transfer;
use crate::machine::{Backtrace, Machine, Next, Ptr, Result, Stop};

const ABI_VERSION: i32 = 1;
/// Marks a handler as a position among the thread's [`Guards`], rather than a stack pointer.
const HOST_HANDLER: u64 = 1 << 63;

/// `_Unwind_Exception`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Exception {
    /// Names the language and the runtime that threw.
    pub class: u64,
    pub cleanup: u64,
    unused: u64,
    /// What the first phase found.
    handler: u64,
}

impl Exception {
    pub fn new(class: u64, cleanup: u64) -> Self {
        Self {
            class,
            cleanup,
            ..Self::zeroed()
        }
    }
}

fn handler_of(exception: Ptr<Exception>) -> Ptr<u64> {
    exception.field(offset_of!(Exception, handler))
}

bitflags! {
    /// `_Unwind_Action`.
    #[derive(Clone, Copy)]
    pub struct Phase: u32 {
        const SEARCH = 1;
        const CLEANUP = 2;
        const HANDLER_FRAME = 4;
        const FORCED = 8;
    }
}

/// `_Unwind_Reason_Code`.
pub struct Reason;

impl Reason {
    pub const NONE: u32 = 0;
    pub const FOREIGN_EXCEPTION_CAUGHT: u32 = 1;
    pub const SEARCH_FAILED: u32 = 3;
    pub const END_OF_STACK: u32 = 5;
    pub const HANDLER_FOUND: u32 = 6;
    pub const INSTALL_CONTEXT: u32 = 7;
    pub const CONTINUE: u32 = 8;
}

/// The exceptions that host code catches.
#[derive(Clone, Copy)]
pub enum Handles {
    Matching(fn(&mut Machine, Ptr<Exception>) -> Result<bool>),
    /// For a handler that ends the process, and wants to report where the throw was.
    AllWithBacktrace,
}

#[derive(Clone)]
struct Guard {
    /// The stack pointer with which the catching host function was called.
    stack_pointer: u64,
    handles: Handles,
    thrown_at: Option<Backtrace>,
}

/// The thread's calls of [`catch`], outermost first.
#[derive(Clone, Default)]
struct Guards(Vec<Guard>);

pub struct Caught {
    pub exception: Ptr<Exception>,
    pub thrown_at: Option<Backtrace>,
}

/// Runs `body` as the `try` block of a handler in host code.
pub fn catch<T>(
    m: &mut Machine,
    handles: Handles,
    body: impl FnOnce(&mut Machine) -> Result<T>,
) -> Result<std::result::Result<T, Caught>> {
    let identity = begin_try(m, handles);
    let result = body(m);
    end_try(m, identity, result)
}

/// The part of [`catch`] before its body. Gives the handler's identity.
pub fn begin_try(m: &mut Machine, handles: Handles) -> u64 {
    let guard = Guard {
        stack_pointer: m.caller_stack_pointer(),
        handles,
        thrown_at: None,
    };
    let guards = &mut m.thread_state_mut::<Guards>().0;
    let identity = HOST_HANDLER | guards.len() as u64;
    guards.push(guard);
    identity
}

/// The part of [`catch`] after its body, which has given `result`.
pub fn end_try<T>(
    m: &mut Machine,
    identity: u64,
    result: Result<T>,
) -> Result<std::result::Result<T, Caught>> {
    let guard = m.thread_state_mut::<Guards>().0.pop();
    if let Err(Stop::Unwind(payload)) = result
        && let Transfer::Throw(exception) = Transfer::decode(payload)
        && handler_of(exception).read(m)? == identity
    {
        let thrown_at = guard.and_then(|guard| guard.thrown_at);
        return Ok(Err(Caught {
            exception,
            thrown_at,
        }));
    }
    result.map(Ok)
}

/// `_Unwind_RaiseException`. When there is a handler, the error is the throw. When there is none,
/// the stack is untouched and the result is a [`Reason`].
pub fn raise_exception(m: &mut Machine, exception: Ptr<Exception>) -> Result<u32> {
    match search(m, exception)? {
        Ok(handler) => {
            handler_of(exception).write(m, handler)?;
            Err(Transfer::Throw(exception).begin(m))
        }
        Err(reason) => Ok(reason),
    }
}

/// The first phase. Gives the handler, or the reason that there is none.
fn search(m: &mut Machine, exception: Ptr<Exception>) -> Result<std::result::Result<u64, u32>> {
    let mut walk = Walk::new(m);
    let mut unasked = m
        .thread_state::<Guards>()
        .map_or(0, |guards| guards.0.len());
    let mut is_in_host = true;
    loop {
        if is_in_host && ask_guards(m, exception, walk.caller_stack_pointer(), &mut unasked)? {
            return Ok(Ok(HOST_HANDLER | unasked as u64));
        }
        let Some(mut frame) = walk.next(m)? else {
            return Ok(Err(Reason::END_OF_STACK));
        };
        is_in_host = frame.is_host();
        match ask_personality(m, Phase::SEARCH, exception, &mut frame)? {
            Reason::CONTINUE => {}
            Reason::HANDLER_FOUND => return Ok(Ok(frame.registers.sp)),
            _ => return Ok(Err(Reason::SEARCH_FAILED)),
        }
    }
}

/// Whether the host function called with `stack_pointer` catches. `unasked` is then its guard.
fn ask_guards(
    m: &mut Machine,
    exception: Ptr<Exception>,
    stack_pointer: u64,
    unasked: &mut usize,
) -> Result<bool> {
    while let Some(index) = unasked.checked_sub(1) {
        let guard = m.thread_state_mut::<Guards>().0[index].clone();
        if guard.stack_pointer != stack_pointer {
            break;
        }
        *unasked = index;
        match guard.handles {
            Handles::Matching(matches) if !matches(m, exception)? => {}
            Handles::Matching(_) => return Ok(true),
            Handles::AllWithBacktrace => {
                m.thread_state_mut::<Guards>().0[index].thrown_at = Some(m.backtrace());
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// The second phase, as far as the next landing pad or host function.
pub(super) fn unwind(m: &mut Machine, exception: Ptr<Exception>) -> Result<Next> {
    let handler = handler_of(exception).read(m)?;
    let mut walk = Walk::new(m);
    while let Some(mut frame) = walk.next(m)? {
        if frame.is_host() {
            frame.registers.install_callee_saved(m);
            return Err(Transfer::Throw(exception).begin(m));
        }
        let is_handler = frame.registers.sp == handler;
        let mut phase = Phase::CLEANUP;
        phase.set(Phase::HANDLER_FRAME, is_handler);
        match ask_personality(m, phase, exception, &mut frame)? {
            Reason::CONTINUE if !is_handler => {}
            Reason::INSTALL_CONTEXT => {
                frame.registers.install(m);
                return Ok(Next::Jump(frame.registers.pc));
            }
            _ => break,
        }
    }
    Err(Stop::abort(
        "unwinding did not reach the exception's handler",
    ))
}

fn ask_personality(
    m: &mut Machine,
    phase: Phase,
    exception: Ptr<Exception>,
    frame: &mut Frame,
) -> Result<u32> {
    let personality = frame.function.personality;
    if personality == 0 {
        return Ok(Reason::CONTINUE);
    }
    let class = exception.read(m)?.class;
    with_context(m, frame, |m, context| {
        m.call(
            personality,
            (ABI_VERSION, phase.bits(), class, exception, context),
        )
    })
}

/// Lends `frame` to the guest, which may change it.
pub(super) fn with_context<T>(
    m: &mut Machine,
    frame: &mut Frame,
    body: impl FnOnce(&mut Machine, Ptr<Frame>) -> Result<T>,
) -> Result<T> {
    m.with_stack_bytes(size_of::<Frame>() as u64, |m, address| {
        let context = Ptr::new(address);
        context.write(m, *frame)?;
        let result = body(m, context)?;
        *frame = context.read(m)?;
        Ok(result)
    })
}

/// `_Unwind_DeleteException`.
pub fn delete_exception(m: &mut Machine, exception: Ptr<Exception>) -> Result<()> {
    match exception.read(m)?.cleanup {
        0 => Ok(()),
        cleanup => m.call(cleanup, (Reason::FOREIGN_EXCEPTION_CAUGHT, exception)),
    }
}
