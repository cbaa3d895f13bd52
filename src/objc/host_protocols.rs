//! The protocols that objemu's classes adopt.
//!
//! Protocols are compared by name, and an image that uses one carries its whole definition, which
//! then takes over. So these get their methods and properties only when the guest asks for them.

use bytemuck::Zeroable;
use indexmap::IndexMap;

use super::host_class::sdk::Interface;
use super::host_class::{self, property_list, protocol_list, static_bytes, static_list};
use super::layout::{MethodData, ProtocolData};
use super::selectors::selector;
use super::types::{Imp, Protocol};
use crate::dyld;
use crate::machine::{Machine, Ptr, Result};

#[derive(Clone, Default)]
struct HostProtocols {
    by_name: IndexMap<&'static str, Protocol>,
    has_all: bool,
}

/// Among those that have been made.
pub fn find(m: &Machine, name: &str) -> Option<Protocol> {
    m.state::<HostProtocols>()?.by_name.get(name).copied()
}

/// With nothing but its name and what it adopts, until [`complete`].
pub fn named(m: &mut Machine, name: &'static str) -> Result<Protocol> {
    if let Some(known) = find(m, name) {
        return Ok(known);
    }
    let adopted = Interface::of_protocol(name)
        .into_iter()
        .flat_map(Interface::protocols);
    let data = ProtocolData {
        protocols: protocol_list(m, &adopted.collect::<Vec<_>>())?,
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
    if let Some(interface) = Interface::of_protocol(&protocol.name(m)?) {
        describe(m, interface, &mut data)?;
    }
    Ptr::new(protocol.0).write(m, data).map(|()| protocol)
}

fn describe(m: &mut Machine, interface: Interface, data: &mut ProtocolData) -> Result<()> {
    let mut extended_types = Vec::new();
    for (list, is_meta, is_optional) in [
        (&mut data.instance_methods, false, false),
        (&mut data.class_methods, true, false),
        (&mut data.optional_instance_methods, false, true),
        (&mut data.optional_class_methods, true, true),
    ] {
        let mut methods = Vec::new();
        for method in interface
            .methods(is_meta)
            .filter(|method| method.is_optional() == is_optional)
        {
            methods.push(MethodData {
                name: selector(m, method.name)?,
                types: m.static_c_str(method.encoding().as_bytes())?,
                imp: Imp::NIL,
            });
            extended_types.push(m.static_c_str(method.extended_types().as_bytes())?);
        }
        *list = static_list(m, &methods)?;
    }
    if !extended_types.is_empty() {
        data.extended_method_types = static_bytes(m, bytemuck::cast_slice(&extended_types))?;
    }
    data.instance_properties = property_list(m, interface.properties(false))?;
    data.class_properties = property_list(m, interface.properties(true))?;
    Ok(())
}
