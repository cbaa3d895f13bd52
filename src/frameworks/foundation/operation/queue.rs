//! NSOperationQueue. It starts operations on libdispatch's workers, so an idle queue has no thread.

use std::cmp::Reverse;

use imbl::{OrdMap, OrdSet};

use super::{INVALID_ARGUMENT, Operation, changing, concrete, label};
use crate::dyld::Exports;
use crate::frameworks::foundation::array::{array_items, new_array};
use crate::frameworks::foundation::collection::holding;
use crate::frameworks::foundation::progress::count_unit;
use crate::frameworks::foundation::string::new_string;
use crate::frameworks::foundation::thread::DEFAULT_QUALITY;
use crate::frameworks::support::objects::{self, misuse, new_instance, singleton};
use crate::frameworks::support::resumable;
use crate::libsystem::dispatch;
use crate::machine::{Machine, Rest, Result, Role, ThreadId, function_body};
use crate::objc::{self, Class, ClassBuilder, Flag, Id, define_class, send};

objc::state!(
    struct Queue {
        #[strong]
        name: Id,
        #[strong]
        underlying: Id,
        #[strong]
        progress: Id,
        limit: i64,
        quality: i64,
        is_suspended: Flag,
        #[host]
        contents: Contents,
    }
);

const NO_LIMIT: i64 = -1;
const CONTENT_KEYS: [&str; 2] = ["operations", "operationCount"];

#[derive(Clone, Default)]
struct Contents {
    /// Owned, by number.
    operations: OrdMap<u64, Id>,
    ready: OrdMap<(Reverse<i64>, u64), Id>,
    barriers: OrdSet<u64>,
    running: u64,
    arrivals: u64,
}

/// The host functions that libdispatch calls.
#[derive(Clone, Default)]
struct Callbacks(OrdMap<&'static str, u64>);

/// The queue whose operation the thread is starting.
#[derive(Clone, Default)]
struct Current(Id);

fn contents(m: &mut Machine, queue: Id) -> &mut Contents {
    Queue::contents.get_mut(m, queue)
}

pub fn exports(e: &mut Exports) {
    define_class(e, "NSOperationQueue", Some("NSObject"), |c| {
        describe_settings(c);
        describe_contents(c);
    });
}

pub fn current(m: &mut Machine) -> Result<Id> {
    let Current(queue) = *m.thread_state_mut();
    match queue {
        Id::NIL if m.thread_id() == ThreadId::MAIN => main(m),
        queue => Ok(queue),
    }
}

fn main(m: &mut Machine) -> Result<Id> {
    singleton(m, "NSOperationQueue", |m| {
        let (queue, underlying) = (
            new_instance(m, "NSOperationQueue")?,
            dispatch::main_queue(m)?,
        );
        Queue::of(queue).update(m, |settings| (settings.limit, settings.quality) = (1, 0x21))?;
        Queue::name.set_text(m, queue, Some("NSOperationQueue Main Queue"))?;
        Queue::underlying
            .set(m, queue, Id(underlying))
            .map(|()| queue)
    })
}

fn describe_settings(c: &mut ClassBuilder) {
    c.state::<Queue>();
    c.class_method("mainQueue", |m: &mut Machine, _: Class| main(m));
    c.class_method("currentQueue", |m: &mut Machine, _: Class| current(m));
    c.method("init", |m: &mut Machine, this: Id| {
        Queue::of(this)
            .update(m, |settings| {
                (settings.limit, settings.quality) = (NO_LIMIT, DEFAULT_QUALITY)
            })
            .map(|()| this)
    });
    c.property(
        "name",
        Queue::name.or(|m, this| new_string(m, &format!("NSOperationQueue {:#x}", this.0))),
    );
    c.property("underlyingQueue", Queue::underlying);
    c.method(
        "setUnderlyingQueue:",
        |m: &mut Machine, this: Id, underlying: Id| {
            if !contents(m, this).operations.is_empty() {
                return Err(misuse(
                    m,
                    INVALID_ARGUMENT,
                    this,
                    "setUnderlyingQueue:",
                    "operation queue must be empty in order to change underlying dispatch queue",
                ));
            }
            Queue::underlying.set(m, this, underlying)
        },
    );
    c.property("maxConcurrentOperationCount", Queue::limit);
    c.method(
        "setMaxConcurrentOperationCount:",
        |m: &mut Machine, this: Id, limit: i64| {
            if limit < NO_LIMIT {
                return Err(misuse(
                    m,
                    INVALID_ARGUMENT,
                    this,
                    "setMaxConcurrentOperationCount:",
                    "count cannot be negative",
                ));
            }
            Queue::of(this).update(m, |settings| settings.limit = limit)?;
            start_ready(m, this)
        },
    );
    c.property("suspended", Queue::is_suspended);
    c.method(
        "setSuspended:",
        |m: &mut Machine, this: Id, is_suspended: bool| {
            Queue::of(this).update(m, |settings| settings.is_suspended = is_suspended.into())?;
            start_ready(m, this)
        },
    );
    c.property("qualityOfService", Queue::quality);
    c.method("progress", |m: &mut Machine, this: Id| {
        if Queue::progress.get(m, this)?.is_nil() {
            let class = objects::class(m, "NSProgress")?;
            let progress = objects::construct(m, class, "init", ())?;
            Queue::progress.set(m, this, progress)?;
        }
        Queue::progress.get(m, this)
    });
}

fn operations(m: &mut Machine, queue: Id) -> Vec<Id> {
    contents(m, queue).operations.values().copied().collect()
}

fn describe_contents(c: &mut ClassBuilder) {
    c.method(
        "addOperation:",
        |m: &mut Machine, this: Id, operation: Id| add(m, this, operation, false),
    );
    for (selector, is_barrier) in [
        ("addOperationWithBlock:", false),
        ("addBarrierBlock:", true),
    ] {
        c.method(selector, move |m: &mut Machine, this: Id, block: Id| {
            objc::with_pool(m, |m| {
                let class = objects::class(m, "NSBlockOperation")?;
                concrete::with_block(m, class, block)
                    .and_then(|operation| add(m, this, operation, is_barrier))
            })
        });
    }
    c.method(
        "addOperations:waitUntilFinished:",
        |m: &mut Machine, this: Id, array: Id, waits: bool| {
            let operations = array_items(m, array)?;
            holding(m, &operations, |m| {
                for &operation in &operations {
                    add(m, this, operation, false)?;
                }
                operations
                    .iter()
                    .filter(|_| waits)
                    .try_for_each(|&operation| {
                        super::wait_until_finished(m, operation, Rest::UNKNOWN)
                    })
            })
        },
    );
    c.method("operations", |m: &mut Machine, this: Id| {
        let operations = operations(m, this);
        new_array(m, &operations)
    });
    c.method("operationCount", |m: &mut Machine, this: Id| {
        Ok(contents(m, this).operations.len() as u64)
    });
    c.method("cancelAllOperations", |m: &mut Machine, this: Id| {
        let operations = operations(m, this);
        holding(m, &operations, |m| {
            operations
                .iter()
                .try_for_each(|&operation| send::<()>(m, operation, "cancel", ()))
        })
    });
    c.method(
        "waitUntilAllOperationsAreFinished",
        |m: &mut Machine, this: Id, rest: Rest<()>| {
            let what = format!(
                "the operations of {} to finish",
                label(m, this, Queue::name)?
            );
            super::wait_while(m, this, what, rest, move |m| {
                Ok(!contents(m, this).operations.is_empty())
            })
        },
    );
}

fn add(m: &mut Machine, queue: Id, operation: Id, is_barrier: bool) -> Result<()> {
    if operation.is_nil() {
        return Ok(());
    }
    let problem = if send(m, operation, "isFinished", ())? {
        Some("operation is finished and cannot be enqueued")
    } else if send(m, operation, "isExecuting", ())? {
        Some("operation is executing and cannot be enqueued")
    } else {
        (Operation::number.get(m, operation)? != 0)
            .then_some("operation is already enqueued on a queue")
    };
    if let Some(problem) = problem {
        return Err(misuse(m, INVALID_ARGUMENT, queue, "addOperation:", problem));
    }
    holding(m, &[operation], |m| {
        changing(m, queue, &CONTENT_KEYS, |m| {
            objc::retain(m, operation)?;
            Operation::queue.set(m, operation, queue)?;
            let contents = contents(m, queue);
            contents.arrivals += 1;
            let number = contents.arrivals;
            contents.operations.insert(number, operation);
            contents.barriers.extend(is_barrier.then_some(number));
            Operation::of(operation).update(m, |state| state.number = number)
        })?;
        reconsider(m, operation)
    })
}

/// Takes an operation out of the line of those that are ready, until it is reconsidered.
pub fn withdraw(m: &mut Machine, operation: Id) -> Result<()> {
    let (now, queue) = (
        Operation::of(operation).read(m)?,
        Operation::queue.get(m, operation)?,
    );
    if !queue.is_nil() {
        contents(m, queue)
            .ready
            .remove(&(Reverse(now.priority), now.number));
    }
    Ok(())
}

/// Asks an operation whether it is ready, and starts what can be started.
pub fn reconsider(m: &mut Machine, operation: Id) -> Result<()> {
    if Operation::queue.get(m, operation)?.is_nil() {
        return Ok(());
    }
    let is_ready: bool = send(m, operation, "isReady", ())?;
    withdraw(m, operation)?;
    let (now, queue) = (
        Operation::of(operation).read(m)?,
        Operation::queue.get(m, operation)?,
    );
    if !is_ready || queue.is_nil() || now.is_dispatched != 0 || now.is_concluded != 0 {
        return Ok(());
    }
    let contents = contents(m, queue);
    let is_first = contents
        .operations
        .get_min()
        .is_some_and(|first| first.0 == now.number);
    if is_first
        || contents
            .barriers
            .get_min()
            .is_none_or(|&barrier| now.number < barrier)
    {
        contents
            .ready
            .insert((Reverse(now.priority), now.number), operation);
    }
    start_ready(m, queue)
}

fn start_ready(m: &mut Machine, queue: Id) -> Result<()> {
    loop {
        let now = Queue::of(queue).read(m)?;
        let contents = contents(m, queue);
        let has_room = !now.is_suspended.is_on() && contents.running < now.limit as u64;
        let Some(&(place, operation)) = contents.ready.get_min().filter(|_| has_room) else {
            return Ok(());
        };
        contents.ready.remove(&place);
        contents.running += 1;
        Operation::of(operation).update(m, |state| state.is_dispatched = 1)?;
        let underlying = match Queue::underlying.get(m, queue)? {
            Id::NIL => dispatch::default_global_queue(m)?,
            underlying => underlying.0,
        };
        dispatch_with(m, underlying, "__NSOperationQueueStart", start, operation)?;
    }
}

/// Has a dispatch queue call `callback` with a reference to the operation, which it must release.
pub fn dispatch_with(
    m: &mut Machine,
    queue: u64,
    name: &'static str,
    callback: fn(&mut Machine, Id, Rest<()>) -> Result<()>,
    operation: Id,
) -> Result<()> {
    let function = match m.state_mut::<Callbacks>().0.get(name) {
        Some(&function) => function,
        None => m.add_stub(name, Role::Internal, function_body(callback))?,
    };
    m.state_mut::<Callbacks>().0.insert(name, function);
    objc::retain(m, operation)?;
    dispatch::call_async(m, queue, function, operation.0)
}

fn start(m: &mut Machine, operation: Id, rest: Rest<()>) -> Result<()> {
    rest.then(
        m,
        |m, rest| match Operation::queue.get(m, operation)? {
            Id::NIL => Ok(()),
            queue => resumable::holding(m, queue, rest, |m, rest| {
                start_in(m, queue, operation, rest)
            }),
        },
        move |m, ()| objc::release(m, operation),
    )
}

fn start_in(m: &mut Machine, queue: Id, operation: Id, rest: Rest<()>) -> Result<()> {
    let Current(outer) = std::mem::replace(m.thread_state_mut(), Current(queue));
    rest.then(
        m,
        |m, rest| resumable::send(m, operation, "start", rest),
        move |m, ()| {
            *m.thread_state_mut() = Current(outer);
            Ok(())
        },
    )
}

/// Takes a finished operation out of its queue, if it has one.
pub fn remove(m: &mut Machine, operation: Id) -> Result<()> {
    let (now, queue) = (
        Operation::of(operation).read(m)?,
        Operation::queue.get(m, operation)?,
    );
    if queue.is_nil() {
        return Ok(());
    }
    withdraw(m, operation)?;
    if !contents(m, queue).barriers.contains(&now.number) {
        count_unit(m, Queue::progress.get(m, queue)?)?;
    }
    changing(m, queue, &CONTENT_KEYS, |m| {
        let contents = contents(m, queue);
        contents.operations.remove(&now.number);
        contents.running = contents.running.saturating_sub(now.is_dispatched.into());
        // A barrier may now be first in line, or have let through all up to the next.
        let candidates: Vec<_> = match (
            contents.barriers.remove(&now.number),
            contents.barriers.get_min(),
        ) {
            (Some(_), next) => contents
                .operations
                .range(..=next.copied().unwrap_or(u64::MAX))
                .map(|(_, &operation)| operation)
                .collect(),
            (None, next) => next
                .and_then(|number| contents.operations.get(number))
                .copied()
                .into_iter()
                .collect(),
        };
        if contents.operations.is_empty() {
            m.wake_all(queue.0);
        }
        holding(m, &candidates, |m| {
            candidates
                .iter()
                .try_for_each(|&candidate| reconsider(m, candidate))
        })?;
        start_ready(m, queue)
    })?;
    Operation::queue.set(m, operation, Id::NIL)?;
    objc::release(m, operation)
}
