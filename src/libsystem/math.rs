//! `<math.h>`, from the libm crate, which gives the same bits on every host.

mod complex;

use std::num::FpCategory;

use bytemuck::{Pod, Zeroable};

use crate::dyld::Exports;
use crate::machine::{HostFunction, Machine, Passed, Ptr, Result, Shape, Value};

/// A sine and a cosine, or the parts of a complex number. They travel in two vector registers.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct TwoFloats<F>(pub [F; 2]);

impl<F: Value> Value for TwoFloats<F> {
    const SHAPE: Shape = Shape::Floats {
        member_size: size_of::<F>() as u8,
        members: 2,
    };
    const ENCODING: &'static str = "?";
}

/// Darwin's `FP_` constants.
fn classify(category: FpCategory) -> Result<i32> {
    Ok(match category {
        FpCategory::Nan => 1,
        FpCategory::Infinite => 2,
        FpCategory::Zero => 3,
        FpCategory::Normal => 4,
        FpCategory::Subnormal => 5,
    })
}

pub fn exports(e: &mut Exports) {
    complex::exports(e);
    e.function("__fpclassifyd", |_: &mut Machine, x: f64| {
        classify(x.classify())
    });
    e.function("__fpclassifyf", |_: &mut Machine, x: f32| {
        classify(x.classify())
    });
    unary(e, "sin", libm::sin, libm::sinf);
    unary(e, "cos", libm::cos, libm::cosf);
    unary(e, "tan", libm::tan, libm::tanf);
    unary(e, "asin", libm::asin, libm::asinf);
    unary(e, "acos", libm::acos, libm::acosf);
    unary(e, "atan", libm::atan, libm::atanf);
    unary(e, "sinh", libm::sinh, libm::sinhf);
    unary(e, "cosh", libm::cosh, libm::coshf);
    unary(e, "tanh", libm::tanh, libm::tanhf);
    unary(e, "asinh", libm::asinh, libm::asinhf);
    unary(e, "acosh", libm::acosh, libm::acoshf);
    unary(e, "atanh", libm::atanh, libm::atanhf);
    unary(e, "exp", libm::exp, libm::expf);
    unary(e, "exp2", libm::exp2, libm::exp2f);
    unary(e, "expm1", libm::expm1, libm::expm1f);
    unary(e, "log", libm::log, libm::logf);
    unary(e, "log2", libm::log2, libm::log2f);
    unary(e, "log10", libm::log10, libm::log10f);
    unary(e, "log1p", libm::log1p, libm::log1pf);
    unary(e, "fabs", libm::fabs, libm::fabsf);
    unary(e, "sqrt", libm::sqrt, libm::sqrtf);
    unary(e, "cbrt", libm::cbrt, libm::cbrtf);
    unary(e, "erf", libm::erf, libm::erff);
    unary(e, "erfc", libm::erfc, libm::erfcf);
    unary(e, "lgamma", libm::lgamma, libm::lgammaf);
    unary(e, "tgamma", libm::tgamma, libm::tgammaf);
    unary(e, "ceil", libm::ceil, libm::ceilf);
    unary(e, "floor", libm::floor, libm::floorf);
    unary(e, "trunc", libm::trunc, libm::truncf);
    unary(e, "round", libm::round, libm::roundf);
    unary(e, "rint", libm::rint, libm::rintf);
    unary(e, "nearbyint", libm::rint, libm::rintf);
    unary(e, "logb", logb, |x| logb(x.into()) as f32);
    unary(e, "__exp10", libm::exp10, libm::exp10f);
    unary(e, "__sinpi", sin_pi, |x| sin_pi(x.into()) as f32);
    unary(e, "__cospi", cos_pi, |x| cos_pi(x.into()) as f32);
    unary(e, "ilogb", libm::ilogb, libm::ilogbf);
    for name in ["lround", "llround"] {
        unary(
            e,
            name,
            |x| libm::round(x) as i64,
            |x| libm::roundf(x) as i64,
        );
    }
    for name in ["lrint", "llrint"] {
        unary(e, name, |x| libm::rint(x) as i64, |x| libm::rintf(x) as i64);
    }
    binary(e, "atan2", libm::atan2, libm::atan2f);
    binary(e, "pow", libm::pow, libm::powf);
    binary(e, "hypot", libm::hypot, libm::hypotf);
    binary(e, "fmod", libm::fmod, libm::fmodf);
    binary(e, "remainder", libm::remainder, libm::remainderf);
    binary(e, "copysign", libm::copysign, libm::copysignf);
    binary(e, "fmin", libm::fmin, libm::fminf);
    binary(e, "fmax", libm::fmax, libm::fmaxf);
    binary(e, "fdim", libm::fdim, libm::fdimf);
    binary(e, "nextafter", libm::nextafter, libm::nextafterf);
    binary(e, "ldexp", libm::ldexp, libm::ldexpf);
    binary(e, "scalbn", libm::scalbn, libm::scalbnf);
    binary(
        e,
        "scalbln",
        |x, power: i64| libm::scalbn(x, power.clamp(-9999, 9999) as i32),
        |x, power: i64| libm::scalbnf(x, power.clamp(-9999, 9999) as i32),
    );
    forms(
        e,
        "frexp",
        two_results(libm::frexp),
        two_results(libm::frexpf),
    );
    forms(e, "remquo", remquo(libm::remquo), remquo(libm::remquof));
    binary(e, "nexttoward", libm::nextafter, |x, toward: f64| {
        match f64::from(x) - toward {
            0.0 => toward as f32,
            distance if distance.is_nan() => x + toward as f32,
            distance => libm::nextafterf(x, f32::INFINITY.copysign(-distance as f32)),
        }
    });
    forms(e, "modf", two_results(libm::modf), two_results(libm::modff));
    forms(
        e,
        "fma",
        |_: &mut Machine, a, b, c| Ok(libm::fma(a, b, c)),
        |_: &mut Machine, a, b, c| Ok(libm::fmaf(a, b, c)),
    );
    forms(
        e,
        "nan",
        |_: &mut Machine| Ok(f64::NAN),
        |_: &mut Machine| Ok(f32::NAN),
    );
    e.function("__sincos_stret", |_: &mut Machine, x| {
        Ok(TwoFloats(libm::sincos(x).into()))
    });
    e.function("__sincosf_stret", |_: &mut Machine, x| {
        Ok(TwoFloats(libm::sincosf(x).into()))
    });
}

/// A long double is a double.
fn forms<D, S>(
    e: &mut Exports,
    name: &'static str,
    double: impl HostFunction<D> + Copy,
    single: impl HostFunction<S>,
) {
    e.function(name, double);
    e.function(format!("{name}l"), double);
    e.function(format!("{name}f"), single);
}

fn unary<D: Value, S: Value>(
    e: &mut Exports,
    name: &'static str,
    double: fn(f64) -> D,
    single: fn(f32) -> S,
) {
    forms(
        e,
        name,
        move |_: &mut Machine, x| Ok(double(x)),
        move |_: &mut Machine, x| Ok(single(x)),
    );
}

fn binary<D: Value, S: Value>(
    e: &mut Exports,
    name: &'static str,
    double: fn(f64, D) -> f64,
    single: fn(f32, S) -> f32,
) {
    forms(
        e,
        name,
        move |_: &mut Machine, x, y| Ok(double(x, y)),
        move |_: &mut Machine, x, y| Ok(single(x, y)),
    );
}

fn two_results<F: Passed, T: Pod>(
    function: fn(F) -> (F, T),
) -> impl Fn(&mut Machine, F, Ptr<T>) -> Result<F> + Copy {
    move |m, x, out| {
        let (first, second) = function(x);
        out.write(m, second).map(|()| first)
    }
}

fn remquo<F: Passed>(
    function: fn(F, F) -> (F, i32),
) -> impl Fn(&mut Machine, F, F, Ptr<i32>) -> Result<F> + Copy {
    move |m, x, y, out| {
        let (remainder, quotient) = function(x, y);
        out.write(m, quotient).map(|()| remainder)
    }
}

fn logb(x: f64) -> f64 {
    match x {
        0.0 => f64::NEG_INFINITY,
        _ if x.is_finite() => libm::ilogb(x).into(),
        _ => x.abs(),
    }
}

/// Reduces first, so that whole and half numbers give exact results.
fn sin_pi(x: f64) -> f64 {
    let turn = libm::remainder(x, 2.0);
    let folded = turn.abs().min(1.0 - turn.abs());
    libm::sin(folded * std::f64::consts::PI).copysign(if folded == 0.0 { x } else { turn })
}

fn cos_pi(x: f64) -> f64 {
    sin_pi(0.5 - libm::remainder(x, 2.0).abs())
}
