//! The `CFCharacterSet` functions.

use super::{Members, STANDARD_SETS, in_range, in_string, members, owned_set, standard_set};
use crate::dyld::Exports;
use crate::frameworks::foundation::cf::Allocator;
use crate::frameworks::foundation::range::NSRange;
use crate::frameworks::support::objects;
use crate::machine::{Machine, Stop};
use crate::objc::{self, Id};

const PREDEFINED_COUNT: usize = 15;

pub fn exports(e: &mut Exports) {
    e.function(
        "CFCharacterSetGetPredefined",
        |m: &mut Machine, number: u64| {
            let (_, pattern) = (STANDARD_SETS[..PREDEFINED_COUNT]
                .get((number as usize).wrapping_sub(1)))
            .ok_or_else(|| {
                Stop::abort(format!(
                    "CFCharacterSetGetPredefined: there is no set {number}"
                ))
            })?;
            let class = objects::class(m, "NSCharacterSet")?;
            standard_set(m, class, pattern)
        },
    );
    e.function(
        "CFCharacterSetCreateWithCharactersInString",
        |m: &mut Machine, _: Allocator, text: Id| {
            in_string(m, text).and_then(|members| owned_set(m, &members, false))
        },
    );
    e.function(
        "CFCharacterSetCreateWithCharactersInRange",
        |m: &mut Machine, _: Allocator, range: NSRange| {
            let class = objects::class(m, "NSCharacterSet")?;
            in_range(m, class.into(), "characterSetWithRange:", range)
                .and_then(|members| owned_set(m, &members, false))
        },
    );
    e.function(
        "CFCharacterSetCreateInvertedSet",
        |m: &mut Machine, _: Allocator, set: Id| {
            members(m, set).and_then(|members| owned_set(m, &members.inverted(), false))
        },
    );
    e.function(
        "CFCharacterSetCreateMutable",
        |m: &mut Machine, _: Allocator| owned_set(m, &Members::default(), true),
    );
    for (name, selector) in [
        ("CFCharacterSetCreateCopy", "copy"),
        ("CFCharacterSetCreateMutableCopy", "mutableCopy"),
    ] {
        e.function(name, move |m: &mut Machine, _: Allocator, set: Id| {
            objc::send::<Id>(m, set, selector, ())
        });
    }
    e.function(
        "CFCharacterSetIsCharacterMember",
        |m: &mut Machine, set: Id, unit: u16| {
            objc::send::<bool>(m, set, "characterIsMember:", (unit,))
        },
    );
    e.function(
        "CFCharacterSetIsLongCharacterMember",
        |m: &mut Machine, set: Id, code: u32| Ok(members(m, set)?.contains(code)),
    );
    for (name, selector) in [
        (
            "CFCharacterSetAddCharactersInString",
            "addCharactersInString:",
        ),
        (
            "CFCharacterSetRemoveCharactersInString",
            "removeCharactersInString:",
        ),
        ("CFCharacterSetUnion", "formUnionWithCharacterSet:"),
        (
            "CFCharacterSetIntersect",
            "formIntersectionWithCharacterSet:",
        ),
    ] {
        e.function(name, move |m: &mut Machine, set: Id, other: Id| {
            objc::send::<()>(m, set, selector, (other,))
        });
    }
    for (name, selector) in [
        (
            "CFCharacterSetAddCharactersInRange",
            "addCharactersInRange:",
        ),
        (
            "CFCharacterSetRemoveCharactersInRange",
            "removeCharactersInRange:",
        ),
    ] {
        e.function(name, move |m: &mut Machine, set: Id, range: NSRange| {
            objc::send::<()>(m, set, selector, (range,))
        });
    }
    e.function("CFCharacterSetInvert", |m: &mut Machine, set: Id| {
        objc::send::<()>(m, set, "invert", ())
    });
}
