//! What one thread can learn of another, and do to it.

use rustc_hash::FxHashMap;

use super::{Machine, Parked, Registers, Rest, Result, ThreadId};

#[derive(Clone, Default)]
pub(super) struct Suspension {
    count: u32,
    /// The scheduler chose the thread meanwhile, so it can run once it is resumed.
    pub is_due: bool,
}

/// The nanoseconds for which each live thread has had the CPU, up to the present turn.
#[derive(Clone, Default)]
struct Turns {
    spent: FxHashMap<ThreadId, u64>,
    began: u64,
}

/// All of a thread's registers.
pub struct ThreadState {
    pub general: Registers,
    pub vectors: [u128; 32],
    /// NZCV, FPCR and FPSR.
    pub status: [u32; 3],
}

impl Machine {
    /// The live threads, oldest first.
    pub fn thread_ids(&self) -> Vec<ThreadId> {
        let mut ids: Vec<_> = self.scheduler.parked.keys().copied().collect();
        ids.insert(
            ids.partition_point(|&id| id < self.thread.id),
            self.thread.id,
        );
        ids
    }

    pub fn has_ever_run(&self, id: ThreadId) -> bool {
        id.0 <= self.meter.threads_made
    }

    /// The current thread returns from this only once it is resumed.
    pub fn suspend_thread(&mut self, id: ThreadId, rest: Rest<()>) -> Result<()> {
        let suspension = self.scheduler.suspensions.entry(id).or_default();
        suspension.count = suspension.count.saturating_add(1);
        match id == self.thread.id {
            true => rest.yield_now(self),
            false => Ok(()),
        }
    }

    /// Undoes one suspension, and gives whether there was one.
    pub fn resume_thread(&mut self, id: ThreadId) -> bool {
        let Some(suspension) = self.scheduler.suspensions.get_mut(&id) else {
            return false;
        };
        suspension.count -= 1;
        if suspension.count == 0 {
            let was_due = suspension.is_due;
            self.scheduler.suspensions.remove(&id);
            self.scheduler.runnable.extend(was_due.then_some(id));
        }
        true
    }

    pub fn suspension_count(&self, id: ThreadId) -> u32 {
        (self.scheduler.suspensions.get(&id)).map_or(0, |it| it.count)
    }

    pub(super) fn end_turn(&mut self, has_finished: bool) {
        let (id, now) = (self.thread.id, self.busy_time());
        let turns = self.state_mut::<Turns>();
        let spent = now.saturating_sub(std::mem::replace(&mut turns.began, now));
        match has_finished {
            true => _ = turns.spent.remove(&id),
            false => *turns.spent.entry(id).or_default() += spent,
        }
    }

    /// One thread's part of [`Self::busy_time`].
    pub fn busy_time_of(&self, id: ThreadId) -> u64 {
        let turns = self.state::<Turns>();
        let earlier = turns.and_then(|it| it.spent.get(&id)).map_or(0, |&it| it);
        let present = (self.busy_time()).saturating_sub(turns.map_or(0, |it| it.began));
        earlier + if id == self.thread.id { present } else { 0 }
    }

    /// A thread inside a host function is at that function's stub.
    pub fn state_of_thread(&mut self, id: ThreadId) -> Result<ThreadState> {
        let place = self.parked_threads().find(|(other, _)| *other == id);
        let pc = match place {
            Some((_, Parked::Preempted(pc) | Parked::Waiting(pc))) => pc,
            None if id == self.thread.id => self.thread.host_function,
            // It has not begun.
            None => {
                let sp = self.stack_of(id).map_or(0, |stack| stack.end);
                return Ok(ThreadState {
                    general: Registers {
                        x: [0; 31],
                        sp,
                        pc: 0,
                    },
                    vectors: [0; 32],
                    status: [0; 3],
                });
            }
        };
        self.with_registers_of(id, |cpu| ThreadState {
            general: Registers {
                x: std::array::from_fn(|index| cpu.x(index)),
                sp: cpu.sp(),
                pc,
            },
            vectors: std::array::from_fn(|index| cpu.q(index)),
            status: cpu.status_registers(),
        })
    }
}
