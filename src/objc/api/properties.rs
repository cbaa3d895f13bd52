//! A class's properties.

use super::attributes::{self, Attribute};
use super::support::{copy_list, keep_string, trace_change, with_class};
use crate::dyld::Exports;
use crate::machine::{CStr, Machine, Ptr, Result};
use crate::objc::layout::PropertyData;
use crate::objc::lists::{EntryList, ListKind, list_bytes};
use crate::objc::member_index::{Members, index_of};
use crate::objc::{Class, unload};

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
    for (change, replaces) in [
        ("class_addProperty", false),
        ("class_replaceProperty", true),
    ] {
        e.function(
            change,
            move |m: &mut Machine,
                  class: Class,
                  name: CStr,
                  attributes: Ptr<Attribute>,
                  count: u32| {
                with_class(m, class, |m, class| {
                    let old = find_property(m, class, name)?;
                    if name.is_null() || !old.is_null() && !replaces {
                        return Ok(false);
                    }
                    trace_change(m, class, change, |m| name.text(m))?;
                    match old.is_null() {
                        true => add(m, class, name, attributes, count)?,
                        false => replace(m, old, attributes, count)?,
                    }
                    Ok(true)
                })
            },
        );
    }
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

fn own_property(m: &Machine, class: Class, name: CStr) -> Result<Option<Property>> {
    match index_of(m, class, Members::Listed(ListKind::Properties)) {
        Some(index) => Ok(index.get(name.bytes(m)?).map(|&found| Ptr::new(found))),
        None => first_named(m, own_properties(m, class)?, name),
    }
}

fn find_property(m: &mut Machine, class: Class, name: CStr) -> Result<Property> {
    with_class(m, class, |m, class| {
        let mut ancestry = class.ancestry();
        while let Some(class) = ancestry.next(m)?.filter(|_| !name.is_null()) {
            if let Some(property) = own_property(m, class, name)? {
                return Ok(property);
            }
        }
        Ok(Property::NULL)
    })
}

pub fn new_property(
    m: &mut Machine,
    name: CStr,
    attributes: Ptr<Attribute>,
    count: u32,
) -> Result<PropertyData> {
    Ok(PropertyData {
        name: keep_string(m, name)?,
        attributes: attributes::join(m, attributes, count)?,
    })
}

fn add(
    m: &mut Machine,
    class: Class,
    name: CStr,
    attributes: Ptr<Attribute>,
    count: u32,
) -> Result<()> {
    let property = new_property(m, name, attributes, count)?;
    let list = m.alloc_bytes(&list_bytes(&[property], 0))?;
    class.prepend_lists(m, ListKind::Properties, &[list])
}

/// As on a device, the property may be a superclass's.
fn replace(
    m: &mut Machine,
    property: Property,
    attributes: Ptr<Attribute>,
    count: u32,
) -> Result<()> {
    let (old, attributes) = (property.read(m)?, attributes::join(m, attributes, count)?);
    m.mem
        .patch(property.0, PropertyData { attributes, ..old })?;
    unload::free_if_allocated(m, old.attributes.0)
}
