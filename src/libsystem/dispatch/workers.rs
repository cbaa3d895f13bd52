//! Finds a thread for each job that may run: its waiter, the main thread, or a worker.
//! A worker exists only while there is work.

use std::collections::VecDeque;
use std::ops::ControlFlow::{Break, Continue};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::lanes::{self, Job};
use super::object::{find, peek};
use super::{misuse, queue, work};
use crate::dyld::Exports;
use crate::libsystem::pthread;
use crate::machine::{Machine, Rest, Result, Stop, THREAD_STACK_SIZE, ThreadId, Wait, Woken};

/// Darwin's limits on workers: for concurrent work, and for serial queues.
const MAX_WORKERS: [usize; 2] = [64, 512];
/// What the main thread waits on for its queue. Wake it to end [`wait_for_main_queue`] early.
pub const MAIN_QUEUE_KEY: u64 = 2;

#[derive(Clone, Default)]
struct Pool {
    ready: VecDeque<Job>,
    workers: usize,
    /// How many of the workers are about to look for a job.
    free: usize,
}

#[derive(Clone, Default)]
struct Workers {
    pools: [Pool; 2],
    for_main_thread: Option<Job>,
    main_thread_has_left: bool,
    /// For each thread in `dispatch_sync`: the job to run, or none if the main thread has run it.
    answers: FxHashMap<ThreadId, Option<Job>>,
    /// Each thread that a fault took out of `dispatch_sync` while it waited, and the queue.
    abandoned_waits: Vec<(ThreadId, u64)>,
}

pub fn exports(e: &mut Exports) {
    e.function("dispatch_main", |m: &mut Machine| -> Result<()> {
        if m.thread_id() != ThreadId::MAIN {
            return Err(misuse("dispatch_main() must be called on the main thread"));
        }
        leave_main_queue(m)
    });
}

/// On a device the main thread ends here, and its queue becomes like any other.
fn leave_main_queue(m: &mut Machine) -> Result<()> {
    m.state_mut::<Workers>().main_thread_has_left = true;
    let serve = |m: &mut Machine, _: Rest<()>| loop {
        wait_for_main_queue(m, None)?;
        drain_main_queue(m)?;
    };
    pthread::start_thread(m, THREAD_STACK_SIZE, serve)?.ok_or_else(too_many_threads)?;
    loop {
        m.wait(Wait {
            key: u64::MAX,
            what: "the end of the process".into(),
            holder: None,
            deadline: None,
        })?;
    }
}

pub fn main_thread_has_left(m: &Machine) -> bool {
    m.state::<Workers>()
        .is_some_and(|all| all.main_thread_has_left)
}

fn too_many_threads() -> Stop {
    Stop::abort("libdispatch cannot start a worker: the process has too many threads")
}

fn pool(m: &mut Machine, index: usize) -> &mut Pool {
    &mut m.state_mut::<Workers>().pools[index]
}

/// The current thread waits no more for its synchronous job on `queue`.
pub fn abandon_wait(m: &mut Machine, queue: u64) -> Result<()> {
    let thread = m.thread_id();
    match take_answer(m) {
        Some(answer) => return answer.iter().try_for_each(|job| lanes::leave(m, job)),
        None => (m.state_mut::<Workers>().abandoned_waits).push((thread, queue)),
    }
    Ok(())
}

pub fn make_ready(m: &mut Machine, root: u64, job: Job) -> Result<()> {
    let abandoned = &mut m.state_mut::<Workers>().abandoned_waits;
    let is_its_wait = |&(thread, queue): &_| job.waiter == Some(thread) && job.queue == queue;
    if let Some(index) = abandoned.iter().position(is_its_wait) {
        abandoned.remove(index);
        lanes::leave(m, &job)?;
    } else if root == queue::main(m)? {
        m.state_mut::<Workers>().for_main_thread = Some(job);
        m.wake_all(MAIN_QUEUE_KEY);
    } else if let Some(waiter) = job.waiter {
        answer(m, waiter, Some(job));
    } else {
        give_to_worker(m, job)?;
    }
    Ok(())
}

fn answer(m: &mut Machine, waiter: ThreadId, job: Option<Job>) {
    m.state_mut::<Workers>().answers.insert(waiter, job);
    m.wake_thread(waiter);
}

/// What became of the current thread's synchronous job, once that is known.
pub fn take_answer(m: &mut Machine) -> Option<Option<Job>> {
    let thread = m.thread_id();
    m.state_mut::<Workers>().answers.remove(&thread)
}

fn give_to_worker(m: &mut Machine, job: Job) -> Result<()> {
    let index = usize::from(job.overcommits);
    let Pool {
        ready,
        workers,
        free,
    } = pool(m, index);
    ready.push_back(job);
    if ready.len() <= *free || *workers >= MAX_WORKERS[index] {
        return Ok(());
    }
    let has_started =
        pthread::start_thread(m, THREAD_STACK_SIZE, move |m, rest| serve(m, index, rest))?
            .is_some();
    let pool = pool(m, index);
    if has_started {
        pool.workers += 1;
        pool.free += 1;
    } else if pool.workers == 0 {
        return Err(too_many_threads());
    }
    Ok(())
}

fn serve(m: &mut Machine, index: usize, rest: Rest<()>) -> Result<()> {
    pool(m, index).free -= 1;
    rest.repeat(m, (), move |m, (), rest| {
        let Some(job) = pool(m, index).ready.pop_front().map(Rc::new) else {
            pool(m, index).workers -= 1;
            return Ok(Break(()));
        };
        let class = queue::qos_class(m, job.queue)?;
        pthread::set_qos_class(m, class, 0)?;
        let done = job.clone();
        rest.finally(
            m,
            |m, rest| work::run_in_pool(m, &job, rest),
            move |m, outcome| {
                if m.outlives(&outcome) {
                    pool(m, index).workers -= 1;
                }
                lanes::unless_abandoned(m, &done, outcome)?;
                // This worker can take the job that follows, so that one needs no new thread.
                pool(m, index).free += 1;
                lanes::leave(m, &done)?;
                pool(m, index).free -= 1;
                work::release_places(m, &done).map(Continue)
            },
        )
    })
}

/// How many jobs [`drain_main_queue`] would run.
#[inline]
pub fn main_queue_length(m: &Machine) -> u64 {
    let first = m
        .state::<Workers>()
        .and_then(|all| all.for_main_thread.as_ref());
    let main = first.and_then(|job| peek(m, *job.places.last()?));
    main.map_or(0, |main| main.lane.length())
}

/// On the main thread, runs as many jobs as the main queue now has, and gives whether it ran any.
/// Inside one of those jobs it runs none.
pub fn drain_main_queue(m: &mut Machine) -> Result<bool> {
    let main = queue::main(m)?;
    let mut has_run_any = false;
    for _ in 0..find(m, main)?.lane.length() {
        let Some(job) = m.state_mut::<Workers>().for_main_thread.take() else {
            break;
        };
        let outcome = work::run_in_pool(m, &job, Rest::UNKNOWN);
        lanes::unless_abandoned(m, &job, outcome)?;
        lanes::leave(m, &job)?;
        if let Some(waiter) = job.waiter {
            answer(m, waiter, None);
        }
        work::release_places(m, &job)?;
        has_run_any = true;
    }
    Ok(has_run_any)
}

/// Blocks the main thread unless [`drain_main_queue`] has something to run.
pub fn wait_for_main_queue(m: &mut Machine, deadline: Option<u64>) -> Result<Woken> {
    if m.state_mut::<Workers>().for_main_thread.is_some() {
        return Ok(Woken::ByKey);
    }
    let what = "work on the main queue".to_owned();
    m.wait(Wait {
        key: MAIN_QUEUE_KEY,
        what,
        holder: None,
        deadline,
    })
}
