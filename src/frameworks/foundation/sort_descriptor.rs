//! NSSortDescriptor.

use bytemuck::Zeroable;

use super::collection::are_equal;
use super::collection::cluster::{describe_copy_as_retain, instantiate};
use super::collection::description::text_of;
use super::collection::sort::Comparator;
use super::string::new_string;
use crate::dyld::Exports;
use crate::frameworks::support::objects::{construct, is_kind_of};
use crate::machine::{Machine, Result};
use crate::objc::{self, Class, ClassBuilder, Id, Sel, define_class, send};

objc::state!(
    struct Descriptor {
        #[strong]
        key: Id,
        selector: Sel,
        #[strong]
        block: Id,
        is_descending: u64,
        /// Set by secure decoding, until `allowEvaluation`.
        is_locked: u64,
    }
);

fn read(m: &Machine, this: Id) -> Result<Descriptor> {
    Descriptor::of(this).read(m)
}

fn init(
    m: &mut Machine,
    this: Id,
    key: Id,
    is_ascending: bool,
    selector: Sel,
    block: Id,
) -> Result<Id> {
    let selector = if selector.is_nil() && block.is_nil() {
        objc::selector(m, "compare:")?
    } else {
        selector
    };
    let descriptor = Descriptor {
        key: send(m, key, "copy", ())?,
        selector,
        block: send(m, block, "copy", ())?,
        is_descending: (!is_ascending).into(),
        is_locked: 0,
    };
    Descriptor::of(this).write(m, descriptor).map(|()| this)
}

fn compare(m: &mut Machine, this: Id, first: Id, second: Id) -> Result<i64> {
    let Descriptor {
        key,
        selector,
        block,
        is_descending,
        is_locked,
    } = read(m, this)?;
    if is_locked != 0 {
        let reason = "A sort descriptor that was decoded securely needs -allowEvaluation";
        return Err(super::raise(m, "NSInternalInconsistencyException", reason));
    }
    let mut value = |object: Id| {
        if key.is_nil() {
            Ok(object)
        } else {
            send(m, object, "valueForKeyPath:", (key,))
        }
    };
    let (first, second) = (value(first)?, value(second)?);
    let order = match block {
        Id::NIL if first.is_nil() || second.is_nil() => second.is_nil().cmp(&first.is_nil()) as i64,
        Id::NIL => Comparator::Selector(selector).compare(m, first, second)?,
        _ => Comparator::Block(block).compare(m, first, second)?,
    };
    Ok(if is_descending == 0 {
        order
    } else {
        -order.signum()
    })
}

fn describe(c: &mut ClassBuilder) {
    c.state::<Descriptor>();
    describe_copy_as_retain(c);
    for (selector, is_locked) in [("allowEvaluation", 0), ("_disallowEvaluation", 1)] {
        c.method(selector, move |m: &mut Machine, this: Id| {
            Descriptor::is_locked.set(m, this, is_locked)
        });
    }
    c.class_method(
        "sortDescriptorWithKey:ascending:",
        |m: &mut Machine, class: Class, key: Id, is_ascending: bool| {
            construct(m, class, "initWithKey:ascending:", (key, is_ascending))
        },
    );
    c.class_method(
        "sortDescriptorWithKey:ascending:selector:",
        |m: &mut Machine, class: Class, key: Id, is_ascending: bool, selector: Sel| {
            construct(
                m,
                class,
                "initWithKey:ascending:selector:",
                (key, is_ascending, selector),
            )
        },
    );
    c.class_method(
        "sortDescriptorWithKey:ascending:comparator:",
        |m: &mut Machine, class: Class, key: Id, is_ascending: bool, block: Id| {
            construct(
                m,
                class,
                "initWithKey:ascending:comparator:",
                (key, is_ascending, block),
            )
        },
    );
    c.method(
        "initWithKey:ascending:",
        |m: &mut Machine, this: Id, key: Id, is_ascending: bool| {
            init(m, this, key, is_ascending, Sel::NIL, Id::NIL)
        },
    );
    c.method(
        "initWithKey:ascending:selector:",
        |m: &mut Machine, this: Id, key: Id, is_ascending: bool, selector: Sel| {
            init(m, this, key, is_ascending, selector, Id::NIL)
        },
    );
    c.method(
        "initWithKey:ascending:comparator:",
        |m: &mut Machine, this: Id, key: Id, is_ascending: bool, block: Id| {
            init(m, this, key, is_ascending, Sel::NIL, block)
        },
    );
    c.property("key", Descriptor::key);
    c.method("ascending", |m: &mut Machine, this: Id| {
        Ok(read(m, this)?.is_descending == 0)
    });
    c.property("selector", Descriptor::selector);
    c.property("comparator", Descriptor::block);
    c.method("compareObject:toObject:", compare);
    c.method("reversedSortDescriptor", |m: &mut Machine, this: Id| {
        let Descriptor {
            key,
            selector,
            block,
            is_descending,
            ..
        } = read(m, this)?;
        let reversed = instantiate(m, "NSSortDescriptor", Descriptor::zeroed())?;
        init(m, reversed, key, is_descending != 0, selector, block)?;
        objc::autorelease(m, reversed)
    });
    c.method("hash", |m: &mut Machine, this: Id| {
        send::<u64>(m, read(m, this)?.key, "hash", ())
    });
    c.method("isEqual:", |m: &mut Machine, this: Id, other: Id| {
        if !is_kind_of(m, other, "NSSortDescriptor")? {
            return Ok(false);
        }
        let (ours, theirs) = (read(m, this)?, read(m, other)?);
        let order = |descriptor: Descriptor| {
            (
                descriptor.selector,
                descriptor.block,
                descriptor.is_descending,
            )
        };
        Ok(order(ours) == order(theirs) && are_equal(m, ours.key, theirs.key)?)
    });
    c.method("description", |m: &mut Machine, this: Id| {
        let Descriptor {
            key,
            selector,
            block,
            is_descending,
            ..
        } = read(m, this)?;
        let how = if block.is_nil() {
            selector.name(m)?
        } else {
            format!("BLOCK({:#x})", block.0)
        };
        let (key, direction) = (
            text_of(m, key)?,
            if is_descending == 0 {
                "ascending"
            } else {
                "descending"
            },
        );
        new_string(m, &format!("({key}, {direction}, {how})"))
    });
}

pub fn exports(e: &mut Exports) {
    define_class(e, "NSSortDescriptor", Some("NSObject"), describe);
}
