//! Lays a host class out in guest memory, as a compiler would.

use bytemuck::Zeroable;

use super::sdk::{Interface, Member};
use super::{ClassBuilder, signature};
use crate::machine::{Machine, Ptr, Result, Stop};
use crate::objc::layout::{ClassData, ClassRo, IvarData, MethodData, PropertyData, RoFlags};
use crate::objc::lists::list_bytes;
use crate::objc::runtime::runtime;
use crate::objc::types::{Class, Imp, Sel};
use crate::objc::{check, host_protocols};
use crate::trace::method_name;

pub fn static_bytes(m: &mut Machine, bytes: &[u8]) -> Result<u64> {
    let address = m.alloc_static(bytes.len() as u64, 8)?;
    m.mem.write_bytes(address, bytes).map(|()| address)
}

pub fn build(
    m: &mut Machine,
    name: &str,
    superclass: Option<Class>,
    place: Option<u64>,
    builder: &ClassBuilder,
) -> Result<Class> {
    let class = Class(place.map_or_else(|| m.static_value(ClassData::zeroed()), Ok)?);
    let metaclass = Class(m.static_value(ClassData::zeroed())?);
    let (meta_superclass, root_metaclass, instance_start) = match superclass {
        Some(superclass) => {
            let meta_superclass = superclass.metaclass(m)?;
            (
                meta_superclass,
                meta_superclass.metaclass(m)?,
                superclass.ro(m)?.instance_size,
            )
        }
        None => (class, metaclass, 0),
    };
    let instance_size = instance_size(name, instance_start, builder)?;
    builder.class.set(class);
    let ro = ClassRo {
        flags: if superclass.is_none() {
            RoFlags::ROOT
        } else {
            RoFlags::empty()
        },
        instance_start,
        instance_size,
        name: m.static_c_str(name.as_bytes())?,
        methods: method_list(m, name, builder, false)?,
        protocols: protocol_list(m, &builder.protocols)?,
        properties: property_list(m, properties(name, false))?,
        ivars: if superclass.is_none() {
            isa_ivar_list(m)?
        } else {
            0
        },
        ..ClassRo::zeroed()
    };
    let meta_ro = ClassRo {
        flags: ro.flags | RoFlags::META,
        instance_start: size_of::<ClassData>() as u32,
        instance_size: size_of::<ClassData>() as u32,
        methods: method_list(m, name, builder, true)?,
        ivars: 0,
        properties: property_list(m, properties(name, true))?,
        ..ro
    };
    let cache = [runtime(m).empty_cache, 0];
    let (bits, meta_bits) = (m.static_value(ro)?, m.static_value(meta_ro)?);
    class.data().write(
        m,
        ClassData {
            isa: metaclass,
            superclass: superclass.unwrap_or_default(),
            cache,
            bits,
        },
    )?;
    metaclass.data().write(
        m,
        ClassData {
            isa: root_metaclass,
            superclass: meta_superclass,
            cache,
            bits: meta_bits,
        },
    )?;
    check::class_declared(m, class);
    Ok(class)
}

fn instance_size(class: &str, start: u32, builder: &ClassBuilder) -> Result<u32> {
    if let Some(mistake) = builder.mistakes.first() {
        return Err(Stop::internal(format!("{class} {mistake}")));
    }
    let mut end = u64::from(start.max(8));
    for state in &builder.states {
        if state.start != end {
            let problem = "has a state that does not extend the one before it";
            return Err(Stop::internal(format!("{class} {problem}")));
        }
        end = state.end;
    }
    Ok(end as u32)
}

/// The class's own, and those of the protocols that it adopts.
fn properties(class: &str, is_meta: bool) -> Vec<Member> {
    let Some(interface) = Interface::of_class(class) else {
        return Vec::new();
    };
    let mut all: Vec<_> = interface.properties(is_meta).collect();
    for protocol in interface.protocols().filter_map(Interface::of_protocol) {
        for property in protocol.properties(is_meta) {
            if all.iter().all(|own| own.name != property.name) {
                all.push(property);
            }
        }
    }
    all
}

pub fn property_list(m: &mut Machine, properties: impl IntoIterator<Item = Member>) -> Result<u64> {
    let mut entries = Vec::new();
    for property in properties {
        entries.push(PropertyData {
            name: m.static_c_str(property.name.as_bytes())?,
            attributes: m.static_c_str(property.encoding().as_bytes())?,
        });
    }
    static_list(m, &entries)
}

/// Null if there are no entries.
pub fn static_list<T: bytemuck::Pod>(m: &mut Machine, entries: &[T]) -> Result<u64> {
    match entries {
        [] => Ok(0),
        _ => static_bytes(m, &list_bytes(entries, 0)),
    }
}

/// The one ivar that a host class shows.
fn isa_ivar_list(m: &mut Machine) -> Result<u64> {
    let isa = IvarData {
        offset: Ptr::new(m.static_value(0u32)?),
        name: m.static_c_str(b"isa")?,
        types: m.static_c_str(b"#")?,
        raw_alignment: 3,
        size: 8,
    };
    static_list(m, &[isa])
}

fn method_list(m: &mut Machine, class: &str, builder: &ClassBuilder, is_meta: bool) -> Result<u64> {
    let mut entries = Vec::new();
    for (selector, method) in &builder.methods[usize::from(is_meta)] {
        let name = method_name(class, is_meta, selector);
        let body = match method.types {
            Some(types) => signature::checking(method.body.clone(), selector, types),
            None => method.body.clone(),
        };
        let types = match (builder.declarations.method(is_meta, selector), method.types) {
            (Some(declared), _) => m.static_c_str(declared.encoding().as_bytes())?,
            (None, Some(types)) => m.static_c_str(types().as_bytes())?,
            (None, None) => return Err(Stop::internal(format!("the SDK's table lacks {name}"))),
        };
        let stub = m.add_stub(name, method.role, body)?;
        m.set_express(stub, method.express);
        entries.push(MethodData {
            name: Sel(m.static_c_str(selector.as_bytes())?.0),
            types,
            imp: Imp(stub),
        });
    }
    static_list(m, &entries)
}

pub fn protocol_list(m: &mut Machine, names: &[&'static str]) -> Result<u64> {
    let mut words = vec![names.len() as u64];
    for name in names {
        words.push(host_protocols::named(m, name)?.0);
    }
    if names.is_empty() {
        Ok(0)
    } else {
        static_bytes(m, bytemuck::cast_slice(&words))
    }
}
