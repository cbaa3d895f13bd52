//! NSOperation. A subclass that keeps its own state reports it through key-value observing.

mod concrete;
mod queue;

use std::ops::ControlFlow::{Break, Continue};

use imbl::OrdMap;

use super::array::{array_items, new_array, new_mutable_array};
use super::collection::holding;
use super::object::changing;
use super::string::{new_string, string_value};
use super::thread::DEFAULT_QUALITY;
use crate::dyld::Exports;
use crate::frameworks::support::objects::{self, misuse, new_instance, singleton};
use crate::frameworks::support::resumable;
use crate::libsystem::dispatch;
use crate::machine::{Machine, Ptr, Rest, Result, Wait};
use crate::objc::{self, ClassBuilder, Id, Strong, define_class, send};

pub use queue::current as current_queue;

objc::state!(
    struct Operation {
        #[strong]
        name: Id,
        #[strong]
        completion: Id,
        #[strong]
        dependencies: Id,
        /// The queue that it is in.
        #[strong]
        queue: Id,
        priority: i64,
        quality: i64,
        thread_priority: f64,
        unfinished_dependencies: u64,
        /// Its place in the order of arrival at its queue, or zero before.
        number: u64,
        is_cancelled: u8,
        is_executing: u8,
        is_finished: u8,
        /// Whether those who wait for it have been told that it has finished.
        is_concluded: u8,
        is_dispatched: u8,
        padding: [u8; 3],
    }
);

const WATCHER_CLASS: &str = "__NSOperationWatcher";
const INVALID_ARGUMENT: &str = "NSInvalidArgumentException";

/// From an operation and one that depends on it, to the order in which such pairs were made.
#[derive(Clone, Default)]
struct Dependents {
    made: u64,
    pairs: OrdMap<(Id, Id), u64>,
}

pub fn exports(e: &mut Exports) {
    define_class(e, "NSOperation", Some("NSObject"), |c| {
        describe_life(c);
        describe_properties(c);
    });
    define_class(e, WATCHER_CLASS, Some("NSObject"), |c| {
        c.method(
            "observeValueForKeyPath:ofObject:change:context:",
            |m: &mut Machine, _: Id, key: Id, operation: Id, _: Id, _: Ptr<()>| match string_value(
                m, key,
            )?
            .as_str()
            {
                "isReady" | "ready" => queue::reconsider(m, operation),
                _ => conclude_if_finished(m, operation),
            },
        );
    });
    concrete::exports(e);
    queue::exports(e);
}

fn init(m: &mut Machine, this: Id) -> Result<Id> {
    Operation::of(this).update(m, |state| {
        (state.quality, state.thread_priority) = (DEFAULT_QUALITY, 0.5)
    })?;
    objc::with_pool(m, |m| {
        let dependencies = new_mutable_array(m, &[])?;
        Operation::dependencies.set(m, this, dependencies)?;
        let base = objects::class(m, "NSOperation")?;
        for keys in [["isFinished", "finished"], ["isReady", "ready"]] {
            let getter = objc::selector(m, keys[0])?;
            if objc::implementation_or_forward(m, this.class(m)?, getter)?
                == objc::implementation_or_forward(m, base, getter)?
            {
                continue;
            }
            let watcher = singleton(m, WATCHER_CLASS, |m| new_instance(m, WATCHER_CLASS))?;
            for key in keys {
                let key = new_string(m, key)?;
                send::<()>(
                    m,
                    this,
                    "addObserver:forKeyPath:options:context:",
                    (watcher, key, 0u64, 0u64),
                )?;
            }
        }
        Ok(this)
    })
}

fn describe_life(c: &mut ClassBuilder) {
    c.state::<Operation>();
    c.method("init", init);
    c.on_dealloc(|m, this| {
        m.check_host_stack()?;
        for dependency in array_items(m, Operation::dependencies.get(m, this)?)? {
            m.state_mut::<Dependents>()
                .pairs
                .remove(&(dependency, this));
        }
        Ok(())
    });
    c.method("start", start);
    c.method("main", |_: &mut Machine, _: Id| Ok(()));
    c.method("cancel", |m: &mut Machine, this: Id| {
        let now = Operation::of(this).read(m)?;
        if now.is_cancelled != 0 || now.is_finished != 0 {
            return Ok(());
        }
        changing(m, this, &["isCancelled", "isReady"], |m| {
            Operation::of(this).update(m, |state| state.is_cancelled = 1)
        })?;
        queue::reconsider(m, this)
    });
    type Test = fn(Operation) -> bool;
    let tests: [(&str, Test); 6] = [
        ("isCancelled", |state| state.is_cancelled != 0),
        ("isExecuting", |state| state.is_executing != 0),
        ("isFinished", |state| state.is_finished != 0),
        ("isReady", |state| {
            state.is_cancelled != 0 || state.unfinished_dependencies == 0
        }),
        ("isAsynchronous", |_| false),
        ("isConcurrent", |_| false),
    ];
    for (selector, test) in tests {
        c.method(selector, move |m: &mut Machine, this: Id| {
            Operation::of(this).read(m).map(test)
        });
    }
    c.method("waitUntilFinished", wait_until_finished);
    c.method("addDependency:", add_dependency);
    c.method("removeDependency:", remove_dependency);
    c.method("dependencies", |m: &mut Machine, this: Id| {
        array_items(m, Operation::dependencies.get(m, this)?).and_then(|items| new_array(m, &items))
    });
}

fn describe_properties(c: &mut ClassBuilder) {
    c.property("name", Operation::name);
    c.property("completionBlock", Operation::completion);
    c.property("queuePriority", Operation::priority);
    c.method(
        "setQueuePriority:",
        |m: &mut Machine, this: Id, priority: i64| {
            queue::withdraw(m, this)?;
            // There are five priorities, and other values round toward the normal one.
            Operation::of(this)
                .update(m, |state| state.priority = priority.clamp(-8, 8) / 4 * 4)?;
            queue::reconsider(m, this)
        },
    );
    c.property("qualityOfService", Operation::quality);
    c.property("threadPriority", Operation::thread_priority);
    c.method(
        "setThreadPriority:",
        |m: &mut Machine, this: Id, priority: f64| {
            Operation::thread_priority.set(m, this, priority.clamp(0.0, 1.0))
        },
    );
}

fn start(m: &mut Machine, this: Id, rest: Rest<()>) -> Result<()> {
    let before = Operation::of(this).read(m)?;
    if before.is_finished != 0 {
        return Ok(());
    }
    if before.is_executing != 0 {
        return Err(misuse(
            m,
            INVALID_ARGUMENT,
            this,
            "start",
            "receiver is already executing",
        ));
    }
    if !send::<bool>(m, this, "isReady", ())? {
        return Err(misuse(
            m,
            INVALID_ARGUMENT,
            this,
            "start",
            "receiver is not yet ready to execute",
        ));
    }
    resumable::holding(m, this, rest, |m, rest| {
        rest.then(
            m,
            |m, rest| execute(m, this, rest),
            move |m, ()| finish(m, this),
        )
    })
}

fn execute(m: &mut Machine, this: Id, rest: Rest<()>) -> Result<()> {
    if send::<bool>(m, this, "isCancelled", ())? {
        return Ok(());
    }
    changing(m, this, &["isExecuting"], |m| {
        Operation::of(this).update(m, |state| state.is_executing = 1)
    })?;
    resumable::with_pool(m, rest, |m, rest| resumable::send(m, this, "main", rest))
}

fn finish(m: &mut Machine, this: Id) -> Result<()> {
    changing(m, this, &["isFinished", "isExecuting"], |m| {
        Operation::of(this).update(m, |state| (state.is_executing, state.is_finished) = (0, 1))
    })?;
    conclude_if_finished(m, this)
}

fn conclude_if_finished(m: &mut Machine, this: Id) -> Result<()> {
    if !send::<bool>(m, this, "isFinished", ())? || Operation::is_concluded.get(m, this)? != 0 {
        return Ok(());
    }
    Operation::of(this).update(m, |state| state.is_concluded = 1)?;
    let pairs = m
        .state_mut::<Dependents>()
        .pairs
        .range((this, Id::NIL)..=(this, Id(u64::MAX)));
    let mut dependents: Vec<_> = pairs.map(|(pair, &order)| (order, pair.1)).collect();
    dependents.sort_unstable();
    let dependents: Vec<_> = dependents
        .into_iter()
        .map(|(_, dependent)| dependent)
        .collect();
    holding(m, &[&[this], &dependents[..]].concat(), |m| {
        m.wake_all(this.0);
        for &dependent in &dependents {
            count_dependency(m, dependent, -1)?;
        }
        if !Operation::completion.get(m, this)?.is_nil() {
            let global = dispatch::default_global_queue(m)?;
            queue::dispatch_with(m, global, "__NSOperationComplete", complete, this)?;
        }
        queue::remove(m, this)
    })
}

fn complete(m: &mut Machine, this: Id, rest: Rest<()>) -> Result<()> {
    rest.then(
        m,
        |m, rest| match Operation::completion.get(m, this)? {
            Id::NIL => Ok(()),
            block => {
                resumable::holding(m, block, rest, |m, rest| resumable::invoke(m, block, rest))
            }
        },
        move |m, ()| {
            Operation::completion.set(m, this, Id::NIL)?;
            objc::release(m, this)
        },
    )
}

fn count_dependency(m: &mut Machine, this: Id, change: i64) -> Result<()> {
    changing(m, this, &["isReady"], |m| {
        Operation::of(this).update(m, |state| {
            state.unfinished_dependencies =
                state.unfinished_dependencies.wrapping_add_signed(change)
        })
    })?;
    queue::reconsider(m, this)
}

fn add_dependency(m: &mut Machine, this: Id, dependency: Id) -> Result<()> {
    if dependency.is_nil() {
        return Ok(());
    }
    let is_pending = Operation::is_concluded.get(m, dependency)? == 0;
    let Dependents { made, pairs } = m.state_mut();
    *made += 1;
    if *pairs.entry((dependency, this)).or_insert(*made) != *made {
        return Ok(());
    }
    send::<()>(
        m,
        Operation::dependencies.get(m, this)?,
        "addObject:",
        (dependency,),
    )?;
    count_dependency(m, this, is_pending.into())
}

fn remove_dependency(m: &mut Machine, this: Id, dependency: Id) -> Result<()> {
    if m.state_mut::<Dependents>()
        .pairs
        .remove(&(dependency, this))
        .is_none()
    {
        return Ok(());
    }
    let (is_pending, all) = (
        Operation::is_concluded.get(m, dependency)? == 0,
        Operation::dependencies.get(m, this)?,
    );
    if let Some(index) = array_items(m, all)?
        .iter()
        .position(|&item| item == dependency)
    {
        send::<()>(m, all, "removeObjectAtIndex:", (index as u64,))?;
    }
    count_dependency(m, this, -i64::from(is_pending))
}

/// How a deadlock report names an operation or a queue.
fn label(m: &mut Machine, object: Id, name: Strong) -> Result<String> {
    let class = send::<objc::Class>(m, object, "class", ())?.name(m)?;
    Ok(match name.text(m, object)? {
        Some(name) => format!("the {class} {name:?}"),
        None => format!("the {class} at {:#x}", object.0),
    })
}

fn wait_until_finished(m: &mut Machine, this: Id, rest: Rest<()>) -> Result<()> {
    let what = format!("{} to finish", label(m, this, Operation::name)?);
    wait_while(m, this, what, rest, move |m| {
        Ok(Operation::is_concluded.get(m, this)? == 0)
    })
}

/// `what` completes "waits for" in a deadlock report.
fn wait_while(
    m: &mut Machine,
    this: Id,
    what: String,
    rest: Rest<()>,
    is_pending: impl Fn(&mut Machine) -> Result<bool> + Clone + 'static,
) -> Result<()> {
    rest.retry(m, move |m, _| match is_pending(m)? {
        true => Ok(Continue(Wait {
            key: this.0,
            what: what.clone(),
            holder: None,
            deadline: None,
        })),
        false => Ok(Break(())),
    })
}
