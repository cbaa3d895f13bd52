//! NSLock, NSRecursiveLock, NSCondition and NSConditionLock.

use std::ops::ControlFlow::{self, Break, Continue};

use super::log::log;
use super::string::new_string;
use crate::dyld::Exports;
use crate::frameworks::support::deadline::{self, Deadline};
use crate::machine::{Machine, Rest, Result, ThreadId, Wait, Woken};
use crate::objc::{self, ClassBuilder, Id, define_class};

objc::state!(
    struct Lock {
        #[strong]
        name: Id,
        condition: i64,
        holds: u32,
        holder: u32,
    }
);

const AT_ONCE: Deadline = Some(0);

#[derive(Clone, Copy, PartialEq)]
enum When {
    Free,
    FreeOrMine,
    FreeWithCondition(i64),
}

/// What threads wait on for a signal. For the lock itself they wait on the object's address.
fn signal_key(this: Id) -> u64 {
    Lock::of(this).0
}

pub fn exports(e: &mut Exports) {
    define_class(e, "NSLock", Some("NSObject"), |c| {
        describe_lock(c, When::Free)
    });
    define_class(e, "NSRecursiveLock", Some("NSObject"), |c| {
        describe_lock(c, When::FreeOrMine)
    });
    define_class(e, "NSCondition", Some("NSObject"), describe_condition);
    define_class(
        e,
        "NSConditionLock",
        Some("NSObject"),
        describe_condition_lock,
    );
}

fn describe_locking(c: &mut ClassBuilder, when: When) {
    c.state::<Lock>();
    c.property("name", Lock::name);
    c.method("lock", move |m: &mut Machine, this: Id, rest: Rest<()>| {
        rest.ignoring(m, |m, rest| acquire(m, this, when, None, rest))
    });
    c.method("unlock", move |m: &mut Machine, this: Id| {
        release(m, this, when)
    });
    c.method("description", |m: &mut Machine, this: Id| {
        let text = description(m, this)?;
        new_string(m, &text)
    });
}

fn describe_lock(c: &mut ClassBuilder, when: When) {
    describe_locking(c, when);
    c.method("tryLock", move |m: &mut Machine, this: Id| {
        acquire(m, this, when, AT_ONCE, Rest::UNKNOWN)
    });
    c.method(
        "lockBeforeDate:",
        move |m: &mut Machine, this: Id, date: Id, rest: Rest<bool>| {
            let deadline = deadline::at_date(m, date)?;
            acquire(m, this, when, deadline, rest)
        },
    );
}

fn describe_condition(c: &mut ClassBuilder) {
    describe_locking(c, When::Free);
    c.method("wait", |m: &mut Machine, this: Id, rest: Rest<()>| {
        rest.ignoring(m, |m, rest| await_signal(m, this, None, rest))
    });
    c.method(
        "waitUntilDate:",
        |m: &mut Machine, this: Id, date: Id, rest: Rest<bool>| {
            let deadline = deadline::at_date(m, date)?;
            await_signal(m, this, deadline, rest)
        },
    );
    c.method("signal", |m: &mut Machine, this: Id| {
        m.wake_one(signal_key(this));
        Ok(())
    });
    c.method("broadcast", |m: &mut Machine, this: Id| {
        m.wake_all(signal_key(this));
        Ok(())
    });
}

fn describe_condition_lock(c: &mut ClassBuilder) {
    describe_lock(c, When::Free);
    c.method(
        "initWithCondition:",
        |m: &mut Machine, this: Id, condition: i64| {
            Lock::of(this)
                .update(m, |state| state.condition = condition)
                .map(|()| this)
        },
    );
    c.property("condition", Lock::condition);
    c.method(
        "lockWhenCondition:",
        |m: &mut Machine, this: Id, condition: i64, rest: Rest<()>| {
            let when = When::FreeWithCondition(condition);
            rest.ignoring(m, |m, rest| acquire(m, this, when, None, rest))
        },
    );
    c.method(
        "tryLockWhenCondition:",
        |m: &mut Machine, this: Id, condition: i64| {
            acquire(
                m,
                this,
                When::FreeWithCondition(condition),
                AT_ONCE,
                Rest::UNKNOWN,
            )
        },
    );
    c.method(
        "lockWhenCondition:beforeDate:",
        |m: &mut Machine, this: Id, condition: i64, date: Id, rest: Rest<bool>| {
            let deadline = deadline::at_date(m, date)?;
            acquire(m, this, When::FreeWithCondition(condition), deadline, rest)
        },
    );
    c.method(
        "unlockWithCondition:",
        |m: &mut Machine, this: Id, condition: i64| {
            Lock::of(this).update(m, |state| state.condition = condition)?;
            release(m, this, When::Free)
        },
    );
}

fn description(m: &mut Machine, this: Id) -> Result<String> {
    let name = Lock::name
        .text(m, this)?
        .map_or("nil".to_owned(), |name| format!("'{name}'"));
    Ok(format!(
        "<{}: {:#x}>{{name = {name}}}",
        this.class(m)?.name(m)?,
        this.0
    ))
}

/// How a deadlock report names it.
fn label(m: &mut Machine, this: Id) -> Result<String> {
    let class = this.class(m)?.name(m)?;
    Ok(match Lock::name.text(m, this)? {
        Some(name) => format!("the {class} {name:?}"),
        None => format!("the {class} at {:#x}", this.0),
    })
}

/// Gives whether the lock was taken, or else its holder if there is still time to wait.
fn try_acquire(
    m: &mut Machine,
    this: Id,
    when: When,
    deadline: Deadline,
) -> Result<ControlFlow<bool, Option<ThreadId>>> {
    let (thread, now) = (m.thread_id().0, Lock::of(this).read(m)?);
    let is_available = match when {
        When::Free => now.holds == 0,
        When::FreeOrMine => now.holds == 0 || now.holder == thread,
        When::FreeWithCondition(condition) => now.holds == 0 && now.condition == condition,
    };
    if is_available {
        Lock::of(this).write(
            m,
            Lock {
                holds: now.holds.saturating_add(1),
                holder: thread,
                ..now
            },
        )?;
        m.note_holder(this.0);
        return Ok(Break(true));
    }
    Ok(match deadline::has_passed(m, deadline) {
        true => Break(false),
        false => Continue((now.holds > 0).then_some(ThreadId(now.holder))),
    })
}

fn acquire(
    m: &mut Machine,
    this: Id,
    when: When,
    deadline: Deadline,
    rest: Rest<bool>,
) -> Result<bool> {
    if let Break(is_taken) = try_acquire(m, this, when, deadline)? {
        return Ok(is_taken);
    }
    // Reading the name may let another thread run, so look at the lock again afterwards.
    let what = match (when, label(m, this)?) {
        (When::FreeWithCondition(condition), label) => format!("condition {condition} of {label}"),
        (_, label) => label,
    };
    rest.retry(m, move |m, _| {
        Ok(
            try_acquire(m, this, when, deadline)?.map_continue(|holder| Wait {
                key: this.0,
                what: what.clone(),
                holder,
                deadline,
            }),
        )
    })
}

fn release(m: &mut Machine, this: Id, when: When) -> Result<()> {
    let now = Lock::of(this).read(m)?;
    if now.holds == 0 || when == When::FreeOrMine && now.holder != m.thread_id().0 {
        let problem = if now.holds == 0 {
            "when not locked"
        } else {
            "from thread which did not lock it"
        };
        let (class, lock) = (this.class(m)?.name(m)?, description(m, this)?);
        return log(
            m,
            &format!("*** -[{class} unlock]: lock ({lock}) unlocked {problem}"),
        );
    }
    if now.holds == 1 {
        m.wake_all(this.0);
    }
    Lock::of(this).write(
        m,
        Lock {
            holds: now.holds - 1,
            ..now
        },
    )
}

fn await_signal(m: &mut Machine, this: Id, deadline: Deadline, rest: Rest<bool>) -> Result<bool> {
    let what = format!("a signal from {}", label(m, this)?);
    release(m, this, When::Free)?;
    let wait = Wait {
        key: signal_key(this),
        what,
        holder: None,
        deadline,
    };
    rest.chain(
        m,
        |m, rest: Rest<Woken>| rest.wait(m, wait),
        move |m, woken, rest| {
            rest.then(
                m,
                |m, rest| acquire(m, this, When::Free, None, rest),
                move |_, _| Ok(woken == Woken::ByKey),
            )
        },
    )
}
