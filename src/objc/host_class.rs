//! Classes whose methods are Rust functions.
//!
//! They are real classes in guest memory, laid out as a compiler would, so they can be subclassed,
//! extended and swizzled. Each is built when an image, or a search by name, first asks for it.

use bytemuck::Zeroable;
use indexmap::IndexMap;

use super::layout::{ClassData, ClassRo, IvarData, MethodData, RoFlags};
use super::lists::list_bytes;
use super::runtime::runtime;
use super::types::{Class, Imp, Sel};
use super::{check, host_protocols};
use crate::dyld::{self, Exports};
use crate::machine::{Body, Express, HostFunction, Machine, Ptr, Result, Role, Stop, method_body};
use crate::trace::method_name;

pub const CLASS_PREFIX: &str = "OBJC_CLASS_$_";
pub const METACLASS_PREFIX: &str = "OBJC_METACLASS_$_";

/// Lists a class's methods. It runs when the class is built.
pub type Describe = fn(&mut ClassBuilder);

/// Chooses methods, given whether each is a class method and its selector.
type Wanted = fn(bool, &str) -> bool;

/// One file's share of a class.
struct Part {
    class: &'static str,
    role: Role,
    describe: Describe,
}

struct HostMethod {
    types: fn() -> String,
    role: Role,
    body: Body,
    express: Option<Express>,
}

/// A method is a host function whose first parameter is `self`; it does not list `_cmd`. Its type
/// encoding comes from its signature. A later method replaces an earlier one of the same name.
pub struct ClassBuilder {
    /// The instance methods, then the class methods.
    methods: [IndexMap<&'static str, HostMethod>; 2],
    protocols: Vec<&'static str>,
    lender: Option<(&'static str, Wanted)>,
    storage_size: u32,
    role: Role,
}

impl ClassBuilder {
    fn add<S, F: HostFunction<S>>(&mut self, is_meta: bool, selector: &'static str, function: F) {
        let method = HostMethod {
            types: F::method_encoding,
            role: self.role,
            body: method_body(function),
            express: None,
        };
        self.methods[usize::from(is_meta)].insert(selector, method);
    }

    pub fn method<S>(&mut self, selector: &'static str, function: impl HostFunction<S>) {
        self.add(false, selector, function);
    }

    pub fn class_method<S>(&mut self, selector: &'static str, function: impl HostFunction<S>) {
        self.add(true, selector, function);
    }

    /// Adds the function both as an instance method and as a class method.
    pub fn method_of_both<S>(
        &mut self,
        selector: &'static str,
        function: impl HostFunction<S> + Copy,
    ) {
        self.add(false, selector, function);
        self.add(true, selector, function);
    }

    /// Gives an instance method that has been added an express path.
    pub fn express(&mut self, selector: &'static str, path: Express) {
        self.methods[0][selector].express = Some(path);
    }

    /// Takes methods from a class that this one does not inherit from. Its own come first.
    pub fn borrow_methods(&mut self, lender: &'static str, wanted: Wanted) {
        self.lender = Some((lender, wanted));
    }

    pub fn adopts(&mut self, protocol: &'static str) {
        self.protocols.push(protocol);
    }

    /// Gives each instance room for a zeroed `T`, right after its superclass's storage. For a class
    /// whose superclasses have none, that is 8 bytes in.
    pub fn storage<T: bytemuck::Pod>(&mut self) {
        self.storage_size = size_of::<T>().next_multiple_of(8) as u32;
    }

    /// The selectors of the instance methods, or of the class methods.
    pub fn selectors(&self, is_meta: bool) -> impl Iterator<Item = &'static str> {
        self.methods[usize::from(is_meta)].keys().copied()
    }

    /// Gathers every part of a class.
    pub fn describing(exports: &Exports, class: &str) -> Self {
        let mut builder = Self {
            methods: Default::default(),
            protocols: Vec::new(),
            lender: None,
            storage_size: 0,
            role: Role::Ordinary,
        };
        for part in exports
            .annotations::<Part>()
            .filter(|part| part.class == class)
        {
            builder.role = part.role;
            (part.describe)(&mut builder);
        }
        if let Some((lender, wanted)) = builder.lender {
            for (side, lent) in Self::describing(exports, lender)
                .methods
                .into_iter()
                .enumerate()
            {
                for (selector, method) in lent {
                    if wanted(side == 1, selector) {
                        builder.methods[side].entry(selector).or_insert(method);
                    }
                }
            }
        }
        builder
    }
}

/// Exports a class. `superclass` is `None` for a root.
pub fn define_class(
    e: &mut Exports,
    name: &'static str,
    superclass: Option<&'static str>,
    describe: Describe,
) {
    export_class(e, name, superclass, None, describe);
}

/// [`define_class`], for a class that is built in the room that the symbol `place` names.
pub fn define_class_at(
    e: &mut Exports,
    name: &'static str,
    superclass: &'static str,
    place: &'static str,
    describe: Describe,
) {
    export_class(e, name, Some(superclass), Some(place), describe);
}

fn export_class(
    e: &mut Exports,
    name: &'static str,
    superclass: Option<&'static str>,
    place: Option<&'static str>,
    describe: Describe,
) {
    extend_class(e, name, describe);
    e.symbol(format!("{CLASS_PREFIX}{name}"), move |m| {
        let superclass = superclass
            .map(|superclass| host_class(m, superclass))
            .transpose()?;
        let builder = ClassBuilder::describing(&dyld::system_exports(m), name);
        let place = place
            .map(|place| dyld::system_symbol(m, place))
            .transpose()?;
        build(m, name, superclass, place, &builder).map(|class| class.0)
    });
    e.symbol(format!("{METACLASS_PREFIX}{name}"), move |m| {
        Ok(host_class(m, name)?.metaclass(m)?.0)
    });
}

/// Adds methods to a class that another file defines. They join its base list.
pub fn extend_class(e: &mut Exports, class: &'static str, describe: Describe) {
    e.annotate(Part {
        class,
        role: e.role(),
        describe,
    });
}

/// The names of all the classes that objemu defines.
pub fn host_class_names(exports: &Exports) -> impl Iterator<Item = &str> {
    exports
        .names()
        .filter_map(|name| name.strip_prefix(CLASS_PREFIX))
}

/// The install name of the library that defines a class.
pub fn library_of(exports: &Exports, class: &str) -> Option<&'static str> {
    exports.library_of(&[CLASS_PREFIX, class].concat())
}

pub fn names_in_library<'a>(
    exports: &'a Exports,
    library: &'a str,
) -> impl Iterator<Item = &'a str> {
    host_class_names(exports).filter(move |name| library_of(exports, name) == Some(library))
}

/// The protocols that any of objemu's classes adopts, with repeats.
pub fn adopted_protocols(exports: &Exports) -> Vec<&'static str> {
    host_class_names(exports)
        .flat_map(|name| ClassBuilder::describing(exports, name).protocols)
        .collect()
}

pub fn find_host_class(m: &mut Machine, name: &str) -> Result<Option<Class>> {
    Ok(dyld::find_system_symbol(m, &[CLASS_PREFIX, name].concat())?.map(Class))
}

/// One of objemu's classes, perhaps not yet realized.
pub fn host_class(m: &mut Machine, name: &str) -> Result<Class> {
    find_host_class(m, name)?.ok_or_else(|| Stop::unimplemented(format!("the class {name}")))
}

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
    let ro = ClassRo {
        flags: if superclass.is_none() {
            RoFlags::ROOT
        } else {
            RoFlags::empty()
        },
        instance_start,
        instance_size: instance_start.max(8) + builder.storage_size,
        name: m.static_c_str(name.as_bytes())?,
        methods: method_list(m, name, builder, false)?,
        protocols: protocol_list(m, &builder.protocols)?,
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

/// The one ivar that a host class shows.
fn isa_ivar_list(m: &mut Machine) -> Result<u64> {
    let isa = IvarData {
        offset: Ptr::new(m.static_value(0u32)?),
        name: m.static_c_str(b"isa")?,
        types: m.static_c_str(b"#")?,
        raw_alignment: 3,
        size: 8,
    };
    static_bytes(m, &list_bytes(&[isa], 0))
}

fn method_list(m: &mut Machine, class: &str, builder: &ClassBuilder, is_meta: bool) -> Result<u64> {
    let mut entries = Vec::new();
    for (selector, method) in &builder.methods[usize::from(is_meta)] {
        let name = method_name(class, is_meta, selector);
        let stub = m.add_stub(name, method.role, method.body.clone())?;
        m.set_express(stub, method.express);
        entries.push(MethodData {
            name: Sel(m.static_c_str(selector.as_bytes())?.0),
            types: m.static_c_str((method.types)().as_bytes())?,
            imp: Imp(stub),
        });
    }
    if entries.is_empty() {
        Ok(0)
    } else {
        static_bytes(m, &list_bytes(&entries, 0))
    }
}

fn protocol_list(m: &mut Machine, names: &[&'static str]) -> Result<u64> {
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
