//! NSNumber, its concrete classes, and the number literals that the compiler lays out.

mod scalar;
mod tagged;

use super::collection::cluster::{self, concrete_name, instantiate, static_instance};
use super::collection::{invalid_argument, method_label};
use super::string::new_string;
use crate::dyld::{self, Exports};
use crate::frameworks::support::objects::is_kind_of;
use crate::machine::{CStr, Machine, Passed, Ptr, Result, Value};
use crate::objc::{self, Class, ClassBuilder, Id, define_class, send};

pub use scalar::Number;

objc::state!(
    struct Stored {
        bits: u64,
        /// A type encoding, as a C string.
        encoding: [u8; 8],
    }
);

objc::state!(
    struct Boolean {
        value: u64,
    }
);

// The literals, as the compiler lays them out.
objc::state!(
    struct ConstantDouble {
        bits: u64,
    }
);

objc::state!(
    struct ConstantFloat {
        bits: u32,
    }
);

objc::state!(
    struct ConstantInteger {
        encoding: CStr,
        bits: u64,
    }
);

pub fn new_number(m: &mut Machine, number: Number) -> Result<Id> {
    new_typed_number(m, number.encoding(), number.to_bits(number.encoding()))
}

/// Boxes the low bytes of `bits`, which hold the C type with this encoding.
pub fn new_typed_number(m: &mut Machine, encoding: u8, bits: u64) -> Result<Id> {
    let number = make(m, encoding, bits)?;
    objc::autorelease(m, number)
}

fn make(m: &mut Machine, encoding: u8, bits: u64) -> Result<Id> {
    let number = Number::from_bits(encoding, bits);
    // An unsigned type is kept as the next wider signed one.
    let encoding = match (number, encoding) {
        (Number::Bool(true), _) => return dyld::system_symbol(m, "__kCFBooleanTrue").map(Id),
        (Number::Bool(false), _) => return dyld::system_symbol(m, "__kCFBooleanFalse").map(Id),
        (_, b'C') => b's',
        (_, b'S' | b'l') => b'i',
        (_, b'c' | b's' | b'i') => encoding,
        _ => number.encoding(),
    };
    if let Some(tagged) = tagged::make(m, encoding, number)? {
        return Ok(tagged);
    }
    let stored = Stored {
        bits: number.to_bits(encoding),
        encoding: u64::from(encoding).to_le_bytes(),
    };
    instantiate(m, "__NSCFNumber", stored)
}

/// Zero for nil.
pub fn number_value(m: &mut Machine, number: Id) -> Result<Number> {
    if let Some((encoding, bits)) = tagged::unpack(m, number)? {
        return Ok(Number::from_bits(encoding, bits));
    }
    let (encoding, bits) = match concrete_name(m, number)? {
        _ if number.is_nil() => (b'q', 0),
        b"__NSCFNumber" => {
            let stored = Stored::of(number).read(m)?;
            (stored.encoding[0], stored.bits)
        }
        b"__NSCFBoolean" => (b'B', Boolean::value.get(m, number)?),
        b"NSConstantDoubleNumber" => (b'd', ConstantDouble::bits.get(m, number)?),
        b"NSConstantFloatNumber" => (b'f', ConstantFloat::bits.get(m, number)?.into()),
        b"NSConstantIntegerNumber" => {
            let ConstantInteger { encoding, bits } = ConstantInteger::of(number).read(m)?;
            (m.mem.read(encoding.0)?, bits)
        }
        _ => {
            let encoding: CStr = send(m, number, "objCType", ())?;
            let bits = m.with_stack_bytes(16, |m, buffer| {
                send::<()>(m, number, "getValue:", (buffer,))?;
                m.mem.read(buffer)
            })?;
            (m.mem.read(encoding.0)?, bits)
        }
    };
    Ok(Number::from_bits(encoding, bits))
}

pub fn exports(e: &mut Exports) {
    tagged::KIND.reserve(e);
    define_class(e, "NSNumber", Some("NSValue"), describe_number);
    define_class(e, "__NSCFNumber", Some("NSNumber"), |c| {
        c.state::<Stored>();
        describe_concrete(c);
        c.method(
            "objCType",
            |m: &mut Machine, this: Id| match tagged::unpack(m, this)? {
                Some((encoding, _)) => lasting_type(m, encoding),
                None => Ok(CStr(Stored::encoding.within(this).0)),
            },
        );
    });
    define_class(e, "__NSCFBoolean", Some("NSNumber"), |c| {
        describe_constant::<Boolean>(c, b'c')
    });
    define_class(e, "NSConstantDoubleNumber", Some("NSNumber"), |c| {
        describe_constant::<ConstantDouble>(c, b'd')
    });
    define_class(e, "NSConstantFloatNumber", Some("NSNumber"), |c| {
        describe_constant::<ConstantFloat>(c, b'f')
    });
    define_class(e, "NSConstantIntegerNumber", Some("NSNumber"), |c| {
        describe_constant::<ConstantInteger>(c, b'q');
        c.method("objCType", |m: &mut Machine, this: Id| {
            ConstantInteger::encoding.get(m, this)
        });
    });
    e.symbol("__kCFBooleanTrue", |m| {
        static_instance(m, "__NSCFBoolean", 1)
    });
    e.symbol("__kCFBooleanFalse", |m| {
        static_instance(m, "__NSCFBoolean", 0)
    });
    cluster::pointer_constant(e, "kCFBooleanTrue", "__kCFBooleanTrue");
    cluster::pointer_constant(e, "kCFBooleanFalse", "__kCFBooleanFalse");
}

fn describe_concrete(c: &mut ClassBuilder) {
    c.method("getValue:", |m: &mut Machine, this: Id, buffer: Ptr<()>| {
        let encoding: CStr = send(m, this, "objCType", ())?;
        let encoding = m.mem.read(encoding.0)?;
        let bytes = number_value(m, this)?.to_bits(encoding).to_le_bytes();
        m.mem.write_bytes(
            buffer.0,
            &bytes[..Number::size_of(encoding).unwrap_or(8) as usize],
        )
    });
}

fn describe_constant<S: objc::State>(c: &mut ClassBuilder, encoding: u8) {
    c.state::<S>();
    objc::describe_immortal(c);
    describe_concrete(c);
    c.method("objCType", move |m: &mut Machine, _: Id| {
        lasting_type(m, encoding)
    });
}

/// A selector's name is a C string that lasts.
fn lasting_type(m: &mut Machine, encoding: u8) -> Result<CStr> {
    Ok(CStr(objc::selector(m, char::from(encoding).to_string())?.0))
}

/// The factory, initializer and accessor for one C type.
fn describe_type<T: Passed + 'static>(
    c: &mut ClassBuilder,
    [factory, initializer, accessor]: [&'static str; 3],
) {
    let encoding = T::Raw::ENCODING.as_bytes()[0];
    let bits = |value: T| {
        let mut bytes = [0; 8];
        bytes[..size_of::<T::Raw>()].copy_from_slice(bytemuck::bytes_of(&value.into_raw()));
        u64::from_le_bytes(bytes)
    };
    c.class_method(factory, move |m: &mut Machine, _: Class, value: T| {
        new_typed_number(m, encoding, bits(value))
    });
    c.method(initializer, move |m: &mut Machine, this: Id, value: T| {
        objc::release(m, this)?;
        make(m, encoding, bits(value))
    });
    c.method(accessor, move |m: &mut Machine, this: Id| {
        let bytes = number_value(m, this)?.to_bits(encoding).to_le_bytes();
        Ok(T::from_raw(bytemuck::pod_read_unaligned(
            &bytes[..size_of::<T::Raw>()],
        )))
    });
}

fn compare(m: &mut Machine, this: Id, other: Id) -> Result<i64> {
    if other.is_nil() {
        let label = method_label(m, this, "compare:");
        return Err(invalid_argument(m, format!("{label}: nil argument")));
    }
    let (ours, theirs) = (number_value(m, this)?, number_value(m, other)?);
    if m.logs_comparisons() {
        m.note_compared_bytes(ours.to_string().as_bytes(), theirs.to_string().as_bytes());
    }
    Ok(ours.compare(theirs) as i64)
}

fn description(m: &mut Machine, this: Id) -> Result<Id> {
    let text = number_value(m, this)?.to_string();
    new_string(m, &text)
}

fn describe_number(c: &mut ClassBuilder) {
    describe_type::<bool>(c, ["numberWithBool:", "initWithBool:", "boolValue"]);
    describe_type::<i8>(c, ["numberWithChar:", "initWithChar:", "charValue"]);
    describe_type::<u8>(
        c,
        [
            "numberWithUnsignedChar:",
            "initWithUnsignedChar:",
            "unsignedCharValue",
        ],
    );
    describe_type::<i16>(c, ["numberWithShort:", "initWithShort:", "shortValue"]);
    describe_type::<u16>(
        c,
        [
            "numberWithUnsignedShort:",
            "initWithUnsignedShort:",
            "unsignedShortValue",
        ],
    );
    describe_type::<i32>(c, ["numberWithInt:", "initWithInt:", "intValue"]);
    describe_type::<u32>(
        c,
        [
            "numberWithUnsignedInt:",
            "initWithUnsignedInt:",
            "unsignedIntValue",
        ],
    );
    describe_type::<i64>(c, ["numberWithLong:", "initWithLong:", "longValue"]);
    describe_type::<u64>(
        c,
        [
            "numberWithUnsignedLong:",
            "initWithUnsignedLong:",
            "unsignedLongValue",
        ],
    );
    describe_type::<i64>(
        c,
        ["numberWithLongLong:", "initWithLongLong:", "longLongValue"],
    );
    describe_type::<u64>(
        c,
        [
            "numberWithUnsignedLongLong:",
            "initWithUnsignedLongLong:",
            "unsignedLongLongValue",
        ],
    );
    describe_type::<i64>(
        c,
        ["numberWithInteger:", "initWithInteger:", "integerValue"],
    );
    describe_type::<u64>(
        c,
        [
            "numberWithUnsignedInteger:",
            "initWithUnsignedInteger:",
            "unsignedIntegerValue",
        ],
    );
    describe_type::<f32>(c, ["numberWithFloat:", "initWithFloat:", "floatValue"]);
    describe_type::<f64>(c, ["numberWithDouble:", "initWithDouble:", "doubleValue"]);
    c.method("compare:", compare);
    c.method(
        "isEqualToNumber:",
        |m: &mut Machine, this: Id, other: Id| Ok(compare(m, this, other)? == 0),
    );
    for selector in ["isEqual:", "isEqualToValue:"] {
        c.method(selector, |m: &mut Machine, this: Id, other: Id| {
            Ok(is_kind_of(m, other, "NSNumber")? && compare(m, this, other)? == 0)
        });
    }
    c.method("hash", |m: &mut Machine, this: Id| {
        Ok(number_value(m, this)?.hash())
    });
    c.method("description", description);
    c.method("stringValue", description);
}
