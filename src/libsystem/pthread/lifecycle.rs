//! Creating, ending and joining threads.

use std::collections::BTreeMap;
use std::ops::ControlFlow::{Break, Continue};
use std::ops::Range;

use super::attributes::{self, Attributes, DETACHED, ThreadAttributes};
use super::keys;
use super::queries::QOS_CLASS_USER_INTERACTIVE;
use crate::dyld::{self, Exports};
use crate::libsystem::errno::{EAGAIN, EDEADLK, EINVAL, ESRCH};
use crate::libsystem::waiting::own_port;
use crate::libsystem::{at_exit_first, exit};
use crate::machine::{Machine, Ptr, Rest, Result, Stop, ThreadId, Wait};
use crate::trace::Event;

const SELF_SLOT: u64 = 0;
const PORT_SLOT: u64 = 3;
/// What a `pthread_t` points at: a signature, and the list that `pthread_cleanup_push` keeps inline.
const HEADER: [u64; 2] = [u32::from_be_bytes(*b"THRD") as u64, 0];
/// Woken when a thread ends.
const ANY_EXIT_KEY: u64 = 1;

/// A `pthread_t`.
pub type Pthread = u64;

#[derive(Clone)]
pub struct Record {
    pub id: ThreadId,
    pub stack: Range<u64>,
    pub attributes: ThreadAttributes,
    pub name: Vec<u8>,
    /// Set when the thread ends.
    result: Option<u64>,
    has_joiner: bool,
}

#[derive(Clone, Default)]
pub struct Records(pub BTreeMap<Pthread, Record>);

pub fn exports(e: &mut Exports) {
    e.function("pthread_create", create);
    e.function("pthread_join", join);
    e.function("pthread_detach", detach);
    e.function("pthread_exit", exit_thread);
}

pub fn current(m: &Machine) -> Result<Pthread> {
    m.thread_slot(SELF_SLOT).read(m)
}

pub fn find(m: &Machine, thread: Pthread) -> Option<&Record> {
    m.state::<Records>()?.0.get(&thread)
}

pub fn find_mut(m: &mut Machine, thread: Pthread) -> Option<&mut Record> {
    m.state_mut::<Records>().0.get_mut(&thread)
}

/// Makes the main thread a pthread.
pub fn start(m: &mut Machine) -> Result<()> {
    let thread = m.static_value(HEADER)?;
    let mut attributes = ThreadAttributes::initial();
    attributes.qos_class = QOS_CLASS_USER_INTERACTIVE;
    register(m, thread, ThreadId::MAIN, attributes);
    at_exit_first(m, |m| dyld::destroy_thread_locals(m).map(drop));
    adopt(m, thread)
}

fn register(m: &mut Machine, thread: Pthread, id: ThreadId, attributes: ThreadAttributes) {
    let stack = m.stack_of(id).unwrap_or_default();
    let record = Record {
        id,
        stack,
        attributes,
        name: Vec::new(),
        result: None,
        has_joiner: false,
    };
    m.state_mut::<Records>().0.insert(thread, record);
}

fn adopt(m: &mut Machine, thread: Pthread) -> Result<()> {
    m.thread_slot(SELF_SLOT).write(m, thread)?;
    m.thread_slot(PORT_SLOT).write(m, own_port(m).into())
}

fn trace(m: &mut Machine, step: &str, ThreadId(id): ThreadId) -> Result<()> {
    m.trace_as(false, |_| {
        Ok(Event::Thread {
            step: step.to_owned(),
            id,
        })
    })
}

/// Starts a detached pthread that runs host code. `None` past the limit on threads.
pub fn start_thread(
    m: &mut Machine,
    stack_size: u64,
    body: impl FnOnce(&mut Machine, Rest<()>) -> Result<()> + 'static,
) -> Result<Option<Pthread>> {
    let mut attributes = ThreadAttributes::initial();
    (attributes.stack_size, attributes.detach_state) = (stack_size, DETACHED);
    spawn(m, attributes, |m, rest| rest.ignoring(m, body))
}

fn spawn(
    m: &mut Machine,
    attributes: ThreadAttributes,
    body: impl FnOnce(&mut Machine, Rest<u64>) -> Result<u64> + 'static,
) -> Result<Option<Pthread>> {
    let thread = m.alloc_bytes(bytemuck::bytes_of(&HEADER))?;
    let spawned = m.spawn(attributes.stack_size, move |m| {
        adopt(m, thread)?;
        Rest::END_OF_THREAD.then(m, body, move |m, result| finish(m, thread, result))
    })?;
    let Some(id) = spawned else {
        return m.free(thread).map(|()| None);
    };
    register(m, thread, id, attributes);
    trace(m, "spawn", id).map(|()| Some(thread))
}

fn create(
    m: &mut Machine,
    out: Ptr<Pthread>,
    attributes: Ptr<u64>,
    function: u64,
    argument: u64,
) -> Result<i32> {
    let Some(attributes) = attributes::read(m, attributes)? else {
        return Ok(EINVAL);
    };
    let thread = spawn(m, attributes, move |m, rest| {
        let call = |m: &mut Machine, rest: Rest<()>| rest.call(m, function, &[argument]);
        rest.then(m, call, |m, ()| Ok(m.cpu.x(0)))
    })?;
    thread.map_or(Ok(EAGAIN), |thread| out.write(m, thread).map(|()| 0))
}

fn finish(m: &mut Machine, thread: Pthread, result: u64) -> Result<()> {
    keys::run_destructors(m)?;
    trace(m, "exit", m.thread_id())?;
    m.wake_all(thread);
    m.wake_all(ANY_EXIT_KEY);
    let record = find_mut(m, thread)
        .ok_or_else(|| Stop::abort("the thread's pthread_self slot was overwritten"))?;
    record.result = Some(result);
    if record.attributes.detach_state == DETACHED {
        forget(m, thread)
    } else {
        Ok(())
    }
}

fn forget(m: &mut Machine, thread: Pthread) -> Result<()> {
    match m.state_mut::<Records>().0.remove(&thread) {
        Some(record) if record.id != ThreadId::MAIN => m.free(thread),
        _ => Ok(()),
    }
}

/// As on Darwin, this unwinds nothing. The process outlives its main thread until the last ends.
fn exit_thread(m: &mut Machine, result: u64) -> Result<()> {
    let thread = current(m)?;
    let cleanups = Ptr::<Ptr<[u64; 3]>>::new(thread).at(1);
    while !cleanups.read(m)?.is_null() {
        m.count_host_call()?;
        let [function, argument, next] = cleanups.read(m)?.read(m)?;
        cleanups.write(m, Ptr::new(next))?;
        m.call::<()>(function, (argument,))?;
    }
    finish(m, thread, result)?;
    if m.thread_id() != ThreadId::MAIN {
        return Err(m.end_thread());
    }
    while m.thread_count() > 1 {
        let what = "the other threads to end".to_owned();
        m.wait(Wait {
            key: ANY_EXIT_KEY,
            what,
            holder: None,
            deadline: None,
        })?;
    }
    exit(m, 0)
}

impl Record {
    fn is_joinable(&self) -> bool {
        self.attributes.detach_state != DETACHED && !self.has_joiner
    }
}

fn join(m: &mut Machine, thread: Pthread, out: Ptr<u64>, rest: Rest<i32>) -> Result<i32> {
    let own_id = m.thread_id();
    let id = match find_mut(m, thread) {
        None => return Ok(ESRCH),
        Some(record) if !record.is_joinable() => return Ok(EINVAL),
        Some(record) if record.id == own_id => return Ok(EDEADLK),
        Some(record) => record.id,
    };
    if m.waiters(current(m)?).any(|joiner| joiner == id) {
        return Ok(EDEADLK);
    }
    rest.retry(m, move |m, _| {
        let Some(record) = find_mut(m, thread) else {
            return Ok(Break(ESRCH));
        };
        record.has_joiner = true;
        if let Some(result) = record.result {
            out.write_unless_null(m, result)?;
            return forget(m, thread).map(|()| Break(0));
        }
        Ok(Continue(Wait {
            key: thread,
            what: format!("thread {} to end", id.0),
            holder: None,
            deadline: None,
        }))
    })
}

fn detach(m: &mut Machine, thread: Pthread) -> Result<i32> {
    match find_mut(m, thread) {
        None => Ok(ESRCH),
        Some(record) if !record.is_joinable() => Ok(EINVAL),
        Some(record) if record.result.is_some() => forget(m, thread).map(|()| 0),
        Some(record) => {
            record.attributes.detach_state = DETACHED;
            Ok(0)
        }
    }
}
