//! NSDecimalNumber and NSDecimalNumberHandler. `None` stands for not-a-number.

use super::decimal::{Decimal, Failure, Outcome};
use crate::dyld::Exports;
use crate::frameworks::foundation::number::{Number, number_value};
use crate::frameworks::foundation::raise;
use crate::frameworks::foundation::string::{new_string, string_constant, string_value};
use crate::frameworks::support::objects::{
    self, construct, instantiate, is_kind_of, require_argument,
};
use crate::libsystem::interned;
use crate::machine::{Machine, Passed, Ptr, Result};
use crate::objc::{self, Class, ClassBuilder, Id, Sel, define_class, send};

const CLASS: &str = "NSDecimalNumber";
const HANDLER: &str = "NSDecimalNumberHandler";
const HANDLER_INIT: &str = "initWithRoundingMode:scale:raiseOnExactness:raiseOnOverflow:raiseOnUnderflow:raiseOnDivideByZero:";
const ON_FAILURE: &str = "exceptionDuringOperation:error:leftOperand:rightOperand:";
const NO_SCALE: i16 = i16::MAX;

/// In the order of `NSCalculationError`, from one.
const EXCEPTIONS: [(&str, &str); 4] = [
    ("NSDecimalNumberExactnessException", "exactness"),
    ("NSDecimalNumberUnderflowException", "underflow"),
    ("NSDecimalNumberOverflowException", "overflow"),
    ("NSDecimalNumberDivideByZeroException", "divide by zero"),
];

objc::state!(
    struct Stored {
        mantissa: [u8; 16],
        exponent: i8,
        is_negative: u8,
        is_number: u8,
    }
);

objc::state!(
    struct Handler {
        mode: u64,
        scale: i16,
        /// For each of the exceptions.
        raises: [u8; 4],
        padding: u16,
    }
);

fn store(m: &mut Machine, this: Id, value: Option<Decimal>) -> Result<Id> {
    let Decimal {
        is_negative,
        mantissa,
        exponent,
    } = value.unwrap_or_default();
    let stored = Stored {
        mantissa: mantissa.to_le_bytes(),
        exponent,
        is_negative: is_negative.into(),
        is_number: value.is_some().into(),
    };
    Stored::of(this).write(m, stored).map(|()| this)
}

fn new_decimal(m: &mut Machine, value: Option<Decimal>) -> Result<Id> {
    let object = instantiate(m, CLASS)?;
    store(m, object, value)?;
    objc::autorelease(m, object)
}

fn from_number(number: Number) -> Option<Decimal> {
    Decimal::parse(
        &number
            .integer()
            .map_or_else(|| number.as_f64().to_string(), |whole| whole.to_string()),
    )
}

/// Of any NSNumber.
fn value(m: &mut Machine, number: Id) -> Result<Option<Decimal>> {
    if !is_kind_of(m, number, CLASS)? {
        return number_value(m, number).map(from_number);
    }
    let stored = Stored::of(number).read(m)?;
    let value = Decimal::new(
        stored.is_negative != 0,
        u128::from_le_bytes(stored.mantissa),
        stored.exponent.into(),
    );
    Ok(value.ok().filter(|_| stored.is_number != 0))
}

fn text(m: &mut Machine, this: Id) -> Result<String> {
    Ok(value(m, this)?.map_or("NaN".to_owned(), |value| value.to_string()))
}

fn double(m: &mut Machine, this: Id) -> Result<f64> {
    Ok(text(m, this)?.parse().unwrap_or(f64::NAN))
}

pub fn exports(e: &mut Exports) {
    define_class(e, CLASS, Some("NSNumber"), |c| {
        c.state::<Stored>();
        describe_creation(c);
        describe_reading(c);
        describe_arithmetic(c);
    });
    define_class(e, HANDLER, Some("NSObject"), describe_handler);
    for (name, _) in EXCEPTIONS {
        string_constant(e, name, name);
    }
}

fn describe_source<T: Passed + 'static>(
    c: &mut ClassBuilder,
    selectors: &[[&'static str; 2]],
    number: fn(T) -> Number,
) {
    for [factory, initializer] in selectors {
        c.class_method(factory, move |m: &mut Machine, _: Class, value: T| {
            new_decimal(m, from_number(number(value)))
        });
        c.method(initializer, move |m: &mut Machine, this: Id, value: T| {
            store(m, this, from_number(number(value)))
        });
    }
}

fn describe_creation(c: &mut ClassBuilder) {
    describe_source(c, &[["numberWithBool:", "initWithBool:"]], Number::Bool);
    describe_source(c, &[["numberWithInt:", "initWithInt:"]], |value: i32| {
        Number::Int(value.into())
    });
    describe_source(
        c,
        &[["numberWithUnsignedInt:", "initWithUnsignedInt:"]],
        |value: u32| Number::Int(value.into()),
    );
    let signed = [
        ["numberWithInteger:", "initWithInteger:"],
        ["numberWithLong:", "initWithLong:"],
        ["numberWithLongLong:", "initWithLongLong:"],
    ];
    describe_source(c, &signed, Number::Int);
    let unsigned = [
        ["numberWithUnsignedInteger:", "initWithUnsignedInteger:"],
        ["numberWithUnsignedLong:", "initWithUnsignedLong:"],
        ["numberWithUnsignedLongLong:", "initWithUnsignedLongLong:"],
    ];
    describe_source(c, &unsigned, Number::Unsigned);
    describe_source(c, &[["numberWithFloat:", "initWithFloat:"]], Number::Float);
    describe_source(
        c,
        &[["numberWithDouble:", "initWithDouble:"]],
        Number::Double,
    );
    for (selector, value) in [
        ("zero", Some(Decimal::default())),
        ("one", Some(Decimal::ONE)),
        ("notANumber", None),
    ] {
        c.class_method(selector, move |m: &mut Machine, _: Class| {
            new_decimal(m, value)
        });
    }
    c.method("initWithString:", |m: &mut Machine, this: Id, text: Id| {
        string_value(m, text).and_then(|text| store(m, this, Decimal::parse(&text)))
    });
    c.class_method(
        "decimalNumberWithString:",
        |m: &mut Machine, class: Class, text: Id| construct(m, class, "initWithString:", (text,)),
    );
    c.method(
        "initWithMantissa:exponent:isNegative:",
        |m: &mut Machine, this: Id, mantissa: u64, exponent: i16, is_negative| {
            store(
                m,
                this,
                Decimal::new(is_negative, mantissa.into(), exponent.into()).ok(),
            )
        },
    );
    c.class_method(
        "decimalNumberWithMantissa:exponent:isNegative:",
        |m: &mut Machine, class: Class, mantissa: u64, exponent: i16, is_negative: bool| {
            construct(
                m,
                class,
                "initWithMantissa:exponent:isNegative:",
                (mantissa, exponent, is_negative),
            )
        },
    );
}

fn compare(m: &mut Machine, this: Id, other: Id) -> Result<i64> {
    require_argument(m, this, "compare:", other)?;
    Ok(match (value(m, this)?, value(m, other)?) {
        (Some(mine), Some(theirs)) => mine.compare(theirs),
        (mine, theirs) => mine.is_some().cmp(&theirs.is_some()),
    } as i64)
}

fn describe_reading(c: &mut ClassBuilder) {
    c.method("objCType", |m: &mut Machine, _: Id| interned(m, "d"));
    c.method("getValue:", |m: &mut Machine, this: Id, out: Ptr<f64>| {
        double(m, this).and_then(|value| out.write(m, value))
    });
    // A double would lose their last digits.
    for selector in ["integerValue", "longValue", "longLongValue"] {
        c.method(selector, |m: &mut Machine, this: Id| {
            Ok(whole(m, this)? as i64)
        });
    }
    for selector in [
        "unsignedIntegerValue",
        "unsignedLongValue",
        "unsignedLongLongValue",
    ] {
        c.method(selector, |m: &mut Machine, this: Id| {
            Ok(whole(m, this)? as u64)
        });
    }
    for selector in ["description", "stringValue"] {
        c.method(selector, |m: &mut Machine, this: Id| {
            text(m, this).and_then(|text| new_string(m, &text))
        });
    }
    c.method("compare:", compare);
    for selector in ["isEqual:", "isEqualToValue:", "isEqualToNumber:"] {
        c.method(selector, |m: &mut Machine, this: Id, other: Id| {
            Ok(is_kind_of(m, other, "NSNumber")? && compare(m, this, other)? == 0)
        });
    }
}

fn whole(m: &mut Machine, this: Id) -> Result<i128> {
    Ok(text(m, this)?
        .split('.')
        .next()
        .and_then(|whole| whole.parse().ok())
        .unwrap_or(0))
}

/// Rounds a result, or reports its failure, as `behavior` says. Not-a-number counts as an overflow.
fn conclude(
    m: &mut Machine,
    selector: &str,
    [left, right]: [Id; 2],
    outcome: Option<Outcome>,
    behavior: Id,
) -> Result<Id> {
    let mut outcome = outcome.unwrap_or(Err(Failure::Overflow));
    if !behavior.is_nil() {
        let (scale, mode) = (
            send(m, behavior, "scale", ())?,
            send(m, behavior, "roundingMode", ())?,
        );
        outcome = outcome.and_then(|value| value.rounded(scale, mode));
    }
    let failure = match outcome {
        Ok(value) => return new_decimal(m, Some(value)),
        Err(failure) => failure as u64,
    };
    let behavior = if behavior.is_nil() {
        default_handler(m, Id::NIL)?
    } else {
        behavior
    };
    let operation = objc::selector(m, selector)?;
    match send(m, behavior, ON_FAILURE, (operation, failure, left, right))? {
        Id::NIL => new_decimal(m, None),
        replacement => Ok(replacement),
    }
}

/// Adds a method, and its form that takes a behavior.
fn describe_operation<T: Passed + 'static>(
    c: &mut ClassBuilder,
    [plain, with_behavior]: [&'static str; 2],
    operate: impl Fn(&mut Machine, Option<Decimal>, T) -> Result<(Id, Option<Outcome>)> + Copy + 'static,
) {
    let run = move |m: &mut Machine, this: Id, operand: T, behavior: Id| {
        let left = value(m, this)?;
        let (right, outcome) = operate(m, left, operand)?;
        conclude(m, with_behavior, [this, right], outcome, behavior)
    };
    c.method(plain, move |m: &mut Machine, this: Id, operand: T| {
        run(m, this, operand, Id::NIL)
    });
    c.method(with_behavior, run);
}

fn describe_arithmetic(c: &mut ClassBuilder) {
    type Operator = fn(Decimal, Decimal) -> Outcome;
    let operators: [([&str; 2], Operator); 4] = [
        (
            [
                "decimalNumberByAdding:",
                "decimalNumberByAdding:withBehavior:",
            ],
            Decimal::plus,
        ),
        (
            [
                "decimalNumberBySubtracting:",
                "decimalNumberBySubtracting:withBehavior:",
            ],
            Decimal::minus,
        ),
        (
            [
                "decimalNumberByMultiplyingBy:",
                "decimalNumberByMultiplyingBy:withBehavior:",
            ],
            Decimal::times,
        ),
        (
            [
                "decimalNumberByDividingBy:",
                "decimalNumberByDividingBy:withBehavior:",
            ],
            Decimal::over,
        ),
    ];
    for (selectors, operator) in operators {
        describe_operation(c, selectors, move |m, left, other: Id| {
            let right = value(m, other)?.filter(|_| !other.is_nil());
            Ok((
                other,
                left.zip(right).map(|(left, right)| operator(left, right)),
            ))
        });
    }
    describe_operation(
        c,
        [
            "decimalNumberByRaisingToPower:",
            "decimalNumberByRaisingToPower:withBehavior:",
        ],
        |_, left, power: u64| Ok((Id::NIL, left.map(|left| left.raised(power)))),
    );
    describe_operation(
        c,
        [
            "decimalNumberByMultiplyingByPowerOf10:",
            "decimalNumberByMultiplyingByPowerOf10:withBehavior:",
        ],
        |_, left, power: i16| Ok((Id::NIL, left.map(|left| left.shifted(power.into())))),
    );
    const ROUND: &str = "decimalNumberByRoundingAccordingToBehavior:";
    c.method(
        ROUND,
        |m: &mut Machine, this: Id, behavior: Id| match value(m, this)? {
            Some(value) => conclude(m, ROUND, [this, Id::NIL], Some(Ok(value)), behavior),
            None => new_decimal(m, None),
        },
    );
}

fn default_handler(m: &mut Machine, _: Id) -> Result<Id> {
    let class = objects::class(m, HANDLER)?;
    construct(
        m,
        class,
        HANDLER_INIT,
        (0u64, NO_SCALE, false, true, true, true),
    )
}

fn describe_handler(c: &mut ClassBuilder) {
    c.state::<Handler>();
    c.class_method("defaultDecimalNumberHandler", default_handler);
    c.method(
        HANDLER_INIT,
        |m: &mut Machine,
         this: Id,
         mode,
         scale,
         inexact: bool,
         overflow: bool,
         underflow: bool,
         by_zero: bool| {
            if inexact {
                return Err(crate::machine::Stop::unimplemented(
                    "NSDecimalNumberHandler's raiseOnExactness",
                ));
            }
            let raises = [inexact, underflow, overflow, by_zero].map(u8::from);
            Handler::of(this)
                .write(
                    m,
                    Handler {
                        mode,
                        scale,
                        raises,
                        padding: 0,
                    },
                )
                .map(|()| this)
        },
    );
    c.class_method("decimalNumberHandlerWithRoundingMode:scale:raiseOnExactness:raiseOnOverflow:raiseOnUnderflow:raiseOnDivideByZero:",
        |m: &mut Machine, class: Class, mode: u64, scale: i16, inexact: bool, overflow: bool, underflow: bool, by_zero: bool| {
        construct(m, class, HANDLER_INIT, (mode, scale, inexact, overflow, underflow, by_zero))
    });
    c.method("roundingMode", |m: &mut Machine, this: Id| {
        Handler::mode.get(m, this)
    });
    c.method("scale", |m: &mut Machine, this: Id| {
        Handler::scale.get(m, this)
    });
    c.method(
        ON_FAILURE,
        |m: &mut Machine, this: Id, _: Sel, failure: u64, _: Id, _: Id| {
            let raises = Handler::raises.get(m, this)?;
            match EXCEPTIONS
                .iter()
                .zip(raises)
                .nth((failure as usize).wrapping_sub(1))
            {
                Some(((name, what), 1..)) => {
                    Err(raise(m, name, format!("NSDecimalNumber {what} exception")))
                }
                _ => Ok(Id::NIL),
            }
        },
    );
}
