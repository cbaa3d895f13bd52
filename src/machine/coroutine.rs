//! Host code runs on one coroutine for each guest thread.
//!
//! A stub's hook switches to the coroutine, and the coroutine switches back when it wants guest
//! code run. So any host function can call the guest or block, in straight-line Rust, while the CPU
//! is never started inside itself.
//!
//! Both sides hold `&mut Machine`, and only one runs at a time. Each switch hands over a pointer
//! taken from the innermost borrow, which tells the compiler that the machine changes meanwhile.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use corosensei::{Coroutine, CoroutineResult, Yielder};

use super::host::memory::refusal;
use super::host::stack::HostStack;
use super::host::watch::Shield;
use super::{FaultKind, Machine, Result, Stop};

/// Host stack for each byte of guest stack. It is only reserved, not committed.
const HOST_STACK_FACTOR: usize = 32;
const MAX_HOST_STACK: usize = 256 << 20;
/// Room for the deepest stretch of host code that does not check.
const HOST_STACK_MARGIN: usize = 1 << 20;

/// What host code asks for when it switches away.
pub(super) enum Request {
    Run(u64),
    /// Let the scheduler choose a thread.
    Reschedule,
    Finished(Result<()>),
}

/// Why host code is switched to.
pub(super) enum Wakeup {
    Stub(u64),
    Scheduled,
    Stopped(Stop),
    /// An [`super::Express`] failed.
    Failed(Stop),
}

type Input = (*mut Machine, Wakeup);
type Output = (*mut Machine, Request);
type Running = Coroutine<Input, Output, Result<()>, HostStack>;

pub(super) struct HostCode {
    /// Absent while it runs, and when it has finished. Boxed, as each switch moves it out and in.
    coroutine: Option<Box<Running>>,
    /// Kept between runs, as mapping one costs far more than a call.
    spare_stack: Option<HostStack>,
    yielder: *const Yielder<Input, Output>,
    stack: Range<usize>,
    stack_limit: usize,
    /// It was left at no call of its own, so its frames cannot be unwound.
    is_abandoned: bool,
}

impl HostCode {
    pub fn new() -> Self {
        Self {
            coroutine: None,
            spare_stack: None,
            yielder: std::ptr::null(),
            stack: 0..0,
            stack_limit: 0,
            is_abandoned: false,
        }
    }

    #[inline]
    fn is_running(&self) -> bool {
        self.coroutine.is_none() && !self.yielder.is_null()
    }

    /// Drops the host frames of a run that has not finished.
    #[inline]
    pub fn drop_frames(&mut self) {
        if let Some(mut coroutine) = self.coroutine.take() {
            match std::mem::take(&mut self.is_abandoned) {
                // SAFETY: the frames are objemu's own, which lend nothing on the stack to another
                // thread. What they own is leaked.
                true => unsafe { coroutine.force_reset() },
                false => coroutine.force_unwind(),
            }
            self.yielder = std::ptr::null();
            self.spare_stack = Some(coroutine.into_stack());
        }
    }

    /// Readies `body` to run at the next [`Machine::resume`] of its thread.
    pub fn start(
        &mut self,
        guest_stack_size: u64,
        body: impl FnOnce(&mut Machine) -> Result<()> + 'static,
    ) -> Result<()> {
        let size = (guest_stack_size as usize * HOST_STACK_FACTOR)
            .clamp(8 * HOST_STACK_MARGIN, MAX_HOST_STACK);
        let stack = self.spare_stack.take().or_else(|| HostStack::new(size));
        let stack = stack.ok_or_else(refusal)?;
        self.stack = stack.usable();
        self.stack_limit = self.stack.start + HOST_STACK_MARGIN;
        self.coroutine = Some(Box::new(Coroutine::with_stack(
            stack,
            |yielder, (machine, _): Input| {
                // SAFETY: the machine is boxed, owns this coroutine, and is lent by `resume`.
                let machine = unsafe { &mut *machine };
                machine.thread.host_code.yielder = yielder;
                body(machine)
            },
        )));
        Ok(())
    }
}

impl Drop for HostCode {
    fn drop(&mut self) {
        self.drop_frames();
    }
}

type MainBody<'a> = dyn FnMut(&mut Machine) -> Result<()> + 'a;

impl Machine {
    /// Readies `body` on the main thread, which has the CPU, and lets `drive` run the threads. If that
    /// fails, the other threads and the main one's host frames are dropped.
    #[inline(always)]
    pub(super) fn with_main_body(
        &mut self,
        body: &mut MainBody,
        drive: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        // SAFETY: the coroutine has finished or been dropped when this function returns.
        let body = unsafe { std::mem::transmute::<&mut MainBody, &mut MainBody<'static>>(body) };
        let body: *mut MainBody = body;
        let stack_size = self.thread.stack_size();
        // SAFETY: as above.
        (self.thread.host_code).start(stack_size, move |m| unsafe { (*body)(m) })?;
        let outcome =
            catch_unwind(AssertUnwindSafe(|| drive(self))).unwrap_or_else(|_| Err(self.panicked()));
        if outcome.is_err() {
            self.drop_other_threads();
        }
        self.thread.host_code.drop_frames();
        outcome
    }

    /// Switches from the current thread's host code to the CPU or the scheduler.
    #[inline]
    pub(super) fn suspend(&mut self, request: Request) -> Wakeup {
        let host_code = &self.thread.host_code;
        if !host_code.is_running() {
            return Wakeup::Stopped(Stop::internal(
                "guest code was called outside Machine::enter",
            ));
        }
        let yielder = host_code.yielder;
        // SAFETY: the check above shows that this runs on the coroutine that owns the yielder.
        unsafe { &*yielder }.suspend((self, request)).1
    }

    /// Whether the code that asks, or that it has cut in on, is the current thread's host code.
    pub(super) fn is_in_host_function(&self) -> bool {
        let (marker, host_code) = (0u8, &self.thread.host_code);
        host_code.is_running() && host_code.stack.contains(&(&raw const marker).addr())
    }

    /// Ends the run with `stop`, and never returns.
    pub(super) fn abandon_host_function(&mut self, stop: Stop, shield: Shield) {
        let stop = self.with_backtrace(stop, self.thread.host_function);
        // The function may have been halfway through changing one of these, so none is ever dropped.
        std::mem::forget((self.states.clone(), self.thread.states.clone()));
        self.thread.host_code.is_abandoned = true;
        super::host::watch::note_look();
        drop(shield);
        self.suspend(Request::Finished(Err(stop)));
    }

    /// Switches to the current thread's host code. A panic there becomes an internal error, for
    /// one that reached Unicorn would abort the process.
    #[inline(always)]
    pub(super) fn resume(&mut self, wakeup: Wakeup) -> Request {
        let Some(mut coroutine) = self.thread.host_code.coroutine.take() else {
            return Request::Finished(Err(Stop::internal("a finished thread was resumed")));
        };
        let machine: *mut Self = self;
        let result = match catch_unwind(AssertUnwindSafe(|| coroutine.resume((machine, wakeup)))) {
            Ok(CoroutineResult::Yield((_, request))) => {
                self.thread.host_code.coroutine = Some(coroutine);
                return request;
            }
            Ok(CoroutineResult::Return(result)) => result,
            Err(_) => Err(self.panicked()),
        };
        self.thread.host_code.yielder = std::ptr::null();
        self.thread.host_code.spare_stack = Some(coroutine.into_stack());
        Request::Finished(result)
    }

    #[cold]
    pub(super) fn panicked(&self) -> Stop {
        let name = self
            .stub_name(self.thread.host_function)
            .unwrap_or("start-up");
        Stop::internal(format!("objemu failed in {name}; please report this"))
    }

    /// Fails as a stack overflow before the host's stack does. Host code that recurses on guest
    /// data calls this at each level.
    #[inline]
    pub fn check_host_stack(&self) -> Result<()> {
        let marker = 0u8;
        let host_code = &self.thread.host_code;
        if (&raw const marker).addr() < host_code.stack_limit && host_code.is_running() {
            return Err(Stop::fault(
                FaultKind::StackOverflow,
                "calls through the runtime nest too deeply",
            ));
        }
        Ok(())
    }
}
