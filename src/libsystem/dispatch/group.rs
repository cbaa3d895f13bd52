//! Dispatch groups.

use super::lanes::{self, Job, Lane};
use super::object::{self, Kind};
use super::work::{Work, export_both_with_queue};
use super::{misuse, submit, time};
use crate::dyld::Exports;
use crate::machine::{Machine, Rest, Result};

#[derive(Clone, Default)]
pub struct Group {
    entered: u64,
    notifications: Vec<Job>,
}

pub fn exports(e: &mut Exports) {
    e.function("dispatch_group_create", create);
    e.function("dispatch_group_enter", enter);
    e.function("dispatch_group_leave", leave);
    e.function("dispatch_group_wait", wait);
    export_both_with_queue(e, "dispatch_group_notify", notify);
    export_both_with_queue(e, "dispatch_group_async", |m, group, queue, work| {
        let job = submit::prepare(m, queue, work, false)?;
        enter(m, group)?;
        lanes::submit(m, Job { group, ..job })
    });
}

fn find(m: &mut Machine, address: u64) -> Result<&mut Group> {
    match object::find(m, address).map(|object| &mut object.kind) {
        Ok(Kind::Group(group)) => Ok(group),
        _ => Err(object::wrong_kind(address, "group")),
    }
}

pub fn create(m: &mut Machine) -> Result<u64> {
    object::create(
        m,
        "group",
        Kind::Group(Group::default()),
        0,
        Lane::default(),
    )
}

pub fn enter(m: &mut Machine, address: u64) -> Result<()> {
    let group = find(m, address)?;
    group.entered += 1;
    if group.entered == 1 {
        object::retain(m, address)
    } else {
        Ok(())
    }
}

pub fn leave(m: &mut Machine, address: u64) -> Result<()> {
    let group = find(m, address)?;
    group.entered = group
        .entered
        .checked_sub(1)
        .ok_or_else(|| misuse("Unbalanced call to dispatch_group_leave()"))?;
    if group.entered > 0 {
        return Ok(());
    }
    for job in std::mem::take(&mut group.notifications) {
        submit::submit_deferred(m, job)?;
    }
    m.wake_all(address);
    object::release(m, address)
}

pub fn wait(m: &mut Machine, address: u64, timeout: u64, rest: Rest<i64>) -> Result<i64> {
    if find(m, address)?.entered == 0 {
        Ok(0)
    } else {
        time::wait_until(m, "dispatch group", address, timeout, rest)
    }
}

pub fn notify(m: &mut Machine, address: u64, queue: u64, work: Work) -> Result<()> {
    let job = submit::defer(m, queue, work)?;
    let group = find(m, address)?;
    if group.entered == 0 {
        return submit::submit_deferred(m, job);
    }
    group.notifications.push(job);
    Ok(())
}
