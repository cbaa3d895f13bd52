//! The classes of libdispatch's objects, which make them ordinary objects to ARC.

use super::host_class::{ClassBuilder, define_class, host_class, super_dealloc};
use super::ns_object::describe_immortal;
use super::types::{Class, Id};
use super::{instance, pool, refcount};
use crate::dyld::Exports;
use crate::libsystem::dispatch::{self, ObjectRuntime};
use crate::machine::{Machine, Result, Stop};

pub fn exports(e: &mut Exports) {
    define_class(e, "OS_object", Some("NSObject"), |_| {});
    define_class(e, "OS_dispatch_object", Some("OS_object"), |c| {
        c.adopts("OS_dispatch_object");
        c.on_dealloc(|m, object| dispatch::dispose(m, object.0));
    });
    let mut kind = |name, describe: fn(&mut ClassBuilder)| {
        define_class(e, name, Some("OS_dispatch_object"), describe)
    };
    kind("OS_dispatch_queue", |c| c.adopts("OS_dispatch_queue"));
    kind("OS_dispatch_group", |c| c.adopts("OS_dispatch_group"));
    kind("OS_dispatch_semaphore", |c| {
        c.adopts("OS_dispatch_semaphore")
    });
    kind("OS_dispatch_io", |c| c.adopts("OS_dispatch_io"));
    kind("OS_dispatch_source", |c| c.adopts("OS_dispatch_source"));
    kind("OS_dispatch_queue_attr", describe_immortal);
    let queue = Some("OS_dispatch_queue");
    define_class(e, "OS_dispatch_queue_serial", queue, |c| {
        c.adopts("OS_dispatch_queue_serial")
    });
    define_class(e, "OS_dispatch_queue_concurrent", queue, |c| {
        c.adopts("OS_dispatch_queue_concurrent")
    });
    define_class(e, "OS_dispatch_queue_global", queue, describe_immortal);
    define_class(
        e,
        "OS_dispatch_queue_main",
        Some("OS_dispatch_queue_serial"),
        describe_immortal,
    );
}

pub fn start(m: &mut Machine) {
    let runtime = ObjectRuntime {
        create: |m, class| match m.internally(|m| instance::allocate(m, Class(class), 0))? {
            Id::NIL => Err(Stop::abort("out of memory for a dispatch object")),
            object => Ok(object.0),
        },
        retain: |m, object| refcount::retain(m, Id(object), false).map(drop),
        release: |m, object| match refcount::release(m, Id(object))? {
            true => dealloc(m, Id(object)),
            false => Ok(()),
        },
        push_pool: pool::push,
        pop_pool: pool::pop,
    };
    dispatch::use_object_runtime(m, runtime);
}

/// What the method does, with no message sent.
fn dealloc(m: &mut Machine, object: Id) -> Result<()> {
    dispatch::dispose(m, object.0)?;
    let class = host_class(m, "OS_dispatch_object")?;
    super_dealloc(m, object, class)
}
