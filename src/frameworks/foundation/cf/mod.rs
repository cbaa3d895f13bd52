//! The toll-free CoreFoundation functions that apply to any object, and those of numbers and errors.

mod collections;

use super::collection::are_equal;
use super::number::{Number, new_typed_number, number_value};
use crate::dyld::Exports;
use crate::machine::{Machine, Ptr, Result, Stop};
use crate::objc::{self, Id, send};

/// Each bridged class with the function that gives its type ID, and the ID.
const TYPES: [(&str, &str, u64); 12] = [
    ("NSString", "CFStringGetTypeID", 7),
    ("NSNull", "CFNullGetTypeID", 16),
    ("NSSet", "CFSetGetTypeID", 17),
    ("NSDictionary", "CFDictionaryGetTypeID", 18),
    ("NSArray", "CFArrayGetTypeID", 19),
    ("NSData", "CFDataGetTypeID", 20),
    ("__NSCFBoolean", "CFBooleanGetTypeID", 21),
    ("NSNumber", "CFNumberGetTypeID", 22),
    ("NSCharacterSet", "CFCharacterSetGetTypeID", 25),
    ("NSURL", "CFURLGetTypeID", 29),
    ("NSError", "CFErrorGetTypeID", 30),
    ("NSDate", "CFDateGetTypeID", 42),
];
const PLAIN_OBJECT_TYPE: u64 = 1;

/// The encoding of each `CFNumberType`, from 1.
const NUMBER_TYPES: &[u8; 16] = b"csiqfdcsiqqfdqqd";

/// Every allocator is the heap.
pub type Allocator = Ptr<()>;

/// CoreFoundation stops a process that passes it null.
fn checked(function: &str, object: Id) -> Result<Id> {
    match object {
        Id::NIL => Err(Stop::abort(format!(
            "*** {function}() called with NULL ***"
        ))),
        _ => Ok(object),
    }
}

fn type_id(m: &mut Machine, object: Id) -> Result<u64> {
    let mut ancestry = objc::realize(m, checked("CFGetTypeID", object)?.class(m)?)?.ancestry();
    while let Some(class) = ancestry.next(m)? {
        let name = class.name(m)?;
        if let Some(&(.., id)) = TYPES.iter().find(|(bridged, ..)| *bridged == name) {
            return Ok(id);
        }
    }
    Ok(PLAIN_OBJECT_TYPE)
}

/// What a getter gives, owned by the caller.
fn copy_property(m: &mut Machine, object: Id, selector: &str) -> Result<Id> {
    send(m, object, selector, ()).and_then(|value| objc::retain(m, value))
}

/// Makes an object that the caller owns and no pool holds.
pub fn create(m: &mut Machine, make: impl FnOnce(&mut Machine) -> Result<Id>) -> Result<Id> {
    objc::with_pool(m, |m| make(m).and_then(|object| objc::retain(m, object)))
}

fn export_base(e: &mut Exports) {
    e.function("CFRetain", |m: &mut Machine, object: Id| {
        objc::retain(m, checked("CFRetain", object)?)
    });
    e.function("CFRelease", |m: &mut Machine, object: Id| {
        objc::release(m, checked("CFRelease", object)?)
    });
    e.function("CFAutorelease", |m: &mut Machine, object: Id| {
        objc::autorelease(m, checked("CFAutorelease", object)?)
    });
    e.function("CFMakeCollectable", |_: &mut Machine, object: Id| {
        Ok(object)
    });
    e.function("CFGetRetainCount", |m: &mut Machine, object: Id| {
        send::<i64>(m, checked("CFGetRetainCount", object)?, "retainCount", ())
    });
    e.function("CFEqual", |m: &mut Machine, first: Id, second: Id| {
        are_equal(m, checked("CFEqual", first)?, checked("CFEqual", second)?)
    });
    e.function("CFHash", |m: &mut Machine, object: Id| {
        send::<u64>(m, checked("CFHash", object)?, "hash", ())
    });
    e.function("CFCopyDescription", |m: &mut Machine, object: Id| {
        copy_property(m, object, "description")
    });
    e.function("CFGetTypeID", type_id);
    for (_, function, id) in TYPES {
        e.function(function, move |_: &mut Machine| Ok(id));
    }
    e.variable("kCFAllocatorDefault", 0u64);
    for name in [
        "kCFAllocatorSystemDefault",
        "kCFAllocatorMalloc",
        "kCFAllocatorMallocZone",
        "kCFAllocatorNull",
    ] {
        e.symbol(name, |m| {
            let allocator = super::collection::cluster::static_instance(m, "__NSCFType", 0)?;
            m.static_value(allocator)
        });
    }
    objc::define_class(e, "__NSCFType", Some("NSObject"), objc::describe_immortal);
    for name in ["CFAllocatorGetDefault", "CFGetAllocator"] {
        e.function(name, |m: &mut Machine| {
            crate::dyld::system_symbol(m, "kCFAllocatorSystemDefault")
                .and_then(|variable| m.mem.read::<Id>(variable))
        });
    }
}

/// The encoding and size of a `CFNumberType`.
fn number_type(kind: i64) -> Result<(u8, u64)> {
    let encoding = NUMBER_TYPES.get(kind.wrapping_sub(1) as usize).copied();
    encoding
        .and_then(|encoding| Some((encoding, Number::size_of(encoding)?)))
        .ok_or_else(|| Stop::abort(format!("{kind} is not a CFNumberType")))
}

fn export_numbers(e: &mut Exports) {
    e.function("CFBooleanGetValue", |m: &mut Machine, boolean: Id| {
        Ok(number_value(m, checked("CFBooleanGetValue", boolean)?)?.as_bool())
    });
    e.function(
        "CFNumberCreate",
        |m: &mut Machine, _: Allocator, kind: i64, value: Ptr<()>| {
            let ((encoding, size), mut bytes) = (number_type(kind)?, [0; 8]);
            bytes[..size as usize].copy_from_slice(m.mem.bytes(value.0, size)?);
            create(m, |m| {
                new_typed_number(m, encoding, u64::from_le_bytes(bytes))
            })
        },
    );
    e.function(
        "CFNumberGetValue",
        |m: &mut Machine, number: Id, kind: i64, out: Ptr<()>| {
            let ((encoding, size), value) = (
                number_type(kind)?,
                number_value(m, checked("CFNumberGetValue", number)?)?,
            );
            let bits = value.to_bits(encoding);
            m.mem
                .write_bytes(out.0, &bits.to_le_bytes()[..size as usize])?;
            Ok(Number::from_bits(encoding, bits).compare(value).is_eq())
        },
    );
    let kind = |m: &mut Machine, number: Id| {
        let encoding: u8 = send::<Ptr<u8>>(m, number, "objCType", ())?.read(m)?;
        Ok(NUMBER_TYPES
            .iter()
            .position(|known| *known == encoding.to_ascii_lowercase())
            .map_or(4, |index| index as i64 + 1))
    };
    e.function("CFNumberGetType", kind);
    e.function("CFNumberGetByteSize", move |m: &mut Machine, number: Id| {
        Ok(number_type(kind(m, number)?)?.1)
    });
    e.function("CFNumberIsFloatType", |m: &mut Machine, number: Id| {
        Ok(number_value(m, number)?.integer().is_none())
    });
    e.function(
        "CFNumberCompare",
        |m: &mut Machine, first: Id, second: Id| send::<i64>(m, first, "compare:", (second,)),
    );
}

fn export_errors(e: &mut Exports) {
    e.function(
        "CFErrorCreate",
        |m: &mut Machine, _: Allocator, domain: Id, code: i64, user_info: Id| {
            let class = crate::frameworks::support::objects::class(m, "NSError")?;
            create(m, |m| {
                send(
                    m,
                    class,
                    "errorWithDomain:code:userInfo:",
                    (domain, code, user_info),
                )
            })
        },
    );
    e.function("CFErrorGetCode", |m: &mut Machine, error: Id| {
        send::<i64>(m, error, "code", ())
    });
    e.function("CFErrorGetDomain", |m: &mut Machine, error: Id| {
        send::<Id>(m, error, "domain", ())
    });
    for (function, selector) in [
        ("CFErrorCopyUserInfo", "userInfo"),
        ("CFErrorCopyDescription", "localizedDescription"),
        ("CFErrorCopyFailureReason", "localizedFailureReason"),
        (
            "CFErrorCopyRecoverySuggestion",
            "localizedRecoverySuggestion",
        ),
    ] {
        e.function(function, move |m: &mut Machine, error: Id| {
            copy_property(m, error, selector)
        });
    }
    for (name, target) in [
        ("kCFErrorDomainCocoa", "NSCocoaErrorDomain"),
        ("kCFErrorDomainPOSIX", "NSPOSIXErrorDomain"),
        ("kCFErrorDomainOSStatus", "NSOSStatusErrorDomain"),
        ("kCFErrorDomainMach", "NSMachErrorDomain"),
        (
            "kCFErrorLocalizedDescriptionKey",
            "NSLocalizedDescriptionKey",
        ),
        (
            "kCFErrorLocalizedFailureReasonKey",
            "NSLocalizedFailureReasonErrorKey",
        ),
        (
            "kCFErrorLocalizedRecoverySuggestionKey",
            "NSLocalizedRecoverySuggestionErrorKey",
        ),
        ("kCFErrorUnderlyingErrorKey", "NSUnderlyingErrorKey"),
    ] {
        e.alias(name, target);
    }
}

pub fn exports(e: &mut Exports) {
    export_base(e);
    export_numbers(e);
    export_errors(e);
    collections::exports(e);
}
