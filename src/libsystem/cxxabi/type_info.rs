//! `std::type_info` and its subclasses, which are told apart by their vtables.

use bytemuck::{Pod, Zeroable};
use cpp_demangle::{DemangleOptions, Symbol};
use rustc_hash::FxHashMap;

use crate::dyld::{self, Exports};
use crate::libsystem::malloc;
use crate::machine::layout::strip_signature;
use crate::machine::{CStr, Machine, Ptr, Result};

/// The virtual function that says whether a handler of this type catches a thrown one.
pub const CAN_CATCH_SLOT: u64 = 4;
/// An object points this far into its vtable, past the offset to the top and the type.
pub(super) const VTABLE_PREFIX: u64 = 16;
/// Marks a name of which other images may have their own copy.
const NOT_UNIQUE: u64 = 1 << 63;
pub(super) const CONST: u32 = 1;
/// Longer names are shown as they are.
const MAX_DEMANGLED_LENGTH: usize = 1 << 16;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct TypeInfo {
    pub vtable: u64,
    pub name: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Plain,
    Function,
    Class,
    SingleBase,
    ManyBases,
    Pointer,
    MemberPointer,
}

const SUBCLASSES: [(&str, Kind); 9] = [
    ("__fundamental_type_info", Kind::Plain),
    ("__array_type_info", Kind::Plain),
    ("__enum_type_info", Kind::Plain),
    ("__function_type_info", Kind::Function),
    ("__class_type_info", Kind::Class),
    ("__si_class_type_info", Kind::SingleBase),
    ("__vmi_class_type_info", Kind::ManyBases),
    ("__pointer_type_info", Kind::Pointer),
    ("__pointer_to_member_type_info", Kind::MemberPointer),
];

const FUNDAMENTAL_TYPES: &str = "v Dn b w c h a s t i j l m x y n o Dh f d e g Du Ds Di";

/// By the address that objects point at.
#[derive(Clone, Default)]
struct Kinds(FxHashMap<u64, Kind>);

fn subclass_name(subclass: &str) -> String {
    format!("N10__cxxabiv1{}{subclass}E", subclass.len())
}

pub fn exports(e: &mut Exports) {
    for (subclass, kind) in SUBCLASSES {
        e.symbol(format!("_ZTV{}", subclass_name(subclass)), move |m| {
            let destructor = dyld::system_symbol(m, "_ZNSt9type_infoD1Ev")?;
            let vtable = m.static_value([0, 0, destructor, destructor])?;
            m.state_mut::<Kinds>()
                .0
                .insert(vtable + VTABLE_PREFIX, kind);
            Ok(vtable)
        });
    }
    e.function("_ZNSt9type_infoD1Ev", |_: &mut Machine, this: u64| Ok(this));
    e.alias("_ZNSt9type_infoD2Ev", "_ZNSt9type_infoD1Ev");
    export_type(e, "St9type_info".to_owned(), "__class_type_info", |_| {
        Ok([0; 2])
    });
    for name in FUNDAMENTAL_TYPES.split(' ') {
        export_type(
            e,
            name.to_owned(),
            "__fundamental_type_info",
            |_| Ok([0; 2]),
        );
        for (prefix, flags) in [("P", 0), ("PK", CONST)] {
            export_type(
                e,
                format!("{prefix}{name}"),
                "__pointer_type_info",
                move |m| Ok([flags.into(), system_type(m, name)?.0]),
            );
        }
    }
    e.function("__cxa_demangle", demangle_for_guest);
}

/// Exports the type with this mangled name. `fields` gives those that `subclass` adds.
pub(super) fn export_type(
    e: &mut Exports,
    name: String,
    subclass: &'static str,
    fields: impl Fn(&mut Machine) -> Result<[u64; 2]> + 'static,
) {
    e.symbol(format!("_ZTI{name}"), move |m| {
        let vtable = dyld::system_symbol(m, &format!("_ZTV{}", subclass_name(subclass)))?;
        let words = [
            [vtable + VTABLE_PREFIX, m.static_c_str(name.as_bytes())?.0],
            fields(m)?,
        ];
        m.static_value(words)
    });
}

pub(super) fn system_type(m: &mut Machine, name: &str) -> Result<Ptr<TypeInfo>> {
    dyld::system_symbol(m, &format!("_ZTI{name}")).map(Ptr::new)
}

impl Ptr<TypeInfo> {
    /// `None` for a subclass that another runtime defines, such as libobjc.
    pub(super) fn kind(self, m: &Machine) -> Result<Option<Kind>> {
        let vtable = strip_signature(self.read(m)?.vtable);
        Ok(m.state::<Kinds>()
            .and_then(|kinds| kinds.0.get(&vtable).copied()))
    }

    pub(super) fn mangled_name(self, m: &Machine) -> Result<&[u8]> {
        m.mem.c_str(self.read(m)?.name & !NOT_UNIQUE)
    }

    pub fn readable_name(self, m: &Machine) -> Result<String> {
        let name = self.mangled_name(m)?;
        let demangled = self
            .kind(m)?
            .and_then(|_| demangle(name, &DemangleOptions::new()));
        Ok(demangled.unwrap_or_else(|| String::from_utf8_lossy(name).into_owned()))
    }

    pub(super) fn is_same_type(self, m: &Machine, other: Self) -> Result<bool> {
        let (name, other_name) = (self.read(m)?.name, other.read(m)?.name);
        Ok(name == other_name
            || name & other_name & NOT_UNIQUE != 0
                && self.mangled_name(m)? == other.mangled_name(m)?)
    }
}

/// Refuses to grow without bound, as a name made of back-references would have it.
struct Bounded(String);

impl std::fmt::Write for Bounded {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        if self.0.len() + text.len() > MAX_DEMANGLED_LENGTH {
            return Err(std::fmt::Error);
        }
        self.0.write_str(text)
    }
}

pub fn demangle(name: &[u8], options: &DemangleOptions) -> Option<String> {
    let mut text = Bounded(String::new());
    let symbol = Symbol::new(name).ok()?;
    symbol.structured_demangle(&mut text, options).ok()?;
    Some(text.0)
}

fn demangle_for_guest(
    m: &mut Machine,
    name: CStr,
    buffer: u64,
    capacity: Ptr<u64>,
    status: Ptr<i32>,
) -> Result<u64> {
    const INVALID_NAME: i32 = -2;
    const INVALID_ARGUMENT: i32 = -3;
    if name.is_null() || buffer != 0 && capacity.is_null() {
        return status.write_unless_null(m, INVALID_ARGUMENT).map(|()| 0);
    }
    let Some(text) = demangle(name.bytes(m)?, &DemangleOptions::new()) else {
        return status.write_unless_null(m, INVALID_NAME).map(|()| 0);
    };
    let size = text.len() as u64 + 1;
    let buffer = match buffer != 0 && capacity.read(m)? >= size {
        true => buffer,
        false => malloc::realloc(m, buffer, size)?,
    };
    m.mem.write_c_str(buffer, text.as_bytes())?;
    capacity.write_unless_null(m, size)?;
    status.write_unless_null(m, 0).map(|()| buffer)
}
