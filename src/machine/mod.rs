//! The emulated process: CPU, memory, heap, threads, and calls between guest and host.
//!
//! All of the crate's `unsafe` is here.

#![allow(unsafe_code)]

pub mod abi;
mod assembler;
mod backtrace;
mod calls;
mod checkpoint;
mod console;
mod coroutine;
mod cpu;
mod direct;
mod edge_counts;
mod express;
mod feedback;
mod follow;
mod free_runs;
mod heap;
mod host;
mod host_function;
mod journal;
pub mod layout;
mod limits;
mod memory;
mod meter;
mod named_frames;
mod network;
mod observer;
mod operand;
mod output;
mod pages;
mod pointer;
mod pointer_auth;
mod qarma;
mod quarantine;
mod races;
mod recovery;
mod rest;
mod returns;
mod sanitizer;
mod scheduler;
mod scope;
mod state;
mod stop;
mod stubs;
mod supervisor;
mod system_calls;
#[cfg(test)]
mod tests;
mod thread_control;
mod threads;
pub mod timebase;
mod traps;
mod unaligned;
mod values;

pub use abi::{Place, Places, Shape};
pub use assembler::Assembler;
pub use backtrace::Backtrace;
pub use calls::HostFrame;
pub use console::Console;
pub use cpu::{FP, LR};
pub use express::Express;
pub use feedback::{BlockCounts, Comparison, EDGES, Log, MAX_OPERAND};
pub use host::allocator::Allocator;
pub use host::signals;
pub use host::watch::interrupt;
pub use host_function::{HostFunction, Next, OrJump, Outcome};
pub use journal::{Act, Actor, Entry};
pub use limits::{Deadline, check_interrupt};
pub use meter::Limits;
pub use named_frames::{
    MADE_UP_CODE, MADE_UP_FUNCTION_SIZE, NamedFrame, host_body, named_function,
};
pub use observer::{Note, Observer};
pub use output::{Shortcut, Sink, Tracer};
pub use pages::Protection;
pub use pointer::{CStr, Ptr};
pub use races::{Inspect, Touch, Use};
pub use recovery::Registers;
pub use rest::Rest;
pub use scheduler::{Wait, Woken};
pub use stop::{Access, Defect, Fault, FaultKind, Result, Stop};
pub use stubs::{Body, RETURN_TO_HOST, Role, function_body, method_body};
pub use supervisor::{Parked, Supervisor};
pub use system_calls::KernelReply;
pub use threads::{MAIN_STACK_SIZE, THREAD_STACK_SIZE, ThreadId};
pub use values::{Argument, ArgumentList, Arguments, Passed, VaList, Value, Variadic};

/// One guest process. It stays in the box that [`Machine::new`] gives, because suspended threads
/// point at it.
pub struct Machine {
    // Dropped in this order: the CPU must go before the memory that it maps.
    pub cpu: cpu::Cpu,
    pub mem: memory::Memory,
    pub console: Console,
    /// Set before anything runs, since traced code is assembled differently.
    pub tracer: Option<Tracer>,
    pub seed: u64,
    heap: heap::Heap,
    meter: meter::Meter,
    has_block_hook: bool,
    feedback: Option<Box<feedback::Feedback>>,
    stubs: Vec<stubs::Stub>,
    states: state::MachineStates,
    /// The thread that has the CPU.
    thread: Box<threads::Thread>,
    scheduler: scheduler::Scheduler,
    race_watcher: Option<races::Watcher>,
    unwind_handler: Option<calls::UnwindHandler>,
    supervisor: Option<Box<dyn Supervisor>>,
    checkpoint: Option<Box<checkpoint::Checkpoint>>,
}

impl Machine {
    pub fn new(console: Console, seed: u64, main_stack_size: u64) -> Result<Box<Self>> {
        let mut pages = pages::Pages::new()?;
        let thread =
            threads::Thread::new(&mut pages, ThreadId::MAIN, main_stack_size).ok_or_else(|| {
                Stop::cannot_load(format!("no room for a stack of {main_stack_size} bytes"))
            })?;
        let mut machine = Box::new(Self {
            cpu: cpu::Cpu::new(&mut pages)?,
            mem: memory::Memory { pages },
            console,
            tracer: None,
            seed,
            heap: heap::Heap::new(),
            meter: meter::Meter::new(seed),
            has_block_hook: false,
            feedback: None,
            stubs: Vec::new(),
            states: state::States::default(),
            thread,
            scheduler: scheduler::Scheduler::default(),
            race_watcher: None,
            unwind_handler: None,
            supervisor: None,
            checkpoint: None,
        });
        // The first stub is `RETURN_TO_HOST`, which is told by its address and never run.
        let added = machine.add_function("<return to host>", |_: &mut Self| Ok(()));
        machine.unless_refused(added)?;
        Ok(machine)
    }
}
