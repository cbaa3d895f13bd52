//! The attribute objects of threads, mutexes, conditions and read-write locks.

use bytemuck::{Pod, Zeroable};

use super::queries::{DEFAULT_SCHEDULE, QOS_CLASS_DEFAULT, is_qos_class};
use crate::dyld::Exports;
use crate::libsystem::errno::EINVAL;
use crate::machine::layout::PAGE_SIZE;
use crate::machine::{Machine, Ptr, Result, THREAD_STACK_SIZE, Value};

pub const JOINABLE: i32 = 1;
pub const DETACHED: i32 = 2;
const PROCESS_PRIVATE: u8 = 2;

pub trait Attributes: Pod {
    const SIGNATURE: u32;
    fn initial() -> Self;
}

/// Null stands for the defaults. `None` when the object is not initialized.
pub fn read<A: Attributes>(m: &Machine, object: Ptr<u64>) -> Result<Option<A>> {
    if object.is_null() {
        return Ok(Some(A::initial()));
    }
    let is_valid = object.read(m)? == u64::from(A::SIGNATURE);
    is_valid.then(|| object.field(8).read(m)).transpose()
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct ThreadAttributes {
    pub stack_size: u64,
    guard_size: u64,
    pub detach_state: i32,
    pub policy: i32,
    pub priority: i32,
    inheritance: i32,
    pub qos_class: u32,
    pub relative_priority: i32,
}

impl Attributes for ThreadAttributes {
    const SIGNATURE: u32 = u32::from_be_bytes(*b"THDA");

    fn initial() -> Self {
        Self {
            stack_size: THREAD_STACK_SIZE,
            guard_size: PAGE_SIZE,
            detach_state: JOINABLE,
            policy: DEFAULT_SCHEDULE.0,
            priority: DEFAULT_SCHEDULE.1,
            inheritance: 1,
            qos_class: QOS_CLASS_DEFAULT,
            relative_priority: 0,
        }
    }
}

/// Only `kind` has an effect: there is one process, and no priorities.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct LockAttributes {
    pub kind: i32,
    sharing: u8,
    protocol: u8,
    policy: u8,
    unused: u8,
}

impl Attributes for LockAttributes {
    const SIGNATURE: u32 = u32::from_be_bytes(*b"MTXA");

    fn initial() -> Self {
        Self {
            sharing: PROCESS_PRIVATE,
            policy: 3,
            ..Self::zeroed()
        }
    }
}

pub fn exports(e: &mut Exports) {
    type Thread = ThreadAttributes;
    type Lock = LockAttributes;
    let in_pages = |size: &u64| size.is_multiple_of(PAGE_SIZE);
    life::<Thread>(e, "attr");
    property(
        e,
        "attr",
        "stacksize",
        |a: &mut Thread| &mut a.stack_size,
        move |size| in_pages(size) && *size > 0,
    );
    property(
        e,
        "attr",
        "guardsize",
        |a: &mut Thread| &mut a.guard_size,
        in_pages,
    );
    property(
        e,
        "attr",
        "detachstate",
        |a: &mut Thread| &mut a.detach_state,
        |state: &i32| [JOINABLE, DETACHED].contains(state),
    );
    property(
        e,
        "attr",
        "schedpolicy",
        |a: &mut Thread| &mut a.policy,
        |policy: &i32| [1, 2, 4].contains(policy),
    );
    property(
        e,
        "attr",
        "inheritsched",
        |a: &mut Thread| &mut a.inheritance,
        |how: &i32| (1..=2).contains(how),
    );
    e.function(
        "pthread_attr_setschedparam",
        |m: &mut Machine, object, priority: Ptr<i32>| {
            let priority = priority.read(m)?;
            change(m, object, true, |a: &mut Thread| a.priority = priority)
        },
    );
    e.function(
        "pthread_attr_getschedparam",
        |m: &mut Machine, object, out: Ptr<i32>| {
            query(m, object, |m, a: Thread| out.write(m, a.priority))
        },
    );
    e.function(
        "pthread_attr_set_qos_class_np",
        |m: &mut Machine, object, class, relative| {
            change(
                m,
                object,
                is_qos_class(class, relative),
                |a: &mut Thread| (a.qos_class, a.relative_priority) = (class, relative),
            )
        },
    );
    e.function(
        "pthread_attr_get_qos_class_np",
        |m: &mut Machine, object, class: Ptr<u32>, relative: Ptr<i32>| {
            query(m, object, |m, a: Thread| {
                class.write_unless_null(m, a.qos_class)?;
                relative.write_unless_null(m, a.relative_priority)
            })
        },
    );

    for family in ["mutexattr", "condattr", "rwlockattr"] {
        life::<Lock>(e, family);
        property(
            e,
            family,
            "pshared",
            |a: &mut Lock| &mut a.sharing,
            |how: &i32| (1..=2).contains(how),
        );
    }
    property(
        e,
        "mutexattr",
        "type",
        |a: &mut Lock| &mut a.kind,
        |kind: &i32| (0..=2).contains(kind),
    );
    property(
        e,
        "mutexattr",
        "protocol",
        |a: &mut Lock| &mut a.protocol,
        |how: &i32| (0..=2).contains(how),
    );
    property(
        e,
        "mutexattr",
        "policy_np",
        |a: &mut Lock| &mut a.policy,
        |policy: &i32| [1, 3].contains(policy),
    );
}

fn life<A: Attributes>(e: &mut Exports, family: &str) {
    e.function(
        format!("pthread_{family}_init"),
        |m: &mut Machine, object: Ptr<u64>| {
            object.write(m, A::SIGNATURE.into())?;
            object.field(8).write(m, A::initial()).map(|()| 0)
        },
    );
    e.function(
        format!("pthread_{family}_destroy"),
        |m: &mut Machine, object| query(m, object, |m, _: A| object.write(m, 0)),
    );
}

/// Exports the getter and setter of a field, which may be narrower than the type `T` of both.
fn property<A: Attributes, T: Value, Stored: Copy + Into<T> + TryFrom<T> + 'static>(
    e: &mut Exports,
    family: &str,
    name: &str,
    field: fn(&mut A) -> &mut Stored,
    is_valid: impl Fn(&T) -> bool + 'static,
) {
    e.function(
        format!("pthread_{family}_get{name}"),
        move |m: &mut Machine, object, out: Ptr<T>| {
            query(m, object, |m, mut attributes| {
                out.write(m, (*field(&mut attributes)).into())
            })
        },
    );
    e.function(
        format!("pthread_{family}_set{name}"),
        move |m: &mut Machine, object, value: T| {
            Stored::try_from(value).map_or(Ok(EINVAL), |stored| {
                change(m, object, is_valid(&value), |attributes| {
                    *field(attributes) = stored
                })
            })
        },
    );
}

fn query<A: Attributes>(
    m: &mut Machine,
    object: Ptr<u64>,
    body: impl FnOnce(&mut Machine, A) -> Result<()>,
) -> Result<i32> {
    read(m, object)?.map_or(Ok(EINVAL), |attributes| body(m, attributes).map(|()| 0))
}

fn change<A: Attributes>(
    m: &mut Machine,
    object: Ptr<u64>,
    is_valid: bool,
    edit: impl FnOnce(&mut A),
) -> Result<i32> {
    if !is_valid {
        return Ok(EINVAL);
    }
    query(m, object, |m, _: A| object.field(8).update(m, edit))
}
