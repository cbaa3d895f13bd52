//! Asking about protocols.

use bytemuck::{Pod, Zeroable};
use rustc_hash::FxHashSet;

use super::methods::description;
use super::properties::{Property, first_named};
use super::support::{copy_list, trace_change, with_class};
use crate::dyld::Exports;
use crate::libsystem::interned;
use crate::machine::{CStr, Machine, Ptr, Result, Shape, Value};
use crate::objc::layout::ProtocolData;
use crate::objc::lists::{EntryList, ListKind};
use crate::objc::protocols::{Protocols, protocol_named, protocols_in};
use crate::objc::selectors::unique_selector;
use crate::objc::{Class, Method, Protocol, Sel, extend_class, host_protocols, swift_names};

/// `struct objc_method_description`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Description {
    pub name: Sel,
    pub types: CStr,
}

impl Value for Description {
    const SHAPE: Shape = Shape::Struct { size: 16 };
    const ENCODING: &'static str = "{objc_method_description=:*}";
}

pub fn exports(e: &mut Exports) {
    e.function("objc_getProtocol", |m: &mut Machine, name: CStr| {
        Ok(find_protocol(m, &name.text(m)?)?.unwrap_or_default())
    });
    e.function("objc_copyProtocolList", copy_all);
    e.function(
        "class_copyProtocolList",
        |m: &mut Machine, class: Class, count: Ptr<u32>| {
            let protocols = with_class(m, class, |m, class| class.protocols(m))?;
            copy_protocols(m, protocols, count)
        },
    );
    e.function(
        "class_conformsToProtocol",
        |m: &mut Machine, class: Class, protocol: Protocol| {
            with_class(m, class, |m, class| {
                Ok(!protocol.is_nil() && class.adopts(m, protocol)?)
            })
        },
    );
    e.function("class_addProtocol", add_to_class);
    e.function("protocol_getName", name);
    e.function(
        "protocol_conformsToProtocol",
        |m: &mut Machine, protocol: Protocol, other: Protocol| conforms(m, protocol, other),
    );
    e.function(
        "protocol_isEqual",
        |m: &mut Machine, first: Protocol, second: Protocol| {
            Ok(first == second || conforms(m, first, second)? && conforms(m, second, first)?)
        },
    );
    e.function(
        "protocol_copyProtocolList",
        |m: &mut Machine, protocol: Protocol, count: Ptr<u32>| {
            let adopted = protocols_in(m, data(m, protocol)?.protocols)?;
            copy_protocols(m, adopted, count)
        },
    );
    e.function(
        "protocol_getMethodDescription",
        |m: &mut Machine,
         protocol: Protocol,
         selector: Sel,
         is_required: bool,
         is_instance: bool| {
            find_method(m, protocol, selector, is_required, is_instance)?
                .map_or(Ok(Description::default()), |method| describe(m, method))
        },
    );
    e.function("protocol_copyMethodDescriptionList", copy_descriptions);
    e.function("_protocol_getMethodTypeEncoding", extended_types);
    e.function("protocol_getProperty", find_property);
    e.function("protocol_copyPropertyList2", copy_properties);
    e.function(
        "protocol_copyPropertyList",
        |m: &mut Machine, protocol: Protocol, count: Ptr<u32>| {
            copy_properties(m, protocol, count, true, true)
        },
    );
    extend_class(e, "Protocol", |c| {
        for (name, is_instance) in [
            ("descriptionForInstanceMethod:", true),
            ("descriptionForClassMethod:", false),
        ] {
            c.method(
                name,
                move |m: &mut Machine, protocol: Protocol, selector: Sel| {
                    let method = find_method(m, protocol, selector, true, is_instance)?;
                    description(m, method.unwrap_or_default())
                },
            );
        }
    });
}

/// Nil has nothing in it.
fn data(m: &Machine, protocol: Protocol) -> Result<ProtocolData> {
    if protocol.is_nil() {
        Ok(ProtocolData::zeroed())
    } else {
        protocol.data(m)
    }
}

pub fn find_protocol(m: &mut Machine, name: &str) -> Result<Option<Protocol>> {
    let look = |m: &Machine| {
        protocol_named(m, name)
            .or_else(|| protocol_named(m, &swift_names::PROTOCOL.mangle(m, name)?))
    };
    if look(m).is_none() {
        host_protocols::all(m)?;
    }
    look(m)
        .map(|protocol| host_protocols::complete(m, protocol))
        .transpose()
}

fn copy_protocols(
    m: &mut Machine,
    protocols: Vec<Protocol>,
    count: Ptr<u32>,
) -> Result<Ptr<Protocol>> {
    for &protocol in &protocols {
        host_protocols::complete(m, protocol)?;
    }
    copy_list(m, &protocols, count)
}

fn copy_all(m: &mut Machine, count: Ptr<u32>) -> Result<Ptr<Protocol>> {
    let mut protocols = host_protocols::all(m)?;
    protocols.retain(|&protocol| protocol.canonical(m).is_ok_and(|winner| winner == protocol));
    protocols.extend(
        m.state::<Protocols>()
            .iter()
            .flat_map(|table| table.0.values()),
    );
    copy_protocols(m, protocols, count)
}

fn add_to_class(m: &mut Machine, class: Class, protocol: Protocol) -> Result<bool> {
    with_class(m, class, |m, class| {
        if protocol.is_nil() || class.adopts(m, protocol)? {
            return Ok(false);
        }
        trace_change(m, class, "class_addProtocol", |m| protocol.name(m))?;
        let list = m.alloc_bytes(bytemuck::bytes_of(&[1, protocol.0]))?;
        class
            .prepend_lists(m, ListKind::Protocols, &[list])
            .map(|()| true)
    })
}

fn name(m: &mut Machine, protocol: Protocol) -> Result<CStr> {
    if protocol.is_nil() {
        return interned(m, "nil");
    }
    match swift_names::PROTOCOL.demangle(m, &protocol.name(m)?) {
        Some(demangled) => interned(m, &demangled),
        None => Ok(protocol.data(m)?.name),
    }
}

fn conforms(m: &Machine, protocol: Protocol, other: Protocol) -> Result<bool> {
    Ok(!protocol.is_nil() && !other.is_nil() && protocol.conforms_to(m, other)?)
}

/// A protocol and, depth first, all that it adopts.
fn lineage(m: &mut Machine, protocol: Protocol) -> Result<Vec<ProtocolData>> {
    let (mut found, mut seen, mut unvisited) = (Vec::new(), FxHashSet::default(), vec![protocol]);
    while let Some(protocol) = unvisited.pop() {
        if !protocol.is_nil() && seen.insert(protocol) {
            let data = host_protocols::complete(m, protocol)?.data(m)?;
            unvisited.extend(protocols_in(m, data.protocols)?.into_iter().rev());
            found.push(data);
        }
    }
    Ok(found)
}

/// In the order of the extended types.
pub fn method_lists(data: &mut ProtocolData) -> [&mut u64; 4] {
    [
        &mut data.instance_methods,
        &mut data.class_methods,
        &mut data.optional_instance_methods,
        &mut data.optional_class_methods,
    ]
}

pub fn list_index(is_required: bool, is_instance: bool) -> usize {
    2 * usize::from(!is_required) + usize::from(!is_instance)
}

/// A protocol's own method, and its position among all four lists.
fn own_method(
    m: &Machine,
    mut data: ProtocolData,
    selector: Sel,
    list: usize,
) -> Result<Option<(Method, u64)>> {
    if selector.is_nil() {
        return Ok(None);
    }
    let lists = method_lists(&mut data);
    let before = lists[..list]
        .iter()
        .map(|list| Ok(EntryList::read(m, **list)?.count))
        .sum::<Result<u64>>()?;
    for (method, position) in EntryList::read(m, *lists[list])?.methods().zip(before..) {
        if m.mem.c_str(method.selector(m)?.0)? == m.mem.c_str(selector.0)? {
            return Ok(Some((method, position)));
        }
    }
    Ok(None)
}

fn find_method(
    m: &mut Machine,
    protocol: Protocol,
    selector: Sel,
    is_required: bool,
    is_instance: bool,
) -> Result<Option<Method>> {
    for data in lineage(m, protocol)? {
        if let Some((method, _)) =
            own_method(m, data, selector, list_index(is_required, is_instance))?
        {
            return Ok(Some(method));
        }
    }
    Ok(None)
}

fn extended_types(
    m: &mut Machine,
    protocol: Protocol,
    selector: Sel,
    is_required: bool,
    is_instance: bool,
) -> Result<CStr> {
    for data in lineage(m, protocol)? {
        if data.extended_method_types != 0
            && let Some((_, position)) =
                own_method(m, data, selector, list_index(is_required, is_instance))?
        {
            return Ptr::new(data.extended_method_types).at(position).read(m);
        }
    }
    Ok(CStr::NULL)
}

/// A protocol's lists are never prepared, so this uniques the selector.
pub fn describe(m: &mut Machine, method: Method) -> Result<Description> {
    Ok(Description {
        name: unique_selector(m, CStr(method.selector(m)?.0), false)?,
        types: method.types(m)?,
    })
}

fn copy_descriptions(
    m: &mut Machine,
    protocol: Protocol,
    is_required: bool,
    is_instance: bool,
    count: Ptr<u32>,
) -> Result<Ptr<Description>> {
    let list = EntryList::read(
        m,
        *method_lists(&mut data(m, protocol)?)[list_index(is_required, is_instance)],
    )?;
    let mut descriptions = list
        .methods()
        .map(|method| describe(m, method))
        .collect::<Result<Vec<_>>>()?;
    if !list.methods().any(Method::is_relative) {
        descriptions.sort_by_key(|description| description.name);
    }
    copy_list(m, &descriptions, count)
}

/// Compilers list every property as required.
fn properties(
    m: &Machine,
    data: &ProtocolData,
    is_required: bool,
    is_instance: bool,
) -> Result<Vec<Property>> {
    let list = match (is_required, is_instance) {
        (false, _) => 0,
        (true, true) => data.instance_properties,
        (true, false) => data.class_properties,
    };
    Ok(EntryList::read(m, list)?.entries().collect())
}

fn find_property(
    m: &mut Machine,
    protocol: Protocol,
    name: CStr,
    is_required: bool,
    is_instance: bool,
) -> Result<Property> {
    for data in lineage(m, protocol)?.iter().filter(|_| !name.is_null()) {
        if let Some(property) =
            first_named(m, properties(m, data, is_required, is_instance)?, name)?
        {
            return Ok(property);
        }
    }
    Ok(Property::NULL)
}

fn copy_properties(
    m: &mut Machine,
    protocol: Protocol,
    count: Ptr<u32>,
    is_required: bool,
    is_instance: bool,
) -> Result<Ptr<Property>> {
    let properties = properties(m, &data(m, protocol)?, is_required, is_instance)?;
    copy_list(m, &properties, count)
}
