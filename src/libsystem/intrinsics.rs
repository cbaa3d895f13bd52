//! The helpers that compiled code calls for arithmetic that the CPU lacks.

use bytemuck::{Pod, Zeroable};

use crate::dyld::Exports;
use crate::machine::{Machine, Passed, Shape, Value};

/// Two words, which travel in two general registers.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Pair(pub [u64; 2]);

impl Value for Pair {
    const SHAPE: Shape = Shape::Struct { size: 16 };
    const ENCODING: &'static str = "{?=QQ}";
}

impl Pair {
    fn of(value: impl Pod) -> Self {
        bytemuck::cast(value)
    }

    fn get<T: Pod>(self) -> T {
        bytemuck::cast(self)
    }
}

pub fn exports(e: &mut Exports) {
    binary(e, "__udivti3", |a: u128, b| a.checked_div(b).unwrap_or(0));
    binary(e, "__umodti3", |a: u128, b| a.checked_rem(b).unwrap_or(a));
    binary(
        e,
        "__divti3",
        |a: i128, b| if b == 0 { 0 } else { a.wrapping_div(b) },
    );
    binary(
        e,
        "__modti3",
        |a: i128, b| if b == 0 { a } else { a.wrapping_rem(b) },
    );
    to_float(e, "__floattidf", |value: i128| value as f64);
    to_float(e, "__floattisf", |value: i128| value as f32);
    to_float(e, "__floatuntidf", |value: u128| value as f64);
    to_float(e, "__floatuntisf", |value: u128| value as f32);
    from_float(e, "__fixdfti", |value: f64| value as i128);
    from_float(e, "__fixsfti", |value: f32| value as i128);
    from_float(e, "__fixunsdfti", |value: f64| value as u128);
    from_float(e, "__fixunssfti", |value: f32| value as u128);
    e.function("__powidf2", |_: &mut Machine, base: f64, power| {
        Ok(powi(base, power))
    });
    e.function("__powisf2", |_: &mut Machine, base: f32, power| {
        Ok(powi(base, power))
    });
}

fn binary<T: Pod>(e: &mut Exports, name: &'static str, function: fn(T, T) -> T) {
    e.function(name, move |_: &mut Machine, a: Pair, b: Pair| {
        Ok(Pair::of(function(a.get(), b.get())))
    });
}

fn to_float<T: Pod, F: Passed + 'static>(
    e: &mut Exports,
    name: &'static str,
    function: fn(T) -> F,
) {
    e.function(name, move |_: &mut Machine, value: Pair| {
        Ok(function(value.get()))
    });
}

fn from_float<T: Pod, F: Passed + 'static>(
    e: &mut Exports,
    name: &'static str,
    function: fn(F) -> T,
) {
    e.function(name, move |_: &mut Machine, value: F| {
        Ok(Pair::of(function(value)))
    });
}

/// By squaring, since the host's own `powi` may round differently from one build to the next.
fn powi<F>(mut base: F, power: i32) -> F
where
    F: Copy + From<u8> + std::ops::Mul<Output = F> + std::ops::Div<Output = F>,
{
    let (mut result, mut bits) = (F::from(1), power.unsigned_abs());
    while bits != 0 {
        if bits & 1 != 0 {
            result = result * base;
        }
        (base, bits) = (base * base, bits >> 1);
    }
    if power < 0 {
        F::from(1) / result
    } else {
        result
    }
}
