//! NSThread.

use std::ops::ControlFlow::{Break, Continue};

use imbl::OrdMap;

use super::array::new_array;
use super::dictionary::new_mutable_dictionary;
use super::number::{Number, new_number};
use super::string::{new_string, string_constant};
use super::{notification, run_loop};
use crate::dyld::{self, Exports};
use crate::frameworks::support::deadline::{self, Deadline};
use crate::frameworks::support::objects::{self, construct, misuse};
use crate::frameworks::support::resumable;
use crate::frameworks::support::text::new_strings;
use crate::libsystem::cxxabi::terminate_on_exception;
use crate::libsystem::{execinfo, pthread};
use crate::machine::{Machine, Rest, Result, Stop, THREAD_STACK_SIZE, ThreadId, Wait};
use crate::objc::{self, Class, ClassBuilder, Id, Sel, define_class, send};

objc::state!(
    pub struct Thread {
        #[strong]
        target: Id,
        #[strong]
        argument: Id,
        #[strong]
        block: Id,
        #[strong]
        name: Id,
        #[strong]
        dictionary: Id,
        #[strong]
        pub run_loop: Id,
        selector: Sel,
        stack_size: u64,
        quality: i64,
        priority: f64,
        /// Given when first asked for. The main thread's is 1.
        number: u32,
        is_started: u8,
        is_executing: u8,
        is_finished: u8,
        is_cancelled: u8,
    }
);

const INIT: &str = "initWithTarget:selector:object:";
const WILL_BECOME_MULTITHREADED: &str = "NSWillBecomeMultiThreadedNotification";
const WILL_EXIT: &str = "NSThreadWillExitNotification";
const MAX_FRAMES: usize = 512;
const STACK_GRANULE: u64 = 16384;
pub const DEFAULT_QUALITY: i64 = -1;

#[derive(Clone, Default)]
struct Threads {
    /// Owned: the object of each live thread that has one.
    objects: OrdMap<u32, Id>,
    numbered: u32,
    is_multithreaded: bool,
}

pub fn exports(e: &mut Exports) {
    define_class(e, "NSThread", Some("NSObject"), |c| {
        describe_life(c);
        describe_properties(c);
        describe_current(c);
    });
    for name in [
        WILL_BECOME_MULTITHREADED,
        WILL_EXIT,
        "NSDidBecomeSingleThreadedNotification",
    ] {
        string_constant(e, name, name);
    }
}

pub fn install(m: &mut Machine) {
    pthread::on_thread_exit(m, finish);
}

pub fn current(m: &mut Machine) -> Result<Id> {
    object_of(m, m.thread_id())
}

pub fn main(m: &mut Machine) -> Result<Id> {
    object_of(m, ThreadId::MAIN)
}

pub fn is_finished(m: &Machine, thread: Id) -> Result<bool> {
    Ok(Thread::is_finished.get(m, thread)? != 0)
}

fn existing(m: &Machine, id: ThreadId) -> Option<Id> {
    m.state::<Threads>()?.objects.get(&id.0).copied()
}

fn object_of(m: &mut Machine, id: ThreadId) -> Result<Id> {
    if let Some(thread) = existing(m, id) {
        return Ok(thread);
    }
    let thread = objects::instantiate(m, "NSThread")?;
    init(m, thread)?;
    Thread::of(thread).update(m, |state| {
        (state.is_started, state.is_executing) = (1, 1);
        state.number = (id == ThreadId::MAIN).into();
    })?;
    m.state_mut::<Threads>().objects.insert(id.0, thread);
    Ok(thread)
}

fn init(m: &mut Machine, this: Id) -> Result<Id> {
    Thread::of(this).update(m, |state| {
        (state.stack_size, state.quality, state.priority) =
            (THREAD_STACK_SIZE, DEFAULT_QUALITY, 0.5)
    })?;
    Ok(this)
}

pub fn detach(
    m: &mut Machine,
    class: Class,
    selector: Sel,
    target: Id,
    argument: Id,
) -> Result<()> {
    objc::with_pool(m, |m| {
        let thread = construct(m, class, INIT, (target, selector, argument))?;
        send(m, thread, "start", ())
    })
}

fn describe_life(c: &mut ClassBuilder) {
    c.state::<Thread>();
    c.method("init", init);
    c.method(
        INIT,
        |m: &mut Machine, this: Id, target: Id, selector: Sel, argument: Id| {
            if !target.is_nil() && !send::<bool>(m, target, "respondsToSelector:", (selector,))? {
                let problem = format!(
                    "target does not implement selector (*** -[{} {}])",
                    target.class(m)?.name(m)?,
                    selector.name(m)?
                );
                return Err(misuse(m, "NSInvalidArgumentException", this, INIT, problem));
            }
            Thread::target.set(m, this, target)?;
            Thread::argument.set(m, this, argument)?;
            Thread::of(this).update(m, |state| state.selector = selector)?;
            init(m, this)
        },
    );
    c.method("initWithBlock:", |m: &mut Machine, this: Id, block: Id| {
        Thread::block.set_copy(m, this, block)?;
        init(m, this)
    });
    c.class_method("detachNewThreadSelector:toTarget:withObject:", detach);
    c.class_method(
        "detachNewThreadWithBlock:",
        |m: &mut Machine, class: Class, block: Id| {
            objc::with_pool(m, |m| {
                let thread = construct(m, class, "initWithBlock:", (block,))?;
                send::<()>(m, thread, "start", ())
            })
        },
    );
    c.method("start", start);
    c.method(
        "main",
        |m: &mut Machine, this: Id, rest: Rest<()>| match Thread::block.get(m, this)? {
            Id::NIL => {
                let (target, argument) =
                    (Thread::target.get(m, this)?, Thread::argument.get(m, this)?);
                match target {
                    Id::NIL => Ok(()),
                    _ => {
                        let words = [target.0, Thread::selector.get(m, this)?.0, argument.0];
                        rest.call(m, objc::messenger_address(m), &words)
                    }
                }
            }
            block => resumable::invoke(m, block, rest),
        },
    );
    c.method("cancel", |m: &mut Machine, this: Id| {
        Thread::of(this).update(m, |state| state.is_cancelled = 1)
    });
    c.method("isCancelled", |m: &mut Machine, this: Id| {
        Ok(Thread::is_cancelled.get(m, this)? != 0)
    });
    c.method("isExecuting", |m: &mut Machine, this: Id| {
        Ok(Thread::is_executing.get(m, this)? != 0)
    });
    c.method("isFinished", |m: &mut Machine, this: Id| {
        is_finished(m, this)
    });
}

fn describe_properties(c: &mut ClassBuilder) {
    c.property("name", Thread::name);
    c.method("setName:", |m: &mut Machine, this: Id, name: Id| {
        Thread::name.set_copy(m, this, name)?;
        name_pthread(m, this)
    });
    c.method("isMainThread", |m: &mut Machine, this: Id| {
        Ok(existing(m, ThreadId::MAIN) == Some(this))
    });
    c.method("threadDictionary", |m: &mut Machine, this: Id| {
        if Thread::dictionary.get(m, this)?.is_nil() {
            let dictionary = new_mutable_dictionary(m, &[])?;
            Thread::dictionary.set(m, this, dictionary)?;
        }
        Thread::dictionary.get(m, this)
    });
    c.property("stackSize", Thread::stack_size);
    c.method("setStackSize:", |m: &mut Machine, this: Id, size: u64| {
        Thread::of(this).update(m, |state| {
            state.stack_size = size
                .clamp(STACK_GRANULE, 1 << 30)
                .next_multiple_of(STACK_GRANULE)
        })
    });
    c.property("qualityOfService", Thread::quality);
    c.method("threadPriority", priority);
    c.method("setThreadPriority:", set_priority);
    c.method("description", |m: &mut Machine, this: Id| {
        let mut number = Thread::number.get(m, this)?;
        if number == 0 {
            let numbered = &mut m.state_mut::<Threads>().numbered;
            *numbered = numbered.wrapping_add(1);
            number = numbered.wrapping_add(1);
            Thread::of(this).update(m, |state| state.number = number)?;
        }
        let name = Thread::name
            .text(m, this)?
            .unwrap_or_else(|| if number == 1 { "main" } else { "(null)" }.to_owned());
        let class = this.class(m)?.name(m)?;
        new_string(
            m,
            &format!(
                "<{class}: {:#x}>{{number = {number}, name = {name}}}",
                this.0
            ),
        )
    });
}

fn priority(m: &mut Machine, this: Id) -> Result<f64> {
    Thread::priority.get(m, this)
}

fn set_priority(m: &mut Machine, this: Id, priority: f64) -> Result<()> {
    Thread::of(this).update(m, |state| state.priority = priority.clamp(0.0, 1.0))
}

fn describe_current(c: &mut ClassBuilder) {
    c.class_method("currentThread", |m: &mut Machine, _: Class| current(m));
    c.class_method("mainThread", |m: &mut Machine, _: Class| main(m));
    c.class_method("isMainThread", |m: &mut Machine, _: Class| {
        Ok(m.thread_id() == ThreadId::MAIN)
    });
    c.class_method("isMultiThreaded", |m: &mut Machine, _: Class| {
        Ok(m.state_mut::<Threads>().is_multithreaded)
    });
    c.class_method("threadPriority", |m: &mut Machine, _: Class| {
        current(m).and_then(|this| priority(m, this))
    });
    c.class_method(
        "setThreadPriority:",
        |m: &mut Machine, _: Class, priority: f64| {
            current(m)
                .and_then(|this| set_priority(m, this, priority))
                .map(|()| true)
        },
    );
    c.class_method(
        "sleepForTimeInterval:",
        |m: &mut Machine, _: Class, seconds: f64, rest: Rest<()>| {
            sleep(m, deadline::after(m, seconds), rest)
        },
    );
    c.class_method(
        "sleepUntilDate:",
        |m: &mut Machine, _: Class, date: Id, rest: Rest<()>| {
            deadline::at_date(m, date).and_then(|deadline| sleep(m, deadline, rest))
        },
    );
    c.class_method("exit", |m: &mut Machine, _: Class| {
        let exit = dyld::system_symbol(m, "pthread_exit")?;
        m.call::<()>(exit, (0u64,))
    });
    c.class_method("callStackSymbols", |m: &mut Machine, _: Class| {
        let lines = execinfo::symbol_lines(m, &execinfo::return_addresses(m, MAX_FRAMES));
        new_strings(m, &lines)
    });
    c.class_method("callStackReturnAddresses", |m: &mut Machine, _: Class| {
        let addresses = execinfo::return_addresses(m, MAX_FRAMES).into_iter();
        let numbers = addresses
            .map(|address| new_number(m, Number::Unsigned(address)))
            .collect::<Result<Vec<_>>>()?;
        new_array(m, &numbers)
    });
}

fn sleep(m: &mut Machine, deadline: Deadline, rest: Rest<()>) -> Result<()> {
    rest.retry(m, move |m, _| match deadline::has_passed(m, deadline) {
        true => Ok(Break(())),
        false => Ok(Continue(Wait {
            key: 0,
            what: "the distant future".to_owned(),
            holder: None,
            deadline,
        })),
    })
}

/// A pthread can only name itself.
fn name_pthread(m: &mut Machine, this: Id) -> Result<()> {
    let name = Thread::name.get(m, this)?;
    if name.is_nil() || existing(m, m.thread_id()) != Some(this) {
        return Ok(());
    }
    let (set_name, text) = (
        dyld::system_symbol(m, "pthread_setname_np")?,
        send::<u64>(m, name, "UTF8String", ())?,
    );
    m.call(set_name, (text,))
}

fn start(m: &mut Machine, this: Id) -> Result<()> {
    let before = Thread::of(this).read(m)?;
    if before.is_started != 0 {
        return Err(misuse(
            m,
            "NSInvalidArgumentException",
            this,
            "start",
            "attempt to start the thread again",
        ));
    }
    Thread::of(this).write(
        m,
        Thread {
            is_started: 1,
            is_finished: before.is_cancelled,
            ..before
        },
    )?;
    if before.is_cancelled != 0 {
        return Ok(());
    }
    if !std::mem::replace(&mut m.state_mut::<Threads>().is_multithreaded, true) {
        notification::post(m, WILL_BECOME_MULTITHREADED, Id::NIL)?;
    }
    objc::retain(m, this)?;
    let started = pthread::start_thread(m, before.stack_size, move |m, rest| {
        let id = m.thread_id().0;
        m.state_mut::<Threads>().objects.insert(id, this);
        Thread::of(this).update(m, |state| state.is_executing = 1)?;
        pthread::set_qos_class(m, before.quality as u32, 0)?;
        terminate_on_exception(m, rest, |m, rest| {
            resumable::with_pool(m, rest, |m, rest| {
                name_pthread(m, this)?;
                resumable::send(m, this, "main", rest)
            })
        })
    })?;
    started
        .map(drop)
        .ok_or_else(|| Stop::abort("-[NSThread start]: the process has no room for another thread"))
}

fn finish(m: &mut Machine) -> Result<()> {
    let id = m.thread_id();
    let Some(this) = existing(m, id).filter(|_| id != ThreadId::MAIN) else {
        return Ok(());
    };
    objc::with_pool(m, |m| {
        notification::post(m, WILL_EXIT, this)?;
        Thread::of(this).update(m, |state| (state.is_executing, state.is_finished) = (0, 1))?;
        for field in [
            Thread::target,
            Thread::argument,
            Thread::block,
            Thread::dictionary,
        ] {
            field.set(m, this, Id::NIL)?;
        }
        run_loop::empty(m, Thread::run_loop.get(m, this)?)?;
        m.state_mut::<Threads>().objects.remove(&id.0);
        objc::release(m, this)
    })?;
    // The runtime has already drained this thread's pools once.
    objc::drain_thread(m)
}
