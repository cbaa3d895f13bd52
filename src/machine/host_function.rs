//! Makes an ordinary typed Rust function callable from the guest.

use std::fmt::Write;

use super::abi::{Place, Places, RESULT_ADDRESS};
use super::values::{Parameter, Passed, Value};
use super::{Machine, Result, Shape};

/// Where the guest goes on after a host function.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Next {
    Return,
    /// To this address, with every register but x16 as the host function left it.
    Jump(u64),
}

/// The result of a function that may leave its work to a guest function.
#[derive(Debug, Clone, Copy)]
pub enum OrJump<T> {
    Value(T),
    Jump(u64),
}

/// What a host function may return.
pub trait Outcome {
    const RESULT_SHAPE: Shape;
    const RESULT_ENCODING: &'static str;
    /// `result_address` is x8 as it was at the call.
    fn deliver(self, m: &mut Machine, result_address: u64) -> Result<Next>;
}

impl<T: Passed> Outcome for T {
    const RESULT_SHAPE: Shape = T::Raw::SHAPE;
    const RESULT_ENCODING: &'static str = T::Raw::ENCODING;

    #[inline]
    fn deliver(self, m: &mut Machine, result_address: u64) -> Result<Next> {
        let (shape, raw) = (T::Raw::SHAPE, self.into_raw());
        if shape.is_indirect() {
            m.mem.write(result_address, raw)?;
        } else {
            m.write_place(Place::of_result(shape), shape, bytemuck::bytes_of(&raw))?;
        }
        Ok(Next::Return)
    }
}

impl<T: Outcome> Outcome for OrJump<T> {
    const RESULT_SHAPE: Shape = T::RESULT_SHAPE;
    const RESULT_ENCODING: &'static str = T::RESULT_ENCODING;

    #[inline]
    fn deliver(self, m: &mut Machine, result_address: u64) -> Result<Next> {
        match self {
            Self::Value(value) => value.deliver(m, result_address),
            Self::Jump(target) => Ok(Next::Jump(target)),
        }
    }
}

impl Outcome for Next {
    const RESULT_SHAPE: Shape = Shape::Void;
    const RESULT_ENCODING: &'static str = "v";

    fn deliver(self, _: &mut Machine, _: u64) -> Result<Next> {
        Ok(self)
    }
}

/// Implemented by `fn(&mut Machine, parameters...) -> Result<outcome>`.
pub trait HostFunction<Signature>: 'static {
    /// With `is_method`, the function does not list `_cmd`, which follows its first parameter.
    fn invoke(&self, m: &mut Machine, is_method: bool) -> Result<Next>;

    /// The type encoding of the function as a method.
    fn method_encoding() -> String;
}

fn method_encoding(result: &str, parameters: &[(&str, u64)]) -> String {
    let mut listed = String::from("@0:8");
    let mut offset = 16;
    for (encoding, size) in parameters.iter().skip(1).filter(|(_, size)| *size != 0) {
        let _ = write!(listed, "{encoding}{offset}");
        offset += size.max(&4);
    }
    format!("{result}{offset}{listed}")
}

macro_rules! host_function {
    ($($first:ident: $First:ident $(, $name:ident: $Type:ident)*)?) => {
        impl<Function, R: Outcome, $($First: Parameter, $($Type: Parameter),*)?>
            HostFunction<(R, $($First, $($Type),*)?)> for Function
        where
            Function: Fn(&mut Machine, $($First, $($Type),*)?) -> Result<R> + 'static,
        {
            #[inline]
            fn invoke(&self, m: &mut Machine, is_method: bool) -> Result<Next> {
                let places = &mut Places::default();
                $(let $first = $First::take(m, places)?;)?
                if is_method {
                    places.next(Shape::POINTER);
                }
                $($(let $name = $Type::take(m, places)?;)*)?
                let result_address = if R::RESULT_SHAPE.is_indirect() { m.cpu.x(RESULT_ADDRESS) } else { 0 };
                self(m, $($first, $($name),*)?)?.deliver(m, result_address)
            }

            fn method_encoding() -> String {
                method_encoding(R::RESULT_ENCODING, &[$($First::ENCODED, $($Type::ENCODED),*)?])
            }
        }
    };
}

host_function!();
host_function!(a: A);
host_function!(a: A, b: B);
host_function!(a: A, b: B, c: C);
host_function!(a: A, b: B, c: C, d: D);
host_function!(a: A, b: B, c: C, d: D, e: E);
host_function!(a: A, b: B, c: C, d: D, e: E, f: F);
host_function!(a: A, b: B, c: C, d: D, e: E, f: F, g: G);
host_function!(a: A, b: B, c: C, d: D, e: E, f: F, g: G, h: H);
host_function!(a: A, b: B, c: C, d: D, e: E, f: F, g: G, h: H, i: I);
host_function!(a: A, b: B, c: C, d: D, e: E, f: F, g: G, h: H, i: I, j: J);
host_function!(a: A, b: B, c: C, d: D, e: E, f: F, g: G, h: H, i: I, j: J, k: K);
host_function!(a: A, b: B, c: C, d: D, e: E, f: F, g: G, h: H, i: I, j: J, k: K, l: L);
