//! `@synchronized`: a recursive lock for each object, which exists only while it is held.

use std::collections::hash_map::Entry;
use std::ops::ControlFlow::{Break, Continue};

use rustc_hash::FxHashMap;

use super::log::{self, Env};
use super::names::object_name;
use super::types::Id;
use crate::dyld::Exports;
use crate::machine::{Machine, Rest, Result, ThreadId, Wait};

const NOT_OWNING_THREAD_ERROR: i32 = -1;

/// Each locked object's holder, and how often that thread has entered.
#[derive(Clone, Default)]
struct Held(FxHashMap<Id, (ThreadId, u64)>);

pub fn exports(e: &mut Exports) {
    e.function("objc_sync_enter", enter);
    e.function("objc_sync_exit", exit);
    e.function("objc_sync_try_enter", |m: &mut Machine, object| {
        Ok(try_enter(m, object)?.is_none())
    });
    e.function("objc_sync_nil", |_: &mut Machine| Ok(()));
}

/// The object's own address may be the key of other waits, as a class's is for +initialize.
fn key(object: Id) -> u64 {
    object.0 ^ 1 << 56
}

/// Gives the thread that is in the way.
fn try_enter(m: &mut Machine, object: Id) -> Result<Option<ThreadId>> {
    if object.is_nil() {
        return report_nil(m).map(|()| None);
    }
    let thread = m.thread_id();
    let (holder, depth) = m.state_mut::<Held>().0.entry(object).or_insert((thread, 0));
    if *holder != thread {
        return Ok(Some(*holder));
    }
    *depth += 1;
    m.note_holder(key(object));
    Ok(None)
}

fn report_nil(m: &mut Machine) -> Result<()> {
    log::print(m, Env::DEBUG_NIL_SYNC, |_| {
        Ok(
            "NIL SYNC DEBUG: @synchronized(nil); set a breakpoint on objc_sync_nil to debug"
                .to_owned(),
        )
    })?;
    if log::is_fatal(m, Env::DEBUG_NIL_SYNC) {
        return Err(log::fatal(m, "@synchronized(nil) is fatal"));
    }
    Ok(())
}

fn enter(m: &mut Machine, object: Id, rest: Rest<i32>) -> Result<i32> {
    rest.retry(m, move |m, _| match try_enter(m, object)? {
        None => Ok(Break(0)),
        holder => Ok(Continue(Wait {
            key: key(object),
            what: format!("@synchronized({})", object_name(m, object)),
            holder,
            deadline: None,
        })),
    })
}

fn exit(m: &mut Machine, object: Id) -> Result<i32> {
    let thread = m.thread_id();
    match m.state_mut::<Held>().0.entry(object) {
        _ if object.is_nil() => {}
        Entry::Occupied(mut entry) if entry.get().0 == thread => {
            entry.get_mut().1 -= 1;
            if entry.get().1 == 0 {
                entry.remove();
                m.wake_one(key(object));
            }
        }
        _ => return report_unbalanced_exit(m, object).map(|()| NOT_OWNING_THREAD_ERROR),
    }
    Ok(0)
}

fn report_unbalanced_exit(m: &mut Machine, object: Id) -> Result<()> {
    let line = format!(
        "objc_sync_exit({:#x}) returned error {NOT_OWNING_THREAD_ERROR}",
        object.0
    );
    if log::is_fatal(m, Env::DEBUG_SYNC_ERRORS) {
        return Err(log::fatal(m, line));
    }
    log::print(m, Env::DEBUG_SYNC_ERRORS, |_| Ok(line))
}
