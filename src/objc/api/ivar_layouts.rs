//! Which ivars are strong or weak, and reading and writing them accordingly.

use std::ops::Range;

use super::ivars::{Ivar, find_ivar, offset};
use super::support::{bytes_or_empty, trace_change, with_class};
use crate::dyld::Exports;
use crate::machine::{CStr, Machine, Ptr, Result};
use crate::objc::layout::{ClassRo, RoFlags, RwFlags};
use crate::objc::lists::EntryList;
use crate::objc::{Class, Id, arc, log, unload, weak};

/// `objc_ivar_memory_management_t`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ownership {
    Unknown,
    Strong,
    Weak,
    Unretained,
}

pub fn exports(e: &mut Exports) {
    for (word, ownership) in [("", Ownership::Strong), ("Weak", Ownership::Weak)] {
        e.function(
            format!("class_get{word}IvarLayout"),
            move |m: &mut Machine, class: Class| {
                Ok(if class.is_nil() || class.is_meta(m)? {
                    0
                } else {
                    *layout_field(&mut class.ro(m)?, ownership)
                })
            },
        );
        e.function(
            format!("class_set{word}IvarLayout"),
            move |m: &mut Machine, class: Class, layout: CStr| {
                with_class(m, class, |m, class| set_layout(m, class, layout, ownership))
            },
        );
    }
    for (suffix, default) in [
        ("", Ownership::Unretained),
        ("WithStrongDefault", Ownership::Strong),
    ] {
        e.function(
            format!("object_setIvar{suffix}"),
            move |m: &mut Machine, object: Id, ivar: Ivar, value: Id| {
                set(m, object, ivar, value, default)
            },
        );
        e.function(
            format!("object_setInstanceVariable{suffix}"),
            move |m: &mut Machine, object: Id, name: CStr, value: Id| {
                let ivar = ivar_of(m, object, name)?;
                set(m, object, ivar, value, default).map(|()| ivar)
            },
        );
    }
    e.function("object_getIvar", get);
    e.function(
        "object_getInstanceVariable",
        |m: &mut Machine, object: Id, name: CStr, value: Ptr<Id>| {
            let ivar = ivar_of(m, object, name)?;
            if !value.is_null() {
                let found = get(m, object, ivar)?;
                value.write(m, found)?;
            }
            Ok(ivar)
        },
    );
    e.function(
        "_class_getIvarMemoryManagement",
        |m: &mut Machine, class: Class, ivar: Ivar| Ok(ownership_of(m, class, ivar)? as u32),
    );
}

fn layout_field(ro: &mut ClassRo, ownership: Ownership) -> &mut u64 {
    match ownership {
        Ownership::Weak => &mut ro.weak_ivar_layout,
        _ => &mut ro.ivar_layout,
    }
}

fn set_layout(m: &mut Machine, class: Class, layout: CStr, ownership: Ownership) -> Result<()> {
    let (change, word) = match ownership {
        Ownership::Weak => ("class_setWeakIvarLayout", "weak "),
        _ => ("class_setIvarLayout", ""),
    };
    if !class.flags(m)?.contains(RwFlags::CONSTRUCTING) {
        return log::inform(
            m,
            format!(
                "*** Can't set {word}ivar layout for already-registered class '{}'",
                class.name(m)?
            ),
        );
    }
    let bytes = bytes_or_empty(m, layout)?;
    trace_change(m, class, change, |_| {
        Ok(bytes
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect::<Vec<_>>()
            .join(" "))
    })?;
    let copy = if layout.is_null() {
        0
    } else {
        m.alloc_c_str(&bytes)?.0
    };
    unload::free_if_allocated(m, *layout_field(&mut class.ro(m)?, ownership))?;
    class.update_ro(m, |ro| *layout_field(ro, ownership) = copy)
}

/// The offsets of a class's own strong or weak ivars. Each byte of a layout gives a number of words
/// to skip and a number to take. Only what ARC compiled counts.
fn runs(m: &Machine, class: Class, ownership: Ownership) -> Result<Vec<Range<u64>>> {
    let mut ro = class.ro(m)?;
    if !ro
        .flags
        .intersects(RoFlags::IS_ARC | RoFlags::HAS_WEAK_WITHOUT_ARC)
        || ro.flags.contains(RoFlags::META)
    {
        return Ok(Vec::new());
    }
    let mut end = u64::from(ro.instance_start).next_multiple_of(8);
    let layout = bytes_or_empty(m, CStr(*layout_field(&mut ro, ownership)))?;
    Ok(layout
        .iter()
        .map(|&byte| {
            let start = end + 8 * u64::from(byte >> 4);
            end = start + 8 * u64::from(byte & 15);
            start..end
        })
        .collect())
}

/// `_class_lookUpIvar`.
fn ownership_of(m: &mut Machine, class: Class, ivar: Ivar) -> Result<Ownership> {
    let mut ancestry = class.ancestry();
    while let Some(class) = ancestry.next(m)? {
        let ro = class.ro(m)?;
        let list = EntryList::read(m, ro.ivars)?;
        if !(list.entry::<u8>(0).0..list.entry::<u8>(list.count).0).contains(&ivar.0) {
            continue;
        }
        let offset = offset(m, ivar)?;
        for ownership in [Ownership::Strong, Ownership::Weak] {
            if runs(m, class, ownership)?
                .iter()
                .any(|run| run.contains(&offset))
            {
                return Ok(ownership);
            }
        }
        if ro.flags.contains(RoFlags::IS_ARC) {
            return Ok(Ownership::Unretained);
        }
    }
    Ok(Ownership::Unknown)
}

fn ivar_of(m: &mut Machine, object: Id, name: CStr) -> Result<Ivar> {
    match object.is_tagged_or_nil() {
        true => Ok(Ivar::NULL),
        false => find_ivar(m, object.class(m)?, name),
    }
}

fn locate(m: &mut Machine, object: Id, ivar: Ivar) -> Result<Option<(Ptr<Id>, Ownership)>> {
    if ivar.is_null() || object.is_tagged_or_nil() {
        return Ok(None);
    }
    Ok(Some((
        Ptr::new(object.0 + offset(m, ivar)?),
        ownership_of(m, object.class(m)?, ivar)?,
    )))
}

fn get(m: &mut Machine, object: Id, ivar: Ivar) -> Result<Id> {
    match locate(m, object, ivar)? {
        None => Ok(Id::NIL),
        Some((location, Ownership::Weak)) => weak::load_weak(m, location),
        Some((location, _)) => location.read(m),
    }
}

fn set(m: &mut Machine, object: Id, ivar: Ivar, value: Id, default: Ownership) -> Result<()> {
    let Some((location, ownership)) = locate(m, object, ivar)? else {
        return Ok(());
    };
    match if ownership == Ownership::Unknown {
        default
    } else {
        ownership
    } {
        Ownership::Weak => weak::store_weak(m, location, value).map(drop),
        Ownership::Strong => arc::store_strong(m, location, value),
        _ => location.write(m, value),
    }
}

/// Makes the strong and weak ivars of a byte-for-byte copy its own.
pub fn fix_up_copy(m: &mut Machine, copy: Id, original: Id) -> Result<()> {
    let mut ancestry = original.class(m)?.ancestry();
    while let Some(class) = ancestry.next(m)? {
        for ownership in [Ownership::Strong, Ownership::Weak] {
            for offset in runs(m, class, ownership)?
                .into_iter()
                .flat_map(|run| run.step_by(8))
            {
                let (to, from) = (Ptr::new(copy.0 + offset), Ptr::new(original.0 + offset));
                match ownership {
                    Ownership::Weak => weak::copy_weak(m, to, from)?,
                    _ => arc::retain(m, to.read(m)?).map(drop)?,
                }
            }
        }
    }
    Ok(())
}
