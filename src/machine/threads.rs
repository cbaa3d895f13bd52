//! Guest threads: their stacks and their own data.

use std::ops::Range;

use super::coroutine::HostCode;
use super::cpu::{Context, Cpu, FP, LR};
use super::layout::{MAPPINGS, PAGE_SIZE};
use super::pages::Pages;
use super::races::Trail;
use super::rest::Remainder;
use super::scheduler::Standing;
use super::scope::Scope;
use super::state::ThreadStates;
use super::{FaultKind, Machine, Protection, Ptr, Result, Stop};

pub const MAX_THREADS: usize = 1024;
pub const MAIN_STACK_SIZE: u64 = 8 << 20;
pub const THREAD_STACK_SIZE: u64 = 512 << 10;
const GUARD_SIZE: u64 = 4 * PAGE_SIZE;

/// A thread's record is one page above its stack. As on Darwin, its thread-specific slots start
/// this far in, and `tpidrro_el0` points at them.
const SLOTS_OFFSET: u64 = 224;

/// Counts up from the main thread's 0, and is never reused.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ThreadId(pub u32);

impl ThreadId {
    pub const MAIN: Self = Self(0);
}

pub(super) struct Thread {
    pub id: ThreadId,
    pub stack: Range<u64>,
    pub host_code: HostCode,
    /// The stub of the innermost running host function.
    pub host_function: u64,
    /// How far that function has lowered the stack pointer for buffers.
    pub lent_bytes: u64,
    /// Where the innermost `HostFrame` lies.
    pub host_frame: u64,
    /// The registers, while another thread has the CPU.
    pub registers: Option<Context>,
    /// Where the thread was preempted in guest code.
    pub preempted_at: Option<u64>,
    /// How long the latest wait lasted, if it ran to its deadline.
    pub last_sleep: u64,
    pub trail: Trail,
    /// Inside [`Machine::without_preemption`].
    pub is_in_critical_section: bool,
    pub states: ThreadStates,
    pub scope: Scope,
    pub remainder: Remainder,
    /// A checkpoint has left it nothing but its remainder.
    pub needs_coroutine: bool,
    /// Neither it nor its wait has changed since the checkpoint or reset.
    pub is_as_held: bool,
    pub standing: Standing,
}

impl Thread {
    /// `None` when the address space has no room for the stack.
    pub fn new(pages: &mut Pages, id: ThreadId, stack_size: u64) -> Option<Box<Self>> {
        let stack_size = stack_size.max(1).checked_next_multiple_of(PAGE_SIZE)?;
        let mapping_size = stack_size.checked_add(GUARD_SIZE + PAGE_SIZE)?;
        let start = pages.map_within(MAPPINGS, mapping_size, Protection::empty())? + GUARD_SIZE;
        pages.protect(start, stack_size + PAGE_SIZE, Protection::READ_WRITE);
        Some(Box::new(Self {
            id,
            stack: start..start + stack_size,
            host_code: HostCode::new(),
            host_function: 0,
            lent_bytes: 0,
            host_frame: 0,
            registers: None,
            preempted_at: None,
            last_sleep: 0,
            trail: Trail::default(),
            is_in_critical_section: false,
            states: ThreadStates::default(),
            scope: Scope::default(),
            remainder: Remainder::default(),
            needs_coroutine: false,
            is_as_held: false,
            standing: Standing::Involved,
        }))
    }

    /// A copy of a parked thread that has no coroutine, made of the parts of `used`. The registers
    /// pass through the CPU.
    pub fn duplicate(&self, cpu: &mut Cpu, used: Option<Box<Self>>) -> Result<Box<Self>> {
        let (mut host_code, mut registers) = match used {
            Some(used) => (used.host_code, used.registers),
            None => (HostCode::new(), None),
        };
        host_code.drop_frames();
        if let Some(own) = &self.registers {
            cpu.restore(own)?;
        }
        match &mut registers {
            Some(registers) => cpu.save_into(registers)?,
            None => registers = Some(cpu.save()?),
        }
        Ok(Box::new(Self {
            stack: self.stack.clone(),
            host_code,
            registers,
            states: self.states.clone(),
            scope: self.scope.duplicate(),
            remainder: self.remainder.clone(),
            ..*self
        }))
    }

    pub fn stack_size(&self) -> u64 {
        self.stack.end - self.stack.start
    }

    #[inline]
    fn slot(&self, index: u64) -> Ptr<u64> {
        Ptr::new(self.stack.end + SLOTS_OFFSET).at(index)
    }

    pub fn unmap(&self, pages: &mut Pages) {
        pages.unmap(
            self.stack.start - GUARD_SIZE,
            GUARD_SIZE + self.stack_size() + PAGE_SIZE,
        );
    }
}

impl Machine {
    pub fn thread_id(&self) -> ThreadId {
        self.thread.id
    }

    pub fn thread_stack(&self) -> Range<u64> {
        self.thread.stack.clone()
    }

    /// One of the current thread's 2,000 thread-specific slots, which start as zero.
    #[inline]
    pub fn thread_slot(&self, index: u64) -> Ptr<u64> {
        self.thread.slot(index)
    }

    fn threads(&self) -> impl Iterator<Item = &Thread> {
        self.scheduler
            .parked
            .values()
            .chain([&self.thread])
            .map(Box::as_ref)
    }

    pub fn slot_of_every_thread(&self, index: u64) -> Vec<Ptr<u64>> {
        self.threads().map(|thread| thread.slot(index)).collect()
    }

    /// `None` once the thread has ended.
    pub fn stack_of(&self, id: ThreadId) -> Option<Range<u64>> {
        let thread = self.scheduler.parked.get(&id).unwrap_or(&self.thread);
        (thread.id == id).then(|| thread.stack.clone())
    }

    /// The address of a thread's first slot, or zero once it has ended.
    pub fn slots_of(&self, id: ThreadId) -> u64 {
        self.stack_of(id)
            .map_or(0, |stack| stack.end + SLOTS_OFFSET)
    }

    pub fn has_made_threads(&self) -> bool {
        self.meter.threads_made > 0
    }

    /// Points the CPU at the current thread's empty stack.
    pub(super) fn begin_thread(&mut self) {
        self.thread.host_function = 0;
        self.thread.lent_bytes = 0;
        self.thread.is_in_critical_section = false;
        self.thread.last_sleep = 0;
        self.cpu.set_sp(self.thread.stack.end);
        self.cpu.set_x(FP, 0);
        self.cpu.set_x(LR, 0);
        self.cpu.set_thread_pointer(self.thread_slot(0).0);
    }

    pub(super) fn stack_overflow(&self) -> Stop {
        let kilobytes = self.thread.stack_size() >> 10;
        Stop::fault(
            FaultKind::StackOverflow,
            format!("the thread's {kilobytes} KB stack is used up"),
        )
    }

    /// Whether a bad access at `address` came of running off the end of the stack.
    pub(super) fn is_past_stack(&self, address: u64) -> bool {
        let start = self.thread.stack.start;
        let lowest = self.cpu.sp().min(start).saturating_sub(PAGE_SIZE);
        self.cpu.sp() < start + PAGE_SIZE && (lowest.max(PAGE_SIZE)..start).contains(&address)
    }
}
