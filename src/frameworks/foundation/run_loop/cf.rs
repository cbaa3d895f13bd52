//! The CFRunLoop functions.

use super::item::{self, Item, OBSERVER_CLASS, SOURCE_CLASS};
use super::running;
use super::schedule::{self, DEFAULT_MODE};
use super::{perform, timer};
use crate::dyld::Exports;
use crate::frameworks::foundation::string::{is_string, string_value};
use crate::frameworks::support::deadline;
use crate::frameworks::support::objects::instantiate;
use crate::machine::{Machine, Ptr, Rest, Result, Stop};
use crate::objc::{self, Id};

type Allocator = Ptr<()>;

pub fn exports(e: &mut Exports) {
    export_loop(e);
    export_timers(e);
    export_sources(e);
    export_observers(e);
    for kind in ["Timer", "Source", "Observer"] {
        e.function(format!("CFRunLoopAdd{kind}"), item::add);
        e.function(format!("CFRunLoopRemove{kind}"), item::remove);
        e.function(
            format!("CFRunLoopContains{kind}"),
            |m: &mut Machine, run_loop: Id, item: Id, mode: Id| {
                let mode = string_value(m, mode)?;
                Ok(schedule::of(m, run_loop).contains(item, &mode))
            },
        );
        e.function(format!("CFRunLoop{kind}Invalidate"), item::invalidate);
        e.function(format!("CFRunLoop{kind}IsValid"), item::is_valid);
        e.function(
            format!("CFRunLoop{kind}GetOrder"),
            |m: &mut Machine, item: Id| Item::order.get(m, item),
        );
    }
}

fn export_loop(e: &mut Exports) {
    e.function("CFRunLoopGetCurrent", super::current);
    e.function("CFRunLoopGetMain", super::main);
    e.function("CFRunLoopRun", |m: &mut Machine, rest: Rest<()>| {
        rest.ignoring(m, |m, rest| {
            running::run(m, DEFAULT_MODE, None, false, rest)
        })
    });
    e.function(
        "CFRunLoopRunInMode",
        |m: &mut Machine, mode: Id, seconds: f64, stops_after_source: bool, rest: Rest<i32>| {
            let mode = string_value(m, mode)?;
            let deadline = deadline::after(m, seconds);
            rest.then(
                m,
                |m, rest| running::run(m, &mode, deadline, stops_after_source, rest),
                |_, outcome| Ok(outcome as i32),
            )
        },
    );
    e.function("CFRunLoopStop", |m: &mut Machine, run_loop: Id| {
        if let Some(run) = schedule::of(m, run_loop).runs.last_mut() {
            run.is_stopped = true;
            schedule::wake(m, run_loop);
        }
        Ok(())
    });
    e.function("CFRunLoopWakeUp", |m: &mut Machine, run_loop: Id| {
        schedule::wake(m, run_loop);
        Ok(())
    });
    e.function("CFRunLoopIsWaiting", |m: &mut Machine, run_loop: Id| {
        Ok(schedule::of(m, run_loop).is_waiting)
    });
    e.function(
        "CFRunLoopCopyCurrentMode",
        |m: &mut Machine, run_loop: Id| {
            super::current_mode(m, run_loop).and_then(|mode| objc::retain(m, mode))
        },
    );
    e.function(
        "CFRunLoopAddCommonMode",
        |m: &mut Machine, run_loop: Id, mode: Id| {
            let mode = string_value(m, mode)?;
            schedule::of(m, run_loop).common_modes.insert(mode);
            Ok(())
        },
    );
    e.function(
        "CFRunLoopPerformBlock",
        |m: &mut Machine, run_loop: Id, modes: Id, block: Id| {
            let modes = match is_string(m, modes)? {
                true => perform::only(&string_value(m, modes)?),
                false => perform::read_modes(m, modes)?,
            };
            perform::add_block(m, run_loop, modes, block)
        },
    );
    e.function(
        "CFRunLoopGetNextTimerFireDate",
        |m: &mut Machine, run_loop: Id, mode: Id| {
            let mode = string_value(m, mode)?;
            Ok(timer::next_fire_time(m, run_loop, &mode)?.unwrap_or(0.0))
        },
    );
}

/// Every kind of context begins with a version, the info, and how to retain and release it.
fn set_callout(m: &mut Machine, item: Id, callout: u64, context: Ptr<[u64; 4]>) -> Result<Id> {
    let [_, info, retain, release] = if context.is_null() {
        [0; 4]
    } else {
        context.read(m)?
    };
    let info = if retain == 0 {
        info
    } else {
        m.call(retain, (info,))?
    };
    Item::of(item).update(m, |state| {
        (state.callout, state.info, state.release_info) = (callout, info, release)
    })?;
    Ok(item)
}

fn owned_timer(m: &mut Machine, time: f64, interval: f64, order: i64) -> Result<Id> {
    let timer = instantiate(m, "NSTimer")?;
    Item::of(timer).update(m, |state| {
        (state.fire_time, state.interval, state.order) = (time, interval.max(0.0), order)
    })?;
    Ok(timer)
}

fn export_timers(e: &mut Exports) {
    e.function(
        "CFRunLoopTimerCreate",
        |m: &mut Machine,
         _: Allocator,
         time: f64,
         interval: f64,
         _flags: u64,
         order: i64,
         callout: u64,
         context: Ptr<[u64; 4]>| {
            owned_timer(m, time, interval, order)
                .and_then(|timer| set_callout(m, timer, callout, context))
        },
    );
    e.function(
        "CFRunLoopTimerCreateWithHandler",
        |m: &mut Machine,
         _: Allocator,
         time: f64,
         interval: f64,
         _flags: u64,
         order: i64,
         block: Id| {
            let timer = owned_timer(m, time, interval, order)?;
            Item::block.set_copy(m, timer, block).map(|()| timer)
        },
    );
    e.function(
        "CFRunLoopTimerGetNextFireDate",
        |m: &mut Machine, timer: Id| Item::fire_time.get(m, timer),
    );
    e.function("CFRunLoopTimerSetNextFireDate", timer::set_fire_time);
    e.function("CFRunLoopTimerGetInterval", timer::interval);
    e.function("CFRunLoopTimerDoesRepeat", |m: &mut Machine, timer: Id| {
        Ok(timer::interval(m, timer)? > 0.0)
    });
    e.function("CFRunLoopTimerGetTolerance", timer::tolerance);
    e.function("CFRunLoopTimerSetTolerance", timer::set_tolerance);
}

fn export_sources(e: &mut Exports) {
    e.function(
        "CFRunLoopSourceCreate",
        |m: &mut Machine, _: Allocator, order: i64, context: Ptr<[u64; 10]>| {
            let [version, .., on_schedule, on_cancel, perform] = context.read(m)?;
            if version != 0 {
                return Err(Stop::unimplemented("a CFRunLoopSource on a Mach port"));
            }
            let source = instantiate(m, SOURCE_CLASS)?;
            Item::of(source).update(m, |state| {
                (state.order, state.on_schedule, state.on_cancel) = (order, on_schedule, on_cancel)
            })?;
            set_callout(m, source, perform, context.field(0))
        },
    );
    e.function("CFRunLoopSourceSignal", |m: &mut Machine, source: Id| {
        Item::of(source).update(m, |state| state.is_signalled = 1)
    });
}

fn owned_observer(m: &mut Machine, activities: u64, repeats: bool, order: i64) -> Result<Id> {
    let observer = instantiate(m, OBSERVER_CLASS)?;
    Item::of(observer).update(m, |state| {
        (state.activities, state.observes_once, state.order) =
            (activities, (!repeats).into(), order)
    })?;
    Ok(observer)
}

fn export_observers(e: &mut Exports) {
    e.function(
        "CFRunLoopObserverCreate",
        |m: &mut Machine,
         _: Allocator,
         activities: u64,
         repeats: bool,
         order: i64,
         callout: u64,
         context: Ptr<[u64; 4]>| {
            owned_observer(m, activities, repeats, order)
                .and_then(|observer| set_callout(m, observer, callout, context))
        },
    );
    e.function(
        "CFRunLoopObserverCreateWithHandler",
        |m: &mut Machine, _: Allocator, activities: u64, repeats: bool, order: i64, block: Id| {
            let observer = owned_observer(m, activities, repeats, order)?;
            Item::block.set_copy(m, observer, block).map(|()| observer)
        },
    );
}
