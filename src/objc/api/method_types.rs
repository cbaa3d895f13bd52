//! Taking a method's type encoding apart. The runtime only matches brackets, so it accepts much
//! that a parser would not, and splits a quoted class name into single letters.

use super::methods::types;
use crate::dyld::Exports;
use crate::machine::{CStr, Machine, Ptr, Result};
use crate::objc::{Method, log};

pub fn exports(e: &mut Exports) {
    e.function(
        "method_getNumberOfArguments",
        |m: &mut Machine, method: Method| Ok(slots(m, method)?.len().saturating_sub(1) as u32),
    );
    e.function(
        "method_copyReturnType",
        |m: &mut Machine, method: Method| copy_slot(m, method, 0),
    );
    e.function(
        "method_copyArgumentType",
        |m: &mut Machine, method: Method, index: u32| copy_slot(m, method, index as usize + 1),
    );
    e.function(
        "method_getReturnType",
        |m: &mut Machine, method: Method, buffer: Ptr<u8>, capacity: u64| {
            get_slot(m, method, 0, buffer, capacity)
        },
    );
    e.function(
        "method_getArgumentType",
        |m: &mut Machine, method: Method, index: u32, buffer: Ptr<u8>, capacity: u64| {
            get_slot(m, method, index as usize + 1, buffer, capacity)
        },
    );
}

/// The length of the first type; `None` if a bracket is left open.
fn type_length(text: &[u8]) -> Option<usize> {
    let prefix = text
        .iter()
        .take_while(|byte| b"OnoNrV^".contains(byte))
        .count();
    let length = match &text[prefix..] {
        [] => 0,
        [b'@', b'?', ..] => 2,
        bracketed @ [b'[' | b'{' | b'(', ..] => {
            let mut depth = 0;
            1 + bracketed.iter().position(|byte| {
                depth += i64::from(b"[{(".contains(byte)) - i64::from(b"]})".contains(byte));
                depth == 0
            })?
        }
        _ => 1,
    };
    Some(prefix + length)
}

/// The return type, then each argument's, without their offsets. Empty for a method with no types.
fn slots(m: &mut Machine, method: Method) -> Result<Vec<Vec<u8>>> {
    let types = types(m, method)?;
    if types.is_null() {
        return Ok(Vec::new());
    }
    let text = types.bytes(m)?.to_vec();
    let (mut rest, mut slots) = (&text[..], Vec::new());
    while !rest.is_empty() || slots.is_empty() {
        let length = type_length(rest).ok_or_else(|| {
            log::fatal(
                m,
                "Object: SubtypeUntil: end of type encountered prematurely\n",
            )
        })?;
        slots.push(rest[..length].to_vec());
        rest = &rest[length..];
        for sign in [b"+", b"-"] {
            rest = rest.strip_prefix(sign).unwrap_or(rest);
        }
        rest = &rest[rest.iter().take_while(|byte| byte.is_ascii_digit()).count()..];
    }
    Ok(slots)
}

fn copy_slot(m: &mut Machine, method: Method, index: usize) -> Result<CStr> {
    slots(m, method)?
        .get(index)
        .map_or(Ok(CStr::NULL), |slot| m.alloc_c_str(slot))
}

/// Fills the buffer as `strncpy` does.
fn get_slot(
    m: &mut Machine,
    method: Method,
    index: usize,
    buffer: Ptr<u8>,
    capacity: u64,
) -> Result<()> {
    if buffer.is_null() {
        return Ok(());
    }
    let mut slot = slots(m, method)?.into_iter().nth(index).unwrap_or_default();
    slot.truncate(capacity as usize);
    m.mem.fill(buffer.0, capacity, 0)?;
    m.mem.write_bytes(buffer.0, &slot)
}
