//! `<signal.h>`. Signals come only from the guest itself, its alarm and its faulting instructions.

use std::ops::ControlFlow::{Break, Continue};

use bytemuck::{Pod, Zeroable};

use super::PID;
use super::errno::{EINVAL, ENOMEM, ESRCH, Fallible, system_call, with_errno};
use super::mach::{Exception, has_exception_port};
use crate::dyld::Exports;
use crate::machine::{
    Fault, FaultKind, Machine, Note, Ptr, Registers, Rest, Result, Stop, THREAD_STACK_SIZE, Wait,
};

const SIGILL: u32 = 4;
const SIGTRAP: u32 = 5;
const SIGABRT: u32 = 6;
const SIGKILL: u32 = 9;
const SIGBUS: u32 = 10;
const SIGSEGV: u32 = 11;
const SIGSTOP: u32 = 17;
/// Those that do not end a process. Nothing could continue a stopped guest, so it does not stop.
const HARMLESS: [u32; 10] = [16, SIGSTOP, 18, 19, 20, 21, 22, 23, 28, 29];
const UNBLOCKABLE: u32 = bit(SIGKILL) | bit(SIGSTOP);

/// To a fuzzer, a handler that takes more instructions is reporting a fault, and not mending it.
const RECOVERY_BUDGET: u64 = 200_000;

const DEFAULT: u64 = 0;
const IGNORE: u64 = 1;
const SA_RESTART: u32 = 0x2;
const SA_RESETHAND: u32 = 0x4;
const SA_NODEFER: u32 = 0x10;

const NAMES: [&str; 31] = [
    "Hangup",
    "Interrupt",
    "Quit",
    "Illegal instruction",
    "Trace/BPT trap",
    "Abort trap",
    "EMT trap",
    "Floating point exception",
    "Killed",
    "Bus error",
    "Segmentation fault",
    "Bad system call",
    "Broken pipe",
    "Alarm clock",
    "Terminated",
    "Urgent I/O condition",
    "Suspended (signal)",
    "Suspended",
    "Continued",
    "Child exited",
    "Stopped (tty input)",
    "Stopped (tty output)",
    "I/O possible",
    "Cputime limit exceeded",
    "Filesize limit exceeded",
    "Virtual timer expired",
    "Profiling timer expired",
    "Window size changes",
    "Information request",
    "User defined signal 1",
    "User defined signal 2",
];

/// `struct sigaction`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Action {
    handler: u64,
    mask: u32,
    flags: u32,
}

/// What a handler's second and third arguments point into.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Frame {
    // `siginfo_t`
    number: u32,
    details: [u32; 5],
    address: u64,
    more_details: [u64; 9],
    // `ucontext_t`
    user_context: [u64; 6],
    machine_context: u64,
    // What `mcontext_t` points at
    fault_address: u64,
    syndrome: u64,
    registers: Registers,
    status_and_vectors: [u64; 67],
}

#[derive(Clone, Default)]
struct Actions([Action; 32]);

/// A thread's signals, as sets of bits.
#[derive(Clone, Copy, Default)]
struct Masks {
    blocked: u32,
    pending: u32,
    /// `stack_t`. It is remembered, but handlers run on the thread's own stack.
    alternate_stack: [u64; 3],
}

const fn bit(number: u32) -> u32 {
    1 << (number - 1)
}

fn checked(number: u32) -> Fallible<u32> {
    if (1..=NAMES.len() as u32).contains(&number) {
        Ok(number)
    } else {
        Err(EINVAL.into())
    }
}

pub fn exports(e: &mut Exports) {
    e.function("signal", signal);
    e.function("sigaction", sigaction);
    e.function("alarm", alarm);
    e.function("sigprocmask", sigprocmask);
    e.function("pthread_sigmask", |m: &mut Machine, how, new, old| {
        Ok(if sigprocmask(m, how, new, old)? == 0 {
            0
        } else {
            EINVAL
        })
    });
    e.function("sigpending", |m: &mut Machine, out: Ptr<u32>| {
        let pending = masks(m).pending;
        out.write(m, pending).map(|()| 0)
    });
    e.function("sigaltstack", sigaltstack);
    e.function("sigvec", sigvec);
    e.function("raise", raise);
    e.function(
        "kill",
        |m: &mut Machine, process: i32, number| match process {
            0 | PID => raise(m, number),
            _ => super::set_errno(m, ESRCH).map(|()| -1),
        },
    );
    e.function("strsignal", |m: &mut Machine, number| {
        super::statics::reused_text(m, "strsignal", describe(number).as_bytes())
    });
    e.function("sigemptyset", |m: &mut Machine, set: Ptr<u32>| {
        set.write(m, 0).map(|()| 0)
    });
    e.function("sigfillset", |m: &mut Machine, set: Ptr<u32>| {
        set.write(m, !0).map(|()| 0)
    });
    e.function("sigaddset", |m: &mut Machine, set, number| {
        change_set(m, set, number, |set, bit| set | bit)
    });
    e.function("sigdelset", |m: &mut Machine, set, number| {
        change_set(m, set, number, |set, bit| set & !bit)
    });
    e.function("sigismember", |m: &mut Machine, set: Ptr<u32>, number| {
        with_errno(m, |m| {
            Ok(i32::from(set.read(m)? & bit(checked(number)?) != 0))
        })
    });
}

fn describe(number: u32) -> String {
    let name = NAMES
        .get(number.wrapping_sub(1) as usize)
        .unwrap_or(&"Unknown signal");
    format!("{name}: {}", number as i32)
}

fn masks(m: &mut Machine) -> &mut Masks {
    m.thread_state_mut()
}

fn action(m: &mut Machine, number: u32) -> &mut Action {
    &mut m.state_mut::<Actions>().0[number as usize]
}

fn change_set(
    m: &mut Machine,
    set: Ptr<u32>,
    number: u32,
    change: fn(u32, u32) -> u32,
) -> Result<i32> {
    with_errno(m, |m| {
        let bit = bit(checked(number)?);
        Ok(set.update(m, |set| *set = change(*set, bit)).map(|()| 0)?)
    })
}

fn install(m: &mut Machine, number: u32, new: Action) -> Fallible<Action> {
    if bit(checked(number)?) & UNBLOCKABLE != 0 {
        return Err(EINVAL.into());
    }
    m.on_fault(handle_fault)?;
    Ok(std::mem::replace(action(m, number), new))
}

fn signal(m: &mut Machine, number: u32, handler: u64) -> Result<i64> {
    with_errno(m, |m| {
        Ok(install(
            m,
            number,
            Action {
                handler,
                mask: 0,
                flags: SA_RESTART,
            },
        )?
        .handler as i64)
    })
}

fn sigaction(m: &mut Machine, number: u32, new: Ptr<Action>, old: Ptr<Action>) -> Result<i32> {
    with_errno(m, |m| {
        let previous = match new.is_null() {
            true => *action(m, checked(number)?),
            false => install(m, number, new.read(m)?)?,
        };
        Ok(old.write_unless_null(m, previous).map(|()| 0)?)
    })
}

fn sigaltstack(m: &mut Machine, new: Ptr<[u64; 3]>, old: Ptr<[u64; 3]>) -> Result<i32> {
    const DISABLE: u32 = 4;
    const SMALLEST: u64 = 32768;
    system_call(m, |m| {
        let previous = masks(m).alternate_stack;
        let wanted = (!new.is_null()).then(|| new.read(m)).transpose()?;
        old.write_unless_null(
            m,
            if previous[1] == 0 {
                [0, 0, DISABLE.into()]
            } else {
                previous
            },
        )?;
        if let Some([start, size, flags]) = wanted {
            masks(m).alternate_stack = match flags as u32 {
                DISABLE => [0; 3],
                0 if size < SMALLEST => return Err(ENOMEM.into()),
                0 => [start, size, 0],
                _ => return Err(EINVAL.into()),
            };
        }
        Ok(0)
    })
}

/// 4.2BSD's `sigaction`, whose flag for restarting has the opposite sense.
fn sigvec(m: &mut Machine, number: u32, new: Ptr<Action>, old: Ptr<Action>) -> Result<i32> {
    let flipped = |action: Action| Action {
        flags: action.flags ^ SA_RESTART,
        ..action
    };
    with_errno(m, |m| {
        let previous = match new.is_null() {
            true => *action(m, checked(number)?),
            false => install(m, number, flipped(new.read(m)?))?,
        };
        Ok(old.write_unless_null(m, flipped(previous)).map(|()| 0)?)
    })
}

fn sigprocmask(m: &mut Machine, how: i32, new: Ptr<u32>, old: Ptr<u32>) -> Result<i32> {
    const BLOCK: i32 = 1;
    const UNBLOCK: i32 = 2;
    const SET: i32 = 3;
    with_errno(m, |m| {
        let previous = masks(m).blocked;
        let blocked = match how {
            _ if new.is_null() => previous,
            BLOCK => previous | new.read(m)?,
            UNBLOCK => previous & !new.read(m)?,
            SET => new.read(m)?,
            _ => return Err(EINVAL.into()),
        };
        old.write_unless_null(m, previous)?;
        masks(m).blocked = blocked & !UNBLOCKABLE;
        Ok(deliver_pending(m).map(|()| 0)?)
    })
}

pub fn raise(m: &mut Machine, number: u32) -> Result<i32> {
    with_errno(m, |m| {
        if number != 0 {
            masks(m).pending |= bit(checked(number)?);
            deliver_pending(m)?;
        }
        Ok(0)
    })
}

/// When the alarm is due, on the virtual clock.
#[derive(Clone, Default)]
struct Alarm(Option<u64>);

/// Gives the seconds that the previous alarm had left. A thread of its own waits for this one.
fn alarm(m: &mut Machine, seconds: u32) -> Result<u32> {
    const SIGALRM: u32 = 14;
    const SECOND: u64 = 1_000_000_000;
    let (now, key) = (m.now(), crate::dyld::system_symbol(m, "alarm")?);
    let deadline = (seconds != 0).then(|| now.saturating_add(u64::from(seconds) * SECOND));
    let previous = std::mem::replace(&mut m.state_mut::<Alarm>().0, deadline);
    m.wake_all(key);
    if previous.is_none() && deadline.is_some() {
        let waiter = m.spawn(THREAD_STACK_SIZE, move |m| {
            Rest::END_OF_THREAD.retry(m, move |m, _| {
                match m.state::<Alarm>().and_then(|it| it.0) {
                    None => Ok(Break(())),
                    Some(due) if m.now() >= due => {
                        m.state_mut::<Alarm>().0 = None;
                        raise(m, SIGALRM).map(|_| Break(()))
                    }
                    deadline => Ok(Continue(Wait {
                        key,
                        what: "an alarm".to_owned(),
                        holder: None,
                        deadline,
                    })),
                }
            })
        })?;
        waiter.ok_or_else(|| Stop::abort("alarm: too many threads"))?;
    }
    Ok(previous.map_or(0, |due| due.saturating_sub(now).div_ceil(SECOND) as u32))
}

fn deliver_pending(m: &mut Machine) -> Result<()> {
    loop {
        let Masks {
            blocked, pending, ..
        } = *masks(m);
        if pending & !blocked == 0 {
            return Ok(());
        }
        let number = (pending & !blocked).trailing_zeros() + 1;
        masks(m).pending &= !bit(number);
        match action(m, number).handler {
            IGNORE => {}
            DEFAULT if HARMLESS.contains(&number) => {}
            DEFAULT => return Err(ended_by(m, number)),
            _ => call_handler(m, number, 0, &mut Registers::zeroed())?,
        }
    }
}

fn ended_by(m: &mut Machine, number: u32) -> Stop {
    let message = format!("the program raised a signal ({})", describe(number));
    match number {
        SIGABRT | SIGILL | SIGTRAP => Stop::abort(message),
        SIGSEGV | SIGBUS => Stop::fault(FaultKind::BadAccess, message),
        _ => match m.observe(|_| Ok(Note::FatalSignal(message))) {
            Ok(()) => {
                m.set_fatal_signal(Some(number as u8));
                Stop::Exit(128 + number as i32)
            }
            Err(stop) => stop,
        },
    }
}

fn call_handler(
    m: &mut Machine,
    number: u32,
    address: u64,
    registers: &mut Registers,
) -> Result<()> {
    let Action {
        handler,
        mask,
        flags,
    } = *action(m, number);
    if flags & SA_RESETHAND != 0 {
        *action(m, number) = Action::default();
    }
    let blocked = masks(m).blocked;
    let own = if flags & (SA_NODEFER | SA_RESETHAND) == 0 {
        bit(number)
    } else {
        0
    };
    masks(m).blocked |= (mask | own) & !UNBLOCKABLE;
    let outcome = m.with_stack_bytes(size_of::<Frame>() as u64, |m, start| {
        let frame = Frame {
            number,
            address,
            machine_context: start + std::mem::offset_of!(Frame, fault_address) as u64,
            fault_address: address,
            registers: *registers,
            ..Frame::zeroed()
        };
        m.mem.write(start, frame)?;
        let context = start + std::mem::offset_of!(Frame, user_context) as u64;
        m.call::<()>(handler, (number, start, context))?;
        *registers = m.mem.read::<Frame>(start)?.registers;
        Ok(())
    });
    // Also when the handler leaves by `longjmp`, which on Darwin restores the mask.
    masks(m).blocked = blocked;
    outcome
}

fn has_handler(m: &mut Machine, number: u32) -> bool {
    action(m, number).handler > IGNORE && masks(m).blocked & bit(number) == 0
}

/// Gives the guest's handler its turn, and then ends the guest.
pub fn abort(m: &mut Machine, reason: &str) -> Result<()> {
    if has_handler(m, SIGABRT) && !m.is_fuzzed() {
        call_handler(m, SIGABRT, 0, &mut Registers::zeroed())?;
    }
    Err(Stop::abort(reason))
}

fn handle_fault(m: &mut Machine, fault: &Fault, registers: &mut Registers) -> Result<bool> {
    let is_breakpoint = |instruction: u32| instruction & 0xffe0_001f == 0xd420_0000;
    let number = match (fault.kind, fault.address) {
        _ if crate::dyld::is_gap(m, fault) => return Ok(false),
        (FaultKind::BadAccess, Some(address)) if m.mem.pages.protection(address).is_none() => {
            SIGSEGV
        }
        (FaultKind::BadAccess, _) => SIGBUS,
        (FaultKind::Abort, _) if m.mem.read(registers.pc).is_ok_and(is_breakpoint) => SIGTRAP,
        (FaultKind::Abort, _) => SIGILL,
        _ => return Ok(false),
    };
    let exception = match number {
        SIGTRAP => Exception::Breakpoint,
        SIGILL => Exception::BadInstruction,
        _ => Exception::BadAccess,
    };
    // On a device, a port comes before any signal.
    if has_exception_port(m, exception) || !has_handler(m, number) {
        return Ok(false);
    }
    let address = fault.address.unwrap_or(registers.pc);
    let mut handle = |m: &mut Machine| call_handler(m, number, address, registers).map(|()| true);
    if !m.is_fuzzed() {
        return handle(m);
    }
    match m.within_budget(RECOVERY_BUDGET, handle) {
        Err(Stop::Fault(_) | Stop::Exit(_)) => Ok(false),
        recovered => recovered,
    }
}
