//! The protocol table. Every image carries its own copy of a protocol, and the first one read wins.

use std::rc::Rc;

use bytemuck::Zeroable;
use indexmap::IndexMap;

use super::layout::ProtocolData;
use super::lists::ListKind;
use super::log::{self, Env};
use super::member_index::{Members, forget_protocols, index_of};
use super::runtime::profile;
use super::types::{Class, Protocol};
use super::{host_class, host_protocols};
use crate::dyld::LoadedImage;
use crate::machine::layout::strip_signature;
use crate::machine::{CStr, Machine, Ptr, Result};

/// What unloaded protocols have left behind, kept for the next unload.
#[derive(Clone, Default)]
struct Remnants(IndexMap<Rc<str>, Protocol>);

/// Every compiler emits a protocol's fields up to its flags.
const OLDEST_SIZE: u64 = std::mem::offset_of!(ProtocolData, extended_method_types) as u64;

#[derive(Clone, Default)]
pub struct Protocols(pub IndexMap<Rc<str>, Protocol>);

impl Protocol {
    /// With zeros for the fields that the compiler did not emit.
    pub fn data(self, m: &Machine) -> Result<ProtocolData> {
        let size: u32 = Ptr::<u8>::new(self.0)
            .field(std::mem::offset_of!(ProtocolData, size))
            .read(m)?;
        let bytes = m.mem.bytes(
            self.0,
            u64::from(size).clamp(OLDEST_SIZE, size_of::<ProtocolData>() as u64),
        )?;
        let mut data = ProtocolData::zeroed();
        bytemuck::bytes_of_mut(&mut data)[..bytes.len()].copy_from_slice(bytes);
        Ok(data)
    }

    pub fn name(self, m: &Machine) -> Result<String> {
        Ptr::<CStr>::new(self.0).at(1).read(m)?.text(m)
    }

    /// The copy that won.
    pub fn canonical(self, m: &Machine) -> Result<Self> {
        Ok(protocol_named(m, &self.name(m)?).unwrap_or(self))
    }

    /// Whether this is `other` or adopts it, by name.
    pub fn conforms_to(self, m: &Machine, other: Self) -> Result<bool> {
        let wanted = other.name(m)?;
        self.any_name(m, |name| name == wanted)
    }

    /// Whether its own name passes the test, or that of a protocol that it adopts.
    pub fn any_name(self, m: &Machine, mut test: impl FnMut(&str) -> bool) -> Result<bool> {
        let mut seen = rustc_hash::FxHashSet::default();
        let mut unvisited = vec![self];
        while let Some(protocol) = unvisited.pop() {
            if test(&protocol.name(m)?) {
                return Ok(true);
            }
            if seen.insert(protocol) {
                unvisited.extend(protocols_in(m, protocol.canonical(m)?.data(m)?.protocols)?);
            }
        }
        Ok(false)
    }
}

pub fn protocol_named(m: &Machine, name: &str) -> Option<Protocol> {
    let of_guest = m.state::<Protocols>().and_then(|table| table.0.get(name));
    of_guest.copied().or_else(|| host_protocols::find(m, name))
}

/// The winning copies of the entries of a protocol list, which may be null.
pub fn protocols_in(m: &Machine, list: u64) -> Result<Vec<Protocol>> {
    let list = strip_signature(list);
    if list == 0 {
        return Ok(Vec::new());
    }
    let entries = m.mem.read_array::<Protocol>(list + 8, m.mem.read(list)?)?;
    entries
        .into_iter()
        .map(|protocol| protocol.canonical(m))
        .collect()
}

impl Class {
    /// What a realized class adopts itself.
    pub fn protocols(self, m: &Machine) -> Result<Vec<Protocol>> {
        let mut protocols = Vec::new();
        for list in self.lists(m, ListKind::Protocols)? {
            protocols.extend(protocols_in(m, list)?);
        }
        Ok(protocols)
    }

    /// `class_conformsToProtocol`, which does not look at superclasses.
    pub fn adopts(self, m: &Machine, protocol: Protocol) -> Result<bool> {
        if let Some(index) = index_of(m, self, Members::Listed(ListKind::Protocols)) {
            return Ok(index.contains_key(protocol.name(m)?.as_bytes()));
        }
        for adopted in self.protocols(m)? {
            if adopted.conforms_to(m, protocol)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Apple's runtime never forgets a protocol, and leaves an unloaded one dangling. Here each leaves
/// a remnant with only its name, until an image defines it again.
pub fn forget_image(m: &mut Machine, image: &LoadedImage) -> Result<()> {
    forget_protocols(m);
    let all = m.state::<Protocols>().cloned().unwrap_or_default().0;
    for (name, protocol) in all
        .into_iter()
        .filter(|(_, protocol)| image.contains(protocol.0))
    {
        // This one is libobjc's, and is made afresh when no image has it.
        if &*name == "NSObject" {
            m.state_mut::<Protocols>().0.shift_remove(&name);
            continue;
        }
        let remnant = match m.state_mut::<Remnants>().0.get(&name) {
            Some(&remnant) => remnant,
            None => {
                let (isa, size) = (protocol.data(m)?.isa, size_of::<ProtocolData>() as u32);
                let name = m.static_c_str(name.as_bytes())?;
                Protocol(m.static_value(ProtocolData {
                    isa,
                    name,
                    size,
                    ..ProtocolData::zeroed()
                })?)
            }
        };
        m.state_mut::<Remnants>().0.insert(name.clone(), remnant);
        m.state_mut::<Protocols>().0.insert(name, remnant);
    }
    Ok(())
}

/// `readProtocol`.
pub fn read_protocol(m: &mut Machine, protocol: Protocol) -> Result<()> {
    let name = protocol.name(m)?;
    let is_remnant = m
        .state::<Remnants>()
        .is_some_and(|remnants| remnants.0.get(name.as_str()).copied() == protocol_named(m, &name));
    let first = m
        .state_mut::<Protocols>()
        .0
        .entry(name.as_str().into())
        .or_insert(protocol);
    if is_remnant {
        *first = protocol;
    }
    let first = *first;
    let class = host_class::host_class(m, "Protocol")?;
    m.mem.patch(protocol.0, class)?;
    log::print(m, Env::PRINT_PROTOCOL_SETUP, |m| {
        let suffix = match profile(m).wording.duplicate_protocol_address {
            _ if first == protocol => String::new(),
            true => format!("  (duplicate of {:#x})", first.0),
            false => " (duplicate)".to_owned(),
        };
        Ok(format!(
            "PROTOCOLS: protocol at {:#x} is {name}{suffix}",
            protocol.0
        ))
    })
}
