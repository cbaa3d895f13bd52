//! The runtime's structures as they lie in guest memory.

use bitflags::bitflags;
use bytemuck::{Pod, Zeroable};

use super::types::{Class, Imp, Sel};
use crate::machine::{CStr, Ptr};

/// `objc_class`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct ClassData {
    pub isa: Class,
    pub superclass: Class,
    /// Laid out as the profile says.
    pub cache: [u64; 2],
    /// A [`ClassRo`] until the class is realized and a [`ClassRw`] afterwards, with three flags.
    pub bits: u64,
}

pub const CLASS_DATA_MASK: u64 = 0x0000_7fff_ffff_fff8;

/// `class_ro_t`: what the compiler says of a class.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct ClassRo {
    pub flags: RoFlags,
    pub instance_start: u32,
    pub instance_size: u32,
    pub reserved: u32,
    pub ivar_layout: u64,
    pub name: CStr,
    pub methods: u64,
    pub protocols: u64,
    pub ivars: u64,
    pub weak_ivar_layout: u64,
    pub properties: u64,
}

/// `class_rw_t`: what the runtime adds when it realizes a class.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct ClassRw {
    pub flags: RwFlags,
    pub witness: u32,
    /// A [`ClassRo`], or with bit 0 set a [`ClassRwExt`].
    pub ro_or_ext: u64,
    pub first_subclass: Class,
    pub next_sibling: Class,
}

/// `class_rw_ext_t`: made when something is first added to a class. Each of the three arrays is a
/// single list, or with bit 0 set a count followed by that many lists.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct ClassRwExt {
    pub ro: Ptr<ClassRo>,
    pub methods: u64,
    pub properties: u64,
    pub protocols: u64,
    pub demangled_name: CStr,
    pub version: u32,
    pub padding: u32,
}

bitflags! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
    #[repr(transparent)]
    pub struct RoFlags: u32 {
        const META = 1 << 0;
        const ROOT = 1 << 1;
        const HAS_CXX_STRUCTORS = 1 << 2;
        const HAS_SWIFT_INITIALIZER = 1 << 6;
        const IS_ARC = 1 << 7;
        const HAS_CXX_DTOR_ONLY = 1 << 8;
        const HAS_WEAK_WITHOUT_ARC = 1 << 9;
        const FORBIDS_ASSOCIATED_OBJECTS = 1 << 10;
        const FROM_BUNDLE = 1 << 29;
        const _ = !0;
    }

    #[derive(Debug, Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
    #[repr(transparent)]
    pub struct RwFlags: u32 {
        const META = 1 << 0;
        const REALIZING = 1 << 19;
        const FORBIDS_ASSOCIATED_OBJECTS = 1 << 20;
        const LOADED = 1 << 23;
        const CONSTRUCTED = 1 << 25;
        const CONSTRUCTING = 1 << 26;
        const COPIED_RO = 1 << 27;
        const INITIALIZING = 1 << 28;
        const INITIALIZED = 1 << 29;
        const FUTURE = 1 << 30;
        /// Never set in a [`ClassRo`], whose flags lie at the same offset.
        const REALIZED = 1 << 31;
        const _ = !0;
    }
}

/// What precedes the entries of a method, ivar or property list.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct ListHeader {
    pub entry_size_and_flags: u32,
    pub count: u32,
}

/// An entry of a pointer method list. One of a relative list is three 32-bit offsets: to a selector
/// reference, to the types and to the implementation.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct MethodData {
    pub name: Sel,
    pub types: CStr,
    pub imp: Imp,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IvarData {
    /// Null for an anonymous bit-field.
    pub offset: Ptr<u32>,
    pub name: CStr,
    pub types: CStr,
    /// A power of two's exponent, or all ones for a word.
    pub raw_alignment: u32,
    pub size: u32,
}

impl IvarData {
    pub fn alignment(&self) -> u32 {
        1u32.checked_shl(self.raw_alignment).unwrap_or(8)
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct PropertyData {
    pub name: CStr,
    pub attributes: CStr,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct CategoryData {
    pub name: CStr,
    pub class: Class,
    pub instance_methods: u64,
    pub class_methods: u64,
    pub protocols: u64,
    pub instance_properties: u64,
    // Class properties follow, if the image's info says so.
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct ProtocolData {
    pub isa: Class,
    pub name: CStr,
    pub protocols: u64,
    pub instance_methods: u64,
    pub class_methods: u64,
    pub optional_instance_methods: u64,
    pub optional_class_methods: u64,
    pub instance_properties: u64,
    /// How much of this structure the compiler emitted.
    pub size: u32,
    pub flags: u32,
    pub extended_method_types: u64,
    pub demangled_name: CStr,
    pub class_properties: u64,
}
