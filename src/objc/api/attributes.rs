//! A property's attribute string, such as `T@"NSString",C,N,V_name`.

use super::properties::Property;
use super::support::bytes_or_empty;
use crate::dyld::Exports;
use crate::machine::{CStr, Machine, Ptr, Result, Stop};

/// A list may repeat one long string any number of times.
const MAX_LENGTH: usize = 16 << 20;

/// `objc_property_attribute_t`: a name and a value.
pub type Attribute = [CStr; 2];

pub fn exports(e: &mut Exports) {
    e.function("property_copyAttributeList", copy_list);
    e.function("property_copyAttributeValue", copy_value);
}

/// A name is one byte, or quoted.
fn split(text: &[u8]) -> impl Iterator<Item = [&[u8]; 2]> {
    text.split(|&byte| byte == b',')
        .filter_map(|attribute| match attribute {
            [] => None,
            [b'"', rest @ ..] => {
                let mut parts = rest.splitn(2, |&byte| byte == b'"');
                Some([parts.next()?, parts.next().unwrap_or_default()])
            }
            _ => Some(attribute.split_at(1).into()),
        })
}

/// A new attribute string. An attribute whose value is null is left out.
pub fn join(m: &mut Machine, attributes: Ptr<Attribute>, count: u32) -> Result<CStr> {
    let mut text = Vec::new();
    for index in 0..count {
        let [name, value] = attributes.at(index.into()).read(m)?;
        if value.is_null() {
            continue;
        }
        let name = name.bytes(m)?;
        let quote: &[u8] = if name.len() > 1 { b"\"" } else { b"" };
        text.extend([quote, name, quote, value.bytes(m)?, b","].concat());
        if text.len() > MAX_LENGTH {
            return Err(Stop::abort("a property's attributes are longer than 16 MB"));
        }
    }
    text.pop();
    m.alloc_c_str(&text)
}

fn text_of(m: &Machine, property: Property) -> Result<Vec<u8>> {
    match property.is_null() {
        true => Ok(Vec::new()),
        false => bytes_or_empty(m, property.read(m)?.attributes),
    }
}

/// One block holds the list and its strings.
fn copy_list(m: &mut Machine, property: Property, count: Ptr<u32>) -> Result<Ptr<CStr>> {
    let text = text_of(m, property)?;
    let length = split(&text).count() as u64;
    count.write_unless_null(m, length as u32)?;
    if length == 0 {
        return Ok(Ptr::NULL);
    }
    let list_size = (length + 1) * size_of::<Attribute>() as u64;
    let list = Ptr::new(m.alloc(list_size + text.len() as u64 + 2 * length)?);
    let mut next = list.0 + list_size;
    for (index, string) in (0..).zip(split(&text).flatten()) {
        m.mem.write_c_str(next, string)?;
        list.at(index).write(m, CStr(next))?;
        next += string.len() as u64 + 1;
    }
    Ok(list)
}

fn copy_value(m: &mut Machine, property: Property, name: CStr) -> Result<CStr> {
    let (text, wanted) = (text_of(m, property)?, bytes_or_empty(m, name)?);
    let found = split(&text).find(|[name, _]| !wanted.is_empty() && *name == wanted);
    found.map_or(Ok(CStr::NULL), |[_, value]| m.alloc_c_str(value))
}
