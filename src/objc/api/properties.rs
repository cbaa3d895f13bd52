//! A class's properties.

use bytemuck::{Pod, Zeroable};

use super::support::{copy_list, with_class};
use crate::dyld::Exports;
use crate::machine::{CStr, Machine, Ptr, Result};
use crate::objc::Class;
use crate::objc::lists::{EntryList, ListKind};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct PropertyData {
    pub name: CStr,
    pub attributes: CStr,
}

pub type Property = Ptr<PropertyData>;

pub fn exports(e: &mut Exports) {
    e.function(
        "class_copyPropertyList",
        |m: &mut Machine, class: Class, count: Ptr<u32>| {
            let properties = with_class(m, class, |m, class| own_properties(m, class))?;
            copy_list(m, &properties, count)
        },
    );
    e.function("class_getProperty", find_property);
    e.function("property_getName", |m: &mut Machine, property: Property| {
        Ok(property.read(m)?.name)
    });
    e.function(
        "property_getAttributes",
        |m: &mut Machine, property: Property| Ok(property.read(m)?.attributes),
    );
}

fn own_properties(m: &Machine, class: Class) -> Result<Vec<Property>> {
    let mut properties = Vec::new();
    for list in class.lists(m, ListKind::Properties)? {
        properties.extend(EntryList::read(m, list)?.entries());
    }
    Ok(properties)
}

pub fn first_named(
    m: &Machine,
    properties: impl IntoIterator<Item = Property>,
    name: CStr,
) -> Result<Option<Property>> {
    for property in properties {
        if property.read(m)?.name.bytes(m)? == name.bytes(m)? {
            return Ok(Some(property));
        }
    }
    Ok(None)
}

fn find_property(m: &mut Machine, class: Class, name: CStr) -> Result<Property> {
    with_class(m, class, |m, class| {
        let mut ancestry = class.ancestry();
        while let Some(class) = ancestry.next(m)?.filter(|_| !name.is_null()) {
            if let Some(property) = first_named(m, own_properties(m, class)?, name)? {
                return Ok(property);
            }
        }
        Ok(Property::NULL)
    })
}
