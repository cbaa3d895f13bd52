//! An object's isa, packed or raw.

use super::check;
use super::class::Trait;
use super::layout::{CLASS_DATA_MASK, RwFlags};
use super::log::{self, Env};
use super::lookup::{Lookup, look_up};
use super::profile::IsaLayout;
use super::runtime::{profile, sdk_is_at_least};
use super::selectors::selector;
use super::types::{Class, Id, Imp, Sel};
use super::{freed, refcount, tagged};
use crate::dyld::{self, Exports};
use crate::machine::{Machine, Ptr, Result};
use crate::macho::Platform;
use crate::model::Query;

pub const PACKED: u64 = 1;
pub const HAS_ASSOCIATIONS: u64 = 2;

pub fn exports(e: &mut Exports) {
    let mut describe = |name: &'static str, field: fn(&IsaLayout) -> u64| {
        e.symbol(name, move |m| m.static_value(field(&profile(m).isa)));
    };
    describe("objc_debug_isa_class_mask", |layout| {
        layout.class_mask & CLASS_DATA_MASK
    });
    describe("objc_debug_isa_magic_mask", |layout| layout.magic_mask);
    describe("objc_debug_isa_magic_value", |layout| layout.magic_value);
    e.symbol("objc_absolute_packed_isa_class_mask", |m| {
        Ok(profile(m).isa.class_mask)
    });
}

impl IsaLayout {
    /// One retain, in the count field.
    pub fn one(&self) -> u64 {
        1 << self.count_shift
    }

    /// The isa of a new object, without its class.
    pub fn fresh(&self) -> u64 {
        self.magic_value
            | if self.deallocating == 0 {
                self.one()
            } else {
                0
            }
    }

    #[inline]
    pub fn class(&self, isa: u64) -> Class {
        Class(isa & self.class_mask & CLASS_DATA_MASK)
    }
}

impl Id {
    pub fn isa(self) -> Ptr<u64> {
        Ptr::new(self.0)
    }

    /// `object_getClass`.
    #[inline(always)]
    pub fn class(self, m: &Machine) -> Result<Class> {
        match self {
            Self::NIL => Ok(Class::NIL),
            _ if self.is_tagged() => tagged::class_of(m, self),
            _ => match profile(m).isa.class(self.isa().read(m)?) {
                class if class.0 & freed::LIVE_CLASS_BIT != 0 => Ok(class),
                class => freed::refuse_if_freed(m, self).map(|()| class),
            },
        }
    }

    /// Whether the object is a class or a metaclass.
    pub fn is_class(self, m: &Machine) -> Result<bool> {
        Ok(!self.is_tagged_or_nil() && self.class(m)?.is_meta(m)?)
    }

    /// Whether the object's class is `class` or inherits from it, with no message sent.
    pub fn is_kind_of(self, m: &mut Machine, class: Class) -> Result<bool> {
        self.class(m)?.inherits_from(m, class)
    }
}

/// A macOS program can opt out of packed isas, by its age or with a section.
pub fn choose_packing(m: &mut Machine) -> Result<()> {
    let main = dyld::main_image(m)?;
    let reason = match main.file.section("__objc_rawisa") {
        _ if main.file.platform != Platform::MacOs => return Ok(()),
        Some(_) => "the app has a __DATA,__objc_rawisa section",
        None if !sdk_is_at_least(m, (10, 11), 0)? => "the app is too old.",
        None => return Ok(()),
    };
    log::turn_on(m, Env::DISABLE_NONPOINTER_ISA);
    log::print(m, Env::PRINT_RAW_ISA, |_| {
        Ok(format!(
            "RAW ISA: disabling non-pointer isa because {reason}"
        ))
    })
}

/// Gives an object its class, and the previous one back. An isa of zero is that of a new object.
pub fn change_isa(m: &mut Machine, object: Id, class: Class) -> Result<Class> {
    let old = object.isa().read(m)?;
    replace_isa(m, object, old, class)
}

/// [`change_isa`] for a caller that knows the isa.
#[inline(always)]
pub fn replace_isa(m: &mut Machine, object: Id, old: u64, class: Class) -> Result<Class> {
    let layout = profile(m).isa;
    let can_pack = class.flags(m)?.contains(RwFlags::REALIZED) && !class.has(m, Trait::RawIsa)?;
    let new = if can_pack && (old == 0 || old & PACKED != 0) {
        let kept = if old == 0 {
            layout.fresh()
        } else {
            old & !(layout.class_mask | layout.has_cxx_dtor)
        };
        kept | class.0
            | if class.has(m, Trait::CxxDestructor)? {
                layout.has_cxx_dtor
            } else {
                0
            }
    } else {
        if old & PACKED != 0 {
            refcount::move_to_side_table(m, object, old);
        }
        class.0
    };
    object.isa().write(m, new)?;
    Ok(layout.class(old))
}

/// `object_setClass`.
pub fn set_class(m: &mut Machine, object: Id, class: Class) -> Result<Class> {
    if object.is_nil() {
        return Ok(Class::NIL);
    }
    check::follow(m, Query::SetClass, (Id::NIL, class, Sel::NIL), |m| {
        // Weak references to the object must never be what first initializes its class.
        if !profile(m).weak_and_set_class_initialize
            || class.flags(m)?.contains(RwFlags::FUTURE)
            || class.is_initialized(m)?
        {
            return Ok(Imp::NIL);
        }
        let initialize = selector(m, "initialize")?;
        look_up(
            m,
            Id::NIL,
            initialize,
            class,
            Lookup::INITIALIZE | Lookup::CACHE,
        )
    })?;
    change_isa(m, object, class)
}
