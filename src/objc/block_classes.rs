//! Blocks as objects.

use super::host_class::{ClassBuilder, define_class, define_class_at, host_class};
use super::types::Id;
use super::{arc, freed, instance};
use crate::dyld::Exports;
use crate::libsystem::block::{
    self, GLOBAL_BLOCK_CLASS, MALLOC_BLOCK_CLASS, ObjectCallbacks, STACK_BLOCK_CLASS,
};
use crate::machine::{Machine, OrJump, Ptr, Result};

const STACK: &str = "__NSStackBlock__";
const GLOBAL: &str = "__NSGlobalBlock__";
const MALLOC: &str = "__NSMallocBlock__";

pub fn exports(e: &mut Exports) {
    e.function("objc_retainBlock", copy);
    define_class(e, "NSBlock", Some("NSObject"), |c| {
        c.method("copy", copy);
        c.method("copyWithZone:", |m: &mut Machine, this, _zone: Ptr<()>| {
            copy(m, this)
        });
        c.method("invoke", |m: &mut Machine, this: Id| {
            block::function(m, this.0).map(OrJump::<()>::Jump)
        });
    });
    define_class_at(e, STACK, "NSBlock", STACK_BLOCK_CLASS, |c| {
        describe_uncounted(c);
        c.method("autorelease", |_: &mut Machine, this: Id| Ok(this));
    });
    define_class_at(e, GLOBAL, "NSBlock", GLOBAL_BLOCK_CLASS, describe_uncounted);
    define_class_at(e, MALLOC, "NSBlock", MALLOC_BLOCK_CLASS, |c| {
        describe_uncounted(c);
        c.method("retain", copy);
        c.method("release", |m: &mut Machine, this: Id| {
            block::release(m, this.0)
        });
        c.method("_tryRetain", |m: &mut Machine, this: Id| {
            block::try_retain(m, this.0)
        });
        c.method("_isDeallocating", |m: &mut Machine, this: Id| {
            block::is_deallocating(m, this.0)
        });
    });
}

fn describe_uncounted(c: &mut ClassBuilder) {
    c.method("retain", |_: &mut Machine, this: Id| Ok(this));
    c.method("release", |_: &mut Machine, _: Id| Ok(()));
    c.method("retainCount", |_: &mut Machine, _: Id| Ok(1u64));
    c.method("_tryRetain", |_: &mut Machine, _: Id| Ok(true));
    c.method("_isDeallocating", |_: &mut Machine, _: Id| Ok(false));
}

fn copy(m: &mut Machine, this: Id) -> Result<Id> {
    block::copy(m, this.0).map(Id)
}

/// Builds the classes at which every block's isa already points.
pub fn start(m: &mut Machine) -> Result<()> {
    for name in [STACK, GLOBAL, MALLOC] {
        host_class(m, name)?;
    }
    let callbacks = ObjectCallbacks {
        retain: |m, object| arc::retain(m, Id(object)).map(drop),
        release: |m, object| arc::release(m, Id(object)),
        destruct: |m, block| {
            instance::destruct(m, Id(block))?;
            freed::mark(m, Id(block), Id(block).isa().read(m)?)
        },
    };
    block::use_object_callbacks(m, callbacks);
    Ok(())
}
