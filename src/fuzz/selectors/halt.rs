//! When a campaign must end, and the limits that make a running guest heed that.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use crate::machine::{Limits, Machine, Result};

/// How long after the end the failures that were seen before it may still be examined.
pub const GRACE: Duration = Duration::from_millis(900);
const NEVER: u64 = u64::MAX;

pub struct Halt {
    started: Instant,
    /// In nanoseconds from the start.
    end: AtomicU64,
    is_interrupted: AtomicBool,
}

fn nanoseconds(time: Duration) -> u64 {
    time.as_nanos().try_into().unwrap_or(NEVER)
}

impl Halt {
    pub fn after(time: Option<Duration>) -> Arc<Self> {
        Arc::new(Self {
            started: Instant::now(),
            end: time.map_or(NEVER, nanoseconds).into(),
            is_interrupted: false.into(),
        })
    }

    /// Makes now the end.
    pub fn interrupt(&self) {
        self.is_interrupted.store(true, Ordering::Relaxed);
        let now = nanoseconds(self.started.elapsed());
        self.end.fetch_min(now, Ordering::Relaxed);
    }

    pub fn is_interrupted(&self) -> bool {
        self.is_interrupted.load(Ordering::Relaxed)
    }

    fn end(&self) -> u64 {
        self.end.load(Ordering::Relaxed)
    }

    /// Until `grace` after the end, if there is one.
    pub fn left(&self, grace: Duration) -> Option<Duration> {
        let end = Some(self.end()).filter(|&end| end != NEVER)?;
        Some((Duration::from_nanos(end) + grace).saturating_sub(self.started.elapsed()))
    }

    pub fn has_come(&self) -> bool {
        self.left(Duration::ZERO) == Some(Duration::ZERO)
    }
}

/// Hands out one machine's budgets, and adds up what is used of them.
pub struct Pacer {
    pub halt: Arc<Halt>,
    /// How long after the end a run may go on.
    pub grace: Cell<Duration>,
    /// The end from which the machine's timeout was set.
    end: Cell<u64>,
    instructions: Cell<u64>,
}

impl Pacer {
    pub fn new(halt: Arc<Halt>) -> Self {
        Self {
            halt,
            grace: Cell::default(),
            end: Cell::new(NEVER),
            instructions: Cell::new(0),
        }
    }

    /// Starts counting from zero.
    pub fn begin(&self, m: &mut Machine, budget: u64) -> Result<()> {
        self.set_timeout(m);
        self.instructions.set(0);
        self.renew(m, budget)
    }

    fn set_timeout(&self, m: &mut Machine) {
        self.end.set(self.halt.end());
        m.set_limits(Limits {
            budget: None,
            timeout: self.halt.left(self.grace.get()),
        });
    }

    pub fn renew(&self, m: &mut Machine, budget: u64) -> Result<()> {
        self.instructions.set(self.spent(m));
        if self.end.get() != self.halt.end() {
            self.set_timeout(m);
        }
        m.renew_budget(budget)
    }

    pub fn spent(&self, m: &Machine) -> u64 {
        self.instructions.get() + m.executed()
    }
}
