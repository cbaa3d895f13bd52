//! Making protocols at run time.

use bytemuck::Zeroable;

use super::attributes::Attribute;
use super::properties::new_property;
use super::protocols::{find_protocol, list_index, method_lists};
use super::support::{append_entry, grow_block, keep_string};
use crate::dyld::Exports;
use crate::machine::{CStr, Machine, Ptr, Result};
use crate::objc::layout::{MethodData, ProtocolData};
use crate::objc::protocols::Protocols;
use crate::objc::{Id, Imp, Protocol, Sel, host_class, log};

const INCOMPLETE: &str = "__IncompleteProtocol";

pub fn exports(e: &mut Exports) {
    e.function("objc_allocateProtocol", allocate);
    e.function("objc_registerProtocol", register);
    e.function("protocol_addProtocol", add_protocol);
    e.function("protocol_addMethodDescription", add_method);
    e.function("protocol_addProperty", add_property);
}

fn allocate(m: &mut Machine, name: CStr) -> Result<Protocol> {
    if find_protocol(m, &name.text(m)?)?.is_some() {
        return Ok(Protocol::NIL);
    }
    let data = ProtocolData {
        isa: host_class(m, INCOMPLETE)?,
        name: keep_string(m, name)?,
        size: size_of::<ProtocolData>() as u32,
        ..ProtocolData::zeroed()
    };
    m.alloc_bytes(bytemuck::bytes_of(&data)).map(Protocol)
}

fn has_class(m: &mut Machine, protocol: Protocol, class: &str) -> Result<bool> {
    Ok(Id(protocol.0).class(m)? == host_class(m, class)?)
}

fn complain(m: &mut Machine, subject: &str, protocol: Protocol, problem: &str) -> Result<()> {
    log::inform(
        m,
        format!("{subject} protocol '{}' {problem}!", protocol.name(m)?),
    )
}

fn register(m: &mut Machine, protocol: Protocol) -> Result<()> {
    const SUBJECT: &str = "objc_registerProtocol:";
    if has_class(m, protocol, "Protocol")? {
        return complain(m, SUBJECT, protocol, "was already registered");
    }
    if !has_class(m, protocol, INCOMPLETE)? {
        return complain(
            m,
            SUBJECT,
            protocol,
            "was not allocated with objc_allocateProtocol",
        );
    }
    let (class, name) = (host_class(m, "Protocol")?, protocol.name(m)?);
    m.state_mut::<Protocols>()
        .0
        .entry(name.into())
        .or_insert(protocol);
    Id(protocol.0).isa().write(m, class.0)
}

/// `subject` begins the complaint if the protocol is no longer under construction.
fn change(
    m: &mut Machine,
    subject: &str,
    protocol: Protocol,
    edit: impl FnOnce(&mut Machine, &mut ProtocolData) -> Result<()>,
) -> Result<()> {
    if protocol.is_nil() {
        return Ok(());
    }
    if !has_class(m, protocol, INCOMPLETE)? {
        return complain(m, subject, protocol, "is not under construction");
    }
    let mut data = protocol.data(m)?;
    edit(m, &mut data)?;
    Ptr::new(protocol.0).write(m, data)
}

fn add_protocol(m: &mut Machine, protocol: Protocol, addition: Protocol) -> Result<()> {
    if addition.is_nil() {
        return Ok(());
    }
    change(m, "protocol_addProtocol: modified", protocol, |m, data| {
        if has_class(m, addition, INCOMPLETE)? {
            return complain(
                m,
                "protocol_addProtocol: added",
                addition,
                "is still under construction",
            );
        }
        let count = match data.protocols {
            0 => 1,
            list => m.mem.read::<u64>(list)?.saturating_add(1),
        };
        data.protocols = grow_block(m, data.protocols, count.saturating_add(1).saturating_mul(8))?;
        let list = Ptr::new(data.protocols);
        list.write(m, count)?;
        list.at(count).write(m, addition.0)
    })
}

fn add_method(
    m: &mut Machine,
    protocol: Protocol,
    name: Sel,
    types: CStr,
    is_required: bool,
    is_instance: bool,
) -> Result<()> {
    change(m, "protocol_addMethodDescription:", protocol, |m, data| {
        let method = MethodData {
            name,
            types: keep_string(m, types)?,
            imp: Imp::NIL,
        };
        append_entry(
            m,
            method_lists(data)[list_index(is_required, is_instance)],
            method,
        )
    })
}

fn add_property(
    m: &mut Machine,
    protocol: Protocol,
    name: CStr,
    attributes: Ptr<Attribute>,
    count: u32,
    is_required: bool,
    is_instance: bool,
) -> Result<()> {
    if name.is_null() {
        return Ok(());
    }
    change(m, "protocol_addProperty:", protocol, |m, data| {
        // A protocol has no list for optional properties.
        if !is_required {
            return Ok(());
        }
        let property = new_property(m, name, attributes, count)?;
        append_entry(
            m,
            if is_instance {
                &mut data.instance_properties
            } else {
                &mut data.class_properties
            },
            property,
        )
    })
}
