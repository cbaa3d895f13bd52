//! Timer, data and vnode sources. A source is a serial lane with at most one job waiting in it.

use super::lanes::{self, Job, Lane};
use super::object::{self, Kind};
use super::time::{self, Timer, TimerKey};
use super::work::Work;
use super::{misuse, vnode};
use crate::dyld::Exports;
use crate::libsystem::block;
use crate::machine::{Machine, Ptr, Rest, Result, Stop};

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Timer,
    Add,
    Or,
    Replace,
    Vnode,
}

const TYPES: [(&str, Type); 5] = [
    ("timer", Type::Timer),
    ("data_add", Type::Add),
    ("data_or", Type::Or),
    ("data_replace", Type::Replace),
    ("vnode", Type::Vnode),
];
/// Those of `DISPATCH_VNODE_DELETE` to `DISPATCH_VNODE_FUNLOCK`.
const VNODE_EVENTS: u64 = 0x1ff;
const VNODE_UNLOCK: u64 = 0x100;

const HANDLER_NAMES: [&str; 3] = ["registration", "event", "cancel"];
const REGISTRATION: usize = 0;
const EVENT: usize = 1;
const CANCEL: usize = 2;

#[derive(Clone, Copy)]
enum Handler {
    Block(u64),
    Function(u64),
}

#[derive(Clone, Copy)]
struct Schedule {
    key: TimerKey,
    /// `None` for a timer that fires once.
    interval: Option<u64>,
}

#[derive(Clone)]
pub struct Source {
    kind: Type,
    handle: u64,
    mask: u64,
    handlers: [Option<Handler>; 3],
    schedule: Option<Schedule>,
    pending_data: u64,
    /// What the latest event handler was called for.
    data: u64,
    is_cancelled: bool,
    has_job: bool,
    /// A vnode source hears nothing from before it was activated.
    awaits_activation: bool,
}

pub fn exports(e: &mut Exports) {
    for (index, (name, _)) in (0u64..).zip(TYPES) {
        e.variable(format!("_dispatch_source_type_{name}"), index);
    }
    e.function("dispatch_source_create", create);
    for (index, name) in HANDLER_NAMES.into_iter().enumerate() {
        e.function(
            format!("dispatch_source_set_{name}_handler"),
            move |m: &mut Machine, source, block| {
                let block = block::copy(m, block)?;
                set_handler(
                    m,
                    source,
                    index,
                    (block != 0).then_some(Handler::Block(block)),
                )
            },
        );
        e.function(
            format!("dispatch_source_set_{name}_handler_f"),
            move |m: &mut Machine, source, function: u64| {
                set_handler(
                    m,
                    source,
                    index,
                    (function != 0).then_some(Handler::Function(function)),
                )
            },
        );
    }
    e.function("dispatch_source_set_timer", set_timer);
    e.function("dispatch_source_merge_data", merge_data);
    e.function("dispatch_source_cancel", |m: &mut Machine, source| {
        find(m, source)?.is_cancelled = true;
        disarm(m, source)?;
        vnode::unwatch(m, source);
        schedule_if_due(m, source)
    });
    e.function("dispatch_source_testcancel", |m: &mut Machine, source| {
        Ok(i64::from(find(m, source)?.is_cancelled))
    });
    e.function("dispatch_source_get_data", |m: &mut Machine, source| {
        Ok(find(m, source)?.data)
    });
    e.function("dispatch_source_get_handle", |m: &mut Machine, source| {
        Ok(find(m, source)?.handle)
    });
    e.function("dispatch_source_get_mask", |m: &mut Machine, source| {
        Ok(find(m, source)?.mask)
    });
}

fn find(m: &mut Machine, address: u64) -> Result<&mut Source> {
    match object::find(m, address).map(|object| &mut object.kind) {
        Ok(Kind::Source(source)) => Ok(source),
        _ => Err(object::wrong_kind(address, "source")),
    }
}

/// Any other type is a missing import, so reading it fails by name.
fn create(m: &mut Machine, kind: Ptr<u64>, handle: u64, mask: u64, queue: u64) -> Result<u64> {
    let kind = match TYPES.get(kind.read(m)? as usize) {
        Some((_, Type::Vnode)) if mask == 0 || mask & !VNODE_EVENTS != 0 => return Ok(0),
        Some((_, Type::Vnode)) if mask == VNODE_UNLOCK => {
            return Err(Stop::unimplemented(
                "a source for DISPATCH_VNODE_FUNLOCK alone",
            ));
        }
        Some((_, Type::Vnode)) if handle <= i32::MAX as u64 => Type::Vnode,
        Some(&(_, kind)) if kind == Type::Timer || handle | mask == 0 => kind,
        _ => return Ok(0),
    };
    let source = Source {
        kind,
        handle,
        mask,
        handlers: [None; 3],
        schedule: None,
        pending_data: 0,
        data: 0,
        is_cancelled: false,
        has_job: false,
        awaits_activation: kind == Type::Vnode,
    };
    object::create(
        m,
        "source",
        Kind::Source(source),
        queue,
        Lane::new(false, true),
    )
}

fn release_handler(m: &mut Machine, handler: Option<Handler>) -> Result<()> {
    match handler {
        Some(Handler::Block(block)) => block::release(m, block),
        _ => Ok(()),
    }
}

fn set_handler(
    m: &mut Machine,
    address: u64,
    index: usize,
    handler: Option<Handler>,
) -> Result<()> {
    let old = std::mem::replace(&mut find(m, address)?.handlers[index], handler);
    schedule_if_due(m, address)?;
    release_handler(m, old)
}

fn disarm(m: &mut Machine, address: u64) -> Result<()> {
    if let Some(schedule) = find(m, address)?.schedule.take() {
        time::disarm(m, schedule.key);
    }
    Ok(())
}

fn arm(m: &mut Machine, address: u64, deadline: u64, interval: Option<u64>) -> Result<()> {
    let key = time::arm(m, deadline, Timer::Source(address));
    find(m, address)?.schedule = Some(Schedule { key, interval });
    Ok(())
}

fn set_timer(m: &mut Machine, address: u64, start: u64, interval: u64) -> Result<()> {
    let source = find(m, address)?;
    if source.kind != Type::Timer {
        return Err(misuse("Attempt to set timer on a non-timer source"));
    }
    source.pending_data = 0;
    let is_cancelled = source.is_cancelled;
    disarm(m, address)?;
    match time::deadline(m, start).filter(|_| !is_cancelled) {
        Some(deadline) => arm(
            m,
            address,
            deadline,
            (interval < i64::MAX as u64).then_some(interval.max(1)),
        ),
        None => Ok(()),
    }
}

pub fn merge_data(m: &mut Machine, address: u64, value: u64) -> Result<()> {
    let source = find(m, address)?;
    source.pending_data = match source.kind {
        Type::Timer | Type::Add => source.pending_data.wrapping_add(value),
        Type::Or => source.pending_data | value,
        Type::Replace => value,
        Type::Vnode => source.pending_data | value & source.mask,
    };
    schedule_if_due(m, address)
}

fn watch_once_active(m: &mut Machine, address: u64) -> Result<()> {
    let is_active = !object::find(m, address)?.lane.is_inactive;
    let source = find(m, address)?;
    if is_active && std::mem::take(&mut source.awaits_activation) && !source.is_cancelled {
        let descriptor = source.handle as i32;
        vnode::watch(m, address, descriptor);
    }
    Ok(())
}

pub fn schedule_if_due(m: &mut Machine, address: u64) -> Result<()> {
    watch_once_active(m, address)?;
    let is_paused = object::find(m, address)?.lane.is_paused();
    let source = find(m, address)?;
    let is_due = match source.is_cancelled {
        true => source.handlers.iter().any(Option::is_some),
        false => {
            source.handlers[REGISTRATION].is_some()
                || source.pending_data != 0 && source.handlers[EVENT].is_some()
        }
    };
    if is_paused || !is_due || source.has_job {
        return Ok(());
    }
    source.has_job = true;
    lanes::submit(m, Job::new(address, Work::Source(address)))
}

/// Takes the pending data. A timer is armed again only now, so one that nobody serves costs nothing.
fn latch(m: &mut Machine, address: u64) -> Result<()> {
    let now = m.now();
    let source = find(m, address)?;
    source.data = std::mem::take(&mut source.pending_data);
    let Some(Schedule {
        key: (deadline, _),
        interval: Some(interval),
    }) = source.schedule
    else {
        return Ok(());
    };
    source.data = (now.saturating_sub(deadline) / interval).saturating_add(1);
    let next = deadline.saturating_add(source.data.saturating_mul(interval));
    disarm(m, address)?;
    arm(m, address, next, Some(interval))
}

fn call(m: &mut Machine, address: u64, handler: Option<Handler>, rest: Rest<()>) -> Result<()> {
    match handler {
        None => Ok(()),
        // The block may replace itself.
        Some(Handler::Block(block)) => Work::Block(block).kept(m)?.perform(m, rest),
        Some(Handler::Function(function)) => {
            let context = object::find(m, address)?.context;
            Work::Call { function, context }.perform(m, rest)
        }
    }
}

pub fn run_handlers(m: &mut Machine, address: u64, rest: Rest<()>) -> Result<()> {
    let is_paused = object::find(m, address)?.lane.is_paused();
    let source = find(m, address)?;
    source.has_job = false;
    if is_paused {
        return Ok(());
    }
    if source.is_cancelled {
        let handlers = std::mem::take(&mut source.handlers);
        call(m, address, handlers[CANCEL], Rest::UNKNOWN)?;
        handlers
            .into_iter()
            .try_for_each(|handler| release_handler(m, handler))?;
    } else if let handler @ Some(_) = source.handlers[REGISTRATION].take() {
        call(m, address, handler, Rest::UNKNOWN)?;
        release_handler(m, handler)?;
    } else if source.pending_data != 0 {
        let handler = source.handlers[EVENT];
        latch(m, address)?;
        return rest.then(
            m,
            |m, rest| call(m, address, handler, rest),
            move |m, ()| schedule_if_due(m, address),
        );
    }
    schedule_if_due(m, address)
}

impl Source {
    pub fn dispose(self, m: &mut Machine, address: u64) -> Result<()> {
        vnode::unwatch(m, address);
        if let Some(schedule) = self.schedule {
            time::disarm(m, schedule.key);
        }
        self.handlers
            .into_iter()
            .try_for_each(|handler| release_handler(m, handler))
    }
}
