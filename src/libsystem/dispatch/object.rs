//! What all dispatch objects share: references, a context, a target and suspension.

use rustc_hash::FxHashMap;

use super::data::Data;
use super::group::Group;
use super::io::Channel;
use super::lanes::{self, Job, Lane};
use super::misuse;
use super::queue::{self, Queue};
use super::semaphore::Semaphore;
use super::source::{self, Source};
use super::work::Work;
use crate::dyld::{self, Exports};
use crate::machine::{Machine, Result, Stop};

/// The most queues from any object to its root.
const MAX_TARGET_DEPTH: usize = 256;

/// What libdispatch needs of libobjc.
#[derive(Clone, Copy)]
pub struct ObjectRuntime {
    pub create: fn(&mut Machine, class: u64) -> Result<u64>,
    /// Calls no guest code, so that a timer may use it between threads.
    pub retain: fn(&mut Machine, u64) -> Result<()>,
    /// Calls [`dispose`] after the last reference.
    pub release: fn(&mut Machine, u64) -> Result<()>,
    pub push_pool: fn(&mut Machine) -> Result<u64>,
    pub pop_pool: fn(&mut Machine, u64) -> Result<()>,
}

pub fn use_object_runtime(m: &mut Machine, runtime: ObjectRuntime) {
    *m.state_mut() = Some(runtime);
}

pub fn runtime(m: &Machine) -> Result<ObjectRuntime> {
    let runtime = m.state::<Option<ObjectRuntime>>().copied().flatten();
    runtime.ok_or_else(|| Stop::internal("libdispatch was used before libobjc started"))
}

#[derive(Clone)]
pub enum Kind {
    Queue(Queue),
    Source(Source),
    Group(Group),
    Semaphore(Semaphore),
    Data(Data),
    Channel(Channel),
}

#[derive(Clone)]
pub struct Object {
    pub kind: Kind,
    /// A retained queue; zero for the main and global queues and the empty data, which live for ever.
    pub target: u64,
    pub lane: Lane,
    pub context: u64,
    finalizer: u64,
}

#[derive(Clone, Default)]
struct Objects(FxHashMap<u64, Object>);

pub fn exports(e: &mut Exports) {
    for name in ["dispatch_retain", "os_retain"] {
        e.alias(name, "objc_retain");
    }
    for name in ["dispatch_release", "os_release"] {
        e.alias(name, "objc_release");
    }
    // No voucher can be made, so the one that a thread had is always none.
    for name in ["voucher_adopt", "voucher_copy"] {
        e.function(name, |_: &mut Machine| Ok(0u64));
    }
    e.function("dispatch_get_context", |m: &mut Machine, object| {
        Ok(find(m, object)?.context)
    });
    e.function(
        "dispatch_set_context",
        |m: &mut Machine, object, context| {
            change_unless_root(m, object, |object| object.context = context)
        },
    );
    e.function(
        "dispatch_set_finalizer_f",
        |m: &mut Machine, object, function| {
            change_unless_root(m, object, |object| object.finalizer = function)
        },
    );
    e.function("dispatch_set_target_queue", set_target);
    e.function("dispatch_suspend", |m: &mut Machine, object| {
        change_unless_root(m, object, |object| object.lane.suspensions += 1)
    });
    e.function("dispatch_resume", resume);
    e.function("dispatch_activate", |m: &mut Machine, object| {
        find(m, object)?.lane.is_inactive = false;
        carry_on(m, object)
    });
}

pub fn class(m: &mut Machine, name: &str) -> Result<u64> {
    dyld::system_symbol(m, &["OBJC_CLASS_$_OS_dispatch_", name].concat())
}

pub fn wrong_kind(address: u64, expected: &str) -> Stop {
    misuse(format_args!(
        "{address:#x} is not a live dispatch {expected}"
    ))
    .about(address)
}

/// Unlike [`find`], it makes no copy of what a checkpoint holds.
pub fn peek(m: &Machine, address: u64) -> Option<&Object> {
    m.state::<Objects>()?.0.get(&address)
}

pub fn find(m: &mut Machine, address: u64) -> Result<&mut Object> {
    m.state_mut::<Objects>()
        .0
        .get_mut(&address)
        .ok_or_else(|| wrong_kind(address, "object"))
}

fn change_unless_root(
    m: &mut Machine,
    address: u64,
    change: impl FnOnce(&mut Object),
) -> Result<()> {
    let object = find(m, address)?;
    if object.target != 0 {
        change(object);
    }
    Ok(())
}

fn insert(m: &mut Machine, address: u64, kind: Kind, target: u64, lane: Lane) -> u64 {
    m.state_mut::<Objects>().0.insert(
        address,
        Object {
            kind,
            target,
            lane,
            context: 0,
            finalizer: 0,
        },
    );
    address
}

/// A null `target` means the default global queue.
pub fn create(
    m: &mut Machine,
    class_name: &str,
    kind: Kind,
    target: u64,
    lane: Lane,
) -> Result<u64> {
    let target = retain_as_target(m, target, 0)?;
    let class = class(m, class_name)?;
    let address = (runtime(m)?.create)(m, class)?;
    Ok(insert(m, address, kind, target, lane))
}

pub fn create_immortal(m: &mut Machine, class_name: &str, kind: Kind, lane: Lane) -> Result<u64> {
    let class = class(m, class_name)?;
    let address = m.static_value([class, 0])?;
    Ok(insert(m, address, kind, 0, lane))
}

pub fn retain(m: &mut Machine, address: u64) -> Result<()> {
    if find(m, address)?.target == 0 {
        Ok(())
    } else {
        (runtime(m)?.retain)(m, address)
    }
}

pub fn release(m: &mut Machine, address: u64) -> Result<()> {
    // Disposing of a queue releases its target.
    m.check_host_stack()?;
    if find(m, address)?.target == 0 {
        Ok(())
    } else {
        (runtime(m)?.release)(m, address)
    }
}

/// The object, then each of its targets.
pub fn chain(m: &mut Machine, mut address: u64) -> Result<Vec<u64>> {
    let mut chain = Vec::new();
    while address != 0 {
        if chain.len() > MAX_TARGET_DEPTH {
            return Err(Stop::abort(format!(
                "dispatch queues target one another more than {MAX_TARGET_DEPTH} deep"
            )));
        }
        chain.push(address);
        address = find(m, address)?.target;
    }
    Ok(chain)
}

fn retain_as_target(m: &mut Machine, target: u64, of: u64) -> Result<u64> {
    let target = if target == 0 {
        queue::default_global(m)?
    } else {
        target
    };
    queue::find(m, target)?;
    if chain(m, target)?.contains(&of) {
        return Err(misuse(format_args!(
            "{} would be its own target",
            queue::describe(m, of)?
        )));
    }
    retain(m, target).map(|()| target)
}

fn set_target(m: &mut Machine, address: u64, target: u64) -> Result<()> {
    if find(m, address)?.target == 0 {
        return Ok(());
    }
    let target = retain_as_target(m, target, address)?;
    let old = std::mem::replace(&mut find(m, address)?.target, target);
    release(m, old)
}

fn resume(m: &mut Machine, address: u64) -> Result<()> {
    let Object {
        kind, lane, target, ..
    } = find(m, address)?;
    match kind {
        _ if *target == 0 => return Ok(()),
        _ if lane.suspensions > 0 => lane.suspensions -= 1,
        Kind::Source(_) if lane.is_inactive => lane.is_inactive = false,
        _ => return Err(misuse("Over-resume of an object")),
    }
    carry_on(m, address)
}

fn carry_on(m: &mut Machine, address: u64) -> Result<()> {
    if matches!(find(m, address)?.kind, Kind::Source(_)) {
        source::schedule_if_due(m, address)?;
    }
    lanes::advance(m, address, false)
}

/// Lets go of all that a dying object holds. Its memory is libobjc's to free.
pub fn dispose(m: &mut Machine, address: u64) -> Result<()> {
    let Some(object) = m.state_mut::<Objects>().0.remove(&address) else {
        return Ok(());
    };
    if object.lane.is_inactive {
        return Err(misuse("Release of an inactive object"));
    }
    if object.lane.suspensions > 0 {
        return Err(misuse("Release of a suspended object"));
    }
    match object.kind {
        Kind::Queue(queue) => queue.dispose(m)?,
        Kind::Source(source) => source.dispose(m, address)?,
        Kind::Semaphore(semaphore) => semaphore.dispose()?,
        Kind::Data(data) => data.dispose(m, object.target)?,
        Kind::Channel(channel) => channel.dispose(m)?,
        // A group that is in use holds a reference to itself.
        Kind::Group(_) => {}
    }
    if object.finalizer != 0 && object.context != 0 {
        let work = Work::Call {
            function: object.finalizer,
            context: object.context,
        };
        lanes::submit(m, Job::new(object.target, work))?;
    }
    if object.target == 0 {
        Ok(())
    } else {
        release(m, object.target)
    }
}
