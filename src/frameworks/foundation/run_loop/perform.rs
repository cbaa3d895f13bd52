//! Messages and blocks that are performed later, or on another thread.

use std::ops::ControlFlow::{Break, Continue};

use imbl::OrdSet;

use super::item::{self, Item};
use super::schedule::{self, COMMON_MODES, DEFAULT_MODE, Kind};
use super::timer;
use crate::dyld::Exports;
use crate::frameworks::foundation::array::array_items;
use crate::frameworks::foundation::collection::{are_equal, holding, release_all};
use crate::frameworks::foundation::date::now;
use crate::frameworks::foundation::string::string_value;
use crate::frameworks::foundation::thread;
use crate::frameworks::support::objects::{self, misuse};
use crate::libsystem::block;
use crate::machine::{Machine, Ptr, Rest, Result, Wait};
use crate::objc::{self, Class, ClassBuilder, Id, Sel, extend_class};

type Modes = OrdSet<String>;

#[derive(Clone)]
pub struct Task {
    pub modes: Modes,
    /// Owned, like the argument. A block if there is no selector.
    target: Id,
    selector: Sel,
    argument: Id,
    /// Null, or where the sender waits for its [`Answer`].
    answer: Ptr<u64>,
}

enum Answer {
    Pending,
    Performed,
    ThreadEnded,
}

impl Task {
    fn conclude(&self, m: &mut Machine, answer: Answer) -> Result<()> {
        release_all(m, &[self.target, self.argument])?;
        if self.answer.is_null() {
            return Ok(());
        }
        m.wake_all(self.answer.0);
        self.answer.write(m, answer as u64)
    }

    pub fn dispose(&self, m: &mut Machine) -> Result<()> {
        self.conclude(m, Answer::ThreadEnded)
    }
}

pub fn exports(e: &mut Exports) {
    extend_class(e, "NSObject", |c| {
        describe_delayed(c);
        describe_threaded(c);
    });
    extend_class(e, "NSRunLoop", |c| {
        c.method("performBlock:", |m: &mut Machine, this: Id, block: Id| {
            add_block(m, this, only(DEFAULT_MODE), block)
        });
        c.method(
            "performInModes:block:",
            |m: &mut Machine, this: Id, modes: Id, block: Id| {
                read_modes(m, modes).and_then(|modes| add_block(m, this, modes, block))
            },
        );
    });
}

pub fn only(mode: &str) -> Modes {
    Modes::unit(mode.to_owned())
}

pub fn read_modes(m: &mut Machine, array: Id) -> Result<Modes> {
    array_items(m, array)?
        .into_iter()
        .map(|mode| string_value(m, mode))
        .collect()
}

pub fn add_block(m: &mut Machine, run_loop: Id, modes: Modes, block: Id) -> Result<()> {
    let target = Id(block::copy(m, block.0)?);
    schedule::of(m, run_loop).add_task(Task {
        modes,
        target,
        selector: Sel::NIL,
        argument: Id::NIL,
        answer: Ptr::NULL,
    });
    schedule::wake(m, run_loop);
    Ok(())
}

/// Gives whether any was a message, which counts as an input source.
pub fn run_tasks(m: &mut Machine, run_loop: Id, mode: &str) -> Result<bool> {
    let numbers: Vec<u64> = schedule::of(m, run_loop)
        .tasks_in(mode)
        .map(|(&number, _)| number)
        .collect();
    let mut has_sent = false;
    for number in numbers {
        let Some(task) = schedule::of(m, run_loop).tasks.remove(&number) else {
            continue;
        };
        has_sent |= !task.selector.is_nil();
        objc::with_pool(m, |m| {
            match task.selector {
                Sel::NIL => block::invoke::<()>(m, task.target.0, ())?,
                selector => objc::send_selector(m, task.target, selector, (task.argument,))?,
            }
            task.conclude(m, Answer::Performed)
        })?;
    }
    Ok(has_sent)
}

fn describe_delayed(c: &mut ClassBuilder) {
    c.method(
        "performSelector:withObject:afterDelay:",
        |m: &mut Machine, this: Id, selector: Sel, argument: Id, delay: f64| {
            perform_later(m, (this, selector, argument), delay, only(DEFAULT_MODE))
        },
    );
    c.method(
        "performSelector:withObject:afterDelay:inModes:",
        |m: &mut Machine, this: Id, selector: Sel, argument: Id, delay: f64, modes: Id| {
            read_modes(m, modes)
                .and_then(|modes| perform_later(m, (this, selector, argument), delay, modes))
        },
    );
    c.class_method(
        "cancelPreviousPerformRequestsWithTarget:",
        |m: &mut Machine, _: Class, target: Id| cancel(m, target, None),
    );
    c.class_method(
        "cancelPreviousPerformRequestsWithTarget:selector:object:",
        |m: &mut Machine, _: Class, target: Id, selector: Sel, argument: Id| {
            cancel(m, target, Some((selector, argument)))
        },
    );
}

/// A receiver, a selector and an argument.
pub type Message = (Id, Sel, Id);

fn perform_later(
    m: &mut Machine,
    (target, selector, argument): Message,
    delay: f64,
    modes: Modes,
) -> Result<()> {
    objc::with_pool(m, |m| {
        let (time, run_loop) = (now(m) + delay.max(0.0), super::current(m)?);
        let timer = timer::new_timer(m, time, 0.0)?;
        timer::set_action(m, timer, target, selector, argument)?;
        Item::of(timer).update(m, |state| state.is_delayed_perform = 1)?;
        modes
            .iter()
            .try_for_each(|mode| item::add_in_mode(m, run_loop, timer, mode))
    })
}

fn cancel(m: &mut Machine, target: Id, only_this: Option<(Sel, Id)>) -> Result<()> {
    let run_loop = super::current(m)?;
    let mut requests = Vec::new();
    for (_, timer) in schedule::of(m, run_loop).clone().items(Kind::Timer, None) {
        if Item::is_delayed_perform.get(m, timer)? != 0 && Item::target.get(m, timer)? == target {
            requests.push(timer);
        }
    }
    holding(m, &requests, |m| {
        for &timer in &requests {
            let matches = match only_this {
                Some((selector, argument)) => {
                    Item::selector.get(m, timer)? == selector
                        && are_equal(m, Item::user_info.get(m, timer)?, argument)?
                }
                None => true,
            };
            if matches {
                item::invalidate(m, timer)?;
            }
        }
        Ok(())
    })
}

fn describe_threaded(c: &mut ClassBuilder) {
    c.method(
        "performSelectorInBackground:withObject:",
        |m: &mut Machine, this: Id, selector: Sel, argument: Id| {
            objects::class(m, "NSThread")
                .and_then(|class| thread::detach(m, class, selector, this, argument))
        },
    );
    c.method(
        "performSelectorOnMainThread:withObject:waitUntilDone:",
        |m: &mut Machine, this: Id, selector: Sel, argument: Id, waits: bool, rest: Rest<()>| {
            thread::main(m).and_then(|thread| {
                perform_on(
                    m,
                    thread,
                    (this, selector, argument),
                    waits,
                    only(COMMON_MODES),
                    rest,
                )
            })
        },
    );
    c.method(
        "performSelectorOnMainThread:withObject:waitUntilDone:modes:",
        |m: &mut Machine,
         this: Id,
         selector: Sel,
         argument: Id,
         waits: bool,
         modes: Id,
         rest: Rest<()>| {
            let (thread, modes) = (thread::main(m)?, read_modes(m, modes)?);
            perform_on(m, thread, (this, selector, argument), waits, modes, rest)
        },
    );
    c.method(
        "performSelector:onThread:withObject:waitUntilDone:",
        |m: &mut Machine,
         this: Id,
         selector: Sel,
         thread: Id,
         argument: Id,
         waits: bool,
         rest: Rest<()>| {
            perform_on(
                m,
                thread,
                (this, selector, argument),
                waits,
                only(COMMON_MODES),
                rest,
            )
        },
    );
    c.method(
        "performSelector:onThread:withObject:waitUntilDone:modes:",
        |m: &mut Machine,
         this: Id,
         selector: Sel,
         thread: Id,
         argument: Id,
         waits: bool,
         modes: Id,
         rest: Rest<()>| {
            read_modes(m, modes).and_then(|modes| {
                perform_on(m, thread, (this, selector, argument), waits, modes, rest)
            })
        },
    );
}

fn perform_on(
    m: &mut Machine,
    thread: Id,
    (target, selector, argument): Message,
    waits: bool,
    modes: Modes,
    rest: Rest<()>,
) -> Result<()> {
    if thread.is_nil() || modes.is_empty() {
        return Ok(());
    }
    if waits && thread == thread::current(m)? {
        return objc::send_selector(m, target, selector, (argument,));
    }
    let what = format!("another thread's run loop to perform {}", selector.name(m)?);
    let answer = Ptr::new(if waits { m.alloc(8)? } else { 0 });
    let task = Task {
        modes,
        target: objc::retain(m, target)?,
        selector,
        argument: objc::retain(m, argument)?,
        answer,
    };
    let run_loop = super::of_thread(m, thread)?;
    if thread::is_finished(m, thread)? {
        task.dispose(m)?;
    } else {
        schedule::of(m, run_loop).add_task(task);
        schedule::wake(m, run_loop);
    }
    if !waits {
        return Ok(());
    }
    rest.retry(m, move |m, _| {
        match answer.read(m)? == Answer::Pending as u64 {
            true => Ok(Continue(Wait {
                key: answer.0,
                what: what.clone(),
                holder: None,
                deadline: None,
            })),
            false => take_answer(m, target, answer).map(Break),
        }
    })
}

fn take_answer(m: &mut Machine, target: Id, answer: Ptr<u64>) -> Result<()> {
    let was_performed = answer.read(m)? == Answer::Performed as u64;
    m.free(answer.0)?;
    match was_performed {
        true => Ok(()),
        false => Err(misuse(
            m,
            "NSDestinationInvalidException",
            target,
            "performSelector:onThread:withObject:waitUntilDone:modes:",
            "target thread exited while waiting for the perform",
        )),
    }
}
