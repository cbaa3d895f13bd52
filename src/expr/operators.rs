//! C's operators and casts.

use std::cmp::Ordering;

use super::datum::Datum;
use crate::encoding::{Kind, Type};
use crate::machine::{CStr, Result, Stop};
use crate::objc::{Id, Sel};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Operator {
    pub spelling: &'static str,
    /// A higher one binds more tightly.
    pub level: u8,
}

const fn operator(spelling: &'static str, level: u8) -> Operator {
    Operator { spelling, level }
}

/// Each comes before those with which it begins.
pub const ALL: [Operator; 18] = [
    operator("||", 1),
    operator("&&", 2),
    operator("|", 3),
    operator("^", 4),
    operator("&", 5),
    operator("==", 6),
    operator("!=", 6),
    operator("<<", 8),
    operator(">>", 8),
    operator("<=", 7),
    operator(">=", 7),
    operator("<", 7),
    operator(">", 7),
    operator("+", 9),
    operator("-", 9),
    operator("*", 10),
    operator("/", 10),
    operator("%", 10),
];

/// An integer, or an address as one.
fn word(value: &Datum) -> Option<i128> {
    match *value {
        Datum::Object(Id(address))
        | Datum::Selector(Sel(address))
        | Datum::CString(CStr(address))
        | Datum::Pointer(address) => Some(address.into()),
        _ => value.integer(),
    }
}

pub fn is_true(value: &Datum) -> bool {
    word(value) != Some(0) && value.float() != Some(0.0)
}

impl Operator {
    pub fn spelled(spelling: &str) -> Option<Self> {
        ALL.into_iter().find(|it| it.spelling == spelling)
    }

    /// Whether it gives a BOOL.
    pub fn is_test(self) -> bool {
        matches!(self.level, 1 | 2 | 6 | 7)
    }

    /// The result, if the right side is not to be evaluated.
    pub fn decided_by(self, left: &Datum) -> Option<Datum> {
        matches!((self.spelling, is_true(left)), ("||", true) | ("&&", false))
            .then(|| Datum::Bool(is_true(left)))
    }

    pub fn apply(self, left: &Datum, right: &Datum) -> Result<Datum> {
        let is_object = |value: &Datum| matches!(value, Datum::Object(_));
        let result = match (word(left).zip(word(right)), left.float().zip(right.float())) {
            _ if matches!(self.spelling, "||" | "&&") => Some(Datum::Bool(is_true(right))),
            (Some((a, b)), _) if self.is_test() => Some(self.compare(a.partial_cmp(&b))),
            _ if is_object(left) || is_object(right) => None,
            (Some((a, b)), _) => Some(Datum::Int(self.of_integers(a, b)?)),
            (_, Some((a, b))) if self.is_test() => Some(self.compare(a.partial_cmp(&b))),
            (_, Some((a, b))) => self.of_floats(a, b).map(Datum::Double),
            _ => None,
        };
        let wanted = if self.level < 9 && !self.is_test() || self.spelling == "%" {
            "integers"
        } else {
            "numbers"
        };
        result.ok_or_else(|| Stop::usage(format!("'{}' takes two {wanted}", self.spelling)))
    }

    fn compare(self, order: Option<Ordering>) -> Datum {
        Datum::Bool(match order {
            Some(Ordering::Equal) => matches!(self.spelling, "==" | "<=" | ">="),
            Some(Ordering::Less) => matches!(self.spelling, "!=" | "<" | "<="),
            Some(Ordering::Greater) => matches!(self.spelling, "!=" | ">" | ">="),
            None => self.spelling == "!=",
        })
    }

    /// Exact, so that a result is cut down only by a cast.
    fn of_integers(self, a: i128, b: i128) -> Result<i128> {
        let places = u32::try_from(b).ok().filter(|&it| it < 64);
        let result = match self.spelling {
            "|" => Some(a | b),
            "^" => Some(a ^ b),
            "&" => Some(a & b),
            "<<" => places.and_then(|it| a.checked_mul(1 << it)),
            ">>" => places.map(|it| a >> it),
            "+" => a.checked_add(b),
            "-" => a.checked_sub(b),
            "*" => a.checked_mul(b),
            "/" => a.checked_div(b),
            _ => a.checked_rem(b),
        };
        result.ok_or_else(|| Stop::usage(format!("{a} {} {b} has no value", self.spelling)))
    }

    fn of_floats(self, a: f64, b: f64) -> Option<f64> {
        match self.spelling {
            "+" => Some(a + b),
            "-" => Some(a - b),
            "*" => Some(a * b),
            "/" => Some(a / b),
            _ => None,
        }
    }
}

/// An integer is cut down to its new type, or taken for an address. Other values stay as they are.
pub fn cast(value: Datum, ty: &Type) -> Result<Datum> {
    match (&value, &ty.kind) {
        (
            Datum::Int(bits),
            Kind::Integer { .. } | Kind::CString | Kind::Selector | Kind::Pointer(_),
        ) => Datum::decode(ty, &bits.to_le_bytes()),
        (&Datum::Int(number), Kind::Float) => Ok(Datum::Double(number as f64)),
        _ => Ok(value),
    }
}
