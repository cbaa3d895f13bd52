//! An emulator that Python's threads take turns with, and what `objemu.Emulator` asks of it.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Condvar, Mutex};
use std::thread::{self, ThreadId};
use std::time::Duration;

use corosensei::stack::DefaultStack;
use objemu::{Call, Copying, Emulator, Error, Guest, Value};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use pyo3::{PyTraverseError, PyVisit};

use crate::call::Hook;
use crate::errors::{misuse, to_python};
use crate::objects::{Function, Selectors};
use crate::relay::{self, Answer, Port};
use crate::{lock, values};

/// How often a wait for another thread's call looks for Ctrl-C.
const POLL: Duration = Duration::from_millis(50);

struct Engine {
    emulator: Box<Emulator>,
    stack: DefaultStack,
    /// The thread that ran it last.
    home: ThreadId,
}

// SAFETY: all of an emulator's `Rc`s are its own, and its hooks here are `Send`. Only a parked guest
// thread may remember the host thread that ran it, and `is_at_home` keeps such an emulator there.
unsafe impl Send for Engine {}

impl Engine {
    fn is_at_home(&self, thread: ThreadId) -> bool {
        self.home == thread || self.emulator.thread_count() == 1
    }
}

enum State {
    Idle(Engine),
    Busy(ThreadId),
    Closed,
}

struct Slot {
    state: State,
    waiters: usize,
}

/// Python's functions stay out of the hooks, where the garbage collector could not see them.
#[derive(Default)]
struct Callbacks {
    live: Mutex<HashMap<u64, Py<PyAny>>>,
    issued: AtomicU64,
    dropped: Arc<Mutex<Vec<u64>>>,
}

/// A hook's or a block's hold on its function.
struct Callback {
    number: u64,
    port: Arc<Port>,
    dropped: Arc<Mutex<Vec<u64>>>,
}

impl Callback {
    fn serve(&self, call: &mut Call) -> Answer {
        self.port
            .serve(call.copying(Copying::Collections), self.number)
    }
}

impl Drop for Callback {
    fn drop(&mut self) {
        lock(&self.dropped).push(self.number);
    }
}

#[pyclass(frozen, weakref, module = "objemu._objemu")]
pub struct Session {
    slot: Mutex<Slot>,
    freed: Condvar,
    port: Arc<Port>,
    callbacks: Callbacks,
    pub selectors: Selectors,
}

impl Drop for Session {
    fn drop(&mut self) {
        match std::mem::replace(&mut lock(&self.slot).state, State::Closed) {
            State::Idle(engine) if engine.is_at_home(thread::current().id()) => {
                // Nobody is left to hear of a failure.
                let _ = engine.emulator.close();
            }
            // Its threads cannot be unwound here.
            state => std::mem::forget(state),
        }
    }
}

/// The right to the emulator. Unless the emulator is put back, it is closed from then on.
struct Turn<'a> {
    session: &'a Session,
    returned: Option<Engine>,
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        let mut slot = lock(&self.session.slot);
        slot.state = self.returned.take().map_or(State::Closed, State::Idle);
        if slot.waiters > 0 {
            self.session.freed.notify_all();
        }
    }
}

impl Session {
    /// `None` once it is closed.
    fn take_turn(&self, py: Python<'_>) -> PyResult<Option<(Turn<'_>, Engine)>> {
        let thread = thread::current().id();
        let refusal = loop {
            let mut slot = lock(&self.slot);
            match &slot.state {
                State::Closed => return Ok(None),
                State::Busy(holder) if *holder == thread => {
                    break "the emulator is in the middle of a call on this thread";
                }
                State::Idle(engine) if !engine.is_at_home(thread) => {
                    break "while its guest has threads, an emulator stays with the Python thread that last called it; \
                           to share it, make it and call it through a ThreadPoolExecutor(1)";
                }
                State::Idle(_) => {
                    if let State::Idle(engine) =
                        std::mem::replace(&mut slot.state, State::Busy(thread))
                    {
                        let turn = Turn {
                            session: self,
                            returned: None,
                        };
                        return Ok(Some((
                            turn,
                            Engine {
                                home: thread,
                                ..engine
                            },
                        )));
                    }
                }
                State::Busy(_) => {}
            }
            drop(slot);
            py.detach(|| {
                let mut slot = lock(&self.slot);
                slot.waiters += 1;
                let is_busy = |slot: &mut Slot| matches!(slot.state, State::Busy(_));
                if let Ok((mut slot, _)) = self.freed.wait_timeout_while(slot, POLL, is_busy) {
                    slot.waiters -= 1;
                }
            });
            py.check_signals()?;
        };
        Err(misuse(py, refusal))
    }

    fn outside<T: Send + 'static>(
        this: &Bound<'_, Self>,
        job: impl FnOnce(&mut Emulator) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let (py, session) = (this.py(), this.get());
        let closed = || misuse(py, "the emulator is closed");
        let (
            mut turn,
            Engine {
                emulator,
                stack,
                home,
            },
        ) = session.take_turn(py)?.ok_or_else(closed)?;
        let end = relay::run(this, session.port.clone(), (emulator, stack), job);
        let (emulator, stack, result) = end.ok_or_else(closed)?;
        turn.returned = Some(Engine {
            emulator,
            stack,
            home,
        });
        drop(turn);
        let dropped = std::mem::take(&mut *lock(&session.callbacks.dropped));
        dropped
            .into_iter()
            .for_each(|number| session.forget(number));
        result.map_err(|error| to_python(py, error))
    }

    /// For what cannot be done in the middle of a call.
    fn with_emulator<T: Send + 'static>(
        this: &Bound<'_, Self>,
        job: impl FnOnce(&mut Emulator) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        Self::refuse_in_hook(this)?;
        Self::outside(this, job)
    }

    fn refuse_in_hook(this: &Bound<'_, Self>) -> PyResult<()> {
        match relay::innermost(this) {
            Some(_) => Err(misuse(
                this.py(),
                "that cannot be done inside a hook or a block",
            )),
            None => Ok(()),
        }
    }

    pub fn with_guest<T: Send + 'static>(
        this: &Bound<'_, Self>,
        job: impl FnOnce(Guest) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        match relay::innermost(this) {
            Some(open) => (open.run(this, |call| job(call.guest())))
                .map_err(|error| to_python(this.py(), error)),
            None => Self::outside(this, |emulator| job(emulator.guest())),
        }
    }

    fn register(&self, function: Py<PyAny>) -> Callback {
        let number = self.callbacks.issued.fetch_add(1, Relaxed);
        lock(&self.callbacks.live).insert(number, function);
        Callback {
            number,
            port: self.port.clone(),
            dropped: self.callbacks.dropped.clone(),
        }
    }

    pub fn callback(&self, py: Python<'_>, number: u64) -> Option<Py<PyAny>> {
        lock(&self.callbacks.live)
            .get(&number)
            .map(|it| it.clone_ref(py))
    }

    pub fn forget(&self, number: u64) {
        // Freeing it may run any Python, so the lock goes first.
        let function = lock(&self.callbacks.live).remove(&number);
        drop(function);
    }

    pub fn new_block(
        this: &Bound<'_, Self>,
        signature: String,
        function: Py<PyAny>,
    ) -> PyResult<Value> {
        let callback = this.get().register(function);
        Self::with_guest(this, move |mut guest| {
            guest.block(&signature, move |call| callback.serve(call))
        })
    }
}

fn copying(is_raw: bool) -> Copying {
    if is_raw {
        Copying::Nothing
    } else {
        Copying::Collections
    }
}

type Any<'py> = PyResult<Bound<'py, PyAny>>;

#[pymethods]
impl Session {
    #[new]
    fn new(
        py: Python<'_>,
        image: PathBuf,
        flags: Vec<OsString>,
        args: Vec<OsString>,
        capture_output: bool,
        keep_events: bool,
    ) -> PyResult<Self> {
        let load = || {
            objemu::cli::load(&image, flags, |options| {
                (options.args, options.capture_output) = (args, capture_output);
                options
                    .trace
                    .iter_mut()
                    .for_each(|trace| trace.keep_events = keep_events);
            })
        };
        let emulator = Box::new(relay::detached(py, load).map_err(|error| to_python(py, error))?);
        let (stack, home) = (
            DefaultStack::new(relay::STACK_SIZE)?,
            thread::current().id(),
        );
        Ok(Self {
            slot: Mutex::new(Slot {
                state: State::Idle(Engine {
                    emulator,
                    stack,
                    home,
                }),
                waiters: 0,
            }),
            freed: Condvar::new(),
            port: Arc::default(),
            callbacks: Callbacks::default(),
            selectors: Selectors::default(),
        })
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        let live = self.callbacks.live.try_lock();
        live.iter()
            .flat_map(|live| live.values())
            .try_for_each(|it| visit.call(it))
    }

    fn __clear__(&self) {
        let live = std::mem::take(&mut *lock(&self.callbacks.live));
        drop(live);
    }

    fn close(this: &Bound<'_, Self>) -> PyResult<()> {
        Self::refuse_in_hook(this)?;
        let Some((turn, engine)) = this.get().take_turn(this.py())? else {
            return Ok(());
        };
        let closed = engine.emulator.close();
        drop(turn);
        this.get().__clear__();
        closed.map_err(|error| to_python(this.py(), error))
    }

    fn is_idle(&self) -> bool {
        matches!(&lock(&self.slot).state, State::Idle(engine) if engine.is_at_home(thread::current().id()))
    }

    fn start(this: &Bound<'_, Self>) -> PyResult<()> {
        Self::with_emulator(this, Emulator::start)
    }

    fn run(this: &Bound<'_, Self>) -> PyResult<i32> {
        Self::with_emulator(this, Emulator::run)
    }

    fn checkpoint(this: &Bound<'_, Self>) -> PyResult<()> {
        Self::with_emulator(this, Emulator::checkpoint)
    }

    fn reset(this: &Bound<'_, Self>) -> PyResult<()> {
        Self::with_emulator(this, Emulator::reset)
    }

    fn take_warnings(this: &Bound<'_, Self>) -> PyResult<Vec<String>> {
        match relay::innermost(this) {
            Some(_) => Ok(Vec::new()),
            None => Self::outside(this, |emulator| Ok(emulator.take_warnings())),
        }
    }

    fn take_stdout(this: &Bound<'_, Self>) -> PyResult<Vec<u8>> {
        Self::with_emulator(this, |emulator| Ok(emulator.take_stdout()))
    }

    fn take_stderr(this: &Bound<'_, Self>) -> PyResult<Vec<u8>> {
        Self::with_emulator(this, |emulator| Ok(emulator.take_stderr()))
    }

    fn next_event(this: &Bound<'_, Self>) -> PyResult<Option<String>> {
        Self::with_emulator(this, |emulator| {
            Ok(emulator
                .events()?
                .next()
                .transpose()?
                .map(|event| event.json().to_owned()))
        })
    }

    fn eval<'py>(this: &Bound<'py, Self>, expression: String, raw: bool) -> Any<'py> {
        let value = Self::with_guest(this, move |guest| {
            guest.copying(copying(raw)).eval(&expression)
        })?;
        values::to_python(this, value)
    }

    fn send<'py>(
        this: &Bound<'py, Self>,
        receiver: &Bound<'py, PyAny>,
        selector: String,
        arguments: &Bound<'py, PyTuple>,
        raw: bool,
    ) -> Any<'py> {
        let receiver = values::from_python(this, receiver)?;
        let value = values::call_with(this, arguments, move |guest, arguments| {
            guest
                .copying(copying(raw))
                .call(&receiver, &selector, arguments)
        })?;
        values::to_python(this, value)
    }

    fn copy<'py>(this: &Bound<'py, Self>, value: &Bound<'py, PyAny>, raw: bool) -> Any<'py> {
        let value = values::from_python(this, value)?;
        let copy = Self::with_guest(this, move |guest| guest.copying(copying(raw)).copy(&value))?;
        values::to_python(this, copy)
    }

    fn class_named<'py>(this: &Bound<'py, Self>, name: String) -> Any<'py> {
        let class = Self::with_guest(this, |mut guest| guest.copy(&Value::Class(name)))?;
        values::to_python(this, class)
    }

    fn class_names(this: &Bound<'_, Self>) -> PyResult<Vec<String>> {
        Self::with_guest(this, |mut guest| guest.class_names())
    }

    fn function(this: &Bound<'_, Self>, name: &str, signature: &str, raw: bool) -> Function {
        Function {
            session: this.clone().unbind(),
            name: name.into(),
            signature: signature.into(),
            copying: copying(raw),
        }
    }

    fn block<'py>(this: &Bound<'py, Self>, signature: String, function: Py<PyAny>) -> Any<'py> {
        values::to_python(this, Self::new_block(this, signature, function)?)
    }

    fn hook(
        this: &Bound<'_, Self>,
        target: String,
        signature: Option<String>,
        function: Py<PyAny>,
    ) -> PyResult<Hook> {
        let callback = this.get().register(function);
        let number = callback.number;
        let hook = Self::with_guest(this, move |mut guest| {
            guest.hook(&target, signature.as_deref(), move |call| {
                callback.serve(call)
            })
        })?;
        Ok(Hook {
            session: this.clone().unbind(),
            hook,
            number,
        })
    }

    fn settle(this: &Bound<'_, Self>, seconds: f64) -> PyResult<()> {
        let time = Duration::try_from_secs_f64(seconds)
            .map_err(|error| PyValueError::new_err(error.to_string()))?;
        Self::with_guest(this, move |mut guest| guest.settle(time))
    }

    fn address_of(this: &Bound<'_, Self>, name: String) -> PyResult<u64> {
        Self::with_guest(this, move |mut guest| guest.address_of(&name))
    }

    fn address_of_object(this: &Bound<'_, Self>, object: &Bound<'_, PyAny>) -> PyResult<u64> {
        match values::from_python(this, object)? {
            Value::Object(object) => Ok(object.address()),
            class => {
                let find =
                    |mut guest: Guest| guest.call_function("objc_opt_self", "void *(id)", &[class]);
                Ok(match Self::with_guest(this, find)? {
                    Value::Pointer(address) => address,
                    _ => 0,
                })
            }
        }
    }

    fn read(this: &Bound<'_, Self>, address: u64, size: u64) -> PyResult<Vec<u8>> {
        Self::with_guest(this, move |mut guest| guest.read(address, size))
    }

    fn read_c_string(this: &Bound<'_, Self>, address: u64) -> PyResult<Vec<u8>> {
        Self::with_guest(this, move |mut guest| guest.read_c_string(address))
    }

    fn write(this: &Bound<'_, Self>, address: u64, data: &[u8]) -> PyResult<()> {
        let data = data.to_vec();
        Self::with_guest(this, move |mut guest| guest.write(address, &data))
    }

    fn allocate(this: &Bound<'_, Self>, size: u64) -> PyResult<u64> {
        Self::with_guest(this, move |mut guest| guest.allocate(size))
    }

    fn free(this: &Bound<'_, Self>, address: u64) -> PyResult<()> {
        Self::with_guest(this, move |mut guest| guest.free(address))
    }
}
