//! NSAutoreleasePool. The first entry of its pool frees the object, so draining an outer pool does too.

use crate::dyld::Exports;
use crate::frameworks::support::objects::misuse;
use crate::machine::{Machine, Result};
use crate::objc::{self, Id};

pub fn exports(e: &mut Exports) {
    objc::define_class(e, "NSAutoreleasePool", Some("NSObject"), |c| {
        c.state::<Pool>();
        c.method("init", init);
        c.method("drain", drain);
        c.method("release", drain);
        for (selector, problem) in [
            ("retain", "Cannot retain an autorelease pool"),
            ("autorelease", "Cannot autorelease an autorelease pool"),
        ] {
            c.method(selector, move |m: &mut Machine, this: Id| -> Result<Id> {
                Err(misuse(
                    m,
                    "NSInvalidArgumentException",
                    this,
                    selector,
                    problem,
                ))
            });
        }
        c.method_of_both(
            "addObject:",
            |m: &mut Machine, _: Id, object: Id| match object.is_tagged_or_nil() {
                true => Ok(()),
                false => objc::add_to_current_pool(m, object),
            },
        );
    });
    objc::define_class(e, OWNER, Some("NSObject"), |c| {
        c.state::<Owner>();
        c.on_dealloc(|m, this| objc::dispose(m, Owner::pool.get(m, this)?));
    });
}

/// The class of the entry that frees a pool object.
const OWNER: &str = "__NSAutoreleasePoolOwner";

objc::state!(
    struct Pool {
        token: u64,
    }
);

objc::state!(
    struct Owner {
        pool: Id,
    }
);

fn init(m: &mut Machine, this: Id) -> Result<Id> {
    let token = objc::push_pool(m)?;
    Pool::token.set(m, this, token)?;
    let owner = crate::frameworks::support::objects::instantiate(m, OWNER)?;
    Owner::pool.set(m, owner, this)?;
    objc::autorelease(m, owner).map(|_| this)
}

fn drain(m: &mut Machine, this: Id) -> Result<()> {
    match Pool::token.get(m, this)? {
        0 => objc::dispose(m, this),
        token => objc::pop_pool(m, token),
    }
}
