//! Making queues and asking about them.

use std::collections::BTreeMap;

use bytemuck::{Pod, Zeroable};

use super::lanes::{self, Job, Lane};
use super::misuse;
use super::object::{self, Kind, chain};
use super::work::Work;
use crate::dyld::{self, Exports};
use crate::libsystem::pthread::{QOS_CLASS_DEFAULT, QOS_CLASS_USER_INTERACTIVE, is_qos_class};
use crate::machine::{CStr, Machine, Ptr, Rest, Result, ThreadId};

const OVERCOMMIT: u64 = 2;
/// Each global queue's class of service, its older priority, and its name.
const GLOBAL_QUEUES: [(u32, Option<i64>, &str); 6] = [
    (0x05, None, "maintenance"),
    (0x09, Some(i16::MIN as i64), "background"),
    (0x11, Some(-2), "utility"),
    (QOS_CLASS_DEFAULT, Some(0), "default"),
    (0x19, Some(2), "user-initiated"),
    (QOS_CLASS_USER_INTERACTIVE, None, "user-interactive"),
];

#[derive(Clone, Default)]
pub struct Queue {
    label: CStr,
    qos_class: u32,
    relative_priority: i32,
    /// Each key's value and destructor.
    specifics: BTreeMap<u64, (u64, u64)>,
}

/// What follows the isa of a `dispatch_queue_attr_t`.
#[derive(Clone, Copy, Pod, Zeroable, PartialEq, Eq, PartialOrd, Ord)]
#[repr(C)]
struct Attributes {
    qos_class: u32,
    relative_priority: i16,
    is_concurrent: u8,
    is_inactive: u8,
}

/// The immortal objects made so far.
#[derive(Clone, Default)]
struct Constants {
    main: u64,
    global: BTreeMap<(u32, bool), u64>,
    attributes: BTreeMap<Attributes, u64>,
}

/// The queues whose jobs a thread is inside, innermost last.
#[derive(Clone, Default)]
struct Current(Vec<u64>);

pub fn exports(e: &mut Exports) {
    e.symbol("_dispatch_main_q", |m| {
        let queue = Queue {
            label: m.static_c_str(b"com.apple.main-thread")?,
            qos_class: QOS_CLASS_USER_INTERACTIVE,
            ..Queue::default()
        };
        object::create_immortal(m, "queue_main", Kind::Queue(queue), Lane::new(false, false))
    });
    e.function(
        "dispatch_get_global_queue",
        |m: &mut Machine, priority: i64, flags: u64| {
            if flags & !OVERCOMMIT == 0 {
                global(m, priority, flags == OVERCOMMIT)
            } else {
                Ok(0)
            }
        },
    );
    e.function("dispatch_get_current_queue", current);
    e.function(
        "dispatch_queue_create",
        |m: &mut Machine, label, attributes| create(m, label, attributes, 0),
    );
    for suffix in ["", "$V2"] {
        e.function(format!("dispatch_queue_create_with_target{suffix}"), create);
        e.function(
            format!("dispatch_assert_queue{suffix}"),
            |m: &mut Machine, queue| assert_current(m, queue, true),
        );
        e.function(
            format!("dispatch_assert_queue_not{suffix}"),
            |m: &mut Machine, queue| assert_current(m, queue, false),
        );
    }
    e.function("dispatch_assert_queue_barrier", |m: &mut Machine, queue| {
        assert_current(m, queue, true)?;
        let thread = m.thread_id();
        if queue == main(m)? || object::find(m, queue)?.lane.owner == Some(thread) {
            return Ok(());
        }
        assertion_failed(m, queue, "expected to act as a barrier on")
    });
    e.function("dispatch_queue_get_label", |m: &mut Machine, queue| {
        let queue = if queue == 0 { current(m)? } else { queue };
        Ok(find(m, queue)?.label)
    });
    e.function(
        "dispatch_queue_get_qos_class",
        |m: &mut Machine, queue, out: Ptr<i32>| {
            let Queue {
                qos_class,
                relative_priority,
                ..
            } = *find(m, queue)?;
            out.write_unless_null(m, relative_priority)
                .map(|()| qos_class)
        },
    );
    e.function("dispatch_queue_set_specific", set_specific);
    e.function("dispatch_queue_get_specific", specific);
    e.function("dispatch_get_specific", |m: &mut Machine, key: u64| {
        let queue = current(m)?;
        for queue in chain(m, queue)? {
            if let value @ 1.. = specific(m, queue, key)? {
                return Ok(value);
            }
        }
        Ok(0)
    });

    e.symbol("_dispatch_queue_attr_concurrent", |m| {
        derive_attributes(m, 0, |all| all.is_concurrent = 1)
    });
    e.function(
        "dispatch_queue_attr_make_initially_inactive",
        |m: &mut Machine, base| derive_attributes(m, base, |all| all.is_inactive = 1),
    );
    e.function(
        "dispatch_queue_attr_make_with_qos_class",
        |m: &mut Machine, base: u64, class, relative: i32| {
            if !is_qos_class(class, relative) {
                return Ok(base);
            }
            derive_attributes(m, base, |all| {
                (all.qos_class, all.relative_priority) = (class, relative as i16)
            })
        },
    );
    // Every asynchronous job has a pool of its own, which each frequency allows for.
    e.function(
        "dispatch_queue_attr_make_with_autorelease_frequency",
        |m: &mut Machine, base| derive_attributes(m, base, |_| {}),
    );
}

pub fn find(m: &mut Machine, address: u64) -> Result<&mut Queue> {
    match object::find(m, address).map(|object| &mut object.kind) {
        Ok(Kind::Queue(queue)) => Ok(queue),
        _ => Err(object::wrong_kind(address, "queue")),
    }
}

pub fn describe(m: &mut Machine, address: u64) -> Result<String> {
    let label = find(m, address)?.label;
    Ok(match label.text(m)? {
        label if label.is_empty() => format!("the queue at {address:#x}"),
        label => format!("the queue \"{label}\""),
    })
}

pub fn main(m: &mut Machine) -> Result<u64> {
    if let Some(&Constants {
        main: main @ 1.., ..
    }) = m.state()
    {
        return Ok(main);
    }
    let main = dyld::system_symbol(m, "_dispatch_main_q")?;
    m.state_mut::<Constants>().main = main;
    Ok(main)
}

pub fn default_global(m: &mut Machine) -> Result<u64> {
    global(m, 0, false)
}

/// Null for a number that is neither a class of service nor a priority.
fn global(m: &mut Machine, wanted: i64, overcommits: bool) -> Result<u64> {
    let is_wanted = |&(class, priority, _): &(u32, _, _)| {
        i64::from(class) == wanted || priority == Some(wanted)
    };
    let Some((qos_class, _, name)) = GLOBAL_QUEUES.into_iter().find(is_wanted) else {
        return Ok(0);
    };
    if let Some(&queue) = m
        .state::<Constants>()
        .and_then(|all| all.global.get(&(qos_class, overcommits)))
    {
        return Ok(queue);
    }
    let label = format!(
        "com.apple.root.{name}-qos{}",
        if overcommits { ".overcommit" } else { "" }
    );
    let queue = Queue {
        label: m.static_c_str(label.as_bytes())?,
        qos_class,
        ..Queue::default()
    };
    let queue = object::create_immortal(
        m,
        "queue_global",
        Kind::Queue(queue),
        Lane::new(true, false),
    )?;
    m.state_mut::<Constants>()
        .global
        .insert((qos_class, overcommits), queue);
    Ok(queue)
}

fn read_attributes(m: &Machine, object: u64) -> Result<Attributes> {
    if object == 0 {
        Ok(Attributes::zeroed())
    } else {
        m.mem.read(object.wrapping_add(8))
    }
}

fn derive_attributes(
    m: &mut Machine,
    base: u64,
    change: impl FnOnce(&mut Attributes),
) -> Result<u64> {
    let mut attributes = read_attributes(m, base)?;
    change(&mut attributes);
    if let Some(&object) = m
        .state::<Constants>()
        .and_then(|all| all.attributes.get(&attributes))
    {
        return Ok(object);
    }
    let class = object::class(m, "queue_attr")?;
    let object = m.static_value([class, bytemuck::cast(attributes)])?;
    m.state_mut::<Constants>()
        .attributes
        .insert(attributes, object);
    Ok(object)
}

/// A null `target` means the default global queue.
pub fn serial(m: &mut Machine, label: &str, target: u64) -> Result<u64> {
    let label = crate::libsystem::interned(m, label)?;
    create(m, label, 0, target)
}

fn create(m: &mut Machine, label: CStr, attributes: u64, target: u64) -> Result<u64> {
    let attributes = read_attributes(m, attributes)?;
    let label = if label.is_null() {
        Vec::new()
    } else {
        label.bytes(m)?.to_vec()
    };
    let queue = Queue {
        label: m.alloc_c_str(&label)?,
        qos_class: attributes.qos_class,
        relative_priority: attributes.relative_priority.into(),
        ..Queue::default()
    };
    let lane = Lane::new(attributes.is_concurrent != 0, attributes.is_inactive != 0);
    let class = if lane.is_concurrent {
        "queue_concurrent"
    } else {
        "queue_serial"
    };
    object::create(m, class, Kind::Queue(queue), target, lane)
}

impl Queue {
    pub fn dispose(self, m: &mut Machine) -> Result<()> {
        for specific in self.specifics.into_values() {
            destroy_specific(m, specific)?;
        }
        m.free(self.label.0)
    }
}

/// The class of service of the first queue that has one, from this object to its root.
pub fn qos_class(m: &mut Machine, address: u64) -> Result<u32> {
    let classes = chain(m, address)?.into_iter();
    let mut classes = classes.filter_map(|queue| Some(find(m, queue).ok()?.qos_class));
    Ok(classes
        .find(|&class| class != 0)
        .unwrap_or(QOS_CLASS_DEFAULT))
}

/// Runs `body` inside a queue, or inside a source's target.
pub fn as_current(
    m: &mut Machine,
    address: u64,
    rest: Rest<()>,
    body: impl FnOnce(&mut Machine, Rest<()>) -> Result<()>,
) -> Result<()> {
    let object = object::find(m, address)?;
    let queue = if matches!(object.kind, Kind::Queue(_)) {
        address
    } else {
        object.target
    };
    m.thread_state_mut::<Current>().0.push(queue);
    rest.finally(m, body, |m, outcome| {
        m.thread_state_mut::<Current>().0.pop();
        outcome
    })
}

fn outermost(m: &mut Machine) -> Result<u64> {
    if m.thread_id() == ThreadId::MAIN {
        main(m)
    } else {
        global(m, 0, true)
    }
}

fn current(m: &mut Machine) -> Result<u64> {
    let innermost = m
        .thread_state::<Current>()
        .and_then(|all| all.0.last().copied());
    innermost.map_or_else(|| outermost(m), Ok)
}

fn assert_current(m: &mut Machine, queue: u64, is_expected: bool) -> Result<()> {
    find(m, queue)?;
    let mut is_inside = outermost(m)? == queue;
    for entered in m.thread_state_mut::<Current>().0.clone() {
        is_inside |= chain(m, entered)?.contains(&queue);
    }
    match (is_inside, is_expected) {
        (false, true) => assertion_failed(m, queue, "expected to execute on"),
        (true, false) => assertion_failed(m, queue, "not expected to execute on"),
        _ => Ok(()),
    }
}

fn assertion_failed(m: &mut Machine, queue: u64, expectation: &str) -> Result<()> {
    let label = find(m, queue)?.label.text(m)?;
    Err(misuse(format_args!(
        "Assertion failed: Block was {expectation} queue [{label}]"
    )))
}

fn specific(m: &mut Machine, queue: u64, key: u64) -> Result<u64> {
    Ok(find(m, queue)?
        .specifics
        .get(&key)
        .map_or(0, |&(value, _)| value))
}

fn set_specific(m: &mut Machine, queue: u64, key: u64, value: u64, destructor: u64) -> Result<()> {
    let specifics = &mut find(m, queue)?.specifics;
    let old = match (key, value) {
        (0, _) => None,
        (_, 0) => specifics.remove(&key),
        _ => specifics.insert(key, (value, destructor)),
    };
    old.map_or(Ok(()), |old| destroy_specific(m, old))
}

fn destroy_specific(m: &mut Machine, (context, function): (u64, u64)) -> Result<()> {
    if function == 0 {
        return Ok(());
    }
    let queue = default_global(m)?;
    lanes::submit(m, Job::new(queue, Work::Call { function, context }))
}
