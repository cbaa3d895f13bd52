//! Says what a blocked thread's host code has left to do, so that a checkpoint can hold the thread.
//!
//! Rust frames cannot be copied. So host code that may block for long, or that calls guest code
//! which may, is also written down as a [`Rest`]: closures that can be run any number of times. A
//! thread whose every frame has one needs its coroutine no more, and carries on from those alone.

use std::ops::ControlFlow::{self, Break, Continue};
use std::rc::Rc;

use super::abi::Places;
use super::calls::{Caller, HostFrame};
use super::threads::Thread;
use super::values::Parameter;
use super::{Machine, Next, Outcome, Result, Stop, ThreadId, Wait, Woken};

type Steps<T> = Rc<dyn Fn(&mut Machine, Result<T>) -> Result<Next>>;

/// All that the running host function does once it has a `T`. It gets the first one by listing it as
/// its last parameter.
///
/// **Whoever passes a `Rest` on returns that call's result unchanged.** Anything that is to follow
/// goes in the closure of a method here, which runs it in the ordinary way too. Code that does more
/// passes [`Self::UNKNOWN`], and a checkpoint is refused while a thread is inside it.
pub struct Rest<T>(Kind<T>);

enum Kind<T> {
    Unknown,
    Last(fn(&mut Machine, Result<T>) -> Result<Next>),
    Steps(Steps<T>),
}

impl<T> Clone for Rest<T> {
    fn clone(&self) -> Self {
        Self(match &self.0 {
            Kind::Unknown => Kind::Unknown,
            Kind::Last(last) => Kind::Last(*last),
            Kind::Steps(steps) => Kind::Steps(steps.clone()),
        })
    }
}

impl<T: Outcome> Parameter for Rest<T> {
    const ENCODED: (&'static str, u64) = ("", 0);

    /// A checkpoint never finds the main thread in a call, so that thread pays nothing.
    #[inline]
    fn take(m: &Machine, _: &mut Places) -> Result<Self> {
        if m.thread.id == ThreadId::MAIN || T::RESULT_SHAPE.is_indirect() {
            return Ok(Self(Kind::Unknown));
        }
        Ok(Self(Kind::Last(|m, result| result?.deliver(m, 0))))
    }
}

impl<T: 'static> Rest<T> {
    pub const UNKNOWN: Self = Self(Kind::Unknown);

    #[inline]
    fn is_known(&self) -> bool {
        !matches!(self.0, Kind::Unknown)
    }

    fn run(&self, m: &mut Machine, result: Result<T>) -> Result<Next> {
        match &self.0 {
            Kind::Unknown => Err(Stop::internal("a held thread has lost its way")),
            Kind::Last(last) => last(m, result),
            Kind::Steps(steps) => steps(m, result),
        }
    }

    #[inline]
    fn preceded_by<U: 'static>(
        &self,
        step: &(impl Fn(&mut Machine, Result<U>, Self) -> Result<T> + Clone + 'static),
    ) -> Rest<U> {
        if !self.is_known() {
            return Rest::UNKNOWN;
        }
        let (step, rest) = (step.clone(), self.clone());
        Rest(Kind::Steps(Rc::new(move |m, result| {
            let result = step(m, result, rest.clone());
            rest.run(m, result)
        })))
    }

    #[inline]
    fn compose<U: 'static>(
        self,
        m: &mut Machine,
        first: impl FnOnce(&mut Machine, Rest<U>) -> Result<U>,
        second: impl Fn(&mut Machine, Result<U>, Self) -> Result<T> + Clone + 'static,
    ) -> Result<T> {
        let result = first(m, self.preceded_by(&second));
        second(m, result, self)
    }

    /// Runs `first`, and then `second` whether or not that has failed.
    pub fn finally<U: 'static>(
        self,
        m: &mut Machine,
        first: impl FnOnce(&mut Machine, Rest<U>) -> Result<U>,
        second: impl Fn(&mut Machine, Result<U>) -> Result<T> + Clone + 'static,
    ) -> Result<T> {
        self.compose(m, first, move |m, result, _| second(m, result))
    }

    /// Runs `first`, and gives its value to `second`.
    pub fn then<U: 'static>(
        self,
        m: &mut Machine,
        first: impl FnOnce(&mut Machine, Rest<U>) -> Result<U>,
        second: impl Fn(&mut Machine, U) -> Result<T> + Clone + 'static,
    ) -> Result<T> {
        self.compose(m, first, move |m, result, _| second(m, result?))
    }

    /// [`Self::then`], where a thread may be held in `second` too.
    pub fn chain<U: 'static>(
        self,
        m: &mut Machine,
        first: impl FnOnce(&mut Machine, Rest<U>) -> Result<U>,
        second: impl Fn(&mut Machine, U, Self) -> Result<T> + Clone + 'static,
    ) -> Result<T> {
        self.compose(m, first, move |m, result, rest| second(m, result?, rest))
    }

    /// Runs `first`, and gives the default value for whatever it gave: `()`, or zero.
    pub fn ignoring<U: 'static>(
        self,
        m: &mut Machine,
        first: impl FnOnce(&mut Machine, Rest<U>) -> Result<U>,
    ) -> Result<T>
    where
        T: Default,
    {
        self.compose(m, first, |_, result, _| result.map(|_| T::default()))
    }

    /// A loop, whose `state` goes from each step to the next.
    pub fn repeat<S: 'static, F>(self, m: &mut Machine, state: S, step: F) -> Result<T>
    where
        F: Fn(&mut Machine, S, Rest<ControlFlow<T, S>>) -> Result<ControlFlow<T, S>>
            + Clone
            + 'static,
    {
        let again = step.clone();
        let go_on = move |m: &mut Machine, flow: Result<ControlFlow<T, S>>, rest: Self| match flow?
        {
            Break(value) => Ok(value),
            Continue(state) => rest.repeat(m, state, again.clone()),
        };
        let (after_step, mut state) = (self.preceded_by(&go_on), state);
        loop {
            match step(m, state, after_step.clone())? {
                Break(value) => return Ok(value),
                Continue(next) => state = next,
            }
        }
    }

    /// Waits as `attempt` asks, until that gives a value. It is told how the latest wait ended.
    #[inline]
    pub fn retry<F>(self, m: &mut Machine, attempt: F) -> Result<T>
    where
        F: Fn(&mut Machine, Option<Woken>) -> Result<ControlFlow<T, Wait>> + Clone + 'static,
    {
        match attempt(m, None)? {
            Break(value) => Ok(value),
            Continue(wait) => self.retry_after(m, wait, Rc::new(attempt)),
        }
    }

    fn retry_after(self, m: &mut Machine, wait: Wait, attempt: Attempt<T>) -> Result<T> {
        self.repeat(m, wait, move |m, wait, rest| {
            let attempt = attempt.clone();
            rest.after_wait(m, wait, move |m, woken| attempt(m, Some(woken)))
        })
    }

    /// Waits once, and then runs `second`.
    pub fn after_wait(
        self,
        m: &mut Machine,
        wait: Wait,
        second: impl Fn(&mut Machine, Woken) -> Result<T> + Clone + 'static,
    ) -> Result<T> {
        self.then(m, |m, rest: Rest<Woken>| rest.wait(m, wait), second)
    }
}

type Attempt<T> = Rc<dyn Fn(&mut Machine, Option<Woken>) -> Result<ControlFlow<T, Wait>>>;

impl Rest<Woken> {
    /// [`Machine::wait`].
    pub fn wait(self, m: &mut Machine, wait: Wait) -> Result<Woken> {
        m.thread.remainder.pause = self.is_known().then(|| Pause::Wait(m.now(), self));
        let woken = m.wait(wait);
        m.thread.remainder.pause = None;
        woken
    }
}

impl Rest<()> {
    /// What follows the body of [`Machine::spawn`].
    pub const END_OF_THREAD: Self = Self(Kind::Last(|_, result| result.map(|()| Next::Return)));

    /// [`Machine::yield_now`].
    pub fn yield_now(self, m: &mut Machine) -> Result<()> {
        m.thread.remainder.pause = self.is_known().then_some(Pause::Yield(self));
        let result = m.yield_now();
        m.thread.remainder.pause = None;
        result
    }

    /// [`Machine::call_with_words`]. The result stays in x0.
    pub fn call(self, m: &mut Machine, target: u64, words: &[u64]) -> Result<()> {
        if !self.is_known() {
            return m.call_with_words(target, words).map(drop);
        }
        let caller = m.enter_host_frame()?;
        for (index, &word) in words.iter().enumerate() {
            m.cpu.set_x(index, word);
        }
        let frame = m.thread.host_frame;
        m.thread.remainder.calls.push(OpenCall {
            caller,
            frame,
            rest: self,
        });
        let result = m.run_guest_after(Ok(Next::Jump(target)));
        m.thread.remainder.calls.pop();
        m.leave_host_frame(caller);
        result
    }
}

/// What a thread's host code has left to do, as far as that is known.
#[derive(Clone, Default)]
pub(super) struct Remainder {
    /// Outermost first.
    calls: Vec<OpenCall>,
    pause: Option<Pause>,
}

#[derive(Clone)]
struct OpenCall {
    caller: Caller,
    /// Where its [`HostFrame`] lies.
    frame: u64,
    rest: Rest<()>,
}

#[derive(Clone)]
enum Pause {
    /// With the time at which it began.
    Wait(u64, Rest<Woken>),
    Yield(Rest<()>),
}

impl Machine {
    /// The innermost of a parked thread's host functions that has no [`Rest`]. Zero stands for the
    /// host code at the bottom of the thread.
    pub(super) fn function_without_rest(&self, thread: &Thread) -> Option<u64> {
        if thread.preempted_at.is_none() && thread.remainder.pause.is_none() {
            return Some(thread.host_function);
        }
        let mut frame = thread.host_frame;
        for call in thread.remainder.calls.iter().rev() {
            if call.frame != frame {
                break;
            }
            frame = call.caller.outer_frame;
        }
        (frame != 0).then(|| (self.mem.read::<HostFrame>(frame)).map_or(0, |it| it.function))
    }

    /// The body of a held thread's new coroutine.
    pub(super) fn run_remainder(&mut self) -> Result<()> {
        let mut outcome = match self.thread.remainder.pause.take() {
            Some(Pause::Wait(began, rest)) => {
                let woken = self.end_wait(began);
                rest.run(self, Ok(woken))
            }
            Some(Pause::Yield(rest)) => rest.run(self, Ok(())),
            None => Ok(Next::Jump(self.thread.preempted_at.take().unwrap_or(0))),
        };
        while let Some(call) = self.thread.remainder.calls.last().cloned() {
            let result = self.run_guest_after(outcome);
            self.thread.remainder.calls.pop();
            self.leave_host_frame(call.caller);
            outcome = call.rest.run(self, result);
        }
        outcome.map(drop)
    }
}
