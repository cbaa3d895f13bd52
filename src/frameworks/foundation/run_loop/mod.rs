//! NSRunLoop. A CFRunLoop is the same object.

mod cf;
pub mod item;
pub mod main_loop;
pub mod ordered;
mod perform;
mod running;
mod schedule;
mod timer;

use std::ops::ControlFlow::{Break, Continue};

use super::collection::invalid_argument;
use super::date::new_date;
use super::string::{string_constant, string_value};
use super::thread::{self, Thread};
use crate::dyld::Exports;
use crate::frameworks::support::deadline::{self, Deadline};
use crate::frameworks::support::objects;
use crate::frameworks::support::text::{new_strings, optional_string};
use crate::machine::{Machine, Rest, Result};
use crate::objc::{self, Class, ClassBuilder, Id, define_class};
use running::Outcome;
use schedule::{COMMON_MODES, DEFAULT_MODE};

pub fn exports(e: &mut Exports) {
    define_class(e, "NSRunLoop", Some("NSObject"), describe);
    for (symbol, text) in [
        ("NSDefaultRunLoopMode", DEFAULT_MODE),
        ("kCFRunLoopDefaultMode", DEFAULT_MODE),
        ("NSRunLoopCommonModes", COMMON_MODES),
        ("kCFRunLoopCommonModes", COMMON_MODES),
    ] {
        string_constant(e, symbol, text);
    }
    cf::exports(e);
    item::exports(e);
    ordered::exports(e);
    perform::exports(e);
    timer::exports(e);
}

/// Lets go of everything in the run loop, if any, of a thread that has ended.
pub fn empty(m: &mut Machine, run_loop: Id) -> Result<()> {
    let Some(old) = schedule::take(m, run_loop) else {
        return Ok(());
    };
    for member in old.members.values() {
        objc::release(m, member.item)?;
    }
    old.tasks.values().try_for_each(|task| task.dispose(m))
}

fn of_thread(m: &mut Machine, thread: Id) -> Result<Id> {
    if Thread::run_loop.get(m, thread)?.is_nil() {
        let run_loop = objects::instantiate(m, "NSRunLoop")?;
        schedule::of(m, run_loop).is_main = thread == thread::main(m)?;
        Thread::run_loop.set(m, thread, run_loop)?;
        objc::release(m, run_loop)?;
    }
    Thread::run_loop.get(m, thread)
}

pub fn current(m: &mut Machine) -> Result<Id> {
    thread::current(m).and_then(|thread| of_thread(m, thread))
}

/// The modes of an object that has not been given any.
pub fn default_modes(m: &mut Machine, _: Id) -> Result<Id> {
    new_strings(m, [DEFAULT_MODE])
}

fn main(m: &mut Machine) -> Result<Id> {
    thread::main(m).and_then(|thread| of_thread(m, thread))
}

fn current_mode(m: &mut Machine, this: Id) -> Result<Id> {
    let mode = schedule::of(m, this)
        .runs
        .last()
        .map(|run| run.mode.clone());
    optional_string(m, mode.as_deref())
}

fn describe(c: &mut ClassBuilder) {
    c.state::<schedule::RunLoop>();
    c.on_dealloc(empty);
    c.class_method("currentRunLoop", |m: &mut Machine, _: Class| current(m));
    c.class_method("mainRunLoop", |m: &mut Machine, _: Class| main(m));
    c.method("getCFRunLoop", |_: &mut Machine, this: Id| Ok(this.0));
    c.method("currentMode", current_mode);
    for selector in ["addTimer:forMode:", "addPort:forMode:"] {
        c.method(
            selector,
            move |m: &mut Machine, this: Id, item: Id, mode: Id| {
                if item.is_nil() || mode.is_nil() {
                    return Err(invalid_argument(
                        m,
                        format!("*** -[NSRunLoop {selector}]: nil argument"),
                    ));
                }
                item::add(m, this, item, mode)
            },
        );
    }
    c.method("removePort:forMode:", item::remove);
    c.method("run", |m: &mut Machine, _: Id, rest: Rest<()>| {
        run_until(m, None, rest)
    });
    c.method(
        "runUntilDate:",
        |m: &mut Machine, _: Id, date: Id, rest: Rest<()>| {
            deadline::at_date(m, date).and_then(|deadline| run_until(m, deadline, rest))
        },
    );
    c.method("runMode:beforeDate:", run_once);
    c.method(
        "acceptInputForMode:beforeDate:",
        |m: &mut Machine, this: Id, mode: Id, date: Id, rest: Rest<()>| {
            rest.ignoring(m, |m, rest| run_once(m, this, mode, date, rest))
        },
    );
    c.method(
        "limitDateForMode:",
        |m: &mut Machine, this: Id, mode: Id| {
            let mode = string_value(m, mode)?;
            running::run(m, &mode, Some(0), true, Rest::UNKNOWN)?;
            if schedule::of(m, this).is_empty(&mode) {
                return Ok(Id::NIL);
            }
            let time = timer::next_fire_time(m, this, &mode)?;
            new_date(m, time.unwrap_or(super::date::DISTANT_FUTURE))
        },
    );
}

fn run_once(m: &mut Machine, _: Id, mode: Id, date: Id, rest: Rest<bool>) -> Result<bool> {
    let (mode, deadline, this) = (
        string_value(m, mode)?,
        deadline::at_date(m, date)?,
        current(m)?,
    );
    if schedule::of(m, this).is_empty(&mode) {
        return Ok(false);
    }
    rest.then(
        m,
        |m, rest| running::run(m, &mode, deadline, true, rest),
        |_, _| Ok(true),
    )
}

/// `CFRunLoopStop` does not end this.
fn run_until(m: &mut Machine, deadline: Deadline, rest: Rest<()>) -> Result<()> {
    rest.repeat(m, (), move |m, (), rest| {
        rest.then(
            m,
            |m, rest| running::run(m, DEFAULT_MODE, deadline, true, rest),
            move |m, outcome| {
                let is_over = outcome == Outcome::Finished || deadline::has_passed(m, deadline);
                Ok(if is_over { Break(()) } else { Continue(()) })
            },
        )
    })
}
