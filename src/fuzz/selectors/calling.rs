//! Passes the arguments of one of the fuzzer's messages.

use smallvec::{SmallVec, smallvec};

use super::method::{Method, Role};
use super::scalars::truncate;
use crate::machine::abi::{ARGUMENT_REGISTERS, use_up_registers};
use crate::machine::{Argument, ArgumentList, Machine, Result, Shape};
use crate::objc::{self, Id, Sel};

/// Ends the list of a method that may be variadic.
const ZERO: Argument = (Shape::POINTER, &[0; 8]);

/// `values` has the bytes of each parameter in turn, and `receiver` is a function's address. Gives
/// the result, if that is an object.
#[inline]
pub fn call(
    m: &mut Machine,
    method: &Method,
    receiver: u64,
    selector: Sel,
    values: &[u8],
) -> Result<u64> {
    if method.is_plain_initializer {
        return objc::send_selector(m, Id(receiver), selector, ());
    }
    let both = [receiver, selector.0];
    let (code, hidden) = match method.role {
        Role::Function => (receiver, &both[..0]),
        _ => (objc::messenger_address(m), &both[..]),
    };
    let arguments = (method.parameters.iter()).scan(values, |rest, parameter| {
        let value;
        (value, *rest) = rest.split_at(parameter.ty.size as usize);
        Some((parameter.shape, value))
    });
    let arguments = arguments.skip(usize::from(method.role == Role::Instance));
    let mut words = [0; ARGUMENT_REGISTERS];
    words[..hidden.len()].copy_from_slice(hidden);
    let count = arguments.clone().try_fold(hidden.len(), |count, argument| {
        *words.get_mut(count)? = word_of(argument)?;
        Some(count + 1)
    });
    if let Some(count) =
        count.filter(|_| !method.may_be_variadic && !method.result_shape.is_indirect())
    {
        return m.call_with_words(code, &words[..count]);
    }
    let hidden = hidden
        .iter()
        .map(|word| (Shape::POINTER, bytemuck::bytes_of(word)));
    let mut all = ArgumentList::from_iter(hidden.chain(arguments));
    if method.may_be_variadic {
        use_up_registers(&mut all);
        all.extend([ZERO; 2]);
    }
    let mut result: SmallVec<[u8; 32]> = smallvec![0; method.result.size as usize];
    m.call_with(code, &all, method.result_shape, &mut result)?;
    Ok(result
        .first_chunk()
        .map_or(0, |&word| u64::from_le_bytes(word)))
}

/// What its register holds, for an integer or a pointer.
#[inline]
fn word_of((shape, bytes): Argument) -> Option<u64> {
    let Shape::Integer { signed, .. } = shape else {
        return None;
    };
    let word = match *bytes {
        [a] => a.into(),
        [a, b] => u16::from_le_bytes([a, b]).into(),
        [a, b, c, d] => u32::from_le_bytes([a, b, c, d]).into(),
        _ => u64::from_le_bytes(bytes.try_into().ok()?),
    };
    Some(truncate(word as i64, bytes.len() as u8, signed) as u64)
}
