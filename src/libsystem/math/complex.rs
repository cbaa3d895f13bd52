//! What compilers call to multiply and divide complex numbers. As in Annex G of the C standard, a
//! number with one infinite part is infinite, whatever the other.

use super::TwoFloats;
use crate::dyld::Exports;
use crate::machine::Machine;

type Complex = [f64; 2];

pub fn exports(e: &mut Exports) {
    export(e, "__muldc3", "__mulsc3", multiply);
    export(e, "__divdc3", "__divsc3", divide);
}

fn export(
    e: &mut Exports,
    double: &'static str,
    single: &'static str,
    operation: fn(Complex, Complex) -> Complex,
) {
    e.function(double, move |_: &mut Machine, a, b, c, d| {
        Ok(TwoFloats(operation([a, b], [c, d])))
    });
    e.function(
        single,
        move |_: &mut Machine, a: f32, b: f32, c: f32, d: f32| {
            let result = operation([a.into(), b.into()], [c.into(), d.into()]);
            Ok(TwoFloats(result.map(|part| part as f32)))
        },
    );
}

fn is_infinite(z: Complex) -> bool {
    z.iter().any(|part| part.is_infinite())
}

fn is_finite(z: Complex) -> bool {
    z.iter().all(|part| part.is_finite())
}

fn is_lost(z: Complex) -> bool {
    z.iter().all(|part| part.is_nan())
}

/// A finite number that points the same way.
fn direction(z: Complex) -> Complex {
    z.map(|part| match is_infinite(z) || part.is_nan() {
        true => f64::from(part.is_infinite()).copysign(part),
        false => part,
    })
}

fn product([a, b]: Complex, [c, d]: Complex) -> Complex {
    [a * c - b * d, a * d + b * c]
}

fn multiply(x: Complex, y: Complex) -> Complex {
    let overflows = || x.iter().any(|a| y.iter().any(|b| (a * b).is_infinite()));
    match product(x, y) {
        plain if is_lost(plain) && (is_infinite(x) || is_infinite(y) || overflows()) => {
            product(direction(x), direction(y)).map(|part| part * f64::INFINITY)
        }
        plain => plain,
    }
}

fn divide(x: Complex, y: Complex) -> Complex {
    // The divisor is scaled so that its square stays in range.
    let size = y[0].abs().max(y[1].abs());
    let power = if size.is_finite() && size != 0.0 {
        libm::ilogb(size)
    } else {
        0
    };
    let [c, d] = y.map(|part| libm::scalbn(part, -power));
    let norm = c * c + d * d;
    match product(x, [c, -d]).map(|part| libm::scalbn(part / norm, -power)) {
        plain if !is_lost(plain) => plain,
        _ if norm == 0.0 => x.map(|part| part * f64::INFINITY.copysign(c)),
        _ if is_infinite(x) && is_finite(y) => {
            product(direction(x), [c, -d]).map(|part| part * f64::INFINITY)
        }
        _ if is_infinite(y) && is_finite(x) => {
            product(x, direction([c, -d])).map(|part| part * 0.0)
        }
        plain => plain,
    }
}
