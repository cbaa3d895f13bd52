//! Typed fields of an archived object.

use super::unarchiver::decode_also;
use super::values::{get_number, put_object};
use crate::frameworks::foundation::data::{data_bytes, new_data};
use crate::frameworks::foundation::number::Number;
use crate::frameworks::support::objects::is_kind_of;
use crate::machine::{Machine, Result};
use crate::objc::Id;

/// `None` unless the key holds an instance of `class`.
pub fn get_object(
    m: &mut Machine,
    coder: Id,
    key: &str,
    class: &'static str,
) -> Result<Option<Id>> {
    let object = decode_also(m, coder, key, &[class])?;
    Ok(is_kind_of(m, object, class)?.then_some(object))
}

pub fn get_unsigned(m: &mut Machine, coder: Id, key: &str) -> Result<Option<u64>> {
    Ok(get_number(m, coder, key)?.map(Number::as_u64))
}

/// As data, with seven bits in each byte, low bits first.
pub fn put_packed(m: &mut Machine, coder: Id, key: &str, numbers: &[u64]) -> Result<()> {
    let mut bytes = Vec::new();
    for mut rest in numbers.iter().copied() {
        while rest >= 0x80 {
            bytes.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        bytes.push(rest as u8);
    }
    new_data(m, &bytes).and_then(|data| put_object(m, coder, key, data))
}

pub fn get_packed(m: &mut Machine, coder: Id, key: &str) -> Result<Option<Vec<u64>>> {
    let Some(data) = get_object(m, coder, key, "NSData")? else {
        return Ok(None);
    };
    let unpack = |bytes: &[u8]| {
        bytes.last().filter(|&&last| last < 0x80)?;
        (bytes.iter().rev()).try_fold(0u64, |high, byte| {
            Some(high.checked_mul(0x80)? | u64::from(byte & 0x7f))
        })
    };
    Ok(data_bytes(m, data)?
        .split_inclusive(|&byte| byte < 0x80)
        .map(unpack)
        .collect())
}
