//! Keeps Python's frames off the emulator's stacks.
//!
//! A guest thread's host code runs on a coroutine, which may be parked or unwound at any call into
//! the guest. The interpreter survives neither. So a call from Python runs on a coroutine of its own,
//! and a hook only relays: it switches back to the caller's stack, where the Python function runs, and
//! does what that function sends it. A hook on another guest thread relays to a new Python thread.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicPtr, AtomicU64};
use std::sync::mpsc::{self, Receiver, Sender};

use corosensei::stack::DefaultStack;
use corosensei::{Coroutine, CoroutineResult, Yielder};
use objemu::{Call, Emulator, Error, Value};
use pyo3::prelude::*;

use crate::session::Session;
use crate::{call, ctrl_c, errors};

/// For a call's coroutine, and for a hook's thread.
pub const STACK_SIZE: usize = 16 << 20;

type Outcome = Result<Box<dyn Any + Send>, Error>;
pub type Answer = Result<Option<Value>, Error>;

enum Order {
    Go,
    Run(Box<dyn FnOnce(&mut Call) -> Outcome + Send>),
    Answer(Answer),
}

enum Report {
    /// The main thread has reached the hook with this callback.
    Called(u64),
    CalledElsewhere(u64, Channels),
    Done(Outcome),
}

struct Channels {
    orders: Sender<Order>,
    outcomes: Receiver<Outcome>,
}

/// How an emulator's hooks reach the coroutine of the call that is under way.
#[derive(Default)]
pub struct Port(AtomicPtr<Yielder<Order, Report>>);

fn lost() -> Error {
    Error::from_hook("the guest's thread has ended")
}

impl Port {
    fn suspend(&self, report: Report) -> Order {
        // SAFETY: a hook runs only within `run`, which has set the yielder of the coroutine that it is
        // in. To suspend that from a coroutine nested in it parks both until the outer one is resumed.
        let yielder = unsafe { self.0.load(Relaxed).as_ref() };
        yielder.map_or_else(|| Order::Answer(Err(lost())), |it| it.suspend(report))
    }

    /// The whole body of a hook.
    pub fn serve(&self, call: &mut Call, callback: u64) -> Answer {
        if call.thread() != 0 {
            return self.serve_elsewhere(call, callback);
        }
        let mut report = Report::Called(callback);
        loop {
            match self.suspend(report) {
                Order::Run(job) => report = Report::Done(job(call)),
                Order::Answer(answer) => return answer,
                Order::Go => return Err(lost()),
            }
        }
    }

    fn serve_elsewhere(&self, call: &mut Call, callback: u64) -> Answer {
        let ((orders, inbox), (outbox, outcomes)) = (mpsc::channel(), mpsc::channel());
        self.suspend(Report::CalledElsewhere(
            callback,
            Channels { orders, outcomes },
        ));
        loop {
            match inbox.recv() {
                Ok(Order::Run(job)) => _ = outbox.send(job(call)),
                Ok(Order::Answer(answer)) => return answer,
                _ => return Err(Error::from_hook("no Python thread could run it")),
            }
        }
    }
}

/// For what `Python::detach` is given. It runs its closure on the same thread, and asks for `Send`
/// only to keep Python's objects out.
struct SameThread<T>(T);

// SAFETY: it is used only for that, and for nothing that holds a `Python` token.
unsafe impl<T> Send for SameThread<T> {}

pub fn detached<T>(py: Python<'_>, body: impl FnOnce() -> T) -> T {
    let body = SameThread(body);
    py.detach(move || {
        let body = body;
        SameThread((body.0)())
    })
    .0
}

struct Run {
    coroutine: RefCell<Coroutine<Order, Report, (Box<Emulator>, Outcome)>>,
    /// A fault on another guest thread can end the call while a hook is still open.
    end: Cell<Option<(Box<Emulator>, Outcome)>>,
}

impl Run {
    /// Gives `None` once the call has ended.
    fn pump(self: &Rc<Self>, session: &Bound<'_, Session>, mut order: Order) -> Option<Outcome> {
        loop {
            if self.coroutine.borrow().done() {
                return None;
            }
            let report = detached(session.py(), || {
                let _running = ctrl_c::Running::begin();
                self.coroutine.borrow_mut().resume(order)
            });
            order = match report {
                CoroutineResult::Return(end) => {
                    self.end.set(Some(end));
                    return None;
                }
                CoroutineResult::Yield(Report::Done(outcome)) => return Some(outcome),
                CoroutineResult::Yield(Report::Called(callback)) => {
                    Order::Answer(answer(session, callback, Line::Here(self.clone())))
                }
                CoroutineResult::Yield(Report::CalledElsewhere(callback, channels)) => {
                    answer_elsewhere(session.clone().unbind(), callback, channels);
                    Order::Go
                }
            };
        }
    }

    fn failure(&self) -> Error {
        let end = self.end.take();
        let error = end
            .as_ref()
            .and_then(|(_, outcome)| outcome.as_ref().err().cloned());
        self.end.set(end);
        error.unwrap_or_else(lost)
    }
}

#[derive(Clone)]
enum Line {
    Here(Rc<Run>),
    Elsewhere(Rc<Channels>),
}

/// A hook whose Python function is running.
#[derive(Clone)]
pub struct Open {
    session: usize,
    pub number: u64,
    line: Line,
}

thread_local! {
    /// Outermost first.
    static OPEN: RefCell<Vec<Open>> = const { RefCell::new(Vec::new()) };
}

/// The innermost hook of this emulator's that this thread is in.
pub fn innermost(session: &Bound<'_, Session>) -> Option<Open> {
    let is_ours = |open: &&Open| open.session == session.as_ptr().addr();
    OPEN.try_with(|open| open.borrow().iter().rfind(is_ours).cloned())
        .ok()?
}

fn answer(session: &Bound<'_, Session>, callback: u64, line: Line) -> Answer {
    static OPENED: AtomicU64 = AtomicU64::new(0);
    let (py, number) = (session.py(), OPENED.fetch_add(1, Relaxed));
    OPEN.with_borrow_mut(|open| {
        open.push(Open {
            session: session.as_ptr().addr(),
            number,
            line,
        })
    });
    let answer = call::answer(session, callback, number);
    // A Ctrl-C that the function has not noticed would otherwise wait for the guest.
    let answer = answer.and_then(|value| py.check_signals().map(|()| value));
    OPEN.with_borrow_mut(|open| open.retain(|it| it.number != number));
    answer.map_err(|raised| errors::to_guest(py, raised))
}

/// If no thread starts, the hook finds its channels closed.
fn answer_elsewhere(session: Py<Session>, callback: u64, channels: Channels) {
    let body = move || {
        Python::try_attach(|py| {
            let (session, channels) = (session.into_bound(py), Rc::new(channels));
            let answer = answer(&session, callback, Line::Elsewhere(channels.clone()));
            // The emulator must not find itself freed on this thread.
            drop(session);
            let _ = channels.orders.send(Order::Answer(answer));
        })
    };
    let _ = std::thread::Builder::new()
        .stack_size(STACK_SIZE)
        .spawn(body);
}

fn boxed<T: Send + 'static>(result: Result<T, Error>) -> Outcome {
    result.map(|value| Box::new(value) as _)
}

fn unboxed<T: 'static>(outcome: Outcome) -> Result<T, Error> {
    outcome?.downcast().map(|value| *value).map_err(|_| lost())
}

impl Open {
    pub fn run<T: Send + 'static>(
        &self,
        session: &Bound<'_, Session>,
        job: impl FnOnce(&mut Call) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Error> {
        let order = Order::Run(Box::new(|call| boxed(job(call))));
        unboxed(match &self.line {
            Line::Here(run) => run
                .pump(session, order)
                .unwrap_or_else(|| Err(run.failure())),
            Line::Elsewhere(channels) => detached(session.py(), || {
                channels.orders.send(order).map_err(|_| lost())?;
                channels.outcomes.recv().map_err(|_| lost())?
            }),
        })
    }
}

/// Makes a call from outside every hook. Gives the emulator and the stack back, unless they are lost.
pub fn run<T: Send + 'static>(
    session: &Bound<'_, Session>,
    port: Arc<Port>,
    (mut emulator, stack): (Box<Emulator>, DefaultStack),
    job: impl FnOnce(&mut Emulator) -> Result<T, Error> + Send + 'static,
) -> Option<(Box<Emulator>, DefaultStack, Result<T, Error>)> {
    let coroutine = Coroutine::with_stack(stack, move |yielder: &Yielder<Order, Report>, _| {
        port.0
            .store(std::ptr::from_ref(yielder).cast_mut(), Relaxed);
        let outcome = boxed(job(&mut emulator));
        port.0.store(std::ptr::null_mut(), Relaxed);
        (emulator, outcome)
    });
    let run = Rc::new(Run {
        coroutine: RefCell::new(coroutine),
        end: Cell::new(None),
    });
    ctrl_c::watch();
    run.pump(session, Order::Go);
    let Run { coroutine, end } = Rc::into_inner(run)?;
    let (emulator, outcome) = end.into_inner()?;
    Some((
        emulator,
        coroutine.into_inner().into_stack(),
        unboxed(outcome),
    ))
}
