//! The protocols that objemu's classes adopt.
//!
//! Protocols are compared by name, and an image that uses one carries its whole definition, which
//! then takes over. So these have only a name, but for NSObject, which libobjc defines.

use bytemuck::Zeroable;
use indexmap::IndexMap;

use super::host_class::{self, static_bytes};
use super::layout::{MethodData, PropertyData, ProtocolData};
use super::lists::list_bytes;
use super::selectors::selector;
use super::types::{Imp, Protocol};
use crate::dyld;
use crate::machine::{Machine, Ptr, Result};

/// A selector, its types, and its extended types where they say more.
type Description = (&'static str, &'static str, Option<&'static str>);

const RETURNS_STRING: Option<&str> = Some("@\"NSString\"16@0:8");
const REQUIRED_METHODS: &[Description] = &[
    ("isEqual:", "B24@0:8@16", None),
    ("class", "#16@0:8", None),
    ("self", "@16@0:8", None),
    ("performSelector:", "@24@0:8:16", None),
    ("performSelector:withObject:", "@32@0:8:16@24", None),
    (
        "performSelector:withObject:withObject:",
        "@40@0:8:16@24@32",
        None,
    ),
    ("isProxy", "B16@0:8", None),
    ("isKindOfClass:", "B24@0:8#16", None),
    ("isMemberOfClass:", "B24@0:8#16", None),
    (
        "conformsToProtocol:",
        "B24@0:8@16",
        Some("B24@0:8@\"Protocol\"16"),
    ),
    ("respondsToSelector:", "B24@0:8:16", None),
    ("retain", "@16@0:8", None),
    ("release", "Vv16@0:8", None),
    ("autorelease", "@16@0:8", None),
    ("retainCount", "Q16@0:8", None),
    ("zone", "^{_NSZone=}16@0:8", None),
    ("hash", "Q16@0:8", None),
    ("superclass", "#16@0:8", None),
    ("description", "@16@0:8", RETURNS_STRING),
];
const OPTIONAL_METHODS: &[Description] = &[("debugDescription", "@16@0:8", RETURNS_STRING)];
const PROPERTIES: [(&str, &str); 4] = [
    ("hash", "TQ,R"),
    ("superclass", "T#,R"),
    ("description", "T@\"NSString\",R,C"),
    ("debugDescription", "T@\"NSString\",?,R,C"),
];

#[derive(Clone, Default)]
struct HostProtocols {
    by_name: IndexMap<&'static str, Protocol>,
    has_all: bool,
}

/// Among those that have been made.
pub fn find(m: &Machine, name: &str) -> Option<Protocol> {
    m.state::<HostProtocols>()?.by_name.get(name).copied()
}

/// With nothing but its name, until [`complete`].
pub fn named(m: &mut Machine, name: &'static str) -> Result<Protocol> {
    if let Some(known) = find(m, name) {
        return Ok(known);
    }
    let data = ProtocolData {
        name: m.static_c_str(name.as_bytes())?,
        size: size_of::<ProtocolData>() as u32,
        ..ProtocolData::zeroed()
    };
    let protocol = Protocol(m.static_value(data)?);
    m.state_mut::<HostProtocols>()
        .by_name
        .insert(name, protocol);
    Ok(protocol)
}

/// Includes those of classes that have not been built.
pub fn all(m: &mut Machine) -> Result<Vec<Protocol>> {
    if !std::mem::replace(&mut m.state_mut::<HostProtocols>().has_all, true) {
        for name in host_class::adopted_protocols(&dyld::system_exports(m)) {
            named(m, name)?;
        }
    }
    let by_name = &mut m.state_mut::<HostProtocols>().by_name;
    by_name.sort_keys();
    Ok(by_name.values().copied().collect())
}

/// Makes a protocol fit to hand to the guest, if it is not already.
pub fn complete(m: &mut Machine, protocol: Protocol) -> Result<Protocol> {
    let mut data = protocol.data(m)?;
    if !data.isa.is_nil() || find(m, &protocol.name(m)?) != Some(protocol) {
        return Ok(protocol);
    }
    data.isa = host_class::host_class(m, "Protocol")?;
    if protocol.name(m)? == "NSObject" {
        describe_ns_object(m, &mut data)?;
    }
    Ptr::new(protocol.0).write(m, data).map(|()| protocol)
}

fn describe_ns_object(m: &mut Machine, data: &mut ProtocolData) -> Result<()> {
    let mut extended_types = Vec::new();
    for (list, descriptions) in [
        (&mut data.instance_methods, REQUIRED_METHODS),
        (&mut data.optional_instance_methods, OPTIONAL_METHODS),
    ] {
        let mut methods = Vec::new();
        for &(name, types, extended) in descriptions {
            methods.push(MethodData {
                name: selector(m, name)?,
                types: m.static_c_str(types.as_bytes())?,
                imp: Imp::NIL,
            });
            extended_types.push(m.static_c_str(extended.unwrap_or(types).as_bytes())?);
        }
        *list = static_bytes(m, &list_bytes(&methods, 0))?;
    }
    data.extended_method_types = static_bytes(m, bytemuck::cast_slice(&extended_types))?;
    let mut properties = Vec::new();
    for (name, attributes) in PROPERTIES {
        properties.push(PropertyData {
            name: m.static_c_str(name.as_bytes())?,
            attributes: m.static_c_str(attributes.as_bytes())?,
        });
    }
    data.instance_properties = static_bytes(m, &list_bytes(&properties, 0))?;
    Ok(())
}
