//! Reads and writes a class's fields in guest memory.

use std::mem::offset_of;

use super::layout::{CLASS_DATA_MASK, ClassData, ClassRo, ClassRw, ClassRwExt, RoFlags, RwFlags};
use super::log;
use super::profile::TraitStorage;
use super::runtime::{profile, runtime};
use super::types::Class;
use crate::machine::layout::SYSTEM_DATA;
use crate::machine::{CStr, Machine, Ptr, Result};

/// What the runtime has worked out about a class. Each release keeps these somewhere else.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trait {
    CxxConstructor,
    CxxDestructor,
    RawIsa,
    CustomDeallocInitiation,
    /// `alloc` and `allocWithZone:` are NSObject's.
    DefaultAlloc,
    /// `retain`, `release` and their kin are NSObject's.
    DefaultRetain,
    /// `new`, `self`, `class`, `isKindOfClass:` and `respondsToSelector:` are NSObject's.
    DefaultCore,
}

impl Trait {
    /// Its mask among the flags of `class_rw_t`, and among those beside the cache.
    #[inline(always)]
    fn bits(self) -> (u32, u16) {
        match self {
            Self::CxxDestructor => (1 << 17, 1 << 0),
            Self::CxxConstructor => (1 << 18, 1 << 1),
            Self::CustomDeallocInitiation => (0, 1 << 12),
            Self::RawIsa => (1 << 15, 1 << 13),
            Self::DefaultAlloc => (1 << 16, 1 << 14),
            Self::DefaultCore => (0, 1 << 15),
            Self::DefaultRetain => (0, 0),
        }
    }
}

/// Of the flags beside the cache.
#[inline(always)]
fn instance_size_mask(m: &Machine) -> u16 {
    match profile(m).has_custom_dealloc_initiation {
        true => 0x0ff8,
        false => 0x1ff8,
    }
}

impl Class {
    pub fn data(self) -> Ptr<ClassData> {
        Ptr::new(self.0)
    }

    /// Static data may hold signed pointers.
    #[inline(always)]
    fn pointer_at(self, m: &Machine, offset: usize) -> Result<u64> {
        Ok(self.data().field::<u64>(offset).read(m)? & CLASS_DATA_MASK)
    }

    #[inline(always)]
    pub fn metaclass(self, m: &Machine) -> Result<Class> {
        self.pointer_at(m, offset_of!(ClassData, isa)).map(Class)
    }

    #[inline(always)]
    pub fn superclass(self, m: &Machine) -> Result<Class> {
        self.pointer_at(m, offset_of!(ClassData, superclass))
            .map(Class)
    }

    pub fn set_metaclass(self, m: &mut Machine, metaclass: Class) -> Result<()> {
        self.data()
            .field(offset_of!(ClassData, isa))
            .write(m, metaclass)
    }

    pub fn set_superclass(self, m: &mut Machine, superclass: Class) -> Result<()> {
        self.data()
            .field(offset_of!(ClassData, superclass))
            .write(m, superclass)
    }

    /// Only for a realized class, or a future one.
    #[inline(always)]
    pub fn rw(self, m: &Machine) -> Result<Ptr<ClassRw>> {
        self.pointer_at(m, offset_of!(ClassData, bits))
            .map(Ptr::new)
    }

    pub fn set_rw(self, m: &mut Machine, rw: Ptr<ClassRw>) -> Result<()> {
        self.data()
            .field::<u64>(offset_of!(ClassData, bits))
            .update(m, |bits| *bits = *bits & 7 | rw.0)
    }

    /// Empty for a class that is neither realized nor future.
    #[inline(always)]
    pub fn flags(self, m: &Machine) -> Result<RwFlags> {
        let flags: RwFlags = self.rw(m)?.field(0).read(m)?;
        Ok(if flags.intersects(RwFlags::REALIZED | RwFlags::FUTURE) {
            flags
        } else {
            RwFlags::empty()
        })
    }

    pub fn change_flags(self, m: &mut Machine, set: RwFlags, clear: RwFlags) -> Result<()> {
        self.rw(m)?
            .field::<RwFlags>(0)
            .update(m, |flags| *flags = (*flags | set) - clear)
    }

    #[inline(always)]
    pub fn is_realized(self, m: &Machine) -> Result<bool> {
        Ok(self.flags(m)?.contains(RwFlags::REALIZED))
    }

    /// The bits of the data word that mark a Swift class.
    pub fn swift_bits(self, m: &Machine) -> Result<u64> {
        let is_shared = profile(m).traits == TraitStorage::RwAndBits && self.is_realized(m)?;
        Ok(if is_shared { 1 } else { 3 })
    }

    pub fn is_swift(self, m: &Machine) -> Result<bool> {
        Ok(self.data().read(m)?.bits & self.swift_bits(m)? != 0)
    }

    /// A Swift class stub has a small number where a class has its metaclass.
    pub fn is_stub(self, m: &Machine) -> Result<bool> {
        Ok((1..16).contains(&m.mem.read::<u64>(self.0)?))
    }

    /// Only for a realized class.
    #[inline]
    pub fn ext(self, m: &Machine) -> Result<Option<Ptr<ClassRwExt>>> {
        let word = self.rw(m)?.read(m)?.ro_or_ext;
        Ok((word & 1 == 1).then_some(Ptr::new(word & !1)))
    }

    #[inline(always)]
    pub fn ro_address(self, m: &Machine) -> Result<Ptr<ClassRo>> {
        let rw = self.rw(m)?;
        if !(rw.field::<RwFlags>(0).read(m)?).intersects(RwFlags::REALIZED | RwFlags::FUTURE) {
            return Ok(Ptr::new(rw.0));
        }
        match rw.field::<u64>(offset_of!(ClassRw, ro_or_ext)).read(m)? {
            ro if ro & 1 == 0 => Ok(Ptr::new(ro)),
            ext => Ptr::<ClassRwExt>::new(ext - 1)
                .field(offset_of!(ClassRwExt, ro))
                .read(m),
        }
    }

    pub fn ro(self, m: &Machine) -> Result<ClassRo> {
        self.ro_address(m)?.read(m)
    }

    /// Changes a realized class's `class_ro_t`, copying it first if it is still the image's.
    pub fn update_ro(self, m: &mut Machine, change: impl FnOnce(&mut ClassRo)) -> Result<()> {
        if !self.flags(m)?.contains(RwFlags::COPIED_RO) {
            let copy = m.alloc_bytes(bytemuck::bytes_of(&self.ro(m)?))?;
            match self.ext(m)? {
                Some(ext) => ext.update(m, |ext| ext.ro = Ptr::new(copy))?,
                None => self.rw(m)?.update(m, |rw| rw.ro_or_ext = copy)?,
            }
            self.change_flags(m, RwFlags::COPIED_RO, RwFlags::empty())?;
        }
        self.ro_address(m)?.update(m, change)
    }

    #[inline(always)]
    pub fn raw_name(self, m: &Machine) -> Result<CStr> {
        self.ro_address(m)?.field(offset_of!(ClassRo, name)).read(m)
    }

    pub fn name(self, m: &Machine) -> Result<String> {
        match self.ro(m)?.name {
            name if name.is_null() => Ok(String::new()),
            name => name.text(m),
        }
    }

    /// The name, with ` (meta)` after a metaclass's.
    pub fn name_and_side(self, m: &Machine) -> Result<String> {
        Ok(self.name(m)? + if self.is_meta(m)? { " (meta)" } else { "" })
    }

    #[inline]
    pub fn is_meta(self, m: &Machine) -> Result<bool> {
        Ok(self
            .ro_address(m)?
            .field::<RoFlags>(0)
            .read(m)?
            .contains(RoFlags::META))
    }

    /// `+` for a metaclass, else `-`.
    pub fn sign(self, m: &Machine) -> Result<char> {
        Ok(if self.is_meta(m)? { '+' } else { '-' })
    }

    pub fn is_root_metaclass(self, m: &Machine) -> Result<bool> {
        Ok(self.metaclass(m)? == self)
    }

    /// The flags of the metaclass, which record how far +initialize has come.
    #[inline]
    pub fn initialize_state(self, m: &Machine) -> Result<RwFlags> {
        match self.flags(m)? {
            flags if flags.is_empty() || flags.contains(RwFlags::META) => Ok(flags),
            _ => self.metaclass(m)?.flags(m),
        }
    }

    #[inline]
    pub fn is_initialized(self, m: &Machine) -> Result<bool> {
        Ok(self.initialize_state(m)?.contains(RwFlags::INITIALIZED))
    }

    /// Whether objemu defines the class.
    pub fn is_host(self) -> bool {
        SYSTEM_DATA.contains(&self.0)
    }

    /// Whether a step taken for this class is left out of an ordinary trace.
    pub fn is_internal(self, m: &Machine) -> bool {
        let root = runtime(m).ns_object;
        let is_root = self == root || root.metaclass(m).is_ok_and(|metaclass| self == metaclass);
        self.is_host() && (!is_root || m.is_internal())
    }

    /// The 16 bits that hold a trait, and its mask there. The mask is zero if the release lacks it.
    #[inline(always)]
    fn trait_place(
        self,
        m: &Machine,
        storage: TraitStorage,
        which: Trait,
    ) -> Result<(Ptr<u16>, u16)> {
        let bits = self.data().field(offset_of!(ClassData, bits));
        let (in_rw, in_cache) = match (which, storage) {
            (Trait::DefaultRetain, TraitStorage::RwAndBits) => return Ok((bits, 2)),
            (Trait::RawIsa, TraitStorage::RwAndBits) | (Trait::DefaultRetain, _) => {
                return Ok((bits, 4));
            }
            _ => which.bits(),
        };
        Ok(match storage {
            TraitStorage::Cache(offset) => (self.data().field(offset as usize), in_cache),
            _ if !self.is_realized(m)? => (bits, 0),
            _ if in_rw > 0xffff => (self.rw(m)?.field(2), (in_rw >> 16) as u16),
            _ => (self.rw(m)?.field(0), in_rw as u16),
        })
    }

    #[inline(always)]
    pub fn has(self, m: &Machine, which: Trait) -> Result<bool> {
        let (word, mask) = self.trait_place(m, profile(m).traits, which)?;
        Ok(word.read(m)? & mask != 0)
    }

    /// False too where finding out might fault.
    #[inline(always)]
    pub fn is_seen_to_have_default_retain(self, m: &Machine, storage: TraitStorage) -> bool {
        let Ok((word, mask)) = self.trait_place(m, storage, Trait::DefaultRetain) else {
            return false;
        };
        (m.mem.read_quickly::<u16>(word.0)).is_some_and(|word| word & mask != 0)
    }

    pub fn set_trait(self, m: &mut Machine, which: Trait, is_on: bool) -> Result<()> {
        let (word, mask) = self.trait_place(m, profile(m).traits, which)?;
        word.update(m, |word| {
            *word = if is_on { *word | mask } else { *word & !mask }
        })
    }

    /// Keeps the size beside the cache, in the releases that do. It is zero if it does not fit.
    pub fn note_instance_size(self, m: &mut Machine) -> Result<()> {
        let TraitStorage::Cache(offset) = profile(m).traits else {
            return Ok(());
        };
        let mask = instance_size_mask(m);
        let size = u64::from(self.ro(m)?.instance_size);
        // With 8 added, one mask rounds it up to 16.
        let bits = (size.next_multiple_of(8) + 8) as u16 & mask;
        let bits = if size <= bits.into() { bits } else { 0 };
        let word: Ptr<u16> = self.data().field(offset as usize);
        word.update(m, |word| *word = *word & !mask | bits)
    }

    /// The size of an instance and whether it has a C++ destructor, if the flags beside the caches
    /// show that `alloc` only has to zero it and give it a packed isa.
    #[inline(always)]
    pub fn plain_instance(self, m: &Machine) -> Option<(u64, bool)> {
        let TraitStorage::Cache(offset) = profile(m).traits else {
            return None;
        };
        let flags_of = |class: u64| m.mem.read_quickly::<u16>(class.wrapping_add(offset));
        let metaclass = m.mem.read_quickly::<u64>(self.0)? & CLASS_DATA_MASK;
        let (flags, meta_flags) = (flags_of(self.0)?, flags_of(metaclass)?);
        let size = (flags & instance_size_mask(m)).checked_sub(8)?;
        let obstacles = Trait::CxxConstructor.bits().1 | Trait::RawIsa.bits().1;
        (meta_flags & Trait::DefaultAlloc.bits().1 != 0 && flags & obstacles == 0)
            .then_some((size.into(), flags & Trait::CxxDestructor.bits().1 != 0))
    }

    /// The class itself, then each superclass.
    pub fn ancestry(self) -> Ancestry {
        Ancestry {
            next: self,
            landmark: Class::NIL,
            steps: 0,
        }
    }

    /// Whether `ancestor` is this class or one of its superclasses.
    pub fn inherits_from(self, m: &mut Machine, ancestor: Class) -> Result<bool> {
        // Few classes have so many ancestors that a cycle need be looked for.
        let mut class = self;
        for _ in 0..8 {
            if class.is_nil() {
                return Ok(false);
            }
            let superclass = class.superclass(m)?;
            if class == ancestor {
                return Ok(true);
            }
            class = superclass;
        }
        let mut ancestry = self.ancestry();
        while let Some(class) = ancestry.next(m)? {
            if class == ancestor {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// A walk up the superclasses that notices a cycle, by Brent's method.
pub struct Ancestry {
    next: Class,
    landmark: Class,
    steps: u64,
}

impl Ancestry {
    #[inline]
    pub fn next(&mut self, m: &mut Machine) -> Result<Option<Class>> {
        let class = self.next;
        if class.is_nil() {
            return Ok(None);
        }
        if class == self.landmark {
            return Err(log::fatal(m, "Memory corruption in class list."));
        }
        self.steps += 1;
        if self.steps.is_power_of_two() {
            self.landmark = class;
        }
        self.next = class.superclass(m)?;
        Ok(Some(class))
    }
}
