//! What every lock shares: a word that names its owner, and waits that can explain themselves.

use std::ops::ControlFlow::{Break, Continue};

use crate::dyld;
use crate::machine::{Machine, Ptr, Rest, Result, Stop, ThreadId, Wait};

const FIRST_THREAD_PORT: u32 = 0x1003;
/// A finished `once`. Headers test for it inline.
const DONE: u64 = !0;

/// A thread's Mach port. As on Darwin, it is what a lock that the thread holds contains.
pub fn port_of(thread: ThreadId) -> u32 {
    FIRST_THREAD_PORT.wrapping_add(thread.0 << 2)
}

pub fn own_port(m: &Machine) -> u32 {
    port_of(m.thread_id())
}

pub fn thread_of(port: u32) -> Option<ThreadId> {
    let offset = port.checked_sub(FIRST_THREAD_PORT)?;
    offset.is_multiple_of(4).then_some(ThreadId(offset >> 2))
}

/// Names a global by its symbol, and anything else by its address.
pub fn describe(m: &Machine, kind: &str, address: u64) -> String {
    match dyld::symbolicate(m, address).and_then(|place| Some((place.name?, place.start))) {
        Some((name, start)) if start == address => format!("the {kind} `{name}`"),
        Some((name, start)) => format!("the {kind} at `{name}`+{}", address - start),
        None => format!("the {kind} at {address:#x}"),
    }
}

/// A wait until the object at `address` is woken. `owner` is a thread's port, or zero.
pub fn wait_on(m: &Machine, kind: &str, address: u64, owner: u32, deadline: Option<u64>) -> Wait {
    Wait {
        key: address,
        what: describe(m, kind, address),
        holder: thread_of(owner),
        deadline,
    }
}

/// The abort of a system library that was misused.
pub fn client_bug(library: &str, message: impl std::fmt::Display) -> Stop {
    Stop::abort(format!("BUG IN CLIENT OF {library}: {message}"))
}

/// The guest object at `address`, whose `owner` word is zero or its holder's port.
#[derive(Clone, Copy)]
pub struct Lock {
    pub kind: &'static str,
    pub address: u64,
    pub owner: Ptr<u32>,
}

impl Lock {
    /// A lock that begins with its owner word.
    pub fn at(kind: &'static str, address: u64) -> Self {
        Self {
            kind,
            address,
            owner: Ptr::new(address),
        }
    }

    pub fn is_mine(self, m: &Machine) -> Result<bool> {
        Ok(self.owner.read(m)? == own_port(m))
    }

    pub fn try_acquire(self, m: &mut Machine) -> Result<bool> {
        if self.owner.read(m)? != 0 {
            return Ok(false);
        }
        self.owner.write(m, own_port(m))?;
        m.note_holder(self.address);
        Ok(true)
    }

    /// Gives `()` or zero, whichever the function that locks is to return.
    pub fn acquire<T: Default + 'static>(self, m: &mut Machine, rest: Rest<T>) -> Result<T> {
        rest.retry(m, move |m, _| {
            Ok(match self.try_acquire(m)? {
                true => Break(T::default()),
                false => Continue(wait_on(
                    m,
                    self.kind,
                    self.address,
                    self.owner.read(m)?,
                    None,
                )),
            })
        })
    }

    pub fn release(self, m: &mut Machine) -> Result<()> {
        self.owner.write(m, 0)?;
        m.wake_one(self.address);
        Ok(())
    }
}

/// Runs `body` unless some thread has, and waits for a thread that is running it.
pub fn once(
    m: &mut Machine,
    library: &'static str,
    state: Ptr<u64>,
    rest: Rest<()>,
    body: impl Fn(&mut Machine, Rest<()>) -> Result<()> + Copy + 'static,
) -> Result<()> {
    if state.read(m)? == DONE {
        return Ok(());
    }
    rest.chain(
        m,
        |m, rest| claim(m, library, state, rest),
        move |m, is_claimed, rest| match is_claimed {
            true => rest.finally(m, body, move |m, outcome| {
                if m.outlives(&outcome) {
                    m.wake_all(state.0);
                    state.write(m, 0)?;
                }
                outcome?;
                m.wake_all(state.0);
                state.write(m, DONE)
            }),
            false => Ok(()),
        },
    )
}

/// Gives whether the current thread is the one to run a `once`.
fn claim(
    m: &mut Machine,
    library: &'static str,
    state: Ptr<u64>,
    rest: Rest<bool>,
) -> Result<bool> {
    const KIND: &str = "once token";
    rest.retry(m, move |m, _| match state.read(m)? {
        DONE => Ok(Break(false)),
        0 => state.write(m, own_port(m).into()).map(|()| Break(true)),
        owner if owner == u64::from(own_port(m)) => {
            let token = describe(m, KIND, state.0);
            Err(client_bug(
                library,
                format_args!("trying to lock recursively: {token}"),
            ))
        }
        owner => Ok(Continue(wait_on(m, KIND, state.0, owner as u32, None))),
    })
}
