//! NSObject's own retain counts: in a packed isa while they fit, and otherwise in the side table.

use super::class::Trait;
use super::isa::PACKED;
use super::profile::IsaLayout;
use super::runtime::profile;
use super::types::Id;
use super::{freed, log};
use crate::machine::{Machine, Result};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
struct SideEntry {
    /// Retains that a packed isa had no room for; with a raw isa, all but the first.
    extra: u64,
    is_deallocating: bool,
}

#[derive(Clone, Default)]
struct SideTable(imbl::HashMap<Id, SideEntry>);

fn side_entry(m: &Machine, object: Id) -> SideEntry {
    m.state::<SideTable>()
        .and_then(|table| table.0.get(&object))
        .copied()
        .unwrap_or_default()
}

fn set_side_entry(m: &mut Machine, object: Id, entry: SideEntry) {
    let table = &mut m.state_mut::<SideTable>().0;
    match entry == SideEntry::default() {
        true => table.remove(&object),
        false => table.insert(object, entry),
    };
}

impl IsaLayout {
    /// Half of what the count field can hold, which is how much moves to or from the side table.
    fn half(&self) -> u64 {
        1 << (63 - self.count_shift)
    }

    #[inline]
    pub fn is_deallocating(&self, isa: u64) -> bool {
        match self.deallocating {
            0 => isa >> self.count_shift == 0 && isa & self.has_side_count == 0,
            bit => isa & bit != 0,
        }
    }

    /// The part of the retain count that a packed isa holds.
    fn inline_count(&self, isa: u64) -> u64 {
        (isa >> self.count_shift) + u64::from(self.deallocating != 0)
    }

    fn with_count_field(&self, isa: u64, field: u64) -> u64 {
        isa & (self.one() - 1) | field << self.count_shift
    }
}

/// `rootRetain`, or with `only_if_alive` `rootTryRetain`. Gives whether the object is alive.
#[inline]
pub fn retain(m: &mut Machine, object: Id, only_if_alive: bool) -> Result<bool> {
    if object.is_tagged_or_nil() {
        return Ok(true);
    }
    let (layout, isa) = (profile(m).isa, object.isa().read(m)?);
    if isa & PACKED == 0 {
        let entry = side_entry(m, object);
        if !(entry.is_deallocating && only_if_alive || object.is_class(m)?) {
            set_side_entry(
                m,
                object,
                SideEntry {
                    extra: entry.extra + 1,
                    ..entry
                },
            );
        }
        return Ok(!entry.is_deallocating);
    }
    let is_alive = !layout.is_deallocating(isa);
    if !is_alive {
        freed::refuse_if_freed(m, object)?;
    }
    // Without a bit of its own, deallocation is marked by the count, which must then stay zero.
    if !is_alive && (only_if_alive || layout.deallocating == 0) {
        return Ok(false);
    }
    let retained = isa.checked_add(layout.one()).unwrap_or_else(|| {
        let entry = side_entry(m, object);
        set_side_entry(
            m,
            object,
            SideEntry {
                extra: entry.extra + layout.half(),
                ..entry
            },
        );
        layout.with_count_field(isa, layout.half()) | layout.has_side_count
    });
    object.isa().write(m, retained)?;
    Ok(is_alive)
}

/// `rootRelease`. Gives whether that was the last reference, so that `dealloc` is now due.
#[inline]
pub fn release(m: &mut Machine, object: Id) -> Result<bool> {
    if object.is_tagged_or_nil() {
        return Ok(false);
    }
    let (layout, isa) = (profile(m).isa, object.isa().read(m)?);
    if isa & PACKED == 0 {
        return release_raw(m, object);
    }
    let released = if let Some(released) = isa.checked_sub(layout.one()) {
        released
    } else if isa & layout.has_side_count != 0
        && let entry @ SideEntry { extra: 1.., .. } = side_entry(m, object)
    {
        let borrowed = entry.extra.min(layout.half());
        set_side_entry(
            m,
            object,
            SideEntry {
                extra: entry.extra - borrowed,
                ..entry
            },
        );
        let is_emptied = entry.extra == borrowed && layout.deallocating == 0;
        layout.with_count_field(isa, borrowed - 1)
            & !if is_emptied { layout.has_side_count } else { 0 }
    } else if layout.is_deallocating(isa) {
        return over_released(m, object).map(|()| false);
    } else {
        isa | layout.deallocating
    };
    object.isa().write(m, released)?;
    Ok(layout.is_deallocating(released) && !layout.is_deallocating(isa))
}

fn release_raw(m: &mut Machine, object: Id) -> Result<bool> {
    let entry = side_entry(m, object);
    if object.is_class(m)? || entry.is_deallocating && entry.extra == 0 {
        return Ok(false);
    }
    let is_last = entry.extra == 0;
    set_side_entry(
        m,
        object,
        SideEntry {
            extra: entry.extra.saturating_sub(1),
            is_deallocating: entry.is_deallocating || is_last,
        },
    );
    Ok(is_last)
}

#[cold]
fn over_released(m: &mut Machine, object: Id) -> Result<()> {
    let subject = format!(
        "{} object {:#x} overreleased",
        object.class(m)?.name(m)?,
        object.0
    );
    match profile(m).isa.deallocating {
        0 => Ok(()),
        _ => log::warn(
            m,
            format!(
                "{subject} while already deallocating; break on objc_overrelease_during_dealloc_error to debug"
            ),
        ),
    }
}

/// The message that the last release sends.
#[inline(always)]
pub fn dealloc_selector(m: &Machine, object: Id) -> Result<&'static str> {
    let is_custom = profile(m).has_custom_dealloc_initiation
        && object.class(m)?.has(m, Trait::CustomDeallocInitiation)?;
    Ok(if is_custom {
        "_objc_initiateDealloc"
    } else {
        "dealloc"
    })
}

/// `rootRetainCount`.
pub fn retain_count(m: &Machine, object: Id) -> Result<u64> {
    if object.is_tagged() {
        return Ok(object.0);
    }
    let isa = object.isa().read(m)?;
    Ok(side_entry(m, object).extra
        + if isa & PACKED == 0 {
            1
        } else {
            profile(m).isa.inline_count(isa)
        })
}

/// `rootIsDeallocating`.
pub fn is_deallocating(m: &Machine, object: Id) -> Result<bool> {
    if object.is_tagged() {
        return Ok(false);
    }
    Ok(match object.isa().read(m)? {
        isa if isa & PACKED == 0 => side_entry(m, object).is_deallocating,
        isa => profile(m).isa.is_deallocating(isa),
    })
}

/// For an object whose packed `isa` is about to become raw.
pub fn move_to_side_table(m: &mut Machine, object: Id, isa: u64) {
    let layout = profile(m).isa;
    let extra = (side_entry(m, object).extra + layout.inline_count(isa)).saturating_sub(1);
    set_side_entry(
        m,
        object,
        SideEntry {
            extra,
            is_deallocating: layout.is_deallocating(isa),
        },
    );
}

/// For an object that is being destroyed.
pub fn forget(m: &mut Machine, object: Id) {
    if side_entry(m, object) != SideEntry::default() {
        set_side_entry(m, object, SideEntry::default());
    }
}
