//! `dispatch_async`, `dispatch_sync`, `dispatch_once` and their relatives.

use std::ops::ControlFlow::{Break, Continue};
use std::rc::Rc;

use super::lanes::{self, Job};
use super::object::{self, find};
use super::work::{self, Work, export_both};
use super::{LIBRARY, block_object, misuse, queue, workers};
use crate::dyld::Exports;
use crate::libsystem::waiting;
use crate::machine::{Machine, Ptr, Rest, Result, ThreadId, Wait};

pub fn exports(e: &mut Exports) {
    for (prefix, is_barrier) in [("dispatch", false), ("dispatch_barrier", true)] {
        export_both(e, &format!("{prefix}_async"), move |m, queue, work, _| {
            let job = prepare(m, queue, work, is_barrier)?;
            lanes::submit(m, job)
        });
        for verb in ["sync", "async_and_wait"] {
            export_both(
                e,
                &format!("{prefix}_{verb}"),
                move |m, queue, work, rest| sync(m, queue, work, is_barrier, rest),
            );
        }
    }
    export_both(e, "dispatch_once", |m, token, work, rest| {
        waiting::once(m, LIBRARY, Ptr::new(token), rest, move |m, rest| {
            work.borrowed(m)?.perform(m, rest)
        })
    });
}

/// `dispatch_async_f`, for the libraries above.
pub fn call_async(m: &mut Machine, queue: u64, function: u64, context: u64) -> Result<()> {
    let job = prepare(m, queue, Work::Call { function, context }, false)?;
    lanes::submit(m, job)
}

/// A job that may run after its caller has returned.
pub fn prepare(m: &mut Machine, queue: u64, work: Work, is_barrier: bool) -> Result<Job> {
    queue::find(m, queue)?;
    let is_barrier = is_barrier || block_object::is_barrier(m, work)?;
    Ok(Job {
        is_barrier,
        ..Job::new(queue, work.kept(m)?)
    })
}

/// [`prepare`] for a job that [`submit_deferred`] submits later. It keeps its queue alive.
pub fn defer(m: &mut Machine, queue: u64, work: Work) -> Result<Job> {
    let job = prepare(m, queue, work, false)?;
    object::retain(m, queue).map(|()| job)
}

/// Neither blocks nor calls the guest, since the job's own reference outlasts the one dropped here.
pub fn submit_deferred(m: &mut Machine, job: Job) -> Result<()> {
    let queue = job.queue;
    lanes::submit(m, job)?;
    object::release(m, queue)
}

/// The thread that has a queue, or one of its targets, to itself. The main queue is the main thread's.
fn holder(m: &mut Machine, queue: u64) -> Result<Option<ThreadId>> {
    let (main, thread) = (queue::main(m)?, m.thread_id());
    let mut first = None;
    for address in object::chain(m, queue)? {
        let owner = if address == main && !workers::main_thread_has_left(m) {
            Some(ThreadId::MAIN)
        } else {
            find(m, address)?.lane.owner
        };
        if owner == Some(thread) {
            let queue = queue::describe(m, address)?;
            return Err(misuse(format_args!(
                "dispatch_sync called on queue already owned by current thread: {queue}"
            )));
        }
        first = first.or(owner);
    }
    Ok(first)
}

pub fn sync(
    m: &mut Machine,
    queue: u64,
    work: Work,
    is_barrier: bool,
    rest: Rest<()>,
) -> Result<()> {
    queue::find(m, queue)?;
    let holder = holder(m, queue)?;
    let is_barrier = is_barrier || block_object::is_barrier(m, work)?;
    let job = Job {
        is_barrier,
        waiter: Some(m.thread_id()),
        ..Job::new(queue, work.borrowed(m)?)
    };
    lanes::submit(m, job)?;
    let await_answer = |m: &mut Machine, rest: Rest<Option<Job>>| {
        rest.retry(m, move |m, _| match workers::take_answer(m) {
            Some(answer) => Ok(Break(answer)),
            None => Ok(Continue(Wait {
                key: queue,
                what: queue::describe(m, queue)?,
                holder,
                deadline: None,
            })),
        })
    };
    let await_answer = |m: &mut Machine, rest: Rest<Option<Job>>| {
        rest.finally(m, await_answer, move |m, answer| {
            if m.outlives(&answer) {
                workers::abandon_wait(m, queue)?;
            }
            answer
        })
    };
    rest.chain(m, await_answer, |m, answer, rest| {
        let Some(job) = answer.map(Rc::new) else {
            return Ok(());
        };
        let done = job.clone();
        rest.finally(
            m,
            |m, rest| work::run(m, &job, rest),
            move |m, outcome| {
                lanes::unless_abandoned(m, &done, outcome)?;
                lanes::leave(m, &done)?;
                work::release_places(m, &done)
            },
        )
    })
}
