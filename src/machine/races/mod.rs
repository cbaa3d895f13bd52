//! Finds two threads that are about to use one object or variable at the same moment.
//!
//! A thread that calls a watched host function may be held at its entry, which is no more than a
//! preemption just before the call. If another thread then comes to the same place, nothing orders
//! the two. So no lock has to be known, and the guest's own atomics count like any other.

mod holds;
mod loads;

use std::rc::Rc;

use super::backtrace::Backtrace;
use super::coroutine::Wakeup;
use super::layout::is_user_code;
use super::{Body, Machine, Result, Stop};

pub(super) use holds::Holds;

const BR_X16: u32 = 0xd61f_0200;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Read,
    /// Of an object's contents.
    Change,
    /// Of a variable, releasing nothing: a thread that reads it meanwhile comes to no harm.
    Store,
    /// Of a variable, releasing the object that it held.
    Replace,
}

impl Use {
    fn conflicts_with(self, other: Self) -> bool {
        !matches!(
            (self, other),
            (Self::Read, Self::Read | Self::Store) | (Self::Store, Self::Read)
        )
    }

    fn verb(self) -> &'static str {
        match self {
            Self::Read => "reads",
            Self::Change => "changes",
            Self::Store | Self::Replace => "sets",
        }
    }
}

/// What a host function is about to do.
#[derive(Clone, Copy)]
pub struct Touch {
    /// The address of the object or variable.
    pub place: u64,
    pub kind: Use,
    /// Such a use seldom races, so it is held briefly.
    pub is_routine: bool,
    /// Names the place, as in "the NSMutableArray at 0x180300000".
    pub describe: fn(&Machine, u64) -> String,
}

/// Looks at the arguments of a host function before it runs.
pub type Inspect = fn(&mut Machine) -> Option<Touch>;

/// Chooses the host functions to watch, by name.
pub type Watcher = fn(&str) -> Option<Inspect>;

/// Where the latest two blocks of the user's ended, since host code last called the guest.
#[derive(Clone, Copy, Default)]
pub(super) struct Trail([u64; 2]);

impl Machine {
    /// Call it before any host function has been given an address.
    pub fn find_races(&mut self, watcher: Watcher) {
        self.race_watcher = Some(watcher);
    }

    #[inline(always)]
    pub fn is_watching_races(&self) -> bool {
        self.race_watcher.is_some() && !self.scheduler.parked.is_empty()
    }

    pub(super) fn watched(&self, name: &str, body: Body) -> Body {
        let Some(inspect) = self.race_watcher.and_then(|watcher| watcher(name)) else {
            return body;
        };
        Rc::new(move |m| {
            if m.is_watching_races()
                && let Some(touch) = inspect(m)
            {
                m.check_use(touch.place, touch.kind)?;
                // Host code counts on not being preempted in the calls that it makes itself.
                if m.thread.trail.0[0] != 0 && !m.thread.is_in_critical_section {
                    m.consider_holding(touch)?;
                }
            }
            body(m)
        })
    }

    /// For host code that reads an object's contents with no message sent.
    #[inline]
    pub fn note_read(&self, object: u64) -> Result<()> {
        match self.scheduler.holds.is_empty() {
            true => Ok(()),
            false => self.check_use(object, Use::Read),
        }
    }

    fn check_use(&self, place: u64, kind: Use) -> Result<()> {
        let mut held = self.scheduler.holds.accesses();
        match held.find(|(touch, _)| touch.place == place && touch.kind.conflicts_with(kind)) {
            Some(other) => Err(self.race(other, kind, self.backtrace_with_tail_caller())),
            None => Ok(()),
        }
    }

    /// Follows the block hook. Gives whether the block may run.
    #[inline(always)]
    pub(super) fn watch_block(&mut self, address: u64, size: u32) -> bool {
        !self.is_watching_races() || !is_user_code(address) || self.check_block(address, size)
    }

    #[inline(never)]
    fn check_block(&mut self, address: u64, size: u32) -> bool {
        let end = address + u64::from(size);
        self.thread.trail = Trail([end, self.thread.trail.0[0]]);
        let Some(other) = self.scheduler.holds.accesses().find(|(touch, _)| {
            touch.kind == Use::Replace && loads::is_loaded(self, address..end, touch.place)
        }) else {
            return true;
        };
        let backtrace = Backtrace::capture(self, self.thread.id, address);
        let stop = self.race(other, Use::Read, backtrace);
        self.scheduler.deferred = Some(self.resume(Wakeup::Failed(stop)));
        false
    }

    /// An optimized setter or block jumps to the host function, and so leaves no frame.
    fn backtrace_with_tail_caller(&self) -> Backtrace {
        let mut backtrace = self.backtrace();
        let last_branch = self.thread.trail.0.into_iter().find_map(|end| {
            let branch: u32 = self.mem.read(end.checked_sub(4)?).ok()?;
            // That one ends the linker's stub.
            (branch != BR_X16).then_some((end, branch))
        });
        if let Some((end, branch)) = last_branch
            && branch >> 26 == 0b101
        {
            backtrace.callers.splice(..0, backtrace.link.replace(end));
        }
        backtrace
    }

    #[cold]
    fn race(&self, (touch, theirs): (Touch, &Backtrace), kind: Use, ours: Backtrace) -> Stop {
        let access = |backtrace: &Backtrace, kind: Use| {
            let function = self.stub_name(backtrace.pc).unwrap_or("a load");
            let (thread, verb) = (backtrace.thread.0, kind.verb());
            format!("{function} on thread {thread} {verb} it")
        };
        let mut stop = Stop::abort(format!(
            "data race on {}: {} while {}",
            (touch.describe)(self, touch.place),
            access(&ours, kind),
            access(theirs, touch.kind)
        ));
        if let Stop::Fault(fault) = &mut stop {
            fault.backtraces = vec![ours, theirs.clone()];
        }
        stop
    }
}
