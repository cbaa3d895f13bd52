//! NSMapTable, NSHashTable and NSPointerArray, whose NSPointerFunctions say what they hold.
//!
//! Their source is closed. The first size and the hash of a table give the bucket of each of the 9
//! string keys that were found in descriptions printed by devices. No device confirms the rest: when
//! a table grows, what a capacity does, where a collision goes, or how other keys are hashed.

mod array;
mod callbacks;
mod coding;
mod functions;
mod table_functions;
mod tables;

use crate::dyld::Exports;
use crate::machine::{Machine, Ptr, Result};
use crate::objc::{ClassBuilder, Id};

pub fn exports(e: &mut Exports) {
    array::exports(e);
    callbacks::exports(e);
    coding::exports(e);
    functions::exports(e);
    table_functions::exports(e);
    tables::exports(e);
}

fn describe_copies(c: &mut ClassBuilder, copy: fn(&mut Machine, Id) -> Result<Id>) {
    for selector in ["copyWithZone:", "mutableCopyWithZone:"] {
        c.method(selector, move |m: &mut Machine, this: Id, _: Ptr<()>| {
            copy(m, this)
        });
    }
}
